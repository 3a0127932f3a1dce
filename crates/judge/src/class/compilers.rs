//! How loose source files are built, and which of several programs is the one to mark.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::source::{SourceFile, Toolchain};
use super::tree;
use crate::grade::Task;

const BINARY: &str = "./solveur-program";
/// Each may cost a build and a run.
const MAX_CANDIDATES: usize = 4;
const CLASSES: &str = "solveur-classes";
/// A small young generation keeps garbage from counting as the program's memory.
const JAVA: &str = "java -XX:+UseSerialGC -Xmn32m -Xss64m -XX:-UsePerfData -cp";
/// Parts of the names of tests, drafts and other tools.
const SIDE_PROGRAMS: [&str; 11] =
    ["test", "old", "ancien", "backup", "copy", "copie", "bench", "affich", "cree", "gen", "valid"];

pub struct Compilation {
    /// Ways to build it, to be tried in order.
    pub attempts: Vec<Vec<OsString>>,
    pub program: Vec<OsString>,
}

impl Compilation {
    pub fn ready(program: Vec<OsString>) -> Self {
        Self { attempts: Vec::new(), program }
    }
}

/// Smaller for a path that looks more like the program of the task.
pub fn rank(path: &Path, task: Task) -> (bool, usize) {
    let wanted: &[&str] = match task {
        Task::Validate => &["valid"],
        Task::Create => &["cree", "creat", "gen"],
        _ => &["complete", "main", "solv", "resol", "resou", "triomino"],
    };
    let path = path.to_string_lossy().to_lowercase();
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let is_aside = SIDE_PROGRAMS.iter().any(|part| path.contains(part) && !wanted.contains(part));
    (is_aside, wanted.iter().position(|part| name.contains(part)).unwrap_or(wanted.len()))
}

/// As a word of a command, which must not look like an option.
pub fn local(path: &Path) -> OsString {
    Path::new(".").join(path).into()
}

/// The programs that `files` may hold, the likeliest first.
pub fn plans(folder: &Path, files: &[PathBuf], task: Task) -> io::Result<Vec<Compilation>> {
    let sources: Vec<SourceFile> =
        files.iter().filter_map(|path| SourceFile::read(folder, path)).collect();
    let is_used = |source: &SourceFile| sources.iter().any(|other| source.is_used_by(other));
    // Beside a compiled language, Python is usually there to draw or to test.
    let entries = likeliest(&sources, |source| {
        let (is_aside, name) = rank(&source.path, task);
        ((!source.has_main, is_used(source), is_aside, source.toolchain == Toolchain::Python), name)
    });
    let mut plans: Vec<Compilation> = Vec::new();
    for (number, entry) in entries.into_iter().enumerate() {
        let others = sources.iter().filter(|source| source.path != entry.path && !is_used(source));
        let (path, binary) = (local(&entry.path), format!("{BINARY}-{number}"));
        let native = |attempts| Compilation { attempts, program: line(&binary, []) };
        let plan = match entry.toolchain {
            Toolchain::Python => {
                plans.extend(python_module(&entry.path, files).map(Compilation::ready));
                Compilation::ready(line("python3", [path]))
            }
            Toolchain::Rust => {
                let rustc = format!("rustc -O --edition 2021 --crate-name program -o {binary}");
                native(vec![line(&rustc, [path])])
            }
            Toolchain::Java => java(folder, entry, others.collect(), files)?,
            Toolchain::C | Toolchain::Cpp => {
                native(c_attempts(entry, others.collect(), files, &binary))
            }
        };
        if plans.iter().all(|earlier| earlier.program != plan.program) {
            plans.push(plan);
        }
    }
    Ok(plans)
}

/// The first few by `order`, among those that share the best first half of it.
pub fn likeliest<T, K: Ord>(
    items: impl IntoIterator<Item = T>,
    order: impl Fn(&T) -> (K, usize),
) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_by_cached_key(&order);
    items.truncate(MAX_CANDIDATES);
    let best = items.first().map(|item| order(item).0);
    items.retain(|item| Some(order(item).0) == best);
    items
}

