//! Decides which answer goes with which problem, when some are missing or extra.
//!
//! Like `diff`, this finds the cheapest edit script by dynamic programming. That only names faults:
//! every edit leaves a verdict or a fault of format, so no alignment can hide one.

use super::window::Window;
use puzzle::Piece;
use puzzle::random::scramble;

// The cost of each event in an alignment. The order of the costs matters more than their size.
/// A drawing with a problem's own pieces is about that problem, whatever else that implies.
const SAME_PIECES: i32 = -512;
const FAULTY_DRAWING: i32 = 1;
const SHUFFLED_DRAFT: i32 = 2;
/// Programs stop early more often than they skip a problem.
const MISSING_AT_END: i32 = 2;
const WRONG_ANSWER: i32 = 4;
const WRONG_SIZE: i32 = 5;
const MISSING_OR_EXTRA: i32 = 8;

/// Enough of a list of pieces to recognise it, even with some pieces turned or flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    count: usize,
    in_any_order: u64,
    in_order: u64,
}

impl Fingerprint {
    pub fn of<const S: usize>(pieces: &[Piece<S>]) -> Self {
        let mut print = Self { count: pieces.len(), in_any_order: 0, in_order: 0 };
        for piece in pieces {
            let faces = piece.iter().map(|&value| scramble(u64::from(value) + 1));
            let hash = scramble(faces.fold(0, u64::wrapping_add));
            print.in_any_order = print.in_any_order.wrapping_add(hash);
            print.in_order = scramble(print.in_order ^ hash);
        }
        print
    }

    /// The fingerprint of the same pieces in some other order.
    pub fn shuffled(self) -> Self {
        Self { in_order: !self.in_order, ..self }
    }

    pub fn count(self) -> usize {
        self.count
    }
}

/// A problem, as far as alignment cares.
#[derive(Clone, Copy, Debug)]
pub struct Asked {
    /// A malformed problem has no pieces.
    pub pieces: Option<Fingerprint>,
    pub may_be_impossible: bool,
}

/// An answer, as far as alignment cares.
#[derive(Clone, Copy, Debug)]
pub enum Given {
    /// `is_sound` when the board is full and its faces agree.
    Drawn {
        pieces: Fingerprint,
        is_sound: bool,
    },
    No,
    Malformed,
    Other,
}

/// What to do with the first problem and the first answer. Ties go to the earlier variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edit {
    Pair,
    /// The answer only shows the problem's pieces. The real one follows.
    Draft,
    /// The answer is a remark that only sounds like a "no".
    Remark,
    Missing,
    Extra,
}

/// Whether the first answer is so plainly the first problem's that nothing else need be read.
pub fn is_plain_pair(asked: Asked, given: Given, next: Option<Given>) -> bool {
    match given {
        Given::Drawn { is_sound: true, .. } if has_same_pieces(asked, given) => {
            let is_drawn_again = next.is_some_and(|next| has_same_pieces(asked, next));
            !is_drawn_again || draft_cost(asked, given).is_none()
        }
        _ => pair_cost(asked, given) == 0,
    }
}

/// The first edit of the cheapest alignment. Neither window may be empty.
pub fn first_edit(problems: Window<Asked>, mut answers: Window<Given>) -> Edit {
    // Answers to problems that are out of sight could misalign a right output.
    if !problems.reaches_end && answers.items.len() > problems.items.len() {
        answers.items.truncate(problems.items.len());
        answers.reaches_end = false;
    }
    // Nothing is known past a window, so an alignment that leaves one pays no more.
    let extra_at_end = if problems.reaches_end { MISSING_OR_EXTRA } else { 0 };
    let missing_at_end = if answers.reaches_end { MISSING_AT_END } else { 0 };
    let end = answers.items.len();
    // `rest[at]` is the cost of the later problems with the answers from `at` on.
    let mut rest: Vec<i32> = (0..=end).map(|at| (end - at) as i32 * extra_at_end).collect();
    let mut first = Edit::Pair;
    for &asked in problems.items.iter().rev() {
        let mut after_pair = rest[end];
        rest[end] += missing_at_end;
        for (at, &given) in answers.items.iter().enumerate().rev() {
            let draft = draft_cost(asked, given).map_or(i32::MAX, |cost| cost + rest[at + 1]);
            let best = (pair_cost(asked, given) + after_pair, Edit::Pair)
                .min((draft, Edit::Draft))
                .min((MISSING_OR_EXTRA + rest[at], Edit::Missing))
                .min((MISSING_OR_EXTRA + rest[at + 1], Edit::Extra));
            after_pair = rest[at];
            (rest[at], first) = best;
        }
    }
    first
}

pub fn has_same_pieces(asked: Asked, given: Given) -> bool {
    let Given::Drawn { pieces, .. } = given else { return false };
    asked.pieces.is_some_and(|own| own.in_any_order == pieces.in_any_order)
}

/// Whether the answer may only be showing the problem's pieces.
pub fn is_echo(asked: Asked, given: Given) -> bool {
    matches!(given, Given::Drawn { pieces, .. } if Some(pieces) == asked.pieces)
}

/// Whether more answers than problems come before the first drawing, or before the end.
pub fn has_surplus(problems: &Window<Asked>, answers: &Window<Given>) -> bool {
    let is_drawing = |given: &Given| matches!(given, Given::Drawn { .. });
    let Some(at) = answers.items.iter().position(is_drawing) else {
        return problems.reaches_end && answers.items.len() > problems.items.len();
    };
    let last = problems.items.iter().rposition(|&asked| has_same_pieces(asked, answers.items[at]));
    last.is_some_and(|last| last < at)
}

fn pair_cost(asked: Asked, given: Given) -> i32 {
    match (given, asked.pieces) {
        (Given::Drawn { is_sound, .. }, _) if has_same_pieces(asked, given) => {
            SAME_PIECES + if is_sound { 0 } else { FAULTY_DRAWING }
        }
        (Given::Drawn { pieces, .. }, Some(own)) if pieces.count != own.count => WRONG_SIZE,
        (Given::No, Some(_)) if asked.may_be_impossible => 0,
        (Given::Malformed, None) => 0,
        _ => WRONG_ANSWER,
    }
}

/// A sound board is a second answer and no draft, unless it keeps the pieces in input order.
fn draft_cost(asked: Asked, given: Given) -> Option<i32> {
    match given {
        _ if is_echo(asked, given) => Some(SAME_PIECES),
        Given::Drawn { is_sound: false, .. } if has_same_pieces(asked, given) => {
            Some(SAME_PIECES + SHUFFLED_DRAFT)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_answers_pair_in_order_however_few_problems_are_in_sight() {
        let pieces = Fingerprint::of(&[[1, 2, 3]]);
        let lone = Asked { pieces: Some(pieces), may_be_impossible: false };
        let impossible =
            Asked { pieces: Some(Fingerprint::of(&[[0; 3]])), may_be_impossible: true };
        let drawn = Given::Drawn { pieces, is_sound: true };
        let problems = Window { items: [lone, lone, impossible].into(), reaches_end: false };
        let answers = Window { items: [drawn, drawn, Given::No, drawn].into(), reaches_end: true };
        assert_eq!(first_edit(problems, answers), Edit::Pair);
    }
}
