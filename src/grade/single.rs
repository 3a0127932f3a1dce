//! `solveur grade` on one program, or on one submission.

use std::env;
use std::path::Path;

use super::marking::{mark_submission, mark_tiers};
use super::{FORMAT, MEMORY, SAVE, STATS, SUBMISSION, TESTS, options, saved};
use crate::cli::{Arguments, Error, Output, Status, messages};
use judge::class::roster::Submission;
use judge::grade::report::{self, feedback, platforms};
use judge::grade::{Contestant, Grader, Score, TierMark};

pub fn run(
    arguments: &Arguments,
    grader: &Grader,
    seed: Option<u64>,
    output: &mut Output,
) -> Result<Status, Error> {
    let (format, language) =
        (arguments.choice(&FORMAT).unwrap_or("text"), grader.criteria.language);
    let has_usage = arguments.has(&STATS) || arguments.has(&MEMORY) || arguments.has(&SUBMISSION);
    let width = grader.suite.tiers.iter().map(|tier| tier.name.chars().count()).max().unwrap_or(0);
    let mut print = |mark: &TierMark| match format {
        "text" => output.send(report::text_tier(mark, width, has_usage, language).as_bytes()),
        _ => Ok(()),
    };
    let save = (!options::saves_into(arguments, &TESTS)).then(|| options::save_folder(arguments));
    if let Some(folder) = save {
        // Under `--submission .`, the default folder is part of the submission.
        if arguments.has(&SUBMISSION) && !arguments.has(&SAVE) {
            saved::refuse_link(folder)?;
        }
        saved::input_paths(folder, &grader.suite.tiers)
            .try_for_each(|path| saved::check_replaceable(&path))?;
    }

    let (name, marks) = match arguments.value(&SUBMISSION).map(Path::new) {
        Some(path) => {
            path.metadata().map_err(|error| Error::io(path, &error))?;
            let submission = Submission::at(path);
            let marks = mark_submission(&options::builder(arguments, grader)?, &submission, save)?;
            let shown = if report::obstacle(&marks).is_some() { 1 } else { marks.len() };
            marks[..shown].iter().try_for_each(print)?;
            (submission.name, marks)
        }
        None => {
            let contestant = Contestant { words: arguments.operands().to_vec(), folder: None };
            let mut printed = Ok(());
            let marks = mark_tiers(grader, &contestant, save, |mark| {
                printed = print(mark);
                printed.is_ok()
            });
            printed?;
            (arguments.operands().join(" ".as_ref()), marks?)
        }
    };
    let rest = match format {
        "csv" => report::csv(&marks, has_usage),
        "json" => report::json(&marks, seed, has_usage),
        "feedback" => feedback::write(&messages::escaped(name), &marks, language),
        "vpl" => platforms::vpl(&marks, vpl_scale(), language),
        "gradescope" => platforms::gradescope(&marks, language),
        "classroom" => platforms::classroom(&marks, language),
        _ => report::text_total(&marks, language),
    };
    output.write(rest.as_bytes())?;
    Ok(if Score::of(&marks).percent == 100 { Status::SUCCESS } else { Status::NO })
}

/// Moodle sets these for its evaluation scripts.
fn vpl_scale() -> (f64, f64) {
    let bound = |name| env::var(name).ok()?.parse().ok().filter(|bound: &f64| bound.is_finite());
    (bound("VPL_GRADEMIN").unwrap_or(0.0), bound("VPL_GRADEMAX").unwrap_or(100.0))
}
