//! What each problem cost: the message of `--stats`, and the row of `--stats-file`.

use std::time::Duration;

use format::csv;
use puzzle::Board;
use search::{End, Mode, Stats, Stop, Tally};

pub const HEADER: &str = "file,line,shape,size,verdict,method,nodes,seconds,solutions,stopped_by";
/// The columns that the statistics of every release start with.
pub const FIRST_COLUMNS: &str = "file,line,shape,size,verdict,method,nodes,seconds,solutions";

pub fn message(stats: Stats, elapsed: Duration) -> String {
    format!("nodes {}, method {}, seconds {:.6}", stats.nodes, method(stats), elapsed.as_secs_f64())
}

pub fn row<const S: usize>(
    (file, line): (&str, u64),
    board: Board<S>,
    mode: Mode,
    Tally { solutions, end }: Tally,
    stats: Stats,
    elapsed: Duration,
) -> String {
    let shape = match Board::<S>::IS_PYRAMID {
        true => format!("pyramid,{}", board.rows()),
        false => format!("grid,{}x{}", board.rows(), board.cols()),
    };
    let verdict = match end {
        End::Stopped(_) => "unknown",
        End::Complete(_) if solutions == 0 => "impossible",
        End::Complete(_) | End::Enough => "solved",
    };
    let stopped_by = match end {
        End::Enough if matches!(mode, Mode::Count | Mode::All) => "limit",
        End::Enough | End::Complete(_) => "",
        End::Stopped(Stop::Nodes) => "node-limit",
        End::Stopped(Stop::Time) => "time-limit",
        End::Stopped(Stop::Memory) => "memory",
        End::Stopped(Stop::Overflow) => "overflow",
        End::Stopped(Stop::Interrupted) => "interrupt",
    };
    let (file, method, seconds) = (csv::cell(file), method(stats), elapsed.as_secs_f64());
    let cost = format!("{method},{},{seconds:.6}", stats.nodes);
    format!("{file},{line},{shape},{verdict},{cost},{solutions},{stopped_by}\n")
}

pub fn malformed_row(file: &str, line: u64) -> String {
    format!("{},{line},,,malformed,,,,,\n", csv::cell(file))
}

fn method(stats: Stats) -> String {
    format!("{:?}", stats.method).to_lowercase()
}
