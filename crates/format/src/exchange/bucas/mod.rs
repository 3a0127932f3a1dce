//! Links to the viewer at e2.bucas.name: four letters a cell, clockwise from north, `a` for 0.

mod matching;

use crate::rules::{self, Dialect};
use crate::squares::{Conventions, NESW, NSEW, NSWE, NWES};
use crate::text::{counted, quote};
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

pub const ONLY_A_NAME: &str = "it only names a board inside the viewer, and holds no piece; \
    open it there, and copy the address that has board_edges";

/// The link that shows the placed pieces, or why there is none.
pub fn write(puzzle: &Puzzle<4>) -> Result<String, String> {
    let options = rules::options(Rules::standard::<4>(), puzzle.rules);
    if !options.is_empty() {
        return Err(format!("a link cannot hold this grid's rules:{options}"));
    }
    let mut cells = vec![EMPTY; puzzle.board.cells()];
    for &Placement { piece, cell } in &puzzle.placed {
        let (faces, number) = (puzzle.pieces[piece], piece + 1);
        if let Some(colour) = faces.into_iter().find(|&colour| colour > LAST_COLOUR) {
            return Err(format!(
                "piece {number} has colour {colour}, and a link has no letter above {LAST_COLOUR}"
            ));
        } else if faces == EMPTY {
            return Err(format!("piece {number} is all 0, which a link reads as an empty cell"));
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
    has(b"bucas.name/") && has(b"puzzle=") && !is_link(line)
}

/// The board that a link shows.
pub struct Link {
    board: Board<4>,
    /// Letters, from 0.
    cells: Vec<Piece<4>>,
    motifs: &'static [u8; 26],
    /// By cell: the number of its piece. Some links count from 0, and most from 1.
    numbers: Option<Vec<usize>>,
}

impl Link {
    pub fn parse(line: &[u8]) -> Result<Self, String> {
        let letters = field(line, EDGES_KEY).unwrap_or_default();
        if let Some(at) = letters.iter().position(|letter| !letter.is_ascii_lowercase()) {
            return Err(format!("board_edges takes letters a to z, not {}", quote(&letters[at..])));
        }
        let board = Board::grid(side(line, "board_h=")?, side(line, "board_w=")?);
        if letters.len() != 4 * board.cells() {
            let (found, wanted) = (counted(letters.len(), "letter"), 4 * board.cells());
            return Err(format!("board_edges has {found}, and this board needs {wanted}"));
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
    pub fn into_grid(self, dialect: Dialect) -> Result<(Puzzle<4>, Option<String>), String> {
        if let Some(set) = dialect.pieces {
            return self.arrange(set, dialect.conventions);
        }
        let empty = self.cells.iter().filter(|&&faces| faces == EMPTY).count();
        if empty > 0 {
            let empty = counted(empty, "empty cell");
            return Err(format!(
                "the link has {empty} and holds no unplaced piece: name the set with --pieces FILE"
            ));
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
    ) -> Result<(Puzzle<4>, Option<String>), String> {
        if set.pieces.len() != self.cells.len() {
            let (cells, pieces) = (counted(self.cells.len(), "cell"), set.pieces.len());
            return Err(format!("the link has {cells}, but --pieces gives {pieces}"));
        }
        let set = Puzzle { rules: set.rules, ..Puzzle::new(self.board, set.pieces.clone()) };
        let (matcher, map) = self.matching(&set).ok_or_else(|| self.mismatch(&set, conventions))?;
        let mut puzzle = set.clone();
        for (placement, faces) in matcher.place(&map).unwrap_or_default() {
            puzzle.pieces[placement.piece] = faces;
            puzzle.placed.push(placement);
        }
        puzzle.placed.sort_unstable_by_key(|placement| placement.piece);
        let warning = "the link and --pieces number their colours differently; the list's are kept";
        Ok((puzzle, (!self.plain_maps().contains(&map)).then(|| warning.into())))
    }

    /// Colours as the viewer numbers them, then as the letters do.
    fn plain_maps(&self) -> [ColourMap; 2] {
        [self.motifs, ALPHABET].map(|letters| letters.map(|letter| Some((letter - b'a').into())))
    }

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

    fn mismatch(&self, set: &Puzzle<4>, conventions: Conventions) -> String {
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
                Some(sides) => {
                    format!("but it matches with --sides {}", Conventions::sides_name(sides))
                }
                None => "and no renumbering of the colours is the only one to match".into(),
            };
        let [map, _] = self.plain_maps();
        let cell =
            self.matcher(set, None).and_then(|matcher| matcher.place(&map).err()).unwrap_or(0);
        let faces = self.cells[cell].map(|letter| self.motifs[letter as usize] - b'a');
        let [a, b, c, d] = conventions.columns(faces.map(Value::from));
        let cell = conventions.cell_name(self.board, cell);
        format!(
            "the link shows {a} {b} {c} {d} on {cell}; --pieces has no such piece left, {advice}"
        )
    }
}

/// What follows `key`, up to the next field or to the punctuation that ends a pasted link.
fn field<'a>(line: &'a [u8], key: &[u8]) -> Option<&'a [u8]> {
    let rest = &line[memchr::memmem::find(line, key)? + key.len()..];
    rest.split(|byte| b"& )]>\"',.".contains(byte)).next()
}

fn side(line: &[u8], key: &str) -> Result<usize, String> {
    let number =
        field(line, key.as_bytes()).and_then(|text| str::from_utf8(text).ok()?.parse().ok());
    let most = Board::MAX_SIDE;
    number
        .filter(|side| (1..=most).contains(side))
        .ok_or_else(|| format!("the link needs {key} with a number from 1 to {most}"))
}
