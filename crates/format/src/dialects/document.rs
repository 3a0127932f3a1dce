//! The array of pieces in a JSON or MiniZinc file.
//!
//! A file is read only if it has one reading: one array of pieces, and nothing that places a piece.

use super::nested::{self, Item};
use super::row::side_called;
use super::{Listing, Origin, likely_size};
use crate::Note;
use crate::colours::Vocabulary;
use crate::lines::Line;
use crate::list::{PieceLine, Size};
use crate::messages::input;
use crate::rules::Dialect;
use crate::text::quote;
use crate::words::exported_number;

const PIECES_KEYS: &[&str] = &["pieces", "tiles", "cards"];
const ROWS_KEYS: &[&str] = &["height", "h", "rows", "nrows", "numrows", "boardheight"];
const COLUMNS_KEYS: &[&str] = &["width", "w", "cols", "columns", "ncols", "numcols", "boardwidth"];
const SIDE_KEYS: &[&str] = &["size", "side", "n", "boardsize", "gridsize"];
/// Members of a piece that place it.
const POSITION_KEYS: &[&str] = &["row", "col", "column", "x", "y", "position", "pos", "cell"];
/// Other items that place pieces. Every program writes them in its own way.
const PLACING_KEYS: &[&str] =
    &["hints", "hint", "clues", "fixed", "fixedpieces", "placed", "placements", "given"];

impl<'a> Item<'a> {
    fn is_called(&self, names: &[&str]) -> bool {
        let letters = || self.key.iter().filter(|byte| byte.is_ascii_alphanumeric());
        names.iter().any(|name| letters().map(u8::to_ascii_lowercase).eq(name.bytes()))
    }

    /// Whether the item is a list that is not empty, or a word that means neither no nor nothing.
    fn is_set(&self) -> bool {
        let is_unset = |word: &[u8]| {
            matches!(word, b"" | b"0" | b"-1" | b"null" | b"false" | b"None" | b"False")
        };
        self.word.is_some_and(|word| !is_unset(word)) || !self.items.is_empty()
    }

    /// This item and everything in it, but for `excluded` and its contents.
    fn descendants(&self, excluded: Option<&Self>) -> Vec<&Self> {
        let mut all = vec![self];
        let kept =
            self.items.iter().filter(|&item| !excluded.is_some_and(|it| std::ptr::eq(it, item)));
        kept.for_each(|item| all.append(&mut item.descendants(excluded)));
        all
    }

    /// The colours of the piece that this item is, clockwise, and whether their sides are named.
    /// A piece is three or four words, an object that names the four sides, or an object that has
    /// one such member.
    fn as_piece(&self) -> Option<(Vec<&'a [u8]>, bool)> {
        if self.items.iter().all(|item| item.key.is_empty()) {
            let words: Vec<&[u8]> =
                self.items.iter().take(5).map(|item| item.word).collect::<Option<_>>()?;
            return matches!(words.len(), 3 | 4).then_some((words, false));
        }
        let on_side =
            |side| self.items.iter().find(|item| side_called(item.key) == Some(side))?.word;
        if let Some(words) = (0..4).map(on_side).collect() {
            return Some((words, true));
        }
        let mut members = self.items.iter().filter_map(Self::as_piece);
        members.next().filter(|_| members.next().is_none())
    }

    /// Adds to `found` each array of pieces in this item. An array of rows of pieces counts as one.
    fn find_arrays<'i>(&'i self, found: &mut Vec<Array<'i, 'a>>) {
        let are_pieces = |item: &Self| {
            !item.items.is_empty()
                && item.items.iter().all(|one| one.key.is_empty() && one.as_piece().is_some())
        };
        // A damaged piece is reported later, if the name of its array says that it is one.
        let is_named =
            self.is_called(PIECES_KEYS) && self.items.iter().any(|item| item.as_piece().is_some());
        if is_named || (are_pieces(self) && self.items.len() > 1) {
            found.push(Array { item: self, pieces: self.items.iter().collect(), size: None });
        } else if self.items.len() > 1
            && self.items.iter().all(|row| row.key.is_empty() && are_pieces(row))
        {
            let size = Some([self.items.len(), self.items[0].items.len()].map(|side| side as i64));
            found.push(Array {
                item: self,
                pieces: self.items.iter().flat_map(|row| &row.items).collect(),
                size,
            });
        } else {
            self.items.iter().for_each(|item| item.find_arrays(found));
        }
    }
}

