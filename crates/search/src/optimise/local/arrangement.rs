//! A filled board that keeps its score up to date as pieces move.

use super::lanes::{Lanes, Weights};
use super::poses::{Pose, PoseIndex};
use puzzle::{Board, Piece};

/// The weight of a mismatch at temperature 1.
pub const UNIT: f64 = 32.0;
/// The most that an inner edge may weigh.
const HEAVIEST: u16 = 1000;

/// The weight of a mismatch on the rim. No move can gain as much, so a right rim stays right.
const RIM_WEIGHT: u16 = 16_000;
const OUTSIDE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct LaidCell<const S: usize> {
    pub pose: Pose,
    pub faces: Lanes<S>,
    /// The faces that the neighbours and the rim ask of this cell.
    pub wanted: Lanes<S>,
    weights: Weights,
    neighbours: [u32; S],
    /// The cell's inverse temperature, which is the most that any of its inner edges may weigh.
    beta: u16,
}

impl<const S: usize> LaidCell<S> {
    /// What the mismatches would cost if these faces lay here.
    #[inline(always)]
    pub fn cost_of(&self, faces: Lanes<S>) -> i32 {
        faces.cost(self.wanted, self.weights)
    }

    /// What the mismatches cost now.
    #[inline(always)]
    pub fn cost(&self) -> i32 {
        self.cost_of(self.faces)
    }

    /// The least that these faces can cost here, and the turn that costs so little.
    #[inline(always)]
    pub fn best_turn(&self, faces: Lanes<S>, may_turn: bool) -> (i32, usize) {
        if S == 4 && !may_turn {
            return (self.cost_of(faces), 0);
        }
        let key = |turn| self.cost_of(faces.turned(turn)) << 2 | turn as i32;
        let best = (0..S).map(key).fold(i32::MAX, i32::min);
        (best >> 2, best as usize & 3)
    }

    #[inline(always)]
    pub fn touches(&self, other: usize) -> bool {
        self.neighbours.contains(&(other as u32))
    }

    /// Each inner side, with the cell across it.
    #[inline(always)]
    pub fn neighbours(&self) -> impl Iterator<Item = (usize, usize)> + use<S> {
        let sides = self.neighbours.into_iter().enumerate();
        sides.filter(|&(_, other)| other != OUTSIDE).map(|(side, other)| (side, other as usize))
    }
}

/// The *energy* of an arrangement is the sum of the weights of its mismatched edges. An edge's
/// weight is the lower inverse temperature of its two cells.
pub struct Arrangement<'a, const S: usize> {
    pub index: &'a PoseIndex<S>,
    cells: Vec<LaidCell<S>>,
    /// For each piece, the cell that it lies on.
    homes: Vec<u32>,
    mismatches: usize,
}

impl<'a, const S: usize> Arrangement<'a, S> {
    /// The index's starting tiling, with its free cells at infinite temperature.
    #[inline(never)]
    pub fn new(index: &'a PoseIndex<S>) -> Self {
        let rim = index.rim();
        let cell_at = |cell| {
            let neighbours = index.board.neighbours(cell);
            // Every inner face starts as 0, which matches itself under any rules.
            let (mut weights, mut wanted) = (Weights::default(), Lanes::default());
            for side in (0..S).filter(|&side| neighbours[side].is_none()) {
                weights.set(side, rim.map_or(0, |_| RIM_WEIGHT));
                wanted.set(side, rim.map_or(0, |rim| rim.get(side)));
            }
            LaidCell {
                pose: Pose::new(cell, 0),
                faces: wanted,
                wanted,
                weights,
                neighbours: neighbours.map(|other| other.map_or(OUTSIDE, |other| other as u32)),
                beta: HEAVIEST,
            }
        };
        let cells = index.board.cells();
        let (cells, homes) = ((0..cells).map(cell_at).collect(), vec![0; cells]);
        let mut arrangement = Self { index, cells, homes, mismatches: 0 };
        (0..index.board.cells()).for_each(|cell| arrangement.put(cell, Pose::new(cell, 0)));
        index.free_cells().iter().for_each(|&cell| arrangement.cells[cell as usize].beta = 0);
        arrangement
    }

    /// The memory that an arrangement of this board takes.
    pub fn bytes(board: Board<S>) -> usize {
        board.cells() * (size_of::<LaidCell<S>>() + size_of::<u32>())
    }

    #[inline(always)]
    pub fn cell(&self, cell: usize) -> &LaidCell<S> {
        &self.cells[cell]
    }

    /// The cell on which the piece of this pose lies.
    #[inline(always)]
    pub fn home(&self, pose: Pose) -> usize {
        self.homes[pose.piece()] as usize
    }

    pub fn mismatches(&self) -> usize {
        self.mismatches
    }

    /// The energy, less that of the edges between placed pieces, which have no weight.
    pub fn energy(&self) -> i64 {
        self.cells.iter().map(|cell| i64::from(cell.cost())).sum::<i64>() / 2
    }

