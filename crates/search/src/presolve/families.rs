//! Arguments about groups of pieces that share few values, or none.

use super::reserved_for_rim;
use crate::presolve::Kind;
use crate::{Arena, Instance, Proof, Rank, Stop};
use puzzle::Board;

/// The search for a bottleneck takes about `values * kinds` steps, and is skipped above this many.
const MAX_BOTTLENECK_STEPS: usize = 1 << 23;

/// Touching pieces share a value, so each region of empty cells takes pieces of one family, and
/// there cannot be more families than regions.
pub fn families<const S: usize>(
    instance: &Instance<S>,
    arena: &Arena,
) -> Result<Option<Proof>, Stop> {
    Ok(smallest_family(instance, arena)?.map(|(proof, _)| proof))
}

/// A proof about a group of pieces, and for each rank whether those pieces may show it.
type Group<'a> = (Proof, &'a [bool]);

pub fn smallest_family<'a, const S: usize>(
    instance: &Instance<S>,
    arena: &'a Arena,
) -> Result<Option<Group<'a>>, Stop> {
    let reserved = reserved_for_rim(instance);
    let links = |kind: &Kind<S>| {
        kind.faces.into_iter().filter(move |&rank| Some(rank) != reserved).map(usize::from)
    };
    let mut values = Groups::new(instance.values.len(), arena)?;
    for kind in instance.kinds {
        links(kind).zip(links(kind).skip(1)).for_each(|(one, other)| values.join(one, other));
    }
    instance.mates.iter().enumerate().for_each(|(rank, &mate)| values.join(rank, mate.into()));
    let sizes = arena.filled(instance.values.len(), 0)?;
    for kind in instance.kinds {
        if let Some(rank) = links(kind).next() {
            sizes[values.root(rank)] += kind.count as usize;
        }
    }
    let roots = (0..sizes.len()).filter(|&root| sizes[root] > 0);
    let families = roots.clone().count();
    if families < 2 || families <= regions(instance, arena)? {
        return Ok(None);
    }
    let Some(root) = roots.min_by_key(|&root| sizes[root]) else { return Ok(None) };
    let is_inside = arena.filled_with(sizes.len(), |rank| values.root(rank) == root)?;
    Ok(Some((Proof::Families { smallest: sizes[root] }, is_inside)))
}

/// Into how many regions the placed pieces divide the empty cells.
fn regions<const S: usize>(instance: &Instance<S>, arena: &Arena) -> Result<usize, Stop> {
    if !instance.has_placed_pieces() {
        return Ok(1);
    }
    let is_empty = |&cell: &usize| instance.placed_on(cell).is_none();
    let empty = || (0..instance.board.cells()).filter(is_empty);
    let mut cells = Groups::new(instance.board.cells(), arena)?;
    for cell in empty() {
        let neighbours = instance.board.neighbours(cell).into_iter().flatten();
        neighbours.filter(is_empty).for_each(|other| cells.join(cell, other));
    }
    Ok(empty().filter(|&cell| cells.root(cell) == cell).count())
}

/// The pieces that show only values of some set can touch the others only on faces of that set, so
/// the others must have enough such faces to line a border across the board.
pub fn bottleneck<const S: usize>(
    instance: &Instance<S>,
    arena: &Arena,
) -> Result<Option<Proof>, Stop> {
    Ok(enclosed_group(instance, arena)?.map(|(proof, _)| proof))
}

