//! What an answer says.

use super::align::{Fingerprint, Given};
use format::Note;
use format::squares::{Conventions, write_configuration};
use format::triominos::{Spacing, write_pyramid};
use format::{LIMIT_REACHED, MALFORMED, NO_SOLUTION};
use puzzle::verify::first_conflict;
use puzzle::verify::{Filled, Verified};
use puzzle::{AnyPuzzle, Board, Piece, Puzzle};

#[derive(Clone, Debug)]
pub enum Claim {
    /// A drawing, with a whole number of rows.
    Pyramid(Vec<Piece<3>>),
    /// A list with one line for each cell. Pieces may be unplaced, or share a cell.
    Grid(Puzzle<4>),
    /// The same for a pyramid.
    PyramidList(Puzzle<3>),
    /// A link to a viewer, with its line. The link becomes a grid once its problem is known.
    Link(u64, Vec<u8>),
    /// A board with this colour, which its problem cannot have.
    UnknownColour(String),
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
            Filled::Configuration(list) => match AnyPuzzle::from(list.clone()) {
                AnyPuzzle::Grid(grid) => Self::Grid(grid),
                AnyPuzzle::Pyramid(pyramid) => Self::PyramidList(pyramid),
            },
            Filled::Tiling(tiling) => Self::Pyramid(tiling.as_flattened().as_chunks().0.to_vec()),
        }
    }

    /// The line that makes this claim, if the claim is one line.
    pub fn phrase(&self) -> Option<String> {
        Some(match self {
            Self::Count(count) => count.to_string(),
            Self::Total(count) => format!("# solutions: {count}"),
            Self::No => NO_SOLUTION.into(),
            Self::Malformed => MALFORMED.into(),
            Self::GaveUp => LIMIT_REACHED.into(),
            _ => return None,
        })
    }

    /// How many solutions are claimed.
    pub fn count(&self) -> Option<u128> {
        match *self {
            Self::Count(count) | Self::Total(count) => Some(count),
            Self::No => Some(0),
            _ => None,
        }
    }

    /// The bytes that `solve` prints for this claim.
    pub fn written(&self, layout: Spacing, conventions: Conventions) -> Vec<u8> {
        let mut text = Vec::new();
        match self {
            Self::Pyramid(tiling) => {
                write_pyramid(&mut text, Board::pyramid_of(tiling.len()), tiling, layout)
            }
            Self::Grid(grid) => write_configuration(&mut text, grid, conventions),
            Self::PyramidList(pyramid) => write_configuration(&mut text, pyramid, conventions),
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
            Self::Grid(grid) => outline_of_list(grid),
            Self::PyramidList(pyramid) => outline_of_list(pyramid),
            Self::No => Given::No,
            Self::Malformed => Given::Malformed,
            _ => Given::Other,
        }
    }

    /// How many pieces the claim holds in memory.
    pub fn weight(&self) -> usize {
        match self {
            Self::Pyramid(tiling) => tiling.len(),
            Self::Grid(grid) => grid.pieces.len(),
            Self::PyramidList(pyramid) => pyramid.pieces.len(),
            _ => 0,
        }
    }
}

fn outline_of_list<const S: usize>(list: &Puzzle<S>) -> Given {
    let is_sound = list.placed.len() == list.pieces.len();
    // Every list keeps the order of the pieces, so only a partial one is an echo of the problem.
    let pieces = Fingerprint::of(&list.pieces);
    Given::Drawn { pieces: if is_sound { pieces.shuffled() } else { pieces }, is_sound }
}
