//! The flags that several commands take.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::input::Items;
use super::{Arguments, Error, Flag, messages};
use format::rules;
use format::squares::{Conventions, Sides};
use format::stream::Dialect;
use format::triominos::{LetterCase, Spacing};
use puzzle::edit::Position;
use search::{Cores, Limits};
use sys::signals;

pub const SIDES: Flag =
    Flag::value("--sides", "ORDER", "Order of a square's colours, such as NSEW (default NESW)");
pub const BASE: Flag =
    Flag::value("--base", "N", "Number rows and columns from 0 (default) or 1").among(&["0", "1"]);
pub const RIM: Flag = Flag::value(
    "--rim",
    "COLOUR",
    "What a list's outer sides show: a colour (for a grid, 0), or free",
);
pub const MATCH: Flag =
    Flag::value("--match", "RULE", "Touching sides are equal, or halves such as a and A")
        .among(&["equal", "halves"]);
pub const NO_TURNS: Flag = Flag::switch("--no-turns", "Squares keep the way that they lie");
pub const PIECES: Flag =
    Flag::value("--pieces", "FILE", "The list of pieces that an e2.bucas.name link is made of");
pub const CASE: Flag =
    Flag::value("--case", "RULE", "Whether a triomino's a and A are the same, or distinct")
        .among(LetterCase::NAMES);
pub const IGNORE_CASE: Flag = Flag::switch("--ignore-case", "Short for --case same");
pub const LAYOUT: Flag =
    Flag::value("--layout", "NAME", "Spacing of pyramids: plain (default), or course")
        .among(&["plain", "course"]);
pub const TIME_LIMIT: Flag =
    Flag::value("--time-limit", "SECONDS", "Stop work on each problem after this time");
pub const NODE_LIMIT: Flag =
    Flag::value("--node-limit", "N", "Stop work on each problem after N nodes; repeats exactly");
pub const MEMORY: Flag =
    Flag::value("--memory", "MIB", "Ceiling on the memory of a search (default 512)");
pub const THREADS: Flag =
    Flag::value("--threads", "N", "Keep at most N threads busy (default: one a core)");
pub const SEED: Flag =
    Flag::value("--seed", "S", "Repeat an earlier run (default: drawn, and reported)");

/// The flags of every command that reads or writes grids.
pub const GRID_FLAGS: &[Flag] = &[SIDES, BASE, RIM, MATCH, NO_TURNS];
/// The further flags of every command that reads puzzles in any format.
pub const READING_FLAGS: &[Flag] = &[PIECES, CASE, IGNORE_CASE];

/// Reads the [`options`], and the file that [`PIECES`] names.
pub fn dialect(arguments: &Arguments) -> Result<Dialect, Error> {
    let options = options(arguments)?;
    let set = arguments.value(&PIECES).map(|path| Items::new(options).only_grid(path));
    // The set serves until the process ends.
    Ok(Dialect { pieces: set.transpose()?.map(|set| &*Box::leak(Box::new(set))), ..options })
}

/// Reads a flag whose value is an order of sides.
pub fn sides(arguments: &Arguments, flag: &Flag) -> Result<Option<Sides>, Error> {
    arguments.parsed(flag, "N, E, S and W in any order", Conventions::parse_sides)
}

/// Reads [`SIDES`], [`BASE`], [`RIM`], [`MATCH`], [`NO_TURNS`], [`CASE`] and [`IGNORE_CASE`].
pub fn options(arguments: &Arguments) -> Result<Dialect, Error> {
    let sides = sides(arguments, &SIDES)?;
    let base = usize::from(arguments.choice(&BASE) == Some("1"));
    let case = arguments.choice(&CASE).and_then(LetterCase::parse);
    let ignored = arguments.has(&IGNORE_CASE).then_some(LetterCase::Same);
    if case.zip(ignored).is_some_and(|(case, ignored)| case != ignored) {
        return Err(Error::new("--ignore-case means --case same, so it excludes any other --case"));
    }
    Ok(Dialect {
        conventions: Conventions { sides, base },
        rim: arguments.parsed(&RIM, "a colour, or free", |word| word.parse().ok())?,
        halves: arguments.choice(&MATCH).and_then(rules::parse_match),
        no_turns: arguments.has(&NO_TURNS),
        case: case.or(ignored),
        ..Dialect::default()
    })
}

/// Reads a flag whose value is a cell.
pub fn cell(
    arguments: &Arguments,
    flag: &Flag,
    conventions: Conventions,
) -> Result<Option<Position>, Error> {
    arguments.parsed(flag, "a cell, such as 2,4", |word| conventions.parse_cell(word.as_bytes()))
}

/// Reads [`LAYOUT`].
pub fn layout(arguments: &Arguments) -> Spacing {
    if arguments.choice(&LAYOUT) == Some("course") { Spacing::Course } else { Spacing::Plain }
}

/// Reads [`SEED`], or draws one and reports it.
pub fn seed(arguments: &Arguments) -> Result<u64, Error> {
    Ok(arguments.number(&SEED, 0..=u64::MAX)?.unwrap_or_else(|| {
        // Nine digits are easy to copy.
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        messages::report(format_args!("seed {seed} (repeat this run with --seed {seed})"));
        seed
    }))
}

/// Reads a flag whose value is a time, such as `2` or `0.5`.
pub fn seconds(arguments: &Arguments, flag: &Flag) -> Result<Option<Duration>, Error> {
    arguments.parsed(flag, "a number of seconds, such as 10 or 0.5", |text| {
        let seconds = text.strip_suffix('s').unwrap_or(text).replace(',', ".").parse().ok()?;
        Duration::try_from_secs_f64(seconds).ok()
    })
}

/// What [`TIME_LIMIT`], [`NODE_LIMIT`], [`MEMORY`] and [`THREADS`] allow.
pub struct Resources {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// In bytes.
    pub memory: usize,
    cores: Cores,
}

impl Resources {
    /// More threads than any machine has cores would only cost memory.
    const MAX_THREADS: u64 = 1024;

    pub fn parse(arguments: &Arguments) -> Result<Self, Error> {
        let cores = match arguments.number(&THREADS, 1..=u64::MAX)? {
            Some(threads) => Cores::new(threads.min(Self::MAX_THREADS) as usize),
            None => Cores::of_machine(),
        };
        let bytes = |mib: u64| usize::try_from(mib.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
        Ok(Self {
            time: seconds(arguments, &TIME_LIMIT)?,
            nodes: arguments.number(&NODE_LIMIT, 0..=u64::MAX)?,
            memory: arguments.number(&MEMORY, 1..=u64::MAX)?.map_or(Limits::DEFAULT_MEMORY, bytes),
            cores,
        })
    }

    pub fn threads(&self) -> usize {
        self.cores.threads()
    }

    /// The limits of each problem. A signal ends the work while a [`signals::Guard`] lives.
    pub fn limits(&self) -> Limits<'_> {
        Limits {
            nodes: self.nodes.unwrap_or(u64::MAX),
            time: self.time,
            memory: self.memory,
            cores: &self.cores,
            interrupt: &signals::INTERRUPT,
            ..Limits::default()
        }
    }
}
