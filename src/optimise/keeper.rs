//! The files that follow a run: its best board, and its checkpoint.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::answer::{Answer, score_in_words};
use super::settings::Settings;
use crate::cli::autosave::Autosave;
use crate::cli::{Error, messages};
use crate::stored::{Effort, OptimiserCheckpoint, Record, measure_name, shard_name};
use puzzle::Value;
use search::lock::lock;
use search::optimise::Snapshot;
use search::resumable::Completion;

/// After a write, a file rests for so many times as long as that took.
const REST: u32 = 8;

pub struct Keeper<'a> {
    settings: &'a Settings<'a>,
    best_file: Option<Autosave>,
    checkpoint_file: Option<Autosave>,
    /// Whether the checkpoint comes from an earlier run.
    pub is_resumed: bool,
    started: Instant,
    /// What earlier runs spent of this budget.
    pub spent_before: Effort,
    /// Their nodes under any budget.
    pub nodes_before: u64,
    nodes: AtomicU64,
    state: Mutex<State>,
}

struct State {
    checkpoint: OptimiserCheckpoint,
    score: usize,
    /// That of the board in the file of `--best`.
    written_score: Option<usize>,
    /// When the best board, the checkpoint and the beam's snapshot may next be written.
    best_due: Duration,
    checkpoint_due: Duration,
    snapshot_due: Duration,
}

impl<'a> Keeper<'a> {
    /// Takes up the checkpoint if there is one, and the board that `read_best` finds in the file of
    /// `--best`. Saves at once, to show that it can.
    pub fn open(
        settings: &'a Settings,
        first: Record,
        read_best: impl FnOnce(&Path) -> Result<Option<Vec<Value>>, Error>,
    ) -> Result<Self, Error> {
        let best_file = settings.best.map(Autosave::lock).transpose()?;
        let checkpoint_file =
            settings.checkpoint.map(|(path, _)| Autosave::lock(path)).transpose()?;
        let earlier = settings.best.map(read_best).transpose()?.flatten();
        let budget = Effort::new(settings.resources.time, settings.resources.limits().nodes);
        let stored = checkpoint_file.as_ref().map(|file| load(file, &first, budget));
        let stored = stored.transpose()?.flatten();
        let is_resumed = stored.is_some();
        let fresh = || OptimiserCheckpoint {
            record: first.clone(),
            budget,
            spent: Effort::default(),
            beam: None,
        };
        let checkpoint = stored.unwrap_or_else(fresh);
        let earlier = earlier.map(|faces| Record { faces, ..first.clone() });
        let keeper = Self {
            settings,
            best_file,
            checkpoint_file,
            is_resumed,
            started: Instant::now(),
            spent_before: checkpoint.spent,
            nodes_before: checkpoint.record.nodes,
            nodes: AtomicU64::new(0),
            state: Mutex::new(State {
                score: checkpoint.record.score(),
                checkpoint,
                written_score: earlier.as_ref().map(Record::score),
                best_due: Duration::ZERO,
                checkpoint_due: Duration::ZERO,
                snapshot_due: settings.checkpoint.map_or(Duration::MAX, |(_, interval)| interval),
            }),
        };
        earlier.iter().chain([&first]).for_each(|it| keeper.offer(it.score(), &it.faces));
        keeper.write_both().map(|()| keeper)
    }

    pub fn checkpoint(&self) -> OptimiserCheckpoint {
        lock(&self.state).checkpoint.clone()
    }

    /// The next heartbeat writes it.
    pub fn offer(&self, score: usize, faces: &[Value]) {
        let state = &mut *lock(&self.state);
        if score > state.score {
            state.score = score;
            state.checkpoint.record.faces.copy_from_slice(faces);
        }
    }

    /// Counts work, and writes what is due. The other threads go on meanwhile.
    pub fn beat(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        let (Ok(mut state), now) = (self.state.try_lock(), self.started.elapsed()) else { return };
        if let Some(file) = self.best_file.as_ref().filter(|_| now >= state.best_due) {
            file.warn_if_failed(self.write_best(&mut state));
        }
        if let Some(file) = self.checkpoint_file.as_ref().filter(|_| now >= state.checkpoint_due) {
            file.warn_if_failed(self.write_checkpoint(&mut state));
        }
    }

    /// True for one caller, who must then [`save`](Self::save).
    pub fn wants_snapshot(&self) -> bool {
        self.state.try_lock().is_ok_and(|mut state| {
            let is_due = self.started.elapsed() >= state.snapshot_due;
            state.snapshot_due = if is_due { Duration::MAX } else { state.snapshot_due };
            is_due
        })
    }

