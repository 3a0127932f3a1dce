//! Crossover: copies a growing region of one parent into the other.

use super::arrangement::Arrangement;
use super::poses::Pose;
use puzzle::random::Random;

/// How many regions are tried for each child.
const REGIONS: usize = 4;
/// The most cells in a region.
const LARGEST_REGION: usize = 32;

/// Memory that is kept from child to child.
#[derive(Default)]
pub struct Crossover {
    /// The cells that the region has reached, in order.
    reached: Vec<usize>,
    /// What lay on each cell that has changed, oldest first.
    undo: Vec<(usize, Pose)>,
}

impl Crossover {
    /// Copies regions of `donor` into the arrangement, starting among `cells`. Returns the nodes spent.
    pub fn cross<const S: usize>(
        &mut self,
        arrangement: &mut Arrangement<S>,
        donor: &[Pose],
        cells: &[u32],
        random: &mut Random,
    ) -> u64 {
        let roots = (0..REGIONS).map(|_| cells[random.below(cells.len())] as usize);
        roots.map(|root| self.copy_region(arrangement, donor, root)).sum()
    }

    /// Copies the donor cell by cell, outwards from `root` across the edges that this breaks, and
    /// keeps the region at the size that lowered the energy most.
    ///
    /// A copied piece would lie twice, so its old cell takes the piece that was evicted.
    fn copy_region<const S: usize>(
        &mut self,
        arrangement: &mut Arrangement<S>,
        donor: &[Pose],
        root: usize,
    ) -> u64 {
        self.reached.clear();
        self.reached.push(root);
        let (mut change, mut best_change, mut best_length) = (0, 0, 0);
        let mut next = 0;
        while next < self.reached.len() && self.undo.len() < 2 * LARGEST_REGION {
            let cell = self.reached[next];
            next += 1;
            if arrangement.cell(cell).faces == arrangement.index.faces(donor[cell]) {
                continue;
            }
            let home = arrangement.home(donor[cell]);
            self.undo.extend(arrangement.undo_of_exchange(cell, donor[cell]));
            change += arrangement.exchange(cell, donor[cell]);
            if change < best_change {
                (best_change, best_length) = (change, self.undo.len());
            }
            if arrangement.cell(home).cost() > 0 {
                self.reached.push(home);
            }
            let here = arrangement.cell(cell);
            let broken =
                here.neighbours().filter(|&(s, _)| here.faces.get(s) != here.wanted.get(s));
            self.reached.extend(broken.map(|(_, other)| other));
        }
        let nodes = 1 + self.undo.len() as u64;
        self.undo.drain(best_length..).rev().for_each(|(cell, pose)| arrangement.put(cell, pose));
        self.undo.clear();
        nodes
    }
}
