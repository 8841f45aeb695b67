//! The totals of a search, for every tab at once.

use serde::Serialize;
use ts_rs::TS;

use crate::workspace::Scope;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Summary {
    /// The query as it was searched for.
    pub query: String,
    /// Several lines were pasted, and `query` is the first that is not blank.
    pub first_line_only: bool,
    pub read_as_regex: bool,
    /// In `auto`, the regex reading hit a limit, so the text reading stands alone.
    pub regex_dropped: bool,
    pub total: u64,
    pub files_matched: usize,
    pub files_searched: usize,
    pub skipped_total: usize,
    /// Lines that match but have no date, which the date filter hid.
    pub undated_hidden: u64,
    pub scopes: Vec<ScopeTotal>,
    /// The totals of the folders that were asked for, in their order.
    pub folders: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ScopeTotal {
    pub scope: Scope,
    pub total: u64,
}
