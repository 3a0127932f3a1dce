//! A grid's lookahead: how well the unused pieces suit the cells that border the filled region.
//!
//! The score counts faces as if they were dealt to the pieces at random. The real pieces may fill
//! the next line of cells in many more ways than that, or in far fewer. The *lookahead* is the
//! logarithm of that ratio. The ways are counted along each chain by dynamic programming: each cell
//! tells the next how many ways end in each token. The count may use a piece more than once.
//!
//! A chain is counted up to its tip once for a parent. Only the tips are counted for each child.

use std::array::from_fn;

use super::chains::{Chains, Link, MAX_CHAINS, Origin};
use super::log_score::{DEAD, Score, score_of, score_of_ratio};
use super::residual::{Residual, Token};
use super::states::{Counter, HELD, State, bits_from, blocks, ones};
use crate::Faces;
use puzzle::Board;

const MAX_TOKENS: usize = 64;
/// How many tokens one vector instruction handles.
const LANES: usize = 8;

/// Where mismatches are allowed, the chance of one on an edge is taken to be
/// `MIN_MISMATCH_CHANCE + LATE_MISMATCHES / cells left`, up to `MAX_MISMATCH_CHANCE`.
const MIN_MISMATCH_CHANCE: f32 = 0.03;
const LATE_MISMATCHES: f32 = 1.5;
const MAX_MISMATCH_CHANCE: f32 = 0.4;

/// About the most by which a child's lookahead exceeds its parent's, or its average sibling's.
pub const MAX_GAIN: Score = score_of(4.0);
/// The same for a tip with one known side. Many pieces fit such a tip, so its count varies little.
const MAX_GAIN_OF_LOOSE_TIP: Score = score_of(1.2);

/// The cost of a link is counted in these parts of a node.
const PARTS_PER_NODE: usize = 16;

/// One number for each token.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct ByToken([f32; MAX_TOKENS]);

impl ByToken {
    #[inline(always)]
    fn vectors(&mut self) -> &mut [[f32; LANES]] {
        self.0.as_chunks_mut().0
    }
}

/// Whether lookaheads are worth their cost with so many cells left.
///
/// While each pair of tokens starts more than four choices, all lookaheads are much alike. In a
/// pyramid, no two cells with a known side touch, so there are no chains and `ring` serves instead.
pub fn is_worthwhile<const S: usize>(residual: &Residual<S>, cells_left: usize) -> bool {
    let is_sparse = cells_left <= residual.inner_tokens.pow(2);
    !Board::<S>::IS_PYRAMID && residual.tokens() <= MAX_TOKENS && is_sparse
}

/// The ways to fill a chain up to some cell, divided by the number that the score expects.
#[derive(Clone, Copy)]
struct Ways {
    /// The ratio for each token that the next cell may show to this one.
    by_token: ByToken,
    /// The ratio for an average token.
    average: f32,
}

/// Counts the lookaheads of one parent's children.
#[derive(Clone)]
pub struct Lookahead<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    chains: Chains<'a>,
    mismatch_chance: f32,
    /// What counting a link costs, in [parts of a node](PARTS_PER_NODE).
    link_cost: usize,
    nodes_per_parent: usize,
    /// For each token, one over the parent's faces of it, or 0 if it has none.
    inverses: ByToken,
    /// For each chain, the ways up to its tip.
    ways: [Ways; MAX_CHAINS],
    /// See [`Self::best_hope`].
    best_hope: Score,
    /// Working memory for the ways that end in each token. It is all zeros between links.
    sums: ByToken,
}

impl<'a, const S: usize> Lookahead<'a, S> {
    pub fn new(
        residual: &'a Residual<'a, S>,
        chains: Chains<'a>,
        cells_left: usize,
        allows_mismatches: bool,
    ) -> Self {
        let chance = MIN_MISMATCH_CHANCE + LATE_MISMATCHES / cells_left as f32;
        let choices_read = S * cells_left + residual.candidates.choices.len() / PARTS_PER_NODE;
        let link_cost = (choices_read / residual.inner_tokens.max(1)).max(PARTS_PER_NODE);
        let links: usize = chains.iter().map(|chain| 1 + chain.links.len()).sum();
        let zeros = ByToken([0.0; MAX_TOKENS]);
        Self {
            residual,
            chains,
            mismatch_chance: if allows_mismatches { chance.min(MAX_MISMATCH_CHANCE) } else { 0.0 },
            link_cost,
            nodes_per_parent: links * link_cost / PARTS_PER_NODE,
            inverses: zeros,
            ways: [Ways { by_token: zeros, average: 1.0 }; MAX_CHAINS],
            best_hope: 0,
            sums: zeros,
        }
    }

