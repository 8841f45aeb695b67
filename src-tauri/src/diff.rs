//! Commands that compare two text files.

use labsearch_core::Result;
use labsearch_core::reading::{self, DiffPage, DiffRequest};
use tauri::AppHandle;

use crate::jobs::job;
use crate::state::on_workspace;

#[tauri::command]
pub async fn diff_files(app: AppHandle, ticket: u64, request: DiffRequest) -> Result<DiffPage> {
    on_workspace(app, job("diff", ticket), move |snapshot, cancel| reading::diff(snapshot, &request, cancel)).await
}

#[tauri::command]
pub async fn counterparts(app: AppHandle, ticket: u64, path: String, typed: String) -> Result<Vec<String>> {
    on_workspace(app, job("counterparts", ticket), move |snapshot, cancel| {
        reading::counterparts(snapshot, &path, &typed, cancel)
    })
    .await
}
