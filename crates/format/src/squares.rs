//! Writing a configuration: a list with one piece on each line. Every grid of squares is written
//! so, and so is a pyramid that a drawing cannot show.

use puzzle::names::signed_number;
use puzzle::{Board, Piece, Puzzle, Rules, Value};

pub use crate::conventions::{Conventions, ESWN, NESW, NSEW, NSWE, NWES, Sides};
pub use crate::words::*;
use crate::{rules, write_number};

/// Appends a configuration that any command reads back as the same board: its size, the rules line
/// if anything is not standard, then each piece and its position.
pub fn write_stated_configuration<const S: usize>(
    out: &mut Vec<u8>,
    puzzle: &Puzzle<S>,
    conventions: Conventions,
) {
    write_header(out, puzzle, conventions);
    write_pieces(out, puzzle, conventions);
}

/// Appends a configuration for a program that has the conventions built in, such as a student's.
/// The conventions alone are no reason to write the rules line.
pub fn write_configuration<const S: usize>(
    out: &mut Vec<u8>,
    puzzle: &Puzzle<S>,
    conventions: Conventions,
) {
    let is_standard = puzzle.rules == Rules::standard::<S>() && rules::version_for(puzzle) == 1;
    write_header(out, puzzle, if is_standard { Conventions::default() } else { conventions });
    write_pieces(out, puzzle, conventions);
}

/// Appends the size, then every piece as it lies, without its position.
pub fn write_piece_list<const S: usize>(
    out: &mut Vec<u8>,
    puzzle: &Puzzle<S>,
    conventions: Conventions,
) {
    write_header(out, puzzle, conventions);
    for &piece in &puzzle.pieces {
        write_faces(out, puzzle, conventions.columns(piece));
        end_line(out);
    }
}

fn write_header<const S: usize>(out: &mut Vec<u8>, puzzle: &Puzzle<S>, conventions: Conventions) {
    if Board::<S>::IS_PYRAMID {
        out.extend_from_slice(b"pyramid ");
        write_field(out, puzzle.board.rows() as u32);
        end_line(out);
    } else {
        write_pair(out, puzzle.board.rows(), puzzle.board.cols());
    }
    rules::write_line(out, puzzle, conventions);
}

fn write_pieces<const S: usize>(out: &mut Vec<u8>, puzzle: &Puzzle<S>, conventions: Conventions) {
    let mut placed = puzzle.placed.iter().peekable();
    for (index, &piece) in puzzle.pieces.iter().enumerate() {
        write_faces(out, puzzle, conventions.columns(piece));
        if let Some(placement) = placed.next_if(|next| next.piece == index) {
            let (row, col) = puzzle.board.position(placement.cell);
            write_pair(out, row + conventions.base, col + conventions.base);
        } else {
            out.extend_from_slice(b"-1 -1\n");
        }
    }
}

/// Appends the label of each face and a space. The labels are those of [`Puzzle::label`], but
/// numbers are written without making a string.
#[inline(always)]
fn write_faces<const S: usize>(out: &mut Vec<u8>, puzzle: &Puzzle<S>, faces: Piece<S>) {
    if !puzzle.names.is_empty() || (Board::<S>::IS_PYRAMID && !puzzle.rules.halves) {
        for face in faces {
            out.extend_from_slice(puzzle.label(face).as_bytes());
            out.push(b' ');
        }
    } else if puzzle.rules.halves {
        faces.into_iter().for_each(|half| write_half(out, half));
    } else {
        faces.into_iter().for_each(|colour| write_field(out, colour));
    }
}

/// Appends a signed number and a space. The sign cannot be predicted, so it takes no branch.
#[inline(always)]
fn write_half(out: &mut Vec<u8>, half: Value) {
    let number = signed_number(half);
    out.push(b'-');
    out.truncate(out.len() - usize::from(number >= 0));
    write_field(out, number.unsigned_abs() as u32);
}

#[inline]
fn write_pair(out: &mut Vec<u8>, row: usize, col: usize) {
    write_field(out, row as u32);
    write_field(out, col as u32);
    end_line(out);
}

/// Replaces the space after the last field with a line end.
#[inline]
fn end_line(out: &mut Vec<u8>) {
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
    fn a_listed_pyramid_states_its_rows_and_its_rules() {
        let mut puzzle = Puzzle::new(Board::pyramid(1), vec![[1, 4, 0]]);
        puzzle.rules.halves = true;
        let mut out = Vec::new();
        write_configuration(&mut out, &puzzle, Conventions::default());
        let expected = "pyramid 1\n# solveur rules 2: --rim free --match halves\n1 -2 0 -1 -1\n";
        assert_eq!(str::from_utf8(&out), Ok(expected));
    }
}
