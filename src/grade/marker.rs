//! Marks the students of a class on several threads, and reuses the marks of earlier runs.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::{fs, thread};

use super::marking::InputSaver;
use super::saved;
use crate::cli::{Error, messages};
use format::checksum::Checksum;
use judge::class::assess::assess;
use judge::class::build::Builder;
use judge::class::corrections::Correction;
use judge::class::roster::Submission;
use judge::class::row::{RECORD_NAME, Row};
use judge::grade::Grader;
use judge::grade::report::feedback;

pub struct Student {
    pub submission: Submission,
    pub correction: Correction,
}

pub struct Marked {
    pub row: Row,
    /// Whether the row comes from an earlier run.
    pub is_reused: bool,
}

pub struct Marker<'a> {
    builder: Builder<'a>,
    /// The folder that gets a folder of feedback for each student.
    save: &'a Path,
    /// A hash of the tests, the scheme and the options.
    settings: Checksum,
    reuses_marks: bool,
}

impl<'a> Marker<'a> {
    pub fn new(builder: Builder<'a>, save: &'a Path, reuses_marks: bool) -> Self {
        Self { settings: settings(builder.grader), builder, save, reuses_marks }
    }

    /// Fails if marking the student would replace a file that `grade` did not write.
    pub fn check_folder(&self, student: &Student) -> Result<(), Error> {
        let folder = self.save.join(&student.submission.name);
        let checked = saved::student_paths(&folder, &self.builder.grader.suite.tiers)
            .try_for_each(|path| saved::check_replaceable(&path));
        checked.or_else(|error| self.stored_row(student, self.key(student)).map(drop).ok_or(error))
    }

    /// Marks `jobs` students at a time, and shows each result as it comes. Stops at the first error.
    pub fn mark_all(
        &self,
        class: &[Student],
        jobs: usize,
        mut show: impl FnMut(Marked) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
        thread::scope(|scope| {
            for sender in vec![sender; jobs.min(class.len())] {
                let mut queue = std::iter::from_fn(|| class.get(next.fetch_add(1, Relaxed)));
                let work = move || queue.try_for_each(|one| sender.send(self.mark(one)).ok());
                thread::Builder::new().spawn_scoped(scope, work).map_err(Error::new)?;
            }
            let shown = results.into_iter().try_for_each(|marked| show(marked?));
            // After an error, the other jobs need not finish their submissions.
            self.builder.grader.runner.interrupt.fetch_or(shown.is_err(), Relaxed);
            shown
        })
    }

    /// A hash of the settings, the correction and the submission. A stored mark is reused only if
    /// this hash is unchanged.
    fn key(&self, Student { submission, correction }: &Student) -> Option<Checksum> {
        let start = self.settings.and(format!("{correction:?}").as_bytes());
        submission.checksum(start, &self.builder.ignored).ok()
    }

    fn stored_row(&self, student: &Student, key: Option<Checksum>) -> Option<Row> {
        let name = &student.submission.name;
        let record = fs::read_to_string(self.save.join(name).join(RECORD_NAME));
        let (record, tiers) =
            (record.ok().filter(|_| self.reuses_marks)?, &self.builder.grader.suite.tiers);
        Row::from_record(messages::escaped(name), &record, key?, tiers.len())
    }

    fn mark(&self, student: &Student) -> Result<Marked, Error> {
        let key = self.key(student);
        if let Some(row) = self.stored_row(student, key) {
            return Ok(Marked { row, is_reused: true });
        }
        let (Grader { suite, criteria, .. }, name) =
            (self.builder.grader, &student.submission.name);
        let (folder, name) = (self.save.join(name), messages::escaped(name));
        // The stored files are about earlier work, or about other tests.
        saved::remove(saved::student_paths(&folder, &suite.tiers));

        let mut assessment = assess(&self.builder, &student.submission, &student.correction)?;
        let mut saver = InputSaver::new(&folder);
        assessment.marks.tiers.iter_mut().for_each(|mark| saver.save(mark));
        let feedback = feedback::write(&name, &assessment.marks, criteria.language);
        let has_feedback = saved::save(&folder.join(feedback::FILE_NAME), feedback.as_bytes());
        let row = Row::new(name, &assessment, criteria.language);
        // What did not build or run is tried again next time: the machine may have lacked a tool.
        let is_final = assessment.marks.obstacle.is_none() && assessment.doubt.is_none();
        if let Some(key) = key.filter(|_| has_feedback && is_final) {
            saved::save(&folder.join(RECORD_NAME), row.record(key).as_bytes());
        }
        Ok(Marked { row, is_reused: false })
    }
}

fn settings(Grader { suite, criteria, output_limit, runner, .. }: &Grader) -> Checksum {
    let visible = runner.sandbox.as_ref().map(|sandbox| &sandbox.visible);
    let options =
        (env!("CARGO_PKG_VERSION"), &suite.build, suite.policy, criteria, output_limit, visible);
    let mut hash = Checksum::EMPTY.and(format!("{options:?}").as_bytes());
    for tier in &suite.tiers {
        hash = hash.and(
            format!("{:?}", (&tier.name, &tier.about, tier.task, &tier.run, tier.terms)).as_bytes(),
        );
        let files =
            tier.tests.iter().flat_map(|test| [&test.input].into_iter().chain(&test.answer));
        hash = files.fold(hash, |hash, file| hash.and(file).and(b"\0"));
    }
    hash
}
