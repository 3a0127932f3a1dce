//! The cooling schedule: a band of falling temperature, the *front*, that crosses the board.
//!
//! A board that is cooled all at once freezes with mismatches everywhere, since any piece that would
//! mend one is held in place elsewhere. Ahead of a front the board is still hot, so its pieces can be
//! taken at no cost. The cells behind the front freeze almost perfectly, and only the last suffer.

use super::arrangement::Arrangement;
use super::poses::PoseIndex;
use crate::numeric::ln;
use crate::optimise::request::Parameters;

/// The front is this many lines of the board wide, and has at least this many cells.
const LINES: f64 = 3.5;
const MIN_CELLS: f64 = 50.0;
/// The front slows down as the hot pieces run out. Its speed falls from 1 + BRAKING to 1 - BRAKING.
const BRAKING: f64 = 0.6;
/// The inverse temperature of the leading edge, at which pieces still move freely.
const LEADING: f64 = 1.5;
/// How many times colder than the trailing edge the cells behind it are.
const FROZEN: f64 = 1.5;
/// How far the first cell is inside the front at the start, and the last one at the end.
const FIRST_DEPTH: f64 = 0.3;
const LAST_DEPTH: f64 = 0.6;
/// However few the steps, each cell cools during this many of them.
const MIN_STEPS_PER_CELL: f64 = 4.0;

/// Lengths are counted in free cells, in the order in which they freeze.
pub struct Front {
    width: f64,
    /// The inverse temperatures of its two edges.
    leading: f64,
    trailing: f64,
    /// The share of the time that one step takes.
    step: f64,
    /// The cells before this one are frozen.
    frozen: usize,
}

impl Front {
    /// A front that will cross the board in about so many steps.
    pub fn new<const S: usize>(index: &PoseIndex<S>, steps: u64, parameters: Parameters) -> Self {
        let (cells, step) = (index.free_cells().len() as f64, 1.0 / steps as f64);
        let width = Self::best_width(index).max(MIN_STEPS_PER_CELL * step * cells);
        // The more pieces could spoil a cell, the colder it must be to keep the right one.
        let trailing = LEADING + ln(cells.max(100.0));
        let [first, last] = [parameters.initial_temperature, parameters.final_temperature]
            .map(|temperature| temperature.map(f64::recip));
        let leading = first.unwrap_or(LEADING.min(last.unwrap_or(trailing)));
        Self { width, leading, trailing: last.unwrap_or(trailing.max(leading)), step, frozen: 0 }
    }

    /// A few lines of a square board. A small board cools nearly all at once.
    pub fn best_width<const S: usize>(index: &PoseIndex<S>) -> f64 {
        (LINES * (index.free_cells().len() as f64).sqrt()).max(MIN_CELLS)
    }

    /// Makes the step that starts at `progress`, from 0 to 1, and returns the cells now cooling.
    pub fn advance<'a, const S: usize>(
        &mut self,
        arrangement: &mut Arrangement<'a, S>,
        progress: f64,
    ) -> &'a [u32] {
        let cells = arrangement.index.free_cells();
        let (first, last) =
            (FIRST_DEPTH * self.width, cells.len() as f64 + LAST_DEPTH * self.width);
        let time = (progress + self.step).min(1.0);
        let edge = first + (last - first) * time * (1.0 + BRAKING * (1.0 - time));
        let start = ((edge - self.width) as usize).clamp(self.frozen, cells.len() - 1);
        let end = (edge as usize).clamp(start + 1, cells.len());
        for &cell in &cells[self.frozen..start] {
            arrangement.set_beta(cell as usize, FROZEN * self.trailing);
        }
        for (rank, &cell) in (start..).zip(&cells[start..end]) {
            let depth = (edge - rank as f64) / self.width;
            arrangement
                .set_beta(cell as usize, self.leading + depth * (self.trailing - self.leading));
        }
        self.frozen = start;
        &cells[start..end]
    }
}
