//! This module protects existing files from the commands that write output files.
//!
//! An existing file is replaced only if it is empty or of the kind that the command writes
//! ([`check_kind`]), only by one run at a time ([`OutputFile`]), and never by half ([`replace`]).

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::{Arguments, Error, Flag, Output, input, messages};
use sys::file_lock::FileLock;
use sys::signals;

/// The most symbolic links that are followed in a row, which is also the limit of Linux.
const MAX_LINKS: usize = 40;
/// How much of an existing file is read to tell its kind.
const INSPECTED_BYTES: u64 = 1 << 20;
/// How much of a file's name is repeated in the names of its lock and its drafts, in bytes.
const MAX_STEM_BYTES: usize = 200;

/// A file that this run alone may write, until the value is dropped. Open it before any work.
pub struct OutputFile {
    path: PathBuf,
    _lock: Option<FileLock>,
}

impl OutputFile {
    /// Locks a file, and refuses it as [`check_kind`] does. The file is neither made nor changed.
    pub fn open(
        path: impl AsRef<Path>,
        kind: &str,
        is_kind: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Self, Error> {
        let file = Self::lock(path.as_ref())?;
        check_kind(path, kind, is_kind).map(|()| file)
    }

    /// Locks a file whose caller reads it whole, and so checks its kind by itself. Removes the
    /// drafts that a killed run left.
    pub fn lock(path: &Path) -> Result<Self, Error> {
        let unlocked = Self { path: path.to_owned(), _lock: None };
        let is_special = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
        let Some(target) = resolve(path).filter(|_| !is_special) else { return Ok(unlocked) };
        // The lock has a file of its own, because each replacement makes the output a new file.
        match FileLock::try_acquire(hidden_sibling(&target, "lock")) {
            Ok(Some(lock)) => {
                let _ = (0..).try_for_each(|number| fs::remove_file(draft_path(&target, number)));
                Ok(Self { _lock: Some(lock), ..unlocked })
            }
            Ok(None) => Err(refusal(path, "a running solveur is already writing this file")),
            // No run can replace a file in a read-only folder, but one may still write into it.
            Err(error)
                if error.kind() == ErrorKind::PermissionDenied
                    && !hidden_sibling(&target, "lock").exists() =>
            {
                Ok(unlocked)
            }
            Err(error) => Err(Error::io(path, &error)),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn replace(&self, bytes: &[u8]) -> Result<(), Error> {
        replace(&self.path, bytes)
    }
}

/// Refuses an existing file unless it is empty or `is_kind` accepts its first mebibyte. `kind`
/// names what the command writes, with its article: "a class report".
pub fn check_kind(
    path: impl AsRef<Path>,
    kind: &str,
    is_kind: impl FnOnce(&[u8]) -> bool,
) -> Result<(), Error> {
    let (path, mut start) = (path.as_ref(), Vec::new());
    if !has_contents(path) {
        return Ok(());
    }
    let read = File::open(path).and_then(|file| file.take(INSPECTED_BYTES).read_to_end(&mut start));
    read.map_err(|error| Error::io(path, &error))?;
    if is_kind(&start) {
        Ok(())
    } else {
        Err(refusal(path, &format!("it exists and is not {kind}")))
    }
}

/// The error for an output file that must not be touched.
pub fn refusal(path: &Path, cause: &str) -> Error {
    Error::new(format!("{}: {cause}; the file is left as it is", messages::escaped(path)))
}

/// Whether replacing a file would lose something. Devices, FIFOs and open descriptors are only
/// added to.
pub fn has_contents(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
        && resolve(path).is_some()
}

/// Gives a file new contents atomically, through symbolic links and with the same permissions.
///
/// Devices, FIFOs and open descriptors such as `/dev/stdout` are simply written to.
pub fn replace(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    try_replace(path, bytes).map_err(|error| Error::io(path, &error))
}

/// Writes a configuration to a file, or to standard output if the file is absent or `-`.
pub fn deliver(text: &[u8], file: Option<&OsStr>, output: &mut Output) -> Result<(), Error> {
    match file.filter(|&file| file != "-") {
        Some(file) => OutputFile::open(file, "one configuration", is_configuration)?.replace(text),
        None => output.send(text),
    }
}

/// Whether a file has the form of a configuration, whatever its rules and the names of its colours:
/// `ROWS COLS` or `pyramid ROWS`, and then one line for each cell.
fn is_configuration(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let lines = text.trim_start_matches('\u{feff}').lines();
    let words = lines.map(|line| line.split('#').next().unwrap_or_default().split_whitespace());
    let mut lines = words.map(Vec::from_iter).filter(|words| !words.is_empty());
    let number = |word: &str| word.parse::<i32>().ok().map(i64::from);
    let (sides, rows, cols) = match lines.next().as_deref() {
        Some(&["pyramid", rows]) => (3, number(rows), number(rows)),
        Some(&[rows, cols]) => (4, number(rows), number(cols)),
        _ => return false,
    };
    let Some((rows, cols)) = rows.zip(cols) else { return false };
    let mut pieces: Vec<_> = lines.collect();
    let is_cut = start.len() as u64 == INSPECTED_BYTES;
    pieces.pop_if(|_| is_cut);
    let is_piece = |words: &Vec<&str>| match words.get(sides..) {
        Some([row, col]) => number(row).and(number(col)).is_some(),
        position => position.is_some_and(<[_]>::is_empty),
    };
    pieces.iter().all(is_piece) && (is_cut || rows * cols == pieces.len() as i64)
}

/// Whether two paths lead to one ordinary file.
pub fn are_one(one: &OsStr, other: &OsStr) -> bool {
    let place = |path| fs::canonicalize(path).ok().filter(|place| place.is_file());
    place(one).is_some_and(|one| Some(one) == place(other))
}

/// Refuses a flag that would write over one of the operands, or over standard input.
pub fn spare_the_input(arguments: &Arguments, flag: &Flag) -> Result<(), Error> {
    let Some(path) = arguments.value(flag) else { return Ok(()) };
    let source = |input| if input == "-" { OsStr::new("/dev/stdin") } else { input };
    if input::paths(arguments.operands()).any(|input| are_one(path, source(input))) {
        let name = messages::escaped(path);
        return Err(Error::new(format!("{name}: {} would overwrite the input", flag.name)));
    }
    Ok(())
}

fn try_replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opening it also refuses a read-only file, which renaming would not.
    let existing = match File::options().append(true).open(path) {
        Ok(file) => Some((file.metadata()?, file)),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    match (existing, resolve(path)) {
        (Some((metadata, _)), Some(target)) if metadata.is_file() => {
            swap_in(&target, bytes, Some(metadata.permissions()))
        }
        (Some((_, mut file)), _) => file.write_all(bytes),
        (None, Some(target)) => swap_in(&target, bytes, None),
        (None, None) => Err(ErrorKind::NotFound.into()),
    }
}

/// Where a chain of links ends, even if nothing is there yet, unless it ends at a descriptor.
fn resolve(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = path.parent()?;
        let is_descriptors =
            |real: PathBuf| real.starts_with("/proc") || real.starts_with("/dev/fd");
        if folder.canonicalize().is_ok_and(is_descriptors) {
            return None;
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Some(path),
        }
    }
    None
}

fn swap_in(target: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    // No signal must leave the draft behind, not even the one that `ulimit -f` sends.
    let _guard = signals::Guard::install();
    let (draft, mut file) = create_beside(target)?;
    let swapped = permissions
        .map_or(Ok(()), |permissions| file.set_permissions(permissions))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&draft, target));
    if swapped.is_err() {
        let _ = fs::remove_file(&draft);
    }
    swapped
}

