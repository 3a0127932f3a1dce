//! Links to the viewers at e2.bucas.name and eternity2.dev. A link has four letters for each
//! cell, clockwise from north, with `a` for 0.

mod matching;

use crate::conventions::{Conventions, NESW, NSEW, NSWE, NWES};
use crate::messages::{Message, exchange, nouns};
use crate::rules::{self, Dialect};
use crate::text::quote;
use matching::{ColourMap, Matcher};
use puzzle::{Board, Piece, Placement, Puzzle, Rules, Value};

const EDGES_KEY: &[u8] = b"board_edges=";
const EMPTY: Piece<4> = [0; 4];
const LAST_COLOUR: Value = 25;
/// The viewer draws higher colours as holes.
pub const LAST_MOTIF: Value = 22;

/// For each `motifs_order`, the letter that the viewer draws in place of each.
const MOTIFS_ORDERS: [(&[u8], &[u8; 26]); 3] = [
    (b"jef", b"atojeqlgbupkfrmhcwvsnidxyz"),
    (b"marie", b"abglqejotchmrfkpudinsvwxyz"),
    (b"jblackwood", b"abglqejotchmrfkpudinsvwxyz"),
];
const ALPHABET: &[u8; 26] = b"abcdefghijklmnopqrstuvwxyz";

/// The link that shows the placed pieces, or why there is none.
pub fn write(puzzle: &Puzzle<4>) -> Result<String, Message> {
    let options = rules::options(Rules::standard::<4>(), puzzle.rules);
    if !puzzle.names.is_empty() {
        return Err(exchange::link_has_no_names());
    } else if !options.is_empty() {
        return Err(exchange::link_has_no_rules(&options));
    }
    let mut cells = vec![EMPTY; puzzle.board.cells()];
    for &Placement { piece, cell } in &puzzle.placed {
        let (faces, number) = (puzzle.pieces[piece], piece + 1);
        if let Some(colour) = faces.into_iter().find(|&colour| colour > LAST_COLOUR) {
            return Err(exchange::colour_without_letter(number, colour, LAST_COLOUR));
        } else if faces == EMPTY {
            return Err(exchange::piece_like_empty_cell(number));
        }
        cells[cell] = faces;
    }
    let letter = |&colour: &Value| char::from(b'a' + colour as u8);
    let edges: String = cells.as_flattened().iter().map(letter).collect();
    let (rows, cols) = (puzzle.board.rows(), puzzle.board.cols());
    Ok(format!("https://e2.bucas.name/#board_w={cols}&board_h={rows}&board_edges={edges}\n"))
}

pub fn is_link(line: &[u8]) -> bool {
    memchr::memmem::find(line, EDGES_KEY).is_some()
}

/// Whether a line is a link such as `https://e2.bucas.name/#puzzle=NAME`.
pub fn is_only_a_name(line: &[u8]) -> bool {
    let has = |part: &[u8]| memchr::memmem::find(line, part).is_some();
    (has(b"bucas.name/") || has(b"eternity2.dev/")) && has(b"puzzle=") && !is_link(line)
}

/// The board that a link shows.
pub struct Link {
    board: Board<4>,
    /// The letters of each cell, with 0 for `a`.
    cells: Vec<Piece<4>>,
    motifs: &'static [u8; 26],
    /// By cell: the number of its piece. Some links count from 0, and most from 1.
    numbers: Option<Vec<usize>>,
}

impl Link {
    pub fn parse(line: &[u8]) -> Result<Self, Message> {
        let letters = field(line, EDGES_KEY).unwrap_or_default();
        if let Some(at) = letters.iter().position(|letter| !letter.is_ascii_lowercase()) {
            return Err(exchange::not_letters(&quote(&letters[at..])));
        }
        let board = Board::grid(side(line, "board_h=")?, side(line, "board_w=")?);
        if letters.len() != 4 * board.cells() {
            return Err(exchange::letter_count(
                nouns::LETTER.counted(letters.len()),
                4 * board.cells(),
            ));
        }
        let piece = |letters: &[u8; 4]| letters.map(|letter| Value::from(letter - b'a'));
        let cells = letters.as_chunks().0.iter().map(piece).collect();
        let order =
            MOTIFS_ORDERS.iter().find(|order| field(line, b"motifs_order=") == Some(order.0));
        let number = |digits: &[u8]| str::from_utf8(digits).ok()?.parse().ok();
        let numbers =
            field(line, b"board_pieces=").filter(|digits| digits.len() == 3 * board.cells());
        let numbers = numbers.and_then(|digits| digits.chunks(3).map(number).collect());
        Ok(Self { board, cells, motifs: order.map_or(ALPHABET, |order| order.1), numbers })
    }

    /// The configuration, and perhaps a warning. Only a full board needs no list of pieces.
    pub fn into_grid(self, dialect: Dialect) -> Result<(Puzzle<4>, Option<Message>), Message> {
        if let Some(set) = dialect.pieces {
            return self.arrange(set, dialect.conventions);
        }
        if dialect.halves == Some(true)
            || dialect.rim.is_some_and(|rim| rim.among_numbers(false).is_none())
        {
            return Err(exchange::link_has_no_names());
        }
        let empty = self.cells.iter().filter(|&&faces| faces == EMPTY).count();
        if empty > 0 {
            return Err(exchange::link_needs_pieces(nouns::EMPTY_CELL.counted(empty)));
        }
        let mut cells: Vec<usize> = (0..self.cells.len()).collect();
        self.numbers.as_ref().inspect(|numbers| cells.sort_by_key(|&cell| numbers[cell]));
        let colour = |letter: Value| Value::from(self.motifs[letter as usize] - b'a');
        let pieces = cells.iter().map(|&cell| self.cells[cell].map(colour)).collect();
        let placed = (0..).zip(cells).map(|(piece, cell)| Placement { piece, cell }).collect();
        Ok((Puzzle { placed, rules: dialect.rules(), ..Puzzle::new(self.board, pieces) }, None))
    }

