//! What the reader and the memory pages need of a passage beyond its text and facts. No search looks at it.
//!
//! It is stored with `postcard`, so its types take no `serde` attributes. Ranges are places in the passage's text.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    /// A plain line, or a message with a speaker and nothing more.
    #[default]
    None,
    /// A line that should have been part of a record.
    Broken,
    Prose(Prose),
    Message(Message),
    Context(Context),
    Memory(Memory),
    Claim(Box<Claim>),
    Entity(Entity),
    Probe(Probe),
    Row(TableRow),
    Value(Value),
}

/// A line of Markdown, or a paragraph of a document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prose {
    pub block: Block,
    /// Of a heading.
    pub level: u8,
    /// How many lists it is in.
    pub indent: u8,
    pub quoted: bool,
    /// How many bytes of its text are marks such as `## `, `- [ ] ` or `> `, which the reader draws instead.
    pub lead: usize,
    /// What stands before the first line of a list's item: `•`, `3.`, `☐`.
    pub bullet: Option<String>,
    /// Of a table's row.
    pub cells: Vec<Range<usize>>,
    pub styles: Vec<Styled>,
    pub location: Option<Location>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Block {
    #[default]
    Text,
    Heading,
    Code,
    /// The line that opens or closes code or front matter.
    Fence,
    Html,
    Rule,
    HeadRow,
    /// The dashes under a table's head.
    HeadRule,
    Row,
    /// A footnote, a comment or a speaker's note.
    Note,
    /// A page's header or footer.
    Margin,
}

/// Styles may overlap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Styled {
    pub range: Range<usize>,
    pub style: Style,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Strong,
    Emphasis,
    Struck,
    Code,
    /// With its target as it was written.
    Link(String),
    /// `[[file:heading]]`, with what is between the brackets.
    WikiLink(String),
    /// The words that stand for a picture, with its target. There may be none.
    Picture(String),
}

/// Where a passage is in a document, whose lines mean nothing to its reader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Location {
    Page(usize),
    Slide(usize),
    Sheet { name: String, row: usize },
    Heading(String),
}

impl Location {
    /// The words for a page, a slide and a row have `#` for the number. `between` parts a sheet's name from its row.
    pub(crate) fn in_words(&self, [page, slide, row]: [&str; 3], between: &str) -> String {
        let numbered = |words: &str, number: &usize| words.replace('#', &number.to_string());
        match self {
            Self::Page(number) => numbered(page, number),
            Self::Slide(number) => numbered(slide, number),
            Self::Sheet { name, row: number } => format!("{name}{between}{}", numbered(row, number)),
            Self::Heading(heading) => heading.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// In lower case, where it is neither speaker's: `system`, `tool`, `ui`.
    pub role: String,
    /// An event's `turn_id`.
    pub turn: String,
    /// How many bytes of a chapter's line are its tags, such as `[PROBE][S] `.
    pub lead: usize,
    /// It is the first of a conversation that has this title, or that has none and follows another in its file.
    pub opens: Option<String>,
    pub styles: Vec<Styled>,
    pub location: Option<Location>,
}

impl Message {
    /// Most messages have no detail, and so take no room for one.
    #[inline]
    pub(crate) fn into_detail(self) -> Detail {
        if self == Self::default() { Detail::None } else { Detail::Message(self) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Context {
    pub source: ContextSource,
    /// Of a probe's hit.
    pub score: Option<f32>,
    /// The `conv_id` of a probe's hit.
    pub chapter: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ContextSource {
    Recalled,
    Seen,
    /// Of a probe.
    Hit,
    Reasoning,
    #[default]
    Other,
}

/// Its id is the passage's record id; its `agent_id`, `owner_type` and `conv_id` are facts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub hash: String,
    pub owner_id: String,
    /// Its `owner_turn_id`.
    pub turn: String,
}

/// Its id is the passage's record id; its status, domain and predicate are facts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub subject: Party,
    pub predicate: Range<usize>,
    pub object: Party,
    pub rank: Option<i64>,
    pub confidence: Option<f32>,
    pub evidence: Vec<Evidence>,
}

/// A claim's subject or object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Party {
    /// The `我是猫` of `work:我是猫`.
    pub name: Range<usize>,
    pub entity_id: String,
    pub entity_type: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub text: Range<usize>,
    pub point_id: String,
    /// The memory's hash: its `memory_item_id` without `mem:`.
    pub hash: String,
    pub conv_id: String,
}

/// Its id is the passage's record id, and its type a fact.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    /// Its `props.display` first, then its other names and its aliases.
    pub names: Vec<Range<usize>>,
    pub confidence: Option<f32>,
}

/// Its hits follow it as passages of kind `context`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub turn: String,
    /// Its `hits_count`, which may be more than were logged, or else how many were.
    pub hits: Option<usize>,
    pub latency_ms: Option<f32>,
}

impl Probe {
    /// A hit holds only so many characters of its memory.
    pub(crate) const HIT_LENGTH: usize = 160;

    /// What a hit of this memory would say.
    pub(crate) fn hit_of(memory: &str) -> &str {
        memory.char_indices().nth(Self::HIT_LENGTH).map_or(memory, |(end, _)| &memory[..end])
    }
}

/// A row of CSV or of a spreadsheet that is no message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    /// One for each column, empty ones too.
    pub cells: Vec<Range<usize>>,
    pub is_head: bool,
    pub location: Option<Location>,
}

/// A value of JSON outside any message or record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Value {
    /// How many bytes of its text are `key: `.
    pub lead: usize,
    /// How many objects and lists it is in.
    pub depth: u16,
    /// The last few of those, which it is the first value of: each one's key, or its number in a list.
    pub opens: Vec<String>,
}

impl Detail {
    pub fn location(&self) -> Option<&Location> {
        match self {
            Self::Prose(Prose { location, .. })
            | Self::Message(Message { location, .. })
            | Self::Row(TableRow { location, .. }) => location.as_ref(),
            _ => None,
        }
    }

    /// Changes each of its places in the text, when that has lost some characters.
    pub(super) fn move_places(&mut self, moved: impl Fn(usize) -> usize) {
        let (lead, ranges): (Option<&mut usize>, Vec<&mut Range<usize>>) = match self {
            Self::Prose(Prose { lead, cells, styles, .. }) => {
                (Some(lead), cells.iter_mut().chain(styles.iter_mut().map(|styled| &mut styled.range)).collect())
            }
            Self::Message(Message { lead, styles, .. }) => {
                (Some(lead), styles.iter_mut().map(|styled| &mut styled.range).collect())
            }
            Self::Claim(claim) => {
                let Claim { subject, predicate, object, evidence, .. } = &mut **claim;
                let evidence = evidence.iter_mut().map(|evidence| &mut evidence.text);
                (None, [&mut subject.name, predicate, &mut object.name].into_iter().chain(evidence).collect())
            }
            Self::Entity(Entity { names: ranges, .. }) | Self::Row(TableRow { cells: ranges, .. }) => {
                (None, ranges.iter_mut().collect())
            }
            Self::Value(Value { lead, .. }) => (Some(lead), Vec::new()),
            Self::None | Self::Broken | Self::Context(_) | Self::Memory(_) | Self::Probe(_) => return,
        };
        for place in ranges.into_iter().flat_map(|range| [&mut range.start, &mut range.end]).chain(lead) {
            *place = moved(*place);
        }
    }
}
