//! How promising a partial board is: the logarithm of its expected number of completions.
//!
//! Were the faces dealt to the pieces at random, that number would be, but for a common factor,
//!
//! ```text
//! product over tokens of  held! * H(spare)   /   product over kinds of  copies!
//! ```
//!
//! where `H(s)` weighs the ways to split `s` faces into edges and loose faces, and a loose face,
//! on the rim of a pyramid or in a mismatch, has weight `y`: `s H(s) = y H(s-1) + 2 H(s-2)`.
//! The product is largest when few tokens hold all the faces, so rare values are used up first.

use super::residual::Residual;
use super::states::{Packing, SPARE, Small, State, States};
use crate::numeric::{exp, ln};
use crate::{Arena, Stop};
use puzzle::random::Random;

/// A logarithm in fixed point.
pub type Score = i32;

const UNIT: f64 = 4096.0;
/// The first factors of each factorial are raised to this power. A beam has choice to spare at the
/// start and none at the end, so it gains by using rare values up sooner than the count asks.
const RARITY_EXPONENT: f64 = 1.25;
/// A beam that may mismatch has a way out at the end, and gains less: nothing on a pyramid.
const RARITY_EXPONENT_WITH_MISMATCHES: f64 = 1.12;
const RAISED_FACTORS: usize = 64;
/// The share of the free faces to come that a beam manages to put to use.
const TRUST: f64 = 0.4;
/// A ring sees which pieces the rim can take.
const TRUST_WITH_RING: f64 = 0.8;
/// The cost of each face that a board lacks, when it may have no mismatch.
const FATAL: Score = 1 << 25;
/// A board that scores no more than this cannot be finished.
pub const DEAD: Score = -FATAL / 2;
/// The share of a penalty that is charged in advance for each face that a board lacks.
const SHORTAGE_SHARE: f64 = 0.5;
/// The least weight of a loose face, without mismatches and with them.
const MIN_LOOSE: f64 = 0.02;
const MIN_LOOSE_WITH_MISMATCHES: f64 = 0.5;
/// The weight of a loose face when the rim is not trusted, and the most that it may have.
const WARY_LOOSE: f64 = 0.1;
const MAX_LOOSE: f64 = 50.0;
/// How far the seed moves the worth of a piece.
const NOISE: f64 = 0.05;
/// An optimiser's shards and attempts differ by little else, and must not repeat one search.
const NOISE_WITH_MISMATCHES: f64 = 0.3;
/// What a good child loses for each edge that it opens: at least ln 2, and more on a pyramid,
/// where the face might have been a free one.
const OPENING_LOSS_IN_GRID: f64 = 1.1;
const OPENING_LOSS_IN_PYRAMID: f64 = 1.3;
/// Where solutions are few, the child that leads to one need not look good.
const OPENING_LOSS_WITH_FEW_SOLUTIONS: f64 = 0.5;

/// What the beam may expect of the cells to come.
#[derive(Clone, Copy, Debug)]
pub struct Scoring {
    /// What a mismatch costs, as the logarithm of a number of completions. `None` forbids them.
    pub penalty: Option<f64>,
    /// Whether a piece pays the penalty once, however many of its sides mismatch.
    pub charges_by_piece: bool,
    /// Whether to count on free faces to come. A narrow beam on a large pyramid should not: it
    /// rarely manages to bring one given piece to the rim.
    pub trusts_the_rim: bool,
    /// Whether a pyramid's states get the lookahead of their ring, at several times the cost.
    pub counts_the_ring: bool,
    pub has_few_solutions: bool,
}

pub const fn score_of(logarithm: f64) -> Score {
    (logarithm * UNIT) as Score
}

pub fn logarithm_of(score: Score) -> f64 {
    f64::from(score) / UNIT
}

pub struct Scores<'a> {
    /// The cost of a mismatch, if any is allowed.
    pub penalty: Option<Score>,
    pub charges_by_piece: bool,
    /// By count: its logarithm, with [`RARITY_EXPONENT`].
    pub ln: &'a [Score],
    /// By credited count of spare faces: `ln H`.
    pub splits: &'a mut [Score],
    /// By kind: the gain from keeping one piece.
    worth: &'a [Score],
    /// About the most that a face gains by opening an edge, and by lying on a free side.
    pub best_opening: Score,
    pub best_freeing: Score,
    /// About the most that taking a piece gains, by leaving fewer copies of it.
    pub best_taking: Score,
    split_changes: &'a mut [Score],
    pub credit: usize,
    loose: f64,
    pub counts_the_ring: bool,
    trusts_the_rim: bool,
}

