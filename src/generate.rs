//! `generate`: seeded problems, written as they are drawn.

use std::ffi::OsStr;

use crate::cli::messages::quoted;
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, files, shared};
use format::squares::write_configuration;
use format::triominos::write_problem;
use puzzle::{Board, Puzzle, Rules};
use search::generate::{Failure, Generator, Kind, Request};

const ROWS: Flag = Flag::value("--rows", "N", "Triominos: rows of the pyramid (default 3)");
const VALUES: Flag = Flag::value("--values", "K", "Triominos: how many values, up to 36");
const SIZE: Flag = Flag::value("--size", "RxC", "Squares: rows and columns (default 4x4)");
const COLOURS: Flag = Flag::value("--colours", "K", "Squares: how many colours, besides the rim's");
pub const RIM_COLOURS: Flag =
    Flag::value("--rim-colours", "B", "Squares: B more colours, used only along the frame");
pub const PLACED: Flag = Flag::value("--placed", "P", "Squares: leave P pieces placed, as hints");
pub const KIND: Flag =
    Flag::value("--kind", "KIND", "What is promised, or how it is drawn (default solvable)")
        .among(&Kind::NAMES);
const COUNT: Flag = Flag::value("--count", "C", "How many problems (default 1)");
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
              Without --values or --colours, a number is chosen to suit the size and the kind. \
              A seed gives the same problems on every platform and in every release.",
    flags: &[
        ROWS,
        VALUES,
        SIZE,
        COLOURS,
        RIM_COLOURS,
        PLACED,
        KIND,
        COUNT,
        shared::SEED,
        TIME_LIMIT,
        NODE_LIMIT,
        shared::SIDES,
        shared::BASE,
        shared::RIM,
        shared::NO_TURNS,
    ],
    operands: Operands::Anywhere,
    examples: &[
        "solveur generate triominos --rows 4 --values 14 --count 100 | solveur",
        "solveur generate squares --size 6x6 --colours 9 --kind unique --seed 1",
        "solveur generate squares --size 5x5 --colours 10 --rim free --no-turns",
    ],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    match arguments.operands() {
        [puzzle] if puzzle == "triominos" => triominos(arguments, output),
        [puzzle] if puzzle == "squares" => {
            refuse(arguments, &[ROWS, VALUES], "squares take --size and --colours")?;
            let expected = format!("rows and columns from 1 to {}, such as 4x6", Board::MAX_SIDE);
            let board = arguments.parsed(&SIZE, &expected, parse_size)?;
            let colours = arguments.number(&COLOURS, 1..=Request::<4>::MAX_VALUES as u64)?;
            squares(arguments, board.unwrap_or(Board::grid(4, 4)), colours, None, output)
        }
        [] => Err(arguments.misuse("say what to generate: triominos or squares")),
        [word] | [_, word, ..] => Err(arguments
            .misuse(format!("expected triominos or squares, then options, not {}", quoted(word)))),
    }
}

fn triominos(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let of_squares = [SIZE, COLOURS, RIM_COLOURS, PLACED, shared::RIM, shared::NO_TURNS];
    refuse(arguments, &of_squares, "triominos take --rows and --values")?;
    let rows = arguments.number(&ROWS, 1..=Board::MAX_ROWS as u64)?.unwrap_or(3);
    let values = arguments.number(&VALUES, 1..=Request::<3>::MAX_VALUES as u64)?;
    let request =
        request(arguments, Board::pyramid(rows as usize), Rules::standard::<3>(), values)?;
    stream(arguments, request, output, |puzzle, output| {
        write_problem(output.buffer(), &puzzle.pieces);
        output.spill()
    })
}

/// Writes to `file` if there is one, so it must then be a single problem.
pub fn squares(
    arguments: &Arguments,
    board: Board<4>,
    colours: Option<u64>,
    file: Option<&OsStr>,
    output: &mut Output,
) -> Result<Status, Error> {
    let dialect = shared::dialect(arguments)?;
    let (conventions, most) = (dialect.conventions, Request::<4>::MAX_VALUES);
    let mut request = request(arguments, board, dialect.rules(), colours)?;
    request.hints = arguments.number(&PLACED, 0..=board.cells() as u64)?.unwrap_or(0) as usize;
    request.rim_colours =
        arguments.number(&RIM_COLOURS, 0..=most as u64 - 1)?.unwrap_or(0) as usize;
    if colours.is_none() {
        request.values = request.values.min(most - request.rim_colours);
    }
    stream(arguments, request, output, |puzzle, output| {
        if file.is_none() {
            write_configuration(output.buffer(), puzzle, conventions);
            return output.spill();
        }
        let mut text = Vec::new();
        write_configuration(&mut text, puzzle, conventions);
        files::deliver(&text, file, output)
    })
}

fn request<const S: usize>(
    arguments: &Arguments,
    board: Board<S>,
    rules: Rules,
    values: Option<u64>,
) -> Result<Request<S>, Error> {
    let kind = arguments.choice(&KIND).and_then(Kind::named).unwrap_or(Kind::Solvable);
    let usual = Request::new(board, kind).under(rules);
    let nodes = arguments.number(&NODE_LIMIT, 0..=u64::MAX)?;
    Ok(Request {
        values: values.map_or(usual.values, |values| values as usize),
        nodes: nodes.unwrap_or(usual.nodes),
        time: shared::seconds(arguments, &TIME_LIMIT)?.or(usual.time.filter(|_| nodes.is_none())),
        ..usual
    })
}

fn stream<const S: usize>(
    arguments: &Arguments,
    request: Request<S>,
    output: &mut Output,
    write: impl Fn(&Puzzle<S>, &mut Output) -> Result<(), Error>,
) -> Result<Status, Error> {
    let failed = |failure| explain(failure, &request);
    let count = arguments.number(&COUNT, 0..=u64::MAX)?.unwrap_or(1);
    request.check().map_err(failed)?;
    let mut generator = Generator::new(request, shared::seed(arguments)?).map_err(failed)?;
    for index in 0..count {
        let puzzle = generator.draw().map_err(failed)?;
        output.buffer().extend((index > 0).then_some(b'\n'));
        write(puzzle, output)?;
        if request.kind.needs_proof() {
            // The next proof may take seconds.
            output.flush()?;
        }
    }
    Ok(Status::SUCCESS)
}

fn explain<const S: usize>(failure: Failure, request: &Request<S>) -> Error {
    let more = match (request.values + request.rim_colours < Request::<S>::MAX_VALUES, S) {
        (true, 3) => "more values or ",
        (true, _) => "more colours or ",
        (false, _) => "",
    };
    let advice = match failure {
        Failure::Values { .. } | Failure::Impossible(_) => return Error::new(failure),
        Failure::TooTall => "try fewer rows".into(),
        Failure::NoneFound => format!("try {more}another size"),
        Failure::Unproved => format!("try {more}a smaller size, or a longer --time-limit"),
    };
    Error::new(format!("{failure}; {advice}")).with_status(Status::UNSETTLED)
}

fn refuse(arguments: &Arguments, flags: &[Flag], instead: &str) -> Result<(), Error> {
    match flags.iter().find(|flag| arguments.has(flag)) {
        Some(flag) => Err(arguments.misuse(format!("{instead}, not {}", flag.name))),
        None => Ok(()),
    }
}

/// `4x6`, or `5` for `5x5`.
pub fn parse_size(text: &str) -> Option<Board<4>> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.parse().ok().filter(|side| (1..=Board::MAX_SIDE).contains(side));
    Some(Board::grid(side(rows)?, side(cols)?))
}
