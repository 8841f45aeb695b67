//! Commands that open a workspace and look at its files.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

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

#[derive(Serialize, TS)]
#[ts(export)]
pub struct OpenWorkspace {
    root: String,
    is_sample: bool,
}

/// The folder that the page is going to ask for first, if it could be opened.
pub type Early = JoinHandle<Option<(PathBuf, Index)>>;

/// The workspace is walked while the web view starts.
pub fn open_early(app: AppHandle) -> Early {
    std::thread::spawn(move || {
        let state = app.state::<AppState>();
        let folder = root_of(&state.offered(&state.first_folder()?).ok()?);
        open(&state, &folder).ok().map(|index| (folder, index))
    })
}

fn open(state: &AppState, folder: &Path) -> Result<Index> {
    let options = index::Options { cache: state.settings.cache(), ..Default::default() };
    Ok(Index::open(state.settings.open(folder)?, options))
}

/// Returns at once, and loads the workspace in the background.
#[tauri::command]
pub async fn open_workspace(app: AppHandle, ticket: u64, folder: String) -> Result<OpenWorkspace> {
    off_thread(app.clone(), move |state| {
        let cancel = state.begin("open", ticket);
        let folder = root_of(&state.offered(&folder)?);
        let root = state.offer(folder.clone());
        let early = state.early.lock().take();
        let early = early.and_then(|opening| opening.join().ok().flatten()).filter(|(early, _)| *early == folder);
        let index = early.map_or_else(|| open(state, &folder), |(_, index)| Ok(index))?;
        let is_sample = folder.starts_with(sample_home(&app)?);
        index.on_change(move || events::send(&app, Event::FilesChanged));
        state.switch_to(index, &cancel)?;
        state.meaning()?;
        tracing::info!(is_sample, "opened a workspace");
        Ok(OpenWorkspace { root, is_sample })
    })
    .await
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
