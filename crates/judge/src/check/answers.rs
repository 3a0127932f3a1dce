//! Cuts a program's output into answers, and notes what is wrong with their format.
//!
//! The output is read in the same way at every strictness, so its format never changes what is
//! understood.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;

use super::align::Given;
use super::claim::Claim;
use super::exact::{Tee, Transcript};
use super::grid::{OpenList, split_header};
use super::{Criteria, Demand, Stream, Strictness, wording};
use crate::language::say;
use format::Note;
use format::drawn::{Drawing, DrawingReader, Figure, split_banner};
use format::exchange::bucas;
use format::lines::{Line, Lines};
use format::rules;
use format::squares::write_stated_configuration;
use format::text::quote;

pub struct Answer {
    pub line: u64,
    pub claim: Claim,
    pub outline: Given,
    /// A "no" among other words, which may be a mere trace of the search.
    pub is_aside: bool,
    /// The faults of format in the answer or just before it.
    pub format_faults: Vec<Note>,
}

pub struct Answers<'a> {
    lines: Lines<Stream<'a>>,
    splitter: Splitter,
}

impl<'a> Answers<'a> {
    pub fn new(mut source: Stream<'a>, criteria: Criteria) -> Self {
        let mut splitter = Splitter { criteria, ..Splitter::default() };
        if criteria.strictness == Strictness::Exact {
            let transcript = Rc::clone(splitter.transcript.insert(Rc::default()));
            source = Box::new(Tee { source, transcript });
        }
        Self { lines: Lines::new(source), splitter }
    }

    pub fn next_answer(&mut self) -> io::Result<Option<Answer>> {
        while self.splitter.answers.is_empty() {
            let Some(line) = self.lines.next_line()? else {
                self.splitter.close_grid();
                self.splitter.close_drawing();
                self.splitter.give_lone_link();
                break;
            };
            self.splitter.take_line(line);
        }
        Ok(self.splitter.answers.pop_front())
    }

    /// What follows the last answer, once there is no next one.
    pub fn leftover(&self) -> Option<Note> {
        let Splitter { strays, transcript, criteria, .. } = &self.splitter;
        strays
            .first()
            .cloned()
            .or_else(|| transcript.as_ref()?.borrow().leftover(criteria.language))
    }
}

#[derive(Default)]
struct Splitter {
    /// Whether the open grid has a rules line, which `solve` writes and a contestant may omit.
    has_rules_line: bool,
    criteria: Criteria,
    transcript: Option<Rc<RefCell<Transcript>>>,
    drawings: DrawingReader,
    grid: Option<OpenList>,
    /// Lines that are no part of an answer: the first, and the latest. A drawing that is still
    /// open may turn out to end between them.
    strays: Vec<Note>,
    answers: VecDeque<Answer>,
    has_answered: bool,
    /// The latest link, and its line.
    link: Option<(u64, Vec<u8>)>,
}

impl Splitter {
    fn take_line(&mut self, Line { number, text, is_cut }: Line) {
        let language = self.criteria.language;
        if is_cut {
            let text = say!(language, "a line past the limit on length", "une ligne trop longue");
            return self.stray(number, text);
        }
        let plain = without_colours(text);
        if let Cow::Owned(_) = plain {
            self.stray(number, say!(language, "terminal colours", "des couleurs de terminal"));
        }
        if bucas::is_link(&plain) {
            self.link = Some((number, plain.into_owned()));
            return self.stray(number, say!(language, "a link", "un lien"));
        }
        let (banner, rest) = split_banner(&plain);
        if !banner.trim_ascii().is_empty() {
            self.take_text(number, banner);
            let text = quote(banner.trim_ascii());
            self.stray(
                number,
                say!(
                    language,
                    "text before the carets: {text}",
                    "du texte avant les pointes : {text}"
                ),
            );
        }
        if rest.trim_ascii().is_empty() || self.take_rules(rest) {
            return;
        }
        if self.drawings.push(number, rest) {
            self.close_grid();
            self.collect_figures();
        } else if !self.take_list_line(number, rest) {
            let is_in_grid = self.grid.as_ref().is_some_and(OpenList::is_under_way);
            let (banner, header) =
                split_header(rest).filter(|_| !is_in_grid).unwrap_or((rest, &[]));
            self.take_text(number, banner);
            self.take_list_line(number, header);
        }
    }

    /// `solve` states rules other than the standard ones after the size. A contestant need not.
    fn take_rules(&mut self, text: &[u8]) -> bool {
        let stated = rules::is_line(text).then(|| rules::read_line(text).ok()).flatten();
        if let (Some(stated), Some(grid)) = (stated, &mut self.grid) {
            grid.state(stated);
            self.has_rules_line = true;
        }
        stated.is_some()
    }

    fn take_list_line(&mut self, line: u64, text: &[u8]) -> bool {
        if let Some(grid) = self.grid.as_mut().filter(|grid| grid.takes(text)) {
            grid.add(line, text);
            // A header alone proves nothing, since it may be the sides of a damaged pyramid.
            self.close_drawing();
        } else if let Some(grid) = OpenList::start(line, text, self.criteria) {
            self.close_grid();
            self.grid = Some(grid);
        } else {
            return false;
        }
        true
    }

