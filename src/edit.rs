//! `edit`: turns, places, removes, moves and swaps pieces. Either every change is made, or none.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::io::Read;

use crate::cli::input::{Input, Items, Location};
use crate::cli::messages::{self, quoted};
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, files, shared};
use format::exchange::comments;
use format::report::Report;
use format::squares::Conventions;
use format::text::counted;
use puzzle::edit::{Edit, Position, Refusal};
use puzzle::{Board, Puzzle, either};

const INPUT: Flag =
    Flag::value("--input", "IN", "Read this file (default: standard input)").or('i');
const OUTPUT: Flag =
    Flag::value("--output", "OUT", "Replace this file (default: standard output)").or('o');

/// The file is held in memory for its comments. The largest grid takes a few MiB.
const MAX_MIB: usize = 64;

pub const COMMAND: Command = Command {
    name: "edit",
    is_link: false,
    usage: &["[-i IN] [-o OUT] [OPTIONS] OP..."],
    summary: "Turn, place, remove, move and swap the pieces of a board",
    details: "\x20 t CELL         turn clockwise by one side\n\
              \x20 p PIECE CELL   place a piece as it lies; pieces are numbered from 1\n\
              \x20 r CELL         remove\n\
              \x20 d CELL CELL    move\n\
              \x20 s CELL CELL    swap\n\
              \x20 l CELL CELL    lift every piece of the rectangle with these corners\n\n\
              A cell is ROW,COL or '(ROW,COL)'. If one operation is impossible, nothing is written \
              and the status is 1. Colours in conflict only give a warning. OUT is replaced \
              atomically, and may be IN. Comments are kept. A pyramid is written as a list, whatever its \
              input was.",
    flags: &[&[INPUT, OUTPUT], shared::GRID_FLAGS, shared::READING_FLAGS],
    operands: Operands::Anywhere,
    examples: &[
        "solveur edit -i Config -o Config p 10 4,2 t 4,2",
        "solveur Config | solveur edit r 3,3 | solveur show",
    ],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let files = [arguments.value(&INPUT), arguments.value(&OUTPUT)];
    apply(arguments, arguments.operands(), files, output)
}

/// Reads the first file, makes the edits that `words` spell, and writes the second file.
pub fn apply(
    arguments: &Arguments,
    words: &[OsString],
    [from, to]: [Option<&OsStr>; 2],
    output: &mut Output,
) -> Result<Status, Error> {
    let dialect = shared::dialect(arguments)?;
    let wording = Wording { conventions: dialect.conventions };
    let edits = wording.edits(words).map_err(|cause| arguments.misuse(cause))?;
    let (name, original) = read_whole(from.unwrap_or("-".as_ref()))?;
    let (mut puzzle, _) = Items::new(dialect).only_puzzle(&name, &original[..])?;
    // For each edit, the pieces that it has changed.
    let mut pieces = Vec::new();
    for &edit in &edits {
        pieces.push(either!(&mut puzzle, puzzle => {
            puzzle.edit(edit).map_err(|refusal| wording.refusal(edit, refusal, puzzle.board))?
        }));
    }
    let (text, notes) =
        either!(&puzzle, puzzle => comments::rewrite(&original, puzzle, dialect.conventions))
            .map_err(|error| Error::io(&name, &error))?;
    match from.zip(to).filter(|&(from, to)| to != "-" && files::are_one(from, to)) {
        // The input has just been read as one puzzle, in whatever dialect, so its kind is right.
        Some((_, to)) => files::OutputFile::lock(to.as_ref())?.replace(&text)?,
        None => files::deliver(&text, to, output)?,
    }
    notes.iter().for_each(|note| Location { file: &name, line: note.line }.warn(&note.text));
    for (&edit, pieces) in edits.iter().zip(&pieces) {
        messages::report(wording.comment(edit, pieces));
    }
    let edited = pieces.concat().into_iter().collect();
    either!(&puzzle, puzzle => warn_of_conflicts(puzzle, &edited, dialect.conventions));
    Ok(Status::SUCCESS)
}

/// A file's name, as messages show it, and its bytes.
fn read_whole(path: &OsStr) -> Result<(String, Vec<u8>), Error> {
    let (Input { name, source }, mut bytes) = (Input::open(path)?, Vec::new());
    let most = MAX_MIB << 20;
    source
        .take(most as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::io(&name, &error))?;
    if bytes.len() > most {
        return Err(Error::new(format!("{name}: a file to edit has at most {MAX_MIB} MiB")));
    }
    Ok((name, bytes))
}

/// Names the conflicts of the edited pieces, and counts the older ones.
fn warn_of_conflicts<const S: usize>(
    puzzle: &Puzzle<S>,
    edited: &HashSet<usize>,
    conventions: Conventions,
) {
    let report = Report::new(puzzle, conventions);
    let mut is_edited = vec![false; puzzle.board.cells()];
    for placement in &puzzle.placed {
        is_edited[placement.cell] = edited.contains(&placement.piece);
    }
    let mut elsewhere = 0;
    for &conflict in &report.conflicts {
        if conflict.faces().iter().any(|&(cell, _)| is_edited[cell]) {
            messages::report(format_args!("warning: conflict: {}", report.describe(conflict)));
        } else {
            elsewhere += 1;
        }
    }
    if elsewhere > 0 {
        let conflicts = counted(elsewhere, "conflict");
        messages::report(format_args!("warning: {conflicts} elsewhere (see 'solveur validate')"));
    }
}

