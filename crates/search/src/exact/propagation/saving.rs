//! Saves a search by propagation for a checkpoint, and rebuilds it by taking its branches again.

use super::network::WORD;
use super::trail::Branch;
use super::{Propagation, State};
use crate::exact::engine::{Engine, Resumable, fingerprint};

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
        words.extend(self.trail.branches().iter().map(|branch| branch.to_word()));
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
