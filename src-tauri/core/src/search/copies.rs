//! What the lab stores more than once, and which copy counts.
//!
//! Copies are told apart among the matches of the query, before any filter. So a record or a chapter counts if any of its
//! copies matches, and a filter that narrows a search never brings a copy back.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;
use jiff::civil::Date;

use super::matcher::Matcher;
use super::{Address, SearchRequest};
use crate::formats::chapter::chapter_id;
use crate::formats::{Family, Format};
use crate::index::{Extent, Snapshot, Sought};
use crate::passage::{Detail, Field, Kind, Passage, Unit};
use crate::workspace::File;
use crate::{Cancel, Result};

/// The same for every copy of one chapter or record. A million records share one by chance once in 30 million times.
type Identity = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Original {
    Chapter,
    Events,
    Claims,
    Memories,
}

/// A file of a kind that has copies.
#[derive(Clone, Copy, Debug)]
struct Holder {
    kind: Original,
    /// The same for the files that may repeat each other.
    family: u64,
    /// A raw chapter, which has no speakers, or a compiled file.
    second_choice: bool,
    date: Option<Date>,
}

pub(crate) struct Copies {
    /// By position in the snapshot. Only files that have a rival are here, so no other file's matches are looked at.
    holders: Vec<Option<Holder>>,
}

/// If the request skips copies, tells the matcher which matches in `place` are. Gives those that count in their stead,
/// each with the number of other files that have it.
pub(super) fn drop_copies(
    snapshot: &Snapshot,
    request: &SearchRequest,
    place: &Extent,
    matcher: &mut Matcher,
    cancel: &Cancel,
) -> Result<HashMap<Address, u64>> {
    let mut repeated = HashMap::default();
    if !request.skip_copies {
        return Ok(repeated);
    }
    let among = |place: &Extent| snapshot.select(&Extent { files: Vec::new(), ..place.clone() });
    let (all, own, files) = (among(place)?, among(&request.extent())?, 0..snapshot.files().len());
    let copies = Copies::among(snapshot, files.clone().filter(|&file| all.has(file)));
    let mut contenders: Vec<usize> = files.clone().filter(|&file| copies.has_rival(file)).collect();
    // A copy in another tab takes nothing away from this one.
    contenders.sort_by_key(|&file| (!own.has(file), copies.rank(file)));
    let mut ranks = vec![0; files.len()];
    contenders.iter().zip(0u32..).for_each(|(&file, rank)| ranks[file] = rank);

    let rivals = snapshot.select_only(request.unit, files.map(|file| copies.has_rival(file)).collect());
    let may_match = |source: &str| matcher.query.may_be_made_from(source);
    let sought = Sought { takes_counts: false, ..matcher.sought(&may_match) };
    let visited = snapshot.visit(&rivals, &sought, cancel, |found: &mut Vec<Contested>, candidate| {
        let (file, piece) = (candidate.file, candidate.piece);
        let mut rows = Vec::new();
        matcher.each_match(candidate, false, cancel, |row, _| {
            rows.push(row);
            Ok(())
        })?;
        if !rows.is_empty() {
            let (passage, first) = (piece.passages()?, piece.first as u32);
            let (rank, piece) = (ranks[file], piece.number as u32);
            let identities =
                rows.into_iter().filter_map(|row| Some((copies.identity(file, &passage(row))?, row as u32)));
            found.extend(identities.map(|(identity, row)| Contested { identity, rank, piece, row, first }));
        }
        Ok(())
    })?;

    // Sorting, and not the order of arrival, picks the copy that counts.
    let mut contested = visited.parts.concat();
    contested.sort_unstable_by_key(|contested| (contested.identity, contested.rank));
    matcher.copies.clear();
    for same in contested.chunk_by(|a, b| a.identity == b.identity) {
        let (counting, dropped) = same.split_at(same.partition_point(|other| other.rank == same[0].rank));
        for copy in dropped {
            let key = (contenders[copy.rank as usize], copy.piece as usize);
            matcher.copies.entry(key).or_default().push(copy.row as usize);
        }
        let other_files = dropped.chunk_by(|a, b| a.rank == b.rank).count() as u64;
        for kept in counting.iter().filter(|_| other_files > 0 && request.unit == Unit::Passage) {
            let address = Address { file: contenders[kept.rank as usize], number: (kept.first + kept.row) as usize };
            repeated.insert(address, other_files);
        }
    }
    matcher.copies.values_mut().for_each(|rows| rows.sort_unstable());
    Ok(repeated)
}

