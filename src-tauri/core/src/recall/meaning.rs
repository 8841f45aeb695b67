//! A model at work on one workspace. It takes no memory until the first ranked search.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};

use foldhash::HashMap;
use labsearch_model::{Encoding, Model, Refusal, Role};
use parking_lot::{Condvar, Mutex, RwLock};
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::background;
use super::kept::Bundles;
use super::vectors::{Vectors, key_of};
use crate::index::{Index, Snapshot};
use crate::{Cancel, Error, Result};

/// The model is fastest with about so many tokens at once.
const BATCH_TOKENS: usize = 192;
/// While a query is typed, its candidates are mostly those of the keystroke before.
const MOST_RECENT_BYTES: usize = 24 << 20;

/// Those that are on. Whatever ranks a snapshot's passages finds its workspace's model here.
static OPEN: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

/// While it lives, ranked searches of its index go by meaning as well.
pub struct Meaning(Arc<Shared>);

/// How far a model is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ModelProgress {
    /// How many different texts it is to read. `None` until it has been used and has looked.
    pub texts: Option<usize>,
    pub unread: usize,
    /// The workspace has more texts than there is room for. The rest are found by their words.
    pub is_full: bool,
    pub paused: bool,
    pub error: Option<Error>,
}

#[derive(Default)]
pub(super) struct State {
    pub progress: ModelProgress,
    /// Files may have changed since they were last looked through.
    pub stale: bool,
}

pub(super) struct Shared {
    pub index: Weak<Index>,
    folder: Option<PathBuf>,
    pub reader: OnceLock<Result<LoadedModel>>,
    pub kept: Mutex<Bundles>,
    pub state: Mutex<State>,
    pub wake: Condvar,
    pub closed: Cancel,
}

/// A loaded model, and what it has read.
pub(super) struct LoadedModel {
    pub model: Model,
    pub vectors: RwLock<Vectors>,
    recent: Mutex<HashMap<Vec<u32>, Arc<Encoding>>>,
    /// The last sample's hash and tokens.
    sample: Mutex<(u64, Arc<[Vec<u32>]>)>,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Missing { file } => Self::ModelIncomplete { file },
            Refusal::Damaged { file, detail } => Self::ModelDamaged { file, detail },
            Refusal::Unsupported { part } => Self::ModelUnsupported { part },
        }
    }
}

impl Meaning {
    /// Returns at once. What is wrong with the folder is told when the model is first used. Without a folder, it
    /// only sees to it that no vector outlives its text in the cache.
    pub fn new(index: &Arc<Index>, folder: Option<&Path>) -> Self {
        let shared = Arc::new(Shared {
            index: Arc::downgrade(index),
            folder: folder.map(PathBuf::from),
            reader: OnceLock::new(),
            kept: Mutex::default(),
            state: Mutex::new(State { stale: true, ..State::default() }),
            wake: Condvar::new(),
            closed: Cancel::default(),
        });
        let (listening, working) = (Arc::downgrade(&shared), shared.clone());
        index.on_change(move || listening.upgrade().iter().for_each(|shared| shared.look_again()));
        std::thread::spawn(move || background::run(&working));
        OPEN.lock().extend(folder.map(|_| Arc::downgrade(&shared)));
        Self(shared)
    }

    /// Whether the folder holds a model that can be used.
    pub fn check(folder: &Path) -> Result<()> {
        Ok(Model::open(folder).map(drop)?)
    }

    pub fn folder(&self) -> Option<&Path> {
        self.0.folder.as_deref()
    }

    /// Loads the model and sets it reading, without waiting for a ranked search to.
    pub fn start(&self) -> Result<()> {
        self.0.reader().map(drop)
    }

    pub fn progress(&self) -> ModelProgress {
        self.0.state.lock().progress.clone()
    }

    /// While it is paused it reads nothing in the background. Vectors of deleted text still leave.
    pub fn pause(&self, paused: bool) {
        self.0.change(|state| state.progress.paused = paused);
    }
}

impl Drop for Meaning {
    fn drop(&mut self) {
        OPEN.lock().retain(|open| open.as_ptr() != Arc::as_ptr(&self.0));
        self.0.change(|_| self.0.closed.cancel());
    }
}

