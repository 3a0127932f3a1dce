//! Runs one program on one test, and names the fault.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::finding::{Finding, Judge, Surplus};
use super::grader::{Abort, Contestant, Grader, MAX_FILE_BYTES};
use super::habit::Habit;
use super::mark::{Counterexample, Rejection};
use super::suite::{Test, Tier};
use super::task::Task;
use crate::check::{Criteria, Strictness};
use crate::language::say;
use crate::run::template::{self, INPUT, OUTPUT, PROGRAM, REQUEST};
use crate::run::{
    Ending, Execution, FLOOD_HEAD, Invocation, MAX_DISK_BYTES, MAX_PROCESSES, Quota, Scratch,
    Usage, sandbox,
};
use format::MALFORMED;
use format::squares::{Conventions, Sides};
use format::text::escape;

/// How many bytes of a program's standard error are quoted.
const QUOTED_BYTES: usize = 160;
/// How much of a wrong output is kept for the student, in bytes.
const KEPT_BYTES: usize = 64 << 10;
/// A program that never ends gets these times first, so that it need not use up each time limit.
const BRIEF_TIMES: [Duration; 2] = [Duration::from_millis(60), Duration::from_millis(400)];

/// How a program is run and read, to allow for its habits.
#[derive(Clone, Copy, Default)]
pub struct Allowances {
    /// The program gets the name of the test's file as an argument.
    pub gets_file_name: bool,
    /// The tests are rewritten in this order of sides.
    pub sides: Option<Sides>,
    /// The program's output is flushed at each line. C would keep it in a buffer, which is lost if
    /// the program crashes or never ends.
    pub is_line_buffered: bool,
    /// The program is known to print more after its last answer.
    pub prints_surplus: bool,
    /// The program is known to go on running after its last answer.
    pub never_ends: bool,
}

/// The result of one test.
pub struct Attempt {
    pub failure: Option<Counterexample>,
    pub usage: Option<Usage>,
    pub ending: Ending,
    /// What the program did wrong after its answers, if these were right.
    pub habit: Option<Habit>,
}

impl Attempt {
    pub fn is_content_right(&self) -> bool {
        self.failure.as_ref().is_none_or(|failure| !failure.is_of_content())
    }
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub grader: &'a Grader<'a>,
    pub contestant: &'a Contestant,
    pub tier: &'a Tier,
    pub allowances: Allowances,
}

