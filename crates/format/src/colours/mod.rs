//! From the colours that a list spells to the values of a puzzle, and to the rules that the
//! spelling implies.
//!
//! Small numbers are their own values. Anything else goes through a table of names, which is
//! sorted, so that a problem and its answer give each name the same value. A spelling that could
//! mean either equal colours or halves is refused, unless an option says which.

mod halves;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::collections::{BTreeMap, BTreeSet};

use puzzle::names::{SYMBOLS, half_numbered};
use puzzle::{Board, Names, Puzzle, Rim, Rules, Value, frame};

use crate::messages::{Message, input};
use crate::rules::{Dialect, RimOption};
use crate::triominos::{LetterCase, value_of};
use halves::{Affixes, Spelling, case_twins, quoted};
pub use vocabulary::{Colour, FIRST_NAME, Vocabulary};

/// The name of value 0 in every table. This colour has no halves, and is a grid's usual rim.
const BLANK: &str = "0";

/// How many values a puzzle may have, besides 0.
pub const fn max_values<const S: usize>() -> usize {
    if Board::<S>::IS_PYRAMID { SYMBOLS.len() - 1 } else { Board::MAX_COLOURS }
}

/// Sets the pieces, the names and the rules of a puzzle that already has its board. `colours` holds
/// `S` colours for each piece, clockwise.
#[inline]
pub fn assign<const S: usize>(
    puzzle: &mut Puzzle<S>,
    colours: &[Colour],
    vocabulary: &Vocabulary,
    dialect: &Dialect,
) -> Result<(), Message> {
    puzzle.names = Names::default();
    let all_bits = colours.iter().fold(0, |bits, colour| bits | colour);
    let is_unsigned = Value::try_from(all_bits).is_ok();
    if is_unsigned && !Board::<S>::IS_PYRAMID && dialect.halves != Some(true) {
        puzzle.rules.halves = false;
        set_pieces(puzzle, colours, |colour| colour as Value);
    } else {
        assign_other_colours(puzzle, colours, vocabulary, dialect)?;
    }
    let turns = Board::<S>::IS_PYRAMID || !dialect.no_turns;
    puzzle.rules = Rules { rim: rim(puzzle, dialect)?, turns, ..puzzle.rules };
    Ok(())
}

#[inline]
fn set_pieces<const S: usize>(
    puzzle: &mut Puzzle<S>,
    colours: &[Colour],
    value: impl Fn(Colour) -> Value,
) {
    puzzle.pieces.clear();
    puzzle.pieces.extend(colours.as_chunks().0.iter().map(|piece| piece.map(&value)));
}

/// Like [`assign`], for anything but a grid in which equal numbers meet. The rim is left unset.
fn assign_other_colours<const S: usize>(
    puzzle: &mut Puzzle<S>,
    colours: &[Colour],
    vocabulary: &Vocabulary,
    dialect: &Dialect,
) -> Result<(), Message> {
    let largest = colours.iter().map(|colour| colour.abs()).max().unwrap_or(0);
    let has_names = largest >= FIRST_NAME;
    let are_signed_halves = !has_names && signs_mean_halves(colours, dialect)?;
    if are_signed_halves && largest as usize <= max_values::<S>() / 2 {
        puzzle.rules.halves = true;
        set_pieces(puzzle, colours, |colour| half_numbered(colour).unwrap_or(0));
        return Ok(());
    }

    let name_of = names_of_colours(colours, vocabulary, dialect.case);
    let names: BTreeSet<&String> = name_of.values().filter(|&name| name != BLANK).collect();
    let names: Vec<String> = names.into_iter().cloned().collect();
    let spelling = if has_names {
        spelling_of_halves(&names, dialect)?
    } else {
        are_signed_halves.then(Spelling::signs)
    };
    puzzle.rules.halves = spelling.is_some();
    let names = match spelling {
        Some(spelling) => spelling.pair_up(&names, dialect.case == Some(LetterCase::Same))?,
        None => names,
    };
    if names.len() > max_values::<S>() {
        return Err(input::too_many_colours(names.len(), max_values::<S>()));
    }
    // The values of the three-line format need no table.
    let is_symbol =
        |name: &String| matches!(*name.as_bytes(), [symbol] if value_of(symbol).is_some());
    if !Board::<S>::IS_PYRAMID || puzzle.rules.halves || !names.iter().all(is_symbol) {
        puzzle.names = Names::new([vec![BLANK.into()], names].concat());
    }
    let value =
        |(&colour, name): (&Colour, &String)| (colour, puzzle.value_labelled(name).unwrap_or(0));
    let value_of_colour: BTreeMap<Colour, Value> = name_of.iter().map(value).collect();
    set_pieces(puzzle, colours, |colour| value_of_colour[&colour]);
    Ok(())
}

/// Whether `-2` meets `2` in a list of numbers. A list with very few minus signs is refused: its
/// `-1` is more likely a frame, or a slip.
pub fn signs_mean_halves(colours: &[Colour], dialect: &Dialect) -> Result<bool, Message> {
    /// Among real halves, about one face in two has a minus sign. One in eight is too few.
    const MAX_FACES_PER_MINUS: usize = 8;
    if let Some(halves) = dialect.halves {
        return Ok(halves);
    }
    let negatives = || colours.iter().copied().filter(|&colour| colour < 0);
    let Some(first) = negatives().next() else { return Ok(false) };
    let is_alone = negatives().all(|colour| colour == first);
    if is_alone && dialect.rim == Some(RimOption::Number(first)) {
        return Ok(false);
    }
    let is_only_picture = colours.contains(&-first)
        && colours.iter().all(|colour| [0, first.abs()].contains(&colour.abs()));
    let halves = colours.iter().filter(|&&colour| colour != 0).count();
    if (is_alone && !is_only_picture) || MAX_FACES_PER_MINUS * negatives().count() < halves {
        return Err(input::few_minus_signs(first));
    }
    Ok(true)
}

