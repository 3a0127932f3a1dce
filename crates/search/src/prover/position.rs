//! A partly filled board, with exactly the rules and the counting of `scripts/check-proof`.

use puzzle::random::scramble;

use super::problem::{Faces, MAX_SIDES, NONE, Problem};

/// Grouping the pieces into more kinds than this would take too long.
const MAX_KINDS: usize = 4096;

/// Unplaced pieces that are interchangeable.
pub struct Kind {
    /// The index of the first such piece in the input.
    pub piece: usize,
    /// The distinct rotations of that piece: read from its first face, then its second, and so on.
    pub rotations: Vec<Faces>,
    /// How many such pieces are not on the board.
    pub unused: isize,
}

pub struct Position<'a> {
    pub problem: &'a Problem,
    pub kinds: Vec<Kind>,
    pub is_empty: Vec<bool>,
    /// For each empty cell: the value that each side must show, or `NONE`.
    pub wanted: Vec<Faces>,
    /// For each value: its faces on unused pieces, less the sides that want it.
    spare: Vec<isize>,
    /// The free outer sides of empty cells, less the spare faces that cannot be paired.
    slack: isize,
    /// Equal for two positions with the same empty cells, wanted values and unused pieces.
    pub hash: u64,
}

impl<'a> Position<'a> {
    /// The board with its placed pieces, or `None` if they conflict or counting refutes it.
    /// The kinds are left for [`find_kinds`](Self::find_kinds).
    pub fn start(problem: &'a Problem) -> Option<Self> {
        let Problem { sides, rim, .. } = *problem;
        let mut position = Self {
            problem,
            kinds: Vec::new(),
            is_empty: vec![true; problem.pieces.len()],
            wanted: vec![[NONE; MAX_SIDES]; problem.pieces.len()],
            spare: vec![0; problem.mates.len()],
            slack: 0,
            hash: 0,
        };
        // A problem has as many pieces as cells, so one loop serves both.
        for (index, piece) in problem.pieces.iter().enumerate() {
            for (side, &value) in piece[..sides].iter().enumerate() {
                position.spare[value] += 1;
                match (problem.neighbours[index][side], rim) {
                    (NONE, NONE) => position.slack += 1,
                    (NONE, _) => {
                        position.wanted[index][side] = rim;
                        position.spare[rim] -= 1;
                    }
                    _ => {}
                }
            }
        }
        position.slack -=
            (0..problem.mates.len()).map(|value| position.unpaired(value)).sum::<isize>();
        for (&faces, &cell) in problem.pieces.iter().zip(&problem.cells) {
            if cell == NONE {
                continue;
            } else if !position.fits(cell, faces) {
                return None;
            }
            position.update(cell, faces, 1);
        }
        (position.slack >= 0 && position.spare.iter().all(|&spare| spare >= 0)).then_some(position)
    }

    /// Groups the unplaced pieces into kinds, in the order of the input. Returns false if there
    /// are too many kinds.
    pub fn find_kinds(&mut self) -> bool {
        let Problem { sides, turns, ref pieces, ref cells, .. } = *self.problem;
        for piece in (0..pieces.len()).filter(|&piece| cells[piece] == NONE) {
            let mut faces = pieces[piece];
            if let Some(kind) = self.kinds.iter_mut().find(|kind| kind.rotations.contains(&faces)) {
                kind.unused += 1;
                continue;
            }
            if self.kinds.len() == MAX_KINDS {
                return false;
            }
            let mut rotations = Vec::new();
            while !rotations.contains(&faces) {
                rotations.push(faces);
                faces[..sides].rotate_left(usize::from(turns));
            }
            self.kinds.push(Kind { piece, rotations, unused: 1 });
        }
        true
    }

    pub fn fits(&self, cell: usize, faces: Faces) -> bool {
        self.wanted[cell].iter().zip(faces).all(|(&wanted, face)| wanted == NONE || wanted == face)
    }

    /// Lays a piece that fits (`change` is 1), or lifts the last one laid (`change` is -1).
    /// Returns whether the position passes the counting test, given that it did before.
    pub fn lay(&mut self, cell: usize, kind: usize, faces: Faces, change: isize) -> bool {
        self.kinds[kind].unused -= change;
        self.add_to_hash([kind, NONE, NONE], change);
        self.update(cell, faces, change)
    }

    /// Whether a face could lie on an inner edge that no piece touches yet.
    pub fn may_lie_inside(&self, value: usize) -> bool {
        let mate = self.problem.mates[value];
        self.spare[value] > 0 && self.spare[mate] > isize::from(mate == value)
    }

    /// Whether a face could lie on a free side of the rim.
    pub fn may_lie_outside(&self, value: usize) -> bool {
        self.spare[value] > 0 && (self.slack >= 2 || self.unpaired(value) > 0)
    }

    /// How many spare faces of a value no other spare face can match.
    fn unpaired(&self, value: usize) -> isize {
        match self.problem.mates[value] {
            mate if mate == value => self.spare[value] & 1,
            mate => (self.spare[value] - self.spare[mate]).max(0),
        }
    }

    /// Does the part of [`lay`](Self::lay) that also applies to placed pieces.
    fn update(&mut self, cell: usize, faces: Faces, change: isize) -> bool {
        let Problem { sides, ref mates, ref neighbours, .. } = *self.problem;
        self.is_empty[cell] = change < 0;
        self.add_to_hash([NONE, cell, NONE], change);
        let mut has_faces = true;
        for (side, &value) in faces[..sides].iter().enumerate() {
            let (mate, other) = (mates[value], neighbours[cell][side]);
            if self.wanted[cell][side] != NONE {
                self.add_to_hash([cell, side, value], -change);
            } else if other == NONE {
                let unpaired = |position: &Self| {
                    position.unpaired(value)
                        + if mate == value { 0 } else { position.unpaired(mate) }
                };
                self.slack += unpaired(self) - change;
                self.spare[value] -= change;
                self.slack -= unpaired(self);
            } else {
                let facing = if sides == 3 { side } else { side ^ 2 };
                self.wanted[other][facing] = if change > 0 { mate } else { NONE };
                self.add_to_hash([other, facing, mate], change);
                self.spare[value] -= change;
                self.spare[mate] -= change;
            }
            has_faces &= self.spare[value] >= 0 && self.spare[mate] >= 0;
        }
        has_faces && self.slack >= 0
    }

    /// Counts one fact about the position in or out. A collision of hashes could only give a proof
    /// that the checker refuses.
    fn add_to_hash(&mut self, fact: [usize; 3], times: isize) {
        let word = fact.iter().fold(1, |word, &part| (word << 21) ^ (part as u64 & 0x1f_ffff));
        self.hash = self.hash.wrapping_add(scramble(word).wrapping_mul(times as u64));
    }
}
