//! `estimate`: what counting a problem would cost.

use crate::cli::figures::{duration, rough};
use crate::cli::input::{self, Entry};
use crate::cli::shared::{self, Resources};
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, messages};
use crate::solve::source::stop_reason;
use format::{LIMIT_REACHED, MALFORMED};
use puzzle::either;
use search::{Basis, Estimate, Solver};

pub const COMMAND: Command = Command {
    name: "estimate",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Predict the nodes, solutions and time of a full search",
    details: "\
Samples the search that 'solveur --count' would run on each problem, and prints three lines: \
'nodes', 'solutions' and 'seconds' on one thread of this machine. On each, the second word is the \
number. A remark gives the range of eight samples, or says that they disagree too much to tell.

Proving that there is no solution costs as much. Finding one is often far quicker.",
    flags: &[
        &[
            shared::TIME_LIMIT,
            shared::MEMORY,
            Flag {
                help: "Also give the time on N threads (default: one a core)",
                ..shared::THREADS
            },
        ],
        shared::GRID_FLAGS,
        shared::READING_FLAGS,
    ],
    operands: Operands::Anywhere,
    examples: &["solveur estimate grid.txt", "solveur estimate --threads 512 grid.txt"],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let (dialect, resources) = (shared::dialect(arguments)?, Resources::parse(arguments)?);
    let (mut solver, limits) = (Solver::default(), resources.limits());
    let threads = arguments.number(&shared::THREADS, 1..=u64::MAX)?;
    let threads = threads.unwrap_or(resources.threads() as u64);
    let mut separator = "";
    input::each_problem(arguments.operands(), dialect, output, |entry, output| {
        let Entry { file, line, problem } = entry;
        let estimate =
            problem.map(|problem| either!(problem, puzzle => solver.estimate(puzzle, &limits)));
        let (answer, status, cause) = match estimate {
            Ok(Ok(estimate)) => (describe(estimate, threads), Status::SUCCESS, None),
            Ok(Err(stop)) => (LIMIT_REACHED.into(), Status::UNSETTLED, Some(stop_reason(stop))),
            Err(cause) => (MALFORMED.into(), Status::ERROR, Some(cause)),
        };
        output.send(format!("{separator}{answer}\n").as_bytes())?;
        separator = "\n";
        cause.inspect(|cause| messages::report_at(file, line, cause));
        Ok(status)
    })
}

fn describe(estimate: Estimate, threads: u64) -> String {
    let Estimate { nodes, solutions, seconds, basis, range, is_structured } = estimate;
    let is_counted = matches!(basis, Basis::Counted(_));
    let bounded =
        |number: f64| rough(number) + if number >= Estimate::COUNTLESS { " or more" } else { "" };
    let solutions = match basis {
        Basis::Counted(exact) => format!("{exact} (counted)"),
        Basis::Sampled => bounded(solutions) + " (sampled)",
        Basis::Modelled if is_structured => {
            bounded(solutions) + " (usual for random pieces, which these are not: it tells little)"
        }
        Basis::Modelled => {
            bounded(solutions) + " (usual for such pieces; a planted one comes on top)"
        }
    };
    let mut time = format!("{} on one thread", duration(seconds));
    if threads > 1 && !is_counted {
        time += &format!(", {} on {threads}", duration(seconds / threads as f64));
    }
    let [least, most] = range.map(|ratio| rough(ratio * nodes));
    let [shortest, longest] = range.map(|ratio| duration(ratio * seconds));
    let nodes = if is_counted {
        nodes.to_string()
    } else if nodes >= Estimate::COUNTLESS {
        bounded(nodes)
    } else if estimate.is_reliable() {
        time += &format!("; samples give {shortest} to {longest} on one");
        format!("{} (samples give {least} to {most})", rough(nodes))
    } else {
        time = format!("the samples disagree too much to tell: it may be far over {longest}");
        format!("{} (samples give {least} to {most}: too far apart to tell)", rough(nodes))
    };
    format!("nodes {nodes}\nsolutions {solutions}\nseconds {} ({time})", rough(seconds))
}
