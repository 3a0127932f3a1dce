//! What a student reads: each lost tier, with a small input, their output, and the fault.

use super::{obstacle, penalty, text_total, usage_text};
use crate::grade::{Rejection, Score, TierMark};
use crate::language::{Language, say};
use format::lines::Lines;
use format::text::escape;

pub const FILE_NAME: &str = "feedback.txt";
/// A larger input is only saved.
const MAX_INPUT_BYTES: usize = 4000;
const MAX_LINES: u64 = 40;
const MAX_LINE_BYTES: usize = 300;

pub fn write(name: &str, marks: &[TierMark], language: Language) -> String {
    let mut text = format!("{name}\n{}\n", text_total(marks, language));
    if let Some(cause) = obstacle(marks) {
        return text
            + &say!(
                language,
                "No test was run: {cause}\n",
                "Aucun test n'a été exécuté : {cause}\n"
            );
    }
    let (score, width) =
        (Score::of(marks), marks.iter().map(|mark| mark.tier.chars().count()).max().unwrap_or(0));
    for mark @ TierMark { tier, passed, tests, terms, usage, .. } in marks {
        let [earned, most] =
            [mark.earned(), terms.weight].map(|weight| 100.0 * weight / score.weight);
        let (verdict, usage) = (
            mark.verdict(language),
            usage.map(|usage| usage_text(usage, language)).unwrap_or_default(),
        );
        text += format!(
            "{tier:width$}  {earned:5.1} / {most:4.1}  {passed}/{tests} {verdict:18}  {usage}"
        )
        .trim_end();
        text.push('\n');
    }
    for mark in marks.iter().filter(|mark| mark.failure.is_some()) {
        let title = format!("{} ({})", mark.tier, mark.verdict(language));
        text += &format!(
            "\n\n{title}\n{}\n\n{}",
            "-".repeat(title.chars().count()),
            of_tier(mark, language)
        );
    }
    if marks.iter().any(|mark| mark.fault() == Some(Rejection::WrongAnswer)) {
        text += &say!(
            language,
            "\n\nA cell is (row,column). In a pyramid, each triangle of a row is a column.\n\
             'solveur show FILE' draws an output with these numbers.\n",
            "\n\nUne case est notée (rangée,colonne). Dans une pyramide, chaque triangle est une colonne.\n\
             'solveur show FICHIER' dessine une sortie avec ces numéros.\n",
        );
    }
    text
}

/// Nothing, if the tier was passed. The program's own lines are indented, so that no platform
/// takes one for a command.
pub fn of_tier(mark: &TierMark, language: Language) -> String {
    let Some(failure) = &mark.failure else { return String::new() };
    let mut text = format!("{}\n", failure.detail);
    if failure.fault == Rejection::NotRun {
        return text;
    }
    text.extend(penalty(mark, language).map(|line| line + "\n"));
    let file = mark.saved.as_deref().and_then(|path| path.rsplit(['/', '\\']).next());
    let file = file.map(|file| format!(" ({file})")).unwrap_or_default();
    text += &say!(language, "\nInput{file}:\n", "\nEntrée{file} :\n");
    text += &match failure.input.len() {
        ..=MAX_INPUT_BYTES => indented(&failure.input),
        _ => say!(language, "    (too long to show)\n", "    (trop longue pour être montrée)\n"),
    };
    text += &say!(language, "\nYour output:\n", "\nVotre sortie :\n");
    text += &match failure.output.is_empty() {
        true => say!(language, "    (nothing)\n", "    (rien)\n"),
        false => numbered(&failure.output, failure.line),
    };
    if (1..=MAX_INPUT_BYTES).contains(&failure.solution.len()) {
        text += &say!(language, "\nA solution:\n", "\nUne solution :\n");
        text += &indented(&failure.solution);
    }
    text
}

fn indented(text: &[u8]) -> String {
    let (mut lines, mut shown) = (Lines::new(text), String::new());
    while let Ok(Some(line)) = lines.next_line() {
        shown += format!("    {}", escape(line.text)).trim_end();
        shown.push('\n');
    }
    shown
}

/// The lines around the faulty one, which is marked.
fn numbered(output: &[u8], faulty: Option<u64>) -> String {
    let first = faulty.unwrap_or(1).saturating_sub(MAX_LINES / 4).max(1);
    let (mut lines, mut shown) = (Lines::new(output), String::new());
    while let Ok(Some(line)) = lines.next_line() {
        if line.number >= first + MAX_LINES {
            return shown + "    ...\n";
        } else if line.number >= first {
            let mark = if Some(line.number) == faulty { '>' } else { ' ' };
            let (start, rest) = line.text.split_at(line.text.len().min(MAX_LINE_BYTES));
            let cut = if rest.is_empty() { "" } else { "..." };
            shown += format!("  {mark}{:4} | {}{cut}", line.number, escape(start)).trim_end();
            shown.push('\n');
        }
    }
    shown
}
