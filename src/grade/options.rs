//! Turns the flags into a grader and a builder, and chooses the seed.

use std::path::Path;
use std::time::Duration;

use super::flags::*;
use super::suite::{positive_time, save_folder, suite};
use super::{sandbox, saved};
use crate::cli::judging::{self, PROOF_TIME};
use crate::cli::{Arguments, Error, Flag, shared};
use judge::class::build::Builder;
use judge::grade::Grader;
use judge::run::{Runner, guard};
use search::Limits;
use sys::signals;

const DEFAULT_OUTPUT_MEBIBYTES: u64 = 64;
const BUILD_TIME: Duration = Duration::from_secs(120);
/// Nobody has read a submission, so it may not take the machine's memory by default.
const SUBMISSION_MEMORY: u64 = 2048 << 20;

pub fn refuse_contradictions(arguments: &Arguments) -> Result<(), Error> {
    let modes =
        [&CLASS, &SUBMISSION, &EXPORT].into_iter().filter(|flag| arguments.has(flag)).count();
    if modes + usize::from(!arguments.operands().is_empty()) != 1 {
        return Err(arguments
            .misuse("expected -- PROGRAM [ARG...], or one of --class, --submission and --export"));
    }
    [&SEED, &VALUES, &ROWS, &EXPORT]
        .into_iter()
        .try_for_each(|flag| arguments.exclude(&TESTS, flag))?;
    arguments.exclude(&SANDBOX, &NO_SANDBOX)?;
    arguments.exclude(&EXPORT, &PREPARE)?;
    for (flags, needed, is_met) in [
        (&[JOBS, ONLY, RANK, WORKSHEET][..], "--class", arguments.has(&CLASS)),
        (&[BUILD, BUILD_TIME_LIMIT], "--class or --submission", modes == 1),
        (&[EXPOSE], "the sandbox", sandbox::is_wanted(arguments)),
        (&[shared::RIM, shared::MATCH, shared::NO_TURNS], "--tests", arguments.has(&TESTS)),
    ] {
        if let Some(flag) = flags.iter().find(|flag| arguments.has(flag) && !is_met) {
            return Err(arguments.misuse(format!("{} needs {needed}", flag.name)));
        }
    }
    Ok(())
}

pub fn grader(arguments: &Arguments, seed: Option<u64>) -> Result<Grader<'static>, Error> {
    let (criteria, interrupt) = (judging::criteria(arguments)?, &signals::INTERRUPT);
    let output_limit =
        (arguments.number(&OUTPUT_LIMIT, 1..=4095)?.unwrap_or(DEFAULT_OUTPUT_MEBIBYTES) as usize)
            << 20;
    let mut suite = suite(arguments, seed.unwrap_or_default(), criteria)?;
    let mut runner = Runner { guard: guard::find(), sandbox: None, interrupt };
    if sandbox::is_wanted(arguments) {
        sandbox::install(arguments, &mut runner)?;
    }
    let has_memory_limit = suite.tiers.iter().any(|tier| tier.terms.memory.is_some());
    if has_memory_limit && runner.guard.is_none() && !arguments.has(&EXPORT) {
        return Err(Error::new("memory cannot be limited on this system"));
    }
    if sandbox::marks_submissions(arguments) {
        suite
            .tiers
            .iter_mut()
            .for_each(|tier| _ = tier.terms.memory.get_or_insert(SUBMISSION_MEMORY));
    }
    let limits = Limits { time: Some(PROOF_TIME), interrupt, ..Limits::default() };
    Ok(Grader {
        suite,
        runner,
        criteria,
        limits,
        output_limit,
        shrinks_timeouts: !arguments.has(&CLASS),
    })
}

pub fn builder<'a>(arguments: &Arguments, grader: &'a Grader) -> Result<Builder<'a>, Error> {
    let time = positive_time(arguments, &BUILD_TIME_LIMIT)?.unwrap_or(BUILD_TIME);
    let named = [&TESTS, &WORKSHEET].into_iter().filter_map(|flag| arguments.value(flag));
    let ours = named.map(Path::new).chain([save_folder(arguments)]);
    Ok(Builder {
        grader,
        time,
        ignored: ours
            .filter_map(|path| path.canonicalize().ok())
            .chain(std::env::current_exe())
            .collect(),
    })
}

/// Whether `--save` names the folder of `flag`, whose tests or submissions the saved files would join.
pub fn saves_into(arguments: &Arguments, flag: &Flag) -> bool {
    let folder = arguments.value(flag).and_then(|folder| Path::new(folder).canonicalize().ok());
    folder.is_some() && folder == save_folder(arguments).canonicalize().ok()
}

/// Whether the seed is drawn at random. Every student has the tests of the default seed, so that
/// seed serves only for the user's own program.
pub fn draws_seed(arguments: &Arguments) -> bool {
    arguments.operands().is_empty() && !arguments.has(&TESTS) && !arguments.has(&SEED)
}

/// The seed of the built-in tests, if they are used. A class keeps the seed of its first run.
pub fn seed(arguments: &Arguments) -> Result<Option<u64>, Error> {
    if !draws_seed(arguments) {
        return Ok(arguments
            .number(&SEED, 0..=u64::MAX)?
            .or((!arguments.has(&TESTS)).then_some(1)));
    }
    if arguments.has(&CLASS)
        && let Some(seed) = saved::recorded_seed(save_folder(arguments))?
    {
        return Ok(Some(seed));
    }
    shared::seed(arguments).map(Some)
}
