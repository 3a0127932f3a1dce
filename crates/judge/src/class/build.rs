//! Builds a copy of a submission, and finds its program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{fs, io};

use super::archive::{Unpacker, is_archive};
use super::compilers::{self, Compilation, likeliest, local, rank};
use super::project::{self, MAKEFILES, is_binary, is_recipe, is_source, script};
use super::roster::Submission;
use super::tree;
use crate::grade::{Abort, Contestant, Grader, MAX_FILE_BYTES};
use crate::language::{Language, say};
use crate::run::template::{self, PROGRAM};
use crate::run::{Ending, Execution, Invocation, Quota};
use format::text::escape;

/// Archives in archives are unpacked this deep.
const MAX_NESTING: usize = 3;
const MEMORY: u64 = 4 << 30;
const OUTPUT_BYTES: usize = 16 << 20;
const QUOTED_BYTES: usize = 200;
/// What compilers, linkers and `make` put in a line that names a cause.
const ERROR_MARKS: [&str; 8] = [
    "error:",
    "error[",
    "erreur:",
    "erreur :",
    "erreur\u{a0}:",
    "undefined reference",
    "multiple definition",
    "***",
];

/// Why a submission gives no program.
pub enum BuildFailure {
    /// In the student's language. The submission scores 0.
    Rejected(String),
    Aborted(Abort),
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> Self {
        Self::Rejected(escape(error.to_string().as_bytes()))
    }
}

pub struct Builder<'a> {
    pub grader: &'a Grader<'a>,
    /// For each command.
    pub time: Duration,
    /// Real paths that are never copied: the tests, the reports and `solveur` itself.
    pub ignored: Vec<PathBuf>,
}

