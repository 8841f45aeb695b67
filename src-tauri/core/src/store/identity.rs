//! Knowing a workspace again under another name or in another place, with nothing written in it.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Component, Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::workspace::{Child, List, Workspace};

const FOLDERS_SAMPLED: usize = 16;
const FILES_A_FOLDER: usize = 3;

/// What a workspace looked like when it was last opened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Landmarks {
    /// When its folder was made, which a move within one disk keeps.
    made: Option<String>,
    /// The sizes of some of its files, by path, which any move keeps.
    files: BTreeMap<String, u64>,
}

/// The root under which a workspace's settings were kept until now.
#[derive(Clone, Debug)]
pub struct Earlier {
    root: String,
    /// It is certainly the same folder. Otherwise that one may only be unplugged, and keeps its settings too.
    is_same: bool,
}

impl Earlier {
    /// The place, if the workspace has left it for good.
    pub(super) fn left(&self) -> Option<&Path> {
        Some(Path::new(&self.root)).filter(|place| self.is_same && !place.exists())
    }
}

/// One spelling for a folder however it was typed, since its settings are kept by it. A file stands for its folder.
pub fn root_of(path: &Path) -> PathBuf {
    // Only the disk knows where `..` leads. Other links stay as they are, so that a workspace keeps its name.
    let climbs = path.components().any(|part| part == Component::ParentDir) && !cfg!(windows);
    let absolute = if climbs { path.canonicalize() } else { std::path::absolute(path) };
    let mut root: PathBuf = absolute.as_deref().unwrap_or(path).components().collect();
    if root.is_file() {
        root.pop();
    }
    root
}

fn made(folder: &Path) -> Option<String> {
    let metadata = folder.metadata().ok()?;
    let time = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
    #[cfg(unix)]
    return Some(format!("{time}-{}", std::os::unix::fs::MetadataExt::ino(&metadata)));
    #[cfg(not(unix))]
    return Some(time.to_string());
}

impl Landmarks {
    pub(super) fn of(workspace: &Workspace) -> Self {
        let (mut files, mut folders) = (BTreeMap::new(), VecDeque::from([workspace.root_folder()]));
        for _ in 0..FOLDERS_SAMPLED {
            let Some(folder) = folders.pop_front() else { break };
            let mut wanted = FILES_A_FOLDER;
            for (child, _) in workspace.children(&folder, false).unwrap_or_default() {
                match child {
                    Child::Folder(folder) => folders.push_back(folder),
                    Child::File(file) if wanted > 0 && file.skip.is_none() => {
                        let path = file.disk.strip_prefix(workspace.root()).ok().and_then(Path::to_str);
                        files.extend(path.map(String::from).zip(file.disk.metadata().ok().map(|file| file.len())));
                        wanted -= 1;
                    }
                    Child::File(_) => {}
                }
            }
        }
        Self { made: made(workspace.root()), files }
    }

    /// How many of the files are in `root` as they were, if most are.
    fn found_in(&self, root: &Path) -> Option<usize> {
        let is_there = |&(path, size): &(&String, &u64)| root.join(path).metadata().is_ok_and(|now| now.len() == *size);
        let found = self.files.iter().filter(is_there).count();
        (2 * found > self.files.len()).then_some(found)
    }
}

impl Settings {
    /// What other things that the user keeps for a workspace are kept by. Unlike its root, it outlasts a move.
    pub fn id_of(&self, root: &str) -> String {
        self.workspaces.get(root).and_then(|own| own.id.clone()).unwrap_or_else(|| root.into())
    }

    /// Where the workspace at `root` was, or how it was spelt, if it has no settings under this name.
    pub(super) fn earlier_place(&self, root: &Path) -> Option<Earlier> {
        if self.workspaces.is_empty() || self.workspaces.contains_key(&root.display().to_string()) {
            return None;
        }
        let (real, made_here) = (root.canonicalize().ok()?, made(root));
        let mut best = None;
        for (other, own) in &self.workspaces {
            let (place, landmarks) = (Path::new(other), &own.landmarks);
            let (has_same_age, found) = (made_here.is_some() && landmarks.made == made_here, landmarks.found_in(root));
            // The other place is asked last, since it may be a share that does not answer.
            if !has_same_age && found.is_none() && !landmarks.files.is_empty() {
                continue;
            }
            let real_there = place.canonicalize().ok();
            let is_same = real_there.as_ref() == Some(&real) || (has_same_age && made(place) != made_here);
            if is_same || (found.is_some() && real_there.is_none()) {
                best = best.max(Some((is_same, found, other)));
            }
        }
        best.map(|(is_same, _, root)| Earlier { root: root.clone(), is_same })
    }

    /// Gives the workspace at `root` the settings that it had in its earlier place, and an id.
    pub(super) fn follow(&mut self, root: &str, earlier: Option<&Earlier>) {
        if self.workspaces.contains_key(root) {
            return;
        }
        let known = earlier.and_then(|earlier| Some((earlier, self.workspaces.get(&earlier.root)?.clone())));
        let Some((Earlier { root: before, is_same }, mut own)) = known else {
            // A workspace that has moved away may still go by this name.
            let mut id = root.to_owned();
            while self.workspaces.values().any(|other| other.id.as_ref() == Some(&id)) {
                id.push('+');
            }
            self.workspaces.entry(root.into()).or_default().id = (id != root).then_some(id);
            return;
        };
        let moved = |path: &String| {
            let rest = Path::new(path.trim_matches('"')).strip_prefix(before).ok()?;
            Some(Path::new(root).join(rest).display().to_string())
        };
        own.id = Some(self.id_of(before));
        own.memory_bench = own.memory_bench.as_ref().and_then(moved).or(own.memory_bench);
        for list in List::ALL {
            for entry in self.rules.of(list).added.iter().filter_map(moved).collect::<Vec<_>>() {
                self.rules.set(list, &entry, true);
            }
        }
        if *is_same {
            self.workspaces.remove(before);
            self.recent.retain(|other| other != before);
        }
        self.workspaces.insert(root.into(), own);
    }
}
