//! `solveur grade` on one program, or on one submission.

use std::env;
use std::path::Path;

use super::flags::{FORMAT, MEMORY, SAVE, STATS, SUBMISSION, TESTS};
use super::marking::{CorrectionsFile, InputSaver};
use super::suite::save_folder;
use super::{options, saved};
use crate::cli::{Arguments, Error, Output, Status, messages};
use judge::class::assess::assess;
use judge::class::roster::Submission;
use judge::grade::report::{self, feedback, platforms};
use judge::grade::{Contestant, Examination, Grader, TierMark};

pub fn run(
    arguments: &Arguments,
    grader: &Grader,
    corrections: &CorrectionsFile,
    seed: Option<u64>,
    output: &mut Output,
) -> Result<Status, Error> {
    let (format, language) =
        (arguments.choice(&FORMAT).unwrap_or("text"), grader.criteria.language);
    let shows_usage = [&STATS, &MEMORY, &SUBMISSION].into_iter().any(|flag| arguments.has(flag));
    let mut saver = input_saver(arguments, grader)?;
    let mut show_tier = |mark: &mut TierMark| {
        saver.iter_mut().for_each(|saver| saver.save(mark));
        let text = report::text_tier(mark, grader.suite.name_width(), shows_usage, language);
        if format == "text" { output.send(text.as_bytes()) } else { Ok(()) }
    };

    let (name, marks) = match arguments.value(&SUBMISSION).map(Path::new) {
        Some(path) => {
            path.metadata().map_err(|error| Error::io(path, &error))?;
            let submission = [Submission::at(path)];
            let (corrections, _) = corrections.assign(&submission)?;
            let builder = options::builder(arguments, grader)?;
            let mut marks = assess(&builder, &submission[0], &corrections[0])?.marks;
            if marks.obstacle.is_none() {
                marks.tiers.iter_mut().try_for_each(show_tier)?;
            }
            (submission[0].name.clone(), marks)
        }
        None => {
            let contestant =
                Contestant { words: arguments.operands().to_vec(), folder: None, run: None };
            let mut shown = Ok(());
            let marks = Examination::start(grader, &contestant, grader.suite.task)?.mark(|mark| {
                shown = show_tier(mark);
                shown.is_ok()
            });
            shown?;
            (arguments.operands().join(" ".as_ref()), marks?)
        }
    };
    let rest = match format {
        "csv" => report::csv(&marks),
        "json" => report::json(&marks, seed),
        "feedback" => feedback::write(&messages::escaped(name), &marks, language),
        "vpl" => platforms::vpl(&marks, vpl_scale(), language),
        "gradescope" => platforms::gradescope(&marks, language),
        "classroom" => platforms::classroom(&marks, language),
        _ => report::text_ending(&marks, language),
    };
    output.write(rest.as_bytes())?;
    Ok(if marks.is_full() { Status::SUCCESS } else { Status::NO })
}

/// Checks before any work that the failing inputs can be saved. They are not saved among the tests.
fn input_saver<'a>(
    arguments: &'a Arguments,
    grader: &Grader,
) -> Result<Option<InputSaver<'a>>, Error> {
    if options::saves_into(arguments, &TESTS) {
        return Ok(None);
    }
    let folder = save_folder(arguments);
    // Under `--submission .`, the default folder is part of the submission.
    if arguments.has(&SUBMISSION) && !arguments.has(&SAVE) {
        saved::refuse_link(folder)?;
    }
    saved::input_paths(folder, &grader.suite.tiers)
        .try_for_each(|path| saved::check_replaceable(&path))?;
    Ok(Some(InputSaver::new(folder)))
}

/// The lowest and highest grades, which Moodle VPL sets for its evaluation scripts.
fn vpl_scale() -> (f64, f64) {
    let bound = |name| env::var(name).ok()?.parse().ok().filter(|bound: &f64| bound.is_finite());
    (bound("VPL_GRADEMIN").unwrap_or(0.0), bound("VPL_GRADEMAX").unwrap_or(100.0))
}
