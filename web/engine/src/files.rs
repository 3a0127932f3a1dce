//! Where positions come from, and the texts that they become.

use std::ops::Range;

use solveur::Generator;
use solveur::internals::{
    self, AnyPuzzle, Conventions, Dialect, Event, LetterCase, Puzzle, Reader, bucas,
};

use crate::Result;
use crate::position::{MAX_CELLS, Position};
use crate::protocol::{Content, Entry, Format, Listing, Note, ReadOptions, Recipe};

const MAX_WARNINGS: usize = 10;

/// Counts the problems of a stream, and keeps those in `wanted`.
pub fn read(text: &str, options: &ReadOptions, wanted: Range<usize>) -> Result<Listing> {
    let mut reader = Reader::new(text.as_bytes(), dialect(options)?).and_answers();
    let mut listing = Listing::default();
    while let Some(event) = reader.next_event()? {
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

pub fn generate(recipe: &Recipe) -> Result<Position> {
    let seed = recipe.seed.parse().map_err(|_| format!("a seed is at most {}", u64::MAX))?;
    let puzzle = Generator::new(recipe.board.shape()?, recipe.kind)
        .rules(recipe.board.rules())
        .values(recipe.values)
        .rim_colours(recipe.frame_colours)
        .placed(recipe.clues)
        .generate(seed)?;
    Ok(Position::of(&puzzle))
}

pub fn write(position: &Position, format: Format) -> Result<String> {
    let puzzle = position.puzzle()?;
    Ok(match format {
        Format::Text => puzzle.to_string(),
        Format::Svg => puzzle.svg()?,
        Format::Bucas => bucas::write(&grid(position)?.ok_or("a link holds only squares")?)?,
    })
}

fn content(puzzle: &AnyPuzzle) -> Content {
    match puzzle.cells() {
        ..=MAX_CELLS => Content::Problem { position: Position::of_any(puzzle) },
        cells => Content::TooLarge { cells },
    }
}

fn dialect(options: &ReadOptions) -> Result<Dialect> {
    let sides = option(
        &options.sides,
        Conventions::parse_sides,
        "--sides takes N, E, S and W in any order",
    )?;
    let pieces = options.pieces.as_ref().map(grid).transpose()?.flatten();
    Ok(Dialect {
        conventions: Conventions { sides, base: options.base },
        rim: option(&options.rim, |word| word.parse().ok(), "--rim takes a colour, or free")?,
        size: option(&options.size, size, "--size takes rows and columns up to 256, such as 4x6")?,
        no_turns: options.no_turns,
        case: option(&options.letter_case, LetterCase::parse, "--case takes same or distinct")?,
        // A few kilobytes, in a worker that does not last.
        pieces: pieces.map(|grid| &*Box::leak(Box::new(grid))),
    })
}

fn option<T>(text: &str, parse: fn(&str) -> Option<T>, usage: &str) -> Result<Option<T>> {
    match text.trim() {
        "" => Ok(None),
        word => Ok(Some(parse(word).ok_or(usage)?)),
    }
}

fn size(word: &str) -> Option<internals::Board<4>> {
    let side = |text: &str| {
        text.parse().ok().filter(|side| (1..=internals::Board::MAX_SIDE).contains(side))
    };
    let (rows, cols) = word.split_once(['x', 'X', '×'])?;
    Some(internals::Board::grid(side(rows.trim())?, side(cols.trim())?))
}

fn grid(position: &Position) -> Result<Option<Puzzle<4>>> {
    Ok(match internals::puzzle_of(&position.puzzle()?) {
        AnyPuzzle::Grid(grid) => Some(grid.clone()),
        AnyPuzzle::Pyramid(_) => None,
    })
}
