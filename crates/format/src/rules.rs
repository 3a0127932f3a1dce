//! The options that say how to read a list of pieces, and the comment that carries them down a
//! pipe: `# solveur rules 1: --rim free --no-turns`.

use std::str::FromStr;

use puzzle::names::half_numbered;
use puzzle::{Board, Puzzle, Rim, Rules, Value};

use crate::conventions::{Conventions, NESW};
use crate::messages::{Message, input};
use crate::text::quote;
use crate::triominos::LetterCase;
use crate::words::{Name, exported_number};

/// How the user's files are written. Whatever is left at its default is for each file to say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    pub conventions: Conventions,
    pub rim: Option<RimOption>,
    pub no_turns: bool,
    /// `--match`: whether a face meets the other half of its picture, or an equal face. Without
    /// this option, the way in which the colours are spelled decides.
    pub halves: Option<bool>,
    /// Without this option or `halves`, a problem that has a letter in both cases is refused.
    pub case: Option<LetterCase>,
    /// The size of every grid, whatever its file says.
    pub size: Option<Board<4>>,
    /// The pieces that links are made of.
    pub pieces: Option<&'static Puzzle<4>>,
}

/// The word after `--rim`. Which value the word names is only known once a puzzle has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RimOption {
    Free,
    Number(i64),
    Name(Name),
}

impl RimOption {
    /// The rim that the word names in this puzzle, unless the puzzle has no such label.
    pub fn in_puzzle<const S: usize>(self, puzzle: &Puzzle<S>) -> Option<Rim> {
        match self {
            Self::Free => Some(Rim::Free),
            _ => puzzle.value_labelled(&self.to_string()).map(Rim::Colour),
        }
    }

    /// The rim that the word names where every colour is a number.
    pub fn among_numbers(self, halves: bool) -> Option<Rim> {
        match self {
            Self::Free => Some(Rim::Free),
            Self::Number(number) if halves => half_numbered(number).map(Rim::Colour),
            Self::Number(number) => Value::try_from(number).ok().map(Rim::Colour),
            Self::Name(_) => None,
        }
    }
}

impl FromStr for RimOption {
    type Err = Message;

    fn from_str(word: &str) -> Result<Self, Message> {
        match exported_number(word.as_bytes()) {
            Some(number) if number.unsigned_abs() <= Value::MAX.into() => Ok(Self::Number(number)),
            Some(_) => Err(input::colour_too_large(&quote(word.as_bytes()), Value::MAX)),
            None if word.eq_ignore_ascii_case("free") => Ok(Self::Free),
            None => Name::new(word.as_bytes()).map(Self::Name),
        }
    }
}

impl std::fmt::Display for RimOption {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Free => out.write_str("free"),
            Self::Number(number) => number.fmt(out),
            Self::Name(name) => out.write_str(name.as_str()),
        }
    }
}

impl From<Rim> for RimOption {
    fn from(rim: Rim) -> Self {
        rim.colour().map_or(Self::Free, |colour| Self::Number(colour.into()))
    }
}

/// Reads the word after `--match`, as the value of [`Dialect::halves`].
pub fn parse_match(word: &str) -> Option<bool> {
    [("equal", false), ("halves", true)]
        .into_iter()
        .find_map(|(name, halves)| word.eq_ignore_ascii_case(name).then_some(halves))
}

impl Dialect {
    /// These options, and those of `other` where these say nothing.
    pub fn or(mut self, other: Self) -> Self {
        self.conventions.sides = self.conventions.sides.or(other.conventions.sides);
        self.conventions.base = self.conventions.base.max(other.conventions.base);
        Self {
            rim: self.rim.or(other.rim),
            no_turns: self.no_turns || other.no_turns,
            halves: self.halves.or(other.halves),
            case: self.case.or(other.case),
            ..self
        }
    }

    /// The rules of a grid whose colours are numbers, and whose file states no rules.
    pub fn rules(self) -> Rules {
        self.over(Rules::standard::<4>())
    }

    /// `rules`, changed by what these options say, for a puzzle whose colours are numbers. Turning
    /// halves on frees the rim, unless a rim is given. A rim that is no such number changes nothing.
    pub fn over(self, rules: Rules) -> Rules {
        let halves = self.halves.unwrap_or(rules.halves);
        let usual_rim = if halves && !rules.halves { Rim::Free } else { rules.rim };
        let rim = self.rim.and_then(|rim| rim.among_numbers(halves)).unwrap_or(usual_rim);
        Rules { rim, turns: rules.turns && !self.no_turns, halves }
    }
}

