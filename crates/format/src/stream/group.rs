//! Reading one group of triominos, which is a line of carets, a line of sides and a line of bases.

use super::queue::Triomino;
use crate::Note;
use crate::classify::{count, tokens};
use crate::lines::Line;
use crate::messages::nouns::{self, Noun};
use crate::messages::{Message, input};
use crate::text::quote;
use crate::triominos::value_of;
use puzzle::Board;

pub const MAX_PIECES: usize = Board::MAX_ROWS * Board::MAX_ROWS;

#[derive(Default)]
pub struct Group {
    pub line: u64,
    /// The pieces, whose values are all known only if there is no fault.
    pub triominos: Vec<Triomino>,
    /// The first thing that is wrong with the group.
    pub fault: Option<Note>,
    /// How many pieces each line shows, or 0 if the line is missing.
    widths: [usize; 3],
}

impl Group {
    /// Starts a group whose lines will be given, or declared missing, in order.
    pub fn open(&mut self, line: u64) {
        (self.line, self.fault, self.widths) = (line, None, [0; 3]);
        self.triominos.clear();
    }

    /// How many pieces the writer meant, even if one line is damaged.
    pub fn width(&self) -> usize {
        let mut widths = self.widths;
        widths.sort_unstable();
        if widths[0] == 0 { widths[2] } else { widths[1] }
    }

    /// Declares that a line is missing, for the reason that `cause` gives.
    pub fn miss(&mut self, line: u64, cause: fn() -> Message) {
        self.fault.get_or_insert_with(|| cause().at(line));
    }

    pub fn carets(&mut self, line: Line) {
        self.widths[0] = count(line.text, b'^');
        self.attempt(line, Self::read_carets);
    }

    pub fn sides(&mut self, line: Line) {
        let is_clean = self.attempt(line, Self::read_sides);
        self.widths[1] =
            if is_clean { self.widths[0] } else { tokens(line.text).count().div_ceil(2) };
    }

    pub fn bases(&mut self, line: Line) {
        self.widths[2] = count(line.text, b'/');
        self.attempt(line, Self::read_bases);
    }

    /// Reads a line unless the group is already damaged, and says whether all is still well.
    fn attempt(&mut self, line: Line, read: fn(&mut Self, &[u8]) -> Result<(), Message>) -> bool {
        if self.fault.is_none() {
            self.fault = if line.is_cut {
                Some(crate::too_long().at(line.number))
            } else {
                read(self, line.text).err().map(|cause| cause.at(line.number))
            };
        }
        self.fault.is_none()
    }

    fn read_carets(&mut self, text: &[u8]) -> Result<(), Message> {
        let carets = self.widths[0];
        if carets + count(text, b' ') < text.len() {
            let stray = tokens(text).find(|token| count(token, b'^') < token.len());
            return Err(input::among_carets(&quote(stray.unwrap_or(text))));
        }
        if carets > MAX_PIECES {
            return Err(input::pyramid_past_limit(carets, Board::MAX_ROWS));
        }
        self.triominos.resize(carets, [0; 3]);
        Ok(())
    }

    fn read_sides(&mut self, text: &[u8]) -> Result<(), Message> {
        let mut faces = 0;
        for token in tokens(text) {
            let value = value(token)?;
            if let Some(triomino) = self.triominos.get_mut(faces / 2) {
                triomino[faces % 2] = value;
            }
            faces += 1;
        }
        self.expect(faces, 2, nouns::SIDE_VALUE)
    }

    fn read_bases(&mut self, text: &[u8]) -> Result<(), Message> {
        let (mut rest, mut bases) = (text.trim_ascii(), 0);
        while !rest.is_empty() {
            let [b'/', b'_', symbol, b'_', b'\\', after @ ..] = rest else {
                let token = tokens(rest).next().unwrap_or(rest);
                return Err(input::not_a_base(&quote(token)));
            };
            let value = value(&[*symbol])?;
            if let Some(triomino) = self.triominos.get_mut(bases) {
                triomino[2] = value;
            }
            (rest, bases) = (after.trim_ascii_start(), bases + 1);
        }
        self.expect(bases, 1, nouns::BASE)
    }

    fn expect(&self, found: usize, per_piece: usize, noun: Noun) -> Result<(), Message> {
        let pieces = self.triominos.len();
        if found == pieces * per_piece {
            return Ok(());
        }
        Err(input::under_carets(
            noun.counted(pieces * per_piece),
            nouns::CARET.counted(pieces),
            found,
        ))
    }
}

#[inline]
fn value(token: &[u8]) -> Result<u8, Message> {
    let value = if let [symbol] = *token { value_of(symbol) } else { None };
    value.map(|value| value as u8).ok_or_else(|| input::not_a_value(&quote(token)))
}
