//! What makes one filled board better than another.

use puzzle::{Board, Piece, Puzzle};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    /// The number of inner edges that match.
    #[default]
    Edges,
    /// The number of pieces that stay, when as few as possible are lifted to end every mismatch.
    Pieces,
}

impl Measure {
    pub fn perfect_score<const S: usize>(self, board: Board<S>) -> usize {
        if self == Self::Edges { board.inner_edges() } else { board.cells() }
    }

    /// How far a tiling's score is from the perfect one.
    pub fn faults<const S: usize>(self, puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> usize {
        match self {
            Self::Edges => mismatches(puzzle, tiling),
            Self::Pieces => holes(puzzle, tiling).into_iter().filter(|&is_hole| is_hole).count(),
        }
    }

    pub fn score<const S: usize>(self, puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> usize {
        self.perfect_score(puzzle.board) - self.faults(puzzle, tiling)
    }
}

/// The neighbours with which the piece on a cell mismatches.
pub fn mismatched_neighbours<const S: usize>(
    puzzle: &Puzzle<S>,
    tiling: &[Piece<S>],
    cell: usize,
) -> impl Iterator<Item = usize> {
    let sides = puzzle.board.neighbours(cell).into_iter().enumerate();
    sides.filter_map(move |(side, other)| {
        let wanted = puzzle.rules.mate(tiling[cell][side]);
        other.filter(|&other| tiling[other][Board::<S>::facing(side)] != wanted)
    })
}

/// How many inner edges of a full board mismatch.
#[inline(never)]
pub fn mismatches<const S: usize>(puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> usize {
    let around = |cell| mismatched_neighbours(puzzle, tiling, cell).count();
    (0..tiling.len()).map(around).sum::<usize>() / 2
}

/// How many edges between two placed pieces mismatch. No board can mend those.
pub fn placed_mismatches<const S: usize>(puzzle: &Puzzle<S>) -> usize {
    if puzzle.placed.is_empty() {
        return 0;
    }
    let placed = puzzle.placed_by_cell();
    let tiling: Vec<_> = placed.iter().map(|piece| piece.unwrap_or([0; S])).collect();
    let neighbours =
        puzzle.placed.iter().flat_map(|at| mismatched_neighbours(puzzle, &tiling, at.cell));
    neighbours.filter(|&other| placed[other].is_some()).count() / 2
}

/// For each cell, whether to lift its piece, so that no mismatch is left and the fewest pieces are
/// lifted. Placed pieces stay.
#[inline(never)]
pub fn holes<const S: usize>(puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> Vec<bool> {
    let (board, placed) = (puzzle.board, puzzle.placed_by_cell());
    let conflicts = |cell| mismatched_neighbours(puzzle, tiling, cell);
    let is_forced = |cell: usize| {
        placed[cell].is_none() && conflicts(cell).any(|other| placed[other].is_some())
    };
    let mut holes: Vec<bool> = (0..board.cells()).map(is_forced).collect();
    let is_undecided = |&cell: &usize| placed[cell].is_none() && !holes[cell];
    // Cells alternate as on a chessboard, so each mismatch joins a white cell to a black one.
    let is_white = |&cell: &usize| {
        let (row, col) = board.position(cell);
        (if Board::<S>::IS_PYRAMID { col } else { row + col }) % 2 == 0
    };
    let mut edges = Vec::new();
    for white in (0..board.cells()).filter(is_white).filter(is_undecided) {
        edges.extend(conflicts(white).filter(is_undecided).map(|black| (white, black)));
    }
    for cell in minimum_vertex_cover(&edges, board.cells()) {
        holes[cell] = true;
    }
    holes
}

/// An edge of a bipartite graph: a white vertex, then a black one.
type Edge = (usize, usize);

/// The fewest vertices that touch every edge. The edges must be in the order of their white ends.
///
/// By König's theorem, the cover has one end of each edge of a maximum matching: the black end if an
/// alternating path from an unmatched white vertex reaches it, and otherwise the white end.
fn minimum_vertex_cover(edges: &[Edge], vertices: usize) -> Vec<usize> {
    let mut partners = vec![None; vertices];
    let reached_from = loop {
        if let Some(reached_from) = augment(edges, &mut partners) {
            break reached_from;
        }
    };
    let matching = edges.iter().filter(|&&(white, black)| partners[white] == Some(black));
    matching
        .map(|&(white, black)| if reached_from[black].is_some() { black } else { white })
        .collect()
}

/// Searches for an augmenting path from each unmatched white vertex, and enlarges the matching along
/// each path that it finds. If there is none, returns the vertex from which each one was reached.
fn augment(edges: &[Edge], partners: &mut [Option<usize>]) -> Option<Vec<Option<usize>>> {
    let (mut reached_from, mut has_grown) = (vec![None; partners.len()], false);
    let mut queue = Vec::new();
    for root in edges.chunk_by(|one, other| one.0 == other.0).map(|edges| edges[0].0) {
        if partners[root].is_some() {
            continue;
        }
        queue.clear();
        queue.push(root);
        let (mut next, mut end) = (0, None);
        while let Some(&white) = queue.get(next).filter(|_| end.is_none()) {
            let from_white = &edges[edges.partition_point(|edge| edge.0 < white)..];
            for &(_, black) in from_white.iter().take_while(|edge| edge.0 == white) {
                if reached_from[black].is_none() && end.is_none() {
                    reached_from[black] = Some(white);
                    end = partners[black].is_none().then_some(black);
                    queue.extend(partners[black]);
                }
            }
            next += 1;
        }
        while let Some((black, white)) = end.and_then(|black| Some((black, reached_from[black]?))) {
            (partners[black], end, has_grown) = (Some(white), partners[white].replace(black), true);
        }
    }
    (!has_grown).then_some(reached_from)
}
