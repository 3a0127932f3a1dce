//! Chooses the next decision by the dom/wdeg rule: the cell or kind with the fewest choices,
//! relative to how often it has taken part in conflicts.

use super::network::{Network, WORD, bits};
use crate::{Arena, Stop};
use puzzle::random::Random;

/// A cell's number of poses has at most this many bits.
const PLANES: usize = 16;
/// How much more each conflict counts than the one before.
const WEIGHT_GROWTH: f32 = 1.001;
/// This part of a conflict's weight goes to the last decision.
const DECISION_BLAME: f32 = 0.5;

/// How often each cell and each kind has had a part in a conflict. Recent ones count more.
pub struct Weights<'a> {
    cells: &'a mut [f32],
    kinds: &'a mut [f32],
    increment: f32,
}

impl<'a> Weights<'a> {
    pub fn new<const S: usize>(network: &Network<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let cells = arena.filled(network.cells.len(), 1.0)?;
        Ok(Self { cells, kinds: arena.filled(network.kinds(), 1.0)?, increment: 1.0 })
    }

    pub fn to_words(&self) -> impl Iterator<Item = u64> {
        let all = self.cells.iter().chain(&*self.kinds).chain([&self.increment]);
        all.map(|weight| weight.to_bits().into())
    }

    pub fn set_from_words(&mut self, words: &[u64]) {
        let all = self.cells.iter_mut().chain(&mut *self.kinds).chain([&mut self.increment]);
        for (weight, &word) in all.zip(words) {
            let stored = f32::from_bits(word as u32);
            *weight = if (1e-9..1e18).contains(&stored) { stored } else { 1.0 };
        }
    }

    #[inline(always)]
    pub fn blame_cells(&mut self, word: usize, cells: u64) {
        let share = self.increment / cells.count_ones() as f32;
        bits(cells).for_each(|bit| self.cells[word * WORD + bit] += share);
    }

    #[inline(always)]
    pub fn blame_kinds(&mut self, kinds: &[usize]) {
        let share = self.increment / kinds.len() as f32;
        kinds.iter().for_each(|&kind| self.kinds[kind] += share);
    }

    /// Ends a conflict, which followed a decision on this cell and kind.
    #[inline(always)]
    pub fn blame_decision(&mut self, cell: usize, kind: usize) {
        self.cells[cell] += DECISION_BLAME * self.increment;
        self.kinds[kind] += DECISION_BLAME * self.increment;
        self.increment *= WEIGHT_GROWTH;
        if self.increment > 1e6 {
            let all = self.cells.iter_mut().chain(&mut *self.kinds);
            all.for_each(|weight| *weight = (*weight / self.increment).max(1e-6));
            self.increment = 1.0;
        }
    }
}

/// What a decision is about: which piece lies on a cell, or where a kind lies.
#[derive(Clone, Copy)]
enum Variable {
    Cell(usize),
    Kind(usize),
}

pub struct Brancher<'a> {
    /// For each cell: its number of poses.
    sizes: &'a mut [u32],
    /// For each word: the cells that have several poses.
    undecided: &'a mut [u64],
    /// For each kind: its pieces still to lay, divided by its ways to lie on undecided cells.
    pressures: &'a mut [f32],
    random: Random,
    /// The variable of the last decision, until its outcome is known.
    pending: Option<Variable>,
    /// The variable of the last decision, if that decision failed at once.
    last_conflict: Option<Variable>,
}

impl<'a> Brancher<'a> {
    pub fn new<const S: usize>(
        network: &Network<S>,
        seed: u64,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        Ok(Self {
            sizes: arena.filled(network.cells.len(), 0)?,
            undecided: arena.filled(network.words.len(), 0)?,
            pressures: arena.filled(network.kinds(), 0.0)?,
            random: Random::new(seed),
            pending: None,
            last_conflict: None,
        })
    }

