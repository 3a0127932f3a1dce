//! Copies a submission, unpacks it, builds it, and lists the programs that it may hold.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{fs, io};

use super::archive::{self, Unpacker};
use super::compilers::{self, Candidate, MAX_CANDIDATES};
use super::project::{self, command, has_shebang, is_binary, local};
use super::roster::Submission;
use super::source::{self, Toolchain, is_source};
use super::{naming, repair, tree};
use crate::grade::{Abort, Grader, MAX_FILE_BYTES, Task};
use crate::language::{Language, say};
use crate::run::{Ending, Execution, Invocation, Quota, Scratch, template};
use format::text::escape;

/// Archives in archives are unpacked this deep.
const MAX_NESTING: usize = 3;
const BUILD_MEMORY_BYTES: u64 = 4 << 30;
/// The most that a compiler, or the converter of an archive, may print.
const BUILD_OUTPUT_BYTES: usize = 64 << 20;
const QUOTED_CHARACTERS: usize = 200;
/// What compilers, linkers and `make` put in a line that names a cause.
const ERROR_MARKS: [&str; 5] =
    ["error:", "error[", "undefined reference", "multiple definition", "***"];

/// Why a submission gives no program.
pub enum BuildFailure {
    /// A cause that concerns this submission alone, in the student's language.
    Obstacle(String),
    /// A cause that stops the whole marking.
    Aborted(Abort),
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> Self {
        Self::Obstacle(escape(error.to_string().as_bytes()))
    }
}

/// An unpacked copy of a submission.
pub struct Project {
    pub folder: PathBuf,
    /// The files that were handed in, from `folder`.
    files: Vec<PathBuf>,
    /// A hash of the sources without their spacing and comments, if there are any sources.
    pub fingerprint: Option<u64>,
    /// Whether the teacher's command or the project's own recipe has built it.
    is_built: bool,
    /// Why `make` failed, in which case the sources are compiled without it.
    pub make_error: Option<String>,
}

pub struct Builder<'a> {
    pub grader: &'a Grader<'a>,
    /// The time limit of each command.
    pub time: Duration,
    /// Real paths that are never copied: the tests, the reports and `solveur` itself.
    pub ignored: Vec<PathBuf>,
}

