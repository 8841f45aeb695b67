//! What the commands share: the settings, the open workspace, its latest searches, and the work under way.

use std::collections::{BTreeMap, HashMap};
use std::panic::Location;
use std::path::PathBuf;
use std::sync::Arc;

use labsearch_core::index::{Index, Snapshot, cache};
use labsearch_core::quotes::Quotes;
use labsearch_core::search::{Search, on_fresh, on_latest};
use labsearch_core::store::Store;
use labsearch_core::{Cancel, Error, Result};
use parking_lot::Mutex;
use tauri::{AppHandle, Manager};

use crate::jobs::{Jobs, Ticket};
use crate::log;
use crate::recall::OpenModel;
use crate::workspace::OpenWorkspace;

pub struct AppState {
    pub settings: Store,
    pub quotes: Quotes,
    /// The folder named on the command line.
    argument: Option<PathBuf>,
    pub model: OpenModel,
    open: Mutex<Option<Open>>,
    jobs: Mutex<Jobs>,
    /// The folders that the user picked or dropped, by the name that the page knows them by.
    offered: Mutex<HashMap<String, PathBuf>>,
}

struct Open {
    described: OpenWorkspace,
    index: Arc<Index>,
    searches: BTreeMap<u64, Arc<Search>>,
}

/// Runs a command's work where it may block, and logs which command failed and how.
#[track_caller]
pub fn off_thread<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&AppState) -> Result<T> + Send + 'static,
) -> impl Future<Output = Result<T>> {
    let command = Location::caller();
    let task = tauri::async_runtime::spawn_blocking(move || work(&app.state()));
    async move {
        // A panic's message may quote the text that it was working on, so only its place is passed on.
        let outcome = task.await.unwrap_or_else(|_| Err(Error::Unexpected { detail: command.to_string() }));
        outcome.inspect_err(|error| log::failure(command, error))
    }
}

/// Runs a command's work on the latest state of the workspace.
#[track_caller]
pub fn on_workspace<T: Send + 'static>(
    app: AppHandle,
    job: Option<Ticket>,
    work: impl Fn(&Arc<Snapshot>, &Cancel) -> Result<T> + Send + 'static,
) -> impl Future<Output = Result<T>> {
    off_thread(app, move |state| {
        let cancel = state.begin_any(job);
        on_latest(&*state.index()?, &cancel, |snapshot, _| work(snapshot, &cancel))
    })
}

/// The same once every file has been compared with the disk, for figures that are not confirmed afterwards.
#[track_caller]
pub fn on_fresh_workspace<T: Send + 'static>(
    app: AppHandle,
    job: Option<Ticket>,
    work: impl Fn(&Arc<Snapshot>, &Cancel) -> Result<T> + Send + 'static,
) -> impl Future<Output = Result<T>> {
    off_thread(app, move |state| {
        let cancel = state.begin_any(job);
        on_fresh(&*state.index()?, &cancel, |snapshot| work(snapshot, &cancel))
    })
}

impl AppState {
    pub fn new(settings_folder: PathBuf, data_folder: PathBuf, argument: Option<PathBuf>) -> Self {
        Self {
            settings: Store::new(settings_folder, cache::folder()),
            quotes: Quotes::new(data_folder),
            argument,
            model: OpenModel::default(),
            open: Mutex::default(),
            jobs: Mutex::default(),
            offered: Mutex::default(),
        }
    }

    /// Starts a run of the work that the page calls `job`, and cancels the run before it.
    pub fn begin(&self, job: &str, ticket: u64) -> Cancel {
        self.jobs.lock().begin(job, ticket)
    }

    pub fn begin_any(&self, job: Option<Ticket>) -> Cancel {
        job.map_or_else(Cancel::default, |(name, ticket)| self.begin(&name, ticket))
    }

    pub fn index(&self) -> Result<Arc<Index>> {
        self.open.lock().as_ref().map(|open| open.index.clone()).ok_or(Error::Cancelled)
    }

    pub fn workspace(&self) -> Option<OpenWorkspace> {
        self.open.lock().as_ref().map(|open| open.described.clone())
    }

    /// The search that gave the answer `id`. One that a newer answer has replaced counts as cancelled.
    pub fn search(&self, id: u64) -> Result<Arc<Search>> {
        self.open.lock().as_ref().and_then(|open| open.searches.get(&id).cloned()).ok_or(Error::Cancelled)
    }

    /// Keeps a search of `index` for later pages, and lets go of all older ones but the one that is `shown`.
    pub fn keep(&self, index: &Arc<Index>, id: u64, search: Arc<Search>, shown: Option<u64>) -> Result<()> {
        let mut open = self.open.lock();
        let open = open.as_mut().filter(|open| Arc::ptr_eq(&open.index, index)).ok_or(Error::Cancelled)?;
        open.searches.retain(|&other, _| other > id || Some(other) == shown);
        open.searches.insert(id, search);
        Ok(())
    }

    /// Makes `index` the open workspace, unless the user has asked for another since.
    pub fn switch_to(&self, index: Index, described: OpenWorkspace, cancel: &Cancel) -> Result<()> {
        let before = {
            let mut open = self.open.lock();
            cancel.check()?;
            open.replace(Open { described, index: Arc::new(index), searches: BTreeMap::new() })
        };
        // Freeing a large index takes a while, and closing one on a dead share may never end.
        tauri::async_runtime::spawn_blocking(move || drop(before));
        Ok(())
    }

    /// Lets the page open a folder that the user pointed at, and gives the name to ask for it by.
    pub fn offer(&self, folder: PathBuf) -> String {
        let name = folder.display().to_string();
        self.offered.lock().insert(name.clone(), folder);
        name
    }

    /// The name of the folder on the command line, or else of the one that was open last.
    pub fn first_folder(&self) -> Option<String> {
        let named = self.argument.clone().map(|folder| self.offer(folder));
        named.or_else(|| self.settings.read().settings.recent.first().cloned())
    }

    /// The folder of this name, if the user ever pointed at it. The page can reach no other.
    pub fn offered(&self, name: &str) -> Result<PathBuf> {
        let picked = self.offered.lock().get(name).cloned();
        picked
            .or_else(|| self.settings.read().settings.recent.iter().find(|root| *root == name).map(PathBuf::from))
            .ok_or_else(|| Error::NotFound { path: name.into() })
    }
}
