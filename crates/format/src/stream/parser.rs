//! Deciding which problem each line belongs to. Every problem, however damaged, is found exactly
//! once, so that answers stay in step with problems.

use super::configuration::ConfigurationReader;
use super::group::Group;
use super::queue::EventQueue;
use super::wrapped::{Separator, WrappedList};
use crate::Note;
use crate::classify::{LineKind, is_sides};
use crate::dialects::Listing;
use crate::exchange::bucas;
use crate::lines::Line;
use crate::list::{PieceLine, Size};
use crate::messages::{Message, input};
use crate::rules::{self, Dialect};
use crate::text::quote;
use crate::words::words;

/// What the last lines were.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Between,
    AfterCarets,
    /// If the sides are just two numbers, they may turn out to be the `header` of a grid, which is
    /// kept with its line.
    AfterSides {
        header: Option<(u64, [i64; 2])>,
    },
    /// A damaged group has been refused, but its line of bases may still come.
    AfterDamage,
    /// This line is kept in `held`. If bases follow, it is the sides of a group that lost its carets.
    Holding {
        line: u64,
    },
    InGrid,
}

#[derive(Default)]
pub struct Parser {
    pub queue: EventQueue,
    phase: Phase,
    group: Group,
    list: WrappedList,
    grid: ConfigurationReader,
    held: Vec<u8>,
    /// Blank lines since the last other line.
    gap: usize,
    /// Blank lines between the lines of the current problem: 1 in a double-spaced file.
    spacing: usize,
    /// Whether the last line was skipped text. A run of such lines gets one warning.
    in_text: bool,
    pub has_skipped_text: bool,
    /// Whether a rules line came right after the last piece of the open grid.
    rules_touch_grid: bool,
}

impl Parser {
    pub fn new(dialect: Dialect) -> Self {
        let (list, grid) = (WrappedList::new(dialect), ConfigurationReader::new(dialect));
        Self { list, grid, ..Self::default() }
    }

