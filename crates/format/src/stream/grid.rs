//! A configuration of squares, line by line.

use std::collections::BTreeSet;

use super::queue::EventQueue;
use super::{Dialect, Note};
use crate::dialects::Origin;
use crate::lines::Line;
use crate::misreading::{self, Guess};
use crate::names::size_name;
use crate::rules;
use crate::squares::{Conventions, NESW, exported_number, not_a_number, piece_numbers, words};
use crate::text::{counted, quote};
use puzzle::{Board, Placement, Puzzle, Rules, Value, frame};

const LATE_RULES: &str = "the rules must come before the first piece";

#[derive(Default)]
pub struct Grid {
    options: Dialect,
    /// What a line of rules has stated for the next grid, or why it cannot be read.
    stated: Option<Result<Dialect, Note>>,
    /// The line that `stated` comes from.
    rules_line: u64,
    conventions: Conventions,
    puzzle: Puzzle<4>,
    line: u64,
    /// The lines of pieces that the header announced, if there was a good one, and those seen.
    wanted: Option<usize>,
    seen: usize,
    /// After a fault, what is left of the grid is only passed over.
    is_damaged: bool,
    /// The header may be a piece cut short. Then this many more lines end the previous grid.
    rest_of_previous: Option<usize>,
    /// A fault that is reported only once the header proves to be one.
    suspected: Option<Note>,
    /// The line of the piece on each cell, or 0.
    owners: Vec<u64>,
    colours: Vec<Value>,
    /// The first of the skipped lines that could be pieces, and how many there are.
    lettered: Option<(Note, usize)>,
    origin: Origin,
    is_order_guessed: bool,
    is_rim_guessed: bool,
}

impl Grid {
    pub fn new(options: Dialect) -> Self {
        Self { options, ..Self::default() }
    }

    /// Takes a line of rules, for the grid whose first piece comes next.
    pub fn state_rules(&mut self, line: Line, is_open: bool, queue: &mut EventQueue) {
        if is_open && self.seen > 0 && self.missing() > 0 {
            return self.report(Note::new(line.number, LATE_RULES), queue);
        }
        self.rules_line = line.number;
        let stated = rules::read_line(line.text);
        self.stated = Some(stated.map_err(|cause| Note::new(line.number, cause)));
    }

    /// Whether a line of rules waits for its grid.
    pub fn has_unused_rules(&self) -> bool {
        self.stated.is_some()
    }

    /// Refuses the open grid, because the waiting line of rules came after its pieces.
    pub fn refuse_late_rules(&mut self, queue: &mut EventQueue) {
        if self.stated.take().is_some() {
            self.report(Note::new(self.rules_line, LATE_RULES), queue);
        }
    }

    /// Refuses a line of rules that no grid has followed.
    pub fn refuse_unused_rules(&mut self, queue: &mut EventQueue) {
        if self.stated.take().is_some() {
            let cause = format!("no grid follows these rules: {LATE_RULES}");
            queue.refuse(Note::new(self.rules_line, cause));
        }
    }

    /// Says which dialect the open grid is in. Call it before the first piece.
    pub fn set_origin(&mut self, origin: Origin) {
        self.origin = origin;
    }

    /// Options override what the file states.
    fn settle_rules(&mut self, queue: &mut EventQueue) {
        let stated = self.stated.take().transpose().unwrap_or_else(|fault| {
            self.report(fault, queue);
            None
        });
        let dialect = self.options.or(stated.unwrap_or_default()).or(self.origin.implied);
        // A line of rules states the whole reading: what it leaves out is standard.
        self.is_rim_guessed = stated.is_none() && dialect.rim.is_none();
        self.is_order_guessed = stated.is_none()
            && self.options.conventions.sides.is_none()
            && !self.origin.states_order;
        (self.conventions, self.puzzle.rules) = (dialect.conventions, dialect.rules());
        let implied = self.conventions.sides.filter(|_| self.options.conventions.sides.is_none());
        self.puzzle.read_as = implied.map(|sides| sides.map(|side| side as u8));
    }