impl Builder<'_> {
    /// `scratch` is an empty folder, which must outlive the program.
    pub fn build(
        &self,
        submission: &Submission,
        scratch: &Path,
    ) -> Result<Contestant, BuildFailure> {
        // One level down, so that even `..` is the submission's own.
        let copy = scratch.join("submission");
        fs::create_dir(&copy)?;
        submission.copy_into(&copy, &self.ignored)?;
        let folder = copy.join(project::folder(&self.unpack(&copy)?));
        let files = tree::files(&folder)?;
        let has = |name: &str| files.iter().any(|file| file == Path::new(name));
        for name in MAKEFILES.into_iter().chain(["build", "run"]).filter(|name| has(name)) {
            project::use_unix_line_ends(&folder.join(name))?;
        }
        let words = |line: &str| Some(template::expand(line, &[], &[]).words);
        let command = match &self.grader.suite.build {
            Some(line) => words(line),
            None if has("build") => Some(script(&folder, "build")),
            None if MAKEFILES.into_iter().any(has) => words("make"),
            None if has("Cargo.toml") => {
                words("cargo build --release --offline --target-dir target")
            }
            None => None,
        };
        if let Some(command) = command {
            project::remove_stale_binaries(&folder, &files)?;
            self.run_any(&folder, vec![command])?;
        }
        self.choose(&folder, self.find_programs(&folder, &files)?)?.ok_or_else(|| {
            let name = |file: &PathBuf| escape(file.as_os_str().as_encoded_bytes());
            let names = files.iter().take(5).map(name).collect::<Vec<_>>().join(", ");
            BuildFailure::Rejected(say!(
                self.language(),
                "no program in C, C++, Java, Python or Rust among: {names}",
                "aucun programme en C, C++, Java, Python ou Rust parmi : {names}"
            ))
        })
    }

    /// The first program that gets the first test right, or else the first of all.
    fn choose(
        &self,
        folder: &Path,
        programs: Vec<Compilation>,
    ) -> Result<Option<Contestant>, BuildFailure> {
        let (is_alone, mut first, mut done) = (programs.len() == 1, None, Vec::new());
        for Compilation { attempts, program } in programs {
            let built = match attempts.first() {
                Some(command) if !done.contains(command) => {
                    self.run_any(folder, attempts).map(|command| done.extend(command))
                }
                _ => Ok(()),
            };
            let built = built.map(|()| Contestant { words: program, folder: Some(folder.into()) });
            if is_alone || built.as_ref().is_ok_and(|program| self.grader.seems_to_work(program)) {
                return built.map(Some);
            }
            first.get_or_insert(built);
        }
        if self.grader.runner.interrupt.load(Relaxed) {
            return Err(BuildFailure::Aborted(Abort::Interrupted));
        }
        first.transpose()
    }

    fn language(&self) -> Language {
        self.grader.criteria.language
    }

    /// The files, once there is code among them. An archive beside code is only a backup.
    fn unpack(&self, folder: &Path) -> Result<Vec<PathBuf>, BuildFailure> {
        let (mut files, mut unpacker) = (tree::files(folder)?, Unpacker::new(MAX_FILE_BYTES));
        let is_work = |file: &Path| {
            let name = file.file_name().unwrap_or_default();
            is_source(file) && !rank(name.as_ref(), self.grader.suite.task).0
        };
        for _ in 0..MAX_NESTING {
            if files.iter().any(|file| is_work(file) || file.ends_with("run")) {
                break;
            }
            let mut refusal = None;
            for archive in files.iter().filter(|file| is_archive(file)) {
                let path = folder.join(archive);
                if let Err(error) = unpacker.unpack(&path, path.parent().unwrap_or(folder)) {
                    let [name, cause] = [archive.display().to_string(), error.to_string()]
                        .map(|text| escape(text.as_bytes()));
                    refusal = refusal.or(Some(say!(
                        self.language(),
                        "cannot unpack {name}: {cause}",
                        "l'archive {name} est illisible ou trop grosse ({cause})"
                    )));
                }
                fs::remove_file(path)?;
            }
            if let Some(refusal) = refusal {
                return Err(BuildFailure::Rejected(refusal));
            }
            files = tree::files(folder)?;
        }
        Ok(files)
    }

    /// The likeliest first. `handed_in` are the files from before the build.
    fn find_programs(&self, folder: &Path, handed_in: &[PathBuf]) -> io::Result<Vec<Compilation>> {
        let (suite, files) = (&self.grader.suite, tree::files(folder)?);
        let best = |is_wanted: &dyn Fn(&&PathBuf) -> bool| -> Vec<Compilation> {
            let found = likeliest(files.iter().filter(is_wanted), |file| rank(file, suite.task));
            found.into_iter().map(|file| Compilation::ready(vec![local(file)])).collect()
        };
        if tree::is_file_within(folder, "run".as_ref()) {
            return Ok(vec![Compilation::ready(script(folder, "run"))]);
        }
        let was_built = suite.build.is_some()
            || handed_in.iter().any(|file| is_recipe(file) && file.parent() == Some("".as_ref()));
        let needs_program = template::mentions(&suite.run, PROGRAM);
        let mut found = best(&|file| was_built && is_binary(&folder.join(file)));
        if found.is_empty() && (needs_program || suite.build.is_none()) {
            found = compilers::plans(folder, &files, suite.task)?;
        }
        if found.is_empty() {
            found = best(&|file| {
                is_binary(&folder.join(file)) || tree::head(&folder.join(file), 2) == b"#!"
            });
        }
        if found.is_empty() && !needs_program {
            found.push(Compilation::ready(Vec::new()));
        }
        Ok(found)
    }

    /// Runs commands until one succeeds, and returns it. Otherwise, the first one's error is told.
    fn run_any(
        &self,
        folder: &Path,
        commands: Vec<Vec<OsString>>,
    ) -> Result<Option<Vec<OsString>>, BuildFailure> {
        let (runner, language) = (&self.grader.runner, self.language());
        let quota = Quota {
            time: self.time,
            output: OUTPUT_BYTES,
            memory: Some(MEMORY),
            file: Some(MAX_FILE_BYTES),
        };
        let mut refusal = None;
        for words in commands {
            let invocation = Invocation { words, folder: Some(folder), ..Invocation::default() };
            let cannot_run =
                |error| BuildFailure::Aborted(Abort::CannotRun(invocation.words[0].clone(), error));
            let run = runner.run(&invocation, b"", quota).map_err(cannot_run)?;
            let seconds = self.time.as_secs_f64();
            let overrun = match run.ending {
                _ if runner.interrupt.load(Relaxed) => {
                    return Err(BuildFailure::Aborted(Abort::Interrupted));
                }
                Ending::Exited(status) if status.success() => return Ok(Some(invocation.words)),
                Ending::Exited(status) => {
                    let cause = first_error(&run).unwrap_or(status.to_string());
                    refusal.get_or_insert(say!(
                        language,
                        "the build fails: {cause}",
                        "la compilation échoue : {cause}"
                    ));
                    continue;
                }
                Ending::TimeLimit => say!(
                    language,
                    "the build takes more than {seconds} s",
                    "la compilation dure plus de {seconds} s"
                ),
                _ => say!(
                    language,
                    "the build takes too much memory, disk, output or processes",
                    "la compilation prend trop de mémoire, de disque, de sortie ou de processus"
                ),
            };
            return Err(BuildFailure::Rejected(overrun));
        }
        refusal.map_or(Ok(None), |refusal| Err(BuildFailure::Rejected(refusal)))
    }
}

fn first_error(run: &Execution) -> Option<String> {
    let text = [&run.errors, &run.output].map(|stream| String::from_utf8_lossy(stream)).join("\n");
    // A compiler indents the lines of source that it quotes.
    let mut lines =
        text.lines().filter(|line| line.starts_with(|first: char| !first.is_whitespace()));
    let is_error = |line: &&str| ERROR_MARKS.iter().any(|mark| line.to_lowercase().contains(mark));
    // `make` speaks last, and only says that something failed.
    let is_cause = |line: &&str| is_error(line) && !line.contains("] Error ");
    let line = lines.clone().find(is_cause).or_else(|| lines.next())?;
    Some(escape(line.chars().take(QUOTED_BYTES).collect::<String>().as_bytes()))
}
