//! Commands that count a search's matches, and that save them where the user says. The page never names a path.

use std::path::{Path, PathBuf};

use labsearch_core::Result;
use labsearch_core::index::Index;
use labsearch_core::report::{
    self, Analysis, Export, Exported, Format, Group, Overwrite, Question, Table, Timeline, Unit,
};
use labsearch_core::search::{Reach, Search, SearchRequest, on_fresh};
use serde::{Deserialize, Serialize};
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, Window};
use tauri_plugin_dialog::DialogExt;
use ts_rs::TS;

use crate::desktop::unexpected;
use crate::state::off_thread;

/// More than any breakdown by time has. An exported table has them all.
const ROWS_SENT: usize = 4000;

/// The words of the save dialog.
#[derive(Deserialize, TS)]
#[ts(export)]
pub struct SavePrompt {
    title: String,
    /// What the kind of file is called.
    kind: String,
    /// Words to make the suggested name of.
    about: String,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct SavedMatches {
    name: String,
    exported: Exported,
}

#[tauri::command]
pub async fn timeline(app: AppHandle, ticket: u64, id: u64, unit: Option<Unit>) -> Result<Timeline> {
    off_thread(app, move |state| report::timeline(&*state.search(id)?, unit, &state.begin("timeline", ticket))).await
}

#[tauri::command]
pub async fn analyse(app: AppHandle, ticket: u64, question: Question) -> Result<Analysis> {
    off_thread(app, move |state| {
        let cancel = state.begin("analysis", ticket);
        Ok(on_fresh(&*state.index()?, &cancel, |snapshot| question.answer(snapshot, &cancel))?.keep_first(ROWS_SENT))
    })
    .await
}

#[tauri::command]
pub async fn bar_search(
    app: AppHandle,
    ticket: u64,
    question: Question,
    term: usize,
    group: Group,
) -> Result<SearchRequest> {
    off_thread(app, move |state| {
        let cancel = state.begin("bar", ticket);
        on_fresh(&*state.index()?, &cancel, |snapshot| question.matches(snapshot, term, &group, &cancel))
    })
    .await
}

/// Like the other exports, `None` if the user dismissed the dialog. `progress` is told each new percentage.
#[tauri::command]
pub async fn export_matches(
    window: Window,
    ticket: u64,
    prompt: SavePrompt,
    format: Format,
    request: SearchRequest,
    how: Export,
    progress: Channel<u64>,
) -> Result<Option<SavedMatches>> {
    off_thread(window.app_handle().clone(), move |state| {
        let (cancel, index) = (state.begin("export", ticket), state.index()?);
        let Some((target, overwrite)) = choose_target(&window, &index, &prompt, format.ending())? else {
            return Ok(None);
        };
        let mut told = None;
        let mut tell = |percent| {
            if told.replace(percent) != Some(percent) {
                let _ = progress.send(percent);
            }
        };
        tell(0);
        let exported = on_fresh(&index, &cancel, |snapshot| {
            let search = Search::run(snapshot, &request, Reach::Scope, &cancel)?;
            let total = search.total().max(1);
            how.write(&search, &target, overwrite, |written| tell(written * 100 / total), &cancel)
        })?;
        Ok(Some(SavedMatches { name: name_of(&target), exported }))
    })
    .await
}

#[tauri::command]
pub async fn export_table(
    window: Window,
    ticket: u64,
    prompt: SavePrompt,
    format: Format,
    question: Question,
    table: Table,
) -> Result<Option<String>> {
    off_thread(window.app_handle().clone(), move |state| {
        let (cancel, index) = (state.begin("export", ticket), state.index()?);
        let Some((target, overwrite)) = choose_target(&window, &index, &prompt, format.ending())? else {
            return Ok(None);
        };
        let analysis = on_fresh(&index, &cancel, |snapshot| question.answer(snapshot, &cancel))?;
        table.write(&analysis, &target, overwrite, &cancel).map(|()| Some(name_of(&target)))
    })
    .await
}

#[tauri::command]
pub async fn export_image(window: Window, prompt: SavePrompt, png: Vec<u8>) -> Result<Option<String>> {
    off_thread(window.app_handle().clone(), move |state| {
        let index = state.index()?;
        let Some((target, overwrite)) = choose_target(&window, &index, &prompt, "png")? else { return Ok(None) };
        report::write_file(&target, overwrite, &png).map(|()| Some(name_of(&target)))
    })
    .await
}

fn choose_target<'a>(
    window: &Window,
    index: &'a Index,
    prompt: &SavePrompt,
    ending: &str,
) -> Result<Option<(PathBuf, Overwrite<'a>)>> {
    let mut dialog = window.dialog().file().set_parent(window).set_title(&prompt.title);
    if let Ok(folder) = window.path().document_dir().or_else(|_| window.path().home_dir()) {
        dialog = dialog.set_directory(folder);
    }
    let dialog =
        dialog.add_filter(&prompt.kind, &[ending]).set_file_name(report::suggested_name(&prompt.about, ending));
    let picked = dialog.blocking_save_file().map(|picked| picked.into_path().map_err(unexpected)).transpose()?;
    Ok(picked.map(|picked| match picked.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)) {
        true => (picked, Overwrite::Outside(index.workspace())),
        // The dialog asked before replacing the name as typed, and knows nothing of this one.
        false => (picked.with_added_extension(ending), Overwrite::Never),
    }))
}

fn name_of(target: &Path) -> String {
    target.file_name().unwrap_or_default().display().to_string()
}
