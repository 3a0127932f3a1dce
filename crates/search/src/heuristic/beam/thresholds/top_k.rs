//! The best leaves of a stage. Which they are does not depend on the order in which threads report.

use super::paths::{Cursor, Paths, Rating};
use crate::Stop;
use crate::sorting::{descending, sorted_indices};

/// A board at the end of a stage.
#[derive(Clone, Copy, Default)]
pub struct Leaf {
    pub rating: Rating,
    pub hash: u32,
    /// The index of the root that the board descends from.
    pub root: u32,
}

impl Leaf {
    /// Better leaves have lower ranks. Between equal ranks, the leaf that was found first is better.
    fn rank(&self) -> u64 {
        u64::from(descending(self.rating.score)) << 32 | u64::from(self.root)
    }
}

/// One thread finds all the leaves of a root, and this list keeps them in that order.
pub struct TopK {
    pub leaves: Vec<Leaf>,
    /// The choices that each leaf made in this stage, end to end.
    suffixes: Vec<u16>,
    suffix_len: usize,
    /// How many leaves are kept in the end.
    capacity: usize,
    /// A new leaf can be among the best only if its rank is below this.
    cutoff: u64,
}

impl TopK {
    /// The list grows by one part in this many beyond its capacity before it drops the worst.
    const SLACK: usize = 4;

    /// The memory for each leaf that is kept, with the working memory of selecting and merging.
    pub fn bytes_per_leaf(suffix_len: usize) -> usize {
        let stored = size_of::<Leaf>() + suffix_len * size_of::<u16>();
        stored + stored / Self::SLACK + 2 * size_of::<u64>()
    }

    pub fn new(capacity: usize, suffix_len: usize) -> Self {
        Self { leaves: Vec::new(), suffixes: Vec::new(), suffix_len, capacity, cutoff: u64::MAX }
    }

    #[inline]
    pub fn push(&mut self, leaf: Leaf, suffix: &[u16]) {
        if self.leaves.len() > self.capacity + self.capacity / Self::SLACK {
            self.keep_best(self.capacity);
        }
        if leaf.rank() < self.cutoff {
            self.leaves.push(leaf);
            self.suffixes.extend_from_slice(suffix);
        }
    }

    pub fn suffix(&self, index: usize) -> &[u16] {
        &self.suffixes[index * self.suffix_len..][..self.suffix_len]
    }

    /// Moves all the leaves of another list into this one.
    pub fn append(&mut self, other: &mut Self) {
        if self.leaves.len() + other.leaves.len() <= self.capacity && self.cutoff == u64::MAX {
            self.leaves.extend_from_slice(&other.leaves);
            self.suffixes.extend_from_slice(&other.suffixes);
        } else {
            (0..other.leaves.len()).for_each(|at| self.push(other.leaves[at], other.suffix(at)));
        }
        other.leaves.clear();
        other.suffixes.clear();
    }

    /// Adds the leaves of a snapshot, given with their whole paths. Each gets a root of its own,
    /// which only holds the start of its path and must not be searched.
    pub fn restore(&mut self, leaves: &[(Vec<u16>, Leaf)], roots: &mut Paths) -> Result<(), Stop> {
        let depth = roots.depth() + self.suffix_len;
        for (path, leaf) in leaves.iter().filter(|(path, _)| path.len() == depth) {
            let (prefix, suffix) = path.split_at(roots.depth());
            self.push(Leaf { root: roots.len() as u32, ..*leaf }, suffix);
            roots.push(prefix, 0, Rating { score: i32::MIN, lookahead: 0 })?;
        }
        Ok(())
    }

    /// Makes `next` hold the whole path of each leaf, in depth-first order and without most
    /// duplicates. The worst leaves are dropped until the paths store at most `most_choices`.
    pub fn write_paths(
        &mut self,
        roots: &Paths,
        next: &mut Paths,
        most_choices: usize,
    ) -> Result<(), Stop> {
        self.keep_best(self.capacity);
        while !self.try_to_write_paths(roots, next, most_choices)? {
            self.keep_best(self.leaves.len() * 3 / 4);
        }
        Ok(())
    }

    fn try_to_write_paths(
        &self,
        roots: &Paths,
        next: &mut Paths,
        most_choices: usize,
    ) -> Result<bool, Stop> {
        let (depth, mut cursor) = (roots.depth(), Cursor::default());
        let mut path = vec![0; depth + self.suffix_len];
        next.clear(path.len());
        for index in self.distinct_leaves() {
            let leaf = self.leaves[index as usize];
            let shared = roots.read(leaf.root as usize, &mut cursor);
            path[shared..depth].copy_from_slice(&cursor.path[shared..]);
            path[depth..].copy_from_slice(self.suffix(index as usize));
            next.push(&path, shared, leaf.rating)?;
            if next.stored_choices() > most_choices && next.len() > 1 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The indices of the leaves in depth-first order. Of two leaves with the same hash only the
    /// better is listed, unless a collision in the table hides the one from the other.
    fn distinct_leaves(&self) -> Vec<u32> {
        const NONE: u32 = u32::MAX;
        let by_root = sorted_indices(self.leaves.iter().map(|leaf| leaf.root));
        let mut order: Vec<u32> = by_root.map(|index| index as u32).collect();
        let mut table = vec![NONE; 3 * order.len()];
        for position in 0..order.len() {
            let leaf = self.leaves[order[position] as usize];
            let bucket = ((u64::from(leaf.hash) * table.len() as u64) >> 32) as usize;
            let other_position = table[bucket] as usize;
            match order.get(other_position).map(|&index| self.leaves[index as usize]) {
                Some(other) if other.hash == leaf.hash && other.rank() <= leaf.rank() => {
                    order[position] = NONE;
                    continue;
                }
                Some(other) if other.hash == leaf.hash => order[other_position] = NONE,
                _ => {}
            }
            table[bucket] = position as u32;
        }
        order.retain(|&index| index != NONE);
        order
    }

    /// Drops all but the `count` best leaves, which keep their order.
    fn keep_best(&mut self, count: usize) {
        let count = count.max(1);
        if self.leaves.len() <= count {
            return;
        }
        let mut ranks: Vec<u64> = self.leaves.iter().map(Leaf::rank).collect();
        let (better, &mut cutoff, _) = ranks.select_nth_unstable(count - 1);
        let mut equals = 1 + better.iter().filter(|&&rank| rank == cutoff).count();
        let (len, mut kept) = (self.suffix_len, 0);
        for index in 0..self.leaves.len() {
            let leaf = self.leaves[index];
            if leaf.rank() < cutoff || leaf.rank() == cutoff && equals > 0 {
                equals -= usize::from(leaf.rank() == cutoff);
                self.leaves[kept] = leaf;
                self.suffixes.copy_within(index * len..(index + 1) * len, kept * len);
                kept += 1;
            }
        }
        self.leaves.truncate(kept);
        self.suffixes.truncate(kept * len);
        self.cutoff = cutoff;
    }
}
