//! A pyramid's lookahead: the ways to fill the *ring*, which is the empty cells that touch a filled
//! one at a corner.
//!
//! The ways are counted by dynamic programming. Each cell tells the next how many ways end in each
//! token, and each way is weighted by what it would add to the score. The count may use a piece
//! twice, but not on two cells that touch.
//!
//! Many cells of a ring have no known side, so every piece must be tried on them. That takes no
//! branch, so several states are counted at once, one in each lane of a vector.

mod links;

use std::array::from_fn;
use std::ops::Range;

use links::{Link, Role};

use super::chains::Across;
use super::log_score::{DEAD, Score, logarithm_of, score_of_ratio};
use super::residual::Residual;
use super::score::Scores;
use super::states::{Counter, HELD, SPARE, State, States, ones};
use crate::numeric::exp;
use crate::order::Side;

/// A state with a ring costs about as much as this many without.
pub const COST: usize = 4;
const MAX_TOKENS: usize = 64;
const MIN_CELLS: usize = 12;
/// A ring is counted once two pieces fit three known sides in no more ways than this, on average.
const MAX_BRANCHING: f64 = 2.5;
/// How many times a piece is tried on a cell for the price of a node.
const TRIALS_PER_NODE: usize = 48;
/// The counts are scaled back towards 1 after this many links, so that they stay within an `f32`.
const LINKS_PER_RESCALING: usize = 4;
const LANES: usize = 8;
/// The remainders by 3 of the sums of two sides.
const MOD_3: [usize; 5] = [0, 1, 2, 0, 1];

/// One number for each of the states that are counted together.
type Lanes = [f32; LANES];

#[derive(Clone, Copy)]
#[repr(align(32))]
struct ByToken([Lanes; MAX_TOKENS]);

const ZEROS: ByToken = ByToken([[0.0; LANES]; MAX_TOKENS]);
static ONES: ByToken = ByToken([[1.0; LANES]; MAX_TOKENS]);

/// Whether the ring is worth its cost with so many cells left. While each way to fill a hexagon
/// leads to several for the next, all rings are much alike.
pub fn is_worthwhile<const S: usize>(residual: &Residual<S>, cells_left: usize) -> bool {
    let (faces, tokens) = ((S * cells_left) as f64, residual.tokens());
    S == 3
        && tokens <= MAX_TOKENS
        && cells_left >= MIN_CELLS
        && faces * faces <= MAX_BRANCHING * (tokens as f64).powi(3)
}

/// What a face adds to the score, as a factor on the number of ways.
#[derive(Clone)]
struct Factors {
    /// The factor for using a face, indexed by the held faces of its token.
    using: Vec<f32>,
    /// The further factors for opening an edge and for lying on a free side, indexed by the spare
    /// faces of the token.
    opening: Vec<f32>,
    freeing: Vec<f32>,
}

/// The weight of a face of each token, for each [`Role`] of its side.
#[derive(Clone)]
struct Weights {
    known: ByToken,
    opened: ByToken,
    free: ByToken,
    shared: ByToken,
}

/// The two sets of [`Piece::shown`]. A link on which every piece is tried writes the dense one.
/// A link with a known side writes the sparse one, whose other entries are zero.
const DENSE: usize = 0;
const SPARSE: usize = 1;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Piece {
    /// In each lane, 1 while the piece is unused, otherwise 0.
    is_unused: Lanes,
    /// For each face, the ways in which this piece lay on the previous link and showed that face to
    /// the present one.
    shown: [[Lanes; 3]; 2],
    faces: [u8; 3],
    /// One of the piece's choices, and how many pieces of its kind come before it.
    choice: usize,
    copy: usize,
}

/// A face of a piece: the piece's index, and the side.
type Face = (u16, u8);

#[derive(Clone)]
pub struct Ring<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    /// The links of all chains, end to end.
    links: Vec<Link>,
    factors: Factors,
    nodes_per_state: usize,
    pieces: Vec<Piece>,
    /// The pieces that are not the first of their kind.
    later_copies: Vec<usize>,
    /// For each token, the faces that show it.
    faces_of: Vec<Vec<Face>>,
    /// The known sides of the links, each with the token that it asks for in each lane.
    wanted: Vec<(Side, [u32; LANES])>,
    /// Each lane's set of available choices, 32 bits at a time.
    available: Vec<[u32; LANES]>,
    /// The pieces that are unused in some lane.
    live: Vec<usize>,
    weights: Box<Weights>,
    /// The faces whose entry in the sparse set is not zero, and the values for the next link.
    sparse_faces: Vec<Face>,
    next_sparse: Vec<(Face, Lanes)>,
    /// Working memory: the ways before and after a link, and the weights of a known side.
    tables: Box<[ByToken; 3]>,
}

