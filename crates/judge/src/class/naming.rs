//! Guesses from a file's name what the program is for.
//!
//! A guess only decides the order in which programs are tried. The tests decide which is marked.

use std::path::Path;

use crate::grade::Task;

/// The words that mark a test, a draft or a helper. They must match whole: `golden` is not `old`.
const SIDE_WORDS: [&str; 14] = [
    "test",
    "tests",
    "essai",
    "old",
    "ancien",
    "ancienne",
    "backup",
    "bak",
    "copy",
    "copie",
    "bench",
    "benchmark",
    "affiche",
    "affichage",
];

/// How the words that name a task's program start, the likeliest first.
fn stems(task: Task) -> &'static [&'static str] {
    match task {
        Task::Validate => &["valid", "verif"],
        Task::Create => &["cree", "creat", "gener"],
        _ => &["complet", "main", "solv", "resol", "resou", "triomino"],
    }
}

/// Whether the path names a test, a draft, or the program of another task.
pub fn is_side_program(path: &Path, task: Task) -> bool {
    let is_side_word = |word: &String| SIDE_WORDS.contains(&word.as_str());
    words(path).iter().any(is_side_word) || is_for_another_task(path, task)
}

/// Whether the file is named after another program of the squares project.
pub fn is_for_another_task(path: &Path, task: Task) -> bool {
    // A program named `main` may do any of the tasks.
    let names = |task| name_rank(path, task).is_some_and(|rank| stems(task)[rank] != "main");
    !names(task) && [Task::Solve, Task::Validate, Task::Create].into_iter().any(names)
}

/// How much the file's name sounds like the task's program: 0 is the likeliest.
pub fn name_rank(path: &Path, task: Task) -> Option<usize> {
    let mut words = words(path.file_name().unwrap_or_default().as_ref());
    words.iter_mut().filter(|word| *word == "gen").for_each(|word| word.push_str("erator"));
    stems(task).iter().position(|stem| words.iter().any(|word| word.starts_with(stem)))
}

/// The words of a path in small letters: `TP/oldSolver2.c` gives `tp`, `old`, `solver` and `c`.
fn words(path: &Path) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for character in path.to_string_lossy().chars() {
        if character.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphabetic() { character } else { ' ' });
        previous = character;
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}

/// A file name as Windows and macOS compare it: in any letter case, and with an accent written as
/// one character or as two. Every accented letter becomes `?`.
pub fn folded(name: &str) -> String {
    let mut folded = String::new();
    for character in name.chars() {
        let is_combining_accent = ('\u{300}'..='\u{36f}').contains(&character);
        if is_combining_accent {
            folded.pop();
        }
        folded.push(if character.is_ascii() { character.to_ascii_lowercase() } else { '?' });
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_make_a_side_program() {
        let is_side = |path: &str| is_side_program(path.as_ref(), Task::Solve);
        for path in ["tp_golden.c", "Eugenie/tp.c", "latest.py", "contest/main.c", "agent.c"] {
            assert!(!is_side(path), "{path}");
        }
        for path in ["old/main.c", "tpOld2.c", "test_tp.py", "gen.py", "creepuzzle.c"] {
            assert!(is_side(path), "{path}");
        }
    }

    #[test]
    fn case_and_normal_form_are_folded() {
        assert_eq!(folded("Pi\u{e8}ce.H"), folded("pie\u{300}ce.h"));
        assert_ne!(folded("piece.h"), folded("pièce.h"));
    }
}
