//! The steps by which a count fills the board.
//!
//! To count the solutions that some turn of the board leaves unchanged, each step fills a whole
//! orbit: a cell, and the cells that it turns into. In a plain count, an orbit is a single cell.

use std::collections::BTreeMap;

use crate::order::{Side, Slot, sweeps};
use crate::{Faces, Instance};
use puzzle::{Board, turned};

pub struct Sweep<const S: usize> {
    /// The turn that must leave the solutions unchanged.
    pub turn: usize,
    pub steps: Vec<OrbitStep<S>>,
    /// The largest number of edges that are open at once.
    pub slots: usize,
}

/// The filling of one orbit, described for its first cell.
pub struct OrbitStep<const S: usize> {
    /// Clockwise from the cell's side 0. A side that needs no slot of its own is `Free`.
    pub sides: [Side; S],
    /// The number of cells in the orbit. They all take pieces of one kind.
    pub cells: u32,
    /// For each side that touches another cell of the orbit: the side of the piece that it meets.
    meets_own_side: [Option<usize>; S],
    /// The piece must look the same after this turn, which is 0 except on the board's centre.
    piece_turn: usize,
}

impl<const S: usize> OrbitStep<S> {
    /// Whether the turned copies of a piece agree with each other.
    pub fn is_consistent(&self, instance: &Instance<S>, faces: Faces<S>) -> bool {
        let mut sides = faces.into_iter().zip(self.meets_own_side);
        turned(faces, self.piece_turn) == faces
            && sides.all(|(face, met)| met.is_none_or(|side| instance.mate(faces[side]) == face))
    }
}

impl<const S: usize> Sweep<S> {
    /// Plans the count of the solutions that `turn` leaves unchanged. With 0, those are all of the
    /// solutions. The placed pieces must be unchanged by that turn too.
    pub fn new(instance: &Instance<S>, turn: usize) -> Self {
        let board = instance.board;
        let turns = || (0..S).map(move |times| times * turn % S);
        // All the faces that turn into each other share this name.
        let name_of_face = |cell: usize, side: usize| {
            turns().map(|turn| (board.turn_cell(cell, turn), (side + turn) % S)).min()
        };
        let mut is_filled: Vec<bool> =
            (0..board.cells()).map(|cell| instance.placed_on(cell).is_some()).collect();
        let (mut sweep, mut free_slots) = (Self { turn, steps: Vec::new(), slots: 0 }, Vec::new());
        let mut slot_of_face: BTreeMap<_, Slot> = BTreeMap::new();

        for cell in sweeps::narrowest(board) {
            let mut cells = 0;
            for copy in turns().map(|turn| board.turn_cell(cell, turn)) {
                cells += u32::from(!std::mem::replace(&mut is_filled[copy], true));
            }
            if cells == 0 {
                continue;
            }
            let turn_onto_cell = |from| turns().find(|&turn| board.turn_cell(from, turn) == cell);
            let piece_turn = if board.turn_cell(cell, turn) == cell { turn } else { 0 };
            let mut step =
                OrbitStep { sides: [Side::Free; S], cells, meets_own_side: [None; S], piece_turn };
            let mut opened = Vec::new();
            for (side, neighbour) in board.neighbours(cell).into_iter().enumerate() {
                let (name, facing) = (name_of_face(cell, side), Board::<S>::facing(side));
                let is_repeated = (0..side).any(|earlier| name_of_face(cell, earlier) == name);
                if let Some(rank) = instance.wanted_by(neighbour, side) {
                    step.sides[side] = Side::Fixed(rank);
                } else if let Some(slot) = slot_of_face.remove(&name) {
                    step.sides[side] = Side::Known(slot);
                    free_slots.push(slot);
                } else if let Some(turn) = neighbour.and_then(turn_onto_cell) {
                    step.meets_own_side[side] = Some((facing + turn) % S);
                } else if let Some(neighbour) = neighbour.filter(|_| !is_repeated) {
                    opened.push((side, name_of_face(neighbour, facing)));
                }
            }
            // Edges are opened last, so that they can take the slots that this step has freed.
            for (side, awaited_face) in opened {
                let slot = free_slots.pop().unwrap_or_else(|| {
                    sweep.slots += 1;
                    (sweep.slots - 1) as Slot
                });
                step.sides[side] = Side::Opened(slot);
                slot_of_face.insert(awaited_face, slot);
            }
            sweep.steps.push(step);
        }
        sweep
    }
}
