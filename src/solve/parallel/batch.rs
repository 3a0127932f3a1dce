//! The input, cut into batches of about a millisecond of work.

use puzzle::AnyPuzzle;
use search::{Mode, Query};

use crate::cli::input::Location;
use crate::solve::answer::Answerer;
use crate::solve::problems::{Item, Notice, Problems};

/// The cost of a full batch, in units of the cheapest problem.
const BATCH_COST: usize = 512;

/// A problem with more cells takes so much memory that it is worked on alone.
const MAX_SHARED_CELLS: usize = 10_000;

enum Job {
    /// The problem is `puzzles[shape][index]`, and starts on `line`.
    Problem {
        shape: usize,
        index: usize,
        line: u64,
    },
    Notice(Notice),
}

/// Consecutive items of one file. The memory of its puzzles is reused for the next batch.
#[derive(Default)]
pub struct Batch {
    file: String,
    jobs: Vec<Job>,
    /// Pyramids and grids are kept apart, because a puzzle's memory only serves one of its shape.
    puzzles: [Vec<AnyPuzzle>; 2],
    used: [usize; 2],
    pub is_huge: bool,
}

impl Batch {
    /// Takes the next items, and returns false if the input has ended. A batch ends before a read
    /// that may block, so its answers never wait for more input.
    pub fn fill(&mut self, problems: &mut Problems, query: Query) -> bool {
        self.jobs.clear();
        (self.used, self.is_huge) = ([0; 2], false);
        let mut cost = 0;
        while cost < BATCH_COST {
            let (job, file) = match problems.next() {
                None => return !self.jobs.is_empty(),
                Some(Item::Waiting) => break,
                Some(Item::Problem(puzzle, Location { file, line })) => {
                    cost += expected_cost(puzzle, query);
                    (self.store(puzzle, line), file)
                }
                Some(Item::Notice(notice, file)) => {
                    cost += if matches!(notice, Notice::Failure(_)) { BATCH_COST } else { 1 };
                    (Job::Notice(notice), file)
                }
            };
            if self.jobs.is_empty() {
                file.clone_into(&mut self.file);
            }
            self.jobs.push(job);
        }
        true
    }

    pub fn has_problem(&self) -> bool {
        self.used != [0; 2]
    }

    pub fn answer(&self, answerer: &mut Answerer) {
        let file = &*self.file;
        for job in &self.jobs {
            match *job {
                Job::Problem { shape, index, line } => {
                    answerer.answer(&self.puzzles[shape][index], Location { file, line });
                }
                Job::Notice(ref notice) => answerer.printer.notice(notice, file),
            }
        }
    }

    #[inline]
    fn store(&mut self, puzzle: &AnyPuzzle, line: u64) -> Job {
        let shape = usize::from(matches!(puzzle, AnyPuzzle::Grid(_)));
        let (puzzles, index) = (&mut self.puzzles[shape], self.used[shape]);
        if index == puzzles.len() {
            puzzles.push(AnyPuzzle::default());
        }
        puzzles[index].clone_from(puzzle);
        self.used[shape] += 1;
        self.is_huge |= puzzle.cells() > MAX_SHARED_CELLS;
        Job::Problem { shape, index, line }
    }
}

fn expected_cost(puzzle: &AnyPuzzle, query: Query) -> usize {
    match (query.mode, puzzle.cells()) {
        (Mode::First | Mode::Canonical, ..=9) => 1,
        (Mode::First | Mode::Canonical, ..=16) | (_, ..=9) => 8,
        (Mode::First | Mode::Canonical, ..=25) => 32,
        _ => BATCH_COST,
    }
}
