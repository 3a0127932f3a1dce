//! The rule that chooses which way up a drawn pyramid is shown.

use crate::{Board, Piece, Puzzle, Value};

/// Up to this size, a pyramid is turned through a table, which is several times faster.
const TABLE_CELLS: usize = 256;

/// Applies the rule. Its memory is reused from pyramid to pyramid.
#[derive(Default)]
pub struct ApexRule {
    /// For each cell of the last small board, the cell that each turn brings to it.
    sources: Vec<[u8; 3]>,
    /// A copy of the tiling before it is turned.
    before: Vec<Piece<3>>,
}

impl ApexRule {
    /// Puts at the apex the corner whose kind first appears latest in the input. Ties go to the
    /// smaller drawing, and a lone piece lies as given.
    pub fn orient(&mut self, puzzle: &Puzzle<3>, tiling: &mut [Piece<3>]) {
        let board = puzzle.board;
        if let ([given], [lone]) = (&puzzle.pieces[..], &mut *tiling) {
            *lone = *given;
            return;
        }
        // The corners that 0, 1 and 2 turns bring to the apex.
        let corners = [0, board.cell(board.rows() - 1, 0), board.cells() - 1];
        let mut ranks = first_appearances(&puzzle.pieces, corners.map(|cell| tiling[cell]));
        if !puzzle.placed.is_empty() {
            ranks = [0, 1, 2].map(|turn| ranks[turn] * u32::from(puzzle.allows_turn(tiling, turn)));
        }
        let latest = ranks[0].max(ranks[1]).max(ranks[2]);
        // One corner nearly always has the latest rank alone, and is then found without a branch.
        let [first, second, third] = ranks.map(|rank| usize::from(rank == latest));
        let turn = if first + second + third == 1 {
            second + 2 * third
        } else {
            let tied = (0..3).filter(|&turn| ranks[turn] == latest);
            tied.min_by(|&a, &b| drawing(board, tiling, a).cmp(drawing(board, tiling, b)))
                .unwrap_or(0)
        };
        self.turn(board, tiling, turn);
    }

    fn turn(&mut self, board: Board<3>, tiling: &mut [Piece<3>], turn: usize) {
        if tiling.len() > TABLE_CELLS {
            if turn > 0 {
                board.turn_tiling(tiling, turn);
            }
            return;
        }
        if self.sources.len() != tiling.len() {
            let sources = |cell| [0, 2, 1].map(|back| board.turn_cell(cell, back) as u8);
            self.sources.clear();
            self.sources.extend((0..tiling.len()).map(sources));
        }
        self.before.clear();
        self.before.extend_from_slice(tiling);
        let [left, right, base] = [[0, 1, 2], [2, 0, 1], [1, 2, 0]][turn];
        for (piece, sources) in tiling.iter_mut().zip(&self.sources) {
            let source = &self.before[usize::from(sources[turn])];
            *piece = [source[left], source[right], source[base]];
        }
    }
}

/// Where the kind of each corner first appears among the pieces, from 1.
fn first_appearances(pieces: &[Piece<3>], corners: [Piece<3>; 3]) -> [u32; 3] {
    let corners = corners.map(packed_kind);
    let mut ranks = [0; 3];
    // Going backwards leaves the first appearance, and needs no branch that depends on the pieces.
    for (index, &piece) in pieces.iter().enumerate().rev() {
        let kind = packed_kind(piece);
        for (rank, corner) in ranks.iter_mut().zip(corners) {
            *rank = std::hint::select_unpredictable(kind == corner, index as u32 + 1, *rank);
        }
    }
    ranks
}

/// The kind of a triomino, with one byte for each face.
#[inline]
fn packed_kind([a, b, c]: Piece<3>) -> u32 {
    let pack = |x: Value, y: Value, z: Value| x << 16 | y << 8 | z;
    pack(a, b, c).min(pack(b, c, a)).min(pack(c, a, b))
}

/// The values of a turned tiling in reading order. Downward pieces only repeat their neighbours.
fn drawing(board: Board<3>, tiling: &[Piece<3>], turn: usize) -> impl Iterator<Item = Value> {
    (0..board.rows()).flat_map(move |row| {
        let piece = move |index| board.piece_after_turn(tiling, board.cell(row, 2 * index), turn);
        let upward = (0..=row).map(piece);
        let sides = upward.clone().flat_map(|[left, right, _]| [left, right]);
        sides.chain(upward.map(|[_, _, base]| base))
    })
}
