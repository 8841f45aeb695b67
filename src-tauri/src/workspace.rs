//! Commands that open a workspace and look at its files.

use std::path::PathBuf;

use labsearch_core::formats::Preview;
use labsearch_core::index::{self, Index, Progress, ScopeFolders};
use labsearch_core::overview::{self, Overview};
use labsearch_core::store::root_of;
use labsearch_core::workspace::{Browse, Coverage, Entry, Scope};
use labsearch_core::{Result, sample};
use serde::Serialize;
use tauri::{AppHandle, Manager};
use ts_rs::TS;

use crate::desktop::unexpected;
use crate::events::{self, Event};
use crate::jobs::job;
use crate::state::{AppState, off_thread, on_workspace};

#[derive(Clone, Serialize, TS)]
#[ts(export)]
pub struct OpenWorkspace {
    root: String,
    is_sample: bool,
}

/// Opens the first workspace while the web view starts. If that fails or is slow, the page opens it as it does any other.
pub fn open_early(app: AppHandle) {
    std::thread::spawn(move || app.state::<AppState>().first_folder().map(|folder| open(&app, 0, &folder)));
}

/// Returns at once, and loads the workspace in the background.
#[tauri::command]
pub async fn open_workspace(app: AppHandle, ticket: u64, folder: String) -> Result<OpenWorkspace> {
    off_thread(app.clone(), move |_| open(&app, ticket, &folder)).await
}

fn open(app: &AppHandle, ticket: u64, folder: &str) -> Result<OpenWorkspace> {
    let state = app.state::<AppState>();
    let cancel = state.begin("open", ticket);
    let folder = root_of(&state.offered(folder)?);
    let root = state.offer(folder.clone());
    let workspace = state.settings.open(&folder)?;
    let is_sample = folder.starts_with(sample_home(app)?);

    cancel.check()?;
    let (index, app) =
        (Index::open(workspace, index::Options { cache: state.settings.cache(), ..Default::default() }), app.clone());
    index.on_change(move || events::send(&app, Event::FilesChanged));
    let described = OpenWorkspace { root, is_sample };
    state.switch_to(index, described.clone(), &cancel)?;
    state.meaning()?;
    tracing::info!(is_sample, "opened a workspace");
    Ok(described)
}

#[tauri::command]
pub async fn install_sample(app: AppHandle) -> Result<String> {
    off_thread(app.clone(), move |state| Ok(state.offer(sample::install(&sample_home(&app)?)?))).await
}

/// Fails if the workspace is gone or too large.
#[tauri::command]
pub async fn scopes(app: AppHandle, ticket: u64) -> Result<Vec<ScopeFolders>> {
    off_thread(app, move |state| Ok(state.index()?.snapshot(&state.begin("scopes", ticket))?.scopes())).await
}

/// The page asks just after `scopes`, so the files need no second comparison with the disk.
#[tauri::command]
pub async fn overview(
    app: AppHandle,
    ticket: u64,
    scope: Scope,
    folder: Option<String>,
    with_records: bool,
) -> Result<Overview> {
    on_workspace(app, job("overview", ticket), move |snapshot, cancel| {
        overview::overview(snapshot, scope, folder.clone(), with_records, cancel)
    })
    .await
}

#[tauri::command]
pub async fn progress(app: AppHandle) -> Result<Progress> {
    off_thread(app, |state| Ok(state.index()?.progress())).await
}

#[tauri::command]
pub async fn browse(app: AppHandle, ticket: u64, browse: Browse) -> Result<Vec<Entry>> {
    off_thread(app, move |state| state.index()?.workspace().browse(&browse, &state.begin("browse", ticket))).await
}

#[tauri::command]
pub async fn preview(app: AppHandle, path: String, encoding: String) -> Result<Preview> {
    off_thread(app, move |state| state.index()?.workspace().preview(&path, &encoding)).await
}

/// Those of the files that read well in the encoding.
#[tauri::command]
pub async fn fitting(app: AppHandle, ticket: u64, paths: Vec<String>, encoding: String) -> Result<Vec<String>> {
    off_thread(app, move |state| state.index()?.workspace().fitting(&paths, &encoding, &state.begin("fitting", ticket)))
        .await
}

#[tauri::command]
pub async fn coverage(app: AppHandle, ticket: u64) -> Result<Coverage> {
    off_thread(app, move |state| state.index()?.workspace().coverage(&state.begin("coverage", ticket))).await
}

fn sample_home(app: &AppHandle) -> Result<PathBuf> {
    Ok(app.path().app_local_data_dir().map_err(unexpected)?.join("sample"))
}
