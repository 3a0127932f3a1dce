//! Chooses what a proof branches on. Any choice is sound, and a good one keeps the proof short.
//!
//! The rotations of all kinds form a bit set, with `MAX_SIDES` bits for each kind.

use super::position::Position;
use super::problem::{MAX_SIDES, NONE};

const KINDS_PER_WORD: usize = u64::BITS as usize / MAX_SIDES;
const KIND_MASK: u64 = (1 << MAX_SIDES) - 1;

// These three constants of `Strategy::Lookahead` were tuned on pyramids of 5 and 6 rows.
/// Taken from each count of fits, so that a cell with a single fit comes first.
const FORCED_MOVE_BONUS: f32 = 0.9;
/// How much a cell two steps away counts, compared with a neighbour.
const DISTANT_WEIGHT: f32 = 0.2;
/// The constraint of a cell that has no empty neighbour.
const LEAST_CONSTRAINT: f32 = 0.005;

/// A question that every solution answers in one of a few ways.
#[derive(Clone, Copy)]
pub enum Branch {
    /// Which piece lies on this cell?
    Cell(usize),
    /// Where does a piece of this kind lie?
    Kind(usize),
}

/// How to choose among the empty cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    /// The first cell with the fewest fits. Positions repeat often, which suits few kinds of piece.
    FewestFits,
    /// A cell with few fits, near other such cells. Dead ends show early, which suits many kinds.
    Lookahead,
}

pub struct Brancher {
    strategy: Strategy,
    /// The length of a set of rotations.
    words: usize,
    /// One set for each value and side: the rotations that show the value on that side.
    showing: Vec<u64>,
    /// For an inner edge and then for the free rim, one set for each side: the rotations
    /// whose face on that side may lie there.
    allowed: Vec<u64>,
    /// The rotations of the unused pieces.
    unused: Vec<u64>,
    /// The empty cells.
    empty: Vec<usize>,
    /// For each empty cell: how many rotations fit it.
    fits: Vec<f32>,
}

impl Brancher {
    pub fn new(position: &Position, strategy: Strategy) -> Self {
        let (problem, words) = (position.problem, position.kinds.len().div_ceil(KINDS_PER_WORD));
        let mut showing = vec![0; problem.mates.len() * MAX_SIDES * words];
        for (index, kind) in position.kinds.iter().enumerate() {
            let (word, shift) = locate(index);
            for (turn, faces) in kind.rotations.iter().enumerate() {
                for side in 0..problem.sides {
                    showing[(faces[side] * MAX_SIDES + side) * words + word] |= 1 << (shift + turn);
                }
            }
        }
        let (allowed, unused) = (vec![0; 2 * MAX_SIDES * words], vec![0; words]);
        let fits = vec![0.0; problem.pieces.len()];
        Self { strategy, words, showing, allowed, unused, empty: Vec::new(), fits }
    }

    /// Roughly what one choice costs, in the nodes of a [`Budget`](crate::Budget).
    pub fn cost(&self) -> u64 {
        (self.fits.len() * (self.words + 2) + self.showing.len() / MAX_SIDES) as u64 / 2 + 1
    }

    /// The branch with few answers to take next, or `None` if the board is full.
    pub fn choose(&mut self, position: &Position) -> Option<Branch> {
        self.find_allowed(position);
        self.empty.clear();
        for cell in (0..self.fits.len()).filter(|&cell| position.is_empty[cell]) {
            let words = (0..self.words).map(|word| self.fitting(position, cell, word));
            match words.map(u64::count_ones).sum::<u32>() {
                0 => return Some(Branch::Cell(cell)),
                fits => self.fits[cell] = fits as f32,
            }
            self.empty.push(cell);
        }
        let scores = self.empty.iter().map(|&cell| (cell, self.score(position, cell)));
        let (cell, _) = scores.min_by(|one, other| one.1.total_cmp(&other.1))?;

        let (mut best, mut fewest) = (Branch::Cell(cell), self.fits[cell] as u32);
        for kind in (0..position.kinds.len()).filter(|&kind| position.kinds[kind].unused > 0) {
            let (word, shift) = locate(kind);
            let mut places = 0;
            let has_fewer_places = self.empty.iter().all(|&cell| {
                places += (self.fitting(position, cell, word) >> shift & KIND_MASK).count_ones();
                places < fewest
            });
            if has_fewer_places {
                (best, fewest) = (Branch::Kind(kind), places);
            }
        }
        Some(best)
    }

    fn find_allowed(&mut self, position: &Position) {
        self.unused.fill(0);
        for (kind, _) in position.kinds.iter().enumerate().filter(|(_, kind)| kind.unused > 0) {
            let (word, shift) = locate(kind);
            self.unused[word] |= KIND_MASK << shift;
        }
        self.allowed.fill(0);
        let length = MAX_SIDES * self.words;
        for value in 0..position.problem.mates.len() {
            let may_lie = [position.may_lie_inside(value), position.may_lie_outside(value)];
            for place in (0..2).filter(|&place| may_lie[place]) {
                let showing = &self.showing[value * length..][..length];
                let pairs = self.allowed[place * length..].iter_mut().zip(showing);
                pairs.for_each(|(allowed, showing)| *allowed |= showing);
            }
        }
    }

    /// One word of the set of rotations that fit a cell, and that counting does not plainly refute.
    #[inline]
    fn fitting(&self, position: &Position, cell: usize, word: usize) -> u64 {
        (0..position.problem.sides).fold(self.unused[word], |set, side| {
            let is_outside = position.problem.neighbours[cell][side] == NONE;
            let (sets, index) = match position.wanted[cell][side] {
                NONE => (&self.allowed, usize::from(is_outside)),
                value => (&self.showing, value),
            };
            set & sets[(index * MAX_SIDES + side) * self.words + word]
        })
    }

    /// The cell with the lowest score is chosen.
    fn score(&self, position: &Position, cell: usize) -> f32 {
        if self.strategy == Strategy::FewestFits {
            return self.fits[cell];
        }
        let around = |cell: usize| {
            let neighbours = position.problem.neighbours[cell].into_iter();
            neighbours.filter(|&other| other != NONE && position.is_empty[other])
        };
        let mut constraint = LEAST_CONSTRAINT;
        for neighbour in around(cell) {
            constraint += 1.0 / self.fits[neighbour];
            for distant in around(neighbour).filter(|&distant| distant != cell) {
                constraint += DISTANT_WEIGHT / self.fits[distant];
            }
        }
        (self.fits[cell] - FORCED_MOVE_BONUS) / constraint
    }
}

/// The word of a set that holds a kind's rotations, and the position of their first bit.
fn locate(kind: usize) -> (usize, usize) {
    (kind / KINDS_PER_WORD, kind % KINDS_PER_WORD * MAX_SIDES)
}
