//! Who said each stretch of a text, and on which day.

use std::ops::Range;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use memchr::{memchr, memmem, memrchr};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Speaker, local_time};
use crate::text::{line_around, lines};

/// What a file's name promises of its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Json,
    JsonLines,
    /// Some of its lines may be JSON.
    Log,
    Prose,
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Said {
    pub date: Option<Date>,
    pub speaker: Option<Speaker>,
}

/// Holds from `start` to the next turn. A turn starts within a line only where messages share that line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub start: u32,
    pub said: Said,
}

/// Whether text that begins so is an array of messages, perhaps after a comment or a code fence.
pub fn opens_a_conversation(head: &str) -> bool {
    let (is_cut, head) = (head.len() > 4096, &head[..head.floor_char_boundary(4096)]);
    let Some((before, rest)) = head.split_once('{') else { return false };
    // With its keys sorted, a long message names its role only after all its text.
    let text_comes_first = is_cut && rest.trim_start().starts_with("\"content\"") && !rest.contains("\",");
    before.trim_end().ends_with('[')
        && (rest.contains("\"role\"") || rest.contains("\"role_type\"") || text_comes_first)
}

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow)]
    role: Option<&'a RawValue>,
    #[serde(borrow)]
    role_type: Option<&'a RawValue>,
    #[serde(borrow)]
    timestamp: Option<&'a RawValue>,
}

impl Message<'_> {
    fn said(&self, zone: &TimeZone) -> Said {
        fn bare(value: &RawValue) -> &str {
            value.get().trim_matches('"')
        }
        let Some(role) = self.role.or(self.role_type) else { return Said::default() };
        let time = self.timestamp.and_then(|timestamp| local_time(bare(timestamp), zone));
        Said { date: time.map(|time| time.date()), speaker: Speaker::of_role(bare(role)) }
    }
}

/// The turns of whole lines of text, in order. Before the first, nobody speaks.
pub(crate) fn turns(text: &str, shape: Shape, zone: &TimeZone) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    let mut add = |range: Range<usize>, said: Said| {
        if said == Said::default() {
            return;
        }
        turns.pop_if(|last| last.start as usize >= range.start);
        if turns.last().is_none_or(|last| last.said != said) {
            turns.push(Turn { start: range.start as u32, said });
        }
        turns.push(Turn { start: range.end as u32, said: Said::default() });
    };
    let bytes = text.as_bytes();
    match shape {
        Shape::Json if opens_a_conversation(text) => {
            let mut previous_end = 0;
            for (range, message) in array_items::<Message>(text) {
                let line_start = memrchr(b'\n', &bytes[previous_end..range.start]).map_or(0, |at| at + 1);
                // The turn takes the rest of its last line, unless the next message cuts it short.
                let closing = bytes[range.end..].iter().take_while(|byte| b" \t,]".contains(byte)).count();
                let end = range.end + closing + usize::from(bytes.get(range.end + closing) == Some(&b'\n'));
                add(previous_end + line_start..end, message.map_or_else(Said::default, |message| message.said(zone)));
                previous_end = range.end;
            }
        }
        Shape::Json | Shape::JsonLines | Shape::Log if memmem::find(bytes, b"\"role").is_some() => {
            for line in lines(text) {
                if let Ok(message) = serde_json::from_str::<Message>(&text[line.clone()]) {
                    add(line.start..line.end + 1, message.said(zone));
                }
            }
        }
        Shape::Prose => {
            let mut from = 0;
            while let Some(at) = bytes.get(from..).and_then(|rest| memchr(b'[', rest)) {
                let line = line_around(text, from + at);
                from = line.end + 1;
                add(line.start..from, Said { date: None, speaker: Speaker::of_tagged_line(&text[line]) });
            }
        }
        _ => {}
    }
    turns
}

/// The objects of a JSON array, each with its place. One that is broken is `None`, and reading goes on at the next
/// line that opens an object, so a half-written file gives all that it can.
pub fn array_items<'a, T: Deserialize<'a>>(text: &'a str) -> impl Iterator<Item = (Range<usize>, Option<T>)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + memchr(b'{', &text.as_bytes()[from..])?;
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<T>();
        let item = values.next()?.ok();
        from = start
            + match item {
                Some(_) => values.byte_offset(),
                None => {
                    let rest = &text[start..];
                    let next = lines(rest).skip(1).find(|line| rest[line.clone()].trim_start().starts_with('{'));
                    next.map_or(rest.len(), |line| line.start - 1)
                }
            };
        Some((start..from, item))
    })
}
