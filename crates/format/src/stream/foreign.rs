//! Where a list in another dialect starts and ends. What it means is for `dialects` to say.

use crate::classify::{LineKind, is_mostly_numbers};
use crate::dialects::row::{Names, has_blank_sides, has_id, holds_several, packed, tile_count};
use crate::squares::words;
use puzzle::Board;

/// Lines that may be such a list.
#[derive(Clone, Copy, Default)]
pub struct Span {
    /// So far it is one of our own grids, and stays so unless a line proves otherwise.
    pub is_native: bool,
    /// A spreadsheet's file may have blank sides in any row, until one spells a 0.
    may_have_blanks: bool,
    /// How many columns a header has named.
    named: Option<usize>,
    has_size: bool,
    /// How many pieces a size has announced, if it cannot be a piece itself.
    wanted: Option<usize>,
    pieces: usize,
    has_wide_piece: bool,
    /// Its lines hold several pieces each.
    has_several: bool,
}

/// What a line is to a span.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Row,
    /// A blank line, a comment or a title.
    Aside,
    /// The span has ended before it.
    Outside,
}

impl Span {
    /// Four numbers that follow a problem are what is left of it, and start nothing.
    pub fn starting_at(text: &[u8], kind: LineKind, follows_problem: bool) -> Option<Self> {
        let starts = match kind {
            // A size past the limit is refused at once, whatever follows.
            LineKind::Pair(rows, cols) => cells(rows, cols).is_some() || has_blank_sides(text),
            LineKind::Numbers(3) => !follows_problem && has_blank_sides(text),
            LineKind::Numbers(4) => !follows_problem,
            LineKind::Numbers(count) if holds_several(count) => !follows_problem,
            LineKind::Numbers(count) => count == 1 || count == 5,
            LineKind::Text => is_header(text) || has_id(text) || packed(text).is_some(),
            _ => false,
        };
        starts.then(|| Self {
            is_native: matches!(kind, LineKind::Pair(..)),
            may_have_blanks: text.contains(&b',') || text.contains(&b';') || has_blank_sides(text),
            ..Self::default()
        })
    }

    /// Takes each line in turn, from the first.
    pub fn take(&mut self, text: &[u8], kind: LineKind) -> Part {
        let is_heading = self.pieces == 0;
        match kind {
            LineKind::Blank | LineKind::Comment | LineKind::Rules => return Part::Aside,
            LineKind::Pair(rows, cols) if is_heading && !self.has_size => {
                (self.has_size, self.wanted) = (true, cells(rows, cols));
                return Part::Row;
            }
            LineKind::Pair(..) if !has_blank_sides(text) => return Part::Outside,
            LineKind::Numbers(1) if self.has_wide_piece => return Part::Outside,
            LineKind::Numbers(count) if !self.has_wide_piece && holds_several(count) => {
                (self.has_several, self.is_native, self.wanted) = (true, false, None);
            }
            LineKind::Numbers(6..) if self.named.is_none() && !self.has_several => {
                return Part::Outside;
            }
            LineKind::Pair(..) | LineKind::Numbers(_) => {}
            LineKind::Text if is_header(text) => {
                if self.has_wide_piece || self.named.is_some() {
                    return Part::Outside;
                }
                (self.named, self.is_native) = (Names::read(text).map(|names| names.width), false);
                self.pieces = 0;
                return Part::Row;
            }
            // `.puz` files have comments that start with `c`.
            LineKind::Text if words(text).next() == Some(b"c") => return Part::Aside,
            LineKind::Text if is_mostly_numbers(text) || packed(text).is_some() => {}
            LineKind::Text if Some(words(text).count()) == self.named => {}
            LineKind::Text if is_lettered(text) && !self.is_native => {}
            LineKind::Text => return Part::Aside,
            _ => return Part::Outside,
        }
        let digits = packed(text).map(|(digits, _)| digits.len());
        if self.is_native {
            let is_foreign = has_id(text)
                || (is_heading && digits == Some(4))
                || (self.may_have_blanks && has_blank_sides(text))
                || (is_heading && text.contains(&b',') && has_blank_sides(text));
            if is_foreign {
                self.is_native = false;
                // Blank sides make the first line a possible piece, so it announces nothing.
                self.wanted = self.wanted.filter(|_| !self.may_have_blanks);
            } else if !self.may_have_blanks || words(text).any(|word| word == b"0") {
                return Part::Outside;
            }
        }
        self.pieces += 1;
        self.has_wide_piece |= digits.is_none() && kind != LineKind::Numbers(1);
        Part::Row
    }

    /// Whether every piece that was announced has come.
    pub fn is_whole(&self) -> bool {
        self.wanted == Some(self.pieces) && (self.is_native || !self.may_have_blanks)
    }
}

/// How many a grid has, if its size is within the limits.
fn cells(rows: i64, cols: i64) -> Option<usize> {
    let side = |side| (1..=Board::MAX_SIDE as i64).contains(&side).then_some(side as usize);
    Some(side(rows)? * side(cols)?)
}

fn is_header(text: &[u8]) -> bool {
    tile_count(text).is_some() || Names::read(text).is_some()
}

/// Whether a line of text could be a piece whose colours are letters or short names.
pub fn is_lettered(text: &[u8]) -> bool {
    words(text).take(5).count() == 4 && words(text).all(|word| word.len() <= 3)
}
