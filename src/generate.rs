//! The command `generate`, which writes seeded problems as they are drawn.

use std::ffi::OsStr;

use format::answer::write_puzzle;
use format::messages::{generator, nouns};
use puzzle::{Board, Puzzle, Rules};
use search::generate::{Failure, Generator, Kind, Request};

use crate::cli::arguments::whole_number;
use crate::cli::messages::{self, quoted};
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, files, shared};

const DEFAULT_PYRAMID: Board<3> = Board::pyramid(3);
const DEFAULT_GRID: Board<4> = Board::grid(4, 4);

const ROWS: Flag =
    Flag::value("--rows", "N", "Triominos: rows (default 3), or a range such as 1-4");
const VALUES: Flag = Flag::value("--values", "K", "Triominos: how many values, up to 36");
const SIZE: Flag = Flag::value("--size", "RxC", "Squares: size (default 4x4), or a range: 2x2-5x5");
const COLOURS: Flag = Flag::value("--colours", "K", "Squares: how many colours, besides the rim's");
pub const RIM_COLOURS: Flag =
    Flag::value("--rim-colours", "B", "Squares: B more colours, used only along the frame");
pub const PLACED: Flag = Flag::value("--placed", "P", "Leave P pieces placed, as clues");
const MINIMAL: Flag = Flag::switch("--minimal", "With --kind unique, keep only the clues needed");
const DISTINCT: Flag = Flag::switch("--distinct", "Make all the pieces different");
const STEPS: Flag =
    Flag::value("--steps", "MIN-MAX", "Keep problems that cost the textbook solver so many steps");
pub const KIND: Flag =
    Flag::value("--kind", "KIND", "What is promised, or how it is drawn (default solvable)")
        .among(&Kind::NAMES);
const COUNT: Flag = Flag::value("--count", "C", "How many problems of each size (default 1)");
pub const TIME_LIMIT: Flag =
    Flag { help: "Give up on a problem after this time (default 10)", ..shared::TIME_LIMIT };
pub const NODE_LIMIT: Flag =
    Flag { help: "Give up after N nodes instead, which repeats exactly", ..shared::NODE_LIMIT };

pub const COMMAND: Command = Command {
    name: "generate",
    is_link: false,
    usage: &["triominos --rows N --values K [OPTIONS]", "squares --size RxC --colours K [OPTIONS]"],
    summary: "Write seeded problems",
    details: "\x20 solvable     cut from a filled board, then shuffled and turned\n\
              \x20 random       every face drawn on its own\n\
              \x20 unsolvable   two faces away from solvable, and not refuted by counting\n\
              \x20 unique       one solution up to rotation\n\
              \x20 mirror       unsolvable, but solvable with one piece flipped\n\n\
              The last three are proved by the search, which needs enough values and, for \
              triominos, at most 8 or 9 rows. If no proof comes, the status is 3.\n\n\
              These are solvable, and cut from a board with structure:\n\n\
              \x20 dominant     one value takes three edges in five\n\
              \x20 bands        each row draws on three neighbouring values\n\
              \x20 stripes      each row has one value\n\
              \x20 halves       two regions, each with half of the values\n\
              \x20 periodic     a motif of two rows and two columns repeats\n\n\
              These triominos come from no board, and may have no solution:\n\n\
              \x20 random-dominant   one value takes three faces in five\n\
              \x20 few-kinds         copies of at most four pieces\n\
              \x20 two-families      two groups of values, and few pieces that hold both\n\
              \x20 doubles           each piece has exactly two equal faces\n\n\
              A step of --steps is one piece laid by a backtracker that fills the rows in order. \
              Either end of the range may be left out, as in --steps 1e6-. With --match halves, \
              --values and --colours count pictures.\n\n\
              Without --values or --colours, a number is chosen to suit the size and the kind. \
              A seed gives the same problems on every platform and in every release.",
    flags: &[
        &[
            ROWS,
            VALUES,
            SIZE,
            COLOURS,
            RIM_COLOURS,
            PLACED,
            MINIMAL,
            DISTINCT,
            KIND,
            STEPS,
            COUNT,
            shared::SEED,
            TIME_LIMIT,
            NODE_LIMIT,
        ],
        shared::GRID_FLAGS,
    ],
    operands: Operands::Anywhere,
    examples: &[
        "solveur generate triominos --rows 4 --values 14 --count 100 | solveur",
        "solveur generate triominos --rows 2-5 --kind unsolvable --count 10",
        "solveur generate triominos --rows 4 --values 10 --steps 1e5-1e6",
        "solveur generate squares --size 6x6 --colours 9 --kind unique --seed 1",
        "solveur generate squares --size 5x5 --colours 10 --rim free --no-turns",
    ],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    match arguments.operands() {
        [puzzle] if puzzle == "triominos" => {
            let for_squares = [SIZE, COLOURS, RIM_COLOURS, shared::NO_TURNS];
            refuse(arguments, &for_squares, "triominos take --rows and --values")?;
            let expected = format!("rows from 1 to {}, such as 4 or 1-4", Board::MAX_ROWS);
            let boards = arguments.parsed(&ROWS, &expected, parse_pyramids)?;
            let values = arguments.number(&VALUES, 1..=Request::<3>::MAX_VALUES as u64)?;
            write_problems(
                arguments,
                &boards.unwrap_or(vec![DEFAULT_PYRAMID]),
                values,
                None,
                output,
            )
        }
        [puzzle] if puzzle == "squares" => {
            refuse(arguments, &[ROWS, VALUES], "squares take --size and --colours")?;
            let expected =
                format!("rows and columns from 1 to {}, such as 4x6 or 2x2-5x5", Board::MAX_SIDE);
            let boards = arguments.parsed(&SIZE, &expected, parse_grids)?;
            let colours = arguments.number(&COLOURS, 1..=Request::<4>::MAX_VALUES as u64)?;
            write_problems(arguments, &boards.unwrap_or(vec![DEFAULT_GRID]), colours, None, output)
        }
        [] => Err(arguments.misuse("say what to generate: triominos or squares")),
        [word] | [_, word, ..] => Err(arguments
            .misuse(format!("expected triominos or squares, then options, not {}", quoted(word)))),
    }
}

