//! How well the pieces left suit the cells along the edge of the filled region.
//!
//! The score counts faces, as if they were dealt to the pieces at random. The real pieces may fill
//! the next line of cells in many more ways than that, or in far fewer. A *lookahead* is the
//! logarithm of that ratio. The ways are counted along each chain, every cell telling the next how
//! many end in each token, with no care to use a piece only once.
//!
//! All but the tips is counted once for a parent, and serves each of its children.

use super::chains::{Chains, Link, MAX_TIPS, Origin};
use super::residual::{Residual, Token};
use super::score::{DEAD, Score, score_of};
use super::states::{HELD, Small, State};
use crate::{Candidates, Faces};
use puzzle::Board;

const MAX_TOKENS: usize = 64;
/// How many tokens a vector instruction takes.
const LANES: usize = 8;

/// The chance that an edge will mismatch, if any may: this much, and more in the last cells.
const MIN_SLACK: f32 = 0.03;
const SLACK_IN_CELLS: f32 = 1.5;
const MAX_SLACK: f32 = 0.4;

type ByToken = [f32; MAX_TOKENS];

/// Whether lookaheads are worth their cost with so many cells left.
///
/// While each pair of tokens starts more than four choices, all lookaheads are much alike. A pyramid's
/// edge has no two neighbours with a known side, so it has a `ring` instead.
pub fn pays<const S: usize>(residual: &Residual<S>, cells_left: usize) -> bool {
    let is_sparse = cells_left <= residual.inner_tokens.pow(2);
    !Board::<S>::IS_PYRAMID && residual.tokens() <= MAX_TOKENS && is_sparse
}

/// Ways to fill a chain up to some cell, over those expected.
#[derive(Clone, Copy)]
struct Ways {
    /// If the next cell shows this token to it.
    by_token: ByToken,
    /// On average.
    total: f32,
}

/// Counts the lookaheads of one parent's children.
#[derive(Clone)]
pub struct Lookahead<'a, const S: usize> {
    candidates: &'a Candidates<'a, S>,
    chains: Chains<'a>,
    /// The chance that an edge is allowed to mismatch.
    slack: f32,
    /// What a link costs, in sixteenths of a node.
    link_cost: usize,
    /// By token: one over its faces left.
    inverses: ByToken,
    /// By chain: the ways up to its tip.
    ways: [Ways; MAX_TIPS],
}

impl<'a, const S: usize> Lookahead<'a, S> {
    pub fn new(
        residual: &'a Residual<'a, S>,
        chains: Chains<'a>,
        cells_left: usize,
        allows_mismatches: bool,
    ) -> Self {
        let slack = (MIN_SLACK + SLACK_IN_CELLS / cells_left as f32).min(MAX_SLACK);
        let slack = if allows_mismatches { slack } else { 0.0 };
        let blank = [0.0; MAX_TOKENS];
        let ways = [Ways { by_token: blank, total: 1.0 }; MAX_TIPS];
        let candidates = &residual.candidates;
        let link_cost =
            (S * cells_left + candidates.choices.len() / 16) / residual.inner_tokens.max(1);
        Self { candidates, chains, slack, link_cost: link_cost.max(16), inverses: blank, ways }
    }

