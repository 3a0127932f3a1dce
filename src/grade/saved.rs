//! Writes the folders under `--save`, in which `grade` replaces or removes only what it wrote itself.
//!
//! A failing input looks like any other puzzle, and a teacher may annotate feedback. So each folder
//! has a manifest with the checksum of every file that `grade` wrote there.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::files::{self, OutputFile};
use crate::cli::{Error, messages};
use format::checksum::Checksum;
use judge::class::row::RECORD_NAME;
use judge::grade::Tier;
use judge::grade::report::feedback;

const KIND: &str =
    "a file as grade wrote it (move it, or give another --save; remarks go in corrections.ini)";
const MANIFEST_NAME: &str = ".saved";
const MANIFEST_HEADER: &str = "solveur saved 1\n";
const SEED_NAME: &str = ".seed";
const SEED_HEADER: &str = "solveur seed 1\n";

/// Where a tier's failing input goes. `number` exceeds 1 if another tier's input took the name.
pub fn input_path(folder: &Path, tier: &str, number: usize) -> PathBuf {
    let stem = tier.strip_suffix(".txt").unwrap_or(tier).replace('/', "-");
    folder.join(if number == 1 { format!("{stem}.txt") } else { format!("{stem}-{number}.txt") })
}

pub fn input_paths(folder: &Path, tiers: &[Tier]) -> impl Iterator<Item = PathBuf> {
    tiers.iter().map(|tier| input_path(folder, &tier.name, 1))
}

/// Every file that marking a class may write in one student's folder.
pub fn student_paths(folder: &Path, tiers: &[Tier]) -> impl Iterator<Item = PathBuf> {
    input_paths(folder, tiers)
        .chain([RECORD_NAME, feedback::FILE_NAME].map(|name| folder.join(name)))
}

/// Fails if something is at `path` that `grade` did not write, or that was edited since.
pub fn check_replaceable(path: &Path) -> Result<(), Error> {
    let manifest = read_manifest(path)?;
    refuse_link(path)?;
    files::check_kind(path, KIND, |_| match manifest {
        Some(text) => fs::read(path).is_ok_and(|bytes| text.contains(&entry(path, &bytes))),
        None => is_beside_feedback(path),
    })
}

/// Keeps a second run from marking a class into the same folder. A folder that cannot be made
/// needs no lock.
pub fn lock(folder: &Path) -> Result<Option<OutputFile>, Error> {
    let is_made = fs::create_dir_all(folder).is_ok();
    is_made.then(|| OutputFile::lock(&folder.join(MANIFEST_NAME))).transpose()
}

/// `grade` makes no links, and one that came with a submission could lead anywhere.
pub fn refuse_link(path: &Path) -> Result<(), Error> {
    match path.is_symlink() {
        true => Err(files::refusal(path, "it is a link, so give another --save")),
        false => Ok(()),
    }
}

/// Saves a file, and returns whether that worked. Marks matter more than files, so a failure is
/// only reported.
pub fn save(path: &Path, bytes: &[u8]) -> bool {
    try_save(path, bytes).map_err(Error::report).is_ok()
}

/// Removes the files of an earlier marking, if they are still as `grade` wrote them.
pub fn remove(paths: impl Iterator<Item = PathBuf>) {
    let ours: Vec<PathBuf> = paths.filter(|path| check_replaceable(path).is_ok()).collect();
    for path in ours {
        let _ = fs::remove_file(path);
    }
}

/// The seed that was drawn for the class whose feedback is in `folder`, if there is one.
pub fn recorded_seed(folder: &Path) -> Result<Option<u64>, Error> {
    let path = folder.join(SEED_NAME);
    let parse = |text: String| {
        text[SEED_HEADER.len()..]
            .trim()
            .parse()
            .map_err(|_| files::refusal(&path, "it holds no seed"))
    };
    read_versioned(&path, SEED_HEADER)?.map(parse).transpose()
}

pub fn record_seed(folder: &Path, seed: u64) -> Result<(), Error> {
    files::replace(folder.join(SEED_NAME), format!("{SEED_HEADER}{seed}\n").as_bytes())
}

fn try_save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| Error::io(folder, &error))?;
    check_replaceable(path)?;
    // The manifest comes first, so that an interrupted run leaves no file that it does not list.
    let (manifest, entry) =
        (read_manifest(path)?.unwrap_or(MANIFEST_HEADER.into()), entry(path, bytes));
    if !manifest.contains(&entry) {
        files::replace(path.with_file_name(MANIFEST_NAME), (manifest + &entry).as_bytes())?;
    }
    files::replace(path, bytes)
}

/// The line of the manifest for a file with these contents.
fn entry(path: &Path, bytes: &[u8]) -> String {
    let name = messages::escaped(path.file_name().unwrap_or_default());
    format!("{} {name}\n", Checksum::EMPTY.and(bytes))
}

/// The manifest of the folder that holds `file`.
fn read_manifest(file: &Path) -> Result<Option<String>, Error> {
    read_versioned(&file.with_file_name(MANIFEST_NAME), MANIFEST_HEADER)
}

/// Whether the file lies in a student's folder from a release that wrote no manifest.
fn is_beside_feedback(file: &Path) -> bool {
    let text = fs::read_to_string(file.with_file_name(feedback::FILE_NAME)).unwrap_or_default();
    let total = text.lines().nth(1).unwrap_or_default();
    total.contains("/100 (") && ["score: ", "note : "].iter().any(|start| total.starts_with(start))
}

/// Reads a file that may be absent, but must otherwise start with `header`.
fn read_versioned(path: &Path, header: &str) -> Result<Option<String>, Error> {
    refuse_link(path)?;
    files::check_kind(path, KIND, |start| start.starts_with(header.as_bytes()))?;
    Ok(fs::read_to_string(path).ok().filter(|text| text.starts_with(header)))
}
