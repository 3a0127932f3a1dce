//! One solution of a pyramid of three rows, which is a ring of six pieces and three corners.
//!
//! The search closes the ring first, and then tries the corners. A ring that is turned by one cell
//! is still a ring, so the search may start with any piece, whichever cell that piece will lie on.
//! Most problems take about 30 nodes, so the tables are made straight from the pieces.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::ControlFlow::{self, Break, Continue};

use puzzle::{Piece, Rules};

use crate::Cpu;

/// The cells of the ring, in order, each with the side that faces the cell before it. Going
/// clockwise, the next side faces the cell after it, and the last side faces outwards.
const RING: [(usize, usize); 6] = [(2, 0), (1, 1), (5, 2), (6, 0), (7, 1), (3, 2)];

/// The corners, which touch the first, third and fifth cells of the ring. Each comes with the side
/// that faces the ring.
const CORNERS: [(usize, usize); 3] = [(0, 2), (4, 1), (8, 0)];

const RIM_FACES: u8 = 9;

/// Values index tables of this length.
const VALUES: usize = 64;

/// A piece, and which of its faces comes first: face `f` of piece `p` makes candidate `3p + f`.
type Candidate = usize;

/// A set of candidates, with a bit for each.
type Set = u32;

const ALL: Set = 0o777_777_777;
const FIRST_FACES: Set = 0o111_111_111;

/// How the search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved,
    Impossible,
    /// The nodes ran out, or a value is too large for the tables, or a counting argument of
    /// `presolve` will give a clearer proof than a search.
    GaveUp,
}

/// Looks for a solution within about `max_nodes`, and leaves it in `tiling`. Also returns the nodes
/// spent. Identical pieces are not merged, so a puzzle with many of them may need another search.
pub fn solve(
    pieces: &[Piece<3>; 9],
    rules: Rules,
    max_nodes: u64,
    cpu: Cpu,
    tiling: &mut [Piece<3>; 9],
) -> (Verdict, u64) {
    cpu.run(
        #[inline(always)]
        |cpu| {
            let largest = pieces.as_flattened().iter().copied().fold(0, u32::max);
            if largest as usize >= VALUES - 1 {
                return (Verdict::GaveUp, 0);
            }
            let mut counts = [0u8; VALUES];
            pieces.as_flattened().iter().for_each(|&value| counts[value as usize % VALUES] += 1);
            let odd_values: u8 = counts.iter().map(|count| count % 2).sum();
            if odd_values > RIM_FACES && !rules.halves {
                return (Verdict::GaveUp, 0);
            }
            let mut search = Search::new(rarest_first(pieces, &counts), rules, max_nodes);
            // Only three pieces are corners, so one of the first four lies in the ring.
            for start in 0..3 * 4 {
                if let Break(verdict) = search.fill_ring(start, cpu, tiling) {
                    return (verdict, search.nodes);
                }
            }
            (Verdict::Impossible, search.nodes)
        },
    )
}

/// Sorts the pieces by the product of their values' counts. A piece with rare values has few
/// possible neighbours, so its part of the search is the quickest to settle.
#[inline(always)]
fn rarest_first(pieces: &[Piece<3>; 9], counts: &[u8; VALUES]) -> [Piece<3>; 9] {
    let mut keys = [i32::MAX; 16];
    for (index, piece) in pieces.iter().enumerate() {
        let count = |side: usize| i32::from(counts[piece[side] as usize % VALUES]);
        keys[index] = (count(0) * count(1) * count(2)) << 4 | index as i32;
    }
    // The keys are distinct, so each piece's place is the number of smaller keys. No branch is
    // needed.
    let mut sorted = *pieces;
    for (&key, &piece) in keys.iter().zip(pieces) {
        sorted[keys.iter().map(|&other| u32::from(other < key)).sum::<u32>() as usize] = piece;
    }
    sorted
}

struct Search {
    pieces: [Piece<3>; 9],
    /// For each candidate, the candidates of other pieces whose first face matches its second.
    followers: [Set; 32],
    nodes: u64,
    max_nodes: u64,
}

impl Search {
    #[inline(always)]
    fn new(pieces: [Piece<3>; 9], rules: Rules, max_nodes: u64) -> Self {
        let mut starting_with = [0; VALUES];
        for (candidate, &value) in pieces.as_flattened().iter().enumerate() {
            starting_with[value as usize % VALUES] |= 1 << candidate;
        }
        let mut wanted = pieces;
        if rules.halves {
            wanted.as_flattened_mut().iter_mut().for_each(|value| *value = rules.mate(*value));
        }
        let mut followers = [0; 32];
        for (piece, &[a, b, c]) in wanted.iter().enumerate() {
            for (face, second) in [b, c, a].into_iter().enumerate() {
                followers[3 * piece + face] =
                    starting_with[second as usize % VALUES] & !(0b111 << (3 * piece));
            }
        }
        Self { pieces, followers, nodes: 0, max_nodes }
    }

