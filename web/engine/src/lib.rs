//! The core library behind a JSON interface, for the editor. It holds no rule of the puzzles.

mod aids;
mod files;
mod page;
mod position;
mod protocol;
mod searches;

use serde::Serialize;

use position::on_puzzle;
use protocol::{Message, Request};

/// An error's text is shown to the player.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn answer(json: &[u8]) -> Result<()> {
    match serde_json::from_slice(json)? {
        Request::Inspect { position } => reply(on_puzzle!(position, aids::inspect())),
        Request::Fits { position, piece, cell } => {
            reply(on_puzzle!(position, aids::fits(piece, cell)))
        }
        Request::Complete { position, solution } => {
            reply(on_puzzle!(position, aids::complete(&solution)))
        }
        Request::Hint { position, solution, cell } => {
            reply(on_puzzle!(position, aids::hint(&solution, cell)))
        }
        Request::Write { position, format } => reply(files::write(&position, format)?),
        Request::Read { text, options, skip, take } => {
            reply(files::read(&text, &options, skip..skip + take)?)
        }
        Request::Generate(recipe) => reply(files::generate(&recipe)?),
        Request::Solve { position, seconds } => {
            reply(searches::solve(&position.puzzle()?, seconds)?)
        }
        Request::List { position, up_to_rotation, limit } => {
            reply(searches::list(&position.puzzle()?, up_to_rotation, limit)?)
        }
        Request::Count { position, up_to_rotation } => {
            reply(searches::count(&position.puzzle()?, up_to_rotation))
        }
        Request::Optimise { position, method, seconds, seed } => {
            searches::optimise(&position.puzzle()?, method, seconds, seed).map(reply)?
        }
    }
    Ok(())
}

fn reply(value: impl Serialize) {
    page::tell(&Message::Reply(value));
}
