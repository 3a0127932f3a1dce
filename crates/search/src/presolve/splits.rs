//! The search for good splits of the values into two classes.
//!
//! With two classes, only a few kinds of piece remain, so the table settles the coarse form at once.
//! That form is likely to be impossible when each class has many pieces of its own, and few pieces
//! show both: those few cannot line a border between the two regions. A border grows with the square
//! root of the area that it encloses, which gives the score of a split:
//!
//! ```text
//! pieces that show both classes / sqrt(pieces in the smaller of the two pure groups)
//! ```

use super::coarsening::matchable_ranks;
use super::{Instance, Rank};
use crate::{Arena, Stop};

/// For each size of class, the search keeps this many of the best classes, and grows those.
const BEAM_WIDTH: usize = 8;
/// The search costs about `BEAM_WIDTH * values² * kinds` steps. It is skipped if that exceeds this.
const MAX_STEPS: usize = 1 << 22;

/// Returns up to `count` splits, the most promising first. Each is given as one of its two classes,
/// with one bit for each rank.
pub fn best_splits<const S: usize>(
    instance: &Instance<S>,
    count: usize,
    arena: &Arena,
) -> Result<Vec<u64>, Stop> {
    let values = instance.values.len();
    if values > u64::BITS as usize
        || BEAM_WIDTH * values * values * instance.kinds.len() > MAX_STEPS
    {
        return Ok(Vec::new());
    }
    // A class is a set of ranks, as a mask. Both halves of a picture go into the same class.
    let ranks = matchable_ranks(instance, arena)?;
    let with_mate = |rank: Rank| 1u64 << rank | 1 << instance.mate(rank);
    let singles: Vec<u64> = ranks.iter().map(|&rank| with_mate(rank as Rank)).collect();
    let all = singles.iter().fold(0, |all, single| all | single);
    let shown = |faces: [Rank; S]| faces.iter().fold(0, |set, &rank| set | 1 << rank) & all;
    let pieces: Vec<_> =
        instance.kinds.iter().map(|kind| (shown(kind.faces), kind.count)).collect();

    let (mut classes, mut splits) = (vec![0], Vec::new());
    for _ in 1..singles.len() {
        let grown = classes.iter().flat_map(|class| {
            singles.iter().filter(move |&single| class & single == 0).map(move |it| class | it)
        });
        let mut ranked: Vec<_> = grown.map(|class| (score(&pieces, class), class)).collect();
        ranked.sort_unstable();
        ranked.dedup();
        classes = ranked.iter().take(BEAM_WIDTH).map(|&(_, class)| class).collect();
        // A class and its complement make the same split.
        splits.extend(ranked.into_iter().map(|(score, class)| (score, class.min(all ^ class))));
    }
    splits.sort_unstable();
    splits.dedup();
    Ok(splits.into_iter().map(|(_, class)| class).filter(|&class| class != 0).take(count).collect())
}

/// The square of a split's score, in fixed point. A lower score is more promising. Each of `pieces`
/// is the set of ranks that a kind shows, and its count.
fn score(pieces: &[(u64, u32)], class: u64) -> u64 {
    const ONE: u64 = 1 << 16;
    let (mut inside, mut outside, mut mixed) = (0, 0, 0);
    for &(shown, count) in pieces {
        let (has_inside, has_outside) = (shown & class != 0, shown & !class != 0);
        inside += u64::from(count) * u64::from(has_inside & !has_outside);
        outside += u64::from(count) * u64::from(has_outside & !has_inside);
        mixed += u64::from(count) * u64::from(has_inside & has_outside);
    }
    // A split without a pure group ranks as if it had a quarter of a piece there.
    4 * ONE * mixed * mixed / (4 * inside.min(outside)).max(1)
}
