//! The marks that a moment puts on the board: its banner, chips for new tiles that could come, the outline of
//! what the caption speaks of, the arrows of a chain, and the light on the wall that a move goes to.

use tilesaver_game::Direction;

use super::shapes::{Group, facing, pixels};
use super::sprite::add_number;
use super::{Align, Font, Layout, Rect, Shape};
use crate::theme::{Rgb, TILE_ROUNDING, mix, readable};
use crate::{Focus, NewTile, Scene, Tone};

/// The share of its tone's colour that a chip's surface has.
const CHIP_TINT: f32 = 0.14;

pub fn colour_of(tone: Tone, scene: &Scene) -> Rgb {
    tone.colour(scene.palette.on_plate, scene.palette.theme, scene.game.rules)
}

/// Adds a chip for each new tile that could come. The chips of one cell lie above each other.
pub fn add_new_tiles(group: &mut Group, scene: &Scene, layout: &Layout) {
    let all = &scene.new_tiles;
    for (index, tile) in all.iter().enumerate() {
        let sharing = |tiles: &[NewTile]| {
            tiles.iter().filter(|other| other.spawn.cell == tile.spawn.cell).count() as i32
        };
        let (cell, place) = (layout.cell_at(tile.spawn.cell), sharing(&all[..index]));
        match tile.tone {
            Some(tone) => {
                let (gap, count) = (cell.width / 18, sharing(all));
                let height = (cell.height - gap) / count - gap;
                let area = Rect {
                    y: cell.y + gap + place * (height + gap),
                    ..cell.centred(cell.width - 2 * gap, height)
                };
                add_chip(group, scene, layout, tile, area, colour_of(tone, scene));
            }
            None => add_plain_chip(
                group,
                scene,
                layout,
                tile,
                cell,
                (place, sharing(all).max(if scene.game.rules.has_outlook() { 1 } else { 2 })),
            ),
        }
    }
}

/// Adds a tile that is only being counted, as a small number. It is number `place` of the `count`
/// that stand side by side in its cell.
fn add_plain_chip(
    group: &mut Group,
    scene: &Scene,
    layout: &Layout,
    tile: &NewTile,
    cell: Rect,
    (place, count): (i32, i32),
) {
    let (inks, pitch) = (scene.palette.on_plate, cell.width * 84 / 100 / count.max(2));
    let (side, row) = (pitch * 88 / 100, cell.centred(pitch * count, pitch));
    let area = Rect { x: row.x + place * pitch, width: pitch, ..row }.centred(side, side);
    group.block(area, side / 5, inks.surface);
    group.outline(area, side / 5, layout.pixels(2.0), inks.muted);
    let font = Font::bold((side * 6 / 10).max(layout.smallest_text));
    add_number(group, scene.game.rules.tile_value(tile.spawn.rank), area, font, inks.text);
}

/// Adds a tile with its note, which is left out if it does not fit.
fn add_chip(
    group: &mut Group,
    scene: &Scene,
    layout: &Layout,
    tile: &NewTile,
    area: Rect,
    colour: Rgb,
) {
    let surface = mix(scene.palette.on_plate.surface, colour, CHIP_TINT);
    let (ink, radius) = (readable(colour, surface), layout.tile_side / 12);
    group.block(area, radius, surface);
    group.outline(area, radius, layout.pixels(3.0), colour);
    let is_tall = 4 * area.height > 3 * area.width;
    let note_font =
        Font::bold(layout.pixels(if is_tall { 20.0 } else { 25.0 }).max(layout.smallest_text));
    // A tall chip has its note under the number, and a flat one beside it.
    let (number, note) = match is_tall {
        true => (
            Rect { height: area.height * 72 / 100, ..area },
            Rect { y: area.y + area.height * 60 / 100, height: area.height * 3 / 10, ..area },
        ),
        false => (
            Rect { width: area.width * 32 / 100, ..area },
            Rect { x: area.x + area.width * 28 / 100, width: area.width * 70 / 100, ..area },
        ),
    };
    // A note that is too wide keeps its first word, which is the number.
    let forms = [&*tile.note, tile.note.split(' ').next().unwrap_or_default()];
    let text = forms.into_iter().find(|text| {
        10 * note_font.width_of(text) <= 11 * note.width && note_font.size <= note.height
    });
    let font =
        Font::bold((number.height.min(number.width * 6 / 5) * 62 / 100).max(layout.smallest_text));
    add_number(
        group,
        scene.game.rules.tile_value(tile.spawn.rank),
        if text.is_some() { number } else { area },
        font,
        ink,
    );
    group.text(text.unwrap_or_default(), note, note_font, Align::Centre, ink);
}

