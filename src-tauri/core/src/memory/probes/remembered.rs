//! Which lines of a chapter left a current memory, and which left none. A memory paraphrases, so this is a best guess.

use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;
use ts_rs::TS;

use super::Kept;
use super::lines::Script;
use crate::formats::chapter::chapter_id;
use crate::index::Snapshot;
use crate::memory::items::listed;
use crate::memory::{Audit, FindingKind};
use crate::passage::{Field, PassageId, Unit};
use crate::search::Address;
use crate::{Cancel, Result};

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ChapterMemories {
    /// Without a whole export of its companion nothing is known, and no line is listed.
    pub has_export: bool,
    /// Or else it has too many memories or lines to trace them all, and only the lines that left one are listed.
    pub is_whole: bool,
    pub lines: Vec<LineMemories>,
    /// How many of its memories fit no line.
    pub unplaced: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct LineMemories {
    pub id: PassageId,
    /// Its event was never given to the memory store.
    pub is_filler: bool,
    pub memories: Vec<Kept>,
}

/// `None` if the file is not named as a chapter.
pub fn chapter_memories(snapshot: &Arc<Snapshot>, path: &str, cancel: &Cancel) -> Result<Option<ChapterMemories>> {
    let text = snapshot.text(path, Unit::Passage, cancel)?;
    let Some(id) = chapter_id(text.file().name()) else { return Ok(None) };
    let audit = Audit::of(snapshot, cancel)?;
    let memories: Vec<_> =
        audit.records.memories.iter().filter(|memory| memory.value(Field::Chapter).eq_ignore_ascii_case(id)).collect();
    let mut unremembered = audit.findings.iter().filter(|finding| finding.kind == FindingKind::Unremembered);
    if memories.is_empty() && !unremembered.any(|finding| finding.source.eq_ignore_ascii_case(id)) {
        return Ok(Some(ChapterMemories::default()));
    }

    let script = Script::read(snapshot, text.position(), id, cancel)?;
    let words: Vec<_> = memories.iter().map(|memory| (&*memory.passage.text, &*memory.detail.turn)).collect();
    let traced = script.trace(snapshot, &words, cancel)?;
    let addresses: Vec<Address> = memories.iter().take(traced.sources.len()).map(|memory| memory.address).collect();
    let items = listed(snapshot, &addresses, None, cancel)?;
    let mut left = HashMap::<usize, Vec<Kept>>::default();
    for (memory, source) in items.into_iter().zip(&traced.sources) {
        if let Some(source) = source {
            left.entry(source.number).or_default().push(Kept { memory, by_turn: source.by_turn, place: None });
        }
    }

    let said = script.lines.iter().filter(|line| !line.is_probe);
    let known: Vec<_> = said.filter(|line| traced.is_whole || left.contains_key(&line.number)).collect();
    let ids = text.ids(&known.iter().map(|line| line.number).collect::<Vec<_>>())?;
    let lines = known.into_iter().zip(ids).map(|(line, id)| LineMemories {
        id,
        is_filler: script.is_filler(line),
        memories: left.remove(&line.number).unwrap_or_default(),
    });
    let unplaced = traced.sources.iter().filter(|source| source.is_none()).count();
    Ok(Some(ChapterMemories { has_export: true, is_whole: traced.is_whole, lines: lines.collect(), unplaced }))
}
