//! Judges a program's output: one verdict for each problem, in order.
//!
//! The three files are read as streams, so memory depends on the largest problem only.

mod align;
mod answers;
mod claim;
mod counting;
mod exact;
mod fault;
mod grid;
mod inspector;
mod jury;
#[cfg(test)]
mod tests;
mod verdict;
mod window;
mod wording;

use std::io::{self, Read};

pub use fault::of_placed;
pub use verdict::{Content, Ruling, Summary, Verdict};
pub use wording::says_valid;

use crate::language::{Language, say};
use align::{Edit, Given};
use answers::{Answer, Answers};
use claim::Claim;
use format::stream::{Dialect, Note};
use format::triominos::Spacing;
use jury::{Case, Jury};
use puzzle::Puzzle;
use search::Limits;
use window::Window;

pub type Stream<'a> = Box<dyn Read + 'a>;

pub struct Sources<'a> {
    pub input: Stream<'a>,
    pub output: Stream<'a>,
    /// The jury's answers. Without them, a search settles each `pas de solution.`.
    pub answer: Option<Stream<'a>>,
}

impl<'a> Sources<'a> {
    pub fn of_bytes(input: &'a [u8], output: &'a [u8], answer: Option<&'a [u8]>) -> Self {
        let stream = |bytes| Box::new(bytes) as Stream;
        Self { input: stream(input), output: stream(output), answer: answer.map(stream) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    /// Only the content is judged.
    Lenient,
    /// The output must also have our format, but for its spacing.
    #[default]
    Normal,
    /// The output must also have our very bytes.
    Exact,
}

/// What is asked of each problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Demand {
    #[default]
    One,
    All,
    Count,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Criteria {
    pub demand: Demand,
    /// Whether the turns of a board are one solution.
    pub up_to_rotation: bool,
    pub language: Language,
    pub strictness: Strictness,
    pub dialect: Dialect,
    pub layout: Spacing,
}

/// The first configuration that an output holds, or what is wrong with it, or else nothing.
pub fn configuration(output: &[u8], criteria: Criteria) -> Option<Result<Puzzle<4>, Note>> {
    let mut answers = Answers::new(Box::new(output), criteria);
    std::iter::from_fn(|| answers.next_answer().ok()?).find_map(|answer| match answer.claim {
        Claim::Grid(grid) => Some(Ok(grid)),
        Claim::Unreadable(damage) => Some(Err(damage)),
        _ => None,
    })
}

/// The line at which each answer of an output starts.
pub fn answer_lines(output: &[u8], criteria: Criteria) -> impl Iterator<Item = u64> {
    let mut answers = Answers::new(Box::new(output), criteria);
    std::iter::from_fn(move || Some(answers.next_answer().ok()??.line))
}

/// A jury's file for an input.
pub fn jury_answers(input: &[u8], criteria: Criteria, limits: Limits) -> io::Result<Vec<u8>> {
    let (mut jury, mut answers) = (Jury::new(Box::new(input), None, criteria, limits), Vec::new());
    while let Some(mut case) = jury.next_case()? {
        answers.push(jury.answer(&mut case));
    }
    Ok(answers.join(&b'\n'))
}

pub struct Checker<'a> {
    jury: Jury<'a>,
    output: Answers<'a>,
    criteria: Criteria,
    cases: Window<Case>,
    answers: Window<Answer>,
    judged: usize,
    has_read_an_answer: bool,
}

impl<'a> Checker<'a> {
    /// `limits` bound each of the checker's own searches.
    pub fn new(
        Sources { input, output, answer }: Sources<'a>,
        criteria: Criteria,
        limits: Limits<'a>,
    ) -> Self {
        Self {
            jury: Jury::new(input, answer, criteria, limits),
            output: Answers::new(output, criteria),
            criteria,
            cases: Window::new(),
            answers: Window::new(),
            judged: 0,
            has_read_an_answer: false,
        }
    }

    /// The next verdict. There is none at all if the input holds no problem.
    pub fn next_verdict(&mut self) -> io::Result<Option<Verdict>> {
        // The preamble is text before the answer that only looks like one.
        // `extra` holds the first line and the number of the extra answers so far.
        let mut preamble = None;
        let mut extra: Option<(u64, usize)> = None;
        let mut verdict = loop {
            self.read_ahead()?;
            match (self.next_edit(), extra) {
                (Some(Edit::Extra), _) => {
                    let line = self.answers.take().line;
                    extra.get_or_insert((line, 0)).1 += 1;
                }
                (_, Some((line, count))) => {
                    break self.verdict(Some(line), Content::Extra { count });
                }
                (Some(Edit::Draft), _) => {
                    let line = self.answers.take().line;
                    preamble.get_or_insert(self.draft_note(line));
                }
                (Some(Edit::Remark), _) => {
                    let text = say!(
                        self.criteria.language,
                        "text that sounds like an answer",
                        "du texte qui ressemble à une réponse"
                    );
                    preamble.get_or_insert(Note { line: self.answers.take().line, text });
                }
                (Some(_), _) if self.criteria.demand != Demand::One => {
                    break self.judge_counting()?;
                }
                (Some(Edit::Pair), _) => break self.judge_answer(preamble),
                (Some(Edit::Missing), _) => break self.judge_silence(),
                (None, _) => return self.judge_surplus(),
            }
        };
        if self.criteria.strictness == Strictness::Lenient {
            verdict.format_faults.clear();
        }
        Ok(Some(verdict))
    }