    /// Tries every ring that starts with a candidate, and whose other pieces come later in the
    /// order.
    #[inline(always)]
    fn fill_ring(
        &mut self,
        a: Candidate,
        cpu: Cpu,
        tiling: &mut [Piece<3>; 9],
    ) -> ControlFlow<Verdict> {
        let later = ALL << (a - a % 3 + 3) & ALL;
        // The last piece's second face must match the first face of `a`.
        let matching = self.followers[turn(turn(a))];
        let sixth = later & ((matching & !FIRST_FACES) >> 1 | (matching & FIRST_FACES) << 2);
        // Working backwards gives the candidates from which the ring can still close. That saves
        // nodes, and each node costs a mispredicted branch.
        let fifth = later & self.predecessors(sixth, cpu);
        let fourth = later & self.predecessors(fifth, cpu);
        let third = later & self.predecessors(fourth, cpu);
        let second = later & self.predecessors(third, cpu);

        let free = self.lay(a, ALL)?;
        for b in members(free & second & self.followers[a]) {
            let free = self.lay(b, free)?;
            for c in members(free & third & self.followers[b]) {
                let free = self.lay(c, free)?;
                for d in members(free & fourth & self.followers[c]) {
                    let free = self.lay(d, free)?;
                    for e in members(free & fifth & self.followers[d]) {
                        let free = self.lay(e, free)?;
                        for f in members(free & sixth & self.followers[e]) {
                            let free = self.lay(f, free)?;
                            self.fill_corners([a, b, c, d, e, f], free, tiling)?;
                            self.fill_corners([b, c, d, e, f, a], free, tiling)?;
                        }
                    }
                }
            }
        }
        Continue(())
    }

    /// Tries the three unused pieces as corners, beside the first, third and fifth pieces of a
    /// ring.
    #[inline(always)]
    fn fill_corners(
        &self,
        ring: [Candidate; 6],
        free: Set,
        tiling: &mut [Piece<3>; 9],
    ) -> ControlFlow<Verdict> {
        let fitting = |place: usize| free & self.followers[turn(ring[place])];
        let (first, second, third) = (fitting(0), fitting(2), fitting(4));
        if (first == 0) | (second == 0) | (third == 0) {
            return Continue(());
        }
        for a in members(first) {
            for b in members(second & !whole_piece(a)) {
                if let Some(c) = members(third & !whole_piece(a) & !whole_piece(b)).next() {
                    self.write(&RING, &ring, tiling);
                    self.write(&CORNERS, &[a, b, c], tiling);
                    return Break(Verdict::Solved);
                }
            }
        }
        Continue(())
    }

    /// Counts a node, and returns the candidates that are free once this one is laid.
    #[inline(always)]
    fn lay(&mut self, candidate: Candidate, free: Set) -> ControlFlow<Verdict, Set> {
        if self.nodes == self.max_nodes {
            return Break(Verdict::GaveUp);
        }
        self.nodes += 1;
        Continue(free & !whole_piece(candidate))
    }

    /// The candidates that at least one of `next` can follow.
    #[inline(always)]
    fn predecessors(&self, next: Set, cpu: Cpu) -> Set {
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { intersecting_avx2(&self.followers, next) };
        }
        let _ = cpu;
        let all = self.followers.iter().enumerate();
        all.fold(0, |set, (candidate, followers)| {
            set | Set::from(followers & next != 0) << candidate
        })
    }

    /// Lays each candidate on its cell, with its first face on the given side.
    #[inline(always)]
    fn write(
        &self,
        cells: &[(usize, usize)],
        candidates: &[Candidate],
        tiling: &mut [Piece<3>; 9],
    ) {
        let faces = self.pieces.as_flattened();
        for (&(cell, side), &candidate) in cells.iter().zip(candidates) {
            let clockwise = [candidate, turn(candidate), turn(turn(candidate))];
            for (step, face) in clockwise.into_iter().enumerate() {
                tiling[cell][(side + step) % 3] = faces[face];
            }
        }
    }
}

/// The candidate of the same piece whose first face is this one's second.
#[inline(always)]
fn turn(candidate: Candidate) -> Candidate {
    const TURNED: [u8; 32] = {
        let (mut table, mut at) = ([0; 32], 0);
        while at < 27 {
            table[at] = (at - at % 3 + (at + 1) % 3) as u8;
            at += 1;
        }
        table
    };
    usize::from(TURNED[candidate % 32] % 32)
}

/// The three candidates of a candidate's piece.
#[inline(always)]
fn whole_piece(candidate: Candidate) -> Set {
    const PIECES: [Set; 32] = {
        let (mut table, mut at) = ([0; 32], 0);
        while at < 27 {
            table[at] = 0b111 << (at - at % 3);
            at += 1;
        }
        table
    };
    PIECES[candidate % 32]
}

/// The candidates of a set, the rarest first.
#[inline(always)]
fn members(mut set: Set) -> impl Iterator<Item = Candidate> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Returns a bit for each of the sets that intersects `other`.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn intersecting_avx2(sets: &[Set; 32], other: Set) -> Set {
    let mut disjoint = 0;
    for (eighth, sets) in sets.as_chunks::<8>().0.iter().enumerate() {
        // SAFETY: the load reads exactly the bytes behind a reference, and needs no alignment.
        let sets = unsafe { _mm256_loadu_si256(sets.as_ptr().cast()) };
        let shared = _mm256_and_si256(sets, _mm256_set1_epi32(other as i32));
        let is_disjoint = _mm256_cmpeq_epi32(shared, _mm256_setzero_si256());
        disjoint |= (_mm256_movemask_ps(_mm256_castsi256_ps(is_disjoint)) as Set) << (8 * eighth);
    }
    !disjoint
}
