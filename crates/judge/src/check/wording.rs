//! Recognises the fixed phrases, and the many other ways of giving a short answer.

use super::Demand;
use super::claim::Claim;

/// Only this many bytes of a line are read, since a sentence is short.
const MAX_LENGTH: usize = 400;
/// How many words may stand between a negation and what it denies.
const NEGATION_REACH: usize = 4;

// Accented letters are dropped, so that every encoding gives the same words. `t` ends `can't`.
const NEGATIONS: [&str; 10] =
    ["pas", "aucun", "aucune", "sans", "non", "no", "not", "cannot", "unable", "t"];
/// How the words start that a negation turns into a "no".
const DENIED: [&str; 14] = [
    "sol", "rsol", "resol", "rsou", "resou", "rsult", "result", "possib", "trouv", "found",
    "exist", "ralisab", "realisab", "faisab",
];
/// How the words start that mean "no" by themselves.
const REFUSALS: [&str; 8] =
    ["impossib", "insol", "irrsol", "irresol", "introuv", "unsolvab", "unsat", "infaisab"];

/// These words make a clause speak of the search so far, or of further solutions.
const HEDGES: [&str; 10] =
    ["yet", "far", "more", "other", "further", "encore", "autre", "autres", "instant", "moment"];
const VALID: [&str; 5] = ["valid", "valide", "correct", "correcte", "ok"];
const INVALID: [&str; 7] =
    ["invalid", "incorrect", "erreur", "error", "conflit", "conflict", "faux"];

/// What a trimmed line of text claims, if anything.
pub fn claim(line: &[u8], demand: Demand) -> Option<Claim> {
    let starts_with = |phrase: String| {
        let words = phrase.trim_end_matches('.').as_bytes();
        line.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
    };
    let is_said = |claim: &Claim| claim.phrase().is_some_and(starts_with);
    let fixed = [Claim::No, Claim::Malformed, Claim::GaveUp].into_iter().find(is_said);
    let is_total = line.starts_with(b"#");
    match (demand, fixed, (demand != Demand::One).then(|| count(line)).flatten()) {
        (_, _, Some(_)) if is_total && line.ends_with(b"(limit)") => Some(Claim::GaveUp),
        (Demand::Count, None, Some(count)) => Some(Claim::Count(count)),
        // Any other number in a list may be a running total.
        (Demand::All, None, Some(count)) if is_total || count == 0 => Some(Claim::Total(count)),
        (_, fixed, _) => fixed.or_else(|| says_no(line).then_some(Claim::No)),
    }
}

/// Whether a line that says "no" says more than that, as a trace of the search would.
pub fn is_wordy(line: &[u8]) -> bool {
    let text = plain(line);
    let lengths = clauses(&text).map(|words| words.len()).filter(|&length| length > 0);
    !matches!(lengths.collect::<Vec<_>>()[..], [length] if length <= NEGATION_REACH)
}

/// Whether a validator's output calls a configuration valid, if its words tell.
pub fn says_valid(output: &[u8]) -> Option<bool> {
    let mut verdicts = Vec::new();
    for line in output.split(|&byte| byte == b'\n') {
        let text = plain(line);
        match text.trim_matches(|c: char| !c.is_alphanumeric()) {
            "yes" | "oui" | "true" | "vrai" => verdicts.push(true),
            "no" | "non" | "false" | "ko" => verdicts.push(false),
            _ if text.starts_with("0 ") => {} // As in `0 erreur`.
            _ => verdicts.extend(clauses(&text).filter_map(|words| clause_says_valid(&words))),
        }
    }
    verdicts.into_iter().min()
}

fn clause_says_valid(words: &[&str]) -> Option<bool> {
    let at = words.iter().position(|word| VALID.contains(word) || has_stem(word, &INVALID))?;
    let is_denied =
        words[at.saturating_sub(NEGATION_REACH)..at].iter().any(|word| NEGATIONS.contains(word));
    Some(VALID.contains(&words[at]) != is_denied)
}

