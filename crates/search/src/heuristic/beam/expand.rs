//! From a state to its scored children.
//!
//! Most children fall below the threshold, so each is first held to an *optimistic estimate* of the
//! most that it could score. That is no bound, and a rare good child is lost to it.

use super::cell::{CellRule, Lookup, Sides, set_of, substitute, substitute_optimistic};
use super::history::{Choices, NO_CHOICE};
use super::lookahead::Lookahead;
use super::residual::{Residual, Token};
use super::score::{Score, Scores, score_of};
use super::shortlist::{Child, Shortlist};
use super::states::{Mark, Small, State};
use crate::Faces;
use crate::few::Few;
use crate::presolve::Candidate;

/// How many choices the sieve reads for the price of a node.
const SIEVED_PER_NODE: usize = 4;
/// About the most that a child's lookahead exceeds its parent's, or the average of its siblings'.
const MAX_LOOKAHEAD_GAIN: Score = score_of(4.0);
/// In this many last cells, two mismatches on one piece are often the best that can be had.
const LAST_CELLS: usize = 24;

/// Each set of sides on which children are to mismatch, and how to look those children up.
pub type Waivers = Few<(Sides, Lookup), 6>;

/// A state and its place in its generation. Expanding changes it, and changes it back.
pub struct Parent<'a, C> {
    pub state: State<'a, C>,
    pub mark: Mark,
    index: u32,
    /// Whether the lookahead holds this state's chains.
    has_chains: bool,
}

impl<'a, C> Parent<'a, C> {
    #[inline(always)]
    pub fn new(state: State<'a, C>, mark: Mark, index: usize) -> Self {
        Self { state, mark, index: index as u32, has_chains: false }
    }
}

/// The cell or two that a generation fills.
#[derive(Clone)]
pub struct Stride<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    scores: &'a Scores<'a>,
    pub first: CellRule<S>,
    /// A neighbour that closes a hexagon, and the sides on which the two touch. Few children
    /// survive such a cell, so it is filled before any cut.
    second: Option<(CellRule<S>, [usize; 2])>,
    /// How many mismatches a child may have, if any is allowed.
    pub usual_mismatches: usize,
}

impl<'a, const S: usize> Stride<'a, S> {
    pub fn at(depth: usize, residual: &'a Residual<'a, S>, scores: &'a Scores<'a>) -> Self {
        let first = CellRule::new(residual, depth);
        let may_pair = S == 3 && scores.penalty.is_none() && !first.is_tight();
        let next = (may_pair && depth + 1 < residual.steps.len())
            .then(|| CellRule::new(residual, depth + 1));
        let second =
            next.filter(CellRule::is_tight).and_then(|next| Some((next, first.edge_to(&next)?)));
        let is_late = residual.steps.len() - depth <= LAST_CELLS;
        let usual_mismatches = if is_late || scores.charges_by_piece { 2 } else { 1 };
        Self { residual, scores, first, second, usual_mismatches }
    }

    pub fn cells(&self) -> usize {
        1 + usize::from(self.second.is_some())
    }

    /// The ways for a child to have so many mismatches.
    pub fn waivers(&self, mismatches: u32) -> Waivers {
        let CellRule { constrained, rigid, .. } = self.first;
        let waivable = self.scores.penalty.map_or(0, |_| constrained & !rigid);
        let mut waivers = Waivers::default();
        for waived in (0..=waivable).filter(|set| set & !waivable == 0) {
            if waived.count_ones() == mismatches {
                waivers.push((waived, Lookup::matching::<S>(constrained & !waived)));
            }
        }
        waivers
    }

    /// Offers the children that match on every side but one set of waived ones, and on those do
    /// not. Returns the nodes spent.
    #[inline(always)]
    pub fn expand<C: Small>(
        &self,
        parent: &mut Parent<C>,
        waivers: &Waivers,
        looker: &mut Option<Lookahead<S>>,
        shortlist: &mut Shortlist,
    ) -> usize {
        if let Some(second) = self.second.as_ref().filter(|_| S == 3) {
            return self.expand_pair(second, parent, waivers[0].1, shortlist);
        }
        let mut nodes = 0;
        for &waiver in waivers.iter() {
            let looker = looker.as_mut().filter(|_| S == 4);
            nodes += self.expand_cell(parent, waiver, looker, shortlist);
        }
        nodes
    }

