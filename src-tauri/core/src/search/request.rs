//! Everything that decides which passages a search finds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Omission;
use crate::index::Extent;
use crate::passage::{Field, Kind, Unit};
use crate::query::Terms;
use crate::workspace::Scope;
use crate::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct SearchRequest {
    /// Without a query, every passage matches.
    pub terms: Terms,
    pub unit: Unit,
    pub scope: Scope,
    /// Holds the search to this folder of the scope, as a tab of the user's own or "search in this folder" does.
    pub folder: Option<String>,
    /// If not empty, only these paths.
    pub files: Vec<String>,
    /// Empty for all files.
    pub file_pattern: String,
    /// The first day, as `2026-03-04`.
    pub date_from: Option<String>,
    /// The last day.
    pub date_to: Option<String>,
    /// Only what has no date.
    pub undated: bool,
    /// `character`, `user` or a name. Empty for what has no speaker.
    pub speaker: Option<String>,
    /// All must hold, in any case. An empty value asks for what has none.
    pub fields: BTreeMap<Field, String>,
    /// Finds what the filters leave out for this reason, instead of what they keep.
    pub left_out: Option<Omission>,
    /// What the lab stores more than once matches only where it counts.
    pub skip_copies: bool,
}

impl SearchRequest {
    pub(super) fn extent(&self) -> Extent {
        let Self { unit, scope, folder, file_pattern, files, .. } = self;
        Extent {
            unit: *unit,
            scope: *scope,
            folder: folder.clone(),
            file_pattern: file_pattern.clone(),
            files: files.clone(),
        }
    }

    /// Whether it asks anything of a passage's date, speaker or fields.
    pub fn has_filter(&self) -> bool {
        let is_given = |date: &Option<String>| date.as_deref().is_some_and(|date| !date.trim().is_empty());
        is_given(&self.date_from)
            || is_given(&self.date_to)
            || self.undated
            || self.speaker.is_some()
            || !self.fields.is_empty()
            || self.left_out.is_some()
    }

    /// Several lines were pasted, of which only the first that is not blank is searched for.
    pub(super) fn is_first_line_only(&self) -> bool {
        self.terms.mode.trim(&self.terms.query).len() < self.terms.query.trim().len()
    }

    /// For the tools, where a request with neither a query nor a filter is a mistake.
    pub fn check_has_question(&self) -> Result<()> {
        let is_blank = self.terms.mode.trim(&self.terms.query).is_empty() && !self.has_filter();
        if is_blank { Err(Error::EmptyQuery) } else { Ok(()) }
    }

    /// For all the passages of one kind.
    pub(crate) fn of_kind(kind: Kind) -> Self {
        Self::default().with(Field::Kind, kind.name())
    }

    pub(crate) fn with(mut self, field: Field, value: &str) -> Self {
        self.fields.insert(field, value.into());
        self
    }

    pub fn without_filters(self) -> Self {
        let Self { terms, unit, scope, folder, files, file_pattern, skip_copies, .. } = self;
        Self { terms, unit, scope, folder, files, file_pattern, skip_copies, ..Self::default() }
    }
}