    /// The pieces of `set`, in their order and with their colours, placed as the link shows.
    pub fn arrange(
        &self,
        set: &Puzzle<4>,
        conventions: Conventions,
    ) -> Result<(Puzzle<4>, Option<Message>), Message> {
        if set.pieces.len() != self.cells.len() {
            return Err(exchange::other_piece_count(
                nouns::CELL.counted(self.cells.len()),
                set.pieces.len(),
            ));
        }
        let set = Puzzle {
            rules: set.rules,
            names: set.names.clone(),
            ..Puzzle::new(self.board, set.pieces.clone())
        };
        let (matcher, map) = self.matching(&set).ok_or_else(|| self.mismatch(&set, conventions))?;
        let mut puzzle = set.clone();
        for (placement, faces) in matcher.place(&map).unwrap_or_default() {
            puzzle.pieces[placement.piece] = faces;
            puzzle.placed.push(placement);
        }
        puzzle.placed.sort_unstable_by_key(|placement| placement.piece);
        Ok((puzzle, (!self.plain_maps().contains(&map)).then(exchange::colours_renumbered)))
    }

    /// The two usual maps from letters to colours: as the viewer draws them, and in plain order.
    fn plain_maps(&self) -> [ColourMap; 2] {
        [self.motifs, ALPHABET].map(|letters| letters.map(|letter| Some((letter - b'a').into())))
    }

    /// Finds how the link's letters are the colours of `set`.
    ///
    /// Trusts the link's piece numbers first, and a plain map of colours before any other.
    fn matching<'a>(&self, set: &'a Puzzle<4>) -> Option<(Matcher<'a>, ColourMap)> {
        [Some(1), Some(0), None].into_iter().find_map(|first| {
            let matcher = self.matcher(set, first)?;
            let plain = self.plain_maps().into_iter().find(|map| matcher.place(map).is_ok());
            plain.or_else(|| matcher.find_map()).map(|map| (matcher, map))
        })
    }

    /// With `first`, each cell must hold the piece that the link numbers from there.
    fn matcher<'a>(&self, set: &'a Puzzle<4>, first: Option<usize>) -> Option<Matcher<'a>> {
        let shown = self.cells.iter().enumerate().filter(|&(_, &letters)| letters != EMPTY);
        let numbered = shown.map(|(cell, &letters)| {
            let Some(first) = first else { return Some((cell, letters, None)) };
            let piece = self.numbers.as_ref()?[cell].checked_sub(first)?;
            (piece < set.pieces.len()).then_some((cell, letters, Some(piece)))
        });
        Some(Matcher::new(set, numbered.collect::<Option<_>>()?))
    }

    fn mismatch(&self, set: &Puzzle<4>, conventions: Conventions) -> Message {
        let fits_as = |&sides: &[usize; 4]| {
            let order = Conventions { sides: Some(sides), base: 0 };
            let mut other = set.clone();
            other
                .pieces
                .iter_mut()
                .for_each(|piece| *piece = order.piece(conventions.columns(*piece)));
            other != *set && self.matching(&other).is_some()
        };
        let advice =
            match [NESW, NSWE, NSEW, NWES, [0, 3, 2, 1], [0, 1, 3, 2]].into_iter().find(fits_as) {
                Some(sides) => exchange::matches_with_sides(&Conventions::sides_name(sides)),
                None => exchange::no_renumbering(),
            };
        let [map, _] = self.plain_maps();
        let cell =
            self.matcher(set, None).and_then(|matcher| matcher.place(&map).err()).unwrap_or(0);
        let faces = self.cells[cell].map(|letter| self.motifs[letter as usize] - b'a');
        let [a, b, c, d] = conventions.columns(faces.map(Value::from));
        let cell = conventions.cell_name(self.board, cell);
        exchange::piece_not_in_set(&format!("{a} {b} {c} {d}"), &cell, advice)
    }
}

/// What follows `key`, up to the next field or to the punctuation that ends a pasted link.
fn field<'a>(line: &'a [u8], key: &[u8]) -> Option<&'a [u8]> {
    let rest = &line[memchr::memmem::find(line, key)? + key.len()..];
    rest.split(|byte| b"& )]>\"',.".contains(byte)).next()
}

/// The height or the width that `key` gives. eternity2.dev gives one `puzzle_size` for both.
fn side(line: &[u8], key: &str) -> Result<usize, Message> {
    let text = field(line, key.as_bytes()).or_else(|| field(line, b"puzzle_size="));
    let number = text.and_then(|text| str::from_utf8(text).ok()?.parse().ok());
    let side = number.filter(|side| (1..=Board::MAX_SIDE).contains(side));
    side.ok_or_else(|| exchange::link_needs_side(key, Board::MAX_SIDE))
}
