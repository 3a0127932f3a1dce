//! Plans how to compile and run loose source files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::naming::{is_side_program, name_rank};
use super::project::{command, local};
use super::repair::LENIENT_C_FLAGS;
use super::source::{SourceFile, Toolchain};
use super::tree;
use crate::grade::Task;

/// At most this many programs of one submission are tried. Each may cost a build and a marking.
pub const MAX_CANDIDATES: usize = 6;
const BINARY: &str = "./solveur-program";
const CLASSES: &str = "solveur-classes";
/// A small young generation keeps garbage from counting as the program's memory.
const JAVA: &str = "java -XX:+UseSerialGC -Xmn32m -Xss128m -XX:-UsePerfData -cp";
/// The installer from python.org provides `py`, and no `python3`.
const PYTHON: &str = if cfg!(windows) { "py -3" } else { "python3" };
/// A lone Rust file does not say its edition, so these are tried in order.
const RUST_EDITIONS: [u32; 2] = [2021, 2024];

/// A program that a submission may hold.
pub struct Candidate {
    /// The file that the student knows it by, from the project's folder.
    pub file: PathBuf,
    /// Commands that may compile it, to be tried in order. An interpreted program has none.
    pub builds: Vec<Vec<OsString>>,
    /// The command that runs it.
    pub words: Vec<OsString>,
}

impl Candidate {
    /// A program that needs no compiling.
    pub fn ready(file: &Path, words: Vec<OsString>) -> Self {
        Self { file: file.to_owned(), builds: Vec::new(), words }
    }
}

/// The programs among the sources of `files`, the likeliest for the task first.
pub fn candidates(folder: &Path, files: &[PathBuf], task: Task) -> io::Result<Vec<Candidate>> {
    let sources: Vec<SourceFile> =
        files.iter().filter_map(|path| SourceFile::read(folder, path)).collect();
    let is_used = |source: &SourceFile| sources.iter().any(|other| source.is_used_by(other));
    let mut entries: Vec<(usize, &SourceFile)> = sources.iter().enumerate().collect();
    entries.retain(|(_, source)| source.toolchain != Toolchain::Header);
    // If no file has a `main`, the first one is still compiled, so that the compiler says why.
    let has_any_main = entries.iter().any(|(_, source)| source.has_main);
    entries.retain(|(_, source)| source.has_main == has_any_main);
    entries.sort_by_cached_key(|(_, source)| {
        let rank = name_rank(&source.path, task);
        let is_library = rank.is_none() && is_used(source);
        // Beside a compiled language, Python is usually there to draw or to test.
        let is_python = source.toolchain == Toolchain::Python;
        (is_side_program(&source.path, task), is_library, is_python, rank.unwrap_or(usize::MAX))
    });
    entries.truncate(if has_any_main { MAX_CANDIDATES } else { 1 });

    let mut candidates: Vec<Candidate> = Vec::new();
    for (number, entry) in entries {
        let others = sources.iter().filter(|source| source.path != entry.path && !is_used(source));
        let (path, binary) = (local(&entry.path), format!("{BINARY}-{number}"));
        let native =
            |builds| Candidate { builds, ..Candidate::ready(&entry.path, command(&binary, [])) };
        let candidate = match entry.toolchain {
            Toolchain::Python => {
                let as_module = python_module(&entry.path, files);
                candidates.extend(as_module.map(|words| Candidate::ready(&entry.path, words)));
                Candidate::ready(&entry.path, command(PYTHON, [path]))
            }
            Toolchain::Rust => {
                let rustc = format!("rustc -O --crate-name program -o {binary} --edition");
                let build = |edition| command(&format!("{rustc} {edition}"), [path.clone()]);
                native(RUST_EDITIONS.map(build).into())
            }
            Toolchain::Java => java(folder, entry, others.collect(), files)?,
            _ => native(c_builds(entry, others.collect(), &sources, &binary)),
        };
        if candidates.iter().all(|earlier| earlier.words != candidate.words) {
            candidates.push(candidate);
        }
    }
    Ok(candidates)
}

/// The command that runs a file as a module of its package, which relative imports need.
fn python_module(path: &Path, files: &[PathBuf]) -> Option<Vec<OsString>> {
    let is_in_package =
        path.parent() != Some("".as_ref()) && files.contains(&path.with_file_name("__init__.py"));
    let module = path.with_extension("").to_str()?.replace(['/', '\\'], ".");
    is_in_package.then(|| command(PYTHON, ["-m".into(), module.into()]))
}

