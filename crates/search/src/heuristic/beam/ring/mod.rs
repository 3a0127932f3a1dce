//! A pyramid's lookahead: the ways to fill the *ring*, which is the empty cells that share a side
//! or a corner with a filled one.
//!
//! The ways are counted by dynamic programming. Each cell tells the next how many ways end in each
//! token, and each way is weighted by what it would add to the score. The count may use a piece
//! twice, but it never lets a face meet itself.
//!
//! Several states are counted at once, one in each lane of a vector. They are close relatives, so
//! together they ask for few tokens, and only the pieces that show those need be tried.

mod lanes;
mod links;
mod pieces;
#[cfg(test)]
mod tests;
mod ways;
mod weights;

use std::array::from_fn;
use std::ops::{Add, Range};

use lanes::{ByToken, LANES, Lanes, MAX_TOKENS, ONES, TokenSet};
use links::{Link, Role};
use pieces::{MAX_LIVE, Pieces};
use ways::{Step, Ways};
use weights::Weights;

use super::chains::Across;
use super::log_score::{DEAD, score_of_ratio};
use super::residual::Residual;
use super::score::Scores;
use super::states::{Counter, States};

/// A state with a ring costs about as much as this many without.
pub const COST: usize = 4;
const MIN_CELLS: usize = 12;
/// With more cells left, the unused pieces of a batch of states might not fit in [`Pieces`].
const MAX_CELLS: usize = MAX_LIVE / 2;
/// A ring is counted once two touching cells, each with one known side, can be filled in no more ways
/// than this, on average.
const MAX_BRANCHING: f64 = 2.5;
/// A ring costs one node for this many pairs of a link and an unused piece. A token's tables cost
/// about as much as a piece, and loading the states as much as [`LANES`] links.
const TRIALS_PER_NODE: usize = 48;
/// The counts are scaled back towards 1 after this many links, so that they stay within an `f32`.
const LINKS_PER_RESCALING: usize = 4;

/// Whether the ring is worth its cost with so many cells left. As long as each way to fill a
/// hexagon leads to several for the next, all rings are much alike.
pub fn is_worthwhile<const S: usize>(residual: &Residual<S>, cells_left: usize) -> bool {
    let (faces, tokens) = ((S * cells_left) as f64, residual.tokens());
    S == 3
        && tokens <= MAX_TOKENS
        && (MIN_CELLS..=MAX_CELLS).contains(&cells_left)
        && faces * faces <= MAX_BRANCHING * (tokens as f64).powi(3)
}

#[derive(Clone)]
pub struct Ring<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    /// The links of all chains, end to end.
    links: Vec<Link>,
    nodes_per_state: usize,
    pieces: Pieces,
    weights: Weights,
    /// Working memory: the ways before and after a link, and the weights of two known sides.
    ways: Box<[Ways; 2]>,
    known: Box<[ByToken; 2]>,
}

impl<'a, const S: usize> Ring<'a, S> {
    /// The ring once `depth` steps are filled.
    pub fn new(
        residual: &'a Residual<'a, S>,
        across: &[[Option<Across>; S]],
        depth: usize,
        scores: &Scores,
    ) -> Self {
        let (pieces, (links, known_sides)) =
            (Pieces::new(residual), links::of(residual, across, depth));
        let trials = (links.len() + LANES) * (across.len() - depth + residual.tokens());
        Self {
            residual,
            links,
            nodes_per_state: 1 + trials / TRIALS_PER_NODE,
            weights: Weights::new(scores, known_sides),
            ways: Box::new([Ways::NONE; 2]),
            pieces,
            known: Box::new([ByToken::ZEROS; 2]),
        }
    }

