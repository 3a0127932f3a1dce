//! Strings the cells of a ring into chains.

use std::array::from_fn;

use crate::heuristic::beam::chains::Across;
use crate::heuristic::beam::residual::{Residual, set_of};
use crate::order::Side;

/// A longer ring would cost more than it tells.
const MAX_LINKS: usize = 64;

/// What a side of a link is. The role decides the weight of the face on that side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The side asks for a token. The number is its index in the list of known sides.
    Known(usize),
    Opened,
    Free,
    /// The side touches the previous link or the next.
    Shared,
}

/// One cell of a chain. The entry of the first link and the exit of the last are ordinary sides,
/// and every other entry and exit is [`Role::Shared`].
#[derive(Clone, Copy)]
pub struct Link {
    pub entry: Role,
    pub exit: Role,
    pub third: Role,
    /// How many sides clockwise of the exit the entry is: 1 or 2.
    pub entry_after_exit: usize,
}

impl Link {
    /// How many sides clockwise of the exit the third side is.
    #[inline(always)]
    pub fn third_after_exit(&self) -> usize {
        3 - self.entry_after_exit
    }
}

/// Returns the links once `depth` steps are filled, chain after chain, and their known sides.
pub fn of<const S: usize>(
    residual: &Residual<S>,
    across: &[[Option<Across>; S]],
    depth: usize,
) -> (Vec<Link>, Vec<Side>) {
    let (geometry, mut known) = (Geometry { residual, across, depth }, Vec::new());
    let link = |(step, entry, exit): Passage| {
        let mut role = |side: usize| match residual.steps[step].sides[side] {
            _ if Some(side) == entry || Some(side) == exit => Role::Shared,
            Side::Free => Role::Free,
            wanted if geometry.known(step) >> side & 1 == 1 => {
                known.push(wanted);
                Role::Known(known.len() - 1)
            }
            _ => Role::Opened,
        };
        let out = exit.unwrap_or(entry.map_or(0, |side| (side + 1) % 3));
        let entry_after_exit = entry.map_or(1, |side| (side + 3 - out) % 3);
        let [exit, entry, third] = [0, 1, 2].map(|nth| role((out + nth * entry_after_exit) % 3));
        Link { entry, exit, third, entry_after_exit }
    };
    (geometry.passages().into_iter().map(link).collect(), known)
}

/// The cells from `depth` on, which are empty.
struct Geometry<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    across: &'a [[Option<Across>; S]],
    depth: usize,
}

/// A step, and its sides towards the link before and the link after.
type Passage = (usize, Option<usize>, Option<usize>);

impl<const S: usize> Geometry<'_, S> {
    fn passages(&self) -> Vec<Passage> {
        let (edges, steps) = (self.edges(), self.depth..self.across.len());
        let degree = |step: usize| edges[step].iter().filter(|&&is_edge| is_edge).count();
        let (mut is_taken, mut links) = (vec![false; edges.len()], Vec::new());
        // Chains that have an end are followed from it. A closed ring is cut anywhere.
        let ends = steps.clone().filter(|&step| degree(step) == 1);
        for start in ends.chain(steps.filter(|&step| self.known(step) != 0)) {
            let (mut chain, mut next) = (Vec::<Passage>::new(), Some((start, None)));
            while let Some((step, entry)) = next.filter(|&(step, _)| !is_taken[step]) {
                is_taken[step] = true;
                let way = (0..S).filter(|&side| edges[step][side]).find_map(|side| {
                    Some((side, self.empty_across(step, side).filter(|to| !is_taken[to.depth()])?))
                });
                chain.push((step, entry, way.map(|(side, _)| side)));
                next = way.map(|(_, to)| (to.depth(), Some(to.side())));
            }
            chain.truncate(MAX_LINKS - links.len());
            links.extend_from_slice(self.trimmed(&mut chain));
        }
        links
    }

    /// Drops the cells with no known side from both ends of a chain, since any piece would fit them.
    fn trimmed<'p>(&self, passages: &'p mut [Passage]) -> &'p [Passage] {
        let is_known = |&(step, ..): &Passage| self.known(step) != 0;
        let (first, last) =
            (passages.iter().position(is_known), passages.iter().rposition(is_known));
        let Some((first, last)) = first.zip(last) else { return &[] };
        (passages[first].1, passages[last].2) = (None, None);
        &passages[first..=last]
    }

    /// For each side of each step, whether it joins two empty cells and has an end on a filled one.
    fn edges(&self) -> Vec<[bool; S]> {
        let mut edges = vec![[false; S]; self.across.len()];
        for start in self.depth..self.across.len() {
            let known = (0..S).filter(|side| self.known(start) >> side & 1 == 1);
            // Leaving each cell by the side next to the one entered goes round a corner.
            for (side, way) in known.flat_map(|side| [(side, 1), (side, S - 1)]) {
                let (mut step, mut side) = (start, (side + way) % S);
                while let Some(next) = self.empty_across(step, side) {
                    (edges[step][side], edges[next.depth()][next.side()]) = (true, true);
                    (step, side) = (next.depth(), (next.side() + way) % S);
                }
            }
        }
        edges
    }

    fn empty_across(&self, step: usize, side: usize) -> Option<Across> {
        self.across[step][side].filter(|other| other.depth() >= self.depth)
    }

    /// The sides of a step that touch a filled cell, one bit each.
    fn known(&self, step: usize) -> u32 {
        let sides = self.residual.steps[step].sides;
        set_of::<S>(from_fn(|side| {
            sides[side] != Side::Free && self.empty_across(step, side).is_none()
        }))
    }
}
