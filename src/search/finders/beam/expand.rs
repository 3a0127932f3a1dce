//! From a state to its scored children.

use super::cell::{Cell, Lookup, Sides, set_of, substitute};
use super::history::{Choices, NO_CHOICE};
use super::rest::Rest;
use super::score::{Score, Scores};
use super::shortlist::{Child, Shortlist};
use super::states::{Mark, Small, State};

/// A state and its place in its generation. Expanding changes it, and changes it back.
pub struct Parent<'a, C> {
    pub state: State<'a, C>,
    pub mark: Mark,
    pub index: u32,
}

/// The cell or two that a generation fills.
pub struct Stride<'a, const S: usize> {
    rest: &'a Rest<'a, S>,
    scores: &'a Scores<'a>,
    pub first: Cell<S>,
    /// A cell that closes a hexagon. Few children survive it, so it is filled before any cut.
    second: Option<Cell<S>>,
}

/// What expanding cost, and the most that a child gained on its parent before penalties.
pub struct Yield {
    pub nodes: usize,
    pub best_gain: Score,
}

impl<'a, const S: usize> Stride<'a, S> {
    pub fn at(depth: usize, rest: &'a Rest<'a, S>, scores: &'a Scores<'a>) -> Self {
        let is_tight = |cell: &Cell<S>| cell.constrained & 0b11 == 0b11;
        let first = Cell::new(rest, depth);
        let may_pair = S == 3 && scores.penalty.is_none() && !is_tight(&first);
        let second = (may_pair && depth + 1 < rest.steps.len()).then(|| Cell::new(rest, depth + 1));
        Self { rest, scores, first, second: second.filter(is_tight) }
    }

    pub fn cells(&self) -> usize {
        1 + usize::from(self.second.is_some())
    }

    /// Offers the children that match on every side but the `waived` ones, and on those do not.
    #[inline(always)]
    pub fn expand<C: Small>(
        &self,
        parent: Parent<C>,
        (waived, lookup): (Sides, Lookup),
        shortlist: &mut Shortlist,
        total: &mut Yield,
    ) {
        if let Some(second) = &self.second {
            return self.expand_pair(second, parent, lookup, shortlist, total);
        }
        let (Self { rest, scores, first: cell, .. }, Parent { mut state, mark, index }) =
            (self, parent);
        let wanted = cell.wanted(&state);
        let base = mark.score - waived.count_ones() as Score * scores.penalty.unwrap_or(0);
        state.each_available(
            lookup.range(&rest.catalogue, wanted),
            #[inline(always)]
            |state, found| {
                total.nodes += 1;
                let taking = &rest.takings[found];
                let choice = taking.turns[lookup.lead];
                let entry = rest.catalogue.choices[choice as usize];
                let faces = entry.faces;
                if cell.mismatches(faces, wanted) != waived || self.wastes_the_rim(faces) {
                    return;
                }
                let mut gain = self.gain_of_taking(entry.kind, state.copies(taking));
                gain += substitute(state, waived, [faces, wanted], scores);
                gain += cell.spend(state, faces, scores);
                cell.refund(state, faces);
                substitute(state, waived, [wanted, faces], scores);
                total.best_gain = total.best_gain.max(gain);
                if base + gain > shortlist.bar() {
                    let hash = mark.hash.wrapping_add(cell.hash(entry.kind, faces, wanted));
                    let choices = [choice, NO_CHOICE];
                    shortlist.push(Child { score: base + gain, hash, parent: index, choices });
                }
            },
        );
    }

    #[inline(always)]
    fn expand_pair<C: Small>(
        &self,
        second: &Cell<S>,
        Parent { mut state, mark, index }: Parent<C>,
        lookup: Lookup,
        shortlist: &mut Shortlist,
        total: &mut Yield,
    ) {
        let Self { rest, scores, first, .. } = self;
        let catalogue = &rest.catalogue;
        let wanted = first.wanted(&state);
        state.each_available(
            lookup.range(catalogue, wanted),
            #[inline(always)]
            |state, choice| {
                total.nodes += 1;
                let entry = catalogue.choices[choice];
                first.open_edges(state, entry.faces);
                let next_wanted = second.wanted(state);
                let range = catalogue.starting_with(Some(next_wanted[0]), Some(next_wanted[1]));
                if range.len() <= 64 && state.available_in(&range) == 0 {
                    return;
                }
                let score = mark.score
                    + self.gain_of_taking(entry.kind, state.copies(&rest.takings[choice]))
                    + first.spend(state, entry.faces, scores);
                state.each_available(
                    range,
                    #[inline(always)]
                    |state, next_choice| {
                        total.nodes += 1;
                        let next = catalogue.choices[next_choice];
                        let copies = state.copies(&rest.takings[next_choice])
                            - usize::from(next.kind == entry.kind);
                        if copies == 0 || second.mismatches(next.faces, next_wanted) != 0 {
                            return;
                        }
                        let score = score
                            + self.gain_of_taking(next.kind, copies)
                            + second.spend(state, next.faces, scores);
                        second.refund(state, next.faces);
                        if score > shortlist.bar() {
                            let hash = (mark.hash)
                                .wrapping_add(first.hash(entry.kind, entry.faces, wanted))
                                .wrapping_add(second.hash(next.kind, next.faces, next_wanted));
                            let choices = [choice as u32, next_choice as u32];
                            shortlist.push(Child { score, hash, parent: index, choices });
                        }
                    },
                );
                first.refund(state, entry.faces);
            },
        );
        first.restore_edges(&mut state, wanted);
    }

    /// Turns a copy of a parent into its child.
    #[inline(always)]
    pub fn lay<C: Small>(&self, state: &mut State<C>, choices: Choices) {
        let mut lay = |cell: &Cell<S>, choice: u32| {
            let faces = self.rest.catalogue.choices[choice as usize].faces;
            if self.scores.penalty.is_some() {
                let wanted = cell.wanted(state);
                substitute(state, cell.mismatches(faces, wanted), [faces, wanted], self.scores);
            }
            cell.spend(state, faces, self.scores);
            cell.open_edges(state, faces);
            state.take(&self.rest.takings[choice as usize]);
        };
        lay(&self.first, choices[0]);
        if let Some(second) = &self.second {
            lay(second, choices[1]);
        }
    }

    #[inline(always)]
    fn gain_of_taking(&self, kind: u32, copies: usize) -> Score {
        self.scores.ln[copies] - self.scores.worth[kind as usize]
    }

    #[inline(always)]
    fn wastes_the_rim(&self, faces: [u16; S]) -> bool {
        S == 4
            && set_of(faces.map(|token| Some(token) == self.rest.reserved)) & !self.first.rigid != 0
    }
}
