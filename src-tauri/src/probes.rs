//! Commands for probe reports, and for following a chapter's lines into memories.

use labsearch_core::Result;
use labsearch_core::memory::probes::{
    self, ChapterMemories, Journey, ProbePlace, ProbeReport, ProbeRequest, ProbeTable,
};
use labsearch_core::passage::PassageId;
use labsearch_core::reading::Listed;
use labsearch_core::report::ExportFormat;
use labsearch_core::search::{on_fresh, on_latest};
use tauri::{AppHandle, Manager, Window};

use crate::report::{SavePrompt, choose_target};
use crate::state::off_thread;

#[tauri::command]
pub async fn probe_report(app: AppHandle, ticket: u64, request: ProbeRequest) -> Result<ProbeReport> {
    off_thread(app, move |state| {
        let cancel = state.begin("probes", ticket);
        on_latest(&*state.index()?, &cancel, |snapshot, _| probes::probe_report(snapshot, &request, &cancel))
    })
    .await
}

#[tauri::command]
pub async fn expected_lines(app: AppHandle, ticket: u64, words: String) -> Result<Vec<Listed>> {
    off_thread(app, move |state| {
        let cancel = state.begin("expected", ticket);
        on_latest(&*state.index()?, &cancel, |snapshot, _| probes::expected_lines(snapshot, &words, &cancel))
    })
    .await
}

#[tauri::command]
pub async fn journey(app: AppHandle, ticket: u64, probe: ProbePlace, path: String, id: PassageId) -> Result<Journey> {
    off_thread(app, move |state| {
        let cancel = state.begin("journey", ticket);
        on_latest(&*state.index()?, &cancel, |snapshot, _| probes::journey(snapshot, &probe, &path, &id, &cancel))
    })
    .await
}

#[tauri::command]
pub async fn chapter_memories(app: AppHandle, ticket: u64, path: String) -> Result<Option<ChapterMemories>> {
    off_thread(app, move |state| {
        let cancel = state.begin("remembered", ticket);
        on_latest(&*state.index()?, &cancel, |snapshot, _| probes::chapter_memories(snapshot, &path, &cancel))
    })
    .await
}

/// The saved file's name, or `None` if the user dismissed the dialog.
#[tauri::command]
pub async fn export_probes(
    window: Window,
    ticket: u64,
    prompt: SavePrompt,
    format: ExportFormat,
    request: ProbeRequest,
    table: ProbeTable,
) -> Result<Option<String>> {
    off_thread(window.app_handle().clone(), move |state| {
        let (cancel, index) = (state.begin("export", ticket), state.index()?);
        let Some(target) = choose_target(&window, &index, &prompt, format.ending())? else {
            return Ok(None);
        };
        on_fresh(&index, &cancel, |snapshot| table.write(snapshot, &request, &target, &cancel))?;
        Ok(Some(target.name()))
    })
    .await
}
