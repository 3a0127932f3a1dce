//! Squares as text: conventions, lines of numbers and configurations.

use super::text::{counted, quote};
use super::{rules, write_number};
use puzzle::edit::Position;
use puzzle::{Board, Piece, Puzzle, Rules, Value};

/// The side in each column of a file.
pub type Sides = [usize; 4];

pub const NESW: Sides = [0, 1, 2, 3];
pub const ESWN: Sides = [1, 2, 3, 0];
pub const NSWE: Sides = [0, 2, 3, 1];
pub const NSEW: Sides = [0, 2, 1, 3];
pub const NWES: Sides = [0, 3, 1, 2];

/// How a file orders a piece's colours and numbers the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    /// The order, if the user named one.
    pub sides: Option<Sides>,
    /// The number of the first row and column.
    pub base: usize,
}

impl Conventions {
    /// The order that a word such as `NSEW` names.
    pub fn parse_sides(word: &str) -> Option<Sides> {
        let letters = Some(word.to_ascii_uppercase()).filter(|letters| letters.len() == 4)?;
        let mut sides = [0; 4];
        for (side, letter) in "NESW".chars().enumerate() {
            sides[letters.find(letter)?] = side;
        }
        Some(sides)
    }

    /// The word for an order of sides.
    pub fn sides_name(sides: Sides) -> String {
        sides.iter().map(|&side| char::from(b"NESW"[side])).collect()
    }

    /// The piece that a file's four columns describe.
    pub fn piece(self, columns: Piece<4>) -> Piece<4> {
        let mut piece = columns;
        for (side, colour) in self.sides.into_iter().flatten().zip(columns) {
            piece[side] = colour;
        }
        piece
    }

    /// A piece's colours in the file's order.
    pub fn columns(self, piece: Piece<4>) -> Piece<4> {
        self.sides.map_or(piece, |sides| sides.map(|side| piece[side]))
    }

    /// The row and column, from 0, that `2,4` or `(2,4)` names.
    pub fn parse_cell(self, word: &[u8]) -> Option<Position> {
        let mut numbers = words(word).map(|word| number(word)?.checked_sub(self.base as i64));
        numbers.next()?.zip(numbers.next()?).filter(|_| numbers.next().is_none())
    }

    /// A cell as messages name it: `(2,4)`.
    pub fn cell_name<const S: usize>(self, board: Board<S>, cell: usize) -> String {
        let (row, col) = board.position(cell);
        format!("({},{})", row + self.base, col + self.base)
    }
}

/// The words of a line, up to a comment. Spaces, commas, semicolons, brackets and quotes part them.
pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let parts = |byte: &u8| {
        matches!(byte, b' ' | b',' | b';' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'"')
    };
    line.split(parts).filter(|word| !word.is_empty()).take_while(|word| !is_comment(word))
}

/// A spreadsheet's errors also start with `#`, but each stands where a number should.
#[inline]
pub fn is_comment(text: &[u8]) -> bool {
    const ERRORS: [&str; 6] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!"];
    match text {
        [b'#', rest @ ..] => !ERRORS.iter().any(|error| rest.starts_with(error.as_bytes())),
        _ => text.starts_with(b"//"),
    }
}

