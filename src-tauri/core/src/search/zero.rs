//! Why a search found nothing, and what would find something.

use serde::Serialize;
use ts_rs::TS;

use super::{CloseLine, Reach, Search, SearchRequest};
use crate::query::{Mode, Terms, has_regex_sign};
use crate::workspace::Scope;
use crate::{Cancel, Error, Result};

const CLOSEST_LINES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Explanation {
    pub no_file_fits_pattern: bool,
    pub ways_out: Vec<WayOut>,
    /// Lines that share character pairs with the query, best first. Not sought if a way out finds some in this place.
    pub closest: Vec<CloseLine>,
}

/// A nearby search that has matches.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct WayOut {
    pub change: Change,
    pub total: u64,
    pub request: SearchRequest,
}

/// How a way out differs from the search that found nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Change {
    /// The scope is that of the way out's request.
    OtherScope,
    AllFiles,
    WordsApart,
    AsRegex,
    AsText,
    /// Without match case, whole word and exact characters.
    LooserMatching,
    WithoutConditions,
    /// Without the date and speaker filters.
    WithoutFilters,
    /// Everywhere, in all files, without filters.
    Everywhere,
}

impl Search {
    pub fn explain(&self, cancel: &Cancel) -> Result<Explanation> {
        let mut ways_out = Vec::new();
        self.ways_out(cancel, &mut ways_out)?;
        // A claim's words are found among the memories, but whoever asks the chapters wants the line that it came from.
        let only_elsewhere = ways_out.iter().all(|way| way.request.terms == self.request.terms);
        let closest = if only_elsewhere { self.closest(CLOSEST_LINES, cancel)? } else { Vec::new() };
        Ok(Explanation { no_file_fits_pattern: self.no_file_fits_pattern(), ways_out, closest })
    }

    pub(super) fn no_file_fits_pattern(&self) -> bool {
        self.selection.fitting == 0 && !matches!(self.request.file_pattern.trim(), "" | "*")
    }

    /// Adds each to `found` as it is counted, so those found before a cancellation are kept.
    pub(super) fn ways_out(&self, cancel: &Cancel, found: &mut Vec<WayOut>) -> Result<()> {
        let all_files = self.snapshot.select(&self.request.place().with_all_files())?.fitting == self.selection.fitting;
        for (change, request) in nearby(&self.request, all_files) {
            if change == Change::Everywhere && !found.is_empty() {
                continue;
            }
            let search = match Search::run(&self.snapshot, &request, Reach::Scope, cancel) {
                Ok(search) if search.total() > 0 => search,
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                // Not every query is also a regex.
                _ => continue,
            };
            let mut add = |total, request| found.push(WayOut { change, total, request });
            if change == Change::OtherScope {
                let scopes = search.summary(&[]).scopes;
                let narrow = scopes.iter().filter(|other| other.total > 0 && other.scope > Scope::MemoryBench);
                narrow.for_each(|other| add(other.total, SearchRequest { scope: other.scope, ..request.clone() }));
            }
            add(search.total(), request);
        }
        Ok(())
    }
}

/// The searches that differ from `request` in one way, the likeliest first.
fn nearby(request: &SearchRequest, all_files: bool) -> Vec<(Change, SearchRequest)> {
    let mut nearby: Vec<(Change, SearchRequest)> = Vec::new();
    let mut add = |change, edit: &dyn Fn(&mut SearchRequest)| {
        let mut other = request.clone();
        edit(&mut other);
        if other != *request && nearby.iter().all(|(_, known)| *known != other) {
            nearby.push((change, other));
        }
    };
    let Terms { query, mode, .. } = &request.terms;
    let any_scope = |other: &mut SearchRequest| (other.scope, other.folder) = (Scope::Workspace, None);
    let any_file = |other: &mut SearchRequest| other.file_pattern.retain(|_| all_files);
    let no_filters = |other: &mut SearchRequest| (other.date_from, other.date_to, other.speaker) = (None, None, None);

    add(Change::AllFiles, &any_file);
    add(Change::OtherScope, &any_scope);
    add(Change::WithoutFilters, &no_filters);
    let plain = *mode != Mode::Regex || !query.contains(['\\', '[', '(', '{', '|', '*', '+']);
    let separates = |character: char| character.is_whitespace() || ",，、;；".contains(character);
    let words: Vec<&str> = mode.trim(query).split(separates).filter(|word| !word.is_empty()).collect();
    if let ([first, rest @ ..], true) = (&words[..], plain && (2..=8).contains(&words.len())) {
        add(Change::WordsApart, &|other| {
            other.terms.query = (*first).into();
            other.terms.all_of.extend(rest.iter().map(|&word| word.into()));
        });
    }
    let could_be_regex = query.contains(['\\', '.', '[', '(', '{', '|', '*', '+', '?', '^', '$']);
    match (mode, has_regex_sign(query)) {
        (Mode::Regex, false) if could_be_regex => add(Change::AsText, &|other| other.terms.mode = Mode::Text),
        // A bare `[PROBE]` or `好?` read as a regex finds far more than anyone meant.
        (Mode::Text, true) => add(Change::AsRegex, &|other| other.terms.mode = Mode::Regex),
        (Mode::Auto | Mode::Text, false) if could_be_regex && !query.trim().starts_with('[') => {
            add(Change::AsRegex, &|other| other.terms.mode = Mode::Regex);
        }
        _ => {}
    }
    add(Change::LooserMatching, &|other| {
        (other.terms.case_sensitive, other.terms.whole_word, other.terms.exact_forms) = (false, false, false);
    });
    add(Change::WithoutConditions, &|other| (other.terms.all_of, other.terms.none_of) = (Vec::new(), Vec::new()));
    add(Change::Everywhere, &|other| {
        any_scope(other);
        no_filters(other);
        other.file_pattern.retain(|_| all_files && request.file_pattern.trim() == "*");
    });
    nearby
}
