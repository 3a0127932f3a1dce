//! A draft is a puzzle before it is shuffled: a filled board, the cells whose pieces stay placed as
//! hints, and perhaps one flaw.

use super::edges::{Edge, EvenDeck};
use super::structure::Painter;
use super::{Kind, Mix, Pattern, Request};
use puzzle::random::Random;
use puzzle::{Board, Piece, Placement, Puzzle, Rim, Rules, Value, turned};

#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub cell: usize,
    pub side: usize,
}

/// The small change that makes a near miss. A flaw never touches a hint.
#[derive(Clone, Copy, Debug)]
enum Flaw {
    /// The two faces trade values.
    Exchanged([Face; 2]),
    /// The piece on this cell is turned over.
    Flipped(usize),
}

#[derive(Clone, Debug)]
pub struct Draft<const S: usize> {
    board: Board<S>,
    /// The rules of the request, except that a coloured rim is always 0.
    rules: Rules,
    /// The piece on each cell, without the flaw.
    pub tiling: Vec<Piece<S>>,
    /// For each cell: whether its piece stays placed.
    pub is_hint: Vec<bool>,
    flaw: Option<Flaw>,
}

impl<const S: usize> Draft<S> {
    pub fn new(&Request { board, rules, .. }: &Request<S>) -> Self {
        let rules =
            Rules { rim: rules.rim.colour().map_or(Rim::Free, |_| Rim::Colour(0)), ..rules };
        Self { board, rules, tiling: Vec::new(), is_hint: Vec::new(), flaw: None }
    }

    /// Fills the board anew, and draws each edge on its own.
    pub fn plant(&mut self, request: &Request<S>, random: &mut Random) {
        // Local copies stay in registers, which makes a stream of small problems quicker.
        let (local_request, mut local_random) = (*request, random.clone());
        self.fill(|_, edge| edge.draw(&local_request, &mut local_random));
        *random = local_random;
        self.choose_hints(request.hints, random);
    }

    /// Fills the board anew, so that it shows a pattern.
    pub fn paint(&mut self, pattern: Pattern, request: &Request<S>, random: &mut Random) {
        let painter = Painter::new(pattern, self.board, random);
        self.fill(|Face { cell, side }, edge| {
            painter.value(cell, side, edge.palette(request), random)
        });
        self.choose_hints(request.hints, random);
    }

    /// Replaces the pieces by others that come from no board.
    pub fn mix(&mut self, mix: Mix, request: &Request<S>, random: &mut Random) {
        self.tiling.resize(self.board.cells(), [0; S]);
        mix.draw(&mut self.tiling, request.values, random);
        self.choose_hints(0, random);
    }

    /// A draft with evenly spread values, and the flaw that its kind calls for.
    pub fn even(request: &Request<S>, random: &mut Random) -> Self {
        let mut draft = Self::new(request);
        let mut deck = EvenDeck::new(request, random);
        draft.fill(|_, edge| deck.deal(edge));
        draft.choose_hints(request.hints, random);
        draft.choose_flaw(request.kind, random);
        draft
    }

    /// Fills the board with matching pieces, and calls `value_of` once for each edge.
    fn fill(&mut self, mut value_of: impl FnMut(Face, Edge) -> Value) {
        self.tiling.resize(self.board.cells(), [0; S]);
        let (tiling, rules) = (&mut self.tiling[..], self.rules);
        for (cell, neighbours) in self.board.cells_with_neighbours() {
            tiling[cell] = std::array::from_fn(|side| match neighbours[side] {
                Some(other) if other < cell => rules.mate(tiling[other][Board::<S>::facing(side)]),
                _ => value_of(Face { cell, side }, Edge::at(&neighbours, side, rules.rim)),
            });
        }
    }

    fn choose_hints(&mut self, hints: usize, random: &mut Random) {
        self.is_hint.clear();
        self.is_hint.extend((0..self.board.cells()).map(|cell| cell < hints));
        if hints > 0 {
            random.shuffle(&mut self.is_hint);
        }
    }

    /// Forgets the planted solution. The hints still agree with each other and with the rim.
    pub fn redraw_all_but_hints(&mut self, request: &Request<S>, random: &mut Random) {
        let cells = self.board.cells_with_neighbours();
        for (cell, around) in cells.filter(|&(cell, _)| !self.is_hint[cell]) {
            self.tiling[cell] = std::array::from_fn(|side| {
                Edge::at(&around, side, self.rules.rim).draw(request, random)
            });
        }
    }

