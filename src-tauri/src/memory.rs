//! Commands for the memory page.

use labsearch_core::Result;
use labsearch_core::memory::{
    self, Audit, CardPlace, DifferencePage, DifferenceQuestion, EntityPage, FindingKind, FindingPage, Flag,
    MemorySummary, MemoryTable, RecordPage, RecordQuestion,
};
use labsearch_core::report::ExportFormat;
use labsearch_core::search::on_fresh;
use tauri::{AppHandle, Window};

use crate::jobs::job;
use crate::saving::{SavePrompt, save};
use crate::state::on_workspace;

#[tauri::command]
pub async fn memory_summary(app: AppHandle, ticket: u64) -> Result<MemorySummary> {
    on_workspace(app, job("memory", ticket), |snapshot, cancel| Audit::of(snapshot, cancel)?.summary(snapshot, cancel))
        .await
}

#[tauri::command]
pub async fn memory_records(
    app: AppHandle,
    ticket: u64,
    question: RecordQuestion,
    offset: usize,
) -> Result<RecordPage> {
    on_workspace(app, job("records", ticket), move |snapshot, cancel| question.page(snapshot, offset, cancel)).await
}

/// The findings on screen and the count of similar memories are two jobs, so that neither cancels the other.
#[tauri::command]
pub async fn memory_findings(
    app: AppHandle,
    name: String,
    ticket: u64,
    kind: FindingKind,
    offset: usize,
    count: usize,
) -> Result<FindingPage> {
    on_workspace(app, job(&name, ticket), move |snapshot, cancel| {
        Audit::of(snapshot, cancel)?.finding_page(snapshot, kind, (offset, count), cancel)
    })
    .await
}

#[tauri::command]
pub async fn memory_flags(app: AppHandle, cards: Vec<CardPlace>) -> Result<Vec<Vec<Flag>>> {
    on_workspace(app, None, move |snapshot, cancel| Ok(Audit::of(snapshot, cancel)?.flags(snapshot, &cards))).await
}

#[tauri::command]
pub async fn memory_entity(app: AppHandle, ticket: u64, id: String) -> Result<EntityPage> {
    on_workspace(app, job("entity", ticket), move |snapshot, cancel| memory::entity_page(snapshot, &id, cancel)).await
}

#[tauri::command]
pub async fn memory_differences(
    app: AppHandle,
    ticket: u64,
    question: DifferenceQuestion,
    offset: usize,
) -> Result<Option<DifferencePage>> {
    on_workspace(app, job("differences", ticket), move |snapshot, cancel| question.page(snapshot, offset, cancel)).await
}

/// Gives the file's name, or `None` if the user dismissed the dialog.
#[tauri::command]
pub async fn export_memory(
    window: Window,
    ticket: u64,
    prompt: SavePrompt,
    format: ExportFormat,
    table: MemoryTable,
) -> Result<Option<String>> {
    save(window, job("export", ticket), prompt, format.ending(), move |_, index, target, cancel| {
        on_fresh(index, cancel, |snapshot| table.write(snapshot, target, cancel)).map(|_| target.name())
    })
    .await
}