    /// Whether the next line could start a problem, or continue a wrapped list.
    pub fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Between)
    }

    /// Whether the fast path may read the next problem.
    #[inline]
    pub fn is_between_problems(&self) -> bool {
        self.is_idle() && self.list.can_be_bypassed()
    }

    /// Forgets the spacing and the text that came before, because a problem has ended.
    pub fn start_afresh(&mut self) {
        (self.gap, self.spacing, self.in_text) = (0, 0, false);
    }

    /// Whether the last line was a piece of a grid that is still open.
    #[inline]
    pub fn awaits_square(&self) -> bool {
        self.phase == Phase::InGrid
            && self.gap == 0
            && !self.in_text
            && self.grid.seen() > 0
            && self.grid.missing() > 0
    }

    /// Whether the open grid is likely to have minus signs among its colours.
    #[inline]
    pub fn expects_signs(&self) -> bool {
        self.grid.expects_signs()
    }

    /// Takes the piece that was [awaited](Self::awaits_square), which the fast path has read.
    #[inline]
    pub fn feed_square(&mut self, line: u64, piece: PieceLine) {
        self.grid.add(line, Ok(piece), &mut self.queue);
    }

    /// Whether the open grid has all its pieces. It stays open until the next line shows that no
    /// extra piece and no late line of rules belongs to it.
    fn has_whole_grid(&self) -> bool {
        self.phase == Phase::InGrid && self.grid.is_settled()
    }

    /// Ends a whole grid, unless a line of this kind may still belong to it.
    pub fn end_whole_grid_before(&mut self, kind: LineKind) {
        if !self.has_whole_grid() {
            return;
        }
        match kind {
            LineKind::Blank | LineKind::Comment => {}
            LineKind::Rules => self.rules_touch_grid |= !self.is_after_gap(),
            LineKind::Numbers(4 | 6) if !self.is_after_gap() => {}
            _ => {
                if self.rules_touch_grid && self.is_after_gap() {
                    self.grid.refuse_late_rules(&mut self.queue);
                }
                self.end_problem();
            }
        }
    }

    /// Before a read, ends a whole grid that a caller may be waiting on. Returns whether it did.
    pub fn release_whole_grid(&mut self) -> bool {
        (self.has_whole_grid() && !self.grid.has_unused_rules())
            .then(|| self.end_problem())
            .is_some()
    }

    /// Ends whatever is open at the end of the input, where no line of rules may be left over.
    pub fn end_input(&mut self) {
        if self.phase == Phase::InGrid {
            self.grid.refuse_late_rules(&mut self.queue);
        }
        self.finish();
        self.grid.refuse_unused_rules(&mut self.queue);
    }

    pub fn feed(&mut self, line: Line, kind: LineKind) {
        self.end_whole_grid_before(kind);
        let kind = match kind {
            LineKind::Rules => {
                self.grid.state_rules(line, self.phase == Phase::InGrid, &mut self.queue);
                LineKind::Comment
            }
            LineKind::Link | LineKind::Phrase(_) => LineKind::Text,
            kind => kind,
        };
        match kind {
            LineKind::Blank => {
                self.gap += 1;
                self.separate(if self.is_after_gap() {
                    Separator::Strong
                } else {
                    Separator::Weak
                });
            }
            LineKind::Comment => {
                // In a double-spaced file, a comment brings a blank line of its own.
                self.gap = self.gap.saturating_sub(self.spacing);
                self.separate(Separator::Weak);
            }
            kind => {
                self.in_text &= kind == LineKind::Text;
                while !self.take(line, kind) {
                    self.end_problem();
                }
                self.gap = 0;
            }
        }
    }

    /// Ends whatever is open.
    pub fn finish(&mut self) {
        while self.phase != Phase::Between {
            self.end_problem();
        }
        self.list.close(&mut self.queue);
        self.start_afresh();
    }

    /// The options for a list in another dialect, given the comments that stand among its lines.
    pub fn dialect_after<'a>(&self, asides: impl Iterator<Item = (Line<'a>, LineKind)>) -> Dialect {
        let rules_lines = asides.filter(|&(_, kind)| kind == LineKind::Rules);
        let stated = rules_lines.filter_map(|(line, _)| rules::read_line(line.text).ok());
        stated.fold(self.grid.next_dialect(), Dialect::or)
    }

    /// Takes a comment or a title that stood among the lines of a list in another dialect.
    pub fn feed_aside(&mut self, line: Line, kind: LineKind) {
        match kind {
            LineKind::Rules => self.grid.state_rules(line, false, &mut self.queue),
            LineKind::Text => self.skip_text(line),
            _ => {}
        }
    }

    /// Takes a list in another dialect, which starts on this line.
    pub fn read_listing(&mut self, line: u64, listing: Result<Listing, Note>) {
        self.finish();
        let Listing { size, origin, pieces, vocabulary, warning } = match listing {
            Ok(listing) => listing,
            Err(fault) => {
                self.grid.drop_rules();
                return self.queue.refuse(fault);
            }
        };
        warning.into_iter().for_each(|text| self.queue.warn(line, text));
        self.open_grid(line, size, None);
        self.grid.set_origin(origin, vocabulary);
        for (line, piece) in pieces {
            self.grid.add(line, Ok(piece), &mut self.queue);
        }
        self.finish();
    }

    /// Whether more blank lines have come than the current problem has between its own.
    fn is_after_gap(&self) -> bool {
        self.gap > self.spacing
    }

    fn separate(&mut self, separator: Separator) {
        if matches!(self.phase, Phase::Between | Phase::AfterDamage) {
            self.list.separate(separator, &mut self.queue);
        }
    }

    /// Gives a line to the current problem. Returns false if the line belongs to the next one.
    fn take(&mut self, line: Line, kind: LineKind) -> bool {
        match (self.phase, kind) {
            (Phase::Between, _) => self.start(line, kind),
            (_, LineKind::Carets { .. }) => return false,
            (Phase::InGrid, _) => return self.take_in_grid(line, kind),
            (Phase::AfterCarets, LineKind::Bases { .. }) => {
                self.spacing = self.gap;
                self.group.miss(line.number, input::missing_sides);
                self.end_group(line);
            }
            (Phase::AfterCarets, _) => {
                self.spacing = self.gap;
                self.group.sides(line);
                let header = match kind {
                    LineKind::Pair(rows, cols) => Some((line.number, [rows, cols])),
                    _ => None,
                };
                self.phase = Phase::AfterSides { header };
            }
            (Phase::AfterSides { .. }, LineKind::Bases { .. }) => self.end_group(line),
            (Phase::AfterSides { header: Some((number, size)) }, LineKind::Numbers(_)) => {
                self.end_problem();
                self.open_grid(number, Size::Grid(size), None);
                return self.take_in_grid(line, kind);
            }
            (Phase::Holding { line: sides }, LineKind::Bases { .. }) => {
                self.without_carets(sides, line)
            }
            (Phase::Holding { .. }, _) | (_, LineKind::Pair(..)) => return false,
            _ if self.is_after_gap() => return false,
            (Phase::AfterSides { .. }, _) => {
                self.end_group(line);
                self.phase = Phase::AfterDamage;
            }
            (Phase::AfterDamage, LineKind::Bases { .. }) => self.phase = Phase::Between,
            (Phase::AfterDamage, _) => {}
        }
        true
    }

    /// Ends the current problem, whether or not all its lines have come.
    fn end_problem(&mut self) {
        match std::mem::replace(&mut self.phase, Phase::Between) {
            Phase::Between | Phase::AfterDamage => {}
            Phase::AfterCarets => self.abandon_group(input::missing_sides),
            Phase::AfterSides { .. } => self.abandon_group(input::missing_bases),
            Phase::InGrid => self.grid.close(&mut self.queue),
            Phase::Holding { line } => {
                let held = std::mem::take(&mut self.held);
                let line = Line { number: line, text: &held, is_cut: false };
                self.start_other(line, LineKind::of(line));
                self.held = held;
            }
        }
    }

    fn start(&mut self, line: Line, kind: LineKind) {
        match kind {
            LineKind::Carets { .. } => {
                self.group.open(line.number);
                self.group.carets(line);
                self.phase = Phase::AfterCarets;
            }
            LineKind::Bases { .. } => self.without_carets(line.number, line),
            _ if is_sides(line.text) && !line.is_cut => {
                line.text.clone_into(&mut self.held);
                self.phase = Phase::Holding { line: line.number };
            }
            _ => self.start_other(line, kind),
        }
    }

    /// Takes a line between problems that is no part of a group of triominos.
    fn start_other(&mut self, line: Line, kind: LineKind) {
        if line.is_cut {
            self.list.close(&mut self.queue);
            self.queue.refuse(crate::too_long().at(line.number));
            self.phase = Phase::AfterDamage;
        } else if let LineKind::Pair(rows, cols) = kind {
            self.open_grid(line.number, Size::Grid([rows, cols]), None);
        } else if kind == LineKind::Text {
            self.separate(Separator::Strong);
            self.skip_text(line);
        } else {
            self.list.close(&mut self.queue);
            self.grid.open_headless(line, &mut self.queue);
            self.phase = Phase::InGrid;
        }
    }

    fn skip_text(&mut self, line: Line) {
        self.has_skipped_text = true;
        // `.puz` files have comments that start with `c`.
        if words(line.text).next() != Some(b"c") && !std::mem::replace(&mut self.in_text, true) {
            let text = if bucas::is_only_a_name(line.text) {
                input::skipped_link(input::link_is_only_a_name())
            } else {
                input::skipped_text(&quote(line.text.trim_ascii()))
            };
            self.queue.warn(line.number, text);
        }
    }

    /// Takes a group whose line of carets is missing.
    fn without_carets(&mut self, first_line: u64, bases: Line) {
        self.spacing = if first_line < bases.number { self.gap } else { 0 };
        self.group.open(first_line);
        self.group.miss(first_line, input::missing_carets);
        self.end_group(bases);
    }

    fn end_group(&mut self, bases: Line) {
        self.group.bases(bases);
        self.list.add(&mut self.group, &mut self.queue);
        self.phase = Phase::Between;
    }

    fn abandon_group(&mut self, missing: fn() -> Message) {
        self.group.miss(self.group.line, missing);
        self.list.add(&mut self.group, &mut self.queue);
        if self.is_after_gap() {
            self.separate(Separator::Strong);
        }
    }

    fn open_grid(&mut self, line: u64, size: Size, rest_of_previous: Option<usize>) {
        self.list.close(&mut self.queue);
        self.grid.open(line, size, rest_of_previous, &mut self.queue);
        (self.phase, self.rules_touch_grid) = (Phase::InGrid, false);
    }

    /// Like [`take`](Self::take), while a grid is open.
    fn take_in_grid(&mut self, line: Line, kind: LineKind) -> bool {
        let is_first = self.grid.seen() == 0;
        let is_near = is_first || !self.is_after_gap();
        match kind {
            LineKind::Bases { .. } => return false,
            LineKind::Pair(rows, cols) => {
                let rest_of_previous = self.grid.missing().checked_sub(1).filter(|_| is_near);
                self.end_problem();
                self.open_grid(line.number, Size::Grid([rows, cols]), rest_of_previous);
            }
            _ if !is_near && self.grid.missing() == 0 => return false,
            LineKind::Text if !line.is_cut && !self.grid.is_piece(line.text) => {
                self.skip_text(line)
            }
            _ => {
                if is_first {
                    self.spacing = self.gap;
                }
                self.grid.read_piece(line, &mut self.queue);
            }
        }
        true
    }
}
