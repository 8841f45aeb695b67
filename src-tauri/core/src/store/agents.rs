//! The window's settings, as the command line and the tool calls follow them. Nothing here writes or creates a file.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::Value;

use super::safe_file::file_of;
use super::{Contents, Settings, root_of};
use crate::workspace::Options;
use crate::{APP_ID, Error, Result};

/// Differs once the settings have changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp(Option<(u64, Option<SystemTime>)>);

pub fn stamp() -> Stamp {
    Stamp(file().and_then(|file| file.metadata().ok()).map(|metadata| (metadata.len(), metadata.modified().ok())))
}

/// How to read the workspace at `root`. `memory_bench` overrides the place that the settings give, and `encoding` is
/// that of the files that have none picked. Settings that cannot be read are an error, as they name the private files.
pub fn for_agents(root: &Path, memory_bench: Option<PathBuf>, encoding: Option<&str>) -> Result<Options> {
    let stored = file().map_or_else(|| Ok(Options::default()), |file| options_in(&file, root))?;
    Ok(Options {
        memory_bench: memory_bench.or(stored.memory_bench),
        encoding: encoding.map(String::from),
        guards_keys: true,
        ..stored
    })
}

/// Whether the user has left the cache on.
pub fn keeps_cache() -> bool {
    file().and_then(|file| read(&file).ok()).is_none_or(|settings| settings.cache)
}

/// The folder of the model that the user has chosen.
pub fn chosen_model() -> Option<PathBuf> {
    Some(read(&file()?).ok()?.model?.into())
}

fn file() -> Option<PathBuf> {
    Some(file_of::<Settings>(&dirs::config_dir()?.join(APP_ID)))
}

pub(super) fn options_in(file: &Path, root: &Path) -> Result<Options> {
    let mut settings = match read(file) {
        Ok(settings) => settings,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Settings::default(),
        Err(error) => {
            return Err(Error::UnreadableSettings { path: file.display().to_string(), detail: error.to_string() });
        }
    };
    let root = root_of(root);
    let name = root.display().to_string();
    settings.follow(&name, settings.earlier_place(&root).as_ref());
    Ok(settings.options(&name))
}

/// Only what decides how files are read has to make sense, so that a newer version's other fields do no harm.
fn read(file: &Path) -> io::Result<Settings> {
    let bytes = std::fs::read(file)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let mut fields: serde_json::Map<String, Value> = serde_json::from_str(&text)?;
    fields.retain(|name, _| ["version", "rules", "workspaces", "cache", "model"].contains(&name.as_str()));
    let version = fields.get("version").and_then(Value::as_u64).filter(|_| !malformed).ok_or(ErrorKind::InvalidData)?;
    Ok(Settings::read(version, fields.into())?)
}
