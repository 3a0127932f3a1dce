//! The options that say how to read a grid, and the comment that carries them down a pipe:
//! `# solveur rules 1: --rim free --no-turns`.

use super::squares::{Conventions, NESW};
use super::text::quote;
use super::triominos::LetterCase;
use puzzle::{Board, Puzzle, Rim, Rules};

const VERSION: &[u8] = b"1";

/// How the user's files are written. What is left at its default is for each file to say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    pub conventions: Conventions,
    pub rim: Option<Rim>,
    pub no_turns: bool,
    /// Without it, a problem that has a letter in both cases is refused.
    pub case: Option<LetterCase>,
    /// The size of every grid, whatever its file says.
    pub size: Option<Board<4>>,
    /// The pieces that links are made of.
    pub pieces: Option<&'static Puzzle<4>>,
}

impl Dialect {
    /// These options, and those of `other` where these say nothing.
    pub fn or(mut self, other: Self) -> Self {
        self.conventions.sides = self.conventions.sides.or(other.conventions.sides);
        self.conventions.base = self.conventions.base.max(other.conventions.base);
        Self { rim: self.rim.or(other.rim), no_turns: self.no_turns || other.no_turns, ..self }
    }

    /// The rules of a grid whose file states none.
    pub fn rules(self) -> Rules {
        self.over(Rules::standard::<4>())
    }

    /// `rules`, but for what these options say.
    pub fn over(self, rules: Rules) -> Rules {
        Rules { rim: self.rim.unwrap_or(rules.rim), turns: rules.turns && !self.no_turns, ..rules }
    }
}

/// The options that turn one set of rules into another, each after a space.
pub fn options(from: Rules, to: Rules) -> String {
    let rim = if to.rim == from.rim { String::new() } else { format!(" --rim {}", to.rim) };
    rim + if to.turns == from.turns { "" } else { " --no-turns" }
}

/// Appends the line, unless the rules and the conventions are all standard.
pub fn write_line(out: &mut Vec<u8>, rules: Rules, conventions: Conventions) {
    let sides = conventions.sides.filter(|&sides| sides != NESW);
    if rules == Rules::standard::<4>() && sides.is_none() && conventions.base == 0 {
        return;
    }
    out.extend([b"# solveur rules ", VERSION, b":"].concat());
    out.extend(options(Rules::standard::<4>(), rules).bytes());
    if let Some(sides) = sides {
        out.extend(format!(" --sides {}", Conventions::sides_name(sides)).bytes());
    }
    out.extend_from_slice(if conventions.base == 1 { b" --base 1\n" } else { b"\n" });
}

/// A spreadsheet may have quoted the line, or cut it into cells.
fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" ,;\"#:=".contains(byte)).filter(|word| !word.is_empty())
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

pub fn read_line(line: &[u8]) -> Result<Dialect, String> {
    let (mut words, mut stated) = (words(line).skip(2), Dialect::default());
    if let Some(version) = words.next().filter(|&version| version != VERSION) {
        return Err(format!("rules of version {} need a later solveur", quote(version)));
    }
    while let Some(option) = words.next() {
        let mut value = || words.next().and_then(|word| str::from_utf8(word).ok());
        let is_read = match &option.to_ascii_lowercase()[..] {
            b"--no-turns" => {
                stated.no_turns = true;
                true
            }
            b"--rim" => {
                stated.rim = value().and_then(|word| word.parse().ok());
                stated.rim.is_some()
            }
            b"--sides" => {
                stated.conventions.sides = value().and_then(Conventions::parse_sides);
                stated.conventions.sides.is_some()
            }
            b"--base" => {
                let base = value();
                stated.conventions.base = usize::from(base == Some("1"));
                matches!(base, Some("0" | "1"))
            }
            _ => false,
        };
        if !is_read {
            return Err(format!(
                "the rules go wrong at {}: they take --rim COLOUR, --rim free, --no-turns, \
                 --sides ORDER and --base 1",
                quote(option)
            ));
        }
    }
    Ok(stated)
}
