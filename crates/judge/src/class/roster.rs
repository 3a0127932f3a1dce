//! Who handed in what.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File, FileType};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::tree;
use format::checksum::Checksum;

/// Moodle names a student's folder `NAME_ID_assignsubmission_file`, or starts each file so.
const MOODLE: &str = "_assignsubmission_";
const MOODLE_FILES: &str = "_assignsubmission_file";

pub struct Submission {
    pub name: OsString,
    /// Each file or folder, and its path in the student's own folder.
    parts: Vec<(PathBuf, PathBuf)>,
}

/// One for each entry of `folder`, by name. `ignored` are real paths.
pub fn list(folder: &Path, ignored: &[PathBuf]) -> io::Result<Vec<Submission>> {
    let mut class: BTreeMap<OsString, Vec<(PathBuf, PathBuf)>> = BTreeMap::new();
    for path in entries(folder)?.into_iter().filter(|path| !is_among(path, ignored)) {
        let Submission { mut name, mut parts } = Submission::at(&path);
        // Unlike a path that the user names, an entry of the class may be a student's link.
        parts[0].0 = path.clone();
        let text = name.to_string_lossy().into_owned();
        if let Some((student, file)) =
            text.split_once(&format!("{MOODLE_FILES}_")).filter(|_| path.is_file())
        {
            (name, parts[0].1) = (format!("{student}{MOODLE_FILES}").into(), file.into());
        }
        class.entry(name).or_default().extend(parts);
    }
    // Moodle adds an entry for the text that a student typed beside the files.
    let names: Vec<String> = class.keys().map(|name| name.to_string_lossy().into()).collect();
    class.retain(|name, _| match name.to_string_lossy().split_once(MOODLE) {
        Some((student, kind)) if !kind.starts_with("file") => {
            !names.iter().any(|other| other.starts_with(&format!("{student}{MOODLE_FILES}")))
        }
        _ => true,
    });
    Ok(class.into_iter().map(|(name, parts)| Submission { name, parts }).collect())
}

/// Where an unpacked class starts: the teacher may have zipped the folder that holds it.
pub fn class_folder(unpacked: &Path) -> io::Result<PathBuf> {
    Ok(match &entries(unpacked)?[..] {
        [only] if only.is_dir() && !only.to_string_lossy().contains(MOODLE) => only.clone(),
        _ => unpacked.to_owned(),
    })
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths: io::Result<Vec<_>> = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths?;
    paths.retain(|path| !tree::is_clutter(path));
    paths.sort();
    Ok(paths)
}

fn is_among(path: &Path, real_paths: &[PathBuf]) -> bool {
    path.canonicalize().is_ok_and(|real| real_paths.contains(&real))
}

impl Submission {
    /// A file or a folder.
    pub fn at(path: &Path) -> Self {
        let real = path.canonicalize().unwrap_or_default();
        let name = path.file_name().or(real.file_name()).unwrap_or(path.as_os_str()).to_owned();
        let inside = if path.is_dir() { PathBuf::new() } else { name.clone().into() };
        Self { name, parts: vec![(path.canonicalize().unwrap_or(path.to_owned()), inside)] }
    }

    pub fn copy_into(&self, folder: &Path, ignored: &[PathBuf]) -> io::Result<()> {
        self.each_entry(ignored, |from, kind, to| tree::copy(from, kind, &folder.join(to)))
    }

    /// Of its names and contents, after `start`. Dates are left out, as each download changes them.
    pub fn checksum(&self, start: Checksum, ignored: &[PathBuf]) -> io::Result<Checksum> {
        let mut checksum = start;
        self.each_entry(ignored, |from, kind, to| {
            checksum = checksum.and(to.as_os_str().as_encoded_bytes()).and(b"\0");
            let Some(file) = kind.is_file().then(|| File::open(from)) else { return Ok(()) };
            let mut file = BufReader::new(file?);
            while let length @ 1.. = file.fill_buf()?.len() {
                checksum = checksum.and(file.buffer());
                file.consume(length);
            }
            Ok(())
        })?;
        Ok(checksum)
    }

    fn each_entry(
        &self,
        ignored: &[PathBuf],
        mut visit: impl FnMut(&Path, FileType, &Path) -> io::Result<()>,
    ) -> io::Result<()> {
        for (from, to) in &self.parts {
            let kind = fs::symlink_metadata(from)?.file_type();
            if kind.is_symlink() {
                return Err(io::Error::other("the submission is a link, which is never followed"));
            }
            visit(from, kind, to)?;
            if kind.is_dir() {
                let is_skipped = |path: &Path| path.ends_with(".git") || is_among(path, ignored);
                for (path, kind) in tree::walk(from, is_skipped)? {
                    visit(&from.join(&path), kind, &to.join(path))?;
                }
            }
        }
        Ok(())
    }
}
