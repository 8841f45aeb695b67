//! Commands that search, and that tell more about a search's answer.

use std::sync::Arc;

use labsearch_core::index::{Index, Snapshot};
use labsearch_core::reading::{self, KnownMatch, ResultGroup, Voices, first_groups, result_groups, result_positions};
use labsearch_core::search::{Explanation, Names, Reach, Search, SearchRequest, Sort, Summary, on_fresh, on_latest};
use labsearch_core::workspace::Skipped;
use labsearch_core::{Cancel, Result};
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, State};
use ts_rs::TS;

use crate::jobs::job;
use crate::state::{AppState, off_thread, on_workspace};

const NAMES_SHOWN: usize = 40;

/// A search, and how the page wants to show it.
#[derive(Deserialize, TS)]
#[ts(export)]
pub struct Ask {
    /// The search's ticket, which becomes its answer's id.
    id: u64,
    /// The id of the answer on screen.
    shown: Option<u64>,
    request: SearchRequest,
    /// The user's own tabs, which need totals too.
    folders: Vec<String>,
    sort: Sort,
    context_lines: usize,
    /// How many rows fill the pane. The page asks for more once it has drawn those.
    rows: u64,
}

/// All that the page draws after a keystroke, in one reply.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct Answer {
    id: u64,
    /// If not, the files have yet to be compared with the disk, and the page must ask to `confirm`.
    confirmed: bool,
    summary: Summary,
    names: Names,
    /// The first matches.
    groups: Vec<ResultGroup>,
}

#[tauri::command]
pub async fn search(app: AppHandle, ask: Ask) -> Result<Answer> {
    off_thread(app, move |state| {
        let cancel = state.begin("search", ask.id);
        let index = state.index()?;
        on_latest(&index, &cancel, |snapshot, fresh| answer(state, &index, snapshot, &ask, fresh, &cancel))
    })
    .await
}

/// A new answer, or `None` if no file has changed since the one that is shown. Unless that is `just_read`, a file that
/// the index does not hold may have.
#[tauri::command]
pub async fn confirm(app: AppHandle, ask: Ask, just_read: bool) -> Result<Option<Answer>> {
    off_thread(app, move |state| {
        let cancel = state.begin("confirm", ask.id);
        let index = state.index()?;
        let now = index.snapshot(&cancel)?;
        match ask.shown.and_then(|id| state.search(id).ok()) {
            Some(shown) if Arc::ptr_eq(shown.snapshot(), &now) && (just_read || !now.has_loose_files()) => Ok(None),
            _ => on_fresh(&index, &cancel, |snapshot| answer(state, &index, snapshot, &ask, true, &cancel)).map(Some),
        }
    })
    .await
}

/// The matches in each of these ranges of positions.
#[tauri::command]
pub async fn more_results(
    app: AppHandle,
    ticket: u64,
    id: u64,
    sort: Sort,
    ranges: Vec<(u64, u64)>,
    context: usize,
) -> Result<Vec<ResultGroup>> {
    off_thread(app, move |state| {
        let (search, cancel) = (state.search(id)?, state.begin("results", ticket));
        let mut groups = Vec::new();
        for (from, to) in ranges {
            groups.extend(result_groups(&search, sort, from..to, context, &cancel)?);
        }
        Ok(groups)
    })
    .await
}

#[tauri::command]
pub async fn locate(
    app: AppHandle,
    ticket: u64,
    id: u64,
    sort: Sort,
    known: Vec<KnownMatch>,
) -> Result<Vec<Option<u64>>> {
    off_thread(app, move |state| result_positions(&*state.search(id)?, sort, &known, &state.begin("results", ticket)))
        .await
}

#[tauri::command]
pub async fn voices(app: AppHandle, ticket: u64) -> Result<Voices> {
    on_workspace(app, job("voices", ticket), reading::voices).await
}

#[tauri::command]
pub async fn explain(app: AppHandle, ticket: u64, id: u64) -> Result<Explanation> {
    off_thread(app, move |state| state.search(id)?.explain(&state.begin("explain", ticket))).await
}

#[tauri::command]
pub async fn skipped(app: AppHandle, id: u64) -> Result<Vec<Skipped>> {
    off_thread(app, move |state| Ok(state.search(id)?.skipped().to_vec())).await
}

#[tauri::command]
pub fn cancel(state: State<AppState>, job: &str, ticket: u64) {
    state.begin(job, ticket).cancel();
}

fn answer(
    state: &AppState,
    index: &Arc<Index>,
    snapshot: &Arc<Snapshot>,
    ask: &Ask,
    confirmed: bool,
    cancel: &Cancel,
) -> Result<Answer> {
    let search = Search::run(snapshot, &ask.request, Reach::AllTabs, cancel)?;
    let groups = first_groups(&search, ask.sort, ask.rows, ask.context_lines, cancel)?;
    let answer = Answer {
        id: ask.id,
        confirmed,
        summary: search.summary(&ask.folders),
        names: search.names(NAMES_SHOWN),
        groups,
    };
    state.keep(index, ask.id, Arc::new(search), ask.shown)?;
    Ok(answer)
}
