//! Triominos as text. A value is one symbol, a problem is three lines, and a solution is a drawing:
//!
//! ```text
//!                                  ^
//!                                 7 8
//!                                /_4_\
//!   ^     ^     ^     ^         ^  4  ^
//!  1 2   1 3   1 5   4 7       2 33 11 5
//! /_3_\ /_4_\ /_6_\ /_8_\     /_1_\ /_6_\
//! ```

use puzzle::{Board, Piece, Value, names};

/// The value of `A`, and that of `a`.
pub const FIRST_CAPITAL: Value = 10;
pub const FIRST_SMALL_LETTER: Value = 36;

/// The symbol of each value. The length is a power of two, so that any value is a safe index.
const SYMBOLS: [u8; 64] = {
    let mut symbols = [b'?'; 64];
    symbols.split_at_mut(names::SYMBOLS.len()).0.copy_from_slice(names::SYMBOLS);
    symbols
};

/// Each triomino that points up takes this many columns, with the gap after it.
const COLUMNS: usize = 6;
/// Each row of a drawing starts this many columns further left than the row above it.
const INDENT: usize = COLUMNS / 2;

/// The course that defines this format wraps a long problem after this many pieces. The number is
/// not a square, so such a group cannot be a whole problem.
pub const WRAP: usize = 12;

const NOT_A_VALUE: u8 = 0x80;

/// The value of each byte that is a symbol, and [`NOT_A_VALUE`] for the others.
pub static VALUES: [u8; 256] = {
    let mut values = [NOT_A_VALUE; 256];
    let mut value = 0;
    while value < names::SYMBOLS.len() {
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

/// For the value of a small letter, the value of its capital. Any other value is unchanged.
pub fn upper_case(value: Value) -> Value {
    if value >= FIRST_SMALL_LETTER { value - FIRST_SMALL_LETTER + FIRST_CAPITAL } else { value }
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
    let width = COLUMNS * pieces.len();
    if width == 0 {
        return;
    }
    // No line has trailing spaces, so with their line ends the three are 2, 1 and 0 bytes short.
    let (carets, rest) = blank(out, 3 * width - 3).split_at_mut(width - 2);
    let (sides, bases) = rest.split_at_mut(width - 1);
    for (at, &[left, right, base]) in (0..).step_by(COLUMNS).zip(pieces) {
        carets[at + 2] = b'^';
        sides[at + 1..at + 4].copy_from_slice(&[symbol(left), b' ', symbol(right)]);
        bases[at..at + 5].copy_from_slice(&drawn_base(base));
    }
    (carets[width - 3], sides[width - 2], bases[width - 1]) = (b'\n', b'\n', b'\n');
}

/// Appends the drawing of a tiling, as it lies. Touching faces need not match.
pub fn write_pyramid(out: &mut Vec<u8>, board: Board<3>, tiling: &[Piece<3>], layout: Spacing) {
    let rows = board.rows();
    // The course's layout indents by one more step, and puts one space after the last caret.
    let extra = usize::from(layout == Spacing::Course);
    // Row r has three lines, each of an indent and r * COLUMNS bytes. Its first piece and the line
    // ends add 15 bytes.
    let steps = rows * (rows - 1) / 2;
    let bytes = 3 * (INDENT + COLUMNS) * steps + rows * (15 + extra * (3 * INDENT + 1));
    let mut rest = blank(out, bytes);
    for row in 0..rows {
        let margin = INDENT * (rows - 1 - row + extra);
        let [carets, sides, bases] = [3 + extra, 4, 5].map(|first_piece_bytes| {
            let length = margin + first_piece_bytes + COLUMNS * row;
            let (line, after) = std::mem::take(&mut rest).split_at_mut(length + 1);
            rest = after;
            line[length] = b'\n';
            &mut line[margin..]
        });
        let (&[left, right, base], others) =
            tiling[row * row..][..2 * row + 1].split_first().expect("a row has a first cell");
        carets[2] = b'^';
        (sides[1], sides[3]) = (symbol(left), symbol(right));
        bases[..5].copy_from_slice(&drawn_base(base));
        // The other pieces come in pairs: one that points down, then one that points up.
        let columns = (carets[3..].as_chunks_mut::<COLUMNS>().0.iter_mut())
            .zip(sides[4..].as_chunks_mut::<COLUMNS>().0)
            .zip(bases[5..].as_chunks_mut::<COLUMNS>().0);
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
