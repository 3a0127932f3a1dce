//! The branches on the way to the current node, from which another run rebuilds the search.

use crate::{Arena, Stop};

/// A pose that was laid on a cell, or forbidden there.
#[derive(Clone, Copy, Default)]
pub struct Branch {
    pub cell: u16,
    pub pose: u16,
    pub is_laid: bool,
}

impl Branch {
    pub fn to_word(self) -> u64 {
        u64::from(self.cell) << 17 | u64::from(self.pose) << 1 | u64::from(self.is_laid)
    }

    pub fn from_word(word: u64) -> Self {
        Self { cell: (word >> 17) as u16, pose: (word >> 1) as u16, is_laid: word & 1 == 1 }
    }
}

pub struct Trail<'a> {
    /// A path branches at most once on each pose of each cell, which bounds its length.
    branches: &'a mut [Branch],
    len: usize,
    /// For each depth: the index of the branch that laid a pose there.
    laid_at: &'a mut [usize],
}

impl<'a> Trail<'a> {
    pub fn new(cells: usize, poses: usize, arena: &'a Arena) -> Result<Self, Stop> {
        if cells.max(poses) > usize::from(u16::MAX) {
            return Err(Stop::Memory);
        }
        let branches = arena.filled(cells * poses, Branch::default())?;
        Ok(Self { branches, len: 0, laid_at: arena.filled(cells, 0)? })
    }

    #[inline(always)]
    pub fn push(&mut self, depth: usize, (cell, pose): (usize, usize), is_laid: bool) {
        if is_laid {
            self.laid_at[depth] = self.len;
        }
        self.branches[self.len] = Branch { cell: cell as u16, pose: pose as u16, is_laid };
        self.len += 1;
    }

    /// Takes back the pose laid at `depth`, and every later branch.
    #[inline(always)]
    pub fn undo_to(&mut self, depth: usize) {
        self.len = self.laid_at[depth];
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}