/// Reads edits from words and describes them, with cells numbered as the user numbers them.
struct Wording {
    conventions: Conventions,
}

impl Wording {
    fn edits(&self, words: &[OsString]) -> Result<Vec<Edit>, String> {
        let (mut words, mut edits) = (words.iter(), Vec::new());
        while let Some(operation) = words.next() {
            let mut next =
                |what| words.next().ok_or_else(|| format!("{} lacks a {what}", quoted(operation)));
            edits.push(match operation.to_str() {
                Some("t") => Edit::Turn(self.cell(next("cell")?)?),
                Some("p") => {
                    Edit::Place { number: piece(next("piece")?)?, at: self.cell(next("cell")?)? }
                }
                Some("r") => Edit::Remove(self.cell(next("cell")?)?),
                Some("d") => {
                    Edit::Move { from: self.cell(next("cell")?)?, to: self.cell(next("cell")?)? }
                }
                Some("s") => Edit::Swap(self.cell(next("cell")?)?, self.cell(next("cell")?)?),
                Some("l") => {
                    Edit::Lift { from: self.cell(next("cell")?)?, to: self.cell(next("cell")?)? }
                }
                _ => {
                    return Err(format!(
                        "an operation is t, p, r, d, s or l, not {}",
                        quoted(operation)
                    ));
                }
            });
        }
        if edits.is_empty() {
            Err("no operation: give t, p, r, d, s or l".into())
        } else {
            Ok(edits)
        }
    }

    fn cell(&self, word: &OsStr) -> Result<Position, String> {
        let cell = self.conventions.parse_cell(word.as_encoded_bytes());
        cell.ok_or_else(|| format!("a cell is written 2,4 or '(2,4)', not {}", quoted(word)))
    }

    fn name(&self, (row, col): Position) -> String {
        let base = self.conventions.base as i64;
        format!("({},{})", row + base, col + base)
    }

    fn comment(&self, edit: Edit, pieces: &[usize]) -> String {
        let number = pieces.first().map_or(0, |piece| piece + 1);
        match edit {
            Edit::Turn(at) => format!("turned piece {number} on {}", self.name(at)),
            Edit::Place { at, .. } => format!("placed piece {number} on {}", self.name(at)),
            Edit::Remove(at) => format!("removed piece {number} from {}", self.name(at)),
            Edit::Move { from, to } => {
                format!("moved piece {number} from {} to {}", self.name(from), self.name(to))
            }
            Edit::Swap(one, other) => {
                let (one, other, second) = (self.name(one), self.name(other), pieces[1] + 1);
                format!("swapped piece {number} on {one} with piece {second} on {other}")
            }
            Edit::Lift { from, to } => {
                let pieces = counted(pieces.len(), "piece");
                format!("lifted {pieces} between {} and {}", self.name(from), self.name(to))
            }
        }
    }

    fn refusal<const S: usize>(&self, edit: Edit, refusal: Refusal, board: Board<S>) -> Error {
        let verb = match edit {
            Edit::Turn(_) => "turn",
            Edit::Place { .. } => "place",
            Edit::Remove(_) => "remove",
            Edit::Move { .. } => "move",
            Edit::Swap(..) => "swap",
            Edit::Lift { .. } => "lift",
        };
        let cause = self.cause(refusal, board);
        Error::new(format!("cannot {verb}: {cause}; nothing was changed")).with_status(Status::NO)
    }

    fn cause<const S: usize>(&self, refusal: Refusal, board: Board<S>) -> String {
        let cells = board.cells();
        let cell_name = |cell| self.conventions.cell_name(board, cell);
        match refusal {
            Refusal::OffBoard(at) => {
                let [first, last] = [0, cells - 1].map(cell_name);
                format!("{} is off the board, which runs from {first} to {last}", self.name(at))
            }
            Refusal::Empty(at) => format!("{} is empty", self.name(at)),
            Refusal::Occupied { at, by_number } => {
                format!("{} is occupied by piece {by_number}", self.name(at))
            }
            Refusal::NoSuchPiece { number } => {
                format!("there is no piece {number}, as they run from 1 to {cells}")
            }
            Refusal::AlreadyPlaced { number, cell } => {
                format!("piece {number} is already placed, on {}", cell_name(cell))
            }
            Refusal::NoTurns => "the rules are --no-turns".into(),
        }
    }
}

/// The cell at a position, or why no piece can go there.
pub fn empty_cell<const S: usize>(
    puzzle: &Puzzle<S>,
    at: Position,
    conventions: Conventions,
) -> Result<usize, String> {
    puzzle.empty_cell_at(at).map_err(|refusal| Wording { conventions }.cause(refusal, puzzle.board))
}

fn piece(word: &OsStr) -> Result<usize, String> {
    let number = word.to_str().and_then(|word| word.parse().ok());
    number.ok_or_else(|| format!("a piece is given by its number, not {}", quoted(word)))
}
