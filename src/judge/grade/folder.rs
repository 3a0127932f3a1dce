//! A teacher's own tests.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{Test, Tier};
use crate::format::text::escape;

const INPUTS: [&str; 2] = ["in", "txt"];
const ANSWERS: [&str; 3] = ["ans", "out", "expected"];

/// A file or folder that cannot be read.
pub type Unreadable = (PathBuf, io::Error);

/// A tier for each input in `root`, and one for each folder of inputs below it, by name.
pub fn tiers(root: &Path) -> Result<Vec<Tier>, Unreadable> {
    let mut tiers = Vec::new();
    let mut folders = vec![root.to_owned()];
    let mut seen = HashSet::new();
    while let Some(folder) = folders.pop() {
        // Links may lead round in a circle.
        if !seen.insert(folder.canonicalize().map_err(|error| (folder.clone(), error))?) {
            continue;
        }
        let (below, files): (Vec<_>, Vec<_>) =
            entries(&folder)?.into_iter().partition(|path| path.is_dir());
        folders.extend(below);
        let mut tests = Vec::new();
        for path in files.iter().filter(|path| is_input(path)) {
            tests.push(read_test(path)?);
        }
        tests.sort_by_key(|test| test.input.len());
        if folder == root {
            let alone = |test: Test| Tier { name: test.name.clone(), tests: vec![test] };
            tiers.extend(tests.into_iter().map(alone));
        } else if !tests.is_empty() {
            tiers.push(Tier { name: name(folder.strip_prefix(root).unwrap_or(&folder)), tests });
        }
    }
    tiers.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(tiers)
}

/// In order, without hidden ones.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Unreadable> {
    let listed = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = listed.map_err(|error| (folder.to_owned(), error))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|extension| INPUTS.iter().any(|&known| extension == known))
}

fn read_test(path: &Path) -> Result<Test, Unreadable> {
    let read = |path: &Path| fs::read(path).map_err(|error| (path.to_owned(), error));
    let answer =
        ANSWERS.iter().map(|extension| path.with_extension(extension)).find(|path| path.exists());
    Ok(Test {
        name: name(path.file_name().unwrap_or_default().as_ref()),
        input: read(path)?,
        answer: answer.as_deref().map(read).transpose()?,
    })
}

fn name(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}
