//! The score of the spare faces of two opposite halves, such as a fox's head and its tail.
//!
//! `H(a, b)` weighs the ways to split `a` heads and `b` tails into edges, which take one of each,
//! and loose faces of weight `y`. Like `H(s)` in `score`, it follows a recurrence:
//! `a H(a, b) = y H(a - 1, b) + 2 H(a - 1, b - 1)`. `H` is symmetric, and falls quickly as `a` and
//! `b` move apart, so the table holds only the band where they are close.

use super::log_score::{Score, score_of};
use crate::numeric::ln;

/// The table covers the differences `|a - b|` below this.
const BAND: usize = 16;

/// `ln H(fewer + difference, fewer)` for one value of `fewer`, by difference.
pub type Row = [Score; BAND];
pub const BLANK_ROW: Row = [0; BAND];

/// Fills the rows, which are indexed by the smaller count, for loose faces of weight `loose`.
pub fn fill(rows: &mut [Row], loose: f64) {
    // Each row is held divided by its first entry, whose logarithm is kept apart.
    let (mut previous, mut ln_first) = ([0.0; BAND], 0.0);
    for (fewer, row) in rows.iter_mut().enumerate() {
        let mut ways = [1.0; BAND];
        if fewer > 0 {
            ways[0] = (loose * previous[1] + 2.0 * previous[0]) / fewer as f64;
        }
        for difference in 1..BAND {
            let more = (fewer + difference) as f64;
            ways[difference] = (loose * ways[difference - 1] + 2.0 * previous[difference]) / more;
        }
        *row = ways.map(|ways| score_of(ln_first + ln(ways)));
        ln_first += ln(ways[0]);
        previous = ways.map(|entry| entry / ways[0]);
    }
}

/// Returns `ln H(a, b)`. Beyond the band, each further face costs what the last one in it did.
pub fn look_up(rows: &[Row], a: usize, b: usize) -> Score {
    let (row, difference) = (&rows[a.min(b)], a.abs_diff(b));
    let (inside, slope) = (difference.min(BAND - 1), row[BAND - 1].wrapping_sub(row[BAND - 2]));
    row[inside].wrapping_add(slope.wrapping_mul((difference - inside) as Score))
}

#[cfg(test)]
mod tests {
    use super::super::log_score::logarithm_of;
    use super::*;

    #[test]
    fn the_table_agrees_with_the_sum_over_numbers_of_edges() {
        let (mut rows, loose) = ([BLANK_ROW; 12], 0.7);
        fill(&mut rows, loose);
        let term = |weight: f64, n: usize| (1..=n).map(|i| weight / i as f64).product::<f64>();
        for (a, b) in (0..12).flat_map(|a| (0..12).map(move |b| (a, b))) {
            let with = |edges| term(2.0, edges) * term(loose, a - edges) * term(loose, b - edges);
            let ways: f64 = (0..=a.min(b)).map(with).sum();
            assert!((logarithm_of(look_up(&rows, a, b)) - ways.ln()).abs() < 1e-3, "{a} {b}");
        }
    }
}
