//! Which texts of a workspace the model should have read, and in what order.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;
use jiff::civil::Date;

use super::terms::{beginning, without_tags};
use super::vectors::key_of;
use crate::index::Snapshot;
use crate::passage::{Kind, Passage, Unit};
use crate::search::is_said_or_written;
use crate::{Cancel, Error, Result};

/// The least is read first: what was said and written before records, code and values, and the newest before older.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    rank: u8,
    date: Reverse<Option<Date>>,
    file: u32,
}

pub(super) struct Survey {
    turns: HashMap<u64, Priority>,
    pub is_full: bool,
}

/// Gives each passage that the model reads, with its text as the model has it.
fn each_text(
    snapshot: &Arc<Snapshot>,
    file: usize,
    cancel: &Cancel,
    mut each: impl FnMut(&Passage, &str),
) -> Result<()> {
    let read = snapshot.text_of(file, Unit::Passage, cancel).and_then(|text| {
        text.each(0..text.len(), |_, passage| {
            if passage.facts.kind != Kind::Context {
                each(&passage, without_tags(&passage.text));
            }
            Ok(())
        })
    });
    match read {
        Err(Error::Skipped { .. }) => Ok(()),
        read => read,
    }
}

impl Survey {
    /// Of the first `room` texts.
    pub fn of(snapshot: &Arc<Snapshot>, room: usize, cancel: &Cancel) -> Result<Self> {
        let (mut survey, mut last_turn) = (Self { turns: HashMap::default(), is_full: false }, None);
        for (number, file) in snapshot.files().iter().enumerate().filter(|(_, file)| file.skip.is_none()) {
            cancel.check()?;
            let is_prose = is_said_or_written(file, Kind::Text);
            each_text(snapshot, number, cancel, |passage, text| {
                let kind = passage.facts.kind;
                let rank = match kind {
                    Kind::Message => 0,
                    Kind::Text if is_prose => 0,
                    _ => 2 - u8::from(kind.is_record()),
                };
                // A story has no dates, and is never old.
                let date = passage.facts.date.or((kind == Kind::Message).then_some(Date::MAX));
                let turn = Priority { rank, date: Reverse(date), file: number as u32 };
                if last_turn.is_none_or(|last| turn <= last) {
                    survey.turns.entry(key_of(text)).and_modify(|known| *known = turn.min(*known)).or_insert(turn);
                }
                if survey.turns.len() > room + room / 2 {
                    last_turn = survey.keep_first(room);
                }
            })?;
        }
        survey.keep_first(room);
        Ok(survey)
    }

    /// Gives the turn of the first text that is left out, if any is.
    fn keep_first(&mut self, room: usize) -> Option<Priority> {
        let mut all: Vec<(Priority, u64)> = self.turns.iter().map(|(&key, &turn)| (turn, key)).collect();
        let first_out = *(all.len() > room).then(|| all.select_nth_unstable(room).1)?;
        self.turns.retain(|&key, &mut turn| (turn, key) < first_out);
        self.is_full = true;
        Some(first_out.0)
    }

    pub fn len(&self) -> usize {
        self.turns.len()
    }

    pub fn has(&self, key: u64) -> bool {
        self.turns.contains_key(&key)
    }

    /// The keys of the texts that are still to be read, in order.
    pub fn unread(&self, is_read: impl Fn(u64) -> bool) -> Vec<u64> {
        let mut unread: Vec<_> =
            self.turns.iter().filter(|(key, _)| !is_read(**key)).map(|(&key, &turn)| (turn, key)).collect();
        unread.sort_unstable();
        unread.into_iter().map(|(_, key)| key).collect()
    }

    /// The texts that have these keys, in their order. One that has gone from the disk since is left out.
    pub fn texts(&self, snapshot: &Arc<Snapshot>, keys: &[u64], cancel: &Cancel) -> Result<Vec<(u64, String)>> {
        let mut files: Vec<u32> = keys.iter().map(|key| self.turns[key].file).collect();
        files.sort_unstable();
        files.dedup();
        let mut texts: HashMap<u64, Option<String>> = keys.iter().map(|&key| (key, None)).collect();
        for file in files {
            each_text(snapshot, file as usize, cancel, |_, text| {
                if let Some(wanted) = texts.get_mut(&key_of(text)) {
                    wanted.get_or_insert_with(|| beginning(text).into());
                }
            })?;
        }
        Ok(keys.iter().filter_map(|key| Some((*key, texts.remove(key)??))).collect())
    }
}