/// The name of each colour. Under `--case same`, names that differ only in case share the spelling
/// that sorts first, which is the one with capitals.
fn names_of_colours(
    colours: &[Colour],
    vocabulary: &Vocabulary,
    case: Option<LetterCase>,
) -> BTreeMap<Colour, String> {
    let mut names = BTreeMap::new();
    for &colour in colours {
        names.entry(colour).or_insert_with(|| vocabulary.spelling(colour));
    }
    if case == Some(LetterCase::Same) {
        let sorted: BTreeSet<&String> = names.values().collect();
        let first_spellings: BTreeMap<String, String> =
            sorted.into_iter().rev().map(|name| (name.to_lowercase(), name.clone())).collect();
        names.values_mut().for_each(|name| name.clone_from(&first_spellings[&name.to_lowercase()]));
    }
    names
}

/// How the names spell halves, or `None` if equal names meet.
fn spelling_of_halves(names: &[String], dialect: &Dialect) -> Result<Option<Spelling>, Message> {
    match dialect.halves {
        Some(false) => Ok(None),
        Some(true) => stated_spelling(names).map(Some),
        None => implied_spelling(names, dialect.case),
    }
}

/// The spelling of names that the user has declared to be halves.
fn stated_spelling(names: &[String]) -> Result<Spelling, Message> {
    if let Some(spelling) = Spelling::with_slash(names) {
        return Ok(spelling);
    }
    let without_case: BTreeSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let case_pairs = names.len() - without_case.len();
    match Affixes::find(names).filter(|affixes| affixes.pictures > case_pairs) {
        Some(affixes) if !affixes.is_ambiguous => Ok(affixes.spelling),
        None if case_pairs > 0 => Ok(Spelling::Case),
        _ => Err(input::unknown_halves()),
    }
}

/// Without `--match`, only a slash means halves. Names that may be halves too are refused.
fn implied_spelling(
    names: &[String],
    case: Option<LetterCase>,
) -> Result<Option<Spelling>, Message> {
    let refuse_case_twins = |names: &[String]| match case_twins(names).filter(|_| case.is_none()) {
        Some([one, other]) => Err(input::mixed_case(&quoted(one), &quoted(other))),
        None => Ok(()),
    };
    refuse_case_twins(names)?;
    if let Some(spelling) = Spelling::with_slash(names) {
        let pictures: Vec<String> =
            names.iter().filter_map(|name| spelling.picture(name)).collect();
        refuse_case_twins(&pictures)?;
        return Ok(Some(spelling));
    }
    match Affixes::find(names).filter(|affixes| affixes.look_like_halves(names.len())) {
        Some(Affixes { example: [one, other], .. }) => {
            Err(input::like_halves(&quoted(&one), &quoted(&other)))
        }
        None => Ok(None),
    }
}

/// The rim that the options name, or else the usual one for these pieces.
#[inline]
fn rim<const S: usize>(puzzle: &Puzzle<S>, dialect: &Dialect) -> Result<Rim, Message> {
    let is_numeric_grid =
        !Board::<S>::IS_PYRAMID && !puzzle.rules.halves && puzzle.names.is_empty();
    match dialect.rim {
        Some(RimOption::Free) => Ok(Rim::Free),
        Some(RimOption::Number(number @ 0..)) if is_numeric_grid => {
            Ok(Rim::Colour(number as Value))
        }
        Some(option) => stated_rim(puzzle, option, dialect.case),
        None if is_numeric_grid => Ok(Rim::Colour(0)),
        None => usual_rim(puzzle),
    }
}

/// A rim that no piece shows is a mistake in the option, rather than a puzzle without a solution.
fn stated_rim<const S: usize>(
    puzzle: &Puzzle<S>,
    option: RimOption,
    case: Option<LetterCase>,
) -> Result<Rim, Message> {
    let (word, ignores_case) = (option.to_string(), case == Some(LetterCase::Same));
    let is_named = |&value: &Value| {
        let label = puzzle.label(value);
        label == word || (ignores_case && label.to_lowercase() == word.to_lowercase())
    };
    let values: BTreeSet<Value> = puzzle.pieces.as_flattened().iter().copied().chain([0]).collect();
    values
        .into_iter()
        .find(is_named)
        .map(Rim::Colour)
        .ok_or_else(|| input::unknown_rim(&quoted(&word)))
}

/// The rim of a pyramid, or of a grid that has halves or names, when nothing states it.
fn usual_rim<const S: usize>(puzzle: &Puzzle<S>) -> Result<Rim, Message> {
    let Some(grid) = puzzle.as_grid() else { return Ok(Rim::Free) };
    let faces_of = |value| frame::faces_of(&grid.pieces, value);
    if grid.rules.halves {
        let is_framed = frame::is_frame_colour(grid.board, &grid.pieces, 0);
        return Ok(if is_framed { Rim::Colour(0) } else { Rim::Free });
    } else if faces_of(0) > 0 {
        return Ok(Rim::Colour(0));
    }
    let values = 1..grid.names.as_slice().len() as Value;
    let could_frame = |&value: &Value| faces_of(value) >= grid.board.rim_faces();
    let rank =
        |&value: &Value| (frame::is_frame_colour(grid.board, &grid.pieces, value), faces_of(value));
    Err(match values.filter(could_frame).max_by_key(rank) {
        Some(value) => input::rim_may_be(&grid.label(value)),
        None => input::rim_must_be_free(),
    })
}
