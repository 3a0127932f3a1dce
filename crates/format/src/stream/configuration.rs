//! One problem that is written as a list, from its header to its last piece: which options apply to
//! it, whether it is whole, and the one refusal that it gets if it is not.

use std::collections::BTreeSet;

use puzzle::{AnyPuzzle, Board, Puzzle, Rim, Rules, Value, frame};

use super::queue::EventQueue;
use crate::Note;
use crate::classify::is_mostly_numbers;
use crate::colours::{Vocabulary, signs_mean_halves};
use crate::conventions::{Conventions, NESW};
use crate::dialects::Origin;
use crate::dialects::row::{could_be_piece, is_lettered, is_puz_comment};
use crate::lines::Line;
use crate::list::{AnyBoard, ListBuilder, OffBoard, PieceLine, Size};
use crate::messages::{Message, input, nouns};
use crate::misreading::{self, Guess};
use crate::rules::{self, Dialect};
use crate::text::quote;
use crate::words::{exported_number, words};

#[derive(Default)]
pub struct ConfigurationReader {
    /// The options of the command line.
    options: Dialect,
    /// What a rules line has stated for the next list, or why that line cannot be read.
    stated: Option<Result<Dialect, Note>>,
    /// The line that `stated` comes from.
    rules_line: u64,
    /// The options, the rules line and the list's dialect together, once the first piece has come.
    dialect: Dialect,
    origin: Origin,
    is_order_guessed: bool,
    is_rim_guessed: bool,
    list: ListBuilder,
    /// The line of the header.
    line: u64,
    /// How many pieces the header announced, if it was a sound header.
    wanted: Option<usize>,
    /// How many lines of pieces have come, damaged ones included.
    seen: usize,
    /// After a fault, the rest of the list is only counted.
    is_damaged: bool,
    /// The header may really be a piece that was cut short. The previous list then ends after this
    /// many more lines.
    rest_of_previous: Option<usize>,
    /// A fault that is reported only once the header proves to be a header.
    suspected: Option<Note>,
    /// The first line on which a colour has a minus sign.
    first_minus: Option<u64>,
    /// For each cell, the line of the piece that lies on it, or 0.
    owners: Vec<u64>,
    /// Room for counting the distinct colours.
    sorted_colours: Vec<Value>,
}

impl ConfigurationReader {
    pub fn new(options: Dialect) -> Self {
        Self { options, ..Self::default() }
    }

    /// Takes a rules line, which applies to the list whose first piece comes next.
    pub fn state_rules(&mut self, line: Line, is_open: bool, queue: &mut EventQueue) {
        if is_open && self.seen > 0 && self.missing() > 0 {
            return self.report(input::late_rules().at(line.number), queue);
        }
        self.rules_line = line.number;
        self.stated = Some(rules::read_line(line.text).map_err(|cause| cause.at(line.number)));
    }

    /// Whether a rules line is waiting for its list.
    pub fn has_unused_rules(&self) -> bool {
        self.stated.is_some()
    }

    /// The options of the command line, and those of the rules line that is waiting.
    pub fn next_dialect(&self) -> Dialect {
        self.stated.iter().flatten().fold(self.options, |options, &stated| options.or(stated))
    }

    /// Drops the waiting rules line, because its list has been refused.
    pub fn drop_rules(&mut self) {
        self.stated = None;
    }

    /// Refuses the open list, because the waiting rules line came after its pieces.
    pub fn refuse_late_rules(&mut self, queue: &mut EventQueue) {
        if self.stated.take().is_some() {
            self.report(input::late_rules().at(self.rules_line), queue);
        }
    }

    /// Refuses a rules line that no list has followed.
    pub fn refuse_unused_rules(&mut self, queue: &mut EventQueue) {
        if self.stated.take().is_some() {
            queue.refuse(input::unused_rules(input::late_rules()).at(self.rules_line));
        }
    }

