//! The flags that `check` and `grade` share.

use std::time::Duration;

use super::{Arguments, Error, Flag, shared};
use judge::check::{Criteria, Strictness};
use judge::language::Language;

/// How long we search for a solution that a contestant denies. A judge must never hang.
pub const PROOF_TIME: Duration = Duration::from_secs(60);

pub const LENIENT: Flag = Flag::switch("--lenient", "Mark the content alone, whatever its format");
pub const EXACT: Flag =
    Flag::switch("--exact", "Demand solveur's own bytes for the chosen solution");
pub const LAYOUT: Flag =
    Flag { help: "Spacing that --exact demands: plain (default), or course", ..shared::LAYOUT };
pub const LANGUAGE: Flag =
    Flag::value("--language", "CODE", "Describe faults in en (default) or fr").among(&["en", "fr"]);

pub fn criteria(arguments: &Arguments) -> Result<Criteria, Error> {
    arguments.exclude(&LENIENT, &EXACT)?;
    let strictness = match (arguments.has(&LENIENT), arguments.has(&EXACT)) {
        (true, _) => Strictness::Lenient,
        (_, true) => Strictness::Exact,
        _ => Strictness::Normal,
    };
    Ok(Criteria {
        strictness,
        dialect: shared::dialect(arguments)?,
        layout: shared::layout(arguments),
        language: Language::selected(),
        ..Criteria::default()
    })
}
