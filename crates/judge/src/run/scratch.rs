//! Temporary folders for other people's programs.

use std::io;
use std::path::{Path, PathBuf};

use temp_dir::TempDir;

/// A new folder that only its owner can open, and that is removed when this value is dropped.
pub struct Scratch {
    /// The path is absolute, because programs run in other folders than ours.
    path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let folder = TempDir::with_prefix("solveur-")?;
        set_owner_only(folder.path())?;
        Ok(Self { path: std::path::absolute(folder.path())?, _folder: folder })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    /// A program may have taken the permissions from its folders, which would prevent their
    /// removal. They are restored first, without following links.
    fn drop(&mut self) {
        let mut pending = vec![self.path.clone()];
        while let Some(folder) = pending.pop() {
            let _ = set_owner_only(&folder);
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            pending.extend(folders.map(|entry| entry.path()));
        }
    }
}

#[cfg(unix)]
fn set_owner_only(folder: &Path) -> io::Result<()> {
    std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

/// On Windows, each user already has a private temporary folder.
#[cfg(not(unix))]
fn set_owner_only(_: &Path) -> io::Result<()> {
    Ok(())
}
