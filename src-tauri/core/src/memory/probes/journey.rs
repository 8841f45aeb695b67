//! How far a line that the user expected a probe to recall got: into an event, into a memory, among the hits.

use std::sync::Arc;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::lines::{Script, ScriptLine};
use super::run::{LoggedProbe, Runs, preview_of};
use crate::formats::chapter::chapter_id;
use crate::index::{FileText, Snapshot};
use crate::memory::items::listed;
use crate::memory::records::ExportedMemories;
use crate::memory::{Caveat, Log, Logs, Record};
use crate::passage::{Field, Memory, PassageId, Unit};
use crate::reading::{Chapters, Listed, listed_near};
use crate::search::Address;
use crate::{Cancel, Error, Result, recall};

const MOST_SUGGESTED: usize = 6;
/// Headings and the probes themselves rank high, and are passed over.
const RANKED: usize = 60;
const MOST_KEPT: usize = 10;
const MOST_ALIKE: usize = 3;

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct ProbePlace {
    pub path: String,
    /// The run that is beside it, if not the one before.
    pub against: Option<String>,
    pub id: PassageId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Step {
    Reached,
    Missed,
    /// The files that would tell are missing or incomplete.
    Unknown,
}

/// A memory that a line seems to have left.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Kept {
    pub memory: Listed,
    /// It names the line's turn, which is better than a guess.
    pub by_turn: bool,
    /// Among a probe's hits, from 1.
    pub place: Option<usize>,
}

/// Whether a probe recalled a memory of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Passed {
    pub step: Step,
    /// Among its hits, from 1.
    pub place: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Journey {
    /// The chapter's title, or else its id.
    pub chapter: String,
    /// An event that was skipped as filler is missed.
    pub to_event: Step,
    pub event: Option<Listed>,
    /// The event is only like the line.
    pub is_reworded: bool,
    /// Whether the chapter has any events.
    pub has_events: bool,
    pub to_memory: Step,
    /// The whole export that is nearest in time to the run.
    pub export: Option<Log>,
    pub memories: Vec<Kept>,
    /// Where it left none, the memories that come closest to it, from any line or chapter.
    pub alike: Vec<Kept>,
    pub recalled: Passed,
    /// If the earlier run has the probe.
    pub recalled_before: Option<Passed>,
    pub caveats: Vec<Caveat>,
}

/// The chapters' lines that come closest to a probe's question, or to any other words, the best first.
pub fn expected_lines(snapshot: &Arc<Snapshot>, words: &str, cancel: &Cancel) -> Result<Vec<Listed>> {
    let files: Vec<usize> = Chapters::of(snapshot).files.iter().map(|&(_, file)| file).collect();
    let mut addresses = Vec::new();
    for close in recall::closest_in(snapshot, &files, words, RANKED, cancel)? {
        let Address { file, number } = close.address;
        let found = snapshot.text_of(file, Unit::Passage, cancel)?.passage(number)?;
        let line = found.and_then(|passage| ScriptLine::of(number, &passage));
        addresses.extend(line.filter(|line| !line.is_probe).map(|_| close.address));
        if addresses.len() == MOST_SUGGESTED {
            break;
        }
    }
    listed_near(snapshot, &addresses, words, cancel)
}

