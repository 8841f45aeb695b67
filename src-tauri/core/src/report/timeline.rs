//! All of a search's matches along the calendar. Like the search's total, it counts copies too.

use serde::Serialize;
use ts_rs::TS;

use super::amounts::Shares;
use super::period::{Axis, Period, Unit};
use crate::search::{Amount, Reach, Search, SearchRequest};
use crate::{Cancel, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "TimelineCounts")]
pub struct Timeline {
    pub unit: Unit,
    /// Finer units would give too many bars.
    pub finest: Unit,
    /// From the first match to the last.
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

/// Without a `unit`, one is chosen to fit. The date filter is set aside, so that other dates stay there to be picked.
pub fn timeline(search: &Search, unit: Option<Unit>, cancel: &Cancel) -> Result<Timeline> {
    let any_date = SearchRequest { date_from: None, date_to: None, ..search.request().clone() };
    if any_date != *search.request() {
        return timeline(&Search::run(search.snapshot(), &any_date, Reach::Scope, cancel)?, unit, cancel);
    }
    let mut days = Shares::of_matches(search, false, cancel)?.sums(|share| share.said.date);
    let undated = days.remove(&None).unwrap_or_default();
    let Axis { unit, finest, periods } = Axis::over(&days.keys().flatten().copied().collect(), unit);
    let bar = |period: Period| Bar {
        period,
        amount: days.range(Some(period.from)..=Some(period.to)).map(|(_, amount)| *amount).sum(),
    };
    Ok(Timeline {
        unit,
        finest,
        bars: periods.into_iter().map(bar).collect(),
        dated: days.into_values().sum(),
        undated,
    })
}
