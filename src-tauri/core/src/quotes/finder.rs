//! Finding a quote's passage again, after its file was edited, moved or followed by a newer export.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use similar::TextDiff;

use super::quote::{Quote, QuotePlace, QuoteState, Seen};
use crate::index::{FileText, Snapshot};
use crate::memory::Logs;
use crate::passage::{ContextSource, Detail, Field, Kind, Passage, PassageId, Print, Probe, Unit};
use crate::query::{Mode, Terms};
use crate::search::{Address, Reach, Search, SearchRequest};
use crate::text::is_invisible;
use crate::workspace::name_of;
use crate::{Cancel, Error, Result};

/// A passage that has lost a neighbour is looked for among so many on that side.
const NEARBY: usize = 50;
/// The share of their characters that a passage and its rewording have in common, at least.
const LEAST_LIKENESS: f32 = 0.5;
/// So many characters of a text are compared, and so many searched for.
const COMPARED: usize = 300;
const SOUGHT: usize = 60;

pub(super) struct Finder<'a> {
    snapshot: &'a Arc<Snapshot>,
    cancel: &'a Cancel,
    logs: Option<Logs>,
    exports: HashMap<usize, Memories>,
}

/// The numbers of an export's memories.
#[derive(Default)]
struct Memories {
    by_id: HashMap<String, usize>,
    /// With the id of the companion.
    by_words: HashMap<(String, Print), usize>,
}

impl<'a> Finder<'a> {
    pub fn new(snapshot: &'a Arc<Snapshot>, cancel: &'a Cancel) -> Self {
        Self { snapshot, cancel, logs: None, exports: HashMap::new() }
    }

    pub fn find(&mut self, quote: &Quote) -> Result<Seen> {
        self.cancel.check()?;
        let Some(export) = self.newest_export(quote)? else { return self.anywhere(quote) };
        let text = self.snapshot.text_of(export, Unit::Passage, self.cancel)?;
        let (memories, source) = (self.memories(&text)?, &quote.source);
        let words =
            Print::of(&quote.text, Kind::Memory).map(|print| (source.companion.clone().unwrap_or_default(), print));
        let by_id = source.record.as_ref().and_then(|id| memories.by_id.get(id));
        match by_id.or_else(|| memories.by_words.get(&words?)) {
            Some(&number) => seen_at(quote, &text, number),
            None => Ok(match self.anywhere(quote)? {
                Seen { place, state: QuoteState::Same | QuoteState::Changed { .. } } => {
                    Seen { place, state: QuoteState::Forgotten }
                }
                lost => lost,
            }),
        }
    }

    /// The memory that a probe's hit is the beginning of, in the newest export that has it.
    pub fn memory_behind(&self, hit: &Passage) -> Result<Option<(FileText<'a>, usize)>> {
        if !matches!(hit.detail(), Detail::Context(context) if context.source == ContextSource::Hit) {
            return Ok(None);
        }
        let (print, files, companion) = (hit.print(), self.snapshot.files(), hit.facts.value(Field::Companion));
        let found = self.best(&request(&hit.words(), Kind::Memory, Unit::Passage), |address, memory| {
            let is_hers = memory.facts.value(Field::Companion) == companion;
            (Print::of(Probe::hit_of(&memory.words()), Kind::Memory) == print)
                .then(|| (is_hers, files[address.file].date, address.file))
        })?;
        found.map(|(file, number)| Ok((self.snapshot.text_of(file, Unit::Passage, self.cancel)?, number))).transpose()
    }

    /// The export that says whether a quoted memory is still remembered.
    fn newest_export(&mut self, quote: &Quote) -> Result<Option<usize>> {
        if quote.source.kind != Kind::Memory {
            return Ok(None);
        }
        let logs = match &mut self.logs {
            Some(logs) => logs,
            unread => unread.insert(Logs::of(self.snapshot, self.cancel)?),
        };
        let (path, current) = (&quote.seen.place.path, logs.current());
        let Some(newest) = current.get(quote.source.companion.as_deref().unwrap_or_default()) else { return Ok(None) };
        let age = |path: &str| logs.exports.iter().position(|log| log.path == path);
        // A file outside the exports, or an export that is still being written, has no newer one.
        let is_followed =
            age(path).map_or(self.snapshot.position(path).is_none(), |own| Some(own) <= age(&newest.path));
        Ok(is_followed.then_some(newest.file))
    }

