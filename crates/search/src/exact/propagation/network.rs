//! The constraint network: what never changes during a search.
//!
//! The empty cells are numbered in order, and a set of them is a bit set of several words. The
//! state of a search has one *row* for each of those words. A row holds that word of the set of
//! possible cells for each pose, then for each value on each side, then for each kind.

use std::ops::Range;

use crate::presolve::Coarse;
use crate::{Arena, Faces, Instance, Rank, Stop};
use puzzle::{Board, turned};

pub const WORD: usize = u64::BITS as usize;

/// The cells of one word whose neighbours across a side lie in one word, at one distance.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub cells: u64,
    pub side: usize,
    pub from: usize,
    /// Rotating a word left by this moves a neighbour's bit to its cell's position.
    pub rotation: u32,
}

/// The cells of one word.
#[derive(Clone, Copy)]
pub struct Word<'a, const S: usize> {
    pub cells: u64,
    /// For each side: the cells that have an empty neighbour there.
    pub inner: [u64; S],
    /// For each side: the cells that have a free face there.
    pub free: [u64; S],
    pub links: &'a [Link],
}

pub struct Network<'a, const S: usize> {
    pub instance: &'a Instance<'a, S>,
    pub lone: Option<Rank>,
    /// The board's number for each empty cell.
    pub cells: &'a [usize],
    pub words: &'a [Word<'a, S>],
    /// The faces of each pose, grouped by kind.
    pub poses: &'a [Faces<S>],
    /// For each kind, and for the end: the index of its first pose.
    first_poses: &'a [usize],
    pub values: usize,
}

impl<'a, const S: usize> Network<'a, S> {
    pub fn new(
        Coarse { instance, lone, .. }: Coarse<'a, S>,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let empty = (0..instance.board.cells()).filter(|&cell| instance.placed_on(cell).is_none());
        let cells = &*arena.collect(instance.empty_cells, empty)?;
        let blank = Word { cells: 0, inner: [0; S], free: [0; S], links: &[] };
        let words = arena.filled(cells.len().div_ceil(WORD), blank)?;
        for (index, word) in words.iter_mut().enumerate() {
            *word = Word::new(instance, cells, index, arena)?;
        }

        let first_poses = arena.filled(instance.kinds.len() + 1, 0)?;
        let poses = arena.filled(S * instance.kinds.len(), [0; S])?;
        let mut len = 0;
        for (kind, end) in instance.kinds.iter().zip(&mut first_poses[1..]) {
            for turn in 0..if instance.turns { kind.distinct_turns() } else { 1 } {
                (poses[len], len) = (turned(kind.faces, turn), len + 1);
            }
            *end = len;
        }
        let values = instance.values.len();
        Ok(Self { instance, lone, cells, words, poses: &poses[..len], first_poses, values })
    }

    #[inline(always)]
    pub fn kinds(&self) -> usize {
        self.instance.kinds.len()
    }

    #[inline(always)]
    pub fn poses_of(&self, kind: usize) -> Range<usize> {
        self.first_poses[kind]..self.first_poses[kind + 1]
    }

    pub fn kind_of(&self, pose: usize) -> usize {
        self.first_poses.partition_point(|&first| first <= pose) - 1
    }

    /// The positions in a row of the cells that may show each value on a side.
    #[inline(always)]
    pub fn shown(&self, side: usize) -> Range<usize> {
        let start = self.poses.len() + side * self.values;
        start..start + self.values
    }

    /// The position in a row of the cells that may take a kind.
    #[inline(always)]
    pub fn places(&self, kind: usize) -> usize {
        self.poses.len() + S * self.values + kind
    }

    #[inline(always)]
    pub fn row_len(&self) -> usize {
        self.places(self.kinds())
    }

    /// Lets each cell take any pose that the rim, the placed pieces and `allows` leave it.
    pub fn open(&self, rows: &mut [u64], allows: impl Fn(usize, usize, Rank) -> bool) {
        for (row, word) in rows.chunks_exact_mut(self.row_len()).zip(self.words) {
            row.fill(word.cells);
            row[self.shown(0).start..self.places(0)].fill(0);
        }
        for (index, &cell) in self.cells.iter().enumerate() {
            let (word, bit) = (index / WORD, 1 << (index % WORD));
            for (side, wanted) in self.instance.wanted_around(cell).into_iter().enumerate() {
                let is_free = self.words[word].free[side] & bit != 0;
                let shown = &mut rows[word * self.row_len()..][self.shown(side)];
                for (shown, rank) in shown.iter_mut().zip(0..) {
                    let fits = wanted.map_or(is_free || Some(rank) != self.lone, |w| w == rank);
                    *shown |= if fits && allows(cell, side, rank) { bit } else { 0 };
                }
            }
        }
    }

    /// The same placement on the turned board.
    pub fn turn(&self, (cell, pose): (usize, usize), turn: usize) -> (usize, usize) {
        let poses = self.poses_of(self.kind_of(pose));
        let board: Board<S> = self.instance.board;
        (board.turn_cell(cell, turn), poses.start + (pose - poses.start + turn) % poses.len())
    }
}

impl<'a, const S: usize> Word<'a, S> {
    fn new(
        instance: &Instance<S>,
        cells: &[usize],
        word: usize,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let (links, mut len) = (arena.filled(S * WORD, Link::default())?, 0);
        let mut this = Self { cells: 0, inner: [0; S], free: [0; S], links: &[] };
        for (bit, &cell) in cells[word * WORD..].iter().take(WORD).enumerate() {
            this.cells |= 1 << bit;
            for (side, neighbour) in instance.board.neighbours(cell).into_iter().enumerate() {
                this.free[side] |= u64::from(neighbour.is_none() && instance.rim.is_none()) << bit;
                let Some(other) = neighbour.and_then(|other| cells.binary_search(&other).ok())
                else {
                    continue;
                };
                this.inner[side] |= 1 << bit;
                let (from, rotation) = (other / WORD, ((WORD + bit - other % WORD) % WORD) as u32);
                let is_alike =
                    |link: &Link| (link.side, link.from, link.rotation) == (side, from, rotation);
                let place = links[..len].iter().position(is_alike).unwrap_or(len);
                links[place] = Link { cells: links[place].cells | 1 << bit, side, from, rotation };
                len = len.max(place + 1);
            }
        }
        Ok(Self { links: &links[..len], ..this })
    }
}

/// The set bits of a word, lowest first.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The cells that lie in more than one of the sets.
#[inline(always)]
pub fn several(sets: &[u64]) -> u64 {
    sets.iter().fold((0, 0), |(one, several), &cells| (one | cells, several | one & cells)).1
}

/// Propagation has shown that no solution lies below the current node.
pub struct Conflict;
