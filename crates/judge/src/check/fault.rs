//! Verifies a drawn answer, and says in words where and why it is wrong.

use super::Criteria;
use crate::language::say;
use format::names::{side_name, size_name};
use format::text::counted;
use puzzle::verify::{Conflict, Fault, Misuse, Verifier, placed_conflicts};
use puzzle::{Board, Piece, Puzzle, Value, kind_of};

pub fn in_pyramid(
    verifier: &mut Verifier,
    puzzle: &Puzzle<3>,
    tiling: &[Piece<3>],
    criteria: Criteria,
) -> Option<String> {
    let (rows, wanted) = (Board::pyramid_of(tiling.len()).rows(), puzzle.board.rows());
    if rows != wanted {
        let [rows, lignes] = ["row", "rangée"].map(|noun| counted(rows, noun));
        return Some(say!(
            criteria.language,
            "a pyramid of {rows}, not {wanted}",
            "une pyramide de {lignes} au lieu de {wanted}",
        ));
    }
    FilledBoard { puzzle, tiling, criteria }.fault(verifier)
}

/// What is wrong with a listed pyramid, whatever the order of its lines.
pub fn in_pyramid_list(
    verifier: &mut Verifier,
    puzzle: &Puzzle<3>,
    answer: &Puzzle<3>,
    criteria: Criteria,
) -> Option<String> {
    lay_out(answer, criteria)
        .map_or_else(Some, |tiling| in_pyramid(verifier, puzzle, &tiling, criteria))
}

/// What is wrong with a grid. The order of its lines is a matter of format, and is left aside.
pub fn in_grid(
    verifier: &mut Verifier,
    puzzle: &Puzzle<4>,
    answer: &Puzzle<4>,
    criteria: Criteria,
) -> Option<String> {
    if answer.board != puzzle.board {
        let [size, wanted] = [answer.board, puzzle.board].map(size_name);
        return Some(say!(
            criteria.language,
            "a grid of {size}, not {wanted}",
            "une grille de {size} au lieu de {wanted}",
        ));
    }
    match lay_out(answer, criteria) {
        Ok(tiling) => FilledBoard { puzzle, tiling: &tiling, criteria }.fault(verifier),
        Err(fault) => Some(fault),
    }
}

/// The tiling of a configuration, if it fills each cell once.
pub fn lay_out<const S: usize>(
    answer: &Puzzle<S>,
    criteria: Criteria,
) -> Result<Vec<Piece<S>>, String> {
    let Criteria { language, dialect, .. } = criteria;
    if let Some(piece) = answer.unplaced().next().map(|(piece, _)| piece + 1) {
        return Err(say!(
            language,
            "piece {piece} is not placed",
            "la pièce {piece} n'est pas posée"
        ));
    }
    let mut owners = vec![None; answer.board.cells()];
    for placement in &answer.placed {
        if let Some(other) = owners[placement.cell].replace(placement.piece) {
            let cell = dialect.conventions.cell_name(answer.board, placement.cell);
            let (one, other) = (other + 1, placement.piece + 1);
            return Err(say!(
                language,
                "pieces {one} and {other} share {cell}",
                "les pièces {one} et {other} sont toutes deux en {cell}",
            ));
        }
    }
    Ok(owners.into_iter().flatten().map(|piece| answer.pieces[piece]).collect())
}

/// The first of the placed pieces' conflicts.
pub fn of_placed<const S: usize>(puzzle: &Puzzle<S>, criteria: Criteria) -> Option<String> {
    Some(of_conflict(puzzle, *placed_conflicts(puzzle).first()?, criteria))
}

/// Describes two faces that do not match, or a wrong colour on the rim.
fn of_conflict<const S: usize>(
    puzzle: &Puzzle<S>,
    conflict: Conflict,
    criteria: Criteria,
) -> String {
    let (language, board) = (criteria.language, puzzle.board);
    let face = |cell: usize, side: usize, value: Value| {
        let (side, value) = (side_name(board, cell, side), puzzle.label(value));
        let (cell, cote) = (criteria.dialect.conventions.cell_name(board, cell), in_french(side));
        say!(language, "the {side} of {cell} is {value}", "le côté {cote} de {cell} vaut {value}")
    };
    match conflict {
        Conflict::Edge { cells, sides, values } => {
            let [one, other] = [0, 1].map(|at| face(cells[at], sides[at], values[at]));
            if puzzle.rules.halves {
                return say!(
                    language,
                    "touching faces are not the halves of one picture: {one}, but {other}",
                    "deux faces en contact ne sont pas les moitiés d'une même image : {one}, mais {other}"
                );
            }
            say!(
                language,
                "touching faces differ: {one}, but {other}",
                "deux faces en contact diffèrent : {one}, mais {other}",
            )
        }
        Conflict::Rim { cell, side, value } => {
            let (face, rim) =
                (face(cell, side, value), puzzle.label(puzzle.rules.rim.colour().unwrap_or(0)));
            say!(
                language,
                "the rim must be {rim}, but {face}",
                "le bord doit valoir {rim}, mais {face}"
            )
        }
    }
}

