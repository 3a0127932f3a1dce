//! Boards that come from the user's files: `--start`, and what `--best` already holds.

use std::ffi::OsStr;
use std::path::Path;
use std::{fs, io};

use super::answer::explain;
use super::settings::Settings;
use crate::cli::input::{Item, Items, Location};
use crate::cli::{Error, Output, Status, files, messages};
use format::stream::{Dialect, Event, Reader};
use format::text::counted;
use puzzle::edit::Position;
use puzzle::{AnyPuzzle, Board, Piece, Puzzle, Value, either};
use search::optimise::{Measure, Misfit, Start};

/// Reads the board of `--start`, as a tiling of the problem.
pub fn read<const S: usize>(
    path: &OsStr,
    problem: &AnyPuzzle,
    puzzle: &Puzzle<S>,
    settings: &Settings,
) -> Result<Start<S>, Error> {
    let (items, mut start) = (Items::new(with_pieces(settings.dialect, problem)), None);
    let status =
        items.each(
            &[path.into()],
            &mut Output::new(io::sink()),
            &mut |item, at, _| match item {
                Item::Malformed(cause) => Err(at.error(cause)),
                Item::Problem(shown) if start.is_none() => {
                    start = Some(fit(puzzle, &renumbered(shown, problem), settings, at)?);
                    Ok(Status::SUCCESS)
                }
                _ => Err(at.error("--start takes one board, and nothing else")),
            },
        )?;
    let none = || Error::new(format!("{}: --start takes a board", messages::escaped(path)));
    if status == Status::SUCCESS {
        start.ok_or_else(none)
    } else {
        Err(Error::quiet(Status::ERROR))
    }
}

/// Adds the problem's pieces to a dialect, since the colours of a link are worked out from them.
fn with_pieces(dialect: Dialect, problem: &AnyPuzzle) -> Dialect {
    let AnyPuzzle::Grid(grid) = problem else { return dialect };
    // A dialect holds its pieces for the life of the process, hence the leak.
    Dialect {
        pieces: dialect.pieces.or_else(|| Some(Box::leak(Box::new(grid.clone())))),
        ..dialect
    }
}

/// The board with each colour numbered as the problem numbers the colour of that name. A name that
/// the problem lacks gets a number that none of its pieces has.
fn renumbered(shown: &AnyPuzzle, problem: &AnyPuzzle) -> AnyPuzzle {
    let mut shown = shown.clone();
    either!(&mut shown, board => {
        let number = |name: &String| either!(problem, it => it.value_labelled(name));
        let numbers: Vec<_> = board.names.as_slice().iter().map(number).collect();
        for face in board.pieces.as_flattened_mut() {
            *face = numbers.get(*face as usize).map_or(*face, |number| number.unwrap_or(Value::MAX));
        }
    });
    shown
}

fn fit<const S: usize>(
    puzzle: &Puzzle<S>,
    shown: &AnyPuzzle,
    settings: &Settings,
    at: Location,
) -> Result<Start<S>, Error> {
    let (board, conventions) = (puzzle.board, settings.dialect.conventions);
    let name = |cell| conventions.cell_name(board, cell);
    let region = settings.region.as_deref().map(|region| {
        cells_of(region, board).ok_or_else(|| {
            let [first, last] = [0, board.cells() - 1].map(name);
            Error::new(format!("--region is off the board, which runs from {first} to {last}"))
        })
    });
    let start =
        Start::new(puzzle, shown, region.transpose()?.as_deref()).map_err(
            |misfit| match misfit {
                Misfit::Size => at.error("this board is not of the problem's shape and size"),
                Misfit::Piece { cell } => at.error(format_args!(
                    "the piece on {} is not one of the problem's, or lies on the board too often",
                    name(cell)
                )),
                Misfit::Rim(no_rim) => {
                    at.error(explain(no_rim, puzzle, conventions)).with_status(Status::NO)
                }
            },
        )?;
    if let Some(&first) = start.lifted.first() {
        let pieces = counted(start.lifted.len(), "piece");
        let cause = "for the rim or the problem's placed pieces";
        at.warn(format_args!("{pieces} had to be lifted {cause}, the first from {}", name(first)));
    }
    Ok(start)
}

/// The cells of some rectangles, or `None` if a corner is off the board.
fn cells_of<const S: usize>(rectangles: &[[Position; 2]], board: Board<S>) -> Option<Vec<usize>> {
    let position = |cell| {
        let (row, col) = board.position(cell);
        (row as i64, col as i64)
    };
    let is_on_board = |&corner: &Position| (0..board.cells()).any(|cell| position(cell) == corner);
    let spans = |at, one: i64, other: i64| (one.min(other)..=one.max(other)).contains(&at);
    let is_named = |&cell: &usize| {
        let (row, col) = position(cell);
        rectangles.iter().any(|[from, to]| spans(row, from.0, to.0) && spans(col, from.1, to.1))
    };
    let is_fit = rectangles.as_flattened().iter().all(is_on_board);
    is_fit.then(|| (0..board.cells()).filter(is_named).collect())
}

/// The board that an earlier run left in the file of `--best`. A file that holds anything else,
/// or anything more, is refused: replacing it would lose somebody's notes or record.
pub fn earlier_best<const S: usize>(
    path: &Path,
    problem: &AnyPuzzle,
    puzzle: &Puzzle<S>,
    settings: &Settings,
) -> Result<Option<Vec<Piece<S>>>, Error> {
    if !files::has_contents(path) {
        return Ok(None);
    }
    let text = fs::read(path).map_err(|error| Error::io(path, &error))?;
    let refuse = |what: &str| files::refusal(path, &format!("--best would replace {what}"));
    // The only comment that `--best` writes is the rules line.
    let is_note = |line: &str| line.contains('#') && !line.to_lowercase().contains("solveur rules");
    if String::from_utf8_lossy(&text).lines().any(is_note) {
        return Err(refuse("comments"));
    }
    let (mut reader, mut board) = (Reader::new(&text[..], settings.dialect).and_answers(), None);
    while let Some(event) = reader.next_event().map_err(|error| Error::io(path, &error))? {
        let shown = match event {
            Event::Waiting => continue,
            Event::Problem(shown, _) if board.is_none() => shown,
            Event::Problem(..) => return Err(refuse("several boards")),
            Event::Malformed(_) => return Err(refuse("a damaged board, or another kind of file")),
            Event::Warning(_) => return Err(refuse("text that is not a board")),
        };
        let start = Start::new(puzzle, &renumbered(shown, problem), None)
            .map_err(|_| refuse("a board of another problem"))?;
        if !start.lifted.is_empty() {
            return Err(refuse("a board that breaks this problem's rules"));
        } else if !start.gaps.is_empty() && settings.measure == Measure::Edges {
            return Err(refuse("a board that is not full"));
        }
        board = Some(start.tiling);
    }
    board.map(Some).ok_or_else(|| refuse("text that is not a board"))
}
