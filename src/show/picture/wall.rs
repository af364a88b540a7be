//! The wall's picture: a pane for each small board, around the usual panes of the session's game.
//!
//! The small boards are tinted and show only their largest number, so that the large one leads. In a
//! cascade they stand back, and the flood then runs through their tiles in waves.

use tilesaver_game::Rank;

use super::shapes::{Group, pixels};
use super::{
    Align, Font, Layout, Pane, PanelLayout, Picture, Rect, Shape, Sprite, Viewport, board, caption,
    flood, panel,
};
use crate::theme::{Face, mix, readable};
use crate::wall::{Plan, TOP_RANKS, Wall};
use crate::{Flood, Scene, tiles};

/// The share of its own colour that a small board's tile keeps. The rest is the plate's colour.
const TINT: f32 = 0.55;
/// The opacity that the small boards lose in a cascade.
const CASCADE_DIMMING: f32 = 0.6;
/// The opacity of the light behind a lit board, at its centre.
const LIGHT: f32 = 0.75;
/// The opacity of a flood's colour on a small tile, at the crest of a wave.
const WAVE: f32 = 0.9;
/// The width of the large board, as a multiple of the caption's font size.
const CAPTION_WIDTH: i32 = 18;
/// The width and the height that a panel should have, in its own units.
const PANEL: (f32, f32) = (panel::WIDTHS.0, 440.0);

/// The tinted face of each rank that a picture has needed so far. Finding an ink that can be read is
/// too slow to do for every board.
type Faces = [Option<Face>; 32];

/// Lays out a scene that has a wall. The number of panes depends only on the layout, because a
/// painter starts afresh when it changes.
pub fn picture(scene: &Scene, wall: &Wall, viewport: Viewport) -> Picture {
    let layout = large_layout(&wall.plan, viewport);
    let drift = layout.drift(scene.age_ms);
    let screen = Rect { x: -drift.0, y: -drift.1, ..layout.screen };
    let backdrop = flood::backdrop(scene, &layout, screen);
    let mut panes = vec![backdrop.unwrap_or_else(|| light(scene, wall))];
    let mut faces = Faces::default();
    for slot in 0..wall.games.len() {
        panes.push(small_board(scene, wall, slot, &layout, &mut faces));
    }
    let first_large = panes.len();
    panes.push(board::pane(scene, &layout));
    panes.push(caption::pane(scene, &layout));
    let mut asides = layout.panel.map_or(vec![], |panel| panel::panes(scene, &layout, &panel));
    asides.push(clock(scene, &wall.plan, layout.smallest_text));
    for pane in asides {
        panes.push(pane.faded(1.0 - 2.0 * scene.spotlight));
    }
    if scene.is_animated {
        for pane in &mut panes[first_large..] {
            let whole = std::mem::replace(pane, Pane::new(Rect::default(), vec![]));
            *pane = whole.faded(wall.fade.opacity(wall.now_ms));
        }
    }
    Picture { layout, background: scene.palette.background, drift, panes, branches: vec![] }
}

/// The places of the session's board, its caption and its panel.
fn large_layout(plan: &Plan, viewport: Viewport) -> Layout {
    let area = |slots: Rect| (slots.width > 0).then(|| plan.area(slots));
    let layout = Layout::new(viewport, false, false).with_board(plan.area(plan.large));
    let size = (layout.board.width / CAPTION_WIDTH).max(layout.smallest_text);
    let (caption, side) = (area(plan.caption), layout.board.width);
    Layout {
        caption: caption.unwrap_or(layout.board.centred(side, (7 * size / 5).min(side))),
        caption_size: size,
        is_thumbnail: caption.is_none(),
        panel: area(plan.panel).map(|room| {
            let unit = (room.width as f32 / PANEL.0).min(room.height as f32 / PANEL.1);
            PanelLayout::new(room, None, unit.max(0.6 * viewport.pixel_ratio))
        }),
        preview: area(plan.preview).map(|room| room.centred(room.width, room.height * 3 / 10)),
        ..layout
    }
}

/// How brightly the board in a slot is lit, from 0 to 1.
fn brightness(scene: &Scene, wall: &Wall, slot: usize) -> f32 {
    match wall.light {
        Some(light) if light.slot == slot && !wall.games[slot].is_covered => {
            let strength = if scene.is_animated { light.strength(wall.now_ms) } else { 1.0 };
            strength * (1.0 - scene.spotlight)
        }
        _ => 0.0,
    }
}

/// The pane with the light behind the lit board. There is none next to text, which must keep its
/// contrast.
fn light(scene: &Scene, wall: &Wall) -> Pane {
    let (mut group, plan) = (Group::default(), &wall.plan);
    if let Some(light) = wall.light.filter(|light| light.slot < wall.games.len()) {
        let (slot, board) = (plan.slot(light.slot), plan.area(plan.slot(light.slot)));
        let texts = [plan.panel, plan.preview, plan.clock, plan.caption];
        if !texts.iter().any(|text| text.width > 0 && text.overlaps(slot.grown(1))) {
            let colour = scene.palette.theme.face(light.rank, scene.game.rules).fill;
            let opacity = LIGHT * brightness(scene, wall, light.slot);
            group.add(board.grown(board.width * 3 / 4), opacity, Shape::Halo { colour });
        }
    }
    Pane::new(group.0.first().map_or(Rect::default(), |halo| halo.area), vec![group])
}