struct Array<'i, 'a> {
    item: &'i Item<'a>,
    pieces: Vec<&'i Item<'a>>,
    /// The rows and the columns, if the array is laid out like the board.
    size: Option<[i64; 2]>,
}

/// What a document holds.
pub enum Outcome {
    /// An array of pieces, or why it is refused.
    Pieces(Box<Result<Listing, Note>>),
    /// Named data, but no array of pieces.
    OtherData,
    /// Neither names nor an array of pieces. The lines may be a list in another dialect.
    BareNumbers,
}

pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>, options: Dialect) -> Outcome {
    let ((root, is_sound), mut arrays) = (nested::parse(lines), Vec::new());
    root.items.iter().for_each(|item| item.find_arrays(&mut arrays));
    let has_names = root.descendants(None).iter().any(|item| !item.key.is_empty());
    if arrays.iter().any(|array| array.item.is_called(PIECES_KEYS)) {
        arrays.retain(|array| array.item.is_called(PIECES_KEYS));
    }
    let listing = match &arrays[..] {
        [] if has_names => return Outcome::OtherData,
        [_] if is_sound => listing(&root, &arrays[0], options),
        _ if !has_names => return Outcome::BareNumbers,
        [_, second, ..] => Err(input::two_arrays().at(second.item.line)),
        _ => Err(input::unclosed_document().at(arrays[0].item.line)),
    };
    Outcome::Pieces(Box::new(listing))
}

fn listing(root: &Item, array: &Array, options: Dialect) -> Result<Listing, Note> {
    let all = root.descendants(None);
    if let Some(item) = all.iter().find(|item| item.is_called(PLACING_KEYS) && item.is_set()) {
        return Err(input::placing_data(&quote(item.key)).at(item.line));
    }
    let is_position =
        |item: &&Item| item.is_called(POSITION_KEYS) && (item.is_set() || item.word == Some(b"0"));
    if let Some(item) = array.pieces.iter().flat_map(|piece| &piece.items).find(is_position) {
        return Err(input::placing_data(&quote(item.key)).at(item.line));
    }
    let first = array.pieces.iter().find_map(|piece| piece.as_piece());
    let (sides, states_order) =
        first.map_or((4, false), |(words, is_named)| (words.len(), is_named));
    let (mut vocabulary, mut pieces) = (Vocabulary::default(), Vec::new());
    for item in &array.pieces {
        let words = item.as_piece().map(|(words, _)| words).filter(|words| words.len() == sides);
        let piece =
            words.ok_or_else(|| input::not_a_piece(pieces.len() + 1, sides)).and_then(|words| {
                PieceLine::read(words.into_iter(), sides, item.line, &mut vocabulary)
            });
        pieces.push((item.line, piece.map_err(|cause| cause.at(item.line))?));
    }

    // Within a piece, `n` and `w` name sides rather than sizes.
    let outside = root.descendants(Some(array.item));
    let number = |names| {
        outside
            .iter()
            .filter(|item| item.is_called(names))
            .find_map(|item| exported_number(item.word?))
    };
    let side =
        number(SIDE_KEYS).filter(|side| side.checked_mul(*side) == Some(pieces.len() as i64));
    let stated = number(ROWS_KEYS).zip(number(COLUMNS_KEYS)).map(<[i64; 2]>::from);
    let stated =
        stated.or(side.map(|side| [side; 2])).or(array.size).map(Size::Grid).filter(|_| sides == 4);
    let (size, warning) = match stated {
        Some(size) => (size, None),
        None => likely_size(&pieces, sides, options, &mut vocabulary)
            .map_err(|cause| cause.at(array.item.line))?,
    };
    let origin = Origin { name: "an array of pieces", states_order, ..Origin::default() };
    if let Some(order) = options.conventions.sides.filter(|_| states_order) {
        // The sides are named, so they are put in the order that the option will undo.
        pieces
            .iter_mut()
            .for_each(|(_, piece)| piece.colours = order.map(|side| piece.colours[side]));
    }
    Ok(Listing { size, origin, pieces, vocabulary, warning })
}
