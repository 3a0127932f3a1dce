//! One solution of an empty pyramid of three rows: a hexagon of six pieces, and three corners.
//!
//! A hexagon that is turned by one cell is still a hexagon. So the search may start with its rarest
//! piece, whichever cell that lies on, and it ends before another engine would have its tables.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use crate::exact::{Engine, Event};
use crate::{Cpu, Instance};
use puzzle::{Piece, turned};

/// The cells round the centre, each with the side that faces the one before. Its next side faces
/// the one after, and its last faces outwards.
const RING: [(usize, usize); 6] = [(2, 0), (1, 1), (5, 2), (6, 0), (7, 1), (3, 2)];

/// The corners beside every other cell of the ring, each with the side that faces it.
const CORNERS: [(usize, usize); 3] = [(0, 2), (4, 1), (8, 0)];

/// Choices: turn `t` of piece `p` is bit `3p + t`.
type Set = u32;

const FIRST_TURNS: Set = 0o111_111_111;

#[derive(Default)]
struct Choices {
    /// By piece: its faces in its first turn.
    faces: [[u8; 4]; 9],
    /// By choice: what it changes in the set of free choices. It takes its piece's bits out and
    /// brings the next twin's in, so that identical pieces are tried once.
    toggles: [Set; 32],
    /// By side, then by choice: the choices of other pieces whose first face matches it.
    touching: [[Set; 32]; 3],
}

pub struct Hexagon<'a, const S: usize> {
    instance: &'a Instance<'a, S>,
    cpu: Cpu,
    choices: Choices,
    initially_free: Set,
    /// The choices still to try as the start of the ring.
    starts: Set,
    /// By place in the ring: the choices that may lie there after the present start.
    allowed: [Set; 6],
    ring: [u8; 6],
    corners: [u8; 3],
    /// Of a solution: the place in `ring` that the first corner touches.
    apex: Option<usize>,
    nodes: u64,
}

impl<'a, const S: usize> Hexagon<'a, S> {
    #[inline(always)]
    pub fn new(instance: &'a Instance<S>, cpu: Cpu) -> Self {
        let (choices, initially_free, starts, allowed, ring, corners, apex, nodes) =
            Default::default();
        Self { instance, cpu, choices, initially_free, starts, allowed, ring, corners, apex, nodes }
    }

    fn number_choices(&mut self) {
        let Choices { faces, toggles, touching } = &mut self.choices;
        let (mut leading, mut kinds) = ([0; 64], self.instance.kinds);
        let mut twins_before = 0;
        for (piece, first) in (0..9).map(|piece| (piece, 3 * piece)) {
            let kind = &kinds[0];
            let [a, b, c] = std::array::from_fn(|side| kind.faces[side] as u8 % 64);
            let distinct: Set = if (a == b) & (b == c) { 0b1 } else { 0b111 };
            let has_next_twin = twins_before + 1 < kind.count;
            self.initially_free |= if twins_before == 0 { distinct << first } else { 0 };
            let twin = if has_next_twin { distinct << 3 } else { 0 };
            toggles[first..first + 3].fill((distinct | twin) << first);
            faces[piece] = [a, b, c, 0];
            for (turn, value) in [a, b, c].into_iter().enumerate() {
                leading[usize::from(self.instance.mate(value.into()) % 64)] |= 1 << (first + turn);
            }
            (kinds, twins_before) =
                if has_next_twin { (kinds, twins_before + 1) } else { (&kinds[1..], 0) };
        }
        for (faces, first) in faces.iter().zip((0..).step_by(3)) {
            let sets =
                [0, 1, 2].map(|side| leading[usize::from(faces[side] % 64)] & !(0b111 << first));
            for (side, touching) in touching.iter_mut().enumerate() {
                touching[first..first + 3].copy_from_slice(&turned(sets, 3 - side));
            }
        }
    }

    #[inline(always)]
    fn touching(&self, choice: u8, side: usize) -> Set {
        self.choices.touching[side][usize::from(choice % 32)]
    }

