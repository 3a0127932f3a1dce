//! Holds the next few items of a stream, so that answers can be aligned in bounded memory.

use std::collections::VecDeque;
use std::io;

pub struct Window<T> {
    pub items: VecDeque<T>,
    pub reaches_end: bool,
}

impl<T> Window<T> {
    /// After more missing or extra answers in a row than this, the rest may be misaligned.
    const MAX_ITEMS: usize = 32;
    const MAX_PIECES: usize = 1 << 19;

    pub fn new() -> Self {
        Self { items: VecDeque::new(), reaches_end: false }
    }

    /// Reads ahead. At least two items are read, to know whether the first is the last.
    pub fn fill(
        &mut self,
        mut next: impl FnMut() -> io::Result<Option<T>>,
        weight: impl Fn(&T) -> usize,
    ) -> io::Result<()> {
        while !self.reaches_end && self.items.len() < Self::MAX_ITEMS {
            let pieces: usize = self.items.iter().map(&weight).sum();
            if self.items.len() >= 2 && pieces > Self::MAX_PIECES {
                break;
            }
            let item = next()?;
            self.reaches_end = item.is_none();
            self.items.extend(item);
        }
        Ok(())
    }

    pub fn take(&mut self) -> T {
        self.items.pop_front().expect("an edit only takes what is in sight")
    }

    pub fn is_spent(&self) -> bool {
        self.reaches_end && self.items.is_empty()
    }

    pub fn map<U>(&self, outline: impl Fn(&T) -> U) -> Window<U> {
        Window { items: self.items.iter().map(outline).collect(), reaches_end: self.reaches_end }
    }
}
