//! The days that have a diary entry or a conversation. A conversation's days are those of its messages, in local time,
//! which need not be the day in its name.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use super::Spot;
use super::section::Section;
use crate::index::Snapshot;
use crate::workspace::{File, Scope};
use crate::{Error, Result};

/// Files are read for this many named days on each side of the month, which gives its ends their neighbours.
const MARGIN: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Calendar {
    /// In the day's month, and a few on each side: the days that have files like the one that is open.
    pub days: Vec<String>,
    /// Of the day itself. Files like the one that is open come first.
    pub entries: Vec<DayEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct DayEntry {
    pub path: String,
    /// The day's first message.
    pub at: Option<Spot>,
    /// The diary or the conversations, if it is in either.
    pub scope: Option<Scope>,
}

fn series(file: &File) -> Option<Scope> {
    [Scope::Diary, Scope::Conversations].into_iter().find(|&scope| file.scopes.has(scope))
}

fn folder(file: &File) -> &str {
    &file.path[..file.path.len() - file.name().len()]
}

/// The calendar around `day`, for the file at `path`. Outside the diary and the conversations, its folder stands in.
pub fn calendar(snapshot: &Snapshot, path: &str, day: &str) -> Result<Calendar> {
    let day: Date = day.parse().map_err(|_| Error::InvalidDate { date: day.into() })?;
    let files = snapshot.files();
    let open = &files[snapshot.position(path).ok_or_else(|| Error::NotFound { path: path.into() })?];
    let is_alike =
        |file: &File| series(file) == series(open) && (series(open).is_some() || folder(file) == folder(open));

    let named: BTreeSet<Date> = files.iter().filter(|file| is_alike(file)).filter_map(|file| file.date).collect();
    let (first, last) = (day.first_of_month(), day.last_of_month());
    let from = named.range(..first).rev().take(MARGIN).last().copied().unwrap_or(first);
    let to = named.range(last..).take(MARGIN + 1).last().copied().unwrap_or(last);

    let (mut days, mut entries) = (BTreeSet::new(), Vec::new());
    for (number, file) in files.iter().enumerate().filter(|(_, file)| file.skip.is_none()) {
        let wanted = match file.date {
            Some(date) if is_alike(file) => (from..=to).contains(&date),
            Some(date) => series(file).is_some() && (date - day).get_days().abs() <= 1,
            None => false,
        };
        if !wanted && file.path != path {
            continue;
        }
        for (date, at) in days_of(snapshot, number, day) {
            days.extend(is_alike(file).then_some(date));
            let entry = || (!is_alike(file), DayEntry { path: file.path.clone(), at, scope: series(file) });
            entries.extend((date == day).then(entry));
        }
    }
    entries.sort_by_key(|(is_other, _)| *is_other);
    Ok(Calendar {
        days: days.iter().map(Date::to_string).collect(),
        entries: entries.into_iter().map(|(_, entry)| entry).collect(),
    })
}

/// A file's days, each once. For `day` itself there is also the place of its first message.
fn days_of(snapshot: &Snapshot, number: usize, day: Date) -> Vec<(Date, Option<Spot>)> {
    let file = &snapshot.files()[number];
    let of_messages = || {
        let text = snapshot.text_of(number).ok().filter(|text| text.pieces() == 1)?;
        let piece = text.piece(0).ok()?;
        let turns = text.stretch(0, &piece).turns();
        let mut dated: Vec<_> = turns.iter().filter_map(|turn| Some((turn.said.date?, turn.start as usize))).collect();
        dated.sort_unstable();
        dated.dedup_by_key(|(date, _)| *date);
        let spot = |position| Some(Section::whole(&text).ok()?.spot(position));
        let days: Vec<_> =
            dated.into_iter().map(|(date, at)| (date, (date == day).then(|| spot(at)).flatten())).collect();
        (!days.is_empty()).then_some(days)
    };
    let has_messages = file.has_ending(".json") || file.has_ending(".jsonl");
    has_messages.then(of_messages).flatten().unwrap_or_else(|| file.date.map(|date| (date, None)).into_iter().collect())
}
