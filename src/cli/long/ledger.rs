//! The record of how far a search has come, and its file.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::cli::progress::{self, Meter};
use crate::cli::{Error, figures, files, messages};
use crate::format::stored::{Checkpoint, Job, Mode, Standing, State, shard_name};
use crate::format::stream::Note;
use crate::lock::lock;
use crate::search::{End, Progress, Watch};

/// Where a checkpoint is saved, and how often.
#[derive(Clone, Copy)]
pub struct Store<'a> {
    pub path: &'a Path,
    pub interval: Duration,
}

pub struct Ledger<'a> {
    /// A shard without one still needs the route and the totals.
    pub store: Option<Store<'a>>,
    meter: Option<Meter>,
    page: Mutex<Page>,
}

pub struct Page {
    /// At all times a sound place to resume from.
    pub checkpoint: Checkpoint,
    /// The nodes of the last report, even if that was no place to resume from.
    pub nodes: Option<u64>,
    /// How the last save went.
    pub saved: Result<(), Error>,
    saved_at: Instant,
}

impl<'a> Ledger<'a> {
    /// Takes up the stored search if there is one. Saves at once, to show that it can.
    pub fn open(job: &Job, store: Option<Store<'a>>) -> Result<Self, Error> {
        let stored = store.map(|store| load(store.path, job)).transpose()?.flatten();
        let checkpoint = stored.unwrap_or_else(|| Checkpoint::new(job.clone()));
        if let Some(Store { path, .. }) = store {
            if checkpoint.standing.state == State::Unfinished {
                files::replace(path, &checkpoint.to_bytes())?;
            }
            announce(path, &checkpoint);
        }
        let meter = progress::is_seen().then(|| Meter::start(job.query.at_most));
        let page = Page { checkpoint, nodes: None, saved: Ok(()), saved_at: Instant::now() };
        Ok(Self { store, meter, page: Mutex::new(page) })
    }

    pub fn page(&self) -> MutexGuard<'_, Page> {
        lock(&self.page)
    }

    pub fn save(&self, page: &mut Page) {
        if let Some(store) = self.store {
            page.saved = files::replace(store.path, &page.checkpoint.to_bytes());
            page.saved_at = Instant::now();
        }
    }

    /// A full disk may be cleared before the next save, so the search goes on.
    fn save_midway(&self, page: &mut Page) {
        let was_saved = page.saved.is_ok();
        self.save(page);
        if was_saved && let Err(Error { message: Some(cause), .. }) = &page.saved {
            let _hidden = progress::hide();
            messages::report(format_args!("warning: the search goes on unsaved: {cause}"));
        }
    }
}

impl Watch for Ledger<'_> {
    fn observe(&self, progress: &Progress) {
        self.meter.as_ref().inspect(|meter| meter.observe(progress));
        let page = &mut *self.page();
        page.nodes = Some(progress.nodes);
        let is_due = self.store.is_some_and(|store| page.saved_at.elapsed() >= store.interval);
        let is_over = matches!(progress.end, Some(End::Complete(_) | End::Enough))
            || progress.solutions >= page.checkpoint.job.query.at_most;
        if is_over {
            page.checkpoint.standing.route = Some((progress.bookmark)().route);
        } else if is_due || progress.end.is_some() {
            page.checkpoint.move_to((progress.bookmark)());
            if is_due {
                self.save_midway(page);
            }
        }
    }
}

/// An empty file counts as none, so that `mktemp` can name it.
fn load(path: &Path, job: &Job) -> Result<Option<Checkpoint>, Error> {
    let name = messages::escaped(path);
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
    let cause = match Checkpoint::read(file) {
        Err(Note { line, text }) => format!("{name}:{line}: {text}"),
        Ok(checkpoint) => match mismatch(&checkpoint.job, job) {
            None => return Ok(Some(checkpoint)),
            Some(mismatch) => format!("{name}: this checkpoint is for {mismatch}"),
        },
    };
    Err(Error::new(format!("{cause}; the file is left as it is")))
}

fn mismatch(stored: &Job, job: &Job) -> Option<String> {
    if stored.puzzle != job.puzzle {
        Some("another problem".into())
    } else if stored.query != job.query {
        Some(format!("another question: '{}', not '{}'", stored.query, job.query))
    } else if stored.shard != job.shard {
        Some(format!("shard {}, not {}", shard_name(stored.shard), shard_name(job.shard)))
    } else {
        None
    }
}

fn announce(path: &Path, checkpoint: &Checkpoint) {
    let Standing { state, solutions, nodes, ref route } = checkpoint.standing;
    let name = messages::escaped(path);
    if state != State::Unfinished {
        messages::report(format_args!(
            "{name}: this search is over, and its answer follows; remove the file to search again"
        ));
    } else if route.is_some() {
        let is_relisted = checkpoint.job.query.mode == Mode::All && solutions > 0;
        messages::report(format_args!(
            "{name}: resuming after {nodes} nodes and {}{}",
            figures::solutions(solutions),
            if is_relisted { "; the list starts again from the first" } else { "" }
        ));
    }
}
