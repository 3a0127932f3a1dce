//! Reading problems that are written exactly as `generate` writes them, at the speed of the input.
//!
//! Each function here either recognises every byte that it takes, or returns `None` and leaves the
//! input to the parser. So the fast path reports no error, and never changes what is read.

use puzzle::{Board, Piece, Puzzle, Value};

use crate::list::{PieceLine, UNPLACED};
use crate::triominos::{FIRST_SMALL_LETTER, VALUES};

/// A problem of triominos is a line of carets, a line of sides and a line of bases.
pub const LINES_PER_PROBLEM: u64 = 3;

/// Each triomino takes this many columns of each line.
const COLUMNS: usize = 6;

/// How far ahead a problem may reach. A longer one spans several reads, and would be scanned again
/// after each of them.
const WINDOW_BYTES: usize = 64 << 10;

/// The value of each digit and capital letter, and [`NOT_PLAIN`] for every other byte. Small
/// letters are left to the parser, which checks that no letter appears in both cases.
static PLAIN_VALUES: [Value; 256] = {
    let (mut values, mut byte) = ([NOT_PLAIN; 256], 0);
    while byte < 256 {
        if (VALUES[byte] as Value) < FIRST_SMALL_LETTER {
            values[byte] = VALUES[byte] as Value;
        }
        byte += 1;
    }
    values
};
/// A bit that no value has, so that one test of all the values together finds it.
const NOT_PLAIN: Value = 0x80;

/// How much of the input a problem took.
#[derive(Debug, PartialEq)]
pub struct Taken {
    pub bytes: usize,
    /// The empty lines before the problem: 0 or 1.
    pub blank_lines: u64,
}

/// Reads a problem of triominos into `puzzle`. Each line may be indented, and one empty line may
/// come first. If the result is `None`, the puzzle holds nothing of use.
///
/// ```text
///   ^     ^     ^     ^
///  1 2   1 3   1 5   4 7
/// /_3_\ /_4_\ /_6_\ /_8_\
/// ```
pub fn triominos(ahead: &[u8], puzzle: &mut Puzzle<3>) -> Option<Taken> {
    let window = &ahead[..ahead.len().min(WINDOW_BYTES)];
    let (text, blank_lines) = after_line(window).map_or((window, 0), |rest| (rest, 1));

    // The carets say how many pieces follow the first, and so how long the other two lines are.
    let carets = after_spaces(text).strip_prefix(b"^")?;
    let others =
        carets.as_chunks::<COLUMNS>().0.iter().take_while(|&chunk| chunk == b"     ^").count();
    if puzzle.board.cells() != others + 1 {
        puzzle.board = Board::pyramid_of(others + 1);
        if puzzle.board.cells() != others + 1 {
            return None;
        }
    }

    // Split each line into the first piece, which may be indented, and the columns of the others.
    let sides = after_spaces(after_line(&carets[COLUMNS * others..])?);
    let (&[left, gap, right], sides) = sides.split_first_chunk()?;
    let (sides, rest) = sides.split_at_checked(COLUMNS * others)?;
    let bases = after_spaces(after_line(rest)?);
    let (&[b'/', b'_', base, b'_', b'\\'], bases) = bases.split_first_chunk()? else { return None };
    let (bases, rest) = bases.split_at_checked(COLUMNS * others)?;
    let rest = after_line(rest)?;
    // A lone piece may be the apex of a drawn answer, unless another lone caret follows it.
    if others == 0 && !starts_with_lone_caret(after_line(rest).unwrap_or(rest)) {
        return None;
    }

    puzzle.placed.clear();
    if puzzle.pieces.len() != others + 1 {
        puzzle.pieces.resize(others + 1, [0; 3]);
    }
    let (first, later) = puzzle.pieces.split_first_mut()?;
    *first = [left, right, base].map(|symbol| PLAIN_VALUES[usize::from(symbol)]);
    let is_plain = gap == b' ' && (first[0] | first[1] | first[2]) < NOT_PLAIN;
    let bytes = window.len() - rest.len();
    (is_plain && read_columns(sides, bases, later)).then_some(Taken { bytes, blank_lines })
}

