//! The text in which many words are counted, with what is found out once so that each word's search does less.

use std::sync::Arc;

use crate::index::Snapshot;
use crate::query::Terms;
use crate::report::coverage::covered;
use crate::search::{Reach, Search, SearchRequest};
use crate::{Cancel, Result};

pub(super) struct Ground {
    /// Matches all of it, each thing once.
    pub text: Search,
    /// Whether any of it is a copy. If no passage has a twin that counts before it, no match of any word has one.
    has_copies: bool,
    /// The files in which the filters keep something, if those are few enough to be worth naming.
    files: Vec<String>,
}

impl Ground {
    pub fn of(snapshot: &Arc<Snapshot>, request: &SearchRequest, cancel: &Cancel) -> Result<Self> {
        let text = covered(snapshot, &SearchRequest { skip_copies: true, ..request.clone() }, cancel)?;
        // A word may be only in a file that is a copy as a whole, such as a raw chapter.
        let with_copies = covered(snapshot, &SearchRequest { skip_copies: false, ..request.clone() }, cancel)?;
        let files = match with_copies.counts().count() * 2 < with_copies.files_searched() {
            true => with_copies.counts().map(|(file, _)| snapshot.files()[file].path.clone()).collect(),
            false => request.files.clone(),
        };
        Ok(Self { has_copies: text.copies_skipped() > 0, text, files })
    }

    /// The request for these terms in it, as the user is to see it.
    pub fn request(&self, terms: Terms) -> SearchRequest {
        SearchRequest { terms, skip_copies: self.has_copies, ..self.text.request().clone() }
    }

    /// Has the matches of [`Self::request`].
    pub fn search(&self, terms: &Terms, cancel: &Cancel) -> Result<Search> {
        let request = SearchRequest { files: self.files.clone(), ..self.request(terms.clone()) };
        Search::run(self.text.snapshot(), &request, Reach::Scope, cancel)
    }
}