/// Adds one outline around the focus if its cells fill a rectangle, and otherwise one around each.
pub fn add_focus(group: &mut Group, scene: &Scene, layout: &Layout, Focus { cells, tone }: &Focus) {
    let mut areas: Vec<_> = cells.iter().map(|&cell| layout.cell_at(cell)).collect();
    if let Some(whole) = areas.iter().copied().reduce(Rect::union)
        && (0..16).all(|cell| cells.contains(&cell) || !layout.cell_at(cell).overlaps(whole))
    {
        areas = vec![whole];
    }
    let growth = layout.pixels(8.0).max(2);
    let radius = pixels(TILE_ROUNDING * layout.tile_side as f32) + growth;
    for area in areas {
        group.outline(
            area.grown(growth),
            radius,
            layout.pixels(5.0).max(2),
            colour_of(*tone, scene),
        );
    }
}

/// Adds an arrow between each two links of the chain, which points the way that the merges will run.
pub fn add_chain(group: &mut Group, scene: &Scene, layout: &Layout) {
    for link in scene.chain.windows(2) {
        let (to, from) = (link[0], link[1]);
        let direction = match (to / 4 == from / 4, to < from) {
            (true, true) => Direction::Left,
            (true, false) => Direction::Right,
            (false, true) => Direction::Up,
            (false, false) => Direction::Down,
        };
        let side = layout.pixels(40.0);
        let area = layout.cell_at(to).union(layout.cell_at(from)).centred(side, side);
        let inks = scene.palette.on_plate;
        group.block(area, side / 2, inks.bright);
        let chevron =
            [(-0.08, -0.2), (0.12, 0.0), (-0.08, 0.2)].map(|point| facing(direction, point));
        group.line(area, &chevron, 0.13, inks.surface);
    }
}

/// Adds a line of light on the wall that the tiles are sent to, with an arrowhead through it. Where
/// the banner would hide that, there is one on each side of the banner.
pub fn add_pointer(
    group: &mut Group,
    scene: &Scene,
    layout: &Layout,
    (direction, tone): (Direction, Tone),
) {
    let ((right, down), board, colour) = (direction.step(), layout.board, colour_of(tone, scene));
    let at_wall = |area: Rect| {
        let distance = board.width as f32 / 2.0;
        Rect { x: area.x + pixels(right * distance), y: area.y + pixels(down * distance), ..area }
    };
    let (thickness, length) = (layout.pixels(9.0).max(2), layout.pixels(380.0));
    let (width, height) = if down == 0.0 { (thickness, length) } else { (length, thickness) };
    group.add(
        at_wall(board.centred(width, height)),
        1.0,
        Shape::Block { radius: thickness / 2, colour },
    );
    if !layout.is_thumbnail {
        let point = |point| facing(direction, point);
        let side = layout.pixels(44.0);
        let head = [(0.0, -0.36), (0.36, 0.0), (0.0, 0.36), (0.0, -0.1), (0.15, 0.0)].map(point);
        let middle = at_wall(board.centred(side, side));
        let places = match banner_area(scene, layout).filter(|_| direction == Direction::Up) {
            Some(banner) => vec![banner.x - side, banner.x + banner.width],
            None => vec![middle.x],
        };
        for x in places {
            group.line(Rect { x, ..middle }, &head, 0.22, colour);
        }
    }
}

/// Adds the banner, if the scene has one and the board has room for it.
pub fn add_banner(group: &mut Group, scene: &Scene, layout: &Layout) {
    if let (Some((text, tone)), Some(area)) = (&scene.banner, banner_area(scene, layout)) {
        let colour = colour_of(*tone, scene);
        let ink = readable(scene.palette.theme.plate, colour);
        group.block(area, area.height / 2, colour);
        group.text(text, area, banner_font(layout), Align::Centre, ink);
    }
}

/// The banner's place, which is on the board's top edge. A small board has no room for it.
fn banner_area(scene: &Scene, layout: &Layout) -> Option<Rect> {
    let ((text, _), font) = (scene.banner.as_ref()?, banner_font(layout));
    let height = font.line_height() + layout.pixels(4.0);
    let middle = layout.board.centred(font.width_of(text) + height, height);
    let area = Rect { y: layout.board.y + layout.pixels(14.0) - height, ..middle };
    (height <= layout.pixels(46.0)).then_some(area)
}

fn banner_font(layout: &Layout) -> Font {
    Font::bold(layout.pixels(25.0).max(layout.smallest_text))
}
