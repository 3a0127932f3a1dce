//! `solveur grade --class`: lists the students, marks them, and reports to the teacher.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::{fs, thread};

use super::flags::{CLASS, FORMAT, JOBS, ONLY, RANK, TESTS, WORKSHEET};
use super::marker::{Marked, Marker, Student};
use super::marking::CorrectionsFile;
use super::suite::{at_line, save_folder};
use super::{options, saved};
use crate::cli::files::OutputFile;
use crate::cli::{Arguments, Error, Output, Status, messages};
use format::text::counted;
use judge::class::archive::Unpacker;
use judge::class::build::Builder;
use judge::class::roster;
use judge::class::row::Row;
use judge::class::summary;
use judge::class::table::{Rank, Table};
use judge::class::worksheet::Worksheet;
use judge::grade::Grader;
use judge::run::Scratch;

/// The most that the archive of a whole class may unpack to.
const MAX_CLASS_BYTES: u64 = 8 << 30;

pub fn run(
    arguments: &Arguments,
    grader: &Grader,
    corrections: &CorrectionsFile,
    seed: Option<u64>,
    path: &Path,
    output: &mut Output,
) -> Result<Status, Error> {
    let (suite, format) = (&grader.suite, arguments.choice(&FORMAT).unwrap_or("text"));
    let line = match format {
        "text" => Table::text,
        "csv" => Table::csv,
        "json" => Table::json,
        _ => return Err(arguments.misuse(format!("--format {format} is for one --submission"))),
    };
    for (flag, contents) in [(&TESTS, "tests"), (&CLASS, "submissions")] {
        if options::saves_into(arguments, flag) {
            let cause = format!("the feedback would go among the {contents}: give --save DIR");
            return Err(arguments.misuse(cause));
        }
    }
    let ranked_tier = arguments.parsed(&RANK, "the name of a tier", |name| {
        suite.tiers.iter().position(|tier| tier.name == name)
    })?;
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let jobs = arguments.number(&JOBS, 1..=1024)?.map_or(cores, |jobs| jobs as usize);

    // Whatever can be refused is refused before the first student is marked.
    let (builder, save) = (options::builder(arguments, grader)?, save_folder(arguments));
    let unpacked = Scratch::new().map_err(Error::new)?;
    let (class, mut to_review) = students(arguments, path, unpacked.path(), &builder, corrections)?;
    let names: Vec<String> =
        class.iter().map(|one| messages::escaped(&one.submission.name)).collect();
    let worksheet = arguments
        .value(&WORKSHEET)
        .map(|file| open_worksheet(file.as_ref(), &names))
        .transpose()?;
    let marker = Marker::new(builder, save, !arguments.has(&ONLY));
    let _lock = saved::lock(save)?;
    class.iter().try_for_each(|student| marker.check_folder(student))?;
    if options::draws_seed(arguments) {
        saved::record_seed(save, seed.unwrap_or_default())?;
    }

    let name_width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let table = Table { suite, is_ranked: ranked_tier.is_some(), name_width };
    // On a terminal, the rows themselves show the progress.
    let shows_progress = table.is_ranked || !io::stdout().is_terminal();
    let (mut rows, mut reused) = (Vec::new(), 0);
    let marked = marker.mark_all(&class, jobs, |Marked { row, is_reused }| {
        if rows.is_empty() && format == "csv" {
            output.write(table.csv_header().as_bytes())?;
        }
        if shows_progress && !is_reused {
            let (done, score) = (rows.len() + 1, table.score(&row));
            messages::report(format_args!("{done}/{} {}: {score}", class.len(), row.name));
        }
        if !table.is_ranked {
            output.send(line(&table, &row, None).as_bytes())?;
        }
        reused += usize::from(is_reused);
        rows.push(row);
        Ok(())
    });
    if marked.is_err() && Status::of_caught_signal().is_some() {
        let (done, all) = (rows.len(), class.len());
        messages::report(format_args!("{done} of {all} marked; the same command resumes"));
    }
    marked?;
    rows.sort_by(|one, other| one.name.cmp(&other.name));
    for (row, rank) in ranked_tier.map(|tier| ranking(&rows, tier)).unwrap_or_default() {
        output.write(line(&table, row, rank).as_bytes())?;
    }
    output.flush()?;

    let marks = counted(rows.iter().filter(|row| row.percent.is_some()).count(), "submission");
    let earlier = if reused > 0 { format!(", {reused} of them earlier") } else { String::new() };
    messages::report(format_args!(
        "{marks} marked{earlier}; the feedback is in {}",
        messages::escaped(save)
    ));
    to_review.extend(summary::to_review(&rows));
    if let Some((file, worksheet)) = worksheet {
        let filled = worksheet.fill(&rows);
        file.replace(&filled.text)?;
        let (marks, name) = (counted(filled.count, "mark"), messages::escaped(file.path()));
        messages::report(format_args!("wrote {marks} in {name}"));
        to_review.extend(filled.notes);
    }
    messages::write(summary::statistics(&rows, suite).as_bytes());
    if !to_review.is_empty() {
        messages::write(format!("\nto look at:\n  {}\n", to_review.join("\n  ")).as_bytes());
    }
    Ok(Status::SUCCESS)
}

