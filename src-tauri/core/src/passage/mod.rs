//! What people can read in a file: a message, a memory, a line of a diary. `formats` makes passages, and all above it
//! sees nothing else.

mod batch;
mod detail;
mod facts;
mod id;
mod print;

use std::borrow::Cow;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use batch::{Batch, Draft, Extras, Row};
pub use detail::*;
pub(crate) use facts::Kinds;
pub use facts::{Facts, Field, Kind, Speaker};
pub use id::PassageId;
pub use print::Print;

/// What one match is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Unit {
    #[default]
    Passage,
    /// A line of the file as it is stored, blank or not. It is a passage of kind `text` that has only its file's date.
    Line,
}

impl Unit {
    pub const ALL: [Self; 2] = [Self::Passage, Self::Line];
}

/// Stands for a line break in the text that is searched, so that a passage is one line there. `.` and `\s` match it.
pub const LINE_BREAK: char = '\r';

#[derive(Clone, Debug, PartialEq)]
pub struct Passage<'a> {
    /// As it is searched: one line, without invisible characters. Spans and the ranges of its detail are places in this.
    pub text: Cow<'a, str>,
    /// The line of its file on which the text begins, from 1.
    pub line: usize,
    pub facts: Cow<'a, Facts>,
    /// Of its day, in local time.
    pub minute: Option<u16>,
    pub(crate) unit: Unit,
    /// An encoded [`Extras`], or nothing. Most passages are only counted, so it is decoded on demand.
    pub(crate) extras: Cow<'a, [u8]>,
}

impl Passage<'_> {
    pub fn into_owned(self) -> Passage<'static> {
        Passage {
            text: self.text.into_owned().into(),
            facts: Cow::Owned(self.facts.into_owned()),
            extras: self.extras.into_owned().into(),
            ..self
        }
    }

    /// Its local time, if it has one of its own or of what encloses it.
    pub fn time(&self) -> Option<DateTime> {
        let minute = self.minute?;
        Some(self.facts.date?.at((minute / 60) as i8, (minute % 60) as i8, 0, 0))
    }

    /// The id of its memory, claim or entity, or whatever id its record has.
    pub fn record_id(&self) -> Option<&str> {
        Some(Extras::record_id(&self.extras)).filter(|id| !id.is_empty())
    }

    pub fn detail(&self) -> Detail {
        Extras::read(&self.extras).detail.into_owned()
    }

    /// Its text as it is read, copied and exported.
    pub fn shown(&self) -> Cow<'_, str> {
        self.show(0..self.text.len())
    }

    /// A part of [`Self::text`] as it is read: with its line breaks, and with the invisible characters that it had.
    pub fn show(&self, range: std::ops::Range<usize>) -> Cow<'_, str> {
        let mut shown = Cow::Borrowed(&self.text[range.clone()]);
        // One belongs to the character before it, as an emoji's look does.
        let within = |at: usize| (range.start < at || at == 0) && range.start <= at && at <= range.end;
        for &(at, character) in Extras::invisible(&self.extras).iter().rev().filter(|(at, _)| within(*at)) {
            shown.to_mut().insert(at - range.start, character);
        }
        if self.unit == Unit::Passage && shown.contains(LINE_BREAK) {
            shown = shown.replace(LINE_BREAK, "\n").into();
        }
        shown
    }
}
