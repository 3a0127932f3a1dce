//! What a line looks like, before its place in the stream is known.

use super::Note;
use crate::format::lines::{Line, MAX_LINE_BYTES};
use crate::format::squares::{exported_number, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Blank,
    Comment,
    Carets,
    /// It holds something like `/_x_\`.
    Bases,
    /// Two numbers: a grid's size, or the sides of a lone triomino.
    Pair(i64, i64),
    /// Any other count of numbers, and nothing else.
    Numbers,
    Text,
}

impl Shape {
    pub fn of(line: Line) -> Self {
        let text = line.text.trim_ascii();
        match text.first() {
            Some(b'#') if !line.is_cut => Self::Comment,
            Some(b'/') if is_bases(text) => Self::Bases,
            _ if is_carets(text) => Self::Carets,
            _ => match Self::of_numbers(text) {
                Some(Self::Blank | Self::Pair(..)) if line.is_cut => Self::Text,
                Some(shape) => shape,
                None if is_bases(text) => Self::Bases,
                None => Self::Text,
            },
        }
    }

    /// A spreadsheet's empty row, `,,,`, is blank.
    fn of_numbers(text: &[u8]) -> Option<Self> {
        let (mut count, mut last) = (0, [0; 2]);
        for word in words(text) {
            last = [last[1], exported_number(word)?];
            count += 1;
        }
        Some(match count {
            0 => Self::Blank,
            2 => Self::Pair(last[0], last[1]),
            _ => Self::Numbers,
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

pub fn too_long(line: Line) -> Note {
    Note::new(line.number, format!("the line is past the limit of {} MiB", MAX_LINE_BYTES >> 20))
}

/// A title may hold a caret, but is not mostly carets.
fn is_carets(text: &[u8]) -> bool {
    let carets = count(text, b'^');
    carets > 0 && 2 * carets > text.len() - count(text, b' ')
}

fn is_bases(text: &[u8]) -> bool {
    let mut starts = memchr::memchr_iter(b'/', text).map(|start| &text[start + 1..]);
    starts.any(|rest| rest.starts_with(b"_") && rest.iter().take(8).any(|&byte| byte == b'\\'))
}

pub fn count(text: &[u8], byte: u8) -> usize {
    memchr::memchr_iter(byte, text).count()
}
