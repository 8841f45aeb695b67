//! From a claim through its evidence and memories to the chapter, and back.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::Item;
use super::chapters::Chapters;
use super::marks::{Marks, closest_lines};
use super::results::{brief_items, line_text};
use crate::index::Snapshot;
use crate::query::{Likeness, Mode, Terms};
use crate::records::{Json, RecordKind, Value};
use crate::search::{Match, Reach, Rows, Search, SearchRequest, Sort};
use crate::workspace::{File, Scope};
use crate::{Cancel, Result};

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

/// A record, as a list shows it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Listed {
    pub path: String,
    pub item: Item,
}

/// A chapter or a conversation.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Origin {
    pub path: String,
    pub title: Option<String>,
    /// The closest lines, the best first. A memory paraphrases, so they are only a guess.
    pub guesses: Vec<Item>,
}

/// The claims and memories of one source, each once however many files repeat it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Drawn {
    pub claims: Vec<Listed>,
    pub memories: Vec<Listed>,
    pub not_listed: usize,
}

/// The trails of the claim or the memory on this line. Any other line has none.
pub fn trace(snapshot: &Arc<Snapshot>, path: &str, line: usize, cancel: &Cancel) -> Result<Vec<Trail>> {
    let text = line_text(snapshot, path, line)?;
    let json = Json::read(&text, 0..text.len());
    let Some(record) = json.root() else { return Ok(Vec::new()) };
    let trail = |words: String, source_id: String| {
        let source = origin(snapshot, &source_id, &words);
        source.map(|source| Trail { words, memory_id: None, memory: None, source_id, source })
    };
    let of_evidence = |evidence: Value| {
        let (id, item_id) = (text_of(evidence, "point_id"), text_of(evidence, "memory_item_id"));
        let found = match find_memory(snapshot, "id", &id, cancel)? {
            None => find_memory(snapshot, "hash", item_id.trim_start_matches("mem:"), cancel)?,
            found => found,
        };
        let (memory, words, source_id) = found.map(|(memory, words, id)| (Some(memory), words, id)).unwrap_or_default();
        let or = |first: String, second| if first.is_empty() { second } else { first };
        let trail = trail(or(text_of(evidence, "text"), words), or(text_of(evidence, "conv_id"), source_id))?;
        Ok(Trail { memory_id: Some(or(id, item_id)), memory, ..trail })
    };
    match RecordKind::of(record) {
        RecordKind::Claim => {
            record.get("evidence").into_iter().flat_map(Value::children).take(MOST_EVIDENCE).map(of_evidence).collect()
        }
        RecordKind::Memory => Ok(vec![trail(text_of(record, "data"), text_of(record, "conv_id"))?]),
        _ => Ok(Vec::new()),
    }
}

/// The memories and claims whose `conv_id` is `source_id`.
pub fn drawn_from(snapshot: &Arc<Snapshot>, source_id: &str, cancel: &Cancel) -> Result<Drawn> {
    let (mut seen, mut drawn) = (HashSet::new(), Drawn { claims: Vec::new(), memories: Vec::new(), not_listed: 0 });
    each_record(snapshot, "conv_id", source_id, cancel, |found, record| {
        let (list, id) = match RecordKind::of(record) {
            RecordKind::Claim => (&mut drawn.claims, text_of(record, "claim_id")),
            RecordKind::Memory => (&mut drawn.memories, text_of(record, "id")),
            _ => return Ok(()),
        };
        match seen.insert(if id.is_empty() { found.line.into() } else { id }) {
            true if list.len() < MOST_DRAWN => list.extend(listed(snapshot, found)?),
            is_new => drawn.not_listed += usize::from(is_new),
        }
        Ok(())
    })?;
    Ok(drawn)
}

/// A member of a record or of its payload. Empty if neither has it.
fn text_of(record: Value, name: &str) -> String {
    record.text_of(name).or_else(|| record.get("payload")?.text_of(name)).unwrap_or_default().into()
}

/// Gives the records that have this member anywhere within them, from the newest file on. Events are left out.
fn each_record(
    snapshot: &Arc<Snapshot>,
    name: &str,
    value: &str,
    cancel: &Cancel,
    mut each: impl FnMut(&Match, Value) -> Result<()>,
) -> Result<()> {
    // No id is this long, and a query may not be.
    if value.is_empty() || value.len() > 500 {
        return Ok(());
    }
    let query = format!(r#""{name}" ?: ?"{}""#, regex::escape(value));
    let none_of = vec![r#""role_type""#.into()];
    let terms = Terms { query, mode: Mode::Regex, exact_forms: true, none_of, ..Terms::default() };
    let request = SearchRequest { terms, file_pattern: "*.jsonl".into(), ..SearchRequest::default() };
    let rows = Rows { sort: Sort::Newest, range: 0..u64::MAX, context_lines: 0, with_said: false };
    Search::run(snapshot, &request, Reach::Scope, cancel)?.each_match(&rows, cancel, |found| {
        Json::read(found.line, 0..found.line.len()).root().map_or(Ok(()), |record| each(&found, record))
    })
}

fn listed(snapshot: &Snapshot, found: &Match) -> Result<Option<Listed>> {
    let items = brief_items(snapshot, &snapshot.text(&found.file.path)?, &Marks::None, &[found.line_number], 0)?;
    Ok(items.into_iter().next().map(|item| Listed { path: found.file.path.clone(), item }))
}

/// The memory with this `id` or `hash`, with its words and its `conv_id`.
fn find_memory(
    snapshot: &Arc<Snapshot>,
    name: &str,
    value: &str,
    cancel: &Cancel,
) -> Result<Option<(Listed, String, String)>> {
    let mut memory = None;
    each_record(snapshot, name, value, cancel, |found, record| {
        if memory.is_none() && RecordKind::of(record) == RecordKind::Memory && text_of(record, name) == value {
            memory = listed(snapshot, found)?.map(|item| (item, text_of(record, "data"), text_of(record, "conv_id")));
        }
        Ok(())
    })?;
    Ok(memory)
}

/// The chapter that `id` names or, of that day's conversations, the one that comes closest to `words`.
fn origin(snapshot: &Snapshot, id: &str, words: &str) -> Result<Option<Origin>> {
    let chapters = Chapters::of(snapshot);
    let date = id.parse().ok();
    let is_named = |file: &File| {
        let stem = file.name().split('.').next().unwrap_or_default();
        let fits = stem.eq_ignore_ascii_case(id) || (date.is_some() && file.date == date);
        fits && file.skip.is_none() && file.scopes.has(Scope::Conversations)
    };
    let conversations = (0..snapshot.files().len()).filter(|&number| is_named(&snapshot.files()[number]));
    let (likeness, mut best) = (Likeness::new(words), None::<(usize, Vec<(f32, usize)>)>);
    for file in chapters.file(id).into_iter().chain(conversations) {
        let Ok(text) = snapshot.text_of(file) else { continue };
        let lines = closest_lines(&text, &likeness)?;
        if best.as_ref().is_none_or(|(_, known)| lines.first() > known.first()) {
            best = Some((file, lines));
        }
    }
    let Some((file, lines)) = best else { return Ok(None) };
    let (text, marks, mut guesses) = (snapshot.text_of(file)?, Marks::Guess(likeness, Vec::new()), Vec::new());
    for (_, line) in lines {
        guesses.extend(brief_items(snapshot, &text, &marks, &[line], 0)?);
    }
    Ok(Some(Origin { path: text.file().path.clone(), title: chapters.title(id), guesses }))
}
