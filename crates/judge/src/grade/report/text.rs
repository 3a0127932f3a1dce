//! The text report, whose sentences the feedback and the platforms' reports use too.

use super::cells::{points, usage_cells};
use crate::grade::habit::Habit;
use crate::grade::mark::{Marks, Score, TierMark};
use crate::language::{Language, say};
use crate::run::Usage;
use format::NO_SOLUTION;
use format::text::escape;

/// `0.012 s, 3.5 MiB`.
pub fn usage_text(usage: Usage, language: Language) -> String {
    let [cpu, peak] = usage_cells(Some(usage), "");
    say!(language, "{cpu} s, {peak} MiB", "{cpu} s, {peak} Mio")
}

/// One tier of the text report, in which names take `width` columns.
pub fn text_tier(mark: &TierMark, width: usize, shows_usage: bool, language: Language) -> String {
    let TierMark { tier, passed, tests, .. } = mark;
    let usage = mark.usage.filter(|_| shows_usage);
    let usage =
        usage.map(|usage| format!("  ({})", usage_text(usage, language))).unwrap_or_default();
    let mut text = format!("{tier:width$}  {passed}/{tests}  {}{usage}\n", mark.verdict(language));
    let saved = mark
        .saved
        .iter()
        .map(|path| say!(language, "input saved as {path}", "entrée enregistrée dans {path}"));
    for line in
        mark.detail().map(str::to_owned).into_iter().chain(penalty(mark, language)).chain(saved)
    {
        text += &format!("    {line}\n");
    }
    text
}

/// What follows the tiers in the text report: the notes, then the total.
pub fn text_ending(marks: &Marks, language: Language) -> String {
    notes(marks, language)
        .into_iter()
        .chain([total(marks, language)])
        .map(|line| line + "\n")
        .collect()
}

/// A line for each thing that concerns the whole mark: the file, the habits, the teacher's remark.
pub fn notes(marks: &Marks, language: Language) -> Vec<String> {
    let habits = marks.habits.iter().map(|&habit| habit_line(marks, habit, language));
    marked_files(marks, language).into_iter().chain(habits).chain(remark(marks, language)).collect()
}

pub fn marked_files(marks: &Marks, language: Language) -> Option<String> {
    let files = Some(marks.programs.join(", ")).filter(|files| !files.is_empty())?;
    Some(say!(language, "marked: {files}", "programme noté : {files}"))
}

pub fn remark(marks: &Marks, language: Language) -> impl Iterator<Item = String> {
    let lines =
        marks.remark.iter().flat_map(|remark| remark.lines()).map(|line| escape(line.as_bytes()));
    lines.map(move |line| {
        say!(language, "teacher's remark: {line}", "remarque de l'enseignant : {line}")
    })
}

/// Names a habit and its cost.
pub fn habit_line(marks: &Marks, habit: Habit, language: Language) -> String {
    let (summary, cost) =
        (habit.summary(language), points(marks.policy.cost(habit) * 100.0, 100.0));
    match cost == 0.0 {
        true => say!(
            language,
            "the program {summary}: this costs nothing",
            "le programme {summary} : cela ne coûte rien"
        ),
        false => say!(
            language,
            "the program {summary}: this costs {cost}% of the mark, once",
            "le programme {summary} : cela coûte {cost} % de la note, une seule fois"
        ),
    }
}

/// What a false "no" has cost, if anything.
pub fn penalty(mark: &TierMark, language: Language) -> Option<String> {
    let cost = Score::round(mark.terms.false_no_cost);
    mark.is_penalised().then(|| {
        say!(
            language,
            "a false '{NO_SOLUTION}' costs this tier, and {cost}% more",
            "un '{NO_SOLUTION}' à tort coûte ce palier, et {cost} % en plus"
        )
    })
}

/// The line that gives the mark, or says why there is none.
pub fn total(marks: &Marks, language: Language) -> String {
    let (score, out_of, all) = (marks.score(), marks.policy.out_of, marks.tiers.len());
    if let Some(mark) = marks.teachers_percent.map(|percent| points(percent, out_of)) {
        return say!(
            language,
            "score: {mark}/{out_of}, given by the teacher",
            "note : {mark}/{out_of}, donnée par l'enseignant"
        );
    } else if let Some(cause) = &marks.obstacle {
        return say!(language, "no mark: {cause}", "pas de note : {cause}");
    }
    let describe = |percent: u32, good: fn(&TierMark) -> usize| {
        let tiers = marks.tiers.iter().filter(|mark| good(mark) == mark.tests).count();
        let mark = points(percent.into(), out_of);
        say!(
            language,
            "{mark}/{out_of} ({tiers} of {all} tiers)",
            "{mark}/{out_of} (paliers réussis : {tiers} sur {all})"
        )
    };
    let total = describe(score.percent, |mark| mark.passed);
    let content = describe(score.content_percent, |mark| mark.right);
    if marks.tiers.iter().any(|mark| mark.is_forfeited) {
        say!(
            language,
            "score: {total}; a true '{NO_SOLUTION}' counts only once some test is solved",
            "note : {total} ; un '{NO_SOLUTION}' juste ne compte que si un test est résolu"
        )
    } else if total == content {
        say!(language, "score: {total}", "note : {total}")
    } else {
        say!(
            language,
            "score: {total}; on content alone: {content}",
            "note : {total} ; sur le seul contenu : {content}"
        )
    }
}
