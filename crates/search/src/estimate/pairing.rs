//! The expected number of solutions, if the unplaced faces were dealt to the pieces at random.
//!
//! The expectation is the number of ways to lay the pieces, times the chance that one of them is a
//! solution. Faces are drawn without replacement, as in Brendan Owen's estimate for Eternity II.
//! They fall into [pools](Pool), and a face can only touch a face of its pool's partner.

use std::collections::BTreeMap;
use std::f64::consts::LN_2;

use crate::numeric::{exp, ln};
use crate::order::ln_factorial;
use crate::{Budget, Instance, Rank, Stop};
use puzzle::{Board, kind_of};

/// The logarithm of zero.
const NEVER: f64 = f64::NEG_INFINITY;

/// Faces that can take each other's places on the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pool {
    /// Whether the next side clockwise lies on the frame, and whether the previous side does.
    beside_frame: [bool; 2],
    /// The side, if pieces may not turn.
    side: Option<usize>,
}

impl Pool {
    fn of<const S: usize>(on_frame: [bool; S], side: usize, turns: bool) -> Self {
        // No two frame pieces of a pyramid touch, so their faces meet those of the inner pieces.
        let beside_frame =
            [side + 1, side + S - 1].map(|at| !Board::<S>::IS_PYRAMID && on_frame[at % S]);
        Self { beside_frame, side: (!turns).then_some(side) }
    }

    /// The pool of the faces that this pool's faces touch.
    fn partner<const S: usize>(self) -> Self {
        let [next, previous] = self.beside_frame;
        Self { beside_frame: [previous, next], side: self.side.map(Board::<S>::facing) }
    }
}

/// A pool's faces, and the sides of empty cells that they must fill.
#[derive(Clone)]
struct Counts {
    /// For each rank: the faces on unplaced pieces.
    held: Vec<u32>,
    /// For each rank: the sides where a placed piece or the rim asks for that value.
    wanted: Vec<u32>,
    /// The sides on a free rim.
    free: u32,
    /// The sides that touch another empty cell.
    open: u32,
}

impl Counts {
    fn spare(&self, rank: usize) -> Option<u32> {
        self.held[rank].checked_sub(self.wanted[rank])
    }

    /// The logarithm of the number of different sequences of values that the faces can be dealt in.
    fn ln_deals(&self) -> f64 {
        ln_factorial(self.held.iter().sum())
            - self.held.iter().map(|&faces| ln_factorial(faces)).sum::<f64>()
    }
}

/// Identical pieces are interchangeable, and each turn of the whole board counts, as in a count.
pub fn expected_solutions<const S: usize>(
    instance: &Instance<S>,
    budget: &Budget,
) -> Result<f64, Stop> {
    let (board, turns) = (instance.board, instance.turns);
    let empty_cells = || (0..board.cells()).filter(|&cell| instance.placed_on(cell).is_none());
    let on_rim = |cell| board.neighbours(cell).map(|neighbour| neighbour.is_none());
    // The rim's colour marks the frame's pieces only if none of it is left for the inside.
    let rim_sides = empty_cells().flat_map(on_rim).filter(|&is_on_rim| is_on_rim).count();
    let frame = instance.rim.filter(|&rim| {
        board.rows().min(board.cols()) > 1 && instance.held[usize::from(rim)] as usize == rim_sides
    });

    let zeros = vec![0; instance.values.len()];
    let nothing = Counts { held: zeros.clone(), wanted: zeros, free: 0, open: 0 };
    let mut pools = BTreeMap::new();
    // Pieces and cells of one class have the same sides on the frame, up to the turns allowed.
    let class = |on_frame: [bool; S]| if turns { kind_of(on_frame) } else { on_frame };
    let mut classes: BTreeMap<[bool; S], [u32; 2]> = BTreeMap::new();
    let mut ln_solutions = 0.0;
    for kind in instance.kinds {
        let on_frame = kind.faces.map(|face| Some(face) == frame);
        classes.entry(class(on_frame)).or_default()[0] += kind.count;
        let poses = if turns && !on_frame.contains(&true) { kind.distinct_turns() } else { 1 };
        ln_solutions += f64::from(kind.count) * ln(poses as f64) - ln_factorial(kind.count);
        for side in (0..S).filter(|&side| !on_frame[side]) {
            let counts =
                pools.entry(Pool::of(on_frame, side, turns)).or_insert_with(|| nothing.clone());
            counts.held[usize::from(kind.faces[side])] += kind.count;
        }
    }
    for cell in empty_cells() {
        let on_frame = on_rim(cell).map(|is_on_rim| is_on_rim && frame.is_some());
        classes.entry(class(on_frame)).or_default()[1] += 1;
        for side in (0..S).filter(|&side| !on_frame[side]) {
            let counts =
                pools.entry(Pool::of(on_frame, side, turns)).or_insert_with(|| nothing.clone());
            match instance.wanted_around(cell)[side] {
                Some(rank) => counts.wanted[usize::from(rank)] += 1,
                None if on_rim(cell)[side] => counts.free += 1,
                None => counts.open += 1,
            }
        }
    }

    for [pieces, cells] in classes.into_values() {
        ln_solutions += if pieces == cells { ln_factorial(cells) } else { NEVER };
    }
    for (&pool, counts) in &pools {
        ln_solutions -= counts.ln_deals();
        let partner = pool.partner::<S>();
        if partner == pool {
            ln_solutions += ln_matching_deals(instance, counts, None, budget)?;
        } else if pool < partner || !pools.contains_key(&partner) {
            let other = pools.get(&partner).unwrap_or(&nothing);
            ln_solutions += ln_matching_deals(instance, counts, Some(other), budget)?;
        }
    }
    Ok(if ln_solutions == NEVER { 0.0 } else { exp(ln_solutions) })
}

