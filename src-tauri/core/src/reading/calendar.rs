//! The days that have a diary entry or a conversation. A conversation's days are those of its messages, in local time,
//! which need not be the day in its name.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use super::Anchor;
use crate::index::{Remembered, Snapshot};
use crate::passage::{Field, Kind, Unit};
use crate::search::{Address, Reach, Search, SearchRequest};
use crate::workspace::{File, Scope};
use crate::{Cancel, Error, Result};

const SERIES: [Scope; 2] = [Scope::Diary, Scope::Conversations];

/// By the folder that stands in for a series, if one does.
static DAYS: Remembered<Option<String>, Vec<FileDay>> = Remembered::new();
static DAY: Remembered<(usize, Date), Vec<Address>> = Remembered::new();

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Calendar {
    /// All the days that have files like the one that is open: of the same series, and of the same companion.
    pub days: Vec<String>,
    /// Of the day that was asked for. Files like the one that is open come first, in the order of their times.
    pub entries: Vec<DayEntry>,
    /// How many of the entries are files of one conversation, which can be read as one.
    pub chats: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct DayEntry {
    pub path: String,
    /// Where the day begins, if the file has an earlier one.
    pub at: Option<Anchor>,
    /// The diary or the conversations, if it is in either.
    pub scope: Option<Scope>,
}

/// A day that a file has.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FileDay {
    file: usize,
    day: Date,
    /// In lower case.
    companion: Option<String>,
}

fn series(file: &File) -> Option<Scope> {
    SERIES.into_iter().find(|&scope| file.scopes.has(scope))
}

fn folder(file: &File) -> &str {
    &file.path[..file.path.len() - file.name().len()]
}

/// The files that belong with one that is open.
struct Kin<'a> {
    snapshot: &'a Snapshot,
    open: &'a File,
    days: Arc<Vec<FileDay>>,
    companion: Option<String>,
}

impl<'a> Kin<'a> {
    /// Outside the diary and the conversations, the dated files of its folder stand in for a series.
    fn of(snapshot: &'a Arc<Snapshot>, file: usize, cancel: &Cancel) -> Result<Self> {
        let open = &snapshot.files()[file];
        let days = DAYS.get(snapshot, series(open).is_none().then(|| open.path.clone()), || {
            let requests = if series(open).is_some() {
                Vec::from(SERIES.map(|scope| SearchRequest { scope, ..SearchRequest::default() }))
            } else {
                let is_near =
                    |other: &&File| other.path == open.path || (other.date.is_some() && folder(other) == folder(open));
                let files = snapshot.files().iter().filter(is_near).map(|other| other.path.clone()).collect();
                vec![SearchRequest { files, ..SearchRequest::default() }]
            };
            let mut days = BTreeSet::new();
            for request in requests {
                let search = match Search::run(snapshot, &request, Reach::Scope, cancel) {
                    Err(Error::ScopeMissing { .. }) => continue,
                    search => search?,
                };
                days.extend(search.amounts(cancel)?.into_iter().filter_map(|share| {
                    let companion = share.facts.value(Field::Companion).map(str::to_lowercase);
                    Some(FileDay { file: share.file, day: share.facts.date?, companion })
                }));
            }
            Ok(days.into_iter().collect())
        })?;
        let companion = days.iter().filter(|day| day.file == file).find_map(|day| day.companion.clone());
        Ok(Self { snapshot, open, days, companion })
    }

    /// The days of one series that are the open file's companion's. What names no companion is hers only if the series
    /// names no other.
    fn in_series(&self, wanted: Option<Scope>) -> Vec<&FileDay> {
        let days: Vec<&FileDay> =
            self.days.iter().filter(|day| series(&self.snapshot.files()[day.file]) == wanted).collect();
        let named: BTreeSet<&String> =
            days.iter().filter_map(|day| day.companion.as_ref()).chain(&self.companion).collect();
        days.into_iter().filter(|day| named.len() <= 1 || day.companion == self.companion).collect()
    }

    /// Each file of a series that has this day, with the day's passages in it, in the order of their times.
    fn on(&self, wanted: Option<Scope>, day: Date, cancel: &Cancel) -> Result<Vec<FileOnDay>> {
        let files: BTreeSet<usize> =
            self.in_series(wanted).iter().filter(|other| other.day == day).map(|other| other.file).collect();
        let mut found = Vec::new();
        for file in files {
            let text = self.snapshot.text_of(file, Unit::Passage, cancel)?;
            let mut on_day = FileOnDay { file, numbers: Vec::new(), minute: None, is_chat: false };
            text.each(0..text.len(), |number, passage| {
                if passage.facts.date == Some(day) {
                    on_day.numbers.push(number);
                    on_day.minute = on_day.minute.or(passage.minute);
                    on_day.is_chat |= passage.facts.kind == Kind::Message;
                }
                cancel.check()
            })?;
            found.push(on_day);
        }
        found.sort_by_key(|on_day| (!on_day.is_chat, on_day.minute));
        Ok(found)
    }
}

struct FileOnDay {
    file: usize,
    numbers: Vec<usize>,
    /// Of the first that has one.
    minute: Option<u16>,
    is_chat: bool,
}

fn parsed(day: &str) -> Result<Date> {
    day.parse().map_err(|_| Error::InvalidDate { date: day.into() })
}

/// The calendar of the file at `path`, open at `day`.
pub fn calendar(snapshot: &Arc<Snapshot>, path: &str, day: &str, cancel: &Cancel) -> Result<Calendar> {
    let file = snapshot.position(path).ok_or_else(|| Error::NotFound { path: path.into() })?;
    let (day, kin) = (parsed(day)?, Kin::of(snapshot, file, cancel)?);
    let own = series(kin.open);
    let mut found = kin.on(own, day, cancel)?;
    let chats = found.iter().filter(|on_day| on_day.is_chat).count();
    for other in SERIES.into_iter().filter(|&other| own.is_some_and(|own| own != other)) {
        found.extend(kin.on(Some(other), day, cancel)?);
    }
    let entry = |FileOnDay { file, numbers, .. }| {
        let at = match numbers.first() {
            Some(&first) if first > 0 => {
                Some(Anchor::at(snapshot, &snapshot.text_of(file, Unit::Passage, cancel)?, Unit::Passage, first)?)
            }
            _ => None,
        };
        let file = &snapshot.files()[file];
        Ok(DayEntry { path: file.path.clone(), at, scope: series(file) })
    };
    let days: BTreeSet<Date> = kin.in_series(own).iter().map(|other| other.day).collect();
    let entries = found.into_iter().map(entry).collect::<Result<_>>()?;
    Ok(Calendar { days: days.iter().map(Date::to_string).collect(), entries, chats })
}

/// All that was said on one day in the conversations that belong with a file.
pub(super) fn messages_of_day(
    snapshot: &Arc<Snapshot>,
    file: usize,
    day: &str,
    cancel: &Cancel,
) -> Result<Arc<Vec<Address>>> {
    let day = parsed(day)?;
    DAY.get(snapshot, (file, day), || {
        let kin = Kin::of(snapshot, file, cancel)?;
        let chats = kin.on(series(kin.open), day, cancel)?.into_iter().filter(|on_day| on_day.is_chat);
        Ok(chats
            .flat_map(|FileOnDay { file, numbers, .. }| numbers.into_iter().map(move |number| Address { file, number }))
            .collect())
    })
}