fn in_french(side: &str) -> &'static str {
    match side {
        "north" => "nord",
        "east" => "est",
        "south" => "sud",
        "west" => "ouest",
        "left" => "gauche",
        "right" => "droit",
        "top" => "supérieur",
        _ => "inférieur",
    }
}

/// A filled board of the right size.
struct FilledBoard<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    tiling: &'a [Piece<S>],
    criteria: Criteria,
}

impl<const S: usize> FilledBoard<'_, S> {
    /// One wrong value breaks both a piece and an edge, which is easier to see. Both are named.
    fn fault(&self, verifier: &mut Verifier) -> Option<String> {
        let of_pieces = match verifier.solution(self.puzzle, self.tiling).err()? {
            Fault::Conflict(conflict) => {
                return Some(of_conflict(self.puzzle, conflict, self.criteria));
            }
            Fault::Piece { cell, misuse } => self.misuse(cell, misuse),
            Fault::Moved { piece } => self.moved(piece),
            _ => say!(
                self.criteria.language,
                "the board is not filled with the problem's pieces",
                "le plateau n'est pas rempli avec les pièces du problème",
            ),
        };
        let mut filled = Puzzle::filled(self.puzzle.board, self.tiling.to_vec());
        filled.copy_rules_and_notation(self.puzzle);
        Some(match of_placed(&filled, self.criteria) {
            Some(conflict) => format!("{conflict}; {of_pieces}"),
            None => of_pieces,
        })
    }

    fn misuse(&self, cell: usize, misuse: Misuse) -> String {
        let (language, place) = (self.criteria.language, self.place(cell));
        let (mut piece, shown) = (self.tiling[cell], self.values(self.tiling[cell]));
        if misuse == Misuse::Flipped {
            piece.reverse();
        }
        let own = self.values(self.as_given(piece));
        let is_turned = self.as_given(self.tiling[cell]) != self.tiling[cell];
        match misuse {
            Misuse::Unknown if is_turned && !self.puzzle.rules.turns => say!(
                language,
                "piece {own} may not turn, but reads {shown} at {place}",
                "la pièce {own} ne doit pas tourner, mais se lit {shown} en {place}",
            ),
            Misuse::Unknown => say!(
                language,
                "piece {shown} at {place} is not in the problem",
                "la pièce {shown} en {place} n'est pas dans le problème",
            ),
            Misuse::Flipped => say!(
                language,
                "piece {own} is flipped at {place}, where it reads {shown}",
                "la pièce {own} est retournée en {place}, où elle se lit {shown}",
            ),
            Misuse::Reused { held: 1 } => say!(
                language,
                "piece {own} is used twice, again at {place}",
                "la pièce {own} sert deux fois, la seconde en {place}",
            ),
            Misuse::Reused { held } => say!(
                language,
                "piece {own} is used again at {place}, but the problem has only {held}",
                "la pièce {own} sert encore en {place}, mais le problème n'en a que {held}",
            ),
        }
    }

    fn moved(&self, piece: usize) -> String {
        let placement = self.puzzle.placed.iter().find(|placement| placement.piece == piece);
        let cell = placement.map_or(0, |placement| placement.cell);
        let is_there = kind_of(self.tiling[cell]) == kind_of(self.puzzle.pieces[piece]);
        let (how, comment) =
            if is_there { ("turned on", "tournée") } else { ("moved from", "déplacée") };
        let (piece, place) = (piece + 1, self.place(cell));
        say!(
            self.criteria.language,
            "placed piece {piece} was {how} {place}",
            "la pièce {piece}, déjà posée en {place}, a été {comment}",
        )
    }

    /// The turn of a piece that the reader will find in the problem.
    fn as_given(&self, piece: Piece<S>) -> Piece<S> {
        let (pieces, rules) = (self.puzzle.pieces.iter().copied(), self.puzzle.rules);
        let twins = pieces.filter(|&given| kind_of(given) == kind_of(piece));
        twins.min_by_key(|&given| rules.kind(given) != rules.kind(piece)).unwrap_or(piece)
    }

    fn place(&self, cell: usize) -> String {
        self.criteria.dialect.conventions.cell_name(self.puzzle.board, cell)
    }

    /// The labels of a piece, in the order of the user's files.
    fn values(&self, piece: Piece<S>) -> String {
        let sides = self.criteria.dialect.conventions.columns([0, 1, 2, 3]);
        let side = |column| if Board::<S>::IS_PYRAMID { column } else { sides[column] as usize };
        (0..S).map(|column| self.puzzle.label(piece[side(column)])).collect::<Vec<_>>().join(" ")
    }
}
