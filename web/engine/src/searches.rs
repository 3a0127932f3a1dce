//! The requests that may take long. Each reports its progress as it goes, and the page cancels
//! one by ending its worker.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use format::explain;
use format::messages::Language;
use puzzle::present::{Orientation, Presenter, completed};
use puzzle::{Piece, Puzzle};
use search::optimise::{self, Improvement};
use search::{Budget, End, Limits, Mode, Progress, Query, Scope, Solver};

use crate::error::Result;
use crate::page;
use crate::position::Position;
use crate::protocol::{Best, Effort, Message, Method, NoRim, Outcome, Reason, Report, Tally};

/// The bytes that one search may use. Several workers may search at once, on a phone.
const MEMORY: usize = 256 << 20;
const REPORT_MILLISECONDS: u64 = 100;

pub fn solve<const S: usize>(puzzle: &Puzzle<S>, seconds: Option<u64>) -> Result<Outcome> {
    let mut tiling = Vec::new();
    let outcome = within(seconds, |limits| Solver::default().find(puzzle, limits, &mut tiling));
    Ok(match outcome {
        search::Outcome::Solved => {
            Outcome::Solved { solution: verified(puzzle, &mut tiling, Orientation::Standard)? }
        }
        search::Outcome::Impossible(proof) => {
            let culprits = search::culprits(proof, puzzle);
            // The page keeps an outcome, and its language may change in the meantime.
            let [en, fr] = [Language::English, Language::French].map(|language| {
                language.select();
                explain::proof(proof, &culprits, puzzle, Default::default())
            });
            Outcome::Impossible { reason: Reason { en, fr } }
        }
        search::Outcome::Unknown(_) => Outcome::Unknown,
    })
}

/// Reports each solution, up to `limit` of them.
pub fn list<const S: usize>(puzzle: &Puzzle<S>, up_to_rotation: bool, limit: u64) -> Result<Tally> {
    let query = Query { up_to_rotation, at_most: limit.into(), ..Query::ALL };
    let orientation = if up_to_rotation { Orientation::Standard } else { Orientation::AsFound };
    let mut failure = None;
    let mut visit = |tiling: &mut [Piece<S>]| match verified(puzzle, tiling, orientation) {
        Ok(solution) => {
            report(Report::Solution { solution });
            ControlFlow::Continue(())
        }
        Err(error) => {
            failure = Some(error);
            ControlFlow::Break(())
        }
    };
    let found = within(None, |limits| {
        Solver::default().run(puzzle, query, Scope::WHOLE, &mut Budget::new(limits), &mut visit)
    });
    failure.map_or(Ok(tally(found)), Err)
}

pub fn count<const S: usize>(puzzle: &Puzzle<S>, up_to_rotation: bool) -> Tally {
    let query = Query { mode: Mode::Count, up_to_rotation, ..Query::ALL };
    let pace = Pace::default();
    let watch = |progress: &Progress| {
        if pace.is_due() {
            report(Report::Counted { solutions: progress.solutions.to_string() });
        }
    };
    let scope = Scope { watch: Some(&watch), ..Scope::WHOLE };
    tally(within(None, |limits| {
        let ignore = &mut |_: &mut [Piece<S>]| ControlFlow::Continue(());
        Solver::default().run(puzzle, query, scope, &mut Budget::new(limits), ignore)
    }))
}

/// Reports each better board. Returns the obstacle if no board has a right rim.
pub fn optimise<const S: usize>(puzzle: &Puzzle<S>, effort: Effort) -> Option<NoRim> {
    let method = match effort.method {
        Method::Beam => optimise::Method::Beam,
        Method::Anneal => optimise::Method::Anneal,
        Method::Genetic => optimise::Method::Genetic { crossover: true },
    };
    let (started, mut presenter) = (page::clock(), Presenter::default());
    let mut watch = |_: Improvement, tiling: &[Piece<S>]| {
        let mut tiling = tiling.to_vec();
        let board = presenter.best_board(puzzle, &mut tiling, Orientation::AsFound);
        let board = board.expect("the optimiser's boards pass the verifier");
        let position = Position::new(&completed(puzzle, board));
        let seconds = (page::clock() - started).as_secs_f64();
        report(Report::Best(Best { position, matched: board.score(), seconds }));
    };
    let request = optimise::Request::new(method, effort.seed);
    let outcome = within(Some(effort.seconds), |limits| {
        optimise::optimise(puzzle, &request, limits, &mut watch)
    });
    outcome.err().map(|obstacle| match obstacle {
        optimise::NoRim::Placed { cell } => NoRim::Placed { cell },
        _ => NoRim::Shortage,
    })
}

fn verified<const S: usize>(
    puzzle: &Puzzle<S>,
    tiling: &mut [Piece<S>],
    orientation: Orientation,
) -> Result<Position> {
    let mut presenter = Presenter::default();
    Ok(Position::new(&completed(puzzle, presenter.solution(puzzle, tiling, orientation)?)))
}

/// Runs `work` under the page's limits, and reports its nodes to the page.
fn within<T>(seconds: Option<u64>, work: impl FnOnce(&Limits) -> T) -> T {
    let (nodes, pace) = (AtomicU64::new(0), Pace::default());
    let heartbeat = &|more| {
        let nodes = nodes.fetch_add(more, Relaxed) + more;
        if pace.is_due() {
            report(Report::Progress { nodes });
        }
    };
    let time = seconds.map(Duration::from_secs);
    work(&Limits { time, memory: MEMORY, clock: page::clock, heartbeat, ..Limits::default() })
}

/// Lets one report through in each period of `REPORT_MILLISECONDS`.
#[derive(Default)]
struct Pace {
    last_period: AtomicU64,
}

impl Pace {
    fn is_due(&self) -> bool {
        let period = page::clock().as_millis() as u64 / REPORT_MILLISECONDS;
        self.last_period.swap(period, Relaxed) != period
    }
}

fn tally(search::Tally { solutions, end }: search::Tally) -> Tally {
    Tally { solutions: solutions.to_string(), is_exact: matches!(end, End::Complete(_)) }
}

fn report(report: Report) {
    page::tell(&Message::Report(report));
}
