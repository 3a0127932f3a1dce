//! `show`: draws whatever the other commands write.

use std::io;

use super::edit;
use crate::cli::input::{Item, Items, Location};
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, shared};
use format::names::pose_name;
use format::picture::svg::{Annotations, Sheet};
use format::picture::text;
use format::report::Report;
use format::squares::Conventions;
use format::text::counted;
use format::{LIMIT_REACHED, MALFORMED};
use puzzle::edit::Position;
use puzzle::fits::Fits;
use puzzle::{Puzzle, either};

const SVG: Flag = Flag::switch("--svg", "Write one SVG picture instead of text");
const NO_CAPTION: Flag = Flag::switch("--no-caption", "With --svg, leave out the lines of text");
const NO_LABELS: Flag =
    Flag::switch("--no-labels", "With --svg, leave out labels, piece numbers and coordinates");
const FITS: Flag =
    Flag::value("--fits", "CELL", "Show only the pieces that fit this empty cell, such as 2,4");
const COLOUR: Flag =
    Flag::value("--colour", "WHEN", "Colour the text: auto (default), always or never")
        .among(&["auto", "always", "never"]);

pub const COMMAND: Command = Command {
    name: "show",
    is_link: false,
    usage: &["[OPTIONS] [FILE...]"],
    summary: "Draw a problem, a configuration or a pyramid",
    details: "Draws the board with its coordinates, then the unplaced pieces with their numbers. \
              Conflicts are stars in text and crosses in SVG. Text is coloured on a terminal, \
              unless NO_COLOR is set. Each cell of a pyramid shows its name, ROW,PLACE.",
    flags: &[
        &[SVG, NO_CAPTION, NO_LABELS, FITS, COLOUR],
        shared::GRID_FLAGS,
        shared::READING_FLAGS,
    ],
    operands: Operands::Anywhere,
    examples: &[
        "solveur show Config",
        "solveur show --fits 2,4 Config",
        "solveur problem.txt | solveur show --svg > pyramid.svg",
    ],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let dialect = shared::dialect(arguments)?;
    let annotations =
        Annotations { caption: !arguments.has(&NO_CAPTION), labels: !arguments.has(&NO_LABELS) };
    if annotations != Annotations::default() && !arguments.has(&SVG) {
        return Err(arguments.misuse("--no-caption and --no-labels need --svg"));
    }
    let mut viewer = Viewer {
        conventions: dialect.conventions,
        fits: shared::cell(arguments, &FITS, dialect.conventions)?,
        sheet: arguments.has(&SVG).then(|| Sheet::new(annotations)),
        has_colour: has_colour(arguments),
        is_blank: true,
    };
    let items = Items::new(dialect);
    let status = items.each(arguments.operands(), output, &mut |item, at, output| {
        viewer.show(item, at, output)
    })?;
    if let Some(document) = viewer.sheet.and_then(Sheet::finish) {
        output.send(document.as_bytes())?;
    }
    Ok(status)
}

fn has_colour(arguments: &Arguments) -> bool {
    match arguments.choice(&COLOUR) {
        Some("always") => true,
        Some("never") => false,
        _ => {
            std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                && sys::terminal::obeys_escape_codes(io::stdout())
        }
    }
}

struct Viewer {
    conventions: Conventions,
    fits: Option<Position>,
    /// Holds the pictures until the end, as an SVG document starts with its size.
    sheet: Option<Sheet>,
    has_colour: bool,
    /// Whether nothing has been shown yet.
    is_blank: bool,
}

impl Viewer {
    fn show(&mut self, item: Item, at: Location, output: &mut Output) -> Result<Status, Error> {
        if self.sheet.is_none() && !std::mem::take(&mut self.is_blank) {
            output.write(b"\n")?;
        }
        match item {
            Item::Problem(problem) => either!(problem, puzzle => self.draw(puzzle, at, output)),
            Item::Phrase(phrase) => self.phrase(phrase, output),
            Item::Malformed(cause) => {
                at.error(cause).report();
                self.phrase(MALFORMED, output)
            }
        }
    }

    fn draw<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        at: Location,
        output: &mut Output,
    ) -> Result<Status, Error> {
        let report = Report::new(puzzle, self.conventions);
        let (mut picture, mut offer) = (report.picture(puzzle), Vec::new());
        if let Some(position) = self.fits {
            let cell = edit::empty_cell(puzzle, position, self.conventions);
            let cell = cell.map_err(|cause| at.error(cause).with_status(Status::NO))?;
            let poses: Vec<_> = Fits::new(puzzle).on(cell).collect();
            let name = self.conventions.cell_name(puzzle.board, cell);
            picture.offer(format!("Pieces that fit {name}, as they would lie:"), &poses);
            offer.push(format!("{} to fill {name}", counted(poses.len(), "way")));
            offer.extend(poses.iter().map(|&pose| format!("  {}", pose_name(puzzle, pose))));
        }
        if let Some(sheet) = &mut self.sheet {
            sheet.add(&picture).map_err(|cause| at.error(cause))?;
            offer.first().inspect(|count| sheet.add_text(count));
        } else {
            text::draw(&picture, self.has_colour, &mut |bytes| output.write(bytes))?;
            if !report.conflicts.is_empty() {
                output.write(b"\nConflicts, drawn as stars:\n")?;
            }
            report.lines().try_for_each(|line| output.write(line.as_bytes()))?;
            if !offer.is_empty() {
                output.write(format!("\n{}\n", offer.join("\n")).as_bytes())?;
            }
        }
        Ok(Status::SUCCESS)
    }

    /// Shows one of the fixed answers, with the status that the command before us gave it.
    fn phrase(&mut self, phrase: &str, output: &mut Output) -> Result<Status, Error> {
        match &mut self.sheet {
            Some(sheet) => sheet.add_text(phrase),
            None => output.write(format!("{phrase}\n").as_bytes())?,
        }
        Ok(match phrase {
            MALFORMED => Status::ERROR,
            LIMIT_REACHED => Status::UNSETTLED,
            _ => Status::SUCCESS,
        })
    }
}
