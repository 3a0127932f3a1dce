//! The best children of a generation, without duplicates, in the order of their parents.

use super::history::Choices;
use super::log_score::{DEAD, Score};
use super::states::Header;
use crate::{Arena, Stop};

#[derive(Clone, Copy, Default)]
pub struct Child {
    pub score: Score,
    pub lookahead: Score,
    pub hash: u32,
    /// The parent's position in its generation.
    pub parent: u32,
    pub choices: Choices,
}

impl Child {
    #[inline(always)]
    pub fn header(&self) -> Header {
        Header { score: self.score, lookahead: self.lookahead, hash: self.hash, link: 0 }
    }
}

pub struct Shortlist<'a> {
    children: &'a mut [Child],
    len: usize,
    width: usize,
    /// A child must score more than this to be listed.
    threshold: Score,
    /// Working memory: the scores in `keep_best`, and a hash table in `merge_duplicates`.
    scratch: &'a mut [i32],
}

impl<'a> Shortlist<'a> {
    pub const BYTES_PER_CHILD: usize = size_of::<Child>() + size_of::<i32>();

    /// How many children the list holds before it drops the worst.
    pub fn room_for(width: usize) -> usize {
        2 * width + 16
    }

    pub fn new(width: usize, arena: &'a Arena) -> Result<Self, Stop> {
        let room = Self::room_for(width);
        let (children, scratch) = (arena.filled(room, Child::default())?, arena.filled(room, 0)?);
        Ok(Self { children, len: 0, width, threshold: DEAD, scratch })
    }

    /// Empties the list. `width` must be no more than the width that the list was made for.
    pub fn restart(&mut self, width: usize, threshold: Score) {
        (self.len, self.width, self.threshold) = (0, width, threshold);
    }

    #[inline(always)]
    pub fn threshold(&self) -> Score {
        self.threshold
    }

    pub fn children(&self) -> &[Child] {
        &self.children[..self.len]
    }

    #[inline(always)]
    pub fn push(&mut self, child: Child) {
        self.children[self.len] = child;
        self.len += 1;
        if self.len == Self::room_for(self.width) {
            self.keep_best();
        }
    }

    /// Drops all but the `width` best children. Among equals, the earlier ones stay.
    #[inline(never)]
    pub fn keep_best(&mut self) {
        if self.len <= self.width {
            return;
        }
        let scores = &mut self.scratch[..self.len];
        scores.iter_mut().zip(&*self.children).for_each(|(score, child)| *score = child.score);
        let (_, &mut threshold, better) = scores.select_nth_unstable(self.len - self.width);
        let mut equals = 1 + better.iter().filter(|&&score| score == threshold).count();
        let mut kept = 0;
        for index in 0..self.len {
            let child = self.children[index];
            let stays_as_equal = (child.score == threshold) & (equals > 0);
            equals -= usize::from(stays_as_equal);
            self.children[kept] = child;
            kept += usize::from((child.score > threshold) | stays_as_equal);
        }
        (self.len, self.threshold) = (kept, threshold);
    }

    /// Keeps the better of any two children with the same hash. A collision in the table lets a few
    /// duplicates through, which costs little.
    pub fn merge_duplicates(&mut self) {
        let table = &mut self.scratch[..2 * self.len];
        table.fill(-1);
        let mut kept = 0;
        for index in 0..self.len {
            let child = self.children[index];
            let entry = &mut table[((u64::from(child.hash) * table.len() as u64) >> 32) as usize];
            match self.children.get_mut(*entry as usize) {
                Some(duplicate) if duplicate.hash == child.hash => {
                    if child.score > duplicate.score {
                        *duplicate = child;
                    }
                }
                _ => {
                    *entry = kept as i32;
                    self.children[kept] = child;
                    kept += 1;
                }
            }
        }
        self.len = kept;
    }
}
