//! The flags that only `optimise` takes.

use crate::cli::Flag;

pub const METHOD: Flag = Flag::value("--method", "NAME", "beam (default), anneal or genetic")
    .among(&["beam", "anneal", "genetic"]);
pub const MEASURE: Flag = Flag::value(
    "--measure",
    "NAME",
    "Most matched edges (default), or most pieces with no conflict",
)
.among(&["edges", "pieces"]);
pub const START: Flag =
    Flag::value("--start", "FILE", "Begin from this full or partial board, and never end worse");
pub const REGION: Flag =
    Flag::value("--region", "CELL:CELL", "With --start, change only this rectangle: 12,0:15,15");
pub const BEST: Flag = Flag::value("--best", "FILE", "Keep the best board so far in FILE");
pub const TRACE: Flag = Flag::value("--trace", "FILE", "Write the score against time as CSV");
pub const INITIAL_TEMPERATURE: Flag = Flag::value(
    "--initial-temperature",
    "T",
    "anneal, genetic: where cooling starts (default 0.67)",
);
pub const FINAL_TEMPERATURE: Flag =
    Flag::value("--final-temperature", "T", "anneal, genetic: where it ends (default about 0.15)");
pub const STEPS: Flag =
    Flag::value("--steps", "N", "anneal: the steps of cooling (default: by the budget)");
pub const POPULATION: Flag =
    Flag::value("--population", "N", "genetic: the number of boards (default: by the budget)");
pub const MUTATION_RATE: Flag =
    Flag::value("--mutation-rate", "R", "genetic: moves tried on a child, per cell (default 2)");
pub const NO_CROSSOVER: Flag = Flag::switch(
    "--no-crossover",
    "genetic: breed by mutation alone, to see what crossover is worth",
);
