//! The board's pane: its plate and its tiles, with the marks that a moment puts on them.
//!
//! The plate is the surface under the cells. A ghost is a tile of a move that is only being tried,
//! and a flourish is the celebration of a new largest tile.

use tilesaver_game::CELLS;

use super::shapes::{Group, pixels};
use super::{Align, Font, Item, Layout, Pane, Shape, Sprite, flood, marks, preview};
use crate::theme::{Face, mix};
use crate::tiles::{ease_out, pulse};
use crate::{DriverKind, Scene, Tile};

/// The opacity of the steady glow around a winning tile. The glow of a flourish peaks at 1.
const WINNER_GLOW: f32 = 0.4;
/// The same around a link of a lit chain.
const CHAIN_GLOW: f32 = 0.8;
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
    marks::add_new_tiles(&mut board, scene, layout);
    marks::add_chain(&mut board, scene, layout);
    match (scene.flourish, &scene.focus) {
        (Some(time), _) => add_spreading_rings(&mut board, scene, layout, time),
        (None, Some(focus)) => marks::add_focus(&mut board, scene, layout, focus),
        (None, None) => {}
    }
    if let Some(pointer) = scene.pointer {
        marks::add_pointer(&mut board, scene, layout, pointer);
    }
    marks::add_banner(&mut board, scene, layout);
    if let Some(flood) = scene.flood {
        flood::add_risen_tile(&mut board, scene, layout, flood);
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

/// Adds the coloured edge that the board has for as long as the game is in trouble. On the wall
/// it has a plain one otherwise, which sets it off from the small boards.
fn add_rim(group: &mut Group, scene: &Scene, layout: &Layout) {
    let colour = match scene.rim {
        Some(tone) => marks::colour_of(tone, scene),
        None if scene.wall.is_some() => {
            mix(scene.palette.theme.plate, scene.palette.theme.bar, 0.6)
        }
        None => return,
    };
    group.outline(layout.board, layout.pixels(PLATE_RADIUS), layout.pixels(5.0), colour);
}

/// Adds the empty cells, then the glows, and then the tiles.
fn add_tiles(group: &mut Group, scene: &Scene, layout: &Layout) {
    let (game, theme) = (scene.game, scene.palette.theme);
    // In a flood the new tile has left its cell.
    let has_risen = |tile: &Tile| scene.flood.is_some_and(|flood| flood.cell == tile.cell());
    let tiles: Vec<Tile> = scene.tiles.iter().copied().filter(|tile| !has_risen(tile)).collect();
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
    for tile in tiles.iter().filter(|tile| !tile.is_ghost && !tile.is_dim) {
        let is_lit = scene.chain.contains(&tile.cell());
        let steady = if is_lit {
            CHAIN_GLOW
        } else if tile.rank >= game.rules.winning_rank() {
            WINNER_GLOW
        } else {
            0.0
        };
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
        let shape = match (tile.is_ghost, tile.is_dim) {
            (_, true) => sprite(face.dimmed(theme), None),
            (true, _) => sprite(
                Face { fill: mix(theme.plate, face.fill, GHOST_TINT), ink: theme.bright, ..face },
                Some(mix(face.fill, theme.muted, 0.25)),
            ),
            _ => sprite(face, None),
        };
        group.add(area, tile.opacity, shape);
    }
}

/// Adds the ring that spreads from each largest tile, `time` into its flourish.
fn add_spreading_rings(group: &mut Group, scene: &Scene, layout: &Layout, time: f32) {
    let board = scene.game.board();
    let face = scene.palette.theme.face(board.top_rank(), scene.game.rules);
    let growth = pixels(ease_out(time) * glow_reach(layout) as f32);
    let radius = pixels(face.rounding() * layout.tile_side as f32) + growth;
    let shape = Shape::Outline { radius, width: layout.pixels(5.0).max(2), colour: face.fill };
    for cell in (0..CELLS).filter(|&cell| board.0[cell] == board.top_rank()) {
        group.add(layout.cell_at(cell).grown(growth), 1.0 - time, shape.clone());
    }
}