/// Writes one grid to `file`, or to standard output if there is no file.
pub fn squares(
    arguments: &Arguments,
    board: Board<4>,
    colours: Option<u64>,
    file: Option<&OsStr>,
    output: &mut Output,
) -> Result<Status, Error> {
    write_problems(arguments, &[board], colours, file, output)
}

/// Writes the problems of each board in turn. Each board starts from the seed again, so it gets the
/// same problems whatever range it is part of.
fn write_problems<const S: usize>(
    arguments: &Arguments,
    boards: &[Board<S>],
    values: Option<u64>,
    file: Option<&OsStr>,
    output: &mut Output,
) -> Result<Status, Error> {
    let conventions = shared::dialect(arguments)?.conventions;
    let count = arguments.number(&COUNT, 0..=u64::MAX)?.unwrap_or(1);
    let requests = possible_requests(arguments, boards, values)?;
    let (seed, mut is_first) = (shared::seed(arguments)?, true);
    for request in requests {
        let failed = |failure| error_with_advice(failure, &request);
        let mut generator = Generator::new(request, seed).map_err(failed)?;
        for _ in 0..count {
            let puzzle = generator.draw().map_err(failed)?;
            if file.is_some() {
                let mut text = Vec::new();
                write_puzzle(&mut text, puzzle, conventions);
                files::deliver(&text, file, output)?;
                continue;
            }
            if !std::mem::take(&mut is_first) {
                output.buffer().push(b'\n');
            }
            write_puzzle(output.buffer(), puzzle, conventions);
            // The next search may take seconds, and the reader should not wait for it.
            if request.needs_search() { output.flush() } else { output.spill() }?;
        }
    }
    Ok(Status::SUCCESS)
}

/// A request for each board. A board on which no such problem exists is left out with a message,
/// unless that would leave nothing.
fn possible_requests<const S: usize>(
    arguments: &Arguments,
    boards: &[Board<S>],
    values: Option<u64>,
) -> Result<Vec<Request<S>>, Error> {
    let (mut requests, mut left_out) = (Vec::new(), Vec::new());
    let most_cells = boards.last().map_or(0, |board| board.cells());
    let placed = arguments.number(&PLACED, 0..=most_cells as u64)?;
    for (index, &board) in boards.iter().enumerate() {
        let request = request(arguments, board, values, placed)?;
        let is_last_chance = requests.is_empty() && index + 1 == boards.len();
        match request.check() {
            Ok(()) => requests.push(request),
            Err(failure @ Failure::Impossible(_)) if !is_last_chance => {
                left_out.push((board, failure))
            }
            Err(failure) => return Err(error_with_advice(failure, &request)),
        }
    }
    for (board, failure) in left_out {
        let size = match Board::<S>::IS_PYRAMID {
            true => board.rows().to_string(),
            false => format!("{}x{}", board.rows(), board.cols()),
        };
        messages::report(generator::size_skipped(&size, generator::failure(failure)));
    }
    Ok(requests)
}

