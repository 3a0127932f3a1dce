//! Nouns with their plurals, and lists, for use as arguments of the other messages.

use super::{Language, Message};

/// The singular and the plural in each language.
#[derive(Clone, Copy)]
pub struct Noun {
    english: [&'static str; 2],
    french: [&'static str; 2],
}

macro_rules! nouns {
    ($($name:ident: $english:expr, $french:expr;)*) => {
        $(pub const $name: Noun = Noun { english: $english, french: $french };)*
    };
}

nouns! {
    BASE: ["base", "bases"], ["base", "bases"];
    CARET: ["caret", "carets"], ["chapeau", "chapeaux"];
    CELL: ["cell", "cells"], ["case", "cases"];
    COLOUR: ["colour", "colours"], ["couleur", "couleurs"];
    CORNER: ["corner", "corners"], ["coin", "coins"];
    EDGE: ["edge", "edges"], ["arête", "arêtes"];
    EMPTY_CELL: ["empty cell", "empty cells"], ["case vide", "cases vides"];
    FACE: ["face", "faces"], ["face", "faces"];
    LETTER: ["letter", "letters"], ["lettre", "lettres"];
    NUMBER: ["number", "numbers"], ["nombre", "nombres"];
    PIECE: ["piece", "pieces"], ["pièce", "pièces"];
    ROW: ["row", "rows"], ["rangée", "rangées"];
    SIDE: ["side", "sides"], ["côté", "côtés"];
    SIDE_VALUE: ["side value", "side values"], ["valeur de côté", "valeurs de côté"];
    VALUE: ["value", "values"], ["valeur", "valeurs"];
}

impl Noun {
    /// The noun alone, in the form that suits `count`. In French, zero takes the singular.
    pub fn form(self, count: usize) -> &'static str {
        match Language::selected() {
            Language::English => self.english[usize::from(count != 1)],
            Language::French => self.french[usize::from(count > 1)],
        }
    }

    /// `1 piece`, `2 pieces`.
    pub fn counted(self, count: usize) -> Message {
        Message(format!("{count} {}", self.form(count)))
    }
}

catalogue! {
    and(first: &str, last: &str) { "{first} and {last}", "{first} et {last}" }
}

/// `1, 2 and 5`.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => and(&first.join(", "), last).into(),
        _ => items.concat(),
    }
}
