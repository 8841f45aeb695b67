//! What changed between two exports.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::likeness::group;
use super::partners::{Partners, single};
use super::records::ExportedMemories;
use super::{Caveat, Log, Logs, Record};
use crate::index::Snapshot;
use crate::passage::{Field, Memory, Unit};
use crate::search::SearchRequest;
use crate::{Cancel, Error, Result};

/// Below this likeness, a memory that is gone and one that is new are not taken for one.
const LEAST_LIKENESS: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Fate {
    Added,
    Reworded,
    Gone,
    Unchanged,
}

/// What became of one memory. It has a place in the old memories, in the new ones, or in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub fate: Fate,
    pub old: Option<usize>,
    pub new: Option<usize>,
    /// Neither an id nor a text ties the two together, but they are alike.
    pub guess: bool,
}

pub struct Comparison {
    /// The old export and the new one.
    pub logs: [Log; 2],
    pub old: Vec<Record<Memory>>,
    pub new: Vec<Record<Memory>>,
    /// In the order of the new memories, and then those that are gone.
    pub differences: Vec<Difference>,
    pub caveats: Vec<Caveat>,
}

impl Comparison {
    /// The paths may be written as people type them.
    pub fn of(snapshot: &Arc<Snapshot>, old: &str, new: &str, cancel: &Cancel) -> Result<Self> {
        let logs = [export_at(snapshot, old, cancel)?, export_at(snapshot, new, cancel)?];
        let (old, new) =
            (ExportedMemories::read(snapshot, &logs[0], cancel)?, ExportedMemories::read(snapshot, &logs[1], cancel)?);
        let mut caveats = [old.caveats, new.caveats].concat();
        for (log, other) in [(&logs[0], &logs[1]), (&logs[1], &logs[0])] {
            let path = || log.path.clone();
            caveats.extend((!log.whole).then(|| Caveat::NotWhole { path: path() }));
            caveats.extend((log.whole && log.records == 0).then(|| Caveat::Empty { path: path() }));
            let only_here = log.companions.difference(&other.companions).filter(|id| !id.is_empty());
            let only_here = only_here.filter(|_| other.records > 0 && !other.companions.contains(""));
            caveats.extend(only_here.map(|id| Caveat::OnlyIn { companion: id.clone(), path: path() }));
        }
        let differences = differences(&old.memories, &new.memories, &logs, cancel)?;
        Ok(Self { logs, old: old.memories, new: new.memories, differences, caveats })
    }

    /// The memory as it is now or, if it is gone, as it was.
    pub fn memory(&self, difference: &Difference) -> &Record<Memory> {
        match difference.new {
            Some(new) => &self.new[new],
            None => &self.old[difference.old.unwrap_or_default()],
        }
    }
}

fn export_at(snapshot: &Arc<Snapshot>, typed: &str, cancel: &Cancel) -> Result<Log> {
    let found = snapshot.position(typed).map_or_else(|| snapshot.workspace().find(typed).map(Some), |_| Ok(None))?;
    let path = found.as_ref().map_or(typed, |child| child.path());
    snapshot.text(path, Unit::Passage, cancel)?;
    let request = SearchRequest { files: vec![path.into()], ..SearchRequest::default() };
    let export = Logs::among(snapshot, &request, cancel)?.exports.pop();
    export.ok_or_else(|| Error::InvalidArgument { detail: format!("{path} 不是记忆的导出文件") })
}

fn differences(
    old: &[Record<Memory>],
    new: &[Record<Memory>],
    logs: &[Log; 2],
    cancel: &Cancel,
) -> Result<Vec<Difference>> {
    // Two companions' exports can be compared only by what they say, and equal ids in them are chance.
    let are_related = logs[0].shares_companion(&logs[1]);
    let tell_apart = are_related && logs.iter().all(|log| !log.companions.contains(""));
    let her = |memory: &Record<Memory>| if tell_apart { group(memory.value(Field::Companion)) } else { 0 };

    let mut partners = Partners::new(old.len(), new.len());
    partners.join(old, new, |memory| Some((her(memory), memory.passage.record_id()?, &memory.passage.text)));
    partners.join(old, new, |memory| Some((her(memory), memory.passage.record_id().filter(|_| are_related)?)));
    cancel.check()?;
    partners.join(old, new, |memory| Some((memory.owner(), memory.value(Field::Chapter), &memory.passage.text)));
    partners.join(old, new, |memory| Some((memory.owner(), &memory.passage.text)));
    partners.join(old, new, |memory| Some((her(memory), &memory.passage.text)));
    cancel.check()?;
    let known = partners.of_second.clone();
    partners.join_alike(
        |at| (her(&old[at]), &old[at].passage.text),
        |at| (her(&new[at]), &new[at].passage.text),
        LEAST_LIKENESS,
        cancel,
    )?;

    let of_new = |(at, was): (usize, Option<usize>)| {
        let fate = match was {
            None => Fate::Added,
            Some(was) if old[was].passage.text == new[at].passage.text => Fate::Unchanged,
            Some(_) => Fate::Reworded,
        };
        Difference { fate, old: was, new: Some(at), guess: was != known[at] }
    };
    let of_gone = |at| Difference { fate: Fate::Gone, old: Some(at), new: None, guess: false };
    let gone = single(&partners.of_first).into_iter().map(of_gone);
    Ok(partners.of_second.into_iter().enumerate().map(of_new).chain(gone).collect())
}
