//! Searching, within limits.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{Error, Puzzle, Solutions, Stop};
use format::explain;
use puzzle::present::{Orientation, Presenter, completed};
use puzzle::verify::Fault;
use puzzle::{Piece, either};
use search::optimise::{Method, Request, optimise};
use search::{Budget, Cores, End, Limits, Progress, Query, Scope, Tally};

/// The answer to "is there a solution?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A verified solution.
    Solved(Puzzle),
    /// There is none. The sentence gives the proof's argument.
    Impossible(String),
    /// A limit came first, and nothing is claimed.
    Unknown(Stop),
}

/// The answer to "how many solutions?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There is no other.
    Exactly(u128),
    /// A limit came first.
    AtLeast(u128, Stop),
}

/// The search, with its limits, which apply afresh to each call. It keeps its memory from puzzle
/// to puzzle, so use one for a whole stream.
///
/// ```
/// # use solveur::{Count, Generator, Kind, Shape, Solver, Stop};
/// let puzzle = Generator::new(Shape::Pyramid(5), Kind::Solvable).values(3).generate(1)?;
/// let mut solver = Solver::new().time_limit(std::time::Duration::from_secs(60)).solution_limit(9);
/// assert_eq!(solver.count(&puzzle), Count::AtLeast(9, Stop::Solutions));
/// # Ok::<(), solveur::Error>(())
/// ```
#[must_use]
pub struct Solver {
    search: search::Solver,
    limits: Limits<'static>,
    query: Query,
    threads: usize,
    has_clock: bool,
    cancel: Arc<AtomicBool>,
    report: Option<Arc<dyn Fn(u64, u64) + Send + Sync>>,
}

impl Default for Solver {
    fn default() -> Self {
        let (search, limits, cancel) = Default::default();
        Self {
            search,
            limits,
            query: Query::ALL,
            threads: 1,
            has_clock: Limits::HAS_SYSTEM_CLOCK,
            cancel,
            report: None,
        }
    }
}

impl Solver {
    /// One thread and 512 MiB, for as long as it takes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long. On `wasm32-unknown-unknown`, also give a [`clock`](Self::clock).
    pub fn time_limit(mut self, time: Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Reads the time, since any fixed moment, from here. `wasm32-unknown-unknown` has no
    /// clock of its own: without this one, a call under a time limit ends at once with
    /// [`Stop::NoClock`], as an [`Error::Stopped`] if it returns a `Result`.
    pub fn clock(mut self, clock: fn() -> Duration) -> Self {
        (self.limits.clock, self.has_clock) = (clock, true);
        self
    }

    /// Stops after this much counted work, so that a run repeats exactly within one release.
    pub fn node_limit(mut self, nodes: u64) -> Self {
        self.limits.nodes = nodes;
        self
    }

    /// Bounds the search's own memory.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// Stops counting or listing at this many solutions. On a large puzzle that has very many,
    /// this lets the heuristics find them.
    pub fn solution_limit(mut self, solutions: u64) -> Self {
        self.query.at_most = solutions.into();
        self
    }

    /// Counts and lists the turns of a whole board as one solution.
    pub fn up_to_rotation(mut self, up_to_rotation: bool) -> Self {
        self.query.up_to_rotation = up_to_rotation;
        self
    }

    /// Shares a long search among up to this many threads, the caller's included.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(1024), ..self }
    }

    /// Stops within milliseconds once another thread raises this flag, and while it stays raised.
    pub fn cancel_on(self, cancel: Arc<AtomicBool>) -> Self {
        Self { cancel, ..self }
    }

    /// Calls `report(nodes, solutions)` about once a millisecond of a long search, from any of its
    /// threads. Both are the totals so far. Only a count has `solutions`, and may have found more.
    pub fn on_progress(self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self { report: Some(Arc::new(report)), ..self }
    }

