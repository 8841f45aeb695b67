//! Commands for the result list and the reader.

use labsearch_core::reading::{
    self, Calendar, Document, Drawn, Page, PageRequest, Reading, ResultGroup, Spot, Target, Trail,
};
use labsearch_core::search::{Sort, on_latest};
use labsearch_core::{Cancel, Result};
use tauri::AppHandle;

use crate::state::{AppState, off_thread};

#[tauri::command]
pub async fn more_results(
    app: AppHandle,
    ticket: u64,
    id: u64,
    sort: Sort,
    range: (u64, u64),
    context: usize,
) -> Result<Vec<ResultGroup>> {
    off_thread(app, move |state| {
        reading::result_groups(&*state.search(id)?, sort, range.0..range.1, context, &state.begin("results", ticket))
    })
    .await
}

#[tauri::command]
pub async fn line_text(app: AppHandle, id: Option<u64>, path: String, line: usize) -> Result<String> {
    off_thread(app, move |state| match id {
        Some(id) => reading::line_text(state.search(id)?.snapshot(), &path, line),
        None => {
            on_latest(&*state.index()?, &Cancel::default(), |snapshot, _| reading::line_text(snapshot, &path, line))
        }
    })
    .await
}

/// `id` is the answer on screen, whose matches are marked.
#[tauri::command]
pub async fn read_page(
    app: AppHandle,
    ticket: u64,
    id: Option<u64>,
    reading: Reading,
    request: PageRequest,
) -> Result<Page> {
    off_thread(app, move |state| {
        in_document(state, id, &reading, &state.begin("page", ticket), |document| document.page(&request))
    })
    .await
}

#[tauri::command]
pub async fn step(
    app: AppHandle,
    id: Option<u64>,
    reading: Reading,
    from: Spot,
    forward: bool,
) -> Result<Option<Spot>> {
    off_thread(app, move |state| {
        in_document(state, id, &reading, &Cancel::default(), |document| document.step(from, forward))
    })
    .await
}

#[tauri::command]
pub async fn calendar(app: AppHandle, path: String, day: String) -> Result<Calendar> {
    off_thread(app, move |state| {
        on_latest(&*state.index()?, &Cancel::default(), |snapshot, _| reading::calendar(snapshot, &path, &day))
    })
    .await
}

#[tauri::command]
pub async fn follow_link(app: AppHandle, from: String, name: String, heading: String) -> Result<Option<Target>> {
    off_thread(app, move |state| {
        on_latest(&*state.index()?, &Cancel::default(), |snapshot, _| {
            Ok(reading::follow(snapshot, &from, &name, &heading))
        })
    })
    .await
}

#[tauri::command]
pub async fn trace(app: AppHandle, path: String, line: usize) -> Result<Vec<Trail>> {
    let cancel = Cancel::default();
    off_thread(app, move |state| {
        on_latest(&*state.index()?, &cancel, |snapshot, _| reading::trace(snapshot, &path, line, &cancel))
    })
    .await
}

#[tauri::command]
pub async fn drawn_from(app: AppHandle, ticket: u64, source_id: String) -> Result<Drawn> {
    off_thread(app, move |state| {
        let cancel = state.begin("drawn", ticket);
        on_latest(&*state.index()?, &cancel, |snapshot, _| reading::drawn_from(snapshot, &source_id, &cancel))
    })
    .await
}

/// With an answer on screen, the file is read as that answer's search saw it, so that the two agree.
fn in_document<T>(
    state: &AppState,
    id: Option<u64>,
    reading: &Reading,
    cancel: &Cancel,
    work: impl Fn(&Document) -> Result<T>,
) -> Result<T> {
    let search = id.map(|id| state.search(id)).transpose()?;
    match search.filter(|search| search.snapshot().position(&reading.path).is_some()) {
        Some(search) => work(&Document::open(search.snapshot(), Some(&search), reading, cancel)?),
        None => {
            on_latest(&*state.index()?, cancel, |snapshot, _| work(&Document::open(snapshot, None, reading, cancel)?))
        }
    }
}
