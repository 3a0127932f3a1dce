//! The colours of a list as they are read, before it is known what they mean.

use std::collections::HashMap;

use puzzle::{Board, Value};

use crate::Note;
use crate::messages::{Message, input};
use crate::text::quote;
use crate::words::{Name, exported_number};

/// A number as it was written, or else [`FIRST_NAME`] plus the index of a name in a [`Vocabulary`].
pub type Colour = i64;

/// Above every number that can be a colour. Cut to 32 bits, it is still far from the usual numbers.
pub const FIRST_NAME: Colour = (1 << 40) + (1 << 31);

/// The names that one list has used so far.
#[derive(Default)]
pub struct Vocabulary {
    /// Each name, with the line on which it first appears.
    names: Vec<(String, u64)>,
    colours: HashMap<String, Colour>,
}

impl Vocabulary {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) {
        if !self.is_empty() {
            *self = Self::default();
        }
    }

    /// Reads a word of the given line as a colour.
    #[inline]
    pub fn colour(&mut self, word: &[u8], line: u64) -> Result<Colour, Message> {
        match exported_number(word) {
            // As a half, -0 would be told from 0 by its writer, but not by us.
            Some(0) if word == b"-0" => Err(input::minus_zero()),
            Some(number) if number.unsigned_abs() <= Value::MAX.into() => Ok(number),
            Some(_) => Err(input::colour_too_large(&quote(word), Value::MAX)),
            None => self.name(word, line),
        }
    }

    fn name(&mut self, word: &[u8], line: u64) -> Result<Colour, Message> {
        // Single quotes may surround a number too.
        if let [b'\'', inner @ .., b'\''] = word
            && exported_number(inner).is_some()
        {
            return self.colour(inner, line);
        }
        let name = Name::new(word)?;
        if let Some(&colour) = self.colours.get(name.as_str()) {
            return Ok(colour);
        }
        if self.names.len() > Board::MAX_COLOURS {
            return Err(input::too_many_colours(self.names.len(), Board::MAX_COLOURS));
        }
        let colour = FIRST_NAME + self.names.len() as Colour;
        self.names.push((name.as_str().into(), line));
        self.colours.insert(name.as_str().into(), colour);
        Ok(colour)
    }

    /// A colour as the list spells it.
    pub fn spelling(&self, colour: Colour) -> String {
        self.entry(colour).map_or_else(|| colour.to_string(), |(name, _)| name.clone())
    }

    fn entry(&self, colour: Colour) -> Option<&(String, u64)> {
        self.names.get(usize::try_from(colour - FIRST_NAME).ok()?)
    }

    /// The first name of a list of numbers, if names are too rare there to be more than a slip:
    /// they lie on one piece, or on two faces.
    pub fn mistyped_number(&self, colours: &[Colour], sides: usize) -> Option<Note> {
        let is_name = |colour: &&Colour| **colour >= FIRST_NAME;
        let (name, line) = self.entry(*colours.iter().find(is_name)?)?;
        let faces = colours.iter().filter(is_name).count();
        let pieces =
            colours.chunks(sides).filter(|piece| piece.iter().any(|c| is_name(&c))).count();
        let is_slip = (faces <= 2 || pieces == 1) && 2 * faces <= colours.len();
        is_slip.then(|| input::name_among_numbers(&quote(name.as_bytes())).at(*line))
    }
}
