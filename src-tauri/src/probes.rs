//! Commands for probe reports, and for following a chapter's lines into memories.

use labsearch_core::Result;
use labsearch_core::memory::probes::{
    self, ChapterMemories, Journey, ProbePlace, ProbeReport, ProbeRequest, ProbeTable,
};
use labsearch_core::passage::PassageId;
use labsearch_core::reading::Listed;
use labsearch_core::report::ExportFormat;
use labsearch_core::search::on_fresh;
use tauri::{AppHandle, Window};

use crate::jobs::job;
use crate::saving::{SavePrompt, save};
use crate::state::on_workspace;

#[tauri::command]
pub async fn probe_report(app: AppHandle, ticket: u64, request: ProbeRequest) -> Result<ProbeReport> {
    on_workspace(app, job("probes", ticket), move |snapshot, cancel| probes::probe_report(snapshot, &request, cancel))
        .await
}

#[tauri::command]
pub async fn expected_lines(app: AppHandle, ticket: u64, words: String) -> Result<Vec<Listed>> {
    on_workspace(app, job("expected", ticket), move |snapshot, cancel| probes::expected_lines(snapshot, &words, cancel))
        .await
}

#[tauri::command]
pub async fn journey(app: AppHandle, ticket: u64, probe: ProbePlace, path: String, id: PassageId) -> Result<Journey> {
    on_workspace(app, job("journey", ticket), move |snapshot, cancel| {
        probes::journey(snapshot, &probe, &path, &id, cancel)
    })
    .await
}

#[tauri::command]
pub async fn chapter_memories(app: AppHandle, ticket: u64, path: String) -> Result<Option<ChapterMemories>> {
    on_workspace(app, job("remembered", ticket), move |snapshot, cancel| {
        probes::chapter_memories(snapshot, &path, cancel)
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
    save(window, job("export", ticket), prompt, format.ending(), move |_, index, target, cancel| {
        on_fresh(index, cancel, |snapshot| table.write(snapshot, &request, target, cancel))?;
        Ok(target.name())
    })
    .await
}
