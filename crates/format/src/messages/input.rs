//! What is wrong with an input, or doubtful about it. Words from the input come already quoted.

use super::Message;

catalogue! {
    // The rules line, and colours.
    later_rules(version: &str) {
        "rules of version {version} need a later solveur",
        "les règles de version {version} demandent un solveur plus récent",
    }
    wrong_rule(option: &str) {
        "the rules go wrong at {option}: they take --rim COLOUR, --rim free, --match halves, \
         --match equal, --case RULE, --no-turns, --sides ORDER and --base 1",
        "les règles sont fausses à {option} : elles acceptent --rim COULEUR, --rim free, \
         --match halves, --match equal, --case RÈGLE, --no-turns, --sides ORDRE et --base 1",
    }
    colour_too_large(word: &str, most: u32) {
        "{word} is not a colour from 0 to {most}",
        "{word} n'est pas une couleur de 0 à {most}",
    }
    not_a_colour(word: &str, most: usize) {
        "{word} is not a colour: write a whole number, or a word in UTF-8 of up to {most} bytes",
        "{word} n'est pas une couleur : écrivez un nombre entier, ou un mot en UTF-8 d'au plus \
         {most} octets",
    }
    late_rules() {
        "the rules must come before the first piece",
        "les règles doivent précéder la première pièce",
    }
    unused_rules(advice: Message) {
        "no grid follows these rules: {advice}",
        "aucune grille ne suit ces règles : {advice}",
    }
    not_whole(word: &str) { "{word} is not a whole number", "{word} n'est pas un nombre entier" }
    name_among_numbers(word: &str) {
        "{word} is not a whole number, unlike the other colours; if it is a colour too, give \
         --match equal",
        "{word} n'est pas un nombre entier, contrairement aux autres couleurs ; si c'en est une \
         aussi, ajoutez --match equal",
    }
    too_many_colours(count: usize, most: usize) {
        "{count} colours besides 0 are past the limit of {most}",
        "{count} couleurs en plus de 0 dépassent la limite de {most}",
    }
    mixed_case(one: &str, other: &str) {
        "both {one} and {other} appear: give --case same if they are one value, --case distinct \
         if they are two, or --match halves if they are the two halves of a picture",
        "{one} et {other} apparaissent tous deux : ajoutez --case same si c'est une seule valeur, \
         --case distinct si c'en est deux, ou --match halves si ce sont les deux moitiés d'une \
         image",
    }
    unknown_rim(word: &str) {
        "the rim is to be {word}, but no piece has that colour",
        "le bord doit valoir {word}, mais aucune pièce n'a cette couleur",
    }
    rim_may_be(name: &str) {
        "no colour is 0, so the rim must be named: give --rim {name} if that is the colour of the \
         frame, or --rim free if the outer sides may show anything",
        "aucune couleur n'est 0, il faut donc nommer le bord : ajoutez --rim {name} si c'est la \
         couleur du cadre, ou --rim free si les côtés extérieurs sont libres",
    }
    rim_must_be_free() {
        "no colour is 0, and none has enough faces for a frame: give --rim free if the outer \
         sides may show anything",
        "aucune couleur n'est 0, et aucune n'a assez de faces pour un cadre : ajoutez --rim free \
         si les côtés extérieurs sont libres",
    }

    // Halves.
    like_halves(one: &str, other: &str) {
        "{one} and {other} look like the two halves of a picture: give --match halves if they \
         meet each other, or --match equal if each meets itself",
        "{one} et {other} ressemblent aux deux moitiés d'une image : ajoutez --match halves s'ils \
         vont ensemble, ou --match equal si chacun va avec lui-même",
    }
    not_a_half(word: &str) {
        "{word} is not spelled like the other halves: write each as PICTURE/PART, such as \
         fox/head, and a blank side as 0; or give --match equal if equal colours meet",
        "{word} ne s'écrit pas comme les autres moitiés : écrivez chacune IMAGE/PARTIE, comme \
         renard/tête, et 0 pour un côté vide ; ou ajoutez --match equal si les couleurs égales \
         vont ensemble",
    }
    three_halves(names: &str) {
        "a picture has two halves, but {names} all appear; if equal colours meet, give --match \
         equal",
        "une image a deux moitiés, mais on trouve {names} ; si les couleurs égales vont ensemble, \
         ajoutez --match equal",
    }
    unknown_halves() {
        "it is not clear which names are the halves of one picture: write each as PICTURE/PART, \
         such as fox/head and fox/tail",
        "on ne voit pas quels noms sont les moitiés d'une même image : écrivez chacun \
         IMAGE/PARTIE, comme renard/tête et renard/queue",
    }
    few_minus_signs(number: i64) {
        "{number} is not a colour from 0 up, and too few sides have a minus sign for halves: give \
         --match halves if -2 does meet 2, or --rim {number} if it is the colour of the frame",
        "{number} n'est pas une couleur positive, et trop peu de côtés ont un signe moins pour \
         des moitiés : ajoutez --match halves si -2 va bien avec 2, ou --rim {number} si c'est la \
         couleur du cadre",
    }
    minus_zero() {
        "-0 is not a half: number the pictures from 1, since 0 is a blank side",
        "-0 n'est pas une moitié : numérotez les images à partir de 1, car 0 est un côté vide",
    }
    digits_have_no_halves() {
        "digits have no halves in three lines of triominos: write a and A, or list each piece on \
         its line, as in '1 -2 3'",
        "les chiffres n'ont pas de moitiés dans trois lignes de triominos : écrivez a et A, ou \
         une pièce par ligne, comme '1 -2 3'",
    }
    signed_without_signs() {
        "the header says that colours are signed, but none has a minus sign: write the two halves \
         of a picture as 2 and -2",
        "l'en-tête annonce des couleurs signées, mais aucune n'a de signe moins : écrivez 2 et -2 \
         pour les deux moitiés d'une image",
    }

    // Three lines of triominos, and drawn pyramids.
    missing_carets() { "the line of carets is missing", "la ligne des chapeaux manque" }
    missing_sides() { "the line of side values is missing", "la ligne des valeurs de côté manque" }
    missing_bases() {
        "the line of bases, such as /_7_\\, is missing",
        "la ligne des bases, comme /_7_\\, manque",
    }
    among_carets(word: &str) {
        "{word} stands among the carets",
        "{word} se trouve parmi les chapeaux",
    }
    not_a_base(word: &str) {
        "expected a base such as /_7_\\, found {word}",
        "il faut une base comme /_7_\\, et non {word}",
    }
    not_a_value(word: &str) {
        "{word} is not a value: one of 0-9, A-Z or a-z",
        "{word} n'est pas une valeur : il en faut une parmi 0-9, A-Z et a-z",
    }
    under_carets(wanted: Message, carets: Message, found: usize) {
        "expected {wanted} under {carets}, found {found}",
        "il faut {wanted} sous {carets}, et non {found}",
    }
    pyramid_past_limit(pieces: usize, rows: usize) {
        "{pieces} pieces are past the limit of {rows} rows",
        "{pieces} pièces dépassent la limite de {rows} rangées",
    }
    no_pyramid(count: usize, fewer: usize, more: usize) {
        "{count} pieces make no pyramid: it takes a square, such as {fewer} or {more}",
        "{count} pièces ne font pas une pyramide : il faut un carré, comme {fewer} ou {more}",
    }
    rules_need_a_list() {
        "--rim and --no-turns do not apply to three lines of triominos; for a rim, make them a \
         list with 'solveur convert --to pieces'",
        "--rim et --no-turns ne s'appliquent pas à trois lignes de triominos ; pour un bord, \
         faites-en une liste avec 'solveur convert --to pieces'",
    }
    drawn_answer() {
        "this is a drawn pyramid: an answer, not a problem",
        "ceci est une pyramide dessinée : une réponse, et non un problème",
    }
    caret_over_nothing() { "a caret stands over no piece", "un chapeau ne surmonte aucune pièce" }
    too_many_rows(most: usize) { "more than {most} rows", "plus de {most} rangées" }
    carets() { "carets", "chapeaux" }
    sides() { "sides", "côtés" }
    bases() { "bases", "bases" }
    row_lacks_line(row: usize, kind: Message) {
        "row {row} has no line of {kind}",
        "la rangée {row} n'a pas de ligne de {kind}",
    }
    row_values(kind: Message, row: usize, found: usize, wanted: usize) {
        "values on the line of {kind} of row {row}: {found}, not {wanted}",
        "valeurs sur la ligne des {kind} de la rangée {row} : {found} au lieu de {wanted}",
    }
    row_carets(row: usize, found: usize) {
        "row {row} needs {row} carets, not {found}",
        "il faut {row} chapeaux à la rangée {row}, et non {found}",
    }

    // Lists.
    grid_name(rows: usize, cols: usize) { "{rows} x {cols} grid", "grille de {rows} x {cols}" }
    pyramid_name(rows: Message) { "pyramid of {rows}", "pyramide de {rows}" }
    grid_past_limit(most: usize) {
        "a grid has from 1 to {most} rows, and from 1 to {most} columns",
        "une grille a de 1 à {most} lignes, et de 1 à {most} colonnes",
    }
    listed_pyramid_past_limit(most: usize) {
        "a pyramid that is written as a list has from 1 to {most} rows",
        "une pyramide écrite en liste a de 1 à {most} rangées",
    }
    headless(text: &str) {
        "{text} belongs to no problem: a grid is a line 'ROWS COLS', then ROWS x COLS pieces",
        "{text} n'appartient à aucun problème : une grille est une ligne 'LIGNES COLONNES', puis \
         LIGNES x COLONNES pièces",
    }
    not_a_square(found: Message) {
        "expected four colours, a row and a column, found {found}",
        "il faut quatre couleurs, une ligne et une colonne, et non {found}",
    }
    not_a_triomino(found: Message) {
        "expected three values, and perhaps a row and a column, found {found}",
        "il faut trois valeurs, et peut-être une rangée et une colonne, et non {found}",
    }
    wrong_piece_count(board: Message, wanted: Message, found: usize) {
        "a {board} needs {wanted}, found {found}",
        "il faut {wanted} pour une {board}, et non {found}",
    }
    off_board(row: i64, col: i64, board: Message, advice: Message) {
        "({row},{col}) is off the {board}; {advice}",
        "({row},{col}) est hors de la {board} ; {advice}",
    }
    use_base_1() {
        "if rows and columns count from 1, use --base 1",
        "si les lignes et les colonnes partent de 1, ajoutez --base 1",
    }
    drop_base_1() {
        "if rows and columns count from 0, drop --base 1",
        "si les lignes et les colonnes partent de 0, retirez --base 1",
    }
    unplaced_position() { "an unplaced piece is at -1 -1", "une pièce non posée est en -1 -1" }
    cell_taken(row: i64, col: i64, line: u64) {
        "({row},{col}) already holds the piece of line {line}",
        "({row},{col}) porte déjà la pièce de la ligne {line}",
    }
    pyramid_may_be_framed() {
        "the 0s would just make a frame, but a pyramid's rim is free unless you give --rim 0",
        "les 0 feraient exactement un cadre, mais le bord d'une pyramide est libre sans --rim 0",
    }
    triominos_turn() {
        "--no-turns applies to squares only",
        "--no-turns ne s'applique qu'aux carrés",
    }

    // Lists in other dialects.
    size_and_colours(side: usize, colours: usize) {
        "the header is read as {side} x {side} with {colours} colours",
        "l'en-tête est lu comme {side} x {side} avec {colours} couleurs",
    }
    size_from_frame(rows: usize, cols: usize) {
        "no size is given, and the frame fits {rows} x {cols}",
        "aucune taille n'est donnée, et le cadre convient à {rows} x {cols}",
    }
    other_order(sides: &str, usual: &str) {
        "read with --sides {sides}, as the usual {usual} makes no frame",
        "lu avec --sides {sides}, car l'ordre habituel {usual} ne fait pas de cadre",
    }
    other_count(announced: i64, found: usize) {
        "the header announces {announced} pieces, found {found}",
        "l'en-tête annonce {announced} pièces, mais il y en a {found}",
    }
    too_many_squares(most: usize) {
        "more pieces than a grid of {most} x {most} holds",
        "plus de pièces que n'en tient une grille de {most} x {most}",
    }
    no_square(pieces: Message) {
        "{pieces} make no square: add a first line 'ROWS COLS', or use 'solveur convert --size \
         ROWSxCOLS'",
        "{pieces} ne font pas un carré : ajoutez une première ligne 'LIGNES COLONNES', ou lancez \
         'solveur convert --size LIGNESxCOLONNES'",
    }
    unknown_column(column: usize) {
        "column {column} has numbers under an unknown name: call it 'row', 'col' or 'id', or \
         remove it",
        "la colonne {column} a des nombres sous un nom inconnu : nommez-la 'ligne', 'colonne' ou \
         'id', ou retirez-la",
    }
    blank_column(column: usize) {
        "column {column} is blank in every row",
        "la colonne {column} est vide sur chaque ligne",
    }
    blank_colour() { "a colour is blank", "une couleur est vide" }
    repeated_id(line: u64, id: &str) {
        "of five columns the first is an id, but line {line} has {id} too",
        "la première de cinq colonnes est un identifiant, mais la ligne {line} a aussi {id}",
    }
    not_the_named_columns(width: usize, found: Message) {
        "expected the {width} columns that the header names, found {found}",
        "il faut les {width} colonnes que nomme l'en-tête, et non {found}",
    }
    not_id_and_colours(found: Message) {
        "expected an id and four colours, found {found}",
        "il faut un identifiant et quatre couleurs, et non {found}",
    }
    not_four_colours(found: Message) {
        "expected four colours, found {found}",
        "il faut quatre couleurs, et non {found}",
    }
    not_fours(found: usize) {
        "expected four colours for each piece, found {found}",
        "il faut quatre couleurs par pièce, mais il y en a {found}",
    }
    not_four_digits(text: &str) {
        "expected four digits and perhaps '@', found {text}",
        "il faut quatre chiffres et peut-être '@', et non {text}",
    }
    two_arrays() {
        "this is a second array of pieces: keep one, or call the right one 'pieces'",
        "ceci est un second tableau de pièces : gardez-en un, ou nommez le bon 'pieces'",
    }
    unclosed_document() {
        "the brackets around these pieces do not close, or the file is too large",
        "les crochets autour de ces pièces ne se ferment pas, ou le fichier est trop grand",
    }
    not_a_piece(number: usize, sides: usize) {
        "item {number} of the array of pieces does not have {sides} colours",
        "l'élément {number} du tableau de pièces n'a pas {sides} couleurs",
    }
    placing_data(key: &str) {
        "{key} may place pieces, and every program writes that in its own way: remove it, then \
         place them with 'solveur edit' or 'solveur convert --hints'",
        "{key} pose peut-être des pièces, ce que chaque programme écrit à sa façon : retirez-le, \
         puis posez-les avec 'solveur edit' ou 'solveur convert --hints'",
    }

    // A grid that fits another reading. Each list of options starts with a space.
    misread_opening() {
        "the pieces do not fit as they are read",
        "les pièces ne s'assemblent pas telles qu'elles sont lues",
    }
    misread(opening: Message, options: &str, caution: &str, as_read: &str) {
        "{opening}, but fit better with{options}{caution}; to keep this reading, give{as_read}",
        "{opening}, mais vont mieux avec{options}{caution} ; pour garder cette lecture, \
         ajoutez{as_read}",
    }
    give_own_order() {
        " (give the file's own order of sides: another may turn or mirror the board)",
        " (donnez l'ordre des côtés propre au fichier : un autre peut tourner ou refléter le \
         plateau)",
    }
    or_east_first() {
        " (or --sides NSEW, if east comes before west)",
        " (ou --sides NSEW, si l'est vient avant l'ouest)",
    }

    // Whole files, and lines that are skipped.
    line_too_long(mib: usize) {
        "the line is past the limit of {mib} MiB",
        "la ligne dépasse la limite de {mib} Mio",
    }
    answer_line_too_long(mib: usize) {
        "the line is longer than {mib} MiB",
        "la ligne fait plus de {mib} Mio",
    }
    skipped_text(text: &str) {
        "skipped text that is no problem: {text}",
        "texte ignoré, car ce n'est pas un problème : {text}",
    }
    skipped_answer(phrase: &str) { "skipped the answer '{phrase}'", "réponse '{phrase}' ignorée" }
    skipped_link(cause: Message) { "skipped a link: {cause}", "lien ignoré : {cause}" }
    link_is_only_a_name() {
        "it only names a board inside the viewer, and holds no piece; open it there, and copy the \
         address that has board_edges",
        "il ne fait que nommer un plateau du visualiseur, et ne contient aucune pièce ; \
         ouvrez-le, puis copiez l'adresse qui contient board_edges",
    }
    no_problem(advice: Message) { "no problem found: {advice}", "aucun problème trouvé : {advice}" }
    unreadable_file(kind: Message, advice: Message) {
        "this seems to be {kind}, which solveur does not read: {advice}",
        "ceci semble être {kind}, que solveur ne lit pas : {advice}",
    }
    what_to_write() {
        "write a line such as '3 3' for the rows and columns, then each square on its line with \
         its colours clockwise, such as '0 4 5 1'; or write each triangle on its line, such as '2 \
         6 5'",
        "écrivez une ligne comme '3 3' pour les lignes et les colonnes, puis un carré par ligne, \
         avec ses couleurs dans le sens horaire, comme '0 4 5 1' ; ou écrivez un triangle par \
         ligne, comme '2 6 5'",
    }
    a_picture() { "a picture", "une image" }
    a_document() { "a PDF or a formatted document", "un PDF ou un document mis en forme" }
    an_archive() { "a spreadsheet or a zip archive", "un classeur ou une archive zip" }
    a_binary_file() { "a binary file", "un fichier binaire" }
    a_markup_file() { "a web page or an XML file", "une page web ou un fichier XML" }
    a_file_of_sections() {
        "another program's own format, with [SECTIONS]",
        "le format propre à un autre programme, avec des [SECTIONS]",
    }
    json_without_pieces() { "JSON without an array of pieces", "du JSON sans tableau de pièces" }
    settings_without_pieces() {
        "another program's settings, without an array of pieces",
        "les réglages d'un autre programme, sans tableau de pièces",
    }
    expected_one_puzzle() {
        "expected one problem or configuration, and nothing else",
        "il faut un seul problème ou une seule configuration, et rien d'autre",
    }
    expected_one_grid() {
        "expected one configuration of squares, and nothing else",
        "il faut une seule configuration de carrés, et rien d'autre",
    }
    not_a_problem() {
        "this is an answer, not a problem",
        "ceci est une réponse, et non un problème",
    }
    warning(text: &str) { "warning: {text}", "avertissement : {text}" }
}
