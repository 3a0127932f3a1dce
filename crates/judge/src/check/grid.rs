//! Finds the lines of a listed answer in a program's output, which may be full of other marks.
//!
//! The lines become a puzzle in [`format::list`], as those of a problem do. But pieces that share a
//! cell are kept here, since in an answer they are a fault of content for the verifier to name.

use format::Note;
use format::list::{ListBuilder, OffBoard, PieceLine, Size, UNPLACED};
use format::rules::{Dialect, RimOption};
use format::squares::{Name, exported_number, words};
use format::text::counted;
use puzzle::AnyPuzzle;

use super::Criteria;
use super::claim::Claim;
use crate::language::say;

/// The number of words in a grid's header.
const HEADER: usize = 2;
/// The number of words on the line of a placed square.
const PIECE_LINE: usize = 6;

/// The words of a line, without the marks that programs print around numbers. One word too many is
/// enough to refuse a line, so no more are kept.
fn plain_words(text: &[u8]) -> Vec<&[u8]> {
    let is_mark = |byte: &u8| byte.is_ascii_control() || b"|{}<>@".contains(byte);
    let words = words(text).flat_map(|word| word.split(is_mark));
    let words = words.filter(|word| !word.is_empty() && *word != b":");
    let is_number = |word: &&[u8]| exported_number(word).is_some();
    let all: Vec<&[u8]> = words.clone().take(PIECE_LINE + 1).collect();
    if (PIECE_LINE - 1..=PIECE_LINE).contains(&all.len()) && all.iter().rev().take(2).all(is_number)
    {
        return all;
    }
    // Unless they name the colours of a placed piece, words with no ASCII in them are what is left
    // of an unfinished string or of another encoding.
    words.filter(|word| word.iter().any(u8::is_ascii)).take(PIECE_LINE + 1).collect()
}

/// The numbers of a line that holds nothing else but marks.
fn numbers(text: &[u8]) -> Option<Vec<i64>> {
    let numbers: Vec<i64> =
        plain_words(text).into_iter().map(exported_number).collect::<Option<_>>()?;
    (numbers.len() >= HEADER).then_some(numbers)
}

/// A banner that was not given its own line, and the header that follows it.
pub fn split_header(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = text.iter().rposition(|byte| !matches!(byte, b'0'..=b'9' | b' '))?;
    let (banner, header) = text.split_at(end + 1);
    (numbers(header)?.len() == HEADER).then_some((banner, header))
}

/// A listed answer, while its lines come.
pub struct OpenList {
    pub first_line: u64,
    pub last_line: u64,
    /// The first line with marks that our own lists lack.
    pub ornament: Option<u64>,
    list: Result<ListBuilder, Note>,
    criteria: Criteria,
    /// What the answer's own rules line says.
    stated: Dialect,
}

impl OpenList {
    /// Starts at a header, or at a square whose header is lost.
    pub fn start(line: u64, text: &[u8], criteria: Criteria) -> Option<Self> {
        let language = criteria.language;
        let board = match Size::of_pyramid(text) {
            Some(size) => Ok(size.board().ok()?),
            None => match numbers(text)?[..] {
                [rows, cols] => Size::Grid([rows, cols]).board().map_err(|_| {
                    say!(
                        language,
                        "no grid is {rows} x {cols}",
                        "aucune grille ne fait {rows} x {cols}"
                    )
                }),
                // Unplaced pieces are an echo of the problem.
                [.., -1, -1] => return None,
                [_, _, _, _, _, _] => Err(say!(
                    language,
                    "the line 'ROWS COLS' is missing",
                    "la ligne 'LIGNES COLONNES' manque"
                )),
                _ => return None,
            },
        };
        let list = board.map(ListBuilder::new).map_err(|text| Note { line, text });
        let (ornament, stated) = (ornament(line, text), Dialect::default());
        Some(Self { first_line: line, last_line: line, ornament, list, criteria, stated })
    }

    /// Takes what a rules line says of the notation. Only the problem's rules judge the answer.
    pub fn state(&mut self, stated: Dialect) {
        if self.list.as_ref().is_ok_and(|list| list.pieces() == 0) {
            self.stated = stated;
            self.criteria.dialect = self.criteria.dialect.or(stated);
        }
    }

    /// Whether the line is one of this list's pieces. A damaged list goes on up to the next header.
    pub fn takes(&self, text: &[u8]) -> bool {
        let is_piece = match numbers(text) {
            Some(numbers) => numbers.len() != HEADER,
            None => self.list.as_ref().is_ok_and(|list| self.is_worded_piece(list, text)),
        };
        is_piece && self.missing() != Some(0)
    }

