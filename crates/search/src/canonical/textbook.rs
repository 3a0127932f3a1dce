//! The textbook backtracker's order of trial, on a board that prunes its dead ends.

use crate::exact::is_dead_end;
use crate::{Arena, Partial, Pruning, Stop};
use puzzle::{Piece, Placement, Puzzle, turned};

/// A piece's index in the input, and the face from which it is read. The textbook makes its tries
/// in increasing order.
pub type Try = (usize, usize);

pub struct Textbook<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    /// The plan of this board goes through the cells in order.
    pub partial: Partial<'a, S>,
    /// The unplaced pieces, by kind and then in input order.
    pieces: &'a [(usize, usize)],
    /// For each kind: the index in `pieces` of its first unused piece.
    first_unused: &'a mut [usize],
    /// For each depth: which piece lies there, and how it is turned.
    tries: &'a mut [Try],
}

impl<'a, const S: usize> Textbook<'a, S> {
    pub fn new(
        puzzle: &'a Puzzle<S>,
        partial: Partial<'a, S>,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let instance = partial.instance;
        let by_kind = puzzle.unplaced().map(|(index, piece)| (instance.kind_of(piece), index));
        let pieces = arena.collect(instance.empty_cells, by_kind)?;
        pieces.sort_unstable();
        let first_unused = arena.filled_with(instance.kinds.len(), |kind| {
            pieces.partition_point(|piece| piece.0 < kind)
        })?;
        Ok(Self {
            puzzle,
            partial,
            pieces,
            first_unused,
            tries: arena.filled(instance.empty_cells, (0, 0))?,
        })
    }

    pub fn depth(&self) -> usize {
        self.partial.depth()
    }

    pub fn cells_left(&self) -> usize {
        self.tries.len() - self.depth()
    }

    /// Goes one node further. Some solution must lie ahead of the current node.
    pub fn step(&mut self, pruning: Pruning) {
        if !self.place_after(None, pruning) {
            self.skip_subtree(self.depth(), pruning);
        }
    }

    /// Gives up the node at `depth` on the current path, and goes to the next.
    pub fn skip_subtree(&mut self, depth: usize, pruning: Pruning) {
        while self.depth() > depth {
            self.lift();
        }
        loop {
            let tried = self.lift();
            if self.place_after(Some(tried), pruning) {
                return;
            }
        }
    }

    /// The depth down to which the current path agrees with `tiling`. The two must agree down to
    /// `from`.
    pub fn agreement(&self, tiling: &[Piece<S>], from: usize) -> usize {
        let agrees = |&depth: &usize| tiling[self.cell(depth)] == self.lying(depth);
        from + (from..self.depth()).take_while(agrees).count()
    }

    /// The puzzle with the first `depth` pieces of the current path placed.
    pub fn puzzle_at(&self, depth: usize) -> Puzzle<S> {
        let mut puzzle = self.puzzle.clone();
        for (depth, &(piece, _)) in self.tries[..depth].iter().enumerate() {
            puzzle.pieces[piece] = self.lying(depth);
            puzzle.placed.push(Placement { piece, cell: self.cell(depth) });
        }
        puzzle.placed.sort_unstable_by_key(|placement| placement.piece);
        puzzle
    }

    /// The tries that lead to a solution, from an empty board.
    pub fn tries_of(&mut self, tiling: &[Piece<S>]) -> &[Try] {
        for depth in 0..self.tries.len() {
            let piece = tiling[self.cell(depth)];
            let kind = self.partial.instance.kind_of(piece);
            self.tries[depth] = self.try_of(kind, piece);
            self.first_unused[kind] += 1;
        }
        for (first, kind) in self.first_unused.iter_mut().zip(self.partial.instance.kinds) {
            *first -= kind.count as usize;
        }
        self.tries
    }

    /// Lays the first try after `tried` that fits and is no dead end.
    fn place_after(&mut self, mut tried: Option<Try>, pruning: Pruning) -> bool {
        let (wanted, depth) = (self.partial.wanted(), self.depth());
        loop {
            let first = self.partial.first_fit(wanted, 0);
            let fits =
                std::iter::successors(first, |&choice| self.partial.first_fit(wanted, choice + 1));
            let tries = fits.map(|choice| (self.try_of_choice(choice), choice));
            let Some((next, choice)) = tries.filter(|&(next, _)| Some(next) > tried).min() else {
                return false;
            };
            self.tries[depth] = next;
            self.first_unused[self.partial.candidates.choices[choice].kind as usize] += 1;
            self.partial.place(choice);
            if !is_dead_end(&self.partial, pruning) {
                return true;
            }
            tried = Some(self.lift());
        }
    }

    fn lift(&mut self) -> Try {
        let choice = self.partial.lift();
        self.first_unused[self.partial.candidates.choices[choice].kind as usize] -= 1;
        self.tries[self.depth()]
    }

    fn try_of_choice(&self, choice: usize) -> Try {
        let choice = self.partial.candidates.choices[choice];
        let faces = self.partial.plan.steps[self.depth()].lying(choice.faces);
        self.try_of(choice.kind as usize, self.partial.instance.piece(faces))
    }

    fn try_of(&self, kind: usize, lying: Piece<S>) -> Try {
        let (_, piece) = self.pieces[self.first_unused[kind]];
        let is_read_from = |&face: &usize| turned(lying, face) == self.puzzle.pieces[piece];
        (piece, (0..S).find(is_read_from).unwrap_or_default())
    }

    fn cell(&self, depth: usize) -> usize {
        self.partial.plan.steps[depth].cell as usize
    }

    fn lying(&self, depth: usize) -> Piece<S> {
        let (piece, face) = self.tries[depth];
        turned(self.puzzle.pieces[piece], S - face)
    }
}
