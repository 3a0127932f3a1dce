//! The planner: a beam search for the order of cells with the smallest expected tree.

use super::model::{CLASSES, Model, class, poses};
use crate::{Arena, Instance, Stop};
use puzzle::Board;
use puzzle::random::scramble;

/// The most empty cells that [`cheapest`] can order.
pub const MAX_CELLS: usize = CellSet::BITS as usize;

/// A prefix is ranked by its cost plus this multiple of its boards, which predict the cost to come.
const BOARD_WEIGHT: f64 = 3.0;
/// A board that stays inside a block costs this fraction of one that is stored.
const IN_BLOCK_COST: f64 = 0.1;

/// The order with the smallest expected tree that a beam of `width` orders finds.
///
/// On an empty pyramid, that order starts in the middle, closes hexagons early and leaves the
/// corners for last.
pub fn cheapest<'a, const S: usize>(
    instance: &Instance<S>,
    model: Model,
    width: usize,
    arena: &'a Arena,
) -> Result<&'a [usize], Stop> {
    let map = Map::new(instance, model, arena)?;
    let size = map.cells.len();
    let history = arena.filled(size * width, (0, 0))?;
    let beam = arena.filled(
        width,
        Prefix { filled: 0, boards: 1.0, cost: 0.0, is_open: false, from: (0, 0) },
    )?;
    let prefixes = arena.filled(width * size, beam[0])?;
    let places = arena.filled((2 * width * size).next_power_of_two(), 0)?;
    let mut kept = 1;
    for (depth, links) in history.chunks_mut(width).enumerate() {
        let mut len = 0;
        for (parent, prefix) in beam[..kept].iter().enumerate() {
            let left = map.of_class.map(|class| (class & !prefix.filled).count_ones());
            for cell in members(map.candidates(prefix.filled, depth)) {
                prefixes[len] = map.extend((parent, prefix), &left, cell);
                len += 1;
            }
        }
        let best = keep_best(&mut prefixes[..len], places, width);
        kept = best.len();
        beam[..kept].copy_from_slice(best);
        links.iter_mut().zip(best).for_each(|(link, prefix)| *link = prefix.from);
    }
    let cells = arena.filled(size, 0)?;
    let mut at = 0;
    for (cell, links) in cells.iter_mut().zip(history.chunks(width)).rev() {
        let (parent, index) = links[at];
        (at, *cell) = (usize::from(parent), map.cells[usize::from(index)].cell);
    }
    Ok(cells)
}

/// A set of empty cells, with one bit for each index in a [`Map`].
type CellSet = u128;

fn members(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// The first cells of an order.
#[derive(Clone, Copy)]
struct Prefix {
    filled: CellSet,
    /// The expected number of ways to fill these cells, and of nodes on the way there.
    boards: f64,
    cost: f64,
    /// Whether the last cell touched fewer than two filled ones.
    is_open: bool,
    /// The parent's place in the beam, and the last cell.
    from: (u16, u8),
}

/// Keeps the cheapest prefix for each set of cells, and then the `width` most promising of those.
/// `places` is scratch space for a hash table.
fn keep_best<'p>(prefixes: &'p mut [Prefix], places: &mut [u32], width: usize) -> &'p [Prefix] {
    let (mask, mut distinct) = ((2 * prefixes.len()).next_power_of_two() - 1, 0);
    places[..=mask].fill(u32::MAX);
    for index in 0..prefixes.len() {
        let prefix = prefixes[index];
        let hash = scramble(prefix.filled as u64 ^ scramble((prefix.filled >> 64) as u64));
        let mut at = hash as usize & mask;
        while prefixes.get(places[at] as usize).is_some_and(|other| other.filled != prefix.filled) {
            at = (at + 1) & mask;
        }
        match prefixes.get_mut(places[at] as usize) {
            Some(other) if prefix.cost < other.cost => *other = prefix,
            Some(_) => {}
            None => {
                (prefixes[distinct], places[at]) = (prefix, distinct as u32);
                distinct += 1;
            }
        }
    }
    let promise =
        |prefix: &Prefix| ((prefix.cost + BOARD_WEIGHT * prefix.boards).to_bits(), prefix.filled);
    if distinct > width {
        prefixes[..distinct].select_nth_unstable_by_key(width, promise);
    }
    let best = &mut prefixes[..distinct.min(width)];
    best.sort_unstable_by_key(promise);
    best
}

