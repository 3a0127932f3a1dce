//! Groups of triominos, joined where the course's code wrapped them.

use std::ops::Range;

use super::group::{Group, MAX_PIECES, past_limit};
use super::queue::{EventQueue, Triomino};
use super::{Dialect, Note};
use crate::rules::RimOption;
use crate::triominos::{LetterCase, WRAP, symbol, upper_case};

/// What parts two groups.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parting {
    #[default]
    Nothing,
    /// A comment, or the blank line that follows every line of a double-spaced file.
    Faint,
    /// A blank line, or a title.
    Clear,
}

/// Groups with nothing between them.
struct GroupRun {
    line: u64,
    pieces: Range<usize>,
    fault: Option<Note>,
}

#[derive(Default)]
pub struct List {
    case: Option<LetterCase>,
    /// The options set rules, which the first pyramid is told not to follow.
    has_rules: bool,
    triominos: Vec<Triomino>,
    runs: Vec<GroupRun>,
    /// What has come since the last group.
    parting: Parting,
}

impl List {
    pub fn new(dialect: Dialect) -> Self {
        let has_rules = dialect.rim.is_some_and(|rim| rim != RimOption::Free) || dialect.no_turns;
        Self { case: dialect.case, has_rules, ..Self::default() }
    }

    /// Whether it has nothing to say, so that a problem may pass it by.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty() && !self.has_rules
    }

    pub fn add(&mut self, group: &mut Group, queue: &mut EventQueue) {
        let width = group.width();
        if width > WRAP && (is_square(width) || !is_square(self.total() + width)) {
            self.close(queue);
        }
        let pieces = self.total()..self.total() + width;
        if pieces.end <= MAX_PIECES {
            self.triominos.extend_from_slice(&group.triominos);
            self.triominos.resize(pieces.end, [0; 3]);
        }
        let (parting, fault) = (std::mem::take(&mut self.parting), group.fault.take());
        match self.runs.last_mut() {
            Some(run) if parting == Parting::Nothing || pieces.start > MAX_PIECES => {
                run.pieces.end = pieces.end;
                run.fault = run.fault.take().or(fault);
            }
            _ => self.runs.push(GroupRun { line: group.line, pieces, fault }),
        }
        if width != WRAP {
            self.close(queue);
        }
    }

    pub fn part(&mut self, parting: Parting, queue: &mut EventQueue) {
        self.parting = self.parting.max(parting);
        if parting == Parting::Clear {
            self.close(queue);
        }
    }

    /// Ends the list. Unless its total is a square, a faint parting after a square ends a problem.
    pub fn close(&mut self, queue: &mut EventQueue) {
        let holds_together = is_square(self.total());
        let mut first = 0;
        for next in 1..=self.runs.len() {
            let length = self.runs[next - 1].pieces.end - self.runs[first].pieces.start;
            if next == self.runs.len() || (!holds_together && is_square(length)) {
                self.publish(first..next, queue);
                first = next;
            }
        }
        self.runs.clear();
        self.triominos.clear();
    }

    fn total(&self) -> usize {
        self.runs.last().map_or(0, |run| run.pieces.end)
    }

    fn publish(&mut self, runs: Range<usize>, queue: &mut EventQueue) {
        let runs = &mut self.runs[runs];
        let (line, pieces) = (runs[0].line, runs[0].pieces.start..runs[runs.len() - 1].pieces.end);
        let fault = runs.iter_mut().find_map(|run| run.fault.take());
        if let Some(fault) = fault.or_else(|| Some(Note::new(line, count_fault(&pieces)?))) {
            return queue.refuse(fault);
        }
        if std::mem::take(&mut self.has_rules) {
            queue.warn(line, "--rim and --no-turns apply to squares only".into());
        }
        let triominos = &mut self.triominos[pieces];
        if self.case == Some(LetterCase::Same) {
            let values = triominos.as_flattened_mut().iter_mut();
            values.for_each(|value| *value = upper_case((*value).into()) as u8);
        } else if self.case.is_none()
            && let Some(cause) = mixed_case(triominos)
        {
            return queue.refuse(Note::new(line, cause));
        }
        queue.push_pyramid(line, triominos);
    }
}

fn is_square(count: usize) -> bool {
    count > 0 && count.isqrt().pow(2) == count
}

fn count_fault(pieces: &Range<usize>) -> Option<String> {
    let (count, rows) = (pieces.len(), pieces.len().isqrt());
    if pieces.end > MAX_PIECES {
        return Some(past_limit(pieces.end));
    }
    let (fewer, more) = (rows.pow(2), (rows + 1).pow(2));
    (!is_square(count)).then(|| {
        format!("{count} pieces make no pyramid: it takes a square, such as {fewer} or {more}")
    })
}

fn mixed_case(triominos: &[Triomino]) -> Option<String> {
    let seen = triominos.as_flattened().iter().fold(0u64, |seen, value| seen | 1 << value);
    let capitals_with_small = (seen >> 36 << 10) & seen;
    let capital =
        (capitals_with_small != 0).then(|| symbol(capitals_with_small.trailing_zeros()))?;
    let [capital, small] = [capital, capital.to_ascii_lowercase()].map(char::from);
    Some(format!(
        "both '{capital}' and '{small}' appear: give --case same if they are one value, \
         or --case distinct if they are two"
    ))
}