impl Trial<'_> {
    pub fn attempt(&self, test: &Test) -> Result<Attempt, Abort> {
        let quota = self.quota();
        for time in
            BRIEF_TIMES.into_iter().filter(|&time| self.allowances.never_ends && time < quota.time)
        {
            let attempt = self.attempt_within(test, Quota { time, output: FLOOD_HEAD, ..quota })?;
            if attempt.is_content_right() || !attempt.ending.is_endless() {
                return Ok(attempt);
            }
        }
        let attempt = self.attempt_within(test, quota)?;
        // A crash may have lost right answers that were still in the program's buffer.
        let may_have_lost_output = attempt.ending.is_signal() && !self.allowances.is_line_buffered;
        if may_have_lost_output && !attempt.is_content_right() && self.knows_habits() {
            let allowances = Allowances { is_line_buffered: true, ..self.allowances };
            let flushed = Self { allowances, ..*self }.attempt_within(test, quota)?;
            return Ok(if flushed.habit.is_some() { flushed } else { attempt });
        }
        Ok(attempt)
    }

    /// Whether the command or the program's own arguments hold a placeholder.
    pub fn mentions(&self, placeholder: &str) -> bool {
        template::mentions(self.command(), placeholder)
            || self.contestant.words.iter().any(|word| template::mentions(word, placeholder))
    }

    fn command(&self) -> String {
        let command = self.contestant.run.as_ref().unwrap_or(&self.tier.run);
        match self.allowances.gets_file_name {
            true => command.replace(PROGRAM, &format!("{PROGRAM} {INPUT}")),
            false => command.clone(),
        }
    }

    fn knows_habits(&self) -> bool {
        !self.grader.suite.policy.is_version_1
    }

    fn quota(&self) -> Quota {
        let (terms, output) = (self.tier.terms, self.grader.output_limit);
        let file = self.contestant.folder.as_ref().map(|_| MAX_FILE_BYTES.max(output as u64));
        Quota { time: terms.time, output, memory: terms.memory, file }
    }

    fn attempt_within(&self, original: &Test, quota: Quota) -> Result<Attempt, Abort> {
        let (mut criteria, mut rewritten) = (self.grader.criteria, None);
        if let Some(sides) = self.allowances.sides {
            let ours = criteria.dialect.conventions;
            criteria.dialect.conventions.sides = Some(sides);
            let rewrite = |text: &Vec<u8>| with_sides(text, ours, criteria.dialect.conventions);
            let (input, answer) = (rewrite(&original.input), original.answer.as_ref().map(rewrite));
            rewritten = Some(Test { name: original.name.clone(), input, answer });
        }
        let test = rewritten.as_ref().unwrap_or(original);
        let run = self.execute(test, quota)?;
        let surplus = match self.knows_habits() {
            false => Surplus::Judged,
            true if self.allowances.prints_surplus || run.ending.is_endless() => Surplus::Ignored,
            true => Surplus::IgnoredIfWrong,
        };
        // Whatever the ending, a wrong test must be found before the program is blamed for it.
        let judge = Judge { task: self.tier.task, criteria, limits: self.grader.limits, surplus };
        let finding = judge.judge(test, &run);
        if self.grader.runner.interrupt.load(Relaxed) {
            return Err(Abort::Interrupted);
        }
        let finding = match finding {
            Ok(finding) => finding,
            // A file that states its own order of sides cannot be rewritten, and is given as it is.
            Err(_) if rewritten.is_some() => {
                let allowances = Allowances { sides: None, ..self.allowances };
                return Self { allowances, ..*self }.attempt_within(original, quota);
            }
            Err(cause) => {
                let is_in_folder = test.name != self.tier.name;
                let folder =
                    if is_in_folder { format!("{}/", self.tier.name) } else { String::new() };
                return Err(Abort::BadTest { test: folder + &test.name, cause });
            }
        };
        let habit = self.habit(&run, &finding);
        let fault = match habit {
            Some(_) => finding.fault.clone().map(|fault| (Rejection::Format, fault)),
            None => self.fault(&run, &finding),
        };
        let failure = fault.map(|(fault, detail)| Counterexample {
            fault,
            detail,
            input: original.input.clone(),
            rewritten_input: rewritten.map(|test| test.input),
            output: run.output[..run.output.len().min(KEPT_BYTES)].to_vec(),
            line: finding.line,
            solution: finding.solution,
            problem: finding.problem,
            has_false_no: finding.has_false_no,
        });
        Ok(Attempt { failure, usage: run.usage, ending: run.ending, habit })
    }

    /// The test is always on standard input, and in a file too if the command names one.
    fn execute(&self, test: &Test, quota: Quota) -> Result<Execution, Abort> {
        let needs_files = self.mentions(INPUT) || self.mentions(OUTPUT);
        let scratch = needs_files.then(Scratch::new).transpose().map_err(Abort::NoScratch)?;
        let files = scratch.as_ref().map(Scratch::path);
        let request = self.tier.task.request(&test.input).into_iter().flatten();
        let mut values: Vec<_> =
            REQUEST.into_iter().zip(request.map(|it| it.to_string())).collect();
        let paths = files.map(|files| ["input.txt", "output.txt"].map(|name| files.join(name)));
        if let Some([input, output]) = &paths {
            fs::write(input, &test.input).map_err(Abort::NoScratch)?;
            values.push((INPUT, input.display().to_string()));
            values.push((OUTPUT, output.display().to_string()));
        }
        let mut invocation = Invocation {
            folder: self.contestant.folder.as_deref(),
            files,
            ..template::expand(&self.command(), &self.contestant.words, &values)
        };
        if self.allowances.is_line_buffered && sandbox::installed_copies("stdbuf").next().is_some()
        {
            invocation
                .words
                .splice(..0, ["env", "PYTHONUNBUFFERED=1", "stdbuf", "-oL"].map(Into::into));
        }
        let run = self.grader.runner.run(&invocation, &test.input, quota);
        let mut run = run.map_err(|error| Abort::CannotRun(invocation.words[0].clone(), error))?;
        if let Some(written) = paths.and_then(|[_, output]| read_answer(&output, quota.output + 1))
        {
            run.ending =
                if written.len() > quota.output { Ending::OutputLimit } else { run.ending };
            run.output = written;
        }
        Ok(run)
    }

    /// The habit that a run shows, if its answers were right and only what came next was wrong.
    fn habit(&self, run: &Execution, finding: &Finding) -> Option<Habit> {
        if !self.knows_habits() || !finding.is_content_right || finding.rests_on_status {
            return None;
        }
        // An exception leaves a failing status and a message. A status alone is a matter of format.
        let has_crashed = run.ending.is_signal() || !self.ends_well(run) && !run.errors.is_empty();
        match run.ending {
            // The memory limit holds for the whole run, and not just until the last answer.
            Ending::TimeLimit | Ending::OutputLimit => Some(Habit::MissesEndOfInput),
            Ending::Exited(_) if finding.has_surplus => Some(Habit::MissesEndOfInput),
            Ending::Exited(_) if has_crashed => Some(Habit::CrashesAtExit),
            _ => None,
        }
    }

    /// Whether the exit status is a normal one. `solveur` itself ends with 2 after a malformed
    /// problem, and a validator may give its answer as its status.
    fn ends_well(&self, run: &Execution) -> bool {
        let Ending::Exited(status) = run.ending else { return false };
        let says_malformed = || memchr::memmem::find(&run.output, MALFORMED.as_bytes()).is_some();
        self.tier.task == Task::Validate
            || status.success()
            || status.code() == Some(2) && says_malformed()
    }

    /// What is wrong with a run that shows no habit.
    fn fault(&self, run: &Execution, finding: &Finding) -> Option<(Rejection, String)> {
        let Criteria { language, strictness, .. } = self.grader.criteria;
        let Ending::Exited(status) = run.ending else {
            // Such a program always runs on, which must not hide its wrong answers.
            let is_wrong = self.allowances.never_ends && finding.is_wrong_answer;
            let wrong_answer = finding.fault.clone().filter(|_| is_wrong);
            return Some(
                wrong_answer
                    .map_or_else(|| self.overrun(run.ending), |it| (Rejection::WrongAnswer, it)),
            );
        };
        let (ends_well, end) = (self.ends_well(run), self.describe_end(status, &run.errors));
        Some(match finding.fault.clone() {
            None if run.ending.is_signal() => (Rejection::Crash, end),
            Some(_) if run.ending.is_signal() && !finding.is_wrong_answer => {
                (Rejection::Crash, end)
            }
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
            (self.grader.criteria.language, self.quota());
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

/// Rewrites the colours on each piece's line of a configuration in another order of sides.
fn with_sides(text: &[u8], from: Conventions, to: Conventions) -> Vec<u8> {
    let rewrite = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ([a, b, c, d], position @ ([] | [_, _])) = words.split_first_chunk()? else {
            return None;
        };
        let colours = [a.parse().ok()?, b.parse().ok()?, c.parse().ok()?, d.parse().ok()?];
        let colours = to.columns(from.piece(colours)).map(|colour| colour.to_string());
        Some(format!("{} {}", colours.join(" "), position.join(" ")).trim_end().to_owned() + "\n")
    };
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines
        .flat_map(|line| {
            str::from_utf8(line).ok().and_then(rewrite).map_or(line.to_vec(), Vec::from)
        })
        .collect()
}
