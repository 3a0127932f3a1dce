//! Which names are the two halves of one picture: `fox/head` and `fox/tail`, `a` and `A`, or `4h`
//! and `4t`.

use std::collections::BTreeMap;

use crate::messages::{Message, input, nouns};
use crate::text::quote;

/// Words that name a half. They tell `h1` and `t1` from `h1` and `h2`, when there are two pictures.
const USUAL_PARTS: &[&str] = &[
    "", "+", "-", "'", "h", "t", "head", "tail", "body", "top", "bottom", "left", "right", "front",
    "back", "in", "out", "tête", "tete", "queue", "haut", "bas",
];

/// Comparing every name with every other is quadratic, and this many are enough to show a pattern.
const NAMES_COMPARED: usize = 64;

/// Where a name holds the part that says which half it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Start,
    Finish,
}

/// A way of spelling halves.
pub enum Spelling {
    /// `fox/head` and `fox/tail`, with the part at this end.
    Slash(End),
    /// `a` and `A`.
    Case,
    /// `4h` and `4t`, or `fox` and `-fox`. The longer part comes first.
    Affix(End, [String; 2]),
}

impl Spelling {
    pub fn signs() -> Self {
        Self::Affix(End::Start, ["-".into(), String::new()])
    }

    /// The spelling of names that have a slash, if any has one.
    pub fn with_slash(names: &[String]) -> Option<Self> {
        let (before, after): (Vec<_>, Vec<_>) =
            names.iter().filter_map(|name| name.split_once('/')).unzip();
        let are_usual = |parts: &[&str]| parts.iter().all(|part| is_usual_part(part));
        let end = if are_usual(&before) && !are_usual(&after) { End::Start } else { End::Finish };
        (!before.is_empty()).then_some(Self::Slash(end))
    }

    /// The picture of which `name` is a half, unless the name is not spelled this way.
    pub fn picture(&self, name: &str) -> Option<String> {
        let picture = match self {
            Self::Slash(End::Start) => name.split_once('/')?.1,
            Self::Slash(End::Finish) => name.rsplit_once('/')?.0,
            Self::Case => return Some(name.to_lowercase()),
            Self::Affix(End::Start, parts) => {
                parts.iter().find_map(|part| name.strip_prefix(part))?
            }
            Self::Affix(End::Finish, parts) => {
                parts.iter().find_map(|part| name.strip_suffix(part))?
            }
        };
        Some(picture.into())
    }

    /// The names, two for each picture. A half that no piece shows is called `mate(NAME)`.
    pub fn pair_up(&self, names: &[String], ignores_case: bool) -> Result<Vec<String>, Message> {
        let mut pictures = BTreeMap::<String, Vec<&String>>::new();
        for name in names {
            let picture = self.picture(name).ok_or_else(|| input::not_a_half(&quoted(name)))?;
            let picture = if ignores_case { picture.to_lowercase() } else { picture };
            pictures.entry(picture).or_default().push(name);
        }
        let mut paired = Vec::new();
        for halves in pictures.into_values() {
            match halves[..] {
                [lone] => paired.extend([lone.clone(), format!("mate({lone})")]),
                [one, other] => paired.extend([one.clone(), other.clone()]),
                _ => {
                    let first = halves.iter().take(3).map(|name| quoted(name));
                    return Err(input::three_halves(&nouns::listed(first)));
                }
            }
        }
        Ok(paired)
    }
}

/// Two parts by which the names of several pictures differ, such as `h` and `t`.
pub struct Affixes {
    pub spelling: Spelling,
    /// How many pictures have both parts.
    pub pictures: usize,
    /// The two names of one such picture.
    pub example: [String; 2],
    /// Whether the names pair up as well by their other ends, as `a1`, `a2`, `b1` and `b2` do.
    pub is_ambiguous: bool,
}

impl Affixes {
    /// The parts that pair up the most names, if any two names share their start or their finish.
    pub fn find(names: &[String]) -> Option<Self> {
        let names = &names[..names.len().min(NAMES_COMPARED)];
        let mut tallies = BTreeMap::<(End, [&str; 2]), (usize, [&String; 2])>::new();
        for (index, one) in names.iter().enumerate() {
            let is_number = |name: &str| name.parse::<i64>().is_ok();
            for other in names[..index].iter().filter(|other| !(is_number(one) && is_number(other)))
            {
                for end in [End::Start, End::Finish] {
                    if let Some(parts) = differing_parts(one, other, end) {
                        tallies.entry((end, parts)).or_insert((0, [other, one])).0 += 1;
                    }
                }
            }
        }
        let rank =
            |parts: &[&str; 2], pictures| (pictures, parts.iter().all(|part| is_usual_part(part)));
        let best = tallies.iter().map(|((_, parts), tally)| rank(parts, tally.0)).max()?;
        let mut leaders = tallies.iter().filter(|((_, parts), tally)| rank(parts, tally.0) == best);
        let (&(end, parts), &(pictures, example)) = leaders.next()?;
        Some(Self {
            spelling: Spelling::Affix(end, parts.map(String::from)),
            pictures,
            example: example.map(String::clone),
            is_ambiguous: leaders.next().is_some(),
        })
    }

    /// Whether so many of the names pair up that they were probably meant as halves.
    pub fn look_like_halves(&self, names: usize) -> bool {
        let is_usual = matches!(&self.spelling, Spelling::Affix(_, parts) if parts.iter().all(|part| is_usual_part(part)));
        (self.pictures >= 2 || is_usual) && 4 * self.pictures >= names.min(NAMES_COMPARED)
    }
}

/// What is left of two names at one end, once all that they share at the other end is removed. The
/// longer part comes first. Names that share nothing have no parts.
fn differing_parts<'a>(one: &'a str, other: &'a str, end: End) -> Option<[&'a str; 2]> {
    let same_bytes = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let shared: usize = match end {
        End::Finish => one.chars().zip(other.chars()).map_while(same_bytes).sum(),
        End::Start => one.chars().rev().zip(other.chars().rev()).map_while(same_bytes).sum(),
    };
    let mut parts = [one, other].map(|name| match end {
        End::Finish => &name[shared..],
        End::Start => &name[..name.len() - shared],
    });
    parts.sort_by_key(|part| (std::cmp::Reverse(part.len()), *part));
    (shared > 0).then_some(parts)
}

fn is_usual_part(part: &str) -> bool {
    USUAL_PARTS.contains(&part.to_lowercase().as_str())
}

/// Two names that differ only in the case of their letters.
pub fn case_twins(names: &[String]) -> Option<[&String; 2]> {
    let mut seen = BTreeMap::new();
    names.iter().find_map(|name| {
        let first = *seen.entry(name.to_lowercase()).or_insert(name);
        (first != name).then_some([first, name])
    })
}

pub fn quoted(name: &str) -> String {
    quote(name.as_bytes())
}
