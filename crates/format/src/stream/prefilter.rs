//! Takes out of a stream what the parser does not read: answers, links, lists in other dialects,
//! JSON and MiniZinc, and files that are no puzzle at all.
//!
//! Lines that might be one of these are held until that is known. If they turn out not to be, the
//! parser gets them unchanged.

use puzzle::{AnyPuzzle, Board, Puzzle};

use super::held::HeldLines;
use super::parser::Parser;
use super::queue::Found;
use super::span::{Role, Span};
use super::unreadable;
use crate::classify::{LineKind, is_lower_row, tokens};
use crate::dialects::document::{self, Outcome};
use crate::dialects::nested::Extent;
use crate::dialects::row::{Row, commented_header};
use crate::dialects::{self, titles};
use crate::drawn::{Drawing, DrawingReader, Figure};
use crate::exchange::bucas::Link;
use crate::lines::{Line, MAX_LINE_BYTES};
use crate::list::Size;
use crate::messages::{Message, input};
use crate::rules::Dialect;
use crate::triominos::{LetterCase, upper_case};

/// What the held lines may be.
#[derive(Default)]
enum Pending {
    #[default]
    Nothing,
    /// A lone caret and the lines after it. Only the fourth line tells a drawn pyramid from a
    /// problem of one piece.
    Apex {
        lines: usize,
        is_indented: bool,
    },
    /// A drawn pyramid, and the line of its apex.
    Drawing(Box<DrawingReader>, u64),
    List(Span),
    /// JSON or MiniZinc.
    Document(Extent),
    /// A file of this kind, which we do not read, unless a problem follows.
    PrivateFormat(Message),
    /// The whole file has been refused, so the rest of it is not read.
    RefusedFile,
}

#[derive(Default)]
pub struct Prefilter {
    dialect: Dialect,
    /// Whether drawn pyramids and the solver's fixed answers are wanted.
    pub takes_answers: bool,
    /// Whether the last thing in the input was a problem, of which stray numbers may be the rest.
    pub follows_problem: bool,
    /// Whether an answer or a link has come.
    has_taken_item: bool,
    /// Whether held lines are being fed again, because they were not what their first line
    /// suggested. No document starts among them, so no line is held more than a few times.
    is_replaying: bool,
    pending: Pending,
    held: HeldLines,
    /// For each held line of a list, whether it is a header or a piece.
    is_row: Vec<bool>,
}

impl Prefilter {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    /// Whether no line is held.
    #[inline]
    pub fn is_idle(&self) -> bool {
        matches!(self.pending, Pending::Nothing)
    }

    pub fn has_refused_file(&self) -> bool {
        matches!(self.pending, Pending::RefusedFile)
    }

    pub fn feed(&mut self, line: Line, kind: LineKind, parser: &mut Parser) {
        parser.end_whole_grid_before(kind);
        let header =
            (kind == LineKind::Comment && parser.is_idle()).then(|| commented_header(line.text));
        let (line, kind) = match header.flatten() {
            Some(text) => (Line { text, ..line }, LineKind::Text),
            None => (line, kind),
        };
        while !self.is_idle() {
            if !line.is_cut && !self.held.is_full() && self.extend(line, kind, parser) {
                return;
            }
            self.close(parser);
            parser.end_whole_grid_before(kind);
        }
        self.start(line, kind, parser);
    }

    /// Before a read, ends a lone piece or a whole list, for whose answer the sender may be waiting.
    /// Returns whether there was one.
    pub fn release_whole_problem(&mut self, parser: &mut Parser) -> bool {
        let is_whole = match &self.pending {
            Pending::Apex { lines: 3, is_indented: false } => !self.takes_answers,
            Pending::List(span) => span.is_whole() && (span.is_native || self.holds_list()),
            _ => false,
        };
        if is_whole {
            self.close(parser);
        }
        is_whole
    }

    pub fn end_input(&mut self, parser: &mut Parser) {
        while !self.is_idle() {
            if let Pending::PrivateFormat(kind) = &self.pending {
                let first_line = self.held.iter().next().map_or(1, |(line, _)| line.number);
                return self.refuse_file(kind.clone(), first_line, parser);
            }
            self.close(parser);
        }
    }

    /// Adds a line to what is pending. Returns false if the line is no part of it.
    fn extend(&mut self, line: Line, kind: LineKind, parser: &mut Parser) -> bool {
        let text = line.text;
        match (&mut self.pending, kind) {
            (Pending::List(span), _) => match span.take(text, kind) {
                Role::Outside => return false,
                role => self.is_row.push(role == Role::Row),
            },
            (Pending::Apex { .. }, LineKind::Blank) => {}
            (Pending::Apex { lines: lines @ ..3, .. }, _) => *lines += 1,
            (Pending::Apex { .. }, _) if is_second_row(text, self.takes_answers) => {
                self.open_drawing(parser);
                self.feed(line, kind, parser);
                return true;
            }
            (Pending::Drawing(..), LineKind::Blank | LineKind::Comment) => return true,
            (Pending::Drawing(drawing, _), _) => {
                return (!text.contains(&b'^') || is_lower_row(text))
                    && drawing.push(line.number, text);
            }
            (Pending::Document(extent), _) => {
                if !extent.take(text, kind) {
                    return false;
                } else if extent.is_complete() {
                    self.held.push(line, kind);
                    self.close(parser);
                    return true;
                }
            }
            (Pending::PrivateFormat(_), LineKind::Blank | LineKind::Comment) => {}
            (Pending::PrivateFormat(_), LineKind::Text)
                if Span::starting_at(text, kind, false).is_none() => {}
            _ => return false,
        }
        self.held.push(line, kind);
        true
    }

