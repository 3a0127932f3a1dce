//! A pyramid's lookahead: the ways to fill the *ring*, the empty cells that touch a filled one at
//! a corner.
//!
//! Each cell tells the next how many ways end in each token, and each way is weighted by what it
//! would add to the score. A piece may be counted twice, but not on two cells that touch.
//!
//! Most cells of a ring have no known side, so nearly every piece must be tried on them. That takes
//! no branch, and serves several states at once, one in each lane of a vector.

mod links;

use std::array::from_fn;
use std::ops::Range;

use links::{Link, Role};

use super::chains::Across;
use super::residual::Residual;
use super::score::{DEAD, Score, Scores, logarithm_of, score_of};
use super::states::{HELD, SPARE, Small, State, States};
use crate::numeric::exp;
use crate::order::Side;

/// A state with a ring costs about as much as so many without.
pub const COST: usize = 4;
const MAX_TOKENS: usize = 64;
const MIN_CELLS: usize = 12;
/// The most ways to lay two pieces against three known sides.
const MAX_BRANCHING: f64 = 2.5;
/// How many times a piece is tried on a cell for the price of a node.
const TRIALS_A_NODE: usize = 48;
const LANES: usize = 8;

type Lanes = [f32; LANES];

#[derive(Clone, Copy)]
#[repr(align(32))]
struct ByToken([Lanes; MAX_TOKENS]);

const ZEROS: ByToken = ByToken([[0.0; LANES]; MAX_TOKENS]);

/// Whether the ring is worth its cost with so many cells left. While each way to fill a hexagon
/// leads to several for the next, all rings are much alike.
pub fn pays<const S: usize>(residual: &Residual<S>, cells_left: usize) -> bool {
    let (faces, tokens) = ((S * cells_left) as f64, residual.tokens());
    S == 3
        && tokens <= MAX_TOKENS
        && cells_left >= MIN_CELLS
        && faces * faces <= MAX_BRANCHING * (tokens as f64).powi(3)
}

/// What a face adds to the score, as a factor, by the counts of its token.
#[derive(Clone)]
struct Factors {
    by_held: Vec<f32>,
    opening: Vec<f32>,
    freeing: Vec<f32>,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Piece {
    /// 1 if it is still to lay, else 0.
    is_left: Lanes,
    /// By face: the ways in which the link before showed it to the present one.
    shown: [Lanes; 3],
    faces: [u8; 3],
}

#[derive(Clone)]
pub struct Ring<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    /// Chain after chain.
    links: Vec<Link>,
    factors: Factors,
    /// What a state costs.
    nodes: usize,
    /// The known sides of the links, and the token that each asks for.
    wanted: Vec<(Side, [u32; LANES])>,
    /// For each piece: one of its choices, and how many of its kind come before it.
    origins: Vec<(usize, usize)>,
    pieces: Vec<Piece>,
    /// Those that some state has left.
    live: Vec<Piece>,
    /// The weight of a face that is known, opened, free or shared by two links.
    weights: Box<[ByToken; 4]>,
}

impl<'a, const S: usize> Ring<'a, S> {
    /// The ring once so many steps are filled.
    pub fn new(
        residual: &'a Residual<'a, S>,
        across: &[[Option<Across>; S]],
        depth: usize,
        scores: &Scores,
    ) -> Self {
        let factor = |score: Score| exp(logarithm_of(score)) as f32;
        let spending = |faces: usize| {
            let splits = &*scores.splits;
            let change = move |spare: usize| match spare.checked_sub(faces) {
                Some(left) if left >= scores.credit => {
                    factor(splits[left].wrapping_sub(splits[spare]))
                }
                _ => 0.0,
            };
            (0..splits.len()).map(change).collect()
        };
        let by_held = scores.ln.iter().map(|&ln| factor(-ln)).collect();
        let (mut origins, mut pieces) = (Vec::new(), Vec::new());
        for (choice, candidate) in residual.candidates.choices.iter().enumerate() {
            if residual.takings[choice].turns.iter().all(|&other| other as usize >= choice) {
                let faces = from_fn(|side| candidate.faces[side] as u8);
                for copy in 0..residual.kinds[candidate.kind as usize].count as usize {
                    origins.push((choice, copy));
                    pieces.push(Piece { is_left: [0.0; LANES], shown: [[0.0; LANES]; 3], faces });
                }
            }
        }
        let (links, known) = links::of(residual, across, depth);
        let trials = (links.len() + LANES) * (across.len() - depth + residual.tokens());
        Self {
            residual,
            links,
            factors: Factors { by_held, opening: spending(2), freeing: spending(1) },
            nodes: 1 + trials / TRIALS_A_NODE,
            wanted: known.into_iter().map(|side| (side, [0; LANES])).collect(),
            origins,
            live: pieces.clone(),
            pieces,
            weights: Box::new([ZEROS; 4]),
        }
    }

    /// Replaces the lookahead in the marks of some states. Returns the nodes spent.
    #[inline(always)]
    pub fn mark<C: Small>(&mut self, states: &mut States<C>, range: Range<usize>) -> usize {
        for start in range.clone().step_by(LANES) {
            let batch = start..range.end.min(start + LANES);
            for lane in 0..LANES {
                self.load(lane, &states.state((start + lane).min(batch.end - 1)));
            }
            for (mark, ways) in states.marks[batch].iter_mut().zip(self.count()) {
                let lookahead = if ways > 0.0 { logarithm(ways) } else { 2 * DEAD };
                mark.score += lookahead - std::mem::replace(&mut mark.lookahead, lookahead);
            }
        }
        range.len() * self.nodes
    }

