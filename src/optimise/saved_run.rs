//! The files that a run keeps up to date: its best board, and its checkpoint.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::answer::{Answer, score_in_words};
use super::settings::Settings;
use crate::cli::autosave::Autosave;
use crate::cli::{Error, messages};
use crate::stored::{Effort, OptimiserCheckpoint, Record, measure_name, shard_name};
use puzzle::Value;
use search::lock::lock;
use search::optimise::Snapshot;
use search::resumable::Completion;

/// Reads the faces of the board that a file of `--best` already holds, if it holds one.
type ReadBest<'a> = &'a dyn Fn(&Path) -> Result<Option<Vec<Value>>, Error>;

pub struct SavedRun<'a> {
    settings: &'a Settings<'a>,
    best_file: Option<Autosave>,
    checkpoint_file: Option<Autosave>,
    /// Whether the checkpoint comes from an earlier run.
    pub is_resumed: bool,
    started: Instant,
    /// What earlier runs spent of this budget.
    pub spent_before: Effort,
    /// The nodes that earlier runs spent under any budget.
    pub nodes_before: u64,
    /// The nodes that this run has spent.
    nodes: AtomicU64,
    /// Each timed save of the checkpoint asks the beam, if one is running, for a new snapshot.
    wants_snapshot: AtomicBool,
    state: Mutex<State>,
}

struct State {
    checkpoint: OptimiserCheckpoint,
    /// The score of the checkpoint's board.
    score: usize,
    /// The score of the board in the file of `--best`.
    written_score: Option<usize>,
}

impl<'a> SavedRun<'a> {
    /// Resumes the checkpoint if there is one, and keeps the board that `read_best` finds in the file
    /// of `--best`. Saves at once, so that a file which cannot be written is reported before the work.
    pub fn open(settings: &'a Settings, first: Record, read_best: ReadBest) -> Result<Self, Error> {
        let best_file = settings.best.map(Autosave::lock).transpose()?;
        let checkpoint_file = match settings.checkpoint {
            Some((path, interval)) => Some(Autosave::lock(path)?.every(interval)),
            None => None,
        };
        let earlier = settings.best.map(read_best).transpose()?.flatten();
        let earlier = earlier.map(|faces| Record { faces, ..first.clone() });
        let budget = Effort::new(settings.resources.time, settings.resources.limits().nodes);
        let stored = checkpoint_file.as_ref().map(|file| load(file, &first, budget));
        let stored = stored.transpose()?.flatten();
        let is_resumed = stored.is_some();
        let checkpoint = stored.unwrap_or_else(|| OptimiserCheckpoint {
            record: first.clone(),
            budget,
            spent: Effort::default(),
            beam: None,
        });
        let run = Self {
            settings,
            best_file,
            checkpoint_file,
            is_resumed,
            started: Instant::now(),
            spent_before: checkpoint.spent,
            nodes_before: checkpoint.record.nodes,
            nodes: AtomicU64::new(0),
            wants_snapshot: AtomicBool::new(false),
            state: Mutex::new(State {
                score: checkpoint.record.score(),
                checkpoint,
                written_score: earlier.as_ref().map(Record::score),
            }),
        };
        earlier.iter().chain([&first]).for_each(|record| run.offer(record.score(), &record.faces));
        run.write_both().map(|()| run)
    }

    pub fn checkpoint(&self) -> OptimiserCheckpoint {
        lock(&self.state).checkpoint.clone()
    }

    /// The score of the best board so far.
    pub fn score(&self) -> usize {
        lock(&self.state).score
    }

    /// Keeps a board if it is the best so far. A later heartbeat writes it.
    pub fn offer(&self, score: usize, faces: &[Value]) {
        let state = &mut *lock(&self.state);
        if score > state.score {
            state.score = score;
            state.checkpoint.record.faces.copy_from_slice(faces);
        }
    }

    /// Counts work, and writes the files that are due. The other threads go on meanwhile.
    pub fn heartbeat(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        let Ok(mut state) = self.state.try_lock() else { return };
        if let Some(file) = self.best_file.as_ref().filter(|file| file.is_due()) {
            file.warn_if_failed(self.write_best(&mut state));
        }
        if let Some(file) = self.checkpoint_file.as_ref().filter(|file| file.is_due()) {
            file.warn_if_failed(self.write_checkpoint(&mut state));
            self.wants_snapshot.store(true, Relaxed);
        }
    }

    /// Returns true to one caller, who must then call [`Self::save_snapshot`].
    pub fn wants_snapshot(&self) -> bool {
        self.wants_snapshot.swap(false, Relaxed)
    }

    /// Saves a beam's snapshot. `None` drops the snapshot of a beam that has ended.
    pub fn save_snapshot(&self, beam: Option<Snapshot>) {
        let state = &mut *lock(&self.state);
        state.checkpoint.beam = beam;
        if let Some(file) =
            self.checkpoint_file.as_ref().filter(|_| state.checkpoint.beam.is_some())
        {
            file.warn_if_failed(self.write_checkpoint(state));
        }
    }

    /// Writes both files a last time. `nodes` is what this run has spent in all.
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
        let Record { puzzle, measure, faces, .. } = &state.checkpoint.record;
        let answer = Answer { puzzle, measure: *measure, faces, score: state.score };
        file.save_with(&|| {
            let mut text = Vec::new();
            answer.write(&mut text, self.settings.style, self.settings.start.is_none())?;
            Ok(text)
        })?;
        state.written_score = Some(state.score);
        Ok(())
    }

    /// Also brings the checkpoint's counts up to date, which a shard needs even without a file.
    fn write_checkpoint(&self, state: &mut State) -> Result<(), Error> {
        let nodes = self.nodes.load(Relaxed);
        let time = self.spent_before.time() + self.started.elapsed();
        state.checkpoint.spent = Effort::new(Some(time), self.spent_before.nodes + nodes);
        state.checkpoint.record.nodes = self.nodes_before + nodes;
        let Some(file) = &self.checkpoint_file else { return Ok(()) };
        file.save_with(&|| Ok(state.checkpoint.to_bytes()))
    }
}

/// Reads the checkpoint, if there is one. A new budget starts if the checkpoint's is spent, or if
/// the user has given other limits.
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
