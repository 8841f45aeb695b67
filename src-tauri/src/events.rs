//! What the page is told without asking.

use serde::Serialize;
use tauri::{AppHandle, DragDropEvent, Emitter, Manager, Window, WindowEvent};
use ts_rs::TS;

use crate::state::AppState;

#[derive(Clone, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export, rename = "WindowEvent")]
pub enum Event {
    FilesChanged,
    DragEntered,
    DragLeft,
    Dropped { folder: String },
}

pub fn send(app: &AppHandle, event: Event) {
    if let Err(error) = app.emit("labsearch", event) {
        tracing::warn!(%error, "an event did not reach the page");
    }
}

pub fn forward_drops(window: &Window, event: &WindowEvent) {
    let WindowEvent::DragDrop(drag) = event else { return };
    let event = match drag {
        DragDropEvent::Enter { paths, .. } if !paths.is_empty() => Event::DragEntered,
        DragDropEvent::Drop { paths, .. } => match paths.first() {
            Some(path) => Event::Dropped { folder: window.state::<AppState>().offer(path.clone()) },
            None => Event::DragLeft,
        },
        DragDropEvent::Leave => Event::DragLeft,
        _ => return,
    };
    send(window.app_handle(), event);
}
