//! An exclusive lock between processes, which the system releases when its holder dies.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

/// Holds a lock on an empty file of its own, and removes that file when dropped.
pub struct FileLock {
    path: PathBuf,
    _file: File,
}

impl FileLock {
    /// Returns `None`, without waiting, if the lock is already held.
    pub fn try_acquire(path: PathBuf) -> io::Result<Option<Self>> {
        Ok(open_locked(&path)?.map(|file| Self { path, _file: file }))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // A lock file that stays behind is harmless, because the next holder reuses it.
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(unix)]
fn open_locked(path: &std::path::Path) -> io::Result<Option<File>> {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

    loop {
        let mut options = File::options();
        let file = options.write(true).create(true).custom_flags(libc::O_NOFOLLOW).open(path)?;
        // SAFETY: `flock` takes no pointer, and `file` keeps the descriptor open.
        if unsafe { libc::flock(file.as_raw_fd(), libc::LOCK_EX | libc::LOCK_NB) } != 0 {
            let error = io::Error::last_os_error();
            return match error.raw_os_error() {
                Some(libc::EWOULDBLOCK) => Ok(None),
                // Some cluster file systems have no locks, and must still hold checkpoints.
                Some(libc::ENOSYS | libc::ENOLCK | libc::EOPNOTSUPP) => Ok(Some(file)),
                _ => Err(error),
            };
        }
        // The previous holder may have removed the file between our `open` and our `flock`.
        let locked = file.metadata()?;
        if fs::metadata(path)
            .is_ok_and(|now| (now.dev(), now.ino()) == (locked.dev(), locked.ino()))
        {
            return Ok(Some(file));
        }
    }
}

#[cfg(windows)]
fn open_locked(path: &std::path::Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    match options.write(true).create(true).truncate(false).share_mode(FILE_SHARE_DELETE).open(path)
    {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}
