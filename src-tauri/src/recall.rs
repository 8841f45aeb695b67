//! Commands that rank by meaning, and that fetch, choose and pause the model.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use labsearch_core::Result;
use labsearch_core::index::Index;
use labsearch_core::reading::{RankedList, ranked_list};
use labsearch_core::recall::download::{self, Download, ModelSource};
use labsearch_core::recall::{self, Meaning, ModelProgress};
use labsearch_core::search::{SearchRequest, on_latest};
use labsearch_core::store::SettingsChange;
use parking_lot::Mutex;
use serde::Serialize;
use tauri::{AppHandle, Manager};
use ts_rs::TS;

use crate::desktop::unexpected;
use crate::state::{AppState, off_thread};

/// The model of the open workspace.
#[derive(Default)]
pub struct OpenModel(Mutex<Option<(Weak<Index>, Arc<Meaning>)>>);

impl AppState {
    /// Follows the open workspace and the settings, which another window may have changed.
    pub fn meaning(&self) -> Result<Arc<Meaning>> {
        let (mut open, index) = (self.model.0.lock(), self.index()?);
        let folder = self.settings.read().settings.model.map(PathBuf::from);
        let is_current = |(its, meaning): &&(Weak<Index>, Arc<Meaning>)| {
            its.as_ptr() == Arc::as_ptr(&index) && meaning.folder() == folder.as_deref()
        };
        if let Some((_, meaning)) = open.as_ref().filter(is_current) {
            return Ok(meaning.clone());
        }
        let meaning = Arc::new(Meaning::new(&index, folder.as_deref()));
        meaning.pause(open.as_ref().is_some_and(|(_, before)| before.progress().paused));
        *open = Some((Arc::downgrade(&index), meaning.clone()));
        Ok(meaning)
    }

    /// The same folder may have been mended, so it is always loaded afresh.
    fn choose_model(&self, folder: Option<&Path>) -> Result<()> {
        folder.map(Meaning::check).transpose()?;
        self.settings.change(SettingsChange::Model { folder: folder.map(|folder| folder.display().to_string()) })?;
        self.model.0.lock().take();
        self.meaning().ok().filter(|_| folder.is_some()).map_or(Ok(()), |meaning| meaning.start())
    }
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct ModelStatus {
    /// Of the chosen model.
    folder: Option<String>,
    progress: ModelProgress,
    /// Of the default model.
    bytes: u64,
    downloaded: u64,
}

#[tauri::command]
pub async fn ranked(
    app: AppHandle,
    ticket: u64,
    request: SearchRequest,
    others: bool,
    limit: usize,
) -> Result<RankedList> {
    off_thread(app, move |state| {
        let (cancel, index, _model) = (state.begin("ranked", ticket), state.index()?, state.meaning()?);
        on_latest(&index, &cancel, |snapshot, _| ranked_list(snapshot, &request, others, limit, &cancel))
    })
    .await
}

#[tauri::command]
pub async fn model_status(app: AppHandle) -> Result<ModelStatus> {
    off_thread(app.clone(), move |state| {
        let download = Download::of_default_model(ModelSource::HuggingFace);
        Ok(ModelStatus {
            folder: state.settings.read().settings.model,
            progress: state.meaning().map(|meaning| meaning.progress()).unwrap_or_default(),
            bytes: download.bytes(),
            downloaded: download.bytes_in(&default_folder(&app)?),
        })
    })
    .await
}

/// What is already there and whole is not asked for again, so this also turns a downloaded model back on.
#[tauri::command]
pub async fn download_model(app: AppHandle, ticket: u64, source: ModelSource) -> Result<()> {
    off_thread(app.clone(), move |state| {
        let folder = default_folder(&app)?;
        Download::of_default_model(source).to(&folder, &state.begin("download", ticket))?;
        state.choose_model(Some(&folder))
    })
    .await
}

/// `None` turns the model off, and removes the open workspace's vectors.
#[tauri::command]
pub async fn choose_model(app: AppHandle, folder: Option<String>) -> Result<()> {
    off_thread(app, move |state| {
        let folder = folder.map(|name| state.offered(&name)).transpose()?;
        state.choose_model(folder.as_deref())?;
        state.index().iter().filter(|_| folder.is_none()).for_each(|index| recall::forget(index));
        Ok(())
    })
    .await
}

#[tauri::command]
pub async fn delete_download(app: AppHandle) -> Result<()> {
    off_thread(app.clone(), move |_| download::delete(&default_folder(&app)?)).await
}

#[tauri::command]
pub async fn pause_model(app: AppHandle, paused: bool) -> Result<()> {
    off_thread(app, move |state| state.meaning().map(|meaning| meaning.pause(paused))).await
}

fn default_folder(app: &AppHandle) -> Result<PathBuf> {
    Ok(app.path().app_local_data_dir().map_err(unexpected)?.join("models").join(download::NAME))
}
