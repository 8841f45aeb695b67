//! Why a search found nothing, and what would find something.

use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

use super::{LeftOut, Reach, Search, SearchRequest};
use crate::passage::Unit;
use crate::query::{Mode, Terms, has_regex_sign};
use crate::workspace::Scope;
use crate::{Cancel, Error, Result};

/// How long an answer may wait for its advice.
const MOMENT: Duration = Duration::from_millis(250);
/// Advice reads the other unit only if that takes reading no more than this.
const FEW_FILES: usize = 400;
const FEW_BYTES: u64 = 16 << 20;

/// What a caller that cannot ask again is told with an answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    pub first_line_only: bool,
    pub regex_dropped: bool,
    pub left_out: LeftOut,
    /// The pattern, if no file fits it.
    pub unfitting_pattern: Option<String>,
    pub ways_out: Vec<WayOut>,
    /// There is no match, and this unit would have taken too long to try.
    pub untried_unit: Option<Unit>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Explanation {
    pub no_file_fits_pattern: bool,
    pub ways_out: Vec<WayOut>,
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
    /// Without the filters by date, speaker and field.
    WithoutFilters,
    /// Raw lines for passages, or the reverse.
    OtherUnit,
    /// Everywhere, in all files, without filters, and perhaps with looser terms too.
    Everywhere,
}

impl Search {
    pub fn explain(&self, cancel: &Cancel) -> Result<Explanation> {
        let mut ways_out = Vec::new();
        self.ways_out(true, cancel, &mut ways_out)?;
        Ok(Explanation { no_file_fits_pattern: self.no_file_fits_pattern(), ways_out })
    }

    pub fn advice(&self, cancel: &Cancel) -> Advice {
        let mut advice = Advice {
            first_line_only: self.request.is_first_line_only(),
            regex_dropped: self.query().regex_dropped(),
            left_out: self.left_out,
            ..Advice::default()
        };
        if self.total() == 0 {
            advice.unfitting_pattern = self.no_file_fits_pattern().then(|| self.request.file_pattern.clone());
            let other = in_other_unit(&self.request).filter(|other| {
                let selection = self.snapshot.select(&other.extent());
                selection.is_ok_and(|selection| !self.snapshot.reads_at_most(&selection, FEW_FILES, FEW_BYTES))
            });
            advice.untried_unit = other.map(|other| other.unit);
            // Running out of time only leaves the advice shorter.
            let _ = self.ways_out(advice.untried_unit.is_none(), &cancel.within(MOMENT), &mut advice.ways_out);
        }
        advice
    }

    fn no_file_fits_pattern(&self) -> bool {
        self.selection.fitting == 0 && !matches!(self.request.file_pattern.trim(), "" | "*")
    }

    /// Adds each to `found` as it is counted, so those found before a cancellation are kept.
    fn ways_out(&self, with_other_unit: bool, cancel: &Cancel, found: &mut Vec<WayOut>) -> Result<()> {
        let all_files =
            self.snapshot.select(&self.request.extent().with_all_files())?.fitting == self.selection.fitting;
        for (change, request) in nearby(&self.request, all_files) {
            let is_needless = change == Change::Everywhere && !found.is_empty();
            if is_needless || (request.unit != self.request.unit && !with_other_unit) {
                continue;
            }
            let search = match Search::aside(&self.snapshot, &request, Reach::Scope, cancel) {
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
    let any_scope =
        |other: &mut SearchRequest| (other.scope, other.folder, other.files) = (Scope::Workspace, None, Vec::new());
    let any_file = |other: &mut SearchRequest| other.file_pattern.retain(|_| all_files);
    let no_filters = |other: &mut SearchRequest| *other = other.clone().without_filters();

    add(Change::AllFiles, &any_file);
    add(Change::OtherScope, &any_scope);
    if !query.trim().is_empty() {
        add(Change::WithoutFilters, &no_filters);
    }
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
    if let Some(in_other_unit) = in_other_unit(request) {
        add(Change::OtherUnit, &|other| other.clone_from(&in_other_unit));
    }

    // The words may be in another tab, and apart or written otherwise there too.
    let looser = nearby.iter().filter(|(_, other)| other.terms != request.terms || other.unit != request.unit);
    let looser: Vec<SearchRequest> = [request].into_iter().chain(looser.map(|(_, other)| other)).cloned().collect();
    for mut other in looser.into_iter().filter(|_| !query.trim().is_empty()) {
        any_scope(&mut other);
        no_filters(&mut other);
        other.file_pattern.retain(|_| all_files && request.file_pattern.trim() == "*");
        if other != *request && nearby.iter().all(|(_, known)| *known != other) {
            nearby.push((Change::Everywhere, other));
        }
    }
    nearby
}

/// Raw lines cannot answer a request for a speaker or a field.
fn in_other_unit(request: &SearchRequest) -> Option<SearchRequest> {
    let unit = if request.unit == Unit::Line { Unit::Passage } else { Unit::Line };
    let can_be_asked = request.speaker.is_none() && request.fields.is_empty() && request.left_out.is_none();
    (can_be_asked && !request.terms.query.trim().is_empty()).then(|| SearchRequest { unit, ..request.clone() })
}