/// The number in `12`, `12 solutions` or `Solutions found: 12`.
fn count(line: &[u8]) -> Option<u128> {
    let text = plain(line);
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let Some(at) = words.iter().position(|word| word.starts_with("solution")) else {
        return text.trim_matches(|c: char| c.is_control() || c == ' ').parse().ok();
    };
    let before = at.checked_sub(1).and_then(|before| words[before].parse().ok());
    let after = text.rsplit_once([':', '=']).and_then(|(label, rest)| {
        let is_plural =
            ["solutions", "solution(s)", "nombre"].iter().any(|word| label.contains(word));
        rest.split_whitespace().next()?.trim_end_matches('.').parse().ok().filter(|_| is_plural)
    });
    after.or(before)
}

/// Whether a line is the phrase, up to spacing between its words.
pub fn spells(line: &[u8], phrase: &str) -> bool {
    let words = line.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    words.eq(phrase.split(' ').map(str::as_bytes))
}

/// Whether a line, in French or English, says that there is no solution.
fn says_no(line: &[u8]) -> bool {
    let text = plain(line);
    let is_bare = matches!(text.trim_matches(|c: char| !c.is_alphanumeric()), "no" | "non");
    is_bare || clauses(&text).any(|words| clause_says_no(&words))
}

fn clause_says_no(words: &[&str]) -> bool {
    // "File not found" is an accident, not an answer.
    if words.iter().any(|word| ["fichier", "file"].contains(word) || HEDGES.contains(word)) {
        return false;
    }
    words.iter().enumerate().any(|(at, word)| {
        let mut following = words[at + 1..].iter().take(NEGATION_REACH);
        has_stem(word, &REFUSALS)
            || NEGATIONS.contains(word) && following.any(|word| has_stem(word, &DENIED))
    })
}

/// The start of a line, in small ASCII letters.
fn plain(line: &[u8]) -> String {
    let ascii = line.iter().take(MAX_LENGTH).filter(|byte| byte.is_ascii());
    ascii.map(|&byte| char::from(byte.to_ascii_lowercase())).collect()
}

/// The words of each clause. Digits end one too: `Problem no 2: solution` denies nothing.
fn clauses(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.split(|c: char| c.is_ascii_digit() || ".,:;!?".contains(c)).map(|clause| {
        clause.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect()
    })
}

fn has_stem(word: &str, stems: &[&str]) -> bool {
    stems.iter().any(|stem| word.starts_with(stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusals_are_recognised_in_any_encoding() {
        for line in [
            "Pas de solution, 12 coup(s)",
            "Ce probleme n'a pas de solution... :(",
            "Pas de résultat trouvé !",
            "Problème 2 : AUCUNE SOLUTION",
            "Solution non trouvée",
            "Ce jeu n'est pas résoluble",
            "Impossible.",
            "No solution found",
            "This can't be solved",
            "NO",
        ] {
            let latin1: Vec<u8> = line.chars().map(|c| c as u8).collect();
            assert!(says_no(line.as_bytes()) && says_no(&latin1), "{line}");
        }
    }

    #[test]
    fn banners_are_not_refusals() {
        for line in [
            "Solution trouvée en 12 pas :",
            "Recherche d'une solution...",
            "Problem no 2: solution",
            "Résultat :",
            "Checking the pieces",
            "Jeu des triominos",
            "Impossible d'ouvrir le fichier",
            "debug: no solution yet, searching",
            "Pas d'autre solution",
        ] {
            assert!(!says_no(line.as_bytes()), "{line}");
        }
    }

    #[test]
    fn counts_are_read_in_sentences() {
        for line in ["12", "12 solutions", "Problem 3: 12 solution(s)", "Nombre de solutions : 12."]
        {
            assert_eq!(count(line.as_bytes()), Some(12), "{line}");
        }
        for line in ["Solution 12 :", "Problem 12", "12 nodes", "-12", "12.5"] {
            assert_eq!(count(line.as_bytes()), None, "{line}");
        }
    }

    #[test]
    fn a_validators_words_are_read() {
        for (verdict, lines) in [
            (
                Some(true),
                &["Configuration valide.", "OK", "true", "Aucune erreur", "valid: no conflict"][..],
            ),
            (
                Some(false),
                &["La grille n'est pas valide", "INVALIDE", "non", "bords ok\nErreur en (1,2)"],
            ),
            (None, &["", "Validation du puzzle", "2 2"]),
        ] {
            lines
                .iter()
                .for_each(|line| assert_eq!(says_valid(line.as_bytes()), verdict, "{line}"));
        }
    }
}