    fn take_text(&mut self, line: u64, text: &[u8]) {
        let (text, language) = (text.trim_ascii(), self.criteria.language);
        let shown = quote(text);
        let Some(claim) = wording::claim(text, self.criteria.demand) else {
            let text = say!(
                language,
                "text that is no answer: {shown}",
                "du texte qui n'est pas une réponse : {shown}"
            );
            return self.stray(line, text);
        };
        self.close_grid();
        self.close_drawing();
        let misspelt = claim.phrase().filter(|phrase| !wording::spells(text, phrase));
        let fault = misspelt.map(|phrase| {
            say!(language, "{shown} instead of '{phrase}'", "{shown} au lieu de '{phrase}'")
        });
        let is_aside = matches!(claim, Claim::No) && wording::is_wordy(text);
        self.give((line, line), claim, fault.map(|text| Note { line, text })).is_aside = is_aside;
    }

    fn close_grid(&mut self) {
        let Some(grid) = self.grid.take() else { return };
        let (lines, language) = ((grid.first_line, grid.last_line), self.criteria.language);
        if grid.first_line == grid.last_line {
            let text = say!(
                language,
                "numbers that are no answer",
                "des nombres qui ne sont pas une réponse"
            );
            return self.stray(grid.first_line, text);
        }
        let text = say!(
            language,
            "other marks than spaces between the numbers",
            "d'autres signes que des espaces entre les nombres"
        );
        let ornament = grid.ornament.map(|line| Note { line, text });
        self.give(lines, grid.finish(), ornament);
    }

    /// Beside other answers, a link only shows one of them again.
    fn give_lone_link(&mut self) {
        let is_wanted = !self.has_answered && self.criteria.demand == Demand::One;
        if let Some((line, text)) = self.link.take().filter(|_| is_wanted) {
            self.give((line, line), Claim::Link(line, text), None);
        }
    }

    fn close_drawing(&mut self) {
        self.drawings.close();
        self.collect_figures();
    }

    fn collect_figures(&mut self) {
        let language = self.criteria.language;
        while let Some(figure) = self.drawings.pop() {
            match figure {
                Figure::List { line } => {
                    self.stray(line, say!(language, "echoed pieces", "les pièces sont recopiées"))
                }
                Figure::Carets { line } => self
                    .stray(line, say!(language, "carets over no piece", "des pointes sans pièce")),
                Figure::Pyramid(Drawing { first_line, last_line, ornament, tiling }) => {
                    let text = say!(
                        language,
                        "the pieces are drawn with other marks",
                        "les pièces sont dessinées avec d'autres signes"
                    );
                    let damage = |Note { line, text }| {
                        let text = say!(
                            language,
                            "{text}",
                            "le dessin a une ligne ou une valeur en moins, ou en trop"
                        );
                        Claim::Unreadable(Note { line, text })
                    };
                    let claim = tiling.map_or_else(damage, Claim::Pyramid);
                    self.give(
                        (first_line, last_line),
                        claim,
                        ornament.map(|line| Note { line, text }),
                    );
                }
            }
        }
    }

    fn stray(&mut self, line: u64, text: String) {
        self.strays.truncate(1);
        self.strays.push(Note { line, text });
        self.strays.sort_by_key(|stray| stray.line);
    }

    fn give(&mut self, lines: (u64, u64), claim: Claim, format_fault: Option<Note>) -> &mut Answer {
        let (line, last_line) = lines;
        self.has_answered = true;
        let stray = self.strays.first().filter(|stray| stray.line <= last_line).cloned();
        self.strays.retain(|stray| stray.line > last_line);
        let mut format_faults: Vec<Note> = stray.into_iter().chain(format_fault).collect();
        let has_rules_line = matches!(claim, Claim::Grid(_) | Claim::PyramidList(_))
            && std::mem::take(&mut self.has_rules_line);
        if let Some(transcript) = &self.transcript {
            let (conventions, mut wanted) = (self.criteria.dialect.conventions, Vec::new());
            match &claim {
                Claim::Grid(grid) if has_rules_line => {
                    write_stated_configuration(&mut wanted, grid, conventions)
                }
                Claim::PyramidList(pyramid) => {
                    write_stated_configuration(&mut wanted, pyramid, conventions)
                }
                _ => wanted = claim.written(self.criteria.layout, conventions),
            }
            let difference =
                transcript.borrow_mut().compare(lines, &wanted, self.criteria.language);
            format_faults.extend(difference.filter(|_| format_faults.is_empty()));
        }
        let (outline, at) = (claim.outline(), self.answers.len());
        self.answers.push_back(Answer { line, outline, claim, is_aside: false, format_faults });
        &mut self.answers[at]
    }
}

/// Drops sequences such as `ESC[1;31m`, whose digits and letters would read as values.
fn without_colours(text: &[u8]) -> Cow<'_, [u8]> {
    let mut starts = memchr::memchr_iter(0x1b, text).filter(|&at| text[at..].starts_with(b"\x1b["));
    if starts.next().is_none() {
        return Cow::Borrowed(text);
    }
    let (mut plain, mut rest) = (Vec::new(), text);
    while let Some((&byte, after)) = rest.split_first() {
        rest = if let Some(sequence) = rest.strip_prefix(b"\x1b[") {
            let last = sequence.iter().position(u8::is_ascii_alphabetic);
            last.map_or(&[], |last| &sequence[last + 1..])
        } else {
            plain.push(byte);
            after
        };
    }
    Cow::Owned(plain)
}
