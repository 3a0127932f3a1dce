//! Lists of pieces as other people and programs write them.
//!
//! [`layouts`] tells the dialects apart by their first lines, and [`pieces`] then reads the rest.
//! [`document`] does both for JSON and MiniZinc. Either way the result is a [`Listing`], which says
//! the same as a list in our own format would.

pub mod document;
mod layouts;
pub mod nested;
mod pieces;
pub mod row;
pub mod titles;

use puzzle::{Board, Piece, Value, frame};

use crate::Note;
use crate::colours::{Colour, FIRST_NAME, Vocabulary};
use crate::conventions::{Conventions, Sides};
use crate::list::{AnyBoard, Size};
use crate::messages::{Message, input, nouns};
use crate::rules::{Dialect, RimOption};
use layouts::Layout;
use pieces::{Columns, OWN_CELL, Pieces};
use row::Row;

/// The dialect that a list was written in.
#[derive(Clone, Copy)]
pub struct Origin {
    /// What `validate` calls the dialect.
    pub name: &'static str,
    /// The options that the dialect stands for.
    pub implied: Dialect,
    /// Whether the dialect has only one order of sides, or names its order.
    pub states_order: bool,
    /// Whether the list is in the assignment's own format, with a position on each line.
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
    pub size: Size,
    pub origin: Origin,
    pub pieces: Pieces,
    pub vocabulary: Vocabulary,
    pub warning: Option<Message>,
}

/// Reads the rows of a list. Returns `None` if they are in no dialect.
pub fn read(rows: &[Row], options: Dialect) -> Option<Result<Listing, Note>> {
    let (layout, name) = layouts::recognise(rows)?;
    // A lone line that fits no problem is more likely than a puzzle of one piece.
    let is_announced = match layout.columns {
        Columns::Plain => false,
        Columns::Several | Columns::SeveralPacked => true,
        _ => matches!(layout.size, Some(Size::Grid([1, 1]) | Size::Pyramid(1))),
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
    if let Some(cause) = layout.refusal {
        return Err(cause.at(line));
    }
    let mut vocabulary = Vocabulary::default();
    let dialect = options.or(layout.implied);
    let rim = rim_colour(dialect, &mut vocabulary);
    let mut pieces = layout.columns.read(rows, rim, &mut vocabulary)?;
    if let Some(count) = layout.count.filter(|&count| count != rows.len() as i64) {
        return Err(input::other_count(count, rows.len()).at(line));
    }
    let sides = layout.columns.sides();
    let (size, mut warning) = match layout.size {
        Some(size) if sides == 3 || options.size.is_none() => (size, None),
        _ => {
            likely_size(&pieces, sides, dialect, &mut vocabulary).map_err(|cause| cause.at(line))?
        }
    };
    let states_order = layout.orders.len() == 1;
    let mut origin =
        Origin { name, implied: layout.implied, states_order, is_configuration: false };
    if let Ok(AnyBoard::Grid(board)) = size.board() {
        if matches!(layout.columns, Columns::Packed) {
            place_on_own_cells(&mut pieces, board, options.conventions.base);
        }
        // The programs whose usual order is not NESW write neither signs nor names.
        let is_plain = pieces
            .iter()
            .flat_map(|(_, piece)| piece.colours)
            .all(|colour| (0..FIRST_NAME).contains(&colour));
        if options.conventions.sides.is_none()
            && (states_order || is_plain)
            && let Some(&usual) = layout.orders.first()
        {
            let order = framing_order(&layout.orders, board, &pieces, rim).unwrap_or(usual);
            origin.implied.conventions.sides = Some(order);
            if order != usual {
                warning = Some(input::other_order(
                    &Conventions::sides_name(order),
                    &Conventions::sides_name(usual),
                ));
            }
        }
    }
    Ok(Listing { size, origin, pieces, vocabulary, warning })
}

/// The colour of a grid's rim as the list would spell it, unless the rim is free.
fn rim_colour(dialect: Dialect, vocabulary: &mut Vocabulary) -> Option<Colour> {
    match dialect.rim {
        None => Some(0),
        Some(RimOption::Free) => None,
        Some(RimOption::Number(number)) => Some(number),
        Some(RimOption::Name(name)) => vocabulary.colour(name.as_str().as_bytes(), 0).ok(),
    }
}

fn place_on_own_cells(pieces: &mut Pieces, board: Board<4>, base: usize) {
    for (cell, (_, piece)) in
        pieces.iter_mut().enumerate().filter(|(_, (_, piece))| piece.position == OWN_CELL)
    {
        piece.position =
            <[usize; 2]>::from(board.position(cell)).map(|index| (index + base) as i64);
    }
}

/// The first of the `orders` of sides under which the pieces may make a frame.
fn framing_order(
    orders: &[Sides],
    board: Board<4>,
    pieces: &Pieces,
    rim: Option<Colour>,
) -> Option<Sides> {
    let (squares, rim) = (squares_of(pieces), rim? as Value);
    orders.iter().copied().find(|&sides| {
        let order = Conventions { sides: Some(sides), base: 0 };
        frame::may_close(board, &squares, rim, |columns| order.piece(columns))
    })
}

/// The pieces with their colours cut to 32 bits, which is enough for the tests of [`frame`].
fn squares_of(pieces: &Pieces) -> Vec<Piece<4>> {
    pieces.iter().map(|(_, piece)| piece.colours.map(|colour| colour as Value)).collect()
}

/// The size that the options give, or else the one that the pieces suggest, perhaps with a warning.
fn likely_size(
    pieces: &Pieces,
    sides: usize,
    dialect: Dialect,
    vocabulary: &mut Vocabulary,
) -> Result<(Size, Option<Message>), Message> {
    let (count, side) = (pieces.len(), pieces.len().isqrt());
    let size_of = |board: Board<4>| Size::Grid([board.rows() as i64, board.cols() as i64]);
    if sides == 3 {
        let no_pyramid = || input::no_pyramid(count, side.pow(2), (side + 1).pow(2));
        return (side * side == count)
            .then_some((Size::Pyramid(side as i64), None))
            .ok_or_else(no_pyramid);
    } else if let Some(board) = dialect.size {
        return Ok((size_of(board), None));
    } else if count > Board::MAX_SIDE.pow(2) {
        return Err(input::too_many_squares(Board::MAX_SIDE));
    }
    let rim = rim_colour(dialect, vocabulary);
    let framed = rim.and_then(|colour| frame::shape(&squares_of(pieces), colour as Value));
    let square = (side * side == count).then(|| Board::grid(side, side));
    let board = framed.or(square).ok_or_else(|| input::no_square(nouns::PIECE.counted(count)))?;
    let warning =
        (board.rows() != board.cols()).then(|| input::size_from_frame(board.rows(), board.cols()));
    Ok((size_of(board), warning))
}
