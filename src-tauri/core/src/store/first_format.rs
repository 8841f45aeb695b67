//! Settings of format 1, which held each changed list whole, and a saved search as a bare request.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::workspace::{List, Rules};

#[derive(Deserialize)]
struct Lists {
    excluded_folders: Option<Vec<String>>,
    excluded_files: Option<Vec<String>>,
    private: Option<Vec<String>>,
}

/// The entries that those lists began with, by which what the user added and removed is told.
const FOLDERS: &str = ".git node_modules __pycache__ .venv venv dist build .pytest_cache .mypy_cache";
const FILES: &str = "*.pyc *.pyo *.so *.dll *.bin *.lock *.min.js *.map";
const PRIVATE: &str = ".env .env.* !*.example config/lab.toml *.pem *.key id_rsa* id_ecdsa* id_ed25519* .netrc .npmrc \
                       .pypirc .git-credentials";

pub(super) fn upgrade(settings: &mut Value) -> serde_json::Result<()> {
    if let Some(rules) = settings.get_mut("rules") {
        let lists: Option<Lists> = serde_json::from_value(rules.take())?;
        *rules = serde_json::to_value(lists.map(edits).unwrap_or_default())?;
    }
    for search in settings.get_mut("saved").and_then(Value::as_array_mut).into_iter().flatten() {
        *search = json!({ "request": search.take() });
    }
    Ok(())
}

fn edits(lists: Lists) -> Rules {
    let mut rules = Rules::default();
    for (list, entries, first) in [
        (List::ExcludedFolders, lists.excluded_folders, FOLDERS),
        (List::ExcludedFiles, lists.excluded_files, FILES),
        (List::Private, lists.private, PRIVATE),
    ] {
        let Some(entries) = entries else { continue };
        // An entry that has since been widened, as `.env` to `.env*`, is a new one, and is in force.
        for entry in first.split(' ').filter(|entry| !entries.iter().any(|kept| kept == entry)) {
            rules.set(list, entry, false);
        }
        for entry in entries.iter().filter(|entry| !first.split(' ').any(|known| known == *entry)) {
            rules.set(list, entry, true);
        }
    }
    rules
}
