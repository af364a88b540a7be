//! Randomness that repeats on every machine, and the hash that it is derived with.

use rand::{RngExt, SeedableRng};

/// The random number generator of every game. It is named outright, because `rand` may change what
/// stands behind `SmallRng` and `StdRng`.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The number that decides every random draw of a session, a game or a move.
///
/// ```
/// # use tilesaver_game::Seed;
/// let seed = Seed::from_text("Hello");
/// assert_eq!(seed, Seed::from_text(" hello "));
/// assert_ne!(seed.child(0), seed.child(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed that a text stands for. Like every setting, it ignores letter case and surrounding
    /// spaces.
    pub fn from_text(text: &str) -> Seed {
        Seed(Digest::of(text.trim().to_lowercase().as_bytes()))
    }

    /// An unrelated seed for the `index`th game of a session, or move of a game.
    pub fn child(self, index: u64) -> Seed {
        let mut digest = Digest::default();
        digest.add(&self.0.to_le_bytes());
        digest.add(&index.to_le_bytes());
        Seed(digest.value())
    }

    /// A generator that starts from this seed.
    pub fn random(self) -> Random {
        Random::seed_from_u64(self.0)
    }
}

/// Draws one of the options, all equally likely. There must be at least one.
pub fn draw_one<T>(mut options: impl Iterator<Item = T> + Clone, random: &mut Random) -> T {
    // Drawn as u32, because a usize range would differ between wasm and native.
    let choice = random.random_range(0..options.clone().count() as u32);
    options.nth(choice as usize).expect("the choice is within the count")
}

/// Draws one of the options by their weights, which must add up to `total`.
#[inline(always)]
pub fn draw_weighted<T>(
    mut options: impl Iterator<Item = (T, u32)>,
    total: u32,
    random: &mut Random,
) -> T {
    let mut left = random.random_range(0..total);
    let is_drawn =
        |&(_, weight): &(T, u32)| left.checked_sub(weight).map(|rest| left = rest).is_none();
    options.find(is_drawn).expect("the weights add up to the total").0
}

/// A running 64-bit FNV-1a hash. Seeds, signatures and stored checksums depend on it, so it never
/// changes.
#[derive(Clone, Copy, Debug)]
pub struct Digest(u64);

const PRIME: u64 = 0x0100_0000_01b3;

impl Default for Digest {
    fn default() -> Self {
        Digest(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    /// The hash of these bytes alone.
    pub fn of(bytes: &[u8]) -> u64 {
        let mut digest = Digest::default();
        digest.add(bytes);
        digest.value()
    }

    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(PRIME);
        }
    }

    /// Adds bytes eight at a time, as little-endian words, which is faster for large data and gives
    /// another hash than [`Self::add`]. Leftover bytes are added singly.
    pub fn add_words(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            // Without the rotation, a change in a word's top bit would never reach the other bits.
            self.0 = (self.0 ^ u64::from_le_bytes(word)).wrapping_mul(PRIME).rotate_left(29);
        }
        self.add(rest);
    }

    pub fn value(self) -> u64 {
        self.0
    }
}
