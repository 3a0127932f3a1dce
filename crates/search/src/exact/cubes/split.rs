//! Makes new cubes, from the unfinished part of a larger cube or from a shard's subtrees.

use crate::exact::dfs::{Dfs, Landing};
use crate::exact::engine::Engine;
use crate::{Faces, Instance, Shard};
use puzzle::random::scramble;

/// A split makes a separate cube for each of this many levels of the tree.
const SPLIT_LEVELS: usize = 4;

/// A cube with a longer path than this is not split, since the copies of its path would take too
/// much memory.
const MAX_SPLIT_DEPTH: usize = 1 << 12;

/// The node at `path`, and the later ones that share its first `floor` pieces.
#[derive(Clone, Debug)]
pub struct Cube<const S: usize> {
    pub path: Vec<Faces<S>>,
    pub floor: usize,
    /// The nodes that the cube may spend before it is split.
    pub nodes: u64,
}

pub struct Splitter<'a, const S: usize> {
    instance: &'a Instance<'a, S>,
    /// This search finds where each cube starts, so that a cursor always names a real node.
    dfs: Dfs<'a, S>,
    shard: Shard,
    shard_depth: usize,
    max_nodes: u64,
}

impl<'a, const S: usize> Splitter<'a, S> {
    pub fn new(
        instance: &'a Instance<'a, S>,
        dfs: Dfs<'a, S>,
        (shard, shard_depth): (Shard, usize),
        max_nodes: u64,
    ) -> Self {
        Self { instance, dfs, shard, shard_depth, max_nodes }
    }

    /// Returns the cubes that cover the rest of a cube that was searched up to `frontier`.
    ///
    /// At the depth where the frontier first differs from the cube's start, a subtree takes about
    /// as long as the cube did. So the cuts are made around that depth.
    pub fn split(&mut self, cube: &Cube<S>, frontier: &[Faces<S>]) -> Vec<Cube<S>> {
        let parted = cube.path.iter().zip(frontier).take_while(|(start, end)| start == end).count();
        let deepest =
            if frontier.len() > MAX_SPLIT_DEPTH { 0 } else { frontier.len().min(parted + 1) };
        let floors = (cube.floor + 1..=deepest).rev().take(SPLIT_LEVELS).chain([cube.floor]);
        let (mut rest, mut landing) = (Vec::new(), self.dfs.seek(frontier));
        for floor in floors {
            let is_inside = self.dfs.path().take(floor).eq(frontier[..floor].iter().copied());
            if landing == Landing::OnNode && is_inside {
                rest.push(self.cube_from_here(floor, cube));
                if floor > cube.floor {
                    landing = self.dfs.leave(floor);
                }
            }
        }
        rest
    }

    /// Walks a cube that starts above the depth of the shards, as far as this shard's next subtree.
    /// Returns that subtree and the rest as cubes, and the nodes of the walk.
    pub fn deal(&mut self, cube: &Cube<S>) -> (Vec<Cube<S>>, u64) {
        let (mut cubes, mut landing) = (Vec::new(), self.dfs.seek(&cube.path));
        let before = self.dfs.nodes();
        while landing == Landing::OnNode
            && cubes.is_empty()
            && self.dfs.nodes() - before < cube.nodes
        {
            landing = if self.dfs.depth() < self.shard_depth {
                self.dfs.step()
            } else {
                cubes.extend(self.is_ours().then(|| self.cube_from_here(self.shard_depth, cube)));
                self.dfs.leave(self.shard_depth)
            };
        }
        cubes.extend((landing == Landing::OnNode).then(|| self.cube_from_here(0, cube)));
        (cubes, self.dfs.nodes() - before)
    }

    fn cube_from_here(&self, floor: usize, parent: &Cube<S>) -> Cube<S> {
        Cube { path: self.dfs.path().collect(), floor, nodes: self.max_nodes.min(2 * parent.nodes) }
    }

    /// Whether the current subtree belongs to this shard. A hash of its values decides, and stored
    /// shards rely on that hash.
    fn is_ours(&self) -> bool {
        let pieces = self.dfs.path().take(self.shard_depth);
        let values = pieces.flat_map(|faces| self.instance.piece(faces));
        let hash =
            values.fold(0, |hash: u64, value| scramble(hash.wrapping_add(1) ^ u64::from(value)));
        hash % self.shard.count == self.shard.index
    }
}