    fn memories(&mut self, export: &FileText) -> Result<&Memories> {
        let vacant = match self.exports.entry(export.position()) {
            Entry::Occupied(read) => return Ok(read.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let mut memories = Memories::default();
        export.each(0..export.len(), |number, passage| {
            if passage.facts.kind == Kind::Memory {
                memories.by_id.extend(passage.record_id().map(|id| (id.to_owned(), number)));
                memories.by_words.extend(passage.print().map(|print| ((passage.facts.companion(), print), number)));
            }
            Ok(())
        })?;
        Ok(vacant.insert(memories))
    }

    /// Its own file comes first, or a copy that nobody edited would hide an edit.
    fn anywhere(&self, quote: &Quote) -> Result<Seen> {
        let place = &quote.seen.place;
        let lost = |state| Ok(Seen { place: place.clone(), state });
        match self.snapshot.text(&place.path, place.unit, self.cancel) {
            Ok(text) => {
                if let Some(number) = within(quote, &text)? {
                    return seen_at(quote, &text, number);
                }
            }
            Err(Error::Skipped { .. }) => return lost(QuoteState::Unreadable),
            Err(Error::NotFound { .. }) => {}
            Err(error) => return Err(error),
        }
        match self.elsewhere(quote)? {
            Some((file, number)) => seen_at(quote, &self.snapshot.text_of(file, place.unit, self.cancel)?, number),
            None => lost(QuoteState::Gone),
        }
    }

    /// A record with its id, or else a passage with its words.
    fn elsewhere(&self, quote: &Quote) -> Result<Option<(usize, usize)>> {
        let (source, place, files) = (&quote.source, &quote.seen.place, self.snapshot.files());
        let is_namesake = |address: Address| files[address.file].name() == name_of(&place.path);
        if let Some(id) = source.record.as_deref().filter(|_| source.kind.is_record()) {
            let found = self.best(&request("", source.kind, place.unit), |address, record| {
                (record.record_id() == Some(id)).then(|| (is_namesake(address), address.file))
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
        let print = Print::of(&quote.text, source.kind);
        // A few common words are found again only where their whole file has moved.
        if print.is_none() && self.snapshot.position(&place.path).is_some() {
            return Ok(None);
        }
        self.best(&request(&quote.text, source.kind, place.unit), |address, passage| {
            let (facts, is_namesake) = (&passage.facts, is_namesake(address));
            let (is_same_day, is_same_kind) = (facts.date == source.date, facts.kind == source.kind);
            let says_it = match print {
                Some(_) => passage.print() == print,
                None => (is_namesake || address.number == place.number) && passage.words() == quote.text,
            };
            // The same words on another day, or from someone else, are another message.
            let is_its_own = source.kind != Kind::Message || (is_same_day && facts.speaker == source.speaker);
            let distance = Reverse(address.number.abs_diff(place.number));
            (says_it && is_its_own).then_some((is_namesake, is_same_kind, is_same_day, distance))
        })
    }

    /// The file and the number of the match that ranks highest. One without a rank is not taken.
    fn best<R: Ord + Send>(
        &self,
        request: &SearchRequest,
        rank: impl Fn(Address, &Passage) -> Option<R> + Sync,
    ) -> Result<Option<(usize, usize)>> {
        let search = Search::run(self.snapshot, request, Reach::Scope, self.cancel)?;
        let bests =
            search.tally(self.cancel, |best: &mut Option<(R, Reverse<(usize, usize)>)>, address, passage| {
                *best = best
                    .take()
                    .max(rank(address, &passage).map(|rank| (rank, Reverse((address.file, address.number)))));
                Ok(())
            })?;
        Ok(bests.into_iter().flatten().max().map(|(_, Reverse(address))| address))
    }
}

/// Finds at least the passages that have these words.
fn request(words: &str, kind: Kind, unit: Unit) -> SearchRequest {
    let stretches = words.split(|character: char| character.is_control() || is_invisible(character));
    let query = stretches.max_by_key(|stretch| stretch.len()).unwrap_or_default().trim().chars().take(SOUGHT).collect();
    let only_kind = (kind.is_record() || kind == Kind::Context).then(|| (Field::Kind, kind.name().to_owned()));
    let terms = Terms { query, mode: Mode::Text, ..Terms::default() };
    SearchRequest { terms, unit, fields: BTreeMap::from_iter(only_kind), ..SearchRequest::default() }
}

/// The passage with the quote's id, or else its rewording.
fn within(quote: &Quote, text: &FileText) -> Result<Option<usize>> {
    let place = &quote.seen.place;
    if stands_there(place, text, place.number)? {
        return Ok(Some(place.number));
    }
    let find = |id: &Option<PassageId>| id.as_ref().map_or(Ok(None), |id| text.find(id));
    // The last of its equals stands in for an id that is gone, and another "嗯" is not this one.
    if let Some(number) = text.find(&place.id)?
        && (Print::of(&quote.text, quote.source.kind).is_some() || text.ids(&[number])?.contains(&place.id))
    {
        return Ok(Some(number));
    }
    let (start, end) = (find(&place.previous)?.map(|previous| previous + 1), find(&place.next)?);
    let middle = start.or(end).unwrap_or(place.number);
    let end = end.unwrap_or(usize::MAX).min(middle.saturating_add(NEARBY));
    let beginning = |text: &str| text.chars().take(COMPARED).collect::<String>();
    let (quoted, mut best) = (beginning(&quote.text), (LEAST_LIKENESS, None));
    text.each(start.unwrap_or(middle.saturating_sub(NEARBY)).min(end)..end, |number, passage| {
        let is_another_record = passage.facts.kind.is_record() && passage.record_id() != quote.source.record.as_deref();
        if passage.facts.kind == quote.source.kind && !is_another_record {
            let likeness = TextDiff::from_chars(quoted.as_str(), beginning(&passage.words()).as_str()).ratio();
            if likeness > best.0 {
                best = (likeness, Some(number));
            }
        }
        Ok(())
    })?;
    Ok(best.1)
}

/// Mostly nothing has moved, and then the file need not be gone through.
fn stands_there(place: &QuotePlace, text: &FileText, number: usize) -> Result<bool> {
    let is_it =
        |passage: Passage| passage.line == place.line && place.id.parts().is_some_and(|(key, _)| key == passage.key());
    Ok(number == place.number && text.file().path == place.path && text.passage(number)?.is_some_and(is_it))
}

fn seen_at(quote: &Quote, text: &FileText, number: usize) -> Result<Seen> {
    let (place, passage) = match text.passage(number)? {
        Some(passage) if stands_there(&quote.seen.place, text, number)? => (quote.seen.place.clone(), passage),
        _ => QuotePlace::of(text, number)?,
    };
    let now = passage.words();
    Ok(Seen {
        place,
        state: if now == quote.text { QuoteState::Same } else { QuoteState::Changed { now: now.into_owned() } },
    })
}
