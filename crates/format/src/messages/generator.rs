//! Why the generator makes no puzzle, and what to try instead.

use puzzle::generation::{Conflict, Failure, Impossibility};

use super::Message;

/// The sentence for a failure. Each caller adds the advice that suits its own options.
pub fn failure(failure: Failure) -> Message {
    match failure {
        Failure::Values { most } => values_out_of_range(most),
        Failure::Conflict(conflict) => match conflict {
            Conflict::RimColoursWithoutFrame => rim_colours_without_frame(),
            Conflict::MixWithoutPlainTriominos => mix_without_plain_triominos(),
            Conflict::DistinctWithStructure => distinct_with_structure(),
            Conflict::MinimalWithoutUnique => minimal_without_unique(),
            Conflict::HalfOnRim => half_on_rim(),
            Conflict::MirrorWithoutTurns => mirror_without_turns(),
        },
        Failure::Impossible(cause) => impossible(match cause {
            Impossibility::MorePlacedThanCells => more_placed_than_cells(),
            Impossibility::StructureOfOneValue => structure_of_one_value(),
            Impossibility::TooFewKinds => too_few_kinds(),
            Impossibility::OneValueAlwaysFits => one_value_always_fits(),
            Impossibility::OnePieceAlwaysFits => one_piece_always_fits(),
            Impossibility::NoUnplacedPiece => no_unplaced_piece(),
            Impossibility::FlipChangesNothing => flip_changes_nothing(),
            Impossibility::FlippedPieceAlwaysFits => flipped_piece_always_fits(),
            Impossibility::NoNearMissOnStrip => no_near_miss_on_strip(),
        }),
        Failure::TooTall { most_rows } => too_tall(most_rows),
        Failure::NoneFound => none_found(),
        Failure::Unproved => unproved(),
        Failure::Twins => twins(),
        Failure::TooEasy { steps } => too_easy(steps),
        Failure::TooHard => too_hard(),
    }
}

catalogue! {
    values_out_of_range(most: usize) {
        "there must be from 1 to {most} values in all",
        "il faut de 1 à {most} valeurs en tout",
    }
    rim_colours_without_frame() {
        "a pyramid or a free rim has no frame for rim colours",
        "une pyramide ou un bord libre n'a pas de cadre pour les couleurs de cadre",
    }
    mix_without_plain_triominos() {
        "this kind is for triominos only, with the standard rules and nothing placed",
        "ce type est réservé aux triominos, avec les règles habituelles et sans pièce posée",
    }
    distinct_with_structure() {
        "a kind with structure repeats pieces, so they cannot all be different",
        "un type structuré répète des pièces, qui ne peuvent donc pas être toutes différentes",
    }
    minimal_without_unique() {
        "only the kind unique has clues that are needed",
        "seul le type unique a des indices nécessaires",
    }
    half_on_rim() {
        "with halves, the rim must be free or 0",
        "avec des moitiés, le bord doit être libre ou 0",
    }
    mirror_without_turns() {
        "the kind mirror needs pieces that turn",
        "le type miroir demande des pièces qui tournent",
    }

    impossible(cause: Message) {
        "no such problem exists: {cause}",
        "un tel problème n'existe pas : {cause}",
    }
    more_placed_than_cells() {
        "there are more pieces to place than cells",
        "il y a plus de pièces à poser que de cases",
    }
    structure_of_one_value() {
        "this kind takes at least two values",
        "ce type demande au moins deux valeurs",
    }
    too_few_kinds() {
        "so few values make fewer different pieces than the board has cells",
        "si peu de valeurs donnent moins de pièces différentes que le plateau n'a de cases",
    }
    one_value_always_fits() {
        "with a single value, the pieces always fit",
        "avec une seule valeur, les pièces s'assemblent toujours",
    }
    one_piece_always_fits() {
        "a single piece always fits",
        "une pièce seule convient toujours",
    }
    no_unplaced_piece() {
        "a near miss needs at least one unplaced piece",
        "un problème presque soluble demande au moins une pièce non posée",
    }
    flip_changes_nothing() {
        "a flip only changes a piece with three values",
        "seule une pièce à trois valeurs change quand on la retourne",
    }
    flipped_piece_always_fits() {
        "on a board this small, a flipped piece always finds a place",
        "sur un si petit plateau, une pièce retournée trouve toujours une place",
    }
    no_near_miss_on_strip() {
        "counting refutes every unsolvable strip, so none is a near miss",
        "un comptage réfute toute bande sans solution, donc aucune n'est presque soluble",
    }

    too_tall(most_rows: usize) {
        "this kind cannot be proved past {most_rows} rows",
        "ce type ne peut pas être prouvé au-delà de {most_rows} rangées",
    }
    none_found() {
        "found no problem of this kind",
        "aucun problème de ce type n'a été trouvé",
    }
    unproved() {
        "could not prove a problem of this kind within the limit",
        "aucun problème de ce type n'a pu être prouvé dans la limite fixée",
    }
    twins() {
        "could not make all the pieces different",
        "les pièces n'ont pas pu être rendues toutes différentes",
    }
    too_easy(steps: u64) {
        "found no problem in this range of steps: the hardest below it takes {steps}",
        "aucun problème dans cet intervalle d'étapes : le plus dur en dessous en demande {steps}",
    }
    too_hard() {
        "found no problem in this range of steps within the limit",
        "aucun problème dans cet intervalle d'étapes n'a été trouvé dans la limite fixée",
    }

    with_advice(failure: Message, advice: Message) { "{failure}; {advice}", "{failure} ; {advice}" }
    try_fewer_rows() { "try fewer rows", "essayez moins de rangées" }
    try_another_size() { "try another size", "essayez une autre taille" }
    try_more(values: &str) {
        "try more {values} or another size",
        "essayez plus de {values} ou une autre taille",
    }
    try_smaller() {
        "try a smaller size, or a longer --time-limit",
        "essayez une taille plus petite, ou un --time-limit plus long",
    }
    try_more_or_smaller(values: &str) {
        "try more {values} or a smaller size, or a longer --time-limit",
        "essayez plus de {values} ou une taille plus petite, ou un --time-limit plus long",
    }
    try_harder(values: &str) {
        "try a larger size, another number of {values}, or a longer --time-limit",
        "essayez une taille plus grande, un autre nombre de {values}, ou un --time-limit plus long",
    }
    size_skipped(size: &str, failure: Message) {
        "size {size} is left out: {failure}",
        "la taille {size} est omise : {failure}",
    }
}
