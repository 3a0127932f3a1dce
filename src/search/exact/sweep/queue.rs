//! Cutting a tree into parts, and adding their results up in order.
//!
//! Parts may finish in any order, but only an unbroken run from the first is ever counted. So the
//! total and the place reached do not depend on how many threads took part.

use crate::puzzle::Shard;
use crate::random::scramble;
use crate::search::exact::engine::Engine;
use crate::search::exact::walk::{Rest, Walk};
use crate::search::{Arena, End, Faces, Proof, Stock, Stop, Tally};

/// Where a tree is cut.
#[derive(Clone, Copy)]
pub struct Cut {
    /// A part is the subtree of a node this deep.
    pub depth: usize,
    pub shard: Shard,
    pub shard_depth: usize,
    /// If the next such node is further off than this, a part without a subtree is issued.
    pub stride: u64,
}

/// A node, its subtree if it is deep enough, and the walk from there to the next part.
#[derive(Clone, Copy, Default)]
struct Part {
    depth: usize,
    nodes: u64,
    is_last: bool,
    tally: Option<Tally>,
}

pub struct Queue<'a, const S: usize> {
    stock: &'a Stock<'a, S>,
    cursor: Walk<'a, S>,
    cut: Cut,
    /// Rings, by ticket. The place of ticket `issued` holds where the cursor stands.
    parts: &'a mut [Part],
    paths: &'a mut [Faces<S>],
    issued: u64,
    counted: u64,
    is_cursor_spent: bool,
    /// The totals of the counted parts.
    pub solutions: u64,
    pub nodes: u64,
    /// No part is counted that would take `nodes` past this.
    pub budget: u64,
    at_most: u64,
    pub end: Option<End>,
}

impl<'a, const S: usize> Queue<'a, S> {
    /// Stands at `path`.
    pub fn new(
        stock: &'a Stock<'a, S>,
        cursor: Walk<'a, S>,
        cut: Cut,
        path: &[Faces<S>],
        at_most: u64,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let deepest = cut.depth.max(path.len()).max(1);
        let window = ((1 << 16) / deepest).clamp(2, 1024);
        let (parts, paths) =
            (arena.filled(window, Part::default())?, arena.filled(window * deepest, [0; S])?);
        parts[0].depth = path.len();
        paths[..path.len()].copy_from_slice(path);
        Ok(Self {
            stock,
            cursor,
            cut,
            parts,
            paths,
            issued: 0,
            counted: 0,
            is_cursor_spent: false,
            solutions: 0,
            nodes: 0,
            budget: 0,
            at_most,
            end: None,
        })
    }

    /// Forgets the parts that were not counted, and gets ready to issue them again.
    pub fn rewind(&mut self, budget: u64) {
        let span = self.span(self.counted);
        self.is_cursor_spent = self.cursor.seek(&self.paths[span]) == Rest::Exhausted;
        (self.issued, self.budget) = (self.counted, budget);
        self.end = self.is_cursor_spent.then_some(End::Complete(Proof::Exhausted));
        self.note_cursor();
    }

    /// The first node that is not counted yet.
    pub fn place(&self) -> &[Faces<S>] {
        &self.paths[self.span(self.counted)]
    }

    pub fn has_parts(&self) -> bool {
        self.end.is_none() && !self.is_cursor_spent
    }

    pub fn is_full(&self) -> bool {
        self.issued - self.counted + 1 == self.parts.len() as u64
    }

    /// Issues the next part: its ticket, and the path to its subtree if it has one.
    pub fn issue(&mut self) -> (u64, Option<&[Faces<S>]>) {
        let (ticket, has_subtree) = (self.issued, self.is_on_part());
        let before = self.cursor.nodes();
        loop {
            let is_leaf = self.cursor.depth() >= self.cut.depth || self.is_foreign();
            let rest = if is_leaf { self.cursor.skip_subtree() } else { self.cursor.step() };
            self.is_cursor_spent = rest == Rest::Exhausted;
            if self.is_cursor_spent
                || self.is_on_part()
                || self.cursor.nodes() - before >= self.cut.stride
            {
                break;
            }
        }
        let part = &mut self.parts[self.ring(ticket)];
        (part.nodes, part.is_last) = (self.cursor.nodes() - before, self.is_cursor_spent);
        self.issued += 1;
        self.note_cursor();
        (ticket, has_subtree.then(|| &self.paths[self.span(ticket)]))
    }

    /// Takes a part's result, and counts every part that it no longer holds up.
    pub fn hand_in(&mut self, ticket: u64, tally: Tally, nodes: u64) {
        let part = &mut self.parts[self.ring(ticket)];
        (part.tally, part.nodes) = (Some(tally), part.nodes + nodes);
        while self.end.is_none() {
            let part = self.parts[self.ring(self.counted)];
            let Some(tally) = part.tally else { return };
            self.end = match tally.end {
                End::Stopped(_) => Some(tally.end),
                _ if self.nodes + part.nodes > self.budget => Some(End::Stopped(Stop::Nodes)),
                _ => self.count(part, tally),
            };
        }
    }

    fn count(&mut self, part: Part, tally: Tally) -> Option<End> {
        self.solutions = self.solutions.saturating_add(tally.solutions).min(self.at_most);
        self.nodes += part.nodes;
        self.counted += 1;
        if tally.end == End::Enough || self.solutions == self.at_most {
            return Some(End::Enough);
        }
        part.is_last.then_some(End::Complete(Proof::Exhausted))
    }

    fn is_on_part(&self) -> bool {
        self.cursor.depth() >= self.cut.depth && !self.is_foreign()
    }

    /// Nodes are dealt to the shards by a hash of their values. Stored shards rely on it.
    fn is_foreign(&self) -> bool {
        let Cut { shard, shard_depth, .. } = self.cut;
        if shard.count == 1 || self.cursor.depth() != shard_depth {
            return false;
        }
        let values = self.cursor.path().flat_map(|faces| self.stock.piece(faces));
        let hash =
            values.fold(0, |hash: u64, value| scramble(hash.wrapping_add(1) ^ u64::from(value)));
        hash % shard.count != shard.index
    }

    fn note_cursor(&mut self) {
        self.parts[self.ring(self.issued)] = Part { depth: self.cursor.depth(), ..Part::default() };
        let span = self.span(self.issued);
        self.paths[span]
            .iter_mut()
            .zip(self.cursor.path())
            .for_each(|(place, faces)| *place = faces);
    }

    fn ring(&self, ticket: u64) -> usize {
        (ticket % self.parts.len() as u64) as usize
    }

    fn span(&self, ticket: u64) -> std::ops::Range<usize> {
        let start = self.ring(ticket) * (self.paths.len() / self.parts.len());
        start..start + self.parts[self.ring(ticket)].depth
    }
}
