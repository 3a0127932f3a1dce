//! Lists and copies the files of a submission. Links are never followed.

use std::fs::{self, File, FileType};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use format::text::escape;

const MAX_ENTRIES: usize = 100_000;
/// What tools leave in a project. Such folders may hold programs, but not the student's.
const CLUTTER: [&str; 7] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "venv", "deps", "Thumbs.db"];

pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || CLUTTER.iter().any(|&clutter| name == clutter)
}

/// Every entry below `root`, relative to it: the shallowest first, then by name.
pub fn walk(
    root: &Path,
    is_skipped: impl Fn(&Path) -> bool,
) -> io::Result<Vec<(PathBuf, FileType)>> {
    let (mut entries, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            if is_skipped(&entry.path()) {
                continue;
            } else if entries.len() == MAX_ENTRIES {
                return Err(io::Error::other(format!("more than {MAX_ENTRIES} files")));
            }
            let (path, kind) = (folder.join(entry.file_name()), entry.file_type()?);
            folders.extend(kind.is_dir().then(|| path.clone()));
            entries.push((path, kind));
        }
    }
    entries.sort_by_cached_key(|(path, _)| (path.components().count(), path.clone()));
    Ok(entries)
}

/// The ordinary files below `root`, without clutter, in the order of [`walk`].
pub fn files(root: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = walk(root, is_clutter)?.into_iter();
    Ok(entries.filter(|(_, kind)| kind.is_file()).map(|(path, _)| path).collect())
}

/// Copies one entry. A link is kept only if it cannot lead out of its folder.
pub fn copy(from: &Path, kind: FileType, to: &Path) -> io::Result<()> {
    if kind.is_dir() {
        fs::create_dir_all(to)?;
    } else if kind.is_file() {
        // `fs::copy` would keep a read-only file so.
        io::copy(&mut File::open(from)?, &mut File::create(to)?)?;
        make_runnable(to)?;
    } else if let Ok(target) = fs::read_link(from)
        && target.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    {
        #[cfg(unix)]
        std::os::unix::fs::symlink(target, to)?;
    }
    Ok(())
}

/// Whether `path` is an ordinary file in `folder`, or a link that ends at one.
pub fn is_file_within(folder: &Path, path: &Path) -> bool {
    let real = folder.join(path).canonicalize().ok().zip(folder.canonicalize().ok());
    real.is_some_and(|(file, folder)| file.starts_with(folder) && file.is_file())
}

/// Writes a new file in the place of whatever is at `path`, which a build may have made a link.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _ = fs::remove_file(path);
    File::create_new(path)?.write_all(bytes)
}

/// Archives and Windows lose the bit that lets a script run, so every file gets it.
pub fn make_runnable(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755));
    #[cfg(not(unix))]
    return fs::metadata(path).map(drop);
}

/// The first bytes of a file, or nothing if it cannot be read.
pub fn head(path: &Path, bytes: u64) -> Vec<u8> {
    let mut head = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(bytes).read_to_end(&mut head));
    head
}

pub fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A path as a message may show it.
pub fn shown(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}

/// The extension of a path, in small letters.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
