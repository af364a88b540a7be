//! The board's pane: its plate, its tiles, and the marks that a moment puts on them.
//!
//! The plate is the surface under the cells. A ghost is a tile of a move that is only being tried,
//! a chip is a small label for a new tile that could come, and a flourish is the celebration of a
//! new largest tile.

use tilesaver_game::{CELLS, Direction};

use super::shapes::{Group, facing, pixels};
use super::sprite::add_number;
use super::{Align, Font, Item, Layout, Pane, Rect, Shape, Sprite, preview};
use crate::theme::{Face, mix};
use crate::tiles::{ease_out, pulse};
use crate::{DriverKind, Mark, NewTile, Scene, Tile, Tone};

/// The opacity of the steady glow around a winning tile. The glow of a flourish peaks at 1.
const WINNER_GLOW: f32 = 0.4;
/// The share of its own colour that a ghost keeps. The rest is the plate's colour.
const GHOST_TINT: f32 = 0.2;
/// The radius of the board's corners, in the layout's units.
const PLATE_RADIUS: f32 = 30.0;

/// The pane with the board, and with the preview of the next tile if there is no panel to hold it.
pub fn pane(scene: &Scene, layout: &Layout) -> Pane {
    let mut board = Group::default();
    board.block(layout.board, layout.pixels(PLATE_RADIUS), scene.palette.theme.plate);
    add_rim(&mut board, scene, layout);
    add_tiles(&mut board, scene, layout);
    add_new_tiles(&mut board, scene, layout);
    add_rings(&mut board, scene, layout);
    if let Some(direction) = scene.pointed_direction {
        add_wall_light(&mut board, scene, layout, direction);
    }
    // The margin for glows and arrows would be a fifth of the pane, so it is left out unless it is
    // needed. Threes always needs it, because every new tile slides in through it.
    let is_inside = |item: &Item| item.area.union(layout.board) == layout.board;
    let needs_margin = scene.settings.rules().has_outlook()
        || scene.moment.is_some()
        || scene.driver == DriverKind::Person
        || !board.0.iter().all(is_inside);
    let mut area = match needs_margin {
        true => layout.cell_at(0).union(layout.cell_at(CELLS - 1)).grown(glow_reach(layout)),
        false => layout.board,
    };
    let mut next = Group::default();
    if let Some(room) = layout.preview {
        let font = Font::regular((room.height * 43 / 100).max(layout.smallest_text));
        preview::add(&mut next, scene, room, Align::Centre, font);
        area = area.union(room);
    }
    Pane::new(area.union(layout.board), vec![board, next])
}

/// How many pixels a glow reaches beyond its tile.
fn glow_reach(layout: &Layout) -> i32 {
    layout.tile_side / 3
}

/// Adds the coloured edge that the board has for as long as the game is in trouble.
fn add_rim(group: &mut Group, scene: &Scene, layout: &Layout) {
    let Some(tone) = scene.rim else { return };
    let colour = tone.colour(scene.palette.on_plate, scene.palette.theme, scene.game.rules);
    group.outline(layout.board, layout.pixels(PLATE_RADIUS), layout.pixels(5.0), colour);
}

