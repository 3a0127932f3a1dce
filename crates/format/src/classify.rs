//! The line classifier: what a line looks like, before its place in a stream is known.

use memchr::{memchr_iter, memrchr};

use super::exchange::bucas::is_link;
use super::lines::Line;
use super::words::{exported_number, is_comment, words};
use super::{LIMIT_REACHED, MALFORMED, NO_SOLUTION, rules};

/// What a line looks like. A damaged line of carets or bases still belongs to a problem, but is no
/// part of a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Blank,
    Comment,
    /// A comment that states the rules of a list.
    Rules,
    Carets {
        is_damaged: bool,
    },
    /// A line that holds a `/_x_\`, or something like one.
    Bases {
        is_damaged: bool,
    },
    /// Two numbers: a grid's size, or the sides of a lone triomino.
    Pair(i64, i64),
    /// Any other count of numbers, and nothing else.
    Numbers(usize),
    /// One of the solver's fixed answers.
    Phrase(&'static str),
    Link,
    Text,
}

impl LineKind {
    pub fn of(line: Line) -> Self {
        let text = line.text.trim_ascii();
        match Self::of_numbers(text) {
            Some(Self::Blank | Self::Pair(..)) if line.is_cut => Self::Text,
            Some(Self::Blank) if rules::is_line(text) => Self::Rules,
            // A link's fields follow a `#`.
            _ if is_comment(text) && !line.is_cut => {
                if is_link(text) && !text.starts_with(b"# ") {
                    Self::Link
                } else {
                    Self::Comment
                }
            }
            Some(kind) => kind,
            None => Self::of_triominos(text).unwrap_or_else(|| Self::of_text(text)),
        }
    }

    /// The kind of a line of carets or of bases.
    pub fn of_triominos(text: &[u8]) -> Option<Self> {
        let text = text.trim_ascii();
        let bases = || memchr_iter(b'/', text).map(|at| &text[at + 1..]);
        let is_like_base =
            |rest: &[u8]| rest.starts_with(b"_") && rest.iter().take(8).any(|&byte| byte == b'\\');
        let has_base = bases().any(is_like_base);
        let (carets, marks) = (count(text, b'^'), text.len() - count(text, b' '));
        let is_sound = text.starts_with(b"^")
            && !text.starts_with(b"^^")
            && (carets == marks || is_drawn_row(text));
        // A title may hold a caret, but is not half carets.
        if is_sound || (2 * carets >= marks.max(1) && !(has_base && text[0] == b'/')) {
            return Some(Self::Carets { is_damaged: !is_sound });
        }
        let is_base = |rest: &[u8]| matches!(rest, [b'_', _, b'_', b'\\', ..]);
        has_base.then(|| Self::Bases { is_damaged: !bases().any(is_base) })
    }

    fn of_text(text: &[u8]) -> Self {
        let mut phrases = [NO_SOLUTION, MALFORMED, LIMIT_REACHED].into_iter();
        let phrase = phrases.find(|phrase| phrase.as_bytes() == text).map(Self::Phrase);
        phrase.unwrap_or(if is_link(text) { Self::Link } else { Self::Text })
    }

    /// The kind of a line that holds only numbers. A spreadsheet's empty row, `,,,`, is blank.
    fn of_numbers(text: &[u8]) -> Option<Self> {
        let (mut count, mut last) = (0, [0; 2]);
        for word in words(text) {
            last = [last[1], exported_number(word)?];
            count += 1;
        }
        Some(match count {
            0 => Self::Blank,
            2 => Self::Pair(last[0], last[1]),
            _ => Self::Numbers(count),
        })
    }
}

/// The runs of characters between spaces.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b' ').filter(|token| !token.is_empty())
}

/// Whether a line could be the middle one of a group of triominos.
pub fn is_sides(text: &[u8]) -> bool {
    let count = |count: usize, token: &[u8]| {
        matches!(token, [symbol] if symbol.is_ascii_alphanumeric()).then_some(count + 1)
    };
    tokens(text).try_fold(0, count).is_some_and(|count| count > 0 && count % 2 == 0)
}

/// Whether a line of text is more likely a mistyped square than a title.
pub fn is_mostly_numbers(text: &[u8]) -> bool {
    let numeric = words(text).filter(|word| matches!(word[0], b'0'..=b'9' | b'-')).count();
    numeric >= 2 && 2 * numeric >= words(text).count()
}

/// Whether a line of carets has values on it, as only the rows under an apex do.
pub fn is_lower_row(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"^") && text.iter().any(u8::is_ascii_alphanumeric)
}

/// Whether three letters or digits come in a row. In a drawing, values stand alone or in pairs.
pub fn has_word(text: &[u8]) -> bool {
    text.windows(3).any(|three| three.iter().all(u8::is_ascii_alphanumeric))
}

/// Whether a line that starts with a caret also ends with one, and is no sentence.
fn is_drawn_row(text: &[u8]) -> bool {
    let tail = &text[memrchr(b'^', text).unwrap_or(0)..];
    !tail.iter().any(u8::is_ascii_alphanumeric) && !has_word(text)
}

pub fn count(text: &[u8], byte: u8) -> usize {
    memchr_iter(byte, text).count()
}