    /// Counts a parent's chains up to their tips. Returns the nodes spent.
    #[inline(always)]
    pub fn count_chains<C: Counter>(&mut self, state: &State<C>) -> usize {
        for (inverse, tally) in self.inverses.0.iter_mut().zip(&*state.tallies) {
            let held = tally[HELD].get() as i32;
            *inverse = held.min(1) as f32 / held.max(1) as f32;
        }
        let vectors = state.tallies.len().div_ceil(LANES).min(MAX_TOKENS / LANES);
        let (match_chance, mut product) = (1.0 - self.mismatch_chance, 1.0);
        for (chain, ways) in self.chains.iter().zip(&mut self.ways) {
            ways.by_token.vectors()[..vectors].fill([1.0; LANES]);
            ways.average = 1.0;
            for link in chain.links.iter().rev() {
                let (known, mut total) = (Known::new(link, state, &[0; S]), 0.0);
                for (start, fitting) in known.fitting_choices(self.residual, link, state) {
                    let (inward, outward) = (block(link.inward, start), block(link.outward, start));
                    for offset in ones(fitting) {
                        let earlier = ways.by_token.0[usize::from(inward[offset]) % MAX_TOKENS];
                        self.sums.0[usize::from(outward[offset]) % MAX_TOKENS] += earlier;
                        total += earlier;
                    }
                }
                let (scale, mismatching) = known.weights(link, &self.inverses, match_chance, ways);
                let sums = &mut self.sums.vectors()[..vectors];
                ways.average = scale * total + mismatching;
                let gain = match_chance * scale * link.outward_faces;
                let floor = match_chance * mismatching + self.mismatch_chance * ways.average;
                let outputs = ways.by_token.vectors().iter_mut().zip(&*self.inverses.vectors());
                for (sums, (ways, inverses)) in sums.iter_mut().zip(outputs) {
                    *ways = from_fn(|lane| sums[lane] * inverses[lane] * gain + floor);
                    *sums = [0.0; LANES];
                }
            }
            product *= ways.average;
        }
        self.best_hope = score_of_ratio(product.into()) + MAX_GAIN;
        self.nodes_per_parent
    }

    /// What a child's lookahead costs, which is about two links.
    #[inline(always)]
    pub fn nodes_per_child(&self) -> usize {
        2 * self.link_cost / PARTS_PER_NODE
    }

    /// About the best lookahead that any child of the counted parent can have.
    #[inline(always)]
    pub fn best_hope(&self) -> Score {
        self.best_hope
    }

    /// The lookahead of the child whose piece asks its neighbours for these tokens, or `None` once it
    /// is clear that the lookahead will not exceed `needed`.
    #[inline(always)]
    pub fn of_child<C: Counter>(
        &self,
        state: &State<C>,
        asked: &Faces<S>,
        needed: Score,
    ) -> Option<Score> {
        let mut ratio = 1.0;
        for (index, (chain, ways)) in self.chains.iter().zip(&self.ways).enumerate() {
            let tip = &chain.tip;
            // A loose tip comes last. It costs the most to count, and seldom saves a poor child.
            if index + 1 == self.chains.len() && tip.second.is_none() {
                let hope = score_of_ratio((ratio * ways.average).into()) + MAX_GAIN_OF_LOOSE_TIP;
                if hope <= needed {
                    return None;
                }
            }
            let (known, mut sum) = (Known::new(tip, state, asked), 0.0);
            for (start, fitting) in known.fitting_choices(self.residual, tip, state) {
                let inward = block(tip.inward, start);
                for offset in ones(fitting) {
                    sum += ways.by_token.0[usize::from(inward[offset]) % MAX_TOKENS];
                }
            }
            let match_chance = 1.0 - self.mismatch_chance;
            let (scale, mismatching) = known.weights(tip, &self.inverses, match_chance, ways);
            ratio *= scale * sum + mismatching;
        }
        let is_dead = ratio == 0.0 && self.mismatch_chance == 0.0;
        Some(if is_dead { 2 * DEAD } else { score_of_ratio(ratio.into()) })
    }
}

/// The tokens that one state asks for on the known sides of a link.
struct Known {
    first: Token,
    second: Option<Token>,
}

impl Known {
    #[inline(always)]
    fn new<const S: usize, C: Counter>(link: &Link, state: &State<C>, asked: &Faces<S>) -> Self {
        let token = |origin| match origin {
            Origin::Slot(slot) => state.slots[usize::from(slot)].get() as Token,
            Origin::Fixed(token) => token,
            Origin::Laid(side) => asked[usize::from(side) % S],
        };
        Self { first: token(link.first), second: link.second.map(token) }
    }

    /// The available choices that fit the link, in [`blocks`].
    #[inline(always)]
    fn fitting_choices<const S: usize, C: Counter>(
        &self,
        residual: &Residual<S>,
        link: &Link,
        state: &State<C>,
    ) -> impl Iterator<Item = (usize, u64)> {
        blocks(residual.candidates.starting_with(Some(self.first), self.second)).map(
            #[inline(always)]
            move |(start, in_range)| {
                (start, in_range & state.available_from(start) & bits_from(link.shaped, start))
            },
        )
    }

    /// Returns what one fitting choice counts for, and the ways with a mismatch on a known side.
    #[inline(always)]
    fn weights(
        &self,
        link: &Link,
        inverses: &ByToken,
        match_chance: f32,
        earlier: &Ways,
    ) -> (f32, f32) {
        let inverse = |token: Token| inverses.0[usize::from(token) % MAX_TOKENS];
        let (chance, second_inverse) = match self.second {
            Some(token) => (match_chance * match_chance, inverse(token)),
            None => (match_chance, 1.0),
        };
        let scale = chance * link.scale * inverse(self.first) * second_inverse;
        // The score has already charged for a token that has run out.
        (scale, earlier.average * if scale == 0.0 { 1.0 } else { 1.0 - chance })
    }
}

/// The entries of a table for the 64 choices from `start` on. Its length spares the bounds checks.
#[inline(always)]
fn block(table: &[u8], start: usize) -> &[u8] {
    &table[start..start + 64]
}