    pub fn open(
        &mut self,
        line: u64,
        size: [i64; 2],
        rest_of_previous: Option<usize>,
        queue: &mut EventQueue,
    ) {
        (self.line, self.wanted, self.seen, self.rest_of_previous) =
            (line, None, 0, rest_of_previous);
        (self.is_damaged, self.origin) = (false, Origin::default());
        let given = self.options.size.map(|board| [board.rows() as i64, board.cols() as i64]);
        let (size, most) = (given.unwrap_or(size), Board::MAX_SIDE as i64);
        if !size.iter().all(|side| (1..=most).contains(side)) {
            let cause = format!("a grid has from 1 to {most} rows, and from 1 to {most} columns");
            return self.report(Note::new(line, cause), queue);
        }
        self.puzzle.board = Board::grid(size[0] as usize, size[1] as usize);
        self.puzzle.pieces.clear();
        self.puzzle.placed.clear();
        self.owners.clear();
        self.wanted = Some(self.puzzle.board.cells());
    }

    /// Starts a run of numbers that no header announced.
    pub fn open_headless(&mut self, line: Line, queue: &mut EventQueue) {
        (self.wanted, self.seen, self.rest_of_previous, self.is_damaged) = (None, 0, None, false);
        let cause = format!(
            "{} belongs to no problem: a grid is a line 'ROWS COLS', then ROWS x COLS pieces",
            quote(line.text.trim_ascii())
        );
        let fault =
            if line.is_cut { Note::too_long(line.number) } else { Note::new(line.number, cause) };
        self.report(fault, queue);
    }

    pub fn seen(&self) -> usize {
        self.seen
    }

    /// How many pieces are still to come.
    pub fn missing(&self) -> usize {
        self.wanted.unwrap_or(0).saturating_sub(self.seen)
    }

    /// Whether the grid is whole, and no further line could change that.
    pub fn is_settled(&self) -> bool {
        !self.is_damaged
            && self.wanted == Some(self.seen)
            && self.rest_of_previous.is_none_or(|rest| rest <= self.seen)
    }

    /// Takes note of a line of text that may be a piece with letters for colours.
    pub fn skip_lettered(&mut self, line: Line) {
        let word = words(line.text).find(|word| exported_number(word).is_none());
        let fault = || Note::new(line.number, not_a_number(word.unwrap_or_default()));
        self.lettered.get_or_insert_with(|| (fault(), 0)).1 += 1;
    }

    pub fn piece(&mut self, line: Line, queue: &mut EventQueue) {
        if self.seen == 0 && words(line.text).nth(4).is_some() {
            self.origin = Origin::configuration();
        }
        match line.is_cut {
            true => self.add(line.number, Err(Note::too_long(line.number).text), queue),
            false => self.add(line.number, piece_numbers(line.text), queue),
        }
    }

    /// Takes a line's four colours, row and column.
    #[inline]
    pub fn add(&mut self, line: u64, numbers: Result<[i64; 6], String>, queue: &mut EventQueue) {
        if self.seen == 0 {
            self.settle_rules(queue);
        }
        let is_extra = self.missing() == 0;
        self.seen += 1;
        if self.rest_of_previous.is_some_and(|rest| rest < self.seen) {
            self.confirm_header(queue);
        }
        if self.is_damaged {
            return;
        }
        // Extra pieces are counted, and kept only as long as the header could mean a square.
        if is_extra && self.seen > self.puzzle.board.rows().pow(2) {
            return;
        }
        if let Err(cause) = numbers.and_then(|numbers| self.add_piece(line, numbers)) {
            self.report(Note::new(line, cause), queue);
        }
    }

    pub fn close(&mut self, queue: &mut EventQueue) {
        let missing = self.missing();
        if let Some((fault, _)) =
            self.lettered.take().filter(|(_, lines)| (1..=*lines).contains(&missing))
        {
            self.report(fault, queue);
        }
        if !self.is_damaged {
            self.read_header_as_size_and_colours(queue);
            match self.check_whole() {
                Ok(()) => {
                    self.describe_reading(queue);
                    queue.push_grid(self.line, &mut self.puzzle);
                }
                Err(cause) => self.report(Note::new(self.line, cause), queue),
            }
        }
        if self.rest_of_previous == Some(self.seen) {
            self.suspected = None;
        }
        self.confirm_header(queue);
    }

    fn report(&mut self, fault: Note, queue: &mut EventQueue) {
        if std::mem::replace(&mut self.is_damaged, true) {
            return;
        }
        match self.rest_of_previous {
            Some(_) => self.suspected = Some(fault),
            None => queue.refuse(fault),
        }
    }

    fn confirm_header(&mut self, queue: &mut EventQueue) {
        self.rest_of_previous = None;
        if let Some(fault) = self.suspected.take() {
            queue.refuse(fault);
        }
    }

