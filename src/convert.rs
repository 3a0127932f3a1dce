//! `convert`: to and from the formats of other programs.

use super::generate::parse_size;
use crate::cli::input::{self, Item, Items, Location};
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, messages, shared};
use format::answer::{Style, write_puzzle, write_solution};
use format::exchange::hints::{CHOICES, Hinted, Hints};
use format::exchange::model::Model;
use format::exchange::{bucas, dimacs};
use format::messages::{exchange, input as wording};
use format::names::pose_name;
use format::report::Report;
use format::squares::{Conventions, write_piece_list, write_stated_configuration};
use format::text::counted;
use format::{MALFORMED, Note};
use puzzle::present::{Orientation, Presenter, completed};
use puzzle::{AnyPuzzle, Puzzle, either};
use search::{Limits, Outcome, Solver};

const TO: Flag = Flag::value("--to", "FORMAT", "The format to write")
    .among(&["config", "pieces", "bucas", "dimacs"]);
const TO_SIDES: Flag =
    Flag::value("--to-sides", "ORDER", "Order of the colours written (default: as --sides)");
const SIZE: Flag = Flag::value(
    "--size",
    "ROWSxCOLS",
    "The size of the grid, if its file lacks it or has it otherwise",
);
const HINTS: Flag =
    Flag::value("--hints", "FILE", "Place the pieces of these lines: PIECE COLUMN ROW TURNS");
/// The options that say how a file of hints is written.
const HINT_CHOICES: [Flag; 4] = [
    hint_choice(0, "N", "Hints number the pieces from 0, or from 1"),
    hint_choice(1, "N", "Hints number the rows and columns from 0, or from 1"),
    hint_choice(2, "ORDER", "Hints without a header are column-row, or row-column"),
    hint_choice(3, "WAY", "Hints turn anticlockwise, or clockwise"),
];
const MODEL: Flag =
    Flag::value("--model", "FILE", "Write the solution that a SAT solver found for --to dimacs");

const fn hint_choice(index: usize, value: &'static str, help: &'static str) -> Flag {
    let (name, values) = &CHOICES[index];
    Flag::value(name, value, help).among(values)
}

/// The search that may rule out one reading of the hints: some tens of milliseconds.
const NODES_PER_READING: u64 = 1 << 21;

pub const COMMAND: Command = Command {
    name: "convert",
    is_link: false,
    usage: &["--to FORMAT [OPTIONS] [FILE...]"],
    summary: "Convert piece lists, hints, e2.bucas.name links and DIMACS",
    details: "Reads problems, configurations, other programs' lists, and links, which may also \
              stand in place of FILE.\n\n\
              \x20 config   the ordinary format, tidied\n\
              \x20 pieces   the size, then one piece a line, without positions\n\
              \x20 bucas    a link that shows the placed pieces; colours go up to 25\n\
              \x20 dimacs   one problem of either kind, as a formula for a SAT solver\n\n\
              With --to-sides, --size, --hints or --model, the format is config unless named. \
              Hints that can be read in several ways are refused, with the --hint options that \
              settle them. Each piece that they place is reported.",
    flags: &[
        &[
            TO,
            TO_SIDES,
            SIZE,
            HINTS,
            HINT_CHOICES[0],
            HINT_CHOICES[1],
            HINT_CHOICES[2],
            HINT_CHOICES[3],
            MODEL,
        ],
        shared::GRID_FLAGS,
        shared::READING_FLAGS,
    ],
    operands: Operands::Anywhere,
    examples: &[
        "solveur convert --sides NSWE --to-sides NESW e2pieces.txt",
        "solveur Config | solveur convert --to bucas",
        "solveur convert --to config --pieces Config link.txt",
        "solveur convert --to dimacs Config | cadical | solveur convert --model - Config",
    ],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let implies_config = [TO_SIDES, SIZE, HINTS, MODEL].iter().any(|flag| arguments.has(flag));
    let to = arguments.choice(&TO).or(implies_config.then_some("config"));
    let to =
        to.ok_or_else(|| arguments.misuse(format!("--to is needed: {}", TO.choices.join(", "))))?;
    let mut dialect = shared::dialect(arguments)?;
    dialect.size = arguments.parsed(&SIZE, "a size such as 6x12, up to 256x256", parse_size)?;
    let sides = shared::sides(arguments, &TO_SIDES)?.or(dialect.conventions.sides);
    let mut converter = Converter {
        to,
        conventions: Conventions { sides, ..dialect.conventions },
        hints: read_hints(arguments)?,
        model: read_model(arguments)?,
        is_first: true,
    };
    Items::new(dialect).each(arguments.operands(), output, &mut |item, at, output| {
        let cause = match item {
            Item::Problem(problem) if input::is_drawn_answer(problem) => {
                wording::not_a_problem().into()
            }
            Item::Problem(problem) => match converter.convert(problem, at, output)? {
                Ok(()) => return Ok(Status::SUCCESS),
                Err(cause) => cause,
            },
            Item::Phrase(phrase) if phrase != MALFORMED => {
                at.warn(wording::skipped_answer(phrase));
                return Ok(Status::SUCCESS);
            }
            Item::Phrase(_) => wording::not_a_problem().into(),
            Item::Malformed(cause) => cause.into(),
        };
        Ok(at.error(cause).report())
    })
}

fn read_hints(arguments: &Arguments) -> Result<Option<(String, Hints)>, Error> {
    let stated = HINT_CHOICES
        .each_ref()
        .map(|flag| flag.choices.iter().position(|&value| arguments.choice(flag) == Some(value)));
    let (Some(path), mut all) = (arguments.value(&HINTS), Hints::new(stated)) else {
        return Ok(None);
    };
    let name = input::each_line(path, |line| all.add(line))?;
    match all.is_empty() {
        true => Err(Error::new(format!("{name}: no line 'PIECE COLUMN ROW TURNS' found"))),
        false => Ok(Some((name, all))),
    }
}

