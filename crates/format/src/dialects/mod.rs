//! Other people's lists of squares. [`DIALECTS`] tells them apart by their first lines.

mod pieces;
pub mod row;

use super::Note;
use super::names::size_name;
use super::rules::{Dialect, RimOption};
use super::squares::{Conventions, ESWN, NESW, NSWE, NWES, Sides, exported_number, words};
use super::text::counted;
use pieces::Columns;
use puzzle::{Board, Piece, Rim, Value, frame};
use row::{
    Names, Row, cells as cells_of, has_blank_sides, has_id, holds_several, packed, tile_count,
};

/// Returns the layout of a list that is written its way.
type Recogniser = fn(&[Row]) -> Option<Layout>;

/// The first that knows a list is right.
const DIALECTS: [(Recogniser, &str); 11] = [
    (named_columns, "named columns"),
    (several_a_line, "several pieces a line"),
    (packed_digits, "EPITA's Tetravex"),
    (count_of_tiles, "a list after its number of tiles"),
    (four_line_header, "a list with a four-line header"),
    (zero_header, "Heule's list"),
    (size_alone, "a list after a size alone"),
    (edge_puzzle, "edge_puzzle's CSV"),
    (flags_header, "a list with a flag header"),
    (rows_and_columns, Origin::PLAIN_LIST),
    (no_header, "a list with no header"),
];

/// What a dialect knows of a list.
#[derive(Default)]
struct Layout {
    header_rows: usize,
    size: Option<[i64; 2]>,
    count: Option<i64>,
    columns: Columns,
    /// The orders of sides that such files use, the commonest first. By default, NESW.
    orders: Vec<Sides>,
    /// The options that the dialect stands for.
    implied: Dialect,
    refusal: Option<String>,
}

/// The dialect that a grid was written in.
#[derive(Clone, Copy)]
pub struct Origin {
    pub name: &'static str,
    /// The options that the dialect stands for.
    pub implied: Dialect,
    /// Whether the dialect has only one order of sides, or names it.
    pub states_order: bool,
    /// Whether it is the assignment's own format, with a position on each line.
    pub is_configuration: bool,
}

impl Origin {
    const PLAIN_LIST: &str = "a list after its rows and columns";

    pub fn configuration() -> Self {
        Self { name: "a configuration", is_configuration: true, ..Self::default() }
    }
}

impl Default for Origin {
    fn default() -> Self {
        let implied = Dialect::default();
        Self { name: Self::PLAIN_LIST, implied, states_order: false, is_configuration: false }
    }
}

/// A list, in the terms of our own format.
pub struct Listing {
    pub size: [i64; 2],
    pub origin: Origin,
    /// By line: four colours in the file's order, a row and a column.
    pub pieces: Vec<(u64, [i64; 6])>,
    pub warning: Option<String>,
}

/// `None` if the rows are in no dialect.
pub fn read(rows: &[Row], options: Dialect) -> Option<Result<Listing, Note>> {
    let (layout, name) =
        DIALECTS.iter().find_map(|&(recognise, name)| Some((recognise(rows)?, name)))?;
    // A line that fits no problem is more likely than a puzzle of one piece.
    let is_announced = match layout.columns {
        Columns::Plain => false,
        Columns::Several => true,
        _ => layout.size == Some([1, 1]),
    };
    let pieces = rows.get(layout.header_rows..).filter(|rows| rows.len() > 1 || is_announced)?;
    Some(listing(rows[0].line, pieces, layout, name, options))
}

fn listing(
    line: u64,
    rows: &[Row],
    layout: Layout,
    name: &'static str,
    options: Dialect,
) -> Result<Listing, Note> {
    let refuse = |cause: String| Note::new(line, cause);
    if let Some(cause) = layout.refusal {
        return Err(refuse(cause));
    }
    let rules = options.or(layout.implied).rules();
    let mut pieces = layout.columns.read(rows, rules.rim)?;
    if let Some(count) = layout.count.filter(|&count| count != rows.len() as i64) {
        return Err(refuse(format!("the header announces {count} pieces, found {}", rows.len())));
    }
    let colours = colours_of(&pieces);
    let origin = Origin {
        name,
        implied: layout.implied,
        states_order: layout.orders.len() == 1,
        is_configuration: false,
    };
    let mut listing = Listing { size: [0; 2], origin, pieces: vec![], warning: None };
    let given = options.size.map(|board| [board.rows(), board.cols()].map(|side| side as i64));
    listing.size = match given.or(layout.size) {
        Some(size) => size,
        None => {
            let board = likely_board(&colours, rules.rim).map_err(refuse)?;
            listing.warning = (board.rows() != board.cols())
                .then(|| format!("no size is given, and the frame fits {}", size_name(board)));
            [board.rows() as i64, board.cols() as i64]
        }
    };
    let [height, width] = listing.size.map(|side| side.clamp(1, Board::MAX_SIDE as i64));
    if matches!(layout.columns, Columns::Packed) {
        let base = options.conventions.base as i64;
        for (cell, (_, numbers)) in (0..).zip(&mut pieces).filter(|(_, piece)| piece.1[4] == 0) {
            numbers[4..].copy_from_slice(&[base + cell / width, base + cell % width]);
        }
    }
    let board = Board::grid(height as usize, width as usize);
    let closes_frame = |&&sides: &&Sides| {
        let order = Conventions { sides: Some(sides), base: 0 };
        let reorder = |columns| order.piece(columns);
        rules.rim.colour().is_some_and(|colour| frame::may_close(board, &colours, colour, reorder))
    };
    if let Some(&usual) = layout.orders.first().filter(|_| options.conventions.sides.is_none()) {
        let sides = *layout.orders.iter().find(closes_frame).unwrap_or(&usual);
        listing.origin.implied.conventions.sides = Some(sides);
        if sides != usual {
            let [sides, usual] = [sides, usual].map(Conventions::sides_name);
            listing.warning =
                Some(format!("read with --sides {sides}, as the usual {usual} makes no frame"));
        }
    }
    Ok(Listing { pieces, ..listing })
}

