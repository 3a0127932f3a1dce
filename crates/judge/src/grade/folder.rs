//! Reads a teacher's folder of tests.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::scheme::{self, Scheme};
use super::suite::{Test, Tier};
use super::task::Task;
use format::Note;
use format::stream::{Dialect, Event, Reader};
use format::text::{escape, quote};

const ANSWERS: [&str; 3] = ["ans", "out", "expected"];
/// Files whose names start so may quote a problem, and still be no test.
const DOCUMENTS: [&str; 3] = ["readme", "lisez", "feedback"];

pub enum FolderError {
    Io(PathBuf, io::Error),
    /// A mistake in the scheme or in the corrections.
    Settings(PathBuf, Note),
}

/// What a folder of tests holds.
pub struct Contents {
    pub tiers: Vec<Tier>,
    /// The `.txt` files that turned out to be prose.
    pub skipped: Vec<PathBuf>,
}

pub fn scheme(root: &Path) -> Result<Scheme, FolderError> {
    let Some(path) = settings_path(root, scheme::FILE_NAME)? else { return Ok(Scheme::DEFAULT) };
    Scheme::parse(&read(&path)?).map_err(|note| FolderError::Settings(path, note))
}

/// The file of settings that has this name, if there is one.
pub fn settings_path(root: &Path, file_name: &str) -> Result<Option<PathBuf>, FolderError> {
    let mut paths = entries(root)?.into_iter().filter(|path| plain_name(path) == file_name);
    match (paths.next(), paths.next()) {
        (Some(first), Some(second)) => {
            let cause = format!("{} is a {file_name} too: keep only one", name(&first));
            Err(FolderError::Io(second, io::Error::other(cause)))
        }
        (only, _) => Ok(only),
    }
}

/// A file's name in small letters and without `.txt`. Windows and macOS ignore the case of a name,
/// and Notepad may add that ending.
fn plain_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.strip_suffix(".txt").unwrap_or(&name).to_owned()
}

/// How a folder is read.
pub struct Reading<'a> {
    pub scheme: &'a Scheme,
    /// The task of every tier that is not named after a tool, as `validePuzzle-rim` is.
    pub task: Task,
    /// The command of that task.
    pub run: &'a str,
    pub dialect: Dialect,
    /// A folder whose files are not tests.
    pub ignored: &'a Path,
}

impl Reading<'_> {
    /// A tier for each input in `root`, and one for each folder of inputs below it. Within each
    /// task, the tiers come in the order of the scheme, and then by name.
    pub fn contents(&self, root: &Path) -> Result<Contents, FolderError> {
        let (mut tiers, mut skipped) = (Vec::new(), Vec::new());
        let mut folders = vec![root.to_owned()];
        let mut seen: HashSet<PathBuf> = self.ignored.canonicalize().into_iter().collect();
        while let Some(folder) = folders.pop() {
            // Links may lead round in a circle.
            let real =
                folder.canonicalize().map_err(|error| FolderError::Io(folder.clone(), error))?;
            if !seen.insert(real) && folder != root {
                continue;
            }
            let (below, files): (Vec<_>, Vec<_>) =
                entries(&folder)?.into_iter().partition(|path| path.is_dir());
            folders.extend(below);
            let folder_tier =
                (folder != root).then(|| name(folder.strip_prefix(root).unwrap_or(&folder)));
            let mut tests = Vec::new();
            for path in files.iter().filter(|path| may_be_input(path)) {
                let test = read_test(path, &files)?;
                let task = self.task_of(folder_tier.as_ref().unwrap_or(&test.name));
                match !plain_name(path).ends_with(".in") && is_prose(&test, task, self.dialect) {
                    true => skipped.push(path.clone()),
                    false => tests.push(test),
                }
            }
            tests.sort_by_key(|test| test.input.len());
            match folder_tier {
                None => tiers
                    .extend(tests.into_iter().map(|test| self.tier(test.name.clone(), vec![test]))),
                Some(name) if !tests.is_empty() => tiers.push(self.tier(name, tests)),
                Some(_) => {}
            }
        }
        let sections = &self.scheme.sections;
        if let Some(section) =
            sections.iter().find(|one| tiers.iter().all(|tier| tier.name != one.name))
        {
            let cause =
                format!("no folder or file of tests is named {}", quote(section.name.as_bytes()));
            let path = settings_path(root, scheme::FILE_NAME)?.unwrap_or_default();
            return Err(FolderError::Settings(path, Note::new(section.line, cause)));
        }
        tiers.sort_by_cached_key(|tier| {
            let position = sections.iter().position(|section| section.name == tier.name);
            (tier.task, position.unwrap_or(usize::MAX), tier.name.clone())
        });
        Ok(Contents { tiers, skipped })
    }

    fn task_of(&self, tier: &str) -> Task {
        let tool = Task::of_tier(tier).filter(|_| !self.scheme.policy.is_version_1);
        tool.map_or(self.task, |(task, _)| task)
    }

    fn tier(&self, name: String, tests: Vec<Test>) -> Tier {
        let (task, section) =
            (self.task_of(&name), self.scheme.sections.iter().find(|one| one.name == name));
        let usual_run =
            || if task == self.task { self.run.to_owned() } else { task.usual_command(true) };
        Tier {
            about: section.and_then(|section| section.about.clone()),
            run: section.and_then(|section| section.run.clone()).unwrap_or_else(usual_run),
            terms: section.map_or(self.scheme.defaults, |section| section.terms),
            name,
            task,
            tests,
        }
    }
}

/// Whether a file is a `.in`, or a `.txt` that is not named like a document or like settings.
fn may_be_input(path: &Path) -> bool {
    let (extension, name) =
        (path.extension().unwrap_or_default().to_ascii_lowercase(), plain_name(path));
    let is_document =
        name.ends_with(".ini") || DOCUMENTS.iter().any(|start| name.starts_with(start));
    extension == "in" || extension == "txt" && !is_document
}

/// Whether a file has neither an answer nor a sound problem, and is not plainly a damaged one.
fn is_prose(test: &Test, task: Task, dialect: Dialect) -> bool {
    if test.answer.is_some() || task.request(&test.input).is_some() {
        return false;
    }
    let (mut reader, mut has_text, mut has_damage) =
        (Reader::new(&test.input[..], dialect), false, false);
    while let Ok(Some(event)) = reader.next_event() {
        match event {
            Event::Problem(..) => return false,
            Event::Malformed(_) => has_damage = true,
            Event::Warning(_) => has_text = true,
            Event::Waiting => {}
        }
    }
    has_text || !has_damage
}

/// The sorted entries of a folder, without the hidden ones.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, FolderError> {
    let listed = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = listed.map_err(|error| FolderError::Io(folder.to_owned(), error))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

/// `siblings` are the files of the test's folder, among which its answer is sought.
fn read_test(path: &Path, siblings: &[PathBuf]) -> Result<Test, FolderError> {
    let namesakes: Vec<_> =
        siblings.iter().filter(|file| file.file_stem() == path.file_stem()).collect();
    let answer = ANSWERS.iter().find_map(|wanted| {
        namesakes
            .iter()
            .find(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted)))
    });
    Ok(Test {
        name: name(path.file_name().unwrap_or_default().as_ref()),
        input: read(path)?,
        answer: answer.map(|path| read(path)).transpose()?,
    })
}

pub fn read(path: &Path) -> Result<Vec<u8>, FolderError> {
    fs::read(path).map_err(|error| FolderError::Io(path.to_owned(), error))
}

fn name(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}
