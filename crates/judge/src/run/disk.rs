//! Limits the disk space of a submission, which could otherwise leave none for the others.

use std::path::Path;
use std::{fs, io};

/// The most that a submission's folders may hold, in bytes.
pub const MAX_DISK_BYTES: u64 = 1 << 30;
/// Every entry counts for at least this many bytes, which also limits the number of entries.
const MIN_ENTRY_BYTES: u64 = 16 << 10;

/// Whether the folders hold more than [`MAX_DISK_BYTES`]. A folder that cannot be listed could hide
/// any amount, so it counts as too much.
pub fn is_over_quota(folders: &[&Path]) -> bool {
    let mut pending: Vec<_> = folders.iter().map(|folder| folder.to_path_buf()).collect();
    let mut total = 0_u64;
    while total <= MAX_DISK_BYTES
        && let Some(path) = pending.pop()
    {
        let measured = fs::symlink_metadata(&path).and_then(|metadata| {
            total = total.saturating_add(metadata.len().max(MIN_ENTRY_BYTES));
            if metadata.is_dir() {
                for entry in fs::read_dir(&path)? {
                    pending.push(entry?.path());
                }
            }
            Ok(())
        });
        // The program is still running, and may have removed or replaced the entry.
        let has_changed = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
        };
        if measured.is_err_and(|error| !has_changed(&error)) {
            return true;
        }
    }
    total > MAX_DISK_BYTES
}