/// The logarithm of the number of deals of a pool and its partner in which all touching faces
/// match. A pool that is its own partner has no `partner`.
///
/// If value c takes e(c) of the E open edges and f(c) of the F free sides, there are
/// E! / prod e(c)! * F! / prod f(c)! such deals, with a like factor for the partner's free sides.
/// The sum over all choices of f(c) is built one value at a time. Within one pool, the two halves
/// of a picture are taken together, and each of their edges can lie in two directions.
fn ln_matching_deals<const S: usize>(
    instance: &Instance<S>,
    own: &Counts,
    partner: Option<&Counts>,
    budget: &Budget,
) -> Result<f64, Stop> {
    let free = own.free as usize;
    // Entry `n` is the logarithm of the sum in which the values so far have taken `n` free sides.
    let mut sums = vec![NEVER; free + 1];
    sums[0] = 0.0;
    for rank in 0..own.held.len() {
        budget.check()?;
        let Some(spare) = own.spare(rank) else { return Ok(NEVER) };
        let mate = usize::from(instance.mate(rank as Rank));
        if partner.is_none() && mate < rank {
            continue;
        }
        // Given this value's faces on free sides: the free sides taken, and the term's logarithm.
        let ln_ways = |outside: u32| {
            let inside = spare - outside;
            let mates_outside = |pool: &Counts| pool.spare(mate)?.checked_sub(inside);
            let (taken, ln_repeats) = match partner {
                Some(partner) => {
                    (outside, ln_factorial(inside) + ln_factorial(mates_outside(partner)?))
                }
                None if mate == rank => {
                    (outside, inside.is_multiple_of(2).then(|| ln_factorial(inside / 2))?)
                }
                None => {
                    let (mates, ln_directions) = (mates_outside(own)?, f64::from(inside) * LN_2);
                    (outside + mates, ln_factorial(inside) + ln_factorial(mates) - ln_directions)
                }
            };
            Some((taken as usize, -ln_repeats - ln_factorial(outside)))
        };
        let choices: Vec<_> = (0..=spare.min(own.free)).filter_map(ln_ways).collect();
        for taken in (0..=free).rev() {
            let possible = choices.iter().take_while(|&&(outside, _)| outside <= taken);
            sums[taken] = ln_sum(possible.map(|(outside, ways)| sums[taken - outside] + ways));
        }
    }
    let (edges, partner_free) = partner.map_or((own.open / 2, 0), |other| (own.open, other.free));
    Ok(sums[free] + ln_factorial(edges) + ln_factorial(own.free) + ln_factorial(partner_free))
}

