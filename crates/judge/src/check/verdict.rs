//! What is concluded of one answer, and of a whole output.

use std::fmt;

use crate::language::{Language, say};
use format::NO_SOLUTION;
use format::Note;
use format::text::counted;

/// The classes that judges know, from the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ruling {
    #[default]
    Accepted,
    WrongFormat,
    WrongAnswer,
    JuryFailure,
}

/// Whether an answer is true, however it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Right,
    Wrong(String),
    /// The answer says that there is no solution, and this one refutes it.
    FalseNo {
        solution: Vec<u8>,
    },
    Unreadable(Note),
    Missing,
    /// Answers to no problem, one after the other.
    Extra {
        count: usize,
    },
    JuryFailure(String),
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// The problem's number, from 1. For extra answers, the number of problems before them.
    pub problem: usize,
    /// Where the answer starts, if there is one.
    pub line: Option<u64>,
    pub content: Content,
    /// Faults of format. There is none when the content alone is marked.
    pub format_faults: Vec<Note>,
    pub language: Language,
}

impl Verdict {
    pub fn ruling(&self) -> Ruling {
        match self.content {
            Content::Right if self.format_faults.is_empty() => Ruling::Accepted,
            Content::Right | Content::Unreadable(_) | Content::Extra { .. } => Ruling::WrongFormat,
            Content::Wrong(_) | Content::FalseNo { .. } | Content::Missing => Ruling::WrongAnswer,
            Content::JuryFailure(_) => Ruling::JuryFailure,
        }
    }

    /// The lines of the solution that refutes the answer, or nothing.
    pub fn solution(&self) -> &[u8] {
        match &self.content {
            Content::FalseNo { solution } => solution,
            _ => &[],
        }
    }

    /// The line of the output that the verdict is about.
    pub fn faulty_line(&self) -> Option<u64> {
        match &self.content {
            Content::Unreadable(damage) => Some(damage.line),
            Content::Right => self.format_faults.first().map(|fault| fault.line),
            _ => self.line,
        }
    }

    fn severity(&self) -> (Ruling, bool) {
        (self.ruling(), self.content != Content::Right)
    }
}

/// A verdict is shown on one line.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { problem, language, .. } = *self;
        let at = self.line.map(|line| say!(language, " at line {line}", " à la ligne {line}"));
        let at = at.unwrap_or_default();
        f.write_str(&match (&self.content, problem) {
            (Content::Extra { .. }, 0) => {
                say!(language, "before problem 1: ", "avant le problème 1 : ")
            }
            (Content::Extra { .. }, _) => {
                say!(language, "after problem {problem}: ", "après le problème {problem} : ")
            }
            _ => say!(language, "problem {problem}: ", "problème {problem} : "),
        })?;
        f.write_str(&match &self.content {
            Content::Right if self.format_faults.is_empty() => say!(language, "right", "juste"),
            Content::Right => say!(language, "right content", "contenu juste"),
            Content::Wrong(fault) => {
                say!(language, "wrong answer{at}: {fault}", "réponse fausse{at} : {fault}")
            }
            Content::FalseNo { .. } => say!(
                language,
                "wrong answer{at}: '{NO_SOLUTION}', but there is a solution",
                "réponse fausse{at} : '{NO_SOLUTION}', mais il y a une solution"
            ),
            Content::Unreadable(Note { line, text }) => say!(
                language,
                "unreadable answer: line {line}: {text}",
                "réponse illisible : ligne {line} : {text}"
            ),
            Content::Missing => say!(language, "missing answer", "réponse manquante"),
            Content::Extra { count } => {
                let [extra, reponses] =
                    ["extra answer", "réponse"].map(|noun| counted(*count, noun));
                say!(language, "{extra}{at}", "{reponses} en trop{at}")
            }
            Content::JuryFailure(cause) => {
                say!(language, "jury failure: {cause}", "échec du jury : {cause}")
            }
        })?;
        let mut lead = say!(language, ", wrong format:", ", format incorrect :");
        for Note { line, text } in &self.format_faults {
            f.write_str(&say!(
                language,
                "{lead} line {line}: {text}",
                "{lead} ligne {line} : {text}"
            ))?;
            lead = say!(language, ";", " ;");
        }
        Ok(())
    }
}

/// The verdicts on one output, added up.
#[derive(Debug, Default)]
pub struct Summary {
    language: Language,
    pub problems: usize,
    right: usize,
    misformatted: usize,
    extra: usize,
    pub has_false_no: bool,
    /// The first of the worst verdicts, unless all are good.
    pub worst: Option<Verdict>,
}

impl Summary {
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    pub fn add(&mut self, verdict: Verdict) {
        match verdict.content {
            Content::Extra { count } => self.extra += count,
            _ => self.problems += 1,
        }
        self.has_false_no |= matches!(verdict.content, Content::FalseNo { .. });
        self.right += usize::from(verdict.content == Content::Right);
        self.misformatted += usize::from(!verdict.format_faults.is_empty());
        if verdict.severity() > self.worst.as_ref().map(Verdict::severity).unwrap_or_default() {
            self.worst = Some(verdict);
        }
    }

    /// Whether the input held no problem.
    pub fn is_empty(&self) -> bool {
        self.problems == 0
    }

    pub fn ruling(&self) -> Ruling {
        self.worst.as_ref().map(Verdict::ruling).unwrap_or_default()
    }

    /// Whether every problem has its right answer and no other, format apart.
    pub fn is_content_right(&self) -> bool {
        self.right == self.problems && self.extra == 0
    }
}

/// A summary is shown on one line.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { language, problems, right, misformatted, extra, .. } = *self;
        let word = match self.ruling() {
            Ruling::Accepted => say!(language, "accepted", "accepté"),
            Ruling::WrongFormat | Ruling::WrongAnswer => say!(language, "rejected", "refusé"),
            Ruling::JuryFailure => say!(language, "jury failure", "échec du jury"),
        };
        let justes = if right > 1 { "justes" } else { "juste" };
        f.write_str(&say!(
            language,
            "{word}: {right} of {problems} right",
            "{word} : {right} {justes} sur {problems}"
        ))?;
        if misformatted > 0 {
            f.write_str(&say!(
                language,
                ", {misformatted} in the wrong format",
                ", {misformatted} au format incorrect"
            ))?;
        }
        if extra > 0 {
            let [answers, reponses] = ["extra answer", "réponse"].map(|noun| counted(extra, noun));
            f.write_str(&say!(language, ", {answers}", ", {reponses} en trop"))?;
        }
        Ok(())
    }
}
