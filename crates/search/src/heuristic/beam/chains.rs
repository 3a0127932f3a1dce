//! Strings the empty cells that border the filled region of a grid into chains, for `lookahead`.
//!
//! Each cell of a chain is a *link*. A chain ends at its *tip*, which is an empty cell beside the
//! one that is being filled.

use std::array::from_fn;

use super::cell::Lookup;
use super::residual::{Place, Residual, Sides, Token, set_of};
use crate::few::Few;
use crate::order::{Side, Slot};
use crate::{Arena, Partial, Stop};

pub const MAX_CHAINS: usize = 3;
/// The most links in a chain, not counting its tip.
const MAX_LINKS: usize = 23;
/// A table by choice has this many extra entries, so that a whole block can be read from anywhere.
const PADDING: usize = 64;

/// Where the token that a known side asks for is found.
#[derive(Clone, Copy)]
pub enum Origin {
    Slot(Slot),
    Fixed(Token),
    /// The token is the mate of the face on this side of the piece that is being laid.
    Laid(u8),
}

impl Default for Origin {
    fn default() -> Self {
        Self::Fixed(0)
    }
}

/// One cell of a chain. The choices for it are read from its first known side on.
#[derive(Clone, Copy, Default)]
pub struct Link<'a> {
    /// One known side, or two adjacent ones. Any other known side is ignored.
    pub first: Origin,
    pub second: Option<Origin>,
    /// See [`Residual::choices_shaped`].
    pub shaped: &'a [u64],
    /// For each choice, the token that it shows towards the far end of the chain.
    pub inward: &'a [u8],
    /// For each choice, the token that it asks of the next link towards the tip.
    pub outward: &'a [u8],
    /// One over the number of choices expected to fit, if each known token had one face left.
    pub scale: f32,
    /// How many faces of the unused pieces could lie on the side towards the tip.
    pub outward_faces: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Chain<'a> {
    pub tip: Link<'a>,
    /// The other links, nearest to the tip first.
    pub links: Few<Link<'a>, MAX_LINKS>,
}

pub type Chains<'a> = Few<Chain<'a>, MAX_CHAINS>;

/// The step on the other side of an edge, and that step's side of the edge.
#[derive(Clone, Copy)]
pub struct Across {
    depth: u32,
    side: u8,
}

impl Across {
    /// What lies across each side of a step, unless that is the rim or a filled cell. Depths count
    /// from the first empty cell of `partial`.
    pub fn of_step<const S: usize>(partial: &Partial<S>, depth: usize) -> [Option<Self>; S] {
        from_fn(|side| {
            let (other, its_side) =
                partial.plan.touching(partial.instance.board, partial.depth() + depth, side)?;
            Some(Self { depth: other.checked_sub(partial.depth())? as u32, side: its_side as u8 })
        })
    }

    pub fn depth(self) -> usize {
        self.depth as usize
    }

    pub fn side(self) -> usize {
        self.side.into()
    }
}

