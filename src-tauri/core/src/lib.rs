//! All of Lab Search's logic. The window, the command line and the tool server only carry requests to it.
//!
//! A module names only those below it, in the order that `docs/architecture.md` lists them.

mod cancel;
mod error;
pub mod formats;
pub mod index;
pub mod memory;
pub mod overview;
pub mod passage;
pub mod query;
pub mod quotes;
pub mod reading;
pub mod recall;
pub mod report;
pub mod sample;
pub mod search;
mod skip;
pub mod store;
pub mod text;
pub mod workspace;

pub use cancel::Cancel;
pub use error::{Error, RegexProblem, Result};

/// The name of the app's folders, as `tauri.conf.json` has it.
pub const APP_ID: &str = "org.xnnehanglab.labsearch";
