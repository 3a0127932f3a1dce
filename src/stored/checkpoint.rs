//! Reads and writes checkpoint files, which hold an unfinished search or its final result.

use std::io::Read;

use super::envelope::{Reader, Writer, numbers};
use super::job::{admits, has_notation, read_job, write_job};
use super::standing::{read_standing, write_standing};
use format::Note;
use puzzle::Value;
use search::resumable::{Checkpoint, Completion, History, MemberState, Standing};

const KIND: &str = "checkpoint";
/// Version 2 added the line `rules`, version 3 the history, and version 4 the line `notation`. A
/// checkpoint that needs no `notation` is written as version 3.
const VERSION: u32 = 4;
/// An engine's state is cut into lines of this many words, since a line's length is limited.
const WORDS_PER_LINE: usize = 1 << 10;

pub fn write_checkpoint(checkpoint: &Checkpoint) -> Vec<u8> {
    let mut bytes = Vec::new();
    let out = &mut bytes;
    let version = if has_notation(&checkpoint.job.puzzle) { VERSION } else { 3 };
    let mut writer = Writer::open(out, KIND, version);
    write_job(&checkpoint.job, &mut writer, out);
    checkpoint.solutions().for_each(|faces| writer.list(out, "solution", faces));
    write_standing(&checkpoint.standing, &mut writer, out);
    if has_place(&checkpoint.standing) {
        writer.field(out, "round", checkpoint.round);
        writer.list(out, "path", &checkpoint.path);
    }
    if checkpoint.standing.completion == Completion::Unfinished {
        write_history(&checkpoint.history, &mut writer, out);
    }
    writer.close(out);
    bytes
}

pub fn read_checkpoint(source: impl Read) -> Result<Checkpoint, Note> {
    let reader = &mut Reader::new(source);
    let version = reader.open_up_to(KIND, VERSION)?;
    let has_rules = (version < 3).then_some(version == 2);
    let mut checkpoint = Checkpoint::new(read_job(reader, has_rules)?);
    let Checkpoint { job, tilings, standing, path, round, history } = &mut checkpoint;
    *standing = read_standing(reader, job, |faces| tilings.extend_from_slice(faces))?;
    if has_place(standing) {
        *round = reader.number::<u32>("round")?.min(Checkpoint::LAST_ROUND);
        let fits = |path: &Vec<Value>| {
            standing.cursor(path, 0).is_some_and(|place| admits(&job.puzzle, &place))
        };
        *path = reader.field("path", |text| numbers(text).filter(fits))?;
    }
    if version >= 3 && standing.completion == Completion::Unfinished {
        *history = read_history(reader)?;
    }
    reader.close()?;
    let most_so_far = if has_place(standing) { job.query.at_most.saturating_sub(1) } else { 0 };
    if standing.completion == Completion::Unfinished && standing.solutions > most_so_far {
        return Err(reader.flaw("damaged: it has too many solutions for its state"));
    }
    if !reader.is_spent() {
        return Err(reader.flaw("damaged: text follows the 'end' line"));
    }
    Ok(checkpoint)
}

fn write_history(history: &History, writer: &mut Writer, out: &mut Vec<u8>) {
    writer.field(out, "probed", history.has_probed);
    writer.list(out, "attempts", history.attempts);
    writer.field(out, "retired", history.retired);
    for &MemberState { id, is_guide, rounds, nodes_owed, counted, ref engine } in &history.members {
        let totals = [id.into(), is_guide.into(), rounds.into(), nodes_owed.into(), counted];
        writer.list(out, "member", totals);
        engine.chunks(WORDS_PER_LINE).for_each(|words| writer.list(out, "engine", words));
    }
}

fn read_history(reader: &mut Reader<impl Read>) -> Result<History, Note> {
    let mut history = History {
        has_probed: reader.field("probed", |text| text.parse().ok())?,
        attempts: reader.field("attempts", |text| numbers(text)?.try_into().ok())?,
        retired: reader.number("retired")?,
        members: Vec::new(),
    };
    while reader.is_at("member") {
        let mut member = reader.field("member", parse_member)?;
        while reader.is_at("engine") {
            member.engine.extend(reader.field("engine", numbers::<u64>)?);
        }
        history.members.push(member);
    }
    Ok(history)
}

fn parse_member(text: &str) -> Option<MemberState> {
    let [id, is_guide @ (0 | 1), rounds, nodes_owed, counted] = numbers::<u128>(text)?[..] else {
        return None;
    };
    let (id, rounds) = (id.try_into().ok()?, rounds.try_into().ok()?);
    Some(MemberState {
        id,
        is_guide: is_guide == 1,
        rounds,
        nodes_owed: nodes_owed.try_into().ok()?,
        counted,
        engine: Vec::new(),
    })
}

fn has_place(standing: &Standing) -> bool {
    standing.completion == Completion::Unfinished && standing.order.is_some()
}
