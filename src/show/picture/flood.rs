//! The light behind the board in a cascade or a gamble, and the flood in which a cascade ends.
//!
//! In a flood the new tile rises to the middle of the board, its colour spreads over the screen,
//! rings run out from it, and sparks fly in the colours of the tiles that made it. Each of those
//! grows with the tile's grandeur.

use tilesaver_game::{Rank, Seed, draw_one};

use super::shapes::{Group, pixels};
use super::{Item, Layout, Pane, Rect, Shape, Sprite, marks};
use crate::theme::mix;
use crate::tiles::ease_out;
use crate::{Flood, Scene, Tone};

/// The grandeur of 32768, at which every part of a flood has its full size.
const GRANDEST: u32 = 5;
/// The shares of a flood's time in which it rises, and in which it ebbs.
const RISE: f32 = 0.22;
const EBB: f32 = 0.18;
/// The opacity of the light behind the board, at its centre.
const LIGHT: f32 = 0.4;

impl Flood {
    /// The grandeur as a share of the greatest, from 0 to 1.
    fn size(self) -> f32 {
        self.grandeur.min(GRANDEST) as f32 / GRANDEST as f32
    }

    /// How high the flood stands, which goes from 0 up to 1 and back.
    fn height(self) -> f32 {
        ease_out(self.time / RISE).min(ease_out((1.0 - self.time) / EBB))
    }
}

/// The pane behind the board, if the scene has anything there. It covers `screen`.
pub fn backdrop(scene: &Scene, layout: &Layout, screen: Rect) -> Option<Pane> {
    let (tone, strength) = scene.light?;
    let colour_of = |rank: Rank| scene.palette.theme.face(rank, scene.game.rules).fill;
    let around =
        |middle: Rect, radius: f32| middle.centred(pixels(2.0 * radius), pixels(2.0 * radius));
    let (side, mut light, mut sparks) =
        (layout.board.width as f32, Group::default(), Group::default());
    let height = scene.flood.map_or(0.0, Flood::height);
    // A chain's light has the colour of the tile that is to come, which the flood then takes over. It
    // comes and goes with the spotlight.
    let (colour, strength) = match tone {
        Tone::Tile(goal) => (colour_of(goal), strength * scene.spotlight),
        _ => (marks::colour_of(tone, scene), strength),
    };
    let across = (screen.width as f32).hypot(screen.height as f32);
    let size = scene.flood.map_or(0.0, Flood::size);
    let radius = 1.15 * side + height * (across * (0.62 + 0.5 * size) - 1.15 * side).max(0.0);
    let opacity = LIGHT * strength + height * (0.25 + 0.3 * size);
    light.add(around(layout.board, radius), opacity, Shape::Halo { colour });

    if let Some(flood) = scene.flood {
        let rings = 1 + flood.grandeur.min(GRANDEST);
        for ring in 0..rings {
            let time = (flood.time - 0.55 * ring as f32 / rings as f32) / 0.4;
            if (0.0..1.0).contains(&time) {
                let area = around(
                    layout.board,
                    0.45 * side
                        + (0.5 * across - 0.45 * side) * (0.4 * time + 0.6 * ease_out(time)),
                );
                let colour = mix(
                    colour_of(flood.rank - ring as Rank),
                    scene.palette.on_background.bright,
                    0.15,
                );
                let shape = Shape::Outline {
                    radius: area.width / 2,
                    width: layout.pixels(4.0 + (14.0 + 40.0 * size) * (1.0 - time)).max(1),
                    colour,
                };
                light.add(area, 0.95 * (1.0 - time * time), shape);
            }
        }
        for index in 0..36 * flood.grandeur.min(GRANDEST) {
            add_spark(&mut sparks, flood, index, layout, across, colour_of);
        }
    }
    Some(Pane::new(screen, vec![light, sparks]))
}

/// Adds one spark, which is a small tile that flies out from behind the board and fades.
fn add_spark(
    group: &mut Group,
    flood: Flood,
    index: u32,
    layout: &Layout,
    across: f32,
    colour_of: impl Fn(Rank) -> u32,
) {
    let mut random = Seed(index.into()).random();
    let [delay, right, down, reach, size] =
        [(); 5].map(|()| draw_one(0..100_u8, &mut random) as f32 / 100.0);
    let time = (flood.time - 0.5 * delay) / 0.5;
    if !(0.0..1.0).contains(&time) {
        return;
    }
    let (right, down) = (right - 0.5, 0.6 * (down - 0.5));
    let near = 0.5 * layout.board.width as f32;
    let distance = (near
        + (0.5 * across - near) * (0.15 + 0.75 * reach) * (time + ease_out(time)) / 2.0)
        / (right * right + down * down).sqrt().max(0.01);
    let side = layout.pixels(16.0 + 44.0 * size).max(2);
    let middle = layout.board.centred(side, side);
    let area = Rect {
        x: middle.x + pixels(right * distance),
        y: middle.y + pixels(down * distance),
        ..middle
    };
    let colour = colour_of(flood.rank - (index % 7) as Rank);
    group.add(
        area,
        (0.98 - time * time).min(4.0 * time),
        Shape::Block { radius: side / 6, colour },
    );
}

/// Adds the new tile as it rises from its cell to the middle of the board, which the grandest fills.
pub fn add_risen_tile(group: &mut Group, scene: &Scene, layout: &Layout, flood: Flood) {
    let (from, height) = (layout.cell_at(flood.cell), flood.height());
    let largest = layout.cell_at(0).union(layout.cell_at(15));
    let side = pixels(largest.width as f32 * (0.46 + 0.54 * flood.size()));
    let to = largest.centred(side, side);
    let Rect { x, y, width: side, .. } = from.towards(to, height);
    let face = scene.palette.theme.face(flood.rank, scene.game.rules);
    // The tile is drawn afresh at each size, because a stretched sprite would be blurred.
    let items = Sprite::Tile { face, rim: None, side, smallest_text: layout.smallest_text }.items();
    group.0.extend(items.into_iter().map(|item| Item {
        area: Rect { x: item.area.x + x, y: item.area.y + y, ..item.area },
        ..item
    }));
}
