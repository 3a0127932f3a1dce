//! A search that can be taken up again, or its final result.

use std::io::Read;

use super::envelope::{Reader, Writer, numbers};
use crate::format::Note;
use crate::puzzle::Value;
use crate::search::resumable::{Checkpoint, Completion, History, Job, MemberState, Standing};

const KIND: &str = "checkpoint";
/// Version 2 added the line `rules`, and version 3 the history.
const VERSION: u32 = 3;
/// An engine's state is cut into lines of this many words, since a line's length is limited.
const WORDS_PER_LINE: usize = 1 << 10;

impl Checkpoint {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let out = &mut bytes;
        let mut writer = Writer::open(out, KIND, VERSION);
        self.job.write(&mut writer, out);
        self.solutions().for_each(|faces| writer.list(out, "solution", faces));
        self.standing.write(&mut writer, out);
        if has_place(&self.standing) {
            writer.field(out, "round", self.round);
            writer.list(out, "path", &self.path);
        }
        if self.standing.completion == Completion::Unfinished {
            self.history.write(&mut writer, out);
        }
        writer.close(out);
        bytes
    }

    pub fn read(source: impl Read) -> Result<Self, Note> {
        let reader = &mut Reader::new(source);
        let version = reader.open_up_to(KIND, VERSION)?;
        let has_rules = (version < 3).then_some(version == 2);
        let mut checkpoint = Self::new(Job::read(reader, has_rules)?);
        let Self { job, tilings, standing, path, round, history } = &mut checkpoint;
        *standing = Standing::read(reader, job, |faces| tilings.extend_from_slice(faces))?;
        if has_place(standing) {
            *round = reader.number::<u32>("round")?.min(Self::LAST_ROUND);
            let fits = |path: &Vec<Value>| {
                standing.cursor(path, 0).is_some_and(|place| job.puzzle.admits(&place))
            };
            *path = reader.field("path", |text| numbers(text).filter(fits))?;
        }
        if version >= 3 && standing.completion == Completion::Unfinished {
            *history = History::read(reader)?;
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
}

impl History {
    fn write(&self, writer: &mut Writer, out: &mut Vec<u8>) {
        writer.field(out, "probed", self.has_probed);
        writer.list(out, "attempts", self.attempts);
        writer.field(out, "retired", self.retired);
        for &MemberState { id, is_guide, rounds, nodes_owed, counted, ref engine } in &self.members
        {
            let totals = [id.into(), is_guide.into(), rounds.into(), nodes_owed, counted];
            writer.list(out, "member", totals);
            engine.chunks(WORDS_PER_LINE).for_each(|words| writer.list(out, "engine", words));
        }
    }

    fn read(reader: &mut Reader<impl Read>) -> Result<Self, Note> {
        let mut history = Self {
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
}

fn parse_member(text: &str) -> Option<MemberState> {
    let [id, is_guide @ (0 | 1), rounds, nodes_owed, counted] = numbers::<u64>(text)?[..] else {
        return None;
    };
    let (id, rounds) = (id.try_into().ok()?, rounds.try_into().ok()?);
    Some(MemberState {
        id,
        is_guide: is_guide == 1,
        rounds,
        nodes_owed,
        counted,
        engine: Vec::new(),
    })
}

fn has_place(standing: &Standing) -> bool {
    standing.completion == Completion::Unfinished && standing.order.is_some()
}
