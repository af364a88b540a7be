//! The logistic function in integer arithmetic, so that it is the same on every machine.

use super::OUTPUT_BITS;

/// A probability in fixed point, out of [`SURE`].
pub type Chance = u32;
/// A probability of 1.
pub const SURE: Chance = 1 << 24;

/// The function is interpolated in a table with 16 steps for each unit of log-odds, from -12 to 12.
/// This many low bits of an output lie within one step.
const STEP_BITS: u32 = OUTPUT_BITS - 4;
const STEPS_A_SIDE: usize = 12 * 16;
/// What one step multiplies the odds by: e to the power of -1/16, out of 2^32.
const DECAY_A_STEP: u64 = 4_034_748_382;

/// The chance at each step below even odds. The chances above follow by symmetry.
static TAIL: [Chance; STEPS_A_SIDE + 1] = {
    let (mut table, mut odds, mut step) = ([0; STEPS_A_SIDE + 1], (1 << 32) - 1, 0);
    while step <= STEPS_A_SIDE {
        table[step] = (SURE as u64 * odds / ((1 << 32) + odds)) as Chance;
        (odds, step) = ((odds * DECAY_A_STEP) >> 32, step + 1);
    }
    table
};

/// The chance that an output stands for.
#[inline(always)]
pub fn sigmoid(output: i32) -> Chance {
    let size = output.unsigned_abs().min(((STEPS_A_SIDE as u32) << STEP_BITS) - 1);
    let (step, between) = ((size >> STEP_BITS) as usize, size % (1 << STEP_BITS));
    let drop = (u64::from(TAIL[step] - TAIL[step + 1]) * u64::from(between)) >> STEP_BITS;
    let tail = TAIL[step] - drop as Chance;
    if output < 0 { tail } else { SURE - tail }
}
