//! Makes the children of a state, scores them, and offers the good ones to a shortlist.
//!
//! Most children fall below the shortlist's threshold, so an *optimistic estimate* of the most that
//! they could score is tested first. The estimate is no true bound, and rarely loses a good child.

use std::ops::Range;

use super::cell::{self, CellRule, Lookup};
use super::history::{Choices, NO_CHOICE};
use super::log_score::{Score, score_of};
use super::lookahead::{self, Lookahead};
use super::residual::{Residual, Sides, Token};
use super::score::Scores;
use super::shortlist::{Child, Shortlist};
use super::states::{Counter, Header, State, bits_from, blocks, ones};
use crate::Faces;
use crate::few::Few;
use crate::presolve::Candidate;

/// How many available choices are filtered for the price of one node.
const FILTERED_PER_NODE: usize = 4;
/// In this many last cells, two mismatches on one piece are often the best that can be had.
const LAST_CELLS: usize = 24;
/// What a good child loses on a mismatching face, besides the penalty.
const MISMATCH_LOSS: Score = score_of(1.0);

/// A state to expand. Expanding changes the state, and changes it back.
pub struct Parent<'a, C> {
    pub state: State<'a, C>,
    pub header: Header,
    /// The state's position in its generation.
    index: u32,
    /// Whether the lookahead has counted this state's chains yet.
    has_chains: bool,
}

impl<'a, C> Parent<'a, C> {
    #[inline(always)]
    pub fn new(state: State<'a, C>, header: Header, index: usize) -> Self {
        Self { state, header, index: index as u32, has_chains: false }
    }
}

/// The children that mismatch on exactly one given set of sides, which may be empty.
#[derive(Clone, Copy, Default)]
pub struct Pattern<'a> {
    mismatches: Sides,
    /// Finds the choices that match on the other sides.
    lookup: Lookup,
    /// Which of the choices that are found may lie on the cell.
    shaped: &'a [u64],
    /// The penalty for the mismatches.
    charge: Score,
    /// The part of the optimistic estimate that is the same for every parent.
    optimism: Score,
}

/// The second of two cells that are filled together.
#[derive(Clone)]
struct SecondCell<const S: usize> {
    rule: CellRule<S>,
    /// The side of the first cell, and the side of this one, that are their common edge.
    edge: [usize; 2],
    /// The part of the optimistic estimate for both cells that is the same for every parent.
    optimism: Score,
}

/// Fills the cell, or the two cells, of one generation.
#[derive(Clone)]
pub struct Expander<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    scores: &'a Scores<'a>,
    first: CellRule<S>,
    /// A neighbour that closes a pyramid's hexagon. Few children survive such a cell, so it is
    /// filled before any child is dropped.
    second: Option<SecondCell<S>>,
    /// The patterns in order of their number of mismatches.
    patterns: Few<Pattern<'a>, 16>,
    /// For each number of mismatches, the index of its first pattern.
    pattern_starts: [u8; 6],
    /// How many mismatches a child may have, if any is allowed, while other children exist.
    pub usual_mismatches: usize,
}

impl<'a, const S: usize> Expander<'a, S> {
    pub fn at(depth: usize, residual: &'a Residual<'a, S>, scores: &'a Scores<'a>) -> Self {
        let (first, cells_left) = (CellRule::new(residual, depth), residual.steps.len() - depth);
        let optimism = first.best_unconstrained_gain(scores) + scores.best_taking;
        let may_pair = S == 3 && !scores.allows_mismatches() && !first.is_tight() && cells_left > 1;
        let next = may_pair.then(|| CellRule::new(residual, depth + 1));
        let second = next.filter(CellRule::is_tight).and_then(|rule| {
            let optimism = optimism + rule.best_unconstrained_gain(scores) + scores.best_taking;
            Some(SecondCell { rule, edge: first.edge_to(&rule)?, optimism })
        });

        let may_differ =
            if scores.allows_mismatches() { first.constrained & !first.on_rim } else { 0 };
        let (mut patterns, mut pattern_starts) = (Few::default(), [0; 6]);
        for (count, end) in (0..).zip(&mut pattern_starts[1..]) {
            let subsets = (0..=may_differ).filter(|set| set & !may_differ == 0);
            for mismatches in subsets.filter(|set| set.count_ones() == count) {
                let lookup = Lookup::matching::<S>(first.constrained & !mismatches);
                patterns.push(Pattern {
                    mismatches,
                    lookup,
                    shaped: residual.choices_shaped(depth, lookup.lead),
                    charge: scores.charge(count),
                    optimism: optimism + count as Score * (scores.best_freeing - MISMATCH_LOSS),
                });
            }
            *end = patterns.len() as u8;
        }
        let is_generous = cells_left <= LAST_CELLS || scores.scoring.charges_by_piece;
        let usual_mismatches = if is_generous { 2 } else { 1 };
        Self { residual, scores, first, second, patterns, pattern_starts, usual_mismatches }
    }

