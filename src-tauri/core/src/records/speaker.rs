//! Who said a line.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::chapter::TaggedLine;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Speaker {
    Character,
    User,
}

impl Speaker {
    pub fn name(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::User => "user",
        }
    }

    /// Reads a message's `role` or an event's `role_type`.
    pub fn of_role(role: &str) -> Option<Self> {
        let is = |name: &str| role.eq_ignore_ascii_case(name);
        if is("assistant") || is("ai") {
            Some(Self::Character)
        } else if is("user") || is("human") {
            Some(Self::User)
        } else {
            None
        }
    }

    /// Reads the tags that open a line of a normalised chapter, such as `[PROBE][S]`.
    pub fn of_tagged_line(line: &str) -> Option<Self> {
        match &line[TaggedLine::read(line)?.tags.pop()?] {
            "S" | "S|MONO" => Some(Self::Character),
            "U" => Some(Self::User),
            _ => None,
        }
    }
}
