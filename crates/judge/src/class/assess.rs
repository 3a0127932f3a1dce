//! Marks one submission: finds its programs, marks those that work, and keeps the best.

use std::ffi::OsString;
use std::path::Path;

use super::build::{BuildFailure, Builder, Project, cannot_start};
use super::compilers::Candidate;
use super::corrections::Correction;
use super::roster::Submission;
use super::{naming, tree};
use crate::grade::{Abort, Contestant, Examination, Marks, Rejection, Task, TierMark};
use crate::language::{Language, say};
use crate::run::Scratch;
use crate::run::template::{self, PROGRAM};

/// The marks of a submission, and what the teacher should know about them.
pub struct Assessment {
    pub marks: Marks,
    /// A reason for the teacher to look at a submission that did get a mark.
    pub doubt: Option<String>,
    /// A hash of the sources without their spacing and comments.
    pub fingerprint: Option<u64>,
}

/// Builds and marks a submission, as the teacher's correction for it says.
pub fn assess(
    builder: &Builder,
    submission: &Submission,
    correction: &Correction,
) -> Result<Assessment, Abort> {
    let (suite, scratch) = (&builder.grader.suite, Scratch::new().map_err(Abort::NoScratch)?);
    let mut assessment = Assessment { marks: Marks::new(suite), doubt: None, fingerprint: None };
    let assessed = builder.unpack(submission, scratch.path()).and_then(|mut project| {
        assessment.fingerprint = project.fingerprint;
        builder.run_recipe(&mut project, correction.build.as_deref().or(suite.build.as_deref()))?;
        let mut assessor =
            Assessor { builder, project, correction, succeeded: Vec::new(), doubt: None };
        assessment.marks = assessor.mark_every_task()?;
        assessment.doubt = assessor.doubt;
        Ok(())
    });
    match assessed {
        Ok(()) => {}
        Err(BuildFailure::Aborted(abort)) => return Err(abort),
        Err(BuildFailure::Obstacle(cause)) => {
            let not_run = |tier| TierMark::not_run(tier, &cause);
            assessment.marks.tiers = suite.tiers.iter().map(not_run).collect();
            assessment.marks.obstacle = Some(cause);
        }
    }
    assessment.marks.teachers_percent =
        correction.mark.map(|mark| 100.0 * mark / suite.policy.out_of);
    assessment.marks.remark.clone_from(&correction.remark);
    Ok(assessment)
}

struct Assessor<'a> {
    builder: &'a Builder<'a>,
    project: Project,
    correction: &'a Correction,
    /// The compilers' commands that have succeeded, and need not run again for another task.
    succeeded: Vec<Vec<OsString>>,
    doubt: Option<String>,
}