fn colours_of(pieces: &[(u64, [i64; 6])]) -> Vec<Piece<4>> {
    pieces.iter().map(|(_, numbers)| [0, 1, 2, 3].map(|at| numbers[at] as Value)).collect()
}

/// The board of a list that states none.
fn likely_board(pieces: &[Piece<4>], rim: Rim) -> Result<Board<4>, String> {
    let (side, most) = (pieces.len().isqrt(), Board::MAX_SIDE);
    if pieces.len() > most * most {
        return Err(format!("more pieces than a grid of {most} x {most} holds"));
    }
    let square = (side * side == pieces.len()).then(|| Board::grid(side, side));
    rim.colour().and_then(|colour| frame::shape(pieces, colour)).or(square).ok_or_else(|| {
        format!(
            "{} make no square: add a first line 'ROWS COLS', or use 'solveur convert --size ROWSxCOLS'",
            counted(pieces.len(), "piece")
        )
    })
}

/// `ID;Top;Bottom;Left;Right`, with or without a size before or after it.
fn named_columns(rows: &[Row]) -> Option<Layout> {
    let (at, names) =
        (0..).zip(rows).take(2).find_map(|(at, r)| Some((at, Names::read(r.text)?)))?;
    let other = rows.get(1 - at).filter(|row| at == 1 || !has_blank_sides(row.text));
    let size = other.and_then(|row| row.numbers().or(row.numbers().map(|[side]| [side; 2])));
    let count = other.and_then(|row| tile_count(row.text));
    let header_rows = 1 + usize::from(size.is_some() || count.is_some());
    // A title may name the four sides too, but then it does not match the lines under it.
    let widest = rows[header_rows..].iter().map(|row| row.words.len()).max()?;
    // pandas writes its index in a first column that has no name.
    let has_index = cells_of(rows[at].text).next() == Some(b"") && widest == names.width + 1;
    let names = if has_index { names.after_index() } else { names };
    let columns = match names.width {
        width
            if width == widest
                || (width > widest && names.colours[3] == width - 1 && widest < 4) =>
        {
            Columns::Named(names)
        }
        _ if widest <= 5 => Columns::Plain,
        _ => Columns::Configuration,
    };
    let holds_numbers = |&column: &usize| {
        let mut whole_rows = rows[header_rows..].iter().filter(|row| row.words.len() == widest);
        whole_rows.any(|row| row.words.get(column).copied().and_then(exported_number).is_some())
    };
    let unread = names.unknown_columns().filter(|_| names.width == widest).find(holds_numbers);
    let refusal = unread.map(|column| {
        format!(
            "column {} has numbers under an unknown name: call it 'row', 'col' or 'id', or remove it",
            column + 1
        )
    });
    let orders = vec![names.sides];
    (at < header_rows).then(|| Layout {
        header_rows,
        size,
        count,
        columns,
        orders,
        refusal,
        ..Layout::default()
    })
}

/// A row of the board on each line, as Eternity II Editor saves it, or a program's array. Only
/// its shape or its frame tells it from any other table of numbers.
fn several_a_line(rows: &[Row]) -> Option<Layout> {
    let stated = rows[0].numbers().or(rows[0].numbers().map(|[side]| [side; 2]));
    let header_rows = usize::from(stated.is_some());
    let lines = rows.get(header_rows..).filter(|lines| !lines.is_empty())?;
    let width = Some(words(lines[0].text).count()).filter(|&count| holds_several(count))? / 4;
    let is_even = lines.iter().all(|row| words(row.text).count() == 4 * width);
    let drawn = is_even.then_some([lines.len() as i64, width as i64]);
    let is_square = is_even && lines.len() == width;
    let pieces = Columns::Several.read(lines, Rim::Free).unwrap_or_default();
    let framed = frame::shape(&colours_of(&pieces), 0);
    let is_drawn = |[height, width]: &[i64; 2]| {
        is_square || framed.is_some_and(|board| board.rows() as i64 == *height.min(width))
    };
    let size = stated.filter(|&size| cells(size) == pieces.len() as i64).or(drawn.filter(is_drawn));
    (size.is_some() || framed.is_some()).then(|| Layout {
        header_rows,
        size,
        columns: Columns::Several,
        ..Layout::default()
    })
}

