//! Makes the suite that the flags and the marking scheme describe. A flag overrides the scheme.

use std::path::Path;
use std::time::Duration;

use super::flags::{
    BUILD, MEMORY, PUZZLE, ROWS, RUN, SAVE, TASK, TESTS, TIERS, TIME_LIMIT, VALUES,
};
use crate::cli::{Arguments, Error, Flag, messages, shared};
use format::Note;
use format::messages::generator;
use judge::check::{Criteria, Strictness};
use judge::grade::built_in::{self, Assignment};
use judge::grade::folder::{self, FolderError, Reading};
use judge::grade::scheme::Scheme;
use judge::grade::{Suite, Task, Tier};
use judge::run::template::{self, INPUT, OUTPUT, PROGRAM, REQUEST};

/// The suite has at least one tier, and some weight.
pub fn suite(arguments: &Arguments, seed: u64, criteria: Criteria) -> Result<Suite, Error> {
    let root = arguments.value(&TESTS).map(Path::new);
    let scheme = root.map_or(Ok(Scheme::DEFAULT), folder::scheme)?;
    let asked_task = arguments.choice(&TASK).and_then(Task::named);
    let task = asked_task.or(scheme.task).unwrap_or_default();
    let is_squares = arguments.choice(&PUZZLE) == Some("squares") || task.demand().is_none();
    // A submission may hold all the programs of the squares project, but a `PROGRAM` is only one.
    let has_one_task = asked_task.is_some() || !arguments.operands().is_empty();
    let names = |text: &str| Some(text.split(',').map(|name| name.trim().to_owned()).collect());
    let wanted: Option<Vec<String>> = arguments.parsed(&TIERS, "names of tiers", names)?;
    let is_wanted =
        |name: &str| wanted.as_ref().is_none_or(|all| all.iter().any(|one| one == name));

    let mut tiers = match root {
        Some(root) => {
            let run = scheme.run.clone().unwrap_or_else(|| task.usual_command(is_squares));
            let (dialect, ignored) = (criteria.dialect, save_folder(arguments));
            own_tiers(root, Reading { scheme: &scheme, task, run: &run, dialect, ignored })?
        }
        None => {
            let assignment = Assignment {
                is_squares,
                task,
                has_tools: is_squares && !has_one_task,
                seed,
                max_rows: arguments
                    .number(&ROWS, 3..=2000)?
                    .map_or(usize::MAX, |rows| rows as usize),
                values: values(arguments, is_squares)?,
                conventions: criteria.dialect.conventions,
            };
            built_in::tiers(&assignment, &is_wanted).map_err(|failure| {
                Error::new(format!("seed {seed}: {}", generator::failure(failure)))
            })?
        }
    };
    tiers.retain(|tier| is_wanted(&tier.name) && (!has_one_task || tier.task == task));
    if let Some(name) =
        wanted.iter().flatten().find(|&name| tiers.iter().all(|tier| tier.name != *name))
    {
        return Err(arguments.misuse(format!("there is no tier {}", messages::quoted(name))));
    }
    if tiers.iter().all(|tier| tier.terms.weight == 0.0) {
        return Err(Error::new(format!("no tier of the task {} has any weight", task.name())));
    }
    override_tiers(arguments, task, &mut tiers)?;
    let mut policy = scheme.policy;
    if criteria.strictness == Strictness::Lenient {
        policy.habit_costs.fill(0.0);
    }
    Ok(Suite { task, build: command(arguments, &BUILD)?.or(scheme.build), policy, tiers })
}

pub fn save_folder(arguments: &Arguments) -> &Path {
    Path::new(arguments.value(&SAVE).unwrap_or("counterexamples".as_ref()))
}

pub fn positive_time(arguments: &Arguments, flag: &Flag) -> Result<Option<Duration>, Error> {
    match shared::seconds(arguments, flag)? {
        Some(Duration::ZERO) => Err(arguments.misuse(format!("{} must be more than 0", flag.name))),
        time => Ok(time),
    }
}

/// Applies the limits and the command that the flags give. The command is for the main task only.
fn override_tiers(arguments: &Arguments, task: Task, tiers: &mut [Tier]) -> Result<(), Error> {
    let time = positive_time(arguments, &TIME_LIMIT)?;
    let memory = arguments.number(&MEMORY, 1..=1 << 30)?.map(|mebibytes| mebibytes << 20);
    // A program whose own arguments have placeholders is run as it is.
    let has_placeholders = arguments.operands().iter().any(|word| {
        [INPUT, OUTPUT].into_iter().chain(REQUEST).any(|name| template::mentions(word, name))
    });
    let run = command(arguments, &RUN)?.or(has_placeholders.then(|| PROGRAM.into()));
    for tier in tiers {
        tier.terms.time = time.unwrap_or(tier.terms.time);
        tier.terms.memory = memory.or(tier.terms.memory);
        if let Some(run) = run.as_ref().filter(|_| tier.task == task) {
            tier.run.clone_from(run);
        }
    }
    Ok(())
}

fn command(arguments: &Arguments, flag: &Flag) -> Result<Option<String>, Error> {
    arguments.parsed(flag, "a command on one line", |text| {
        Some(text.to_owned()).filter(|text| !text.trim().is_empty() && !text.contains('\n'))
    })
}

fn values(arguments: &Arguments, is_squares: bool) -> Result<usize, Error> {
    match arguments
        .number(&VALUES, Assignment::MIN_VALUES as u64..=Assignment::MAX_VALUES as u64)?
    {
        Some(_) if is_squares => Err(arguments.misuse("--values is for triominos")),
        values => Ok(values.map_or(Assignment::USUAL_VALUES, |values| values as usize)),
    }
}

fn own_tiers(root: &Path, reading: Reading) -> Result<Vec<Tier>, Error> {
    let mut contents = reading.contents(root)?;
    // In the folder of a whole project, the tiers that are not named after a tool are the solver's.
    let is_tool_tier = |tier: &Tier| Task::of_tier(&tier.name).is_some();
    let is_project = !reading.scheme.policy.is_version_1 && contents.tiers.iter().any(is_tool_tier);
    if is_project && Task::TOOLS.contains(&reading.task) {
        let run = reading.task.usual_command(true);
        contents = Reading { task: Task::Solve, run: &run, ..reading }.contents(root)?;
    }
    for path in contents.skipped.iter().map(messages::escaped) {
        messages::report(format_args!("{path}: skipped, as it holds no problem"));
    }
    if contents.tiers.is_empty() {
        return Err(Error::new(format!("{}: no NAME.in or NAME.txt", messages::escaped(root))));
    }
    Ok(contents.tiers)
}

/// A mistake in one of the teacher's files, as `FILE:LINE: cause`.
pub fn at_line(path: &Path, Note { line, text }: Note) -> String {
    format!("{}:{line}: {text}", messages::escaped(path))
}

impl From<FolderError> for Error {
    fn from(error: FolderError) -> Self {
        match error {
            FolderError::Io(path, error) => Self::io(path, &error),
            FolderError::Settings(path, note) => Self::new(at_line(&path, note)),
        }
    }
}
