//! A page of a run's report.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::run::{LoggedProbe, Pair, Run, Runs, Shift};
use crate::index::Snapshot;
use crate::memory::{Caveat, Log};
use crate::passage::Unit;
use crate::reading::{Chapters, Item, ItemMaker, Size};
use crate::{Cancel, Result};

const PAGE: usize = 40;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct ProbeRequest {
    pub path: String,
    /// The run to show beside it, if not the one before.
    pub against: Option<String>,
    pub only: ProbeFilter,
    /// The page is the one that has this row.
    pub row: usize,
    /// Or else the one that has this passage of the run.
    pub number: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ProbeFilter {
    #[default]
    All,
    Empty,
    Changed,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ProbeReport {
    pub run: Log,
    pub previous: Option<Log>,
    /// How many probes the run has, how many of them recalled nothing, and how many changed.
    pub asked: usize,
    pub empty: usize,
    pub changed: usize,
    /// How many rows the filter keeps, how many a page has at most, and where among them this page begins.
    pub total: usize,
    pub size: usize,
    pub start: usize,
    pub rows: Vec<ProbeRow>,
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ProbeRow {
    pub now: Option<Asked>,
    pub before: Option<Asked>,
}

/// A probe in one run.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Asked {
    pub question: Item,
    /// How many memories it recalled, if the log says. There may be more than its `hits`.
    pub count: Option<usize>,
    pub hits: Vec<Hit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Hit {
    pub item: Item,
    pub shift: Shift,
    /// It may be only the beginning of its memory.
    pub may_be_cut: bool,
    /// The file of the chapter that it names.
    pub source: Option<String>,
}

impl ProbeFilter {
    pub(super) fn keeps(self, pair: &Pair) -> bool {
        match self {
            Self::All => true,
            Self::Empty => pair.now.is_some_and(LoggedProbe::is_empty),
            Self::Changed => pair.has_changed(),
        }
    }
}

pub fn probe_report(snapshot: &Arc<Snapshot>, request: &ProbeRequest, cancel: &Cancel) -> Result<ProbeReport> {
    let runs = Runs::read(snapshot, &request.path, request.against.as_deref(), cancel)?;
    let mut pairs = runs.pairs();
    let [empty, changed] =
        [ProbeFilter::Empty, ProbeFilter::Changed].map(|filter| pairs.iter().filter(|pair| filter.keeps(pair)).count());
    pairs.retain(|pair| request.only.keeps(pair));
    let holding = |number| pairs.iter().rposition(|pair| pair.now.is_some_and(|probe| probe.number <= number));
    let start =
        request.number.and_then(holding).unwrap_or(request.row).min(pairs.len().saturating_sub(1)) / PAGE * PAGE;
    let page = &pairs[start..pairs.len().min(start + PAGE)];

    let mut now = items(snapshot, &runs.now, page.iter().filter_map(|pair| pair.now), cancel)?;
    let mut before = match &runs.before {
        Some(run) => items(snapshot, run, page.iter().filter_map(|pair| pair.before), cancel)?,
        None => HashMap::default(),
    };
    let chapters = Chapters::of(snapshot);
    let asked = |probe: Option<&LoggedProbe>, shifts: Vec<Shift>, items: &mut HashMap<usize, Item>| {
        let probe = probe?;
        let hits = probe.hits.iter().zip(shifts).filter_map(|(hit, shift)| {
            let source = chapters.file(&hit.chapter).map(|file| snapshot.files()[file].path.clone());
            Some(Hit { item: items.remove(&hit.number)?, shift, may_be_cut: hit.may_be_cut(), source })
        });
        Some(Asked { hits: hits.collect(), question: items.remove(&probe.number)?, count: probe.count })
    };
    let row = |pair: &Pair| {
        let [of_now, of_before] = pair.shifts();
        ProbeRow { now: asked(pair.now, of_now, &mut now), before: asked(pair.before, of_before, &mut before) }
    };
    Ok(ProbeReport {
        run: runs.now.log.clone(),
        previous: runs.before.as_ref().map(|run| run.log.clone()),
        asked: runs.now.probes.len(),
        empty,
        changed,
        total: pairs.len(),
        size: PAGE,
        start,
        rows: page.iter().map(row).collect(),
        caveats: runs.caveats(),
    })
}

/// Those of these probes and their hits, by number.
fn items<'a>(
    snapshot: &Arc<Snapshot>,
    run: &Run,
    probes: impl Iterator<Item = &'a LoggedProbe>,
    cancel: &Cancel,
) -> Result<HashMap<usize, Item>> {
    let numbers: Vec<usize> =
        probes.flat_map(|probe| probe.hits.iter().map(|hit| hit.number).chain([probe.number])).collect();
    let text = snapshot.text_of(run.log.file, Unit::Passage, cancel)?;
    let items = ItemMaker::unmarked(snapshot, Size::Whole, cancel).items(&text, &numbers, |_| false)?;
    Ok(items.into_iter().map(|item| (item.number, item)).collect())
}
