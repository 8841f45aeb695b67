//! From a claim through its evidence and memories to the chapter, and back.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::items::listed;
use crate::index::Snapshot;
use crate::passage::{Detail, Evidence, Field, Kind, Passage, PassageId, Unit};
use crate::reading::{Chapters, Listed, MOST_GUESSES, listed_near};
use crate::search::{Address, Reach, Search, SearchRequest};
use crate::workspace::{File, Scope};
use crate::{Cancel, Error, Result, recall};

const MOST_EVIDENCE: usize = 50;
const MOST_DRAWN: usize = 200;

/// The way back from one piece of a claim's evidence, or from a memory.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Trail {
    /// The words that are looked for in the source.
    pub words: String,
    /// What the evidence calls its memory. A memory's own trail has none.
    pub memory_id: Option<String>,
    /// In the newest export that has it.
    pub memory: Option<Listed>,
    /// The `conv_id`.
    pub source_id: String,
    pub source: Option<Origin>,
}

/// A chapter, or a day's conversations.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Origin {
    /// Of the file with the best guess.
    pub path: String,
    pub title: Option<String>,
    /// The closest passages, the best first. A memory paraphrases, so they are only a guess.
    pub guesses: Vec<Listed>,
}

/// The claims and memories of one source, each once however many files repeat it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Drawn {
    pub claims: Vec<Listed>,
    pub memories: Vec<Listed>,
    pub not_listed: usize,
}

type Gathered = (Address, Passage<'static>);

/// The trails of a claim or a memory. Any other passage has none.
pub fn trace(snapshot: &Arc<Snapshot>, path: &str, id: &PassageId, cancel: &Cancel) -> Result<Vec<Trail>> {
    let text = snapshot.text(path, Unit::Passage, cancel)?;
    let passage = text.passage_with(id)?.ok_or_else(|| Error::NotFound { path: path.into() })?;
    let chapters = Chapters::of(snapshot);
    let trail = |words: &str, source_id: &str| -> Result<Trail> {
        let source = origin(snapshot, &chapters, source_id, words, cancel)?;
        Ok(Trail { words: words.into(), memory_id: None, memory: None, source_id: source_id.into(), source })
    };
    let claim = match passage.detail() {
        Detail::Claim(claim) => claim,
        _ if passage.facts.kind == Kind::Memory => return Ok(vec![trail(&passage.shown(), chapter_of(&passage))?]),
        _ => return Ok(Vec::new()),
    };

    let evidence = &claim.evidence[..claim.evidence.len().min(MOST_EVIDENCE)];
    let is_cited = |memory: &Passage| evidence.iter().any(|each| has_id(memory, each) || has_hash(memory, each));
    let memories = records(snapshot, &SearchRequest::of_kind(Kind::Memory), is_cited, cancel)?;
    let of_evidence = |each: &Evidence| {
        let find = |fits: fn(&Passage, &Evidence) -> bool| memories.iter().find(|(_, memory)| fits(memory, each));
        let memory = find(has_id).or_else(|| find(has_hash));
        let (its_words, its_chapter) =
            memory.map(|(_, memory)| (memory.shown(), chapter_of(memory))).unwrap_or_default();
        let words = passage.show(each.text.clone());
        let trail = trail(or(&words, &its_words), or(or(&each.conv_id, its_chapter), chapter_of(&passage)))?;
        let memory = listed(snapshot, memory.map(|(address, _)| *address).as_slice(), None, cancel)?.pop();
        Ok(Trail { memory_id: Some(or(&each.point_id, &each.hash).into()), memory, ..trail })
    };
    evidence.iter().map(of_evidence).collect()
}

/// The memories and claims whose `conv_id` is `source_id`.
pub fn drawn_from(snapshot: &Arc<Snapshot>, source_id: &str, cancel: &Cancel) -> Result<Drawn> {
    let cites_it = |claim: &Passage| {
        let is_it = |id: &str| id.eq_ignore_ascii_case(source_id);
        let evidence = if let Detail::Claim(claim) = claim.detail() { claim.evidence } else { Vec::new() };
        // Its file's chapter stands in only for evidence that names none.
        let names_none = evidence.iter().all(|each| each.conv_id.is_empty());
        evidence.iter().any(|each| is_it(&each.conv_id))
            || (names_none && claim.facts.values(Field::Chapter).any(is_it))
    };
    let mut not_listed = 0;
    // A fresh replay gives a memory a new id, and an update gives it new words.
    let mut once_each = |records: Vec<Gathered>| {
        let (mut ids, mut texts, mut kept) = (HashSet::new(), HashSet::new(), Vec::new());
        for (address, record) in &records {
            let has_new_id = record.record_id().is_none_or(|id| ids.insert(id));
            kept.extend((texts.insert(&*record.text) && has_new_id).then_some(*address));
        }
        not_listed += kept.len().saturating_sub(MOST_DRAWN);
        listed(snapshot, &kept[..kept.len().min(MOST_DRAWN)], None, cancel)
    };
    let claims = once_each(records(snapshot, &SearchRequest::of_kind(Kind::Claim), cites_it, cancel)?)?;
    let of_source = SearchRequest::of_kind(Kind::Memory).with(Field::Chapter, source_id);
    let memories = once_each(records(snapshot, &of_source, |_| true, cancel)?)?;
    Ok(Drawn { claims, memories, not_listed })
}

fn or<'a>(first: &'a str, second: &'a str) -> &'a str {
    if first.is_empty() { second } else { first }
}

fn chapter_of<'a>(passage: &'a Passage) -> &'a str {
    passage.facts.value(Field::Chapter).unwrap_or_default()
}

