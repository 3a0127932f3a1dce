//! Arguments about the rim: what must lie on it, and what can.

use std::array::from_fn;

use crate::{Arena, Instance, Proof, Rank, Stop};
use puzzle::{Board, turned};

/// The rank of the rim's colour, if the rim takes every face that shows it.
pub fn reserved_for_rim<const S: usize>(instance: &Instance<S>) -> Option<Rank> {
    let rim = instance.rim?;
    let sides = rim_cells(instance).flat_map(|(_, on_rim)| on_rim).filter(|&on_rim| on_rim);
    (instance.held[usize::from(rim)] as usize == sides.count()).then_some(rim)
}

/// The empty cells that touch the rim, and on which sides.
fn rim_cells<const S: usize>(instance: &Instance<S>) -> impl Iterator<Item = (usize, [bool; S])> {
    let board = instance.board;
    let outer = (0..board.rows()).flat_map(move |row| {
        let last = if Board::<S>::IS_PYRAMID { 2 * row } else { board.cols() - 1 };
        let step = if row == 0 || row + 1 == board.rows() { 1 } else { last.max(1) };
        (0..=last).step_by(step).map(move |col| board.cell(row, col))
    });
    let empty = outer.filter(|&cell| instance.placed_on(cell).is_none());
    let sides = empty.map(move |cell| (cell, board.neighbours(cell).map(|other| other.is_none())));
    sides.filter(|(_, on_rim)| on_rim.contains(&true))
}

fn count<const S: usize>(flags: [bool; S]) -> usize {
    flags.into_iter().filter(|&flag| flag).count()
}

/// A face that no other piece can match must be a free face, so a piece with one needs a cell on
/// the rim, and a piece with two needs a corner.
pub fn lone_faces<const S: usize>(
    instance: &Instance<S>,
    _: &Arena,
) -> Result<Option<Proof>, Stop> {
    let (mut with_one, mut with_two) = (0, 0);
    for kind in instance.kinds {
        let mut lone = 0;
        for (side, &rank) in kind.faces.iter().enumerate() {
            let (held, mate) =
                (|rank| i64::from(instance.held[usize::from(rank)]), instance.mate(rank));
            let on_others = held(mate) - count(kind.faces.map(|other| other == mate)) as i64;
            let awaited = held(rank) - i64::from(instance.spare[usize::from(rank)]);
            let so_far = kind.faces[..=side].iter().filter(|&&other| other == rank).count() as i64;
            if so_far > on_others + awaited {
                if instance.free_faces == 0 {
                    return Ok(Some(Proof::LoneValue {
                        value: instance.values[usize::from(rank)],
                    }));
                }
                lone += 1;
            }
        }
        with_one += usize::from(lone >= 1);
        with_two += usize::from(lone >= 2);
    }
    let cells_with =
        |sides| rim_cells(instance).filter(|&(_, on_rim)| count(on_rim) >= sides).count();
    let (cells, corners) = (cells_with(1), cells_with(2));
    Ok(if with_two > corners {
        Some(Proof::CornerPieces { pieces: with_two, corners })
    } else {
        (with_one > cells).then_some(Proof::RimPieces { pieces: with_one, cells })
    })
}

/// The cells with at least n sides on a framed rim each need a piece that shows the rim's colour on
/// as many sides.
pub fn frame_shortage<const S: usize>(
    instance: &Instance<S>,
    _: &Arena,
) -> Result<Option<Proof>, Stop> {
    let Some(rim) = instance.rim else { return Ok(None) };
    Ok((1..=S).rev().find_map(|rim_sides| {
        let cells = || rim_cells(instance).filter(|&(_, on_rim)| count(on_rim) >= rim_sides);
        // In one grid, a cell with more rim sides has all those of a cell with fewer, once turned.
        let (_, easiest) = cells().min_by_key(|&(_, on_rim)| count(on_rim))?;
        let fits = |faces: [Rank; S]| (0..S).all(|side| !easiest[side] || faces[side] == rim);
        let fitting =
            instance.kinds.iter().filter(|kind| (0..S).any(|turn| fits(turned(kind.faces, turn))));
        let (pieces, cells) = (fitting.map(|kind| kind.count as usize).sum(), cells().count());
        (pieces < cells).then_some(Proof::FrameShortage {
            rim_sides: count(easiest),
            pieces,
            cells,
        })
    }))
}

/// Suppose that the rim takes every face of its colour. Each edge between two frame pieces then
/// joins the face after a rim face, clockwise, to the face before one. So each colour must lie
/// after a rim face as often as before one.
pub fn frame_balance<const S: usize>(
    instance: &Instance<S>,
    arena: &Arena,
) -> Result<Option<Proof>, Stop> {
    // The cells along a pyramid's rim do not touch each other.
    let Some(rim) = reserved_for_rim(instance).filter(|_| S == 4) else { return Ok(None) };
    // An edge is counted under the value that follows the rim's face.
    let edge =
        |rank, direction| usize::from(if direction < 0 { instance.mate(rank) } else { rank });
    let directions = |on_rim: [bool; S]| -> [i64; S] {
        let beside = |side: usize| i64::from(on_rim[side % S]);
        from_fn(|side| if on_rim[side] { 0 } else { beside(side + S - 1) - beside(side + 1) })
    };
    let balance = arena.filled(instance.values.len(), 0)?;
    for kind in instance.kinds {
        let directions = directions(kind.faces.map(|rank| rank == rim));
        for (rank, direction) in kind.faces.into_iter().zip(directions) {
            balance[edge(rank, direction)] += direction * i64::from(kind.count);
        }
    }
    for (cell, on_rim) in rim_cells(instance) {
        for (wanted, direction) in instance.wanted_around(cell).into_iter().zip(directions(on_rim))
        {
            if let Some(rank) = wanted {
                balance[edge(rank, direction)] -= direction;
            }
        }
    }
    let rank = balance.iter().position(|&balance| balance != 0);
    Ok(rank.map(|rank| Proof::FrameImbalance { value: instance.values[rank] }))
}
