//! A puzzle as a proof sees it: one type for both shapes, with its values numbered from 0.

use puzzle::{Puzzle, Value};

/// A triangle leaves the last entry of each array of sides at `NONE`.
pub const MAX_SIDES: usize = 4;
/// In place of a value, this means that any face will do. In place of a cell, it means no cell.
pub const NONE: usize = usize::MAX;

/// The numbers of a piece's values, clockwise.
pub type Faces = [usize; MAX_SIDES];

/// Values that a proof treats as one.
pub type Class = Vec<usize>;

#[derive(Clone, Default)]
pub struct Problem {
    pub sides: usize,
    /// For each cell: the cell across each side, or `NONE` on the rim.
    pub neighbours: Vec<[usize; MAX_SIDES]>,
    pub pieces: Vec<Faces>,
    /// For each piece: the cell that it is placed on, or `NONE`.
    pub cells: Vec<usize>,
    /// For each number: the puzzle's value. The values on pieces come first, in order of first
    /// appearance, so that a proof does not depend on how its problem spells them.
    pub values: Vec<Value>,
    /// How many values are on pieces. A proof can only name those.
    pub shown_values: usize,
    /// For each number: the number of the value that it must touch.
    pub mates: Vec<usize>,
    /// The number of the rim's value, or `NONE` if the rim is free.
    pub rim: usize,
    pub turns: bool,
}

impl Problem {
    pub fn new<const S: usize>(puzzle: &Puzzle<S>) -> Self {
        let (rules, cells) = (puzzle.rules, vec![NONE; puzzle.pieces.len()]);
        let mut problem = Self { sides: S, cells, turns: rules.turns, ..Self::default() };
        for (index, piece) in puzzle.pieces.iter().enumerate() {
            let (mut faces, mut neighbours) = ([NONE; MAX_SIDES], [NONE; MAX_SIDES]);
            for (side, other) in puzzle.board.neighbours(index).into_iter().enumerate() {
                faces[side] = problem.number(piece[side]);
                neighbours[side] = other.unwrap_or(NONE);
            }
            problem.pieces.push(faces);
            problem.neighbours.push(neighbours);
        }
        puzzle.placed.iter().for_each(|placed| problem.cells[placed.piece] = placed.cell);
        problem.shown_values = problem.values.len();
        problem.rim = rules.rim.colour().map_or(NONE, |colour| problem.number(colour));
        while let Some(&value) = problem.values.get(problem.mates.len()) {
            let mate = problem.number(rules.mate(value));
            problem.mates.push(mate);
        }
        problem
    }

    /// The number of a value, which is the next free one if the value is new.
    fn number(&mut self, value: Value) -> usize {
        self.values.iter().position(|&known| known == value).unwrap_or_else(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }

    /// The same problem with one new value in place of each class of values and their mates.
    pub fn merged(&self, classes: &[Class]) -> Self {
        let mut merged = self.clone();
        let mut renamed: Vec<usize> = (0..self.mates.len()).collect();
        for class in classes {
            let new_value = merged.mates.len();
            merged.mates.push(new_value);
            for value in class.iter().flat_map(|&value| [value, self.mates[value]]) {
                // A value stays in the first class that takes it.
                if renamed[value] == value {
                    renamed[value] = new_value;
                }
            }
        }
        for value in merged.pieces.as_flattened_mut().iter_mut().chain([&mut merged.rim]) {
            *value = renamed.get(*value).copied().unwrap_or(NONE);
        }
        merged
    }

    /// Whether the proof `frame` holds. `scripts/check-proof` explains the argument.
    pub fn has_unbalanced_frame(&self) -> bool {
        let count =
            |all: &[Faces], item| all.as_flattened().iter().filter(|&&it| it == item).count();
        if self.sides != 4 || count(&self.pieces, self.rim) != count(&self.neighbours, NONE) {
            return false;
        }
        let mut balance = vec![0; self.mates.len()];
        for piece in &self.pieces {
            for side in 0..4 {
                let (face, next) = (piece[side], piece[(side + 1) % 4]);
                match (face == self.rim, next == self.rim) {
                    (true, false) => balance[self.mates[next]] += 1,
                    (false, true) => balance[face] -= 1,
                    _ => {}
                }
            }
        }
        balance.iter().any(|&difference| difference != 0)
    }
}
