//! `merge`: the ordinary answer, from the results of shards.

mod audit;
mod boards;
mod gather;

use std::ops::ControlFlow;

use crate::cli::input::Location;
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, shared};
use crate::solve;
use crate::solve::answer::answer_from;
use crate::solve::options::Settings;
use crate::solve::source::Source;
use format::answer::Style;
use format::rules;
use gather::{Member, Split};
use puzzle::{AnyPuzzle, Puzzle};
use search::resumable::{self, Completion};
use search::{End, Limits, Mode, Query, Stop, Tally, Visitor};

pub const COMMAND: Command = Command {
    name: "merge",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Combine the results of shards into the answer",
    details: "\
Reads what 'solveur --shard I/N' printed, in any order, from the files or from standard input. \
It verifies every solution, and prints the answer that the unsharded command would give.

Missing, repeated, truncated or mismatched shards are named and give exit status 2; unfinished \
ones give 'limite atteinte.' and 3. Neither matters once the shards hold the one solution, or the \
--limit of solutions, that was asked for.

From the shards of 'solveur optimise' it prints the best board. A lost one only gets a warning.",
    flags: &[&[
        solve::options::EXPLAIN,
        Flag { help: "Spacing of pyramids (default: as given to the shards)", ..shared::LAYOUT },
        Flag { help: "Order of a square's colours (default: likewise)", ..shared::SIDES },
        Flag { help: "Number of the first row and column (default: likewise)", ..shared::BASE },
        Flag { help: "Refuse shards that had another rim", ..shared::RIM },
        Flag { help: "Refuse shards whose pieces could turn", ..shared::NO_TURNS },
    ]],
    operands: Operands::Anywhere,
    examples: &[
        "solveur merge *.shard",
        "parallel solveur --count --shard {}/8 grid.txt ::: 1 2 3 4 5 6 7 8 | solveur merge",
    ],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let mut settings = Settings::parse(arguments)?;
    let gathered = gather::read(arguments.operands());
    if let Some(attempt) = gathered.attempts.first() {
        if let Some(split) = gathered.splits.first() {
            let (one, other) = (&attempt.name, split.members[0].name());
            return Err(Error::new(format!("{one}: mismatched: from 'optimise', unlike {other}")));
        }
        let best = boards::best(gathered.attempts, gathered.flaws)?;
        check_rules(&best.record.puzzle, &settings)?;
        restyle(&mut settings, best.style, arguments);
        let style = Style { layout: settings.layout, conventions: settings.dialect.conventions };
        return boards::print(&best, style, output);
    }
    let Split { puzzle, query, style, members, .. } = audit::accept(gathered)?;
    check_rules(&puzzle, &settings)?;
    settings.query = query;
    restyle(&mut settings, style, arguments);

    let unfinished = members.iter().find(|member| member.completion == Completion::Unfinished);
    let Member { file, line, .. } = unfinished.unwrap_or(&members[0]);
    let merged = &mut Merged { members: &members, failure: None };
    let status = answer_from(merged, &puzzle, Location { file, line: *line }, &settings, output)?;
    Ok(if merged.failure.is_some() { Status::ERROR } else { status })
}

fn check_rules(puzzle: &AnyPuzzle, settings: &Settings) -> Result<(), Error> {
    let AnyPuzzle::Grid(grid) = puzzle else { return Ok(()) };
    match rules::options(grid.rules, settings.dialect.over(grid.rules)) {
        missing if missing.is_empty() => Ok(()),
        missing => Err(Error::new(format!("the shards were searched without{missing}"))),
    }
}

/// Takes from the shards what the command line leaves open.
fn restyle(settings: &mut Settings, style: Style, arguments: &Arguments) {
    let conventions = &mut settings.dialect.conventions;
    conventions.sides = conventions.sides.or(style.conventions.sides);
    if !arguments.has(&shared::BASE) {
        conventions.base = style.conventions.base;
    }
    if !arguments.has(&shared::LAYOUT) {
        settings.layout = style.layout;
    }
}

/// Distinct shards, in order: all of them, or enough to settle the question.
struct Merged<'a> {
    members: &'a [Member],
    /// A file that no longer held its solutions when their turn came.
    failure: Option<&'a str>,
}

impl Merged<'_> {
    fn list<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        count: u128,
        visit: &mut Visitor<S>,
    ) -> u128 {
        let (mut shown, mut flow) = (0, ControlFlow::Continue(()));
        for member in self.members.iter().filter(|member| member.solutions > 0) {
            let is_intact = member.each_solution(|faces| {
                let tiling = faces.as_chunks().0;
                if shown < count && flow.is_continue() && tiling.len() == puzzle.pieces.len() {
                    flow = visit(&mut tiling.to_vec());
                    shown += 1;
                }
            });
            self.failure = (!is_intact).then_some(&member.file);
            if shown == count || flow.is_break() || !is_intact {
                break;
            }
        }
        shown
    }
}

impl Source for Merged<'_> {
    fn answer<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        _: &Limits,
        visit: &mut Visitor<S>,
    ) -> Tally {
        let shards = self.members.iter().map(|member| (member.completion, member.solutions));
        let tally = resumable::merge(puzzle, query, shards);
        if query.mode == Mode::Count {
            return tally;
        }
        let solutions = self.list(puzzle, tally.solutions, visit);
        let is_whole = solutions == tally.solutions && self.failure.is_none();
        if is_whole { tally } else { Tally { solutions, end: End::Stopped(Stop::Interrupted) } }
    }

    fn stop_reason(&self, _: Stop) -> String {
        if let Some(file) = self.failure {
            return format!("{file} changed while it was being merged");
        }
        let unfinished =
            self.members.iter().filter(|member| member.completion == Completion::Unfinished);
        format!("unfinished: {}", audit::shards(unfinished.map(|member| member.index)))
    }
}
