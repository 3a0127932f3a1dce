//! Checkpoints, shards and estimates, through the binary.

mod checkpoint;
#[path = "../common/mod.rs"]
mod common;
mod estimate;
mod files;
mod optimise;
mod shard;

use common::{Run, TempDir, sample};

/// Some ten million nodes to count.
const LONG: &str = "squares --size 6x5 --colours 3 --seed 3";
/// Its count would take longer than any test.
const ENDLESS: &str = "squares --size 10x10 --colours 4 --seed 1";
/// It has over a million solutions, and its search starts at once.
const FLOOD: &str = "squares --size 5x6 --colours 3 --seed 3";
/// It has 384 solutions.
const SMALL: &str = "squares --size 5x5 --colours 3 --seed 2";

/// A folder that holds one problem, in the file `p`.
struct Bench(TempDir);

impl Bench {
    fn generated(request: &str) -> Self {
        let bench = Self(TempDir::new());
        bench.0.write("p", bench.run(&format!("generate {request}")).success());
        bench
    }

    /// With a copy of each stored sample.
    fn of_sample(problem: &str) -> Self {
        let bench = Self(TempDir::new());
        bench.0.shell(&format!("cp '{}'/* . && cp {problem} p", sample("stored"))).success();
        bench
    }

    fn run(&self, line: &str) -> Run {
        self.0.solveur(&line.split_whitespace().collect::<Vec<_>>(), "")
    }

    fn answer(&self, line: &str) -> String {
        self.run(line).success()
    }
}

/// The answers of a list, in an order of their own.
fn sorted(listing: &str) -> Vec<&str> {
    let mut answers: Vec<_> = listing.split("\n\n").collect();
    answers.sort_unstable();
    answers
}

/// The value of a line `KEY VALUE`.
fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' '))
}