#[derive(Clone, Copy, Default)]
struct Site {
    cell: usize,
    class: usize,
    neighbours: CellSet,
    /// The chance of matching the placed pieces around.
    hint_odds: f64,
}

/// The empty cells and what the model knows of them.
struct Map<'a> {
    cells: &'a [Site],
    of_class: [CellSet; CLASSES],
    /// The cells that the rim or a placed piece constrains.
    anchored: CellSet,
    /// The cells that must come first, so that a symmetry rule applies from the start.
    opening: &'a [usize],
    model: Model,
    /// For each class: the number of ways in which a piece can lie on a cell.
    poses: [f64; CLASSES],
}

impl<'a> Map<'a> {
    fn new<const S: usize>(
        instance: &Instance<S>,
        model: Model,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let board = instance.board;
        let empty = (0..board.cells()).filter(|&cell| instance.placed_on(cell).is_none());
        let empty = &*arena.collect(instance.empty_cells, empty)?;
        let index_of = |cell| empty.binary_search(&cell).ok();
        let (mut of_class, mut anchored) = ([0; CLASSES], 0);
        let cells = arena.filled_with(empty.len(), |index| {
            let cell = empty[index];
            let mut site =
                Site { cell, class: class(instance, cell), neighbours: 0, hint_odds: 1.0 };
            for other in board.neighbours(cell).into_iter().flatten() {
                match index_of(other) {
                    Some(other) => site.neighbours |= 1 << other,
                    None => site.hint_odds *= model.between(instance, [cell, other]),
                }
            }
            of_class[site.class] |= 1 << index;
            anchored |= CellSet::from(instance.wanted_around(cell) != [None; S]) << index;
            site
        })?;
        let opening = if instance.has_placed_pieces() { &[] } else { opening(board, arena)? };
        Ok(Self {
            cells,
            of_class,
            anchored,
            opening,
            model,
            poses: std::array::from_fn(|class| poses(instance, class)),
        })
    }

    fn candidates(&self, filled: CellSet, depth: usize) -> CellSet {
        match self.opening.get(depth) {
            Some(&cell) => 1 << cell,
            None => {
                members(filled).fold(self.anchored, |set, i| set | self.cells[i].neighbours)
                    & !filled
            }
        }
    }

    /// Adds the cell at `index` to a prefix. `left` has the number of empty cells of each class.
    fn extend(&self, (parent, prefix): (usize, &Prefix), left: &[u32], index: usize) -> Prefix {
        let site = &self.cells[index];
        let pieces = f64::from(left[site.class]);
        let mut touched = 0;
        let mut boards = prefix.boards * pieces * self.poses[site.class] * site.hint_odds;
        for other in members(site.neighbours & prefix.filled) {
            let is_frame = site.class > 0 && self.cells[other].class > 0;
            boards *= if is_frame { self.model.frame } else { self.model.inner };
            touched += 1;
        }
        // Frame colours come in pairs, so the last edge of the frame matches whenever the others do.
        if site.class > 0 && left[1..].iter().sum::<u32>() == 1 {
            boards /= self.model.frame;
        }
        // Boards that the next cell will thin out mostly stay inside a block, where they cost
        // little.
        let is_closing = touched > 1;
        let mut cost = prefix.cost + boards * if is_closing { 1.0 } else { IN_BLOCK_COST };
        // A block can only go on to a cell that it touches, so a jump makes those boards cost in
        // full.
        if prefix.is_open && site.neighbours >> prefix.from.1 & 1 == 0 {
            cost += (1.0 - IN_BLOCK_COST) * prefix.boards;
        }
        Prefix {
            filled: prefix.filled | 1 << index,
            boards,
            cost,
            is_open: !is_closing,
            from: (parent as u16, index as u8),
        }
    }
}

/// A corner of a grid; the centre cell of a pyramid, or the hexagon around its centre point.
fn opening<const S: usize>(board: Board<S>, arena: &Arena) -> Result<&[usize], Stop> {
    let rows = board.rows();
    let row = 2 * rows / 3;
    let cells: &[usize] = if !Board::<S>::IS_PYRAMID {
        &[0]
    } else if !rows.is_multiple_of(3) {
        &[board.cell(row, row)]
    } else {
        let (above, below) = (board.cell(row - 1, row - 1), board.cell(row, row));
        &[above, above + 1, below + 1, below, below - 1, above - 1]
    };
    Ok(arena.copy(cells)?)
}