    /// Starts a list at its header.
    pub fn open(
        &mut self,
        line: u64,
        size: Size,
        rest_of_previous: Option<usize>,
        queue: &mut EventQueue,
    ) {
        (self.line, self.wanted, self.seen, self.rest_of_previous) =
            (line, None, 0, rest_of_previous);
        (self.is_damaged, self.origin) = (false, Origin::default());
        let board = match (size, self.options.size) {
            (Size::Grid(_), Some(board)) => Ok(AnyBoard::Grid(board)),
            _ => size.board(),
        };
        self.list.open(*board.as_ref().unwrap_or(&AnyBoard::default()));
        self.owners.clear();
        self.first_minus = None;
        match board {
            Ok(board) => self.wanted = Some(board.cells()),
            Err(cause) => self.report(cause.at(line), queue),
        }
    }

    /// Says which dialect the open list is in, and which names its pieces will use.
    pub fn set_origin(&mut self, origin: Origin, vocabulary: Vocabulary) {
        (self.origin, self.list.vocabulary) = (origin, vocabulary);
    }

    /// Starts a run of numbers that no header announced, and refuses it.
    pub fn open_headless(&mut self, line: Line, queue: &mut EventQueue) {
        (self.wanted, self.seen, self.rest_of_previous, self.is_damaged) = (None, 0, None, false);
        let cause = if line.is_cut {
            crate::too_long()
        } else {
            input::headless(&quote(line.text.trim_ascii()))
        };
        self.report(cause.at(line.number), queue);
    }

    pub fn seen(&self) -> usize {
        self.seen
    }

    /// How many pieces are still to come.
    pub fn missing(&self) -> usize {
        self.wanted.unwrap_or(0).saturating_sub(self.seen)
    }

    /// Whether the list is whole, and its header cannot turn out to be a piece of the previous one.
    pub fn is_settled(&self) -> bool {
        !self.is_damaged
            && self.wanted == Some(self.seen)
            && self.rest_of_previous.is_none_or(|rest| rest <= self.seen)
    }

    /// Whether the open list is likely to have minus signs among its colours.
    #[inline]
    pub fn expects_signs(&self) -> bool {
        self.dialect.halves == Some(true) || self.first_minus.is_some()
    }

    /// Whether a line of text within the list is one of its pieces, rather than a title.
    pub fn is_piece(&self, text: &[u8]) -> bool {
        let has_names = !self.list.vocabulary.is_empty();
        let has_position = || words(text).skip(4).filter_map(exported_number).count() == 2;
        let is_worded_piece = || match words(text).count() {
            4 => has_names || (is_lettered(text) && !is_puz_comment(text)),
            6 => has_position(),
            _ => false,
        };
        is_mostly_numbers(text) || (self.missing() > 0 && could_be_piece(text) && is_worded_piece())
    }

    /// Reads the line of a square.
    pub fn read_piece(&mut self, line: Line, queue: &mut EventQueue) {
        if self.seen == 0 && words(line.text).nth(4).is_some() {
            self.origin = Origin::configuration();
        }
        let piece = if line.is_cut {
            Err(crate::too_long())
        } else {
            PieceLine::read(words(line.text), 4, line.number, &mut self.list.vocabulary)
        };
        self.add(line.number, piece, queue);
    }

    /// Takes a piece that has been read from this line, or the reason why it could not be.
    #[inline]
    pub fn add(&mut self, line: u64, piece: Result<PieceLine, Message>, queue: &mut EventQueue) {
        if self.seen == 0 {
            self.settle_dialect(queue);
        }
        let is_extra = self.missing() == 0;
        self.seen += 1;
        if self.rest_of_previous.is_some_and(|rest| rest < self.seen) {
            self.confirm_header(queue);
        }
        if self.is_damaged || (is_extra && !self.may_be_square()) {
            return;
        }
        if let Err(cause) = piece.and_then(|piece| self.add_piece(line, piece)) {
            self.report(cause.at(line), queue);
        }
    }

