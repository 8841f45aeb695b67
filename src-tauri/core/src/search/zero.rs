//! Why a search found nothing, and what would find something.

use serde::Serialize;
use ts_rs::TS;

use super::SearchRequest;
use crate::query::Part;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Explanation {
    pub no_file_fits_pattern: bool,
    pub ways_out: Vec<WayOut>,
    /// Lines that share character pairs with the query, best first. Only sought when there is no way out.
    pub closest: Vec<CloseLine>,
}

/// A nearby search that has matches.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct WayOut {
    pub change: Change,
    pub total: u64,
    pub request: SearchRequest,
}

/// How a way out differs from the search that found nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Change {
    /// The scope is that of the way out's request.
    OtherScope,
    AllFiles,
    WordsApart,
    AsRegex,
    AsText,
    /// Without match case, whole word and exact characters.
    LooserMatching,
    WithoutConditions,
    /// Without the date and speaker filters.
    WithoutFilters,
    /// Everywhere, in all files, without filters.
    Everywhere,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct CloseLine {
    pub path: String,
    pub line_number: usize,
    /// The line, with what it shares with the query marked.
    pub parts: Vec<Part>,
}
