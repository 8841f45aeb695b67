//! Commands that compare two text files.

use labsearch_core::Result;
use labsearch_core::reading::{self, DiffPage, DiffRequest};
use labsearch_core::search::on_latest;
use tauri::AppHandle;

use crate::state::off_thread;

#[tauri::command]
pub async fn diff_files(app: AppHandle, ticket: u64, request: DiffRequest) -> Result<DiffPage> {
    off_thread(app, move |state| {
        let cancel = state.begin("diff", ticket);
        on_latest(&*state.index()?, &cancel, |snapshot, _| reading::diff(snapshot, &request, &cancel))
    })
    .await
}

#[tauri::command]
pub async fn counterparts(app: AppHandle, ticket: u64, path: String, typed: String) -> Result<Vec<String>> {
    off_thread(app, move |state| {
        let cancel = state.begin("counterparts", ticket);
        on_latest(&*state.index()?, &cancel, |snapshot, _| reading::counterparts(snapshot, &path, &typed, &cancel))
    })
    .await
}