    pub fn tiling(&self) -> Vec<Piece<S>> {
        self.cells.iter().map(|cell| self.index.piece(cell.faces)).collect()
    }

    /// The pose on each cell.
    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        self.cells.iter().map(|cell| cell.pose)
    }

    /// Returns to earlier [`poses`](Self::poses).
    pub fn restore(&mut self, poses: &[Pose]) {
        for (cell, &pose) in poses.iter().enumerate() {
            if self.cells[cell].pose != pose {
                self.put(cell, pose);
            }
        }
    }

    /// Lays a piece on a cell. The caller sees to it that each piece ends on one cell.
    #[inline(always)]
    pub fn put(&mut self, cell: usize, pose: Pose) {
        let (before, faces) = (self.cells[cell], self.index.faces(pose));
        let asked = self.index.mates(faces);
        for (side, other) in before.neighbours() {
            let wanted = before.wanted.get(side);
            self.mismatches += usize::from(faces.get(side) != wanted);
            self.mismatches -= usize::from(before.faces.get(side) != wanted);
            self.cells[other].wanted.set(Board::<S>::facing(side), asked.get(side));
        }
        (self.cells[cell].pose, self.cells[cell].faces) = (pose, faces);
        self.homes[pose.piece()] = cell as u32;
    }

    /// Lays a piece on a cell, and the piece that was there in its place, turned as fits best.
    /// Returns the change in energy, which is prohibitive if the rim is no longer right.
    #[inline(always)]
    pub fn exchange(&mut self, cell: usize, pose: Pose) -> i32 {
        let (home, evicted) = (self.home(pose), self.cells[cell]);
        let mut change = evicted.cost_of(self.index.faces(pose)) - evicted.cost();
        self.put(cell, pose);
        if home != cell {
            let (cost, turn) = self.cells[home].best_turn(evicted.faces, self.index.rules.turns);
            change += cost - self.cells[home].cost();
            self.put(home, evicted.pose.turned::<S>(turn));
        }
        change
    }

    /// What to [`put`](Self::put) back in order to undo an exchange that is about to be made.
    #[inline(always)]
    pub fn undo_of_exchange(&self, cell: usize, pose: Pose) -> [(usize, Pose); 2] {
        [cell, self.home(pose)].map(|cell| (cell, self.cells[cell].pose))
    }

    /// `beta` is the inverse temperature.
    pub fn set_beta(&mut self, cell: usize, beta: f64) {
        let beta = ((UNIT * beta) as u16).min(HEAVIEST);
        self.cells[cell].beta = beta;
        for (side, other) in self.cells[cell].neighbours() {
            let there = &mut self.cells[other];
            let weight = beta.min(there.beta);
            there.weights.set(Board::<S>::facing(side), weight);
            self.cells[cell].weights.set(side, weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::optimise::first_board::random_tiling;
    use puzzle::Puzzle;
    use puzzle::random::Random;
    use puzzle::testing::puzzles;
    use puzzle::verify::Verifier;

    fn check_bookkeeping<const S: usize>(puzzle: &Puzzle<S>, random: &mut Random) {
        let Ok(start) = random_tiling(puzzle, random) else { return };
        let index = PoseIndex::new(puzzle, &start);
        let (mut arrangement, cells) = (Arrangement::new(&index), index.free_cells());
        for &cell in cells {
            arrangement.set_beta(cell as usize, random.below(100) as f64 / UNIT);
        }
        for _ in 0..10 * cells.len() {
            let cell = cells[random.below(cells.len())] as usize;
            let pose = index.poses()[random.below(index.poses().len())];
            let pose = if puzzle.rules.turns { pose } else { pose.turned::<S>(S - 1) };
            let (energy, undo) = (arrangement.energy(), arrangement.undo_of_exchange(cell, pose));
            let change = arrangement.exchange(cell, pose);
            let tiling = arrangement.tiling();
            if Verifier::default().score(puzzle, &tiling).is_ok() {
                assert_eq!(arrangement.energy() - energy, i64::from(change));
            } else {
                assert!(f64::from(change) > 100.0 * UNIT, "a wrong rim must be out of reach");
                undo.into_iter().for_each(|(cell, pose)| arrangement.put(cell, pose));
            }
            let tiling = arrangement.tiling();
            let matched = puzzle.board.inner_edges() - arrangement.mismatches();
            assert_eq!(Verifier::default().score(puzzle, &tiling), Ok(matched));
        }
    }

    #[test]
    fn incremental_scores_agree_with_a_recount() {
        let random = &mut Random::new(1);
        for seed in 0..200 {
            check_bookkeeping(&puzzles::small_pyramid(seed), random);
            check_bookkeeping(&puzzles::small_grid(seed), random);
            check_bookkeeping(&puzzles::small_variant(seed), random);
            check_bookkeeping(&puzzles::small_pyramid_variant(seed), random);
            check_bookkeeping(&puzzles::small_grid_of_halves(seed), random);
        }
    }
}
