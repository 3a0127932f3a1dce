//! The problems, what is known of their answers, and whether a claim is true.

use std::io;

use super::align::{Asked, Fingerprint};
use super::answers::Answers;
use super::claim::Claim;
use super::inspector::{Inspector, Problem};
use super::verdict::Content;
use super::{Criteria, Demand, Stream, Strictness};
use crate::language::{Language, say};
use format::stream::{Event, Note, Reader};
use format::{NO_SOLUTION, misreading};
use puzzle::present::{Orientation, Presenter};
use puzzle::{AnyPuzzle, Puzzle, either};
use search::{Budget, End, Limits, Outcome, Query, Solver, Stop};

/// The work spent on a problem that may not need a search, to align the answers.
const PROBE_NODES: u64 = 100_000;

/// A problem of the input.
pub struct Case {
    /// The problem's position in the input, from 1.
    pub number: usize,
    pub problem: Problem,
    pieces: Option<Fingerprint>,
    truth: Truth,
}

enum Truth {
    /// No search has been made yet.
    Unsought,
    /// A search was stopped by this limit.
    Unsettled(Stop),
    /// A verified solution, or a phrase from the jury's file or a proof.
    Known(Claim),
    /// Why no verdict can be trusted.
    Broken(String),
}

impl Case {
    pub fn outline(&self) -> Asked {
        let may_be_impossible = !matches!(
            self.truth,
            Truth::Known(Claim::Pyramid(_) | Claim::PyramidList(_) | Claim::Grid(_))
        );
        Asked { pieces: self.pieces, may_be_impossible }
    }

    /// How many pieces the case holds in memory.
    pub fn weight(&self) -> usize {
        self.pieces.map_or(0, Fingerprint::count)
    }

    /// The fault on the jury's side that prevents a verdict on this claim, if there is one.
    fn jury_failure(&self, claim: Option<&Claim>, language: Language) -> Option<Content> {
        Some(Content::JuryFailure(match (&self.truth, &self.problem) {
            (Truth::Broken(cause), _) => cause.clone(),
            // Unless the jury's file says so, nothing shows that the damage was meant.
            (Truth::Unsought, Err(damage)) if !matches!(claim, Some(Claim::Malformed)) => {
                damaged_input(damage, language)
            }
            _ => return None,
        }))
    }
}

pub struct Jury<'a> {
    problems: Reader<Stream<'a>>,
    answers: Option<Answers<'a>>,
    cases: usize,
    criteria: Criteria,
    limits: Limits<'a>,
    solver: Solver,
    pub inspector: Inspector,
}

impl<'a> Jury<'a> {
    pub fn new(
        input: Stream<'a>,
        answers: Option<Stream<'a>>,
        criteria: Criteria,
        limits: Limits<'a>,
    ) -> Self {
        // Only the totals of the jury's lists are read.
        let demand = if criteria.demand == Demand::One { Demand::One } else { Demand::Count };
        let lenient = Criteria { strictness: Strictness::Lenient, demand, ..criteria };
        let answers = answers.map(|source| Answers::new(source, lenient));
        let (solver, inspector) = (Solver::default(), Inspector::new(criteria));
        let problems = Reader::new(input, criteria.dialect);
        Self { problems, answers, cases: 0, criteria, limits, solver, inspector }
    }

    pub fn next_case(&mut self) -> io::Result<Option<Case>> {
        let problem = loop {
            break match self.problems.next_event()? {
                Some(Event::Problem(puzzle, _)) => Ok(puzzle.clone()),
                Some(Event::Malformed(note)) => Err(note),
                Some(Event::Warning(_) | Event::Waiting) => continue,
                None => return Ok(None),
            };
        };
        let print = |any: &AnyPuzzle| either!(any, puzzle => Fingerprint::of(&puzzle.pieces));
        let (pieces, truth) = (problem.as_ref().ok().map(print), self.read_truth(&problem)?);
        // A test that was misread is never meant as damage, whatever the jury's file says.
        let truth = match &problem {
            Err(damage) if misreading::is_refusal(&damage.text) => {
                Truth::Broken(damaged_input(damage, self.criteria.language))
            }
            _ => truth,
        };
        self.cases += 1;
        Ok(Some(Case { number: self.cases, problem, pieces, truth }))
    }

