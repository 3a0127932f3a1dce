//! A board that the user brings, made into a tiling of the problem.

use std::cmp::Reverse;

use super::first_board::{NoRim, random_tiling, suits_the_rim};
use super::regions::holding;
use crate::sorting::sort_by_key;
use puzzle::random::Random;
use puzzle::{AnyPuzzle, Piece, Puzzle, turned};

#[derive(Clone, Debug)]
pub struct Start<const S: usize> {
    /// A full board whose rim is right, and whose placed pieces are in place.
    pub tiling: Vec<Piece<S>>,
    /// The cells that the user's board left empty, or whose piece was lifted. They are filled at random.
    pub gaps: Vec<usize>,
    /// The cells whose pieces could not stay.
    pub lifted: Vec<usize>,
    /// The cells that may change, with the gaps among them, unless all may.
    pub region: Option<Vec<usize>>,
}

/// Why a board cannot be started from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    Size,
    /// The piece on this cell is not one that the problem has left.
    Piece {
        cell: usize,
    },
    /// No board at all has a right rim.
    Rim(NoRim),
}

impl<const S: usize> Start<S> {
    /// Takes the placed pieces of `shown`, turned with their board if that suits the problem's own.
    /// `region` names cells of `shown`.
    pub fn new(
        puzzle: &Puzzle<S>,
        shown: &AnyPuzzle,
        region: Option<&[usize]>,
    ) -> Result<Self, Misfit> {
        (crate::Compiled::get().start)(puzzle, shown, region)
    }

    pub(crate) fn fit(
        puzzle: &Puzzle<S>,
        shown: &AnyPuzzle,
        region: Option<&[usize]>,
    ) -> Result<Self, Misfit> {
        let (board, rules) = (puzzle.board, puzzle.rules);
        let shown = shown.of_shape().filter(|shown| shown.board == board).ok_or(Misfit::Size)?;
        let (given, fixed) = (shown.placed_by_cell(), puzzle.placed_by_cell());
        let mut stock = Stock::of(puzzle, puzzle.pieces.clone());
        if let Some(cell) = given.iter().position(|it| it.is_some_and(|piece| !stock.take(piece))) {
            return Err(Misfit::Piece { cell });
        }
        let after = |cell, turn| Some(turned(given[board.turn_cell(cell, (S - turn) % S)]?, turn));
        let agreements =
            |turn| puzzle.placed.iter().filter(|at| after(at.cell, turn) == fixed[at.cell]).count();
        let turns = board.turns().filter(|&turn| turn == 0 || rules.turns);
        let turn = turns.min_by_key(|&turn| Reverse(agreements(turn))).unwrap_or(0);
        let given: Vec<_> = (0..board.cells()).map(|cell| after(cell, turn)).collect();

        // The rim may need the pieces that show its colour elsewhere.
        let is_for_the_rim =
            |piece: Piece<S>| rules.rim.colour().is_some_and(|it| piece.contains(&it));
        let mut start = Self::keeping(puzzle, &given, &|_| true)
            .or_else(|_| Self::keeping(puzzle, &given, &|piece| !is_for_the_rim(piece)))
            .map_err(|last| {
                Misfit::Rim(random_tiling(puzzle, &mut Random::new(0)).err().unwrap_or(last))
            })?;
        start.region = region.map(|region| {
            let cells = region.iter().map(|&cell| board.turn_cell(cell, turn));
            cells.filter(|&cell| fixed[cell].is_none()).chain(start.gaps.iter().copied()).collect()
        });
        Ok(start)
    }

    /// Lays the placed pieces, then the given ones that can and `may_stay`, then the others.
    #[inline(never)]
    fn keeping(
        puzzle: &Puzzle<S>,
        given: &[Option<Piece<S>>],
        may_stay: &dyn Fn(Piece<S>) -> bool,
    ) -> Result<Self, NoRim> {
        let mut stock = Stock::of(puzzle, puzzle.unplaced().map(|(_, piece)| piece).collect());
        let (mut cells, mut lifted) = (puzzle.placed_by_cell(), Vec::new());
        for (cell, piece) in given.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            let is_fit =
                cells[cell].is_none() && may_stay(piece) && suits_the_rim(puzzle, cell, piece);
            if is_fit && stock.take(piece) {
                cells[cell] = Some(piece);
            } else if cells[cell] != Some(piece) {
                lifted.push(cell);
            }
        }
        let gaps: Vec<_> = (0..cells.len()).filter(|&cell| cells[cell].is_none()).collect();
        let mut loose = stock.counts.into_iter().flat_map(|(kind, count)| vec![kind; count]);
        let pieces: Vec<_> =
            cells.into_iter().filter_map(|it| it.or_else(|| loose.next())).collect();
        let tiling = random_tiling(&holding(puzzle, &pieces, &gaps), &mut Random::new(0))?;
        Ok(Self { tiling, gaps, lifted, region: None })
    }

    /// The puzzle in which only the region may change, if there is one.
    pub(super) fn confine(&self, puzzle: &Puzzle<S>) -> Option<Puzzle<S>> {
        self.region.as_ref().map(|region| holding(puzzle, &self.tiling, region))
    }
}

/// Pieces, counted by kind.
struct Stock<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    /// Each kind with its count, in the order of the kinds.
    counts: Vec<(Piece<S>, usize)>,
}

impl<'a, const S: usize> Stock<'a, S> {
    fn of(puzzle: &'a Puzzle<S>, mut pieces: Vec<Piece<S>>) -> Self {
        pieces.iter_mut().for_each(|piece| *piece = puzzle.rules.kind(*piece));
        (0..S).rev().for_each(|side| sort_by_key(&mut pieces, |piece| piece[side]));
        let counts = pieces.chunk_by(Piece::eq).map(|run| (run[0], run.len())).collect();
        Self { puzzle, counts }
    }

    /// Takes a piece of this kind, and returns whether one was left.
    fn take(&mut self, piece: Piece<S>) -> bool {
        let kind = self.puzzle.rules.kind(piece);
        let Ok(index) = self.counts.binary_search_by(|(other, _)| other.cmp(&kind)) else {
            return false;
        };
        let count = &mut self.counts[index].1;
        count.checked_sub(1).map(|left| *count = left).is_some()
    }
}
