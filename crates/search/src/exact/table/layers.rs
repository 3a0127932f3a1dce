//! Counting along a sweep. Layer `d` holds each state that `d` steps can reach, with the number of
//! partial boards that reach it. Only two layers are in memory at a time.

use super::hash_table::{Entries, Entry, Full, StateTable};
use super::key::{Key, KeyLayout, KeyWord};
use super::moves::{Moves, SupplyFields};
use super::sweep::Sweep;
use crate::order::Side;
use crate::{Arena, Budget, Instance, Rank, Stop};

/// Trying a move takes about as long as this many nodes of the other engines.
pub const NODES_PER_MOVE: u64 = 2;
/// Compiling a step takes about as long as this many nodes for each kind.
const NODES_PER_KIND_AND_STEP: u64 = 32;
/// The index of a step's moves grows with the square of the number of values.
const MAX_VALUES: usize = 128;
/// A state of this many bits is stored in a `u64`, which leaves room for a few supply counters.
const MAX_SHORT_KEY_BITS: u32 = 48;
/// The budget is consulted after this many states.
const STATES_PER_BATCH: usize = 256;
/// At least this many children are added to the table together.
const MIN_CHILDREN: usize = 128;
/// The share of a table's slots that may be filled.
const MAX_LOAD: f64 = 0.75;
/// A new table has this many slots for each state that it is expected to hold.
const SLOTS_PER_STATE: f64 = 2.0;
/// A layer is expected to grow by a factor within this range.
const EXPECTED_GROWTH: [f64; 2] = [0.3, 6.0];

/// The most states that a layer can have within `bytes`. Each takes a place in a list of states,
/// and its share of the table of the next layer.
pub fn max_states<K>(bytes: usize) -> f64 {
    (bytes / size_of::<Entry<K, u128>>()) as f64 / (1.0 + 1.0 / MAX_LOAD)
}

/// Returns `None` if the states of a sweep with this many slots cannot be stored.
pub fn layout<const S: usize>(instance: &Instance<S>, slots: usize) -> Option<KeyLayout> {
    KeyLayout::new(instance, slots).filter(|_| instance.values.len() <= MAX_VALUES)
}

/// The number of values that can lie on an inner edge.
pub fn inner_values<const S: usize>(instance: &Instance<S>) -> f64 {
    let ranks = 0..instance.values.len() as Rank;
    ranks.filter(|&rank| instance.can_pair(rank)).count().max(1) as f64
}

/// A count in progress. Each call goes on within a budget, and returns the count once it is known,
/// or `u128::MAX` if that overflows.
///
/// After [`Stop::Nodes`], another call continues. [`Stop::Memory`] means that a layer is too wide.
pub type Counting<'a> = Box<dyn FnMut(&mut Budget) -> Result<u128, Stop> + 'a>;

/// Prepares to count, within `bytes`, the solutions that `turn` leaves unchanged, as [`Sweep::new`]
/// describes. Fails with [`Stop::Memory`] if a state does not fit in a key.
pub fn start<'a, const S: usize>(
    instance: Instance<'a, S>,
    turn: usize,
    bytes: usize,
    arena: &'a Arena,
) -> Result<Counting<'a>, Stop> {
    let sweep = Sweep::new(&instance, turn);
    let layout = layout(&instance, sweep.slots).ok_or(Stop::Memory)?;
    Ok(if layout.used_bits <= MAX_SHORT_KEY_BITS {
        let mut layers = Layers::<u64, S>::new(instance, sweep, layout, bytes, arena)?;
        Box::new(move |budget| layers.run(budget))
    } else {
        let mut layers = Layers::<Key, S>::new(instance, sweep, layout, bytes, arena)?;
        Box::new(move |budget| layers.run(budget))
    })
}

struct Layers<'a, K, const S: usize> {
    instance: Instance<'a, S>,
    sweep: Sweep<S>,
    layout: KeyLayout,
    supply: SupplyFields,
    /// The number of steps that lead to the current layer.
    depth: usize,
    /// The current layer is the first `len` of these, and the first `expanded` have been expanded.
    states: Entries<'a, K, u128>,
    len: usize,
    expanded: usize,
    moves: Moves,
    /// The children that wait to be added to the next layer.
    children: Vec<Entry<K, u128>>,
    next_layer: StateTable<'a, K, u128>,
    max_slots: usize,
    /// The growth in the last step that its open edges do not explain. It changes slowly.
    growth_by_pieces: f64,
}

