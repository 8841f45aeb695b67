//! Several terms side by side, broken down by time, chapter, file, scope or speaker.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Group;
use super::amounts::Shares;
use super::period::{Axis, Unit};
use crate::index::Snapshot;
use crate::records::chapter;
use crate::search::{Amount, Reach, Search, SearchRequest};
use crate::{Cancel, Error, Result};

const MOST_TERMS: usize = 6;
const RATE_PER: f64 = 10_000.0;
const LONGEST_TITLE: usize = 60;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct Question {
    pub request: SearchRequest,
    /// Each takes the place of the request's query and its `any_of`, under the same conditions and filters.
    pub compared: Vec<String>,
    pub by: Breakdown,
    /// For a breakdown by time. Without one, it is chosen to fit.
    pub unit: Option<Unit>,
    pub measure: Measure,
    pub include_copies: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Breakdown {
    #[default]
    Time,
    /// Only the days that have a match.
    Calendar,
    Chapter,
    File,
    Scope,
    Speaker,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Measure {
    #[default]
    Lines,
    Mentions,
    /// Mentions per 10,000 characters.
    Rate,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, rename = "AnalysisCounts")]
pub struct Analysis {
    /// The request's own term, then those compared.
    pub terms: Vec<TermTotal>,
    /// Files by the measure, largest first. Other groups in their own order.
    pub rows: Vec<Row>,
    /// How many rows there were before [`Self::keep_first`].
    pub rows_total: usize,
    /// The matches that belong to no group, such as undated ones.
    pub rest: Option<Row>,
    pub unit: Unit,
    /// Finer units would give too many bars.
    pub finest: Unit,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct TermTotal {
    /// Of its matches in the rows, and so without the rest.
    pub figures: Figures,
    /// The number of rows in which it has a match.
    pub groups: usize,
    /// Matching lines that were left out as copies.
    pub copies: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, rename = "AnalysisRow")]
pub struct Row {
    pub group: Option<Group>,
    /// A chapter's heading.
    pub title: Option<String>,
    /// Of all the group's text, matching or not. Counted only for a rate.
    pub characters: Option<u64>,
    /// One for each term.
    pub figures: Vec<Figures>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Figures {
    pub lines: u64,
    pub mentions: u64,
    /// Only if it was asked for, and there is text.
    pub rate: Option<f64>,
}

impl Figures {
    fn new(Amount { lines, mentions }: Amount, characters: Option<u64>) -> Self {
        let rate = characters.filter(|&all| all > 0).map(|all| mentions as f64 * RATE_PER / all as f64);
        Self { lines, mentions, rate }
    }

    pub fn get(self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::Lines => Some(self.lines as f64),
            Measure::Mentions => Some(self.mentions as f64),
            Measure::Rate => self.rate,
        }
    }
}

impl Question {
    pub fn answer(&self, snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Analysis> {
        if self.compared.len() >= MOST_TERMS {
            return Err(Error::InvalidArgument { detail: format!("最多比较 {MOST_TERMS} 个词") });
        }
        let searches = (0..=self.compared.len()).map(|term| self.search(snapshot, term, cancel));
        let searches = searches.collect::<Result<Vec<_>>>()?;
        let matches = searches.iter().map(|search| Shares::of_matches(search, !self.include_copies, cancel));
        let matches = matches.collect::<Result<Vec<_>>>()?;

        let days: BTreeSet<Date> =
            matches.iter().flat_map(|term| &term.counted).filter_map(|share| share.said.date).collect();
        let axis = Axis::over(&days, self.unit);
        let unit = if self.by == Breakdown::Calendar { Unit::Day } else { axis.unit };
        let amounts: Vec<_> = matches.iter().map(|shares| self.grouped(shares, snapshot, unit)).collect();
        let text = (self.measure == Measure::Rate).then(|| Shares::of_text(&searches[0], !self.include_copies, cancel));
        let characters = text.transpose()?.map(|shares| self.grouped(&shares, snapshot, unit));

        let mut groups: BTreeSet<_> = amounts.iter().flat_map(BTreeMap::keys).cloned().collect();
        if self.by == Breakdown::Time {
            groups.extend(axis.periods.iter().map(|&period| Some(Group::Period(period))));
        }
        let titles = if self.by == Breakdown::Chapter { titles(&searches) } else { BTreeMap::new() };
        let row = |group: Option<Group>| {
            let characters = characters.as_ref().map(|all| all.get(&group).copied().unwrap_or_default());
            let figures =
                amounts.iter().map(|term| Figures::new(term.get(&group).copied().unwrap_or_default(), characters));
            Row { title: titles.get(&group).cloned(), characters, figures: figures.collect(), group }
        };
        let rest = groups.take(&None).map(row);
        let mut rows: Vec<Row> = groups.into_iter().map(row).collect();
        if self.by == Breakdown::File {
            // Numbers that are not negative are in the order of their bits.
            let size =
                |row: &Row| row.figures.iter().filter_map(|figures| figures.get(self.measure)).fold(0.0, |a, b| a + b);
            rows.sort_by_cached_key(|row| Reverse(size(row).to_bits()));
        }

        let all_characters = characters.as_ref().map(|all| placed(all).sum());
        let terms = amounts.iter().zip(&matches).map(|(term, shares)| TermTotal {
            figures: Figures::new(placed(term).sum(), all_characters),
            groups: placed(term).count(),
            copies: shares.copies.lines,
        });
        Ok(Analysis { terms: terms.collect(), rows_total: rows.len(), rows, rest, unit, finest: axis.finest })
    }

    /// The search that lists the matches of one term's bar.
    pub fn matches(
        &self,
        snapshot: &Arc<Snapshot>,
        term: usize,
        group: &Group,
        cancel: &Cancel,
    ) -> Result<SearchRequest> {
        Ok(group.narrow(&self.search(snapshot, term, cancel)?, self.include_copies))
    }

    fn search(&self, snapshot: &Arc<Snapshot>, term: usize, cancel: &Cancel) -> Result<Search> {
        let mut request = self.request.clone();
        if let Some(compared) = term.checked_sub(1) {
            request.terms.query.clone_from(self.compared.get(compared).ok_or(Error::EmptyQuery)?);
            request.terms.any_of.clear();
        }
        Search::run(snapshot, &request, Reach::Scope, cancel)
    }

    /// Sums under plain keys first, so that a group is made for each key and not for each share.
    fn grouped<T: Copy + Default + AddAssign>(
        &self,
        shares: &Shares<T>,
        snapshot: &Snapshot,
        unit: Unit,
    ) -> Grouped<T> {
        let by_file =
            |group: fn(&_) -> _| regroup(shares.sums(|share| share.file), |file| group(&snapshot.files()[file]));
        match self.by {
            Breakdown::Time | Breakdown::Calendar => {
                regroup(shares.sums(|share| share.said.date), |date| Some(Group::Period(unit.period(date?))))
            }
            Breakdown::Chapter => by_file(Group::chapter_of),
            Breakdown::File => by_file(|file| Some(Group::File { path: file.path.clone() })),
            Breakdown::Scope => by_file(Group::scope_of),
            Breakdown::Speaker => {
                regroup(shares.sums(|share| share.said.speaker), |speaker| Some(Group::Speaker { speaker: speaker? }))
            }
        }
    }
}

impl Analysis {
    pub fn keep_first(mut self, rows: usize) -> Self {
        self.rows.truncate(rows);
        self
    }
}

/// `None` holds what belongs to no group.
type Grouped<T> = BTreeMap<Option<Group>, T>;

fn regroup<K, T: Default + AddAssign>(sums: BTreeMap<K, T>, group: impl Fn(K) -> Option<Group>) -> Grouped<T> {
    let mut grouped = Grouped::new();
    sums.into_iter().for_each(|(key, sum)| *grouped.entry(group(key)).or_default() += sum);
    grouped
}

fn placed<T: Copy>(grouped: &Grouped<T>) -> impl Iterator<Item = T> {
    grouped.iter().filter(|(group, _)| group.is_some()).map(|(_, sum)| *sum)
}

/// The headings that open the chapters with matches. A chapter without one goes by its name.
fn titles(searches: &[Search]) -> Grouped<String> {
    let snapshot = searches[0].snapshot();
    let titled = |file: usize| {
        let group = Group::chapter_of(&snapshot.files()[file])?;
        let text = snapshot.text_of(file).ok()?;
        Some((Some(group), chapter::title(&text.piece(0).ok()?)?.chars().take(LONGEST_TITLE).collect()))
    };
    searches.iter().flat_map(Search::counts).filter_map(|(file, _)| titled(file)).collect()
}
