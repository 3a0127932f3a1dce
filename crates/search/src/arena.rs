//! The memory of one problem. It is handed out in slices, and all freed at once, so a stream of
//! small problems allocates nothing after its first.

use std::cell::Cell;

use bumpalo::Bump;

use super::Stop;

/// The most memory that an arena keeps for the next problem. One huge problem must not leave its
/// memory in use for the rest of a stream.
const KEPT_BYTES: usize = 16 << 20;

/// A bump allocator with a ceiling. The ceiling counts the bytes handed out, and not the blocks
/// behind them, because those depend on earlier problems and an answer must not.
pub struct Arena {
    bump: Bump,
    ceiling: usize,
    used: Cell<usize>,
}

impl Default for Arena {
    fn default() -> Self {
        Self::with_ceiling(usize::MAX)
    }
}

impl Arena {
    pub fn with_ceiling(ceiling: usize) -> Self {
        Self { bump: Bump::new(), ceiling, used: Cell::new(0) }
    }

    /// An arena of one block, which wastes no address space on growing.
    pub fn of_one_block(bytes: usize) -> Result<Self, Stop> {
        let bump = Bump::try_with_capacity(bytes).map_err(|_| Stop::Memory)?;
        Ok(Self { bump, ..Self::with_ceiling(bytes) })
    }

    /// Frees every slice, and refuses from now on to hand out more than `ceiling` bytes.
    #[inline]
    pub fn reset(&mut self, ceiling: usize) {
        if self.bump.allocated_bytes() > KEPT_BYTES.min(ceiling) {
            self.bump = Bump::new();
        }
        self.bump.reset();
        (self.ceiling, self.used) = (ceiling, Cell::new(0));
    }

    pub fn ceiling(&self) -> usize {
        self.ceiling
    }

    /// The bytes handed out since the last reset.
    pub fn held(&self) -> usize {
        self.used.get()
    }

    /// Counts memory that was allocated elsewhere against the ceiling, until it is refunded.
    pub fn charge(&self, bytes: usize) -> Result<(), Stop> {
        self.room_for::<u8>(bytes).map(|_| ())
    }

    pub fn refund(&self, bytes: usize) {
        self.used.set(self.used.get() - bytes);
    }

    /// Counts `len` more items against the ceiling.
    #[inline(always)]
    fn room_for<T>(&self, len: usize) -> Result<&Bump, Stop> {
        let used = self.used.get().saturating_add(len.saturating_mul(size_of::<T>()));
        if used > self.ceiling {
            return Err(Stop::Memory);
        }
        self.used.set(used);
        Ok(&self.bump)
    }

    /// Allocates `len` copies of a value. Inlining this at its hundreds of call sites would make
    /// the binary much larger, and no faster.
    #[inline(never)]
    pub fn filled<T: Copy>(&self, len: usize, value: T) -> Result<&mut [T], Stop> {
        self.filled_with(len, |_| value)
    }

    #[inline]
    pub fn filled_with<T>(
        &self,
        len: usize,
        item: impl FnMut(usize) -> T,
    ) -> Result<&mut [T], Stop> {
        self.room_for::<T>(len)?.try_alloc_slice_fill_with(len, item).map_err(|_| Stop::Memory)
    }

    #[inline(never)]
    pub fn copy<T: Copy>(&self, items: &[T]) -> Result<&mut [T], Stop> {
        self.room_for::<T>(items.len())?.try_alloc_slice_copy(items).map_err(|_| Stop::Memory)
    }

    /// Moves a value that needs no dropping into the arena.
    #[inline]
    pub fn keep<T>(&self, value: T) -> Result<&mut T, Stop> {
        self.room_for::<T>(1)?.try_alloc(value).map_err(|_| Stop::Memory)
    }

    /// Gathers an iterator that yields at most `most` items.
    #[inline]
    pub fn collect<T: Copy + Default>(
        &self,
        most: usize,
        items: impl IntoIterator<Item = T>,
    ) -> Result<&mut [T], Stop> {
        let slice = self.filled(most, T::default())?;
        let mut len = 0;
        items.into_iter().for_each(|item| {
            slice[len] = item;
            len += 1;
        });
        Ok(&mut slice[..len])
    }
}