    /// The line of an answer that the jury's file has left after the last problem.
    pub fn surplus(&mut self) -> io::Result<Option<u64>> {
        let Some(mut answers) = self.answers.take() else { return Ok(None) };
        Ok(answers.next_answer()?.map(|answer| answer.line))
    }

    fn read_truth(&mut self, problem: &Problem) -> io::Result<Truth> {
        let Some(answers) = &mut self.answers else { return Ok(Truth::Unsought) };
        let mut answer = loop {
            let Some(answer) = answers.next_answer()? else {
                return Ok(Truth::Broken(say!(
                    self.criteria.language,
                    "the jury's answer is missing",
                    "la réponse du jury manque"
                )));
            };
            if self.criteria.demand == Demand::One || answer.claim.phrase().is_some() {
                break answer;
            }
        };
        if let Claim::GaveUp = answer.claim {
            return Ok(Truth::Unsought);
        }
        self.inspector.interpret(problem, &mut answer.claim);
        Ok(match self.inspector.fault(problem, &answer.claim) {
            Some(fault) => {
                let line = answer.line;
                Truth::Broken(say!(
                    self.criteria.language,
                    "the jury's answer at line {line} is wrong: {fault}",
                    "la réponse du jury à la ligne {line} est fausse : {fault}"
                ))
            }
            None => Truth::Known(answer.claim),
        })
    }

    /// Finds out whether a problem has a solution, if that is quick.
    pub fn probe(&mut self, case: &mut Case) {
        if let Truth::Unsought = case.truth {
            let limits = Limits { nodes: self.limits.nodes.min(PROBE_NODES), ..self.limits };
            case.truth = self.search(&case.problem, limits);
        }
    }

    /// Judges the content of an answer, or the lack of one.
    pub fn judge(&mut self, case: &mut Case, claim: Option<&Claim>) -> Content {
        if let (Some(Claim::No), Truth::Unsought | Truth::Unsettled(_)) = (claim, &case.truth) {
            case.truth = self.search(&case.problem, self.limits);
        }
        let language = self.criteria.language;
        if let Some(failure) = case.jury_failure(claim, language) {
            return failure;
        }
        let Some(claim) = claim else { return Content::Missing };
        match (claim, self.inspector.fault(&case.problem, claim), &case.truth) {
            (Claim::Unreadable(damage), ..) => Content::Unreadable(damage.clone()),
            (_, Some(fault), _) => Content::Wrong(fault),
            (Claim::No, _, Truth::Known(Claim::No)) => Content::Right,
            (Claim::No, _, Truth::Known(solution)) => Content::FalseNo {
                solution: solution.written(self.criteria.layout, self.criteria.dialect.conventions),
            },
            (Claim::No, _, truth) => unproved(&format!("'{NO_SOLUTION}'"), truth, language),
            (_, _, Truth::Known(Claim::No)) => Content::JuryFailure(say!(
                language,
                "the jury says '{NO_SOLUTION}', but the contestant's solution is valid",
                "le jury dit '{NO_SOLUTION}', mais la solution du candidat est valide"
            )),
            _ => Content::Right,
        }
    }