fn read_model(arguments: &Arguments) -> Result<Option<(String, Model)>, Error> {
    let (Some(path), mut model) = (arguments.value(&MODEL), Model::default()) else {
        return Ok(None);
    };
    let name = input::each_line(path, |line| model.add(line))?;
    if model.is_refuted {
        let cause = "the SAT solver says that there is no solution, which cannot be verified here";
        return Err(Error::new(format!("{name}: {cause}")).with_status(Status::NO));
    }
    Ok(Some((name, model)))
}

struct Converter {
    to: &'static str,
    conventions: Conventions,
    /// The hints and the model, each with the name of its file.
    hints: Option<(String, Hints)>,
    model: Option<(String, Model)>,
    is_first: bool,
}

/// A problem that the format cannot hold is refused with a cause, and the stream goes on.
type Conversion = Result<Result<(), String>, Error>;

impl Converter {
    fn convert(&mut self, problem: &AnyPuzzle, at: Location, output: &mut Output) -> Conversion {
        if !self.is_first && (self.to == "dimacs" || self.model.is_some()) {
            return Err(at.error("a DIMACS file holds one problem, and this is a second"));
        } else if problem.cells() > dimacs::MAX_CELLS
            && (self.to == "dimacs" || self.model.is_some())
        {
            self.is_first = false;
            return Ok(Err(format!("DIMACS is written for at most {} pieces", dimacs::MAX_CELLS)));
        }
        let mut problem = problem.clone();
        match (&mut problem, &self.hints) {
            (_, None) => {}
            (AnyPuzzle::Pyramid(_), _) => return Ok(Err("--hints is for squares only".into())),
            (AnyPuzzle::Grid(grid), Some((file, hints))) => {
                let error = |Note { line, text }| Location { file, line }.error(text);
                let Hinted { grid: hinted, poses, .. } =
                    hints.place(grid, is_refuted).map_err(error)?;
                *grid = hinted;
                for pose in poses {
                    let cell = self.conventions.cell_name(grid.board, pose.cell);
                    messages::report(format_args!("{cell} takes {}", pose_name(grid, pose)));
                }
                let report = Report::new(grid, self.conventions);
                if let Some(&conflict) = report.conflicts.first() {
                    at.warn(format_args!("with the hints, {}", report.describe(conflict)));
                }
            }
        }
        either!(&problem, puzzle => self.write_solved(puzzle, at, output))
    }

    /// Writes the solution that the model stands for, or the puzzle itself if there is no model.
    fn write_solved<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        at: Location,
        output: &mut Output,
    ) -> Conversion {
        let Some((file, model)) = &self.model else { return self.write(puzzle, at, output) };
        let refuse = |cause| {
            Error::new(format!("{file}: {}", exchange::not_a_model(cause))).with_status(Status::NO)
        };
        let (mut tiling, mut presenter) =
            (model.tiling(puzzle, self.conventions).map_err(refuse)?, Presenter::default());
        let solution = presenter.solution(puzzle, &mut tiling, Orientation::AsFound);
        let solution = solution.map_err(|_| refuse(exchange::model_is_wrong()))?;
        if self.to != "config" {
            return self.write(&completed(puzzle, solution), at, output);
        }
        let style = Style { conventions: self.conventions, ..Style::default() };
        write_solution(self.next(output), solution, style);
        Ok(Ok(()))
    }

    fn write<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        at: Location,
        output: &mut Output,
    ) -> Conversion {
        let conventions = self.conventions;
        match (self.to, puzzle.as_grid()) {
            ("dimacs", _) => {
                self.is_first = false;
                dimacs::write(puzzle, conventions.base, &mut |line| output.write(line))?;
            }
            ("config", _) if puzzle.is_list() => {
                write_stated_configuration(self.next(output), puzzle, conventions)
            }
            ("config", _) => write_puzzle(self.next(output), puzzle, conventions),
            ("pieces", _) => write_piece_list(self.next(output), puzzle, conventions),
            (_, Some(grid)) => return Ok(write_link(grid, at, output.buffer())),
            (to, None) => return Ok(Err(format!("--to {to} is for squares only"))),
        }
        Ok(Ok(()))
    }

    /// The buffer, after the blank line that separates two problems.
    fn next<'a>(&mut self, output: &'a mut Output) -> &'a mut Vec<u8> {
        output.buffer().extend((!std::mem::take(&mut self.is_first)).then_some(b'\n'));
        output.buffer()
    }
}

/// Whether a short search proves that a grid has no solution.
fn is_refuted(grid: &Puzzle<4>) -> bool {
    let limits = Limits { nodes: NODES_PER_READING, ..Limits::default() };
    matches!(Solver::default().find(grid, &limits, &mut Vec::new()), Outcome::Impossible(_))
}

fn write_link(grid: &Puzzle<4>, at: Location, out: &mut Vec<u8>) -> Result<(), String> {
    out.extend(bucas::write(grid)?.bytes());
    let unplaced = grid.unplaced().count();
    if unplaced > 0 {
        let pieces = counted(unplaced, "unplaced piece");
        at.warn(format_args!("the link leaves out {pieces}; read it back with --pieces"));
    }
    let shown = grid.placed.iter().flat_map(|placement| grid.pieces[placement.piece]);
    if let Some(colour) = shown.max().filter(|&colour| colour > bucas::LAST_MOTIF) {
        let last = bucas::LAST_MOTIF;
        at.warn(format_args!("the viewer cannot draw colour {colour}: its motifs end at {last}"));
    }
    Ok(())
}
