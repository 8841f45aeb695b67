//! Several terms, or emotions, side by side, broken down by time, chapter, file, scope, speaker, companion or emotion.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::coverage::{self, characters, covered};
use super::group::{Breakdown, Group, Grouped, Grouping, by_value};
use super::period::{Axis, Interval};
use crate::index::Snapshot;
use crate::passage::{Field, Unit};
use crate::reading::Chapters;
use crate::search::{Amount, Reach, Search, SearchRequest, Share};
use crate::{Cancel, Error, Result};

const MOST_TERMS: usize = 6;
/// The lab's companions have eight.
const MOST_EMOTIONS: usize = 8;
const RATE_PER: f64 = 10_000.0;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct Question {
    /// Its `skip_copies` is set aside for `include_copies`.
    pub request: SearchRequest,
    /// Each takes the place of the request's query and its `any_of`, under the same conditions and filters.
    pub compared: Vec<String>,
    /// The series are the request's commonest emotions, and not its terms.
    pub moods: bool,
    pub by: Breakdown,
    /// For a breakdown by time. Without one, it is chosen to fit.
    pub interval: Option<Interval>,
    pub measure: Measure,
    pub include_copies: bool,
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
    /// The request's own term, then those compared; or the emotions, commonest first.
    pub terms: Vec<TermTotal>,
    /// Rarer emotions that have no series.
    pub emotions_left_out: usize,
    /// Some match has one.
    pub has_emotions: bool,
    /// Chapters and times in their own order. Files and values by the measure, largest first.
    pub rows: Vec<AnalysisRow>,
    /// How many rows there were before [`Self::keep_first`].
    pub rows_total: usize,
    /// The matches that belong to no group, such as undated ones.
    pub rest: Option<AnalysisRow>,
    pub interval: Interval,
    /// Finer intervals would give too many bars.
    pub finest: Interval,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct TermTotal {
    /// Set where the series are emotions.
    pub emotion: Option<String>,
    /// Of its matches in the rows, each once, and so without the rest.
    pub figures: Figures,
    /// The number of rows in which it has a match.
    pub groups: usize,
    /// Matches that were left out as copies.
    pub copies: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct AnalysisRow {
    pub group: Option<Group>,
    /// A chapter's heading, or a name or value as the data spells it.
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

/// The matches of one term or emotion.
struct Series {
    emotion: Option<String>,
    search: Search,
    shares: Vec<Share<Amount>>,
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
        let (requests, emotions_left_out) = self.requests(snapshot, cancel)?;
        let series = requests.iter().map(|request| {
            let search = Search::run(snapshot, request, Reach::Scope, cancel)?;
            let emotion = request.fields.get(&Field::Emotion).filter(|_| self.moods).cloned();
            Ok(Series { emotion, shares: search.amounts(cancel)?, search })
        });
        let series = series.collect::<Result<Vec<_>>>()?;
        let facts = || series.iter().flat_map(|each| &each.shares).map(|share| &share.facts);
        let is_dated = facts().any(|facts| facts.date.is_some());
        let has_emotions = facts().any(|facts| facts.value(Field::Emotion).is_some());
        let days = match self.by == Breakdown::Time && is_dated {
            true => coverage::days(snapshot, &self.request, cancel)?,
            false => BTreeSet::new(),
        };
        let axis = Axis::over(&days, self.interval);
        let interval = if self.by == Breakdown::Calendar { Interval::Day } else { axis.interval };
        let grouping = |request| Grouping { by: self.by, interval, request, files: snapshot.files() };
        let amounts: Vec<_> = series.iter().map(|each| grouping(each.search.request()).add_up(&each.shares)).collect();

        let grouping = grouping(&self.request);
        let text = (self.measure == Measure::Rate).then(|| self.text(snapshot, &series, cancel)).transpose()?;
        let characters = text.as_ref().map(|shares| grouping.add_up(shares));
        let mut groups: BTreeSet<_> = amounts.iter().flat_map(BTreeMap::keys).cloned().collect();
        groups.extend(axis.periods.iter().map(|&period| Some(Group::Period(period))));
        if self.by == Breakdown::Companion {
            // That one of them never says a word is a difference too.
            let all = covered(snapshot, &self.request, cancel)?.amounts(cancel)?;
            groups.extend(grouping.add_up(&all).into_keys().filter(Option::is_some));
        }
        let titles = self.titles(snapshot, &series, cancel)?;
        let row = |group: Option<Group>| {
            let characters = characters.as_ref().map(|all| all.get(&group).copied().unwrap_or_default());
            let figures =
                amounts.iter().map(|term| Figures::new(term.get(&group).copied().unwrap_or_default(), characters));
            AnalysisRow { title: titles.get(&group).cloned(), characters, figures: figures.collect(), group }
        };
        let rest = groups.take(&None).map(row);
        let mut rows: Vec<_> = groups.into_iter().map(row).collect();
        if self.by == Breakdown::File || self.by.field().is_some() {
            rows.sort_by_cached_key(|row| {
                let size = row.figures.iter().filter_map(|figures| figures.get(self.measure)).fold(0.0, |a, b| a + b);
                // Numbers that are not negative are in the order of their bits.
                Reverse(size.to_bits())
            });
        }

        let all_characters = text.map(|shares| placed(&grouping, &shares).sum());
        let terms = series.iter().zip(&amounts).map(|(Series { emotion, search, shares }, grouped)| TermTotal {
            emotion: emotion.clone(),
            figures: Figures::new(placed(&grouping, shares).sum(), all_characters),
            groups: grouped.keys().flatten().count(),
            copies: search.copies_skipped(),
        });
        let (terms, rows_total) = (terms.collect(), rows.len());
        Ok(Analysis { terms, emotions_left_out, has_emotions, rows, rows_total, rest, interval, finest: axis.finest })
    }

    /// The search that lists the matches of one term's bar, or without a `group` those of its rest.
    pub fn matches(
        &self,
        snapshot: &Arc<Snapshot>,
        term: usize,
        group: Option<&Group>,
        cancel: &Cancel,
    ) -> Result<SearchRequest> {
        let (requests, _) = self.requests(snapshot, cancel)?;
        let request = requests.get(term).ok_or_else(|| Error::InvalidArgument { detail: format!("term {term}") })?;
        let grouping = Grouping { by: self.by, interval: Interval::Day, request, files: snapshot.files() };
        let search = Search::run(snapshot, request, Reach::Scope, cancel)?;
        let narrowed = grouping.narrow(&search, group);
        // A filter that does nothing would only puzzle.
        let has_copies =
            narrowed.skip_copies && Search::run(snapshot, &narrowed, Reach::Scope, cancel)?.copies_skipped() > 0;
        Ok(SearchRequest { skip_copies: has_copies, ..narrowed })
    }

    /// One for each series, and how many emotions are left without.
    fn requests(&self, snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<(Vec<SearchRequest>, usize)> {
        let own = SearchRequest { skip_copies: !self.include_copies, ..self.request.clone() };
        if own.unit == Unit::Line && (self.moods || self.by == Breakdown::Speaker || self.by.field().is_some()) {
            return Err(Error::NotForLines);
        }
        if self.compared.len() >= MOST_TERMS {
            return Err(Error::TooManyTerms { limit: MOST_TERMS });
        }
        if !self.moods {
            let compared = self.compared.iter().map(|term| {
                let mut request = own.clone();
                (request.terms.query, request.terms.any_of) = (term.clone(), Vec::new());
                request
            });
            return Ok(([own.clone()].into_iter().chain(compared).collect(), 0));
        }
        let shares = Search::run(snapshot, &own, Reach::Scope, cancel)?.amounts(cancel)?;
        let wanted = own.fields.get(&Field::Emotion).map(|emotion| emotion.to_lowercase());
        let mut emotions: Vec<_> = by_value(&shares, |facts| facts.values(Field::Emotion)).into_iter().collect();
        emotions
            .retain(|(name, _)| !name.is_empty() && wanted.as_ref().is_none_or(|only| *only == name.to_lowercase()));
        emotions.sort_by_key(|(_, amount)| Reverse(amount.lines));
        let left_out = emotions.len().saturating_sub(MOST_EMOTIONS);
        let feeling =
            emotions.into_iter().take(MOST_EMOTIONS).map(|(emotion, _)| own.clone().with(Field::Emotion, &emotion));
        Ok((feeling.collect(), left_out))
    }

    /// The characters that rates are measured against.
    fn text(&self, snapshot: &Arc<Snapshot>, series: &[Series], cancel: &Cancel) -> Result<Vec<Share<u64>>> {
        let request = SearchRequest { skip_copies: !self.include_copies, ..self.request.clone() };
        let text = covered(snapshot, &request, cancel)?;
        let mut shares = characters(&text, cancel)?;
        // A raw chapter's matches count where its normalised copy has none, though its text is a copy. In these
        // breakdowns the two fall into different groups, and each needs its own text.
        if matches!(self.by, Breakdown::File | Breakdown::Speaker | Breakdown::Companion) {
            let matched: BTreeSet<_> =
                series.iter().flat_map(|each| each.search.counts()).map(|(file, _)| file).collect();
            let textless = matched.into_iter().filter(|&file| text.count_in(file) == 0);
            let files: Vec<_> = textless.map(|file| snapshot.files()[file].path.clone()).collect();
            if !files.is_empty() {
                let copies = covered(snapshot, &SearchRequest { files, skip_copies: false, ..request }, cancel)?;
                shares.extend(characters(&copies, cancel)?);
            }
        }
        Ok(shares)
    }

    fn titles(&self, snapshot: &Arc<Snapshot>, series: &[Series], cancel: &Cancel) -> Result<Grouped<String>> {
        let mut titles = Grouped::new();
        for Series { search, shares, .. } in series {
            match (self.by, self.by.field()) {
                (_, Some(field)) => {
                    for value in by_value(shares, |facts| facts.values(field)).into_keys() {
                        titles.entry(Some(Group::Value { value: value.to_lowercase() })).or_insert(value);
                    }
                }
                (Breakdown::Speaker, _) => {
                    for name in by_value(shares, |facts| facts.name().into_iter()).into_keys() {
                        titles.entry(Some(Group::Speaker { speaker: name.to_lowercase() })).or_insert(name);
                    }
                }
                (Breakdown::Chapter, _) => {
                    let chapters = Chapters::of(snapshot);
                    for (file, _) in search.counts() {
                        let Some(group) = Group::chapter_of(&snapshot.files()[file]) else { continue };
                        titles.extend(chapters.title_of(file, cancel)?.map(|title| (Some(group), title)));
                    }
                }
                _ => {}
            }
        }
        Ok(titles)
    }
}

impl Analysis {
    pub fn keep_first(mut self, rows: usize) -> Self {
        self.rows.truncate(rows);
        self
    }
}

fn placed<T: Copy>(grouping: &Grouping, shares: &[Share<T>]) -> impl Iterator<Item = T> {
    shares.iter().filter(|share| grouping.places(share.file, &share.facts)).map(|share| share.amount)
}
