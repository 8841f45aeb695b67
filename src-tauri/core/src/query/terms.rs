//! What the user typed, and how it is to be read.

use std::sync::LazyLock;

use regex::Regex;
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

/// A line matches if it has `query` or one of `any_of`, all of `all_of`, and none of `none_of`. Empty terms ask for nothing.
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

impl Mode {
    /// In `auto`, a term is its first line that is not blank, without white space around it.
    pub(crate) fn trim(self, term: &str) -> &str {
        match self {
            Self::Auto => term.trim().lines().next().unwrap_or_default().trim(),
            Self::Text | Self::Regex => term,
        }
    }
}

/// A bare `| [ ] ( ) + ? . ^ $` is no sign: the lab's own text is full of `[S|MONO]` and `(笑)`.
pub(crate) fn has_regex_sign(term: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        let signs = r"(?x)
            \\[dwsbDWSB[:punct:]] | \\[pP]\{ | \.[*+] | \(\? | \{[0-9]+(?:,[0-9]*)?\}
            | \[\^?(?:a-z | A-Z | 0-9 | \\[ux] | [\u3400-\u9FFF]-[\u3400-\u9FFF])";
        Regex::new(signs).expect("the signs are a valid regex")
    });
    term.contains(['\\', '.', '(', '[', '{']) && SIGNS.is_match(term)
}
