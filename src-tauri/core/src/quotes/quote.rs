//! One quote: its own copy of a passage's words, where they came from, and where they were last seen.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::finder::Finder;
use crate::formats::chapter::chapter_id;
use crate::index::{FileText, Snapshot};
use crate::passage::{Field, Kind, Location, Passage, PassageId, Print, Probe, Speaker, Unit};
use crate::reading::{Body, Chapters, ItemMaker, Size};
use crate::workspace::Workspace;
use crate::{Cancel, Error, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Quote {
    pub id: String,
    pub text: String,
    #[serde(default)]
    pub note: String,
    pub mark: Option<Mark>,
    pub source: QuoteSource,
    pub seen: Seen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, rename = "QuoteMark")]
pub enum Mark {
    Right,
    Wrong,
    Unsure,
}

/// As it was when the quote was kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct QuoteSource {
    pub path: String,
    pub line: usize,
    pub location: Option<Location>,
    pub kind: Kind,
    pub record: Option<String>,
    pub speaker: Option<Speaker>,
    /// The speaker's, or that of the companion whose record it is.
    pub name: Option<String>,
    /// Her id.
    pub companion: Option<String>,
    pub chapter: Option<String>,
    pub title: Option<String>,
    pub date: Option<Date>,
    pub time: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Seen {
    pub place: QuotePlace,
    pub state: QuoteState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct QuotePlace {
    pub path: String,
    pub unit: Unit,
    pub id: PassageId,
    pub number: usize,
    pub line: usize,
    /// Its neighbours, between which it is looked for once its words have changed.
    pub previous: Option<PassageId>,
    pub next: Option<PassageId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "is", rename_all = "snake_case")]
#[ts(export)]
pub enum QuoteState {
    Same,
    Changed {
        now: String,
    },
    /// A memory that an older export has, and the newest has not.
    Forgotten,
    /// Its file is there, and cannot be read at present.
    Unreadable,
    Gone,
}

/// A passage whose star was clicked.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct Starred {
    pub path: String,
    pub unit: Unit,
    pub id: PassageId,
}

/// Unlike any other, here or on a colleague's computer.
pub(super) fn fresh_id() -> String {
    format!("{:016x}", RandomState::new().hash_one(jiff::Timestamp::now()))
}

impl QuotePlace {
    /// With the passage that is there.
    pub(super) fn of(text: &FileText, number: usize) -> Result<(Self, Passage<'static>)> {
        let path = text.file().path.clone();
        let passage = text.passage(number)?.ok_or_else(|| Error::FileChanged { path: path.clone() })?;
        let numbers: Vec<_> = (number.saturating_sub(1)..text.len().min(number + 2)).collect();
        let mut ids = text.ids(&numbers)?;
        let previous = (number > 0).then(|| ids.remove(0));
        let (id, unit, line) = (ids.remove(0), passage.unit, passage.line);
        Ok((Self { path, unit, id, number, line, previous, next: ids.pop() }, passage))
    }
}

impl Quote {
    pub fn of(snapshot: &Arc<Snapshot>, starred: &Starred, cancel: &Cancel) -> Result<Self> {
        let mut text = snapshot.text(&starred.path, starred.unit, cancel)?;
        let number = text.find(&starred.id)?.ok_or_else(|| Error::FileChanged { path: starred.path.clone() })?;
        let (mut place, mut passage) = QuotePlace::of(&text, number)?;
        if let Some((export, number)) = Finder::new(snapshot, cancel).memory_behind(&passage)? {
            (place, passage) = QuotePlace::of(&export, number)?;
            text = export;
        }
        let item = ItemMaker::unmarked(snapshot, Size::Brief, cancel).item(place.id.clone(), 0, &passage, false)?;
        let name = match item.body {
            Body::Message { name, .. } => name,
            Body::Card(card) => card.companion,
            _ => None,
        };
        let (facts, chapters) = (&passage.facts, Chapters::of(snapshot));
        let chapter = facts.value(Field::Chapter).and_then(chapter_id).or_else(|| chapter_id(text.file().name()));
        let title = chapter.map(|id| chapters.title(id, cancel)).transpose()?.flatten();
        let source = QuoteSource {
            path: place.path.clone(),
            line: place.line,
            location: item.location,
            kind: facts.kind,
            record: passage.record_id().map(String::from),
            speaker: facts.speaker,
            name,
            companion: facts.value(Field::Companion).map(str::to_lowercase),
            chapter: chapter.map(String::from),
            title: title.zip(chapter).and_then(|(title, id)| bare_title(&title, id)),
            date: facts.date,
            time: item.time,
        };
        let (text, seen) = (passage.words().into_owned(), Seen { place, state: QuoteState::Same });
        Ok(Self { id: fresh_id(), text, note: String::new(), mark: None, source, seen })
    }

    pub fn is_hidden(&self, workspace: &Workspace) -> bool {
        let (from, now) = (&self.source.path, &self.seen.place.path);
        workspace.is_private(from) || (now != from && workspace.is_private(now))
    }

    /// Whether both were kept from one passage.
    pub fn repeats(&self, other: &Self) -> bool {
        let (own, others) = (&self.seen.place, &other.seen.place);
        own.id == others.id && own.path == others.path && self.text == other.text
    }

    /// Of its words, and of as much of a memory as a probe shows.
    pub fn prints(&self) -> Vec<Print> {
        let kind = self.source.kind;
        let hit = Some(Probe::hit_of(&self.text)).filter(|hit| kind == Kind::Memory && hit.len() < self.text.len());
        [self.text.as_str()].into_iter().chain(hit).filter_map(|text| Print::of(text, kind)).collect()
    }
}

/// A chapter's heading, without the id that it may begin with or marks of its own around it.
fn bare_title(heading: &str, id: &str) -> Option<String> {
    let has_id = heading.get(..id.len()).is_some_and(|start| start.eq_ignore_ascii_case(id));
    let rest = if has_id { &heading[id.len()..] } else { heading };
    let title =
        rest.trim_start_matches(|character: char| character.is_whitespace() || ":：-—_·.、|".contains(character));
    let title = title.strip_prefix('《').and_then(|inner| inner.strip_suffix('》')).unwrap_or(title);
    (!title.is_empty()).then(|| title.into())
}