fn create_beside(target: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = 0;
    loop {
        let draft = draft_path(target, number);
        match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|file| (draft, file)),
        }
    }
}

fn draft_path(target: &Path, number: u32) -> PathBuf {
    hidden_sibling(target, &format!("draft-{number}"))
}

/// `.NAME.solveur-SUFFIX`, in the folder of the file `NAME`.
fn hidden_sibling(target: &Path, suffix: &str) -> PathBuf {
    let mut stem = target.file_name().unwrap_or_default().to_string_lossy().into_owned();
    while stem.len() > MAX_STEM_BYTES {
        stem.remove(0);
    }
    target.with_file_name(format!(".{stem}.solveur-{suffix}"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn named_colours_and_pyramids_are_configurations_and_notes_are_not() {
        assert!(is_configuration(b"1 1\n# rules\nfox/head red red red 0 0\n"));
        assert!(is_configuration(b"pyramid 1\n1 -2 3 -1 -1\n"));
        assert!(!is_configuration(b"1 1\nsix words that are only notes\n"));
        assert!(!is_configuration(b"pyramid 2\n1 -2 3 -1 -1\n"));
    }

    #[test]
    fn links_permissions_and_descriptors_survive() {
        let folder = std::env::temp_dir().join(format!("solveur-files-{}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        let (link, target) = (folder.join("link"), folder.join("target"));
        symlink("target", &link).unwrap();
        replace(&link, b"first").unwrap();
        fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
        let before = File::open(&target).unwrap();
        replace(&link, b"second").unwrap();
        assert_eq!(io::read_to_string(before).unwrap(), "first");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

        let open = File::options().append(true).open(&target).unwrap();
        replace(format!("/dev/fd/{}", open.as_raw_fd()), b", third").unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), "second, third");
        assert!(link.is_symlink() && replace(&folder, b"").is_err());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        fs::remove_dir_all(folder).unwrap();
    }
}
