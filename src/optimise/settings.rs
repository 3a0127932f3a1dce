//! The optimiser's flags, checked against each other.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use super::flags::*;
use crate::cli::shared::{self, Resources};
use crate::cli::{Arguments, Error, files, input};
use crate::solve::options::CHECKPOINT;
use crate::solve::resume;
use format::answer::Style;
use format::stream::Dialect;
use puzzle::edit::Position;
use search::Shard;
use search::optimise::{MIN_POPULATION, Measure, Method, Parameters};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const MAX_STEPS: u64 = 1_000_000_000;
const MAX_POPULATION: u64 = 1_000_000;
const MAX_MUTATION_RATE: f64 = 1e6;

pub struct Settings<'a> {
    pub method: Method,
    pub measure: Measure,
    pub parameters: Parameters,
    pub resources: Resources,
    pub dialect: Dialect,
    pub style: Style,
    pub start: Option<&'a OsStr>,
    /// Two opposite corners of each rectangle that may change.
    pub region: Option<Vec<[Position; 2]>>,
    pub best: Option<&'a Path>,
    /// The checkpoint's file, and the time between saves.
    pub checkpoint: Option<(&'a Path, Duration)>,
    pub shard: Option<Shard>,
}

impl<'a> Settings<'a> {
    pub fn parse(arguments: &'a Arguments) -> Result<Self, Error> {
        let (dialect, mut resources) = (shared::dialect(arguments)?, Resources::parse(arguments)?);
        resources.time = resources.time.or(resources.nodes.is_none().then_some(DEFAULT_TIME));
        let is_by_pieces = arguments.choice(&MEASURE) == Some("pieces");
        let settings = Self {
            method: method(arguments)?,
            measure: if is_by_pieces { Measure::Pieces } else { Measure::Edges },
            parameters: parameters(arguments)?,
            resources,
            dialect,
            style: Style { layout: shared::layout(arguments), conventions: dialect.conventions },
            start: arguments.value(&START),
            region: region(arguments, dialect)?,
            best: arguments.value(&BEST).map(Path::new),
            checkpoint: resume::store(arguments)?,
            shard: resume::shard(arguments)?,
        };
        check_files(arguments).map(|()| settings)
    }
}

fn method(arguments: &Arguments) -> Result<Method, Error> {
    let name = arguments.choice(&METHOD).unwrap_or("beam");
    for (flags, methods) in [
        (&[INITIAL_TEMPERATURE, FINAL_TEMPERATURE][..], "anneal or genetic"),
        (&[STEPS], "anneal"),
        (&[POPULATION, MUTATION_RATE, NO_CROSSOVER], "genetic"),
    ] {
        if let Some(flag) = flags.iter().find(|flag| arguments.has(flag) && !methods.contains(name))
        {
            return Err(arguments.misuse(format!("{} needs --method {methods}", flag.name)));
        }
    }
    Ok(match name {
        "genetic" => Method::Genetic { crossover: !arguments.has(&NO_CROSSOVER) },
        "anneal" => Method::Anneal,
        _ => Method::Beam,
    })
}

fn parameters(arguments: &Arguments) -> Result<Parameters, Error> {
    let real = |flag, expected, is_fit: fn(&f64) -> bool| {
        arguments.parsed(flag, expected, |text| text.replace(',', ".").parse().ok().filter(is_fit))
    };
    let temperature =
        |flag| real(flag, "a number above 0, such as 0.5", |t| t.is_normal() && *t > 0.0);
    let population = arguments.number(&POPULATION, MIN_POPULATION as u64..=MAX_POPULATION)?;
    let parameters = Parameters {
        initial_temperature: temperature(&INITIAL_TEMPERATURE)?,
        final_temperature: temperature(&FINAL_TEMPERATURE)?,
        steps: arguments.number(&STEPS, 1..=MAX_STEPS)?,
        population: population.map(|size| size as usize),
        mutation_rate: real(&MUTATION_RATE, "a number from 0 to 1e6, such as 0.5", |rate| {
            (0.0..=MAX_MUTATION_RATE).contains(rate)
        })?,
    };
    match parameters.initial_temperature.zip(parameters.final_temperature) {
        Some((first, last)) if first < last => {
            Err(arguments.misuse("--final-temperature must not be above --initial-temperature"))
        }
        _ => Ok(parameters),
    }
}

fn region(arguments: &Arguments, dialect: Dialect) -> Result<Option<Vec<[Position; 2]>>, Error> {
    if arguments.has(&REGION) && !arguments.has(&START) {
        return Err(arguments.misuse("--region needs --start"));
    }
    let cell = |word: &str| dialect.conventions.parse_cell(word.as_bytes());
    let rectangle = |text: &str| {
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        Some([cell(from)?, cell(to)?])
    };
    let expected = "two opposite corners, such as 12,0:15,15, or several such joined by +";
    arguments.parsed(&REGION, expected, |text| text.split('+').map(rectangle).collect())
}

/// Refuses to use one file for two purposes, except that `--start` and `--best` may share one.
fn check_files(arguments: &Arguments) -> Result<(), Error> {
    if arguments.value(&BEST).is_some_and(|path| path.is_empty() || path == "-") {
        return Err(arguments.misuse("--best takes the name of a file"));
    }
    let is_piped = |path: &OsStr| path == "-";
    if arguments.value(&START).is_some_and(is_piped)
        && input::paths(arguments.operands()).any(is_piped)
    {
        return Err(arguments.misuse("--start and the problem cannot both be standard input"));
    }
    files::spare_the_input(arguments, &BEST)?;
    for (one, other) in [(BEST, CHECKPOINT), (BEST, TRACE), (CHECKPOINT, TRACE), (START, TRACE)] {
        let paths = arguments.value(&one).zip(arguments.value(&other));
        if paths.is_some_and(|(one, other)| one == other || files::are_one(one, other)) {
            return Err(arguments.misuse(format!("{} and {} name one file", one.name, other.name)));
        }
    }
    Ok(())
}
