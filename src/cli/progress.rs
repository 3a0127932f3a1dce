//! The progress line. The searching threads draw it themselves, as they report.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{figures, messages};
use crate::lock::lock;
use crate::search::{Progress, Watch};

const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);

/// When the search that the line shows began. Of several, the oldest holds up the answers.
static SHOWN: Mutex<Option<Instant>> = Mutex::new(None);

/// Whether standard error can show a line that is drawn over and over.
pub fn is_seen() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Erases the line, and keeps it away until the result is dropped.
pub fn hide() -> MutexGuard<'static, impl Sized> {
    let mut shown = lock(&SHOWN);
    if shown.take().is_some() {
        draw("");
    }
    shown
}

/// Follows one search.
pub struct Meter {
    start: Instant,
    /// This many solutions end the search early.
    at_most: u64,
    readings: Mutex<Option<Readings>>,
}

struct Readings {
    /// The first report, which leaves resumed work out of the speed.
    first_at: Duration,
    first_nodes: u64,
    next_drawing: Duration,
}

impl Meter {
    pub fn start(at_most: u64) -> Self {
        Self { start: Instant::now(), at_most, readings: Mutex::new(None) }
    }

    /// The line, if it is time to draw it.
    fn line(&self, progress: &Progress, elapsed: Duration) -> Option<String> {
        let mut readings = lock(&self.readings);
        let Readings { first_at, first_nodes, next_drawing } = readings.get_or_insert(Readings {
            first_at: elapsed,
            first_nodes: progress.nodes,
            next_drawing: DELAY.max(elapsed + REDRAW),
        });
        if elapsed < *next_drawing {
            return None;
        }
        *next_drawing = elapsed + REDRAW;
        let speed = (progress.nodes - *first_nodes) as f64 / (elapsed - *first_at).as_secs_f64();
        Some(self.describe(progress, speed))
    }

    fn describe(&self, progress: &Progress, speed: f64) -> String {
        let nodes = progress.nodes as f64;
        let mut line = format!("{} nodes/s, ", figures::rough(speed));
        match progress.expected_nodes {
            Some(expected) if nodes < expected => {
                line += &format!("{:.1}% done", (100.0 * nodes / expected).min(99.9));
                if speed > 0.0 {
                    let bound = if self.at_most == u64::MAX { "about" } else { "up to" };
                    line += &format!(
                        ", {bound} {} left",
                        figures::duration((expected - nodes) / speed)
                    );
                }
            }
            Some(_) => line += &format!("{} nodes, past the estimate", figures::rough(nodes)),
            None => line += &format!("{} nodes", figures::rough(nodes)),
        }
        if progress.solutions > 0 {
            line += &format!(", {} found", progress.solutions);
        }
        line
    }
}

impl Watch for Meter {
    fn observe(&self, progress: &Progress) {
        // The lock may be held by a write to a full pipe, which must not stop the search.
        if let Some(line) = self.line(progress, self.start.elapsed())
            && let Ok(mut shown) = SHOWN.try_lock()
            && shown.is_none_or(|start| self.start <= start)
        {
            *shown = Some(self.start);
            draw(&line);
        }
    }
}

/// Wrapping is off meanwhile, as a line that wrapped in a narrow window could not be erased.
fn draw(line: &str) {
    messages::write(format!("\r\x1b[K\x1b[?7l{line}\x1b[?7h").as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(meter: &Meter, seconds: f64, nodes: f64, expected: Option<f64>) -> Option<String> {
        let progress = Progress {
            nodes: nodes as u64,
            expected_nodes: expected,
            solutions: (nodes / 1e9) as u64,
            end: None,
            bookmark: &|| unreachable!("a meter needs no bookmark"),
        };
        meter.line(&progress, Duration::from_secs_f64(seconds))
    }

    #[test]
    fn the_line_waits_a_second_and_leaves_resumed_work_out_of_the_speed() {
        let (meter, expected) = (&Meter::start(u64::MAX), Some(2e10));
        assert_eq!(line(meter, 0.0, 4.9e9, expected), None);
        assert_eq!(line(meter, 0.9, 4.99e9, expected), None);
        let first = line(meter, 1.0, 5e9, expected).unwrap();
        assert_eq!(first, "1.0e8 nodes/s, 25.0% done, about 2.5 min left, 5 found");
        assert_eq!(line(meter, 1.1, 5.01e9, expected), None);
        let late = line(meter, 161.0, 2.1e10, expected).unwrap();
        assert_eq!(late, "1.0e8 nodes/s, 2.1e10 nodes, past the estimate, 21 found");
    }

    #[test]
    fn the_line_claims_no_more_than_is_known() {
        let meter = &Meter::start(1);
        assert_eq!(line(meter, 5.0, 0.0, None), None);
        assert_eq!(line(meter, 6.0, 0.0, Some(1e3)).unwrap(), "0 nodes/s, 0.0% done");
        assert_eq!(line(meter, 7.0, 400.0, None).unwrap(), "200 nodes/s, 400 nodes");
        let nearly = line(meter, 15.0, 9_999.0, Some(1e4)).unwrap();
        assert_eq!(nearly, "1000 nodes/s, 99.9% done, up to 0.001 s left");
    }
}
