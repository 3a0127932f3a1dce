//! Makes all the pieces of a draft different. Two pieces are twins if they are of one kind.

use std::collections::HashMap;

use puzzle::random::Random;
use puzzle::{Piece, Puzzle, Rules};

use super::draft::{Draft, Face};
use super::{Failure, Request};
use crate::Budget;

/// How many times each twin is changed before the generator gives up.
const MAX_PASSES: usize = 2000;
/// What looking at one piece costs.
const NODES_PER_PIECE: u64 = 4;

pub fn has_twins<const S: usize>(puzzle: &Puzzle<S>) -> bool {
    Census::new(puzzle.rules, &puzzle.pieces).pairs > 0
}

/// If the request asks for distinct pieces, draws new values for edges of twins until none is left.
/// A new value is kept unless it adds a pair of twins.
pub fn remove_if_asked<const S: usize>(
    draft: &mut Draft<S>,
    request: &Request<S>,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<(), Failure> {
    if !request.distinct {
        return Ok(());
    }
    let mut census = Census::new(request.rules, &draft.tiling);
    for _ in 0..MAX_PASSES {
        if census.pairs == 0 {
            return Ok(());
        } else if budget.left() == 0
            || budget.spend(NODES_PER_PIECE * draft.tiling.len() as u64).is_err()
        {
            break;
        }
        for cell in 0..draft.tiling.len() {
            if *census.count(draft.tiling[cell]) == 1 {
                continue;
            }
            let face = Face { cell, side: random.below(S) };
            let (old_value, old_pairs) = (draft.tiling[cell][face.side], census.pairs);
            for value in [draft.edge(face).draw(request, random), old_value] {
                let cells = [Some(cell), request.board.neighbours(cell)[face.side]];
                cells.iter().flatten().for_each(|&cell| census.remove(draft.tiling[cell]));
                draft.set_edge(face, value);
                cells.iter().flatten().for_each(|&cell| census.add(draft.tiling[cell]));
                if census.pairs <= old_pairs {
                    break;
                }
            }
        }
    }
    Err(Failure::Twins)
}

/// How many pieces there are of each kind.
struct Census<const S: usize> {
    rules: Rules,
    counts: HashMap<Piece<S>, u64>,
    /// The number of pairs of twins.
    pairs: u64,
}

impl<const S: usize> Census<S> {
    fn new(rules: Rules, pieces: &[Piece<S>]) -> Self {
        let mut census = Self { rules, counts: HashMap::new(), pairs: 0 };
        pieces.iter().for_each(|&piece| census.add(piece));
        census
    }

    fn count(&mut self, piece: Piece<S>) -> &mut u64 {
        self.counts.entry(self.rules.kind(piece)).or_default()
    }

    fn add(&mut self, piece: Piece<S>) {
        self.pairs += *self.count(piece);
        *self.count(piece) += 1;
    }

    fn remove(&mut self, piece: Piece<S>) {
        *self.count(piece) -= 1;
        self.pairs -= *self.count(piece);
    }
}