impl<'a, const S: usize> Ring<'a, S> {
    /// The ring once `depth` steps are filled.
    pub fn new(
        residual: &'a Residual<'a, S>,
        across: &[[Option<Across>; S]],
        depth: usize,
        scores: &Scores,
    ) -> Self {
        let (mut pieces, mut faces_of) = (Vec::new(), vec![Vec::new(); residual.tokens()]);
        for (kind, turns) in residual.kinds.iter().zip(residual.candidates.turns_of) {
            let (faces, choice) = (from_fn(|side| kind.faces[side] as u8), turns[0] as usize);
            for copy in 0..kind.count as usize {
                for (side, &token) in (0..).zip(&faces) {
                    faces_of[usize::from(token)].push((pieces.len() as u16, side));
                }
                let (is_unused, shown) = Default::default();
                pieces.push(Piece { is_unused, shown, faces, choice, copy });
            }
        }
        let (links, known) = links::of(residual, across, depth);
        let trials = (links.len() + LANES) * (across.len() - depth + residual.tokens());
        Self {
            residual,
            links,
            factors: Factors::new(scores),
            nodes_per_state: 1 + trials / TRIALS_PER_NODE,
            later_copies: (0..pieces.len()).filter(|&piece| pieces[piece].copy > 0).collect(),
            live: vec![0; pieces.len()],
            pieces,
            faces_of,
            wanted: known.into_iter().map(|side| (side, [0; LANES])).collect(),
            available: vec![[0; LANES]; 2 * residual.candidates.choices.len().div_ceil(64)],
            weights: Box::new(Weights { known: ZEROS, opened: ZEROS, free: ZEROS, shared: ZEROS }),
            sparse_faces: Vec::new(),
            next_sparse: Vec::new(),
            tables: Box::new([ZEROS; 3]),
        }
    }

    /// Replaces the lookahead in the headers of some states. Returns the nodes spent.
    #[inline(always)]
    pub fn rescore<C: Counter>(&mut self, states: &mut States<C>, range: Range<usize>) -> usize {
        for start in range.clone().step_by(LANES) {
            let batch = start..range.end.min(start + LANES);
            for lane in 0..LANES {
                self.load(lane, &states.state((start + lane).min(batch.end - 1)));
            }
            let live = self.find_live_pieces();
            for (header, ways) in states.headers[batch].iter_mut().zip(self.count(live)) {
                let lookahead = if ways > 0.0 { score_of_ratio(ways) } else { 2 * DEAD };
                header.score += lookahead - std::mem::replace(&mut header.lookahead, lookahead);
            }
        }
        range.len() * self.nodes_per_state
    }

    /// Puts a state in one lane.
    #[inline(always)]
    fn load<C: Counter>(&mut self, lane: usize, state: &State<C>) {
        let Factors { using, opening, freeing } = &self.factors;
        let (using, opening, freeing) = (&using[..], &opening[..], &freeing[..]);
        let Weights { known, opened, free, shared } = &mut *self.weights;
        for (token, tally) in state.tallies.iter().enumerate().take(MAX_TOKENS) {
            let (held, spare) = (tally[HELD].get(), tally[SPARE].get());
            let one_face = C::look_up(using, held);
            let one_edge = one_face * C::look_up(opening, spare);
            known.0[token][lane] = one_face;
            opened.0[token][lane] = one_edge;
            free.0[token][lane] = one_face * C::look_up(freeing, spare);
            shared.0[token][lane] = one_edge * C::look_up(using, held.saturating_sub(1));
        }
        for (side, tokens) in &mut self.wanted {
            tokens[lane] = match *side {
                Side::Known(slot) => state.slots[usize::from(slot)].get() as u32,
                Side::Fixed(token) => token.into(),
                Side::Opened(_) | Side::Free => unreachable!("a known side is constrained"),
            };
        }
        for ([low, high], &word) in
            self.available.as_chunks_mut().0.iter_mut().zip(&*state.available)
        {
            (low[lane], high[lane]) = (word as u32, (word >> 32) as u32);
        }
        for &index in &self.later_copies {
            let piece = &mut self.pieces[index];
            let is_unused = state.has(piece.choice)
                && piece.copy < state.copies(&self.residual.infos[piece.choice]);
            piece.is_unused[lane] = f32::from(u8::from(is_unused));
        }
    }

