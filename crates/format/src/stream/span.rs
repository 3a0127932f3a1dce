//! Where a list in another dialect starts and ends. What its lines mean is for `dialects` to say.

use crate::classify::{LineKind, is_mostly_numbers};
use crate::dialects::nested::Extent;
use crate::dialects::row::{
    ColumnNames, could_be_piece, has_blank_sides, has_id, holds_several, is_header, is_lettered,
    is_puz_comment, is_row_of_tiles, packed,
};
use crate::list::{AnyBoard, Size};
use crate::words::words;

/// More lines of words than this are a list, rather than titles.
const MAX_TITLES: usize = 3;

/// What is known of a run of lines that may be such a list.
#[derive(Clone, Copy, Default)]
pub struct Span {
    /// So far the lines are a grid in our own format, which the parser reads.
    pub is_native: bool,
    /// A spreadsheet's file may have blank sides in any row, until one row spells a 0.
    may_have_blanks: bool,
    /// How many columns a header has named.
    named_columns: Option<usize>,
    /// The size that a header has announced.
    size: Option<Size>,
    /// How many pieces that size stands for, unless the header could be a piece itself.
    wanted: Option<usize>,
    /// How many lines could be pieces.
    pieces: usize,
    /// How many of those lines are mostly words.
    worded_pieces: usize,
    /// Whether one of those lines holds only numbers.
    has_numbers: bool,
    /// Whether a line has had several colours. After that, a lone number starts the next list.
    has_wide_piece: bool,
    /// Whether the lines hold several pieces each.
    has_several: bool,
    /// Whether the lines hold several pieces such as `1304`.
    has_rows_of_tiles: bool,
}

/// What a line is to a span.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A header or a piece.
    Row,
    /// A blank line, a comment or a title.
    Aside,
    /// The span has ended before the line.
    Outside,
}

impl Span {
    /// The span that this line may start. Four numbers that follow a problem are taken for what is
    /// left of that problem, and start nothing.
    pub fn starting_at(text: &[u8], kind: LineKind, follows_problem: bool) -> Option<Self> {
        let is_size =
            matches!(kind, LineKind::Pair(rows, cols) if cells(Size::Grid([rows, cols])).is_some());
        let has_rows_of_tiles = !is_size && is_row_of_tiles(text);
        let starts = match kind {
            _ if is_size || has_rows_of_tiles => true,
            // A size past the limit is refused at once, whatever follows.
            LineKind::Pair(..) => has_blank_sides(text),
            LineKind::Numbers(3) => !follows_problem || !has_blank_sides(text),
            LineKind::Numbers(count) if count == 4 || holds_several(count) => !follows_problem,
            LineKind::Numbers(count) => count == 1 || count == 5,
            LineKind::Text => {
                is_header(text) || has_id(text) || packed(text).is_some() || could_be_piece(text)
            }
            _ => false,
        };
        starts.then(|| Self {
            is_native: matches!(kind, LineKind::Pair(..)) && !has_rows_of_tiles,
            may_have_blanks: text.contains(&b',') || text.contains(&b';') || has_blank_sides(text),
            has_rows_of_tiles,
            ..Self::default()
        })
    }

    /// Takes each line in turn, from the first.
    pub fn take(&mut self, text: &[u8], kind: LineKind) -> Role {
        // The lines so far were titles, if a JSON or MiniZinc text starts under them.
        if (1..=MAX_TITLES).contains(&self.pieces)
            && !self.has_numbers
            && self.size.is_none()
            && Extent::starting_at(text).is_some()
        {
            return Role::Outside;
        }
        let role = match kind {
            LineKind::Blank | LineKind::Comment | LineKind::Rules => Role::Aside,
            _ if self.take_header(text, kind) => return Role::Row,
            LineKind::Pair(..) | LineKind::Numbers(_) => self.role_of_numbers(text, kind),
            LineKind::Text => self.role_of_text(text),
            _ => Role::Outside,
        };
        if role != Role::Row {
            return if self.is_whole() { Role::Outside } else { role };
        }
        let is_worded = kind == LineKind::Text && !is_mostly_numbers(text) && could_be_piece(text);
        if self.is_native && !self.still_spans(text, is_worded) {
            return Role::Outside;
        }
        self.pieces += 1;
        self.has_numbers |= kind != LineKind::Text;
        self.worded_pieces += usize::from(is_worded);
        self.has_wide_piece |= packed(text).is_none() && kind != LineKind::Numbers(1);
        Role::Row
    }

