//! The board's part of the picture.

use super::shapes::{Group, pixels};
use super::{Align, Item, Layout, Paint, Rect, Shape, Sprite, Type, preview};
use crate::game::{CELLS, Direction};
use crate::notation::grouped;
use crate::saver::Show;
use crate::saver::theme::NIGHT;

/// The steady glow of a winning tile, out of the glow of a new best one.
const WINNER_GLOW: f32 = 0.4;

pub fn groups(show: &Show, layout: &Layout) -> Vec<Vec<Item>> {
    let mut board = Group::default();
    let radius = pixels(30.0 * layout.unit);
    board.add(layout.board, 1.0, Shape::Block { radius, paint: Paint::Plain(NIGHT.plate) });
    add_tiles(&mut board, show, layout);
    add_curtain(&mut board, show, layout, radius);
    let mut groups = vec![board.0];
    if !layout.is_thumbnail {
        groups.extend(Direction::ALL.map(|direction| edge_light(show, layout, direction)));
        if layout.panel.is_none() {
            let (y, height) =
                (layout.board.y - pixels(66.0 * layout.unit), pixels(40.0 * layout.unit));
            groups.push(preview::chips(show, Rect { y, height, ..layout.board }, Align::Centre));
        }
    }
    groups
}

fn add_tiles(group: &mut Group, show: &Show, layout: &Layout) {
    let game = &show.session().game;
    let tiles = show.tiles();
    let tile_shape = |rank| {
        Shape::Sprite(Sprite::Tile { face: NIGHT.face(rank, game.rules), side: layout.tile_side })
    };
    for (column, row) in (0..CELLS).map(|cell| ((cell % 4) as f32, (cell / 4) as f32)) {
        if !tiles.iter().any(|tile| (tile.column, tile.row) == (column, row) && tile.opacity == 1.0)
        {
            group.add(layout.cell(column, row), 1.0, tile_shape(0));
        }
    }
    for tile in &tiles {
        let steady = if tile.rank >= game.rules.winning_rank() { WINNER_GLOW } else { 0.0 };
        let brief = if tile.rank == game.board().top_rank() { show.record_glow() } else { 0.0 };
        let area = layout.cell(tile.column, tile.row).grown(layout.tile_side / 3);
        group.add(
            area,
            steady.max(brief),
            Shape::Sprite(Sprite::Glow {
                colour: NIGHT.face(tile.rank, game.rules).fill,
                side: area.width,
            }),
        );
    }
    for tile in &tiles {
        let growth = pixels((tile.scale - 1.0) * layout.tile_side as f32 / 2.0);
        let area = layout.cell(tile.column, tile.row).grown(growth);
        group.add(area, tile.opacity, tile_shape(tile.rank));
    }
}

fn add_curtain(group: &mut Group, show: &Show, layout: &Layout, radius: i32) {
    let (board, opacity) = (layout.board, show.curtain());
    if opacity == 0.0 {
        return;
    }
    let ground = Shape::Block { radius, paint: Paint::Plain(NIGHT.ground) };
    group.add(board, 0.55 * opacity, ground.clone());
    let band = |middle: f32, height: f32| Rect {
        x: board.x + pixels(64.0 * layout.unit),
        y: board.y + board.height / 2 + pixels((middle - height / 2.0) * layout.unit),
        width: board.width - 2 * pixels(64.0 * layout.unit),
        height: pixels(height * layout.unit),
    };
    group.add(band(0.0, 220.0), 0.94 * opacity, ground);
    let mut line = |text: String, size: f32, weight, middle, paint| {
        let font = Type { size: pixels(size * layout.unit), weight, spacing: 0, is_tabular: true };
        group.add(
            band(middle, 1.4 * size),
            opacity,
            Shape::Text { text, font, align: Align::Centre, paint },
        );
    };
    let middle = if layout.is_thumbnail { 0.0 } else { -26.0 };
    line("Game Over".into(), 88.0, 700, middle, Paint::Plain(NIGHT.bright));
    if !layout.is_thumbnail {
        line(
            format!("{} points", grouped(show.session().game.score)),
            30.0,
            500,
            54.0,
            Paint::Accent,
        );
    }
}

/// A line of light beside the wall that the tiles are sent to.
fn edge_light(show: &Show, layout: &Layout, direction: Direction) -> Vec<Item> {
    let bar = &show.bars()[direction as usize];
    let (right, down) = direction.step();
    let distance = layout.board.width as f32 / 2.0 + 14.0 * layout.unit;
    let (thickness, length) = (pixels(5.0 * layout.unit), pixels(280.0 * layout.unit));
    let (width, height) = if down == 0.0 { (thickness, length) } else { (length, thickness) };
    let area = Rect {
        x: layout.board.x + (layout.board.width - width) / 2 + pixels(right * distance),
        y: layout.board.y + (layout.board.height - height) / 2 + pixels(down * distance),
        width,
        height,
    };
    let mut group = Group::default();
    group.add(area, bar.outline, Shape::Block { radius: thickness / 2, paint: Paint::Accent });
    group.0
}
