//! Topics: the frequent words of some text, those that rose against the stretch before, and those that keep a search
//! company.
//!
//! A segmenter only proposes and ranks the words. Each number that is shown comes from a search of its own, so it is
//! exactly what that search finds.

mod ground;
mod segmenter;
mod vocabulary;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use ground::Ground;
use jiff::civil::Date;
use rayon::prelude::*;
use segmenter::{Segmenter, folded};
use serde::Serialize;
use ts_rs::TS;
use vocabulary::{Percentage, Vocabulary, Word};

use super::coverage::{self, covered};
use super::period::read_date;
use super::{Interval, Period};
use crate::index::Snapshot;
use crate::passage::Field;
use crate::query::{Query, Terms};
use crate::search::{Reach, Search, SearchRequest};
use crate::{Cancel, Result};

/// The log-likelihood that chance passes once in twenty times. A word seen twice stays under it.
const NOTABLE: f64 = 3.84;
/// How many of the commonest words in a search's matches are weighed for each one that is asked for.
const CANDIDATES: usize = 3;
const TREND_PARTS: i64 = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Topics {
    /// Or, for a request with a query, the words that keep it company.
    pub frequent: Vec<Topic>,
    pub frequent_total: usize,
    pub rising: Vec<Topic>,
    pub rising_total: usize,
    /// What `rising` is measured against. None without a first date, or if that stretch has no text.
    pub before: Option<Period>,
    /// What each trend spans.
    pub trend: Option<Period>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Topic {
    pub word: String,
    /// For a word that keeps a search company, the matches that have both.
    pub mentions: u64,
    /// The same in equal parts of [`Topics::trend`].
    pub trend: Vec<u64>,
    /// The search that was counted.
    pub request: SearchRequest,
}

/// What some text offers to be explored by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Outline {
    /// Those that have text, in order.
    pub months: Vec<Period>,
    pub has_emotions: bool,
}

pub fn outline(snapshot: &Arc<Snapshot>, request: &SearchRequest, cancel: &Cancel) -> Result<Outline> {
    let shares = covered(snapshot, request, cancel)?.amounts(cancel)?;
    let mut months = BTreeSet::new();
    months.extend(shares.iter().filter_map(|share| Some(Interval::Month.period(share.facts.date?))));
    let has_emotions = shares.iter().any(|share| share.facts.value(Field::Emotion).is_some());
    Ok(Outline { months: months.into_iter().collect(), has_emotions })
}

/// The words at `positions` of each list, without trends. `progress` is told each new percentage.
pub fn topics(
    snapshot: &Arc<Snapshot>,
    request: &SearchRequest,
    positions: Range<usize>,
    progress: &(dyn Fn(u64) + Sync),
    cancel: &Cancel,
) -> Result<Topics> {
    let (ground, segmenter) = (Ground::of(snapshot, request, cancel)?, Segmenter::taught_by(snapshot, cancel)?);
    if !Query::new(&request.terms, request.unit)?.is_empty() {
        return company(&ground, &request.terms, &segmenter, positions, progress, cancel);
    }

    let (search, before) = (&ground.text, stretch(snapshot, request, cancel)?.and_then(Period::before));
    let earlier = before.map(|before| Search::run(snapshot, &within(search.request(), before), Reach::Scope, cancel));
    let earlier = earlier.transpose()?.filter(|earlier| earlier.total() > 0);
    let progress = Percentage::new(search.total() + earlier.as_ref().map_or(0, Search::total), progress);
    let now = Vocabulary::of(search, &segmenter, &progress, cancel)?;
    let then = earlier.map(|earlier| Vocabulary::of(&earlier, &segmenter, &progress, cancel)).transpose()?;

    let words: Vec<&Word> =
        now.commonest_first().into_par_iter().filter(|word| segmenter.is_topical(&word.spelling)).collect();
    let rise = |word: &Word| {
        then.as_ref().map_or(0.0, |then| likelihood(word.count, now.size, then.count_of(word), then.size))
    };
    let mut rising: Vec<_> =
        words.iter().map(|&word| (rise(word), word)).filter(|(rise, _)| *rise >= NOTABLE).collect();
    rising.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let rising: Vec<_> = rising.into_iter().map(|(_, word)| word).collect();

    let count = |word: &&Word| {
        let terms = Terms { query: word.spelling.clone(), ..request.terms.clone() };
        let mentions = ground.search(&terms, cancel)?.amounts(cancel)?.iter().map(|share| share.amount.mentions).sum();
        Ok(Topic { word: word.spelling.clone(), mentions, trend: Vec::new(), request: ground.request(terms) })
    };
    let counted = |words: &[&Word]| page(words, &positions).par_iter().map(count).collect::<Result<Vec<_>>>();
    let mut frequent = counted(&words)?;
    frequent.sort_by_key(|topic| Reverse(topic.mentions));
    let (frequent_total, rising_total, before) = (words.len(), rising.len(), before.filter(|_| then.is_some()));
    Ok(Topics { frequent, frequent_total, rising: counted(&rising)?, rising_total, before, trend: None })
}