    #[inline]
    fn add_piece(&mut self, line: u64, numbers: [i64; 6]) -> Result<(), String> {
        if numbers[4..] != [-1, -1] {
            self.place(numbers[4], numbers[5], line)?;
        }
        let columns = std::array::from_fn(|column| numbers[column] as Value);
        self.puzzle.pieces.push(self.conventions.piece(columns));
        Ok(())
    }

    fn place(&mut self, row: i64, col: i64, line: u64) -> Result<(), String> {
        let board = self.puzzle.board;
        let is_on_board = |base: i64| {
            (base..base + board.rows() as i64).contains(&row)
                && (base..base + board.cols() as i64).contains(&col)
        };
        let base = self.conventions.base;
        if !is_on_board(base as i64) {
            let advice = match base {
                0 if row == board.rows() as i64 || col == board.cols() as i64 => {
                    "if rows and columns count from 1, use --base 1"
                }
                1 if is_on_board(0) => "if rows and columns count from 0, drop --base 1",
                _ => "an unplaced piece is at -1 -1",
            };
            return Err(format!("({row},{col}) is off the {} grid; {advice}", size_name(board)));
        }
        let cell = board.cell(row as usize - base, col as usize - base);
        self.owners.resize(board.cells(), 0);
        match std::mem::replace(&mut self.owners[cell], line) {
            0 => self.puzzle.placed.push(Placement { piece: self.puzzle.pieces.len(), cell }),
            owner => return Err(format!("({row},{col}) already holds the piece of line {owner}")),
        }
        Ok(())
    }

    /// Some lists start with the side of a square board and the number of colours. The pieces, the
    /// frame and the colours must all agree with that.
    fn read_header_as_size_and_colours(&mut self, queue: &mut EventQueue) {
        let Puzzle { board, ref pieces, ref placed, rules, .. } = self.puzzle;
        let (side, colours) = (board.rows(), board.cols());
        if self.seen != side * side || side == colours || self.origin.is_configuration {
            return;
        }
        let square = Board::grid(side, side);
        let is_framed = |rim| frame::is_frame_colour(square, pieces, rim);
        let distinct = pieces.as_flattened().iter().collect::<BTreeSet<_>>().len();
        // The rim's colour may or may not have been counted.
        if (colours..=colours + 1).contains(&distinct)
            && rules.rim.colour().is_some_and(is_framed)
            && placed.is_empty()
            && self.options.size.is_none()
        {
            let text =
                format!("the header is read as {} with {colours} colours", size_name(square));
            queue.warn(self.line, text);
            (self.puzzle.board, self.origin.name) = (square, "a list after its size and colours");
        }
    }

    /// Records the dialect, the order of sides and the rules, unless all are the standard ones.
    fn describe_reading(&self, queue: &mut EventQueue) {
        let Some(readings) = &mut queue.readings else { return };
        let (rules, sides) = (self.puzzle.rules, self.conventions.sides.unwrap_or(NESW));
        if self.origin.is_configuration && sides == NESW && rules == Rules::standard::<4>() {
            return;
        }
        let (name, sides) = (self.origin.name, Conventions::sides_name(sides));
        let turns = if rules.turns { "pieces turn" } else { "no turns" };
        let text = format!("read as {name}: sides {sides}, rim {}, {turns}", rules.rim);
        readings.push_back(Note::new(self.line, text));
    }

    fn check_whole(&mut self) -> Result<(), String> {
        let Puzzle { board, ref pieces, .. } = self.puzzle;
        if self.seen != board.cells() {
            let wanted = counted(board.cells(), "piece");
            return Err(format!("a {} grid needs {wanted}, found {}", size_name(board), self.seen));
        }
        if 4 * pieces.len() > Board::MAX_COLOURS {
            self.colours.clear();
            self.colours.extend(pieces.as_flattened().iter().filter(|&&colour| colour != 0));
            self.colours.sort_unstable();
            self.colours.dedup();
            let (colours, most) = (self.colours.len(), Board::MAX_COLOURS);
            if colours > most {
                return Err(format!("{colours} colours besides 0 are past the limit of {most}"));
            }
        }
        let guess = Guess {
            sides: self.conventions.sides.unwrap_or(NESW),
            is_order_guessed: self.is_order_guessed,
            is_rim_guessed: self.is_rim_guessed,
            is_configuration: self.origin.is_configuration,
        };
        misreading::refusal(&self.puzzle, guess).map_or(Ok(()), Err)
    }
}
