//! A run's probes with their hits, each beside the same probe of an earlier run.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use crate::index::Snapshot;
use crate::memory::likeness::wording;
use crate::memory::partners::{Partners, single};
use crate::memory::{Caveat, Log, Logs};
use crate::passage::{ContextSource, Detail, Field, Probe, Unit};
use crate::{Cancel, Error, Result};

pub(super) struct Run {
    pub log: Log,
    pub probes: Vec<LoggedProbe>,
}

pub(super) struct LoggedProbe {
    pub number: usize,
    pub text: String,
    pub companion: String,
    pub chapter: String,
    pub turn: String,
    /// How many memories it recalled, if the log says. There may be more than its `hits`.
    pub count: Option<usize>,
    pub hits: Vec<LoggedHit>,
}

pub(super) struct LoggedHit {
    pub number: usize,
    pub text: String,
    pub score: Option<f32>,
    pub chapter: String,
    pub wording: u64,
}

/// How a hit stands to the other run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "is", rename_all = "snake_case")]
#[ts(export)]
pub enum Shift {
    Same,
    Gained,
    Lost,
    /// Places count from 1.
    Moved {
        from: usize,
        to: usize,
    },
    /// The other run lacks the probe, or did not log all that it recalled.
    Unknown,
}

/// One probe in a run, in the earlier run, or in both.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub now: Option<&'a LoggedProbe>,
    pub before: Option<&'a LoggedProbe>,
}

pub(super) struct Runs {
    pub now: Run,
    pub before: Option<Run>,
    pub logs: Logs,
}

/// The wording that a hit of this memory would have.
pub(super) fn preview_of(memory: &str) -> u64 {
    wording(Probe::hit_of(memory))
}

impl LoggedHit {
    pub fn may_be_cut(&self) -> bool {
        self.text.chars().count() >= Probe::HIT_LENGTH
    }
}

impl LoggedProbe {
    pub fn is_empty(&self) -> bool {
        self.count == Some(0)
    }

    pub fn has_all_hits(&self) -> bool {
        self.count == Some(self.hits.len())
    }
}

impl Run {
    fn read(snapshot: &Snapshot, log: &Log, cancel: &Cancel) -> Result<Self> {
        let (text, mut probes) = (snapshot.text_of(log.file, Unit::Passage, cancel)?, Vec::<LoggedProbe>::new());
        text.each(0..text.len(), |number, passage| {
            let text = passage.shown().into_owned();
            match (passage.detail(), probes.last_mut()) {
                (Detail::Probe(probe), _) => probes.push(LoggedProbe {
                    number,
                    text,
                    companion: passage.facts.companion(),
                    chapter: passage.facts.value(Field::Chapter).unwrap_or_default().into(),
                    turn: probe.turn,
                    count: probe.hits,
                    hits: Vec::new(),
                }),
                (Detail::Context(hit), Some(probe)) if hit.source == ContextSource::Hit => {
                    let (score, chapter, wording) = (hit.score, hit.chapter, preview_of(&text));
                    probe.hits.push(LoggedHit { number, text, score, chapter, wording });
                    probe.count = probe.count.map(|count| count.max(probe.hits.len()));
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(Self { log: log.clone(), probes })
    }

    fn caveats(&self) -> impl Iterator<Item = Caveat> {
        let (path, count) = (&self.log.path, self.probes.iter().filter(|probe| probe.count.is_none()).count());
        let broken = (!self.log.whole).then(|| Caveat::NotWhole { path: path.clone() });
        broken.into_iter().chain((count > 0).then(|| Caveat::Incomplete { path: path.clone(), count }))
    }
}

impl Runs {
    /// Without `against`, the earlier run is the last one that has one of this run's companions.
    pub fn read(snapshot: &Arc<Snapshot>, path: &str, against: Option<&str>, cancel: &Cancel) -> Result<Self> {
        let logs = Logs::of(snapshot, cancel)?;
        let find = |path: &str| {
            logs.probe_runs.iter().find(|log| log.path == path).ok_or_else(|| Error::NotFound { path: path.into() })
        };
        let now = Run::read(snapshot, find(path)?, cancel)?;
        let before = against.map(find).transpose()?.or_else(|| logs.before(path));
        let before = before.map(|log| Run::read(snapshot, log, cancel)).transpose()?;
        Ok(Self { now, before, logs })
    }

    pub fn caveats(&self) -> Vec<Caveat> {
        [&self.now].into_iter().chain(&self.before).flat_map(Run::caveats).collect()
    }

    /// This run's probes in order, and then those of its companions that only the earlier run has.
    ///
    /// Turns are numbered anew when a chapter is annotated again, so they only tell equal questions apart.
    pub fn pairs(&self) -> Vec<Pair<'_>> {
        let (now, before) = (&self.now.probes, self.before.as_ref().map_or(&[][..], |run| &run.probes));
        let key = |probe: &LoggedProbe| (probe.companion.clone(), probe.chapter.to_lowercase(), wording(&probe.text));
        let mut partners = Partners::new(now.len(), before.len());
        partners.join(now, before, |probe| Some((key(probe), &probe.turn)));
        partners.join(now, before, |probe| Some(key(probe)));

        let of_now = now.iter().zip(&partners.of_first);
        let mut pairs: Vec<_> =
            of_now.map(|(now, at)| Pair { now: Some(now), before: at.map(|at| &before[at]) }).collect();
        let unpaired = single(&partners.of_second).into_iter().map(|at| &before[at]);
        let dropped = unpaired.filter(|probe| self.now.log.companions.contains(&probe.companion));
        pairs.extend(dropped.map(|before| Pair { now: None, before: Some(before) }));
        pairs
    }
}

impl Pair<'_> {
    /// One for each hit of this run, and one for each of the earlier run.
    pub fn shifts(&self) -> [Vec<Shift>; 2] {
        let (Some(now), Some(before)) = (self.now, self.before) else {
            return [self.now, self.before]
                .map(|probe| vec![Shift::Unknown; probe.map_or(0, |probe| probe.hits.len())]);
        };
        let mut partners = Partners::new(now.hits.len(), before.hits.len());
        partners.join(&now.hits, &before.hits, |hit| Some((hit.wording, &hit.chapter)));
        partners.join(&now.hits, &before.hits, |hit| Some(hit.wording));
        let moved = |from, to| if from == to { Shift::Same } else { Shift::Moved { from: from + 1, to: to + 1 } };
        let gained = if before.has_all_hits() { Shift::Gained } else { Shift::Unknown };
        let lost = if now.has_all_hits() { Shift::Lost } else { Shift::Unknown };
        [
            partners
                .of_first
                .iter()
                .enumerate()
                .map(|(to, from)| from.map_or(gained, |from| moved(from, to)))
                .collect(),
            partners.of_second.iter().enumerate().map(|(from, to)| to.map_or(lost, |to| moved(from, to))).collect(),
        ]
    }

    /// Whether both runs have it, and recalled other memories or another order of them. Scores always drift.
    pub fn has_changed(&self) -> bool {
        let (Some(now), Some(before)) = (self.now, self.before) else { return false };
        let differs = |(a, b): (&LoggedHit, &LoggedHit)| a.wording != b.wording;
        now.count.zip(before.count).is_some_and(|(a, b)| a != b) || now.hits.iter().zip(&before.hits).any(differs)
    }
}
