//! The number type of the beam's scores: a natural logarithm in fixed point.

pub type Score = i32;

const UNIT: f64 = 4096.0;
/// The cost of lacking a face that an open edge needs, when no mismatch is allowed.
pub const FATAL: Score = 1 << 25;
/// A board that scores no more than this cannot be finished.
pub const DEAD: Score = -FATAL / 2;

/// Converts a logarithm to a score. A huge one wraps, which leaves differences of scores right.
pub const fn score_of(logarithm: f64) -> Score {
    (logarithm * UNIT) as i64 as Score
}

pub fn logarithm_of(score: Score) -> f64 {
    f64::from(score) / UNIT
}

/// The score of a ratio, to within 0.06, read from the bits of the number. Zero counts as e^-709.
#[inline(always)]
pub fn score_of_ratio(ratio: f64) -> Score {
    let log2 = (ratio.to_bits() as i64 - 1f64.to_bits() as i64) >> 32;
    let score = log2 * i64::from(score_of(std::f64::consts::LN_2));
    (score >> (f64::MANTISSA_DIGITS - 33)) as Score
}
