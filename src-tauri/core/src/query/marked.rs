//! Text with its matches marked, so that no interface has to count bytes or UTF-16 units.

use serde::Serialize;
use ts_rs::TS;

/// A stretch of text. Joined in order, the parts of a line give the line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Part {
    pub text: String,
    /// Which term matched here: 0 is the query, then come `any_of` and `all_of` in order.
    pub term: Option<usize>,
}
