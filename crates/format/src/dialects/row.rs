//! One line of a list in another dialect: its words, its cells if a spreadsheet saved it, and what
//! the line looks like.

use puzzle::Board;

use crate::conventions::NESW;
use crate::list::Size;
use crate::words::{exported_number, words};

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
    /// The first words. One more is kept than any dialect has, so that a longer line fits none.
    pub words: Vec<&'a [u8]>,
}

impl<'a> Row<'a> {
    pub fn new(line: u64, text: &'a [u8]) -> Self {
        Self { line, text, words: colour_words(text) }
    }

    /// The row's numbers, if it has `N` and nothing else.
    pub fn numbers<const N: usize>(&self) -> Option<[i64; N]> {
        let numbers: Option<Vec<i64>> = self.words.iter().copied().map(exported_number).collect();
        numbers?.try_into().ok()
    }
}

/// The first words of a line. Between commas or semicolons, a name such as `light blue` is one word.
fn colour_words(text: &[u8]) -> Vec<&[u8]> {
    let plain = words(text).take(MAX_COLUMNS + 1);
    let Some(separator) = [b';', b','].into_iter().find(|mark| text.contains(mark)) else {
        return plain.collect();
    };
    let cells = text.split(|&byte| byte == separator).map(|cell| match cell.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner,
        cell => cell,
    });
    let cells: Vec<&[u8]> = cells.filter(|cell| !cell.is_empty()).take(MAX_COLUMNS + 1).collect();
    let is_name = |cell: &[u8]| {
        cell.iter()
            .all(|&byte| byte.is_ascii_alphabetic() || !byte.is_ascii() || b" /".contains(&byte))
    };
    let is_one_colour =
        |cell: &&[u8]| (is_name(cell) && words(cell).count() <= 2) || words(cell).eq([*cell]);
    if cells.len() >= 3 && cells.iter().all(is_one_colour) { cells } else { plain.collect() }
}

/// The number of words that most of the rows have.
pub fn usual_width(rows: &[Row]) -> usize {
    let mut rows_of_width = [0; MAX_COLUMNS + 2];
    rows.iter().for_each(|row| rows_of_width[row.words.len()] += 1);
    (0..rows_of_width.len()).max_by_key(|&width| rows_of_width[width]).unwrap_or(0)
}

/// Whether a line of text has the shape of a piece whose colours are words: three or four of them,
/// perhaps after an id or before a position.
pub fn could_be_piece(text: &[u8]) -> bool {
    // Bytes that are not ASCII pass, so that a name in another encoding gets its own message.
    let is_in_name =
        |&byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"/_-+.' ".contains(&byte);
    let words = colour_words(text);
    let colours = match words.len() {
        3 | 4 => &words[..],
        5 => &words[1..],
        6 if words[4..].iter().all(|word| exported_number(word).is_some()) => &words[..4],
        _ => return false,
    };
    colours.iter().all(|word| word.iter().all(is_in_name))
}

/// Whether a line has words, and all are as short as letters or the numbers of a position.
pub fn is_lettered(text: &[u8]) -> bool {
    words(text).nth(2).is_some() && words(text).all(|word| word.len() <= 3)
}

/// Whether a line is a comment of a `.puz` file, which starts with `c`, rather than a piece whose
/// first colour is that letter.
pub fn is_puz_comment(text: &[u8]) -> bool {
    words(text).next() == Some(b"c")
        && !(could_be_piece(text) && words(text).take(4).all(|word| word.len() == 1))
}

/// Whether a line announces the pieces or names their columns.
pub fn is_header(text: &[u8]) -> bool {
    tile_count(text).is_some()
        || Size::of_pyramid(text).is_some()
        || is_triomino_header(text)
        || ColumnNames::read(text).is_some()
}

/// Whether a line names an id and three more columns, as `id,left,right,base` does.
pub fn is_triomino_header(text: &[u8]) -> bool {
    let is_id = |word: &[u8]| word.eq_ignore_ascii_case(b"id");
    // A header with both a top and a bottom is that of squares, and has lost a column.
    let names_side =
        |side| words(text).any(|word| word.len() > 1 && side_called(word) == Some(side));
    words(text).next().is_some_and(is_id)
        && !(names_side(0) && names_side(2))
        && words(text).take(5).filter(|word| exported_number(word).is_none()).count() == 4
}

/// The side that a name such as `top` or `east_colour` stands for.
pub fn side_called(name: &[u8]) -> Option<usize> {
    let name = name.to_ascii_lowercase();
    SIDE_NAMES.iter().position(|wanted| has_name(&name, wanted))
}

/// Whether some part of a name in small letters is one of the `wanted` words.
fn has_name(name: &[u8], wanted: &[&str]) -> bool {
    let mut parts = name.split(|byte| !byte.is_ascii_alphabetic());
    parts.any(|part| wanted.iter().any(|wanted| is_called(part, wanted)))
}

/// Whether a line could be several pieces such as `1304`. A spreadsheet drops leading zeros, so
/// only half of them need have all four digits.
pub fn is_row_of_tiles(text: &[u8]) -> bool {
    let (mut tiles, mut whole_tiles) = (0, 0);
    for word in words(text) {
        if word.len() > 4 || !word.iter().all(u8::is_ascii_digit) {
            return false;
        }
        tiles += 1;
        whole_tiles += usize::from(word.len() == 4);
    }
    tiles > 1 && 2 * whole_tiles >= tiles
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

/// Whether a line is four numbers after one word, which may be anything.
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
pub struct ColumnNames {
    pub width: usize,
    /// The columns of the sides, from left to right, and the side in each.
    pub colours: [usize; 4],
    pub sides: [usize; 4],
    /// The columns that hold a placed piece's row and column.
    pub position: Option<[usize; 2]>,
    /// One bit for each column that is no side, no position and no label.
    unknown: u16,
}

impl ColumnNames {
    pub fn read(text: &[u8]) -> Option<Self> {
        // Halves such as `a/T` or `fox/top` hold the names of sides, but are colours.
        if words(text).filter(|word| word.contains(&b'/')).nth(2).is_some() {
            return None;
        }
        // A name may hold a space only where something else parts the names.
        let is_table = text.contains(&b',') || text.contains(&b';');
        let names = text.split(|byte| if is_table { b",;".contains(byte) } else { *byte == b' ' });
        let names = names.filter(|name| words(name).next().is_some()).take(MAX_COLUMNS + 1);
        let names: Vec<Vec<u8>> = names.map(<[u8]>::to_ascii_lowercase).collect();
        let columns_named = |wanted: &[&str]| -> Vec<usize> {
            (0..names.len()).filter(|&column| has_name(&names[column], wanted)).collect()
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
    let names = ColumnNames::read(text)?;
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
