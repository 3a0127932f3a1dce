//! The fast path: triominos, drawn pyramids and squares as we write them ourselves. Anything else
//! is left to the parser, untouched.

use crate::NO_SOLUTION;
use crate::triominos::{Spacing, VALUES, write_pyramid};
use puzzle::{Board, Placement, Puzzle, Value};

/// A longer problem spans several reads, and would be scanned again after each.
const WINDOW_BYTES: usize = 64 << 10;

/// A value, or else [`NOT_PLAIN`]. Small letters need the parser's check for mixed case.
static PLAIN_VALUES: [Value; 256] = {
    let (mut values, mut byte) = ([NOT_PLAIN; 256], 0);
    while byte < 256 {
        if VALUES[byte] < 36 {
            values[byte] = VALUES[byte] as Value;
        }
        byte += 1;
    }
    values
};
const NOT_PLAIN: Value = 0x80;

/// How much of the input a pyramid took.
#[derive(Debug, PartialEq)]
pub struct Taken {
    pub bytes: usize,
    /// Before the pyramid.
    pub blank_lines: u64,
    pub lines: u64,
}

/// Reads a problem of six columns a piece, after at most one empty line.
#[inline]
pub fn problem(ahead: &[u8], puzzle: &mut Puzzle<3>) -> Option<Taken> {
    let window = &ahead[..ahead.len().min(WINDOW_BYTES)];
    let (text, blank_lines) = after_line(window).map_or((window, 0), |rest| (rest, 1));

    let carets = after_spaces(text).strip_prefix(b"^")?;
    let others = carets.as_chunks::<6>().0.iter().take_while(|&chunk| chunk == b"     ^").count();
    if puzzle.board.cells() != others + 1 {
        puzzle.board = Board::pyramid((others + 1).isqrt());
        if puzzle.board.cells() != others + 1 {
            return None;
        }
    }
    let (&[left, gap, right], sides) =
        after_spaces(after_line(&carets[6 * others..])?).split_first_chunk()?;
    let (sides, rest) = sides.split_at_checked(6 * others)?;
    let (&[b'/', b'_', base, b'_', b'\\'], bases) =
        after_spaces(after_line(rest)?).split_first_chunk()?
    else {
        return None;
    };
    let (bases, rest) = bases.split_at_checked(6 * others)?;
    let rest = after_line(rest)?;
    // A lone piece may be the apex of a drawing, whose next row would hold a value among carets.
    if others == 0 && !starts_with_apex(after_line(rest).unwrap_or(rest)) {
        return None;
    }

    let mut values = 0;
    let mut value = |symbol: u8| {
        values |= PLAIN_VALUES[usize::from(symbol)];
        PLAIN_VALUES[usize::from(symbol)]
    };
    let mut misfit = u32::from(gap ^ b' ');
    puzzle.placed.clear();
    puzzle.pieces.resize(others + 1, [0; 3]);
    puzzle.pieces[0] = [value(left), value(right), value(base)];
    let columns = sides.as_chunks().0.iter().zip(bases.as_chunks().0);
    for (piece, (sides, base)) in puzzle.pieces[1..].iter_mut().zip(columns) {
        misfit |= Pattern::SIDES.differences(sides) | Pattern::BASE.differences(base);
        *piece = [value(sides[3]), value(sides[5]), value(base[3])];
    }
    let bytes = window.len() - rest.len();
    (misfit == 0 && values < NOT_PLAIN).then_some(Taken { bytes, blank_lines, lines: 3 })
}

/// Six bytes to compare with, in which `?` stands for any.
struct Pattern {
    bytes: [u8; 6],
    mask: [u8; 6],
}

impl Pattern {
    const SIDES: Self = Self { bytes: *b"   ? ?", mask: [!0, !0, !0, 0, !0, 0] };
    const BASE: Self = Self { bytes: *b" /_?_\\", mask: [!0, !0, !0, 0, !0, !0] };

    /// Zero when the bytes fit. Two words that overlap cover them.
    #[inline(always)]
    fn differences(&self, bytes: &[u8; 6]) -> u32 {
        let head = |&[a, b, c, d, _, _]: &[u8; 6]| u32::from_le_bytes([a, b, c, d]);
        let tail = |&[_, _, a, b, c, d]: &[u8; 6]| u32::from_le_bytes([a, b, c, d]);
        (head(bytes) ^ head(&self.bytes)) & head(&self.mask)
            | (tail(bytes) ^ tail(&self.bytes)) & tail(&self.mask)
    }
}

