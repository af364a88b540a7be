//! What stands in the top corners while the tree has the panel's place: the score, the time and the
//! next tile at the left, and a key to the branches at the right.

use tilesaver_game::GameKind;
use tilesaver_game::notation::grouped;

use crate::Scene;
use crate::picture::shapes::Group;
use crate::picture::{Align, Font, Layout, Pane, Rect, preview};

/// The size of the small text.
fn font_for(screen: Rect, layout: &Layout) -> Font {
    Font::regular((screen.width.min(screen.height) / 62).max(layout.smallest_text))
}

/// The screen within its margins, and how much of its top the corners need to themselves. On a wide
/// screen they need none, since the fans curve away from them.
pub fn inside(screen: Rect, layout: &Layout, scene: &Scene) -> (Rect, i32) {
    let (right, down) = layout.drift(scene.age_ms);
    let inside = screen.grown(-screen.width.min(screen.height) / 32);
    let is_lesson =
        scene.tree.is_some_and(|tree| tree.lesson.is_some_and(|lesson| lesson.weighed.is_some()));
    let is_wide = 2 * screen.width >= 3 * screen.height
        && screen.height >= 58 * layout.smallest_text
        && !is_lesson;
    let top = if is_wide { 0 } else { 3 * font_for(screen, layout).line_height() };
    (Rect { x: inside.x + right, y: inside.y + down, ..inside }, top)
}

pub fn pane(scene: &Scene, layout: &Layout, screen: Rect) -> Pane {
    let (inks, font, mut group) =
        (scene.palette.on_background, font_for(screen, layout), Group::default());
    let (inside, height) = (inside(screen, layout, scene).0, font.line_height());
    let line = |number: i32| Rect { y: inside.y + number * height, height, ..inside };
    let title = format!(
        "{}  {}",
        scene.score_title(),
        scene.clock.as_deref().map_or(String::new(), |time| format!("·  {time}"))
    );
    group.text(title.trim_end(), line(0), font, Align::Left, inks.muted);
    let large = Font { is_tabular: true, ..Font::bold(font.size * 8 / 5) };
    let score = group.text(
        &grouped(scene.game.score),
        line(1).union(line(2)),
        large,
        Align::Left,
        inks.bright,
    );
    let next = Rect { x: score.right(), width: 5 * height, ..score };
    preview::add(&mut group, scene, next.centred(next.width, height * 3 / 2), Align::Centre, font);
    // Between two trees, a small screen has the board here.
    if scene.tree.is_none() && group.0.iter().any(|item| item.area.overlaps(layout.board)) {
        group.0.clear();
    }
    if let Some(tree) = scene.tree.filter(|tree| {
        tree.analysis.plies > 1 && tree.compared + tree.closed == 0.0 && tree.opened == 1.0
    }) {
        let last = match scene.settings.game {
            _ if tree.lesson.is_some() => "Point at one, or take a step",
            GameKind::Classic => "Small boards have a new 4, not a 2",
            GameKind::Threes => "The new tile is outlined",
        };
        let key = ["A branch is a new tile and a reply", "Grey ones are worse, red ones bad", last];
        for (number, text) in
            (0..).zip(key).filter(|(_, text)| 10 * font.width_of(text) <= 7 * inside.width)
        {
            group.text(text, line(number), font, Align::Right, inks.muted);
        }
    }
    Pane::new(line(0).union(line(2)).grown(height / 2), vec![group])
        .faded(2.0 * scene.spotlight - 1.0)
}
