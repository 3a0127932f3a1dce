//! Turning a tiling into a completed configuration, which lists the pieces in the order of the
//! problem, each with its cell.

use crate::{Piece, Placement, Puzzle, Rules, turned};

/// The kind of a piece, with 32 bits for each face.
type PackedKind = u128;

/// Builds configurations. Its memory is reused from puzzle to puzzle.
#[derive(Default)]
pub struct ConfigurationBuilder<const S: usize = 4> {
    /// For each cell, the kind of its piece before the board is turned.
    kinds: Vec<PackedKind>,
    /// For each cell, whether the problem has placed a piece on it.
    is_fixed: Vec<bool>,
    /// The cells that no piece of the list has taken yet.
    free: CellsByKind,
    /// The configuration of the best turn so far, and that of the turn being tried.
    best: Puzzle<S>,
    candidate: Puzzle<S>,
}

impl<const S: usize> ConfigurationBuilder<S> {
    /// The configuration of a tiling as it lies. Identical pieces take their cells in row order.
    pub fn as_it_lies(&mut self, puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> &Puzzle<S> {
        self.note_cells(puzzle, tiling);
        self.lay_out_candidate(puzzle, tiling, 0);
        &self.candidate
    }

    /// Among the turns of the board that respect the placed pieces, the configuration with the
    /// smallest positions in file order, and then the smallest colours.
    pub fn oriented(&mut self, puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> &Puzzle<S> {
        self.note_cells(puzzle, tiling);
        // The cell of the first unplaced piece nearly always decides, so only one turn is built.
        let first_cells = self.first_cells(puzzle);
        let turns = puzzle.board.turns();
        let turns = turns.filter(|&turn| turn == 0 || puzzle.allows_turn(tiling, turn));
        let least = turns.clone().map(|turn| first_cells[turn]).min();
        for (tried, turn) in turns.filter(|&turn| Some(first_cells[turn]) == least).enumerate() {
            self.lay_out_candidate(puzzle, tiling, turn);
            let [candidate, best] =
                [&self.candidate, &self.best].map(|p| p.placed.iter().map(|at| at.cell));
            if tried == 0
                || candidate
                    .cmp(best)
                    .then_with(|| self.candidate.pieces.cmp(&self.best.pieces))
                    .is_lt()
            {
                std::mem::swap(&mut self.best, &mut self.candidate);
            }
        }
        &self.best
    }

    fn note_cells(&mut self, puzzle: &Puzzle<S>, tiling: &[Piece<S>]) {
        self.kinds.clear();
        self.kinds.extend(tiling.iter().map(|&piece| kind(puzzle.rules, piece)));
        self.is_fixed.clear();
        self.is_fixed.resize(tiling.len(), false);
        for placement in &puzzle.placed {
            self.is_fixed[placement.cell] = true;
        }
    }

    /// For each turn of the board, the cell that the first unplaced piece would take.
    fn first_cells(&self, puzzle: &Puzzle<S>) -> [usize; S] {
        let first = puzzle.unplaced().next().map(|(_, piece)| kind(puzzle.rules, piece));
        let mut cells = [usize::MAX; S];
        for source in (0..self.kinds.len()).filter(|&cell| Some(self.kinds[cell]) == first) {
            for turn in puzzle.board.turns() {
                let cell = puzzle.board.turn_cell(source, turn);
                if !self.is_fixed[cell] {
                    cells[turn] = cells[turn].min(cell);
                }
            }
        }
        cells
    }

    fn lay_out_candidate(&mut self, puzzle: &Puzzle<S>, tiling: &[Piece<S>], turn: usize) {
        let source = |cell| puzzle.board.turn_cell(cell, (S - turn) % S);
        self.free.reset(tiling.len());
        for cell in (0..tiling.len()).rev().filter(|&cell| !self.is_fixed[cell]) {
            self.free.push(self.kinds[source(cell)], cell);
        }

        self.candidate.copy_rules_and_notation(puzzle);
        let Puzzle { board, pieces, placed, .. } = &mut self.candidate;
        *board = puzzle.board;
        placed.clear();
        placed.extend((0..tiling.len()).map(|piece| Placement { piece, cell: 0 }));
        for &placement in &puzzle.placed {
            placed[placement.piece] = placement;
        }
        for (index, piece) in puzzle.unplaced() {
            // A tiling that lacks the piece is left for the verifier to refuse.
            placed[index].cell = self.free.pop(kind(puzzle.rules, piece)).unwrap_or(0);
        }
        pieces.clear();
        pieces.extend(placed.iter().map(|at| turned(tiling[source(at.cell)], turn)));
    }
}

#[inline]
fn kind<const S: usize>(rules: Rules, piece: Piece<S>) -> PackedKind {
    let packed = |turn| {
        turned(piece, turn).iter().fold(0, |kind, &face| kind << 32 | PackedKind::from(face))
    };
    if rules.turns { (1..S).map(packed).fold(packed(0), Ord::min) } else { packed(0) }
}

/// A stack of cells for each kind, in a hash table with linear probing.
#[derive(Default)]
struct CellsByKind {
    /// The top cell of each stack. An emptied stack keeps its last cell, which identifies its kind.
    slots: Vec<Option<u32>>,
    /// For each cell, its kind and the next cell of its stack.
    entries: Vec<(PackedKind, Option<u32>)>,
}

impl CellsByKind {
    fn reset(&mut self, cells: usize) {
        self.slots.clear();
        self.slots.resize((4 * cells.max(1)).next_power_of_two(), None);
        self.entries.resize(cells, (0, None));
    }

    #[inline]
    fn push(&mut self, kind: PackedKind, cell: usize) {
        let slot = self.slot(kind);
        self.entries[cell] = (kind, self.slots[slot].replace(cell as u32));
    }

    /// Takes the top cell of a kind. An emptied stack gives its last cell again.
    #[inline]
    fn pop(&mut self, kind: PackedKind) -> Option<usize> {
        let slot = self.slot(kind);
        let cell = self.slots[slot]?;
        self.slots[slot] = self.entries[cell as usize].1.or(Some(cell));
        Some(cell as usize)
    }

    #[inline]
    fn slot(&self, kind: PackedKind) -> usize {
        let hash = kind.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        let (mut slot, mask) =
            ((hash >> (128 - self.slots.len().ilog2())) as usize, self.slots.len() - 1);
        while self.slots[slot].is_some_and(|cell| self.entries[cell as usize].0 != kind) {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
