//! Which workspace is asked, and how the window's settings say that it is to be read.

use std::path::PathBuf;

use clap::Args;
use labsearch_core::index::{self, Index, cache};
use labsearch_core::workspace::{self, Workspace};
use labsearch_core::{Result, store};

#[derive(Args, Clone)]
pub struct Place {
    /// The workspace's folder
    #[arg(long, global = true, default_value = ".", value_name = "DIR", display_order = 100)]
    workspace: PathBuf,
    /// Where memory_bench is, if not in the workspace's folder
    #[arg(long, alias = "memory_bench", global = true, value_name = "DIR", display_order = 101)]
    memory_bench: Option<PathBuf>,
    /// The encoding of the files that have none picked in the window, such as GB18030 [default: UTF-8]
    #[arg(long, global = true, value_name = "LABEL", display_order = 102)]
    encoding: Option<String>,
    /// The folder of a sentence-transformers model, with which to recall by meaning [default: the window's]
    #[arg(long, global = true, value_name = "DIR", display_order = 103)]
    model: Option<PathBuf>,
}

/// What the settings say just now.
#[derive(Clone, PartialEq)]
pub struct Settled {
    options: workspace::Options,
    cache: Option<PathBuf>,
}

impl Place {
    pub fn settings(&self) -> Result<Settled> {
        let options = store::for_agents(&self.workspace, self.memory_bench.clone(), self.encoding.as_deref())?;
        // Another encoding makes other text of every file, which would only push the window's out of the cache.
        let cache = cache::folder().filter(|_| self.encoding.is_none() && store::keeps_cache());
        Ok(Settled { options, cache })
    }

    pub fn model(&self) -> Option<PathBuf> {
        self.model.clone().or_else(store::chosen_model)
    }

    pub fn open(&self, Settled { options, cache }: Settled, how: index::Options) -> Result<Index> {
        Ok(Index::open(Workspace::open(&self.workspace, options)?, index::Options { cache, ..how }))
    }
}