    /// Marks the unused pieces in every lane. Lists them in `live`, and returns how many there are.
    #[inline(always)]
    fn find_live_pieces(&mut self) -> usize {
        let mut live = 0;
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            let (words, bit) = (self.available[piece.choice / 32], 1 << (piece.choice % 32));
            if piece.copy == 0 {
                piece.is_unused = from_fn(|lane| if words[lane] & bit == 0 { 0.0 } else { 1.0 });
            }
            self.live[live] = index;
            live += usize::from(words.iter().fold(0, |any, word| any | word & bit) != 0);
        }
        live
    }

    /// Returns the weighted number of ways to fill the ring in each lane.
    #[inline(always)]
    fn count(&mut self, live: usize) -> [f64; LANES] {
        let Self { pieces, weights, wanted, sparse_faces, next_sparse, .. } = self;
        let (pieces, live) = (&mut pieces[..], &self.live[..live]);
        let tokens = self.residual.tokens().min(MAX_TOKENS);
        let [ways, onward, known] = &mut *self.tables;
        let (mut ways, mut onward) = (ways, onward);
        // The ways are multiplied by `scale` to keep them near 1, and `product` makes up for that.
        let (mut product, mut scale, mut earlier_set) = ([1.0; LANES], [1.0; LANES], SPARSE);
        for (index, link) in self.links.iter().enumerate() {
            let is_first = link.entry != Role::Shared;
            if is_first {
                clear_sparse_set(pieces, sparse_faces);
                earlier_set = SPARSE;
            }
            onward.0[..tokens].fill([0.0; LANES]);
            let step = Step {
                ways: if is_first { &ONES } else { ways },
                entry: weights.of(link.entry, wanted, tokens, known),
                scale,
                earlier_set,
            };
            if let Role::Known(side) = link.third {
                // Only the pieces that have the wanted token need be tried. States that are counted
                // together are close relatives, so they want few different tokens.
                let wanted = wanted[side].1;
                for token in ones(wanted.iter().fold(0, |set, token| set | 1 << (token % 64))) {
                    let third = times(only_where(wanted, token, weights.known.0[token]), scale);
                    for &(piece, side) in &self.faces_of[token] {
                        let exit = MOD_3[usize::from(side) + link.entry_after_exit];
                        let inward = MOD_3[exit + link.entry_after_exit];
                        let entry = &pieces[usize::from(piece)];
                        let count = step.ways_through(entry, inward, times(third, entry.is_unused));
                        add(&mut onward.0[at(entry.faces[exit])], count);
                        next_sparse.push(((piece, exit as u8), count));
                    }
                }
                clear_sparse_set(pieces, sparse_faces);
                for ((piece, side), count) in next_sparse.drain(..) {
                    pieces[usize::from(piece)].shown[SPARSE][usize::from(side)] = count;
                    sparse_faces.push((piece, side));
                }
                earlier_set = SPARSE;
            } else {
                let third = if link.third == Role::Free { &weights.free } else { &weights.opened };
                match link.entry_after_exit {
                    1 => step.try_all::<1>(pieces, live, third, onward),
                    _ => step.try_all::<2>(pieces, live, third, onward),
                }
                earlier_set = DENSE;
            }
            scale = [1.0; LANES];
            let is_last = link.exit != Role::Shared;
            if is_last || (index + 1) % LINKS_PER_RESCALING == 0 {
                let exit =
                    if is_last { weights.of(link.exit, wanted, tokens, known) } else { &ONES };
                let mut total = [0.0; LANES];
                (0..tokens)
                    .for_each(|token| add(&mut total, times(onward.0[token], exit.0[token])));
                product = from_fn(|lane| product[lane] * f64::from(total[lane]));
                if !is_last {
                    scale = total.map(|total| 1.0 / (total + 1e-20));
                }
            }
            std::mem::swap(&mut ways, &mut onward);
        }
        product
    }
}

