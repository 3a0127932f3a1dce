//! The types of edge on a board, and the values that each may take.

use std::ops::Range;

use super::Request;
use puzzle::random::Random;
use puzzle::{Rim, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// On a rim that has a colour. Its value in a draft is always 0.
    Rim,
    /// On a free rim.
    Free,
    /// Between two pieces of a grid's frame, unless the rim is free.
    Frame,
    /// Between any other two pieces.
    Inner,
}

impl Edge {
    /// The edge on one side of a cell with these neighbours.
    #[inline]
    pub fn at<const S: usize>(neighbours: &[Option<usize>; S], side: usize, rim: Rim) -> Self {
        let is_outside = |side: usize| neighbours[side % S].is_none();
        let is_along_rim = is_outside(side + 1) || is_outside(side + S - 1);
        match (rim == Rim::Free, is_outside(side)) {
            (true, true) => Self::Free,
            (false, true) => Self::Rim,
            (false, false) if S == 4 && is_along_rim => Self::Frame,
            (_, false) => Self::Inner,
        }
    }

    /// Whether values may move between the two edges without changing what the frame holds.
    pub fn trades_with(self, other: Self) -> bool {
        self != Self::Rim && other != Self::Rim && (self == Self::Frame) == (other == Self::Frame)
    }

    /// The values that the edge may take. Rim colours come first, as in the public piece lists.
    #[inline]
    pub fn palette<const S: usize>(self, request: &Request<S>) -> Range<Value> {
        let [rim_colours, values] =
            [request.rim_colours, request.values].map(|count| (count * request.halves()) as Value);
        // With halves, 0 is a blank face and no picture.
        let skips_zero = request.rules.rim != Rim::Free || request.rules.halves;
        let first = if skips_zero { 1 + rim_colours } else { 0 };
        match self {
            Self::Rim => 0..1,
            Self::Frame if rim_colours > 0 => 1..first,
            _ => first..first + values,
        }
    }

    #[inline]
    pub fn draw<const S: usize>(self, request: &Request<S>, random: &mut Random) -> Value {
        let palette = self.palette(request);
        palette.start + random.below(palette.len()) as Value
    }
}

/// One value for each edge of a board, every value about equally often. Such a board has far
/// fewer solutions than one drawn edge by edge, and a far smaller search tree.
pub struct EvenDeck {
    inner: Vec<Value>,
    /// The values for the free edges if the rim is free, and otherwise for the edges of the frame.
    outer: Vec<Value>,
}

impl EvenDeck {
    pub fn new<const S: usize>(request: &Request<S>, random: &mut Random) -> Self {
        let (board, rim) = (request.board, request.rules.rim);
        let faces = |edge| {
            let cells = (0..board.cells()).map(|cell| board.neighbours(cell));
            cells
                .map(|around| (0..S).filter(|&side| Edge::at(&around, side, rim) == edge).count())
                .sum()
        };
        let [inner, frame, free]: [usize; 3] = [Edge::Inner, Edge::Frame, Edge::Free].map(faces);
        let inner_values = shuffled_palette(Edge::Inner, request, random);
        let outer_values = if request.rim_colours > 0 {
            shuffled_palette(Edge::Frame, request, random)
        } else {
            // Dealing from the other end favours the values that the inner edges got least of.
            inner_values.iter().rev().copied().collect()
        };
        Self {
            inner: shuffled_deck(&inner_values, inner / 2, random),
            outer: shuffled_deck(&outer_values, free + frame / 2, random),
        }
    }

    pub fn deal(&mut self, edge: Edge) -> Value {
        let value = match edge {
            Edge::Rim => Some(0),
            Edge::Inner => self.inner.pop(),
            Edge::Free | Edge::Frame => self.outer.pop(),
        };
        value.expect("the deck holds a value for each edge")
    }
}

/// The edge's values in random order. At most one value is kept for every two faces of the board,
/// because with more, counting alone would settle a small puzzle.
fn shuffled_palette<const S: usize>(
    edge: Edge,
    request: &Request<S>,
    random: &mut Random,
) -> Vec<Value> {
    let mut values: Vec<Value> = edge.palette(request).collect();
    random.shuffle(&mut values);
    values.truncate((S * request.board.cells()).div_ceil(2));
    values
}

/// `count` values in random order, which use each of `values` about equally often.
fn shuffled_deck(values: &[Value], count: usize, random: &mut Random) -> Vec<Value> {
    let mut deck: Vec<Value> = values.iter().copied().cycle().take(count).collect();
    random.shuffle(&mut deck);
    deck
}
