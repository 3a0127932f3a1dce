//! Which piece of a list each cell of a link shows, when the two number their colours differently.

use std::collections::HashMap;

use puzzle::{Piece, Placement, Puzzle, Value, frame};

/// By letter: the list's colour.
pub type ColourMap = [Option<Value>; 26];

/// A fraction of a second of comparing pieces.
const MAX_STEPS: usize = 20_000_000;

/// The cells of a link that are not empty, against a list.
pub struct Matcher<'a> {
    set: &'a Puzzle<4>,
    /// A cell, its letters, and the piece that the link says it is.
    shown: Vec<(usize, Piece<4>, Option<usize>)>,
    by_kind: HashMap<Piece<4>, Vec<usize>>,
}

impl<'a> Matcher<'a> {
    pub fn new(set: &'a Puzzle<4>, shown: Vec<(usize, Piece<4>, Option<usize>)>) -> Self {
        let mut by_kind: HashMap<Piece<4>, Vec<usize>> = HashMap::new();
        for (index, &piece) in set.pieces.iter().enumerate() {
            by_kind.entry(set.rules.kind(piece)).or_default().push(index);
        }
        Self { set, shown, by_kind }
    }

    /// The piece and its faces for each cell whose letters are all mapped, or the first such cell
    /// that has no piece left.
    pub fn place(&self, map: &ColourMap) -> Result<Vec<(Placement, Piece<4>)>, usize> {
        let (mut taken, mut placed) = (vec![false; self.set.pieces.len()], Vec::new());
        let mut used_by_kind: HashMap<Piece<4>, usize> = HashMap::new();
        for &(cell, letters, numbered) in &self.shown {
            let [Some(a), Some(b), Some(c), Some(d)] = letters.map(|letter| map[letter as usize])
            else {
                continue;
            };
            let kind = self.set.rules.kind([a, b, c, d]);
            let alike = self.by_kind.get(&kind).ok_or(cell)?;
            let piece = match numbered {
                Some(piece) => alike.binary_search(&piece).ok().map(|_| piece),
                None => {
                    let used = used_by_kind.entry(kind).or_default();
                    *used += 1;
                    alike.get(*used - 1).copied()
                }
            };
            let piece = piece.filter(|&piece| !std::mem::replace(&mut taken[piece], true));
            placed.push((Placement { piece: piece.ok_or(cell)?, cell }, [a, b, c, d]));
        }
        Ok(placed)
    }

    /// The map under which every cell shows a piece of the list, unless there could be a better one.
    pub fn find_map(&self) -> Option<ColourMap> {
        let (mut map, mut found, mut steps): (ColourMap, _, _) =
            ([None; 26], Vec::new(), MAX_STEPS);
        let Puzzle { board, ref pieces, rules, .. } = *self.set;
        map[0] = rules.rim.colour().filter(|&rim| frame::is_frame_colour(board, pieces, rim));
        // On a full board, two maps differ only by a symmetry of the set.
        let wanted = if self.shown.len() == pieces.len() { 1 } else { 2 };
        self.extend(map, wanted, &mut found, &mut steps);
        (found.len() == 1 && (wanted == 1 || steps > 0)).then(|| found[0])
    }

    /// Backtracks on the cell with the fewest unknown letters.
    fn extend(&self, map: ColourMap, wanted: usize, found: &mut Vec<ColourMap>, steps: &mut usize) {
        *steps = steps.saturating_sub(self.set.pieces.len());
        if *steps == 0 || found.len() == wanted || self.place(&map).is_err() {
            return;
        }
        let unknown =
            |letters: Piece<4>| letters.iter().filter(|&&l| map[l as usize].is_none()).count();
        let open = self.shown.iter().filter(|shown| unknown(shown.1) > 0);
        let Some(&(_, letters, numbered)) = open.min_by_key(|shown| unknown(shown.1)) else {
            return found.push(map);
        };
        let pieces = numbered.map_or(&self.set.pieces[..], |piece| &self.set.pieces[piece..=piece]);
        let poses = pieces.iter().flat_map(|&piece| self.set.rules.poses(piece));
        let mut maps: Vec<_> = poses.filter_map(|(_, faces)| with(map, letters, faces)).collect();
        maps.sort_unstable();
        maps.dedup();
        maps.into_iter().for_each(|map| self.extend(map, wanted, found, steps));
    }
}

/// The map that also takes these letters to these faces, if it stays one to one.
fn with(mut map: ColourMap, letters: Piece<4>, faces: Piece<4>) -> Option<ColourMap> {
    for (letter, face) in letters.into_iter().zip(faces) {
        match map[letter as usize] {
            Some(colour) if colour == face => {}
            None if !map.contains(&Some(face)) => map[letter as usize] = Some(face),
            _ => return None,
        }
    }
    Some(map)
}