/// The words that a search's matches have more often than the rest of its text does.
fn company(
    ground: &Ground,
    terms: &Terms,
    segmenter: &Segmenter,
    positions: Range<usize>,
    progress: &(dyn Fn(u64) + Sync),
    cancel: &Cancel,
) -> Result<Topics> {
    let search = &ground.search(terms, cancel)?;
    let vocabulary = Vocabulary::of(search, segmenter, &Percentage::new(search.total(), progress), cancel)?;
    let Terms { query, any_of, all_of, .. } = terms;
    let own: Vec<_> = any_of.iter().chain(all_of).chain([query]).map(|term| folded(term.trim())).collect();
    let is_new = |word: &String| own.iter().all(|term| !term.contains(word) && !word.contains(term));
    let is_candidate =
        |word: &&Word| word.count > 1 && is_new(&folded(&word.spelling)) && segmenter.is_topical(&word.spelling);
    let candidates = vocabulary.commonest_first().into_iter().filter(is_candidate);
    let candidates: Vec<_> = candidates.take(positions.end.saturating_mul(CANDIDATES)).collect();

    let others = ground.text.total().saturating_sub(search.total());
    let weigh = |word: &&Word| {
        let (word, mut both) = (word.spelling.clone(), terms.clone());
        both.all_of.push(word.clone());
        let together = ground.search(&both, cancel)?.total();
        let alone = ground.search(&Terms { query: word.clone(), ..Terms::default() }, cancel)?.total();
        let weight = likelihood(together, search.total(), alone.saturating_sub(together), others);
        Ok((weight, Topic { word, mentions: together, trend: Vec::new(), request: ground.request(both) }))
    };
    let mut weighed = candidates.par_iter().map(weigh).collect::<Result<Vec<_>>>()?;
    // Where every passage matches, there is nothing to weigh them against.
    weighed.retain(|(weight, topic)| topic.mentions > 1 && (*weight >= NOTABLE || others == 0));
    weighed.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let frequent = page(&weighed, &positions).iter().map(|(_, topic)| topic.clone()).collect();
    Ok(Topics { frequent, frequent_total: weighed.len(), ..Topics::default() })
}

impl Topics {
    /// Gives each word its trend: over the request's dates and the stretch before, or else over all of its text.
    pub fn with_trends(mut self, snapshot: &Arc<Snapshot>, request: &SearchRequest, cancel: &Cancel) -> Result<Self> {
        let span = match (stretch(snapshot, request, cancel)?, self.before) {
            (Some(own), Some(before)) => Some(Period { from: before.from, to: own.to }),
            _ => Period::around(coverage::days(snapshot, request, cancel)?),
        };
        let Some(span) = span.filter(|span| span.days() > 1) else { return Ok(self) };
        let (parts, is_company) =
            (TREND_PARTS.min(span.days()), |topic: &Topic| topic.request.terms.query != topic.word);
        let ground = Ground::of(snapshot, &within(request, span), cancel)?;
        self.frequent.par_iter_mut().chain(&mut self.rising).try_for_each(|topic| -> Result<()> {
            topic.trend = vec![0; parts as usize];
            for share in ground.search(&topic.request.terms, cancel)?.amounts(cancel)? {
                let part = share.facts.date.map(|to| (Period { to, ..span }.days() - 1) * parts / span.days());
                let amount = if is_company(topic) { share.amount.lines } else { share.amount.mentions };
                part.and_then(|part| topic.trend.get_mut(part as usize)).into_iter().for_each(|sum| *sum += amount);
            }
            Ok(())
        })?;
        Ok(Self { trend: Some(span), ..self })
    }
}

/// From the request's first date to its last, or to the last day of its text.
fn stretch(snapshot: &Arc<Snapshot>, request: &SearchRequest, cancel: &Cancel) -> Result<Option<Period>> {
    let Some(from) = read_date(&request.date_from) else { return Ok(None) };
    let to: Option<Date> = match read_date(&request.date_to) {
        None => coverage::days(snapshot, request, cancel)?.pop_last(),
        to => to,
    };
    Ok(to.filter(|&to| to >= from).map(|to| Period { from, to }))
}

fn within(request: &SearchRequest, Period { from, to }: Period) -> SearchRequest {
    SearchRequest { date_from: Some(from.to_string()), date_to: Some(to.to_string()), ..request.clone() }
}

fn page<'a, T>(all: &'a [T], positions: &Range<usize>) -> &'a [T] {
    &all[positions.start.min(all.len())..positions.end.min(all.len())]
}

/// Dunning's log-likelihood of `count` in `size` against `other_count` in `other_size`, or 0 if it is not the greater share.
fn likelihood(count: u64, size: u64, other_count: u64, other_size: u64) -> f64 {
    let [count, size, other_count, other_size] = [count, size, other_count, other_size].map(|number| number as f64);
    if count * other_size <= other_count * size {
        return 0.0;
    }
    let share = (count + other_count) / (size + other_size);
    let term = |seen: f64, size: f64| if seen > 0.0 { seen * (seen / (share * size)).ln() } else { 0.0 };
    2.0 * (term(count, size) + term(other_count, other_size))
}
