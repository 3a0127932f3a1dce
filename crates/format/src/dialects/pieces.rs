//! The lines of pieces of a foreign list.

use std::collections::HashMap;

use super::row::{Names, Row, cells, packed};
use crate::Note;
use crate::squares::{colour, exported_number, piece_numbers, whole_number, words};
use crate::text::{counted, quote};
use puzzle::Rim;

/// Where a line holds its colours.
#[derive(Clone, Copy, Default)]
pub enum Columns {
    /// Four colours, after an id if the list has them.
    #[default]
    Plain,
    /// An id, then up to four colours.
    Short,
    /// Our own lines.
    Configuration,
    Named(Names),
    /// Any number of pieces, four colours each.
    Several,
    /// One digit for each colour. A fixed piece gets the position 0 0, for the caller to replace.
    Packed,
}

impl Columns {
    /// By line: four colours in the file's order, a row and a column.
    pub fn read(self, rows: &[Row], rim: Rim) -> Result<Vec<(u64, [i64; 6])>, Note> {
        if matches!(self, Self::Several) {
            return several(rows);
        }
        let has_ids = matches!(self, Self::Short) || (matches!(self, Self::Plain) && has_ids(rows));
        let first = usize::from(has_ids);
        let (width, colours, position) = match self {
            Self::Named(names) => (names.width, names.colours, names.position),
            _ => (first + 4, [0, 1, 2, 3].map(|column| first + column), None),
        };
        // A list that spells its frame leaves no side blank on purpose.
        let spells = |row: &Row, rim| {
            let word = |&column: &usize| row.words.get(column).copied().and_then(exported_number);
            row.words.len() == width && colours.iter().any(|column| word(column) == Some(rim))
        };
        let blank = rim.colour().map(i64::from).filter(|&rim| {
            let short = rows.iter().filter(|row| row.words.len() < width).count();
            matches!(self, Self::Short) || (short > 1 && !rows.iter().any(|row| spells(row, rim)))
        });
        let mut lines_by_id = HashMap::new();
        let mut read = |row: &Row| -> Result<[i64; 6], String> {
            match self {
                Self::Configuration => return piece_numbers(row.text),
                Self::Packed => return digits(row),
                _ => {}
            }
            let id = row.words.first().filter(|_| has_ids).map(|id| id.to_vec());
            if let Some(line) = id.and_then(|id| lines_by_id.insert(id, row.line)) {
                let id = quote(row.words[0]);
                return Err(format!(
                    "of five columns the first is an id, but line {line} has {id} too"
                ));
            }
            let cells = self.cells(row, width, has_ids, blank.is_some() || position.is_some())?;
            let mut numbers = [-1; 6];
            for (number, column) in numbers.iter_mut().zip(colours) {
                *number = match cells[column] {
                    b"" => blank.ok_or("a colour is blank")?,
                    word => colour(word)?,
                };
            }
            for (number, column) in numbers[4..].iter_mut().zip(position.into_iter().flatten()) {
                *number = if cells[column].is_empty() { -1 } else { whole_number(cells[column])? };
            }
            Ok(numbers)
        };
        let line =
            |row: &Row| Ok((row.line, read(row).map_err(|cause| Note::new(row.line, cause))?));
        let pieces: Vec<_> = rows.iter().map(line).collect::<Result<_, _>>()?;
        let has_blanks = matches!(self, Self::Plain | Self::Named(_));
        match blank.filter(|_| has_blanks).and_then(|rim| lost_column(&pieces, rim)) {
            Some(at) => {
                let cause = format!("column {} is blank in every row", colours[at] + 1);
                Err(Note::new(rows[0].line, cause))
            }
            None => Ok(pieces),
        }
    }

    /// Exactly `width` cells.
    fn cells<'a>(
        self,
        row: &Row<'a>,
        width: usize,
        has_id: bool,
        allows_blanks: bool,
    ) -> Result<Vec<&'a [u8]>, String> {
        if row.words.len() == width {
            return Ok(row.words.clone());
        }
        let from_id = cells(row.text).skip_while(|cell| has_id && cell.is_empty());
        let mut cells: Vec<&[u8]> = from_id.take(width).collect();
        let is_whole = cells.iter().filter(|cell| !cell.is_empty()).count() == row.words.len();
        if allows_blanks && is_whole && (cells.len() == width || matches!(self, Self::Short)) {
            cells.resize(width, b"");
            return Ok(cells);
        }
        let wanted = match self {
            Self::Named(_) => format!("the {width} columns that the header names"),
            _ => format!("{}four colours", if has_id { "an id and " } else { "" }),
        };
        Err(format!("expected {wanted}, found {}", counted(row.words.len(), "value")))
    }
}

/// A colour that is the rim's in every piece. Only a strip has that, and then on a second side too.
fn lost_column(pieces: &[(u64, [i64; 6])], rim: i64) -> Option<usize> {
    let all = |holds: &dyn Fn(&[i64]) -> bool| pieces.iter().all(|(_, piece)| holds(&piece[..4]));
    let is_strip = all(&|colours| colours.iter().filter(|&&colour| colour == rim).count() > 1);
    (0..4).find(|&column| !is_strip && all(&|colours| colours[column] == rim))
}

/// Whether the rows start with 1, 2, 3 and so on, or from 0, in any order.
pub fn are_numbered(rows: &[Row]) -> bool {
    let ids = rows.iter().map(|row| exported_number(row.words.first()?));
    let mut ids: Vec<i64> = ids.collect::<Option<_>>().unwrap_or_default();
    ids.sort_unstable();
    matches!(ids.first(), Some(0 | 1)) && ids.is_sorted_by(|a, b| a.checked_add(1) == Some(*b))
}

fn has_ids(rows: &[Row]) -> bool {
    let of_five = rows.iter().filter(|row| row.words.len() == 5).count();
    let has_five_cells = |row: &Row| cells(row.text).nth(4).is_some();
    let has_blanks =
        || rows.iter().any(|row| row.words.len() != 4) && rows.iter().all(has_five_cells);
    2 * of_five >= rows.len() || (has_blanks() && are_numbered(rows))
}

fn several(rows: &[Row]) -> Result<Vec<(u64, [i64; 6])>, Note> {
    let mut pieces = Vec::new();
    for row in rows {
        let refuse = |cause: String| Note::new(row.line, cause);
        let colours: Vec<i64> =
            words(row.text).map(colour).collect::<Result<_, _>>().map_err(refuse)?;
        let (whole, []) = colours.as_chunks() else {
            return Err(refuse(format!(
                "expected four colours for each piece, found {}",
                colours.len()
            )));
        };
        pieces.extend(whole.iter().map(|&[a, b, c, d]| (row.line, [a, b, c, d, -1, -1])));
    }
    Ok(pieces)
}

fn digits(row: &Row) -> Result<[i64; 6], String> {
    let (digits, is_fixed) = packed(row.text).ok_or_else(|| {
        format!("expected four digits and perhaps '@', found {}", quote(row.text.trim_ascii()))
    })?;
    let position = if is_fixed { 0 } else { -1 };
    let mut numbers = [0, 0, 0, 0, position, position];
    for (number, digit) in numbers[4 - digits.len()..].iter_mut().zip(digits) {
        *number = i64::from(digit - b'0');
    }
    Ok(numbers)
}
