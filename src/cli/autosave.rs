//! A file that a long search replaces again and again, and resumes from.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::files::{self, OutputFile};
use super::{Error, messages, progress};
use format::Note;
use search::lock::lock;

/// The next save waits at least this many times as long as the last one took, so that saving never
/// takes much of the time.
const PAUSE_FACTOR: u32 = 8;

pub struct Autosave {
    file: OutputFile,
    /// The least time between two saves that wait until they are [due](Self::is_due).
    interval: Duration,
    /// When the last save ended, and how long it took.
    last_save: Mutex<(Instant, Duration)>,
    /// Whether the last save failed, so that a series of failures gives one warning.
    is_failing: AtomicBool,
}

impl Autosave {
    /// Locks the file. The caller must read what it holds before the first save.
    pub fn lock(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            file: OutputFile::lock(path)?,
            interval: Duration::ZERO,
            last_save: Mutex::new((Instant::now(), Duration::ZERO)),
            is_failing: AtomicBool::new(false),
        })
    }

    /// Sets the time between saves.
    pub fn every(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// Whether it is time for the next save.
    pub fn is_due(&self) -> bool {
        let (ended, duration) = *lock(&self.last_save);
        ended.elapsed() >= self.interval.max(PAUSE_FACTOR * duration)
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Reads the checkpoint that the file holds, and refuses it if `mismatch` names another job.
    /// An empty file counts as no checkpoint, so that `mktemp` can name it.
    pub fn read_checkpoint<T>(
        &self,
        read: fn(File) -> Result<T, Note>,
        mismatch: impl Fn(&T) -> Option<String>,
    ) -> Result<Option<T>, Error> {
        let (path, name) = (self.path(), messages::escaped(self.path()));
        match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(Error::io(path, &error)),
            Ok(metadata) if !metadata.is_file() => {
                return Err(Error::new(format!("{name}: a checkpoint must be an ordinary file")));
            }
            Ok(metadata) if metadata.len() == 0 => return Ok(None),
            Ok(_) => {}
        }
        let file = File::open(path).map_err(|error| Error::io(path, &error))?;
        let checkpoint = read(file).map_err(|Note { line, text }| {
            Error::new(format!("{name}:{line}: {text}; the file is left as it is"))
        })?;
        match mismatch(&checkpoint) {
            None => Ok(Some(checkpoint)),
            Some(job) => Err(files::refusal(path, &format!("this checkpoint is for {job}"))),
        }
    }

    pub fn save(&self, bytes: &[u8]) -> Result<(), Error> {
        self.file.replace(bytes).inspect(|()| self.is_failing.store(false, Relaxed))
    }

    /// Saves what `contents` returns. The time that `contents` takes counts as part of the save.
    pub fn save_with(&self, contents: &dyn Fn() -> Result<Vec<u8>, Error>) -> Result<(), Error> {
        let started = Instant::now();
        let saved = contents().and_then(|bytes| self.save(&bytes));
        *lock(&self.last_save) = (Instant::now(), started.elapsed());
        saved
    }

    /// Reports a save that failed during the search. The search goes on, because a full disk may
    /// be cleared before the next save.
    pub fn warn_if_failed(&self, saved: Result<(), Error>) {
        if let Err(Error { message: Some(cause), .. }) = saved
            && !self.is_failing.swap(true, Relaxed)
        {
            let _hidden = progress::hide();
            messages::report(format_args!("warning: the search goes on unsaved: {cause}"));
        }
    }
}
