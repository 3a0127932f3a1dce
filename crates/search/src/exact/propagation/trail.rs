//! The branches on the way to the current node, from which another run rebuilds the search.

use super::{Propagation, State, WORD};
use crate::exact::engine::{Engine, Resumable, fingerprint};
use crate::{Arena, Stop};

/// A pose that was laid on a cell, or forbidden there.
#[derive(Clone, Copy, Default)]
pub struct Branch {
    pub cell: u16,
    pub pose: u16,
    pub is_laid: bool,
}

impl Branch {
    fn to_word(self) -> u64 {
        u64::from(self.cell) << 17 | u64::from(self.pose) << 1 | u64::from(self.is_laid)
    }

    fn from_word(word: u64) -> Self {
        Self { cell: (word >> 17) as u16, pose: (word >> 1) as u16, is_laid: word & 1 == 1 }
    }
}

pub struct Trail<'a> {
    /// A path branches at most once on each pose of each cell, which bounds its length.
    branches: &'a mut [Branch],
    len: usize,
    /// By depth: the index of the branch that laid a pose there.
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

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl<const S: usize> Propagation<'_, S> {
    fn fingerprint(&self) -> u64 {
        let faces = self.network.poses.as_flattened().iter().map(|&rank| u64::from(rank));
        fingerprint(faces.chain(self.network.cells.iter().map(|&cell| cell as u64)))
    }

    /// Takes a stored branch again. Returns false if no solution lies below it, which propagation
    /// may see sooner than it did in the earlier run.
    fn replay(&mut self, Branch { cell, pose, is_laid }: Branch) -> bool {
        let (cell, pose) = (usize::from(cell), usize::from(pose));
        if !is_laid {
            self.forbid((cell, pose));
            return true;
        }
        let (network, rows) =
            (&self.network, &mut self.levels[self.depth * self.level_len..][..self.level_len]);
        if self.propagator.run(network, rows, self.depth, &mut self.weights).is_err() {
            self.backtrack();
            return false;
        }
        let is_possible = rows[cell / WORD * network.row_len() + pose] >> (cell % WORD) & 1 == 1;
        if is_possible {
            self.lay((cell, pose));
        }
        is_possible
    }
}

impl<const S: usize> Resumable<S> for Propagation<'_, S> {
    fn save(&self) -> Vec<u64> {
        let (conflicts, interval) = self.restarts.unwrap_or((0, 0.0));
        let mut words = vec![self.fingerprint(), self.state as u64, self.is_symmetric.into()];
        words.extend([conflicts, interval.to_bits()]);
        words.extend(self.weights.to_words());
        words.extend(self.trail.branches[..self.trail.len].iter().map(|branch| branch.to_word()));
        words
    }

    fn restore(&mut self, words: &[u64]) -> Option<()> {
        let (&[mark, state, is_symmetric, conflicts, interval], rest) =
            words.split_first_chunk()?;
        let (weights, branches) = rest.split_at_checked(self.weights.to_words().count())?;
        let state = *[State::Searching, State::Solved, State::Exhausted].get(state as usize)?;
        let branches = branches.iter().map(|&word| Branch::from_word(word));
        let (cells, poses) = (self.network.cells.len(), self.network.poses.len());
        let mut is_laid = vec![false; cells];
        // No branch follows on a cell that holds a pose, so the depth and the trail stay in bounds.
        let fits = |branch: Branch| {
            let cell = usize::from(branch.cell);
            cell < cells
                && usize::from(branch.pose) < poses
                && !std::mem::replace(&mut is_laid[cell], branch.is_laid)
        };
        if mark != self.fingerprint() || !branches.clone().all(fits) {
            return None;
        }
        self.restart();
        self.is_symmetric &= is_symmetric == 1;
        if branches.into_iter().all(|branch| self.replay(branch)) {
            self.state = state;
        }
        let interval = f64::from_bits(interval);
        self.restarts = (interval >= 1.0).then_some((conflicts, interval));
        self.weights.set_from_words(weights);
        self.brancher.reseed(fingerprint(words.iter().copied()));
        Some(())
    }
}
