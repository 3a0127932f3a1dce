//! What is wrong with an input, or doubtful about it. Words from the input come already quoted.

catalogue! {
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
}