/// Adds the empty cells, then the glows, and then the tiles.
fn add_tiles(group: &mut Group, scene: &Scene, layout: &Layout) {
    let (game, theme, tiles) = (scene.game, scene.palette.theme, &scene.tiles);
    let sprite = |face, rim| {
        Shape::Sprite(Sprite::Tile {
            face,
            rim,
            side: layout.tile_side,
            smallest_text: layout.smallest_text,
        })
    };
    for cell in 0..CELLS {
        let is_covered = |tile: &Tile| {
            layout.cell(tile.column, tile.row) == layout.cell_at(cell)
                && tile.opacity == 1.0
                && !theme.face(tile.rank, game.rules).is_pebble
        };
        if !tiles.iter().any(is_covered) {
            group.add(layout.cell_at(cell), 1.0, sprite(theme.face(0, game.rules), None));
        }
    }
    let flourish = |tile: &Tile| {
        scene.flourish.filter(|_| tile.rank == game.board().top_rank()).map_or(0.0, pulse)
    };
    for tile in tiles.iter().filter(|tile| !tile.is_ghost) {
        let steady = if tile.rank >= game.rules.winning_rank() { WINNER_GLOW } else { 0.0 };
        let area = layout.cell(tile.column, tile.row).grown(glow_reach(layout));
        let glow =
            Sprite::Glow { colour: theme.face(tile.rank, game.rules).fill, side: area.width };
        group.add(area, steady.max(flourish(tile)), Shape::Sprite(glow));
    }
    // A celebrated tile swells over its neighbours.
    let (swollen, others): (Vec<&Tile>, Vec<_>) =
        tiles.iter().partition(|tile| flourish(tile) > 0.0);
    for tile in others.into_iter().chain(swollen) {
        let scale = tile.scale.max(tile.scale.min(1.0) + 0.14 * flourish(tile));
        let area = layout
            .cell(tile.column, tile.row)
            .grown(pixels((scale - 1.0) * layout.tile_side as f32 / 2.0));
        let face = theme.face(tile.rank, game.rules);
        let shape = match tile.is_ghost {
            true => sprite(
                Face { fill: mix(theme.plate, face.fill, GHOST_TINT), ink: theme.bright, ..face },
                Some(mix(face.fill, theme.muted, 0.25)),
            ),
            false => sprite(face, None),
        };
        group.add(area, tile.opacity, shape);
    }
}

/// Adds a chip for each new tile that could land in a cell, with a sign for its [`Mark`].
fn add_new_tiles(group: &mut Group, scene: &Scene, layout: &Layout) {
    let (all, shown) = (scene.new_tiles, scene.new_tiles_shown);
    let inks = scene.palette.on_plate;
    for (index, &NewTile { spawn, mark, .. }) in all[..shown].iter().enumerate() {
        let sharing = |tiles: &[NewTile]| {
            tiles.iter().filter(|tile| tile.spawn.cell == spawn.cell).count() as i32
        };
        // A 4 comes one time in ten, and gets the smaller chip.
        let is_rare = !spawn.slides_in && spawn.rank > 1;
        let chip =
            chip_area(layout.cell_at(spawn.cell), sharing(&all[..index]), sharing(all), is_rare);
        let (colour, sign): (_, &[_]) = match mark {
            Mark::Unknown => (inks.text, &[]),
            Mark::Fine => (inks.accent, &[(0.15, 0.55), (0.4, 0.8), (0.85, 0.25)]),
            Mark::Poor => (inks.muted, &[(0.15, 0.5), (0.85, 0.5)]),
            Mark::Risky => (inks.warning, &[(0.5, 0.15), (0.88, 0.82), (0.12, 0.82), (0.5, 0.15)]),
            Mark::Losing => {
                (inks.danger, &[(0.2, 0.2), (0.8, 0.8), (0.5, 0.5), (0.8, 0.2), (0.2, 0.8)])
            }
        };
        let radius = chip.width.min(chip.height) / 5;
        group.block(chip, radius, inks.surface);
        group.outline(chip, radius, layout.pixels(2.5), colour);
        // The number and the sign lie next to each other, along the chip's longer side.
        let (number, rest) = match chip.height >= chip.width {
            _ if sign.is_empty() => (chip, chip),
            true => cut(chip, (0, chip.height * 42 / 100)),
            false => cut(chip, (chip.width * 36 / 100, 0)),
        };
        let side = rest.width.min(rest.height) * 6 / 10;
        let font = Font::bold(
            (chip.width.min(chip.height) * 55 / 100)
                .min(layout.pixels(44.0))
                .max(layout.smallest_text),
        );
        add_number(group, scene.session.game.rules.tile_value(spawn.rank), number, font, colour);
        if !sign.is_empty() {
            group.line(rest.centred(side, side), sign, 0.18, colour);
        }
    }
}

