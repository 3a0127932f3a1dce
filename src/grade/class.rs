//! `solveur grade --class`.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::{fs, thread};

use super::marking::mark_submission;
use super::saved::{self, save};
use super::{CLASS, FORMAT, JOBS, ONLY, RANK, TESTS, options};
use crate::cli::{Arguments, Error, Output, Status, messages};
use format::checksum::Checksum;
use format::text::counted;
use judge::class::archive::Unpacker;
use judge::class::build::Builder;
use judge::class::roster::{self, Submission};
use judge::class::row::{RECORD_NAME, Row, Table};
use judge::grade::report::feedback;
use judge::grade::{Grader, Rejection};
use judge::run::Scratch;

const MAX_CLASS_BYTES: u64 = 8 << 30;

pub fn run(
    arguments: &Arguments,
    grader: &Grader,
    seed: Option<u64>,
    path: &Path,
    output: &mut Output,
) -> Result<Status, Error> {
    let (tiers, format) = (&grader.suite.tiers, arguments.choice(&FORMAT).unwrap_or("text"));
    let line = match format {
        "text" => Table::text,
        "csv" => Table::csv,
        "json" => Table::json,
        _ => return Err(arguments.misuse(format!("--format {format} is for one --submission"))),
    };
    if options::saves_into(arguments, &TESTS) {
        return Err(arguments.misuse("the feedback would go among the tests: give --save DIR"));
    }
    if options::saves_into(arguments, &CLASS) {
        return Err(
            arguments.misuse("the feedback would go among the submissions: give --save DIR")
        );
    }
    let ranked = arguments.parsed(&RANK, "the name of a tier", |name| {
        tiers.iter().position(|tier| tier.name == name)
    })?;
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let jobs = arguments.number(&JOBS, 1..=1024)?.map_or(cores, |jobs| jobs as usize);
    let marker = Marker {
        builder: options::builder(arguments, grader)?,
        save: options::save_folder(arguments),
        settings: settings(grader),
        resumes: !arguments.has(&ONLY),
    };
    let unpacked = Scratch::new().map_err(Error::new)?;
    let class = submissions(arguments, path, unpacked.path(), &marker.builder)?;
    let _lock = saved::lock(marker.save)?;
    class.iter().try_for_each(|submission| marker.check_folder(submission))?;
    if options::draws_seed(arguments) {
        saved::record_seed(marker.save, seed.unwrap_or_default())?;
    }
    let width =
        class.iter().map(|one| messages::escaped(&one.name).chars().count()).max().unwrap_or(0);
    let table = Table { tiers, is_ranked: ranked.is_some(), width };

    // On a terminal, the rows themselves show the progress.
    let shows_progress = ranked.is_some() || !io::stdout().is_terminal();
    let (mut held, mut done, mut resumed) = (Vec::new(), 0, 0);
    let finished = marker.mark_all(&class, jobs, |row, is_resumed| {
        if done == 0 && format == "csv" {
            output.write(table.csv_header().as_bytes())?;
        }
        (done, resumed) = (done + 1, resumed + usize::from(is_resumed));
        if shows_progress && !is_resumed {
            messages::report(format_args!("{done}/{} {}: {}", class.len(), row.name, row.score));
        }
        match ranked {
            Some(_) => held.push(row),
            None => output.send(line(&table, &row, None).as_bytes())?,
        }
        Ok(())
    });
    if let Err(error) = finished {
        if Status::of_caught_signal().is_some() {
            messages::report(format_args!(
                "{done} of {} marked; the same command resumes",
                class.len()
            ));
        }
        return Err(error);
    }
    if let Some(tier) = ranked {
        held.sort_by_cached_key(|row| {
            (row.time_on(tier).is_none(), row.time_on(tier), row.name.clone())
        });
        for (row, rank) in held.iter().zip(1..) {
            output
                .write(line(&table, row, row.time_on(tier).map(|time| (rank, time))).as_bytes())?;
        }
    }
    output.flush()?;
    let earlier = if resumed > 0 { format!(", {resumed} of them earlier") } else { String::new() };
    let (marked, folder) = (counted(done, "submission"), messages::escaped(marker.save));
    messages::report(format_args!("{marked} marked{earlier}; the feedback is in {folder}"));
    Ok(Status::SUCCESS)
}

