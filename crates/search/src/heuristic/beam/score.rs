//! How promising a partial board is: the logarithm of its expected number of completions.
//!
//! If the faces were dealt to the pieces at random, that number would be proportional to
//!
//! ```text
//! product over tokens of  held! * H(spare)   /   product over kinds of  copies!
//! ```
//!
//! `held` counts a token's faces on unused pieces, and `spare` those of them that no open edge waits
//! for. `H(s)` weighs the ways to split `s` faces into edges and *loose* faces, which lie on a free
//! rim or in a mismatch. A loose face has weight `y`, so `s H(s) = y H(s-1) + 2 H(s-2)`.
//! The product is largest when few tokens hold all the faces, so rare values are used up first.

use super::halves;
use super::log_score::{FATAL, Score, score_of};
use super::residual::{Residual, Token};
use super::settings::Scoring;
use super::states::{Counter, MIN_TABLE_LEN, Packing, SPARE, State, States};
use crate::numeric::{exp, ln};
use crate::{Arena, Stop};
use puzzle::random::Random;

/// The first [`RAISED_FACTORS`] factors of each factorial are raised to this power. A beam has many
/// choices at the start and few at the end, so it gains by using rare values up even sooner.
const RARITY_EXPONENT: f64 = 1.25;
/// The same for a grid's beam that may mismatch. Such a beam gains less, and nothing on a pyramid.
const RARITY_EXPONENT_WITH_MISMATCHES: f64 = 1.12;
const RAISED_FACTORS: usize = 64;
/// The share of the remaining free sides on which a beam manages to place an unpaired face.
const USABLE_RIM_SHARE: f64 = 0.4;
/// The same with the ring's lookahead, which sees which pieces the rim can take.
const USABLE_RIM_SHARE_WITH_RING: f64 = 0.8;
/// The share of a penalty that is charged in advance for each face that a board lacks.
const SHORTAGE_SHARE: f64 = 0.5;
/// The bounds on `y`, the weight of a loose face.
const MIN_LOOSE: f64 = 0.02;
const MIN_LOOSE_WITH_MISMATCHES: f64 = 0.5;
const MAX_LOOSE: f64 = 50.0;
/// The value of `y` until it is fitted to the rim, when no mismatch is allowed.
const INITIAL_LOOSE: f64 = 0.1;
/// `y` is fitted in this many steps, each of which corrects this share of the error.
const FITTING_STEPS: usize = 6;
const FITTING_RATE: f64 = 0.8;
/// The most that the seed adds to the worth of a piece.
const NOISE: f64 = 0.05;
/// The same when optimising, where only this noise keeps two attempts from being one search.
const NOISE_WITH_MISMATCHES: f64 = 0.3;
/// What a good child loses for each edge that it opens. The least possible is ln 2. The loss is
/// larger on a pyramid, where the face might have gone to the free rim.
const OPENING_LOSS_IN_GRID: f64 = 1.1;
const OPENING_LOSS_IN_PYRAMID: f64 = 1.3;
/// Where solutions are few, the child that leads to one need not look good.
const OPENING_LOSS_WITH_FEW_SOLUTIONS: f64 = 0.5;

/// The tables from which scores are summed.
pub struct Scores<'a> {
    pub scoring: Scoring,
    /// The cost of a mismatch, or 0 if none is allowed.
    penalty: Score,
    /// For each count, its logarithm, adjusted by [`RARITY_EXPONENT`].
    pub ln: &'a [Score],
    /// For each count of spare faces plus [`Self::credit`], `ln H`, or the cost of the shortage.
    pub splits: &'a mut [Score],
    /// The table of `ln H` for two opposite halves. It is empty in a puzzle without halves.
    half_splits: &'a mut [halves::Row],
    /// See [`Residual::mates`].
    pub mates: &'a [Token],
    /// For each kind, the gain from keeping one of its pieces.
    worth: &'a [Score],
    /// About the most that a face gains by opening an edge.
    pub best_opening: Score,
    /// About the most that a face gains by lying on a free side.
    pub best_freeing: Score,
    /// About the most that taking a piece gains, by leaving fewer copies of it.
    pub best_taking: Score,
    /// See [`Packing::credit`].
    pub credit: usize,
    /// Every count is below this. The tables may be longer, but their other entries are not filled.
    pub counts: usize,
    /// The weight `y` of a loose face, and the weight for which the tables were last filled.
    loose: f64,
    tabulated_loose: Option<f64>,
}

