//! The progress line on a terminal. The searching threads draw it themselves, whenever their budget
//! calls its heartbeat.

use std::io;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{figures, messages};
use search::lock::lock;
use search::{Budget, Limits, Progress, Query, Watch};

const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);

/// The start time of the search whose line is on the screen. When several run, the oldest is shown,
/// because the later answers wait for it.
static SHOWN: Mutex<Option<Instant>> = Mutex::new(None);

/// Whether standard error is a terminal that can redraw a line.
static IS_SEEN: LazyLock<bool> = LazyLock::new(|| sys::terminal::obeys_escape_codes(io::stderr()));

/// Erases the line, and keeps it away until the result is dropped.
pub fn hide() -> MutexGuard<'static, impl Sized> {
    let mut shown = lock(&SHOWN);
    if shown.take().is_some() {
        draw("");
    }
    shown
}

/// The progress line of one search.
pub struct Line {
    start: Instant,
    next_drawing: Mutex<Duration>,
}

impl Line {
    /// Returns `None` unless standard error is a terminal.
    #[inline]
    pub fn start() -> Option<Self> {
        IS_SEEN.then(|| Self { start: Instant::now(), next_drawing: Mutex::new(DELAY) })
    }

    /// Redraws the line if that is due. `text` is given the time since the start.
    pub fn update(&self, text: impl FnOnce(Duration) -> String) {
        let (elapsed, mut next_drawing) = (self.start.elapsed(), lock(&self.next_drawing));
        // The lock may be held by a write to a full pipe, which must not stop the search.
        if elapsed >= *next_drawing
            && let Ok(mut shown) = SHOWN.try_lock()
            && shown.is_none_or(|start| self.start <= start)
        {
            (*shown, *next_drawing) = (Some(self.start), elapsed + REDRAW);
            draw(&text(elapsed));
        }
    }
}

/// Replaces the line. Wrapping is turned off meanwhile, because a wrapped line could not be erased.
fn draw(line: &str) {
    messages::write(format!("\r\x1b[K\x1b[?7l{line}\x1b[?7h").as_bytes());
}

/// Runs a search on a fresh budget, and shows its progress.
#[inline]
pub fn follow<T>(
    query: Query,
    limits: &Limits,
    search: impl FnOnce(&mut Budget, Option<Watch>) -> T,
) -> T {
    let Some(line) = Line::start() else { return search(&mut Budget::new(limits), None) };
    let readings = Mutex::new(Readings {
        may_end_early: query.at_most < Query::NO_LIMIT,
        ..Readings::default()
    });
    let heartbeat = |nodes| {
        (limits.heartbeat)(nodes);
        let mut readings = lock(&readings);
        readings.nodes += nodes;
        line.update(|elapsed| readings.describe(elapsed));
    };
    let watch = |progress: &Progress| lock(&readings).note(progress);
    search(&mut Budget::new(&Limits { heartbeat: &heartbeat, ..*limits }), Some(&watch))
}

#[derive(Default)]
struct Readings {
    may_end_early: bool,
    /// The nodes of every method in this run.
    nodes: u64,
    /// The nodes of the exhaustive search at its first report, which are those of earlier runs, and
    /// then at its latest report.
    first_cube_nodes: Option<u64>,
    cube_nodes: u64,
    expected_nodes: Option<f64>,
    solutions: u128,
}

impl Readings {
    fn note(&mut self, &Progress { nodes, expected_nodes, solutions, .. }: &Progress) {
        self.first_cube_nodes.get_or_insert(nodes);
        (self.cube_nodes, self.expected_nodes, self.solutions) = (nodes, expected_nodes, solutions);
    }

    fn describe(&self, elapsed: Duration) -> String {
        let (seconds, resumed) = (elapsed.as_secs_f64(), self.first_cube_nodes.unwrap_or(0));
        let (done, nodes) = (self.cube_nodes as f64, figures::rough((resumed + self.nodes) as f64));
        let mut line = format!("{} nodes/s, ", figures::rough(self.nodes as f64 / seconds));
        match self.expected_nodes {
            Some(expected) if done < expected => {
                line += &format!("{:.1}% done", (100.0 * done / expected).min(99.9));
                if self.cube_nodes > resumed {
                    let left = seconds * (expected - done) / (done - resumed as f64);
                    let bound = if self.may_end_early { "up to" } else { "about" };
                    line += &format!(", {bound} {} left", figures::duration(left));
                }
            }
            Some(_) => line += &format!("{nodes} nodes, past the estimate"),
            None => line += &format!("{nodes} nodes"),
        }
        if self.solutions > 0 {
            line += &format!(", {} found", self.solutions);
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After `nodes` nodes in this run, when the cubes have come to `cube_nodes`.
    fn line(
        readings: &mut Readings,
        seconds: u64,
        nodes: f64,
        cubes: (f64, Option<f64>),
    ) -> String {
        let (cube_nodes, expected_nodes) = cubes;
        readings.nodes = nodes as u64;
        readings.note(&Progress {
            nodes: cube_nodes as u64,
            expected_nodes,
            solutions: (cube_nodes / 1e9) as u128,
            end: None,
            cursor: &|| unreachable!("the line needs no cursor"),
        });
        readings.describe(Duration::from_secs(seconds))
    }

    #[test]
    fn resumed_work_is_done_but_left_out_of_the_speed() {
        let (readings, expected) = (&mut Readings::default(), Some(2e10));
        assert_eq!(line(readings, 1, 0.0, (4.9e9, expected)), "0 nodes/s, 24.5% done, 4 found");
        let first = line(readings, 1, 1e8, (5e9, expected));
        assert_eq!(first, "1.0e8 nodes/s, 25.0% done, about 2.5 min left, 5 found");
        let late = line(readings, 161, 1.61e10, (2.1e10, expected));
        assert_eq!(late, "1.0e8 nodes/s, 2.1e10 nodes, past the estimate, 21 found");
    }

    #[test]
    fn the_line_counts_every_method_and_claims_no_more_than_is_known() {
        let readings = &mut Readings { may_end_early: true, ..Readings::default() };
        assert_eq!(line(readings, 2, 400.0, (0.0, None)), "200 nodes/s, 400 nodes");
        let nearly = line(readings, 10, 2e4, (9_999.0, Some(1e4)));
        assert_eq!(nearly, "2000 nodes/s, 99.9% done, up to 0.001 s left");
    }
}
