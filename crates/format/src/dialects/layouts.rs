//! Recognising the dialect of a list. Each dialect is one function, and [`DIALECTS`] lists them.

use std::collections::HashSet;

use puzzle::{Value, frame};

use super::pieces::{Columns, are_numbered};
use super::row::{
    ColumnNames, Row, cells as cells_of, has_blank_sides, has_id, holds_several, is_row_of_tiles,
    is_triomino_header, packed, tile_count, usual_width,
};
use super::{Origin, squares_of, titles};
use crate::colours::Vocabulary;
use crate::conventions::{ESWN, NESW, NSWE, NWES, Sides};
use crate::list::Size;
use crate::messages::{Message, input};
use crate::rules::{Dialect, RimOption};
use crate::words::{exported_number, words};

/// Returns the layout of a list that is written in one dialect.
type Recogniser = fn(&[Row]) -> Option<Layout>;

/// The first dialect that recognises a list is taken.
const DIALECTS: [(Recogniser, &str); 15] = [
    (named_columns, "named columns"),
    (rows_of_tiles, "rows of Tetravex tiles"),
    (triominos, "a list of triominos"),
    (several_per_line, "several pieces a line"),
    (packed_digits, "EPITA's Tetravex"),
    (count_of_tiles, "a list after its number of tiles"),
    (four_line_header, "a list with a four-line header"),
    (pictures_and_pieces, "a list after its numbers of pictures and pieces"),
    (zero_header, "Heule's list"),
    (size_alone, "a list after a size alone"),
    (three_number_header, "a list after its rows, columns and colours"),
    (edge_puzzle, "edge_puzzle's CSV"),
    (flags_header, "a list with a flag header"),
    (rows_and_columns, Origin::PLAIN_LIST),
    (no_header, "a list with no header"),
];

/// What a dialect knows of a list.
#[derive(Default)]
pub struct Layout {
    pub header_rows: usize,
    pub size: Option<Size>,
    /// The number of pieces, if the header gives it.
    pub count: Option<i64>,
    pub columns: Columns,
    /// The orders of sides that such files use, the commonest first. Empty stands for NESW.
    pub orders: Vec<Sides>,
    /// The options that the dialect stands for.
    pub implied: Dialect,
    /// Why the list cannot be read, although its dialect is known.
    pub refusal: Option<Message>,
}

impl Layout {
    /// A header of this many rows, which gives the rows and the columns of a grid.
    fn of_grid(header_rows: usize, size: Option<[i64; 2]>) -> Self {
        Self { header_rows, size: size.map(Size::Grid), ..Self::default() }
    }

    /// The same list, as a Tetravex whose digits are north, west, east and south.
    fn with_tetravex_rules(self) -> Self {
        let implied = Dialect { rim: Some(RimOption::Free), no_turns: true, ..Dialect::default() };
        Self { orders: vec![NWES], implied, ..self }
    }
}

/// The layout of a list, and the name of its dialect.
pub fn recognise(rows: &[Row]) -> Option<(Layout, &'static str)> {
    rows.first()?;
    DIALECTS.iter().find_map(|&(recognise, name)| Some((recognise(rows)?, name)))
}

