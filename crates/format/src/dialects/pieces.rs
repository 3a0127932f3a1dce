//! Reading the pieces of a list in another dialect, once its header has said where the colours are.

use std::collections::HashMap;

use super::row::{ColumnNames, Row, cells, packed};
use crate::Note;
use crate::colours::{Colour, Vocabulary};
use crate::list::{PieceLine, UNPLACED};
use crate::messages::{Message, input, nouns};
use crate::text::quote;
use crate::words::{exported_number, whole_number, words};

/// Each piece, with the number of its line.
pub type Pieces = Vec<(u64, PieceLine)>;

/// The position that stands for "the cell of this line", until the size of the board is known.
pub const OWN_CELL: [i64; 2] = [0, 0];

/// Where a line holds its colours.
#[derive(Clone, Copy, Default)]
pub enum Columns {
    /// Four colours, after an id if the list has ids.
    #[default]
    Plain,
    /// An id, then up to four colours.
    Short,
    /// Four colours, and perhaps a position, as in our own format.
    Configuration,
    /// Three colours, and perhaps a position.
    Triominos {
        has_ids: bool,
    },
    Named(ColumnNames),
    /// Any number of pieces, with four colours each.
    Several,
    /// One piece such as `1304`, with a digit for each colour. A `@` fixes it on its [`OWN_CELL`].
    Packed,
    /// Several pieces such as `1304`.
    SeveralPacked,
}

impl Columns {
    /// How many sides each piece has.
    pub fn sides(self) -> usize {
        if matches!(self, Self::Triominos { .. }) { 3 } else { 4 }
    }

    /// Reads every row. A side that is left blank has the colour of the `rim`.
    pub fn read(
        self,
        rows: &[Row],
        rim: Option<Colour>,
        vocabulary: &mut Vocabulary,
    ) -> Result<Pieces, Note> {
        let mut table = Table::new(self, rows, rim);
        let mut pieces = Pieces::new();
        for row in rows {
            let mut from_column = |first: usize| {
                let words = row.words.iter().skip(first).copied();
                PieceLine::read(words, self.sides(), row.line, vocabulary).map(|piece| vec![piece])
            };
            let found = match self {
                Self::Configuration => from_column(0),
                Self::Triominos { has_ids } => from_column(has_ids.into()),
                Self::Several => several(row, vocabulary),
                Self::Packed => unpack(row.text).map(|piece| vec![piece]),
                Self::SeveralPacked => words(row.text).map(unpack).collect(),
                Self::Plain | Self::Short | Self::Named(_) => {
                    table.read(row, vocabulary).map(|piece| vec![piece])
                }
            };
            let found = found.map_err(|cause| cause.at(row.line))?;
            pieces.extend(found.into_iter().map(|piece| (row.line, piece)));
        }
        let may_lose_column = matches!(self, Self::Plain | Self::Named(_));
        match table.blank.filter(|_| may_lose_column).and_then(|rim| lost_column(&pieces, rim)) {
            Some(side) => Err(input::blank_column(table.colours[side] + 1).at(rows[0].line)),
            None => Ok(pieces),
        }
    }
}

/// A list in which each colour has its column, so that a cell may be left blank.
struct Table<'a> {
    columns: Columns,
    width: usize,
    has_ids: bool,
    /// The columns of the four colours.
    colours: [usize; 4],
    /// The columns of a placed piece's row and column.
    position: Option<[usize; 2]>,
    /// The colour of a blank side, if the list leaves sides blank on purpose.
    blank: Option<Colour>,
    lines_by_id: HashMap<&'a [u8], u64>,
}

impl<'a> Table<'a> {
    fn new(columns: Columns, rows: &[Row], rim: Option<Colour>) -> Self {
        let is_short = matches!(columns, Columns::Short);
        let has_ids = is_short || (matches!(columns, Columns::Plain) && has_ids(rows));
        let first = usize::from(has_ids);
        let (width, colours, position) = match columns {
            Columns::Named(names) => (names.width, names.colours, names.position),
            _ => (first + 4, [0, 1, 2, 3].map(|column| first + column), None),
        };
        // A list that spells its frame leaves no side blank on purpose.
        let spells = |row: &Row, rim| {
            row.words.len() == width
                && colours.iter().any(|&column| exported_number(row.words[column]) == Some(rim))
        };
        let short_rows = rows.iter().filter(|row| row.words.len() < width).count();
        let blank = rim.filter(|&rim| {
            is_short || (short_rows > 1 && !rows.iter().any(|row| spells(row, rim)))
        });
        Self { columns, width, has_ids, colours, position, blank, lines_by_id: HashMap::new() }
    }