impl Builder<'_> {
    /// Copies and unpacks a submission. `scratch` is an empty folder that must outlive the project.
    pub fn unpack(&self, submission: &Submission, scratch: &Path) -> Result<Project, BuildFailure> {
        // The copy is one level down, so that even `..` is the submission's own.
        let copy = scratch.join("submission");
        fs::create_dir(&copy)?;
        submission.copy_into(&copy, &self.ignored)?;
        let folder = copy.join(project::folder(&self.unpack_archives(&copy)?));
        repair::remove_macos_attributes(&folder)?;
        let files = tree::files(&folder)?;
        let fingerprint = source::fingerprint(&folder, &files);
        repair::use_unix_line_ends(&folder, &files)?;
        repair::alias_headers(&folder, &files);
        Ok(Project { folder, files, fingerprint, is_built: false, make_error: None })
    }

    /// Runs the teacher's build command, or else the project's recipe if it has one.
    pub fn run_recipe(
        &self,
        project: &mut Project,
        line: Option<&str>,
    ) -> Result<(), BuildFailure> {
        let Project { folder, files, .. } = &*project;
        let teachers = line.map(|line| template::expand(line, &[], &[]).words);
        let Some(recipe) = teachers.or_else(|| project::build_command(folder, files)) else {
            return Ok(());
        };
        repair::remove_stale_binaries(folder, files)?;
        let (scripts, is_make) = (Scratch::new()?, line.is_none() && recipe == ["make"]);
        let mut commands = vec![recipe];
        if files.iter().any(|file| Toolchain::of(file) == Some(Toolchain::C)) {
            commands.push(repair::with_lenient_compilers(&commands[0], scripts.path())?);
        }
        match self.run_until_success(folder, Some(scripts.path()), &commands) {
            Ok(_) => project.is_built = true,
            Err(BuildFailure::Obstacle(cause)) if is_make => project.make_error = Some(cause),
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    /// The programs that may do the task, the likeliest first.
    ///
    /// This reads and rewrites the project's files, so it must come before any program has run.
    pub fn candidates(&self, project: &Project, task: Task) -> io::Result<Vec<Candidate>> {
        let (folder, files) = (&project.folder, tree::files(&project.folder)?);
        let executables = |is_executable: fn(&Path) -> bool| {
            let mut found: Vec<_> =
                files.iter().filter(|file| is_executable(&folder.join(file))).collect();
            found.sort_by_cached_key(|file| {
                let rank = naming::name_rank(file, task).unwrap_or(usize::MAX);
                (naming::is_side_program(file, task), rank)
            });
            found.truncate(MAX_CANDIDATES);
            found
                .into_iter()
                .map(|file| Candidate::ready(file, vec![local(file)]))
                .collect::<Vec<_>>()
        };
        // A binary that comes without a source could be any solver, including this one.
        let has_only_binaries = project.fingerprint.is_none()
            && !project.is_built
            && project.files.iter().any(|file| is_binary(&folder.join(file)));
        if has_only_binaries {
            return Ok(Vec::new());
        } else if tree::is_file_within(folder, "run".as_ref()) {
            return Ok(vec![Candidate::ready("run".as_ref(), project::script(folder, "run"))]);
        }
        let mut found = if project.is_built { executables(is_binary) } else { Vec::new() };
        if found.is_empty() {
            found = compilers::candidates(folder, &files, task)?;
        }
        Ok(if found.is_empty() { executables(has_shebang) } else { found })
    }

    /// The failure of a project in which no program was found.
    pub fn no_source(&self, project: &Project) -> String {
        let names = project.files.iter().take(5).map(|file| tree::shown(file));
        let names = names.collect::<Vec<_>>().join(", ");
        say!(
            self.language(),
            "no source in C, C++, Java, Python or Rust among: {names}",
            "aucun source en C, C++, Java, Python ou Rust parmi : {names}"
        )
    }

    /// Compiles a candidate, unless its first command is among those that have `succeeded`.
    pub fn compile(
        &self,
        project: &Project,
        candidate: &Candidate,
        succeeded: &mut Vec<Vec<OsString>>,
    ) -> Result<(), BuildFailure> {
        if candidate.builds.first().is_some_and(|first| !succeeded.contains(first)) {
            let (position, _) = self.run_until_success(&project.folder, None, &candidate.builds)?;
            succeeded.push(candidate.builds[position].clone());
        }
        Ok(())
    }

    fn language(&self) -> Language {
        self.grader.criteria.language
    }

    /// Unpacks archives until there is code, and lists the files. An archive that lies beside code
    /// is only a backup.
    fn unpack_archives(&self, folder: &Path) -> Result<Vec<PathBuf>, BuildFailure> {
        let (mut files, mut unpacker) = (tree::files(folder)?, Unpacker::new(MAX_FILE_BYTES));
        let is_code = |file: &PathBuf| {
            let name = Path::new(file.file_name().unwrap_or_default());
            name == "run"
                || is_source(name) && !naming::is_side_program(name, self.grader.suite.task)
        };
        for _ in 0..MAX_NESTING {
            if files.iter().any(is_code) {
                break;
            }
            for file in files.iter().filter(|file| archive::is_archive(file)) {
                self.unpack_archive(&mut unpacker, &folder.join(file)).map_err(|failure| {
                    let BuildFailure::Obstacle(cause) = failure else { return failure };
                    let name = tree::shown(file);
                    BuildFailure::Obstacle(say!(
                        self.language(),
                        "cannot unpack {name}: {cause}",
                        "impossible d'ouvrir l'archive {name} ({cause})"
                    ))
                })?;
            }
            files = tree::files(folder)?;
        }
        Ok(files)
    }

    /// Replaces an archive by its contents.
    fn unpack_archive(&self, unpacker: &mut Unpacker, path: &Path) -> Result<(), BuildFailure> {
        // The archive is moved away first, because it may hold a file of its own name.
        let (aside, folder) = (Scratch::new()?, path.parent().unwrap_or(path));
        let moved = aside.path().join("archive");
        fs::rename(path, &moved)?;
        let Some(converter) = archive::converter(&moved) else {
            return Ok(unpacker.unpack(&moved, folder)?);
        };
        match self.run_until_success(aside.path(), None, &[command(converter.command, [])]) {
            Ok((_, run)) => Ok(unpacker.unpack_tar(&run.output[..], folder)?),
            Err(BuildFailure::Obstacle(_)) => {
                let package = converter.package;
                Err(BuildFailure::Obstacle(say!(
                    self.language(),
                    "it is damaged or too large, or this machine lacks {package}",
                    "elle est abîmée ou trop grosse, ou {package} manque sur cette machine"
                )))
            }
            Err(aborted) => Err(aborted),
        }
    }

    /// Runs commands until one succeeds, and returns its position and its run. If none does, the
    /// failure quotes the first one's error.
    fn run_until_success(
        &self,
        folder: &Path,
        files: Option<&Path>,
        commands: &[Vec<OsString>],
    ) -> Result<(usize, Execution), BuildFailure> {
        let (runner, language) = (&self.grader.runner, self.language());
        let quota = Quota {
            time: self.time,
            output: BUILD_OUTPUT_BYTES,
            memory: Some(BUILD_MEMORY_BYTES),
            file: Some(MAX_FILE_BYTES),
        };
        let mut first_cause = None;
        for (position, words) in commands.iter().enumerate() {
            let invocation =
                Invocation { words: words.clone(), has_shell: false, folder: Some(folder), files };
            let run = runner.run(&invocation, b"", quota).map_err(|error| {
                BuildFailure::Obstacle(cannot_start(&words[0], &error, language))
            })?;
            let seconds = self.time.as_secs_f64();
            let overrun = match run.ending {
                _ if runner.interrupt.load(Relaxed) => {
                    return Err(BuildFailure::Aborted(Abort::Interrupted));
                }
                Ending::Exited(status) if status.success() => return Ok((position, run)),
                Ending::Exited(status) => {
                    first_cause.get_or_insert(first_error(&run).unwrap_or(status.to_string()));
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
            return Err(BuildFailure::Obstacle(overrun));
        }
        let cause = first_cause.unwrap_or_default();
        let failure = say!(language, "the build fails: {cause}", "la compilation échoue : {cause}");
        Err(BuildFailure::Obstacle(failure))
    }
}

pub(super) fn cannot_start(program: &OsString, error: &io::Error, language: Language) -> String {
    let (program, cause) = (tree::shown(program.as_ref()), error.kind());
    say!(language, "cannot start {program}: {cause}", "impossible de lancer {program} : {cause}")
}

/// The line of a failed build that best names the cause.
fn first_error(run: &Execution) -> Option<String> {
    let text = [&run.errors, &run.output].map(|stream| String::from_utf8_lossy(stream)).join("\n");
    // A compiler indents the lines of source that it quotes.
    let mut lines =
        text.lines().filter(|line| line.starts_with(|first: char| !first.is_whitespace()));
    let is_error = |line: &&str| ERROR_MARKS.iter().any(|mark| line.to_lowercase().contains(mark));
    // The last line from `make` only says that something failed.
    let is_cause = |line: &&str| is_error(line) && !line.contains("] Error ");
    let line = lines.clone().find(is_cause).or_else(|| lines.next())?;
    Some(escape(line.chars().take(QUOTED_CHARACTERS).collect::<String>().as_bytes()))
}
