//! A radix sort. A comparison sort would take a fifth of the time of a large, easy problem.

use crate::{Arena, Stop};

/// Sorts items by their ranks, which are below `values`, with the first rank as the most
/// significant. Equal items keep their order.
pub fn sort<T: Copy, const N: usize>(
    items: &mut [T],
    ranks: impl Fn(&T) -> [u16; N],
    values: usize,
    arena: &Arena,
) -> Result<(), Stop> {
    let (before, ends) = (arena.copy(items)?, arena.filled(values, 0u32)?);
    for digit in (0..N).rev() {
        before.copy_from_slice(items);
        ends.fill(0);
        before.iter().for_each(|item| ends[usize::from(ranks(item)[digit])] += 1);
        (1..values).for_each(|rank| ends[rank] += ends[rank - 1]);
        for item in before.iter().rev() {
            let end = &mut ends[usize::from(ranks(item)[digit])];
            *end -= 1;
            items[*end as usize] = *item;
        }
    }
    Ok(())
}
