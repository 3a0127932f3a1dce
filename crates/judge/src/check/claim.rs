//! What an answer says.

use super::align::{Fingerprint, Given};
use format::Note;
use format::squares::{Conventions, write_configuration};
use format::triominos::{Spacing, write_pyramid};
use format::{LIMIT_REACHED, MALFORMED, NO_SOLUTION};
use puzzle::verify::first_conflict;
use puzzle::verify::{Filled, Verified};
use puzzle::{Board, Piece, Puzzle};

#[derive(Clone, Debug)]
pub enum Claim {
    /// A whole number of rows.
    Pyramid(Vec<Piece<3>>),
    /// One line for each cell. Pieces may be unplaced, or share a cell.
    Grid(Puzzle<4>),
    /// A link to a viewer, with its line. It becomes a grid once its problem is known.
    Link(u64, Vec<u8>),
    /// The answer to `--count`.
    Count(u128),
    /// The last line of a list.
    Total(u128),
    No,
    Malformed,
    GaveUp,
    /// A damaged pyramid or configuration.
    Unreadable(Note),
}

impl Claim {
    /// The jury's own answer.
    pub fn of<const S: usize>(solution: Verified<S>) -> Self {
        match solution.filled() {
            Filled::Configuration(grid) if S == 4 => {
                Self::Grid(grid.as_grid().cloned().unwrap_or_default())
            }
            _ => Self::Pyramid(solution.tiling().as_flattened().as_chunks().0.to_vec()),
        }
    }

    /// The line that says it, if one line does.
    pub fn phrase(&self) -> Option<String> {
        Some(match self {
            Self::Count(count) => count.to_string(),
            Self::Total(count) => format!("# solutions: {count}"),
            Self::No => NO_SOLUTION.into(),
            Self::Malformed => MALFORMED.into(),
            Self::GaveUp => LIMIT_REACHED.into(),
            Self::Pyramid(_) | Self::Grid(_) | Self::Link(..) | Self::Unreadable(_) => return None,
        })
    }

    /// How many solutions it says that there are.
    pub fn count(&self) -> Option<u128> {
        match *self {
            Self::Count(count) | Self::Total(count) => Some(count),
            Self::No => Some(0),
            _ => None,
        }
    }

    /// The bytes that `solve` prints for it.
    pub fn written(&self, layout: Spacing, conventions: Conventions) -> Vec<u8> {
        let mut text = Vec::new();
        match self {
            Self::Pyramid(tiling) => {
                write_pyramid(&mut text, Board::pyramid_of(tiling.len()), tiling, layout)
            }
            Self::Grid(grid) => write_configuration(&mut text, grid, conventions),
            _ => text.extend(self.phrase().iter().flat_map(|phrase| phrase.bytes().chain(*b"\n"))),
        }
        text
    }

    pub fn outline(&self) -> Given {
        match self {
            Self::Pyramid(tiling) => Given::Drawn {
                pieces: Fingerprint::of(tiling),
                is_sound: first_conflict(Board::pyramid_of(tiling.len()), tiling).is_none(),
            },
            Self::Grid(grid) => {
                let is_sound = grid.placed.len() == grid.pieces.len();
                // Every configuration keeps the order of the pieces: only a partial one is an echo.
                let pieces = Fingerprint::of(&grid.pieces);
                Given::Drawn { pieces: if is_sound { pieces.shuffled() } else { pieces }, is_sound }
            }
            Self::No => Given::No,
            Self::Malformed => Given::Malformed,
            _ => Given::Other,
        }
    }

    /// How many pieces it holds in memory.
    pub fn weight(&self) -> usize {
        match self {
            Self::Pyramid(tiling) => tiling.len(),
            Self::Grid(grid) => grid.pieces.len(),
            _ => 0,
        }
    }
}
