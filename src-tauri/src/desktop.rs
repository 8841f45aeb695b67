//! Commands that reach the rest of the desktop: the folder dialog, the clipboard, the file manager and a document's program.

use std::fmt::Display;

use labsearch_core::{Error, Result, formats};
use tauri::{AppHandle, Manager, Window};
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_dialog::DialogExt;

use crate::log;
use crate::state::off_thread;

const DIAGNOSTIC_LOG_LINES: usize = 100;

/// `None` if the user dismissed the dialog.
#[tauri::command]
pub async fn choose_folder(app: AppHandle, window: Window, title: String) -> Result<Option<String>> {
    off_thread(app, move |state| {
        let picked = window.dialog().file().set_parent(&window).set_title(title).blocking_pick_folder();
        picked.map(|folder| Ok(state.offer(folder.into_path().map_err(unexpected)?))).transpose()
    })
    .await
}

#[tauri::command]
pub async fn copy_text(app: AppHandle, text: String) -> Result<()> {
    off_thread(app.clone(), move |_| copy(&app, text)).await
}

#[tauri::command]
pub async fn copy_path(app: AppHandle, path: String) -> Result<()> {
    off_thread(app.clone(), move |state| copy(&app, state.index()?.workspace().locate(&path)?.display())).await
}

#[tauri::command]
pub async fn reveal(app: AppHandle, path: String) -> Result<()> {
    off_thread(app, move |state| {
        tauri_plugin_opener::reveal_item_in_dir(state.index()?.workspace().locate(&path)?).map_err(unexpected)
    })
    .await
}

#[tauri::command]
pub async fn open_document(app: AppHandle, path: String) -> Result<()> {
    off_thread(app, move |state| {
        let document = formats::locate_document(state.index()?.workspace(), &path)?;
        tauri_plugin_opener::open_path(document, None::<&str>).map_err(unexpected)
    })
    .await
}

/// Copies versions, counts and the end of the log: nothing of the user's files or searches.
#[tauri::command]
pub async fn copy_diagnostics(app: AppHandle) -> Result<()> {
    off_thread(app.clone(), move |state| {
        let stored = state.settings.read();
        let mut lines = vec![
            format!("Lab Search {}", env!("CARGO_PKG_VERSION")),
            format!("System: {} {}", std::env::consts::OS, std::env::consts::ARCH),
            format!("Web view: {}", tauri::webview_version().unwrap_or_default()),
            format!("Workspace: {:?}", state.index().ok().map(|index| index.progress())),
            format!("Own rules: {}", stored.settings.rules != Default::default()),
            format!("Trouble with the settings: {}", stored.trouble.is_some()),
            String::new(),
        ];
        lines.extend(log::tail(&app.path().app_log_dir().map_err(unexpected)?, DIAGNOSTIC_LOG_LINES));
        copy(&app, lines.join("\n"))
    })
    .await
}

fn copy(app: &AppHandle, text: impl Display) -> Result<()> {
    app.clipboard().write_text(text.to_string()).map_err(unexpected)
}

pub fn unexpected(error: impl Display) -> Error {
    Error::Unexpected { detail: error.to_string() }
}