    /// Whether a line is the names of a piece's colours and its position. Under pieces that had only
    /// numbers, a line of longer words is taken for a trace of the program.
    fn is_worded_piece(&self, list: &ListBuilder, text: &[u8]) -> bool {
        const LONGEST_LETTER: usize = 2;
        let words = plain_words(text);
        let Some((colours, position @ [_, _])) = words.split_at_checked(list.board.sides()) else {
            return false;
        };
        let expects_names =
            self.stated.halves.is_some() || list.pieces() == 0 || !list.vocabulary.is_empty();
        let is_number = |word: &&[u8]| exported_number(word).is_some();
        let is_name = |word: &&[u8]| {
            Name::new(word).is_ok() && (expects_names || word.len() <= LONGEST_LETTER)
        };
        position.iter().all(is_number)
            && colours.iter().all(|word| is_number(word) || is_name(word))
    }

    /// Whether some of the pieces have come, and not all.
    pub fn is_under_way(&self) -> bool {
        self.last_line > self.first_line && self.missing().is_some_and(|missing| missing > 0)
    }

    fn missing(&self) -> Option<usize> {
        self.list.as_ref().ok().map(|list| list.board.cells() - list.pieces())
    }

    pub fn add(&mut self, line: u64, text: &[u8]) {
        self.last_line = line;
        self.ornament = self.ornament.or(ornament(line, text));
        if let Ok(list) = &mut self.list
            && let Err(text) = add_piece(list, line, text, self.criteria)
        {
            self.list = Err(Note { line, text });
        }
    }

    pub fn finish(self) -> Claim {
        let list = match self.list {
            Ok(list) => list,
            Err(damage) => return Claim::Unreadable(damage),
        };
        let wanted = list.board.cells();
        if list.pieces() < wanted {
            let [found, trouve] = ["piece", "pièce"].map(|noun| counted(list.pieces(), noun));
            let text = say!(
                self.criteria.language,
                "the configuration ends after {found}, not {wanted}",
                "la configuration s'arrête après {trouve} au lieu de {wanted}"
            );
            return Claim::Unreadable(Note { line: self.last_line, text });
        }
        // An answer need not state how its colours match. If its spelling leaves that in doubt, the
        // colours are kept as mere names, and get their meaning from the problem later.
        let Dialect { halves, case, .. } = self.criteria.dialect;
        let as_stated = Dialect { halves, case, ..self.stated };
        let free = Dialect { rim: Some(RimOption::Free), ..as_stated };
        let as_names = Dialect { halves: Some(false), ..free };
        let mut puzzle = AnyPuzzle::default();
        let built = list.build(&as_stated, &mut puzzle);
        let built = built.or_else(|_| list.build(&free, &mut puzzle));
        match (built.or_else(|_| list.build(&as_names, &mut puzzle)), puzzle) {
            (Ok(()), AnyPuzzle::Grid(grid)) => Claim::Grid(grid),
            (Ok(()), AnyPuzzle::Pyramid(pyramid)) => Claim::PyramidList(pyramid),
            (Err(cause), _) => Claim::Unreadable(cause.at(self.first_line)),
        }
    }
}

/// The line, if it has marks other than spaces between its words.
fn ornament(line: u64, text: &[u8]) -> Option<u64> {
    let plain = text.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    let is_exported = |word: &&[u8]| {
        exported_number(word).is_some()
            && !word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-'))
    };
    let words = plain_words(text);
    (!plain.eq(words.iter().copied()) || words.iter().any(is_exported)).then_some(line)
}

fn add_piece(
    list: &mut ListBuilder,
    line: u64,
    text: &[u8],
    criteria: Criteria,
) -> Result<(), String> {
    let (language, number) = (criteria.language, list.pieces() + 1);
    let (words, sides) = (plain_words(text), list.board.sides());
    if words.len() != sides && words.len() != sides + UNPLACED.len() {
        let (colours, couleurs) = if sides == 3 { ("three", "trois") } else { ("four", "quatre") };
        return Err(say!(
            language,
            "piece {number} needs {colours} colours and a position",
            "il faut à la pièce {number} {couleurs} couleurs et une position"
        ));
    }
    let piece = PieceLine::read(words.into_iter(), sides, line, &mut list.vocabulary)?;
    let [row, col] = piece.position;
    list.add(piece, &criteria.dialect.conventions).map(drop).map_err(|OffBoard| {
        say!(
            language,
            "piece {number} lies off the board, at ({row},{col})",
            "la pièce {number} est hors de la grille, en ({row},{col})"
        )
    })
}