impl Shared {
    pub fn of(snapshot: &Snapshot) -> Option<Arc<Self>> {
        let open: Vec<_> = OPEN.lock().iter().filter_map(Weak::upgrade).collect();
        let is_its_index = |index: Arc<Index>| std::ptr::eq(index.workspace(), snapshot.workspace());
        open.into_iter().rfind(|shared| shared.index.upgrade().is_some_and(is_its_index))
    }

    /// That of its folder.
    pub fn name(&self) -> String {
        let folder = self.folder.as_ref().and_then(|folder| std::fs::canonicalize(folder).ok()).unwrap_or_default();
        folder.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn reader(&self) -> Result<&LoadedModel> {
        let (folder, mut is_new) = (self.folder.as_ref().ok_or(Error::Cancelled)?, false);
        let reader = self.reader.get_or_init(|| {
            is_new = true;
            let reader = LoadedModel {
                model: Model::open(folder)?,
                vectors: RwLock::default(),
                recent: Mutex::default(),
                sample: Mutex::default(),
            };
            if let Some(index) = self.index.upgrade() {
                self.kept.lock().load(&index, &reader);
            }
            Ok(reader)
        });
        if is_new {
            self.change(|state| (state.stale, state.progress.error) = (true, reader.as_ref().err().cloned()));
        }
        reader.as_ref().map_err(Clone::clone)
    }

    /// How many passages the model has yet to read, when a search has met `unread` that have no vector.
    pub fn pending(&self, unread: u64) -> Result<u64> {
        let progress = self.state.lock().progress.clone();
        if unread > 0 && progress.unread == 0 && !progress.is_full {
            self.look_again();
        }
        progress.error.map_or(Ok(if progress.is_full { unread.min(progress.unread as u64) } else { unread }), Err)
    }

    fn look_again(&self) {
        self.change(|state| state.stale = true);
    }

    pub fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.wake.notify_all();
    }
}

impl LoadedModel {
    /// Queries have the same sample until the files or the filters change.
    pub fn tokens_of_sample(&self, texts: Vec<&str>) -> Arc<[Vec<u32>]> {
        let (hash, (last_hash, last)) = (key_of(&texts.join("\n")), self.sample.lock().clone());
        if hash == last_hash {
            return last;
        }
        let tokens: Arc<[_]> = texts.par_iter().map(|text| self.model.tokens(text, Role::Passage)).collect();
        *self.sample.lock() = (hash, tokens.clone());
        tokens
    }

    /// On all threads of the present pool.
    pub fn encode_afresh(&self, texts: &[Vec<u32>], cancel: &Cancel) -> Result<Vec<Encoding>> {
        let mut held = 0;
        let batches = texts.split_inclusive(|tokens| {
            held = if held >= BATCH_TOKENS { 0 } else { held } + tokens.len();
            held >= BATCH_TOKENS
        });
        let encode = |batch: &[Vec<u32>]| cancel.check().and_then(|()| Ok(self.model.encode(batch)?));
        let encoded: Result<Vec<_>> = batches.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(encode).collect();
        Ok(encoded?.into_iter().flatten().collect())
    }

    pub fn encode(&self, texts: &[Vec<u32>], cancel: &Cancel) -> Result<Vec<Arc<Encoding>>> {
        let known: Vec<_> = texts.iter().map(|tokens| self.recent.lock().get(tokens).cloned()).collect();
        let new: Vec<_> =
            texts.iter().zip(&known).filter(|(_, known)| known.is_none()).map(|(new, _)| new.clone()).collect();
        let mut encoded = self.encode_afresh(&new, cancel)?.into_iter().map(Arc::new);
        let all: Vec<_> = known.into_iter().filter_map(|known| known.or_else(|| encoded.next())).collect();

        let mut recent = self.recent.lock();
        if recent.values().map(|encoding| encoding.tokens.memory()).sum::<usize>() > MOST_RECENT_BYTES {
            recent.clear();
        }
        recent.extend(texts.iter().cloned().zip(all.iter().cloned()));
        Ok(all)
    }
}
