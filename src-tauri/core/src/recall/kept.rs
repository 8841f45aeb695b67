//! Vectors in the workspace's cache folder, so that a text is read once.
//!
//! They are kept in bundles. A bundle never changes, and is named by its checksum, so two programs can share the folder
//! with no lock: each takes up what the other has read, and writes again what the other has removed.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use labsearch_model::Compact;
use xxhash_rust::xxh3::xxh3_64;

use super::meaning::LoadedModel;
use crate::index::Index;
use crate::index::cache::write_private;

/// It changes when the same model would give other vectors, or the bundles another form.
const VERSION: u64 = 1;
const PREFIX: &str = "vectors-";
/// An edit rewrites the bundles that had its texts, so they are small.
const MOST_IN_BUNDLE: usize = 2048;
/// With more bundles than this that are under half full, they are joined.
const MOST_SMALL: usize = 16;

/// On disk: the model, how many vectors there are, their keys, and the vectors. Numbers take eight bytes.
struct Bundle {
    model: u64,
    entries: Vec<(u64, Box<[u8]>)>,
}

impl Bundle {
    /// A damaged one is removed.
    fn read(path: &Path) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let bundle = path.ends_with(name_of(&bytes)).then(|| Self::parse(&bytes)).flatten();
        if bundle.is_none() {
            remove(path);
        }
        bundle
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let mut numbers = bytes.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
        let (model, count) = (numbers.next()?, numbers.next()? as usize);
        let vectors = bytes.get(count.checked_add(2)?.checked_mul(8)?..)?;
        let size = vectors.len().checked_div(count).filter(|&size| size > 0)?;
        Some(Self { model, entries: numbers.zip(vectors.chunks_exact(size).map(Box::from)).collect() })
    }

    fn keys(&self) -> Vec<u64> {
        self.entries.iter().map(|(key, _)| *key).collect()
    }

    fn write(&self, folder: &Path) -> Option<PathBuf> {
        let numbers = [self.model, self.entries.len() as u64].into_iter().chain(self.keys());
        let mut bytes: Vec<u8> = numbers.flat_map(u64::to_le_bytes).collect();
        self.entries.iter().for_each(|(_, vector)| bytes.extend_from_slice(vector));
        let path = folder.join(name_of(&bytes));
        let written = write_private(&path, &bytes);
        written.inspect_err(|_| tracing::warn!("vectors could not be kept")).ok().map(|_| path)
    }
}

fn name_of(bytes: &[u8]) -> String {
    format!("{PREFIX}{:016x}", xxh3_64(bytes))
}

/// Another program may have been first, and what stays is met again at the next look.
fn remove(path: &Path) {
    let _ = fs::remove_file(path);
}

fn bundles_of(index: &Index) -> HashSet<PathBuf> {
    let entries = index.cache_folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let is_bundle = |name: &str| name.strip_prefix(PREFIX).is_some_and(|checksum| checksum.len() == 16);
    entries.filter(|entry| entry.file_name().to_str().is_some_and(is_bundle)).map(|entry| entry.path()).collect()
}

pub(super) fn has_any(index: &Index) -> bool {
    !bundles_of(index).is_empty()
}

/// Removes all vectors of the workspace from the disk.
pub fn forget(index: &Index) {
    bundles_of(index).iter().for_each(|path| remove(path));
}

/// What is known of a bundle without reading it again.
struct Known {
    model: u64,
    keys: Vec<u64>,
    is_loaded: bool,
}

#[derive(Default)]
pub(super) struct Bundles {
    bundles: HashMap<PathBuf, Known>,
    has_loaded: bool,
}

fn model_of(reader: &LoadedModel) -> u64 {
    reader.model.fingerprint().wrapping_add(VERSION)
}

impl Bundles {
    fn present(&mut self, index: &Index) -> HashSet<PathBuf> {
        let present = bundles_of(index);
        self.bundles.retain(|path, _| present.contains(path));
        present
    }

    fn note(&mut self, path: PathBuf, bundle: &Bundle, is_loaded: bool) {
        self.bundles.insert(path, Known { model: bundle.model, keys: bundle.keys(), is_loaded });
    }

    /// Takes up the bundles that are new. The first time, it removes those of other models.
    pub fn load(&mut self, index: &Index, reader: &LoadedModel) {
        let (model, size) = (model_of(reader), Compact::size(reader.model.width()));
        for path in self.present(index) {
            let is_loaded = self.bundles.get(&path).is_some_and(|known| known.is_loaded);
            let Some(bundle) = (!is_loaded).then(|| Bundle::read(&path)).flatten() else { continue };
            if bundle.model == model && bundle.entries[0].1.len() == size {
                self.note(path, &bundle, true);
                reader.vectors.write().extend(bundle.entries);
            } else if self.has_loaded {
                self.note(path, &bundle, true);
            } else {
                remove(&path);
            }
        }
        self.has_loaded = true;
    }

    /// Leaves only the vectors of the texts that are wanted, whichever model made them.
    pub fn drop_others(&mut self, index: &Index, is_wanted: impl Fn(u64) -> bool) {
        for path in self.present(index) {
            let is_clean = self.bundles.get(&path).is_some_and(|known| known.keys.iter().all(|&key| is_wanted(key)));
            let Some(mut bundle) = (!is_clean).then(|| Bundle::read(&path)).flatten() else { continue };
            let before = bundle.entries.len();
            bundle.entries.retain(|(key, _)| is_wanted(*key));
            if bundle.entries.len() == before {
                self.note(path, &bundle, false);
                continue;
            }
            let folder = path.parent().filter(|_| !bundle.entries.is_empty());
            if let Some(rest) = folder.and_then(|folder| bundle.write(folder)) {
                self.note(rest, &bundle, false);
            }
            remove(&path);
        }
    }

    /// Writes the vectors that no bundle has.
    pub fn save(&mut self, index: &Index, reader: &LoadedModel) {
        let Some(folder) = index.cache_folder() else { return };
        self.present(index);
        let (model, vectors) = (model_of(reader), reader.vectors.read());
        let mut own: Vec<_> =
            self.bundles.iter().filter(|(_, known)| known.model == model && known.is_loaded).collect();
        // Two programs must agree on which of two bundles with the same text stays.
        own.sort_by_key(|(path, known)| (std::cmp::Reverse(known.keys.len()), *path));
        let is_small = |known: &Known| known.keys.len() < MOST_IN_BUNDLE / 2;
        let joins = own.iter().filter(|(_, known)| is_small(known)).count() > MOST_SMALL;

        let (mut saved, mut replaced) = (HashSet::default(), Vec::new());
        for (path, known) in own {
            if (joins && is_small(known)) || known.keys.iter().any(|key| saved.contains(key)) {
                replaced.push(path.clone());
            } else {
                saved.extend(known.keys.iter().copied());
            }
        }
        let mut unsaved: Vec<u64> = vectors.keys().filter(|key| !saved.contains(*key)).copied().collect();
        unsaved.sort_unstable();
        for keys in unsaved.chunks(MOST_IN_BUNDLE) {
            let bundle = Bundle { model, entries: keys.iter().map(|key| (*key, vectors[key].clone())).collect() };
            let Some(path) = bundle.write(folder) else { return };
            replaced.retain(|old| *old != path);
            self.note(path, &bundle, true);
        }
        replaced.iter().for_each(|path| remove(path));
    }
}
