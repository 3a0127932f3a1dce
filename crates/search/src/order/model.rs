//! A model of a puzzle as random pieces with the same frequencies of values.

use super::Plan;
use crate::numeric::{exp, ln};
use crate::{Arena, Instance, Stop};
use puzzle::turned;

/// Solutions are plentiful if there are more than this many, with identical pieces told apart.
const MANY_TILINGS: f64 = 1e9;

/// The chance that two touching faces match.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    /// The chance between two cells on the rim of a grid, which often have colours of their own.
    pub frame: f64,
    pub inner: f64,
    /// How many values the frame and the inside have, together.
    values: usize,
}

impl Model {
    /// The model in which all values are equally common.
    pub fn even<const S: usize>(instance: &Instance<S>) -> Self {
        let values = instance.values.len();
        Self { frame: 1.0 / values as f64, inner: 1.0 / values as f64, values }
    }

    pub fn of<const S: usize>(instance: &Instance<S>, arena: &Arena) -> Result<Self, Stop> {
        let counts = arena.filled(2 * instance.values.len(), 0)?;
        let (inner, frame) = counts.split_at_mut(instance.values.len());
        for kind in instance.kinds {
            let is_rim = |side: usize| Some(kind.faces[side % S]) == instance.rim;
            for side in (0..S).filter(|&side| !is_rim(side)) {
                let is_frame = is_rim(side + 1) || is_rim(side + S - 1);
                let counts = if is_frame { &mut *frame } else { &mut *inner };
                counts[usize::from(kind.faces[side])] += kind.count;
            }
        }
        let (frame, inner) = (typical_frequency(frame), typical_frequency(inner));
        Ok(Self { frame, inner, values: counts.iter().filter(|&&count| count > 0).count() })
    }

    /// The same model with `factor` times as many values.
    pub fn scaled(self, factor: f64) -> Self {
        Self { frame: self.frame / factor, inner: self.inner / factor, ..self }
    }

    pub fn between<const S: usize>(self, instance: &Instance<S>, cells: [usize; 2]) -> f64 {
        if cells.iter().all(|&cell| class(instance, cell) > 0) { self.frame } else { self.inner }
    }

    /// For each depth: how many turns of all the pieces, used or not, fit the step's cell.
    pub fn choices<'a, const S: usize>(
        self,
        instance: &Instance<S>,
        plan: &Plan<S>,
        arena: &'a Arena,
    ) -> Result<&'a mut [f64], Stop> {
        let board = instance.board;
        let of_class = cells_of_class(instance, plan);
        arena.filled_with(plan.steps.len(), |depth| {
            let (step, cell) = (&plan.steps[depth], plan.steps[depth].cell as usize);
            let turns = poses(instance, class(instance, cell));
            let around =
                board.neighbours(cell).into_iter().zip(turned(step.sides, step.lead.into()));
            let matched =
                around.filter_map(|(other, side)| other.filter(|_| side.is_constrained()));
            let odds: f64 = matched.map(|other| self.between(instance, [cell, other])).product();
            of_class[class(instance, cell)] * turns * odds
        })
    }

    /// For each depth: the number of ways to fill the plan down to that depth.
    pub fn widths<'a, const S: usize>(
        self,
        instance: &Instance<S>,
        plan: &Plan<S>,
        arena: &'a Arena,
    ) -> Result<&'a mut [f64], Stop> {
        let all = cells_of_class(instance, plan);
        let (widths, mut left, mut boards) = (self.choices(instance, plan, arena)?, all, 1.0);
        for (width, step) in widths.iter_mut().zip(&*plan.steps) {
            let class = class(instance, step.cell as usize);
            boards *= *width * left[class] / all[class];
            (*width, left[class]) = (boards, left[class] - 1.0);
        }
        Ok(widths)
    }

    /// The logarithm of a rough number of solutions, which treats edges as independent. The figure
    /// is cheap and steers the search; `estimate` reports a better one.
    pub fn ln_solutions<const S: usize>(self, instance: &Instance<S>) -> f64 {
        let swaps_of_twins: f64 = instance.kinds.iter().map(|kind| ln_factorial(kind.count)).sum();
        self.ln_tilings(instance) - swaps_of_twins
    }

    /// Whether solutions are so plentiful that a heuristic will find one sooner than a backtracker
    /// that has not met one at once. For an even model, this depends only on the board and the
    /// number of values.
    pub fn has_many_solutions<const S: usize>(self, instance: &Instance<S>) -> bool {
        self.ln_tilings(instance) > ln(MANY_TILINGS)
    }

    /// [`ln_solutions`](Self::ln_solutions), if identical pieces could be told apart.
    fn ln_tilings<const S: usize>(self, instance: &Instance<S>) -> f64 {
        let board = instance.board;
        let mut cells_of_class = [0; CLASSES];
        let (mut frame_edges, mut inner_edges) = (0.0, 0.0);
        for cell in (0..board.cells()).filter(|&cell| instance.placed_on(cell).is_none()) {
            cells_of_class[class(instance, cell)] += 1;
            let neighbours = board.neighbours(cell).into_iter().flatten();
            for other in
                neighbours.filter(|&other| other > cell || instance.placed_on(other).is_some())
            {
                let is_frame = class(instance, cell) > 0 && class(instance, other) > 0;
                *if is_frame { &mut frame_edges } else { &mut inner_edges } += 1.0;
            }
        }
        let arrangements = cells_of_class.map(ln_factorial).iter().sum::<f64>()
            + (0..CLASSES)
                .map(|class| f64::from(cells_of_class[class]) * ln(poses(instance, class)))
                .sum::<f64>();
        // Without free faces every count is even, which each value would only be by chance.
        let parity = if instance.free_faces == 0 { self.values.saturating_sub(2) } else { 0 };
        arrangements
            + frame_edges * ln(self.frame)
            + inner_edges * ln(self.inner)
            + parity as f64 * ln(2.0) / 2.0
    }
}

/// The number of different results of [`class`].
pub const CLASSES: usize = 5;

/// A cell's class is its number of sides on a framed rim. The cells of one class compete for the
/// same pieces.
pub fn class<const S: usize>(instance: &Instance<S>, cell: usize) -> usize {
    if instance.rim.is_none() {
        return 0;
    }
    instance.board.neighbours(cell).iter().filter(|neighbour| neighbour.is_none()).count()
}

/// In how many ways, on average, a piece of a class can lie on a cell of that class.
pub fn poses<const S: usize>(instance: &Instance<S>, class: usize) -> f64 {
    let turns = if instance.turns { S as f64 } else { 1.0 };
    if class == 0 { turns } else { turns / S as f64 }
}

fn cells_of_class<const S: usize>(instance: &Instance<S>, plan: &Plan<S>) -> [f64; CLASSES] {
    let mut cells = [0.0; CLASSES];
    plan.steps.iter().for_each(|step| cells[class(instance, step.cell as usize)] += 1.0);
    cells
}

/// The geometric mean, over all faces, of the frequency of the face's value.
fn typical_frequency(counts: &[u32]) -> f64 {
    let total = f64::from(counts.iter().sum::<u32>());
    let frequencies =
        counts.iter().filter(|&&count| count > 0).map(|&count| f64::from(count) / total);
    exp(frequencies.map(|frequency| frequency * ln(frequency)).sum())
}

/// The logarithm of `n!`, by Stirling's series.
pub fn ln_factorial(n: u32) -> f64 {
    if n < 2 {
        return 0.0;
    }
    let n = f64::from(n);
    n * ln(n) - n + ln(std::f64::consts::TAU * n) / 2.0 + 1.0 / (12.0 * n)
}