/// The students to mark, of whom there is at least one, and a message for each correction that
/// matches nobody. An archive is unpacked into `scratch`.
fn students(
    arguments: &Arguments,
    path: &Path,
    scratch: &Path,
    builder: &Builder,
    corrections: &CorrectionsFile,
) -> Result<(Vec<Student>, Vec<String>), Error> {
    let folder = match path.is_dir() {
        true => Ok(path.to_owned()),
        false => Unpacker::new(MAX_CLASS_BYTES)
            .unpack(path, scratch)
            .and_then(|()| roster::class_folder(scratch)),
    };
    let listed = folder.and_then(|folder| roster::list(&folder, &builder.ignored));
    let submissions = listed.map_err(|error| Error::io(path, &error))?;
    let (corrections, unmatched) = corrections.assign(&submissions)?;
    let student = |(submission, correction)| Student { submission, correction };
    let mut class: Vec<Student> = submissions.into_iter().zip(corrections).map(student).collect();
    let only = arguments.value(&ONLY).map(|text| text.to_string_lossy().to_lowercase());
    if let Some(text) = &only {
        class.retain(|one| one.submission.name.to_string_lossy().to_lowercase().contains(text));
    }
    if class.is_empty() {
        let named =
            only.map(|text| format!(" named {}", messages::quoted(text))).unwrap_or_default();
        return Err(Error::new(format!("{} holds no submission{named}", messages::escaped(path))));
    }
    Ok((class, unmatched))
}

/// Locks and reads a worksheet, which must have a row for one of the submissions' `names` at least.
fn open_worksheet(path: &Path, names: &[String]) -> Result<(OutputFile, Worksheet), Error> {
    let file = OutputFile::lock(path)?;
    let text = fs::read(path).map_err(|error| Error::io(path, &error))?;
    let worksheet = Worksheet::parse(text).map_err(|note| Error::new(at_line(path, note)))?;
    if !names.iter().any(|name| worksheet.has(name)) {
        let cause = "no row matches a submission: download both from the same Moodle assignment";
        return Err(Error::new(format!("{}: {cause}", messages::escaped(path))));
    }
    Ok((file, worksheet))
}

/// The rows in the order of their CPU time on a tier. Those that failed it come last, with no rank.
fn ranking(rows: &[Row], tier: usize) -> Vec<(&Row, Option<Rank>)> {
    let mut rows: Vec<&Row> = rows.iter().collect();
    rows.sort_by_key(|row| (row.time_on(tier).is_none(), row.time_on(tier)));
    let rank = |row: &Row, place| row.time_on(tier).map(|time| Rank { place, time });
    rows.into_iter().zip(1..).map(|(row, place)| (row, rank(row, place))).collect()
}
