//! Enforces the number of pieces of each kind, by Régin's global cardinality constraint.
//!
//! Every piece needs a cell of its own, which makes a matching. A kind can take a cell that is
//! matched to another kind only if the two lie on a cycle of such moves, that is, in one strongly
//! connected component.

use super::branching::Weights;
use super::network::{Conflict, Network, WORD, bits};
use crate::{Arena, Stop};

const NO_KIND: usize = usize::MAX;

/// The matching is repaired from node to node. Backtracking only adds possible cells, so it never
/// has to be undone.
pub struct Matching<'a> {
    words: usize,
    /// For each kind and word: the cells that are matched to the kind.
    owned: &'a mut [u64],
    /// For each cell: the kind that is matched to it, or [`NO_KIND`].
    owner: &'a mut [usize],
    /// For each kind: the number of its pieces that have no cell.
    missing: &'a mut [u32],
    /// For each word: the cells that the current graph search has not met.
    unseen: &'a mut [u64],
    /// The queue of the search for a free cell, or the stack of the search for components.
    kinds: &'a mut [usize],
    /// For each kind: the kind from which the graph search reached it, and through which cell.
    reached: &'a mut [(usize, usize)],
    /// For each component that may still grow: where it starts on the stack.
    starts: &'a mut [usize],
    /// For each such component, and one more, word by word: the cells of the kinds below its start.
    below: &'a mut [u64],
}

impl<'a> Matching<'a> {
    pub fn new<const S: usize>(network: &Network<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let (words, kinds) = (network.words.len(), network.kinds());
        Ok(Self {
            words,
            owned: arena.filled(kinds * words, 0)?,
            owner: arena.filled(network.cells.len(), NO_KIND)?,
            missing: arena.filled_with(kinds, |kind| network.instance.kinds[kind].count)?,
            unseen: arena.filled(words, 0)?,
            kinds: arena.filled(kinds, 0)?,
            reached: arena.filled(kinds, (0, 0))?,
            starts: arena.filled(kinds, 0)?,
            below: arena.filled((kinds + 1) * words, 0)?,
        })
    }

    /// Restricts each kind to the cells that it has in some matching.
    #[inline(always)]
    pub fn filter<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &mut [u64],
        is_stale: &mut [bool],
        weights: &mut Weights,
    ) -> Result<(), Conflict> {
        let mut is_whole = true;
        for kind in 0..network.kinds() {
            for word in 0..self.words {
                let owned = &mut self.owned[kind * self.words + word];
                for bit in bits(*owned & !rows[word * network.row_len() + network.places(kind)]) {
                    *owned ^= 1 << bit;
                    self.owner[word * WORD + bit] = NO_KIND;
                    self.missing[kind] += 1;
                }
            }
            is_whole &= self.missing[kind] == 0;
        }
        for kind in (0..network.kinds()).filter(|_| !is_whole) {
            while self.missing[kind] > 0 {
                self.augment(network, rows, kind, weights)?;
            }
        }
        self.split(network, rows, is_stale);
        Ok(())
    }

    /// The first possible cell of a kind that the current graph search has not met.
    #[inline(always)]
    fn next_cell<const S: usize>(
        &self,
        network: &Network<S>,
        rows: &[u64],
        kind: usize,
    ) -> Option<usize> {
        (0..self.words).find_map(|word| {
            let cells = rows[word * network.row_len() + network.places(kind)] & self.unseen[word];
            bits(cells).next().map(|bit| word * WORD + bit)
        })
    }

    #[inline(always)]
    fn meet(&mut self, kind: usize) {
        for (unseen, owned) in self.unseen.iter_mut().zip(&self.owned[kind * self.words..]) {
            *unseen &= !owned;
        }
    }

    /// Finds one more cell for a kind, breadth first. If there is none, the kinds met have more
    /// pieces than places.
    #[inline(always)]
    fn augment<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &[u64],
        first: usize,
        weights: &mut Weights,
    ) -> Result<(), Conflict> {
        self.unseen.fill(!0);
        self.meet(first);
        self.kinds[0] = first;
        let (mut head, mut len) = (0, 1);
        let (mut kind, mut cell) = loop {
            let Some(&kind) = self.kinds[..len].get(head) else {
                weights.blame_kinds(&self.kinds[..len]);
                return Err(Conflict);
            };
            match self.next_cell(network, rows, kind).map(|cell| (cell, self.owner[cell])) {
                None => head += 1,
                Some((cell, NO_KIND)) => break (kind, cell),
                Some((cell, owner)) => {
                    self.meet(owner);
                    (self.kinds[len], self.reached[owner]) = (owner, (kind, cell));
                    len += 1;
                }
            }
        };
        self.missing[first] -= 1;
        loop {
            self.owner[cell] = kind;
            self.owned[kind * self.words + cell / WORD] |= 1 << (cell % WORD);
            if kind == first {
                return Ok(());
            }
            let giver = kind;
            (kind, cell) = self.reached[giver];
            self.owned[giver * self.words + cell / WORD] ^= 1 << (cell % WORD);
        }
    }

    /// Finds the components by the path-based algorithm, and confines each kind to its own.
    #[inline(always)]
    fn split<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &mut [u64],
        is_stale: &mut [bool],
    ) {
        let (words, row_len) = (self.words, network.row_len());
        self.unseen.iter_mut().zip(network.words).for_each(|(unseen, word)| *unseen = word.cells);
        let (mut kind, mut stacked, mut open) = (NO_KIND, 0, 0);
        loop {
            let next = match kind {
                NO_KIND => {
                    (0..words).find_map(|word| Some(word * WORD + bits(self.unseen[word]).next()?))
                }
                _ => self.next_cell(network, rows, kind),
            };
            if let Some(cell) = next {
                let child = self.owner[cell];
                self.meet(child);
                (self.reached[child], self.kinds[stacked]) = ((kind, stacked), child);
                self.starts[open] = stacked;
                // A place below the newest component closes a cycle, and joins the two.
                let (top, places) =
                    (open, |word: usize| rows[word * row_len + network.places(child)]);
                while (0..words).any(|word| places(word) & self.below[open * words + word] != 0) {
                    open -= 1;
                }
                (kind, stacked, open) = (child, stacked + 1, open + 1);
                for word in 0..words {
                    self.below[open * words + word] =
                        self.below[top * words + word] | self.owned[child * words + word];
                }
                continue;
            }
            if kind == NO_KIND {
                return;
            }
            let (parent, position) = self.reached[kind];
            if self.starts[open - 1] == position {
                for word in 0..words {
                    let cells =
                        self.below[open * words + word] & !self.below[(open - 1) * words + word];
                    for &member in &self.kinds[position..stacked] {
                        let places = &mut rows[word * row_len + network.places(member)];
                        if *places & !cells != 0 {
                            (*places, is_stale[word]) = (*places & cells, true);
                            let poses = &mut rows[word * row_len..][network.poses_of(member)];
                            poses.iter_mut().for_each(|pose| *pose &= cells);
                        }
                    }
                }
                (stacked, open) = (position, open - 1);
            }
            kind = parent;
        }
    }
}
