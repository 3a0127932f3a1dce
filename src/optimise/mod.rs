//! `optimise`: fills a board as well as it can.

pub mod answer;
mod flags;
mod saved_run;
mod session;
mod settings;
mod start;

use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, input, shared};
use crate::solve::options::{CHECKPOINT, CHECKPOINT_EVERY, SHARD};
use crate::solve::resume;
use flags::*;
use session::Session;
use settings::Settings;

pub const COMMAND: Command = Command {
    name: "optimise",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Fill a board with as many matched edges as the budget allows",
    details: "Prints the best board of each problem, with its placed pieces in place and a right \
              rim. The score goes to standard error. Work ends at a perfect board, on Ctrl-C, or \
              after 10 seconds unless a limit is given. A seed with --node-limit repeats exactly.\
              \n\nExit status: 0 when a board is printed, perfect or not; 1 when the pieces \
              cannot form a rim.",
    flags: &[
        &[
            METHOD,
            MEASURE,
            shared::TIME_LIMIT,
            shared::NODE_LIMIT,
            shared::SEED,
            START,
            REGION,
            BEST,
            CHECKPOINT,
            CHECKPOINT_EVERY,
            Flag { help: "Make attempt I of N on one problem, for 'solveur merge'", ..SHARD },
            TRACE,
            INITIAL_TEMPERATURE,
            FINAL_TEMPERATURE,
            STEPS,
            POPULATION,
            MUTATION_RATE,
            NO_CROSSOVER,
            shared::THREADS,
            shared::MEMORY,
            shared::LAYOUT,
        ],
        shared::GRID_FLAGS,
        shared::READING_FLAGS,
    ],
    operands: Operands::Anywhere,
    examples: &[
        "solveur optimise board.txt | solveur show",
        "solveur optimise --time-limit 28800 --best best.txt --checkpoint run board.txt",
        "solveur optimise --start best.txt --region 12,0:15,15 board.txt",
        "solveur optimise --method anneal --time-limit 60 --trace score.csv board.txt",
        "solveur optimise --method genetic --seed 7 --node-limit 1e8 board.txt",
    ],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let settings = &Settings::parse(arguments)?;
    let mut session = Session::new(settings, arguments)?;
    // Each of these flags names a file or a shard of one problem, so it cannot serve a stream.
    let Some(flag) = [START, BEST, CHECKPOINT, SHARD].into_iter().find(|flag| arguments.has(flag))
    else {
        let visit = |entry: input::Entry, output: &mut Output| session.answer(entry, output);
        return input::each_problem(arguments.operands(), settings.dialect, output, visit);
    };
    let (puzzle, file, line) = resume::only_problem(arguments, &flag, settings.dialect, output)?;
    session.answer(input::Entry { file: &file, line, problem: Ok(&puzzle) }, output)
}