    /// Adds up the verdicts that are left.
    pub fn summary(mut self) -> io::Result<Summary> {
        let mut summary = Summary::new(self.criteria.language);
        while let Some(verdict) = self.next_verdict()? {
            summary.add(verdict);
        }
        Ok(summary)
    }

    fn read_ahead(&mut self) -> io::Result<()> {
        self.cases.fill(|| self.jury.next_case(), Case::weight)?;
        self.answers.fill(|| self.output.next_answer(), |answer| answer.claim.weight())?;
        self.has_read_an_answer |= !self.answers.items.is_empty();
        Ok(())
    }

    fn next_edit(&mut self) -> Option<Edit> {
        if self.is_next_a_remark() {
            return Some(Edit::Remark);
        }
        let (cases, answers) = (&mut self.cases.items, &self.answers.items);
        let Some(case) = cases.front_mut() else {
            return (self.judged > 0 && !answers.is_empty()).then_some(Edit::Extra);
        };
        let Some(answer) = answers.front() else { return Some(Edit::Missing) };
        if self.criteria.demand != Demand::One {
            return Some(Edit::Pair);
        }
        let is_no = |answer: &Answer| matches!(answer.outline, Given::No);
        if is_no(answer) {
            self.jury.probe(case);
        }
        let next = answers.get(1).map(|next| next.outline);
        if align::is_plain_pair(case.outline(), answer.outline, next) {
            return Some(Edit::Pair);
        }
        if answers.iter().any(is_no) {
            cases.iter_mut().for_each(|case| self.jury.probe(case));
        }
        let answers = self.answers.map(|answer| answer.outline);
        Some(align::first_edit(self.cases.map(Case::outline), answers))
    }

    /// A wordy "no" is an answer only if a problem is left for it.
    fn is_next_a_remark(&self) -> bool {
        self.answers.items.front().is_some_and(|answer| answer.is_aside)
            && self.criteria.demand == Demand::One
            && !self.cases.items.is_empty()
            && align::has_surplus(
                &self.cases.map(Case::outline),
                &self.answers.map(|answer| answer.outline),
            )
    }

    fn draft_note(&self, line: u64) -> Note {
        let text = say!(
            self.criteria.language,
            "the pieces are shown unsolved first",
            "les pièces sont d'abord montrées non résolues"
        );
        Note { line, text }
    }

    fn judge_answer(&mut self, preamble: Option<Note>) -> Verdict {
        let (mut case, mut answer) = (self.cases.take(), self.answers.take());
        self.judged = case.number;
        self.jury.inspector.interpret(&case.problem, &mut answer.claim);
        let content = self.jury.judge(&mut case, Some(&answer.claim));
        let mut format_faults = Vec::from_iter(preamble);
        if content == Content::Right {
            let order_fault = self.jury.inspector.order_fault(&case.problem, &answer.claim);
            format_faults.extend(order_fault.map(|text| Note { line: answer.line, text }));
        }
        format_faults.extend(answer.format_faults);
        if self.answers.is_spent() && self.cases.is_spent() {
            format_faults.extend(self.output.leftover());
        }
        Verdict { format_faults, ..self.verdict(Some(answer.line), content) }
    }

    fn judge_silence(&mut self) -> Verdict {
        let mut case = self.cases.take();
        self.judged = case.number;
        let content = self.jury.judge(&mut case, None);
        self.verdict(None, self.or_unreadable(content))
    }

    /// An output that has text but no answer is unreadable rather than empty.
    fn or_unreadable(&self, content: Content) -> Content {
        match self.output.leftover() {
            Some(text) if content == Content::Missing && !self.has_read_an_answer => {
                Content::Unreadable(text)
            }
            _ => content,
        }
    }

    /// A jury's file with too many answers belongs to another input.
    fn judge_surplus(&mut self) -> io::Result<Option<Verdict>> {
        let line = self.jury.surplus()?.filter(|_| self.judged > 0);
        Ok(line.map(|line| {
            let cause = say!(
                self.criteria.language,
                "there is no such problem, but the jury answers it at line {line}",
                "ce problème n'existe pas, mais le jury y répond à la ligne {line}"
            );
            Verdict { problem: self.judged + 1, ..self.verdict(None, Content::JuryFailure(cause)) }
        }))
    }

    fn verdict(&self, line: Option<u64>, content: Content) -> Verdict {
        Verdict {
            problem: self.judged,
            line,
            content,
            format_faults: Vec::new(),
            language: self.criteria.language,
        }
    }
}
