//! What the user typed, and how it is to be read.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Mode {
    /// As text, and also as a regex when it has an unmistakable sign of one.
    #[default]
    Auto,
    Text,
    Regex,
}

/// A line matches if it has `query` or one of `any_of`, all of `all_of`, and none of `none_of`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Terms {
    pub query: String,
    pub mode: Mode,
    pub case_sensitive: bool,
    pub whole_word: bool,
    pub exact_forms: bool,
    pub all_of: Vec<String>,
    pub any_of: Vec<String>,
    pub none_of: Vec<String>,
}