    #[inline(always)]
    fn load<C: Small>(&mut self, lane: usize, state: &State<C>) {
        let Factors { by_held, opening, freeing } = &self.factors;
        let [known, opened, free, shared] = &mut *self.weights;
        for (token, tally) in state.tallies.iter().enumerate().take(MAX_TOKENS) {
            let (held, spare) = (tally[HELD].get(), tally[SPARE].get());
            let (one, edge) = (by_held[held], by_held[held] * opening[spare]);
            let other = by_held[held.saturating_sub(1)];
            free.0[token][lane] = one * freeing[spare];
            known.0[token][lane] = one;
            opened.0[token][lane] = edge;
            shared.0[token][lane] = edge * other;
        }
        for (side, tokens) in &mut self.wanted {
            tokens[lane] = state.token_on(*side).into();
        }
        for (piece, &(choice, copy)) in self.pieces.iter_mut().zip(&self.origins) {
            let is_left = state.has(choice)
                & (copy == 0 || copy < state.copies(&self.residual.takings[choice]));
            piece.is_left[lane] = f32::from(u8::from(is_left));
        }
    }

    #[inline(always)]
    fn count(&mut self) -> [f64; LANES] {
        let (mut live, tokens) = (0, self.residual.tokens().min(MAX_TOKENS));
        for piece in &self.pieces {
            self.live[live] = *piece;
            live += usize::from(piece.is_left.iter().fold(0, |any, it| any | it.to_bits()) != 0);
        }
        let [mut ways, mut onward, mut entry, mut third] = [ZEROS; 4];
        let (mut ways, mut onward) = (&mut ways, &mut onward);
        // The ways are kept near 1, and `product` takes up the rest.
        let (mut product, mut scale) = ([1.0; LANES], [1.0; LANES]);
        for link in &self.links {
            if link.entry != Role::Shared {
                ways.0[..tokens].fill([1.0; LANES]);
                self.live[..live].iter_mut().for_each(|piece| piece.shown = [[0.0; LANES]; 3]);
                scale = [1.0; LANES];
            }
            for token in 0..tokens {
                entry.0[token] = times(self.weight(link.entry, token), scale);
                third.0[token] = self.weight(link.third, token);
                onward.0[token] = [0.0; LANES];
            }
            let tables = [&*ways, &entry, &third];
            match link.entry_after_exit {
                1 => pass::<1>(&mut self.live[..live], tables, onward),
                _ => pass::<2>(&mut self.live[..live], tables, onward),
            }
            let mut total = [0.0; LANES];
            for token in 0..tokens {
                let ways = match link.exit {
                    Role::Shared => onward.0[token],
                    role => times(onward.0[token], self.weight(role, token)),
                };
                total = plus(total, ways);
            }
            for lane in 0..LANES {
                product[lane] *= f64::from(total[lane]);
                scale[lane] = 1.0 / (total[lane] + 1e-20);
            }
            std::mem::swap(&mut ways, &mut onward);
        }
        product
    }

    #[inline(always)]
    fn weight(&self, role: Role, token: usize) -> Lanes {
        let [known, opened, free, shared] = &*self.weights;
        match role {
            Role::Known(index) => {
                let (mut weights, wanted) = (known.0[token], self.wanted[index].1);
                for lane in 0..LANES {
                    weights[lane] = if wanted[lane] == token as u32 { weights[lane] } else { 0.0 };
                }
                weights
            }
            Role::Opened => opened.0[token],
            Role::Free => free.0[token],
            Role::Shared => shared.0[token],
        }
    }
}

/// Tries every piece in every turn on a cell whose entry is so many sides after its exit.
#[inline(always)]
fn pass<const ENTRY: usize>(
    pieces: &mut [Piece],
    [ways, entry, third]: [&ByToken; 3],
    onward: &mut ByToken,
) {
    for piece in pieces {
        let (faces, before) = (piece.faces, piece.shown);
        for exit in 0..3 {
            let (inward, other) = ((exit + ENTRY) % 3, (exit + 2 * ENTRY) % 3);
            let (token, beside) = (at(faces[inward]), at(faces[other]));
            let mut count = [0.0; LANES];
            for lane in 0..LANES {
                count[lane] = (ways.0[token][lane] - before[inward][lane])
                    * entry.0[token][lane]
                    * (third.0[beside][lane] * piece.is_left[lane]);
            }
            piece.shown[exit] = count;
            onward.0[at(faces[exit])] = plus(onward.0[at(faces[exit])], count);
        }
    }
}

#[inline(always)]
fn plus(mut one: Lanes, other: Lanes) -> Lanes {
    (0..LANES).for_each(|lane| one[lane] += other[lane]);
    one
}

#[inline(always)]
fn times(mut one: Lanes, other: Lanes) -> Lanes {
    (0..LANES).for_each(|lane| one[lane] *= other[lane]);
    one
}

#[inline(always)]
fn at(token: u8) -> usize {
    usize::from(token) % MAX_TOKENS
}

/// Within 0.06, from the bits of the number.
#[inline(always)]
fn logarithm(ratio: f64) -> Score {
    let bits = (ratio.to_bits() as i64 - 1f64.to_bits() as i64) >> 32;
    let score = bits * i64::from(score_of(std::f64::consts::LN_2));
    (score >> (f64::MANTISSA_DIGITS - 33)) as Score
}
