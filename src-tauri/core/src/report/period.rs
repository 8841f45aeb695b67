//! Days, ISO weeks and months.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A unit is chosen to fit if it gives at most this many periods.
const FITTING: usize = 62;
/// Ten years of days.
const MOST_PERIODS: usize = 3700;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Unit {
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
    pub unit: Unit,
    pub finest: Unit,
    pub periods: Vec<Period>,
}

impl Axis {
    pub fn over(days: &BTreeSet<Date>, wanted: Option<Unit>) -> Self {
        let periods = |unit: Unit| {
            let next = move |period: &Period| Some(unit.period(period.to.tomorrow().ok()?));
            let endless = std::iter::successors(days.first().map(|&first| unit.period(first)), next);
            endless.take_while(|period| Some(&period.from) <= days.last())
        };
        let finest_within =
            |most| [Unit::Day, Unit::Week, Unit::Month].into_iter().find(|&unit| periods(unit).nth(most).is_none());
        let Some(finest) = finest_within(MOST_PERIODS) else {
            // A stray date is centuries off, so only the months that have something are given.
            let months: BTreeSet<_> = days.iter().map(|&day| Unit::Month.period(day)).collect();
            return Self { unit: Unit::Month, finest: Unit::Month, periods: months.into_iter().collect() };
        };
        let unit = wanted.or_else(|| finest_within(FITTING)).unwrap_or(Unit::Month).max(finest);
        Self { unit, finest, periods: periods(unit).collect() }
    }
}

impl Unit {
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