    /// Ends the list, and queues either its puzzle or its refusal.
    pub fn close(&mut self, queue: &mut EventQueue) {
        if !self.is_damaged {
            self.read_header_as_size_and_colours(queue);
            let mut puzzle = queue.take_spare(self.list.board);
            match self.build(&mut puzzle) {
                Ok(()) => {
                    self.describe(&puzzle, queue);
                    queue.push_problem(self.line, puzzle);
                }
                Err(fault) => self.report(fault, queue),
            }
        }
        if self.rest_of_previous == Some(self.seen) {
            self.suspected = None;
        }
        self.confirm_header(queue);
    }

    /// Combines the options. The command line overrides a rules line, which overrides the dialect.
    fn settle_dialect(&mut self, queue: &mut EventQueue) {
        let stated = self.stated.take().transpose().unwrap_or_else(|fault| {
            self.report(fault, queue);
            None
        });
        self.dialect = self.options.or(stated.unwrap_or_default()).or(self.origin.implied);
        // A rules line states the whole reading: whatever it leaves out is standard.
        self.is_rim_guessed = stated.is_none() && self.dialect.rim.is_none();
        self.is_order_guessed = stated.is_none()
            && self.options.conventions.sides.is_none()
            && !self.origin.states_order;
    }

    /// Only the first fault of a list is reported.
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

    /// Whether the pieces so far could still be a square whose side is the header's first number.
    fn may_be_square(&self) -> bool {
        matches!(self.list.board, AnyBoard::Grid(board) if self.seen <= board.rows().pow(2))
    }

    #[inline]
    fn add_piece(&mut self, line: u64, piece: PieceLine) -> Result<(), Message> {
        if self.first_minus.is_none()
            && piece.colours.into_iter().fold(0, |bits, colour| bits | colour) < 0
        {
            self.first_minus = Some(line);
        }
        let added = self.list.add(piece, &self.dialect.conventions);
        let Some(cell) = added.map_err(|OffBoard| self.off_board(piece.position))? else {
            return Ok(());
        };
        self.owners.resize(self.list.board.cells(), 0);
        match std::mem::replace(&mut self.owners[cell], line) {
            0 => Ok(()),
            owner => Err(input::cell_taken(piece.position[0], piece.position[1], owner)),
        }
    }

    fn off_board(&self, [row, col]: [i64; 2]) -> Message {
        let board = self.list.board;
        let fits_from = |base| board.cell_at([row, col], base).is_some();
        let advice = match (self.dialect.conventions.base, board) {
            (0, AnyBoard::Grid(grid)) if row == grid.rows() as i64 || col == grid.cols() as i64 => {
                input::use_base_1()
            }
            (0, _) if fits_from(1) => input::use_base_1(),
            (1, _) if fits_from(0) => input::drop_base_1(),
            _ => input::unplaced_position(),
        };
        input::off_board(row, col, board.name(), advice)
    }

    /// Some lists start with the side of a square board and the number of colours. The pieces, the
    /// frame and the colours must all agree with that reading.
    fn read_header_as_size_and_colours(&mut self, queue: &mut EventQueue) {
        let AnyBoard::Grid(board) = self.list.board else { return };
        let (side, colours) = (board.rows(), board.cols());
        if self.seen != side * side || side == colours || self.origin.is_configuration {
            return;
        }
        let square = Board::grid(side, side);
        let faces: Vec<Value> = self.list.colours.iter().map(|&colour| colour as Value).collect();
        let is_framed = |rim| frame::is_frame_colour(square, faces.as_chunks().0, rim);
        // The rim's colour may or may not have been counted.
        if (colours..=colours + 1).contains(&faces.iter().collect::<BTreeSet<_>>().len())
            && self.dialect.rules().rim.colour().is_some_and(is_framed)
            && self.list.placed.is_empty()
            && self.options.size.is_none()
        {
            queue.warn(self.line, input::size_and_colours(side, colours));
            (self.list.board, self.origin.name) =
                (AnyBoard::Grid(square), "a list after its size and colours");
        }
    }