fn has_id(memory: &Passage, evidence: &Evidence) -> bool {
    memory.record_id() == Some(&evidence.point_id)
}

fn has_hash(memory: &Passage, evidence: &Evidence) -> bool {
    !evidence.hash.is_empty() && matches!(memory.detail(), Detail::Memory(memory) if memory.hash == evidence.hash)
}

/// The wanted ones of the records that a request keeps, from the newest file on.
fn records(
    snapshot: &Arc<Snapshot>,
    request: &SearchRequest,
    is_wanted: impl Fn(&Passage) -> bool + Sync,
    cancel: &Cancel,
) -> Result<Vec<Gathered>> {
    let search = Search::run(snapshot, request, Reach::Scope, cancel)?;
    let mut found =
        search.gather(cancel, |address, passage| is_wanted(&passage).then(|| (address, passage.into_owned())))?;
    found.sort_by_key(|(address, _)| (Reverse((snapshot.files()[address.file].date, address.file)), address.number));
    Ok(found)
}

/// The chapter that `id` names, or that day's conversations, with what comes closest to `words` there.
fn origin(
    snapshot: &Arc<Snapshot>,
    chapters: &Chapters,
    id: &str,
    words: &str,
    cancel: &Cancel,
) -> Result<Option<Origin>> {
    let (files, date) = (snapshot.files(), id.parse().ok());
    let is_named = |file: &File| {
        let stem = file.name().split('.').next().unwrap_or_default();
        let fits = (!id.is_empty() && stem.eq_ignore_ascii_case(id)) || (date.is_some() && file.date == date);
        fits && file.skip.is_none() && file.scopes.has(Scope::Conversations)
    };
    let named: Vec<usize> =
        chapters.file(id).into_iter().chain((0..files.len()).filter(|&file| is_named(&files[file]))).collect();
    let Some(&first) = named.first() else { return Ok(None) };
    let closest = recall::closest_in(snapshot, &named, words, MOST_GUESSES, cancel)?;
    let addresses: Vec<Address> = closest.into_iter().map(|close| close.address).collect();
    Ok(Some(Origin {
        path: files[addresses.first().map_or(first, |best| best.file)].path.clone(),
        title: chapters.title(id, cancel)?,
        guesses: listed_near(snapshot, &addresses, words, cancel)?,
    }))
}