    /// The choices that one of these can follow in the ring.
    #[inline(always)]
    fn before(&self, next: Set, cpu: Cpu) -> Set {
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { meeting_avx2(&self.choices.touching[1], next) };
        }
        let _ = cpu;
        let all = self.choices.touching[1].iter().enumerate();
        all.fold(0, |set, (choice, followers)| set | Set::from(followers & next != 0) << choice)
    }

    /// Lays each of the choices in turn, until `go_on` succeeds with the choices that are then free.
    #[inline(always)]
    fn any(
        &mut self,
        mut choices: Set,
        free: Set,
        go_on: impl Fn(&mut Self, u8, Set) -> bool,
    ) -> bool {
        while choices != 0 {
            let choice = choices.trailing_zeros() as usize;
            self.nodes += 1;
            if go_on(self, choice as u8, free ^ self.choices.toggles[choice]) {
                return true;
            }
            choices &= choices - 1;
        }
        false
    }

    /// Puts `choice` on a place of the ring, and tries those that can follow it.
    #[inline(always)]
    fn follow(
        &mut self,
        place: usize,
        choice: u8,
        free: Set,
        go_on: impl Fn(&mut Self, u8, Set) -> bool,
    ) -> bool {
        self.ring[place] = choice;
        self.any(free & self.allowed[place + 1] & self.touching(choice, 1), free, go_on)
    }

    #[inline(always)]
    fn search_from(&mut self, start: u8, cpu: Cpu) {
        let later = Set::MAX << (start - start % 3 + 3);
        // A choice shows second what the next turn of its piece shows first.
        let leading = self.touching(start, 0);
        let closing = later & ((leading & !FIRST_TURNS) >> 1 | (leading & FIRST_TURNS) << 2);
        // Each node is a branch to guess, so it pays to know from where the ring can still close.
        let fifth = later & self.before(closing, cpu);
        let fourth = later & self.before(fifth, cpu);
        let third = later & self.before(fourth, cpu);
        self.allowed = [0, later & self.before(third, cpu), third, fourth, fifth, closing];
        self.nodes += 1;
        let free = self.initially_free ^ self.choices.toggles[usize::from(start % 32)];
        self.follow(0, start, free, |this, choice, free| {
            this.follow(1, choice, free, |this, choice, free| {
                this.follow(2, choice, free, |this, choice, free| {
                    this.follow(3, choice, free, |this, choice, free| {
                        this.follow(4, choice, free, Self::finish)
                    })
                })
            })
        });
    }

    /// Closes the ring, and tries the corners on each half of its cells.
    fn finish(&mut self, last: u8, free: Set) -> bool {
        self.ring[5] = last;
        self.apex = (0..2).find(|&apex| {
            let fits: [Set; 3] =
                std::array::from_fn(|at| self.touching(self.ring[2 * at + apex], 2));
            self.any(free & fits[0], free, |this, a, free| {
                this.any(free & fits[1], free, |this, b, free| {
                    this.any(free & fits[2], free, |this, c, _| {
                        this.corners = [a, b, c];
                        true
                    })
                })
            })
        });
        self.apex.is_some()
    }
}

/// A bit for each of the sets that meets `other`.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn meeting_avx2(sets: &[Set; 32], other: Set) -> Set {
    let mut apart = 0;
    for (eight, sets) in sets.as_chunks::<8>().0.iter().enumerate() {
        // SAFETY: the load reads exactly the bytes behind a reference, and needs no alignment.
        let sets = unsafe { _mm256_loadu_si256(sets.as_ptr().cast()) };
        let shared = _mm256_and_si256(sets, _mm256_set1_epi32(other as i32));
        let is_apart = _mm256_cmpeq_epi32(shared, _mm256_setzero_si256());
        apart |= (_mm256_movemask_ps(_mm256_castsi256_ps(is_apart)) as Set) << (8 * eight);
    }
    !apart
}

impl<const S: usize> Engine<S> for Hexagon<'_, S> {
    fn restart(&mut self) {
        self.number_choices();
        // One of any four pieces lies in the ring.
        (self.starts, self.apex, self.nodes) = (self.initially_free & 0o7777, None, 0);
    }

    fn run(&mut self, until: u64) -> Event {
        while self.nodes < until {
            if self.apex.is_some() {
                return Event::Solutions(1);
            }
            if self.starts == 0 {
                return Event::Exhausted;
            }
            let start = self.starts.trailing_zeros() as u8;
            self.cpu.run(
                #[inline(always)]
                |cpu| self.search_from(start, cpu),
            );
            self.starts &= self.starts - 1;
        }
        Event::Paused
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn write(&self, _solution: usize, tiling: &mut [Piece<S>]) {
        let mut lay = |(cell, lead): (usize, usize), choice: u8| {
            let faces = self.choices.faces[usize::from(choice / 3)];
            let piece = self.instance.piece(std::array::from_fn(|side| faces[side].into()));
            tiling[cell] = turned(piece, (lead + 3 - usize::from(choice % 3)) % 3);
        };
        let apex = self.apex.unwrap_or_default();
        (0..6).for_each(|place| lay(RING[place], self.ring[(place + apex) % 6]));
        (0..3).for_each(|corner| lay(CORNERS[corner], self.corners[corner]));
    }
}
