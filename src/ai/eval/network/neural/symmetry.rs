//! The eight symmetries of the board: its rotations and reflections.

use tilesaver_game::Packed;

/// One symmetry, as three steps in the order of its fields: swapping left and right, swapping top
/// and bottom, and transposing.
#[derive(Clone, Copy, Default)]
pub struct Symmetry {
    mirrors: bool,
    flips: bool,
    transposes: bool,
}

impl Symmetry {
    pub const ALL: [Symmetry; 8] = {
        let (mut all, mut index) =
            ([Symmetry { mirrors: false, flips: false, transposes: false }; 8], 0);
        while index < 8 {
            all[index] = Symmetry {
                mirrors: index & 1 != 0,
                flips: index & 2 != 0,
                transposes: index & 4 != 0,
            };
            index += 1;
        }
        all
    };

    /// The symmetry that makes a board with these leans lean to the left, and at least as much to
    /// the top.
    #[inline(always)]
    pub fn for_leans(to_the_left: i32, to_the_top: i32) -> Symmetry {
        let transposes = to_the_left.abs() > to_the_top.abs();
        Symmetry { mirrors: to_the_left < 0, flips: to_the_top < 0, transposes }
    }

    /// Applies the symmetry to a board.
    #[inline(always)]
    pub fn board(self, Packed(mut cells): Packed) -> Packed {
        const CELLS: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        const PAIRS: u64 = 0x00ff_00ff_00ff_00ff;
        const ROWS: u64 = 0x0000_ffff_0000_ffff;
        let swapped = |cells: u64, mask: u64, by: u32| (cells & mask) << by | cells >> by & mask;
        if self.mirrors {
            cells = swapped(swapped(cells, CELLS, 4), PAIRS, 8);
        }
        if self.flips {
            cells = swapped(cells, ROWS, 16).rotate_left(32);
        }
        if self.transposes { Packed(cells).transposed() } else { Packed(cells) }
    }

    /// Applies the symmetry to a direction. Directions count clockwise from up.
    #[inline(always)]
    pub fn direction(self, direction: usize) -> usize {
        let is_reversed = if direction % 2 == 1 { self.mirrors } else { self.flips };
        let direction = direction ^ (2 * usize::from(is_reversed));
        if self.transposes { 3 - direction } else { direction }
    }
}
