//! Three lines of a drawing: carets, sides and bases. They hold one row, or a list of pieces.

use crate::classify::{self, LineKind, has_word};
use crate::triominos::value_of;
use puzzle::Value;

/// Splits a line into the text before its first caret, and the rest.
///
/// The text is empty unless the rest is a row of carets: `Résultat :   ^` is how some programs
/// start a pyramid.
pub fn split_banner(line: &[u8]) -> (&[u8], &[u8]) {
    let is_carets = |&first: &usize| {
        LineKind::of_triominos(&line[first..]) == Some(LineKind::Carets { is_damaged: false })
    };
    line.split_at(memchr::memchr(b'^', line).filter(is_carets).unwrap_or(0))
}

fn values(line: &[u8]) -> impl Iterator<Item = Value> {
    line.iter().filter_map(|&symbol| value_of(symbol))
}

/// Whether the line, blanks apart, repeats `pattern`, in which `x` stands for any value.
fn repeats(line: &[u8], pattern: &[u8]) -> bool {
    let marks = line.iter().filter(|mark| !mark.is_ascii_whitespace());
    marks.zip(pattern.iter().cycle()).all(|(&mark, &wanted)| match wanted {
        b'x' => mark.is_ascii_alphanumeric(),
        _ => mark == wanted,
    })
}

/// The values on one line.
pub(super) struct Values {
    pub line: u64,
    pub values: Vec<Value>,
}

/// The three lines, of which any may be missing.
#[derive(Default)]
pub(super) struct Strip {
    pub carets: usize,
    pub tops: Option<Values>,
    pub sides: Option<Values>,
    pub bases: Option<Values>,
    /// The first line with marks that our own drawings lack.
    pub ornament: Option<u64>,
}

impl Strip {
    pub fn add_carets(&mut self, line: u64, text: &[u8]) {
        self.carets = classify::count(text, b'^');
        self.tops = Some(self.read(line, text, b"^x", values(text).collect()));
    }

    /// Whether a line is the sides of this strip. Only its place tells such a line from other text.
    pub fn takes_as_sides(&self, text: &[u8]) -> bool {
        self.tops.is_some() && self.sides.is_none() && !has_word(text)
    }

    pub fn add_sides(&mut self, line: u64, text: &[u8]) {
        self.sides = Some(self.read(line, text, b"x", values(text).collect()));
    }

    /// Letters may stand between the bases, as in `/_E_\v/_9_\`, and are not values.
    pub fn add_bases(&mut self, line: u64, text: &[u8]) {
        let bases = text.windows(5).filter_map(|five| match *five {
            [b'/', b'_', symbol, b'_', b'\\'] => value_of(symbol),
            _ => None,
        });
        self.bases = Some(self.read(line, text, b"/_x_\\", bases.collect()));
    }

    fn read(&mut self, line: u64, text: &[u8], pattern: &[u8], values: Vec<Value>) -> Values {
        if self.ornament.is_none() && !repeats(text, pattern) {
            self.ornament = Some(line);
        }
        Values { line, values }
    }

    /// The numbers of the first and last line, unless the strip is empty.
    pub fn span(&self) -> Option<(u64, u64)> {
        let parts = [&self.tops, &self.sides, &self.bases];
        let lines = parts.into_iter().flatten().map(|part| part.line);
        lines.clone().min().zip(lines.max())
    }

    /// How many pieces point up. If two lines disagree, the shorter has lost a piece.
    pub fn width(&self) -> usize {
        self.carets.max(count(&self.bases))
    }

    /// Whether these are separate pieces, as in a problem. A lone piece is also a pyramid.
    pub fn is_list(&self) -> bool {
        self.width() > 1 && count(&self.tops) == 0 && count(&self.sides) == 2 * self.width()
    }
}

fn count(part: &Option<Values>) -> usize {
    part.as_ref().map_or(0, |part| part.values.len())
}
