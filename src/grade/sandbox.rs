//! Starts the sandbox, or explains how to repair it.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use super::flags::{CLASS, EXPOSE, NO_SANDBOX, SANDBOX, SUBMISSION, TESTS, WORKSHEET};
use super::suite::save_folder;
use crate::cli::{Arguments, Error};
use format::text::escape;
use judge::run::sandbox::{self, Features, Sandbox};
use judge::run::{Invocation, Quota, Runner, Scratch};

const PROBE_QUOTA: Quota =
    Quota { time: Duration::from_secs(120), output: 1 << 20, memory: None, file: None };

const INSTALL_ADVICE: &str = "It needs Linux and bubblewrap: sudo apt install bubblewrap";
const NAMESPACE_ADVICE: &str = "Bubblewrap needs user namespaces. In a container, allow them or \
    mark outside it.\nOn Ubuntu 24.04 and later, AppArmor withholds them until you run:\n  \
    echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | \
    sudo tee /etc/apparmor.d/bwrap\n  \
    sudo apparmor_parser -r /etc/apparmor.d/bwrap";

pub fn marks_submissions(arguments: &Arguments) -> bool {
    arguments.has(&CLASS) || arguments.has(&SUBMISSION)
}

/// Submissions are other people's programs, so they get the sandbox unless the user declines it.
pub fn is_wanted(arguments: &Arguments) -> bool {
    arguments.has(&SANDBOX) || marks_submissions(arguments) && !arguments.has(&NO_SANDBOX)
}

/// Gives the runner the strictest sandbox that starts on this machine.
///
/// Each one is tried first, since a broken sandbox would look like a class of programs that crash.
pub fn install(arguments: &Arguments, runner: &mut Runner) -> Result<(), Error> {
    let real = |path: PathBuf| path.canonicalize().map_err(|error| Error::io(&path, &error));
    let exposed = arguments.value(&EXPOSE).into_iter().flat_map(env::split_paths).map(real);
    let exposed: Vec<PathBuf> = exposed.collect::<Result<_, _>>()?;
    let secrets = [&TESTS, &CLASS, &SUBMISSION, &WORKSHEET]
        .into_iter()
        .filter_map(|flag| arguments.value(flag));
    let secrets: Vec<PathBuf> =
        secrets.map(PathBuf::from).chain([save_folder(arguments).into()]).collect();
    let Some(bwrap) = sandbox::installed_copies("bwrap").next() else {
        return Err(refusal("bwrap was not found", INSTALL_ADVICE));
    };

    let scratch = Scratch::new().map_err(Error::new)?;
    let probe = Invocation {
        words: vec!["true".into()],
        folder: Some(scratch.path()),
        ..Invocation::default()
    };
    let mut cause = String::new();
    for features in Features::STRICTEST_FIRST {
        runner.sandbox =
            Some(Sandbox::new(bwrap.clone(), features, exposed.clone(), secrets.clone()));
        cause = match runner.run(&probe, b"", PROBE_QUOTA) {
            Ok(run) if run.ending.is_success() => {
                return Ok(());
            }
            Ok(run) => escape(run.errors.trim_ascii()),
            Err(error) => error.to_string(),
        };
    }
    Err(refusal(&cause, NAMESPACE_ADVICE))
}

fn refusal(cause: &str, advice: &str) -> Error {
    Error::new(format!(
        "the sandbox cannot start, so nothing was run: {cause}\n{advice}\n\
         For programs that you trust with your files and the answers, there is --no-sandbox."
    ))
}