    /// Takes a line while nothing is pending.
    fn start(&mut self, line: Line, kind: LineKind, parser: &mut Parser) {
        if self.is_at_start(parser)
            && let Some(file_kind) = unreadable::binary_file(line.text, line.number == 1)
            && !self.is_replaying
        {
            return self.refuse_file(file_kind, line.number, parser);
        }
        let found = match kind {
            _ if line.is_cut && self.takes_answers => {
                Found::Malformed(input::answer_line_too_long(MAX_LINE_BYTES >> 20).at(line.number))
            }
            _ if line.is_cut => return self.pass(line, kind, parser),
            LineKind::Phrase(phrase) if self.takes_answers => Found::Phrase(phrase, line.number),
            LineKind::Link => self.read_link(line, parser),
            LineKind::Carets { .. } if line.text.trim_ascii() == b"^" => {
                // Each row of our drawings moves the apex three columns to the right.
                let column = line.text.len() - line.text.trim_ascii_start().len();
                self.pending =
                    Pending::Apex { lines: 1, is_indented: column > 2 && column % 3 == 2 };
                return self.held.push(line, kind);
            }
            _ => return self.hold_or_pass(line, kind, parser),
        };
        self.give(found, parser);
    }

    /// Holds a line that may start a list or a document, and gives any other line to the parser.
    fn hold_or_pass(&mut self, line: Line, kind: LineKind, parser: &mut Parser) {
        if kind == LineKind::Text && !parser.is_idle() && Size::of_pyramid(line.text).is_some() {
            parser.finish();
        }
        if !parser.is_idle() {
            return self.pass(line, kind, parser);
        }
        if let Some(extent) = Extent::starting_at(line.text).filter(|_| !self.is_replaying) {
            self.pending = Pending::Document(extent);
        } else if let Some(span) = Span::starting_at(line.text, kind, self.follows_problem) {
            self.pending = Pending::List(span);
        } else if self.is_at_start(parser)
            && !self.is_replaying
            && let Some(file_kind) = unreadable::private_format(line.text)
        {
            self.pending = Pending::PrivateFormat(file_kind);
            return self.held.push(line, kind);
        }
        if !self.extend(line, kind, parser) {
            self.pending = Pending::Nothing;
            self.pass(line, kind, parser);
        }
    }

    /// Whether nothing but text and comments has come so far.
    fn is_at_start(&self, parser: &Parser) -> bool {
        !self.follows_problem && !self.has_taken_item && parser.is_idle()
    }

    fn pass(&mut self, line: Line, kind: LineKind, parser: &mut Parser) {
        use LineKind::{Blank, Comment, Rules, Text};
        self.follows_problem |= !matches!(kind, Blank | Comment | Rules | Text);
        parser.feed(line, kind);
    }

    /// Queues something that was read here, after whatever the parser still has open.
    fn give(&mut self, found: Found, parser: &mut Parser) {
        parser.finish();
        parser.queue.found.push_back(found);
        (self.follows_problem, self.has_taken_item) = (false, true);
    }

    fn refuse_file(&mut self, file_kind: Message, line: u64, parser: &mut Parser) {
        let cause = input::unreadable_file(file_kind, input::what_to_write());
        self.give(Found::Malformed(cause.at(line)), parser);
        self.pending = Pending::RefusedFile;
    }

    fn open_drawing(&mut self, parser: &mut Parser) {
        let held = std::mem::take(&mut self.held);
        parser.finish();
        let mut lines = held.iter();
        if let Some((apex, _)) = lines.next() {
            let mut drawing = Box::<DrawingReader>::default();
            drawing.push(apex.number, apex.text);
            self.pending = Pending::Drawing(drawing, apex.number);
        }
        lines.for_each(|(line, kind)| self.feed(line, kind, parser));
    }

