//! Habits: faults that would show on every test, and are therefore charged once.

use crate::language::{Language, say};
use format::squares::{Conventions, Sides};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// After its last answer, the program waits, loops or answers again.
    MissesEndOfInput,
    /// The program crashes once its answers are printed.
    CrashesAtExit,
    /// The program wants the name of a file, and does not read standard input.
    TakesFileName,
    /// The program reads the colours of a square in this order.
    OtherSides(Sides),
}

impl Habit {
    /// Each habit's key in a scheme, and the comment that an exported scheme gives it.
    pub const ALL: [(&str, &str); 4] = [
        ("end-of-input-cost", "does not stop at the end of the input"),
        ("crash-at-exit-cost", "crashes after its answers"),
        ("file-name-cost", "takes a file name in place of standard input"),
        ("sides-cost", "reads the sides of a square in another order"),
    ];

    /// The habit's position in [`Self::ALL`].
    pub fn index(self) -> usize {
        match self {
            Self::MissesEndOfInput => 0,
            Self::CrashesAtExit => 1,
            Self::TakesFileName => 2,
            Self::OtherSides(_) => 3,
        }
    }

    /// The habit in a few words.
    pub fn summary(self, language: Language) -> String {
        match self {
            Self::MissesEndOfInput => say!(
                language,
                "does not stop at the end of the input",
                "ne s'arrête pas à la fin de l'entrée"
            ),
            Self::CrashesAtExit => {
                say!(language, "crashes after its answers", "plante après ses réponses")
            }
            Self::TakesFileName => say!(
                language,
                "takes a file name in place of standard input",
                "prend un nom de fichier au lieu de lire l'entrée standard"
            ),
            Self::OtherSides(sides) => {
                let english = Conventions::sides_name(sides);
                let french = english.replace('W', "O");
                say!(
                    language,
                    "reads the sides in the order {english}",
                    "lit les côtés dans l'ordre {french}"
                )
            }
        }
    }

    /// What the student should know of the habit, in lines that fit a screen.
    pub fn explanation(self, language: Language) -> String {
        match self {
            Self::MissesEndOfInput => say!(
                language,
                "After right answers, it waits, loops or answers again. Test the result of each read,\n\
                 and stop when a read fails. What came after the answers was ignored.",
                "Après des réponses justes, il attend, boucle ou répond encore. Testez le résultat de\n\
                 chaque lecture, et arrêtez-vous dès qu'une échoue. La suite a été ignorée."
            ),
            Self::CrashesAtExit => say!(
                language,
                "The answers before the crash were right, and they count. Look at what the program\n\
                 does at the end of the input, and at the memory that it frees.",
                "Les réponses données avant étaient justes, et elles comptent. Regardez ce que fait le\n\
                 programme à la fin de l'entrée, et la mémoire qu'il libère."
            ),
            Self::TakesFileName => say!(
                language,
                "Its first answers were right once it was given a file, so every test was run that way.",
                "Ses premières réponses étaient justes avec un fichier : tous les tests ont été lancés ainsi."
            ),
            Self::OtherSides(_) => say!(
                language,
                "Its first answers were right in that order, so every test was written that way.",
                "Ses premières réponses étaient justes dans cet ordre : tous les tests ont été écrits ainsi."
            ),
        }
    }
}
