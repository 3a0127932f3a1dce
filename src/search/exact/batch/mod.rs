//! The backtracker for boards whose pieces fit fixed-width masks.
//!
//! It goes depth first, but a batch of boards at a time. Batches keep their order, so solutions
//! come in the same order whatever their size.

mod level;
pub mod program;
mod supply;
mod tables;

use level::{CAPACITY, Level};
use program::Program;
use tables::{Packing, Tables};

use super::engine::{Engine, Event};
use super::symmetry::Rule;
use crate::puzzle::{Piece, turned};
use crate::random::Random;
use crate::search::{Arena, Cpu, Faces, Rank, Stock, Stop, Tuning};

/// The widest mask, in bits.
const MOST_CHOICES: usize = 512;

/// The levels of each width. They outlive a problem: clearing them would cost more than solving it.
#[derive(Default)]
pub struct Levels {
    one_word: Vec<Level<1, 16>>,
    two_words: Vec<Level<2, 16>>,
    four_words: Vec<Level<4, 16>>,
    long_frontier: Vec<Level<4, 32>>,
    eight_words: Vec<Level<8, 32>>,
}

/// What a batch engine is built from.
#[derive(Clone, Copy)]
pub struct Blueprint<'a, const S: usize> {
    pub stock: &'a Stock<'a, S>,
    pub program: Program<'a>,
    pub rule: Rule,
    pub tuning: &'a Tuning,
}

impl<'a, const S: usize> Blueprint<'a, S> {
    pub fn fits(&self, arena: &Arena) -> Result<bool, Stop> {
        Ok(self.program.slots <= 32 && Packing::new(self.stock, arena)?.is_some())
    }

    /// The narrowest engine that holds the problem, if one does.
    #[inline(always)]
    pub fn build(
        self,
        levels: &'a mut Levels,
        arena: &'a Arena,
    ) -> Result<Option<&'a mut dyn Engine<S>>, Stop> {
        let Some(packing) = Packing::new(self.stock, arena)? else { return Ok(None) };
        match (packing.words, self.program.slots) {
            (..=1, ..=16) => self.build_on(&mut levels.one_word, packing, arena).map(Some),
            (..=2, ..=16) => self.build_on(&mut levels.two_words, packing, arena).map(Some),
            (..=4, ..=16) => self.build_on(&mut levels.four_words, packing, arena).map(Some),
            (..=4, ..=32) => self.build_on(&mut levels.long_frontier, packing, arena).map(Some),
            (_, ..=32) => self.build_on(&mut levels.eight_words, packing, arena).map(Some),
            _ => Ok(None),
        }
    }

    #[inline(always)]
    fn build_on<const W: usize, const SLOTS: usize>(
        self,
        levels: &'a mut Vec<Level<W, SLOTS>>,
        packing: Packing,
        arena: &'a Arena,
    ) -> Result<&'a mut dyn Engine<S>, Stop> {
        let Self { stock, program, rule, tuning: &Tuning { cpu, pruning, .. } } = self;
        let depths = program.instructions.len() + 1;
        if levels.len() < depths {
            levels.try_reserve_exact(depths - levels.len()).map_err(|_| Stop::Memory)?;
            levels.resize_with(depths, Level::default);
        }
        let tables = Tables::new(stock, program, packing, (rule, pruning), arena)?;
        let levels = &mut levels[..depths];
        Ok(arena.keep(Batch { stock, program, tables, levels, cpu, depth: 0, nodes: 0 })?)
    }
}

struct Batch<'a, const S: usize, const W: usize, const SLOTS: usize> {
    stock: &'a Stock<'a, S>,
    program: Program<'a>,
    tables: Tables<'a, W>,
    levels: &'a mut [Level<W, SLOTS>],
    cpu: Cpu,
    /// The deepest level with agendas.
    depth: usize,
    nodes: u64,
}

impl<const S: usize, const W: usize, const SLOTS: usize> Batch<'_, S, W, SLOTS> {
    #[inline(always)]
    fn search(&mut self, until: u64) -> Event {
        loop {
            while self.levels[self.depth].pending == 0 {
                if self.depth == 0 {
                    return Event::Exhausted;
                }
                self.depth -= 1;
            }
            if self.nodes >= until {
                return Event::Paused;
            }
            // Batches start small, since an easy problem is solved by its first few boards.
            let most = (self.nodes as usize / 8).clamp(32, CAPACITY);
            let [level, below, ..] = &mut self.levels[self.depth..] else { unreachable!() };
            let count = level.pending.min(most);
            let step = &self.program.instructions[self.depth];
            let boards = level.lay::<S>(count, step, below, &self.tables);
            self.nodes += count as u64;
            match self.program.instructions.get(self.depth + 1) {
                _ if boards == 0 => {}
                None => return Event::Solutions(boards),
                Some(next) => {
                    self.depth += 1;
                    below.list_choices(boards, next, self.depth, &self.tables);
                }
            }
        }
    }

    /// Lays all that is left of the deepest level's agendas, unless that would fill the board.
    fn descend(&mut self) -> bool {
        let Some(next) = self.program.instructions.get(self.depth + 1) else { return false };
        let [level, below, ..] = &mut self.levels[self.depth..] else { unreachable!() };
        let step = &self.program.instructions[self.depth];
        self.nodes += level.pending as u64;
        self.depth += 1;
        self.cpu.run(
            #[inline(always)]
            || {
                let boards = level.lay::<S>(level.pending, step, below, &self.tables);
                below.list_choices(boards, next, self.depth, &self.tables);
            },
        );
        true
    }
}

fn faces_of<const S: usize, const W: usize>(tables: &Tables<W>, choice: usize) -> Faces<S> {
    let choice = tables.choices.as_flattened()[choice];
    std::array::from_fn(|side| Rank::from(choice[side]))
}

impl<const S: usize, const W: usize, const SLOTS: usize> Engine<S> for Batch<'_, S, W, SLOTS> {
    fn start(&mut self, prefix: &[Faces<S>]) {
        self.depth = 0;
        self.levels[0].list_first_choices(&self.tables);
        for &faces in prefix {
            self.levels[self.depth].keep_choices(|choice| faces_of(&self.tables, choice) == faces);
            self.descend();
        }
        self.nodes = 0;
    }

    fn run(&mut self, until: u64) -> Event {
        self.cpu.run(
            #[inline(always)]
            || self.search(until),
        )
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn write(&self, solution: usize, tiling: &mut Vec<Piece<S>>) {
        self.stock.start_tiling(tiling);
        let mut board = solution;
        for (step, level) in self.program.instructions.iter().zip(&self.levels[1..]).rev() {
            let state = &level.states[board];
            let faces = faces_of(&self.tables, usize::from(state.choice));
            tiling[step.cell as usize] = self.stock.piece(turned(faces, usize::from(step.lead)));
            board = usize::from(state.parent);
        }
    }

    /// Follows a whole batch of paths, thinned out evenly wherever they outgrow a level.
    fn probe(&mut self, random: &mut Random, widths: &mut [f64]) {
        self.start(&[]);
        let mut weight = 1.0;
        for width in widths {
            let level = &mut self.levels[self.depth];
            let pending = level.pending;
            *width += weight * pending as f64;
            if pending > CAPACITY {
                weight *= pending as f64 / CAPACITY as f64;
                let mut credit = random.below(pending);
                level.keep_choices(|_| {
                    credit += CAPACITY;
                    let is_kept = credit >= pending;
                    credit -= pending * usize::from(is_kept);
                    is_kept
                });
            }
            if pending == 0 || !self.descend() {
                return;
            }
        }
    }
}
