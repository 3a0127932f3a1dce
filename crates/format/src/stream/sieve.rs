//! Takes out of a stream what the parser does not read: answers, links and other dialects.
//!
//! Lines that might be one of these are held. If they turn out not to be, the parser gets them
//! unchanged.

use super::foreign::{Part, Span};
use super::held::HeldLines;
use super::parser::Parser;
use super::queue::Found;
use super::{Dialect, Note};
use crate::classify::{LineKind, is_lower_row, tokens};
use crate::dialects::row::{Row, commented_header};
use crate::dialects::{self};
use crate::drawn::{Drawing, DrawingReader, Figure};
use crate::exchange::bucas::Link;
use crate::lines::{Line, MAX_LINE_BYTES};
use crate::triominos::{LetterCase, upper_case};
use puzzle::{AnyPuzzle, Board, Puzzle};

const DRAWING: &str = "this is a drawn pyramid: an answer, not a problem";

#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    /// A lone caret and the lines after it. The fourth tells a pyramid from a problem of one piece.
    Apex {
        lines: usize,
        is_indented: bool,
    },
    Drawing(Box<DrawingReader>, u64),
    List(Span),
}

#[derive(Default)]
pub struct Sieve {
    dialect: Dialect,
    /// Whether drawn pyramids and the solver's fixed answers are wanted.
    pub takes_answers: bool,
    open: Open,
    held: HeldLines,
    /// Which of the held lines are the rows of a list.
    rows: Vec<bool>,
    pub follows_problem: bool,
}

