//! From flags and a marking scheme to a grader. A flag overrides the scheme.

use std::path::Path;
use std::time::Duration;

use super::*;
use crate::cli::judging::{self, PROOF_TIME};
use crate::cli::messages;
use format::Note;
use format::messages::generator;
use judge::check::Criteria;
use judge::class::build::Builder;
use judge::grade::folder::{self, FolderError};
use judge::grade::scheme::{Scheme, Terms};
use judge::grade::suite::{self, Assignment};
use judge::grade::{Grader, Suite, Tier};
use judge::run::Runner;
use judge::run::template::{self, INPUT, OUTPUT, PROGRAM, REQUEST};
use search::Limits;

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
        (&[JOBS, ONLY, RANK][..], "--class", arguments.has(&CLASS)),
        (&[BUILD, BUILD_TIME_LIMIT], "--class or --submission", modes == 1),
        (&[EXPOSE], "the sandbox", sandbox::is_wanted(arguments)),
        (&[shared::RIM, shared::NO_TURNS], "--tests", arguments.has(&TESTS)),
    ] {
        if let Some(flag) = flags.iter().find(|flag| arguments.has(flag) && !is_met) {
            return Err(arguments.misuse(format!("{} needs {needed}", flag.name)));
        }
    }
    Ok(())
}

pub fn marks_submissions(arguments: &Arguments) -> bool {
    arguments.has(&CLASS) || arguments.has(&SUBMISSION)
}

pub fn grader(arguments: &Arguments, seed: Option<u64>) -> Result<Grader<'static>, Error> {
    let (criteria, interrupt) = (judging::criteria(arguments)?, &signals::INTERRUPT);
    let output_limit = (arguments.number(&OUTPUT_LIMIT, 1..=4095)?.unwrap_or(64) as usize) << 20;
    let mut suite = suite(arguments, seed.unwrap_or_default(), criteria)?;
    let mut runner = Runner { guard: guard::find(), sandbox: None, interrupt };
    if sandbox::is_wanted(arguments) {
        sandbox::install(arguments, &mut runner)?;
    }
    let has_memory_limit = suite.tiers.iter().any(|tier| tier.terms.memory.is_some());
    if has_memory_limit && runner.guard.is_none() && !arguments.has(&EXPORT) {
        return Err(Error::new("memory cannot be limited on this system"));
    }
    if marks_submissions(arguments) {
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
    let ours = arguments.value(&TESTS).map(Path::new).into_iter().chain([save_folder(arguments)]);
    Ok(Builder {
        grader,
        time,
        ignored: ours
            .filter_map(|path| path.canonicalize().ok())
            .chain(std::env::current_exe())
            .collect(),
    })
}

pub fn save_folder(arguments: &Arguments) -> &Path {
    Path::new(arguments.value(&SAVE).unwrap_or("counterexamples".as_ref()))
}

/// Whether `--save` names the folder of `flag`, whose tests or submissions the saved files would join.
pub fn saves_into(arguments: &Arguments, flag: &Flag) -> bool {
    let folder = arguments.value(flag).and_then(|folder| Path::new(folder).canonicalize().ok());
    folder.is_some() && folder == save_folder(arguments).canonicalize().ok()
}

/// Every student has the tests of a fixed seed, so only one's own program is marked on those.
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