impl<'a> Scores<'a> {
    pub fn new<const S: usize>(
        residual: &Residual<'a, S>,
        packing: &Packing,
        scoring: Scoring,
        seed: u64,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let (penalty, mut random) = (scoring.penalty, Random::new(seed));
        let (counts, credit) = (packing.largest + 1, packing.credit);
        let table_len = counts.max(MIN_TABLE_LEN);
        let (exponent, most_noise, loose) = match penalty {
            None => (RARITY_EXPONENT, NOISE, INITIAL_LOOSE),
            Some(_) => {
                let exponent = if S == 3 { 1.0 } else { RARITY_EXPONENT_WITH_MISMATCHES };
                (exponent, NOISE_WITH_MISMATCHES, MIN_LOOSE_WITH_MISMATCHES)
            }
        };
        let shortage = |count: usize| match (credit.saturating_sub(count), penalty) {
            (0, _) => 0,
            (faces, Some(penalty)) => -score_of(SHORTAGE_SHARE * penalty * faces as f64),
            (_, None) => -FATAL,
        };
        let worth = residual.kinds.iter().map(|kind| {
            let noise = most_noise * random.below(1024) as f64 / 1024.0;
            score_of(ln(kind.readings(residual.turns) as f64 / S as f64) + noise)
        });
        let half_rows = if residual.has_halves { counts - credit } else { 0 };
        Ok(Self {
            scoring,
            penalty: penalty.map_or(0, score_of),
            ln: arena
                .filled_with(table_len, |n| if n < counts { raised_ln(n, exponent) } else { 0 })?,
            splits: arena.filled_with(table_len, shortage)?,
            half_splits: arena.filled(half_rows, halves::BLANK_ROW)?,
            mates: residual.mates,
            worth: arena.collect(residual.kinds.len(), worth)?,
            best_opening: -score_of(match S {
                3 if scoring.has_few_solutions => OPENING_LOSS_WITH_FEW_SOLUTIONS,
                3 => OPENING_LOSS_IN_PYRAMID,
                _ => OPENING_LOSS_IN_GRID,
            }),
            best_freeing: 0,
            best_taking: 0,
            credit,
            counts,
            loose,
            tabulated_loose: None,
        })
    }

    #[inline(always)]
    pub fn allows_mismatches(&self) -> bool {
        self.scoring.penalty.is_some()
    }

    #[inline(always)]
    pub fn has_halves(&self) -> bool {
        !self.half_splits.is_empty()
    }

    /// The cost of laying a piece with so many mismatches.
    #[inline(always)]
    pub fn charge(&self, mismatches: u32) -> Score {
        let charged = if self.scoring.charges_by_piece { mismatches.min(1) } else { mismatches };
        charged as Score * self.penalty
    }

    /// The gain from taking a piece of a kind that has so many copies left.
    #[inline(always)]
    pub fn of_taking<C: Counter>(&self, kind: u32, copies: usize) -> Score {
        C::look_up(self.ln, copies) - self.worth[kind as usize]
    }

    /// The part of the score that comes from the spare faces of a token and of its mate.
    /// `spare` gives the count of either, with the credit.
    #[inline(always)]
    pub fn of_spare_faces(&self, token: Token, spare: impl Fn(Token) -> usize) -> Score {
        match self.mates[usize::from(token)] {
            mate if mate == token => self.splits[spare(token)],
            mate => self.of_spare_halves([spare(token), spare(mate)]),
        }
    }

    /// The same for a half, given the spare faces of it and of its mate.
    #[inline(never)]
    pub fn of_spare_halves(&self, counts: [usize; 2]) -> Score {
        let [a, b] = counts.map(|count| count.saturating_sub(self.credit));
        let shortages = counts.map(|count| self.splits[count.min(self.credit)]);
        halves::look_up(self.half_splits, a, b).wrapping_add(shortages[0] + shortages[1])
    }

