//! Commands that open a workspace and look at its files.

use std::path::{Path, PathBuf};

use labsearch_core::index::{self, Index, Progress, ScopeFolders};
use labsearch_core::report::{self, Overview};
use labsearch_core::search::on_latest;
use labsearch_core::settings::Change;
use labsearch_core::workspace::{Browse, Entry, Preview, Scope, Workspace};
use labsearch_core::{Result, sample};
use serde::Serialize;
use tauri::{AppHandle, Manager};
use ts_rs::TS;

use crate::desktop::unexpected;
use crate::events::{self, Event};
use crate::state::off_thread;

#[derive(Serialize, TS)]
#[ts(export)]
pub struct OpenWorkspace {
    root: String,
    is_sample: bool,
}

/// Returns at once, and loads the workspace in the background.
#[tauri::command]
pub async fn open_workspace(app: AppHandle, ticket: u64, folder: String) -> Result<OpenWorkspace> {
    off_thread(app.clone(), move |state| {
        let cancel = state.begin("open", ticket);
        let folder = root_of(&state.offered(&folder)?);
        let root = state.offer(folder.clone());
        let workspace = Workspace::open(&folder, state.settings.read().settings.options(&root))?;
        let is_sample = folder.starts_with(sample_home(&app)?);

        cancel.check()?;
        let index = Index::open(workspace, index::Options::default());
        index.on_change(move || events::send(&app, Event::FilesChanged));
        state.settings.change(Change::Opened { workspace: root.clone() })?;
        state.switch_to(index, &cancel)?;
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
pub async fn overview(app: AppHandle, ticket: u64, scope: Scope, folder: Option<String>) -> Result<Overview> {
    off_thread(app, move |state| {
        let (cancel, index) = (state.begin("overview", ticket), state.index()?);
        on_latest(&index, &cancel, |snapshot, _| report::overview(snapshot, scope, folder.clone(), &cancel))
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

fn sample_home(app: &AppHandle) -> Result<PathBuf> {
    Ok(app.path().app_local_data_dir().map_err(unexpected)?.join("sample"))
}

/// One spelling for a folder however it was typed, since its settings are kept by it. A file stands for its folder.
fn root_of(path: &Path) -> PathBuf {
    // Only the disk knows where `..` leads. Other links stay as they are, so that a workspace keeps its name.
    let climbs = path.components().any(|part| part == std::path::Component::ParentDir) && !cfg!(windows);
    let absolute = if climbs { path.canonicalize() } else { std::path::absolute(path) };
    let mut root: PathBuf = absolute.as_deref().unwrap_or(path).components().collect();
    if root.is_file() {
        root.pop();
    }
    root
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_has_one_root_however_it_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let lab = root_of(&folder.path().join("..").join(folder.path().file_name().unwrap())).join("lab");
        std::fs::create_dir_all(lab.join("diary")).unwrap();
        std::fs::write(lab.join("notes.md"), "").unwrap();
        for rest in ["", ".", "diary/..", "notes.md"] {
            assert_eq!(root_of(&lab.join(rest)).as_os_str(), lab.as_os_str(), "{rest}");
        }
    }
}
