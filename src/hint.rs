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
use puzzle::{AnyPuzzle, Puzzle};
use search::{Limits, Outcome, Solver};

const CELL: Flag =
    Flag::value("--cell", "CELL", "Fill this cell, such as 2,4 (default: the most enclosed)");

pub const COMMAND: Command = Command {
    name: "hint",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Place one more piece of a real solution",
    details: "Writes the configuration with one more piece placed, and names the move on standard \
              error. For triominos it writes the move alone. A position that cannot be completed \
              gets 'pas de solution.'.",
    flags: &[
        CELL,
        shared::TIME_LIMIT,
        shared::NODE_LIMIT,
        shared::MEMORY,
        shared::THREADS,
        shared::SIDES,
        shared::BASE,
        shared::RIM,
        shared::MATCH,
        shared::NO_TURNS,
        shared::PIECES,
        shared::CASE,
        shared::IGNORE_CASE,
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
            Item::Problem(AnyPuzzle::Grid(grid)) => request.on_grid(grid, at, &mut answer),
            Item::Problem(AnyPuzzle::Pyramid(puzzle)) => {
                request.on_pyramid(puzzle, at, &mut answer)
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
    Phrase(&'static str, Status),
    Refused(Error),
}

impl Request<'_> {
    fn on_grid(&self, grid: &Puzzle<4>, at: Location, out: &mut Vec<u8>) -> Result<(), NoHint> {
        let pose = self.pose(grid, at)?;
        let mut after = grid.clone();
        after.lay(pose);
        write_stated_configuration(out, &after, self.conventions);
        let cell = self.conventions.cell_name(grid.board, pose.cell);
        messages::report(format_args!("{cell} takes {}", pose_name(grid.board, pose)));
        Ok(())
    }

    fn on_pyramid(
        &self,
        puzzle: &Puzzle<3>,
        at: Location,
        out: &mut Vec<u8>,
    ) -> Result<(), NoHint> {
        let pose = self.pose(puzzle, at)?;
        let cell = self.conventions.cell_name(puzzle.board, pose.cell);
        out.extend(format!("{cell} takes {}\n", pose_name(puzzle.board, pose)).bytes());
        Ok(())
    }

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
