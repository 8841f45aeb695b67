//! The arguments of the three calls. Each field is at once a flag, a tool argument and its help.

use clap::Args;
use labsearch_core::query::Terms;
use labsearch_core::report::{By, Counts};
use labsearch_core::search::{SearchRequest, SearchResults};
use labsearch_core::workspace::Scope;
use labsearch_core::{Error, Result};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

/// Which lines are wanted.
#[derive(Args, Clone, Default, Deserialize, JsonSchema)]
pub struct Lines {
    /// What to look for: text, or a regular expression
    pub query: String,
    /// workspace (default), memory_bench, diary, prompts, saved, chapters, conversations or memory
    #[arg(long)]
    #[schemars(extend("enum" = Scope::ALL.map(Scope::name)), with = "String", default = "default_scope")]
    #[serde(default)]
    scope: Option<String>,
    /// Which files, such as "*.md" or "md,txt"; "*" for all. Default: "*.py" for workspace and memory_bench, else "*"
    #[arg(long, alias = "file_pattern", value_name = "PATTERN")]
    file_pattern: Option<String>,
    /// regex (default); text, where every character is itself; or auto, which is text and also an unmistakable regex
    #[arg(long)]
    mode: Option<String>,
    /// Tell upper from lower case
    #[arg(long, alias = "case_sensitive")]
    #[serde(default)]
    case_sensitive: bool,
    /// Only whole words. Each Chinese character is a word
    #[arg(long, alias = "whole_word")]
    #[serde(default)]
    whole_word: bool,
    /// Do not also match traditional or simplified, full- or half-width forms
    #[arg(long, alias = "exact_forms")]
    #[serde(default)]
    exact_forms: bool,
    /// Terms that the line must also have
    #[arg(long, alias = "all_of", value_name = "TERM")]
    #[serde(default)]
    all_of: Vec<String>,
    /// Terms that the line may have instead of the query
    #[arg(long, alias = "any_of", value_name = "TERM")]
    #[serde(default)]
    any_of: Vec<String>,
    /// Terms that the line must not have
    #[arg(long, alias = "none_of", value_name = "TERM")]
    #[serde(default)]
    none_of: Vec<String>,
    /// The first day, as 2026-03-04. Lines without a date are left out
    #[arg(long, alias = "date_from", value_name = "DATE")]
    date_from: Option<String>,
    /// The last day, as 2026-03-04
    #[arg(long, alias = "date_to", value_name = "DATE")]
    date_to: Option<String>,
    /// Only lines said by: character or user
    #[arg(long)]
    speaker: Option<String>,
}

#[derive(Args, Clone, Default, Deserialize, JsonSchema)]
pub struct SearchArguments {
    #[command(flatten)]
    #[serde(flatten)]
    pub lines: Lines,
    /// Lines of context on each side, 0 to 50. Default: 2
    #[arg(long, alias = "context_lines", value_name = "N")]
    context_lines: Option<usize>,
    /// How many matches to pass over, to reach the next 100
    #[arg(long, value_name = "N")]
    offset: Option<u64>,
}

#[derive(Args, Clone, Default, Deserialize, JsonSchema)]
pub struct CountArguments {
    #[command(flatten)]
    #[serde(flatten)]
    pub lines: Lines,
    /// day (default), week, month, file or speaker
    #[arg(long)]
    by: Option<String>,
    /// Count only once what the lab stores twice: raw and norm chapters, compiled records, memory exports
    #[arg(long, alias = "skip_copies")]
    #[serde(default)]
    pub skip_copies: bool,
}

#[derive(Args, Clone, Default, Deserialize, JsonSchema)]
pub struct ListArguments {
    /// A folder, relative to the workspace; "." for the workspace itself
    pub path: Option<String>,
    /// Instead of a path: diary, prompt, saved, memory, conversation, or a scope's name
    #[arg(long)]
    pub purpose: Option<String>,
    /// Include the contents of subfolders
    #[arg(long)]
    #[serde(default)]
    pub recursive: bool,
    /// How many entries to pass over, to reach the next 10,000
    #[arg(long, value_name = "N")]
    offset: Option<u64>,
}

fn default_scope() -> &'static str {
    Scope::default().name()
}

/// Reads one of an enum's names.
fn choice<T: DeserializeOwned>(argument: &str, name: &str) -> Result<T> {
    T::deserialize(name.into_deserializer())
        .map_err(|error: value::Error| Error::InvalidArgument { detail: format!("{argument}: {error}") })
}

impl Lines {
    pub fn request(&self) -> Result<SearchRequest> {
        let Self {
            query, case_sensitive, whole_word, exact_forms, all_of, any_of, none_of, date_from, date_to, ..
        } = self.clone();
        let scope: Scope = self.scope_name().parse()?;
        let mode = choice("mode", self.mode.as_deref().unwrap_or("regex"))?;
        Ok(SearchRequest {
            terms: Terms { query, mode, case_sensitive, whole_word, exact_forms, all_of, any_of, none_of },
            scope,
            folder: None,
            file_pattern: self.file_pattern.as_deref().unwrap_or(scope.default_pattern()).into(),
            date_from,
            date_to,
            speaker: self
                .speaker
                .as_deref()
                .filter(|name| !name.is_empty())
                .map(|name| choice("speaker", name))
                .transpose()?,
        })
    }

    fn scope_name(&self) -> &str {
        self.scope.as_deref().unwrap_or(default_scope())
    }
}

impl SearchArguments {
    pub fn context_lines(&self) -> usize {
        self.context_lines.unwrap_or(2)
    }

    pub fn offset(&self) -> u64 {
        self.offset.unwrap_or(0)
    }

    /// A failure is a result too, with its `error` filled.
    pub fn results(&self, outcome: Result<SearchResults>) -> SearchResults {
        outcome.unwrap_or_else(|error| SearchResults {
            query: self.lines.query.clone(),
            scope: self.lines.scope_name().into(),
            error: Some(error.as_search_failure()),
            ..SearchResults::default()
        })
    }
}

impl CountArguments {
    pub fn by(&self) -> Result<By> {
        choice("by", self.by.as_deref().unwrap_or("day"))
    }

    pub fn results(&self, outcome: Result<Counts>) -> Counts {
        outcome.unwrap_or_else(|error| Counts { error: Some(error.as_search_failure()), ..Counts::default() })
    }
}

impl ListArguments {
    pub fn offset(&self) -> u64 {
        self.offset.unwrap_or(0)
    }

    pub fn results(&self, outcome: Result<SearchResults>) -> SearchResults {
        outcome.unwrap_or_else(|error| SearchResults {
            query: self.path.as_ref().or(self.purpose.as_ref()).cloned().unwrap_or_default(),
            scope: default_scope().into(),
            error: Some(error.as_listing_failure()),
            ..SearchResults::default()
        })
    }
}
