//! Reading, generating and writing positions.

use std::ops::Range;

use format::answer::write_puzzle;
use format::exchange::bucas;
use format::picture::svg::{Annotations, Sheet};
use format::report::Report;
use format::rules::parse_match;
use format::squares::Conventions;
use format::stream::{Dialect, Event, Reader};
use format::triominos::{LetterCase, Spacing, write_pyramid};
use puzzle::{AnyPuzzle, Board, Puzzle, either};
use search::Limits;
use search::generate::{self, Generator};

use crate::error::{Error, Result};
use crate::position::{MAX_CELLS, Position};
use crate::protocol::{Content, Entry, Format, Kind, Listing, Note, ReadOptions, Recipe};

const MAX_WARNINGS: usize = 10;

/// Counts the problems of a stream, and keeps those in `wanted`.
pub fn read(text: &str, options: &ReadOptions, wanted: Range<usize>) -> Result<Listing> {
    let mut reader = Reader::new(text.as_bytes(), dialect(options)?).and_answers();
    let mut listing = Listing::default();
    while let Some(event) = reader.next_event().map_err(|error| error.to_string())? {
        let index = listing.total;
        listing.total += usize::from(matches!(event, Event::Problem(..) | Event::Malformed(_)));
        let (line, content) = match event {
            _ if index < wanted.start => continue,
            Event::Warning(note)
                if index <= wanted.end && listing.warnings.len() < MAX_WARNINGS =>
            {
                listing.warnings.push(Note { line: note.line, text: note.text });
                continue;
            }
            _ if index >= wanted.end => continue,
            Event::Problem(puzzle, line) => (line, content(puzzle)),
            Event::Malformed(note) => (note.line, Content::Malformed { cause: note.text }),
            Event::Warning(_) | Event::Waiting => continue,
        };
        listing.entries.push(Entry { index, line, content });
    }
    Ok(listing)
}

/// The first puzzle that `solveur generate` gives for the recipe, on the board of `empty`.
pub fn generate<const S: usize>(empty: &Puzzle<S>, recipe: &Recipe) -> Result<Position> {
    let seed = recipe.seed.parse().map_err(|_| Error::BadOption { option: "seed" })?;
    let kind = match recipe.kind {
        Kind::Solvable => generate::Kind::Solvable,
        Kind::Random => generate::Kind::Random,
        Kind::Unique => generate::Kind::Unique,
        Kind::Unsolvable => generate::Kind::Unsolvable,
        Kind::Mirror => generate::Kind::Mirror,
    };
    let request = generate::Request {
        values: recipe.values,
        rim_colours: recipe.frame_colours,
        hints: recipe.clues,
        nodes: Limits::NODES_WITHOUT_CLOCK,
        ..generate::Request::new(empty.board, kind).under(empty.rules)
    };
    let drawn =
        Generator::new(request, seed).and_then(|mut generator| generator.draw().map(Position::new));
    Ok(drawn.map_err(|failure| format::messages::generator::failure(failure).to_string())?)
}

pub fn write(puzzle: &AnyPuzzle, format: Format) -> Result<String> {
    match format {
        Format::Text => Ok(either!(puzzle, puzzle => text(puzzle))),
        Format::Svg { caption, labels } => {
            either!(puzzle, puzzle => svg(puzzle, Annotations { caption, labels }))
        }
        Format::Bucas => Ok(bucas::write(puzzle.of_shape().ok_or(Error::Damaged)?)?),
    }
}

/// A full pyramid is drawn as `solveur` answers, and anything else is written as a problem.
fn text<const S: usize>(puzzle: &Puzzle<S>) -> String {
    let mut out = Vec::new();
    match puzzle.as_pyramid() {
        Some(pyramid) if !puzzle.is_list() && puzzle.unplaced().next().is_none() => {
            let tiling: Vec<_> = pyramid.placed_by_cell().into_iter().flatten().collect();
            write_pyramid(&mut out, pyramid.board, &tiling, Spacing::Plain)
        }
        _ => write_puzzle(&mut out, puzzle, Conventions::default()),
    }
    String::from_utf8_lossy(&out).into_owned()
}

fn svg<const S: usize>(puzzle: &Puzzle<S>, annotations: Annotations) -> Result<String> {
    let mut sheet = Sheet::new(annotations);
    sheet.add(&Report::new(puzzle, Conventions::default()).picture(puzzle))?;
    Ok(sheet.finish().unwrap_or_default())
}

fn content(puzzle: &AnyPuzzle) -> Content {
    match puzzle.cells() {
        ..=MAX_CELLS => {
            Content::Problem { position: either!(puzzle, puzzle => Position::new(puzzle)) }
        }
        cells => Content::TooLarge { cells },
    }
}

fn dialect(options: &ReadOptions) -> Result<Dialect> {
    let sides = option("sides", &options.sides, Conventions::parse_sides)?;
    let pieces = options.pieces.as_ref().map(Position::puzzle).transpose()?;
    Ok(Dialect {
        conventions: Conventions { sides, base: options.base },
        rim: option("rim", &options.rim, |word| word.parse().ok())?,
        size: option("size", &options.size, size)?,
        no_turns: options.no_turns,
        halves: parse_match(&options.matching),
        case: LetterCase::parse(&options.letter_case),
        // The leak is a few kilobytes, in a worker that does not last.
        pieces: pieces.and_then(|pieces| Box::leak(Box::new(pieces)).of_shape()),
    })
}

/// Parses the value of an option. An empty value means that the option is not given.
fn option<T>(option: &'static str, text: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
    match text.trim() {
        "" => Ok(None),
        word => parse(word).map(Some).ok_or(Error::BadOption { option }),
    }
}

fn size(word: &str) -> Option<Board<4>> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=Board::MAX_SIDE).contains(side));
    let (rows, cols) = word.split_once(['x', 'X', '×'])?;
    Some(Board::grid(side(rows.trim())?, side(cols.trim())?))
}
