//! Decides whether a grid was read under the wrong order of sides or the wrong rules.
//!
//! A grid is misread when it cannot be solved as it was read, and a reading that neither the user
//! nor the file has excluded fits its pieces. The decision rests on counts and on a small bounded
//! search, so it is the same for every command and on every machine.

mod evidence;
#[cfg(test)]
mod tests;
mod trial;

use crate::conventions::{Conventions, NESW, NSWE, NWES, Sides};
use crate::messages::{Message, input};
use puzzle::{Puzzle, Rim, Rules, frame};
use trial::Fit;

/// Whether a message is the refusal of a misread grid, in the selected language.
pub fn is_refusal(text: &str) -> bool {
    text.starts_with(&String::from(input::misread_opening()))
}

/// The usual order of a Tetravex.
const WNES: Sides = [3, 0, 1, 2];
/// A smaller configuration fits another reading too often by chance.
const MIN_CONFIGURATION_CELLS: usize = 16;
/// A smaller list fits a free rim whatever its colours.
const MIN_LIST_CELLS: usize = 4;
/// With fewer colours besides the rim's, random pieces often close a frame in some order.
const MIN_FRAME_COLOURS: usize = 4;
/// One or two placed pieces that are wrong on the rim are a slip, not another order of sides.
const MIN_MISPLACED: usize = 3;