/// Relative imports work only in a file that is run as a module of its package.
fn python_module(path: &Path, files: &[PathBuf]) -> Option<Vec<OsString>> {
    let is_in_package =
        path.parent() != Some("".as_ref()) && files.contains(&path.with_file_name("__init__.py"));
    let module = path.with_extension("").to_str()?.replace(['/', '\\'], ".");
    is_in_package.then(|| line("python3 -m", [module.into()]))
}

fn line(start: &str, rest: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    start.split(' ').map(OsString::from).chain(rest).collect()
}

/// Stray copies and drafts break a link, so smaller sets of files are tried too.
fn c_attempts(
    entry: &SourceFile,
    mut others: Vec<&SourceFile>,
    files: &[PathBuf],
    binary: &str,
) -> Vec<Vec<OsString>> {
    others.retain(|source| matches!(source.toolchain, Toolchain::C | Toolchain::Cpp));
    let headers =
        files.iter().filter(|path| ["h", "hh", "hpp"].contains(&tree::extension(path).as_str()));
    let mut includes: Vec<&Path> = headers.filter_map(|path| path.parent()).collect();
    includes.dedup();
    let is_near = |source: &SourceFile| {
        source.path.parent() == entry.path.parent() && !rank(&source.path, Task::Solve).0
    };
    let choices: [&dyn Fn(&SourceFile) -> bool; 4] = [
        &|source| !source.has_main,
        &|source| !source.has_main && is_near(source),
        &|_| false,
        &|_| true,
    ];
    let mut attempts = Vec::new();
    for is_chosen in choices {
        let chosen: Vec<_> = [entry]
            .into_iter()
            .chain(others.iter().copied().filter(|source| is_chosen(source)))
            .collect();
        let is_c = chosen.iter().all(|source| source.toolchain == Toolchain::C);
        // Courses still teach globals that are defined in a header, which needs -fcommon.
        let compiler = if is_c { "cc -fcommon" } else { "c++" };
        let words = includes.iter().flat_map(|folder| ["-I".into(), local(folder)]);
        let words =
            words.chain(chosen.iter().map(|source| local(&source.path))).chain(["-lm".into()]);
        let attempt = line(&format!("{compiler} -O2 -w -pthread -o {binary}"), words);
        if !attempts.contains(&attempt) {
            attempts.push(attempt);
        }
    }
    attempts
}

fn java(
    folder: &Path,
    entry: &SourceFile,
    mut others: Vec<&SourceFile>,
    files: &[PathBuf],
) -> io::Result<Compilation> {
    others.retain(|source| {
        let is_test = source.uses.iter().any(|used| used == "junit");
        source.toolchain == Toolchain::Java
            && !is_test
            && !source.path.ends_with("module-info.java")
    });
    let (mut paths, mut encoding) = (Vec::new(), "UTF-8");
    for source in [entry].into_iter().chain(others) {
        // `javac` refuses a byte order mark, and a public class in a file of another name.
        let text = fs::read(folder.join(&source.path))?;
        let path = java_path(source);
        if path != source.path && files.contains(&path) || paths.contains(&local(&path)) {
            continue; // An older copy.
        }
        tree::replace(
            &folder.join(&path),
            text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text),
        )?;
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
    // Stray copies and drafts break the whole set. Then `javac` looks for what the entry needs.
    let depth = main_class.to_string_lossy().split('.').count();
    let root = local(entry.path.ancestors().nth(depth).unwrap_or("".as_ref()));
    let needed = vec!["-sourcepath".into(), root, local(&java_path(entry))];
    // In one order, so that another entry's build is known to be the same.
    paths.sort();
    let attempts =
        [paths, needed].map(|words| line(&javac, [class_path.clone()].into_iter().chain(words)));
    Ok(Compilation { attempts: attempts.into(), program: line(JAVA, [class_path, main_class]) })
}

fn java_path(source: &SourceFile) -> PathBuf {
    let named = |class| source.path.with_file_name(format!("{class}.java"));
    source.java.public_class.as_ref().map_or(source.path.clone(), named)
}
