//! The best children of a generation, each once, in the order of their parents.

use super::history::Choices;
use super::score::{DEAD, Score};
use super::states::Mark;
use crate::{Arena, Stop};

#[derive(Clone, Copy, Default)]
pub struct Child {
    pub score: Score,
    pub lookahead: Score,
    pub hash: u32,
    pub parent: u32,
    pub choices: Choices,
}

impl Child {
    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark { score: self.score, lookahead: self.lookahead, hash: self.hash, link: 0 }
    }
}

pub struct Shortlist<'a> {
    children: &'a mut [Child],
    len: usize,
    width: usize,
    /// A child must score more than this.
    threshold: Score,
    /// Scores while cutting; a hash table of places while merging twins.
    scratch: &'a mut [i32],
}

impl<'a> Shortlist<'a> {
    pub const BYTES_PER_CHILD: usize = size_of::<Child>() + size_of::<i32>();

    pub fn room_for(width: usize) -> usize {
        2 * width + 16
    }

    pub fn new(width: usize, arena: &'a Arena) -> Result<Self, Stop> {
        let room = Self::room_for(width);
        let (children, scratch) = (arena.filled(room, Child::default())?, arena.filled(room, 0)?);
        Ok(Self { children, len: 0, width, threshold: DEAD, scratch })
    }

    /// Empties the list, which will keep `width` children: at most as many as it was made for.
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
            self.cut();
        }
    }

    /// Keeps the `width` best. Among equals, the earlier stay.
    pub fn cut(&mut self) {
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

    /// Keeps the better of two children with one hash. A few pairs escape, which costs little.
    pub fn merge_twins(&mut self) {
        let table = &mut self.scratch[..2 * self.len];
        table.fill(-1);
        let mut kept = 0;
        for index in 0..self.len {
            let child = self.children[index];
            let place = &mut table[((u64::from(child.hash) * table.len() as u64) >> 32) as usize];
            match self.children.get_mut(*place as usize) {
                Some(twin) if twin.hash == child.hash => {
                    if child.score > twin.score {
                        *twin = child;
                    }
                }
                _ => {
                    *place = kept as i32;
                    self.children[kept] = child;
                    kept += 1;
                }
            }
        }
        self.len = kept;
    }
}
