//! Judges a count of solutions, or a list of them in any order.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;

use super::align::{self, Given};
use super::answers::Answer;
use super::claim::Claim;
use super::jury::Case;
use super::{Checker, Content, Criteria, Demand, Strictness, Verdict, fault};
use crate::language::say;
use format::Note;
use puzzle::AnyPuzzle::{Grid, Pyramid};
use puzzle::{Piece, Puzzle};

/// The drawings that answer one problem.
#[derive(Default)]
struct Listing {
    /// The line of each distinct solution, by its hash.
    solutions: HashMap<[u64; 2], u64>,
    /// The first wrong drawing.
    fault: Option<(u64, Content)>,
    format_faults: Vec<Note>,
    first_line: Option<u64>,
}

impl Listing {
    /// A long list must not make a long verdict, so only its first faults are kept.
    fn note(&mut self, format_faults: impl IntoIterator<Item = Note>) {
        if self.format_faults.is_empty() {
            self.format_faults.extend(format_faults);
        }
    }
}

impl Checker<'_> {
    pub(super) fn judge_counting(&mut self) -> io::Result<Verdict> {
        let mut case = self.cases.take();
        self.judged = case.number;
        let mut listing = Listing::default();
        let last = loop {
            self.read_ahead()?;
            let is_begun = listing.first_line.is_some();
            if !self.is_next_about(&case, is_begun) {
                break None;
            }
            let mut answer = self.answers.take();
            listing.note(std::mem::take(&mut answer.format_faults));
            match answer.claim {
                Claim::Pyramid(_)
                | Claim::PyramidList(_)
                | Claim::Grid(_)
                | Claim::Unreadable(_) => {
                    self.list(&case, answer, &mut listing);
                }
                // A wordy "no" beside other answers to the last problem is a mere trace.
                _ if answer.is_aside
                    && self.cases.is_spent()
                    && (is_begun || self.has_more()?) => {}
                _ => break Some(answer),
            }
        };
        self.read_ahead()?;
        if self.answers.is_spent() && self.cases.is_spent() {
            listing.note(self.output.leftover());
        }
        let Criteria { language, demand, strictness, .. } = self.criteria;
        let line = listing.first_line.or(last.as_ref().map(|last| last.line));
        let listed = listing.solutions.len() as u128;
        let claim = match last.map(|last| last.claim) {
            Some(claim) => Some(claim),
            None if demand == Demand::All && listed > 0 => {
                let text = say!(language, "the total is missing", "le total manque");
                listing.note(
                    line.filter(|_| strictness == Strictness::Exact)
                        .map(|line| Note { line, text }),
                );
                Some(Claim::Total(listed))
            }
            None => None,
        };
        let content = self.jury.judge_count(&mut case, claim.as_ref(), listed);
        let (line, content) = match (content, listing.fault) {
            (content @ Content::JuryFailure(_), _) => (line, content),
            (_, Some((line, content))) => (Some(line), content),
            (content, None) => (line, self.or_unreadable(content)),
        };
        Ok(Verdict { format_faults: listing.format_faults, ..self.verdict(line, content) })
    }

    fn has_more(&mut self) -> io::Result<bool> {
        self.read_ahead().map(|()| !self.answers.items.is_empty())
    }

    /// A list needs no total: it also ends at a "no", or at the pieces of a later problem.
    fn is_next_about(&self, case: &Case, is_begun: bool) -> bool {
        let Some(next) = self.answers.items.front() else { return false };
        let draws = |case: &Case| align::has_same_pieces(case.outline(), next.outline);
        match next.outline {
            Given::Drawn { .. } => draws(case) || !self.cases.items.iter().any(draws),
            Given::No | Given::Malformed => !is_begun || next.is_aside && self.cases.is_spent(),
            Given::Other => true,
        }
    }

    fn list(
        &mut self,
        case: &Case,
        Answer { line, mut claim, outline, .. }: Answer,
        listing: &mut Listing,
    ) {
        let Criteria { language, demand, .. } = self.criteria;
        if demand == Demand::Count {
            let text = say!(language, "a board before the count", "un plateau avant le nombre");
            return listing.note([Note { line, text }]);
        }
        self.jury.inspector.interpret(&case.problem, &mut claim);
        let fault = self.jury.inspector.fault(&case.problem, &claim);
        if fault.is_some()
            && listing.first_line.is_none()
            && align::is_echo(case.outline(), outline)
        {
            return listing.note([self.draft_note(line)]);
        }
        listing.first_line.get_or_insert(line);
        let content = match (fault, claim) {
            (_, Claim::Unreadable(damage)) => Content::Unreadable(damage),
            (Some(fault), _) => Content::Wrong(fault),
            (None, claim) => {
                listing.note(
                    self.jury
                        .inspector
                        .order_fault(&case.problem, &claim)
                        .map(|text| Note { line, text }),
                );
                let hash = hash_of(case, &claim, self.criteria);
                let Some(first) = listing.solutions.insert(hash, line) else { return };
                Content::Wrong(say!(
                    language,
                    "this solution is already listed at line {first}",
                    "cette solution figure déjà à la ligne {first}",
                ))
            }
        };
        listing.fault.get_or_insert((line, content));
    }
}

/// Equal for solutions that count as one. 128 bits leave no room for a collision.
fn hash_of(case: &Case, solution: &Claim, criteria: Criteria) -> [u64; 2] {
    fn hash<const S: usize>(puzzle: &Puzzle<S>, tiling: &[Piece<S>], may_turn: bool) -> [u64; 2] {
        let board = puzzle.board;
        let turns =
            board.turns().filter(|&turn| turn == 0 || may_turn && puzzle.allows_turn(tiling, turn));
        let turned = |turn| {
            (0..tiling.len()).map(|cell| board.piece_after_turn(tiling, cell, turn)).collect()
        };
        let smallest: Option<Vec<Piece<S>>> = turns.map(turned).min();
        [0, 1].map(|salt| BuildHasherDefault::<DefaultHasher>::new().hash_one((salt, &smallest)))
    }
    match (&case.problem, solution) {
        (Ok(Pyramid(puzzle)), Claim::Pyramid(tiling)) => {
            hash(puzzle, tiling, criteria.up_to_rotation)
        }
        (Ok(Pyramid(puzzle)), Claim::PyramidList(answer)) => {
            let tiling = fault::lay_out(answer, criteria).expect("a solution fills its board");
            hash(puzzle, &tiling, criteria.up_to_rotation)
        }
        (Ok(Grid(puzzle)), Claim::Grid(answer)) => {
            let tiling = fault::lay_out(answer, criteria).expect("a solution fills its board");
            hash(puzzle, &tiling, criteria.up_to_rotation)
        }
        _ => unreachable!("a solution has the shape of its problem"),
    }
}
