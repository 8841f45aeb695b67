//! What is known of a passage besides its text. Filters and counts read only this, and neighbours mostly share it.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Kind {
    #[default]
    Text,
    Message,
    Memory,
    Claim,
    Entity,
    Probe,
    /// Free text inside a message or a record that nobody said. It follows the passage that it belongs to.
    Context,
    Value,
}

impl Kind {
    pub const ALL: [Self; 8] =
        [Self::Text, Self::Message, Self::Memory, Self::Claim, Self::Entity, Self::Probe, Self::Context, Self::Value];

    pub fn name(self) -> &'static str {
        ["text", "message", "memory", "claim", "entity", "probe", "context", "value"][self as usize]
    }

    pub fn is_record(self) -> bool {
        matches!(self, Self::Memory | Self::Claim | Self::Entity | Self::Probe)
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Kinds(u8);

impl Kinds {
    #[inline]
    pub fn has(self, kind: Kind) -> bool {
        self.0 & 1 << kind as u8 != 0
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u8))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Speaker {
    Character,
    User,
}

impl Speaker {
    pub fn name(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::User => "user",
        }
    }
}

/// What `where` and `by` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Field {
    Kind,
    Companion,
    Chapter,
    Emotion,
    Tag,
    Owner,
    Status,
    Predicate,
    Domain,
    EntityType,
}

/// Ends each entry of [`Facts::entries`]. The character that begins an entry says what it is.
const END: char = '\0';
const NAME: char = '@';

impl Field {
    fn sign(self) -> char {
        char::from(b'A' + self as u8)
    }
}

#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Facts {
    pub kind: Kind,
    pub speaker: Option<Speaker>,
    /// In the user's time zone.
    #[serde(with = "numbers")]
    pub date: Option<Date>,
    /// The name and the fields in one string, so that a parser fills the same facts again without allocating.
    pub(crate) entries: String,
}

impl Clone for Facts {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        (self.kind, self.speaker, self.date) = (other.kind, other.speaker, other.date);
        self.entries.clone_from(&other.entries);
    }
}

impl Facts {
    pub fn dated(date: Option<Date>) -> Self {
        Self { date, ..Self::default() }
    }

    /// The speaker's name, where the data gives one.
    pub fn name(&self) -> Option<&str> {
        self.entries_with(NAME).next()
    }

    /// `character` or `user`, or else the name.
    pub fn said_by(&self) -> Option<&str> {
        self.speaker.map(Speaker::name).or_else(|| self.name())
    }

    /// Whom a memory is about. The lab's exports have called her both `Agent` and `Character`.
    pub fn owner(&self) -> Option<Speaker> {
        let is_user = self.value(Field::Owner)?.eq_ignore_ascii_case("user");
        Some(if is_user { Speaker::User } else { Speaker::Character })
    }

    /// Her id in lower case, which is empty if it names nobody.
    pub fn companion(&self) -> String {
        self.value(Field::Companion).unwrap_or_default().to_lowercase()
    }

    pub fn values(&self, field: Field) -> impl Iterator<Item = &str> {
        (field == Field::Kind).then(|| self.kind.name()).into_iter().chain(self.entries_with(field.sign()))
    }

    pub fn value(&self, field: Field) -> Option<&str> {
        self.values(field).next()
    }

    /// An empty name changes nothing.
    pub fn set_name(&mut self, name: &str) {
        self.replace(NAME, name);
    }

    /// Replaces the field's values. An empty value changes nothing.
    pub fn set(&mut self, field: Field, value: &str) {
        self.replace(field.sign(), value);
    }

    /// Gives the field one more value, unless it has it.
    pub fn add(&mut self, field: Field, value: &str) {
        if !self.values(field).any(|known| known == value) {
            self.push(field.sign(), value);
        }
    }

    fn entries_with(&self, sign: char) -> impl Iterator<Item = &str> {
        // Entries are too short to repay the searcher of `str::split`.
        let mut rest = self.entries.as_str();
        std::iter::from_fn(move || {
            loop {
                let (entry, after) = rest.split_at(rest.bytes().position(|byte| byte == END as u8)?);
                rest = &after[1..];
                if entry.as_bytes()[0] == sign as u8 {
                    return Some(&entry[1..]);
                }
            }
        })
    }

    fn replace(&mut self, sign: char, value: &str) {
        if value.is_empty() {
            return;
        }
        if self.entries_with(sign).next().is_some() {
            if self.entries_with(sign).eq([value]) {
                return;
            }
            self.entries = self.entries.split_inclusive(END).filter(|entry| !entry.starts_with(sign)).collect();
        }
        self.push(sign, value);
    }

    fn push(&mut self, sign: char, value: &str) {
        if !value.is_empty() {
            self.entries.push(sign);
            self.entries.push_str(&value[..value.bytes().position(|byte| byte == END as u8).unwrap_or(value.len())]);
            self.entries.push(END);
        }
    }
}

/// A date in the cache is three numbers, which are far quicker to read than its text.
mod numbers {
    use jiff::civil::Date;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(date: &Option<Date>, serializer: S) -> Result<S::Ok, S::Error> {
        date.map(|date| (date.year(), date.month(), date.day())).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Date>, D::Error> {
        Ok(Option::deserialize(deserializer)?.and_then(|(year, month, day)| Date::new(year, month, day).ok()))
    }
}
