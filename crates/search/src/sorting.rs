//! Stable sorting by a 32-bit key.
//!
//! The standard library compiles its sort again for each item type and each closure, at about 7 KiB
//! a time. These functions all share one copy, which sorts plain numbers.

/// Sorts the items by increasing key. Items with equal keys keep their order.
pub fn sort_by_key<T: Copy>(items: &mut [T], key: impl FnMut(&T) -> u32) {
    let original = items.to_vec();
    for (item, index) in items.iter_mut().zip(sorted_indices(original.iter().map(key))) {
        *item = original[index];
    }
}

/// Returns the index of each key, smallest key first. Equal keys keep their order.
pub fn sorted_indices(keys: impl Iterator<Item = u32>) -> impl Iterator<Item = usize> {
    let mut packed: Vec<u64> =
        keys.enumerate().map(|(index, key)| u64::from(key) << 32 | index as u64).collect();
    packed.sort_unstable();
    packed.into_iter().map(|entry| entry as u32 as usize)
}

/// Returns the key that puts the largest numbers first.
#[inline]
pub fn descending(number: i32) -> u32 {
    i32::MAX.abs_diff(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_keys_keep_their_order() {
        let mut items = [(0, 'a'), (i32::MIN, 'b'), (i32::MAX, 'c'), (0, 'd'), (-1, 'e')];
        sort_by_key(&mut items, |&(number, _)| descending(number));
        assert_eq!(items.map(|(_, name)| name), ['c', 'a', 'd', 'e', 'b']);
    }
}