    /// Reads the held lines as what was pending, or else hands them on. Lines that are fed again
    /// may leave something else pending.
    fn close(&mut self, parser: &mut Parser) {
        let mut held = std::mem::take(&mut self.held);
        let mut is_row = std::mem::take(&mut self.is_row);
        match std::mem::take(&mut self.pending) {
            Pending::Nothing | Pending::RefusedFile => {}
            Pending::Drawing(drawing, apex) => self.give(self.read_drawing(*drawing, apex), parser),
            Pending::List(span) if !span.is_native && self.read_list(&held, &is_row, parser) => {}
            Pending::List(_) => held.iter().for_each(|(line, kind)| self.pass(line, kind, parser)),
            Pending::Apex { .. } => {
                let mut lines = held.iter();
                lines.next().inspect(|&(apex, kind)| self.pass(apex, kind, parser));
                lines.for_each(|(line, kind)| self.feed(line, kind, parser));
            }
            Pending::Document(extent) => return self.read_document(held, extent, parser),
            Pending::PrivateFormat(_) => self.replay(&held, parser),
        }
        // Keep the memory for the next lines.
        if self.is_idle() {
            held.clear();
            is_row.clear();
            (self.held, self.is_row) = (held, is_row);
        }
    }

    fn replay(&mut self, held: &HeldLines, parser: &mut Parser) {
        self.is_replaying = true;
        held.iter().for_each(|(line, kind)| self.feed(line, kind, parser));
        self.is_replaying = false;
    }

    /// Whether the held lines are in some dialect, rather than titles that happen to be as many as
    /// a header announces.
    fn holds_list(&self) -> bool {
        dialects::read(&rows_of(&self.held, &self.is_row), self.dialect).is_some()
    }

    /// Returns false if the lines are in no dialect.
    fn read_list(&mut self, held: &HeldLines, is_row: &[bool], parser: &mut Parser) -> bool {
        let rows = rows_of(held, is_row);
        let is_aside =
            |line: &Line| rows.binary_search_by_key(&line.number, |row| row.line).is_err();
        let asides = || held.iter().filter(|(line, _)| is_aside(line));
        let Some(listing) = dialects::read(&rows, parser.dialect_after(asides())) else {
            return false;
        };
        asides().for_each(|(line, kind)| parser.feed_aside(line, kind));
        parser.read_listing(rows[0].line, listing);
        self.follows_problem = true;
        true
    }

    fn read_document(&mut self, held: HeldLines, extent: Extent, parser: &mut Parser) {
        let lines = || held.iter().map(|(line, _)| line);
        let first_line = lines().next().map_or(1, |line| line.number);
        match document::read(lines(), parser.dialect_after(std::iter::empty())) {
            Outcome::Pieces(listing) => {
                let rules = held.iter().filter(|&(_, kind)| kind == LineKind::Rules);
                rules.for_each(|(line, kind)| parser.feed_aside(line, kind));
                parser.read_listing(first_line, *listing);
                self.follows_problem = true;
            }
            Outcome::OtherData if self.is_at_start(parser) && !held.is_full() => {
                (self.pending, self.held) = (Pending::PrivateFormat(extent.file_kind()), held);
            }
            Outcome::OtherData | Outcome::BareNumbers => self.replay(&held, parser),
        }
    }

    fn read_drawing(&self, mut drawing: DrawingReader, apex: u64) -> Found {
        drawing.close();
        match drawing.pop() {
            _ if !self.takes_answers => Found::Malformed(input::drawn_answer().at(apex)),
            Some(Figure::Pyramid(Drawing { tiling: Ok(mut tiling), .. })) => {
                if self.dialect.case == Some(LetterCase::Same) {
                    tiling.iter_mut().for_each(|piece| *piece = piece.map(upper_case));
                }
                let pyramid = Puzzle::filled(Board::pyramid_of(tiling.len()), tiling);
                Found::Problem(AnyPuzzle::Pyramid(pyramid), apex)
            }
            Some(Figure::Pyramid(Drawing { tiling: Err(damage), .. })) => Found::Malformed(damage),
            _ => Found::Malformed(input::caret_over_nothing().at(apex)),
        }
    }

    fn read_link(&self, line: Line, parser: &mut Parser) -> Found {
        match Link::parse(line.text).and_then(|link| link.into_grid(self.dialect)) {
            Ok((grid, warning)) => {
                parser.finish();
                warning.into_iter().for_each(|text| parser.queue.warn(line.number, text));
                Found::Problem(AnyPuzzle::Grid(grid), line.number)
            }
            Err(cause) => Found::Malformed(cause.at(line.number)),
        }
    }
}

/// The held lines that are the header and the pieces of a list.
fn rows_of<'a>(held: &'a HeldLines, is_row: &[bool]) -> Vec<Row<'a>> {
    let lines = held.iter().zip(is_row).filter(|&(_, &is_row)| is_row);
    let mut rows = lines.map(|((line, _), _)| Row::new(line.number, line.text)).collect();
    titles::remove(&mut rows);
    rows
}

/// Whether a line starts the second row of a drawn pyramid. Where answers are not wanted, only an
/// exact match counts, because a lone piece would otherwise lose its answer.
fn is_second_row(text: &[u8], takes_answers: bool) -> bool {
    let carets = tokens(text).map(|token| token == b"^");
    is_lower_row(text) && (takes_answers || carets.eq([true, false, true]))
}