/// Reads a drawing by taking each value from its column, then drawing the pyramid again.
#[derive(Default)]
pub struct Drawings {
    again: Vec<u8>,
}

impl Drawings {
    /// Takes two rows or more, after at most one empty line, if another answer follows.
    pub fn read(&mut self, ahead: &[u8], puzzle: &mut Puzzle<3>) -> Option<Taken> {
        let window = &ahead[..ahead.len().min(WINDOW_BYTES)];
        let (text, blank_lines) = after_line(window).map_or((window, 0), |rest| (rest, 1));
        // Each row moves the apex three columns.
        let rows = (text.len() - after_spaces(text).len() + 1) / 3;
        if rows < 2 || !starts_with_apex(text) {
            return None;
        }
        let (mut rest, mut values) = (text, 0);
        let mut value = |symbol: u8| {
            values |= PLAIN_VALUES[usize::from(symbol)];
            PLAIN_VALUES[usize::from(symbol)]
        };
        puzzle.pieces.clear();
        for row in 0..rows {
            let (margin, width) = (3 * (rows - 1 - row), 3 * (rows - 1 + row) + 5);
            let (lines, after) = rest.split_at_checked(3 * width)?;
            let [carets, sides, bases] =
                [0, width - 1, 2 * width - 1].map(|at| &lines[at + margin..]);
            puzzle.pieces.push([sides[1], sides[3], bases[2]].map(&mut value));
            for at in (0..row).map(|index| 6 * index) {
                let down = [sides[at + 6], sides[at + 4], carets[at + 5]];
                let up = [sides[at + 7], sides[at + 9], bases[at + 8]];
                puzzle.pieces.extend([down, up].map(|piece| piece.map(&mut value)));
            }
            rest = after;
        }
        puzzle.board = Board::pyramid(rows);
        self.again.clear();
        write_pyramid(&mut self.again, puzzle.board, &puzzle.pieces, Spacing::Plain);
        // Only the next answer shows that no further row comes.
        let next = after_line(rest).unwrap_or(rest);
        let is_phrase = || next.strip_prefix(NO_SOLUTION.as_bytes()).and_then(after_line).is_some();
        if values >= NOT_PLAIN
            || !text.starts_with(&self.again)
            || !(starts_with_apex(next) || is_phrase())
        {
            return None;
        }
        puzzle.placed.clear();
        puzzle.placed.extend((0..rows * rows).map(|cell| Placement { piece: cell, cell }));
        Some(Taken { bytes: window.len() - rest.len(), blank_lines, lines: 3 * rows as u64 })
    }
}

/// Reads a line of four colours, with or without a position. Also returns its length.
#[inline]
pub fn square(ahead: &[u8]) -> Option<([i64; 6], usize)> {
    let (mut numbers, mut rest) = ([-1; 6], ahead);
    (numbers[0], rest) = short_number(rest)?;
    for colour in &mut numbers[1..4] {
        (*colour, rest) = short_number(rest.strip_prefix(b" ")?)?;
    }
    if let Some(after) = rest.strip_prefix(b" -1 -1") {
        rest = after;
    } else if let Some((row, after)) = rest.strip_prefix(b" ").and_then(short_number) {
        numbers[4] = row;
        (numbers[5], rest) = short_number(after.strip_prefix(b" ")?)?;
    }
    Some((numbers, ahead.len() - after_line(rest)?.len()))
}

/// Up to three digits, and what follows them. How many there are takes no branch.
#[inline(always)]
fn short_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let [a, b, c] = text.first_chunk::<3>()?.map(|byte| i64::from(byte.wrapping_sub(b'0')));
    let (has_two, has_three) = (b < 10, (b < 10) & (c < 10));
    let number = std::hint::select_unpredictable(has_two, 10 * a + b, a);
    let number = std::hint::select_unpredictable(has_three, 10 * number + c, number);
    (a < 10).then(|| (number, &text[1 + usize::from(has_two) + usize::from(has_three)..]))
}

fn starts_with_apex(text: &[u8]) -> bool {
    after_spaces(text).strip_prefix(b"^").and_then(after_line).is_some()
}

#[inline(always)]
fn after_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] = text {
        text = rest;
    }
    text
}

/// What follows the end of the line, if only spaces come before it.
#[inline(always)]
fn after_line(text: &[u8]) -> Option<&[u8]> {
    match after_spaces(text) {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}
