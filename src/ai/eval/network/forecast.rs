//! The numbers that turn a network's values into the chance of making 32768.
//!
//! [`Evidence::prospect`](crate::prospect::Evidence::prospect) has the formula, and `tilesaver calibrate` fits the
//! numbers to a network and stores them in its file.

/// Eight shares, each out of [`Forecast::ONE`]: the value of a sound board and of a doomed one, and
/// then a slope and a risk for each of three classes of depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast(pub [u16; 8]);

impl Forecast {
    /// The integer that stands for 1.
    pub const ONE: u16 = 10_000;
    /// The numbers for a file that stores none. They suit the snake of the first shipped network.
    pub const UNFITTED: Forecast = Forecast([8800, 1700, 7000, 3300, 1000, 2800, 0, 2700]);

    /// Whether every share is at most 1, and a sound board is worth more than a doomed one.
    pub fn is_possible(self) -> bool {
        self.0.iter().all(|&share| share <= Self::ONE) && self.0[0] > self.0[1]
    }

    /// The forecast in a file's section, or `None` if it is not a possible one.
    pub fn read(section: &[u8]) -> Option<Forecast> {
        let (pairs, []) = section.as_chunks() else { return None };
        let forecast = Forecast(<[[u8; 2]; 8]>::try_from(pairs).ok()?.map(u16::from_le_bytes));
        forecast.is_possible().then_some(forecast)
    }

    /// Encodes the forecast as its section of a file.
    pub fn coded(self) -> Vec<u8> {
        self.0.map(u16::to_le_bytes).concat()
    }
}
