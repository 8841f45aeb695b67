//! A ranking as the command line and the tool calls give it.

use schemars::JsonSchema;
use serde::Serialize;

use super::{MOST_RANKED, rank};
use crate::index::Index;
use crate::search::{LeftOut, PAGE, SearchRequest, SearchResult, on_fresh};
use crate::workspace::Skipped;
use crate::{Cancel, Error, Result};

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Recalled {
    pub query: String,
    pub scope: String,
    /// Best first, each text once
    pub results: Vec<SearchResult>,
    /// Even the best results have little to do with the query
    pub weak: bool,
    /// The name of the model's folder
    pub model: Option<String>,
    /// The passages that the model has yet to read
    pub pending: u64,
    pub files_searched: usize,
    pub skipped: Vec<Skipped>,
    pub skipped_total: usize,
    /// The passages that were not ranked
    pub left_out: LeftOut,
    #[serde(skip)]
    pub unfitting_pattern: Option<String>,
}

/// A model that cannot be used is an error here, since nobody would see a warning.
pub fn recalled(
    index: &Index,
    request: &SearchRequest,
    limit: usize,
    context: usize,
    cancel: &Cancel,
) -> Result<Recalled> {
    if !(1..=MOST_RANKED).contains(&limit) {
        return Err(Error::InvalidArgument { detail: format!("limit 必须在 1 到 {MOST_RANKED} 之间") });
    }
    on_fresh(index, cancel, |snapshot| {
        let ranking = rank(snapshot, request, limit, cancel)?;
        ranking.model_error.clone().map_or(Ok(()), Err)?;
        let (among, mut results) = (&ranking.among, Vec::new());
        let addresses: Vec<_> = ranking.found.iter().map(|close| close.address).collect();
        among.each_at(&addresses, context, cancel, |found| {
            results.push(SearchResult::of(&found, None, cancel)?);
            Ok(())
        })?;
        let fits_nothing = among.files_searched() + among.skipped().len() == 0 && !request.file_pattern.is_empty();
        Ok(Recalled {
            query: request.terms.query.clone(),
            scope: request.scope.name().into(),
            results,
            weak: ranking.is_weak(),
            model: ranking.model.clone(),
            pending: ranking.pending,
            files_searched: among.files_searched(),
            skipped: among.skipped().iter().take(PAGE).cloned().collect(),
            skipped_total: among.skipped().len(),
            left_out: among.left_out(),
            unfitting_pattern: fits_nothing.then(|| request.file_pattern.clone()),
        })
    })
}