    /// Replaces the lookahead in the headers of some states. Returns the nodes spent.
    #[inline(always)]
    pub fn rescore<C: Counter>(&mut self, states: &mut States<C>, range: Range<usize>) -> usize {
        for start in range.clone().step_by(LANES) {
            let batch = start..range.end.min(start + LANES);
            for lane in 0..LANES {
                let state = &states.state((start + lane).min(batch.end - 1));
                self.weights.load(lane, state);
                self.pieces.load(lane, state, self.residual);
            }
            self.pieces.find_live();
            for (header, ways) in states.headers[batch].iter_mut().zip(self.count()) {
                let lookahead = if ways > 0.0 { score_of_ratio(ways) } else { 2 * DEAD };
                header.score += lookahead - std::mem::replace(&mut header.lookahead, lookahead);
            }
        }
        range.len() * self.nodes_per_state
    }

    /// Returns the weighted number of ways to fill the ring in each lane.
    #[inline(always)]
    fn count(&mut self) -> [f64; LANES] {
        let Self { pieces, weights, links, .. } = self;
        let tokens = self.residual.tokens().min(MAX_TOKENS);
        let every_token = TokenSet::MAX >> (MAX_TOKENS - tokens);
        let ([before, after], [known_end, known_third]) = (&mut *self.ways, &mut *self.known);
        let (mut before, mut after) = (before, after);
        // The ways are multiplied by `scale` to keep them near 1, and `product` makes up for that.
        let (mut product, mut scale) = ([1.0; LANES], Lanes::ONE);
        for (index, link) in links.iter().enumerate() {
            let (is_first, is_last) = (link.entry != Role::Shared, link.exit != Role::Shared);
            if is_first {
                before.clear_faces();
                before.tokens = weights.wanted(link.entry).unwrap_or(every_token);
            }
            let (lookup_side, leading_tokens) =
                choose_lookup_side(&links[index..], before.tokens, weights, pieces);
            let step = Step {
                leading_tokens,
                offsets: [link.entry_after_exit, 0, link.third_after_exit()]
                    .map(|after_exit| (after_exit + 3 - lookup_side) % 3),
                ways: if is_first { &ONES } else { &before.by_token },
                entry_weights: weights.of(link.entry, every_token, known_end),
                third_weights: weights.of(link.third, leading_tokens, known_third),
                scale: std::mem::replace(&mut scale, Lanes::ONE),
            };
            after.count(&step, before, pieces, tokens);
            if is_last || (index + 1) % LINKS_PER_RESCALING == 0 {
                let exit =
                    if is_last { weights.of(link.exit, every_token, known_end) } else { &ONES };
                let terms = (0..tokens).map(|token| after.by_token.0[token] * exit.0[token]);
                let Lanes(total) = terms.fold(Lanes::ZERO, Add::add);
                product = from_fn(|lane| product[lane] * f64::from(total[lane]));
                if !is_last {
                    scale = Lanes(total.map(|total| 1.0 / (total + 1e-20)));
                }
            }
            std::mem::swap(&mut before, &mut after);
        }
        product
    }
}

/// Chooses the side of the first of `links` by which its pieces are looked up: a known third side,
/// or else the end that allows fewer tokens. Returns how many sides clockwise of the exit it is,
/// and its tokens. `entries` are the tokens that can reach the link.
#[inline(always)]
fn choose_lookup_side(
    links: &[Link],
    entries: TokenSet,
    weights: &Weights,
    pieces: &Pieces,
) -> (usize, TokenSet) {
    let link = &links[0];
    if let Some(wanted) = weights.wanted(link.third) {
        return (link.third_after_exit(), wanted);
    }
    let mut exits = weights.wanted(link.exit);
    if link.exit == Role::Shared
        && let Some(wanted) = weights.wanted(links[1].third)
    {
        // The next link's known side limits this link's exits. That link's entry is as far clockwise
        // of its third side as the third side is of its exit.
        exits = Some(pieces.tokens_after(wanted, links[1].third_after_exit()));
    }
    match exits {
        Some(exits) if exits.count_ones() < entries.count_ones() => (0, exits),
        _ => (link.entry_after_exit, entries),
    }
}
