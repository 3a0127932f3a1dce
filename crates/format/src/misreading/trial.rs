//! A short backtracking search that tries one reading of a small grid. Its result only chooses
//! among readings, and is never printed as an answer.

use puzzle::{Piece, Puzzle, Value, frame};

/// A search of a larger grid would not end within its steps.
const MAX_CELLS: usize = 36;
/// Each step tries one piece on one cell. Together they take about a millisecond.
const MAX_STEPS: u32 = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Solved,
    Impossible,
    Unknown,
}

pub fn fit(grid: &Puzzle<4>) -> Fit {
    let mut trial = Trial::new(grid);
    let agrees =
        |cell: usize| trial.cells[cell].is_none_or(|piece| suits(piece, trial.wanted(cell)));
    if !(0..grid.board.cells()).all(agrees) {
        return Fit::Impossible;
    }
    if grid.board.cells() > MAX_CELLS { Fit::Unknown } else { trial.fill_from(0) }
}

/// Identical unplaced pieces.
struct Stock {
    poses: Vec<Piece<4>>,
    left: usize,
}

struct Trial<'a> {
    grid: &'a Puzzle<4>,
    cells: Vec<Option<Piece<4>>>,
    stocks: Vec<Stock>,
    /// The rim's colour, if the rim takes all its faces, so that none may lie inside.
    reserved: Option<Value>,
    steps: u32,
}

impl<'a> Trial<'a> {
    fn new(grid: &'a Puzzle<4>) -> Self {
        let mut kinds: Vec<_> = grid.unplaced().map(|(_, piece)| grid.rules.kind(piece)).collect();
        kinds.sort_unstable();
        let stock = |same: &[Piece<4>]| Stock {
            poses: grid.rules.poses(same[0]).map(|(_, pose)| pose).collect(),
            left: same.len(),
        };
        let stocks = kinds.chunk_by(|a, b| a == b).map(stock).collect();
        let is_reserved =
            |&rim: &Value| frame::faces_of(&grid.pieces, rim) == grid.board.rim_faces();
        let reserved = grid.rules.rim.colour().filter(is_reserved);
        Self { grid, cells: grid.placed_by_cell(), stocks, reserved, steps: 0 }
    }

    /// The colour that each side of a cell must show, where the rim or a neighbour decides it.
    fn wanted(&self, cell: usize) -> [Option<Value>; 4] {
        let neighbours = self.grid.board.neighbours(cell);
        std::array::from_fn(|side| match neighbours[side] {
            Some(other) => {
                self.cells[other].map(|piece| self.grid.rules.mate(piece[(side + 2) % 4]))
            }
            None => self.grid.rules.rim.colour(),
        })
    }

    fn fill_from(&mut self, first: usize) -> Fit {
        let Some(cell) = (first..self.cells.len()).find(|&cell| self.cells[cell].is_none()) else {
            return Fit::Solved;
        };
        let (wanted, reserved) = (self.wanted(cell), self.reserved);
        let wastes_rim = |pose: Piece<4>| {
            (0..4).any(|side| wanted[side].is_none() && Some(pose[side]) == reserved)
        };
        for stock in 0..self.stocks.len() {
            if self.stocks[stock].left == 0 {
                continue;
            }
            for turn in 0..self.stocks[stock].poses.len() {
                self.steps += 1;
                if self.steps > MAX_STEPS {
                    return Fit::Unknown;
                }
                let pose = self.stocks[stock].poses[turn];
                if !suits(pose, wanted) || wastes_rim(pose) {
                    continue;
                }
                self.cells[cell] = Some(pose);
                self.stocks[stock].left -= 1;
                match self.fill_from(cell + 1) {
                    Fit::Impossible => self.stocks[stock].left += 1,
                    ended => return ended,
                }
            }
        }
        self.cells[cell] = None;
        Fit::Impossible
    }
}

fn suits(piece: Piece<4>, wanted: [Option<Value>; 4]) -> bool {
    (0..4).all(|side| wanted[side].is_none_or(|colour| colour == piece[side]))
}