    pub fn choose_flaw(&mut self, kind: Kind, random: &mut Random) {
        let is_loose = |cell: usize| !self.is_hint[cell];
        self.flaw = match kind {
            Kind::Unsolvable => Some(Flaw::Exchanged(self.two_faces(is_loose, random))),
            Kind::Mirror => {
                Some(Flaw::Flipped(self.random_face(|face| is_loose(face.cell), random).cell))
            }
            _ => None,
        };
    }

    /// Exchanges the values of two edges, on both of their sides: the board stays a solution.
    pub fn exchange_edges(&mut self, random: &mut Random) {
        let faces = self.two_faces(|_| true, random);
        let values = faces.map(|Face { cell, side }| self.tiling[cell][side]);
        self.set_edge(faces[0], values[1]);
        self.set_edge(faces[1], values[0]);
    }

    /// Gives a face a new value, and the face that touches it the matching one.
    pub fn set_edge(&mut self, Face { cell, side }: Face, value: Value) {
        self.tiling[cell][side] = value;
        if let Some(other) = self.board.neighbours(cell)[side] {
            self.tiling[other][Board::<S>::facing(side)] = self.rules.mate(value);
        }
    }

    pub fn edge(&self, face: Face) -> Edge {
        Edge::at(&self.board.neighbours(face.cell), face.side, self.rules.rim)
    }

    /// Two random faces that may trade values, on allowed cells. The same face may come twice.
    fn two_faces(&self, allows: impl Fn(usize) -> bool, random: &mut Random) -> [Face; 2] {
        let edge = |face| self.edge(face);
        let first = self.random_face(|face| allows(face.cell) && edge(face) != Edge::Rim, random);
        // Where nothing turns, each side has its own count of values.
        let keeps_counts = |face: Face| {
            edge(face).trades_with(edge(first)) && (self.rules.turns || face.side == first.side)
        };
        [first, self.random_face(|face| allows(face.cell) && keeps_counts(face), random)]
    }

    fn random_face(&self, suits: impl Fn(Face) -> bool, random: &mut Random) -> Face {
        loop {
            let face = Face { cell: random.below(self.board.cells()), side: random.below(S) };
            if suits(face) {
                return face;
            }
        }
    }

    /// The piece cut from a cell, flaw included.
    #[inline(always)]
    fn piece(&self, cell: usize) -> Piece<S> {
        let mut piece = self.tiling[cell];
        match self.flaw {
            Some(Flaw::Flipped(flipped)) if flipped == cell => piece.reverse(),
            Some(Flaw::Exchanged([first, second])) => {
                for (to, from) in [(first, second), (second, first)] {
                    if to.cell == cell {
                        piece[to.side] = self.tiling[from.cell][from.side];
                    }
                }
            }
            _ => {}
        }
        piece
    }

    /// Whether the flaw is harmless: every piece still fits the cell that it was cut from. For
    /// example, a pyramid's corner piece still fits after a flip.
    pub fn is_intact(&self) -> bool {
        (0..self.board.cells()).all(|cell| {
            let around = self.board.neighbours(cell);
            self.rules.poses(self.piece(cell)).any(|(_, piece)| {
                let agrees = |side: usize| piece[side] == self.tiling[cell][side];
                (0..S).all(|side| {
                    agrees(side) || Edge::at(&around, side, self.rules.rim) == Edge::Free
                })
            })
        })
    }

    /// The puzzle with its pieces in cell order.
    pub fn puzzle(&self) -> Puzzle<S> {
        let cells = 0..self.board.cells();
        let hints = cells.clone().filter(|&cell| self.is_hint[cell]);
        let placed = hints.map(|cell| Placement { piece: cell, cell }).collect();
        let pieces = cells.map(|cell| self.piece(cell)).collect();
        Puzzle { placed, rules: self.rules, ..Puzzle::new(self.board, pieces) }
    }

    /// Writes the puzzle with its pieces shuffled and, but for the hints, turned as the rules allow.
    pub fn scatter(&self, random: &mut Random, order: &mut Vec<u32>, puzzle: &mut Puzzle<S>) {
        order.clear();
        order.extend(0..self.board.cells() as u32);
        random.shuffle(order);
        puzzle.pieces.clear();
        puzzle.placed.clear();
        for (piece, cell) in order.iter().map(|&cell| cell as usize).enumerate() {
            let turn = if self.is_hint[cell] {
                puzzle.placed.push(Placement { piece, cell });
                0
            } else if self.rules.turns {
                random.below(S)
            } else {
                0
            };
            puzzle.pieces.push(turned(self.piece(cell), turn));
        }
    }
}