    #[inline(always)]
    fn expand_cell<C: Small>(
        &self,
        Parent { state, mark, index, has_chains }: &mut Parent<C>,
        (waived, lookup): (Sides, Lookup),
        mut looker: Option<&mut Lookahead<S>>,
        shortlist: &mut Shortlist,
    ) -> usize {
        let Self { residual, scores, first: cell, .. } = self;
        let wanted = cell.wanted(state);
        let base = mark.score - scores.charge(waived.count_ones());
        // A mismatch spares a face of the value that was wanted, and loses one of another.
        let spared = substitute_optimistic(state, waived, wanted, scores);
        let optimistic =
            base + cell.optimistic(state, wanted, waived, scores) + spared + scores.best_taking;
        // Children with a mismatch are too many to be given the benefit of the doubt.
        let doubt = if looker.is_some() && waived == 0 { MAX_LOOKAHEAD_GAIN } else { 0 };
        if optimistic + doubt <= shortlist.threshold() {
            return 0;
        }
        let choice_of = |found: usize| residual.takings[found].turns[lookup.lead];
        let (mut sieved, mut nodes) = (0, 0);
        let fits = |_: &State<C>, found| {
            sieved += 1;
            let choice = choice_of(found) as usize;
            let faces = residual.candidates.choices[choice].faces;
            (cell.mismatches(faces, wanted) == waived)
                & !wastes_the_rim(residual, cell, faces)
                & residual.candidates.allows(choice, cell.lead)
        };
        state.each_available(
            lookup.range(&residual.candidates, wanted),
            fits,
            #[inline(always)]
            |state, found| {
                nodes += 1;
                let choice = choice_of(found);
                let Candidate { faces, kind } = residual.candidates.choices[choice as usize];
                let mut score = base
                    + scores.of_taking(kind, state.copies(&residual.takings[found]))
                    + substitute(state, waived, [faces, wanted], scores)
                    + cell.spend(state, faces, scores);
                cell.refund(state, faces);
                substitute(state, waived, [wanted, faces], scores);
                let mut lookahead = mark.lookahead;
                if let Some(looker) = &mut looker {
                    score -= lookahead;
                    if !std::mem::replace(has_chains, true) {
                        nodes += looker.count_chains(state);
                    }
                    if score + looker.average() + MAX_LOOKAHEAD_GAIN <= shortlist.threshold() {
                        return;
                    }
                    lookahead = looker.of_child(state, &faces);
                    (score, nodes) = (score + lookahead, nodes + looker.cost_of_child());
                }
                if score > shortlist.threshold() {
                    let hash = mark.hash.wrapping_add(cell.hash(kind, faces, wanted));
                    let choices = [choice, NO_CHOICE];
                    shortlist.push(Child { score, lookahead, hash, parent: *index, choices });
                }
            },
        );
        nodes + sieved / SIEVED_PER_NODE
    }