impl Factors {
    fn new(scores: &Scores) -> Self {
        let factor = |score: Score| exp(logarithm_of(score)) as f32;
        let spending = |faces: usize| {
            let splits = &*scores.splits;
            let change = move |spare: usize| match spare.checked_sub(faces) {
                Some(left) if left >= scores.credit && spare < scores.counts => {
                    factor(splits[left].wrapping_sub(splits[spare]))
                }
                _ => 0.0,
            };
            (0..splits.len()).map(change).collect()
        };
        let mut using: Vec<f32> =
            scores.ln[..scores.counts].iter().map(|&ln| factor(-ln)).collect();
        using.resize(scores.ln.len(), 0.0);
        Self { using, opening: spending(2), freeing: spending(1) }
    }
}

impl Weights {
    /// The weights for a side. Those of a known side are written to `scratch`.
    #[inline(always)]
    fn of<'w>(
        &'w self,
        role: Role,
        wanted: &[(Side, [u32; LANES])],
        tokens: usize,
        scratch: &'w mut ByToken,
    ) -> &'w ByToken {
        match role {
            Role::Opened => &self.opened,
            Role::Free => &self.free,
            Role::Shared => &self.shared,
            Role::Known(side) => {
                for token in 0..tokens {
                    scratch.0[token] = only_where(wanted[side].1, token, self.known.0[token]);
                }
                scratch
            }
        }
    }
}

/// What the count of one link reads.
struct Step<'a> {
    /// The ways up to the previous link that end in each token.
    ways: &'a ByToken,
    /// The weights of the side towards the previous link.
    entry: &'a ByToken,
    scale: Lanes,
    /// Which set of [`Piece::shown`] the previous link wrote.
    earlier_set: usize,
}

impl Step<'_> {
    /// The ways in which a piece follows another piece, with its side `inward` towards that one.
    #[inline(always)]
    fn ways_through(&self, piece: &Piece, inward: usize, weight: Lanes) -> Lanes {
        let (token, own) = (at(piece.faces[inward]), piece.shown[self.earlier_set % 2][inward]);
        let (ways, entry) = (self.ways.0[token], self.entry.0[token]);
        from_fn(|lane| (ways[lane] - own[lane]) * entry[lane] * weight[lane])
    }

    /// Tries every live piece in every turn, on a link whose entry is `ENTRY` sides after its exit.
    #[inline(always)]
    fn try_all<const ENTRY: usize>(
        &self,
        pieces: &mut [Piece],
        live: &[usize],
        third: &ByToken,
        onward: &mut ByToken,
    ) {
        for &index in live {
            let piece = &mut pieces[index];
            let (faces, weight) = (piece.faces, times(piece.is_unused, self.scale));
            let mut counts = [[0.0; LANES]; 3];
            for (exit, count) in counts.iter_mut().enumerate() {
                let weight = times(third.0[at(faces[(exit + 2 * ENTRY) % 3])], weight);
                *count = self.ways_through(piece, (exit + ENTRY) % 3, weight);
            }
            piece.shown[DENSE] = counts;
            for exit in 0..3 {
                add(&mut onward.0[at(faces[exit])], counts[exit]);
            }
        }
    }
}

#[inline(always)]
fn clear_sparse_set(pieces: &mut [Piece], faces: &mut Vec<Face>) {
    for (piece, side) in faces.drain(..) {
        pieces[usize::from(piece)].shown[SPARSE][usize::from(side)] = [0.0; LANES];
    }
}

/// Keeps the values of the lanes that want this token, and zeroes the others.
#[inline(always)]
fn only_where(wanted: [u32; LANES], token: usize, values: Lanes) -> Lanes {
    from_fn(|lane| if wanted[lane] == token as u32 { values[lane] } else { 0.0 })
}

#[inline(always)]
fn add(sum: &mut Lanes, term: Lanes) {
    *sum = from_fn(|lane| sum[lane] + term[lane]);
}

#[inline(always)]
fn times(one: Lanes, other: Lanes) -> Lanes {
    from_fn(|lane| one[lane] * other[lane])
}

/// The index of a token in a [`ByToken`]. The remainder spares a bounds check.
#[inline(always)]
fn at(token: u8) -> usize {
    usize::from(token) % MAX_TOKENS
}