/// Makes the chains of each generation in turn.
pub struct ChainBuilder<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    /// The neighbours of each step.
    across: &'a [[Option<Across>; S]],
    /// For each side and then each choice, the token that the choice shows there, and its mate.
    shown: [&'a [u8]; S],
    mates: [&'a [u8]; S],
    /// The step that is being filled.
    depth: usize,
    /// How many sides of that step and the later ones lie in each place.
    sides_at: [i32; Place::COUNT],
    /// How many of those steps have each number of sides on the rim.
    cells_with: [i32; 5],
}

/// The steps that are already in some chain.
type Taken = Few<usize, { MAX_CHAINS * (MAX_LINKS + 1) }>;

impl<'a, const S: usize> ChainBuilder<'a, S> {
    /// Every token must fit in a byte.
    pub fn new(
        residual: &'a Residual<'a, S>,
        across: &'a [[Option<Across>; S]],
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let choices = residual.candidates.choices;
        let (mut shown, mut mates) = ([&[][..]; S], [&[][..]; S]);
        for side in 0..S {
            let faces = choices.iter().map(|choice| choice.faces[side] as u8);
            shown[side] = arena.collect(choices.len() + PADDING, faces.chain([0; PADDING]))?;
            let asked = residual.infos.iter().map(|info| info.mates[side] as u8);
            mates[side] = arena.collect(choices.len() + PADDING, asked.chain([0; PADDING]))?;
        }
        let (sides_at, cells_with) = Default::default();
        let mut builder = Self { residual, across, shown, mates, depth: 0, sides_at, cells_with };
        (0..residual.steps.len()).for_each(|depth| builder.count(depth, 1));
        Ok(builder)
    }

    /// The chains that filling a step will leave. Those whose tip has two known sides come first.
    pub fn chains(&mut self, depth: usize) -> Chains<'a> {
        (self.depth..depth).for_each(|filled| self.count(filled, -1));
        (depth..self.depth).for_each(|emptied| self.count(emptied, 1));
        self.depth = depth;
        let beside = (0..S).filter_map(|side| Some((side, self.across[depth][side]?)));
        let tips = beside.filter(|(_, tip)| tip.depth() > depth).take(MAX_CHAINS);
        let (mut chains, mut taken) = (Chains::default(), Taken::default());
        tips.clone().for_each(|(_, tip)| _ = taken.push(tip.depth()));
        tips.for_each(|(side, tip)| _ = chains.push(self.chain(tip, side, &mut taken)));
        let mut sorted = Chains::default();
        for has_second in [true, false] {
            let alike = chains.iter().filter(|chain| chain.tip.second.is_some() == has_second);
            alike.for_each(|&chain| _ = sorted.push(chain));
        }
        sorted
    }

    /// Adds a step to the counts if `change` is 1, and takes it out if `change` is -1.
    fn count(&mut self, depth: usize, change: i32) {
        let places = self.residual.places(depth);
        places.into_iter().for_each(|place| self.sides_at[place as usize] += change);
        self.cells_with[rim_count(places)] += change;
    }

    /// The chain whose tip lies across `laid_side` of the cell that is being filled.
    fn chain(&self, tip: Across, laid_side: usize, taken: &mut Taken) -> Chain<'a> {
        let mut onward = self.next_link(tip.depth(), taken);
        let inward = |onward: Option<(usize, Across)>| onward.map_or(0, |(side, _)| side);
        let tip = self.link(tip, inward(onward), Some(laid_side as u8));
        let mut links = Few::default();
        while let Some((_, next)) = onward.filter(|_| links.len() < MAX_LINKS) {
            taken.push(next.depth());
            onward = self.next_link(next.depth(), taken);
            links.push(self.link(next, inward(onward), None));
        }
        Chain { tip, links }
    }

    /// Finds a side of a step with, across it, an empty cell that has a known side and no chain.
    fn next_link(&self, depth: usize, taken: &Taken) -> Option<(usize, Across)> {
        let mut neighbours = (0..S).filter_map(|side| Some((side, self.across[depth][side]?)));
        neighbours.find(|(_, next)| {
            next.depth() > self.depth
                && self.known_sides(next.depth()) != 0
                && !taken.contains(&next.depth())
        })
    }

    /// The sides of a step, off the rim, whose tokens are set once the present step is filled.
    fn known_sides(&self, depth: usize) -> Sides {
        set_of::<S>(from_fn(|side| match self.residual.steps[depth].sides[side] {
            Side::Fixed(token) => Some(token) != self.residual.reserved,
            _ => self.across[depth][side].is_some_and(|at| at.depth() <= self.depth),
        }))
    }

    /// The link that `entry` leads into from the tip's direction. `laid_side` is given for a tip.
    #[inline(never)]
    fn link(&self, entry: Across, inward: usize, laid_side: Option<u8>) -> Link<'a> {
        let (depth, outward) = (entry.depth(), entry.side());
        let (sides, places) = (self.residual.steps[depth].sides, self.residual.places(depth));
        let mut known = self.known_sides(depth);
        if laid_side.is_some() {
            let [before, after] = [S - 1, 1].map(|offset| known & 1 << ((outward + offset) % S));
            known = 1 << outward | if before != 0 { before } else { after };
        }
        let Lookup { lead, run } = Lookup::matching::<S>(known);
        let side = |offset: usize| (lead + offset) % S;
        let origin = |side: usize| match (laid_side.filter(|_| side == outward), sides[side]) {
            (Some(laid_side), _) => Origin::Laid(laid_side),
            (_, Side::Known(slot)) => Origin::Slot(slot),
            (_, Side::Fixed(token)) => Origin::Fixed(token),
            _ => unreachable!("a known side is constrained"),
        };
        let faces_like = |side: usize| self.sides_at[places[side] as usize] as f32;
        let turns = if rim_count(places) == 0 && self.residual.turns { S as i32 } else { 1 };
        let choices = turns * self.cells_with[rim_count(places)];
        Link {
            first: origin(side(0)),
            second: (run > 1).then(|| origin(side(1))),
            shaped: self.residual.choices_shaped(depth, lead),
            inward: self.shown[(inward + S - lead) % S],
            outward: self.mates[(outward + S - lead) % S],
            scale: (0..run.min(2)).map(side).map(faces_like).product::<f32>() / choices as f32,
            outward_faces: faces_like(outward),
        }
    }
}

fn rim_count<const S: usize>(places: [Place; S]) -> usize {
    places.iter().filter(|&&place| place == Place::Rim).count()
}
