//! The tables of one small pyramid. Turn `t` of piece `p` is bit `3p + t` of a word, and the pieces
//! are numbered from the rarest.

use std::ops::{Deref, DerefMut};

use super::MAX_CELLS;
use super::program::{BitProgram, Lookup, MAX_TABLES};
use crate::Instance;
use crate::exact::supply::PackedCounters;
use crate::exact::symmetry::SymmetryRule;

/// Every table is filled up to this index, because a loop of constant length compiles to vector
/// moves.
const CANDIDATES: usize = 3 * MAX_CELLS;

/// The bit that marks a full board. It is always free, and only the table [`Lookup::Full`] holds
/// it.
const FULL: u64 = 1 << 63;

const FIRST_TURNS: u64 = 0o1111_1111_1111_1111;

/// `trailing_zeros` can return 64, so tables of this length need no bounds check in the inner loop.
const WORDS: usize = 65;

/// A table with one word for each candidate, or for each value.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Words([u64; WORDS]);

impl Default for Words {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl Deref for Words {
    type Target = [u64; WORDS];

    #[inline(always)]
    fn deref(&self) -> &[u64; WORDS] {
        &self.0
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64; WORDS] {
        &mut self.0
    }
}

/// The tables of one problem. They are overwritten for the next, and never cleared.
#[derive(Default)]
pub struct Masks {
    pub candidates: Turns,
    /// The program's tables.
    words: [Words; MAX_TABLES],
    pub initially_free: u64,
    pub allowed_first: u64,
}

/// The facts about each candidate from which the tables are made.
pub struct Turns {
    /// `faces[side][candidate]` is the value on that side, counted from the candidate's first face.
    /// `units` holds what one such face takes from the supply counters.
    pub faces: [[u8; 64]; 3],
    units: [Words; 3],
    /// For each candidate, the bits that laying it flips in the set of free candidates. That clears
    /// its own piece and frees the next identical piece, so identical pieces are tried only once.
    pub toggles: Words,
    /// The table [`Lookup::Tie`].
    ties: Words,
    /// For each value, the candidates whose first face matches it.
    leading: Words,
}

impl Default for Turns {
    fn default() -> Self {
        let words = Words::default();
        let (faces, units) = ([[0; 64]; 3], [words; 3]);
        Self { faces, units, toggles: words, ties: words, leading: words }
    }
}

impl Masks {
    #[inline(always)]
    pub fn table(&self, place: u8) -> &[u64; WORDS] {
        &self.words[usize::from(place) % MAX_TABLES]
    }

    #[inline(always)]
    pub fn fill<const S: usize>(
        &mut self,
        instance: &Instance<S>,
        program: &BitProgram,
        rule: SymmetryRule,
        packed: &PackedCounters,
    ) {
        self.number_candidates(instance, rule);
        let turns = &mut self.candidates;
        for (units, faces) in turns.units.iter_mut().zip(&turns.faces) {
            look_up(units, faces, |value| packed.unit(value));
        }
        for (words, table) in self.words.iter_mut().zip(&program.tables) {
            turns.fill(words, table, instance);
        }
    }

    #[inline(always)]
    fn number_candidates<const S: usize>(&mut self, instance: &Instance<S>, rule: SymmetryRule) {
        let Turns { faces, toggles, ties, leading, .. } = &mut self.candidates;
        *leading = Words::default();
        let (mut first, mut initially_free) = (0, FULL);
        for (index, kind) in instance.kinds.iter().enumerate() {
            let [a, b, c] = [0, 1, 2].map(|side| kind.faces[side] as u8 % 64);
            let distinct: u64 = if (a == b) & (b == c) { 0b1 } else { 0b111 };
            initially_free |= distinct << first;
            // On the tied cells, the symmetry rule allows either every kind, or this kind and the
            // later ones.
            let allows_all = rule.allowed_after(index, instance.kinds.len()).start == 0;
            let tie = !FULL & u64::MAX << if allows_all { 0 } else { first };
            for twins_after in (0..kind.count).rev() {
                let at = first.min(3 * MAX_CELLS);
                let twin = if twins_after > 0 { distinct << 3 } else { 0 };
                // Four entries are as quick to write as three, and the next piece overwrites the
                // fourth.
                toggles[at..at + 4].fill((distinct | twin) << first);
                ties[at..at + 4].fill(tie);
                let round = u64::from(u32::from_le_bytes([a, b, c, 0])) * (1 | 1 << 24);
                for (side, value) in [a, b, c].into_iter().enumerate() {
                    leading[usize::from(instance.mate(value.into()) % 64)] |= 1 << first << side;
                    let turns = (round >> (8 * side)) as u32;
                    faces[side][at..at + 4].copy_from_slice(&turns.to_le_bytes());
                }
                first += 3;
            }
        }
        self.initially_free = initially_free;
        self.allowed_first = if rule.fixes_first_turn() { FIRST_TURNS } else { !FULL };
    }
}

impl Turns {
    #[inline(always)]
    fn fill<const S: usize>(&self, words: &mut Words, table: &Lookup, instance: &Instance<S>) {
        match *table {
            Lookup::Any => words[..CANDIDATES].fill(!FULL),
            Lookup::Full => words[..CANDIDATES].fill(FULL),
            Lookup::Tie => words[..CANDIDATES].copy_from_slice(&self.ties[..CANDIDATES]),
            Lookup::Touch { theirs, mine } => {
                self.spread(words, &self.leading, (theirs, mine));
            }
            Lookup::Reach { theirs, mine, offset } => {
                let mut reach = Words::default();
                let candidates =
                    self.faces[offset][..3 * instance.empty_cells].iter().zip(&self.faces[0]);
                for (&further, &shared) in candidates {
                    let touched = instance.mate(further.into());
                    reach[usize::from(touched % 64)] |= self.leading[usize::from(shared % 64)];
                }
                self.spread(words, &reach, (theirs, mine));
            }
            Lookup::Expense(spent) => {
                let [once, twice] =
                    [1, 2].map(|faces| spent.map(|spent| if spent >= faces { !0 } else { 0 }));
                for (at, word) in words[..CANDIDATES].iter_mut().enumerate() {
                    let unit = |side: usize| self.units[side][at];
                    let expense = |side| (unit(side) & once[side]) + (unit(side) & twice[side]);
                    *word = expense(0).wrapping_add(expense(1)).wrapping_add(expense(2));
                }
            }
        }
    }

    /// Gives each candidate the set that `by_value` holds for its side `theirs`. Those sets
    /// describe first faces. Rotating each piece's three bits makes them describe side `mine`.
    #[inline(always)]
    fn spread(&self, words: &mut Words, by_value: &Words, (theirs, mine): (usize, usize)) {
        look_up(words, &self.faces[theirs], |value| by_value[usize::from(value)]);
        if mine > 0 {
            let wrapping = FIRST_TURNS * ((1 << mine) - 1);
            for word in &mut words[..CANDIDATES] {
                *word = (*word & !wrapping) >> mine | (*word & wrapping) << (3 - mine);
            }
        }
    }
}

/// Gives each candidate the word that `by_value` returns for its face.
#[inline(always)]
fn look_up(words: &mut Words, faces: &[u8; 64], by_value: impl Fn(u8) -> u64) {
    for (word, &value) in words[..CANDIDATES].iter_mut().zip(faces) {
        *word = by_value(value % 64);
    }
}