impl<'a> Scores<'a> {
    pub fn new<const S: usize>(
        residual: &Residual<S>,
        packing: &Packing,
        scoring: Scoring,
        seed: u64,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let Scoring { penalty, charges_by_piece, trusts_the_rim, counts_the_ring, .. } = scoring;
        let mut random = Random::new(seed);
        let (counts, credit) = (packing.largest + 1, packing.credit);
        let with_mismatches = if S == 3 { 1.0 } else { RARITY_EXPONENT_WITH_MISMATCHES };
        let exponent = if penalty.is_some() { with_mismatches } else { RARITY_EXPONENT };
        let shortage = |faces: usize| match penalty {
            Some(penalty) => score_of(SHORTAGE_SHARE * penalty * faces as f64),
            None => FATAL,
        };
        let spread = if penalty.is_some() { NOISE_WITH_MISMATCHES } else { NOISE };
        let worth = residual.kinds.iter().map(|kind| {
            let noise = spread * random.below(1024) as f64 / 1024.0;
            score_of(ln(kind.readings(residual.turns) as f64 / S as f64) + noise)
        });
        Ok(Self {
            penalty: penalty.map(score_of),
            charges_by_piece,
            ln: arena.filled_with(counts, |count| raised_ln(count, exponent))?,
            splits: arena
                .filled_with(counts, |at| if at < credit { -shortage(credit - at) } else { 0 })?,
            worth: arena.collect(residual.kinds.len(), worth)?,
            best_opening: -score_of(match S {
                3 if scoring.has_few_solutions => OPENING_LOSS_WITH_FEW_SOLUTIONS,
                3 => OPENING_LOSS_IN_PYRAMID,
                _ => OPENING_LOSS_IN_GRID,
            }),
            best_freeing: 0,
            best_taking: 0,
            split_changes: arena.filled(counts, 0)?,
            credit,
            loose: match penalty {
                Some(_) => MIN_LOOSE_WITH_MISMATCHES,
                None => WARY_LOOSE,
            },
            trusts_the_rim,
            counts_the_ring,
        })
    }

    /// The cost of laying a piece with so many mismatches.
    #[inline(always)]
    pub fn charge(&self, mismatches: u32) -> Score {
        let charged = if self.charges_by_piece { mismatches.min(1) } else { mismatches };
        charged as Score * self.penalty.unwrap_or(0)
    }

    /// The gain from taking a piece of a kind that has so many left.
    #[inline(always)]
    pub fn of_taking(&self, kind: u32, copies: usize) -> Score {
        self.ln[copies] - self.worth[kind as usize]
    }

    /// Fits the tables to the free faces that remain, and scores every state anew.
    pub fn refresh<C: Small>(&mut self, free_faces: usize, states: &mut States<C>) {
        let leader = states.leader();
        self.fit(free_faces, &states.state(leader));
        let change = |state: State<C>| {
            let changes = state.tallies.iter().map(|tally| self.split_changes[tally[SPARE].get()]);
            changes.fold(0, Score::wrapping_add)
        };
        let common = change(states.state(leader));
        for index in 0..states.len {
            states.marks[index].score += change(states.state(index)).wrapping_sub(common);
        }
    }

    /// Fits the tables to the free faces that remain, as the best state sees them.
    pub fn fit<C: Small>(&mut self, free_faces: usize, leader: &State<C>) {
        if self.trusts_the_rim && free_faces > 0 {
            self.fit_loose(free_faces, leader);
        }
        self.best_freeing = score_of(-ln(self.loose));
        self.best_taking = self.ln[leader.most_copies()];
        let mut split = 0.0;
        for (at, ratio) in (self.credit + 1..self.splits.len()).zip(ratios(self.loose)) {
            split += ln(ratio);
            // Only differences matter, so the sums may wrap.
            let score = (split * UNIT) as i64 as Score;
            self.split_changes[at] = score.wrapping_sub(self.splits[at]);
            self.splits[at] = score;
        }
    }

    /// Moves `y` until the state expects as many loose faces as the rim will take.
    fn fit_loose<C: Small>(&mut self, free_faces: usize, state: &State<C>) {
        let least = if self.penalty.is_some() { MIN_LOOSE_WITH_MISMATCHES } else { MIN_LOOSE };
        let trust = if self.counts_the_ring { TRUST_WITH_RING } else { TRUST };
        for _ in 0..6 {
            let spares = state.tallies.iter().map(|tally| tally[SPARE].get());
            let ratios = spares
                .filter_map(|spare| ratios(self.loose).nth(spare.checked_sub(self.credit + 1)?));
            let expected: f64 = ratios.map(|ratio| self.loose / ratio).sum();
            let excess = (trust * free_faces as f64 + 0.3) / (expected + 0.01);
            self.loose = (self.loose * exp(0.8 * ln(excess))).clamp(least, MAX_LOOSE);
        }
    }
}

fn raised_ln(count: usize, exponent: f64) -> Score {
    let [all, first] = [count, count.min(RAISED_FACTORS)].map(|count| ln(count.max(1) as f64));
    score_of(all + (exponent - 1.0) * first)
}

/// `H(s) / H(s - 1)`, for `s` from 1.
fn ratios(loose: f64) -> impl Iterator<Item = f64> {
    (1..).scan(f64::INFINITY, move |ratio, spare: u32| {
        *ratio = (loose + 2.0 / *ratio) / f64::from(spare);
        Some(*ratio)
    })
}
