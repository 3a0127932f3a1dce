//! The `solveur` command. This file picks the command that the first argument names, and runs it.
//!
//! The main job is in `solve.rs`. Every other command has a file or a folder of its name, and `cli`
//! holds what they share.

#![cfg_attr(fuzzing, no_main, allow(dead_code, unused_imports))]

mod assignment;
mod check;
mod cli;
mod completions;
mod convert;
mod edit;
mod estimate;
#[cfg(all(feature = "marking", any(test, fuzzing)))]
mod fuzzing;
mod generate;
#[cfg(feature = "marking")]
mod grade;
mod help;
mod hint;
mod manual;
mod merge;
mod optimise;
mod show;
mod solve;
mod stored;
mod validate;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use cli::{Arguments, Command, Error, Output, Status, command, messages, spelling};
use format::messages::Language;
use sys::memory;

#[cfg(not(fuzzing))]
fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    memory::share_one_heap();
    #[cfg(unix)]
    memory::exit_when_exhausted::<{ Status::UNSETTLED.0 as i32 }>();
    let mut output = Output::standard();
    let result = dispatch(&words, &mut output);
    let flushed = output.flush();
    let status = result.and_then(|status| flushed.map(|()| status)).unwrap_or_else(Error::report);
    ExitCode::from(Status::of_caught_signal().unwrap_or(status).0)
}

/// Every command. The first is the main job, which also runs when no command is named.
fn commands() -> impl Iterator<Item = &'static Command> + Clone {
    const COMMANDS: &[Command] = &[
        solve::COMMAND,
        estimate::COMMAND,
        merge::COMMAND,
        generate::COMMAND,
        validate::COMMAND,
        show::COMMAND,
        edit::COMMAND,
        hint::COMMAND,
        convert::COMMAND,
        manual::COMMAND,
        completions::COMMAND,
        assignment::CREEPUZZLE,
        assignment::VALIDE_PUZZLE,
        assignment::COMPLETE_PUZZLE,
        assignment::AFFICHE,
        assignment::DEPLACE,
        assignment::TOURNE,
        assignment::PLACE,
        assignment::RETIRE,
        assignment::MODIFIE,
        optimise::COMMAND,
        check::COMMAND,
        #[cfg(feature = "marking")]
        grade::COMMAND,
    ];
    COMMANDS.iter()
}

/// Runs the command that the program's own name or its first argument names, or else `solve`.
fn dispatch(words: &[OsString], output: &mut Output) -> Result<Status, Error> {
    let named = |word: &OsString| commands().find(|command| word == command.name);
    let (program, words) = words.split_first().map_or((None, words), |(p, rest)| (Some(p), rest));
    let program = program.and_then(|program| Path::new(program).file_stem());
    let link = commands().find(|command| command.is_link && program == Some(command.name.as_ref()));
    let (command, words) = match (link, words) {
        (Some(link), _) => (Some(link), words),
        (None, [help, topic @ ..]) if help == "help" && topic.len() < 2 => {
            return print(output, &help_page(topic.first().and_then(named), false));
        }
        (None, [first, rest @ ..]) if named(first).is_some() => (named(first), rest),
        (None, _) => (None, words),
    };
    let arguments = Arguments::parse(command.unwrap_or(&solve::COMMAND), words)
        .map_err(|error| error.with_status(misuse_status(words)))?;
    if let Some(language) = arguments.choice(&command::LANGUAGE).and_then(Language::parse) {
        language.select();
    }
    if arguments.has(&command::HELP) {
        print(output, &help_page(command, arguments.has_short(&command::HELP)))
    } else if arguments.has(&command::VERSION) {
        print(output, concat!("solveur ", env!("CARGO_PKG_VERSION"), "\n"))
    } else {
        if command.is_none() {
            refuse_mistyped_command(&arguments)?;
        }
        (arguments.command().run)(&arguments, output)
    }
}

fn help_page(command: Option<&Command>, is_short: bool) -> String {
    match (command, is_short) {
        (None, true) => help::short_page(),
        (None, false) => help::program_page(commands()),
        (Some(command), true) => help::short_command_page(command),
        (Some(command), false) => help::command_page(command),
    }
}

/// The exit status for a wrong command line. It is normally 2, but contest judges that follow
/// testlib read 2 as a fault in the contestant's output, so they get 3, a failure of the checker.
fn misuse_status(words: &[OsString]) -> Status {
    let is_testlib = words.iter().any(|word| word == "--judge=testlib")
        || words.windows(2).any(|pair| pair == ["--judge", "testlib"]);
    if is_testlib { Status::UNSETTLED } else { Status::ERROR }
}

/// Suggests a command for `solveur genrate`, which would otherwise report a missing file.
fn refuse_mistyped_command(arguments: &Arguments) -> Result<(), Error> {
    let missing = arguments.operands().first().filter(|word| !Path::new(word).exists());
    let Some(word) = missing.and_then(|word| word.to_str()) else { return Ok(()) };
    match spelling::closest(word, commands().map(|command| command.name)) {
        Some(name) => Err(Error::new(format!(
            "{} is neither a file nor a command; did you mean 'solveur {name}'?",
            messages::quoted(word)
        ))),
        None => Ok(()),
    }
}

/// Why the words after a command's name are refused. The command is not run.
#[cfg(any(test, fuzzing))]
pub fn refusal(words: &[OsString]) -> Option<String> {
    let command = commands().find(|command| words[0] == command.name);
    let read = Arguments::parse(command.unwrap_or(&solve::COMMAND), &words[1..]);
    let read = read.and_then(|arguments| {
        cli::shared::options(&arguments)?;
        cli::shared::Resources::parse(&arguments)
    });
    read.err().inspect(|error| assert_eq!(error.status, Status::ERROR))?.message
}

fn print(output: &mut Output, text: &str) -> Result<Status, Error> {
    output.write(text.as_bytes()).map(|()| Status::SUCCESS)
}