    /// [Fits](Self::fit) the tables to the best state, and scores every state by the new tables.
    pub fn refresh<C: Counter>(&mut self, free_sides: usize, states: &mut States<C>) {
        let best = states.best();
        let best_score = states.headers[best].score;
        self.add_spare_faces(states, -1);
        self.fit(free_sides, &states.state(best));
        self.add_spare_faces(states, 1);
        let drift = states.headers[best].score.wrapping_sub(best_score);
        for header in &mut states.headers[..states.len] {
            header.score = header.score.wrapping_sub(drift);
        }
    }

    /// Adds to each state's score `sign` times the part that comes from its spare faces.
    fn add_spare_faces<C: Counter>(&self, states: &mut States<C>, sign: Score) {
        for index in 0..states.len {
            let state = states.state(index);
            let sum = if self.has_halves() {
                let pairs = (0..).zip(self.mates).filter(|&(token, &mate)| token <= mate);
                let parts =
                    pairs.map(|(token, _)| self.of_spare_faces(token, |it| state.spare(it)));
                parts.fold(0, Score::wrapping_add)
            } else {
                let parts = state.tallies.iter().map(|it| C::look_up(self.splits, it[SPARE].get()));
                parts.fold(0, Score::wrapping_add)
            };
            let score = &mut states.headers[index].score;
            *score = score.wrapping_add(sum.wrapping_mul(sign));
        }
    }

    /// Fits the tables to the number of free sides that remain, and to the best state's faces.
    pub fn fit<C: Counter>(&mut self, free_sides: usize, best: &State<C>) {
        if self.scoring.trusts_the_rim && free_sides > 0 {
            let spare = |token| best.spare(token as Token).saturating_sub(self.credit);
            let spare: Vec<usize> = (0..self.mates.len()).map(spare).collect();
            self.fit_loose(free_sides, &spare);
        }
        self.best_taking = self.ln[best.most_copies()];
        if self.tabulated_loose.replace(self.loose) != Some(self.loose) {
            self.fill_tables();
        }
    }

    fn fill_tables(&mut self) {
        self.best_freeing = score_of(-ln(self.loose));
        let mut logarithm = 0.0;
        for (split, ratio) in
            self.splits[self.credit + 1..self.counts].iter_mut().zip(ratios(self.loose))
        {
            logarithm += ln(ratio);
            *split = score_of(logarithm);
        }
        halves::fill(self.half_splits, self.loose);
    }

    /// Moves `y` until these counts of spare faces yield as many loose ones as the rim will take.
    fn fit_loose(&mut self, free_sides: usize, spare: &[usize]) {
        let least = if self.allows_mismatches() { MIN_LOOSE_WITH_MISMATCHES } else { MIN_LOOSE };
        let has_ring = self.scoring.counts_the_ring;
        let share = if has_ring { USABLE_RIM_SHARE_WITH_RING } else { USABLE_RIM_SHARE };
        for _ in 0..FITTING_STEPS {
            let expected: f64 = (0..spare.len()).map(|at| self.expected_loose(at, spare)).sum();
            // The two small terms keep the ratio finite, and above zero.
            let error = (share * free_sides as f64 + 0.3) / (expected + 0.01);
            self.loose = (self.loose * exp(FITTING_RATE * ln(error))).clamp(least, MAX_LOOSE);
        }
    }

    /// How many of a token's spare faces are expected to lie loose.
    fn expected_loose(&self, token: usize, spare: &[usize]) -> f64 {
        let (own, mate) = (spare[token], usize::from(self.mates[token]));
        if mate == token {
            let ratio = own.checked_sub(1).and_then(|index| ratios(self.loose).nth(index));
            return ratio.map_or(0.0, |ratio| self.loose / ratio);
        }
        // The excess over the mate must lie loose. Of n more, about y * sqrt(n / 2) do.
        let paired = own.min(spare[mate]);
        (own - paired) as f64 + (self.loose * (paired as f64 / 2.0).sqrt()).min(paired as f64)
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
