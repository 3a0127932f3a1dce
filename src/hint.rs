//! `hint`: one move of a real solution.

use super::edit;
use crate::cli::input::{Item, Items, Location};
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status};
use crate::cli::{messages, shared};
use format::names::pose_name;
use format::squares::{Conventions, write_stated_configuration};
use format::{LIMIT_REACHED, MALFORMED, NO_SOLUTION};
use puzzle::edit::Position;
use puzzle::fits::{Fits, Pose};
use puzzle::verify::Verifier;
use puzzle::{Puzzle, either};
use search::{Limits, Outcome, Solver};

const CELL: Flag =
    Flag::value("--cell", "CELL", "Fill this cell, such as 2,4 (default: the most enclosed)");

pub const COMMAND: Command = Command {
    name: "hint",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Place one more piece of a real solution",
    details: "Writes the configuration with one more piece placed, and names the move on standard \
              error. For three lines of triominos it writes the move alone. A position that cannot be completed \
              gets 'pas de solution.'.",
    flags: &[
        &[CELL, shared::TIME_LIMIT, shared::NODE_LIMIT, shared::MEMORY, shared::THREADS],
        shared::GRID_FLAGS,
        shared::READING_FLAGS,
    ],
    operands: Operands::Anywhere,
    examples: &["solveur hint Config | solveur show", "solveur hint --cell 2,4 Config > Next"],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let (dialect, resources) = (shared::dialect(arguments)?, shared::Resources::parse(arguments)?);
    let conventions = dialect.conventions;
    let cell = shared::cell(arguments, &CELL, conventions)?;
    let request = Request { cell, conventions, limits: resources.limits() };
    let mut is_first = true;
    Items::problems(dialect).each(arguments.operands(), output, &mut |item, at, output| {
        output.flush()?;
        let mut answer = Vec::new();
        let outcome = match item {
            Item::Problem(problem) => {
                either!(problem, puzzle => request.write(puzzle, at, &mut answer))
            }
            Item::Malformed(cause) | Item::Phrase(cause) => {
                Err(NoHint::Phrase(MALFORMED, at.error(cause).report()))
            }
        };
        let status = match outcome {
            Ok(()) => Status::SUCCESS,
            Err(NoHint::Refused(error)) => return Ok(error.report()),
            Err(NoHint::Phrase(phrase, status)) => {
                answer = format!("{phrase}\n").into_bytes();
                status
            }
        };
        output.buffer().extend((!std::mem::take(&mut is_first)).then_some(b'\n'));
        output.write(&answer).map(|()| status)
    })
}

struct Request<'a> {
    cell: Option<Position>,
    conventions: Conventions,
    limits: Limits<'a>,
}

enum NoHint {
    /// The answer is one of the fixed phrases.
    Phrase(&'static str, Status),
    /// The problem gets a message and no answer.
    Refused(Error),
}

impl Request<'_> {
    /// Appends the list with one more piece placed. Three lines cannot show a placed piece, so for
    /// those the answer is the move itself.
    fn write<const S: usize>(
        &self,
        puzzle: &Puzzle<S>,
        at: Location,
        out: &mut Vec<u8>,
    ) -> Result<(), NoHint> {
        let pose = self.pose(puzzle, at)?;
        let cell = self.conventions.cell_name(puzzle.board, pose.cell);
        let hint = format!("{cell} takes {}", pose_name(puzzle, pose));
        if puzzle.is_list() {
            let mut after = puzzle.clone();
            after.lay(pose);
            write_stated_configuration(out, &after, self.conventions);
            messages::report(hint);
        } else {
            out.extend(hint.bytes().chain(*b"\n"));
        }
        Ok(())
    }

    /// Solves the puzzle, and takes one move of the verified solution.
    fn pose<const S: usize>(&self, puzzle: &Puzzle<S>, at: Location) -> Result<Pose<S>, NoHint> {
        let refuse = |cause| NoHint::Refused(at.error(cause).with_status(Status::NO));
        let cell = self.cell.map(|cell| edit::empty_cell(puzzle, cell, self.conventions));
        let (cell, mut tiling) = (cell.transpose().map_err(refuse)?, Vec::new());
        match Solver::default().find(puzzle, &self.limits, &mut tiling) {
            Outcome::Solved => {}
            Outcome::Impossible(_) => return Err(NoHint::Phrase(NO_SOLUTION, Status::SUCCESS)),
            Outcome::Unknown(_) => return Err(NoHint::Phrase(LIMIT_REACHED, Status::UNSETTLED)),
        }
        Verifier::default().solution(puzzle, &tiling).map_err(|fault| {
            NoHint::Refused(at.error(format_args!("internal error: the verifier found {fault:?}")))
        })?;
        Fits::new(puzzle).hint(&tiling, cell).ok_or_else(|| refuse("it is already solved".into()))
    }
}
