//! The ways in which a file can be shown, and which of them suits it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Result;
use crate::index::FileText;
use crate::records::{Json, RecordKind, chapter, opens_a_conversation};
use crate::workspace::File;

/// A tree is cut from the whole file for every page, which stays quick up to about 8 MB.
const MOST_TREE_PIECES: usize = 64;
const MOST_TREE_BYTES: usize = 8 << 20;
/// Records that are looked at to tell what a file of them is.
const RECORDS_TRIED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum View {
    Plain,
    Code,
    Markdown,
    Chat,
    Cards,
    Table,
    Tree,
}

/// How a file is written, told by its name and its first lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Format {
    /// A JSON array of messages.
    Conversation,
    /// A normalised chapter, with its character's name.
    Tagged(String),
    JsonLines,
    Json,
    /// With its delimiter.
    Csv(u8),
    Markdown,
    /// With its language.
    Code(&'static str),
    Text,
}

const LANGUAGES: &[(&str, &[&str])] = &[
    ("python", &[".py", ".pyi", ".pyw"]),
    ("javascript", &[".js", ".mjs", ".cjs", ".jsx"]),
    ("typescript", &[".ts", ".tsx"]),
    ("rust", &[".rs"]),
    ("c", &[".c", ".h"]),
    ("cpp", &[".cpp", ".cc", ".hpp"]),
    ("csharp", &[".cs"]),
    ("go", &[".go"]),
    ("java", &[".java"]),
    ("bash", &[".sh", ".bash"]),
    ("ini", &[".toml", ".ini", ".cfg"]),
    ("yaml", &[".yaml", ".yml"]),
    ("xml", &[".xml", ".html", ".htm", ".svg", ".vue", ".svelte"]),
    ("css", &[".css"]),
    ("sql", &[".sql"]),
    ("diff", &[".diff", ".patch"]),
];

impl Format {
    /// `head` is the file's first piece.
    fn recognise(file: &File, head: &str) -> Self {
        let ends = |endings: &[&str]| endings.iter().any(|ending| file.has_ending(ending));
        if ends(&[".jsonl", ".ndjson"]) {
            Self::JsonLines
        } else if ends(&[".json"]) && opens_a_conversation(head) {
            Self::Conversation
        } else if ends(&[".json", ".log"]) && holds_json_lines(head) {
            Self::JsonLines
        } else if ends(&[".json"]) {
            Self::Json
        } else if ends(&[".md", ".markdown", ".txt"]) && chapter::is_normalised(head) {
            Self::Tagged(chapter::character(head).unwrap_or_default().into())
        } else if ends(&[".md", ".markdown"]) {
            Self::Markdown
        } else if ends(&[".csv", ".tsv"]) {
            Self::Csv(if ends(&[".csv"]) { b',' } else { b'\t' })
        } else {
            LANGUAGES.iter().find(|(_, endings)| ends(endings)).map_or(Self::Text, |(name, _)| Self::Code(name))
        }
    }

    pub fn of(text: &FileText) -> Result<Self> {
        if text.line_count() == 0 { Ok(Self::Text) } else { Ok(Self::recognise(text.file(), &text.piece(0)?)) }
    }

    /// The views that a file of this format has. The first suits it best, and the last is always plain text.
    pub fn views(&self, text: &FileText) -> Result<Vec<View>> {
        let special: &[View] = match self {
            Self::Conversation if text.piece(0)?.len() <= MOST_TREE_BYTES => &[View::Chat, View::Tree],
            Self::Conversation => &[View::Chat],
            Self::Tagged(_) => &[View::Chat],
            Self::JsonLines => match commonest_kind(&text.piece(0)?) {
                RecordKind::Message => &[View::Chat, View::Table],
                RecordKind::Claim | RecordKind::Entity | RecordKind::Memory => &[View::Cards, View::Table],
                RecordKind::Probe => &[View::Table, View::Cards],
                RecordKind::Other => &[View::Table],
            },
            Self::Json if text.pieces() <= MOST_TREE_PIECES => &[View::Tree],
            Self::Csv(_) => &[View::Table],
            Self::Markdown => &[View::Markdown],
            Self::Code(_) => &[View::Code],
            Self::Json | Self::Text => &[],
        };
        Ok([special, &[View::Plain]].concat())
    }
}

fn holds_json_lines(head: &str) -> bool {
    let is_record = |line: &&str| line.starts_with("{\"") && line.trim_end().ends_with('}');
    head.starts_with('{') && head.lines().take(2).filter(is_record).count() == 2
}

fn commonest_kind(head: &str) -> RecordKind {
    let kind = |line: &str| Json::read(line, 0..line.len()).root().map(RecordKind::of);
    let kinds: Vec<RecordKind> = head.lines().filter_map(kind).take(RECORDS_TRIED).collect();
    let commonest = kinds.iter().max_by_key(|&kind| kinds.iter().filter(|&other| other == kind).count());
    commonest.copied().unwrap_or(RecordKind::Other)
}