/// The pane of one slot, which has no area while the slot is covered.
fn small_board(scene: &Scene, wall: &Wall, slot: usize, large: &Layout, faces: &mut Faces) -> Pane {
    let (small, theme, rules) = (&wall.games[slot], scene.palette.theme, scene.game.rules);
    let (layout, mut group) =
        (large.with_board(wall.plan.area(wall.plan.slot(slot))), Group::default());
    let (plan, board, is_lost) = (&wall.plan, small.game.board(), small.is_lost());
    let (tiles, mut presence) = match scene.is_animated {
        true => (small.motion.tiles(board, wall.now_ms), small.fade.opacity(wall.now_ms)),
        false => (tiles::resting(board), if is_lost { 0.5 } else { 1.0 }),
    };
    // The scene is asked for its caption, because a front end can add one that the wall knows nothing of.
    if plan.covers(plan.slot(slot), scene.caption.is_some()) {
        // The games under the panel and the clock show while those have made way for a cascade.
        let is_aside = plan.slot(slot).overlaps(plan.panel) || plan.slot(slot).overlaps(plan.clock);
        presence = if is_aside { 2.0 * scene.spotlight - 1.0 } else { 0.0 };
    } else if small.is_covered {
        presence = 0.0;
    }
    if presence <= 0.0 {
        return Pane::new(Rect::default(), vec![group]);
    }
    let opacity = presence * (1.0 - CASCADE_DIMMING * scene.spotlight);
    let (lit, radius) = (brightness(scene, wall, slot), layout.pixels(34.0));
    let plate = match theme.plate == theme.ground {
        true => Shape::Outline { radius, width: layout.pixels(5.0).max(1), colour: theme.track },
        false => Shape::Block { radius, colour: theme.plate },
    };
    group.add(layout.board, opacity, plate);
    let mut rim = |colour, share: f32| {
        let width = layout.pixels(7.0).max(1);
        group.add(layout.board, share, Shape::Outline { radius, width, colour });
    };
    if is_lost {
        rim(theme.danger, 0.6 * opacity);
    } else if let Some(light) = wall.light {
        rim(theme.face(light.rank, rules).fill, lit);
    }

    let (side, smallest_text) = (layout.tile_side, layout.smallest_text);
    let mut add = |area: Rect, opacity: f32, face: Face| {
        let sprite = Sprite::Tile { face, rim: None, side, smallest_text };
        group.add(area, opacity, Shape::Sprite(sprite));
    };
    let top_rank = tiles.iter().fold(0, |top, tile| tile.rank.max(top));
    for tile in &tiles {
        let swell = pixels((tile.scale - 1.0) * side as f32 / 2.0);
        let area = layout.cell(tile.column, tile.row).grown(swell);
        let mut face = *faces[usize::from(tile.rank)].get_or_insert_with(|| {
            let face = theme.face(tile.rank, rules);
            let fill = mix(theme.plate, face.fill, TINT);
            Face {
                fill,
                ink: if tile.rank < TOP_RANKS.start { fill } else { readable(face.fill, fill) },
                ..face
            }
        });
        // A number is left out where it would fade, or would fill its tile.
        if tile.rank < top_rank || opacity < 1.0 || side <= 2 * smallest_text {
            face.value = 0;
        }
        add(area, opacity * tile.opacity, face);
        if lit > 0.0 {
            add(area, lit * tile.opacity, theme.face(tile.rank, rules));
        }
        if let Some(flood) = scene.flood {
            let waves = waves_passed(flood, area, large);
            let fill = theme.face(flood.rank - waves as Rank, rules).fill;
            let height = WAVE * presence * tiles::pulse(waves - waves.floor());
            add(area, height, Face { value: 0, fill, ink: fill, ..face });
        }
    }
    Pane::new(layout.board, vec![group])
}

/// How many of a flood's waves have passed a small tile, with a fraction for the one that is passing.
/// They run from the large board to the farthest corner, and a grander flood has more of them.
fn waves_passed(flood: Flood, tile: Rect, large: &Layout) -> f32 {
    let (Rect { x, y, .. }, screen) = (large.board.centred(tile.width, tile.height), large.screen);
    let length = |right: i32, down: i32| (right as f32).hypot(down as f32);
    let farthest = length(x.max(screen.width - x), y.max(screen.height - y));
    let time = (flood.time - 0.55 * length(tile.x - x, tile.y - y) / farthest) / 0.45;
    (1 + flood.grandeur.min(5) / 2) as f32 * time.clamp(0.0, 1.0)
}

/// The pane with the clock.
fn clock(scene: &Scene, plan: &Plan, smallest_text: i32) -> Pane {
    let (mut group, room) = (Group::default(), plan.area(plan.clock));
    if let Some(time) = scene.clock.as_ref().filter(|_| plan.clock.width > 0) {
        let font = |size| Font { is_tabular: true, ..Font::bold(size) };
        let size = (92 * room.width / font(100).width_of(time).max(1)).min(room.height * 7 / 10);
        if size >= smallest_text {
            group.text(time, room, font(size), Align::Centre, scene.palette.on_background.muted);
        }
    }
    Pane::new(if group.0.is_empty() { Rect::default() } else { room }, vec![group])
}
