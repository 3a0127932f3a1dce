//! The empty cells along the edge of the filled region, strung into chains.
//!
//! Each chain ends at a *tip*, an empty cell beside the one that is being filled.

use std::array::from_fn;

use super::cell::{Lookup, Sides, set_of};
use super::residual::{Place, Residual, Token};
use super::states::words_for;
use crate::few::Few;
use crate::order::Side;
use crate::{Arena, Partial, Stop};

pub const MAX_TIPS: usize = 3;
/// Without the tip.
const MAX_LINKS: usize = 23;

/// Where the token on a known side is found.
#[derive(Clone, Copy)]
pub enum Origin {
    Slot(usize),
    Fixed(Token),
    /// On this side of the piece being laid.
    Laid(usize),
}

/// One cell of a chain. Its sides are counted from the first known one.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    /// Other known sides than these two, which are adjacent, are left to chance.
    pub first: Origin,
    pub second: Option<Origin>,
    /// A bit for each choice that may lie so, and shows the reserved token just on the rim.
    pub shaped: &'a [u64],
    /// The sides towards the far end of the chain, and towards the tip.
    pub inward: usize,
    pub outward: usize,
    /// One over the choices that should fit, were one face left of each known token.
    pub scale: f32,
    /// The faces left that could lie on the outward side.
    pub outward_faces: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Chain<'a> {
    pub tip: Link<'a>,
    /// From the tip away.
    pub links: Few<Link<'a>, MAX_LINKS>,
}

pub type Chains<'a> = Few<Chain<'a>, MAX_TIPS>;

impl Default for Link<'_> {
    fn default() -> Self {
        let (first, second) = (Origin::Fixed(0), None);
        Self { first, second, shaped: &[], inward: 0, outward: 0, scale: 0.0, outward_faces: 0.0 }
    }
}

/// The step on the other side of an edge, and its own side of it.
#[derive(Clone, Copy)]
pub struct Across {
    depth: u32,
    side: u8,
}

impl Across {
    /// By side: nothing if it is fixed or free. Depths count from the first empty cell.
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

/// Strings the chains of each generation in turn.
pub struct ChainBuilder<'a, const S: usize> {
    residual: &'a Residual<'a, S>,
    /// By step.
    across: &'a [[Option<Across>; S]],
    /// By set of sides on the rim, and then by lead side: [`Link::shaped`].
    shaped: &'a [u64],
    /// The step that is being filled.
    depth: usize,
    /// Of that and the later ones: their sides by place, and themselves by sides on the rim.
    sides_at: [i32; Place::COUNT],
    cells_with: [i32; 5],
}

/// The steps that some chain has taken.
type Taken = Few<usize, { MAX_TIPS * (MAX_LINKS + 1) }>;

impl<'a, const S: usize> ChainBuilder<'a, S> {
    pub fn new(
        residual: &'a Residual<'a, S>,
        across: &'a [[Option<Across>; S]],
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let words = words_for(residual.candidates.choices.len());
        let shaped = arena.filled((S * words) << S, 0)?;
        for (index, choice) in residual.candidates.choices.iter().enumerate() {
            let on_rim = set_of(choice.faces.map(|token| Some(token) == residual.reserved));
            for lead in (0..S).filter(|&lead| residual.candidates.allows(index, lead)) {
                shaped[(on_rim as usize * S + lead) * words + index / 64] |= 1 << (index % 64);
            }
        }
        let (sides_at, cells_with) = Default::default();
        let mut builder = Self { residual, across, shaped, depth: 0, sides_at, cells_with };
        (0..residual.steps.len()).for_each(|depth| builder.count(depth, 1));
        Ok(builder)
    }

    /// The chains that filling a step will leave.
    pub fn chains(&mut self, depth: usize) -> Chains<'a> {
        (self.depth..depth).for_each(|filled| self.count(filled, -1));
        (depth..self.depth).for_each(|emptied| self.count(emptied, 1));
        self.depth = depth;
        let beside = (0..S).filter_map(|side| Some((side, self.across[depth][side]?)));
        let tips = beside.filter(|(_, tip)| tip.depth() > depth).take(MAX_TIPS);
        let (mut chains, mut taken) = (Chains::default(), Taken::default());
        tips.clone().for_each(|(_, tip)| _ = taken.push(tip.depth()));
        tips.for_each(|(face, tip)| _ = chains.push(self.chain(tip, face, &mut taken)));
        chains
    }

    /// Adds a step to the counts, or takes it out.
    fn count(&mut self, depth: usize, change: i32) {
        let places = self.residual.places(depth);
        places.into_iter().for_each(|place| self.sides_at[place as usize] += change);
        self.cells_with[places.iter().filter(|&&place| place == Place::Rim).count()] += change;
    }

    fn chain(&self, tip: Across, laid_face: usize, taken: &mut Taken) -> Chain<'a> {
        let mut way = self.way_on(tip.depth(), taken);
        let inward = |way: Option<(usize, Across)>| way.map_or(0, |(side, _)| side);
        let tip = self.link(tip, inward(way), Some(laid_face));
        let mut links = Few::default();
        while let Some((_, next)) = way.filter(|_| links.len() < MAX_LINKS) {
            taken.push(next.depth());
            way = self.way_on(next.depth(), taken);
            links.push(self.link(next, inward(way), None));
        }
        Chain { tip, links }
    }

    /// A side of a step, and across it an empty cell that has a known side and is in no chain.
    fn way_on(&self, depth: usize, taken: &Taken) -> Option<(usize, Across)> {
        let mut ways = (0..S).filter_map(|side| Some((side, self.across[depth][side]?)));
        ways.find(|(_, next)| {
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

    /// The link that is entered across its outward side. On a tip, that side shows `laid_face`.
    fn link(&self, entry: Across, inward: usize, laid_face: Option<usize>) -> Link<'a> {
        let (depth, outward) = (entry.depth(), entry.side());
        let (sides, places) = (self.residual.steps[depth].sides, self.residual.places(depth));
        let mut known = self.known_sides(depth);
        if laid_face.is_some() {
            let [before, after] = [S - 1, 1].map(|offset| known & 1 << ((outward + offset) % S));
            known = 1 << outward | if before != 0 { before } else { after };
        }
        let Lookup { lead, run } = Lookup::matching::<S>(known);
        let side = |offset: usize| (lead + offset) % S;
        let source = |side: usize| match (laid_face.filter(|_| side == outward), sides[side]) {
            (Some(face), _) => Origin::Laid(face),
            (_, Side::Known(slot)) => Origin::Slot(slot.into()),
            (_, Side::Fixed(token)) => Origin::Fixed(token),
            _ => unreachable!("a known side is constrained"),
        };
        let faces_like = |side: usize| self.sides_at[places[side] as usize] as f32;
        let on_rim = set_of::<S>(from_fn(|offset| places[side(offset)] == Place::Rim));
        let turns = if on_rim == 0 && self.residual.turns { S as i32 } else { 1 };
        let choices = turns * self.cells_with[on_rim.count_ones() as usize];
        let words = (self.shaped.len() >> S) / S;
        let shape = on_rim as usize * S + side(self.residual.steps[depth].lead.into());
        Link {
            first: source(side(0)),
            second: (run > 1).then(|| source(side(1))),
            shaped: &self.shaped[shape * words..][..words],
            inward: (inward + S - lead) % S,
            outward: (outward + S - lead) % S,
            scale: (0..run.min(2)).map(side).map(faces_like).product::<f32>() / choices as f32,
            outward_faces: faces_like(outward),
        }
    }
}
