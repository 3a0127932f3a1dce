//! A puzzle of either shape.

use super::Puzzle;

#[derive(Debug, PartialEq, Eq)]
pub enum AnyPuzzle {
    Pyramid(Puzzle<3>),
    Grid(Puzzle<4>),
}

/// Evaluates code that is generic in the shape: `either!(any, puzzle => puzzle.pieces.len())`.
#[macro_export]
macro_rules! either {
    ($any:expr, $puzzle:ident => $body:expr) => {
        match $any {
            $crate::AnyPuzzle::Pyramid($puzzle) => $body,
            $crate::AnyPuzzle::Grid($puzzle) => $body,
        }
    };
}

impl AnyPuzzle {
    pub fn cells(&self) -> usize {
        either!(self, puzzle => puzzle.board.cells())
    }

    /// The puzzle, if its pieces have `S` sides.
    pub fn of_shape<const S: usize>(&self) -> Option<&Puzzle<S>> {
        either!(self, puzzle => (puzzle as &dyn std::any::Any).downcast_ref())
    }

    /// How many faces the pieces have in all.
    pub fn faces(&self) -> usize {
        either!(self, puzzle => puzzle.pieces.as_flattened().len())
    }

    /// The pyramid, for the caller to overwrite. A grid is first replaced by an empty pyramid.
    #[inline]
    pub fn make_pyramid(&mut self) -> &mut Puzzle<3> {
        match self {
            Self::Pyramid(puzzle) => puzzle,
            Self::Grid(_) => {
                *self = Self::default();
                self.make_pyramid()
            }
        }
    }

    /// The grid, for the caller to overwrite. A pyramid is first replaced by an empty grid.
    pub fn make_grid(&mut self) -> &mut Puzzle<4> {
        match self {
            Self::Grid(puzzle) => puzzle,
            Self::Pyramid(_) => {
                *self = Self::Grid(Puzzle::default());
                self.make_grid()
            }
        }
    }
}

impl<const S: usize> From<Puzzle<S>> for AnyPuzzle {
    fn from(mut puzzle: Puzzle<S>) -> Self {
        let puzzle: &mut dyn std::any::Any = &mut puzzle;
        match puzzle.downcast_mut() {
            Some(pyramid) => Self::Pyramid(std::mem::take(pyramid)),
            None => Self::Grid(puzzle.downcast_mut().map(std::mem::take).unwrap_or_default()),
        }
    }
}

impl Default for AnyPuzzle {
    fn default() -> Self {
        Self::Pyramid(Puzzle::default())
    }
}

impl Clone for AnyPuzzle {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Copies without allocating, if this puzzle has the same shape and size as the source.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match source {
            Self::Pyramid(source) => self.make_pyramid().copy_from(source),
            Self::Grid(source) => self.make_grid().copy_from(source),
        }
    }
}
