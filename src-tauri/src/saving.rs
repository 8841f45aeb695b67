//! Saving a file where the user says. The page never names a path.

use labsearch_core::index::Index;
use labsearch_core::report::{self, ExportTarget};
use labsearch_core::{Cancel, Result};
use serde::Deserialize;
use tauri::{Manager, Window};
use tauri_plugin_dialog::DialogExt;
use ts_rs::TS;

use crate::desktop::unexpected;
use crate::jobs::Ticket;
use crate::state::{AppState, off_thread};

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

/// Has `write` fill the file that the user picks, and gives its result. `None` if the dialog was dismissed.
#[track_caller]
pub fn save<T: Send + 'static>(
    window: Window,
    job: Option<Ticket>,
    prompt: SavePrompt,
    ending: &'static str,
    write: impl FnOnce(&AppState, &Index, &ExportTarget, &Cancel) -> Result<T> + Send + 'static,
) -> impl Future<Output = Result<Option<T>>> {
    off_thread(window.app_handle().clone(), move |state| {
        let (cancel, index) = (state.begin_any(job), state.index()?);
        choose_target(&window, &index, &prompt, ending)?
            .map(|target| write(state, &index, &target, &cancel))
            .transpose()
    })
}

fn choose_target(window: &Window, index: &Index, prompt: &SavePrompt, ending: &str) -> Result<Option<ExportTarget>> {
    let mut dialog = window.dialog().file().set_parent(window).set_title(&prompt.title);
    if let Ok(folder) = window.path().document_dir().or_else(|_| window.path().home_dir()) {
        dialog = dialog.set_directory(folder);
    }
    let dialog =
        dialog.add_filter(&prompt.kind, &[ending]).set_file_name(report::suggested_name(&prompt.about, ending));
    let picked = dialog.blocking_save_file().map(|picked| picked.into_path().map_err(unexpected)).transpose()?;
    picked.map(|picked| ExportTarget::picked(&picked, ending, index.workspace())).transpose()
}