    /// Overwrites `puzzle` with the list, unless the list must be refused.
    fn build(&mut self, puzzle: &mut AnyPuzzle) -> Result<(), Note> {
        let (board, line) = (self.list.board, self.line);
        if !self.list.vocabulary.is_empty()
            && self.expects_numbers()
            && let Some(slip) =
                self.list.vocabulary.mistyped_number(&self.list.colours, board.sides())
        {
            return Err(slip);
        }
        if let Some(minus_line) = self.first_minus.filter(|_| self.list.vocabulary.is_empty()) {
            signs_mean_halves(&self.list.colours, &self.dialect)
                .map_err(|cause| cause.at(minus_line))?;
        }
        if self.seen != board.cells() {
            let wanted = nouns::PIECE.counted(board.cells());
            return Err(input::wrong_piece_count(board.name(), wanted, self.seen).at(line));
        }
        self.list.build(&self.dialect, puzzle).map_err(|cause| cause.at(line))?;
        match puzzle {
            AnyPuzzle::Grid(grid) => self.check_grid(grid).map_err(|cause| cause.at(line)),
            AnyPuzzle::Pyramid(_) => Ok(()),
        }
    }

    /// Whether a few names among numbers would be a slip. Under `--match`, they are taken at their
    /// word, unless the other halves are signed numbers.
    fn expects_numbers(&self) -> bool {
        self.dialect.halves.is_none_or(|halves| halves && self.first_minus.is_some())
    }

    /// Refuses a grid that has too many colours, or that fits another reading better.
    fn check_grid(&mut self, grid: &mut Puzzle<4>) -> Result<(), Message> {
        if 4 * grid.pieces.len() > Board::MAX_COLOURS {
            let colours = &mut self.sorted_colours;
            colours.clear();
            colours.extend(grid.pieces.as_flattened().iter().filter(|&&colour| colour != 0));
            colours.sort_unstable();
            colours.dedup();
            if colours.len() > Board::MAX_COLOURS {
                return Err(input::too_many_colours(colours.len(), Board::MAX_COLOURS));
            }
        }
        let sides = self.dialect.conventions.sides;
        let implied_sides = sides.filter(|_| self.options.conventions.sides.is_none());
        grid.read_as = implied_sides.map(|sides| sides.map(|side| side as u8));
        let guess = Guess {
            sides: sides.unwrap_or(NESW),
            is_order_guessed: self.is_order_guessed,
            is_rim_guessed: self.is_rim_guessed,
            is_configuration: self.origin.is_configuration,
        };
        misreading::refusal(grid, guess).map_or(Ok(()), Err)
    }

    /// Warns of what the user may have meant otherwise, and records the reading if that is wanted.
    fn describe(&self, puzzle: &AnyPuzzle, queue: &mut EventQueue) {
        if let AnyPuzzle::Pyramid(pyramid) = puzzle {
            if self.is_rim_guessed && frame::is_frame_colour(pyramid.board, &pyramid.pieces, 0) {
                queue.warn(self.line, input::pyramid_may_be_framed());
            }
            if self.dialect.no_turns {
                queue.warn(self.line, input::triominos_turn());
            }
        }
        if let Some(readings) = &mut queue.readings {
            let reading = puzzle::either!(puzzle, puzzle => self.reading(puzzle));
            readings.extend(reading.map(|text| Note { line: self.line, text }));
        }
    }

    /// The dialect, the order of sides and the rules, unless all are the standard ones. This is a
    /// part of the answer of `validate`, so it is always in English.
    fn reading<const S: usize>(&self, puzzle: &Puzzle<S>) -> Option<String> {
        let (rules, sides) = (puzzle.rules, self.dialect.conventions.sides.unwrap_or(NESW));
        if self.origin.is_configuration && sides == NESW && rules == Rules::standard::<4>() {
            return None;
        }
        let sides = if Board::<S>::IS_PYRAMID {
            "clockwise".into()
        } else {
            Conventions::sides_name(sides)
        };
        let rim = match rules.rim {
            Rim::Free => "free".into(),
            Rim::Colour(colour) => puzzle.label(colour),
        };
        let turns = if rules.turns { "pieces turn" } else { "no turns" };
        let halves = if rules.halves { ", opposite halves meet" } else { "" };
        Some(format!("read as {}: sides {sides}, rim {rim}, {turns}{halves}", self.origin.name))
    }
}