/// Takes the values of pieces from their columns, and says whether every byte was as expected.
/// Wrong bytes are only noted, so the loop has no branch. Inlined, it would run out of registers.
#[inline(never)]
fn read_columns(sides: &[u8], bases: &[u8], pieces: &mut [Piece<3>]) -> bool {
    let (mut wrong_bits, mut all_values) = (0, 0);
    let columns = sides.as_chunks().0.iter().zip(bases.as_chunks().0);
    for (piece, (sides, base)) in pieces.iter_mut().zip(columns) {
        wrong_bits |= Pattern::SIDES.differences(sides) | Pattern::BASE.differences(base);
        *piece = [sides[3], sides[5], base[3]].map(|symbol| PLAIN_VALUES[usize::from(symbol)]);
        all_values |= piece[0] | piece[1] | piece[2];
    }
    wrong_bits == 0 && all_values < NOT_PLAIN
}

/// What the columns of one triomino hold on one line. The mask is 0 where a value stands.
struct Pattern {
    bytes: [u8; COLUMNS],
    mask: [u8; COLUMNS],
}

impl Pattern {
    const SIDES: Self = Self { bytes: *b"   ? ?", mask: [!0, !0, !0, 0, !0, 0] };
    const BASE: Self = Self { bytes: *b" /_?_\\", mask: [!0, !0, !0, 0, !0, !0] };

    /// The bits in which `bytes` differ from the pattern. The six bytes are compared as two
    /// overlapping words of four.
    #[inline(always)]
    fn differences(&self, bytes: &[u8; COLUMNS]) -> u32 {
        // A word that is put together from four separate bytes would be compiled to four loads.
        let head = |bytes: &[u8; COLUMNS]| u32::from_le_bytes(bytes.as_chunks().0[0]);
        let tail = |bytes: &[u8; COLUMNS]| u32::from_le_bytes(bytes.as_rchunks().1[0]);
        (head(bytes) ^ head(&self.bytes)) & head(&self.mask)
            | (tail(bytes) ^ tail(&self.bytes)) & tail(&self.mask)
    }
}

/// Reads the line of a square: four colours, with or without a position. Also returns the line's
/// length. Minus signs are only looked for if they are expected, which keeps plain lines faster.
#[inline]
pub fn square(ahead: &[u8], expects_signs: bool) -> Option<(PieceLine, usize)> {
    let (colours, mut rest) =
        if expects_signs { four(ahead, signed_number)? } else { four(ahead, short_number)? };
    let mut position = UNPLACED;
    if let Some(after) = rest.strip_prefix(b" -1 -1") {
        rest = after;
    } else if let Some((row, after)) = rest.strip_prefix(b" ").and_then(short_number) {
        position[0] = row;
        (position[1], rest) = short_number(after.strip_prefix(b" ")?)?;
    }
    Some((PieceLine { colours, position }, ahead.len() - after_line(rest)?.len()))
}

/// Four numbers with one space between them, and what follows them.
#[inline(always)]
fn four(text: &[u8], number: impl Fn(&[u8]) -> Option<(i64, &[u8])>) -> Option<([i64; 4], &[u8])> {
    let (mut numbers, mut rest) = ([0; 4], text);
    (numbers[0], rest) = number(rest)?;
    for next in &mut numbers[1..] {
        (*next, rest) = number(rest.strip_prefix(b" ")?)?;
    }
    Some((numbers, rest))
}

/// A number of up to three digits, and what follows it. The number of digits cannot be predicted,
/// so the code avoids branching on it.
#[inline(always)]
fn short_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let [a, b, c] = text.first_chunk::<3>()?.map(|byte| i64::from(byte.wrapping_sub(b'0')));
    let (has_two, has_three) = (b < 10, (b < 10) & (c < 10));
    let number = std::hint::select_unpredictable(has_two, 10 * a + b, a);
    let number = std::hint::select_unpredictable(has_three, 10 * number + c, number);
    (a < 10).then(|| (number, &text[1 + usize::from(has_two) + usize::from(has_three)..]))
}

/// Like [`short_number`], perhaps after a minus sign. `-0` is left to the parser, which refuses it.
#[inline(always)]
fn signed_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let is_negative = *text.first()? == b'-';
    let (number, rest) = short_number(&text[usize::from(is_negative)..])?;
    let signed = std::hint::select_unpredictable(is_negative, -number, number);
    (number >= i64::from(is_negative)).then_some((signed, rest))
}

fn starts_with_lone_caret(text: &[u8]) -> bool {
    after_spaces(text).strip_prefix(b"^").and_then(after_line).is_some()
}

#[inline(always)]
fn after_spaces(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
}

/// What follows the end of the line, if only spaces come before that end.
#[inline(always)]
fn after_line(text: &[u8]) -> Option<&[u8]> {
    match after_spaces(text) {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}