    #[inline(always)]
    fn expand_pair<C: Small>(
        &self,
        &(ref second, [side, next_side]): &(CellRule<S>, [usize; 2]),
        &mut Parent { ref mut state, mark, index, .. }: &mut Parent<C>,
        lookup: Lookup,
        shortlist: &mut Shortlist,
    ) -> usize {
        let Self { residual, scores, first, .. } = self;
        let candidates = &residual.candidates;
        let (wanted, beyond) = (first.wanted(state), second.wanted(state));
        let wanted_after = |faces: Faces<S>| -> Faces<S> {
            std::array::from_fn(|at| if at == next_side { faces[side] } else { beyond[at] })
        };
        let start = wanted_after([0; S]);
        let (pair, step) =
            (candidates.pair(start[0], start[1]), [residual.tokens(), 1, 0][next_side]);
        let sequels = |shared: Token| candidates.of_pair(pair + step * usize::from(shared));
        // Children differ most in how common the value between the two cells is.
        let optimistic = mark.score
            + first.optimistic(state, wanted, 0, scores)
            + second.optimistic(state, beyond, 1 << next_side, scores);
        let allowance = optimistic + 2 * scores.best_taking - shortlist.threshold();
        if allowance <= 0 {
            return 0;
        }
        let (mut sieved, mut nodes) = (0, 0);
        state.each_available(
            lookup.range(candidates, wanted),
            #[inline(always)]
            |state: &State<C>, choice: usize| {
                sieved += 1;
                let shared = candidates.choices[choice].faces[side];
                state.may_have_any(&sequels(shared))
                    & (scores.ln[state.held(shared) - 1] < allowance)
            },
            #[inline(always)]
            |state, choice| {
                let Candidate { faces, kind } = candidates.choices[choice];
                let next_wanted = wanted_after(faces);
                let score = mark.score
                    + scores.of_taking(kind, state.copies(&residual.takings[choice]))
                    + first.spend(state, faces, scores);
                nodes += 1;
                state.each_available(
                    sequels(faces[side]),
                    |_, _| true,
                    #[inline(always)]
                    |state, next_choice| {
                        nodes += 1;
                        let next = candidates.choices[next_choice];
                        let copies = state.copies(&residual.takings[next_choice])
                            - usize::from(next.kind == kind);
                        if copies == 0 || second.mismatches(next.faces, next_wanted) != 0 {
                            return;
                        }
                        let score = score
                            + scores.of_taking(next.kind, copies)
                            + second.spend(state, next.faces, scores);
                        second.refund(state, next.faces);
                        if score > shortlist.threshold() {
                            let hash = (mark.hash)
                                .wrapping_add(first.hash(kind, faces, wanted))
                                .wrapping_add(second.hash(next.kind, next.faces, next_wanted));
                            let choices = [choice as u32, next_choice as u32];
                            shortlist.push(Child {
                                score,
                                lookahead: mark.lookahead,
                                hash,
                                parent: index,
                                choices,
                            });
                        }
                    },
                );
                first.refund(state, faces);
            },
        );
        nodes + sieved / SIEVED_PER_NODE
    }

    /// Turns a copy of a parent into its child.
    #[inline(always)]
    pub fn lay<C: Small>(&self, state: &mut State<C>, choices: Choices) {
        lay(self.residual, self.scores, &self.first, state, choices[0]);
        if let Some((second, _)) = self.second.as_ref().filter(|_| S == 3) {
            lay(self.residual, self.scores, second, state, choices[1]);
        }
    }
}

/// Lays a choice on a cell. Returns what that adds to the score, and to the hash.
#[inline(always)]
pub fn lay<const S: usize, C: Small>(
    residual: &Residual<S>,
    scores: &Scores,
    cell: &CellRule<S>,
    state: &mut State<C>,
    choice: u32,
) -> (Score, u32) {
    let Candidate { faces, kind } = residual.candidates.choices[choice as usize];
    let (wanted, taking) = (cell.wanted(state), &residual.takings[choice as usize]);
    let mut gain = scores.of_taking(kind, state.copies(taking));
    if scores.penalty.is_some() {
        let mismatches = cell.mismatches(faces, wanted);
        gain += substitute(state, mismatches, [faces, wanted], scores)
            - scores.charge(mismatches.count_ones());
    }
    gain += cell.spend(state, faces, scores);
    cell.open_edges(state, faces);
    state.take(taking);
    (gain, cell.hash(kind, faces, wanted))
}

/// Whether a beam that allows mismatches may lay a choice on a cell.
pub fn admits<const S: usize, C: Small>(
    residual: &Residual<S>,
    cell: &CellRule<S>,
    state: &State<C>,
    choice: usize,
) -> bool {
    let faces = residual.candidates.choices[choice].faces;
    state.has(choice)
        && cell.mismatches(faces, cell.wanted(state)) & cell.rigid == 0
        && !wastes_the_rim(residual, cell, faces)
        && residual.candidates.allows(choice, cell.lead)
}

#[inline(always)]
fn wastes_the_rim<const S: usize>(
    residual: &Residual<S>,
    cell: &CellRule<S>,
    faces: Faces<S>,
) -> bool {
    S == 4 && set_of(faces.map(|token| Some(token) == residual.reserved)) & !cell.rigid != 0
}
