//! Which files are left out, and which are private.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Patterns;
use crate::Result;

/// Lists of file patterns. One that begins with `!` is an exception to the others in its list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Rules {
    pub excluded_folders: Vec<String>,
    pub excluded_files: Vec<String>,
    /// Files meant to hold keys. They are listed, and never opened.
    pub private: Vec<String>,
}

impl Default for Rules {
    fn default() -> Self {
        let list = |patterns: &str| patterns.split(' ').map(String::from).collect();
        Self {
            excluded_folders: list(".git node_modules __pycache__ .venv venv dist build .pytest_cache .mypy_cache"),
            excluded_files: list("*.pyc *.pyo *.so *.dll *.bin *.lock *.min.js *.map"),
            private: list(
                ".env .env.* !*.example config/lab.toml *.pem *.key id_rsa* id_ecdsa* id_ed25519* .netrc .npmrc .pypirc \
                 .git-credentials",
            ),
        }
    }
}

#[derive(Debug)]
pub(super) struct Compiled {
    pub excluded_folders: Patterns,
    pub excluded_files: Patterns,
    pub private: Patterns,
}

impl Rules {
    pub(crate) fn check(&self) -> Result<()> {
        self.compile().map(drop)
    }

    pub(super) fn compile(&self) -> Result<Compiled> {
        let folders: Vec<String> =
            self.excluded_folders.iter().map(|folder| folder.trim().trim_end_matches(['/', '\\']).into()).collect();
        Ok(Compiled {
            excluded_folders: Patterns::new(&folders)?,
            excluded_files: Patterns::new(&self.excluded_files)?,
            private: Patterns::new(&self.private)?,
        })
    }
}