/// A match that another file may have too.
#[derive(Clone, Copy)]
struct Contested {
    identity: Identity,
    /// Of its file, among those that have rivals.
    rank: u32,
    piece: u32,
    row: u32,
    /// The number of its piece's first passage.
    first: u32,
}

impl Copies {
    /// `files` are positions in the snapshot, in order.
    pub fn among(snapshot: &Snapshot, files: impl Iterator<Item = usize>) -> Self {
        // Every search asks this of every file, and neighbours mostly share a folder that has no copies.
        let mut plain_folder = "";
        let holding = |number: usize| {
            let file = &snapshot.files()[number];
            if file.path.strip_prefix(plain_folder).is_some_and(|name| name.bytes().all(|byte| byte != b'/')) {
                return None;
            }
            if !is_in_a_store(file) {
                plain_folder = &file.path[..file.path.len() - file.name().len()];
                return None;
            }
            Some((number, holder(file)?))
        };
        let found: Vec<_> = files.filter_map(holding).collect();
        let mut families = HashMap::<u64, (usize, bool)>::default();
        for (_, holder) in &found {
            let (size, repeats) = families.entry(holder.family).or_default();
            *size += 1;
            // Each chapter's events are its own, so only a compiled file repeats them.
            *repeats |= holder.kind != Original::Events || holder.second_choice;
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

    /// `None` if no other file can hold this passage.
    fn identity(&self, file: usize, passage: &Passage) -> Option<Identity> {
        let Holder { kind, family, .. } = *self.holder(file)?;
        Some(match (kind, passage.record_id()) {
            (Original::Chapter, _) => family,
            (Original::Claims | Original::Memories, Some(id)) => hash((family, id)),
            // Ids have been reused, so an event is also known by its words.
            _ => {
                let turn = if let Detail::Message(message) = passage.detail() { message.turn } else { String::new() };
                // What is no part of an event has a chapter only from its file's name.
                let is_event = matches!((kind, passage.facts.kind), (Original::Events, Kind::Message | Kind::Context));
                hash((family, passage.facts.value(Field::Chapter).filter(|_| is_event), turn, passage.text.trim()))
            }
        })
    }

    /// Of the files that hold the same thing, the lowest counts. A memory thus has the date of its first export.
    pub fn rank(&self, file: usize) -> impl Ord + use<> {
        (self.holder(file).map(|holder| (holder.second_choice, holder.date.is_none(), holder.date)), file)
    }
}

/// The name that a chapter's raw and normalised files share, such as `ch04_anxious`.
pub(crate) fn chapter_name(file: &File) -> Option<&str> {
    let folder = file.path.rsplit('/').nth(1)?;
    let is_source = ["raw", "norm"].iter().any(|name| folder.eq_ignore_ascii_case(name));
    let (stem, _) =
        file.name().rsplit_once('.').filter(|_| is_source && Format::of(file).family == Family::Markdown)?;
    let stem =
        stem.rsplit_once('.').filter(|(_, last)| last.eq_ignore_ascii_case("norm")).map_or(stem, |(stem, _)| stem);
    chapter_id(stem).and(Some(stem))
}

fn is_in_a_store(file: &File) -> bool {
    let folders = ["raw", "norm", "by_chapter", "by_conv", "compiled", "replay_mem0"];
    file.path.rsplit('/').nth(1).is_some_and(|folder| folders.iter().any(|own| folder.eq_ignore_ascii_case(own)))
}

fn holder(file: &File) -> Option<Holder> {
    let chapter = chapter_name(file);
    if chapter.is_none() && Format::of(file).family != Family::Json {
        return None;
    }
    let path = file.path.to_ascii_lowercase();
    let (folder_path, name) = path.rsplit_once('/')?;
    let (above, folder) = folder_path.rsplit_once('/').unwrap_or(("", folder_path));
    let (kind, family) = match (chapter, above.rsplit('/').next()?, folder) {
        (Some(chapter), ..) => (Original::Chapter, (above, &name[..chapter.len()])),
        (None, "events", "by_chapter" | "compiled") => (Original::Events, (above, "")),
        (None, "claims", "by_conv" | "compiled") => (Original::Claims, (above, "")),
        (None, _, "replay_mem0") if name.starts_with("export_") => (Original::Memories, (folder_path, "")),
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
    FixedState::default().hash_one(value)
}
