//! The zip archive of XML parts that a Word, Excel or PowerPoint file is.

use std::io::{Cursor, Read, Write};

use roxmltree::Node;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::skip::SkipReason::{self, Damaged, OverLimit, Password};

/// Of all its XML. Pictures and films are never unpacked, and do not count.
const MOST_UNPACKED_BYTES: u64 = 1 << 30;

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
}

/// A part that another refers to.
pub(super) struct Relation {
    pub id: String,
    /// The last word of its type: `header`, `slide`, `comments`.
    pub kind: String,
    pub part: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, SkipReason> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Damaged)?;
        let mut unpacked = 0u64;
        for number in 0..archive.len() {
            let entry = archive.by_index_raw(number).map_err(|_| Damaged)?;
            if entry.encrypted() {
                return Err(Password);
            }
            unpacked = unpacked.saturating_add(if entry.name_raw().ends_with(b".xml") { entry.size() } else { 0 });
        }
        if unpacked > MOST_UNPACKED_BYTES { Err(OverLimit) } else { Ok(Self { archive }) }
    }

    pub fn has_pictures(&self) -> bool {
        self.archive.file_names().flatten().any(|name| name.contains("media/") && !name.ends_with('/'))
    }

    /// Gives the part's root element to `read`.
    pub fn read<T>(&mut self, part: &str, read: impl FnOnce(Node) -> T) -> Result<T, SkipReason> {
        let number = self.find(part).ok_or(Damaged)?;
        let mut bytes = Vec::new();
        let entry = self.archive.by_index(number).map_err(|_| Damaged)?;
        // The size that an archive states may be a lie.
        if entry.take(MOST_UNPACKED_BYTES).read_to_end(&mut bytes).map_err(|_| Damaged)? as u64 == MOST_UNPACKED_BYTES {
            return Err(OverLimit);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(read(roxmltree::Document::parse(&text).map_err(|_| Damaged)?.root_element()))
    }

    /// The whole file again, with this text for one part.
    pub fn with_part(&mut self, part: &str, text: &str) -> Result<Vec<u8>, SkipReason> {
        let (changed, mut copy) = (self.find(part), ZipWriter::new(Cursor::new(Vec::new())));
        let mut write = || -> ZipResult<()> {
            for number in (0..self.archive.len()).filter(|&number| Some(number) != changed) {
                copy.raw_copy_file(self.archive.by_index_raw(number)?)?;
            }
            copy.start_file(part, SimpleFileOptions::default())?;
            Ok(copy.write_all(text.as_bytes())?)
        };
        write().and_then(|()| copy.finish()).map(Cursor::into_inner).map_err(|_| Damaged)
    }

    /// The parts that `part` refers to. The empty name stands for the package itself.
    pub fn relations(&mut self, part: &str) -> Result<Vec<Relation>, SkipReason> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let list = resolve(folder, &format!("_rels/{name}.rels"));
        if self.find(&list).is_none() {
            return Ok(Vec::new());
        }
        let relation = |node: Node| {
            let kind = attribute(node, "Type")?.rsplit('/').next()?.into();
            Some(Relation {
                id: attribute(node, "Id")?.into(),
                kind,
                part: resolve(folder, attribute(node, "Target")?),
            })
        };
        self.read(&list, |root| root.children().filter_map(relation).collect())
    }

    /// The names of parts ignore case, and some programs write them with backslashes.
    fn find(&self, part: &str) -> Option<usize> {
        let is_part = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(part);
        let loosely = || self.archive.file_names().position(|name| name.is_ok_and(|name| is_part(&name)));
        self.archive.index_for_name(part).or_else(loosely)
    }
}

fn resolve(folder: &str, target: &str) -> String {
    let mut steps = Vec::new();
    for step in (if target.starts_with('/') { "" } else { folder }).split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

pub(super) fn parts<'a>(relations: &'a [Relation], kind: &'a str) -> impl Iterator<Item = &'a str> {
    relations.iter().filter(move |relation| relation.kind == kind).map(|relation| relation.part.as_str())
}

/// The part that an element names with its `r:id`.
pub(super) fn related<'a>(relations: &'a [Relation], id: &str) -> Option<&'a str> {
    relations.iter().find(|relation| relation.id == id).map(|relation| relation.part.as_str())
}

pub(super) fn relation_id<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|found| found.name() == "id" && found.namespace().is_some()).map(|found| found.value())
}

// Names are compared without their namespaces, which differ between the strict and the usual form of these files.

pub(super) fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub(super) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|found| found.name() == name).map(|found| found.value())
}

/// The first element at the end of this path of names.
pub(super) fn child<'a, 'b>(node: Node<'a, 'b>, path: &[&str]) -> Option<Node<'a, 'b>> {
    path.iter().try_fold(node, |node, step| node.children().find(|&found| name(found) == *step))
}

/// The `val` of [`child`].
pub(super) fn value<'a>(node: Node<'a, '_>, path: &[&str]) -> Option<&'a str> {
    attribute(child(node, path)?, "val")
}

pub(super) fn all<'a, 'b>(node: Node<'a, 'b>, wanted: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.descendants().filter(move |&found| name(found) == wanted)
}