    pub fn cells(&self) -> usize {
        1 + usize::from(self.second.is_some())
    }

    /// The patterns whose number of mismatches is in this range.
    #[inline(always)]
    pub fn patterns(&self, mismatches: Range<usize>) -> &[Pattern<'a>] {
        let start_of = |count: usize| usize::from(self.pattern_starts[count]);
        &self.patterns[start_of(mismatches.start)..start_of(mismatches.end)]
    }

    /// Offers the children whose number of mismatches is in this range. Returns the nodes spent.
    #[inline(always)]
    pub fn expand<C: Counter>(
        &self,
        parent: &mut Parent<C>,
        mismatches: Range<usize>,
        lookahead: &mut Option<Lookahead<S>>,
        shortlist: &mut Shortlist,
    ) -> usize {
        if let Some(second) = self.second.as_ref().filter(|_| S == 3) {
            return self.expand_pair(second, parent, shortlist);
        }
        let (wanted, mut nodes) = (self.first.wanted(&parent.state), 0);
        for pattern in self.patterns(mismatches) {
            let (sides, scores) = (pattern.mismatches, self.scores);
            let base = parent.header.score - pattern.charge
                + cell::release_and_score(&mut parent.state, sides, wanted, scores);
            let matching = self.first.constrained & !sides;
            let mut optimistic = base
                + pattern.optimism
                + cell::gain_of_matching(&parent.state, matching, wanted, scores);
            let lookahead = lookahead.as_mut().filter(|_| S == 4);
            // Children with a mismatch are too many to hope for a better lookahead from each.
            if lookahead.is_some() && sides == 0 {
                optimistic += lookahead::MAX_GAIN;
            }
            if optimistic > shortlist.threshold() {
                nodes += self.expand_pattern(parent, pattern, wanted, base, lookahead, shortlist);
            }
            cell::release(&mut parent.state, sides, wanted, -1);
        }
        nodes
    }

    /// `base` is the parent's score, after the pattern's mismatches have been accounted for.
    #[inline(always)]
    fn expand_pattern<C: Counter>(
        &self,
        Parent { state, header, index, has_chains }: &mut Parent<C>,
        pattern: &Pattern,
        wanted: Faces<S>,
        base: Score,
        mut lookahead: Option<&mut Lookahead<S>>,
        shortlist: &mut Shortlist,
    ) -> usize {
        let (Self { residual, scores, first: cell, .. }, state) = (self, &*state);
        let spending = cell.spending_with(pattern.mismatches);
        let (mut filtered, mut nodes) = (0, 0);
        for (start, in_range) in blocks(pattern.lookup.range(&residual.candidates, wanted)) {
            let available = state.available_from(start) & in_range;
            filtered += available.count_ones() as usize;
            for offset in ones(available & bits_from(pattern.shaped, start)) {
                let info = &residual.infos[start + offset];
                let choice = info.turns[pattern.lookup.lead % S];
                let Candidate { faces, kind } = residual.candidates.choices[choice as usize];
                if cell.mismatches(faces, wanted) != pattern.mismatches {
                    continue;
                }
                nodes += 1;
                let mut score = base
                    + scores.of_taking::<C>(kind, state.copies(info))
                    + cell::gain_of_faces(state, faces, spending, scores);
                let mut ahead = header.lookahead;
                if let Some(lookahead) = &mut lookahead {
                    if !std::mem::replace(has_chains, true) {
                        nodes += lookahead.count_chains(state);
                    }
                    score -= ahead;
                    let needed = shortlist.threshold() - score;
                    if lookahead.best_hope() <= needed {
                        continue;
                    }
                    nodes += lookahead.nodes_per_child();
                    let asked = &residual.infos[choice as usize].mates;
                    let Some(counted) = lookahead.of_child(state, asked, needed) else { continue };
                    (score, ahead) = (score + counted, counted);
                }
                if score > shortlist.threshold() {
                    let hash = header
                        .hash
                        .wrapping_add(cell.hash(&residual.infos[choice as usize], wanted));
                    let choices = [choice, NO_CHOICE];
                    shortlist.push(Child {
                        score,
                        lookahead: ahead,
                        hash,
                        parent: *index,
                        choices,
                    });
                }
            }
        }
        nodes + filtered / FILTERED_PER_NODE
    }