/// It has a tier, and some weight.
fn suite(arguments: &Arguments, seed: u64, criteria: Criteria) -> Result<Suite, Error> {
    let root = arguments.value(&TESTS).map(Path::new);
    let scheme = root.map_or(Ok(Scheme::DEFAULT), folder::scheme)?;
    let task = arguments.choice(&TASK).and_then(Task::named).or(scheme.task).unwrap_or_default();
    let is_squares = arguments.choice(&PUZZLE) == Some("squares") || task.demand().is_none();
    let names = |text: &str| Some(text.split(',').map(|name| name.trim().to_owned()).collect());
    let wanted: Option<Vec<String>> = arguments.parsed(&TIERS, "names of tiers", names)?;
    let is_wanted =
        |name: &str| wanted.as_ref().is_none_or(|all| all.iter().any(|one| one == name));
    let mut tiers = match root {
        Some(root) => own_tiers(root, save_folder(arguments), &scheme, task, criteria)?,
        None => built_in_tiers(arguments, seed, task, is_squares, criteria, &is_wanted)?,
    };
    tiers.retain(|tier| is_wanted(&tier.name));
    if let Some(name) =
        wanted.iter().flatten().find(|&name| tiers.iter().all(|tier| tier.name != *name))
    {
        return Err(arguments.misuse(format!("there is no tier {}", messages::quoted(name))));
    }
    if tiers.iter().all(|tier| tier.terms.weight == 0.0) {
        return Err(Error::new("no tier has any weight"));
    }
    let time = positive_time(arguments, &TIME_LIMIT)?;
    let memory = arguments.number(&MEMORY, 1..=1 << 30)?.map(|mebibytes| mebibytes << 20);
    for Tier { terms, .. } in &mut tiers {
        (terms.time, terms.memory) = (time.unwrap_or(terms.time), memory.or(terms.memory));
    }
    let command = |flag| {
        arguments.parsed(flag, "a command on one line", |text| {
            Some(text.to_owned()).filter(|text| !text.trim().is_empty() && !text.contains('\n'))
        })
    };
    // A program whose own arguments have placeholders is run as it is.
    let is_spelt_out = arguments.operands().iter().any(|word| {
        [INPUT, OUTPUT].into_iter().chain(REQUEST).any(|name| template::mentions(word, name))
    });
    let run = command(&RUN)?.or(is_spelt_out.then(|| PROGRAM.into())).or(scheme.run);
    let run = run.unwrap_or_else(|| task.usual_command(is_squares));
    Ok(Suite { task, build: command(&BUILD)?.or(scheme.build), run, tiers })
}

fn built_in_tiers(
    arguments: &Arguments,
    seed: u64,
    task: Task,
    is_squares: bool,
    criteria: Criteria,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<Vec<Tier>, Error> {
    let values = arguments
        .number(&VALUES, Assignment::MIN_VALUES as u64..=36)?
        .map(|values| values as usize);
    if is_squares && values.is_some() {
        return Err(arguments.misuse("--values is for triominos"));
    }
    let max_rows = arguments.number(&ROWS, 3..=2000)?.map_or(usize::MAX, |rows| rows as usize);
    let conventions = criteria.dialect.conventions;
    let assignment = Assignment { is_squares, task, seed, max_rows, values, conventions };
    suite::built_in(&assignment, Terms::DEFAULT, is_wanted)
        .map_err(|failure| Error::new(format!("seed {seed}: {}", generator::failure(failure))))
}

fn own_tiers(
    root: &Path,
    save: &Path,
    scheme: &Scheme,
    task: Task,
    criteria: Criteria,
) -> Result<Vec<Tier>, Error> {
    let contents = folder::contents(root, save, scheme, task, criteria.dialect)?;
    for path in &contents.skipped {
        messages::report(format_args!(
            "{}: skipped, as it holds no problem",
            messages::escaped(path)
        ));
    }
    if contents.tiers.is_empty() {
        return Err(Error::new(format!("{}: no NAME.in or NAME.txt", messages::escaped(root))));
    }
    Ok(contents.tiers)
}

impl From<FolderError> for Error {
    fn from(error: FolderError) -> Self {
        match error {
            FolderError::Io(path, error) => Self::io(path, &error),
            FolderError::Scheme(path, Note { line, text }) => {
                Self::new(format!("{}:{line}: {text}", messages::escaped(path)))
            }
        }
    }
}

fn positive_time(arguments: &Arguments, flag: &Flag) -> Result<Option<Duration>, Error> {
    match shared::seconds(arguments, flag)? {
        Some(Duration::ZERO) => Err(arguments.misuse(format!("{} must be more than 0", flag.name))),
        time => Ok(time),
    }
}
