//! The pieces as local search handles them, with an index by pairs of values.

use super::lanes::Lanes;
use crate::optimise::first_board::empty_cells;
use crate::sorting::sort_by_key;
use puzzle::{Board, Piece, Puzzle, Rules, Value};

/// A piece and its turn. A piece is named by the cell that it has in the starting tiling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose(u32);

impl Pose {
    #[inline(always)]
    pub fn new(piece: usize, turn: usize) -> Self {
        Self((piece << 2 | turn) as u32)
    }

    #[inline(always)]
    pub fn piece(self) -> usize {
        self.0 as usize >> 2
    }

    #[inline(always)]
    pub fn turn(self) -> usize {
        self.0 as usize & 3
    }

    #[inline(always)]
    pub fn turned<const S: usize>(self, turn: usize) -> Self {
        Self::new(self.piece(), (self.turn() + turn) % S)
    }
}

/// What every attempt at one puzzle shares, and never changes.
pub struct PoseIndex<const S: usize> {
    pub board: Board<S>,
    pub rules: Rules,
    /// The distinct values in order, 0 first. Lanes hold indices into this list.
    palette: Vec<Value>,
    /// For each value of the palette, the index of the value that it must touch.
    mates: Vec<u16>,
    /// The faces of each piece, unturned.
    faces: Vec<Lanes<S>>,
    free_cells: Vec<u32>,
    /// Every pose of every unplaced piece, grouped by the values on sides 0 and 1.
    poses: Vec<Pose>,
    /// Where each group starts in `poses`, and where the last one ends.
    groups: Vec<u32>,
}

impl<const S: usize> PoseIndex<S> {
    /// `start` is a tiling of the puzzle with a right rim.
    #[inline(never)]
    pub fn new(puzzle: &Puzzle<S>, start: &[Piece<S>]) -> Self {
        let palette = palette(puzzle);
        let code = |value| palette.partition_point(|&other| other < value) as u16;
        let faces = start.iter().map(|piece| Lanes::new(piece.map(code))).collect();
        let mates = palette.iter().map(|&value| code(puzzle.rules.mate(value))).collect();
        let (board, free_cells) = (puzzle.board, in_freezing_order(puzzle));
        let (rules, poses, groups) = (puzzle.rules, Vec::new(), Vec::new());
        let mut index = Self { board, rules, palette, mates, faces, free_cells, poses, groups };
        (index.poses, index.groups) = index.poses_by_pair();
        index
    }

    /// The memory that an index for this puzzle takes.
    pub fn bytes(puzzle: &Puzzle<S>) -> usize {
        let each_cell = size_of::<Lanes<S>>() + size_of::<u32>() + S * size_of::<Pose>();
        puzzle.board.cells() * each_cell + palette(puzzle).len().pow(2) * size_of::<u32>()
    }

    /// The cells without a placed piece, in the order in which they freeze.
    pub fn free_cells(&self) -> &[u32] {
        &self.free_cells
    }

    #[inline(always)]
    pub fn faces(&self, pose: Pose) -> Lanes<S> {
        self.faces[pose.piece()].turned(pose.turn())
    }

    /// What these faces ask of their neighbours.
    #[inline(always)]
    pub fn mates(&self, faces: Lanes<S>) -> Lanes<S> {
        if !self.rules.halves {
            return faces;
        }
        Lanes::new(std::array::from_fn(|side| self.mates[usize::from(faces.get(side))]))
    }

    pub fn piece(&self, faces: Lanes<S>) -> Piece<S> {
        std::array::from_fn(|side| self.palette[usize::from(faces.get(side))])
    }

    /// What the rim asks of each side, unless it is free.
    pub fn rim(&self) -> Option<Lanes<S>> {
        let colour = self.rules.rim.colour()?;
        Some(Lanes::new([self.palette.partition_point(|&other| other < colour) as u16; S]))
    }

    /// Every pose of every unplaced piece. A piece that may not turn is read from its last side on.
    #[inline(always)]
    pub fn poses(&self) -> &[Pose] {
        &self.poses
    }

    /// How many values the pieces have.
    pub fn values(&self) -> usize {
        self.palette.len()
    }

    /// The poses that agree with `wanted` on sides 0 and 1.
    #[inline(always)]
    pub fn poses_that_start_like(&self, wanted: Lanes<S>) -> &[Pose] {
        let group = self.group_of(wanted);
        &self.poses[self.groups[group] as usize..self.groups[group + 1] as usize]
    }

    #[inline(always)]
    fn group_of(&self, faces: Lanes<S>) -> usize {
        usize::from(faces.get(0)) * self.palette.len() + usize::from(faces.get(1))
    }

    /// Returns [`Self::poses`] and [`Self::groups`], by a counting sort.
    fn poses_by_pair(&self) -> (Vec<Pose>, Vec<u32>) {
        let allowed = if self.rules.turns { 0..S } else { 1..2 };
        let turns = |&piece: &u32| allowed.clone().map(move |turn| Pose::new(piece as usize, turn));
        let all = self.free_cells.iter().flat_map(turns);
        let mut groups = vec![0; self.palette.len().pow(2) + 1];
        all.clone().for_each(|pose| groups[self.group_of(self.faces(pose))] += 1);
        (1..groups.len()).for_each(|group| groups[group] += groups[group - 1]);
        let mut poses = vec![Pose::default(); allowed.len() * self.free_cells.len()];
        for pose in all {
            let end = &mut groups[self.group_of(self.faces(pose))];
            *end -= 1;
            poses[*end as usize] = pose;
        }
        (poses, groups)
    }
}

/// The distinct values in order, with 0, the colour of the rim, and the mate of each.
#[inline(never)]
fn palette<const S: usize>(puzzle: &Puzzle<S>) -> Vec<Value> {
    let mut palette = vec![0];
    for value in puzzle.pieces.as_flattened().iter().chain(&puzzle.rules.rim.colour()) {
        if let Err(place) = palette.binary_search(value) {
            palette.insert(place, *value);
            let mate = puzzle.rules.mate(*value);
            if let Err(place) = palette.binary_search(&mate) {
                palette.insert(place, mate);
            }
        }
    }
    palette
}

/// The empty cells, line by line. A grid takes its shorter lines, which leave fewer edges open.
fn in_freezing_order<const S: usize>(puzzle: &Puzzle<S>) -> Vec<u32> {
    let (board, mut cells) = (puzzle.board, empty_cells(puzzle));
    if !Board::<S>::IS_PYRAMID && board.cols() > board.rows() {
        sort_by_key(&mut cells, |&cell| board.position(cell as usize).1 as u32);
    }
    cells
}
