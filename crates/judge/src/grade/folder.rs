//! A teacher's own tests.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::scheme::{self, Scheme};
use super::{Task, Test, Tier};
use format::Note;
use format::stream::{Dialect, Event, Reader};
use format::text::{escape, quote};

const ANSWERS: [&str; 3] = ["ans", "out", "expected"];
/// Such files may quote a problem, and still be no test.
const DOCUMENTS: [&str; 3] = ["readme", "lisez", "feedback"];

pub enum FolderError {
    Io(PathBuf, io::Error),
    Scheme(PathBuf, Note),
}

/// What a folder of tests holds.
pub struct Contents {
    pub tiers: Vec<Tier>,
    /// The `.txt` files that turned out to be prose.
    pub skipped: Vec<PathBuf>,
}

pub fn scheme(root: &Path) -> Result<Scheme, FolderError> {
    let Some(path) = scheme_path(root)? else { return Ok(Scheme::DEFAULT) };
    Scheme::parse(&read(&path)?).map_err(|note| FolderError::Scheme(path, note))
}

/// Windows and macOS ignore the case of a name, and Notepad may add `.txt` to it.
fn is_scheme(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.strip_suffix(".txt").unwrap_or(&name) == scheme::FILE_NAME
}

fn scheme_path(root: &Path) -> Result<Option<PathBuf>, FolderError> {
    let mut schemes = entries(root)?.into_iter().filter(|path| is_scheme(path));
    match (schemes.next(), schemes.next()) {
        (Some(first), Some(second)) => {
            let cause = format!("{} is a scheme too: keep only one", name(&first));
            Err(FolderError::Io(second, io::Error::other(cause)))
        }
        (only, _) => Ok(only),
    }
}

/// A tier for each input in `root`, and one for each folder of inputs below it, but for `ignored`.
/// They come in the order of the scheme, and then by name.
pub fn contents(
    root: &Path,
    ignored: &Path,
    scheme: &Scheme,
    task: Task,
    dialect: Dialect,
) -> Result<Contents, FolderError> {
    let (mut tiers, mut skipped) = (Vec::new(), Vec::new());
    let tier = |name, tests| Tier { name, about: "", terms: scheme.defaults, tests };
    let mut folders = vec![root.to_owned()];
    let mut seen: HashSet<PathBuf> = ignored.canonicalize().into_iter().collect();
    while let Some(folder) = folders.pop() {
        // Links may lead round in a circle.
        let real = folder.canonicalize().map_err(|error| FolderError::Io(folder.clone(), error))?;
        if !seen.insert(real) && folder != root {
            continue;
        }
        let (below, files): (Vec<_>, Vec<_>) =
            entries(&folder)?.into_iter().partition(|path| path.is_dir());
        folders.extend(below);
        let mut tests = Vec::new();
        for path in files.iter().filter(|path| !is_scheme(path)) {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            let stem = name(path.file_stem().unwrap_or_default().as_ref()).to_lowercase();
            let is_text =
                extension == "txt" && !DOCUMENTS.iter().any(|start| stem.starts_with(start));
            if extension == "in" || is_text {
                match read_test(path, &files)? {
                    test if is_text && is_prose(&test, task, dialect) => skipped.push(path.clone()),
                    test => tests.push(test),
                }
            }
        }
        tests.sort_by_key(|test| test.input.len());
        if folder == root {
            tiers.extend(tests.into_iter().map(|test| tier(test.name.clone(), vec![test])));
        } else if !tests.is_empty() {
            tiers.push(tier(name(folder.strip_prefix(root).unwrap_or(&folder)), tests));
        }
    }
    tiers.sort_by(|one, other| one.name.cmp(&other.name));
    for (line, name, terms) in scheme.sections.iter().rev() {
        let Some(at) = tiers.iter().position(|tier| tier.name == *name) else {
            let note = Note::new(
                *line,
                format!("no folder or file of tests is named {}", quote(name.as_bytes())),
            );
            return Err(FolderError::Scheme(scheme_path(root)?.unwrap_or_default(), note));
        };
        tiers[at].terms = *terms;
        tiers[..=at].rotate_right(1);
    }
    Ok(Contents { tiers, skipped })
}

/// Whether a file has neither an answer nor a sound problem, and is not plainly a damaged one.
fn is_prose(test: &Test, task: Task, dialect: Dialect) -> bool {
    if test.answer.is_some() || !task.arguments(test).is_empty() {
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

/// In order, without hidden ones.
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

fn read(path: &Path) -> Result<Vec<u8>, FolderError> {
    fs::read(path).map_err(|error| FolderError::Io(path.to_owned(), error))
}

fn name(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}
