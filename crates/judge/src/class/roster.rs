//! Lists who handed in what, in a plain folder or in the download of Moodle, VPL or Canvas.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File, FileType};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::tree::{self, file_name};
use format::checksum::Checksum;

/// Moodle names a student's folder `NAME_ID_assignsubmission_file`, or starts each file's name so.
const MOODLE: &str = "_assignsubmission_";
const MOODLE_FILES: &str = "_assignsubmission_file";
/// VPL names the folder of each version by its date. Here, `0` stands for any digit.
const VPL_DATE: &str = "0000-00-00-00-00-00";
/// The files that VPL adds beside the students' folders, in small letters.
const VPL_REPORTS: [&str; 2] = ["report.txt", "errors.txt"];

pub struct Submission {
    pub name: OsString,
    parts: Vec<Part>,
}

/// A file or a folder that belongs to a submission.
struct Part {
    from: PathBuf,
    /// The path of this file or folder in the copy of the submission.
    to: PathBuf,
}

/// The submissions in `folder`, sorted by name. `ignored` are real paths.
pub fn list(folder: &Path, ignored: &[PathBuf]) -> io::Result<Vec<Submission>> {
    let mut paths = entries(folder)?;
    paths.retain(|path| !is_among(path, ignored));
    if paths.iter().any(|path| latest_vpl_version(path).is_some()) {
        paths.retain(|path| !VPL_REPORTS.contains(&file_name(path).to_lowercase().as_str()));
    }
    let names: Vec<String> = paths.iter().map(|path| file_name(path)).collect();
    // Canvas gives each file its own number, which tells its names from `tp_2024_2025_ann.c`.
    let canvas_numbers: Vec<&str> =
        names.iter().filter_map(|name| Some(canvas_file(name)?.number)).collect();
    let is_canvas = 2 * canvas_numbers.len() > names.len()
        && BTreeSet::from_iter(&canvas_numbers).len() == canvas_numbers.len();

    let mut class: BTreeMap<OsString, Vec<Part>> = BTreeMap::new();
    for (path, name) in paths.into_iter().zip(&names) {
        let own_name = path.file_name().unwrap_or_default().to_owned();
        let (student, part) = if path.is_dir() {
            (own_name, Part { from: latest_vpl_version(&path).unwrap_or(path), to: PathBuf::new() })
        } else if let Some((student, file)) = name.split_once(&format!("{MOODLE_FILES}_")) {
            (format!("{student}{MOODLE_FILES}").into(), Part { from: path, to: file.into() })
        } else if let Some(file) = canvas_file(name).filter(|_| is_canvas) {
            let student = OsString::from(file.student);
            let original = without_canvas_counter(file.name);
            let is_taken =
                class.get(&student).into_iter().flatten().any(|part| part.to == original);
            (student, Part { from: path, to: if is_taken { file.name.into() } else { original } })
        } else {
            (own_name.clone(), Part { from: path, to: own_name.into() })
        };
        class.entry(student).or_default().push(part);
    }
    // Moodle adds an entry for the text that a student typed beside the files.
    class.retain(|name, _| match name.to_string_lossy().split_once(MOODLE) {
        Some((student, kind)) if !kind.starts_with("file") => {
            !names.iter().any(|other| other.starts_with(&format!("{student}{MOODLE_FILES}")))
        }
        _ => true,
    });
    Ok(class.into_iter().map(|(name, parts)| Submission { name, parts }).collect())
}

/// The participant's number in the name of a submission from Moodle.
pub fn moodle_number(name: &str) -> Option<u64> {
    name.split_once(MOODLE)?.0.rsplit('_').next()?.parse().ok()
}

/// The newest version in a student's folder from VPL, which holds `DATE/` and `DATE.ceg/` only.
fn latest_vpl_version(student: &Path) -> Option<PathBuf> {
    let shape = |path: &Path| file_name(path).replace(|digit: char| digit.is_ascii_digit(), "0");
    let mut versions = entries(student).ok().filter(|_| !student.is_symlink())?;
    versions.retain(|path| shape(path).strip_suffix(".ceg") != Some(VPL_DATE));
    versions.iter().all(|path| shape(path) == VPL_DATE).then(|| versions.pop())?
}

/// The parts of a name from Canvas: `NAME[_LATE]_USERID_FILEID_filename`.
struct CanvasFile<'a> {
    /// `NAME_USERID`.
    student: String,
    number: &'a str,
    name: &'a str,
}

