//! What the lab stores more than once, and which copy counts.
//!
//! Copies are told apart among the lines being counted, so a record or a chapter counts if any of its copies matches.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;

use crate::index::Snapshot;
use crate::records::chapter::chapter_id;
use crate::workspace::File;

/// The same for every copy of one chapter or record. A million records share one by chance once in 30 million times.
pub(super) type Identity = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Chapter,
    Events,
    Claims,
    Memories,
}

/// A file of a kind that has copies.
#[derive(Clone, Copy, Debug)]
struct Holder {
    kind: Kind,
    /// The same for the files that may repeat each other.
    family: u64,
    /// A raw chapter, which has no speakers, or a compiled file.
    second_choice: bool,
    date: Option<Date>,
}

pub(super) struct Copies {
    /// By position in the snapshot. Only files that have a rival are here, so no other file's lines are parsed.
    holders: Vec<Option<Holder>>,
}

#[derive(Deserialize)]
struct Record<'a> {
    id: Option<Value>,
    claim_id: Option<Value>,
    entity_id: Option<Value>,
    conv_id: Option<Value>,
    turn_id: Option<Value>,
    #[serde(borrow)]
    content: Option<Cow<'a, str>>,
}

impl Copies {
    /// `files` are positions in the snapshot, in order.
    pub fn among(snapshot: &Snapshot, files: impl Iterator<Item = usize>) -> Self {
        let found: Vec<_> = files.filter_map(|file| Some((file, holder(&snapshot.files()[file])?))).collect();
        let mut families = HashMap::<u64, (usize, bool)>::new();
        for (_, holder) in &found {
            let (size, repeats) = families.entry(holder.family).or_default();
            *size += 1;
            // Each chapter's events are its own, so only a compiled file repeats them.
            *repeats |= holder.kind != Kind::Events || holder.second_choice;
        }
        let mut holders = vec![None; found.last().map_or(0, |(file, _)| file + 1)];
        for (file, holder) in found {
            holders[file] = matches!(families[&holder.family], (2.., true)).then_some(holder);
        }
        Self { holders }
    }

    fn holder(&self, file: usize) -> Option<&Holder> {
        self.holders.get(file)?.as_ref()
    }

    pub fn has_rival(&self, file: usize) -> bool {
        self.holder(file).is_some()
    }

    /// Those of `files` that count, where each is a copy of its rivals as a whole, as a chapter is.
    pub fn first_of_each_family(&self, mut files: Vec<usize>) -> Vec<usize> {
        let family = |file: usize| self.holder(file).map(|holder| holder.family).ok_or(file);
        files.sort_by_key(|&file| (family(file), self.rank(file)));
        files.dedup_by_key(|file| family(*file));
        files
    }

    /// `None` if no other file can hold this line.
    pub fn identity(&self, file: usize, line: &str) -> Option<Identity> {
        let Holder { kind, family, .. } = *self.holder(file)?;
        if kind == Kind::Chapter {
            return Some(family);
        }
        let by_id = serde_json::from_str::<Record>(line).ok().and_then(|record| match kind {
            // Ids have been reused, so an event is also known by its words.
            Kind::Events => Some(hash((family, record.conv_id?, record.turn_id?, record.content))),
            Kind::Claims => Some(hash((family, record.claim_id.or(record.entity_id)?))),
            Kind::Memories | Kind::Chapter => Some(hash((family, record.id?))),
        });
        Some(by_id.unwrap_or_else(|| hash((family, line.trim()))))
    }

    /// Of the files that hold the same thing, the lowest counts. A memory thus has the date of its first export.
    pub fn rank(&self, file: usize) -> impl Ord + use<> {
        (self.holder(file).map(|holder| (holder.second_choice, holder.date.is_none(), holder.date)), file)
    }
}

/// The name that a chapter's raw and normalised files share, such as `ch04_anxious`.
pub(super) fn chapter_name(file: &File) -> Option<&str> {
    let folder = file.path.rsplit('/').nth(1)?;
    let stem = ["raw", "norm"].iter().any(|name| folder.eq_ignore_ascii_case(name)).then(|| file.name())?;
    let stem = [".norm.md", ".md"]
        .iter()
        .find(|ending| file.has_ending(ending))
        .map(|ending| &stem[..stem.len() - ending.len()])?;
    chapter_id(stem).and(Some(stem))
}

fn holder(file: &File) -> Option<Holder> {
    let chapter = chapter_name(file);
    if chapter.is_none() && !file.has_ending(".jsonl") {
        return None;
    }
    let path = file.path.to_ascii_lowercase();
    let (folder_path, name) = path.rsplit_once('/')?;
    let (above, folder) = folder_path.rsplit_once('/').unwrap_or(("", folder_path));
    let (kind, family) = match (chapter, above.rsplit('/').next()?, folder) {
        (Some(chapter), ..) => (Kind::Chapter, (above, &name[..chapter.len()])),
        (None, "events", "by_chapter" | "compiled") => (Kind::Events, (above, "")),
        (None, "claims", "by_conv" | "compiled") => (Kind::Claims, (above, "")),
        (None, _, "replay_mem0") if name.starts_with("export_") => (Kind::Memories, (folder_path, "")),
        _ => return None,
    };
    Some(Holder {
        kind,
        family: hash((kind, family)),
        second_choice: matches!(folder, "raw" | "compiled"),
        date: file.date,
    })
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
