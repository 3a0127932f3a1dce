//! Checking that a board uses exactly the problem's pieces.

use std::collections::HashMap;

use crate::{Piece, Value};

/// A triomino's value fits in this many bits, so its three make an index.
const VALUE_BITS: u32 = 6;
const INDICES: usize = 1 << (3 * VALUE_BITS);

/// Why a piece on the board is not one that the problem has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misuse {
    /// The problem has only `held` such pieces, and earlier cells took them.
    Reused { held: usize },
    /// The problem has only its mirror image.
    Flipped,
    /// The problem has no such piece.
    Unknown,
}

#[derive(Default)]
pub struct Inventory {
    /// For each [`index`], the pieces given minus the pieces used. Every entry is 0 between calls.
    balance: Vec<i32>,
    /// The [`key`] of each given piece and of each used piece, sorted.
    sorted: [Vec<u128>; 2],
}

impl Inventory {
    /// The first cell whose piece is wrong. Both lists have the same length.
    #[inline]
    pub fn first_misuse<const S: usize>(
        &mut self,
        given: &[Piece<S>],
        used: &[Piece<S>],
        turns: bool,
    ) -> Option<(usize, Misuse)> {
        let agree = match S == 3 && turns {
            true if given.len() <= 12 => counts_agree::<S, 12>(given, used),
            true if given.len() <= 16 => counts_agree::<S, 16>(given, used),
            true => self.balances(given, used),
            false => self.sorts_alike(given, used, turns),
        };
        if agree { None } else { diagnose(given, used, turns) }
    }

    /// Whether the triominos agree. The lists have equal lengths, so if no balance falls below 0, all
    /// end at 0. Values too large for an index give false, and the caller then checks in full.
    #[inline]
    fn balances<const S: usize>(&mut self, given: &[Piece<S>], used: &[Piece<S>]) -> bool {
        if self.balance.is_empty() {
            self.balance = vec![0; INDICES];
        }
        let balance = &mut self.balance[..INDICES];
        let (mut values, mut signs) = (0, 0);
        for piece in given {
            values |= piece[0] | piece[1] | piece[2];
            balance[index(piece)] += 1;
        }
        for piece in used {
            values |= piece[0] | piece[1] | piece[2];
            let left = &mut balance[index(piece)];
            *left -= 1;
            signs |= *left;
        }
        if signs < 0 {
            given.iter().chain(used).for_each(|piece| balance[index(piece)] = 0);
        }
        signs >= 0 && values >> VALUE_BITS == 0
    }

    fn sorts_alike<const S: usize>(
        &mut self,
        given: &[Piece<S>],
        used: &[Piece<S>],
        turns: bool,
    ) -> bool {
        for (keys, pieces) in self.sorted.iter_mut().zip([given, used]) {
            keys.clear();
            keys.extend(pieces.iter().map(|&piece| key(piece, turns)));
            keys.sort_unstable();
        }
        self.sorted[0] == self.sorted[1]
    }
}

/// Whether each given triomino is used as often as it is given, for lists of at most `N` pieces.
/// Comparing every pair needs no table, whose memory would slow a process that solves one problem.
#[inline]
fn counts_agree<const S: usize, const N: usize>(given: &[Piece<S>], used: &[Piece<S>]) -> bool {
    let (mut given_indices, mut used_indices, mut values) = ([u32::MAX; N], [u32::MAX; N], 0);
    for (at, (one, other)) in given.iter().zip(used).enumerate() {
        (given_indices[at], used_indices[at]) = (index(one) as u32, index(other) as u32);
        values |= one[0] | one[1] | one[2] | other[0] | other[1] | other[2];
    }
    let mut balances = [0; N];
    for (&one, &other) in given_indices[..given.len()].iter().zip(&used_indices) {
        for (balance, &index) in balances.iter_mut().zip(&given_indices) {
            *balance += i32::from(index == one) - i32::from(index == other);
        }
    }
    balances == [0; N] && values >> VALUE_BITS == 0
}

/// A number that the three turns of a triomino share, and that no other piece of small values has.
#[inline]
fn index(piece: &[Value]) -> usize {
    let pack =
        |a: usize, b: usize, c: usize| (piece[a] << VALUE_BITS | piece[b]) << VALUE_BITS | piece[c];
    pack(0, 1, 2).min(pack(1, 2, 0)).min(pack(2, 0, 1)) as usize % INDICES
}

/// A number that the allowed turns of a piece share, and that no other piece has.
fn key<const S: usize>(piece: Piece<S>, turns: bool) -> u128 {
    let from =
        |first| (0..S).fold(0, |key, side| key << 32 | u128::from(piece[(first + side) % S]));
    if turns { (1..S).map(from).fold(from(0), Ord::min) } else { from(0) }
}

/// Whether `shown` is `given`, turned if `turns` allows that.
pub fn is_same<const S: usize>(given: Piece<S>, shown: Piece<S>, turns: bool) -> bool {
    let differences =
        |first| (0..S).fold(0, |bits, side| bits | (given[(first + side) % S] ^ shown[side]));
    // Which turn fits cannot be predicted, so all are compared.
    if turns { (1..S).map(differences).fold(differences(0), Ord::min) == 0 } else { given == shown }
}

pub fn flipped<const S: usize>(mut piece: Piece<S>) -> Piece<S> {
    piece.reverse();
    piece
}

/// Finds the first wrong piece by counting in full.
#[cold]
fn diagnose<const S: usize>(
    given: &[Piece<S>],
    used: &[Piece<S>],
    turns: bool,
) -> Option<(usize, Misuse)> {
    let key = |piece| key(piece, turns);
    let mut held_and_taken: HashMap<u128, (usize, usize)> = HashMap::new();
    for &piece in given {
        held_and_taken.entry(key(piece)).or_default().0 += 1;
    }
    used.iter().enumerate().find_map(|(cell, &piece)| {
        let has_mirror = turns && held_and_taken.contains_key(&key(flipped(piece)));
        match held_and_taken.get_mut(&key(piece)) {
            Some(&mut (held, ref mut taken)) => {
                *taken += 1;
                (*taken > held).then_some((cell, Misuse::Reused { held }))
            }
            None if has_mirror => Some((cell, Misuse::Flipped)),
            None => Some((cell, Misuse::Unknown)),
        }
    })
}
