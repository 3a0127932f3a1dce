//! The masks of one small pyramid. Turn `t` of piece `p` is bit `3p + t` of a word.

use super::program::{Program, Table};
use crate::puzzle::turned;
use crate::search::Stock;
use crate::search::exact::supply::Ledger;
use crate::search::exact::symmetry::Rule;

/// Always free, and in no table but [`Table::Full`].
const FULL: u64 = 1 << 63;

/// By choice, or by value.
pub type Words = [u64; 64];

/// The tables that one step reads, side by side so that one register finds them all.
#[derive(Clone)]
#[repr(align(64))]
pub struct StepTables {
    pub toggles: Words,
    pub expenses: Words,
    pub by_last: Words,
    pub by_earlier: [Words; 2],
}

/// They are overwritten for each problem, never cleared.
pub struct Tables {
    /// By choice: its faces from the lead side on, and its kind.
    pub faces: [[u8; 3]; 64],
    kinds: [u8; 64],
    /// By choice: what it changes in the mask of free choices. It takes its piece's bits out and
    /// brings the next twin's in, so that identical pieces are tried once.
    toggles: Words,
    /// The program's tables, and the same by depth.
    words: Vec<Words>,
    pub steps: Vec<StepTables>,
    /// By side, then value: the choices that show it.
    showing: [Words; 3],
    /// By kind, and one more: the choices of all earlier kinds.
    below_kind: Words,
    choices: usize,
    pub initially_free: u64,
    pub allowed_first: u64,
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            faces: [[0; 3]; 64],
            kinds: [0; 64],
            toggles: [0; 64],
            words: Vec::new(),
            steps: Vec::new(),
            showing: [[0; 64]; 3],
            below_kind: [0; 64],
            choices: 0,
            initially_free: 0,
            allowed_first: 0,
        }
    }
}

impl Tables {
    #[inline(always)]
    pub fn fill<const S: usize>(
        &mut self,
        stock: &Stock<S>,
        program: &Program,
        rule: Rule,
        ledger: &Ledger,
    ) {
        self.number_choices(stock, rule);
        self.fill_words(stock, &program.tables, rule, ledger);
        if self.steps.len() < program.instructions.len() {
            let blank = StepTables {
                toggles: [0; 64],
                expenses: [0; 64],
                by_last: [0; 64],
                by_earlier: [[0; 64]; 2],
            };
            self.steps.resize(program.instructions.len(), blank);
        }
        // A constant length makes each copy a few vector moves.
        if self.choices <= 28 { self.deal::<28>(program) } else { self.deal::<48>(program) }
    }

    #[inline(always)]
    fn deal<const CHOICES: usize>(&mut self, program: &Program) {
        let copy = |to: &mut Words, from: &Words| to[..CHOICES].copy_from_slice(&from[..CHOICES]);
        for (tables, step) in self.steps.iter_mut().zip(&program.instructions) {
            copy(&mut tables.toggles, &self.toggles);
            copy(&mut tables.expenses, &self.words[step.expense]);
            copy(&mut tables.by_last, &self.words[step.by_last]);
            copy(&mut tables.by_earlier[0], &self.words[step.by_earlier[0].0]);
            copy(&mut tables.by_earlier[1], &self.words[step.by_earlier[1].0]);
        }
    }

    #[inline(always)]
    fn fill_words<const S: usize>(
        &mut self,
        stock: &Stock<S>,
        tables: &[Table],
        rule: Rule,
        ledger: &Ledger,
    ) {
        if self.words.len() < tables.len() {
            self.words.resize(tables.len(), [0; 64]);
        }
        let Self { words, showing, below_kind, choices, .. } = self;
        let (faces, kinds) = (&self.faces[..*choices], &self.kinds[..*choices]);
        let row = |value: u8| usize::from(value % 64);
        for (words, &table) in words.iter_mut().zip(tables) {
            let words = &mut words[..faces.len()];
            let mut spread = |by_value: &Words, side: usize| {
                assert!(side < 3);
                words
                    .iter_mut()
                    .zip(faces)
                    .for_each(|(word, faces)| *word = by_value[row(faces[side])]);
            };
            match table {
                Table::Any => words.fill(!FULL),
                Table::Full => words.fill(FULL),
                Table::Touch { theirs, mine } => spread(&showing[mine], theirs),
                Table::Reach { theirs, mine, offset } => {
                    let mut reach = [0; 64];
                    faces.iter().for_each(|faces| {
                        reach[row(faces[offset])] |= showing[mine][row(faces[0])]
                    });
                    spread(&reach, theirs);
                }
                Table::Tie => words.iter_mut().zip(kinds).for_each(|(word, &kind)| {
                    let allowed = rule.allowed_after(kind.into(), stock.kinds.len());
                    *word = below_kind[allowed.end % 64] ^ below_kind[allowed.start % 64];
                }),
                Table::Expense(spent) => words.iter_mut().zip(faces).for_each(|(word, faces)| {
                    *word = (0..3).fold(0, |sum, side| {
                        sum.wrapping_add(ledger.unit(faces[side]).wrapping_mul(spent[side]))
                    });
                }),
            }
        }
    }

    #[inline(always)]
    fn number_choices<const S: usize>(&mut self, stock: &Stock<S>, rule: Rule) {
        self.showing.iter_mut().for_each(|by_value| by_value[..stock.values.len()].fill(0));
        let (mut choice, mut initially_free, mut allowed_first) = (0, FULL, 0);
        for (index, kind) in stock.kinds.iter().enumerate() {
            let distinct: u64 = (1 << kind.distinct_turns()) - 1;
            initially_free |= distinct << choice;
            for twins_after in (0..kind.count).rev() {
                let toggle = (distinct | if twins_after > 0 { distinct << 3 } else { 0 }) << choice;
                for turn in 0..3 {
                    let ranks = turned(kind.faces, S - turn);
                    let faces = std::array::from_fn(|side| ranks[side] as u8);
                    (self.faces[choice % 64], self.kinds[choice % 64]) = (faces, index as u8);
                    self.toggles[choice % 64] = toggle;
                    for (by_value, value) in self.showing.iter_mut().zip(faces) {
                        by_value[usize::from(value % 64)] |= 1 << choice;
                    }
                    allowed_first |= u64::from(rule.allows_first(stock, index, ranks)) << choice;
                    choice += 1;
                }
            }
            self.below_kind[(index + 1) % 64] = (1 << choice) - 1;
        }
        (self.choices, self.initially_free, self.allowed_first) =
            (choice, initially_free, allowed_first);
    }
}
