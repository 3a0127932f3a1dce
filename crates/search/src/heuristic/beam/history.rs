//! The choices that led to each state, as a tree.
//!
//! Survivors soon share their ancestors, so dropping the dead branches keeps the tree within a few
//! times the width, however deep the board.

use super::states::Header;
use crate::{Arena, Stop};

/// The choices for one cell or two. With one cell, the second is [`NO_CHOICE`].
pub type Choices = [u32; 2];
pub const NO_CHOICE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    earlier: u32,
    choices: Choices,
}

const ROOT: Link = Link { earlier: 0, choices: [NO_CHOICE; 2] };
const LINKS_PER_STATE: usize = 12;

pub struct History<'a> {
    links: &'a mut [Link],
    len: usize,
    /// Working memory for pruning: the new index of each link, or 0 if no state descends from it.
    moved_to: &'a mut [u32],
}

impl<'a> History<'a> {
    pub const BYTES_PER_LINK: usize = size_of::<Link>() + size_of::<u32>();

    pub fn links_for(width: usize, cells: usize) -> usize {
        LINKS_PER_STATE * width + 4 * cells + 1
    }

    pub fn new(links: usize, arena: &'a Arena) -> Result<Self, Stop> {
        Ok(Self { links: arena.filled(links, ROOT)?, len: 1, moved_to: arena.filled(links, 0)? })
    }

    #[inline]
    pub fn extend(&mut self, earlier: u32, choices: Choices) -> u32 {
        self.links[self.len] = Link { earlier, choices };
        self.len += 1;
        self.len as u32 - 1
    }

    /// Makes room for `links` more, and returns how many of the states could be kept.
    pub fn make_room(&mut self, links: usize, headers: &mut [Header]) -> usize {
        let mut kept = headers.len();
        if self.len + links > self.links.len() {
            self.prune(headers);
        }
        while self.len + links > self.links.len() {
            kept -= kept.div_ceil(8);
            self.prune(&mut headers[..kept]);
        }
        kept
    }

    /// The choices that lead to a link, in the order in which they were made.
    pub fn choices_up_to(&self, link: u32) -> Vec<u32> {
        let earlier = |&link: &u32| (link != 0).then(|| self.links[link as usize].earlier);
        let links = std::iter::successors(Some(link), earlier);
        let choices = links.flat_map(|link| self.links[link as usize].choices.into_iter().rev());
        let mut choices: Vec<u32> = choices.filter(|&choice| choice != NO_CHOICE).collect();
        choices.reverse();
        choices
    }

    /// Drops the links from which none of these states descends.
    fn prune(&mut self, headers: &mut [Header]) {
        let (links, moved_to) = (&mut self.links[..self.len], &mut self.moved_to[..self.len]);
        moved_to.fill(0);
        headers.iter().for_each(|header| moved_to[header.link as usize] = 1);
        for link in (1..links.len()).rev() {
            moved_to[links[link].earlier as usize] |= moved_to[link];
        }
        moved_to[0] = 0;
        self.len = 1;
        for link in 1..links.len() {
            let Link { earlier, choices } = links[link];
            links[self.len] = Link { earlier: moved_to[earlier as usize], choices };
            self.len += std::mem::replace(&mut moved_to[link], self.len as u32) as usize;
        }
        headers.iter_mut().for_each(|header| header.link = moved_to[header.link as usize]);
    }
}