/// The whole number that a word spells. One that is too large saturates.
pub fn number(word: &[u8]) -> Option<i64> {
    let (sign, digits) = match word {
        // Word processors put a minus sign or an en dash for a hyphen.
        [b'-', digits @ ..] | [0xe2, 0x88, 0x92, digits @ ..] | [0xe2, 0x80, 0x93, digits @ ..] => {
            (-1, digits)
        }
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let push = |number: i64, digit: &u8| {
        let digit = char::from(*digit).to_digit(10)?;
        Some(number.saturating_mul(10).saturating_add(digit.into()))
    };
    digits.first().and(digits.iter().try_fold(0, push)).map(|number| sign * number)
}

/// Like [`number`], but also as programs that compute in floating point export it: `7.0`, `7e+00`.
pub fn exported_number(word: &[u8]) -> Option<i64> {
    number(word).or_else(|| {
        let text = str::from_utf8(word).ok().filter(|text| text.len() <= 32)?;
        // `1.` numbers a title, and `1.000` may be a thousand.
        let is_doubtful = text.split_once('.').is_some_and(|(_, rest)| matches!(rest.len(), 0 | 3));
        let value = text.parse::<f64>().ok().filter(|value| value.fract() == 0.0)?;
        (!is_doubtful).then_some(value as i64)
    })
}

pub fn whole_number(word: &[u8]) -> Result<i64, String> {
    exported_number(word).ok_or_else(|| format!("{} is not a whole number", quote(word)))
}

pub fn colour(word: &[u8]) -> Result<i64, String> {
    match exported_number(word) {
        Some(number) if Value::try_from(number).is_ok() => Ok(number),
        Some(_) => Err(format!("{} is not a colour from 0 to {}", quote(word), Value::MAX)),
        None => Err(not_a_number(word)),
    }
}

#[cold]
pub fn not_a_number(word: &[u8]) -> String {
    format!("{} is not a whole number: colours must be numbers", quote(word))
}

/// The four colours, the row and the column on a configuration's line.
pub fn piece_numbers(line: &[u8]) -> Result<[i64; 6], String> {
    let (mut numbers, mut count) = ([-1; 6], 0);
    for word in words(line) {
        numbers[count.min(5)] = if count < 4 { colour(word)? } else { whole_number(word)? };
        count += 1;
    }
    if count != 4 && count != 6 {
        let found = counted(count, "number");
        return Err(format!("expected four colours, a row and a column, found {found}"));
    }
    Ok(numbers)
}

/// Appends a configuration that any command reads back as the same board: its size, the rules line
/// if the rules or the conventions are not standard, then each piece and its position.
pub fn write_stated_configuration(out: &mut Vec<u8>, puzzle: &Puzzle<4>, conventions: Conventions) {
    write_header(out, puzzle, conventions);
    write_pieces(out, puzzle, conventions);
}

/// Appends a configuration for a program that has the conventions built in, such as a student's.
/// The rules line is written only if the rules are not standard.
pub fn write_configuration(out: &mut Vec<u8>, puzzle: &Puzzle<4>, conventions: Conventions) {
    let is_standard = puzzle.rules == Rules::standard::<4>();
    write_header(out, puzzle, if is_standard { Conventions::default() } else { conventions });
    write_pieces(out, puzzle, conventions);
}

fn write_pieces(out: &mut Vec<u8>, puzzle: &Puzzle<4>, conventions: Conventions) {
    let mut placed = puzzle.placed.iter().peekable();
    for (index, &piece) in puzzle.pieces.iter().enumerate() {
        conventions.columns(piece).into_iter().for_each(|colour| write_field(out, colour));
        if let Some(placement) = placed.next_if(|next| next.piece == index) {
            let (row, col) = puzzle.board.position(placement.cell);
            write_pair(out, row + conventions.base, col + conventions.base);
        } else {
            out.extend_from_slice(b"-1 -1\n");
        }
    }
}

/// Appends the size, then every piece as it lies, without its position.
pub fn write_piece_list(out: &mut Vec<u8>, puzzle: &Puzzle<4>, conventions: Conventions) {
    write_header(out, puzzle, conventions);
    for [a, b, c, d] in puzzle.pieces.iter().map(|&piece| conventions.columns(piece)) {
        out.extend(format!("{a} {b} {c} {d}\n").bytes());
    }
}

fn write_header(out: &mut Vec<u8>, puzzle: &Puzzle<4>, conventions: Conventions) {
    write_pair(out, puzzle.board.rows(), puzzle.board.cols());
    rules::write_line(out, puzzle.rules, conventions);
}

#[inline]
fn write_pair(out: &mut Vec<u8>, row: usize, col: usize) {
    write_field(out, row as u32);
    write_field(out, col as u32);
    out.pop();
    out.push(b'\n');
}

/// Appends a number and a space. Most have one or two digits, which take no branch between them.
#[inline(always)]
fn write_field(out: &mut Vec<u8>, number: u32) {
    if number < 100 {
        let short = u32::from(number < 10);
        let field = u32::from_le_bytes(*b"00  ") + number / 10 + ((number % 10) << 8);
        out.extend_from_slice(&(field >> (8 * short)).to_le_bytes());
        out.truncate(out.len() - 1 - short as usize);
    } else {
        write_number(out, number);
        out.push(b' ');
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::Placement;

    #[test]
    fn conventions_are_applied_when_writing_and_undone_when_reading() {
        let conventions = Conventions { sides: Conventions::parse_sides("nsew"), base: 1 };
        let mut puzzle = Puzzle::new(Board::grid(1, 2), vec![[1, 2, 3, 4], [5, 6, 7, 8]]);
        puzzle.placed.push(Placement { piece: 1, cell: 1 });
        let mut out = Vec::new();
        write_configuration(&mut out, &puzzle, conventions);
        assert_eq!(out, b"1 2\n1 3 2 4 -1 -1\n5 7 6 8 1 2\n");
        assert_eq!(conventions.piece([1, 3, 2, 4]), [1, 2, 3, 4]);
        assert_eq!(["NNEW", "NES", "NESWN"].map(Conventions::parse_sides), [None; 3]);
    }

    #[test]
    fn numbers_are_read_between_any_separators() {
        let numbers: Vec<_> =
            words(b"(1, -1);+07 - 2x 99999999999999999999 # 5").map(number).collect();
        assert_eq!(numbers, [Some(1), Some(-1), Some(7), None, None, Some(i64::MAX)]);
    }

    #[test]
    fn floating_point_is_read_only_when_plainly_whole() {
        let read = |word: &str| exported_number(word.as_bytes());
        assert_eq!(["7.0", "-1.00", "1.2000e+01"].map(read), [7, -1, 12].map(Some));
        assert_eq!(["7.5", "7.", "1.000", "inf", "NaN"].map(read), [None; 5]);
    }
}
