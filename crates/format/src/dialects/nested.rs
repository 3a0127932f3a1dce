//! The syntax that JSON and MiniZinc share: nested lists, whose items may have names. The parser is
//! tolerant, so it reads a Python or C literal as well.

use crate::classify::LineKind;
use crate::lines::Line;
use crate::messages::{Message, input};

/// The largest grid takes about a million tokens, if each piece is an object.
const MAX_TOKENS: usize = 1 << 21;
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Open,
    Close,
    /// MiniZinc's `|`, between the rows of a matrix.
    Bar,
    /// A `:` or `=`, which makes the word before it a name.
    Assign,
    Word(&'a [u8]),
}

fn tokens(mut text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let start = text.iter().position(|byte| !b" ,;".contains(byte))?;
        let (token, length) = match &text[start..] {
            [b'%' | b'#', ..] | [b'/', b'/', ..] => return None,
            [b'[' | b'{' | b'(', ..] => (Token::Open, 1),
            [b']' | b'}' | b')', ..] => (Token::Close, 1),
            [b'|', ..] => (Token::Bar, 1),
            [b':' | b'=', ..] => (Token::Assign, 1),
            [mark @ (b'"' | b'\''), rest @ ..] => {
                let is_end = |&at: &usize| rest[at] == *mark && (at == 0 || rest[at - 1] != b'\\');
                let end = (0..rest.len()).find(is_end).unwrap_or(rest.len());
                (Token::Word(&rest[..end]), end + 2)
            }
            rest => {
                let end = rest.iter().position(|byte| b" ,;[]{}()|:=".contains(byte));
                let word = &rest[..end.unwrap_or(rest.len())];
                (Token::Word(word), word.len())
            }
        };
        text = text.get(start + length..).unwrap_or_default();
        Some(token)
    })
}

/// Follows a document line by line, to find where it ends.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Whether the document is statements such as `H = 3;`, rather than one value.
    has_statements: bool,
    /// How many brackets are open.
    depth: isize,
    /// Whether the last line ended with its `=`.
    awaits_value: bool,
}

impl Extent {
    /// The document that this line may start.
    #[inline]
    pub fn starting_at(text: &[u8]) -> Option<Self> {
        let text = text.trim_ascii();
        let has_statements = match text {
            [b'{' | b'[', rest @ ..] => {
                // A line such as `{0, 1, 2, 3},` is one piece of an ordinary list.
                let is_nested =
                    matches!(rest.trim_ascii().first(), None | Some(b'[' | b'{' | b'|'));
                (is_nested || tokens(rest).nth(1) == Some(Token::Assign)).then_some(false)?
            }
            [b'%', b' ', ..] => true,
            [b'a'..=b'z' | b'A'..=b'Z', ..] if is_statement(text) => true,
            _ => return None,
        };
        Some(Self { has_statements, depth: 0, awaits_value: false })
    }

    /// Takes each line in turn, from the first. Returns false if the document ended before it.
    pub fn take(&mut self, text: &[u8], kind: LineKind) -> bool {
        // A bracket that never closes must not swallow the problems that follow it.
        let is_size = matches!(kind, LineKind::Pair(..))
            && text.iter().all(|byte| b" 0123456789".contains(byte));
        let starts_problem =
            is_size || matches!(kind, LineKind::Carets { .. } | LineKind::Bases { .. });
        let is_inside = self.depth > 0 || self.awaits_value || !self.has_statements;
        if starts_problem || !(is_inside || tokens(text).next().is_none() || is_statement(text)) {
            return false;
        }
        for token in tokens(text) {
            self.depth += isize::from(token == Token::Open) - isize::from(token == Token::Close);
            self.awaits_value = token == Token::Assign;
        }
        true
    }

    /// Whether no further line can belong to the document.
    pub fn is_complete(&self) -> bool {
        !self.has_statements && self.depth <= 0
    }

    /// What the file seems to be, if it has no array of pieces.
    pub fn file_kind(&self) -> Message {
        if self.has_statements {
            input::settings_without_pieces()
        } else {
            input::json_without_pieces()
        }
    }
}

/// Whether a line starts with `NAME =`, or with MiniZinc's `int: NAME =`.
fn is_statement(text: &[u8]) -> bool {
    let Some(equals) = memchr::memchr(b'=', text) else { return false };
    let name = text[..equals].trim_ascii();
    let name = name.strip_prefix(b"int:").unwrap_or(name).trim_ascii();
    !name.is_empty() && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// A word, or a list of items.
#[derive(Default)]
pub struct Item<'a> {
    pub line: u64,
    /// Empty if the item has no name.
    pub key: &'a [u8],
    pub word: Option<&'a [u8]>,
    pub items: Vec<Item<'a>>,
}

/// Builds the items of a document from its tokens.
#[derive(Default)]
struct Parser<'a> {
    /// The lists that are still open, the innermost last.
    open: Vec<Item<'a>>,
    current: Item<'a>,
    /// The name of the next item.
    key: &'a [u8],
    tokens: usize,
}

impl<'a> Parser<'a> {
    /// Returns `None` if the document is past a limit, or has more closing brackets than opening.
    fn take(&mut self, token: Token<'a>, line: u64) -> Option<()> {
        self.tokens += 1;
        let key = std::mem::take(&mut self.key);
        match token {
            _ if self.tokens > MAX_TOKENS || self.open.len() > MAX_DEPTH => return None,
            Token::Word(word) => {
                self.current.items.push(Item { line, key, word: Some(word), items: Vec::new() })
            }
            Token::Assign => {
                self.key = self.current.items.pop().and_then(|item| item.word).unwrap_or_default()
            }
            Token::Open => self
                .open
                .push(std::mem::replace(&mut self.current, Item { line, key, ..Item::default() })),
            Token::Close => self.close()?,
            Token::Bar => {
                let items = &mut self.current.items;
                let row = items.split_off(
                    items.iter().rposition(|item| item.word.is_none()).map_or(0, |at| at + 1),
                );
                items.extend(row.first().map(|first| first.line).map(|line| Item {
                    line,
                    items: row,
                    ..Item::default()
                }));
            }
        }
        Some(())
    }

    /// Ends the innermost list, if one is open.
    fn close(&mut self) -> Option<()> {
        let list = std::mem::replace(&mut self.current, self.open.pop()?);
        self.add_list(list);
        Some(())
    }

    /// MiniZinc's `array2d(1..9, 1..4, [...])` becomes the matrix that it stands for.
    fn add_list(&mut self, mut list: Item<'a>) {
        let siblings = &mut self.current.items;
        if siblings.last().is_some_and(|item| item.word == Some(b"array2d"))
            && list.items.len() == 3
        {
            let width = if matches!(list.items[1].word, Some(b"1..3" | b"0..2")) { 3 } else { 4 };
            let mut words = list.items.pop().unwrap_or_default().items.into_iter().peekable();
            let rows = std::iter::from_fn(|| {
                let line = words.peek()?.line;
                Some(Item { line, items: words.by_ref().take(width).collect(), ..Item::default() })
            });
            (list.key, list.items) = (siblings.pop().unwrap_or_default().key, rows.collect());
        }
        siblings.push(list);
    }
}

/// A list of everything in the lines, and whether all of it was read and its brackets agree.
pub fn parse<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> (Item<'a>, bool) {
    let mut parser = Parser::default();
    let is_read =
        lines.all(|line| tokens(line.text).all(|token| parser.take(token, line.number).is_some()));
    let is_sound = is_read && parser.open.is_empty();
    while parser.close().is_some() {}
    (parser.current, is_sound)
}
