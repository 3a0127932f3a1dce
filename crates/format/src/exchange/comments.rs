//! The comments of an edited file, carried over to the text that replaces it.

use std::io;

use crate::Note;
use crate::classify::LineKind;
use crate::dialects::row::could_be_piece;
use crate::lines::Lines;
use crate::list::Size;
use crate::messages::exchange;
use crate::squares::{Conventions, write_stated_configuration};
use crate::stream::{Dialect, Event, Reader};
use crate::text::quote;
use crate::words::{is_comment, words};
use puzzle::{AnyPuzzle, Board, Placement, Puzzle};

struct Comment {
    line: u64,
    text: Vec<u8>,
    /// How many rows come before the comment's line.
    rows_above: usize,
    /// Whether the comment ends a row.
    is_trailing: bool,
}

/// The configuration as text, with each comment of `original` beside the piece that it was beside.
/// A title becomes a comment. The notes name the old headers that had to be left out.
pub fn rewrite<const S: usize>(
    original: &[u8],
    puzzle: &Puzzle<S>,
    conventions: Conventions,
) -> io::Result<(Vec<u8>, Vec<Note>)> {
    let pieces = puzzle.pieces.len();
    let (mut comments, rows) = collect(original, puzzle)?;
    // Only a comment above the first piece can be a header.
    let stale = comments.extract_if(.., |comment| {
        (rows < pieces || comment.rows_above + pieces <= rows)
            && changes_reading(&comment.text, conventions)
    });
    let left_out = |Comment { line, text, .. }| exchange::header_left_out(&quote(&text)).at(line);
    let notes = stale.map(left_out).collect();

    let mut plain = Vec::new();
    write_stated_configuration(&mut plain, puzzle, conventions);
    let (mut comments, mut text) = (comments.into_iter().peekable(), Vec::new());
    // The last line of numbers holds the last piece, whatever header the file had.
    let mut rows_below = pieces + 1;
    for line in plain.trim_ascii_end().split(|&byte| byte == b'\n') {
        let mut trailing = Vec::new();
        if !is_comment(line) {
            // Without a line of numbers for each piece, every comment goes to the top. Without a
            // size, so do the comments above the first piece.
            let is_due = |comment: &Comment| {
                rows < pieces
                    || comment.rows_above + rows_below <= rows.max(pieces)
                    || (rows == pieces && comment.rows_above == 0 && !comment.is_trailing)
            };
            while let Some(comment) = comments.next_if(is_due) {
                match comment.is_trailing && comment.rows_above + rows_below == rows {
                    true => trailing = [b" ", &comment.text[..]].concat(),
                    false => text.extend([&comment.text[..], b"\n"].concat()),
                }
            }
            rows_below -= 1;
        }
        text.extend([line, &trailing, b"\n"].concat());
    }
    comments.for_each(|comment| text.extend([&comment.text[..], b"\n"].concat()));
    Ok((text, notes))
}

/// The comments of a text, and its number of rows, which are the lines of sizes and pieces.
fn collect<const S: usize>(
    original: &[u8],
    puzzle: &Puzzle<S>,
) -> io::Result<(Vec<Comment>, usize)> {
    let (mut lines, mut comments, mut rows) = (Lines::new(original), Vec::new(), 0);
    let mut titles = Vec::new();
    while let Some(line) = lines.next_line()? {
        let (kind, text) = (LineKind::of(line), line.text.trim_ascii());
        let is_row = match kind {
            LineKind::Pair(..) | LineKind::Numbers(_) => true,
            LineKind::Text => Size::of_pyramid(text).is_some() || is_worded_piece(text, puzzle),
            _ => false,
        };
        let comment = |text: &[u8]| Comment {
            line: line.number,
            text: text.to_vec(),
            rows_above: rows,
            is_trailing: is_row,
        };
        match kind {
            LineKind::Rules | LineKind::Link => {}
            LineKind::Text if !is_row => {
                titles.push(comment(&[&b"# "[..], text].concat()));
                comments.extend(comment_of(text).map(comment));
            }
            _ => comments.extend(comment_of(text).map(comment)),
        }
        rows += usize::from(is_row);
    }
    // With fewer lines of numbers than pieces, the lines of text are pieces, not titles.
    if rows >= puzzle.pieces.len() {
        comments.retain(|one| titles.binary_search_by_key(&one.line, |title| title.line).is_err());
        comments.append(&mut titles);
        comments.sort_by_key(|comment| comment.line);
    }
    Ok((comments, rows))
}

/// Whether a line of text is a piece whose colours are this puzzle's names.
fn is_worded_piece<const S: usize>(text: &[u8], puzzle: &Puzzle<S>) -> bool {
    let is_label =
        |word: &&[u8]| str::from_utf8(word).is_ok_and(|word| puzzle.value_labelled(word).is_some());
    could_be_piece(text) && words(text).filter(is_label).count() >= S
}

/// The end of a line, from the word that starts a comment.
fn comment_of(text: &[u8]) -> Option<&[u8]> {
    let starts_word = |at: usize| at == 0 || b" ,;()[]{}\"".contains(&text[at - 1]);
    (0..text.len()).find(|&at| starts_word(at) && is_comment(&text[at..])).map(|at| &text[at..])
}

/// Whether the reader takes a comment for a header that names other columns than those written.
/// The comment is tried on a small grid, above its size and below it.
fn changes_reading(comment: &[u8], conventions: Conventions) -> bool {
    let pieces = vec![[0, 1, 2, 0], [0, 0, 3, 1], [2, 4, 0, 0], [3, 0, 0, 4]];
    let placed = vec![Placement { piece: 1, cell: 1 }];
    let grid = Puzzle { placed, ..Puzzle::new(Board::grid(2, 2), pieces) };
    let mut plain = Vec::new();
    write_stated_configuration(&mut plain, &grid, conventions);
    [0, "2 2\n".len()].into_iter().any(|at| {
        let text = [&plain[..at], comment, b"\n", &plain[at..]].concat();
        let mut reader = Reader::new(&text[..], Dialect::default());
        loop {
            match reader.next_event() {
                Ok(Some(Event::Waiting | Event::Warning(_))) => {}
                Ok(Some(Event::Problem(AnyPuzzle::Grid(read), _))) => {
                    break (&read.pieces, &read.placed) != (&grid.pieces, &grid.placed);
                }
                _ => break true,
            }
        }
    })
}
