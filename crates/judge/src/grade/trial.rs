//! One program on one tier: running a test, naming the fault, and shrinking the input.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::atomic::Ordering::Relaxed;

use super::task::Finding;
use super::{Abort, Contestant, Counterexample, Grader, Rejection, Test, shrink};
use crate::check::{Criteria, Strictness};
use crate::language::say;
use crate::run::template::{self, INPUT, OUTPUT};
use crate::run::{
    Ending, Execution, Invocation, MAX_DISK_BYTES, MAX_PROCESSES, Quota, Scratch, Usage,
};
use format::text::escape;
use search::Limits;

/// The work spent on solving a failed problem, to cut smaller ones from its solution.
const SHRINK_NODES: u64 = 20_000_000;
/// How many bytes of a program's standard error are quoted.
const QUOTED_BYTES: usize = 160;
/// How much of a wrong output is kept, for the student.
const KEPT_BYTES: usize = 64 << 10;

pub struct Trial<'a> {
    pub grader: &'a Grader<'a>,
    pub contestant: &'a Contestant,
    pub quota: Quota,
}

impl Trial<'_> {
    pub fn shrink(&self, mut failure: Counterexample) -> Result<Counterexample, Abort> {
        let Grader { suite, criteria, limits, shrinks_timeouts, .. } = self.grader;
        if suite.task.demand().is_none()
            || failure.fault == Rejection::TimeLimit && !shrinks_timeouts
        {
            return Ok(failure);
        }
        let excerpts = |failure: &Counterexample| {
            shrink::excerpts(&failure.input, failure.problem, criteria.dialect)
        };
        while let Some(smaller) = self.first_to_fail(excerpts(&failure), &failure)? {
            failure = smaller;
        }
        let limits = Limits { nodes: SHRINK_NODES, ..*limits };
        let top_rows = shrink::top_rows(&failure.input, criteria.dialect, &limits);
        Ok(self.first_to_fail(top_rows, &failure)?.unwrap_or(failure))
    }

    /// The first of `inputs` that fails on content, or on format if `known` does.
    fn first_to_fail(
        &self,
        inputs: Vec<Vec<u8>>,
        known: &Counterexample,
    ) -> Result<Option<Counterexample>, Abort> {
        for input in inputs {
            match self.attempt(&Test { name: String::new(), input, answer: None }) {
                Ok((Some(failure), _)) if failure.is_of_content() >= known.is_of_content() => {
                    return Ok(Some(failure));
                }
                Ok(_) | Err(Abort::BadTest { .. }) => {}
                Err(abort) => return Err(abort),
            }
        }
        Ok(None)
    }

    pub fn attempt(&self, test: &Test) -> Result<(Option<Counterexample>, Option<Usage>), Abort> {
        let Grader { suite, runner, criteria, limits, .. } = self.grader;
        let run = self.execute(test)?;
        // Whatever the ending, a bad test must be found before the program is blamed for it.
        let finding = suite.task.judge(test, &run, *criteria, *limits);
        if runner.interrupt.load(Relaxed) {
            return Err(Abort::Interrupted);
        }
        let finding = finding.map_err(|cause| Abort::BadTest { test: test.name.clone(), cause })?;
        let failure = self.fault(&run, &finding).map(|(fault, detail)| Counterexample {
            fault,
            detail,
            input: test.input.clone(),
            output: run.output[..run.output.len().min(KEPT_BYTES)].to_vec(),
            line: finding.line,
            solution: finding.solution,
            problem: finding.problem,
            has_false_no: finding.has_false_no,
        });
        Ok((failure, run.usage))
    }

    /// The test is always on standard input, and in a file too if the command names one.
    fn execute(&self, test: &Test) -> Result<Execution, Abort> {
        let (Grader { suite, runner, .. }, Contestant { words, folder }) =
            (self.grader, self.contestant);
        let names = |file| {
            template::mentions(&suite.run, file)
                || words.iter().any(|word| template::mentions(word, file))
        };
        let scratch = (names(INPUT) || names(OUTPUT))
            .then(Scratch::new)
            .transpose()
            .map_err(Abort::NoScratch)?;
        let files = scratch.as_ref().map(Scratch::path);
        let mut values = suite.task.arguments(test);
        let paths = files.map(|files| ["input.txt", "output.txt"].map(|name| files.join(name)));
        if let Some([input, output]) = &paths {
            fs::write(input, &test.input).map_err(Abort::NoScratch)?;
            values.extend(
                [(INPUT, input), (OUTPUT, output)]
                    .map(|(name, path)| (name, path.display().to_string())),
            );
        }
        let invocation = Invocation {
            folder: folder.as_deref(),
            files,
            ..template::expand(&suite.run, words, &values)
        };
        let run = runner.run(&invocation, &test.input, self.quota);
        let mut run = run.map_err(|error| Abort::CannotRun(invocation.words[0].clone(), error))?;
        if let Some(written) =
            paths.and_then(|[_, output]| read_answer(&output, self.quota.output + 1))
        {
            run.ending =
                if written.len() > self.quota.output { Ending::OutputLimit } else { run.ending };
            run.output = written;
        }
        Ok(run)
    }

    fn fault(&self, run: &Execution, finding: &Finding) -> Option<(Rejection, String)> {
        let Criteria { language, strictness, .. } = self.grader.criteria;
        let Ending::Exited(status) = run.ending else { return Some(self.overrun(run.ending)) };
        let ends_well = self.grader.suite.task.is_normal(status, &run.output);
        let end = self.describe_end(status, &run.errors);
        Some(match finding.fault.clone() {
            // A signal leaves no code, and an exception of Windows a negative one.
            _ if status.code().is_none_or(|code| code < 0) => (Rejection::Crash, end),
            Some(fault) if finding.is_content_right => (Rejection::Format, fault),
            Some(fault) if ends_well => (Rejection::WrongAnswer, fault),
            Some(fault) => (Rejection::Crash, say!(language, "{end}; {fault}", "{end} ; {fault}")),
            None if ends_well || strictness == Strictness::Lenient => return None,
            None => (
                Rejection::Format,
                say!(language, "right answers, but {end}", "réponses justes, mais {end}"),
            ),
        })
    }

    fn overrun(&self, ending: Ending) -> (Rejection, String) {
        let (language, Quota { time, output, memory, .. }) =
            (self.grader.criteria.language, self.quota);
        let (seconds, output, memory) =
            (time.as_secs_f64(), output >> 20, memory.unwrap_or(0) >> 20);
        match ending {
            Ending::OutputLimit => (
                Rejection::OutputLimit,
                say!(language, "prints more than {output} MiB", "affiche plus de {output} Mio"),
            ),
            Ending::DiskLimit => {
                let disk = MAX_DISK_BYTES >> 20;
                let detail = say!(
                    language,
                    "fills more than {disk} MiB of disk",
                    "occupe plus de {disk} Mio de disque"
                );
                (Rejection::OutputLimit, detail)
            }
            Ending::MemoryLimit => (
                Rejection::MemoryLimit,
                say!(language, "uses more than {memory} MiB", "occupe plus de {memory} Mio"),
            ),
            Ending::ProcessLimit => (
                Rejection::Crash,
                say!(
                    language,
                    "starts more than {MAX_PROCESSES} processes",
                    "lance plus de {MAX_PROCESSES} processus"
                ),
            ),
            _ => (
                Rejection::TimeLimit,
                say!(
                    language,
                    "still running after {seconds} s",
                    "tourne encore après {seconds} s"
                ),
            ),
        }
    }

    fn describe_end(&self, status: ExitStatus, errors: &[u8]) -> String {
        let language = self.grader.criteria.language;
        let code = status
            .code()
            .map_or(format!("le {status}").replace(':', ""), |code| format!("le code {code}"));
        let end = say!(language, "ends with {status}", "se termine par {code}");
        // Python and Java indent a stack trace, and not its cause.
        let mut lines = errors.rsplit(|&byte| byte == b'\n');
        match lines.find(|line| line.first().is_some_and(|first| !first.is_ascii_whitespace())) {
            Some(line) => {
                let cause = escape(line[..line.len().min(QUOTED_BYTES)].trim_ascii_end());
                say!(language, "{end}, saying '{cause}'", "{end}, en disant '{cause}'")
            }
            None => end,
        }
    }
}

/// What the program wrote to its file, if anything. A link could lead to the jury's answers.
fn read_answer(path: &Path, at_most: usize) -> Option<Vec<u8>> {
    fs::symlink_metadata(path).ok().filter(|file| file.is_file() && file.len() > 0)?;
    let mut bytes = Vec::new();
    fs::File::open(path).ok()?.take(at_most as u64).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