/// EPITA's Tetravex: `1304` is top, left, right, bottom, and ` @` fixes it on its line's cell.
fn packed_digits(rows: &[Row]) -> Option<Layout> {
    let [first, rest @ ..] = rows else { return None };
    let square = first.numbers().map(|[side]| [side; 2]);
    let size = first.numbers().or(square.filter(|&size| cells(size) == rest.len() as i64));
    let header_rows = usize::from(size.is_some());
    let digits = rows[header_rows..].iter().map(|row| packed(row.text).map(|(d, _)| d.len()));
    let whole = digits.filter(|&digits| digits == Some(4)).count();
    let implied = Dialect { rim: Some(RimOption::Free), no_turns: true, ..Dialect::default() };
    let (columns, orders) = (Columns::Packed, vec![NWES]);
    (whole > 1 && 3 * whole >= rows.len()).then(|| Layout {
        header_rows,
        size,
        columns,
        orders,
        implied,
        ..Layout::default()
    })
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
    Some(Layout {
        header_rows: 4 - usize::from(is_piece),
        size: Some([side; 2]),
        ..Layout::default()
    })
}

/// Heule's line `0`.
fn zero_header(rows: &[Row]) -> Option<Layout> {
    (rows[0].numbers() == Some([0])).then(|| Layout { header_rows: 1, ..Layout::default() })
}

/// One number: the side of the board, or else the number of pieces.
fn size_alone(rows: &[Row]) -> Option<Layout> {
    let [side] = rows[0].numbers()?;
    let layout = Layout { header_rows: 1, ..Layout::default() };
    match rows.get(1)?.words.len() {
        1 => None,
        _ if side == rows.len() as i64 - 1 => Some(layout),
        _ => Some(Layout { size: Some([side; 2]), orders: vec![NSWE, NESW], ..layout }),
    }
}

/// `ROWS,COLS,FRAME COLOURS,INNER COLOURS`, then an id and four colours, where 0 may be left out.
fn edge_puzzle(rows: &[Row]) -> Option<Layout> {
    let [height, width, _, _] = rows[0].numbers()?;
    let pieces = &rows[1..];
    let (size, columns) = (Some([height, width]), Columns::Short);
    (pieces::are_numbered(pieces) && pieces.iter().any(|row| row.words.len() != 4))
        .then(|| Layout { header_rows: 1, size, columns, orders: vec![ESWN], ..Layout::default() })
}

/// TU Dresden's `BOUNDED SIGNED WIDTH HEIGHT`, which only the other lines tell from a piece.
fn flags_header(rows: &[Row]) -> Option<Layout> {
    let [bounded @ 0..=1, signed @ 0..=1, width, height] = rows[0].numbers()? else { return None };
    let as_pieces = rows.iter().map(|row| Some(row.numbers::<4>()?.map(|face| face as Value)));
    let is_piece = as_pieces.collect::<Option<Vec<_>>>().and_then(|all| frame::shape(&all, 0));
    let missing = cells([height, width]).saturating_sub(rows.len() as i64 - 1);
    ((0..=bounded).contains(&missing) && is_piece.is_none()).then(|| Layout {
        header_rows: 1,
        size: Some([height, width]),
        implied: Dialect { rim: (bounded == 0).then_some(RimOption::Free), ..Dialect::default() },
        refusal: (signed == 1).then(|| {
            "the header says that colours are signed, and only equal colours can match".into()
        }),
        ..Layout::default()
    })
}

/// Our own first line, over pieces that have ids or blank sides.
fn rows_and_columns(rows: &[Row]) -> Option<Layout> {
    let size = rows[0].numbers()?;
    // `1,2,,` is also a corner piece.
    let is_piece = has_blank_sides(rows[0].text) && cells(size) != rows.len() as i64 - 1;
    (!is_piece).then(|| Layout { header_rows: 1, size: Some(size), ..Layout::default() })
}

fn no_header(rows: &[Row]) -> Option<Layout> {
    let first = &rows[0];
    (first.words.len() == 4 || has_id(first.text) || has_blank_sides(first.text))
        .then(Layout::default)
}

fn cells([rows, cols]: [i64; 2]) -> i64 {
    rows.saturating_mul(cols)
}
