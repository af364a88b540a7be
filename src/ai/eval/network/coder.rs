//! An adaptive binary arithmetic coder for tables of small whole numbers.
//!
//! Writing and reading run the same [`Model`], so they cannot drift apart.

use super::tuples::features::SYMBOLS;

/// Probabilities are out of 2^16, and move this many halvings of the way to each bit seen.
const ADAPTATION: u32 = 7;
const LONGEST_NUMBER_BITS: usize = 15;
const CONTEXTS: usize = 7 * 12;
const GRAINS: usize = 10;

const STRIDES: [usize; 6] =
    [1, SYMBOLS, SYMBOLS.pow(2), SYMBOLS.pow(3), SYMBOLS.pow(4), SYMBOLS.pow(5)];

pub trait BitCoder {
    /// Writes `bit`, or ignores it and reads one. `chance` is that of a 1.
    fn bit(&mut self, chance: u16, bit: bool) -> bool;
}

/// The interval that the bits so far leave open. Its settled top bytes are the stream.
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Interval = Interval { low: 0, high: u32::MAX };

    #[inline(always)]
    fn split(&self, chance: u16) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 16) as u32
    }

    #[inline(always)]
    fn narrow(&mut self, split: u32, bit: bool, mut on_settled: impl FnMut(u8)) {
        (self.low, self.high) = if bit { (self.low, split) } else { (split + 1, self.high) };
        while (self.low ^ self.high) >> 24 == 0 {
            on_settled((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
    }
}

pub struct Writer {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Default for Writer {
    fn default() -> Self {
        Writer { interval: Interval::WHOLE, bytes: Vec::new() }
    }
}

impl Writer {
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.interval.low.to_be_bytes());
        self.bytes
    }
}

impl BitCoder for Writer {
    #[inline(always)]
    fn bit(&mut self, chance: u16, bit: bool) -> bool {
        self.interval.narrow(self.interval.split(chance), bit, |byte| self.bytes.push(byte));
        bit
    }
}

/// Reads zeros past the end, so any bytes decode to something.
pub struct Reader {
    interval: Interval,
    window: u32,
    bytes: std::vec::IntoIter<u8>,
}

impl Reader {
    pub fn new(bytes: Vec<u8>) -> Reader {
        let mut bytes = bytes.into_iter();
        let window = u32::from_be_bytes(std::array::from_fn(|_| bytes.next().unwrap_or(0)));
        Reader { interval: Interval::WHOLE, window, bytes }
    }

    /// Nothing that it has read so far depends on this many last bytes.
    pub fn bytes_left(&self) -> usize {
        self.bytes.len()
    }
}

impl BitCoder for Reader {
    #[inline(always)]
    fn bit(&mut self, chance: u16, _: bool) -> bool {
        let split = self.interval.split(chance);
        let bit = self.window <= split;
        self.interval.narrow(split, bit, |_| {
            self.window = self.window << 8 | u32::from(self.bytes.next().unwrap_or(0))
        });
        bit
    }
}

/// Codes one table in order. A number's odds depend on its neighbours, one digit lower each.
pub struct Model {
    /// Whether the number is longer than 0, 1, 2, ... bits.
    longer: [[u16; LONGEST_NUMBER_BITS]; CONTEXTS],
    /// Whether any 1 is left from this place down, by the neighbours' lowest 1. Weights that are
    /// seldom used are round numbers, and so take few bits.
    finer: [[u16; LONGEST_NUMBER_BITS]; GRAINS],
    /// Whether it is negative, by the sign of its neighbours' sum.
    negative: [u16; 3],
    pub numbers: Vec<i16>,
}

impl Model {
    pub fn new(size: usize) -> Model {
        Model {
            longer: [[1 << 15; LONGEST_NUMBER_BITS]; CONTEXTS],
            finer: [[1 << 15; LONGEST_NUMBER_BITS]; GRAINS],
            negative: [1 << 15; 3],
            numbers: Vec::with_capacity(size),
        }
    }

    /// Reads up to `count` more numbers of a table of `size`.
    #[inline(never)]
    pub fn read(&mut self, reader: &mut Reader, count: usize, size: usize) {
        for _ in 0..count.min(size - self.numbers.len()) {
            self.code(reader, 0);
        }
    }

    /// Appends the number written or read to `numbers`. `number` is above `i16::MIN`.
    #[inline(always)]
    pub fn code(&mut self, coder: &mut impl BitCoder, number: i16) {
        let neighbours: [i32; 6] = std::array::from_fn(|digit| {
            let index = self.numbers.len().wrapping_sub(STRIDES[digit]);
            self.numbers.get(index).copied().unwrap_or(0).into()
        });
        let busy = neighbours.iter().filter(|&&neighbour| neighbour != 0).count();
        let size: u32 = neighbours.iter().map(|neighbour| neighbour.unsigned_abs()).sum();
        let longer = &mut self.longer[12 * busy + (size + 1).ilog2().min(11) as usize];
        let magnitude = number.unsigned_abs();
        let mut length = 0;
        while length < LONGEST_NUMBER_BITS
            && adaptive(coder, &mut longer[length], magnitude >> length != 0)
        {
            length += 1;
        }
        if length == 0 {
            return self.numbers.push(0);
        }
        let ones = neighbours.iter().fold(1 << (GRAINS - 1), |ones, neighbour| ones | neighbour);
        let finer = &mut self.finer[ones.trailing_zeros() as usize];
        let (mut known, mut last_bit) = (1 << (length - 1), true);
        for place in (0..length - 1).rev() {
            let has_more = magnitude & ((2 << place) - 1) != 0;
            if last_bit && !adaptive(coder, &mut finer[place], has_more) {
                break;
            }
            last_bit = place == 0 || coder.bit(1 << 15, magnitude >> place & 1 == 1);
            known |= i16::from(last_bit) << place;
        }
        let sum: i32 = neighbours.iter().sum();
        let is_negative =
            adaptive(coder, &mut self.negative[(sum.signum() + 1) as usize], number < 0);
        self.numbers.push(if is_negative { -known } else { known });
    }
}

#[inline(always)]
fn adaptive(coder: &mut impl BitCoder, chance: &mut u16, bit: bool) -> bool {
    let bit = coder.bit(*chance, bit);
    *chance =
        if bit { *chance + (!*chance >> ADAPTATION) } else { *chance - (*chance >> ADAPTATION) };
    bit
}
