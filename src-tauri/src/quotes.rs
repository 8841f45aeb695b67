//! Commands that keep, find, copy and exchange quotes. The page never names a file outside the workspace.

use labsearch_core::index::Index;
use labsearch_core::quotes::{Choice, Imported, QuoteEdit, QuoteFormat, QuoteWording, Shelf, Shown, Starred, Stars};
use labsearch_core::search::{on_fresh, on_latest};
use labsearch_core::{Cancel, Result};
use tauri::{AppHandle, Manager, Window};
use tauri_plugin_dialog::DialogExt;

use crate::desktop::unexpected;
use crate::jobs::job;
use crate::saving::{SavePrompt, save};
use crate::state::{AppState, off_thread};

fn shelf<'a>(state: &'a AppState, index: &'a Index) -> Shelf<'a> {
    state.quotes.of(index.workspace(), &state.settings.read().settings)
}

fn on_shelf<T>(state: &AppState, work: impl FnOnce(Shelf, &Index) -> Result<T>) -> Result<T> {
    let index = state.index()?;
    work(shelf(state, &index), &index)
}

#[tauri::command]
pub async fn stars(app: AppHandle) -> Result<Stars> {
    off_thread(app, |state| on_shelf(state, |shelf, _| Ok(shelf.stars()))).await
}

#[tauri::command]
pub async fn follow_quotes(app: AppHandle, ticket: u64) -> Result<()> {
    off_thread(app, move |state| {
        let cancel = state.begin("follow_quotes", ticket);
        on_shelf(state, |shelf, index| on_fresh(index, &cancel, |snapshot| shelf.follow(snapshot, &cancel)))
    })
    .await
}

#[tauri::command]
pub async fn keep_quote(app: AppHandle, starred: Starred) -> Result<Stars> {
    off_thread(app, move |state| {
        // The next click must not cancel this one.
        let cancel = Cancel::default();
        on_shelf(state, |shelf, index| on_latest(index, &cancel, |snapshot, _| shelf.keep(snapshot, &starred, &cancel)))
    })
    .await
}

#[tauri::command]
pub async fn edit_quotes(app: AppHandle, edit: QuoteEdit) -> Result<Stars> {
    off_thread(app, |state| on_shelf(state, |shelf, _| Ok(shelf.edit(edit)))).await
}

#[tauri::command]
pub async fn find_quotes(app: AppHandle, ticket: u64, choice: Choice, wording: QuoteWording) -> Result<Vec<Shown>> {
    off_thread(app, move |state| {
        on_shelf(state, |shelf, _| shelf.find(&choice, &wording, &state.begin("quotes", ticket)))
    })
    .await
}

#[tauri::command]
pub async fn quotes_text(app: AppHandle, choice: Choice, wording: QuoteWording) -> Result<String> {
    off_thread(app, move |state| on_shelf(state, |shelf, _| shelf.text(&choice, &wording, &Cancel::default()))).await
}

/// The file's name and the number of quotes in it, or `None` if the user dismissed the dialog.
#[tauri::command]
pub async fn export_quotes(
    window: Window,
    ticket: u64,
    prompt: SavePrompt,
    format: QuoteFormat,
    choice: Choice,
    wording: QuoteWording,
) -> Result<Option<(String, usize)>> {
    save(window, job("export_quotes", ticket), prompt, format.ending(), move |state, index, target, cancel| {
        Ok((target.name(), shelf(state, index).export(&choice, format, &wording, target, cancel)?))
    })
    .await
}

/// `None` if the user dismissed the dialog.
#[tauri::command]
pub async fn import_quotes(window: Window, title: String, kind: String) -> Result<Option<Imported>> {
    off_thread(window.app_handle().clone(), move |state| {
        let dialog = window.dialog().file().set_parent(&window).set_title(title);
        let Some(picked) = dialog.add_filter(kind, &[QuoteFormat::Json.ending()]).blocking_pick_file() else {
            return Ok(None);
        };
        on_shelf(state, |shelf, _| shelf.import(&picked.into_path().map_err(unexpected)?).map(Some))
    })
    .await
}
