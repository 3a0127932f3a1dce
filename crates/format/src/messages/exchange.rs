//! What is wrong with a link, a file of hints or a SAT solver's model.

use super::Message;

catalogue! {

    // Links.
    link_has_no_rules(options: &str) {
        "a link cannot hold this grid's rules:{options}",
        "un lien ne peut pas porter les règles de cette grille :{options}",
    }
    link_has_no_names() {
        "a link holds neither halves nor named colours",
        "un lien ne porte ni moitiés ni couleurs nommées",
    }
    colour_without_letter(piece: usize, colour: u32, last: u32) {
        "piece {piece} has colour {colour}, and a link has no letter above {last}",
        "la pièce {piece} a la couleur {colour}, et un lien n'a pas de lettre au-delà de {last}",
    }
    piece_like_empty_cell(piece: usize) {
        "piece {piece} is all 0, which a link reads as an empty cell",
        "la pièce {piece} n'a que des 0, ce qu'un lien lit comme une case vide",
    }
    not_letters(text: &str) {
        "board_edges takes letters a to z, not {text}",
        "board_edges prend des lettres de a à z, et non {text}",
    }
    letter_count(found: Message, wanted: usize) {
        "board_edges has {found}, and this board needs {wanted}",
        "board_edges a {found}, et il en faut {wanted} pour ce plateau",
    }
    link_needs_side(key: &str, most: usize) {
        "the link needs {key} with a number from 1 to {most}",
        "il faut au lien {key} avec un nombre de 1 à {most}",
    }
    link_needs_pieces(empty: Message) {
        "the link has {empty} and holds no unplaced piece: name the set with --pieces FILE",
        "le lien a {empty} et ne contient aucune pièce non posée : donnez le jeu avec --pieces \
         FICHIER",
    }
    other_piece_count(cells: Message, pieces: usize) {
        "the link has {cells}, but --pieces gives {pieces}",
        "le lien a {cells}, mais --pieces en donne {pieces}",
    }
    colours_renumbered() {
        "the link and --pieces number their colours differently; the list's are kept",
        "le lien et --pieces numérotent leurs couleurs autrement ; celles de la liste sont \
         gardées",
    }
    piece_not_in_set(faces: &str, cell: &str, advice: Message) {
        "the link shows {faces} on {cell}; --pieces has no such piece left, {advice}",
        "le lien montre {faces} en {cell} ; --pieces n'a plus de telle pièce, {advice}",
    }
    matches_with_sides(sides: &str) {
        "but it matches with --sides {sides}",
        "mais convient avec --sides {sides}",
    }
    no_renumbering() {
        "and no renumbering of the colours is the only one to match",
        "et aucune renumérotation des couleurs n'est la seule à convenir",
    }

    // Hints.
    hint_header(text: &str) {
        "the header {text} must name piece, row, column and turns",
        "l'en-tête {text} doit nommer pièce, ligne, colonne et rotation",
    }
    not_a_hint(text: &str) {
        "expected 'PIECE COLUMN ROW TURNS', found {text}",
        "il faut 'PIÈCE COLONNE LIGNE ROTATIONS', et non {text}",
    }
    ambiguous_hints(options: &str) {
        "the hints are ambiguous; give {options}",
        "les indices sont ambigus ; ajoutez {options}",
    }
    no_such_piece(number: usize, first: usize, last: usize) {
        "there is no piece {number}, as they run from {first} to {last}",
        "il n'y a pas de pièce {number} : elles vont de {first} à {last}",
    }
    hint_off_grid(col: usize, row: usize, rows: usize, cols: usize) {
        "column {col}, row {row} is off the {rows} x {cols} grid",
        "la colonne {col}, ligne {row} est hors de la grille de {rows} x {cols}",
    }
    size_may_be_turned(cause: Message, rows: usize, cols: usize) {
        "{cause}; if its size is COLS ROWS, use --size {rows}x{cols}",
        "{cause} ; si sa taille est COLONNES LIGNES, ajoutez --size {rows}x{cols}",
    }
    too_many_turns(turns: usize) {
        "the turns are from 0 to 3, not {turns}",
        "les rotations vont de 0 à 3, et non {turns}",
    }
    turns_forbidden(turns: usize) {
        "the turns are 0 under --no-turns, not {turns}",
        "les rotations valent 0 avec --no-turns, et non {turns}",
    }
    placed_otherwise(number: usize) {
        "piece {number} is already placed another way",
        "la pièce {number} est déjà posée autrement",
    }
    hint_cell_taken(col: usize, row: usize, owner: usize) {
        "column {col}, row {row} already holds piece {owner}",
        "la colonne {col}, ligne {row} porte déjà la pièce {owner}",
    }

    // Models.
    model_line() { "a line of 'v' holds numbers only", "une ligne 'v' ne contient que des nombres" }
    not_a_model(cause: Message) {
        "not a model of this problem's formula: {cause}",
        "ce n'est pas un modèle de la formule de ce problème : {cause}",
    }
    model_is_empty() { "it gives no variable a value", "il ne donne de valeur à aucune variable" }
    model_leaves_cell(cell: &str) { "it leaves {cell} empty", "il laisse {cell} vide" }
    model_stacks(cell: &str) {
        "it puts several pieces on {cell}",
        "il pose plusieurs pièces en {cell}",
    }
    model_is_wrong() { "its board is no solution", "son plateau n'est pas une solution" }

    // Edited files.
    header_left_out(text: &str) {
        "left out {text}: the columns have changed",
        "{text} est omis : les colonnes ont changé",
    }
}
