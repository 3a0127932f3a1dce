//! `validate`: is it well formed, and do the placed pieces agree?

use std::io::Read;

use crate::cli::input::{self, Input, Item, Items, Location};
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, files, shared};
use format::answer::write_puzzle;
use format::messages::input as wording;
use format::report::{Report, Summary};
use format::squares::Conventions;
use format::stream::Dialect;
use format::text::quote;
use format::{MALFORMED, write_number};
use puzzle::{AnyPuzzle, either};

const JUDGE: Flag = Flag::value("--judge", "NAME", "Act as a judge's input validator")
    .among(&["testlib", "kattis"]);
const IGNORED: &str = "Passed by testlib judges, and ignored";
/// Judges read these files afterwards.
const LOGS: [Flag; 3] = [
    Flag::value("--testOverviewLogFileName", "FILE", "For testlib judges: written empty"),
    Flag::value("--testMarkupFileName", "FILE", "For testlib judges: written empty"),
    Flag::value("--testCaseFileName", "FILE", "For testlib judges: written empty"),
];

pub const COMMAND: Command = Command {
    name: "validate",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Check the format, and that placed pieces agree",
    details: "Says of each problem, configuration or drawn pyramid whether it is partial or \
              complete, and lists every conflict by cell and side. A full board gets its score, \
              such as 470/480. Unless a list is a standard configuration, a last line \
              names its dialect, its order of sides and its rules. It does not look for a \
              solution. The status is 0 if all are valid, and 1 if one is malformed or has a \
              conflict.\n\n\
              With --judge, the input must also be, byte for byte, problems as 'generate' writes \
              them. The status is then 0 or 3 for testlib, and 42 or 43 for kattis.",
    flags: &[
        &[
            JUDGE,
            Flag::value("--testset", "NAME", IGNORED),
            Flag::value("--group", "NAME", IGNORED),
            Flag::value("--testCase", "N", IGNORED),
            LOGS[0],
            LOGS[1],
            LOGS[2],
        ],
        shared::GRID_FLAGS,
        shared::READING_FLAGS,
    ],
    operands: Operands::Anywhere,
    examples: &["solveur validate Config", "solveur validate --judge kattis < 1.in"],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    if let Some(judge) = arguments.choice(&JUDGE) {
        let [valid, invalid] = if judge == "kattis" { [42, 43] } else { [0, 3] }.map(Status);
        // To testlib, these two names are streams.
        let logs = LOGS.iter().filter_map(|flag| arguments.value(flag));
        let mut logs = logs.filter(|&name| name != "stdout" && name != "stderr");
        // The judge only needs the logs to exist, so a file that holds something is not emptied.
        let logged = logs.try_for_each(|name| match files::has_contents(name.as_ref()) {
            true => Ok(()),
            false => files::replace(name, b""),
        });
        let verdict = logged.and_then(|()| shared::dialect(arguments)).and_then(|dialect| {
            input::paths(arguments.operands())
                .try_for_each(|path| hold_to_strict_format(Input::open(path)?, dialect, output))
        });
        return verdict.map(|()| valid).map_err(|error| error.with_status(invalid));
    }
    let dialect = shared::dialect(arguments)?;
    let conventions = dialect.conventions;
    let (mut pyramids, mut grids) = (Verdicts::default(), Verdicts::default());
    let items = Items::new(dialect).printing_readings();
    items.each(arguments.operands(), output, &mut |item, at, out| match item {
        Item::Problem(AnyPuzzle::Pyramid(p)) => {
            pyramids.print(Report::new(p, conventions), at, out)
        }
        Item::Problem(AnyPuzzle::Grid(grid)) => {
            grids.print(Report::new(grid, conventions), at, out)
        }
        Item::Phrase(phrase) => {
            out.report(format_args!(
                "{at}: {}",
                wording::warning(&String::from(wording::skipped_answer(phrase)))
            ));
            Ok(if phrase == MALFORMED { Status::NO } else { Status::SUCCESS })
        }
        Item::Malformed(cause) => {
            out.report(format_args!("{at}: {cause}"));
            out.write(format!("{MALFORMED}\n").as_bytes()).map(|()| Status::NO)
        }
    })
}

/// Most verdicts of a stream repeat the one before, so its text is kept.
#[derive(Default)]
struct Verdicts<const S: usize> {
    last: Option<Summary<S>>,
    text: String,
}

impl<const S: usize> Verdicts<S> {
    fn print(
        &mut self,
        report: Report<S>,
        at: Location,
        output: &mut Output,
    ) -> Result<Status, Error> {
        let (verdict, status) = match report.conflicts.len() {
            0 => ("valid", Status::SUCCESS),
            _ => ("invalid", Status::NO),
        };
        let summary = report.summary();
        if self.last.replace(summary) != Some(summary) {
            self.text = format!(": {verdict}: {summary}\n");
        }
        let out = output.buffer();
        out.extend_from_slice(at.file.as_bytes());
        out.push(b':');
        write_number(out, at.line);
        out.extend_from_slice(self.text.as_bytes());
        report.lines().try_for_each(|line| output.write(line.as_bytes()))?;
        Ok(status)
    }
}

/// Refuses an input unless writing its problems again gives the same bytes.
fn hold_to_strict_format(input: Input, dialect: Dialect, output: &mut Output) -> Result<(), Error> {
    const MAX_MIB: u64 = 256;
    let (Input { name, source }, mut given) = (input, Vec::new());
    let read = source.take((MAX_MIB << 20) + 1).read_to_end(&mut given);
    if read.map_err(|error| Error::io(&name, &error))? as u64 > MAX_MIB << 20 {
        return Err(Error::new(format!("{name}: a test may hold at most {MAX_MIB} MiB")));
    }
    let mut strict = Vec::new();
    let status = Items::new(dialect).each_of(&name, &given[..], output, &mut |item, at, _| {
        strict.extend((!strict.is_empty()).then_some(b'\n'));
        rewrite(item, dialect.conventions, &mut strict).map_err(|cause| at.error(cause))?;
        Ok(Status::SUCCESS)
    })?;
    if status != Status::SUCCESS {
        return Err(Error::quiet(status));
    }
    first_difference(&given, &strict)
        .map_or(Ok(()), |(line, cause)| Err(Location { file: &name, line }.error(cause)))
}

fn rewrite(item: Item, conventions: Conventions, out: &mut Vec<u8>) -> Result<(), String> {
    match item {
        Item::Problem(problem) if !input::is_drawn_answer(problem) => either!(problem, puzzle => {
            let report = Report::new(puzzle, conventions);
            if let Some(&conflict) = report.conflicts.first() {
                return Err(report.describe(conflict));
            }
            write_puzzle(out, puzzle, conventions);
        }),
        Item::Problem(_) | Item::Phrase(_) => return Err(wording::not_a_problem().into()),
        Item::Malformed(cause) => return Err(cause.into()),
    }
    Ok(())
}

/// The first line on which the texts differ, and how they differ.
fn first_difference(given: &[u8], strict: &[u8]) -> Option<(u64, String)> {
    let same = given.iter().zip(strict).take_while(|(a, b)| a == b).count();
    let line = 1 + memchr::memchr_iter(b'\n', &given[..same]).count() as u64;
    let column = same - memchr::memrchr(b'\n', &given[..same]).map_or(0, |end| end + 1) + 1;
    let [found, wanted] = [given, strict].map(|text| match &text[same..] {
        [] => "the end of the file".into(),
        [b'\n', ..] => "a line end".into(),
        rest => quote(&rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())]),
    });
    (given != strict).then(|| (line, format!("column {column}: expected {wanted}, not {found}")))
}
