//! All of a search's matches along the calendar of the text that was searched.

use serde::Serialize;
use ts_rs::TS;

use super::coverage;
use super::group::sums;
use super::period::{Axis, Interval, Period};
use crate::search::{Amount, Omission, Reach, Search, SearchRequest};
use crate::{Cancel, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "TimelineCounts")]
pub struct Timeline {
    pub interval: Interval,
    /// Finer intervals would give too many bars.
    pub finest: Interval,
    /// From the first day of the text to its last, so that they stay in place whatever is searched for.
    pub bars: Vec<Bar>,
    pub dated: Amount,
    pub undated: Amount,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "TimelineBar")]
pub struct Bar {
    #[serde(flatten)]
    pub period: Period,
    #[serde(flatten)]
    pub amount: Amount,
}

/// Without an `interval`, one is chosen to fit. The date filter is set aside, so that other dates stay there to be picked.
pub fn timeline(search: &Search, interval: Option<Interval>, cancel: &Cancel) -> Result<Timeline> {
    let (snapshot, request) = (search.snapshot(), search.request());
    let left_out = request.left_out.filter(|&omission| omission != Omission::NoDate);
    let any_date = SearchRequest { date_from: None, date_to: None, undated: false, left_out, ..request.clone() };
    if any_date != *request {
        return timeline(&Search::run(snapshot, &any_date, Reach::Scope, cancel)?, interval, cancel);
    }
    let mut days = sums(&search.amounts(cancel)?, |share| share.facts.date);
    let undated = days.remove(&None).unwrap_or_default();
    let Axis { interval, finest, periods } = Axis::over(&coverage::days(snapshot, request, cancel)?, interval);
    let bar = |period: Period| Bar {
        period,
        amount: days.range(Some(period.from)..=Some(period.to)).map(|(_, amount)| *amount).sum(),
    };
    let bars = periods.into_iter().map(bar).collect();
    Ok(Timeline { interval, finest, bars, dated: days.into_values().sum(), undated })
}
