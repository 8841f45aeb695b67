//! The one filter: which passages a request keeps by their facts, and which it could not judge.

use std::ops::{AddAssign, RangeInclusive};

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::SearchRequest;
use crate::passage::{Facts, Field, Kind, Kinds, Speaker, Unit};
use crate::{Error, Result};

/// Why a match was left out, though nothing says that it is unwanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Omission {
    /// Nobody said it: it is what she recalled or saw.
    Context,
    NoSpeaker,
    NoDate,
}

/// How many matches were left out for each reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[ts(export)]
pub struct LeftOut {
    pub context: u64,
    pub no_speaker: u64,
    pub no_date: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Kept,
    LeftOut(Omission),
    Copy,
    Unwanted,
}

/// How many matches got each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Verdicts {
    pub kept: u32,
    pub omitted: [u32; 3],
    pub copies: u32,
}

impl Verdicts {
    #[inline]
    pub fn add(&mut self, verdict: Verdict, matches: u32) {
        match verdict {
            Verdict::Kept => self.kept += matches,
            Verdict::LeftOut(why) => self.omitted[why as usize] += matches,
            Verdict::Copy => self.copies += matches,
            Verdict::Unwanted => {}
        }
    }
}

impl AddAssign<Verdicts> for LeftOut {
    fn add_assign(&mut self, Verdicts { omitted: [context, no_speaker, no_date], .. }: Verdicts) {
        self.context += u64::from(context);
        self.no_speaker += u64::from(no_speaker);
        self.no_date += u64::from(no_date);
    }
}

#[derive(Clone, Debug)]
enum Voice {
    Nobody,
    Role(Speaker),
    Name(String),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Filter {
    dates: Option<RangeInclusive<Date>>,
    undated: bool,
    voice: Option<Voice>,
    /// With their values in lower case.
    fields: Vec<(Field, String)>,
    wants_context: bool,
    instead: Option<Omission>,
    is_set: bool,
}

impl Filter {
    pub fn new(request: &SearchRequest) -> Result<Self> {
        if request.unit == Unit::Line && (request.speaker.is_some() || !request.fields.is_empty()) {
            return Err(Error::NotForLines);
        }
        let read = |date: &Option<String>| {
            let given = date.as_deref().map(str::trim).filter(|date| !date.is_empty());
            given.map(|date| date.parse::<Date>().map_err(|_| Error::InvalidDate { date: date.into() })).transpose()
        };
        let (from, to) = (read(&request.date_from)?, read(&request.date_to)?);
        let voice = request.speaker.as_deref().map(|given| match &*given.trim().to_lowercase() {
            "" => Voice::Nobody,
            "character" => Voice::Role(Speaker::Character),
            "user" => Voice::Role(Speaker::User),
            name => Voice::Name(name.into()),
        });
        let fields: Vec<_> =
            request.fields.iter().map(|(&field, value)| (field, value.trim().to_lowercase())).collect();
        let kind = fields.iter().find(|(field, _)| *field == Field::Kind).map(|(_, kind)| kind.as_str());
        if let Some(kind) = kind.filter(|kind| Kind::ALL.iter().all(|known| known.name() != *kind)) {
            let detail = format!("kind 不能是 {kind}，只能是 {}", Kind::ALL.map(Kind::name).join("、"));
            return Err(Error::InvalidArgument { detail });
        }
        Ok(Self {
            dates: from.or(to).map(|_| from.unwrap_or(Date::MIN)..=to.unwrap_or(Date::MAX)),
            undated: request.undated,
            voice,
            wants_context: kind == Some(Kind::Context.name()),
            fields,
            instead: request.left_out,
            is_set: request.has_filter(),
        })
    }

    /// Whether it keeps every passage of these kinds, whatever their other facts.
    #[inline]
    pub fn keeps_all(&self, kinds: Kinds) -> bool {
        !self.is_set && !kinds.has(Kind::Context)
    }

    #[inline]
    pub fn verdict(&self, facts: &Facts) -> Verdict {
        match (self.own_verdict(facts), self.instead) {
            (verdict, None) => verdict,
            (Verdict::LeftOut(why), Some(wanted)) if why == wanted => Verdict::Kept,
            _ => Verdict::Unwanted,
        }
    }

    fn own_verdict(&self, facts: &Facts) -> Verdict {
        let is_other_date = facts
            .date
            .is_some_and(|date| self.undated || self.dates.as_ref().is_some_and(|dates| !dates.contains(&date)));
        let has_speaker = self.voice.is_some() && facts.said_by().is_some();
        let is_other_voice = || match &self.voice {
            Some(Voice::Role(speaker)) => facts.speaker != Some(*speaker),
            Some(Voice::Name(name)) => !facts.name().is_some_and(|own| is_same(own, name)),
            _ => true,
        };
        let holds = |(field, wanted): &(Field, String)| match wanted.is_empty() {
            true => facts.value(*field).is_none(),
            false => facts.values(*field).any(|value| is_same(value, wanted)),
        };
        if is_other_date || (has_speaker && is_other_voice()) || !self.fields.iter().all(holds) {
            Verdict::Unwanted
        } else if facts.kind == Kind::Context && !self.wants_context {
            Verdict::LeftOut(Omission::Context)
        } else if !has_speaker && matches!(self.voice, Some(Voice::Role(_) | Voice::Name(_))) {
            Verdict::LeftOut(Omission::NoSpeaker)
        } else if facts.date.is_none() && self.dates.is_some() {
            Verdict::LeftOut(Omission::NoDate)
        } else {
            Verdict::Kept
        }
    }
}

fn is_same(value: &str, lowercase: &str) -> bool {
    value.eq_ignore_ascii_case(lowercase) || (!value.is_ascii() && value.to_lowercase() == lowercase)
}
