//! The list of all of a workspace's files, read in parallel.

use std::io::ErrorKind;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::{Child, File, Folder, Stamp, Workspace, order, unavailable};
use crate::{Cancel, Error, Result};

pub(super) const MOST_FILES: usize = 1_000_000;

/// Files and folders, each in path order.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Catalog {
    pub files: Vec<File>,
    pub folders: Vec<String>,
}

impl Catalog {
    pub fn position(&self, path: &str) -> Option<usize> {
        self.files.binary_search_by(|file| order(&file.path, path)).ok()
    }
}

enum Node {
    File(File, Option<Stamp>),
    Folder(String, Vec<Node>),
}

struct Walk<'a> {
    workspace: &'a Workspace,
    stat: bool,
    enter: &'a (dyn Fn(&Folder) + Sync),
    cancel: &'a Cancel,
    files: AtomicUsize,
}

impl Workspace {
    /// Calls `enter` before it reads each folder. With `stat`, the stamps of the files come along, in their order.
    pub(crate) fn walk(
        &self,
        stat: bool,
        enter: &(dyn Fn(&Folder) + Sync),
        cancel: &Cancel,
    ) -> Result<(Catalog, Vec<Option<Stamp>>)> {
        let walk = Walk { workspace: self, stat, enter, cancel, files: AtomicUsize::new(0) };
        let root = walk.folder(self.root_folder())?;
        let count = walk.files.into_inner();
        let (mut catalog, mut stamps) = (Catalog::default(), Vec::with_capacity(count));
        catalog.files.reserve(count);
        let mut stack = vec![Vec::from_iter(root).into_iter()];
        while let Some(nodes) = stack.last_mut() {
            match nodes.next() {
                Some(Node::File(file, stamp)) => {
                    catalog.files.push(file);
                    stamps.push(stamp);
                }
                Some(Node::Folder(path, nodes)) => {
                    catalog.folders.push(path);
                    stack.push(nodes.into_iter());
                }
                None => drop(stack.pop()),
            }
        }
        Ok((catalog, stamps))
    }
}

impl Walk<'_> {
    fn folder(&self, folder: Folder) -> Result<Option<Node>> {
        self.cancel.check()?;
        (self.enter)(&folder);
        let children = match self.workspace.children(&folder, self.stat) {
            Ok(children) => children,
            Err(error) if folder.path.is_empty() => return Err(unavailable(&folder.disk, &error)),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(_) => return Ok(Some(Node::File(File::unreadable(folder), None))),
        };
        let (mut nodes, mut folders) = (Vec::with_capacity(children.len()), Vec::new());
        for (child, stamp) in children {
            match child {
                Child::File(file) => {
                    let stamp = stamp.and_then(|listed| listed.confirmed(&file));
                    nodes.push(Some(Node::File(file, stamp)));
                }
                Child::Folder(folder) => {
                    folders.push((nodes.len(), folder));
                    nodes.push(None);
                }
            }
        }
        let files = nodes.len() - folders.len();
        if self.files.fetch_add(files, Ordering::Relaxed) + files > MOST_FILES {
            return Err(Error::TooManyFiles { limit: MOST_FILES });
        }
        let below = folders.into_par_iter().with_max_len(1).map(|(place, folder)| Ok((place, self.folder(folder)?)));
        for (place, node) in below.collect::<Result<Vec<_>>>()? {
            nodes[place] = node;
        }
        Ok(Some(Node::Folder(folder.path, nodes.into_iter().flatten().collect())))
    }
}
