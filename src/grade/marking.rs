//! What marking a class and marking one submission share: corrections, and saving failing inputs.

use std::path::{Path, PathBuf};

use super::flags::TESTS;
use super::saved::{self, input_path};
use super::suite::at_line;
use crate::cli::{Arguments, Error, Status, messages};
use judge::class::corrections::{self, Correction, Corrections};
use judge::class::roster::Submission;
use judge::grade::{Abort, Suite, TierMark, folder};

/// The teacher's corrections, and the file that holds them. Without a file, there are none.
#[derive(Default)]
pub struct CorrectionsFile {
    path: PathBuf,
    corrections: Corrections,
}

impl CorrectionsFile {
    pub fn read(arguments: &Arguments, suite: &Suite) -> Result<Self, Error> {
        let find = |root| folder::settings_path(Path::new(root), corrections::FILE_NAME);
        let Some(path) = arguments.value(&TESTS).map(find).transpose()?.flatten() else {
            return Ok(Self::default());
        };
        let corrections = Corrections::parse(&folder::read(&path)?, suite.policy.out_of);
        let corrections = corrections.map_err(|note| Error::new(at_line(&path, note)))?;
        Ok(Self { path, corrections })
    }

    /// The correction for each submission, and a message for each section that matches none.
    pub fn assign(
        &self,
        submissions: &[Submission],
    ) -> Result<(Vec<Correction>, Vec<String>), Error> {
        let names: Vec<String> =
            submissions.iter().map(|one| messages::escaped(&one.name)).collect();
        let message = |note| at_line(&self.path, note);
        let (assigned, unmatched) =
            self.corrections.assign(&names).map_err(message).map_err(Error::new)?;
        Ok((assigned, unmatched.into_iter().map(message).collect()))
    }
}

/// Saves the failing inputs of one program in a folder, each under the name of its tier.
pub struct InputSaver<'a> {
    folder: &'a Path,
    /// The files written so far. Two tiers such as `a/b` and `a-b` would want the same one.
    taken: Vec<PathBuf>,
}

impl<'a> InputSaver<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, taken: Vec::new() }
    }

    /// Saves the tier's failing input, unless the scheme withholds it, and notes the file in `mark`.
    pub fn save(&mut self, mark: &mut TierMark) {
        let mut paths = (1..).map(|number| input_path(self.folder, &mark.tier, number));
        let path = paths.find(|path| !self.taken.contains(path)).unwrap_or_default();
        if mark.public_failure().is_some_and(|failure| saved::save(&path, &failure.input)) {
            mark.saved = Some(messages::escaped(&path));
            self.taken.push(path);
        }
    }
}

impl From<Abort> for Error {
    fn from(abort: Abort) -> Self {
        match abort {
            Abort::CannotRun(program, error) => {
                let cause = Self::io(program, &error).message.unwrap_or_default();
                Self::new(format!("cannot start {cause}"))
            }
            Abort::NoScratch(error) => Self::new(error),
            Abort::BadTest { test, cause } => Self::new(format!("{test}: {cause}")),
            Abort::Interrupted => Self::quiet(Status::ERROR),
        }
    }
}