/// The logarithm of a sum, from the logarithms of its terms.
fn ln_sum(terms: impl Iterator<Item = f64> + Clone) -> f64 {
    /// A term whose logarithm is this far below the largest is lost in rounding.
    const NEGLIGIBLE: f64 = 36.0;
    let largest = terms.clone().fold(NEVER, f64::max);
    if largest == NEVER {
        return NEVER;
    }
    let ratios = terms.map(|term| term - largest).filter(|&ratio| ratio > -NEGLIGIBLE);
    largest + ln(ratios.map(exp).sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Arena, Limits};
    use puzzle::random::Random;
    use puzzle::testing::{naive, puzzles};
    use puzzle::{Placement, Puzzle, Rim, Rules, Value};

    fn expected<const S: usize>(puzzle: &Puzzle<S>) -> f64 {
        let (mut arena, limits) = (Arena::default(), Limits::default());
        arena.reset(limits.memory);
        expected_solutions(&Instance::new(puzzle, &arena).unwrap(), &Budget::new(&limits)).unwrap()
    }

    /// A solved board with Eternity II's numbers of edges: five frame colours of 12, five inner
    /// colours of 24 and twelve of 25.
    fn like_eternity_ii(random: &mut Random) -> Puzzle<4> {
        let board = Board::grid(16, 16);
        let mut frame: Vec<Value> = (0..60).map(|edge| 1 + edge % 5).collect();
        let mut inner: Vec<Value> = (0..420).map(|edge| 6 + edge % 17).collect();
        random.shuffle(&mut frame);
        random.shuffle(&mut inner);
        let is_on_frame = |cell| board.neighbours(cell).contains(&None);
        let mut pieces = vec![[0; 4]; 256];
        for (cell, side) in (0..256).flat_map(|cell| [(cell, 1), (cell, 2)]) {
            let Some(other) = board.neighbours(cell)[side] else { continue };
            let colours =
                if is_on_frame(cell) && is_on_frame(other) { &mut frame } else { &mut inner };
            pieces[cell][side] = colours.pop().unwrap();
            pieces[other][(side + 2) % 4] = pieces[cell][side];
        }
        Puzzle::new(board, pieces)
    }

    #[test]
    fn eternity_ii_has_its_published_numbers_of_solutions() {
        // The real set has no two equal pieces, and no symmetric one.
        let is_like_the_real_set = |puzzle: &Puzzle<4>| {
            let mut kinds: Vec<_> =
                puzzle.pieces.iter().map(|&one| puzzle.rules.kind(one)).collect();
            kinds.sort_unstable();
            kinds.is_sorted_by(|a, b| a < b) && kinds.iter().all(|kind| kind[..2] != kind[2..])
        };
        let mut drawn = (0..).map(|seed| like_eternity_ii(&mut Random::new(seed)));
        let mut puzzle = drawn.find(is_like_the_real_set).unwrap();
        assert!((expected(&puzzle) / 11_526_580.0 - 1.0).abs() < 1e-4, "{}", expected(&puzzle));
        // The published figure is 1/784 of the first, whatever the start piece's colours.
        puzzle.placed.push(Placement { piece: 8 * 16 + 7, cell: 8 * 16 + 7 });
        assert!((expected(&puzzle) / 14_702.0 - 1.0).abs() < 0.03, "{}", expected(&puzzle));
    }

    /// Deals the faces of each pool again and again, and compares with the naive solver's counts.
    fn check_mean<const S: usize>(board: Board<S>, rules: Rules, values: Value, placed: usize) {
        const DEALS: usize = 2500;
        let random = &mut Random::new(1);
        let tiling = puzzles::tiling_under(rules, board, 1..values + 1, random);
        let mut puzzle = puzzles::scattered_under(rules, board, &tiling, placed, random);
        let mut pools: BTreeMap<Pool, Vec<(usize, usize)>> = BTreeMap::new();
        for (piece, _) in puzzle.unplaced() {
            let on_frame = puzzle.pieces[piece].map(|face| Rim::Colour(face) == rules.rim);
            for side in (0..S).filter(|&side| !on_frame[side]) {
                pools.entry(Pool::of(on_frame, side, rules.turns)).or_default().push((piece, side));
            }
        }
        let mut mean = 0.0;
        for _ in 0..DEALS {
            for slots in pools.values() {
                let mut faces: Vec<_> =
                    slots.iter().map(|&(at, side)| puzzle.pieces[at][side]).collect();
                random.shuffle(&mut faces);
                slots
                    .iter()
                    .zip(faces)
                    .for_each(|(&(at, side), face)| puzzle.pieces[at][side] = face);
            }
            mean += naive::solutions(&puzzle).len() as f64 / expected(&puzzle) / DEALS as f64;
        }
        assert!((mean - 1.0).abs() < 0.1, "{rules:?}, {placed} placed: {mean}");
    }

    #[test]
    fn the_expectation_is_the_mean_over_random_deals() {
        for placed in [0, 1] {
            check_mean(Board::pyramid(2), Rules::standard::<3>(), 4, placed);
            check_mean(
                Board::grid(2, 2),
                Rules { rim: Rim::Free, turns: true, halves: false },
                6,
                placed,
            );
            check_mean(Board::grid(2, 3), Rules::TETRAVEX, 3, placed);
            let framed = Rules { rim: Rim::Colour(0), turns: true, halves: false };
            check_mean(Board::pyramid(3), framed, 3, placed);
            check_mean(Board::pyramid(3), Rules { halves: true, ..framed }, 2, placed);
            check_mean(Board::grid(2, 3), Rules { halves: true, ..framed }, 4, placed);
            check_mean(
                Board::pyramid(2),
                Rules { halves: true, ..Rules::standard::<3>() },
                4,
                placed,
            );
            check_mean(Board::grid(2, 2), Rules { halves: true, ..Rules::TETRAVEX }, 4, placed);
            check_mean(Board::grid(3, 3), Rules::standard::<4>(), 2, placed);
            check_mean(
                Board::grid(3, 3),
                Rules { rim: Rim::Colour(0), turns: false, halves: false },
                2,
                placed,
            );
        }
    }
}
