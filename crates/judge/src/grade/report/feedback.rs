//! Writes what a student reads: the mark, the habits, and a small failing input for each lost tier.

use super::text::{habit_line, marked_files, penalty, remark, total};
use crate::grade::built_in::describe;
use crate::grade::mark::{Marks, Rejection, Score, TierMark};
use crate::language::{Language, say};
use format::lines::Lines;
use format::text::escape;

pub const FILE_NAME: &str = "feedback.txt";
/// A larger input is saved, but not shown.
const MAX_INPUT_BYTES: usize = 4000;
/// How many lines of the program's output are shown.
const MAX_LINES: u64 = 40;
const MAX_LINE_BYTES: usize = 300;

pub fn write(name: &str, marks: &Marks, language: Language) -> String {
    let mut text = format!("{name}\n{}\n", total(marks, language));
    text.extend(
        marked_files(marks, language)
            .into_iter()
            .chain(remark(marks, language))
            .map(|line| line + "\n"),
    );
    if let Some(cause) = &marks.obstacle {
        return text
            + &match marks.teachers_percent {
                Some(_) => format!("\n{cause}\n"),
                None => say!(
                    language,
                    "\nThe tests could not be run, so your teacher will look at this work.\n",
                    "\nLes tests n'ont pas pu être lancés : votre enseignant regardera ce travail.\n"
                ),
            };
    }
    for &habit in &marks.habits {
        text += &format!("\n* {}\n", habit_line(marks, habit, language));
        text.extend(habit.explanation(language).lines().map(|line| format!("  {line}\n")));
    }
    let is_misformatted = |mark: &&TierMark| mark.fault() == Some(Rejection::Format);
    let first_misformatted = marks.tiers.iter().find(is_misformatted);
    if let Some(cost) = first_misformatted.map(|mark| Score::round(mark.terms.format_cost)) {
        text += &say!(
            language,
            "\n* where the table says 'wrong format', the answers were right: this costs {cost}% of the tier\n",
            "\n* là où le tableau dit 'format incorrect', les réponses étaient justes : cela coûte {cost} % du palier\n"
        );
    }
    text += &table(marks, language);
    // A banner spoils every tier in the same way, so one example of a wrong format is enough.
    let others = marks.tiers.iter().filter(|mark| mark.failure.is_some() && !is_misformatted(mark));
    for mark in first_misformatted.into_iter().chain(others) {
        let title = format!("{} ({})", mark.tier, mark.verdict(language));
        let underline = "-".repeat(title.chars().count());
        text += &format!("\n\n{title}\n{underline}\n\n{}", of_tier(mark, language));
    }
    if marks
        .tiers
        .iter()
        .filter_map(TierMark::public_failure)
        .any(|it| it.fault == Rejection::WrongAnswer)
    {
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

/// A line for each tier: its points, its right answers, its verdict, and what it tests.
fn table(marks: &Marks, language: Language) -> String {
    let [tier, points, right] = match language {
        Language::English => ["tier", "points", "right"],
        Language::French => ["palier", "points", "justes"],
    };
    let width =
        marks.tiers.iter().map(|mark| mark.tier.chars().count()).fold(tier.len(), usize::max);
    let mut text = format!("\n{tier:width$}  {points:>13}  {right}\n");
    let points_per_weight = marks.policy.out_of / marks.score().weight;
    for mark @ TierMark { tier, right, tests, .. } in &marks.tiers {
        let [earned, most] =
            [mark.earned(), mark.terms.weight].map(|weight| weight * points_per_weight);
        let own = mark.about.as_ref().map(|about| escape(about.as_bytes()));
        // The tiers of version 1 had the same names, but not the same tests.
        let built_in = describe(tier, language).filter(|_| !marks.policy.is_version_1);
        let about = own.as_deref().or(built_in).unwrap_or_default();
        let (right, verdict) = (format!("{right}/{tests}"), mark.verdict(language));
        text += format!("{tier:width$}  {earned:5.1} / {most:5.1}  {right:6} {verdict:18} {about}")
            .trim_end();
        text.push('\n');
    }
    text
}

/// The fault that lost a tier, with its input, or nothing if the tier was passed. The program's own
/// lines are indented, so that no platform takes one for a command.
pub fn of_tier(mark: &TierMark, language: Language) -> String {
    let lines =
        mark.public_detail(language).map(str::to_owned).into_iter().chain(penalty(mark, language));
    let mut text: String = lines.map(|line| line + "\n").collect();
    let Some(failure) = mark.public_failure() else { return text };
    let input = failure.rewritten_input.as_ref().unwrap_or(&failure.input);
    let file = mark.saved.as_deref().and_then(|path| path.rsplit(['/', '\\']).next());
    let file = file.map(|file| format!(" ({file})")).unwrap_or_default();
    text += &say!(language, "\nInput{file}:\n", "\nEntrée{file} :\n");
    text += &match input.len() {
        ..=MAX_INPUT_BYTES => indented(input),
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

/// The numbered lines of an output around the faulty one, which is marked with `>`.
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