    /// Whether every piece that was announced has come.
    pub fn is_whole(&self) -> bool {
        self.wanted == Some(self.pieces)
    }

    /// Takes a size or the names of the columns. Returns false if the line is neither, or comes too
    /// late to belong to this span.
    fn take_header(&mut self, text: &[u8], kind: LineKind) -> bool {
        let size = match kind {
            LineKind::Pair(..)
                if self.has_rows_of_tiles || (self.size.is_some() && is_row_of_tiles(text)) =>
            {
                None
            }
            LineKind::Pair(rows, cols) => Some(Size::Grid([rows, cols])),
            LineKind::Text => Size::of_pyramid(text),
            _ => None,
        };
        if let Some(size) = size {
            let is_first = self.pieces == 0 && self.size.is_none();
            if is_first {
                (self.size, self.wanted) = (Some(size), cells(size));
            }
            return is_first;
        }
        let is_first = !self.has_wide_piece && self.named_columns.is_none();
        if kind != LineKind::Text || !is_first || !is_header(text) {
            return false;
        }
        self.named_columns = ColumnNames::read(text).map(|names| names.width);
        (self.is_native, self.pieces) = (false, 0);
        true
    }

    fn role_of_numbers(&mut self, text: &[u8], kind: LineKind) -> Role {
        let is_pyramid = matches!(self.size, Some(Size::Pyramid(_)));
        // A placed piece whose colours have four digits ends with two short numbers.
        let ends_with_tile = || words(text).skip(4).take(2).all(|word| word.len() > 2);
        if self.pieces == 0
            && self.size.is_some()
            && !is_pyramid
            && is_row_of_tiles(text)
            && ends_with_tile()
        {
            (self.has_rows_of_tiles, self.is_native) = (true, false);
        }
        let follows_lone_title =
            self.pieces == 1 && self.worded_pieces == 1 && self.named_columns.is_none();
        match kind {
            _ if self.has_rows_of_tiles && is_row_of_tiles(text) => Role::Row,
            LineKind::Pair(..) if !has_blank_sides(text) => Role::Outside,
            LineKind::Numbers(1) if self.has_wide_piece => Role::Outside,
            // The words were a title under the size, and the grid is in our own format after all.
            _ if self.size.is_some() && !is_pyramid && follows_lone_title => Role::Outside,
            LineKind::Numbers(count) if !self.has_wide_piece && holds_several(count) => {
                (self.has_several, self.is_native, self.wanted) = (true, false, None);
                Role::Row
            }
            LineKind::Numbers(6)
                if self.size.is_some() && (self.worded_pieces > 0 || self.has_rows_of_tiles) =>
            {
                Role::Row
            }
            LineKind::Numbers(6..) if self.named_columns.is_none() && !self.has_several => {
                Role::Outside
            }
            _ => Role::Row,
        }
    }

    fn role_of_text(&self, text: &[u8]) -> Role {
        // Letters such as `B R G W` are colours more often than they are the names of sides.
        let may_have_letters = self.worded_pieces > 0 || self.pieces == 0;
        if is_header(text) && !(may_have_letters && is_lettered(text)) {
            Role::Outside
        } else if is_puz_comment(text) && self.worded_pieces == 0 {
            Role::Aside
        } else if is_mostly_numbers(text)
            || packed(text).is_some()
            || Some(words(text).count()) == self.named_columns
            || (could_be_piece(text) && !(self.is_native && self.pieces > 0))
        {
            Role::Row
        } else {
            Role::Aside
        }
    }

    /// Looks at a piece of a grid that has been in our own format so far. Returns false once the
    /// grid is certain to stay so, since the parser then reads it faster.
    fn still_spans(&mut self, text: &[u8], is_worded: bool) -> bool {
        let is_first = self.pieces == 0;
        let may_be_blank = self.may_have_blanks || (is_first && text.contains(&b','));
        let is_packed = packed(text).is_some_and(|(digits, _)| digits.len() == 4);
        if is_first && is_worded {
            self.is_native = false;
        } else if has_id(text) || (is_first && is_packed) || (may_be_blank && has_blank_sides(text))
        {
            self.is_native = false;
            // With blank sides, the first line could be a piece, so it announces nothing.
            self.wanted = self.wanted.filter(|_| !self.may_have_blanks);
        }
        !self.is_native || (self.may_have_blanks && !words(text).any(|word| word == b"0"))
    }
}

/// How many pieces a board takes, if its size is within the limits.
fn cells(size: Size) -> Option<usize> {
    size.board().ok().map(AnyBoard::cells)
}
