//! What a passage is known by wherever its words appear: in a copy of its file, in the next export, among a probe's hits.

use std::borrow::Cow;

use serde::Serialize;
use ts_rs::TS;
use xxhash_rust::xxh3::xxh3_64;

use super::{Detail, Kind, Passage};
use crate::text::fold;

/// In bytes of letters: six Han characters, or about four English words. Less is said again and again.
const SHORTEST: usize = 18;
/// In characters.
const LONGEST_WORDS: usize = 20_000;

/// A hash of letters and digits alone, in whichever form. It is never stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[ts(export)]
pub struct Print(String);

impl Print {
    /// None for words that are too few to tell one passage from another. A record, and what is recalled of one, is
    /// always told by its words.
    pub fn of(words: &str, kind: Kind) -> Option<Self> {
        let letters: String = words.chars().filter(|character| character.is_alphanumeric()).map(fold).collect();
        let shortest = if kind.is_record() || kind == Kind::Context { 1 } else { SHORTEST };
        (letters.len() >= shortest).then(|| Self(format!("{:016x}", xxh3_64(letters.as_bytes()))))
    }
}

impl Passage<'_> {
    /// What it says, without the tags, bullet or key that it begins with. A huge one is cut, and ends in `…`.
    pub fn words(&self) -> Cow<'_, str> {
        let lead = match self.detail() {
            Detail::Message(message) => message.lead,
            Detail::Prose(prose) => prose.lead,
            Detail::Value(value) if value.lead < self.text.len() => value.lead,
            _ => 0,
        };
        let (start, end) = (self.text.len() - self.text[lead..].trim_start().len(), self.text.trim_end().len());
        let cut = (end > LONGEST_WORDS).then(|| self.text[start..].char_indices().nth(LONGEST_WORDS)).flatten();
        match cut {
            Some((length, _)) => format!("{}…", self.show(start..start + length)).into(),
            None => self.show(start..end.max(start)),
        }
    }

    pub fn print(&self) -> Option<Print> {
        Print::of(&self.words(), self.facts.kind)
    }
}