/// `ID;Top;Bottom;Left;Right`, with or without a size before or after it.
fn named_columns(rows: &[Row]) -> Option<Layout> {
    let (at, names) =
        (0..).zip(rows).take(2).find_map(|(at, row)| Some((at, ColumnNames::read(row.text)?)))?;
    if is_lettered_piece(rows, at) {
        return None;
    }
    let other = rows.get(1 - at).filter(|row| at == 1 || !has_blank_sides(row.text));
    let size = other.and_then(size_on);
    let count = other.and_then(|row| tile_count(row.text));
    let header_rows = 1 + usize::from(size.is_some() || count.is_some());
    let widest = rows[header_rows..].iter().map(|row| row.words.len()).max()?;
    // pandas writes its index in a first column that has no name.
    let has_index = cells_of(rows[at].text).next() == Some(b"") && widest == names.width + 1;
    let names = if has_index { names.after_index() } else { names };
    let has_every_cell = |row: &Row| cells_of(row.text).count() >= names.width;
    let ends_with_blank_sides = names.width > widest
        && names.colours[3] == names.width - 1
        && (widest < 4 || rows[header_rows..].iter().all(has_every_cell));
    // A title may name the four sides too, but then it does not match the lines under it.
    let columns = match widest {
        _ if names.width == widest || ends_with_blank_sides => Columns::Named(names),
        ..=5 => Columns::Plain,
        _ => Columns::Configuration,
    };
    let holds_numbers = |&column: &usize| {
        let mut whole_rows = rows[header_rows..].iter().filter(|row| row.words.len() == widest);
        whole_rows.any(|row| row.words.get(column).copied().and_then(exported_number).is_some())
    };
    let unread = names.unknown_columns().filter(|_| names.width == widest).find(holds_numbers);
    let refusal = unread.map(|column| input::unknown_column(column + 1));
    let orders = vec![names.sides];
    (at < header_rows).then(|| Layout {
        count,
        columns,
        orders,
        refusal,
        ..Layout::of_grid(header_rows, size)
    })
}

/// Whether a row such as `B R G W` is a piece rather than the names of the sides. It is a piece if
/// other pieces have its letters, unless those others are enough to fill the board.
fn is_lettered_piece(rows: &[Row], at: usize) -> bool {
    let others = &rows[at + 1..];
    let are_enough = match size_on(&rows[0]) {
        Some(size) => cells(size) == others.len() as i64,
        None => is_square(others.len()) || others.first().and_then(size_on).is_some(),
    };
    !are_enough && titles::shares_a_name(&rows[at], others)
}

/// Several tiles such as `1304` on each line, as the board shows them. Colours of four digits look
/// the same, but each colour comes back on another piece, and tiles seldom repeat.
fn rows_of_tiles(rows: &[Row]) -> Option<Layout> {
    let stated = size_on(&rows[0]).filter(|_| !is_row_of_tiles(rows[0].text));
    let lines = &rows[usize::from(stated.is_some())..];
    let tiles = || lines.iter().flat_map(|row| words(row.text));
    let (count, width) = (tiles().count(), words(lines.first()?.text).count());
    let are_tiles = tiles().all(|tile| packed(tile).is_some())
        && 2 * lines.iter().filter(|row| is_row_of_tiles(row.text)).count() > lines.len()
        && count >= 4
        && 6 * tiles().collect::<HashSet<_>>().len() > 5 * count;
    let is_drawn = lines.len() > 1 && lines.iter().all(|row| words(row.text).count() == width);
    let size = stated.or(is_drawn.then_some([lines.len() as i64, width as i64]));
    let layout = Layout {
        columns: Columns::SeveralPacked,
        ..Layout::of_grid(stated.is_some().into(), size)
    };
    are_tiles.then(|| layout.with_tetravex_rules())
}

/// Three values on each line. The header is our own `pyramid 3`, or the names of the columns, or
/// the number of rows or of pieces, perhaps after the number of pictures. There may be none.
fn triominos(rows: &[Row]) -> Option<Layout> {
    let size = Size::of_pyramid(rows[0].text);
    let numbers: Vec<i64> =
        rows.iter().take(2).map_while(Row::numbers).map(|[number]| number).collect();
    let mut header_rows = usize::from(size.is_some()) + numbers.len();
    let has_ids = is_triomino_header(rows.get(header_rows)?.text);
    header_rows += usize::from(has_ids);
    let pieces = &rows[header_rows..];
    // In a grid whose frame is left blank, most pieces have three colours too, but corners have two.
    let corners = pieces.iter().filter(|row| row.words.len() == 2 && has_blank_sides(row.text));
    let has_blank_frame = corners.count() >= 2 || rows[0].numbers::<2>().is_some();
    let are_triominos = usual_width(pieces) == 3 + usize::from(has_ids)
        && !has_blank_frame
        && (header_rows > 0 || titles::are_pieces(pieces));
    let is_rows = |&number: &i64| numbers.len() == 1 && cells([number; 2]) == pieces.len() as i64;
    let count = numbers.last().copied().filter(|number| !is_rows(number));
    let columns = Columns::Triominos { has_ids };
    (size.is_some() || are_triominos).then(|| Layout {
        header_rows,
        size,
        count,
        columns,
        ..Layout::default()
    })
}

