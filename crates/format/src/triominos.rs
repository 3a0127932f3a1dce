//! Triominos as text: symbols, problems and pyramids.

use puzzle::{Board, Piece, Value};

const SYMBOLS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz??";

/// The course's code wraps lists at this many pieces, which is not a square.
pub const WRAP: usize = 12;

/// Marks, in [`VALUES`], a byte that is no symbol.
const NOT_A_VALUE: u8 = 0x80;

/// The value of each byte.
pub static VALUES: [u8; 256] = {
    let mut values = [NOT_A_VALUE; 256];
    let mut value = 0;
    while value < 62 {
        values[SYMBOLS[value] as usize] = value as u8;
        value += 1;
    }
    values
};

#[inline]
pub fn symbol(value: Value) -> u8 {
    SYMBOLS[value as usize % SYMBOLS.len()]
}

#[inline]
pub fn value_of(symbol: u8) -> Option<Value> {
    let value = VALUES[usize::from(symbol)];
    (value != NOT_A_VALUE).then_some(value.into())
}

/// The value of the capital letter, for a small one.
pub fn upper_case(value: Value) -> Value {
    if value >= 36 { value - 26 } else { value }
}

/// What a small letter is to its capital.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetterCase {
    /// `a` and `A` are one value.
    Same,
    /// `a` and `A` are two unrelated values.
    Distinct,
}

impl LetterCase {
    /// The words that [`parse`](Self::parse) takes.
    pub const NAMES: &[&str] = &["same", "distinct"];

    pub fn parse(name: &str) -> Option<Self> {
        match name {
            "same" => Some(Self::Same),
            "distinct" => Some(Self::Distinct),
            _ => None,
        }
    }
}

/// How a pyramid is spaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    #[default]
    Plain,
    /// Three more spaces before every line, and one after the lines with carets.
    Course,
}

/// Appends the three lines of a problem.
pub fn write_problem(out: &mut Vec<u8>, pieces: &[Piece<3>]) {
    let width = 6 * pieces.len();
    if width == 0 {
        return;
    }
    let (carets, rest) = blank(out, 3 * width - 3).split_at_mut(width - 2);
    let (sides, bases) = rest.split_at_mut(width - 1);
    for (at, &[left, right, base]) in (0..).step_by(6).zip(pieces) {
        carets[at + 2] = b'^';
        sides[at + 1..at + 4].copy_from_slice(&[symbol(left), b' ', symbol(right)]);
        bases[at..at + 5].copy_from_slice(&drawn_base(base));
    }
    (carets[width - 3], sides[width - 2], bases[width - 1]) = (b'\n', b'\n', b'\n');
}

/// Appends a tiling, as it lies. Touching faces need not match.
pub fn write_pyramid(out: &mut Vec<u8>, board: Board<3>, tiling: &[Piece<3>], layout: Spacing) {
    let rows = board.rows();
    let trailing = usize::from(layout == Spacing::Course);
    let bytes = 27 * rows * (rows - 1) / 2 + rows * (15 + 10 * trailing);
    let mut rest = blank(out, bytes);
    for row in 0..rows {
        let margin = 3 * (rows - 1 - row + trailing);
        let [carets, sides, bases] = [3 + trailing, 4, 5].map(|last| {
            let (line, after) = std::mem::take(&mut rest).split_at_mut(margin + 6 * row + last + 1);
            rest = after;
            line[margin + 6 * row + last] = b'\n';
            &mut line[margin..]
        });
        let (&[left, right, base], others) =
            tiling[row * row..][..2 * row + 1].split_first().expect("a row has a first cell");
        carets[2] = b'^';
        (sides[1], sides[3]) = (symbol(left), symbol(right));
        bases[..5].copy_from_slice(&drawn_base(base));
        let columns = (carets[3..].as_chunks_mut::<6>().0.iter_mut())
            .zip(sides[4..].as_chunks_mut::<6>().0)
            .zip(bases[5..].as_chunks_mut::<6>().0);
        for (((carets, sides), bases), [down, up]) in columns.zip(others.as_chunks::<2>().0) {
            (carets[2], carets[5]) = (symbol(down[2]), b'^');
            (sides[0], sides[2]) = (symbol(down[1]), symbol(down[0]));
            (sides[3], sides[5]) = (symbol(up[0]), symbol(up[1]));
            bases[1..].copy_from_slice(&drawn_base(up[2]));
        }
    }
}

#[inline]
fn drawn_base(value: Value) -> [u8; 5] {
    [b'/', b'_', symbol(value), b'_', b'\\']
}

/// Appends spaces to draw on.
#[inline]
fn blank(out: &mut Vec<u8>, bytes: usize) -> &mut [u8] {
    let start = out.len();
    out.resize(start + bytes, b' ');
    &mut out[start..]
}

#[cfg(test)]
mod tests {
    use super::*;

    const PIECES: [Piece<3>; 4] = [[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 35, 36]];

    fn pyramid(layout: Spacing) -> String {
        let mut out = Vec::new();
        write_pyramid(&mut out, Board::pyramid(2), &PIECES, layout);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_problem_has_no_trailing_space() {
        let mut out = Vec::new();
        write_problem(&mut out, &PIECES[..2]);
        assert_eq!(out, b"  ^     ^\n 1 2   4 5\n/_3_\\ /_6_\\\n");
    }

    #[test]
    fn every_face_is_drawn_in_its_place() {
        let expected = "     ^\n    1 2\n   /_3_\\\n  ^  9  ^\n 4 58 7A Z\n/_6_\\ /_a_\\\n";
        assert_eq!(pyramid(Spacing::Plain), expected);
    }

    #[test]
    fn the_course_layout_only_adds_spaces() {
        let spaced =
            |line: &str| format!("   {line}{}\n", if line.contains('^') { " " } else { "" });
        let expected: String = pyramid(Spacing::Plain).lines().map(spaced).collect();
        assert_eq!(pyramid(Spacing::Course), expected);
    }
}
