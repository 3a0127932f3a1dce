//! Turns a path of choices back into a state.

use super::paths::{Cursor, Paths, Rating, common_prefix};
use super::plan::StagePlan;
use super::top_k::Leaf;
use crate::heuristic::beam::cell::CellRule;
use crate::heuristic::beam::log_score::Score;
use crate::heuristic::beam::residual::Residual;
use crate::heuristic::beam::score::Scores;
use crate::heuristic::beam::states::{Header, Packing, States};
use crate::{Arena, Stop};

/// The nodes that laying one piece costs.
const NODES_PER_PIECE: u64 = 2;

/// Keeps the state at each depth of the last path, so that a similar path is quick to follow.
pub struct Replay<'a, const S: usize> {
    pub residual: &'a Residual<'a, S>,
    cells: &'a [CellRule<S>],
    states: States<'a, u8>,
    path: Vec<u16>,
}

impl<'a, const S: usize> Replay<'a, S> {
    pub fn new(
        residual: &'a Residual<S>,
        packing: Packing,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let cells =
            arena.filled_with(residual.steps.len(), |depth| CellRule::new(residual, depth))?;
        let mut states = States::new(packing, cells.len() + 1, arena)?;
        states.start(residual);
        Ok(Self { residual, cells, states, path: Vec::new() })
    }

    /// Makes the state at the end of a path whose first `known_shared` choices, at least, are those
    /// of the last path. Returns how many pieces had to be laid.
    #[inline(never)]
    fn follow(&mut self, path: &[u16], known_shared: usize, scores: &Scores) -> usize {
        let shared = common_prefix(&self.path, path, known_shared);
        self.path.truncate(shared);
        self.path.extend_from_slice(&path[shared..]);
        for (depth, &choice) in path.iter().enumerate().skip(shared) {
            let (Header { score, hash, .. }, cell) =
                (self.states.headers[depth], &self.cells[depth]);
            let state = &mut self.states.copy_to_next(depth);
            let (gain, change) = cell.lay_and_score(self.residual, scores, state, choice.into());
            let (score, hash) = (score.wrapping_add(gain), hash.wrapping_add(change));
            self.states.headers[depth + 1] = Header { score, hash, ..Header::default() };
        }
        path.len() - shared
    }

    /// Appends the state of a root to `out`, and returns the nodes spent. The cursor must be new,
    /// or be the one that this function was last given.
    pub fn push_root(
        &mut self,
        plan: &StagePlan<S>,
        roots: &Paths,
        index: usize,
        cursor: &mut Cursor,
        out: &mut States<u8>,
    ) -> u64 {
        let known_shared = roots.read(index, cursor);
        let pieces = self.follow(&cursor.path, known_shared, plan.scores);
        let (header, lookahead) =
            (self.states.headers[roots.depth()], roots.rating(index).lookahead);
        let score = header.score.wrapping_sub(plan.base) + lookahead;
        out.push_copy(&self.states, roots.depth(), Header { score, lookahead, ..header });
        1 + NODES_PER_PIECE * pieces as u64
    }

    /// The rating and the hash of a path, given its lookahead.
    pub fn rate(&mut self, path: &[u16], lookahead: Score, scores: &Scores) -> Leaf {
        self.follow(path, 0, scores);
        let Header { score, hash, .. } = self.states.headers[path.len()];
        Leaf { rating: Rating { score: score.wrapping_add(lookahead), lookahead }, hash, root: 0 }
    }

    /// [Fits](Scores::fit) the scores to the end of a path, and returns the path's new score.
    pub fn fit_scores(&mut self, path: &[u16], scores: &mut Scores) -> Score {
        self.follow(path, 0, scores);
        scores.fit(self.residual.free_sides(path.len()), &self.states.state(path.len()));
        self.path.clear();
        self.rate(path, 0, scores).rating.score
    }

    /// Whether the beam could have taken a path that comes from a file.
    pub fn is_legal(&mut self, path: &[u16], scores: &Scores) -> bool {
        for depth in common_prefix(&self.path, path, 0)..path.len() {
            let state = self.states.state(depth);
            if !self.cells[depth].admits(self.residual, depth, &state, path[depth].into()) {
                return false;
            }
            self.follow(&path[..=depth], depth, scores);
        }
        true
    }
}
