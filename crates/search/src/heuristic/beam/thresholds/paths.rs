//! Boards of one depth, each stored as the path of choices that leads to it.
//!
//! The paths come in depth-first order, so each shares a long prefix with the one before. Only the
//! rest is stored (front coding), which takes a few choices in place of hundreds.

use crate::Stop;
use crate::heuristic::beam::log_score::Score;

#[derive(Clone, Copy, Default)]
pub struct Rating {
    pub score: Score,
    /// The part of the score that replaying the choices does not give.
    pub lookahead: Score,
}

#[derive(Clone, Copy)]
struct Entry {
    rating: Rating,
    /// How many choices the path shares with the one before.
    shared: u32,
    /// Where the rest of the path starts in [`Paths::suffixes`].
    start: u32,
    /// The latest earlier path that shares fewer choices. Its suffix holds the end of our prefix.
    earlier: u32,
}

#[derive(Default)]
pub struct Paths {
    entries: Vec<Entry>,
    suffixes: Vec<u16>,
    /// The whole of the path that was pushed last. Its length is the depth.
    last: Vec<u16>,
}

/// The whole of the path that was read last. A cursor serves one list of paths only.
#[derive(Default)]
pub struct Cursor {
    index: Option<usize>,
    pub path: Vec<u16>,
}

impl Paths {
    /// The memory of a path that stores so many choices of its own.
    pub fn bytes_per_path(choices: usize) -> usize {
        size_of::<Entry>() + choices * size_of::<u16>()
    }

    pub fn of_empty_board() -> Result<Self, Stop> {
        let mut paths = Self::default();
        paths.push(&[], 0, Rating::default()).map(|()| paths)
    }

    /// Empties the list, which will now hold paths of this depth.
    pub fn clear(&mut self, depth: usize) {
        self.entries.clear();
        self.suffixes.clear();
        self.last.resize(depth, 0);
    }

    /// Adds a path whose first `known_shared` choices, at least, are those of the one before.
    pub fn push(&mut self, path: &[u16], known_shared: usize, rating: Rating) -> Result<(), Stop> {
        let shared = match self.len() {
            0 => 0,
            _ => common_prefix(&self.last, path, known_shared),
        };
        let mut earlier = self.len().saturating_sub(1);
        while shared > 0 && self.entries[earlier].shared as usize >= shared {
            earlier = self.entries[earlier].earlier as usize;
        }
        let (suffix, start) = (&path[shared..], self.suffixes.len() as u32);
        let reserved = self.suffixes.try_reserve(suffix.len()).and(self.entries.try_reserve(1));
        reserved.map_err(|_| Stop::Memory)?;
        self.entries.push(Entry { rating, shared: shared as u32, start, earlier: earlier as u32 });
        self.suffixes.extend_from_slice(suffix);
        self.last[shared..].copy_from_slice(suffix);
        Ok(())
    }

    /// Puts a path in the cursor, and returns how many of the cursor's first choices were left
    /// untouched. Reading is quickest in increasing order.
    pub fn read(&self, index: usize, cursor: &mut Cursor) -> usize {
        let previous = cursor.index.replace(index).filter(|&previous| previous <= index);
        cursor.path.resize(self.depth(), 0);
        let (mut source, mut missing) = (index, self.depth());
        while missing > 0 && Some(source) > previous {
            let Entry { shared, start, earlier, .. } = self.entries[source];
            let part = &mut cursor.path[shared as usize..missing];
            part.copy_from_slice(&self.suffixes[start as usize..][..part.len()]);
            (source, missing) = (earlier as usize, shared as usize);
        }
        missing
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn depth(&self) -> usize {
        self.last.len()
    }

    /// How many choices are stored in all.
    pub fn stored_choices(&self) -> usize {
        self.suffixes.len()
    }

    #[inline]
    pub fn rating(&self, index: usize) -> Rating {
        self.entries[index].rating
    }

    pub fn best_path(&self) -> Vec<u16> {
        let best = (0..self.len()).max_by_key(|&index| self.rating(index).score);
        let mut cursor = Cursor::default();
        self.read(best.unwrap_or(0), &mut cursor);
        cursor.path
    }
}

/// The length of the common prefix of two paths, which is known to be at least `known`.
#[inline]
pub fn common_prefix(one: &[u16], other: &[u16], known: usize) -> usize {
    known + one[known..].iter().zip(&other[known..]).take_while(|(one, other)| one == other).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::random::Random;

    #[test]
    fn paths_read_back_in_any_order() {
        const DEPTH: usize = 12;
        let (random, mut paths) = (&mut Random::new(1), Paths::default());
        paths.clear(DEPTH);
        let mut written = vec![];
        let mut path = [0; DEPTH];
        for _ in 0..300 {
            let kept = random.below(DEPTH + 1).max(random.below(DEPTH + 1));
            path[kept..].fill_with(|| random.below(3) as u16);
            paths.push(&path, random.below(kept + 1), Rating::default()).unwrap();
            written.push(path);
        }
        assert!(paths.stored_choices() < 300 * DEPTH / 2);
        let (mut cursor, mut index) = (Cursor::default(), 0);
        for _ in 0..2000 {
            let (before, longest_jump) = (written[index], [3, 300][random.below(2)]);
            index = (index + random.below(longest_jump)) % written.len();
            let untouched = paths.read(index, &mut cursor);
            assert_eq!(cursor.path, written[index]);
            assert_eq!(cursor.path[..untouched], before[..untouched]);
        }
    }
}
