//! Joining groups of triominos into problems.
//!
//! The course's own code wraps a long list after every 12 pieces. Twelve is not a square, so a
//! group of 12 always continues with the group under it, and any other group ends its problem.

use std::ops::Range;

use puzzle::Board;

use super::group::{Group, MAX_PIECES};
use super::queue::{EventQueue, Triomino};
use crate::Note;
use crate::list::{ListBuilder, PieceLine, Size};
use crate::messages::{Message, input};
use crate::rules::{Dialect, RimOption};
use crate::triominos::{FIRST_CAPITAL, FIRST_SMALL_LETTER, LetterCase, WRAP, symbol, upper_case};

/// What stands between two groups.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    #[default]
    Nothing,
    /// A comment, or the blank line that follows every line of a double-spaced file. This ends a
    /// problem only if the list would otherwise make no pyramid.
    Weak,
    /// A blank line or a title, which always ends a problem.
    Strong,
}

/// Groups with nothing between them.
struct GroupRun {
    line: u64,
    /// Where the run's pieces are in the list.
    pieces: Range<usize>,
    fault: Option<Note>,
}

#[derive(Default)]
pub struct WrappedList {
    dialect: Dialect,
    /// Whether the user is still to be warned that the options' rules do not apply to this format.
    owes_warning: bool,
    triominos: Vec<Triomino>,
    runs: Vec<GroupRun>,
    /// What has come since the last group.
    separator: Separator,
}

impl WrappedList {
    pub fn new(dialect: Dialect) -> Self {
        let has_rules = dialect.rim.is_some_and(|rim| rim != RimOption::Free) || dialect.no_turns;
        Self { dialect, owes_warning: has_rules && dialect.halves != Some(true), ..Self::default() }
    }

    /// Whether the next problem may take the fast path, since nothing here would apply to it.
    #[inline]
    pub fn can_be_bypassed(&self) -> bool {
        self.runs.is_empty() && !self.owes_warning && self.dialect.halves != Some(true)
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
        let (separator, fault) = (std::mem::take(&mut self.separator), group.fault.take());
        match self.runs.last_mut() {
            Some(run) if separator == Separator::Nothing || pieces.start > MAX_PIECES => {
                run.pieces.end = pieces.end;
                run.fault = run.fault.take().or(fault);
            }
            _ => self.runs.push(GroupRun { line: group.line, pieces, fault }),
        }
        if width != WRAP {
            self.close(queue);
        }
    }

    pub fn separate(&mut self, separator: Separator, queue: &mut EventQueue) {
        self.separator = self.separator.max(separator);
        if separator == Separator::Strong {
            self.close(queue);
        }
    }

    /// Ends the list. If its total is not a square, each weak separator that follows a square
    /// number of pieces ends a problem.
    pub fn close(&mut self, queue: &mut EventQueue) {
        let is_one_problem = is_square(self.total());
        let mut first = 0;
        for next in 1..=self.runs.len() {
            let length = self.runs[next - 1].pieces.end - self.runs[first].pieces.start;
            if next == self.runs.len() || (!is_one_problem && is_square(length)) {
                if let Err(fault) = self.queue_problem(first..next, queue) {
                    queue.refuse(fault);
                }
                first = next;
            }
        }
        self.runs.clear();
        self.triominos.clear();
    }

    fn total(&self) -> usize {
        self.runs.last().map_or(0, |run| run.pieces.end)
    }

    /// Queues the problem that these runs make, or returns why they make none.
    fn queue_problem(&mut self, runs: Range<usize>, queue: &mut EventQueue) -> Result<(), Note> {
        let runs = &mut self.runs[runs];
        let (line, pieces) = (runs[0].line, runs[0].pieces.start..runs[runs.len() - 1].pieces.end);
        if let Some(fault) = runs.iter_mut().find_map(|run| run.fault.take()) {
            return Err(fault);
        }
        check_count(&pieces).map_err(|cause| cause.at(line))?;
        if std::mem::take(&mut self.owes_warning) {
            queue.warn(line, input::rules_need_a_list());
        }
        let triominos = &mut self.triominos[pieces];
        match (self.dialect.halves, self.dialect.case) {
            (Some(true), _) => {
                return queue_halves(triominos, &self.dialect, line, queue)
                    .map_err(|cause| cause.at(line));
            }
            (_, Some(LetterCase::Same)) => {
                let values = triominos.as_flattened_mut().iter_mut();
                values.for_each(|value| *value = upper_case((*value).into()) as u8);
            }
            (None, None) => check_case(triominos).map_err(|cause| cause.at(line))?,
            _ => {}
        }
        queue.push_triominos(line, triominos);
        Ok(())
    }
}

fn is_square(count: usize) -> bool {
    count > 0 && count.isqrt().pow(2) == count
}

fn check_count(pieces: &Range<usize>) -> Result<(), Message> {
    let (count, rows) = (pieces.len(), pieces.len().isqrt());
    if pieces.end > MAX_PIECES {
        Err(input::pyramid_past_limit(pieces.end, Board::MAX_ROWS))
    } else if !is_square(count) {
        Err(input::no_pyramid(count, rows.pow(2), (rows + 1).pow(2)))
    } else {
        Ok(())
    }
}

/// Refuses a problem that has a letter in both cases.
fn check_case(triominos: &[Triomino]) -> Result<(), Message> {
    let seen = triominos.as_flattened().iter().fold(0u64, |seen, value| seen | 1 << value);
    let capitals_in_both_cases = (seen >> FIRST_SMALL_LETTER << FIRST_CAPITAL) & seen;
    if capitals_in_both_cases == 0 {
        return Ok(());
    }
    let capital = char::from(symbol(capitals_in_both_cases.trailing_zeros()));
    Err(input::mixed_case(&format!("'{capital}'"), &format!("'{}'", capital.to_ascii_lowercase())))
}

/// Under `--match halves`, the symbols are read as the names of a list, in which `a` meets `A`.
fn queue_halves(
    triominos: &[Triomino],
    dialect: &Dialect,
    line: u64,
    queue: &mut EventQueue,
) -> Result<(), Message> {
    let mut list = ListBuilder::new(Size::Pyramid(triominos.len().isqrt() as i64).board()?);
    for triomino in triominos {
        let symbols = triomino.map(|value| symbol(value.into()));
        let piece = PieceLine::read(symbols.chunks(1), 3, line, &mut list.vocabulary)?;
        list.colours.extend_from_slice(&piece.colours[..3]);
    }
    if list.vocabulary.is_empty() {
        return Err(input::digits_have_no_halves());
    }
    let mut puzzle = queue.take_spare(list.board);
    list.build(dialect, &mut puzzle)?;
    queue.push_problem(line, puzzle);
    Ok(())
}