/// Never empty. An archive is unpacked into `scratch`.
fn submissions(
    arguments: &Arguments,
    path: &Path,
    scratch: &Path,
    builder: &Builder,
) -> Result<Vec<Submission>, Error> {
    let folder = match path.is_dir() {
        true => Ok(path.to_owned()),
        false => Unpacker::new(MAX_CLASS_BYTES)
            .unpack(path, scratch)
            .and_then(|()| roster::class_folder(scratch)),
    };
    let listed = folder.and_then(|folder| roster::list(&folder, &builder.ignored));
    let mut class = listed.map_err(|error| Error::io(path, &error))?;
    let only = arguments.value(&ONLY).map(|text| text.to_string_lossy().to_lowercase());
    class.retain(|one| {
        only.as_ref().is_none_or(|text| one.name.to_string_lossy().to_lowercase().contains(text))
    });
    if class.is_empty() {
        let named =
            only.map(|text| format!(" named {}", messages::quoted(text))).unwrap_or_default();
        return Err(Error::new(format!("{} holds no submission{named}", messages::escaped(path))));
    }
    Ok(class)
}

/// Of all that marks depend on, but the submission.
fn settings(Grader { suite, criteria, output_limit, runner, .. }: &Grader) -> Checksum {
    let (version, visible) =
        (env!("CARGO_PKG_VERSION"), runner.sandbox.as_ref().map(|sandbox| &sandbox.visible));
    let options = (version, suite.task, &suite.build, &suite.run, criteria, output_limit, visible);
    suite.tiers.iter().fold(Checksum::EMPTY.and(format!("{options:?}").as_bytes()), |sum, tier| {
        let files =
            tier.tests.iter().flat_map(|test| [&test.input].into_iter().chain(&test.answer));
        files.fold(sum.and(format!("{} {:?}", tier.name, tier.terms).as_bytes()), |sum, file| {
            sum.and(file).and(b"\0")
        })
    })
}

struct Marker<'a> {
    builder: Builder<'a>,
    save: &'a Path,
    settings: Checksum,
    resumes: bool,
}

impl Marker<'_> {
    /// Shows each row as it comes, and whether an earlier run made it. Stops at the first error.
    fn mark_all(
        &self,
        class: &[Submission],
        jobs: usize,
        mut show: impl FnMut(Row, bool) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (next, (sender, rows)) = (AtomicUsize::new(0), mpsc::channel());
        thread::scope(|scope| {
            for sender in vec![sender; jobs.min(class.len())] {
                let mut queue = std::iter::from_fn(|| class.get(next.fetch_add(1, Relaxed)));
                let work = move || queue.try_for_each(|one| sender.send(self.mark(one)).ok());
                thread::Builder::new().spawn_scoped(scope, work).map_err(Error::new)?;
            }
            let shown = rows
                .into_iter()
                .try_for_each(|marked| marked.and_then(|(row, is_resumed)| show(row, is_resumed)));
            // The other jobs need not finish their submissions.
            self.builder.grader.runner.interrupt.fetch_or(shown.is_err(), Relaxed);
            shown
        })
    }

    /// Fails if marking the submission would replace a file that `grade` did not write.
    fn check_folder(&self, submission: &Submission) -> Result<(), Error> {
        let folder = self.save.join(&submission.name);
        let checked = saved::student_paths(&folder, &self.builder.grader.suite.tiers)
            .try_for_each(|path| saved::check_replaceable(&path));
        checked.or_else(|error| {
            self.stored_row(submission, self.key(submission)).map(drop).ok_or(error)
        })
    }

    /// A hash of the submission and the settings. A stored mark is reused only if it is unchanged.
    fn key(&self, submission: &Submission) -> Option<Checksum> {
        submission.checksum(self.settings, &self.builder.ignored).ok()
    }

    fn stored_row(&self, submission: &Submission, key: Option<Checksum>) -> Option<Row> {
        let record = self.save.join(&submission.name).join(RECORD_NAME);
        let text = fs::read_to_string(record).ok().filter(|_| self.resumes)?;
        let tiers = self.builder.grader.suite.tiers.len();
        Row::of_record(messages::escaped(&submission.name), &text, key?, tiers)
    }

    fn mark(&self, submission: &Submission) -> Result<(Row, bool), Error> {
        let key = self.key(submission);
        if let Some(row) = self.stored_row(submission, key) {
            return Ok((row, true));
        }
        let Grader { suite, criteria, .. } = self.builder.grader;
        let (name, folder) =
            (messages::escaped(&submission.name), self.save.join(&submission.name));
        // The stored files are about earlier work, or other tests.
        saved::remove(saved::student_paths(&folder, &suite.tiers));

        let marks = mark_submission(&self.builder, submission, Some(&folder))?;
        let is_told = save(
            &folder.join(feedback::FILE_NAME),
            feedback::write(&name, &marks, criteria.language).as_bytes(),
        );
        let row = Row::new(name, &marks);
        // What never works is tried again, as a compiler or an interpreter may have been missing.
        let never_works = marks.iter().all(|mark| {
            mark.right == 0 && matches!(mark.fault(), Some(Rejection::NotRun | Rejection::Crash))
        });
        if let Some(key) = key.filter(|_| is_told && !never_works) {
            save(&folder.join(RECORD_NAME), row.record(key).as_bytes());
        }
        Ok((row, false))
    }
}
