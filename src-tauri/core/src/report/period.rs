//! Days, ISO weeks and months.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An interval is chosen to fit if it gives at most this many periods.
const FITTING: usize = 62;
/// Ten years of days.
const MOST_PERIODS: usize = 3700;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Interval {
    Day,
    Week,
    Month,
}

/// Its first and last day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Period {
    #[ts(type = "string")]
    pub from: Date,
    #[ts(type = "string")]
    pub to: Date,
}

/// The periods from the first of some days to the last.
pub(super) struct Axis {
    pub interval: Interval,
    pub finest: Interval,
    pub periods: Vec<Period>,
}

impl Axis {
    pub fn over(days: &BTreeSet<Date>, wanted: Option<Interval>) -> Self {
        let periods = |interval: Interval| {
            let next = move |period: &Period| Some(interval.period(period.to.tomorrow().ok()?));
            let endless = std::iter::successors(days.first().map(|&first| interval.period(first)), next);
            endless.take_while(|period| Some(&period.from) <= days.last())
        };
        let finest_within = |most| {
            [Interval::Day, Interval::Week, Interval::Month]
                .into_iter()
                .find(|&interval| periods(interval).nth(most).is_none())
        };
        let finest = finest_within(MOST_PERIODS).unwrap_or(Interval::Month);
        let interval = wanted.or_else(|| finest_within(FITTING)).unwrap_or(Interval::Month).max(finest);
        Self { interval, finest, periods: periods(interval).collect() }
    }
}

impl Period {
    /// From the first of some days to the last.
    pub(crate) fn around(days: impl IntoIterator<Item = Date>) -> Option<Self> {
        let each = days.into_iter().map(|day| Self { from: day, to: day });
        each.reduce(|a, b| Self { from: a.from.min(b.from), to: a.to.max(b.to) })
    }

    pub(super) fn days(self) -> i64 {
        self.to.duration_since(self.from).as_hours() / 24 + 1
    }

    /// The stretch of as many days that ends just before this one.
    pub(super) fn before(self) -> Option<Self> {
        let from = self.from.checked_sub(self.days().days()).ok().filter(|from| from.year() >= 0)?;
        Some(Self { from, to: self.from.yesterday().ok()? })
    }
}

/// A date of a request, which its search has already checked.
pub(super) fn read_date(date: &Option<String>) -> Option<Date> {
    date.as_deref()?.trim().parse().ok()
}

impl Interval {
    /// The period that holds `date`.
    pub(super) fn period(self, date: Date) -> Period {
        let from = self.start(date);
        let to = match self {
            Self::Day => from,
            Self::Week => from.saturating_add(6.days()),
            Self::Month => from.last_of_month(),
        };
        Period { from, to }
    }

    /// The first day of the period that holds `date`.
    pub(super) fn start(self, date: Date) -> Date {
        match self {
            Self::Day => date,
            Self::Week => date.saturating_sub(date.weekday().to_monday_zero_offset().days()),
            Self::Month => date.first_of_month(),
        }
    }

    /// `2026-03-04`, `2026-W10` or `2026-03`.
    pub(super) fn key(self, date: Date) -> String {
        match self {
            Self::Day => date.to_string(),
            Self::Week => {
                let week = date.iso_week_date();
                format!("{:04}-W{:02}", week.year(), week.week())
            }
            Self::Month => format!("{:04}-{:02}", date.year(), date.month()),
        }
    }
}