    pub fn save(&self, beam: Option<Snapshot>) {
        let (state, start) = (&mut *lock(&self.state), Instant::now());
        state.checkpoint.beam = beam;
        if let Some((file, interval)) = self.schedule().filter(|_| state.checkpoint.beam.is_some())
        {
            file.warn_if_failed(self.write_checkpoint(state));
            state.snapshot_due = self.after(interval, start);
        }
    }

    /// Writes both files a last time, when this run has taken so many nodes.
    pub fn finish(&self, completion: Completion, nodes: u64) -> Result<(), Error> {
        self.nodes.fetch_max(nodes, Relaxed);
        let mut state = lock(&self.state);
        state.checkpoint.record.completion = completion;
        state.checkpoint.beam.take_if(|_| completion != Completion::Unfinished);
        drop(state);
        self.write_both()
    }

    fn write_both(&self) -> Result<(), Error> {
        let state = &mut *lock(&self.state);
        self.write_best(state).and(self.write_checkpoint(state))
    }

    fn write_best(&self, state: &mut State) -> Result<(), Error> {
        let is_better = Some(state.score) > state.written_score;
        let Some(file) = self.best_file.as_ref().filter(|_| is_better) else { return Ok(()) };
        let (Record { puzzle, measure, faces, .. }, start) =
            (&state.checkpoint.record, Instant::now());
        let (answer, mut text) =
            (Answer { puzzle, measure: *measure, faces, score: state.score }, Vec::new());
        answer.write(&mut text, self.settings.style, self.settings.start.is_none())?;
        let written = file.save(&text);
        state.best_due = self.after(Duration::ZERO, start);
        written.map(|()| state.written_score = Some(state.score))
    }

    fn write_checkpoint(&self, state: &mut State) -> Result<(), Error> {
        let (nodes, start) = (self.nodes.load(Relaxed), Instant::now());
        let time = self.spent_before.time() + self.started.elapsed();
        state.checkpoint.spent = Effort::new(Some(time), self.spent_before.nodes + nodes);
        state.checkpoint.record.nodes = self.nodes_before + nodes;
        let Some((file, interval)) = self.schedule() else { return Ok(()) };
        let written = file.save(&state.checkpoint.to_bytes());
        // A wide beam saves by itself, and has a little longer to do so.
        let grace = if state.checkpoint.beam.is_some() { interval / 4 } else { Duration::ZERO };
        state.checkpoint_due = self.after(interval.saturating_add(grace), start);
        written
    }

    /// The checkpoint's file, and the time between saves.
    fn schedule(&self) -> Option<(&Autosave, Duration)> {
        self.checkpoint_file.as_ref().zip(self.settings.checkpoint.map(|(_, interval)| interval))
    }

    /// When a write that began at `start` may be made again.
    fn after(&self, interval: Duration, start: Instant) -> Duration {
        self.started.elapsed().saturating_add(interval.max(REST * start.elapsed()))
    }
}

/// Other limits, or limits that are used up, start a new budget.
fn load(
    file: &Autosave,
    job: &Record,
    budget: Effort,
) -> Result<Option<OptimiserCheckpoint>, Error> {
    let mismatch = |OptimiserCheckpoint { record, .. }: &OptimiserCheckpoint| {
        if record.puzzle != job.puzzle {
            Some("another problem".into())
        } else if record.measure != job.measure {
            Some(format!("--measure {}", measure_name(record.measure)))
        } else if record.shard != job.shard {
            Some(format!("shard {}, not {}", shard_name(record.shard), shard_name(job.shard)))
        } else {
            None
        }
    };
    let Some(mut stored) = file.read_checkpoint(OptimiserCheckpoint::read, mismatch)? else {
        return Ok(None);
    };
    let record = &mut stored.record;
    let news = if record.completion == Completion::Found {
        "this search is over".into()
    } else if record.completion == Completion::Exhausted || stored.budget != budget {
        (stored.budget, stored.spent) = (budget, Effort::default());
        record.completion = Completion::Unfinished;
        "resuming with a new budget".into()
    } else {
        format!(
            "resuming after {:.1} s and {} nodes",
            stored.spent.time().as_secs_f64(),
            stored.spent.nodes
        )
    };
    let (name, score) = (
        messages::escaped(file.path()),
        score_in_words(&record.puzzle, record.measure, record.score()),
    );
    messages::report(format_args!("{name}: {news}; {score}"));
    Ok(Some(stored))
}