/// `path` and `id` are those of the line.
pub fn journey(
    snapshot: &Arc<Snapshot>,
    probe: &ProbePlace,
    path: &str,
    id: &PassageId,
    cancel: &Cancel,
) -> Result<Journey> {
    let runs = Runs::read(snapshot, &probe.path, probe.against.as_deref(), cancel)?;
    let asked = number_of(&snapshot.text(&probe.path, Unit::Passage, cancel)?, &probe.id)?;
    let mut pairs = runs.pairs().into_iter().filter_map(|pair| Some((pair.now?, pair.before)));
    let (now, before) = pairs.find(|(now, _)| now.number == asked).ok_or_else(|| changed(&probe.path))?;

    let text = snapshot.text(path, Unit::Passage, cancel)?;
    let chapter = chapter_id(text.file().name()).ok_or_else(|| changed(path))?;
    let script = Script::read(snapshot, text.position(), chapter, cancel)?;
    let line = script.line(number_of(&text, id)?).ok_or_else(|| changed(path))?;

    let log = nearest_export(&runs.logs, &runs.now.log, &now.companion);
    let export = log.map(|log| ExportedMemories::read(snapshot, log, cancel)).transpose()?;
    let is_hers = |memory: &&Record<Memory>| may_be_one(&memory.companion(), &now.companion);
    let hers = || export.iter().flat_map(|export| &export.memories).filter(is_hers);
    let is_of_chapter = |named: &str| named.is_empty() || named.eq_ignore_ascii_case(chapter);
    let memories: Vec<_> = hers().filter(|memory| is_of_chapter(memory.value(Field::Chapter))).collect();

    // A hit shows that there was a memory, even if no export has it.
    let previews: Vec<u64> = memories.iter().map(|memory| preview_of(&memory.passage.shown())).collect();
    let all_hits = now.hits.iter().chain(before.iter().flat_map(|before| &before.hits));
    let hits: Vec<_> = all_hits.filter(|hit| is_of_chapter(&hit.chapter) && !previews.contains(&hit.wording)).collect();
    let mut words: Vec<_> = hits.iter().map(|hit| (&*hit.text, "")).collect();
    words.extend(memories.iter().map(|memory| (&*memory.passage.text, &*memory.detail.turn)));
    let traced = script.trace(snapshot, &words, cancel)?;
    let sources = traced.sources.iter().map(|source| source.filter(|source| source.number == line.number));
    let wordings = hits.iter().map(|hit| hit.wording).chain(previews.iter().copied());
    let of_line: Vec<u64> =
        wordings.zip(sources.clone()).filter_map(|(wording, source)| source.and(Some(wording))).collect();
    let passed = |probe: &LoggedProbe| {
        let place = probe.hits.iter().position(|hit| of_line.contains(&hit.wording)).map(|at| at + 1);
        Passed { step: step(place.is_some(), probe.is_empty() || (probe.has_all_hits() && traced.is_whole)), place }
    };

    let kept = |found: Vec<(&Record<Memory>, bool)>| -> Result<Vec<Kept>> {
        let addresses: Vec<Address> = found.iter().map(|(memory, _)| memory.address).collect();
        let kept = found.iter().zip(listed(snapshot, &addresses, None, cancel)?).map(|((record, by_turn), memory)| {
            let preview = preview_of(&record.passage.shown());
            Kept {
                memory,
                by_turn: *by_turn,
                place: now.hits.iter().position(|hit| hit.wording == preview).map(|at| at + 1),
            }
        });
        Ok(kept.collect())
    };
    let left =
        memories.iter().zip(sources.skip(hits.len())).filter_map(|(memory, source)| Some((*memory, source?.by_turn)));
    let left = kept(left.take(MOST_KEPT).collect())?;
    let closest = match log.filter(|_| left.is_empty()) {
        Some(log) => recall::closest_in(snapshot, &[log.file], &line.words, MOST_ALIKE, cancel)?,
        None => Vec::new(),
    };
    let alike = closest.iter().filter(|close| !close.weak);
    let alike = alike.filter_map(|close| Some((hers().find(|memory| memory.address == close.address)?, false)));

    let (event, recalled) = (script.event(line), passed(now));
    let has_every_memory = traced.is_whole && export.as_ref().is_some_and(|export| export.unplaced.is_empty());
    Ok(Journey {
        chapter: Chapters::of(snapshot).title(chapter, cancel)?.unwrap_or_else(|| chapter.into()),
        to_event: step(event.is_some_and(|event| !event.is_filler), event.is_some()),
        event: listed(snapshot, event.map(|event| event.address).as_slice(), None, cancel)?.pop(),
        is_reworded: line.is_reworded,
        has_events: !script.events.is_empty(),
        to_memory: step(!left.is_empty() || recalled.place.is_some(), has_every_memory),
        export: log.cloned(),
        memories: left,
        alike: kept(alike.collect())?,
        recalled,
        recalled_before: before.map(passed),
        caveats: export.iter().flat_map(|export| export.caveats.clone()).collect(),
    })
}

fn step(is_reached: bool, is_known: bool) -> Step {
    match (is_reached, is_known) {
        (true, _) => Step::Reached,
        (false, true) => Step::Missed,
        (false, false) => Step::Unknown,
    }
}

fn changed(path: &str) -> Error {
    Error::FileChanged { path: path.into() }
}

fn number_of(text: &FileText, id: &PassageId) -> Result<usize> {
    text.find(id)?.ok_or_else(|| changed(&text.file().path))
}

/// A record that names nobody may be anyone's.
fn may_be_one(companion: &str, other: &str) -> bool {
    companion == other || companion.is_empty() || other.is_empty()
}

/// What she remembered when the run was made is best told by this export. Without times, it is her newest.
fn nearest_export<'a>(logs: &'a Logs, run: &Log, companion: &str) -> Option<&'a Log> {
    let moment = |log: &Log| -> Option<DateTime> {
        format!("{}T{}", log.date.as_ref()?, log.time.as_deref().unwrap_or("00:00")).parse().ok()
    };
    let distance = |log: &Log| Some(moment(log)?.duration_since(moment(run)?).as_secs().unsigned_abs());
    let hers = logs.exports.iter().filter(|log| log.whole && log.companions.iter().any(|id| may_be_one(id, companion)));
    hers.rev().min_by_key(|log| distance(log).unwrap_or(u64::MAX))
}
