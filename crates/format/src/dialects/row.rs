//! One line of a foreign list, as words or as a spreadsheet's cells.

use crate::squares::{NESW, exported_number, words};
use puzzle::Board;

/// What a header may call each side, alone or within a longer name such as `top_colour`.
const SIDE_NAMES: [&[&str]; 4] = [
    &["north", "top", "up", "n", "t", "u", "nord", "haut"],
    &["east", "right", "e", "r", "est", "droite"],
    &["south", "bottom", "down", "s", "b", "d", "sud", "bas"],
    &["west", "left", "w", "l", "ouest", "gauche", "o"],
];
const ROW_NAMES: &[&str] = &["row", "y", "r", "line", "ligne", "lig"];
const COLUMN_NAMES: &[&str] = &["col", "column", "x", "c", "colonne"];
/// Columns with these names only label a piece.
const ID_NAMES: &[&str] =
    &["id", "name", "nom", "piece", "tile", "index", "number", "num", "no", "label"];
/// A line with more words is a sentence.
const MAX_COLUMNS: usize = 12;

pub struct Row<'a> {
    pub line: u64,
    pub text: &'a [u8],
    /// One more than any dialect has, at most.
    pub words: Vec<&'a [u8]>,
}

impl<'a> Row<'a> {
    pub fn new(line: u64, text: &'a [u8]) -> Self {
        Self { line, text, words: words(text).take(MAX_COLUMNS + 1).collect() }
    }

    /// The row's numbers, if it has `N` and nothing else.
    pub fn numbers<const N: usize>(&self) -> Option<[i64; N]> {
        let numbers: Option<Vec<i64>> = self.words.iter().copied().map(exported_number).collect();
        numbers?.try_into().ok()
    }
}

/// The cells of a line, blank ones included. Tabs have become single spaces.
pub fn cells(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let separator = [b';', b','].into_iter().find(|mark| text.contains(mark)).unwrap_or(b' ');
    text.split(move |&byte| byte == separator).map(|cell| words(cell).next().unwrap_or_default())
}

/// Whether a line has too few words for a piece, but the cells for one.
pub fn has_blank_sides(text: &[u8]) -> bool {
    cells(text).nth(3).is_some() && words(text).nth(3).is_none()
}

/// Four words that are numbers, after one that may be anything.
pub fn has_id(text: &[u8]) -> bool {
    words(text).take(6).count() == 5 && words(text).skip(1).all(|w| exported_number(w).is_some())
}

/// Whether so many words could be two pieces or more.
pub fn holds_several(words: usize) -> bool {
    words.is_multiple_of(4) && (2..=Board::MAX_SIDE.pow(2)).contains(&(words / 4))
}

/// The digits of `1304`, and whether a `@` follows. A spreadsheet drops leading zeros.
pub fn packed(text: &[u8]) -> Option<(&[u8], bool)> {
    let mut words = words(text);
    let (digits, is_fixed) = match (words.next()?, words.next(), words.next()) {
        (digits, Some(b"@"), None) | ([digits @ .., b'@'], None, _) => (digits, true),
        (digits, None, _) => (digits, false),
        _ => return None,
    };
    let is_packed = (1..=4).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
    is_packed.then_some((digits, is_fixed))
}

/// The number of pieces in `ntiles: 256`.
pub fn tile_count(text: &[u8]) -> Option<i64> {
    let mut words = words(text).flat_map(|word| word.split(|byte| b":=".contains(byte)));
    words.next().filter(|name| name.eq_ignore_ascii_case(b"ntiles"))?;
    words.find(|word| !word.is_empty()).and_then(exported_number)
}

/// What a line such as `ID;Top;Bottom;Left;Right` says of the columns.
#[derive(Clone, Copy)]
pub struct Names {
    pub width: usize,
    /// The columns of the sides, from left to right, and the side in each.
    pub colours: [usize; 4],
    pub sides: [usize; 4],
    /// The columns of the row and of the column.
    pub position: Option<[usize; 2]>,
    /// One bit for each column that is no side, no position and no label.
    unknown: u16,
}

