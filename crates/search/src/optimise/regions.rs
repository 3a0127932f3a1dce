//! The regions of a filled board that are lifted and laid again.

use std::cmp::Reverse;

use super::local::PoseIndex;
use super::measure::mismatched_neighbours;
use super::orders::{self, Direction};
use crate::sorting::sorted_indices;
use puzzle::random::Random;
use puzzle::{Board, Piece, Placement, Puzzle};

pub struct Regions<const S: usize> {
    board: Board<S>,
    /// The free cells, in the order that ends where the mismatches are.
    cells: Vec<usize>,
    /// The free cells beside a mismatch.
    faulty: Vec<usize>,
}

impl<const S: usize> Regions<S> {
    #[inline(never)]
    pub fn new(
        puzzle: &Puzzle<S>,
        index: &PoseIndex<S>,
        tiling: &[Piece<S>],
        random: &mut Random,
    ) -> Self {
        let (board, mut faulty) = (index.board, orders::lines(index));
        faulty.retain(|&cell| mismatched_neighbours(puzzle, tiling, cell).next().is_some());
        let lateness = |direction: Direction| {
            let places = faulty.iter().map(|&cell| direction.line_and_place(board, cell));
            Reverse(places.fold((0, 0), |sum, (line, place)| (sum.0 + line, sum.1 + place)))
        };
        Self { board, cells: orders::sweep(index, Direction::best(random, lateness)), faulty }
    }

    /// The last cells of the order.
    pub fn tail(&self, size: usize) -> Vec<usize> {
        self.cells[self.cells.len().saturating_sub(size)..].to_vec()
    }

    /// The cells nearest to a random mismatch. One window in three is round two mismatches, so that
    /// pieces can pass between them.
    pub fn window(&self, size: usize, random: &mut Random) -> Vec<usize> {
        let among = if self.faulty.is_empty() { &self.cells } else { &self.faulty };
        let [one, other] = [(); 2].map(|()| self.place(among[random.below(among.len())]));
        let centres = [one, if random.below(3) == 0 { other } else { one }];
        let scales = [(); 2].map(|()| 2 + random.below(3));
        let distance = |&cell: &usize| {
            let place = self.place(cell);
            let apart = |to: [usize; 2], axis: usize| scales[axis] * to[axis].abs_diff(place[axis]);
            let [one, other] = centres.map(|centre| apart(centre, 0).max(apart(centre, 1)));
            one.min(other) as u32
        };
        let nearest = sorted_indices(self.cells.iter().map(distance)).take(size);
        nearest.map(|index| self.cells[index]).collect()
    }

    /// Where a cell lies, in units that are about equally long across and down.
    fn place(&self, cell: usize) -> [usize; 2] {
        let (row, col) = self.board.position(cell);
        if Board::<S>::IS_PYRAMID { [2 * row, col + self.board.rows() - row] } else { [row, col] }
    }
}

/// The puzzle in which every piece outside a region is placed as it lies in `tiling`.
#[inline(never)]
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
