//! A passage as the window draws it, in a list or in the reader.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::passage::{Block, ContextSource, Kind, Location, PassageId, Print, Speaker};
use crate::query::Part;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Item {
    pub id: PassageId,
    /// A quote's star shows on every item that has its print.
    pub print: Option<Print>,
    /// Its place in its file, from 0.
    pub number: usize,
    pub line: usize,
    pub is_match: bool,
    /// Local, as `2026-03-04`.
    pub date: Option<String>,
    /// Local, as `20:15`.
    pub time: Option<String>,
    pub location: Option<Location>,
    /// Of a passage that is too long to draw whole.
    pub cut: Option<Cut>,
    pub body: Body,
}

/// An item outside the reader, which has to say where it is from.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Listed {
    pub path: String,
    pub item: Item,
}

/// The bytes of a passage's text that an item has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Cut {
    pub start: usize,
    pub end: usize,
    pub length: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "is", rename_all = "snake_case")]
#[ts(export)]
pub enum Body {
    /// A line as the file has it.
    Source {
        text: Vec<Part>,
        /// It should have been part of a record.
        broken: bool,
    },
    /// A line of Markdown, or a paragraph of a document.
    Prose {
        block: Block,
        /// Of a heading.
        level: u8,
        /// How many lists it is in.
        indent: u8,
        quoted: bool,
        bullet: Option<String>,
        /// Only a table's row has more than one.
        cells: Vec<Vec<StyledPart>>,
        /// The targets of those of its pictures that may be files of the workspace.
        pictures: Vec<String>,
    },
    Message {
        speaker: Option<Speaker>,
        /// In lower case, where it is neither speaker's: `system`, `tool`, `ui`.
        role: String,
        name: Option<String>,
        emotions: Vec<String>,
        tags: Vec<String>,
        /// It begins a conversation that has this title. One that only follows another has an empty one.
        opens: Option<String>,
        text: Vec<StyledPart>,
    },
    /// It belongs to the last item before it that is no context.
    Context {
        source: ContextSource,
        score: Option<f32>,
        chapter: String,
        text: Vec<Part>,
    },
    Card(Box<Card>),
    Row {
        cells: Vec<Vec<Part>>,
        is_head: bool,
    },
    /// A value of JSON outside any message or record.
    Value {
        /// How many objects and lists it is in.
        depth: u16,
        /// The last few of those, which it is the first value of.
        opens: Vec<String>,
        key: Vec<Part>,
        value: Vec<Part>,
    },
}

/// A memory, a claim, an entity or a probe. Each has only some of these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Card {
    pub kind: Kind,
    /// A memory's words, a claim's object, an entity's name, or a probe's question.
    pub text: Vec<Part>,
    pub subject: Vec<Part>,
    pub predicate: Vec<Part>,
    pub evidence: Vec<Vec<Part>>,
    pub aliases: Vec<Vec<Part>>,
    /// Her name, or else her id.
    pub companion: Option<String>,
    /// Whom a memory is about.
    pub owner: Option<Speaker>,
    pub chapter: Option<String>,
    pub status: Option<String>,
    pub domain: Option<String>,
    pub entity_type: Option<String>,
    #[ts(type = "number | null")]
    pub rank: Option<i64>,
    pub confidence: Option<f32>,
    /// How many memories a probe recalled.
    pub hits: Option<usize>,
    pub latency_ms: Option<f32>,
    /// Its ids, each under the name that it has in the file.
    pub ids: Vec<(String, String)>,
}

/// A [`Part`] that is all of one style.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct StyledPart {
    pub text: String,
    pub term: Option<usize>,
    pub looks: Vec<Look>,
    pub link: Option<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Look {
    Strong,
    Emphasis,
    Struck,
    Code,
    /// The words that stand for a picture.
    Picture,
}

/// With its target as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "to", content = "target", rename_all = "snake_case")]
#[ts(export)]
pub enum Link {
    /// A path in the workspace, perhaps with `#heading`.
    Page(String),
    /// `file:heading`, in a wiki.
    Wiki(String),
    /// Anywhere else. It can be copied, and is never opened.
    Address(String),
}
