//! Why a puzzle has no solution. In French, `valeur` and `couleur` are both feminine, so one
//! sentence serves for either.

use super::Message;

catalogue! {
    no_solution(reason: &str) { "no solution: {reason}", "pas de solution : {reason}" }
    exhausted() {
        "the search tried every arrangement",
        "la recherche a essayé toutes les dispositions",
    }
    clash(one: &str, other: &str, values: &str) {
        "the pieces placed at {one} and {other} touch with different {values}",
        "les pièces posées en {one} et {other} se touchent par des {values} différentes",
    }
    halves_clash(one: &str, other: &str) {
        "the pieces placed at {one} and {other} touch with faces that are not the halves of one \
         picture",
        "les pièces posées en {one} et {other} se touchent par des faces qui ne sont pas les \
         moitiés d'une même image",
    }
    wrong_on_rim(cell: &str, rim: &str) {
        "the piece placed at {cell} shows a colour other than {rim} on the rim",
        "la pièce posée en {cell} montre sur le bord une autre couleur que {rim}",
    }
    shortage(faces: Message, value: Message, held: usize) {
        "the rim and the placed pieces need {faces} of {value}, and the other pieces have {held}",
        "le bord et les pièces posées demandent {faces} de {value}, et les autres pièces en ont \
         {held}",
    }
    odd_values(values: Message, counts: &str) {
        "touching faces go in pairs, but an odd number is left of {values}: {counts}",
        "les faces en contact vont par deux, mais il en reste un nombre impair pour {values} : \
         {counts}",
    }
    value_on_faces(value: Message, faces: Message) {
        "{value} is on {faces}",
        "{value} est sur {faces}",
    }
    one_too_many(reason: Message, rim_faces: usize, rim: &str) {
        "{reason}; the rim takes {rim_faces}, so there is one {rim} too many",
        "{reason} ; le bord en prend {rim_faces}, il y a donc un {rim} de trop",
    }
    odd_values_outside(count: Message, free_faces: usize, values: Message) {
        "{count} are on an odd number of faces, so each needs an outer face, and there are only \
         {free_faces}: {values}",
        "{count} sont sur un nombre impair de faces, il faut donc à chacune une face extérieure, \
         et il n'y en a que {free_faces} : {values}",
    }
    unpaired_halves(faces: Message, free_faces: usize, counts: &str) {
        "{faces} would have no other half to meet, and the rim has room for {free_faces}: \
         {counts}",
        "il resterait {faces} sans autre moitié, et le bord n'a de place que pour {free_faces} : \
         {counts}",
    }
    faces_and_mates(half: &str, faces: Message, mates: usize) {
        "{half} is on {faces}, and its other half on {mates}",
        "{half} est sur {faces}, et son autre moitié sur {mates}",
    }
    families(group: Message, value: &str, values: Message, others: usize) {
        "a group of {group} shares no {value} with the others, so it could not touch them: it \
         has only {values}, which the other {others} lack",
        "un groupe de {group} n'a aucune {value} en commun avec les autres, et ne pourrait donc \
         pas les toucher : il n'a que {values}, ce que les {others} autres n'ont pas",
    }
    bottleneck(group: Message, edges: Message, faces: Message, values: Message) {
        "a group of {group} must touch the others along at least {edges}, and they can match it \
         on only {faces}: it has only {values}",
        "un groupe de {group} doit toucher les autres sur au moins {edges}, et elles ne peuvent \
         s'y accorder que sur {faces} : il n'a que {values}",
    }
    lone_value(value: Message) {
        "one piece has more faces of {value} than the other pieces can match",
        "une pièce a plus de faces de {value} que les autres pièces ne peuvent en apparier",
    }
    frame_imbalance(value: Message, rim: &str) {
        "along the frame, {value} is not as often before a {rim} as after one",
        "le long du cadre, {value} n'est pas aussi souvent avant un {rim} qu'après",
    }
    rim_pieces(pieces: usize, cells: Message) {
        "{pieces} pieces have a face that nothing can match, and the rim has only {cells}",
        "{pieces} pièces ont une face à laquelle rien ne s'accorde, et le bord n'a que {cells}",
    }
    corner_pieces(pieces: usize, corners: Message) {
        "{pieces} pieces have two faces that nothing can match, and the board has only {corners}",
        "{pieces} pièces ont deux faces auxquelles rien ne s'accorde, et le plateau n'a que \
         {corners}",
    }
    frame_shortage(cells: Message, sides: Message, pieces: Message) {
        "the grid has {cells} with at least {sides} on the rim, and only {pieces} can lie there",
        "la grille a {cells} avec au moins {sides} sur le bord, et on ne peut y poser que \
         {pieces}",
    }
    merged(value: &str, set: Message) {
        "the pieces would not fit even with one {value} in place of {set}",
        "les pièces ne s'assembleraient pas même avec une seule {value} pour {set}",
    }
    also_merged(reason: Message, set: Message) {
        "{reason}, and another in place of {set}",
        "{reason}, et une autre pour {set}",
    }
    dead_cell(cell: &str) { "no piece fits at {cell}", "aucune pièce ne convient en {cell}" }
    internal_error(fault: &str) {
        "internal error: a solution failed verification, which is a bug in solveur: {fault}",
        "erreur interne : une solution a échoué à la vérification, ce qui est un bogue de \
         solveur : {fault}",
    }

    // Parts of the sentences above.
    this_value(noun: &str, label: &str) { "{noun} {label}", "la {noun} {label}" }
    these_values(noun: &str, labels: &str) { "{noun} {labels}", "les {noun} {labels}" }
    pieces_numbered(pieces: Message, numbers: &str) {
        "{pieces} ({numbers})",
        "{pieces} ({numbers})",
    }
}
