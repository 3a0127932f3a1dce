//! The regions of a filled board that are lifted and laid again.

use std::cmp::Reverse;

use super::orders::{self, Reading};
use crate::heuristic::local::PoseIndex;
use puzzle::random::Random;
use puzzle::{Board, Piece, Placement, Puzzle};

pub struct Regions<const S: usize> {
    board: Board<S>,
    /// The free cells, in the order that ends where the mismatches are.
    cells: Vec<usize>,
    /// Those beside a mismatch.
    faulty: Vec<usize>,
}

impl<const S: usize> Regions<S> {
    pub fn new(index: &PoseIndex<S>, tiling: &[Piece<S>], random: &mut Random) -> Self {
        let (board, mut faulty) = (index.board, orders::lines(index));
        faulty.retain(|&cell| {
            let mut sides = board.neighbours(cell).into_iter().enumerate();
            sides.any(|(side, other)| {
                other.is_some_and(|at| tiling[cell][side] != tiling[at][Board::<S>::facing(side)])
            })
        });
        let lateness = |reading: Reading| {
            let places = faulty.iter().map(|&cell| reading.of(board, cell));
            Reverse(places.fold((0, 0), |sum, (line, place)| (sum.0 + line, sum.1 + place)))
        };
        Self { board, cells: orders::sweep(index, Reading::best(random, lateness)), faulty }
    }

    /// The last cells of the order.
    pub fn tail(&self, size: usize) -> Vec<usize> {
        self.cells[self.cells.len().saturating_sub(size)..].to_vec()
    }

    /// The cells nearest to a mismatch, or to two, so that pieces can pass between them.
    pub fn window(&self, size: usize, random: &mut Random) -> Vec<usize> {
        let among = if self.faulty.is_empty() { &self.cells } else { &self.faulty };
        let [one, other] = [(); 2].map(|()| self.place(among[random.below(among.len())]));
        let centres = [one, if random.below(3) == 0 { other } else { one }];
        let scales = [(); 2].map(|()| 2 + random.below(3));
        let distance = |&cell: &usize| {
            let place = self.place(cell);
            let apart = |to: [usize; 2], axis: usize| scales[axis] * to[axis].abs_diff(place[axis]);
            let [one, other] = centres.map(|centre| apart(centre, 0).max(apart(centre, 1)));
            (one.min(other), cell)
        };
        let mut cells = self.cells.clone();
        if size < cells.len() {
            cells.select_nth_unstable_by_key(size, distance);
            cells.truncate(size);
        }
        cells
    }

    /// Where a cell lies, on like scales across and down.
    fn place(&self, cell: usize) -> [usize; 2] {
        let (row, col) = self.board.position(cell);
        if Board::<S>::IS_PYRAMID { [2 * row, col + self.board.rows() - row] } else { [row, col] }
    }
}

/// The puzzle in which all but a region stays as it lies in `tiling`.
pub fn holding<const S: usize>(
    puzzle: &Puzzle<S>,
    tiling: &[Piece<S>],
    region: &[usize],
) -> Puzzle<S> {
    let mut stays = vec![true; tiling.len()];
    region.iter().for_each(|&cell| stays[cell] = false);
    let placed = (0..tiling.len()).filter(|&cell| stays[cell]);
    let placed = placed.map(|cell| Placement { piece: cell, cell }).collect();
    Puzzle { placed, rules: puzzle.rules, ..Puzzle::new(puzzle.board, tiling.to_vec()) }
}
