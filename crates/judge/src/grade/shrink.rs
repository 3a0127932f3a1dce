//! Cuts smaller inputs from a failing one, on which a failure may show again. Each list goes from small to large.

use std::collections::HashMap;
use std::ops::Range;

use format::stream::{Dialect, Event, Note, Reader};
use format::triominos::write_problem;
use puzzle::{AnyPuzzle, Piece, Puzzle, kind_of};
use search::{Limits, Outcome, Solver};

/// Parts of a stream, in its own bytes: problem `number` alone, then with either neighbour, then
/// two overlapping halves, in case the fault showed late.
pub fn excerpts(input: &[u8], number: usize, dialect: Dialect) -> Vec<Vec<u8>> {
    let lines: Vec<&[u8]> = input.split_inclusive(|&byte| byte == b'\n').collect();
    let mut starts = Vec::new();
    each_problem(input, dialect, |line, _| starts.push(line as usize - 1));
    let (at, count) = (number.saturating_sub(1), starts.len());
    starts.push(lines.len());
    let near = [at..at + 1, at..at + 2, at.saturating_sub(1)..at + 1];
    let mut spans: Vec<_> = near.into_iter().chain([0..count / 2 + 1, count / 2..count]).collect();
    spans.retain(|span| span.len() < count);
    spans.dedup();
    let excerpt = |span: Range<usize>| {
        let text = lines.get(*starts.get(span.start)?..*starts.get(span.end)?)?.concat();
        Some([text.trim_ascii_end(), b"\n"].concat()).filter(|text| text.len() < input.len())
    };
    spans.into_iter().filter_map(excerpt).collect()
}

/// The pieces of the top rows of a solution, if the input is one solvable pyramid.
pub fn top_rows(input: &[u8], dialect: Dialect, limits: &Limits) -> Vec<Vec<u8>> {
    let (mut problems, mut pyramid) = (0, None);
    each_problem(input, dialect, |_, problem| {
        problems += 1;
        if let (1, Some(AnyPuzzle::Pyramid(puzzle))) = (problems, problem) {
            pyramid = Some(puzzle.clone());
        }
    });
    let (1, Some(puzzle)) = (problems, pyramid) else { return Vec::new() };
    let mut tiling = Vec::new();
    if Solver::default().find(&puzzle, limits, &mut tiling) != Outcome::Solved {
        return Vec::new();
    }
    let sizes = std::iter::successors(Some(1), |rows| Some(rows + 1 + rows / 6));
    let smaller = sizes.take_while(|&rows| rows < puzzle.board.rows());
    smaller.map(|rows| problem_of(&puzzle, &tiling[..rows * rows])).collect()
}

/// The problem whose pieces are those of `top`. They keep the order and the turns of the input, on
/// which the failure may depend.
fn problem_of(puzzle: &Puzzle<3>, top: &[Piece<3>]) -> Vec<u8> {
    let mut wanted: HashMap<Piece<3>, usize> = HashMap::new();
    for &piece in top {
        *wanted.entry(kind_of(piece)).or_default() += 1;
    }
    let mut pieces = puzzle.pieces.clone();
    pieces.retain(|&piece| {
        let left = wanted.get_mut(&kind_of(piece)).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    });
    let mut text = Vec::new();
    write_problem(&mut text, &pieces);
    text
}

/// Shows each problem's line, and the problem unless it is malformed.
fn each_problem(input: &[u8], dialect: Dialect, mut visit: impl FnMut(u64, Option<&AnyPuzzle>)) {
    let mut reader = Reader::new(input, dialect);
    while let Ok(Some(event)) = reader.next_event() {
        match event {
            Event::Problem(problem, line) => visit(line, Some(problem)),
            Event::Malformed(Note { line, .. }) => visit(line, None),
            Event::Warning(_) | Event::Waiting => {}
        }
    }
}
