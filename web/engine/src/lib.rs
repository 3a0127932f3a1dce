//! The solver's crates behind a JSON interface, for the editor. The engine holds no rule of the
//! puzzles: it only converts requests and replies.

mod aids;
mod error;
mod files;
mod page;
mod position;
mod protocol;
mod searches;

use format::messages::Language;
use puzzle::either;
use serde::Serialize;

use error::{Error, Result};
use protocol::{Envelope, Message, Request};

fn answer(json: &[u8]) -> Result<()> {
    // A link can hold a number that is too large for its field.
    let Envelope { language, request } =
        serde_json::from_slice(json).map_err(|_| Error::Damaged)?;
    Language::parse(&language).unwrap_or_default().select();
    match request {
        Request::Inspect { position } => {
            reply(either!(&position.puzzle()?, puzzle => aids::inspect(puzzle)))
        }
        Request::Fits { position, piece, cell } => {
            reply(either!(&position.puzzle()?, puzzle => aids::fits(puzzle, piece, cell)))
        }
        Request::Complete { position, solution } => {
            reply(either!(&position.puzzle()?, puzzle => aids::complete(puzzle, &solution)))
        }
        Request::Hint { position, solution, cell } => {
            reply(either!(&position.puzzle()?, puzzle => aids::hint(puzzle, &solution, cell)))
        }
        Request::Colour { board, value } => {
            reply(either!(&board.empty()?, empty => aids::colour(empty, value)))
        }
        Request::Value { board, label } => {
            let value = either!(&board.empty()?, empty => empty.value_labelled(&label));
            reply(value.filter(|&value| board.can_spell(value)))
        }
        Request::Write { position, format } => reply(files::write(&position.puzzle()?, format)?),
        Request::Read { text, options, skip, take } => {
            reply(files::read(&text, &options, skip..skip + take)?)
        }
        Request::Generate(recipe) => {
            reply(either!(recipe.board.empty()?, empty => files::generate(&empty, &recipe)?))
        }
        Request::Solve { position, seconds } => {
            reply(either!(&position.puzzle()?, puzzle => searches::solve(puzzle, seconds)?))
        }
        Request::List { position, up_to_rotation, limit } => reply(
            either!(&position.puzzle()?, puzzle => searches::list(puzzle, up_to_rotation, limit)?),
        ),
        Request::Count { position, up_to_rotation } => {
            reply(either!(&position.puzzle()?, puzzle => searches::count(puzzle, up_to_rotation)))
        }
        Request::Optimise { position, effort } => {
            reply(either!(&position.puzzle()?, puzzle => searches::optimise(puzzle, effort)))
        }
    }
    Ok(())
}

fn reply(value: impl Serialize) {
    page::tell(&Message::Reply(value));
}