/// The options that turn one set of rules into another, each after a space.
pub fn options(from: Rules, to: Rules) -> String {
    let changes = [
        (to.rim != from.rim, format!(" --rim {}", to.rim)),
        (to.halves != from.halves, match_option(to).into()),
        (to.turns != from.turns, " --no-turns".into()),
    ];
    changes.into_iter().filter_map(|(differs, option)| differs.then_some(option)).collect()
}

fn match_option(rules: Rules) -> &'static str {
    if rules.halves { " --match halves" } else { " --match equal" }
}

/// The oldest version of the rules line that can describe a puzzle. Version 1 knows only grids in
/// which equal numbers meet.
pub fn version_for<const S: usize>(puzzle: &Puzzle<S>) -> u8 {
    if Board::<S>::IS_PYRAMID || puzzle.rules.halves || !puzzle.names.is_empty() { 2 } else { 1 }
}

/// Appends the rules line, unless the puzzle is a grid in which everything is standard.
pub fn write_line<const S: usize>(out: &mut Vec<u8>, puzzle: &Puzzle<S>, conventions: Conventions) {
    let (rules, version) = (puzzle.rules, version_for(puzzle));
    let sides = conventions.sides.filter(|&sides| sides != NESW && !Board::<S>::IS_PYRAMID);
    if version == 1 && rules == Rules::standard::<4>() && sides.is_none() && conventions.base == 0 {
        return;
    }
    let mut write = |text: &str| out.extend_from_slice(text.as_bytes());
    write(if version == 1 { "# solveur rules 1:" } else { "# solveur rules 2:" });
    match rules.rim {
        Rim::Colour(0) if version == 1 => {}
        Rim::Colour(colour) => write(&format!(" --rim {}", puzzle.label(colour))),
        Rim::Free => write(" --rim free"),
    }
    if version > 1 {
        write(match_option(rules));
    }
    if !rules.turns {
        write(" --no-turns");
    }
    if let Some(sides) = sides {
        write(&format!(" --sides {}", Conventions::sides_name(sides)));
    }
    write(if conventions.base == 1 { " --base 1\n" } else { "\n" });
}

/// The words of a rules line, which a spreadsheet may have quoted or cut into cells.
fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_separator = |byte: &u8| matches!(byte, b' ' | b',' | b';' | b'"' | b'#' | b':' | b'=');
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a comment states rules, in any version and any letter case.
pub fn is_line(comment: &[u8]) -> bool {
    let mut words = words(comment);
    let mut next_is =
        |name: &[u8]| words.next().is_some_and(|word| word.eq_ignore_ascii_case(name));
    next_is(b"solveur")
        && next_is(b"rules")
        && words.next().is_some_and(|version| version[0].is_ascii_digit())
}

/// The options on a rules line. Version 2 only adds options, so one reader serves both versions.
pub fn read_line(line: &[u8]) -> Result<Dialect, Message> {
    let (mut words, mut stated) = (words(line).skip(2), Dialect::default());
    if let Some(version) = words.next().filter(|version| !matches!(version, [b'1' | b'2'])) {
        return Err(input::later_rules(&quote(version)));
    }
    while let Some(option) = words.next() {
        let value = || str::from_utf8(words.next()?).ok();
        read_option(&mut stated, option, value).ok_or_else(|| input::wrong_rule(&quote(option)))?;
    }
    Ok(stated)
}

/// Sets one option, and calls `value` if the option takes one. Returns `None` if either is wrong.
fn read_option<'a>(
    stated: &mut Dialect,
    option: &[u8],
    value: impl FnOnce() -> Option<&'a str>,
) -> Option<()> {
    let is = |name: &str| option.eq_ignore_ascii_case(name.as_bytes());
    if is("--no-turns") {
        stated.no_turns = true;
    } else if is("--rim") {
        stated.rim = Some(value()?.parse().ok()?);
    } else if is("--match") {
        stated.halves = Some(parse_match(value()?)?);
    } else if is("--case") {
        stated.case = Some(LetterCase::parse(&value()?.to_ascii_lowercase())?);
    } else if is("--sides") {
        stated.conventions.sides = Some(Conventions::parse_sides(value()?)?);
    } else if is("--base") {
        stated.conventions.base = value()?.parse().ok().filter(|&base| base <= 1)?;
    } else {
        return None;
    }
    Some(())
}
