//! What the result list and the reader draw.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::query::Part;
use crate::records::{RecordKind, Speaker, ValueKind};

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Spot {
    /// From 1.
    pub line: usize,
    /// In bytes, which the window only hands back.
    pub column: usize,
}

impl Spot {
    pub fn start_of(line: usize) -> Self {
        Self { line, column: 0 }
    }
}

/// One line, message, record or row.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Item {
    pub at: Spot,
    pub last_line: usize,
    /// Its first match.
    pub hit: Option<Spot>,
    pub body: Body,
    /// Matches that the body does not show, and values that it has no place for.
    pub others: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "is", rename_all = "snake_case")]
#[ts(export)]
pub enum Body {
    /// Text as the file has it: a line, or a slice of a very long one.
    Source {
        text: Vec<Part>,
        /// It should have been a record.
        broken: bool,
    },
    Message(Message),
    Card(Card),
    Prose(Prose),
    /// Of a table, with a cell for each of the page's columns.
    Row {
        cells: Vec<Vec<Part>>,
    },
    Node(Node),
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Field {
    /// Empty where the value is a piece of the raw line.
    pub name: Vec<Part>,
    pub value: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Message {
    pub speaker: Option<Speaker>,
    /// As the file has it, in lower case: `ui`, `tool`, `metadata`…
    pub role: String,
    pub name: Vec<Part>,
    /// Local, as `2026-03-04T20:15`.
    pub time: Option<String>,
    pub tags: Vec<Vec<Part>>,
    pub text: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Card {
    pub kind: RecordKind,
    /// A memory's words, an entity's name, a probe's question, or a claim's object.
    pub text: Vec<Part>,
    /// Of a claim.
    pub subject: Vec<Part>,
    pub predicate: Vec<Part>,
    pub evidence: Vec<Vec<Part>>,
    pub time: Option<String>,
    /// Its further values, by their names in the file. The result list has none.
    pub facts: Vec<Field>,
}

/// One line of Markdown.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Prose {
    pub block: Block,
    /// Of a heading.
    pub level: usize,
    /// How many lists it is in.
    pub indent: usize,
    pub quoted: bool,
    /// What stands before the first line of a list's item.
    pub bullet: Option<String>,
    /// Only a table's row has more than one.
    pub cells: Vec<Vec<Run>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Block {
    /// A blank line, or one that is all syntax.
    #[default]
    Gap,
    Text,
    Heading,
    Code,
    /// The line that opens or closes code.
    Fence,
    Html,
    Rule,
    HeadRow,
    /// The dashes under a table's head.
    HeadRule,
    Row,
}

/// Text of one style.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Run {
    pub text: Vec<Part>,
    pub styles: Vec<Style>,
    pub link: Option<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Style {
    Strong,
    Emphasis,
    Struck,
    Code,
    /// The words that stand for a picture, which is never loaded.
    Picture,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "to", rename_all = "snake_case")]
#[ts(export)]
pub enum Link {
    /// In the workspace. Without a name, it is the page that holds the link.
    Page { name: String, heading: String },
    /// Anywhere else. It can be copied, and is never opened.
    Address { address: String },
}

/// One value in a tree of JSON.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Node {
    pub kind: ValueKind,
    pub depth: usize,
    /// Its name, or its number in a list.
    pub key: Vec<Part>,
    /// Of a string or a literal.
    pub value: Vec<Part>,
    /// How many members an object or a list has.
    pub size: usize,
    pub folded: bool,
}
