//! The Lab Search window. Its commands only carry requests from the page to the core, off the main thread.

#![cfg_attr(not(test), windows_subsystem = "windows")]

mod compositing;
mod desktop;
mod diff;
mod events;
mod jobs;
mod log;
mod memory;
mod probes;
mod quotes;
mod reading;
mod recall;
mod report;
mod saving;
mod search;
mod settings;
mod state;
mod workspace;

use std::path::PathBuf;

use tauri::plugin::TauriPlugin;
use tauri::webview::PageLoadEvent;
use tauri::{Manager, Url, Wry};
use tauri_plugin_window_state::StateFlags;

use state::AppState;

const USAGE: &str = "Usage: labsearch [FOLDER]

Opens the Lab Search window on FOLDER, or on the workspace that was open last.
To search from a terminal, use labsearch-cli.";

fn main() -> tauri::Result<()> {
    labsearch_core::formats::isolate_documents();
    let argument = std::env::args_os().nth(1);
    match argument.as_ref().and_then(|argument| argument.to_str()) {
        Some("-h" | "--help") => println!("{USAGE}"),
        Some("-V" | "--version") => println!("labsearch {}", env!("CARGO_PKG_VERSION")),
        _ => run(argument.map(PathBuf::from))?,
    }
    Ok(())
}

fn run(folder: Option<PathBuf>) -> tauri::Result<()> {
    // Without compositing, WebKitGTK may stand still for half a second if it has to draw before it has a page.
    let waits_for_page = compositing::turn_off_without_a_card();
    let mut context = tauri::generate_context!();
    context.config_mut().app.windows.iter_mut().for_each(|window| window.visible = !waits_for_page);
    let remembered = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(remembered).build())
        .plugin(own_page_only())
        .on_window_event(events::forward_drops)
        .on_page_load(move |view, load| {
            if waits_for_page && load.event() == PageLoadEvent::Finished {
                view.window().show().unwrap_or_else(|error| tracing::warn!(%error, "the window could not be shown"));
            }
        })
        .invoke_handler(tauri::generate_handler![
            desktop::choose_folder,
            desktop::copy_diagnostics,
            desktop::copy_path,
            desktop::copy_text,
            desktop::reveal,
            desktop::open_document,
            diff::counterparts,
            diff::diff_files,
            memory::export_memory,
            memory::memory_differences,
            memory::memory_entity,
            memory::memory_findings,
            memory::memory_flags,
            memory::memory_records,
            memory::memory_summary,
            probes::chapter_memories,
            probes::expected_lines,
            probes::export_probes,
            probes::journey,
            probes::probe_report,
            quotes::edit_quotes,
            quotes::export_quotes,
            quotes::find_quotes,
            quotes::follow_quotes,
            quotes::import_quotes,
            quotes::keep_quote,
            quotes::quotes_text,
            quotes::stars,
            reading::calendar,
            reading::drawn_from,
            reading::follow_link,
            reading::headings,
            reading::passage_text,
            reading::picture,
            reading::read_on,
            reading::read_page,
            reading::step,
            reading::trace,
            recall::choose_model,
            recall::delete_download,
            recall::download_model,
            recall::model_status,
            recall::pause_model,
            recall::ranked,
            report::analyse,
            report::bar_search,
            report::outline,
            report::topics,
            report::export_image,
            report::export_matches,
            report::export_table,
            report::timeline,
            search::cancel,
            search::confirm,
            search::explain,
            search::locate,
            search::more_results,
            search::search,
            search::skipped,
            search::voices,
            settings::cache_size,
            settings::change_settings,
            settings::clear_cache,
            settings::launch,
            settings::read_settings,
            workspace::browse,
            workspace::coverage,
            workspace::fitting,
            workspace::install_sample,
            workspace::open_workspace,
            workspace::overview,
            workspace::preview,
            workspace::progress,
            workspace::scopes,
        ])
        .build(context)?;
    log::start(&app.path().app_log_dir()?);
    app.manage(AppState::new(app.path().app_config_dir()?, app.path().app_data_dir()?, folder));
    workspace::open_early(app.handle().clone());
    app.run(|_, _| {});
    Ok(())
}

/// Refuses to show anything but the app's own page, whatever is clicked or dropped.
fn own_page_only() -> TauriPlugin<Wry> {
    tauri::plugin::Builder::new("own-page-only").on_navigation(|_, url| is_own_page(url)).build()
}

fn is_own_page(url: &Url) -> bool {
    let own = if cfg!(windows) { ("http", Some("tauri.localhost")) } else { ("tauri", Some("localhost")) };
    (url.scheme(), url.host_str()) == own && url.port().is_none() && matches!(url.path(), "" | "/" | "/index.html")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_apps_own_page_may_be_shown() {
        let own = if cfg!(windows) { "http://tauri.localhost" } else { "tauri://localhost" };
        let allowed = |url: &str| is_own_page(&url.parse().unwrap());
        assert!(allowed(own) && allowed(&format!("{own}/index.html#top")));
        for rest in [".example.org/", ":8080/", "/notes.md"] {
            assert!(!allowed(&format!("{own}{rest}")), "{rest}");
        }
        for url in ["https://example.org/", "file:///notes.html", "javascript:void(0)", "data:text/html,hello"] {
            assert!(!allowed(url), "{url}");
        }
    }
}