    /// Keeps a resumed search from drawing the same choices as the earlier runs.
    pub fn reseed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }

    /// Chooses a cell and a pose for it. Returns `None` if every cell has only one pose.
    #[inline(always)]
    pub fn choose<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &[u64],
        weights: &Weights,
    ) -> Option<(usize, usize)> {
        let (mut cell, cell_score) = self.tightest_cell(network, rows, weights)?;
        let (tightest, kind_score) = self.tightest_kind(network, rows, weights);
        // Last-conflict reasoning: staying on a variable that failed finds the decision at fault.
        let variable = match self.last_conflict {
            Some(Variable::Cell(at)) if self.undecided[at / WORD] >> (at % WORD) & 1 != 0 => {
                cell = at;
                Variable::Cell(at)
            }
            Some(Variable::Kind(kind)) if self.pressures[kind] > 0.0 => Variable::Kind(kind),
            _ if kind_score < cell_score => Variable::Kind(tightest),
            _ => Variable::Cell(cell),
        };
        self.pending = Some(variable);
        let mut kinds = 0..network.kinds();
        if let Variable::Kind(kind) = variable {
            let mut best = f32::MAX;
            for (word, row) in rows.chunks_exact(network.row_len()).enumerate() {
                for other in bits(row[network.places(kind)] & self.undecided[word]) {
                    let score = self.sizes[word * WORD + other] as f32 * self.noise();
                    if score < best {
                        (best, cell) = (score, word * WORD + other);
                    }
                }
            }
            kinds = kind..kind + 1;
        }

        let (row, bit) = (&rows[cell / WORD * network.row_len()..], 1 << (cell % WORD));
        let (mut best, mut chosen) = (-1.0, 0);
        for kind in kinds.filter(|&kind| row[network.places(kind)] & bit != 0) {
            for pose in network.poses_of(kind).filter(|&pose| row[pose] & bit != 0) {
                let score = self.pressures[kind] * self.noise();
                if score > best {
                    (best, chosen) = (score, pose);
                }
            }
        }
        Some((cell, chosen))
    }

    /// Notes whether a propagation failed. Only the first after a decision counts.
    #[inline(always)]
    pub fn note(&mut self, has_failed: bool) {
        if let Some(variable) = self.pending.take() {
            self.last_conflict = has_failed.then_some(variable);
        }
    }

    #[inline(always)]
    fn noise(&mut self) -> f32 {
        0.5 + (self.random.word() >> 40) as f32 / (1 << 24) as f32
    }

    #[inline(always)]
    fn tightest_cell<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &[u64],
        weights: &Weights,
    ) -> Option<(usize, f32)> {
        let mut tightest = None;
        for (word, row) in rows.chunks_exact(network.row_len()).enumerate() {
            let planes = count_bits(&row[..network.poses.len()]);
            let used = PLANES - planes.iter().rev().take_while(|&&plane| plane == 0).count();
            self.undecided[word] = planes[1..].iter().fold(0, |any, plane| any | plane);
            for bit in bits(self.undecided[word]) {
                let size =
                    planes[..used].iter().rfold(0, |size, plane| size << 1 | plane >> bit & 1);
                let cell = word * WORD + bit;
                self.sizes[cell] = size as u32;
                let score = size as f32 / weights.cells[cell];
                if tightest.is_none_or(|(_, best)| score < best) {
                    tightest = Some((cell, score));
                }
            }
        }
        tightest
    }

    #[inline(always)]
    fn tightest_kind<const S: usize>(
        &mut self,
        network: &Network<S>,
        rows: &[u64],
        weights: &Weights,
    ) -> (usize, f32) {
        let mut tightest = (0, f32::MAX);
        for (index, kind) in network.instance.kinds.iter().enumerate() {
            let (mut left, mut places, mut ways) = (kind.count, 0, 0);
            for (row, &undecided) in rows.chunks_exact(network.row_len()).zip(&*self.undecided) {
                let cells = row[network.places(index)];
                left -= (cells & !undecided).count_ones();
                if cells & undecided != 0 {
                    places += (cells & undecided).count_ones();
                    let poses = row[network.poses_of(index)].iter();
                    ways += poses.map(|cells| (cells & undecided).count_ones()).sum::<u32>();
                }
            }
            self.pressures[index] = 0.0;
            if left > 0 {
                self.pressures[index] = left as f32 / ways as f32;
                let choices = ways as f32 / places as f32 * ((places + 1 - left) * left) as f32;
                if choices / weights.kinds[index] < tightest.1 {
                    tightest = (index, choices / weights.kinds[index]);
                }
            }
        }
        tightest
    }
}

/// For each bit position, counts the words that have that bit. Word `i` of the result holds binary
/// digit `i` of all 64 counts.
#[inline(always)]
fn count_bits(words: &[u64]) -> [u64; PLANES] {
    let add = |planes: &mut [u64], mut carry: u64| {
        for plane in planes {
            (*plane, carry) = (*plane ^ carry, *plane & carry);
            if carry == 0 {
                break;
            }
        }
    };
    let full_adder = |sum: &mut u64, a: u64, b: u64| {
        let carry = a & b | *sum & (a ^ b);
        *sum ^= a ^ b;
        carry
    };
    let (mut planes, (eights, rest)) = ([0; PLANES], words.as_chunks::<8>());
    for eight in eights {
        let twos = [0, 2, 4, 6].map(|at| full_adder(&mut planes[0], eight[at], eight[at + 1]));
        let fours = [0, 2].map(|at| full_adder(&mut planes[1], twos[at], twos[at + 1]));
        let carry = full_adder(&mut planes[2], fours[0], fours[1]);
        add(&mut planes[3..], carry);
    }
    rest.iter().for_each(|&word| add(&mut planes, word));
    planes
}
