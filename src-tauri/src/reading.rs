//! Commands for the reader.

use labsearch_core::memory::{self, Drawn, Trail};
use labsearch_core::passage::{PassageId, Unit};
use labsearch_core::reading::{
    self, Anchor, Calendar, Heading, Item, Link, OpenFile, Page, PageRequest, Reading, Target,
};

use labsearch_core::Result;
use tauri::ipc::Response;
use tauri::{AppHandle, Manager};

use crate::jobs::{Ticket, job};
use crate::state::{AppState, off_thread, on_workspace};

/// `id` is the answer on screen. The file is read as that answer's search saw it, so that the two agree.
async fn in_file<T: Send + 'static>(
    app: AppHandle,
    job: Option<Ticket>,
    id: Option<u64>,
    reading: Reading,
    work: impl Fn(&OpenFile) -> Result<T> + Send + 'static,
) -> Result<T> {
    let search = id.map(|id| app.state::<AppState>().search(id)).transpose()?;
    let Some(search) = search.filter(|search| search.snapshot().position(&reading.path).is_some()) else {
        return on_workspace(app, job, move |snapshot, cancel| work(&OpenFile::new(snapshot, None, &reading, cancel)?))
            .await;
    };
    off_thread(app, move |state| {
        let cancel = state.begin_any(job);
        work(&OpenFile::new(search.snapshot(), Some(&search), &reading, &cancel)?)
    })
    .await
}

#[tauri::command]
pub async fn read_page(
    app: AppHandle,
    ticket: u64,
    id: Option<u64>,
    reading: Reading,
    request: PageRequest,
) -> Result<Page> {
    in_file(app, job("page", ticket), id, reading, move |file| file.page(&request)).await
}

#[tauri::command]
pub async fn read_on(
    app: AppHandle,
    ticket: u64,
    id: Option<u64>,
    reading: Reading,
    at: Anchor,
    from: usize,
    to_match: bool,
) -> Result<Option<Item>> {
    in_file(app, job("read on", ticket), id, reading, move |file| file.read_on(&at, from, to_match)).await
}

#[tauri::command]
pub async fn step(
    app: AppHandle,
    ticket: u64,
    id: Option<u64>,
    reading: Reading,
    from: Option<Anchor>,
    forward: bool,
    inclusive: bool,
) -> Result<Option<Anchor>> {
    in_file(app, job("step", ticket), id, reading, move |file| file.step(from.as_ref(), forward, inclusive)).await
}

#[tauri::command]
pub async fn passage_text(app: AppHandle, path: String, unit: Unit, id: PassageId) -> Result<String> {
    on_workspace(app, None, move |snapshot, cancel| reading::passage_text(snapshot, &path, unit, &id, cancel)).await
}

#[tauri::command]
pub async fn headings(app: AppHandle, ticket: u64, path: String) -> Result<Vec<Heading>> {
    on_workspace(app, job("headings", ticket), move |snapshot, cancel| reading::outline(snapshot, &path, cancel)).await
}

/// The calendar on screen and a move to another day are two jobs, so that neither cancels the other.
#[tauri::command]
pub async fn calendar(app: AppHandle, name: String, ticket: u64, path: String, day: String) -> Result<Calendar> {
    on_workspace(app, job(&name, ticket), move |snapshot, cancel| reading::calendar(snapshot, &path, &day, cancel))
        .await
}

#[tauri::command]
pub async fn follow_link(app: AppHandle, ticket: u64, from: String, link: Link) -> Result<Option<Target>> {
    on_workspace(app, job("link", ticket), move |snapshot, cancel| reading::follow(snapshot, &from, &link, cancel))
        .await
}

#[tauri::command]
pub async fn picture(app: AppHandle, from: String, target: String) -> Result<Response> {
    on_workspace(app, None, move |snapshot, _| reading::picture(snapshot, &from, &target)).await.map(Response::new)
}

/// Several cards may show their trails at once, so each has a job of its own.
#[tauri::command]
pub async fn trace(app: AppHandle, name: String, ticket: u64, path: String, id: PassageId) -> Result<Vec<Trail>> {
    on_workspace(app, job(&name, ticket), move |snapshot, cancel| memory::trace(snapshot, &path, &id, cancel)).await
}

#[tauri::command]
pub async fn drawn_from(app: AppHandle, ticket: u64, source_id: String) -> Result<Drawn> {
    on_workspace(app, job("drawn", ticket), move |snapshot, cancel| memory::drawn_from(snapshot, &source_id, cancel))
        .await
}
