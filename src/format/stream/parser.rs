//! Which problem each line belongs to. Every problem, however damaged, is found exactly once.

use super::grid::Grid;
use super::group::Group;
use super::list::{List, Parting};
use super::queue::{Found, Queue};
use super::shape::{Shape, is_mostly_numbers, is_sides, too_long};
use super::{Dialect, Note};
use crate::format::lines::Line;
use crate::format::text::quote;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Between,
    AfterCarets,
    /// Sides that are two numbers may turn out to be the header of a grid, on this line.
    AfterSides {
        header: Option<(u64, [i64; 2])>,
    },
    /// A damaged group has been told, but its bases may still come.
    Debris,
    /// `held` is this line: the sides of a group without carets, if bases follow.
    Holding {
        line: u64,
    },
    InGrid,
}

pub struct Parser {
    pub queue: Queue,
    state: State,
    group: Group,
    list: List,
    grid: Grid,
    held: Vec<u8>,
    /// Blank lines since the last other line.
    gap: usize,
    /// Blank lines between the lines of the current problem: 1 in a double-spaced file.
    spacing: usize,
    /// A run of text lines gets one warning.
    in_text: bool,
    has_skipped_text: bool,
}

impl Parser {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            queue: Queue::default(),
            state: State::Between,
            group: Group::default(),
            list: List::new(dialect.ignore_case),
            grid: Grid::new(dialect.conventions),
            held: Vec::new(),
            gap: 0,
            spacing: 0,
            in_text: false,
            has_skipped_text: false,
        }
    }

    pub fn is_between_problems(&self) -> bool {
        matches!(self.state, State::Between) && self.list.is_empty()
    }

    pub fn has_skipped_text(&self) -> bool {
        self.has_skipped_text
    }

    /// Takes note of a problem that was read elsewhere.
    pub fn note_problem(&mut self) {
        (self.gap, self.spacing, self.in_text) = (0, 0, false);
    }

    pub fn feed(&mut self, line: Line) {
        match Shape::of(line) {
            Shape::Blank => {
                self.gap += 1;
                self.part(if self.is_parted() { Parting::Clear } else { Parting::Faint });
            }
            Shape::Comment => {
                // In a double-spaced file, a comment brings a blank line of its own.
                self.gap = self.gap.saturating_sub(self.spacing);
                self.part(Parting::Faint);
            }
            shape => {
                self.in_text &= shape == Shape::Text;
                while !self.take(line, shape) {
                    self.leave();
                }
                self.gap = 0;
            }
        }
    }

    /// Ends the input.
    pub fn finish(&mut self) {
        while self.state != State::Between {
            self.leave();
        }
        self.list.close(&mut self.queue);
    }

    /// Whether more blank lines have come than the current problem has between its own.
    fn is_parted(&self) -> bool {
        self.gap > self.spacing
    }

    fn part(&mut self, parting: Parting) {
        if matches!(self.state, State::Between | State::Debris) {
            self.list.part(parting, &mut self.queue);
        }
    }

    /// Gives a line to the current problem, unless it belongs to the next.
    fn take(&mut self, line: Line, shape: Shape) -> bool {
        match (self.state, shape) {
            (State::Between, _) => self.start(line, shape),
            (_, Shape::Carets) => return false,
            (State::InGrid, _) => return self.take_in_grid(line, shape),
            (State::AfterCarets, Shape::Bases) => {
                self.spacing = self.gap;
                self.group.miss(line.number, "side values");
                self.end_group(line);
            }
            (State::AfterCarets, _) => {
                self.spacing = self.gap;
                self.group.sides(line);
                let header = if let Shape::Pair(rows, cols) = shape {
                    Some((line.number, [rows, cols]))
                } else {
                    None
                };
                self.state = State::AfterSides { header };
            }
            (State::AfterSides { .. }, Shape::Bases) => self.end_group(line),
            (State::AfterSides { header: Some((number, size)) }, Shape::Numbers) => {
                self.leave();
                self.open_grid(number, size, None);
                return self.take_in_grid(line, shape);
            }
            (State::Holding { line: sides }, Shape::Bases) => self.without_carets(sides, line),
            (State::Holding { .. }, _) | (_, Shape::Pair(..)) => return false,
            _ if self.is_parted() => return false,
            (State::AfterSides { .. }, _) => {
                self.end_group(line);
                self.state = State::Debris;
            }
            (State::Debris, Shape::Bases) => self.state = State::Between,
            (State::Debris, _) => {}
        }
        true
    }

    /// Ends the current problem before its time.
    fn leave(&mut self) {
        match std::mem::replace(&mut self.state, State::Between) {
            State::Between | State::Debris => {}
            State::AfterCarets => self.abandon_group("side values"),
            State::AfterSides { .. } => self.abandon_group("bases, such as /_7_\\,"),
            State::InGrid => self.grid.close(&mut self.queue),
            State::Holding { line } => {
                let held = std::mem::take(&mut self.held);
                let line = Line { number: line, text: &held, is_cut: false };
                self.start_other(line, Shape::of(line));
                self.held = held;
            }
        }
    }

    fn start(&mut self, line: Line, shape: Shape) {
        match shape {
            Shape::Carets => {
                self.group.open(line.number);
                self.group.carets(line);
                self.state = State::AfterCarets;
            }
            Shape::Bases => self.without_carets(line.number, line),
            _ if is_sides(line.text) && !line.is_cut => {
                line.text.clone_into(&mut self.held);
                self.state = State::Holding { line: line.number };
            }
            _ => self.start_other(line, shape),
        }
    }

    /// A line between problems that is no part of a group of triominos.
    fn start_other(&mut self, line: Line, shape: Shape) {
        if line.is_cut {
            self.list.close(&mut self.queue);
            self.queue.push(Found::Malformed(too_long(line)));
            self.state = State::Debris;
        } else if let Shape::Pair(rows, cols) = shape {
            self.open_grid(line.number, [rows, cols], None);
        } else if shape == Shape::Text {
            self.part(Parting::Clear);
            self.skip_text(line);
        } else {
            self.list.close(&mut self.queue);
            self.grid.open_headless(line, &mut self.queue);
            self.state = State::InGrid;
        }
    }

    fn skip_text(&mut self, line: Line) {
        self.has_skipped_text = true;
        if !std::mem::replace(&mut self.in_text, true) {
            let text =
                format!("skipped text that is no problem: {}", quote(line.text.trim_ascii()));
            self.queue.push(Found::Warning(Note::new(line.number, text)));
        }
    }

    fn without_carets(&mut self, first_line: u64, bases: Line) {
        self.spacing = if first_line < bases.number { self.gap } else { 0 };
        self.group.open(first_line);
        self.group.miss(first_line, "carets");
        self.end_group(bases);
    }

    fn end_group(&mut self, bases: Line) {
        self.group.bases(bases);
        self.list.add(&mut self.group, &mut self.queue);
        self.state = State::Between;
    }

    fn abandon_group(&mut self, missing: &str) {
        self.group.miss(self.group.line, missing);
        self.list.add(&mut self.group, &mut self.queue);
        if self.is_parted() {
            self.part(Parting::Clear);
        }
    }

    fn open_grid(&mut self, line: u64, size: [i64; 2], alibi: Option<usize>) {
        self.list.close(&mut self.queue);
        self.grid.open(line, size, alibi, &mut self.queue);
        self.state = State::InGrid;
    }

    fn take_in_grid(&mut self, line: Line, shape: Shape) -> bool {
        let is_first = self.grid.seen() == 0;
        let is_near = is_first || !self.is_parted();
        match shape {
            Shape::Bases => return false,
            Shape::Pair(rows, cols) => {
                let alibi = self.grid.missing().checked_sub(1).filter(|_| is_near);
                self.leave();
                self.open_grid(line.number, [rows, cols], alibi);
            }
            _ if !is_near && self.grid.missing() == 0 => return false,
            Shape::Text if !line.is_cut && !is_mostly_numbers(line.text) => self.skip_text(line),
            _ => {
                if is_first {
                    self.spacing = self.gap;
                }
                self.grid.piece(line, &mut self.queue);
                if self.grid.is_settled() {
                    self.leave();
                }
            }
        }
        true
    }
}
