//! Commands that read and change the settings.

use std::collections::BTreeMap;

use labsearch_core::Result;
use labsearch_core::formats::document_endings;
use labsearch_core::store::{SettingsChange, Stored};
use labsearch_core::workspace::{ENCODINGS, List};
use serde::Serialize;
use tauri::AppHandle;
use ts_rs::TS;

use crate::state::off_thread;
use crate::workspace::OpenWorkspace;

/// All that the page needs before it draws anything.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct Launch {
    stored: Stored,
    /// The folder to open: the one on the command line, or else the last one.
    folder: Option<String>,
    /// If one is open already, the page need not ask.
    opened: Option<OpenWorkspace>,
    built_in: BTreeMap<List, &'static [&'static str]>,
    encodings: Vec<&'static str>,
    document_endings: Vec<&'static str>,
}

#[tauri::command]
pub async fn launch(app: AppHandle) -> Result<Launch> {
    off_thread(app, |state| {
        // Opening changes the settings, so they are read after this.
        let opened = state.workspace();
        let (stored, folder) = (state.settings.read(), state.first_folder());
        let built_in = List::ALL.map(|list| (list, list.built_in())).into();
        Ok(Launch {
            stored,
            folder,
            opened,
            built_in,
            encodings: ENCODINGS.into(),
            document_endings: document_endings(),
        })
    })
    .await
}

#[tauri::command]
pub async fn read_settings(app: AppHandle) -> Result<Stored> {
    off_thread(app, |state| Ok(state.settings.read())).await
}

#[tauri::command]
pub async fn change_settings(app: AppHandle, change: SettingsChange) -> Result<Stored> {
    off_thread(app, |state| {
        // This would let the page read a folder of its own choosing.
        if let SettingsChange::MemoryBench { folder: Some(folder), .. } = &change {
            state.offered(folder)?;
        }
        state.settings.change(change)
    })
    .await
}

#[tauri::command]
pub async fn cache_size(app: AppHandle) -> Result<u64> {
    off_thread(app, |state| Ok(state.settings.cache_size())).await
}

#[tauri::command]
pub async fn clear_cache(app: AppHandle) -> Result<()> {
    off_thread(app, |state| state.settings.clear_cache()).await
}