fn request<const S: usize>(
    arguments: &Arguments,
    board: Board<S>,
    values: Option<u64>,
    placed: Option<u64>,
) -> Result<Request<S>, Error> {
    let kind = arguments.choice(&KIND).and_then(Kind::named).unwrap_or(Kind::Solvable);
    let usual = Request::new(board, kind).under(rules::<S>(arguments)?);
    let most_values = usual.most_values();
    let rim_colours =
        arguments.number(&RIM_COLOURS, 0..=most_values as u64 - 1)?.unwrap_or(0) as usize;
    let nodes = arguments.number(&NODE_LIMIT, 0..=u64::MAX)?;
    let minimal = arguments.has(&MINIMAL);
    Ok(Request {
        values: values
            .map_or(usual.values.min(most_values - rim_colours), |values| values as usize),
        rim_colours,
        // Without --placed, the needed clues are chosen from the whole solution.
        hints: placed.map_or(if minimal { board.cells() } else { 0 }, |placed| placed as usize),
        minimal,
        distinct: arguments.has(&DISTINCT),
        steps: arguments.parsed(&STEPS, "a range such as 1000-5000, 1e6- or -100", parse_steps)?,
        nodes: nodes.unwrap_or(usual.nodes),
        time: shared::seconds(arguments, &TIME_LIMIT)?.or(usual.time.filter(|_| nodes.is_none())),
        ..usual
    })
}

fn rules<const S: usize>(arguments: &Arguments) -> Result<Rules, Error> {
    let dialect = shared::dialect(arguments)?;
    let rules = dialect.over(Rules::standard::<S>());
    let Some(rim) = dialect.rim else { return Ok(rules) };
    // Generated puzzles have no named colours, so an empty puzzle knows every label.
    let expected = "free, or a value as the pieces spell it";
    let rim = arguments.parsed(&shared::RIM, expected, |_| {
        rim.in_puzzle(&Puzzle::<S> { rules, ..Puzzle::default() })
    })?;
    Ok(Rules { rim: rim.unwrap_or(rules.rim), ..rules })
}

fn error_with_advice<const S: usize>(failure: Failure, request: &Request<S>) -> Error {
    let values = if Board::<S>::IS_PYRAMID { nouns::VALUE } else { nouns::COLOUR }.form(2);
    let may_add_values = request.values + request.rim_colours < request.most_values();
    let advice = match failure {
        Failure::Values { .. } | Failure::Conflict(_) | Failure::Impossible(_) => {
            return Error::new(generator::failure(failure));
        }
        Failure::TooTall { .. } => generator::try_fewer_rows(),
        Failure::NoneFound | Failure::Twins if may_add_values => generator::try_more(values),
        Failure::NoneFound | Failure::Twins => generator::try_another_size(),
        Failure::Unproved if may_add_values => generator::try_more_or_smaller(values),
        Failure::Unproved | Failure::TooHard => generator::try_smaller(),
        Failure::TooEasy { .. } => generator::try_harder(values),
    };
    let message = generator::with_advice(generator::failure(failure), advice);
    Error::new(message).with_status(Status::UNSETTLED)
}

/// Refuses the flags of the other shape.
fn refuse(arguments: &Arguments, flags: &[Flag], instead: &str) -> Result<(), Error> {
    match flags.iter().find(|flag| arguments.has(flag)) {
        Some(flag) => Err(arguments.misuse(format!("{instead}, not {}", flag.name))),
        None => Ok(()),
    }
}

/// The two ends of `A-B` or `A..B`.
fn split_range(text: &str) -> Option<(&str, &str)> {
    text.split_once("..").or_else(|| text.split_once('-'))
}

/// Reads `1000-5000`. Either end may be left out.
fn parse_steps(text: &str) -> Option<(u64, u64)> {
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { whole_number(text) };
    let (least, most) = split_range(text)?;
    Some((end(least, 0)?, end(most, u64::MAX)?)).filter(|(least, most)| least <= most)
}

/// Reads `4`, or `1-4` for the pyramids of 1 to 4 rows.
fn parse_pyramids(text: &str) -> Option<Vec<Board<3>>> {
    let (first, last) = split_range(text).unwrap_or((text, text));
    let (first, last) = (whole_number(first)?, whole_number(last)?);
    let is_valid = 1 <= first && first <= last && last <= Board::MAX_ROWS as u64;
    is_valid.then(|| (first..=last).map(|rows| Board::pyramid(rows as usize)).collect())
}

/// Reads one size, or a range in which each side grows by one until it is reached: `2x2-3x5` gives
/// 2x2, 3x3, 3x4 and 3x5.
fn parse_grids(text: &str) -> Option<Vec<Board<4>>> {
    let (first, last) = split_range(text).unwrap_or((text, text));
    let (first, last) = (parse_size(first)?, parse_size(last)?);
    let steps = last.rows().checked_sub(first.rows())?.max(last.cols().checked_sub(first.cols())?);
    let grown = |step| {
        Board::grid(last.rows().min(first.rows() + step), last.cols().min(first.cols() + step))
    };
    Some((0..=steps).map(grown).collect())
}

/// Reads `4x6`, or `5` for `5x5`.
pub fn parse_size(text: &str) -> Option<Board<4>> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.parse().ok().filter(|side| (1..=Board::MAX_SIDE).contains(side));
    Some(Board::grid(side(rows)?, side(cols)?))
}
