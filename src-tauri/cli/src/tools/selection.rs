//! The arguments that several tools share: where to look, and what to look for.

use std::collections::BTreeMap;

use clap::Args;
use labsearch_core::passage::Unit;
use labsearch_core::query::Terms;
use labsearch_core::search::SearchRequest;
use labsearch_core::workspace::Scope;
use labsearch_core::{Error, Result};
use schemars::JsonSchema;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use serde::{Deserialize, Deserializer};

/// Which files, and which of their passages.
#[derive(Args, Default, Deserialize, JsonSchema)]
pub struct Within {
    /// workspace (default), memory_bench, diary, prompts, saved, chapters, conversations or memory
    #[arg(long)]
    #[schemars(extend("enum" = Scope::ALL.map(Scope::name)), with = "String", default = "default_scope")]
    #[serde(default)]
    scope: Option<String>,
    /// Which files, such as "*.md" or "md,txt"; "*" for all
    #[arg(long, alias = "file_pattern", value_name = "PATTERN")]
    file_pattern: Option<String>,
    /// The first day, as 2026-03-04. What has no date is left out, and counted
    #[arg(long, alias = "date_from", value_name = "DATE")]
    date_from: Option<String>,
    /// The last day, as 2026-03-04
    #[arg(long, alias = "date_to", value_name = "DATE")]
    date_to: Option<String>,
    /// Only what was said by: character, user, or a name
    #[arg(long)]
    speaker: Option<String>,
    /// Fields that must hold: kind (text, message, memory, claim, entity, probe, context, value), companion, chapter,
    /// emotion, tag, owner, status, predicate, domain, entity_type
    #[arg(long = "where", value_name = "FIELD=VALUE", value_parser = field_and_value)]
    #[serde(default, rename = "where", deserialize_with = "pairs")]
    #[schemars(with = "BTreeMap<String, String>", default = "BTreeMap::<String, String>::new")]
    fields: Vec<(String, String)>,
}

/// An exact search.
#[derive(Args, Default, Deserialize, JsonSchema)]
pub struct Matching {
    /// What to look for: text, or a regular expression. With a speaker, a date or "where", it may be empty
    #[arg(allow_hyphen_values = true)]
    pub query: String,
    #[command(flatten)]
    #[serde(flatten)]
    pub within: Within,
    /// passage: a message, memory or line as people read it; or line: a line of the file as it is stored
    #[arg(long)]
    unit: Option<String>,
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
    /// Terms that a match must also have
    #[arg(long, alias = "all_of", value_name = "TERM", allow_hyphen_values = true)]
    #[serde(default)]
    all_of: Vec<String>,
    /// Terms that a match may have instead of the query
    #[arg(long, alias = "any_of", value_name = "TERM", allow_hyphen_values = true)]
    #[serde(default)]
    any_of: Vec<String>,
    /// Terms that a match must not have
    #[arg(long, alias = "none_of", value_name = "TERM", allow_hyphen_values = true)]
    #[serde(default)]
    none_of: Vec<String>,
}

pub fn default_scope() -> &'static str {
    Scope::default().name()
}

fn field_and_value(given: &str) -> Result<(String, String), &'static str> {
    given.split_once('=').map(|(field, value)| (field.trim().into(), value.into())).ok_or("write it as kind=claim")
}

fn pairs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, String)>, D::Error> {
    let given = BTreeMap::<String, Option<String>>::deserialize(deserializer)?;
    Ok(given.into_iter().filter_map(|(field, value)| Some((field, value?))).collect())
}

/// Reads one of an enum's names.
pub fn choice<T: DeserializeOwned>(argument: &str, name: &str) -> Result<T> {
    T::deserialize(name.into_deserializer())
        .map_err(|error: value::Error| Error::InvalidArgument { detail: format!("{argument}: {error}") })
}

impl Within {
    /// A request for all their passages, in all files unless a pattern was given.
    pub fn request(&self) -> Result<SearchRequest> {
        let mut fields = BTreeMap::new();
        for (field, value) in &self.fields {
            if fields.insert(choice("where", &field.to_lowercase())?, value.clone()).is_some() {
                return Err(Error::InvalidArgument { detail: format!("where 的 {field} 只能给一次") });
            }
        }
        Ok(SearchRequest {
            scope: self.scope_name().parse()?,
            file_pattern: self.file_pattern.clone().unwrap_or_default(),
            date_from: self.date_from.clone(),
            date_to: self.date_to.clone(),
            speaker: self.speaker.clone().filter(|name| !name.trim().is_empty()),
            fields,
            ..SearchRequest::default()
        })
    }

    pub fn scope_name(&self) -> &str {
        self.scope.as_deref().unwrap_or(default_scope())
    }
}

impl Matching {
    /// `usual` is the unit if none is given and there is no filter, which asks for passages.
    pub fn request(&self, usual: Unit) -> Result<SearchRequest> {
        let mut request = self.within.request()?;
        let Self { query, case_sensitive, whole_word, exact_forms, all_of, any_of, none_of, .. } = self;
        request.terms = Terms {
            query: query.clone(),
            mode: choice("mode", self.mode.as_deref().unwrap_or("regex"))?,
            case_sensitive: *case_sensitive,
            whole_word: *whole_word,
            exact_forms: *exact_forms,
            all_of: all_of.clone(),
            any_of: any_of.clone(),
            none_of: none_of.clone(),
        };
        request.unit = match &self.unit {
            Some(unit) => choice("unit", unit)?,
            None if request.has_filter() => Unit::Passage,
            None => usual,
        };
        if self.within.file_pattern.is_none() {
            request.file_pattern = request.scope.default_pattern().into();
        }
        request.check_has_question().map(|()| request)
    }
}