/// Looks for the group of pieces that [`bottleneck`] describes. The set of values starts with the
/// commonest, and grows each time by the value that most often lies beside those taken.
pub fn enclosed_group<'a, const S: usize>(
    instance: &Instance<S>,
    arena: &'a Arena,
) -> Result<Option<Group<'a>>, Stop> {
    let values = instance.values.len();
    if instance.has_placed_pieces() || values * instance.kinds.len() > MAX_BOTTLENECK_STEPS {
        return Ok(None);
    }
    let reserved = reserved_for_rim(instance).map(usize::from);
    let is_taken = arena.filled_with(values, |rank| Some(rank) == reserved)?;
    let mut cut = Cut { reserved, pieces: [0; 2], faces: [0; 2], ties: arena.filled(values, 0)? };
    instance.kinds.iter().for_each(|kind| cut.count(kind, |rank| is_taken[rank], 1));
    while let Some(rank) =
        (0..values).filter(|&rank| !is_taken[rank]).max_by_key(|&rank| cut.ties[rank])
    {
        let mate = usize::from(instance.mate(rank as Rank));
        let is_new = |face: usize| (face == rank) | (face == mate);
        let shows_new = |kind: &&Kind<S>| kind.faces.map(usize::from).into_iter().any(is_new);
        for kind in instance.kinds.iter().filter(shows_new) {
            cut.count(kind, |face| is_taken[face], -1);
            cut.count(kind, |face| is_taken[face] || is_new(face), 1);
        }
        (is_taken[rank], is_taken[mate]) = (true, true);
        for ((pieces, faces), taken) in cut.pieces.into_iter().zip(cut.faces).zip([true, false]) {
            let (pieces, faces) = (pieces as usize, faces as usize);
            let border = shortest_border(instance.board, pieces);
            if faces < border {
                let is_inside = |rank| is_taken[rank] == taken && Some(rank) != reserved;
                let is_inside = arena.filled_with(values, is_inside)?;
                return Ok(Some((Proof::Bottleneck { pieces, faces, border }, is_inside)));
            }
        }
    }
    Ok(None)
}

/// How a set of values divides the pieces. In each pair of counts, index 0 is for the values in the
/// set, and index 1 for those outside it.
struct Cut<'a> {
    /// The value of the rim, which counts for neither side.
    reserved: Option<usize>,
    /// The pieces that show only values of one side.
    pieces: [isize; 2],
    /// The faces of the other pieces, which are mixed.
    faces: [isize; 2],
    /// For each value, how often it lies beside a value of the set on a mixed piece.
    ties: &'a mut [isize],
}

impl Cut<'_> {
    /// Adds a kind's pieces to the counts if `sign` is 1, and takes them out if it is -1.
    fn count<const S: usize>(
        &mut self,
        kind: &Kind<S>,
        is_in_set: impl Fn(usize) -> bool,
        sign: isize,
    ) {
        let (reserved, count) = (self.reserved, sign * kind.count as isize);
        let ranks = kind.faces.map(usize::from).into_iter().filter(|&rank| Some(rank) != reserved);
        let inside = ranks.clone().filter(|&rank| is_in_set(rank)).count() as isize;
        let outside = ranks.clone().count() as isize - inside;
        if inside == 0 || outside == 0 {
            self.pieces[usize::from(inside == 0)] += count;
        } else {
            self.faces = [self.faces[0] + inside * count, self.faces[1] + outside * count];
            ranks.for_each(|rank| self.ties[rank] += inside * count);
        }
    }
}

/// A lower bound on the number of edges between any set of this many cells and the other cells.
///
/// A border of `e` edges that is too short to cross the board stays around a corner. Mirrored
/// around that corner it closes, and holds no more than a hexagon of side `e` on a pyramid, or a
/// square of side `e` on a grid. So it cuts off at most `e²` triangles, or `e² / 4` squares, and
/// several borders cut off less than one of their total length.
pub(super) fn shortest_border<const S: usize>(board: Board<S>, cells: usize) -> usize {
    let smaller = cells.min(board.cells() - cells);
    let root_of = |area: usize| area.isqrt() + usize::from(area.isqrt().pow(2) < area);
    if Board::<S>::IS_PYRAMID {
        root_of(smaller)
    } else {
        root_of(4 * smaller).min(board.rows()).min(board.cols())
    }
}

/// Disjoint sets of numbers, as a union-find structure.
struct Groups<'a> {
    parents: &'a mut [u32],
}

impl<'a> Groups<'a> {
    fn new(len: usize, arena: &'a Arena) -> Result<Self, Stop> {
        Ok(Self { parents: arena.filled_with(len, |member| member as u32)? })
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other) as u32;
    }
}
