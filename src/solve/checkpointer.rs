//! Resumes a search from a checkpoint, and saves its progress to the checkpoint's file.

use std::path::Path;
use std::time::Duration;

use super::source::{Source, stop_reason};
use crate::cli::autosave::Autosave;
use crate::cli::{Error, figures, messages, progress};
use crate::stored::{query_name, read_checkpoint, shard_name, write_checkpoint};
use puzzle::Puzzle;
use search::resumable::{Checkpoint, Completion, History, Job, Standing, Store};
use search::{Limits, Mode, Query, Solver, Stats, Stop, Tally, Visitor};

pub struct Checkpointer {
    pub checkpoint: Checkpoint,
    /// The checkpoint's file. A shard may have no file, but still needs
    /// the checkpoint for its result.
    file: Option<Autosave>,
    /// The result of the last save.
    pub saved: Result<(), Error>,
    solver: Solver,
    has_advanced: bool,
    /// Whether the solutions no longer fit in the checkpoint.
    is_full: bool,
}

impl Checkpointer {
    /// Loads the stored search if there is one. Saves at once, so that a file that cannot be
    /// written is reported before the search.
    pub fn open(job: &Job, file: Option<(&Path, Duration)>) -> Result<Self, Error> {
        let (mut checkpoint, mut locked) = (Checkpoint::new(job.clone()), None);
        if let Some((path, interval)) = file {
            let file = Autosave::lock(path)?;
            let stored =
                file.read_checkpoint(read_checkpoint, |stored| mismatch(&stored.job, job))?;
            checkpoint = stored.unwrap_or(checkpoint);
            if checkpoint.standing.completion == Completion::Unfinished {
                file.save(&write_checkpoint(&checkpoint))?;
            }
            announce(path, &checkpoint);
            locked = Some(file.every(interval));
        }
        let solver = Solver::default();
        Ok(Self {
            checkpoint,
            file: locked,
            saved: Ok(()),
            solver,
            has_advanced: false,
            is_full: false,
        })
    }
}

impl Source for Checkpointer {
    fn answer<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        limits: &Limits,
        visit: &mut Visitor<S>,
    ) -> Tally {
        let Self { checkpoint, file, solver, .. } = self;
        let Standing { completion, nodes, .. } = checkpoint.standing;
        let (file, history) = (file.as_ref(), checkpoint.history.clone());
        let write = |checkpoint: &Checkpoint| {
            file.map_or(Ok(()), |file| file.save(&write_checkpoint(checkpoint)))
        };
        let save = &|checkpoint: &Checkpoint| {
            file.inspect(|file| file.warn_if_failed(write(checkpoint)));
        };
        let is_due = &|| file.is_some_and(Autosave::is_due);
        let store = file.map(|_| Store { is_due, save });
        let tally = progress::follow(query, limits, |budget, watch| {
            solver.resume(puzzle, checkpoint, (store, watch), budget, visit)
        });
        if completion == Completion::Unfinished {
            self.saved = write(checkpoint);
        }
        self.has_advanced = checkpoint.standing.nodes > nodes || checkpoint.history != history;
        self.is_full = checkpoint.is_full(limits.memory);
        tally
    }

    fn stats(&self) -> Stats {
        self.solver.stats()
    }

    fn stop_reason(&self, stop: Stop) -> String {
        let cause = stop_reason(stop);
        let Some(file) = self.file.as_ref().filter(|_| self.saved.is_ok()) else {
            return cause.into();
        };
        let name = messages::escaped(file.path());
        match stop {
            Stop::Memory if self.is_full => {
                format!("the solutions to keep in {name} need a larger --memory")
            }
            Stop::Memory | Stop::Overflow => cause.into(),
            Stop::Time | Stop::Nodes if !self.has_advanced => {
                format!("{cause} before there was progress to save in {name}; try a larger limit")
            }
            _ => format!("{cause}; the same command resumes from {name}"),
        }
    }
}

fn mismatch(stored: &Job, job: &Job) -> Option<String> {
    if stored.puzzle != job.puzzle {
        Some("another problem".into())
    } else if stored.query != job.query {
        Some(format!(
            "another question: '{}', not '{}'",
            query_name(stored.query),
            query_name(job.query)
        ))
    } else if stored.shard != job.shard {
        Some(format!("shard {}, not {}", shard_name(stored.shard), shard_name(job.shard)))
    } else {
        None
    }
}

fn announce(path: &Path, checkpoint: &Checkpoint) {
    let Standing { completion, solutions, nodes, ref order } = checkpoint.standing;
    let name = messages::escaped(path);
    if completion != Completion::Unfinished {
        messages::report(format_args!(
            "{name}: this search is over, and its answer follows; remove the file to search again"
        ));
    } else if order.is_some() {
        let is_relisted = checkpoint.job.query.mode == Mode::All && solutions > 0;
        messages::report(format_args!(
            "{name}: resuming after {nodes} nodes and {}{}",
            figures::solutions(solutions),
            if is_relisted { "; the list starts again from the first" } else { "" }
        ));
    } else if checkpoint.history != History::default() {
        messages::report(format_args!("{name}: resuming"));
    }
}
