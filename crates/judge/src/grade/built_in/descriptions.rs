//! What each built-in tier tests, in words for the student.

use crate::grade::task::Task;
use crate::language::Language;

/// A tier's name, then its description in English and in French.
#[rustfmt::skip]
const DESCRIPTIONS: &[[&str; 3]] = &[
    ["rows-1", "a single piece", "une seule pièce"],
    ["rows-2", "solvable pyramids of 2 rows", "pyramides solubles de 2 rangées"],
    ["rows-3", "solvable pyramids of 3 rows", "pyramides solubles de 3 rangées"],
    ["rows-4", "solvable pyramids of 4 rows", "pyramides solubles de 4 rangées"],
    ["unsolvable", "problems that nearly have a solution", "problèmes qui ont presque une solution"],
    ["third-turn", "one solution, which needs all three turns", "une seule solution, qui demande les trois rotations"],
    ["mirror", "no solution, unless a piece is flipped", "pas de solution sans retourner une pièce"],
    ["duplicates", "identical pieces", "pièces identiques"],
    ["stream", "several problems, with blank lines between them", "plusieurs problèmes, séparés par des lignes vides"],
    ["stream-packed", "several problems, without blank lines", "plusieurs problèmes, sans ligne vide"],
    ["alphabet", "values up to Z", "valeurs jusqu'à Z"],
    ["larger", "larger boards, easy for plain backtracking", "plateaux plus grands, faciles pour un simple retour arrière"],
    ["speed", "too slow for plain backtracking: needs a speed-up", "trop lent pour un simple retour arrière : il faut l'accélérer"],
    ["small", "grids of up to 3 x 3", "grilles jusqu'à 3 x 3"],
    ["medium", "grids from 4 x 4", "grilles à partir de 4 x 4"],
    ["oblong", "more rows than columns, or fewer", "plus de lignes que de colonnes, ou moins"],
    ["strips", "one row or one column", "une seule ligne ou une seule colonne"],
    ["placed", "placed pieces, which must stay as they lie", "pièces déjà posées, qui ne doivent pas bouger"],
    ["colours", "colours of several digits", "couleurs à plusieurs chiffres"],
    ["dead-ends", "a cell that no piece fits", "une case où aucune pièce ne va"],
    ["unique", "one solution, in its three turns", "une seule solution, dans ses trois rotations"],
    ["several", "several solutions", "plusieurs solutions"],
    ["turns", "each turn of the board counts", "chaque rotation du plateau compte"],
    ["edges", "full grids, some with touching sides that differ", "grilles pleines, dont certaines ont des côtés voisins différents"],
    ["rim", "full grids, some with a colour on the rim", "grilles pleines, dont certaines ont une couleur au bord"],
    ["partial", "grids with unplaced pieces, which may be valid", "grilles incomplètes, qui peuvent être valides"],
    ["cells", "two pieces on one cell, or one off the grid", "deux pièces sur une case, ou une hors de la grille"],
];

/// The description of the built-in tier of this name, if there is one.
pub fn describe(tier: &str, language: Language) -> Option<&'static str> {
    let name = Task::of_tier(tier).map_or(tier, |(_, rest)| rest);
    let [_, english, french] = DESCRIPTIONS.iter().find(|[known, ..]| *known == name)?;
    Some(if language == Language::French { french } else { english })
}