/// The area of chip number `place` out of the `count` in a cell. One chip has the middle of the
/// cell, two stand side by side, and three lie above each other.
fn chip_area(cell: Rect, place: i32, count: i32, is_rare: bool) -> Rect {
    let gap = cell.width / 20;
    let length = (cell.width - gap) / count - gap;
    let offset = gap + place * (length + gap);
    match count {
        1 => cell.centred(cell.width * 6 / 10, cell.height * 76 / 100),
        2 => {
            let height = cell.height * if is_rare { 56 } else { 86 } / 100;
            Rect { x: cell.x + offset, ..cell.centred(length, height) }
        }
        _ => Rect { y: cell.y + offset, ..cell.centred(cell.width - 2 * gap, length) },
    }
}

/// Cuts a strip from the right or the bottom of an area. Returns what is left, and then the strip.
/// A bottom strip is moved up a little, to bring its sign nearer to the number.
fn cut(area: Rect, (right, bottom): (i32, i32)) -> (Rect, Rect) {
    let first = Rect { width: area.width - right, height: area.height - bottom, ..area };
    let second = match bottom {
        0 => Rect { x: first.right(), width: right, ..area },
        _ => Rect { y: first.bottom() - bottom / 6, height: bottom, ..area },
    };
    (first, second)
}

/// Adds a ring around each tile that the caption speaks of, and one that spreads from a tile in its
/// flourish.
fn add_rings(group: &mut Group, scene: &Scene, layout: &Layout) {
    let (game, palette) = (scene.game, scene.palette);
    let tiles = &scene.tiles;
    let rank_in = |cell: usize| {
        let is_there = |tile: &&Tile| layout.cell(tile.column, tile.row) == layout.cell_at(cell);
        tiles.iter().find(is_there).map_or(0, |tile| tile.rank)
    };
    let mut ring = |cell: usize, growth: i32, opacity: f32, colour| {
        let rounding = palette.theme.face(rank_in(cell), game.rules).rounding();
        let radius = pixels(rounding * layout.tile_side as f32) + growth;
        let shape = Shape::Outline { radius, width: layout.pixels(5.0).max(2), colour };
        group.add(layout.cell_at(cell).grown(growth), opacity, shape);
    };
    for (cell, is_mentioned) in scene.mentioned_cells.into_iter().enumerate() {
        let rank = game.board().0[cell];
        match scene.flourish {
            Some(time) if rank == game.board().top_rank() => {
                let growth = pixels(ease_out(time) * glow_reach(layout) as f32);
                ring(cell, growth, 1.0 - time, palette.theme.face(rank, game.rules).fill);
            }
            _ if is_mentioned => {
                ring(cell, layout.pixels(7.0).max(2), 1.0, palette.on_plate.bright)
            }
            _ => {}
        }
    }
}

/// Adds a line of light on the wall that the tiles are sent to, with an arrowhead through it.
fn add_wall_light(group: &mut Group, scene: &Scene, layout: &Layout, direction: Direction) {
    let ((right, down), board) = (direction.step(), layout.board);
    let inks = scene.palette.on_plate;
    let is_risky = scene.caption.as_ref().is_some_and(|caption| caption.tone == Tone::Danger);
    let colour = if is_risky { inks.danger } else { inks.accent };
    let at_wall = |area: Rect, beyond: f32| {
        let distance = board.width as f32 / 2.0 + beyond * layout.unit;
        Rect { x: area.x + pixels(right * distance), y: area.y + pixels(down * distance), ..area }
    };
    let (thickness, length) = (layout.pixels(9.0).max(2), layout.pixels(380.0));
    let (width, height) = if down == 0.0 { (thickness, length) } else { (length, thickness) };
    group.block(at_wall(board.centred(width, height), 0.0), thickness / 2, colour);
    if !layout.is_thumbnail {
        let point = |point| facing(direction, point);
        let side = layout.pixels(44.0);
        let head = [(0.0, -0.36), (0.36, 0.0), (0.0, 0.36), (0.0, -0.1), (0.15, 0.0)].map(point);
        group.line(at_wall(board.centred(side, side), 0.0), &head, 0.22, colour);
    }
}
