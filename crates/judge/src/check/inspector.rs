//! The faults of a claim that show without a search.

use super::claim::Claim;
use super::{Criteria, Strictness, fault};
use crate::language::say;
use format::exchange::bucas::Link;
use format::squares::Conventions;
use format::text::quote;
use format::{MALFORMED, Note};
use puzzle::AnyPuzzle::{Grid, Pyramid};
use puzzle::present::ConfigurationBuilder;
use puzzle::verify::Verifier;
use puzzle::{AnyPuzzle, Board, Puzzle};

/// A puzzle, or why the input is none.
pub type Problem = Result<AnyPuzzle, Note>;

pub struct Inspector {
    criteria: Criteria,
    verifier: Verifier,
}

impl Inspector {
    pub fn new(criteria: Criteria) -> Self {
        Self { criteria, verifier: Verifier::default() }
    }

    /// Finishes reading an answer, now that its problem is known. The problem gives the answer's
    /// colours their values, and may settle its order of sides or the pieces of a link.
    pub fn interpret(&mut self, problem: &Problem, claim: &mut Claim) {
        if let Err(label) = take_labels(problem, claim) {
            *claim = Claim::UnknownColour(label);
        }
        let Ok(Grid(puzzle)) = problem else { return };
        match claim {
            Claim::Grid(answer) => self.settle_sides(puzzle, answer),
            Claim::Link(line, text) => {
                let dialect = self.criteria.dialect;
                // If no naming of its colours gives the problem's pieces, the verifier says why.
                let read = |link: Link| {
                    let arranged = link.arrange(puzzle, dialect.conventions);
                    arranged.or_else(|cause| link.into_grid(dialect).map_err(|_| cause))
                };
                *claim = match Link::parse(text).and_then(read) {
                    Ok((answer, _)) => Claim::Grid(answer),
                    Err(cause) => Claim::Unreadable(Note::new(*line, cause)),
                };
            }
            _ => {}
        }
    }

    /// A problem's file may imply its own order of sides. An answer may keep it, or use ours.
    fn settle_sides(&mut self, puzzle: &Puzzle<4>, answer: &mut Puzzle<4>) {
        let Some(sides) = puzzle.read_as else { return };
        let theirs = Conventions { sides: Some(sides.map(usize::from)), base: 0 };
        let pieces = answer.pieces.iter().map(|&columns| theirs.piece(columns)).collect();
        let other = Puzzle { pieces, read_as: Some(sides), ..answer.clone() };
        let kinds = |grid: &Puzzle<4>| {
            let mut kinds: Vec<_> = grid.pieces.iter().map(|&one| puzzle.rules.kind(one)).collect();
            kinds.sort_unstable();
            kinds
        };
        if kinds(&other) == kinds(puzzle)
            && fault::in_grid(&mut self.verifier, puzzle, answer, self.criteria).is_some()
        {
            *answer = other;
        }
    }

    /// What is wrong with the order of the lines of a right configuration.
    pub fn order_fault(&mut self, problem: &Problem, claim: &Claim) -> Option<String> {
        match (problem, claim) {
            (Ok(Grid(puzzle)), Claim::Grid(answer)) => self.order_fault_in(puzzle, answer),
            (Ok(Pyramid(puzzle)), Claim::PyramidList(answer)) if puzzle.is_list() => {
                self.order_fault_in(puzzle, answer)
            }
            (Ok(Pyramid(_)), Claim::PyramidList(_)) => Some(say!(
                self.criteria.language,
                "a list instead of a drawing",
                "une liste au lieu d'un dessin"
            )),
            (Ok(Pyramid(puzzle)), Claim::Pyramid(_)) if puzzle.is_list() => Some(say!(
                self.criteria.language,
                "a drawing instead of a list",
                "un dessin au lieu d'une liste"
            )),
            _ => None,
        }
    }