fn canvas_file(name: &str) -> Option<CanvasFile<'_>> {
    let is_number = |word: &str| word.len() >= 2 && word.bytes().all(|byte| byte.is_ascii_digit());
    let (student, rest) = name.split_once('_')?;
    let rest = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest);
    let [user, number, name] = rest.splitn(3, '_').collect::<Vec<_>>()[..] else { return None };
    let is_file_name = !name.trim_matches('.').is_empty();
    (is_number(user) && is_number(number) && is_file_name).then(|| CanvasFile {
        student: format!("{student}_{user}"),
        number,
        name,
    })
}

/// Canvas renames a file that is handed in again, as in `plateau-2.h`, which breaks an `#include`.
fn without_canvas_counter(name: &str) -> PathBuf {
    let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
    match stem.rsplit_once('-') {
        Some((start, counter)) if !start.is_empty() && counter.parse::<u8>().is_ok() => {
            format!("{start}{extension}").into()
        }
        _ => name.into(),
    }
}

/// Where an unpacked class starts: the teacher may have zipped the folder that holds it.
pub fn class_folder(unpacked: &Path) -> io::Result<PathBuf> {
    Ok(match &entries(unpacked)?[..] {
        [only] if only.is_dir() && !is_students_folder(only) => only.clone(),
        _ => unpacked.to_owned(),
    })
}

fn is_students_folder(path: &Path) -> bool {
    file_name(path).contains(MOODLE) || latest_vpl_version(path).is_some()
}

/// The sorted paths in a folder, without clutter.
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
    /// The file or folder that the user names. Unlike an entry of a class, it may be a link.
    pub fn at(path: &Path) -> Self {
        let real = path.canonicalize().unwrap_or_default();
        let name = path.file_name().or(real.file_name()).unwrap_or(path.as_os_str()).to_owned();
        let to = if path.is_dir() { PathBuf::new() } else { name.clone().into() };
        Self {
            name,
            parts: vec![Part { from: path.canonicalize().unwrap_or(path.to_owned()), to }],
        }
    }

    pub fn copy_into(&self, folder: &Path, ignored: &[PathBuf]) -> io::Result<()> {
        self.each_entry(ignored, |from, kind, to| tree::copy(from, kind, &folder.join(to)))
    }

    /// Adds the names and contents of the files to `start`. Dates are left out, because each
    /// download changes them.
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

    /// Visits each file and folder, with its real path, its type and its path in the copy.
    fn each_entry(
        &self,
        ignored: &[PathBuf],
        mut visit: impl FnMut(&Path, FileType, &Path) -> io::Result<()>,
    ) -> io::Result<()> {
        for Part { from, to } in &self.parts {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Scratch;

    /// The submissions of a class with these files, as `STUDENT: FILE FILE`.
    fn class_of(files: &[&str]) -> Vec<String> {
        let folder = Scratch::new().unwrap();
        for path in files.iter().map(|file| folder.path().join(file)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let describe = |submission: &Submission| {
            let copy = Scratch::new().unwrap();
            submission.copy_into(copy.path(), &[]).unwrap();
            let files: Vec<_> =
                tree::files(copy.path()).unwrap().iter().map(|it| tree::shown(it)).collect();
            format!("{}: {}", submission.name.display(), files.join(" "))
        };
        list(folder.path(), &[]).unwrap().iter().map(describe).collect()
    }

    #[test]
    fn the_latest_version_from_vpl_is_taken() {
        let class = class_of(&[
            "Lee Ann 7 ann/2024-03-01-10-00-00/first.c",
            "Lee Ann 7 ann/2024-03-02-09-00-00/last.c",
            "Lee Ann 7 ann/2024-03-02-09-00-00.ceg/execution.txt",
            "Report.txt",
        ]);
        assert_eq!(class, ["Lee Ann 7 ann: last.c"]);
    }

    #[test]
    fn the_flat_files_of_canvas_are_grouped_by_student() {
        let files = ["ann_41_901_main.c", "ann_41_902_my_board-2.h", "bob_LATE_42_903_tp.py"];
        assert_eq!(class_of(&files), ["ann_41: main.c my_board.h", "bob_42: tp.py"]);
        assert_eq!(class_of(&["tp_2024_2025_ann.c", "tp_2024_2025_bob.c"]).len(), 2);
    }
}