impl Sieve {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        matches!(self.open, Open::Nothing)
    }

    pub fn feed(&mut self, line: Line, kind: LineKind, parser: &mut Parser) {
        parser.end_whole_grid_before(kind);
        let header =
            (kind == LineKind::Comment && parser.is_idle()).then(|| commented_header(line.text));
        let (line, kind) = match header.flatten() {
            Some(text) => (Line { text, ..line }, LineKind::Text),
            None => (line, kind),
        };
        let Line { number, text, is_cut } = line;
        match (&mut self.open, kind) {
            (Open::Nothing, _) => return self.start(line, kind, parser),
            _ if is_cut || self.held.is_full() => {}
            (Open::List(span), _) => {
                let part = span.take(text, kind);
                if part != Part::Outside {
                    let is_whole = span.is_whole();
                    self.held.push(line, kind);
                    self.rows.push(part == Part::Row);
                    if is_whole {
                        self.close(parser);
                    }
                    return;
                }
            }
            (Open::Apex { .. }, LineKind::Blank) => return self.held.push(line, kind),
            (Open::Apex { lines: lines @ ..3, .. }, _) => {
                *lines += 1;
                return self.held.push(line, kind);
            }
            (Open::Apex { .. }, _) if is_second_row(text, self.takes_answers) => {
                self.open_drawing(parser);
                return self.feed(line, kind, parser);
            }
            (Open::Apex { .. }, _) => {}
            (Open::Drawing(..), LineKind::Blank | LineKind::Comment) => return,
            (Open::Drawing(drawing, _), _) => {
                if (!text.contains(&b'^') || is_lower_row(text)) && drawing.push(number, text) {
                    return;
                }
            }
        }
        self.close(parser);
        self.feed(line, kind, parser);
    }

    /// Before a read, gives up a lone piece that a caller may be waiting on. Returns whether it did.
    pub fn release_lone_piece(&mut self, parser: &mut Parser) -> bool {
        let is_lone = matches!(self.open, Open::Apex { lines: 3, is_indented: false });
        (is_lone && !self.takes_answers).then(|| self.close(parser)).is_some()
    }

    pub fn finish(&mut self, parser: &mut Parser) {
        while !self.is_idle() {
            self.close(parser);
        }
    }

    fn start(&mut self, line: Line, kind: LineKind, parser: &mut Parser) {
        let found = match kind {
            _ if line.is_cut && self.takes_answers => {
                let cause = format!("the line is longer than {} MiB", MAX_LINE_BYTES >> 20);
                Found::Malformed(Note::new(line.number, cause))
            }
            _ if line.is_cut => return self.pass(line, kind, parser),
            LineKind::Phrase(phrase) if self.takes_answers => Found::Phrase(phrase, line.number),
            LineKind::Link => self.read_link(line, parser),
            LineKind::Carets { .. } if line.text.trim_ascii() == b"^" => {
                // Each row of our drawings moves the apex three columns.
                let column = line.text.len() - line.text.trim_ascii_start().len();
                self.open = Open::Apex { lines: 1, is_indented: column > 2 && column % 3 == 2 };
                return self.held.push(line, kind);
            }
            _ if !parser.is_idle() => return self.pass(line, kind, parser),
            _ => match Span::starting_at(line.text, kind, self.follows_problem) {
                Some(span) => {
                    self.open = Open::List(span);
                    return self.feed(line, kind, parser);
                }
                None => return self.pass(line, kind, parser),
            },
        };
        self.give(found, parser);
    }

    fn pass(&mut self, line: Line, kind: LineKind, parser: &mut Parser) {
        use LineKind::{Blank, Comment, Rules, Text};
        self.follows_problem |= !matches!(kind, Blank | Comment | Rules | Text);
        parser.feed(line, kind);
    }

    fn give(&mut self, found: Found, parser: &mut Parser) {
        parser.finish();
        parser.queue.found.push_back(found);
        self.follows_problem = false;
    }

    fn open_drawing(&mut self, parser: &mut Parser) {
        let held = std::mem::take(&mut self.held);
        parser.finish();
        let mut lines = held.iter();
        if let Some((apex, _)) = lines.next() {
            let mut drawing = Box::<DrawingReader>::default();
            drawing.push(apex.number, apex.text);
            self.open = Open::Drawing(drawing, apex.number);
        }
        lines.for_each(|(line, kind)| self.feed(line, kind, parser));
    }

    fn close(&mut self, parser: &mut Parser) {
        let mut held = std::mem::take(&mut self.held);
        match std::mem::take(&mut self.open) {
            Open::Nothing => {}
            Open::Drawing(drawing, apex) => self.give(self.read_drawing(*drawing, apex), parser),
            Open::List(span) if !span.is_native && self.read_list(&held, parser) => {}
            Open::List(_) => held.iter().for_each(|(line, kind)| self.pass(line, kind, parser)),
            Open::Apex { .. } => {
                let mut lines = held.iter();
                lines.next().inspect(|&(apex, kind)| self.pass(apex, kind, parser));
                lines.for_each(|(line, kind)| self.feed(line, kind, parser));
            }
        }
        if self.is_idle() {
            held.clear();
            self.held = held;
            self.rows.clear();
        }
    }

    /// Returns false if the lines are in no dialect.
    fn read_list(&mut self, held: &HeldLines, parser: &mut Parser) -> bool {
        let lines = |wanted| held.iter().zip(&self.rows).filter(move |&(_, &is)| is == wanted);
        let rows: Vec<Row> =
            lines(true).map(|((line, _), _)| Row::new(line.number, line.text)).collect();
        let Some(listing) = dialects::read(&rows, self.dialect) else { return false };
        lines(false).for_each(|((line, kind), _)| parser.feed_aside(line, kind));
        parser.read_listing(rows[0].line, listing);
        self.follows_problem = true;
        true
    }

    fn read_drawing(&self, mut drawing: DrawingReader, apex: u64) -> Found {
        drawing.close();
        match drawing.pop() {
            _ if !self.takes_answers => Found::Malformed(Note::new(apex, DRAWING)),
            Some(Figure::Pyramid(Drawing { tiling: Ok(mut tiling), .. })) => {
                if self.dialect.case == Some(LetterCase::Same) {
                    tiling.iter_mut().for_each(|piece| *piece = piece.map(upper_case));
                }
                let pyramid = Puzzle::filled(Board::pyramid_of(tiling.len()), tiling);
                Found::Problem(AnyPuzzle::Pyramid(pyramid), apex)
            }
            Some(Figure::Pyramid(Drawing { tiling: Err(damage), .. })) => Found::Malformed(damage),
            _ => Found::Malformed(Note::new(apex, "a caret stands over no piece")),
        }
    }

    fn read_link(&self, line: Line, parser: &mut Parser) -> Found {
        match Link::parse(line.text).and_then(|link| link.into_grid(self.dialect)) {
            Ok((grid, warning)) => {
                parser.finish();
                warning.into_iter().for_each(|text| parser.queue.warn(line.number, text));
                Found::Problem(AnyPuzzle::Grid(grid), line.number)
            }
            Err(cause) => Found::Malformed(Note::new(line.number, cause)),
        }
    }
}

/// Among problems, only an exact match keeps a lone piece from its answer.
fn is_second_row(text: &[u8], takes_answers: bool) -> bool {
    let carets = tokens(text).map(|token| token == b"^");
    is_lower_row(text) && (takes_answers || carets.eq([true, false, true]))
}
