//! `solveur grade --export` writes the built-in tests as files that a teacher can edit.

use std::fs;
use std::path::Path;

use format::stream::{Dialect, Event, Reader};
use format::text::counted;
use judge::check::{self, Criteria};
use judge::grade::{Grader, scheme};
use puzzle::either;
use search::{Budget, End, Limits, Query, Solver};

use crate::cli::input::Location;
use crate::cli::{Error, Status, files, messages};
use crate::solve::proofs;

/// The checker goes with the proofs, so that a student can run it without trusting solveur.
const CHECKER: &str = include_str!("../../scripts/check-proof");

pub fn run(
    Grader { suite, criteria, limits, .. }: &Grader,
    seed: u64,
    root: &Path,
) -> Result<Status, Error> {
    let name = messages::escaped(root);
    // An existing folder may hold a scheme that the teacher has edited.
    if fs::read_dir(root).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::new(format!("{name}: the folder is not empty")));
    }
    let mut has_proofs = false;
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
                let file = format!("{}/{number}.in", tier.name);
                if let Some(text) = prove_all(&test.input, &file, criteria.dialect, *limits) {
                    files::replace(folder.join(format!("{number}.proof")), text.as_bytes())?;
                    has_proofs = true;
                }
            }
        }
    }
    if has_proofs {
        files::replace(root.join("check-proof"), CHECKER.as_bytes())?;
    }
    let path = root.join(scheme::FILE_NAME);
    files::replace(&path, scheme::write(suite, seed).as_bytes())?;
    let (tiers, path) = (counted(suite.tiers.len(), "tier"), messages::escaped(path));
    messages::report(format_args!("wrote {tiers}; edit {path}, then grade with --tests {name}"));
    Ok(Status::SUCCESS)
}

/// The file of proofs for a test, or `None` if all its problems have solutions.
fn prove_all(input: &[u8], file: &str, dialect: Dialect, limits: Limits) -> Option<String> {
    let (mut reader, mut solver, mut records) =
        (Reader::new(input, dialect), Solver::default(), String::new());
    while let Ok(Some(event)) = reader.next_event() {
        let Event::Problem(puzzle, line) = event else { continue };
        let location = Location { file, line };
        let record = either!(puzzle, puzzle => {
            match solver.solve(puzzle, Query::FIRST, None, &mut Budget::new(&limits)) {
                Err(End::Complete(reason)) => proofs::record(puzzle, reason, location, limits),
                _ => continue,
            }
        });
        records += &record.text;
        record.warning.into_iter().for_each(|warning| messages::report_at(file, line, warning));
    }
    (!records.is_empty()).then(|| format!("{}\n{records}", proofs::HEADER))
}
