//! Marking one contestant on every tier, and saving its failing inputs.

use std::path::Path;

use super::saved::{self, input_path};
use crate::cli::{Error, Status, messages};
use judge::class::build::{BuildFailure, Builder};
use judge::class::roster::Submission;
use judge::grade::{Abort, Contestant, Grader, TierMark};
use judge::language::say;
use judge::run::Scratch;

/// Builds a submission and marks it. One that cannot be built or started scores 0.
pub fn mark_submission(
    builder: &Builder,
    submission: &Submission,
    save: Option<&Path>,
) -> Result<Vec<TierMark>, Error> {
    let (grader, scratch) = (builder.grader, Scratch::new().map_err(Error::new)?);
    let marks = builder.build(submission, scratch.path()).and_then(|contestant| {
        mark_tiers(grader, &contestant, save, |_| true).map_err(BuildFailure::Aborted)
    });
    let cause = match marks {
        Ok(marks) => return Ok(marks),
        Err(BuildFailure::Rejected(cause)) => cause,
        Err(BuildFailure::Aborted(Abort::CannotRun(program, error))) => {
            let cause = Error::io(program, &error).message.unwrap_or_default();
            say!(grader.criteria.language, "cannot start {cause}", "impossible de lancer {cause}")
        }
        Err(BuildFailure::Aborted(abort)) => return Err(abort.into()),
    };
    Ok(grader.suite.tiers.iter().map(|tier| TierMark::not_run(tier, &cause)).collect())
}

/// Marks every tier, and shows each mark to `goes_on` as it comes.
pub fn mark_tiers(
    grader: &Grader,
    contestant: &Contestant,
    save: Option<&Path>,
    mut goes_on: impl FnMut(&TierMark) -> bool,
) -> Result<Vec<TierMark>, Abort> {
    let mut marks: Vec<TierMark> = Vec::new();
    for tier in &grader.suite.tiers {
        let mut mark = grader.mark(contestant, tier).map_err(|abort| match abort {
            Abort::BadTest { test, cause } if test != tier.name => {
                Abort::BadTest { test: format!("{}/{test}", tier.name), cause }
            }
            abort => abort,
        })?;
        mark.saved = save.and_then(|folder| save_input(&mark, folder, &marks));
        if !goes_on(&mark) {
            return Err(Abort::Interrupted);
        }
        marks.push(mark);
    }
    grader.forfeit_if_nothing_is_solved(&mut marks);
    Ok(marks)
}

impl From<Abort> for Error {
    fn from(abort: Abort) -> Self {
        match abort {
            Abort::CannotRun(program, error) => Self::new(format!(
                "cannot start {}",
                Self::io(program, &error).message.unwrap_or_default()
            )),
            Abort::NoScratch(error) => Self::new(error),
            Abort::BadTest { test, cause } => Self::new(format!("{test}: {cause}")),
            Abort::Interrupted => Self::quiet(Status::ERROR),
        }
    }
}

fn save_input(mark: &TierMark, folder: &Path, earlier: &[TierMark]) -> Option<String> {
    let failure = mark.failure.as_ref()?;
    let is_taken = |name: &String| earlier.iter().any(|mark| mark.saved.as_ref() == Some(name));
    let mut paths = (1..).map(|number| input_path(folder, &mark.tier, number));
    let path = paths.find(|path| !is_taken(&messages::escaped(path)))?;
    saved::save(&path, &failure.input).then(|| messages::escaped(path))
}