/// A row of the board on each line, as Eternity II Editor saves it, or a program's array. Only its
/// shape or its frame tells such a list from any other table of numbers.
fn several_per_line(rows: &[Row]) -> Option<Layout> {
    let stated = size_on(&rows[0]);
    let header_rows = usize::from(stated.is_some());
    let lines = rows.get(header_rows..).filter(|lines| !lines.is_empty())?;
    let width = Some(words(lines[0].text).count()).filter(|&count| holds_several(count))? / 4;
    let is_even = lines.iter().all(|row| words(row.text).count() == 4 * width);
    let drawn = is_even.then_some([lines.len() as i64, width as i64]);
    let is_square = is_even && lines.len() == width;
    let pieces = Columns::Several.read(lines, None, &mut Vocabulary::default()).unwrap_or_default();
    let framed = frame::shape(&squares_of(&pieces), 0);
    let is_drawn = |[height, width]: &[i64; 2]| {
        is_square || framed.is_some_and(|board| board.rows() as i64 == *height.min(width))
    };
    let size = stated.filter(|&size| cells(size) == pieces.len() as i64).or(drawn.filter(is_drawn));
    (size.is_some() || framed.is_some())
        .then(|| Layout { columns: Columns::Several, ..Layout::of_grid(header_rows, size) })
}

/// EPITA's Tetravex: one tile such as `1304` on each line. A `@` fixes it on its line's cell.
fn packed_digits(rows: &[Row]) -> Option<Layout> {
    let [first, rest @ ..] = rows else { return None };
    let square = first.numbers().map(|[side]| [side; 2]);
    let size = first.numbers().or(square.filter(|&size| cells(size) == rest.len() as i64));
    let header_rows = usize::from(size.is_some());
    let digits = rows[header_rows..].iter().map(|row| packed(row.text).map(|(d, _)| d.len()));
    let whole = digits.filter(|&digits| digits == Some(4)).count();
    let layout = Layout { columns: Columns::Packed, ..Layout::of_grid(header_rows, size) };
    (whole > 1 && 3 * whole >= rows.len()).then(|| layout.with_tetravex_rules())
}

/// `ntiles: 256`.
fn count_of_tiles(rows: &[Row]) -> Option<Layout> {
    Some(Layout { header_rows: 1, count: Some(tile_count(rows[0].text)?), ..Layout::default() })
}

/// The size, two more lines of one number, and `1 1 1 1`.
fn four_line_header(rows: &[Row]) -> Option<Layout> {
    let [side] = rows[0].numbers()?;
    rows.get(1..3)?.iter().try_for_each(|row| row.numbers::<1>().map(drop))?;
    let is_piece =
        rows.get(3)?.numbers() != Some([1; 4]) && cells([side; 2]) == rows.len() as i64 - 3;
    Some(Layout::of_grid(4 - usize::from(is_piece), Some([side; 2])))
}

/// The number of pictures, and then the number of pieces, each on its line.
fn pictures_and_pieces(rows: &[Row]) -> Option<Layout> {
    let ([_], [count]) = (rows[0].numbers()?, rows.get(1)?.numbers()?);
    (count == rows.len() as i64 - 2 && usual_width(&rows[2..]) == 4)
        .then(|| Layout::of_grid(2, None))
}

/// Heule's line `0`.
fn zero_header(rows: &[Row]) -> Option<Layout> {
    (rows[0].numbers() == Some([0])).then(|| Layout::of_grid(1, None))
}

/// One number: the side of the board, or else the number of pieces.
fn size_alone(rows: &[Row]) -> Option<Layout> {
    let [side] = rows[0].numbers()?;
    match rows.get(1)?.words.len() {
        1 => None,
        _ if side == rows.len() as i64 - 1 => Some(Layout::of_grid(1, None)),
        _ => Some(Layout { orders: vec![NSWE, NESW], ..Layout::of_grid(1, Some([side; 2])) }),
    }
}