impl<'a, K: KeyWord, const S: usize> Layers<'a, K, S> {
    fn new(
        instance: Instance<'a, S>,
        sweep: Sweep<S>,
        layout: KeyLayout,
        bytes: usize,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        // The counters assume that each step lays one piece.
        let supply = match sweep.turn {
            0 => SupplyFields::new(&instance, &layout, 8 * size_of::<K>() as u32),
            _ => SupplyFields::default(),
        };
        let mut states = Entries::new(arena);
        states.grow_to(1)?;
        states[0] = Entry { key: K::truncate(supply.initial_key), count: 1 };
        Ok(Self {
            instance,
            sweep,
            layout,
            supply,
            depth: 0,
            growth_by_pieces: 1.0,
            states,
            len: 1,
            expanded: 0,
            moves: Moves::default(),
            children: vec![Entry::default(); MIN_CHILDREN + S * instance.kinds.len()],
            next_layer: StateTable::of_counts(arena),
            max_slots: (max_states::<K>(bytes) / MAX_LOAD) as usize,
        })
    }

    fn run(&mut self, budget: &mut Budget) -> Result<u128, Stop> {
        while self.depth < self.sweep.steps.len() && self.len > 0 {
            if budget.left() == 0 {
                return Err(Stop::Nodes);
            }
            if self.expanded == 0 {
                self.begin_step(budget)?;
            }
            match self.expand_batch() {
                Ok(moves) => budget.spend(moves * NODES_PER_MOVE)?,
                Err(Full) if self.next_layer.slots() >= self.max_slots => return Err(Stop::Memory),
                // Expanding the layer again costs little more than moving the states would.
                Err(Full) => {
                    self.next_layer.reset(self.max_slots.min(2 * self.next_layer.slots()))?;
                    self.expanded = 0;
                }
            }
            if self.expanded == self.len {
                let growth = self.next_layer.inserted() as f64 / self.len as f64;
                self.growth_by_pieces = growth / self.growth_by_edges();
                self.len = self.next_layer.drain_into(&mut self.states)?;
                self.next_layer.reset(0)?;
                (self.depth, self.expanded) = (self.depth + 1, 0);
            }
        }
        // A full board has no open edge and no piece left, so at most one state remains.
        Ok(self.states[..self.len].first().map_or(0, |state| state.count))
    }

    /// Compiles the next step, and sizes its table unless an overflow has done so.
    fn begin_step(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let step = &self.sweep.steps[self.depth];
        self.moves = Moves::new(&self.instance, step, &self.layout, &self.supply);
        let growth = (self.growth_by_pieces * self.growth_by_edges())
            .clamp(EXPECTED_GROWTH[0], EXPECTED_GROWTH[1]);
        let slots = (SLOTS_PER_STATE * growth * self.len as f64) as usize + STATES_PER_BATCH;
        self.next_layer.reset(slots.min(self.max_slots).max(self.next_layer.slots()))?;
        budget.spend(NODES_PER_KIND_AND_STEP * self.instance.kinds.len() as u64)
    }

    /// The factor by which the next step multiplies the combinations of values on the open edges.
    fn growth_by_edges(&self) -> f64 {
        let values = inner_values(&self.instance);
        let factors = self.sweep.steps[self.depth].sides.map(|side| match side {
            Side::Opened(_) => values,
            Side::Known(_) => 1.0 / values,
            Side::Fixed(_) | Side::Free => 1.0,
        });
        factors.iter().product()
    }

    /// Adds the children of the next few states to the next layer. Returns how many moves it tried.
    fn expand_batch(&mut self) -> Result<u64, Full> {
        let (end, mut tried) = (self.len.min(self.expanded + STATES_PER_BATCH), 0);
        let Self { moves, supply, children, .. } = self;
        let mut len = 0;
        for &Entry { key, count } in &self.states[self.expanded..end] {
            let candidates = moves.candidates(key);
            tried += 1 + candidates.len() as u64;
            if len + candidates.len() > children.len() {
                self.next_layer.add_all(&children[..std::mem::take(&mut len)])?;
            }
            for candidate in candidates {
                // A child that is not allowed is overwritten by the next, which avoids a branch.
                let child = K::truncate(candidate.change.wrapping_add(key.into()));
                children[len] = Entry { key: child, count };
                len += usize::from(moves.allows(candidate, key) & supply.is_supplied(child));
            }
        }
        self.next_layer.add_all(&children[..len])?;
        if self.next_layer.inserted() as f64 > MAX_LOAD * self.next_layer.slots() as f64 {
            return Err(Full);
        }
        self.expanded = end;
        Ok(tried)
    }
}