    /// Judges a number of solutions, of which `listed` distinct ones were shown and verified.
    pub fn judge_count(&mut self, case: &mut Case, claim: Option<&Claim>, listed: u128) -> Content {
        let Criteria { language, demand, up_to_rotation, .. } = self.criteria;
        let (Ok(any), Some(said)) = (&case.problem, claim.and_then(Claim::count)) else {
            return self.judge(case, claim);
        };
        if let Truth::Unsought = case.truth {
            let query = Query { up_to_rotation, ..Query::COUNT };
            let budget = &mut Budget::new(&self.limits);
            let tally = either!(any, puzzle => self.solver.count(puzzle, query, budget));
            case.truth = match tally.end {
                End::Stopped(stop) => Truth::Unsettled(stop),
                _ => Truth::Known(Claim::Count(tally.solutions)),
            };
        }
        let known = if let Truth::Known(known) = &case.truth { known.count() } else { None };
        let Some(right) = known else {
            let count = say!(language, "the count", "le nombre");
            return case
                .jury_failure(claim, language)
                .unwrap_or_else(|| unproved(&count, &case.truth, language));
        };
        let (turns, rules) = either!(any, puzzle => (puzzle.board.turns().len(), puzzle.rules));
        let hint = match rules.turns && said.checked_mul(turns as u128) == Some(right) {
            true => say!(
                language,
                "; each turn of the board counts",
                " ; chaque rotation du plateau compte"
            ),
            false => String::new(),
        };
        match demand {
            _ if listed > right => Content::JuryFailure(say!(
                language,
                "the jury counts {right}, but the contestant lists {listed} valid solutions",
                "le jury en compte {right}, mais le candidat donne {listed} solutions valides"
            )),
            Demand::All if said != listed => Content::Wrong(say!(
                language,
                "the total is {said}, but the list has {listed}",
                "le total est {said}, mais la liste en a {listed}"
            )),
            _ if said == right => Content::Right,
            _ if said == 0 => Content::FalseNo { solution: Vec::new() },
            Demand::All => Content::Wrong(say!(
                language,
                "the list has {said} of the {right} solutions{hint}",
                "la liste a {said} des {right} solutions{hint}"
            )),
            _ => Content::Wrong(say!(
                language,
                "the count is {right}, not {said}{hint}",
                "le nombre est {right}, et non {said}{hint}"
            )),
        }
    }

    /// Our own answer to a problem, as a jury's file holds it.
    pub fn answer(&mut self, case: &mut Case) -> Vec<u8> {
        // Judging a claim that there is no solution makes the jury search.
        match self.criteria.demand {
            Demand::One => self.judge(case, Some(&Claim::No)),
            Demand::All | Demand::Count => self.judge_count(case, Some(&Claim::No), 0),
        };
        let claim = if let Truth::Known(claim) = &case.truth { claim } else { &Claim::GaveUp };
        claim.written(self.criteria.layout, self.criteria.dialect.conventions)
    }

    fn search(&mut self, problem: &Problem, limits: Limits) -> Truth {
        let Ok(any) = problem else { return Truth::Unsought };
        either!(any, puzzle => self.solve(puzzle, &limits))
    }

    fn solve<const S: usize>(&mut self, puzzle: &Puzzle<S>, limits: &Limits) -> Truth {
        let mut tiling = Vec::new();
        match self.solver.find(puzzle, limits, &mut tiling) {
            Outcome::Unknown(stop) => Truth::Unsettled(stop),
            Outcome::Impossible(_) => Truth::Known(Claim::No),
            Outcome::Solved => {
                match Presenter::default().solution(puzzle, &mut tiling, Orientation::Standard) {
                    Ok(solution) => Truth::Known(Claim::of(solution)),
                    Err(fault) => Truth::Broken(format!("our own solution is wrong: {fault:?}")),
                }
            }
        }
    }
}

fn damaged_input(Note { line, text }: &Note, language: Language) -> String {
    say!(language, "line {line} of the input: {text}", "ligne {line} de l'entrée : {text}")
}

fn unproved(claim: &str, truth: &Truth, language: Language) -> Content {
    let limit = match truth {
        Truth::Unsettled(Stop::Nodes) => "--node-limit",
        Truth::Unsettled(Stop::Memory) => "--memory",
        Truth::Unsettled(Stop::Overflow) => "128 bits",
        _ => "--time-limit",
    };
    Content::JuryFailure(say!(
        language,
        "{claim} is neither proved nor refuted within {limit}; give an ANSWER",
        "{claim} n'est ni prouvé ni réfuté dans la limite de {limit} ; donnez un fichier ANSWER"
    ))
}
