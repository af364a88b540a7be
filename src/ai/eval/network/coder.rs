//! An adaptive binary arithmetic coder, which compresses the lists of small integers in a network
//! file.
//!
//! Writing and reading run the same [`Model`], so they cannot drift apart.

use super::tuples::features::SYMBOLS;

/// After each bit, its probability moves 1 / 2^this of the way towards that bit. Probabilities are
/// out of 2^16.
const ADAPTATION: u32 = 7;
const LONGEST_NUMBER_BITS: usize = 15;
/// A number's length is modelled by how many of its six neighbours are not 0, and by 12 classes of
/// their total size.
const CONTEXTS: usize = 7 * 12;
/// Its low bits are modelled by the lowest place where a neighbour has a 1, up to this many places.
const GRAINS: usize = 10;

/// How far back a number's six neighbours lie. In an n-tuple table, each is the pattern that has
/// the next lower symbol in one cell.
const STRIDES: [usize; 6] =
    [1, SYMBOLS, SYMBOLS.pow(2), SYMBOLS.pow(3), SYMBOLS.pow(4), SYMBOLS.pow(5)];

/// One direction of the coder: a [`Writer`] or a [`Reader`].
pub trait BitCoder {
    /// A writer writes `bit`, and a reader ignores it and reads one. Both return the bit that is in
    /// the stream. `chance` is the probability of a 1.
    fn bit(&mut self, chance: u16, bit: bool) -> bool;
}

/// The interval that the bits so far leave open. Once its two ends agree in their top byte, that
/// byte is settled, and is the next of the stream.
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

/// The encoder.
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
    /// Ends the stream, and returns its bytes.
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

/// The decoder. It reads zeros past the end of its stream, so any bytes decode to something.
pub struct Reader {
    interval: Interval,
    /// The four bytes of the stream that line up with the interval's ends.
    window: u32,
    bytes: std::vec::IntoIter<u8>,
}

impl Reader {
    #[inline(never)]
    pub fn new(bytes: Vec<u8>) -> Reader {
        let mut bytes = bytes.into_iter();
        let window = u32::from_be_bytes(std::array::from_fn(|_| bytes.next().unwrap_or(0)));
        Reader { interval: Interval::WHOLE, window, bytes }
    }

    /// The number of bytes not yet taken from the stream. No bit read so far depends on them.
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

/// The context model for one list of numbers, which it codes in order. A number is coded as its
/// length in bits, its lower bits and its sign, at probabilities that depend on its neighbours.
pub struct Model {
    /// The probability that a number is longer than 0, 1, 2, ... bits, in each context.
    longer: [[u16; LONGEST_NUMBER_BITS]; CONTEXTS],
    /// The probability that a number has any 1 left from each place down. Weights that are seldom
    /// used are rounded coarsely, and this lets them take few bits.
    finer: [[u16; LONGEST_NUMBER_BITS]; GRAINS],
    /// The probability that a number is negative, by the sign of its neighbours' sum.
    negative: [u16; 3],
    /// The numbers coded so far.
    pub numbers: Vec<i16>,
}

impl Model {
    /// A model that has seen nothing, with room for a list of `size` numbers.
    #[inline(never)]
    pub fn new(size: usize) -> Model {
        Model {
            longer: [[1 << 15; LONGEST_NUMBER_BITS]; CONTEXTS],
            finer: [[1 << 15; LONGEST_NUMBER_BITS]; GRAINS],
            negative: [1 << 15; 3],
            numbers: Vec::with_capacity(size),
        }
    }

    /// Reads up to `count` more numbers of a list of `size`.
    #[inline(never)]
    pub fn read(&mut self, reader: &mut Reader, count: usize, size: usize) {
        for _ in 0..count.min(size - self.numbers.len()) {
            self.code(reader, 0);
        }
    }

    /// Writes `number`, or ignores it and reads one, and appends the result to `numbers`.
    /// `i16::MIN` cannot be written.
    #[inline(always)]
    pub fn code(&mut self, coder: &mut impl BitCoder, number: i16) {
        let neighbours: [i32; 6] = std::array::from_fn(|digit| {
            let index = self.numbers.len().wrapping_sub(STRIDES[digit]);
            self.numbers.get(index).copied().unwrap_or(0).into()
        });
        let nonzero = neighbours.iter().filter(|&&neighbour| neighbour != 0).count();
        let size: u32 = neighbours.iter().map(|neighbour| neighbour.unsigned_abs()).sum();
        let longer = &mut self.longer[12 * nonzero + (size + 1).ilog2().min(11) as usize];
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

/// Codes one bit, and adapts its probability to it.
#[inline(always)]
pub(super) fn adaptive(coder: &mut impl BitCoder, chance: &mut u16, bit: bool) -> bool {
    let bit = coder.bit(*chance, bit);
    *chance =
        if bit { *chance + (!*chance >> ADAPTATION) } else { *chance - (*chance >> ADAPTATION) };
    bit
}