    /// Counts a parent's chains up to their tips. Returns the nodes spent.
    #[inline(always)]
    pub fn count_chains<C: Small>(&mut self, state: &State<C>) -> usize {
        let tokens = state.tallies.len().next_multiple_of(LANES).min(MAX_TOKENS);
        for (inverse, tally) in self.inverses.iter_mut().zip(&*state.tallies) {
            let held = tally[HELD].get() as i32;
            *inverse = held.min(1) as f32 / held.max(1) as f32;
        }
        let mut arrivals = [0.0; MAX_TOKENS];
        for (index, chain) in self.chains.iter().enumerate() {
            self.ways[index].by_token.fill(1.0);
            self.ways[index].total = 1.0;
            for link in chain.links.iter().rev() {
                let outward = link.outward % S;
                let count = self.count(link, state, &[0; S], &self.ways[index], |faces, ways| {
                    arrivals[usize::from(faces[outward]) % MAX_TOKENS] += ways;
                });
                let strictness = 1.0 - self.slack;
                let gain = strictness * count.scale * link.outward_faces;
                let floor = strictness * count.waived + self.slack * count.total;
                let Ways { by_token, total } = &mut self.ways[index];
                let lanes = (by_token[..tokens].as_chunks_mut::<LANES>().0.iter_mut())
                    .zip(arrivals.as_chunks_mut::<LANES>().0)
                    .zip(self.inverses.as_chunks::<LANES>().0);
                for ((ways, arrivals), inverses) in lanes {
                    *ways = std::array::from_fn(|at| arrivals[at] * inverses[at] * gain + floor);
                    *arrivals = [0.0; LANES];
                }
                *total = count.total;
            }
        }
        self.chains.iter().map(|chain| 1 + chain.links.len()).sum::<usize>() * self.link_cost / 16
    }

    /// The nodes that one child's lookahead costs.
    #[inline(always)]
    pub fn cost_of_child(&self) -> usize {
        self.link_cost / 8
    }

    /// The lookahead of a child whose tips are average.
    #[inline(always)]
    pub fn average(&self) -> Score {
        logarithm(self.ways[..self.chains.len()].iter().map(|ways| ways.total).product())
    }

    /// The lookahead of the child that lays these faces.
    #[inline(always)]
    pub fn of_child<C: Small>(&self, state: &State<C>, laid: &Faces<S>) -> Score {
        let mut ratio = 1.0;
        for (chain, ways) in self.chains.iter().zip(&self.ways) {
            ratio *= self.count(&chain.tip, state, laid, ways, |_, _| {}).total;
        }
        if ratio == 0.0 && self.slack == 0.0 { 2 * DEAD } else { logarithm(ratio) }
    }

    /// Shows `visit` each choice that fits a link, with the ways that lead to it.
    #[inline(always)]
    fn count<C: Small>(
        &self,
        link: &Link,
        state: &State<C>,
        laid: &Faces<S>,
        earlier: &Ways,
        mut visit: impl FnMut(&Faces<S>, f32),
    ) -> Count {
        let token = |source| match source {
            Origin::Slot(slot) => state.slots[slot].get() as Token,
            Origin::Fixed(token) => token,
            Origin::Laid(side) => laid[side % S],
        };
        let (first, second) = (token(link.first), link.second.map(token));
        let (choices, inward, mut sum) = (self.candidates.choices, link.inward % S, 0.0);
        state.each_among(
            link.shaped,
            self.candidates.starting_with(Some(first), second),
            |choice| {
                let faces = &choices[choice].faces;
                let ways = earlier.by_token[usize::from(faces[inward]) % MAX_TOKENS];
                visit(faces, ways);
                sum += ways;
            },
        );
        let strictness = 1.0 - self.slack;
        let inverse = |token: Token| self.inverses[usize::from(token) % MAX_TOKENS];
        let strictness = if second.is_some() { strictness * strictness } else { strictness };
        let scale = strictness * link.scale * inverse(first) * second.map_or(1.0, inverse);
        // The score has already charged for a token that has run out.
        let waived = earlier.total * if scale == 0.0 { 1.0 } else { 1.0 - strictness };
        Count { scale, waived, total: scale * sum + waived }
    }
}

/// The ways to fill a chain up to and with some link.
struct Count {
    /// What a choice that matches counts for.
    scale: f32,
    /// Those with a mismatch on a known side.
    waived: f32,
    total: f32,
}

/// Within 0.06, from the bits of the number. That of zero is -88.
#[inline(always)]
fn logarithm(ratio: f32) -> Score {
    let bits = i64::from(ratio.to_bits()) - i64::from(1f32.to_bits());
    let score = (bits * i64::from(score_of(std::f64::consts::LN_2))) >> (f32::MANTISSA_DIGITS - 1);
    score as Score
}
