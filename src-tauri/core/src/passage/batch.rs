//! Many passages in a few allocations: their texts one to a line, so that they are scanned as any text is, and a row
//! for each beside them.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Detail, Facts, LINE_BREAK, Passage, Unit};
use crate::text::is_invisible;

/// The speakers of a conversation take turns, so a passage's facts are mostly those of one of the last few.
const LOOK_BACK: usize = 3;
const MINUTE_BITS: u32 = 11;
const NO_MINUTE: u32 = (1 << MINUTE_BITS) - 1;

/// A passage as a format gives it.
#[derive(Clone, Copy)]
pub(crate) struct Draft<'a> {
    /// As it reads, with any line breaks and invisible characters. The detail's ranges are places in this.
    pub text: &'a str,
    pub line: usize,
    pub facts: &'a Facts,
    pub minute: Option<u16>,
    /// Empty if it has none.
    pub record_id: &'a str,
    pub detail: &'a Detail,
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a str, line: usize, facts: &'a Facts) -> Self {
        Self { text, line, facts, minute: None, record_id: "", detail: &Detail::None }
    }
}

/// What few passages have, and no search needs.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Extras<'a> {
    record_id: &'a str,
    /// The characters that were taken out of the text, each with its place in what is left.
    invisible: Vec<(usize, char)>,
    pub detail: Cow<'a, Detail>,
}

impl<'a> Extras<'a> {
    pub fn read(bytes: &'a [u8]) -> Self {
        postcard::from_bytes(bytes).unwrap_or_default()
    }

    #[inline]
    pub fn record_id(bytes: &'a [u8]) -> &'a str {
        if bytes.is_empty() {
            return "";
        }
        postcard::from_bytes(bytes).unwrap_or_default()
    }

    pub fn invisible(bytes: &[u8]) -> Vec<(usize, char)> {
        postcard::from_bytes::<(&str, _)>(bytes).map(|(_, invisible)| invisible).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Row {
    /// Where its text ends, after the LF.
    pub end: u32,
    pub line: u32,
    pub extras_end: u32,
    facts_and_minute: u32,
}

impl Row {
    /// Of a raw line whose text ends at `end`, before its LF.
    pub fn of_line(end: usize, line: usize) -> Self {
        Self { end: end as u32 + 1, line: line as u32, extras_end: 0, facts_and_minute: NO_MINUTE }
    }

    /// The number of its facts.
    #[inline]
    pub fn facts(self) -> usize {
        (self.facts_and_minute >> MINUTE_BITS) as usize
    }

    #[inline]
    pub fn minute(self) -> Option<u16> {
        Some(self.facts_and_minute & NO_MINUTE).filter(|&minute| minute != NO_MINUTE).map(|minute| minute as u16)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Batch {
    pub text: String,
    pub rows: Vec<Row>,
    pub facts: Vec<Facts>,
    pub extras: Vec<u8>,
    /// The numbers of the facts, once there are too many to look through.
    numbers: HashMap<Facts, u32>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.text.clear();
        self.rows.clear();
        self.facts.clear();
        self.extras.clear();
        self.numbers.clear();
    }

    pub fn add(&mut self, Draft { text, line, facts, minute, record_id, detail }: Draft) {
        let mut extras = Extras { record_id, invisible: Vec::new(), detail: Cow::Borrowed(detail) };
        if is_plain(text) {
            self.text.push_str(text);
        } else {
            self.add_searchable(text, &mut extras);
        }
        self.text.push('\n');
        if !(record_id.is_empty() && extras.invisible.is_empty() && matches!(detail, Detail::None)) {
            postcard::to_extend(&extras, &mut self.extras).expect("a Vec has room");
        }
        let facts_and_minute = self.number(facts) << MINUTE_BITS | minute.map_or(NO_MINUTE, u32::from);
        let (end, extras_end) = (self.text.len() as u32, self.extras.len() as u32);
        self.rows.push(Row { end, line: line as u32, extras_end, facts_and_minute });
    }

    /// Adds `text` with one [`LINE_BREAK`] for each line break, and without invisible characters.
    fn add_searchable(&mut self, text: &str, extras: &mut Extras) {
        // For each character that is left out, its place in `text` and how many bytes have been left out with it.
        let (start, mut dropped) = (self.text.len(), Vec::new());
        for (at, character) in text.char_indices() {
            if is_invisible(character) || text[at..].starts_with("\r\n") {
                extras.invisible.extend((character != '\r').then_some((self.text.len() - start, character)));
                dropped.push((at, at + character.len_utf8() - (self.text.len() - start)));
            } else {
                self.text.push(if character == '\n' { LINE_BREAK } else { character });
            }
        }
        if !dropped.is_empty() {
            let before = |place: usize| dropped[..dropped.partition_point(|&(at, _)| at < place)].last();
            extras.detail.to_mut().move_places(|place| place - before(place).map_or(0, |&(_, bytes)| bytes));
        }
    }

    fn number(&mut self, facts: &Facts) -> u32 {
        let mut recent = self.rows.iter().rev().take(LOOK_BACK).map(|row| row.facts());
        if let Some(number) = recent.find(|&number| self.facts[number] == *facts) {
            return number as u32;
        }
        let next = self.facts.len() as u32;
        if self.facts.len() > LOOK_BACK {
            if let Some(&number) = self.numbers.get(facts) {
                return number;
            }
            self.numbers.insert(facts.clone(), next);
        }
        self.facts.push(facts.clone());
        next
    }

    /// Raw lines need no rows.
    pub fn of_lines(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    #[cfg(test)]
    pub fn passages(&self) -> impl Iterator<Item = Passage<'_>> {
        let Self { text, rows, facts, extras, .. } = self;
        (0..rows.len()).map(|row| Passage::of_row(Unit::Passage, text, rows, facts, extras, row))
    }
}

impl<'a> Passage<'a> {
    #[inline]
    pub(crate) fn of_row(
        unit: Unit,
        text: &'a str,
        rows: &[Row],
        facts: &'a [Facts],
        extras: &'a [u8],
        number: usize,
    ) -> Self {
        let (before, row) = (number.checked_sub(1).map_or(Row::zeroed(), |before| rows[before]), rows[number]);
        Self {
            text: text[before.end as usize..row.end as usize - 1].into(),
            line: row.line as usize,
            facts: Cow::Borrowed(&facts[row.facts()]),
            minute: row.minute(),
            unit,
            extras: extras[before.extras_end as usize..row.extras_end as usize].into(),
        }
    }
}

/// Whether it has no line break and no invisible character.
#[inline]
fn is_plain(text: &str) -> bool {
    // Chinese punctuation begins as two of them do, so pairs of bytes are tested, all at once and with no branch.
    let is_suspect = |(&first, &second): (&u8, &u8)| {
        (first <= b'\r') | (first == 0xC2) | (first == 0xE2) | ((first == 0xEF) & (second < 0xBC))
    };
    let bytes = text.as_bytes();
    let has_suspect =
        bytes.iter().zip(bytes.get(1..).unwrap_or_default()).fold(false, |found, pair| found | is_suspect(pair));
    let is_special = |character| character == '\n' || character == '\r' || is_invisible(character);
    !(text.ends_with(['\n', '\r']) || (has_suspect && text.contains(is_special)))
}