impl Names {
    pub fn read(text: &[u8]) -> Option<Self> {
        // A name may hold a space only where something else parts the names.
        let is_table = text.contains(&b',') || text.contains(&b';');
        let names = text.split(|byte| if is_table { b",;".contains(byte) } else { *byte == b' ' });
        let names = names.filter(|name| words(name).next().is_some()).take(MAX_COLUMNS + 1);
        let names: Vec<Vec<u8>> = names.map(<[u8]>::to_ascii_lowercase).collect();
        let columns_named = |wanted: &[&str]| -> Vec<usize> {
            let is_wanted = |name: &[u8]| {
                let mut parts = name.split(|byte| !byte.is_ascii_alphabetic());
                parts.any(|part| wanted.iter().any(|wanted| is_called(part, wanted)))
            };
            (0..names.len()).filter(|&column| is_wanted(&names[column])).collect()
        };
        if names.len() > MAX_COLUMNS {
            return None;
        }
        let mut side_columns = SIDE_NAMES.map(|wanted| {
            let mut columns = columns_named(wanted);
            // Beside `right`, the name `r` is the row.
            if columns.len() > 1 {
                columns.retain(|&column| names[column].trim_ascii().len() > 1);
            }
            only(columns)
        });
        let other_than_sides = |wanted: &[&str]| {
            let mut columns = columns_named(wanted);
            columns.retain(|&column| !side_columns.contains(&Some(column)));
            columns
        };
        let position = only(other_than_sides(ROW_NAMES)).zip(only(other_than_sides(COLUMN_NAMES)));
        let position = position.map(<[usize; 2]>::from);
        let mut known = other_than_sides(ID_NAMES);
        known.extend(position.into_iter().flatten());
        // In French, `l'`, `d'` and `est` would make three sides of a title.
        if text.is_ascii() && !text.contains(&b'\'') {
            complete_sides(&mut side_columns, (0..names.len()).filter(|at| !known.contains(at)));
        }
        let mut found = [(0, 0); 4];
        for (side, column) in side_columns.into_iter().enumerate() {
            found[side] = (column?, side);
        }
        found.sort_unstable();
        let colours = found.map(|(column, _)| column);
        // The first column is a label, whatever its name.
        let unknown = (1..names.len()).filter(|at| !known.contains(at) && !colours.contains(at));
        colours.is_sorted_by(|a, b| a < b).then(|| Self {
            width: names.len(),
            colours,
            sides: found.map(|(_, side)| side),
            position,
            unknown: unknown.map(|column| 1 << column).sum(),
        })
    }

    /// The same names, after a first column that has none.
    pub fn after_index(self) -> Self {
        Self {
            width: self.width + 1,
            colours: self.colours.map(|column| column + 1),
            position: self.position.map(|columns| columns.map(|column| column + 1)),
            unknown: self.unknown << 1,
            ..self
        }
    }

    pub fn unknown_columns(self) -> impl Iterator<Item = usize> {
        (0..self.width).filter(move |column| self.unknown >> column & 1 == 1)
    }
}

/// The names in a comment such as `# top,bottom,left,right`, unless they only repeat the standard
/// order of a configuration.
pub fn commented_header(comment: &[u8]) -> Option<&[u8]> {
    let start = comment.iter().position(|byte| !b" #/".contains(byte))?;
    let text = comment[start..].rsplit(|&byte| byte == b':').next()?.trim_ascii();
    words(text).nth(3)?;
    let names = Names::read(text)?;
    let is_standard = names.sides == NESW && names.position.is_none_or(|at| at == [4, 5]);
    // A sentence may mention the four sides, but hardly one right after the other.
    (!is_standard && names.colours[3] == names.colours[0] + 3).then_some(text)
}

/// If exactly one side has no column, gives it the one candidate that makes four sides in a row.
fn complete_sides(columns: &mut [Option<usize>; 4], candidates: impl Iterator<Item = usize>) {
    let named: Vec<usize> = columns.iter().flatten().copied().collect();
    let fits = |candidate: &usize| named.iter().all(|at| (1..4).contains(&at.abs_diff(*candidate)));
    let are_close = named.iter().all(|a| named.iter().all(|b| a.abs_diff(*b) < 4));
    if named.len() == 3
        && are_close
        && let Some(missing) = columns.iter_mut().find(|column| column.is_none())
    {
        *missing = only(candidates.filter(fits).collect());
    }
}

fn only(columns: Vec<usize>) -> Option<usize> {
    (columns.len() == 1).then(|| columns[0])
}

/// Whether a word is `name`, alone or joined to a word such as `edge`.
fn is_called(word: &[u8], name: &str) -> bool {
    let name = name.as_bytes();
    let rest = word.strip_prefix(name).or_else(|| word.strip_suffix(name));
    matches!(rest, Some(b"" | b"edge" | b"side" | b"color" | b"colour" | b"pattern"))
}
