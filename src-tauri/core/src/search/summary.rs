//! The totals of a search, for every tab at once, and the files whose names match.

use serde::Serialize;
use ts_rs::TS;

use super::filter::Verdict;
use super::{LeftOut, Search};
use crate::formats::facts_of_file;
use crate::query::{Mode, Part};
use crate::workspace::{Scope, is_within};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Summary {
    /// The query as it was searched for.
    pub query: String,
    /// Several lines were pasted, and `query` is the first that is not blank.
    pub first_line_only: bool,
    pub read_as_regex: bool,
    /// In `auto`, the regex reading hit a limit, so the text reading stands alone.
    pub regex_dropped: bool,
    pub total: u64,
    pub files_matched: usize,
    pub files_searched: usize,
    pub skipped_total: usize,
    pub left_out: LeftOut,
    pub copies_skipped: u64,
    /// Documents that are still being read, and whose matches are not in the totals yet.
    pub documents_pending: usize,
    pub scopes: Vec<ScopeTotal>,
    /// The totals of the folders that were asked for, in their order.
    pub folders: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ScopeTotal {
    pub scope: Scope,
    pub total: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Names {
    pub total: usize,
    pub files: Vec<NameMatch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct NameMatch {
    pub path: String,
    /// The file's name, marked.
    pub parts: Vec<Part>,
}

impl Search {
    /// The totals of other scopes, and of `folders`, are complete only after a search of all tabs.
    pub fn summary(&self, folders: &[String]) -> Summary {
        let mut scopes = Scope::ALL.map(|scope| ScopeTotal { scope, total: 0 });
        let mut folder_totals = vec![0; folders.len()];
        for hit in &self.sweep.hits {
            let (file, count) = (&self.snapshot.files()[hit.file as usize], u64::from(hit.verdicts.kept));
            for scope in &mut scopes {
                scope.total += count * u64::from(file.scopes.has(scope.scope));
            }
            for (folder, total) in folders.iter().zip(&mut folder_totals) {
                *total += count * u64::from(is_within(&file.path, folder));
            }
        }
        let terms = &self.request.terms;
        let query = terms.mode.trim(&terms.query);
        Summary {
            query: query.into(),
            first_line_only: self.request.is_first_line_only(),
            read_as_regex: terms.mode == Mode::Regex || self.query().has_second_reading(),
            regex_dropped: self.query().regex_dropped(),
            total: self.total(),
            files_matched: self.files.len(),
            files_searched: self.files_searched(),
            skipped_total: self.skipped.len(),
            left_out: self.left_out,
            copies_skipped: self.copies_skipped,
            documents_pending: self.sweep.pending.len(),
            scopes: if self.sweep.other_tabs_unknown { Vec::new() } else { scopes.into() },
            folders: if self.sweep.other_tabs_unknown { Vec::new() } else { folder_totals },
        }
    }

    /// The first `limit` of the searched files whose names match.
    pub fn names(&self, limit: usize) -> Names {
        let (mut total, mut files) = (0, Vec::new());
        let (names, query) = (self.snapshot.names(), self.query());
        if query.is_empty() {
            return Names { total, files };
        }
        // A name that hits the backtracking limit ends the list, which is only an aside to the results.
        let _ = query.each_line(&names.text, &Default::default(), |line| {
            let number = names.file_at(line.start);
            let file = &self.snapshot.files()[number];
            if self.selection.has(number) && self.matcher.filter.verdict(&facts_of_file(file)) == Verdict::Kept {
                total += 1;
                files.extend((total <= limit).then(|| NameMatch {
                    path: file.path.clone(),
                    parts: query.mark(file.name(), &Default::default()).unwrap_or_default(),
                }));
            }
            Ok(())
        });
        Names { total, files }
    }
}
