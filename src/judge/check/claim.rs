//! What an answer says.

use super::align::{Fingerprint, Given};
use crate::format::squares::{Conventions, write_configuration};
use crate::format::stream::Note;
use crate::format::triominos::{Layout, write_pyramid};
use crate::format::{LIMIT_REACHED, MALFORMED, NO_SOLUTION};
use crate::puzzle::{Board, Piece, Puzzle};
use crate::verify::first_conflict;

#[derive(Clone, Debug)]
pub enum Claim {
    /// A whole number of rows.
    Pyramid(Vec<Piece<3>>),
    /// One line for each cell. Pieces may be unplaced, or share a cell.
    Grid(Puzzle<4>),
    No,
    Malformed,
    GaveUp,
    /// A damaged pyramid or configuration.
    Unreadable(Note),
}

impl Claim {
    /// The fixed phrase that says it, if there is one.
    pub fn phrase(&self) -> Option<&'static str> {
        match self {
            Self::No => Some(NO_SOLUTION),
            Self::Malformed => Some(MALFORMED),
            Self::GaveUp => Some(LIMIT_REACHED),
            Self::Pyramid(_) | Self::Grid(_) | Self::Unreadable(_) => None,
        }
    }

    /// The bytes that `solve` prints for it.
    pub fn written(&self, layout: Layout, conventions: Conventions) -> Vec<u8> {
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
            Self::GaveUp | Self::Unreadable(_) => Given::Other,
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