    fn read(&mut self, row: &Row<'a>, vocabulary: &mut Vocabulary) -> Result<PieceLine, Message> {
        if let Some(&id) = row.words.first().filter(|_| self.has_ids)
            && let Some(line) = self.lines_by_id.insert(id, row.line)
        {
            return Err(input::repeated_id(line, &quote(id)));
        }
        let (cells, mut piece) = (self.cells(row)?, PieceLine::BLANK);
        for (colour, column) in piece.colours.iter_mut().zip(self.colours) {
            *colour = match cells[column] {
                b"" => self.blank.ok_or_else(input::blank_colour)?,
                word => vocabulary.colour(word, row.line)?,
            };
        }
        for (number, column) in piece.position.iter_mut().zip(self.position.into_iter().flatten()) {
            if !cells[column].is_empty() {
                *number = whole_number(cells[column])?;
            }
        }
        Ok(piece)
    }

    /// Exactly `width` cells, of which some may be blank.
    fn cells(&self, row: &Row<'a>) -> Result<Vec<&'a [u8]>, Message> {
        let Self { columns, width, has_ids, .. } = *self;
        if row.words.len() == width {
            return Ok(row.words.clone());
        }
        let from_id = cells(row.text).skip_while(|cell| has_ids && cell.is_empty());
        let mut cells: Vec<&[u8]> = from_id.take(width).collect();
        let has_every_word =
            cells.iter().filter(|cell| !cell.is_empty()).count() == row.words.len();
        let allows_blanks = self.blank.is_some() || self.position.is_some();
        if allows_blanks
            && has_every_word
            && (cells.len() == width || matches!(columns, Columns::Short))
        {
            cells.resize(width, b"");
            return Ok(cells);
        }
        let found = nouns::VALUE.counted(row.words.len());
        Err(match columns {
            Columns::Named(_) => input::not_the_named_columns(width, found),
            _ if has_ids => input::not_id_and_colours(found),
            _ => input::not_four_colours(found),
        })
    }
}

/// The side that has the rim's colour on every piece. Only a strip really has such a side, and its
/// pieces then show the rim on a second side too.
fn lost_column(pieces: &Pieces, rim: Colour) -> Option<usize> {
    let colours = || pieces.iter().map(|(_, piece)| piece.colours);
    let is_strip =
        colours().all(|colours| colours.iter().filter(|&&colour| colour == rim).count() > 1);
    (0..4).find(|&side| !is_strip && colours().all(|colours| colours[side] == rim))
}

/// Whether the rows start with 1, 2, 3 and so on, or from 0, in any order.
pub fn are_numbered(rows: &[Row]) -> bool {
    let ids = rows.iter().map(|row| exported_number(row.words.first()?));
    let mut ids: Vec<i64> = ids.collect::<Option<_>>().unwrap_or_default();
    ids.sort_unstable();
    matches!(ids.first(), Some(0 | 1)) && ids.is_sorted_by(|a, b| a.checked_add(1) == Some(*b))
}

/// Whether the first column is an id: most rows have five words, or the rows are numbered cells.
fn has_ids(rows: &[Row]) -> bool {
    let of_five = rows.iter().filter(|row| row.words.len() == 5).count();
    let has_five_cells = |row: &Row| cells(row.text).nth(4).is_some();
    let has_blanks =
        || rows.iter().any(|row| row.words.len() != 4) && rows.iter().all(has_five_cells);
    2 * of_five >= rows.len() || (has_blanks() && are_numbered(rows))
}

fn several(row: &Row, vocabulary: &mut Vocabulary) -> Result<Vec<PieceLine>, Message> {
    let colours = words(row.text).map(|word| vocabulary.colour(word, row.line));
    let colours: Vec<Colour> = colours.collect::<Result<_, _>>()?;
    let (whole, []) = colours.as_chunks() else { return Err(input::not_fours(colours.len())) };
    Ok(whole.iter().map(|&colours| PieceLine { colours, position: UNPLACED }).collect())
}

/// Reads `1304` or `1304 @`.
fn unpack(text: &[u8]) -> Result<PieceLine, Message> {
    let (digits, is_fixed) =
        packed(text).ok_or_else(|| input::not_four_digits(&quote(text.trim_ascii())))?;
    let mut piece =
        PieceLine { colours: [0; 4], position: if is_fixed { OWN_CELL } else { UNPLACED } };
    for (colour, digit) in piece.colours[4 - digits.len()..].iter_mut().zip(digits) {
        *colour = Colour::from(digit - b'0');
    }
    Ok(piece)
}