/// How a grid was read, and which parts of that reading nobody stated.
#[derive(Clone, Copy)]
pub struct Guess {
    /// The order in which the file's columns were read.
    pub sides: Sides,
    pub is_order_guessed: bool,
    pub is_rim_guessed: bool,
    /// Whether the file is in the assignment's own format, with a position on each line. That
    /// format implies the standard reading, so it takes more evidence to overturn it.
    pub is_configuration: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Reading {
    sides: Sides,
    rules: Rules,
}

/// Why the grid must be refused, with the options that read it better, or `None` if it stands.
pub fn refusal(grid: &Puzzle<4>, guess: Guess) -> Option<Message> {
    let better = better_reading(grid, guess)?;
    let (mut options, mut as_read) = (String::new(), String::new());
    if better.rules != grid.rules {
        let name = |rim: Rim| rim.colour().map_or("free".into(), |colour| grid.label(colour));
        options = format!(" --rim {}", name(better.rules.rim));
        options += if better.rules.turns == grid.rules.turns { "" } else { " --no-turns" };
        as_read = format!(" --rim {}", name(grid.rules.rim));
    }
    // Without turns, the order decides which way up the answer lies, so the user must give it.
    let needs_order = guess.is_order_guessed && !better.rules.turns;
    if better.sides != guess.sides || needs_order {
        options += &format!(" --sides {}", Conventions::sides_name(better.sides));
        as_read += &format!(" --sides {}", Conventions::sides_name(guess.sides));
    }
    let caution = if needs_order {
        input::give_own_order().into()
    } else if better.sides == NSWE && guess.sides != NSWE && grid.placed.is_empty() {
        // Both orders are common, and unplaced pieces cannot tell a board from its mirror image.
        input::or_east_first().into()
    } else {
        String::new()
    };
    Some(input::misread(input::misread_opening(), &options, &caution, &as_read))
}

fn better_reading(grid: &Puzzle<4>, guess: Guess) -> Option<Reading> {
    let cells = grid.board.cells();
    if guess.is_configuration && cells < MIN_CONFIGURATION_CELLS {
        let has_no_corner = guess.is_order_guessed && evidence::has_only_opposite_corners(grid);
        return has_no_corner.then(|| best_order(grid, guess, grid.rules, |_, _| true))?;
    }
    if cells < MIN_LIST_CELLS || !(guess.is_order_guessed || guess.is_rim_guessed) {
        return None;
    }
    if evidence::counts_allow(grid) {
        return order_beyond_counts(grid, guess);
    }
    // Any random set of frame pieces has a sound frame shape, so that shape speaks for the file.
    let needs_many_colours = guess.is_configuration && !evidence::has_opposite_rim_faces(grid);
    let reordered = best_order(grid, guess, grid.rules, |other, fit| match other.rules.rim {
        Rim::Free => fit == Fit::Solved && evidence::is_rarely_solvable(other),
        Rim::Colour(_) => !needs_many_colours || has_many_colours(other),
    });
    reordered.or_else(|| other_rim(grid, guess))
}

/// Another order for a grid whose counts allow a solution as it was read.
fn order_beyond_counts(grid: &Puzzle<4>, guess: Guess) -> Option<Reading> {
    if !guess.is_order_guessed {
        return None;
    }
    if evidence::misplaced_on_rim(grid) >= MIN_MISPLACED {
        return best_order(grid, guess, grid.rules, |_, _| true);
    }
    if guess.is_configuration {
        return None;
    }
    let has_rival = orders(grid, guess, grid.rules)
        .filter(|&sides| sides != guess.sides)
        .any(|sides| evidence::counts_allow(&reread(grid, guess, sides, grid.rules)));
    let is_refuted = has_rival
        && grid.placed.is_empty()
        && evidence::is_rarely_solvable(grid)
        && trial::fit(grid) == Fit::Impossible;
    is_refuted.then(|| best_order(grid, guess, grid.rules, |_, fit| fit == Fit::Solved))?
}

/// A frame of another colour, or else a free rim, for a grid that has no frame as it was read.
/// Halves are only given a rim when they have a frame, so they need no other.
fn other_rim(grid: &Puzzle<4>, guess: Guess) -> Option<Reading> {
    let rim = grid.rules.rim.colour().filter(|_| guess.is_rim_guessed && !grid.rules.halves)?;
    if evidence::is_nearly_framed(grid, rim) {
        // A large Tetravex has as many 0s as a frame now and then, but they lie anywhere.
        let may_be_tetravex = !guess.is_configuration && evidence::has_stray_rim_faces(grid, rim);
        let is_convincing = |other: &Puzzle<4>, _| evidence::is_rarely_solvable(other);
        return may_be_tetravex.then(|| best_order(grid, guess, Rules::TETRAVEX, is_convincing))?;
    }
    let with_rim = |rim| Rules { rim, ..grid.rules };
    let frame_colours = evidence::frame_colours(grid);
    let framed = frame_colours.iter().find_map(|&colour| {
        best_order(grid, guess, with_rim(Rim::Colour(colour)), |other, _| {
            !guess.is_configuration || has_many_colours(other)
        })
    });
    // A configuration that keeps most of its frame was spoiled on purpose.
    let keeps_frame = 4 * frame::faces_of(&grid.pieces, rim) >= 3 * grid.board.rim_faces();
    if framed.is_some() || (guess.is_configuration && keeps_frame) {
        return framed;
    }
    let is_convincing = |other: &Puzzle<4>, fit| {
        !guess.is_configuration || (fit == Fit::Solved && evidence::is_rarely_solvable(other))
    };
    best_order(grid, guess, Rules::TETRAVEX, is_convincing).or_else(|| {
        // A free rim would hide a mistake in a frame of another colour.
        let may_be_free = frame_colours.is_empty();
        may_be_free.then(|| best_order(grid, guess, with_rim(Rim::Free), is_convincing))?
    })
}

fn has_many_colours(grid: &Puzzle<4>) -> bool {
    evidence::face_counts(grid).len() > MIN_FRAME_COLOURS
}

/// The first other reading under `rules` that is solved, or else the first that is not refuted.
fn best_order(
    grid: &Puzzle<4>,
    guess: Guess,
    rules: Rules,
    is_convincing: impl Fn(&Puzzle<4>, Fit) -> bool,
) -> Option<Reading> {
    // No order of sides mends a colour that is on an odd number of faces inside a frame.
    if rules.rim != Rim::Free && !frame::pair_up(&evidence::pictures(grid)) {
        return None;
    }
    let mut unrefuted = None;
    for sides in orders(grid, guess, rules) {
        if (sides, rules) == (guess.sides, grid.rules) {
            continue;
        }
        let other = reread(grid, guess, sides, rules);
        let fit = if evidence::counts_allow(&other) { trial::fit(&other) } else { Fit::Impossible };
        match fit {
            Fit::Solved if is_convincing(&other, fit) => return Some(Reading { sides, rules }),
            Fit::Unknown if unrefuted.is_none() && is_convincing(&other, fit) => {
                unrefuted = Some(Reading { sides, rules });
            }
            _ => {}
        }
    }
    unrefuted
}

/// The orders worth trying, the likeliest first.
///
/// Up to turns and mirror images there are three orders. Only placed pieces, or an oblong whose
/// pieces cannot turn, tell all 24 apart.
fn orders(grid: &Puzzle<4>, guess: Guess, rules: Rules) -> impl Iterator<Item = Sides> {
    let is_oblong = grid.board.rows() != grid.board.cols();
    let tells_all_apart = !grid.placed.is_empty() || (is_oblong && !rules.turns);
    let usual = [if rules.turns { NESW } else { WNES }, NSWE, NWES];
    let words = 0..if tells_all_apart { 256 } else { 0 };
    let rare = words
        .map(|word| [6, 4, 2, 0].map(|shift| word >> shift & 3))
        .filter(move |sides| (0..4).all(|side| sides.contains(&side)) && !usual.contains(sides));
    let stated = (!guess.is_order_guessed).then_some(guess.sides);
    let guessed = usual.into_iter().chain(rare).filter(move |_| guess.is_order_guessed);
    stated.into_iter().chain(guessed)
}

/// The grid that the same file gives under another reading.
fn reread(grid: &Puzzle<4>, guess: Guess, sides: Sides, rules: Rules) -> Puzzle<4> {
    let [from, to] = [guess.sides, sides].map(|sides| Conventions { sides: Some(sides), base: 0 });
    let pieces = grid.pieces.iter().map(|&piece| to.piece(from.columns(piece))).collect();
    Puzzle { placed: grid.placed.clone(), rules, ..Puzzle::new(grid.board, pieces) }
}
