//! Everything that decides which lines a search finds.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::index::Place;
use crate::query::Terms;
use crate::records::Speaker;
use crate::workspace::Scope;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct SearchRequest {
    pub terms: Terms,
    pub scope: Scope,
    /// Holds the search to this folder of the scope, as a tab of the user's own or "search in this folder" does.
    pub folder: Option<String>,
    /// Empty for all files.
    pub file_pattern: String,
    /// The first day, as `2026-03-04`.
    pub date_from: Option<String>,
    /// The last day.
    pub date_to: Option<String>,
    pub speaker: Option<Speaker>,
}

impl SearchRequest {
    pub(super) fn place(&self) -> Place {
        Place { scope: self.scope, folder: self.folder.clone(), file_pattern: self.file_pattern.clone() }
    }
}

/// The order of the files in a result. Within a file, lines are always in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Sort {
    #[default]
    Path,
    Newest,
    Oldest,
    MostMatches,
}
