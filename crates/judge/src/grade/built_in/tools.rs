//! The suites for the other tools of the squares assignment: `validePuzzle` and `creepuzzle`.

use super::squares;
use super::table::{Assignment, Inputs, TierSpec, tier};
use Flaw::{Edge, OffBoard, Overlap, Rim, Sound};
use format::squares::write_configuration;
use puzzle::random::Random;
use puzzle::{Board, Puzzle, Value};
use search::generate::Kind;

const COLOURS: usize = 8;
const NORTH: usize = 0;
const EAST: usize = 1;
const SOUTH: usize = 2;
const WEST: usize = 3;

/// The one thing that is wrong with a configuration.
#[derive(Clone, Copy)]
pub enum Flaw {
    Sound,
    /// On this side, a piece differs from its neighbour.
    Edge(usize),
    /// On this side, a piece shows a colour on the rim.
    Rim(usize),
    /// A second piece, with the same colours, lies on a cell.
    Overlap,
    OffBoard,
}

/// A flaw, rows, columns, and how many pieces are placed.
pub type Recipe = (Flaw, usize, usize, usize);

/// Each tier holds both verdicts, so that a program that always gives the same earns none.
#[rustfmt::skip]
pub const VALIDATING: &[TierSpec<Recipe>] = &[
    tier("edges", 5, &[
        (Sound, 2, 2, 4), (Edge(EAST), 2, 2, 4), (Edge(SOUTH), 2, 2, 4), (Sound, 4, 4, 16),
        (Edge(EAST), 4, 4, 16), (Edge(SOUTH), 4, 4, 16),
    ]),
    tier("rim", 5, &[
        (Sound, 3, 3, 9), (Rim(NORTH), 3, 3, 9), (Rim(EAST), 3, 3, 9), (Rim(SOUTH), 3, 3, 9),
        (Rim(WEST), 3, 3, 9),
    ]),
    tier("partial", 5, &[
        (Sound, 2, 2, 0), (Sound, 3, 3, 4), (Edge(EAST), 3, 3, 5), (Rim(SOUTH), 3, 3, 4),
        (Sound, 4, 4, 9), (Edge(SOUTH), 4, 4, 9),
    ]),
    tier("oblong", 5, &[
        (Sound, 1, 3, 3), (Sound, 2, 3, 6), (Rim(EAST), 2, 3, 6), (Sound, 3, 2, 6),
        (Rim(SOUTH), 3, 2, 6), (Edge(EAST), 2, 5, 10), (Edge(SOUTH), 5, 2, 10),
    ]),
    tier("cells", 5, &[
        (Sound, 3, 3, 3), (Overlap, 3, 3, 3), (OffBoard, 3, 3, 3),
    ]),
];

/// Rows, columns and colours.
pub const CREATING: &[TierSpec<[usize; 3]>] = &[
    tier("small", 3, &[[2, 2, 3], [3, 3, 2], [3, 3, 5]]),
    tier("medium", 3, &[[4, 4, 4], [5, 5, 8], [6, 6, 9]]),
    tier("oblong", 3, &[[2, 3, 4], [5, 3, 6], [4, 6, 8]]),
    tier("strips", 3, &[[1, 4, 3], [3, 1, 3]]),
    tier("colours", 3, &[[3, 3, 20], [5, 5, 40]]),
];

pub fn requests(spec: &TierSpec<[usize; 3]>, assignment: &Assignment, _: Random) -> Inputs {
    let fitting =
        spec.recipes.iter().filter(|[rows, cols, _]| *rows.max(cols) <= assignment.max_rows);
    Ok(fitting.map(|[rows, cols, colours]| format!("{rows} {cols} {colours}\n").into()).collect())
}

pub fn configurations(
    spec: &TierSpec<Recipe>,
    assignment: &Assignment,
    mut random: Random,
) -> Inputs {
    let mut inputs = Vec::new();
    for &(flaw, rows, cols, placed) in spec.recipes {
        let random = &mut Random::new(random.word());
        if rows.max(cols) > assignment.max_rows {
            continue;
        }
        let puzzle = loop {
            let sound =
                squares::draw(Board::grid(rows, cols), Kind::Solvable, COLOURS, placed, random)?;
            if let Some(puzzle) = spoil(sound, flaw, random) {
                break puzzle;
            }
        };
        let mut text = Vec::new();
        write_configuration(&mut text, &puzzle, assignment.conventions);
        inputs.push(text);
    }
    Ok(inputs)
}

/// Gives the flaw to a placed piece, drawn at random, or fails if that piece cannot have it.
fn spoil(mut puzzle: Puzzle<4>, flaw: Flaw, random: &mut Random) -> Option<Puzzle<4>> {
    if let Sound = flaw {
        return Some(puzzle);
    }
    let at = random.below(puzzle.placed.len());
    let (victim, other) = (puzzle.placed[at], puzzle.placed[(at + 1) % puzzle.placed.len()]);
    let around = puzzle.board.neighbours(victim.cell);
    let is_filled = |cell: usize| puzzle.placed_by_cell()[cell].is_some();
    match flaw {
        Edge(side) if !around[side].is_some_and(is_filled) => return None,
        Rim(side) if around[side].is_some() => return None,
        Edge(side) | Rim(side) => {
            let colour = &mut puzzle.pieces[victim.piece][side];
            *colour = *colour % COLOURS as Value + 1;
        }
        Overlap => {
            puzzle.pieces[victim.piece] = puzzle.pieces[other.piece];
            puzzle.placed[at].cell = other.cell;
        }
        OffBoard | Sound => puzzle.placed[at].cell += puzzle.board.cells(),
    }
    Some(puzzle)
}