    /// Looks for one solution: the one that the `solveur` command prints.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.check_clock().map_err(Error::Stopped)?;
        self.run(|search, limits, _| {
            either!(&puzzle.0, puzzle => {
                let mut tiling = Vec::new();
                Ok(match search.find(puzzle, limits, &mut tiling) {
                    search::Outcome::Solved => {
                        Outcome::Solved(solution(puzzle, &mut tiling, Orientation::Standard)?)
                    }
                    search::Outcome::Unknown(stop) => Outcome::Unknown(Stop::of(stop)),
                    search::Outcome::Impossible(proof) => {
                        let reason = explain::proof(proof, &search::culprits(proof, puzzle), puzzle, Default::default());
                        Outcome::Impossible(reason)
                    }
                })
            })
        })
    }

    /// Counts the solutions. Identical pieces are interchangeable.
    #[must_use]
    pub fn count(&mut self, puzzle: &Puzzle) -> Count {
        self.tally(|search, budget, query, scope| {
            let query = Query { mode: search::Mode::Count, ..query };
            either!(&puzzle.0, puzzle => {
                search.run(puzzle, query, scope, budget, &mut |_| ControlFlow::Continue(()))
            })
        })
    }

    /// Gives each verified solution to `visit`, in a repeatable order, until it breaks.
    pub fn for_each_solution(
        &mut self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(Puzzle) -> ControlFlow<()>,
    ) -> Result<Count, Error> {
        self.check_clock().map_err(Error::Stopped)?;
        let orientation =
            if self.query.up_to_rotation { Orientation::Standard } else { Orientation::AsFound };
        let mut failure = None;
        let count = self.tally(|search, budget, query, _| {
            either!(&puzzle.0, puzzle => {
                search.run(puzzle, query, Scope::WHOLE, budget, &mut |tiling| {
                    let found = solution(puzzle, tiling, orientation);
                    let found = found.map_err(|error| failure = Some(error));
                    found.map_or(ControlFlow::Break(()), &mut visit)
                })
            })
        });
        failure.map_or(Ok(count), Err)
    }

    /// The same solutions as an iterator. The time limit runs from now.
    pub fn solutions(&self, puzzle: &Puzzle) -> Solutions {
        let Self { limits, query, threads, has_clock, .. } = *self;
        let (puzzle, report) = (puzzle.clone(), self.report.clone());
        Solutions::spawn(self.cancel.clone(), move |cancel, send| {
            let mut solver =
                Self { limits, query, threads, has_clock, cancel, report, ..Self::new() };
            match solver.for_each_solution(&puzzle, send)? {
                Count::Exactly(_) | Count::AtLeast(_, Stop::Solutions) => Ok(()),
                Count::AtLeast(_, stop) => Err(Error::Stopped(stop)),
            }
        })
    }

    /// Fills the board with a right rim and as many matched edges as the limits allow: see
    /// [`Puzzle::score`]. With no limit of time or nodes, it takes at most 10 seconds, or about as
    /// much counted work where there is no clock.
    pub fn optimise(&mut self, puzzle: &Puzzle, seed: u64) -> Result<Puzzle, Error> {
        self.check_clock().map_err(Error::Stopped)?;
        let has_clock = self.has_clock;
        self.run(|_, limits, _| {
            let limits = match (limits.time, limits.nodes) {
                (None, u64::MAX) if has_clock => {
                    Limits { time: Some(Duration::from_secs(10)), ..*limits }
                }
                (None, u64::MAX) => Limits { nodes: Limits::NODES_WITHOUT_CLOCK, ..*limits },
                _ => *limits,
            };
            either!(&puzzle.0, puzzle => {
                let mut best = optimise(puzzle, &Request::new(Method::Beam, seed), &limits, &mut |_, _| ())
                    .map_err(|_| Error::Invalid("the pieces cannot form a rim".into()))?;
                let mut presenter = Presenter::default();
                let board = presenter.best_board(puzzle, &mut best.tiling, Orientation::Standard);
                Ok(Puzzle(completed(puzzle, board.map_err(internal)?).into()))
            })
        })
    }

    /// Fails if a time limit is set that nothing can measure.
    fn check_clock(&self) -> Result<(), Stop> {
        if self.limits.time.is_some() && !self.has_clock { Err(Stop::NoClock) } else { Ok(()) }
    }

    fn tally(
        &mut self,
        work: impl FnOnce(&mut search::Solver, &mut Budget, Query, Scope) -> Tally,
    ) -> Count {
        if let Err(stop) = self.check_clock() {
            return Count::AtLeast(0, stop);
        }
        let query = self.query;
        let Tally { solutions, end } =
            self.run(|search, limits, scope| work(search, &mut Budget::new(limits), query, scope));
        match end {
            End::Complete(_) => Count::Exactly(solutions),
            End::Enough => Count::AtLeast(solutions, Stop::Solutions),
            End::Stopped(stop) => Count::AtLeast(solutions, Stop::of(stop)),
        }
    }

    fn run<T>(&mut self, work: impl FnOnce(&mut search::Solver, &Limits, Scope) -> T) -> T {
        let cores = &Cores::new(self.threads);
        let limits = Limits { cores, interrupt: &self.cancel, ..self.limits };
        let Some(report) = &self.report else {
            return work(&mut self.search, &limits, Scope::WHOLE);
        };
        let (nodes, solutions) = (AtomicU64::new(0), AtomicU64::new(0));
        let heartbeat =
            &|more| report(nodes.fetch_add(more, Relaxed) + more, solutions.load(Relaxed));
        let watch = |progress: &Progress| {
            solutions.store(progress.solutions.try_into().unwrap_or(u64::MAX), Relaxed)
        };
        let scope = Scope { watch: Some(&watch), ..Scope::WHOLE };
        work(&mut self.search, &Limits { heartbeat, ..limits }, scope)
    }
}

/// The puzzle with every piece placed as a solution has it, once the verifier has agreed.
fn solution<const S: usize>(
    puzzle: &puzzle::Puzzle<S>,
    tiling: &mut [Piece<S>],
    orientation: Orientation,
) -> Result<Puzzle, Error> {
    let mut presenter = Presenter::default();
    let solution = presenter.solution(puzzle, tiling, orientation).map_err(internal)?;
    Ok(Puzzle(completed(puzzle, solution).into()))
}

fn internal(fault: Fault) -> Error {
    Error::Internal(format!("a board failed verification: {fault:?}"))
}