/// The ways to compile `entry` in C or C++. Stray copies and drafts among `others` break a link, so
/// smaller sets of files are tried too.
fn c_builds(
    entry: &SourceFile,
    mut others: Vec<&SourceFile>,
    sources: &[SourceFile],
    binary: &str,
) -> Vec<Vec<OsString>> {
    others.retain(|source| matches!(source.toolchain, Toolchain::C | Toolchain::Cpp));
    let headers = sources.iter().filter(|source| source.toolchain == Toolchain::Header);
    let mut include_folders: Vec<&Path> =
        headers.filter_map(|header| header.path.parent()).collect();
    include_folders.dedup();
    let is_near = |source: &SourceFile| {
        source.path.parent() == entry.path.parent() && !is_side_program(&source.path, Task::Solve)
    };
    let selections: [&dyn Fn(&SourceFile) -> bool; 4] = [
        &|source| !source.has_main,
        &|source| !source.has_main && is_near(source),
        &|_| false,
        &|_| true,
    ];
    let mut builds = Vec::new();
    // The compiler's own standard comes last, for code that needs C23.
    for c_flags in [LENIENT_C_FLAGS, "-w"] {
        for is_selected in selections {
            let selected = others.iter().copied().filter(|source| is_selected(source));
            let selected: Vec<_> = [entry].into_iter().chain(selected).collect();
            let is_c = selected.iter().all(|source| source.toolchain == Toolchain::C);
            let compiler = if is_c { format!("cc {c_flags}") } else { "c++ -w".into() };
            let words = include_folders.iter().flat_map(|folder| ["-I".into(), local(folder)]);
            let words = words.chain(selected.iter().map(|source| local(&source.path)));
            let start = format!("{compiler} -O2 -pthread -o {binary}");
            let build = command(&start, words.chain(["-lm".into()]));
            if !builds.contains(&build) {
                builds.push(build);
            }
        }
    }
    builds
}

/// The Java program that starts in `entry`. Its sources are rewritten as `javac` wants them.
fn java(
    folder: &Path,
    entry: &SourceFile,
    mut others: Vec<&SourceFile>,
    files: &[PathBuf],
) -> io::Result<Candidate> {
    others.retain(|source| {
        let is_test = source.imports.iter().any(|module| module == "junit");
        let is_module_info = source.path.ends_with("module-info.java");
        source.toolchain == Toolchain::Java && !is_test && !is_module_info
    });
    let (mut paths, mut encoding) = (Vec::new(), "UTF-8");
    for source in [entry].into_iter().chain(others) {
        // `javac` refuses a byte order mark, and a public class in a file of another name.
        let text = fs::read(folder.join(&source.path))?;
        let path = java_path(source);
        let is_older_copy =
            path != source.path && files.contains(&path) || paths.contains(&local(&path));
        if is_older_copy {
            continue;
        }
        tree::replace(&folder.join(&path), tree::without_byte_order_mark(&text))?;
        encoding = if str::from_utf8(&text).is_ok() { encoding } else { "ISO-8859-1" };
        paths.push(local(&path));
    }
    let jars = files.iter().filter(|path| tree::extension(path) == "jar").map(|path| local(path));
    let class_path =
        std::env::join_paths([CLASSES.into()].into_iter().chain(jars)).map_err(io::Error::other)?;
    let javac = format!(
        "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -nowarn -encoding {encoding} -d {CLASSES} -cp"
    );
    let stem = entry.path.file_stem().unwrap_or_default().to_owned();
    let main_class = entry.java.main_class.clone().map_or(stem, OsString::from);
    // Stray copies and drafts break the whole set. `javac` then looks for what the entry needs.
    let package_depth = main_class.to_string_lossy().split('.').count();
    let root = local(entry.path.ancestors().nth(package_depth).unwrap_or("".as_ref()));
    let only_needed = vec!["-sourcepath".into(), root, local(&java_path(entry))];
    // With sorted paths, the other entries of the project get the same command, which runs once.
    paths.sort();
    let build = |words| command(&javac, [class_path.clone()].into_iter().chain(words));
    let builds = [paths, only_needed].map(build).into();
    Ok(Candidate {
        file: entry.path.clone(),
        builds,
        words: command(JAVA, [class_path, main_class]),
    })
}

/// The path that `javac` demands for a source file: that of its public class.
fn java_path(source: &SourceFile) -> PathBuf {
    let named = |class| source.path.with_file_name(format!("{class}.java"));
    source.java.public_class.as_ref().map_or(source.path.clone(), named)
}
