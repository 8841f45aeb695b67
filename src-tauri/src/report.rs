//! Commands that count a search's matches, and that save them where the user says. The page never names a path.

use labsearch_core::Result;
use labsearch_core::index::Index;
use labsearch_core::report::{
    self, Analysis, Export, ExportFormat, Exported, FiguresTable, Group, Interval, Outline, Question, Target, Timeline,
    Topics,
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
pub async fn timeline(app: AppHandle, ticket: u64, id: u64, interval: Option<Interval>) -> Result<Timeline> {
    off_thread(app, move |state| report::timeline(&*state.search(id)?, interval, &state.begin("timeline", ticket)))
        .await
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
    group: Option<Group>,
) -> Result<SearchRequest> {
    off_thread(app, move |state| {
        let cancel = state.begin("bar", ticket);
        on_fresh(&*state.index()?, &cancel, |snapshot| question.matches(snapshot, term, group.as_ref(), &cancel))
    })
    .await
}

#[tauri::command]
pub async fn outline(app: AppHandle, ticket: u64, request: SearchRequest) -> Result<Outline> {
    off_thread(app, move |state| {
        let cancel = state.begin("outline", ticket);
        on_fresh(&*state.index()?, &cancel, |snapshot| report::outline(snapshot, &request, &cancel))
    })
    .await
}

/// The first `count` words of each list. `progress` is told each new percentage.
#[tauri::command]
pub async fn topics(
    app: AppHandle,
    ticket: u64,
    request: SearchRequest,
    count: usize,
    progress: Channel<u64>,
) -> Result<Topics> {
    off_thread(app, move |state| {
        let (cancel, tell) = (state.begin("topics", ticket), |percent| drop(progress.send(percent)));
        on_fresh(&*state.index()?, &cancel, |snapshot| {
            report::topics(snapshot, &request, 0..count, &tell, &cancel)?.with_trends(snapshot, &request, &cancel)
        })
    })
    .await
}

/// Like the other exports, `None` if the user dismissed the dialog. `progress` is told each new percentage.
#[tauri::command]
pub async fn export_matches(
    window: Window,
    ticket: u64,
    prompt: SavePrompt,
    format: ExportFormat,
    request: SearchRequest,
    how: Export,
    progress: Channel<u64>,
) -> Result<Option<SavedMatches>> {
    off_thread(window.app_handle().clone(), move |state| {
        let (cancel, index) = (state.begin("export", ticket), state.index()?);
        let Some(target) = choose_target(&window, &index, &prompt, format.ending())? else {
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
            how.write(&search, &target, |written| tell(written * 100 / total), &cancel)
        })?;
        Ok(Some(SavedMatches { name: target.name(), exported }))
    })
    .await
}

#[tauri::command]
pub async fn export_table(
    window: Window,
    ticket: u64,
    prompt: SavePrompt,
    format: ExportFormat,
    question: Question,
    table: FiguresTable,
) -> Result<Option<String>> {
    off_thread(window.app_handle().clone(), move |state| {
        let (cancel, index) = (state.begin("export", ticket), state.index()?);
        let Some(target) = choose_target(&window, &index, &prompt, format.ending())? else {
            return Ok(None);
        };
        let analysis = on_fresh(&index, &cancel, |snapshot| question.answer(snapshot, &cancel))?;
        table.write(&analysis, &target, &cancel).map(|()| Some(target.name()))
    })
    .await
}

#[tauri::command]
pub async fn export_image(window: Window, prompt: SavePrompt, png: Vec<u8>) -> Result<Option<String>> {
    off_thread(window.app_handle().clone(), move |state| {
        let index = state.index()?;
        let Some(target) = choose_target(&window, &index, &prompt, "png")? else { return Ok(None) };
        target.write_all(&png).map(|()| Some(target.name()))
    })
    .await
}

/// Asks the user where to save a file with this ending. `None` if the dialog was dismissed.
pub fn choose_target(window: &Window, index: &Index, prompt: &SavePrompt, ending: &str) -> Result<Option<Target>> {
    let mut dialog = window.dialog().file().set_parent(window).set_title(&prompt.title);
    if let Ok(folder) = window.path().document_dir().or_else(|_| window.path().home_dir()) {
        dialog = dialog.set_directory(folder);
    }
    let dialog =
        dialog.add_filter(&prompt.kind, &[ending]).set_file_name(report::suggested_name(&prompt.about, ending));
    let picked = dialog.blocking_save_file().map(|picked| picked.into_path().map_err(unexpected)).transpose()?;
    picked.map(|picked| Target::picked(&picked, ending, index.workspace())).transpose()
}
