//! A puzzle in the making: a filled board, its hints, and perhaps one flaw.

use super::edges::{Edge, EvenDeck};
use super::structure::Painter;
use super::{Kind, Mix, Pattern, Request};
use puzzle::random::Random;
use puzzle::{Board, Piece, Placement, Puzzle, Rim, Rules, Value, turned};

#[derive(Clone, Copy, Debug)]
struct Face {
    cell: usize,
    side: usize,
}

/// The small change that makes a near miss. It never touches a hint.
#[derive(Clone, Copy, Debug)]
enum Flaw {
    Exchanged([Face; 2]),
    Flipped(usize),
}

#[derive(Clone, Debug)]
pub struct Draft<const S: usize> {
    board: Board<S>,
    /// Those of the request, but a rim that has a colour has 0.
    rules: Rules,
    tiling: Vec<Piece<S>>,
    is_hint: Vec<bool>,
    flaw: Option<Flaw>,
}

impl<const S: usize> Draft<S> {
    pub fn new(&Request { board, rules, .. }: &Request<S>) -> Self {
        let rules =
            Rules { rim: rules.rim.colour().map_or(Rim::Free, |_| Rim::Colour(0)), ..rules };
        Self { board, rules, tiling: Vec::new(), is_hint: Vec::new(), flaw: None }
    }

    /// Starts afresh, drawing each edge on its own.
    pub fn plant(&mut self, request: &Request<S>, random: &mut Random) {
        self.fill(|_, edge| edge.draw(request, random));
        self.choose_hints(request.hints, random);
    }

    /// Starts afresh, with a board that shows a pattern.
    pub fn paint(&mut self, pattern: Pattern, request: &Request<S>, random: &mut Random) {
        let painter = Painter::new(pattern, self.board, random);
        self.fill(|Face { cell, side }, edge| {
            painter.value(cell, side, edge.palette(request), random)
        });
        self.choose_hints(request.hints, random);
    }

    /// Starts afresh, with pieces that come from no board.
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

    /// Asks once for the value of each edge.
    fn fill(&mut self, mut value_of: impl FnMut(Face, Edge) -> Value) {
        self.tiling.clear();
        for cell in 0..self.board.cells() {
            let neighbours = self.board.neighbours(cell);
            let piece = std::array::from_fn(|side| match neighbours[side] {
                Some(other) if other < cell => self.tiling[other][Board::<S>::facing(side)],
                _ => value_of(Face { cell, side }, Edge::at(&neighbours, side, self.rules.rim)),
            });
            self.tiling.push(piece);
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
        for cell in (0..self.board.cells()).filter(|&cell| !self.is_hint[cell]) {
            let around = self.board.neighbours(cell);
            self.tiling[cell] = std::array::from_fn(|side| {
                Edge::at(&around, side, self.rules.rim).draw(request, random)
            });
        }
    }

    pub fn choose_flaw(&mut self, kind: Kind, random: &mut Random) {
        let is_loose = |cell: usize| !self.is_hint[cell];
        self.flaw = match kind {
            Kind::Unsolvable => Some(Flaw::Exchanged(self.two_faces(is_loose, random))),
            Kind::Mirror => Some(Flaw::Flipped(self.face(|face| is_loose(face.cell), random).cell)),
            _ => None,
        };
    }

    /// Exchanges the values of two edges, on both of their sides: the board stays a solution.
    pub fn exchange_edges(&mut self, random: &mut Random) {
        let faces = self.two_faces(|_| true, random);
        let values = faces.map(|Face { cell, side }| self.tiling[cell][side]);
        for (Face { cell, side }, value) in faces.into_iter().zip(turned(values, 1)) {
            self.tiling[cell][side] = value;
            if let Some(other) = self.board.neighbours(cell)[side] {
                self.tiling[other][Board::<S>::facing(side)] = value;
            }
        }
    }

    /// Two faces that may trade values, on allowed cells. They can be the same face.
    fn two_faces(&self, allows: impl Fn(usize) -> bool, random: &mut Random) -> [Face; 2] {
        let edge =
            |face: Face| Edge::at(&self.board.neighbours(face.cell), face.side, self.rules.rim);
        let first = self.face(|face| allows(face.cell) && edge(face) != Edge::Rim, random);
        // Where nothing turns, each side has its own count of values.
        let keeps_counts = |face: Face| {
            edge(face).trades_with(edge(first)) && (self.rules.turns || face.side == first.side)
        };
        [first, self.face(|face| allows(face.cell) && keeps_counts(face), random)]
    }

    fn face(&self, suits: impl Fn(Face) -> bool, random: &mut Random) -> Face {
        loop {
            let face = Face { cell: random.below(self.board.cells()), side: random.below(S) };
            if suits(face) {
                return face;
            }
        }
    }

    /// The piece cut from a cell, flaw included.
    #[inline]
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

    /// Whether every piece still fits the cell that it was cut from, as a flipped corner does.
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