    /// Offers the children that fill both cells without a mismatch.
    #[inline(always)]
    fn expand_pair<C: Counter>(
        &self,
        &SecondCell { rule: ref second, edge: [side, second_side], optimism }: &SecondCell<S>,
        &mut Parent { ref mut state, header, index, .. }: &mut Parent<C>,
        shortlist: &mut Shortlist,
    ) -> usize {
        let Self { residual, scores, first, .. } = self;
        let candidates = &residual.candidates;
        let (wanted, mut second_wanted) = (first.wanted(state), second.wanted(state));
        second_wanted[second_side] = 0;
        let second_known = second.constrained & !(1 << second_side);
        let optimistic = header.score
            + optimism
            + cell::gain_of_matching(state, first.constrained, wanted, scores)
            + cell::gain_of_matching(state, second_known, second_wanted, scores);
        let margin = optimistic - shortlist.threshold();
        if margin <= 0 {
            return 0;
        }
        // The choices for the second cell, given the token that the first piece asks of it.
        let (base_pair, pair_step) = (
            candidates.pair(second_wanted[0], second_wanted[1]),
            [residual.tokens(), 1, 0][second_side],
        );
        let sequels = |asked: Token| candidates.of_pair(base_pair + pair_step * usize::from(asked));

        let (mut filtered, mut nodes) = (0, 0);
        for (start, in_range) in blocks(self.patterns[0].lookup.range(candidates, wanted)) {
            // This filter runs ahead over the whole block, so that its verdicts need no branch.
            let mut passed = 0;
            for offset in ones(state.available_from(start) & in_range) {
                // Children differ most in how common the token between the two cells is.
                let asked = residual.infos[start + offset].mates[side % S];
                let is_hopeful = state.may_have_any(&sequels(asked))
                    & (C::look_up(scores.ln, state.held(asked).saturating_sub(1)) < margin);
                passed |= u64::from(is_hopeful) << offset;
                filtered += 1;
            }
            for choice in ones(passed).map(|offset| start + offset) {
                let (Candidate { faces, kind }, info) =
                    (candidates.choices[choice], &residual.infos[choice]);
                let second_wanted: Faces<S> = std::array::from_fn(|at| {
                    if at == second_side { info.mates[side] } else { second_wanted[at] }
                });
                let score = header.score
                    + scores.of_taking::<C>(kind, state.copies(info))
                    + cell::spend_and_score(state, faces, info.mates, first.spending, scores);
                nodes += 1;
                for (start, in_range) in blocks(sequels(info.mates[side])) {
                    for offset in ones(state.available_from(start) & in_range) {
                        nodes += 1;
                        let (next, next_info) =
                            (candidates.choices[start + offset], &residual.infos[start + offset]);
                        let copies = state.copies(next_info) - usize::from(next.kind == kind);
                        if copies == 0 || second.mismatches(next.faces, second_wanted) != 0 {
                            continue;
                        }
                        let score = score
                            + scores.of_taking::<C>(next.kind, copies)
                            + cell::gain_of_faces(state, next.faces, second.spending, scores);
                        if score > shortlist.threshold() {
                            let hash = (header.hash)
                                .wrapping_add(first.hash(info, wanted))
                                .wrapping_add(second.hash(next_info, second_wanted));
                            let choices = [choice as u32, (start + offset) as u32];
                            let lookahead = header.lookahead;
                            shortlist.push(Child {
                                score,
                                lookahead,
                                hash,
                                parent: index,
                                choices,
                            });
                        }
                    }
                }
                cell::spend(state, faces, info.mates, first.spending, -1);
            }
        }
        nodes + filtered / FILTERED_PER_NODE
    }

    /// Turns a copy of a parent into its child.
    #[inline(always)]
    pub fn lay<C: Counter>(&self, state: &mut State<C>, choices: Choices) {
        self.first.lay(self.residual, state, choices[0]);
        if let Some(second) = self.second.as_ref().filter(|_| S == 3) {
            second.rule.lay(self.residual, state, choices[1]);
        }
    }
}
