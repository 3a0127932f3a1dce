//! `solveur grade --export`.

use std::fs;
use std::path::Path;

use crate::cli::{Error, Status, files, messages};
use format::text::counted;
use judge::check::{self, Criteria};
use judge::grade::{Grader, scheme};

pub fn run(
    Grader { suite, criteria, limits, .. }: &Grader,
    seed: u64,
    root: &Path,
) -> Result<Status, Error> {
    let name = messages::escaped(root);
    // It may hold a scheme that the teacher has edited.
    if fs::read_dir(root).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::new(format!("{name}: the folder is not empty")));
    }
    for tier in &suite.tiers {
        let folder = root.join(&tier.name);
        fs::create_dir_all(&folder).map_err(|error| Error::io(&folder, &error))?;
        for (test, number) in tier.tests.iter().zip(1..) {
            files::replace(folder.join(format!("{number}.in")), &test.input)?;
            if let Some(demand) = tier.task.demand() {
                let answers =
                    check::jury_answers(&test.input, Criteria { demand, ..*criteria }, *limits);
                files::replace(
                    folder.join(format!("{number}.ans")),
                    &answers.map_err(Error::new)?,
                )?;
            }
        }
    }
    let path = root.join(scheme::FILE_NAME);
    files::replace(&path, scheme::write(suite, seed).as_bytes())?;
    let (tiers, path) = (counted(suite.tiers.len(), "tier"), messages::escaped(path));
    messages::report(format_args!("wrote {tiers}; edit {path}, then grade with --tests {name}"));
    Ok(Status::SUCCESS)
}