impl Assessor<'_> {
    fn language(&self) -> Language {
        self.builder.grader.criteria.language
    }

    /// In the squares project, a task without a working program only loses its own tiers.
    fn mark_every_task(&mut self) -> Result<Marks, BuildFailure> {
        let grader = self.builder.grader;
        let tasks = grader.suite.tasks();
        let candidates = tasks.iter().map(|&task| self.candidates(task, tasks.len() > 1));
        let candidates: Vec<Vec<Candidate>> = candidates.collect::<Result<_, _>>()?;
        let (mut marks, mut first_obstacle) = (Marks::new(&grader.suite), None);
        for (task, candidates) in tasks.into_iter().zip(candidates) {
            match self.mark_task(task, &candidates) {
                Ok(task_marks) => marks.append(task_marks),
                Err(BuildFailure::Obstacle(cause)) => {
                    marks.tiers.extend(
                        grader.suite.tiers_of(task).map(|tier| TierMark::not_run(tier, &cause)),
                    );
                    first_obstacle.get_or_insert(cause);
                }
                Err(aborted) => return Err(aborted),
            }
        }
        match first_obstacle {
            Some(cause) if marks.score().share == 0.0 => return Err(BuildFailure::Obstacle(cause)),
            Some(cause) => self.doubt = Some(cause),
            None => {}
        }
        Ok(marks)
    }

    /// The teacher's command for this student replaces that of the suite's main task.
    fn corrected_run(&self, task: Task) -> Option<&str> {
        self.correction.run.as_deref().filter(|_| task == self.builder.grader.suite.task)
    }

    fn candidates(
        &self,
        task: Task,
        has_other_tasks: bool,
    ) -> Result<Vec<Candidate>, BuildFailure> {
        let suite = &self.builder.grader.suite;
        let needs_program = suite
            .tiers_of(task)
            .any(|tier| template::mentions(self.corrected_run(task).unwrap_or(&tier.run), PROGRAM));
        let has_build_command = suite.build.is_some() || self.correction.build.is_some();
        let mut candidates = match needs_program || !has_build_command {
            true => self.builder.candidates(&self.project, task)?,
            false => Vec::new(),
        };
        candidates.retain(|one| !has_other_tasks || !naming::is_for_another_task(&one.file, task));
        if !needs_program {
            // The command names the program itself, but may still rely on the usual build.
            candidates.truncate(1);
            candidates.iter_mut().for_each(|candidate| candidate.file.clear());
            candidates.resize_with(1, || Candidate::ready(Path::new(""), Vec::new()));
        }
        Ok(candidates)
    }

    /// Returns the marks of the best candidate. The likeliest one wins a tie.
    fn mark_task(&mut self, task: Task, candidates: &[Candidate]) -> Result<Marks, BuildFailure> {
        let (mut best, mut obstacle) = (None::<Marks>, None);
        for (position, candidate) in candidates.iter().enumerate() {
            match self.mark_candidate(task, candidate, best.is_some()) {
                Ok(marks) => {
                    let share = |marks: &Marks| marks.score().share;
                    if marks.as_ref().map(share) > best.as_ref().map(share) {
                        best = marks;
                    }
                }
                Err(BuildFailure::Obstacle(cause)) if position == 0 => obstacle = Some(cause),
                Err(BuildFailure::Obstacle(_)) => {}
                Err(aborted) => return Err(aborted),
            }
            if best.as_ref().is_some_and(Marks::is_full) {
                break;
            }
        }
        let make_error = self.project.make_error.clone();
        match (best, obstacle) {
            // A helper script that earns nothing must not hide a build that failed.
            (Some(best), None) if make_error.is_none() || best.score().share > 0.0 => Ok(best),
            (Some(best), Some(cause)) if best.score().share > 0.0 => {
                let (marked, first) = (best.programs.join(", "), tree::shown(&candidates[0].file));
                self.doubt = (marked != first).then(|| {
                    say!(
                        self.language(),
                        "{marked} was marked in place of {first}, as {cause}",
                        "{marked} a été noté à la place de {first}, car {cause}"
                    )
                });
                Ok(best)
            }
            (_, obstacle) => {
                let cause = obstacle.or(make_error).unwrap_or_else(|| self.no_program(task));
                Err(BuildFailure::Obstacle(cause))
            }
        }
    }

    fn no_program(&self, task: Task) -> String {
        if self.project.fingerprint.is_none() || self.builder.grader.suite.tasks().len() == 1 {
            return self.builder.no_source(&self.project);
        }
        let name = if task == Task::Solve { "completePuzzle" } else { task.name() };
        say!(self.language(), "no program for {name}", "aucun programme pour {name}")
    }

    /// Marks one program. If another program `has_marks` already, one that gets none of the first
    /// tests right is not worth the time, and gives `None`.
    fn mark_candidate(
        &mut self,
        task: Task,
        candidate: &Candidate,
        has_marks: bool,
    ) -> Result<Option<Marks>, BuildFailure> {
        self.builder.compile(&self.project, candidate, &mut self.succeeded)?;
        let language = self.language();
        let contestant = Contestant {
            words: candidate.words.clone(),
            folder: Some(self.project.folder.clone()),
            run: self.corrected_run(task).map(str::to_owned),
        };
        let failure = |abort| match abort {
            Abort::CannotRun(program, error) => {
                BuildFailure::Obstacle(cannot_start(&program, &error, language))
            }
            abort => BuildFailure::Aborted(abort),
        };
        let examination =
            Examination::start(self.builder.grader, &contestant, task).map_err(failure)?;
        if has_marks && !examination.has_right_answer {
            return Ok(None);
        }
        let mut marks = examination.mark(|_| true).map_err(failure)?;
        // A syntax error in Python, or a missing interpreter, shows as a crash on every test.
        if marks.tiers.iter().all(|tier| tier.right == 0 && tier.fault() == Some(Rejection::Crash))
        {
            let detail = marks.tiers[0].public_detail(language).unwrap_or_default();
            return Err(BuildFailure::Obstacle(say!(
                language,
                "the program crashes on every test: {detail}",
                "le programme plante à chaque test : {detail}"
            )));
        }
        marks.programs.extend(Some(tree::shown(&candidate.file)).filter(|name| !name.is_empty()));
        Ok(Some(marks))
    }
}
