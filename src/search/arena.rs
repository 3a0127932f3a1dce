//! The memory of one problem: taken in slices, given back all at once.

use bumpalo::Bump;

use super::Stop;

/// What an arena keeps between problems. One huge problem must not weigh on the rest of a stream.
const KEPT_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Arena {
    bump: Bump,
}

impl Arena {
    pub fn with_ceiling(bytes: usize) -> Self {
        let mut arena = Self::default();
        arena.reset(bytes);
        arena
    }

    /// An arena of one block, which wastes no address space on growing.
    pub fn of_one_block(bytes: usize) -> Result<Self, Stop> {
        let bump = Bump::try_with_capacity(bytes).map_err(|_| Stop::Memory)?;
        bump.set_allocation_limit(Some(bump.allocated_bytes()));
        Ok(Self { bump })
    }

    /// Frees every slice, and refuses from now on to hold more than `ceiling` bytes.
    #[inline]
    pub fn reset(&mut self, ceiling: usize) {
        if self.held() > KEPT_BYTES.min(ceiling) {
            self.bump = Bump::new();
        }
        self.bump.reset();
        self.bump.set_allocation_limit(Some(ceiling));
    }

    pub fn ceiling(&self) -> usize {
        self.bump.allocation_limit().unwrap_or(usize::MAX)
    }

    /// The bytes taken from the system.
    pub fn held(&self) -> usize {
        self.bump.allocated_bytes()
    }

    #[inline]
    pub fn filled<T: Copy>(&self, len: usize, value: T) -> Result<&mut [T], Stop> {
        self.filled_with(len, |_| value)
    }

    #[inline]
    pub fn filled_with<T>(
        &self,
        len: usize,
        item: impl FnMut(usize) -> T,
    ) -> Result<&mut [T], Stop> {
        self.bump.try_alloc_slice_fill_with(len, item).map_err(|_| Stop::Memory)
    }

    #[inline]
    pub fn copy<T: Copy>(&self, items: &[T]) -> Result<&mut [T], Stop> {
        self.bump.try_alloc_slice_copy(items).map_err(|_| Stop::Memory)
    }

    /// Moves a value that needs no dropping into the arena.
    #[inline]
    pub fn keep<T>(&self, value: T) -> Result<&mut T, Stop> {
        self.bump.try_alloc(value).map_err(|_| Stop::Memory)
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