/// `ROWS COLS COLOURS`. The line could also be a piece that lacks a side, so the size must nearly
/// fit the number of pieces.
fn three_number_header(rows: &[Row]) -> Option<Layout> {
    let [height @ (1..), width @ (1..), (1..)] = rows[0].numbers()? else { return None };
    let missing = cells([height, width]).saturating_sub(rows.len() as i64 - 1);
    let fits = missing == 0 || (missing.abs() == 1 && !has_blank_sides(rows[0].text));
    fits.then(|| Layout::of_grid(1, Some([height, width])))
}

/// `ROWS,COLS,FRAME COLOURS,INNER COLOURS`, then an id and four colours, where 0 may be left out.
fn edge_puzzle(rows: &[Row]) -> Option<Layout> {
    let [height, width, _, _] = rows[0].numbers()?;
    let pieces = &rows[1..];
    (are_numbered(pieces) && pieces.iter().any(|row| row.words.len() != 4)).then(|| Layout {
        columns: Columns::Short,
        orders: vec![ESWN],
        ..Layout::of_grid(1, Some([height, width]))
    })
}

/// TU Dresden's `BOUNDED SIGNED WIDTH HEIGHT`, which only the other lines tell from a piece.
fn flags_header(rows: &[Row]) -> Option<Layout> {
    let [bounded @ 0..=1, signed @ 0..=1, width @ (1..), height @ (1..)] = rows[0].numbers()?
    else {
        return None;
    };
    let as_pieces = rows.iter().map(|row| Some(row.numbers::<4>()?.map(|face| face as Value)));
    let is_framed =
        as_pieces.collect::<Option<Vec<_>>>().and_then(|all| frame::shape(&all, 0)).is_some();
    let mut numbers =
        rows.iter().flat_map(|row| &row.words).filter_map(|word| exported_number(word));
    let has_signs = numbers.any(|number| number < 0);
    let is_piece = is_framed || (has_signs && is_square(rows.len()));
    let missing = cells([height, width]).saturating_sub(rows.len() as i64 - 1);
    let rim = if bounded == 0 {
        Some(RimOption::Free)
    } else {
        has_signs.then_some(RimOption::Number(0))
    };
    ((0..=bounded).contains(&missing) && !is_piece).then(|| Layout {
        implied: Dialect { rim, halves: (signed == 1).then_some(true), ..Dialect::default() },
        refusal: (signed == 1 && !has_signs).then(input::signed_without_signs),
        ..Layout::of_grid(1, Some([height, width]))
    })
}

/// Our own first line, over pieces that have ids, blank sides or words for colours.
fn rows_and_columns(rows: &[Row]) -> Option<Layout> {
    let size = rows[0].numbers()?;
    // `1,2,,` is also a corner piece.
    let is_piece = has_blank_sides(rows[0].text) && cells(size) != rows.len() as i64 - 1;
    let has_positions = rows.iter().any(|row| row.words.len() == 6) && usual_width(&rows[1..]) != 5;
    let columns = if has_positions { Columns::Configuration } else { Columns::Plain };
    (!is_piece).then(|| Layout { columns, ..Layout::of_grid(1, Some(size)) })
}

fn no_header(rows: &[Row]) -> Option<Layout> {
    let first = &rows[0];
    let has_worded_id = first.words.len() == 5 && first.numbers::<5>().is_none();
    let is_piece = first.words.len() == 4
        || has_id(first.text)
        || has_worded_id
        || has_blank_sides(first.text);
    (is_piece && titles::are_pieces(rows)).then(Layout::default)
}

/// The size on a row of two numbers, or of one for a square board.
fn size_on(row: &Row) -> Option<[i64; 2]> {
    row.numbers().or(row.numbers().map(|[side]| [side; 2]))
}

fn cells([rows, cols]: [i64; 2]) -> i64 {
    rows.saturating_mul(cols)
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}
