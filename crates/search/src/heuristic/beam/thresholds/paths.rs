//! Boards of one depth, each as the choices that lead to it.

use std::cmp::Reverse;
use std::ops::Range;

use crate::Stop;
use crate::heuristic::beam::score::Score;

#[derive(Clone, Copy, Default)]
pub struct Rating {
    pub score: Score,
    /// The part of the score that the choices do not give.
    pub lookahead: Score,
}

pub struct Paths {
    /// Each has room for a full board, so that the memory does not grow with the depth.
    cells: usize,
    depth: usize,
    choices: Vec<u16>,
    pub ratings: Vec<Rating>,
}

impl Paths {
    pub fn bytes_each(cells: usize) -> usize {
        cells * size_of::<u16>() + size_of::<Rating>()
    }

    /// The empty board alone.
    pub fn start(cells: usize) -> Self {
        Self { cells, depth: 0, choices: vec![0; cells], ratings: vec![Rating::default()] }
    }

    pub fn clear(&mut self, depth: usize) {
        (self.cells, self.depth) = (self.cells.max(depth), depth);
        self.choices.clear();
        self.ratings.clear();
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        let reserved = self.choices.try_reserve_exact(more * self.cells);
        reserved.and(self.ratings.try_reserve_exact(more)).map_err(|_| Stop::Memory)
    }

    /// Adds a path that comes in two parts.
    pub fn push(&mut self, parts: [&[u16]; 2], rating: Rating) {
        parts.into_iter().for_each(|part| self.choices.extend_from_slice(part));
        self.ratings.push(rating);
        self.choices.resize(self.len() * self.cells, 0);
    }

    pub fn len(&self) -> usize {
        self.ratings.len()
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    #[inline]
    pub fn path(&self, index: usize) -> &[u16] {
        &self.choices[index * self.cells..][..self.depth]
    }

    /// The one with the best score.
    pub fn leader(&self) -> usize {
        (0..self.len()).max_by_key(|&index| self.ratings[index].score).unwrap_or(0)
    }

    /// Ranges of about `size` paths, by their best score, highest first.
    pub fn tasks(&self, size: usize) -> Vec<Range<usize>> {
        let size = size.min(self.len().div_ceil(256));
        let range = |start: usize| start..self.len().min(start + size);
        let mut tasks: Vec<_> = (0..self.len()).step_by(size).map(range).collect();
        let best = |task: &Range<usize>| self.ratings[task.clone()].iter().map(|it| it.score).max();
        tasks.sort_by_cached_key(|task| Reverse(best(task)));
        tasks
    }
}