    fn order_fault_in<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        answer: &Puzzle<S>,
    ) -> Option<String> {
        let language = self.criteria.language;
        if self.verifier.completed(puzzle, answer).is_err() {
            return Some(say!(
                language,
                "the pieces are not in the problem's order",
                "les pièces ne sont pas dans l'ordre du problème"
            ));
        }
        let is_exact = self.criteria.strictness == Strictness::Exact;
        if is_exact && (answer.rules != puzzle.rules || answer.read_as.is_some()) {
            return Some(say!(
                language,
                "the rules or the order of sides are not written as solveur does",
                "les règles ou l'ordre des côtés ne sont pas écrits comme le fait solveur"
            ));
        }
        let tiling = fault::lay_out(answer, self.criteria).ok()?;
        (is_exact && ConfigurationBuilder::default().as_it_lies(puzzle, &tiling) != answer).then(
            || {
                say!(
                    language,
                    "identical pieces do not take their cells in row order",
                    "des pièces identiques ne sont pas posées dans l'ordre des lignes"
                )
            },
        )
    }

    /// What is wrong with a claim.
    pub fn fault(&mut self, problem: &Problem, claim: &Claim) -> Option<String> {
        let (verifier, criteria, language) =
            (&mut self.verifier, self.criteria, self.criteria.language);
        Some(match (problem, claim) {
            (_, Claim::Unreadable(Note { line, text })) => {
                say!(language, "line {line}: {text}", "ligne {line} : {text}")
            }
            (Err(_), Claim::Malformed) => return None,
            (Err(Note { line, text }), _) => say!(
                language,
                "the problem is malformed ({text}), so its answer is '{MALFORMED}'",
                "le problème est mal formé (ligne {line}), donc sa réponse est '{MALFORMED}'"
            ),
            (_, Claim::No | Claim::Count(_) | Claim::Total(_)) => return None,
            (_, Claim::Malformed) => say!(
                language,
                "'{MALFORMED}', but the problem is well formed",
                "'{MALFORMED}', mais le problème est bien formé"
            ),
            (_, Claim::UnknownColour(label)) => {
                let label = quote(label.as_bytes());
                say!(
                    language,
                    "{label} is not a colour of the problem",
                    "{label} n'est pas une couleur du problème"
                )
            }
            (Ok(Pyramid(puzzle)), Claim::PyramidList(answer)) => {
                fault::in_pyramid_list(verifier, puzzle, answer, criteria)?
            }
            (_, Claim::GaveUp) => say!(language, "the program gave up", "le programme a abandonné"),
            (Ok(Pyramid(puzzle)), Claim::Pyramid(tiling)) => {
                fault::in_pyramid(verifier, puzzle, tiling, criteria)?
            }
            (Ok(Grid(puzzle)), Claim::Grid(answer)) => {
                fault::in_grid(verifier, puzzle, answer, criteria)?
            }
            (Ok(Pyramid(_)), Claim::Grid(_)) | (_, Claim::Link(..)) => {
                say!(language, "a grid instead of a pyramid", "une grille au lieu d'une pyramide")
            }
            (Ok(Grid(_)), Claim::Pyramid(_) | Claim::PyramidList(_)) => {
                say!(language, "a pyramid instead of a grid", "une pyramide au lieu d'une grille")
            }
        })
    }
}

/// Gives the colours of an answer the values that they have in its problem, or returns the label of
/// a colour that the problem cannot have.
fn take_labels(problem: &Problem, claim: &mut Claim) -> Result<(), String> {
    match (problem, claim) {
        (Ok(Grid(puzzle)), Claim::Grid(answer)) => answer.take_labels_of(puzzle),
        (Ok(Pyramid(puzzle)), Claim::PyramidList(answer)) => answer.take_labels_of(puzzle),
        (Ok(Pyramid(puzzle)), Claim::Pyramid(tiling)) if puzzle.is_list() => {
            let mut drawn = Puzzle::new(Board::pyramid_of(tiling.len()), tiling.clone());
            drawn.take_labels_of(puzzle).map(|()| *tiling = drawn.pieces)
        }
        _ => Ok(()),
    }
}
