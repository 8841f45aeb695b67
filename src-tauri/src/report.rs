//! Commands that count a search's matches, and that export them.

use labsearch_core::Result;
use labsearch_core::report::{
    self, Analysis, Export, ExportFormat, Exported, FiguresTable, Group, Interval, Outline, Question, Timeline, Topics,
};
use labsearch_core::search::{Reach, Search, SearchRequest, on_fresh};
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{AppHandle, Window};
use ts_rs::TS;

use crate::jobs::job;
use crate::saving::{SavePrompt, save};
use crate::state::{off_thread, on_fresh_workspace};

/// More than any breakdown by time has. An exported table has them all.
const ROWS_SENT: usize = 4000;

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
    on_fresh_workspace(app, job("analysis", ticket), move |snapshot, cancel| {
        Ok(question.answer(snapshot, cancel)?.keep_first(ROWS_SENT))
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
    on_fresh_workspace(app, job("bar", ticket), move |snapshot, cancel| {
        question.matches(snapshot, term, group.as_ref(), cancel)
    })
    .await
}

#[tauri::command]
pub async fn outline(app: AppHandle, ticket: u64, request: SearchRequest) -> Result<Outline> {
    on_fresh_workspace(app, job("outline", ticket), move |snapshot, cancel| report::outline(snapshot, &request, cancel))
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
    on_fresh_workspace(app, job("topics", ticket), move |snapshot, cancel| {
        let tell = |percent| drop(progress.send(percent));
        report::topics(snapshot, &request, 0..count, &tell, cancel)?.with_trends(snapshot, &request, cancel)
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
    save(window, job("export", ticket), prompt, format.ending(), move |_, index, target, cancel| {
        let mut told = None;
        let mut tell = |percent| {
            if told.replace(percent) != Some(percent) {
                let _ = progress.send(percent);
            }
        };
        tell(0);
        let exported = on_fresh(index, cancel, |snapshot| {
            let search = Search::run(snapshot, &request, Reach::Scope, cancel)?;
            let total = search.total().max(1);
            how.write(&search, target, |written| tell(written * 100 / total), cancel)
        })?;
        Ok(SavedMatches { name: target.name(), exported })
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
    save(window, job("export", ticket), prompt, format.ending(), move |_, index, target, cancel| {
        let analysis = on_fresh(index, cancel, |snapshot| question.answer(snapshot, cancel))?;
        table.write(&analysis, target, cancel).map(|()| target.name())
    })
    .await
}

#[tauri::command]
pub async fn export_image(window: Window, prompt: SavePrompt, png: Vec<u8>) -> Result<Option<String>> {
    save(window, None, prompt, "png", move |_, _, target, _| target.write_all(&png).map(|()| target.name())).await
}
