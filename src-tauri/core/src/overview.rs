//! What a workspace, or one of its tabs, holds and what changed in it last. Only memories and claims are read: names
//! tell the rest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use crate::formats::{Family, Format};
use crate::index::{Extent, Snapshot};
use crate::memory::Audit;
use crate::passage::Kind;
use crate::report::{Group, Period};
use crate::search::{Reach, Search, SearchRequest};
use crate::workspace::{File, Scope, is_within};
use crate::{Cancel, Result};

const CHANGES_SHOWN: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Overview {
    pub files: usize,
    /// Only the kinds that there are some of.
    pub holdings: Vec<Holding>,
    /// The folders that a scope gathers. None for the workspace, `memory_bench` or a single folder.
    pub folders: Vec<Gathered>,
    /// The last first.
    pub changed: Vec<Changed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum HoldingKind {
    DiaryDays,
    Conversations,
    Chapters,
    Memories,
    Claims,
    Prompts,
    SavedNotes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Holding {
    pub kind: HoldingKind,
    /// Without copies.
    pub count: usize,
    pub dates: Option<Period>,
    pub scope: Scope,
    pub entrance: Entrance,
}

/// Where a holding leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Entrance {
    /// The file to begin reading at: the newest of what is dated, or the first chapter.
    File(String),
    /// The search that lists the records that were counted.
    List(Box<SearchRequest>),
    /// The memory page's list of this kind, which has only what is current.
    Remembered(Kind),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "GatheredFolder")]
pub struct Gathered {
    pub path: String,
    pub files: usize,
    pub dates: Option<Period>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "ChangedFile")]
pub struct Changed {
    pub path: String,
    /// Milliseconds since 1970.
    pub modified: i64,
}

/// Without `with_records` no file is read, and memories and claims are left out.
pub fn overview(
    snapshot: &Arc<Snapshot>,
    scope: Scope,
    folder: Option<String>,
    with_records: bool,
    cancel: &Cancel,
) -> Result<Overview> {
    let selection = snapshot.select(&Extent { scope, folder: folder.clone(), ..Extent::default() })?;
    // A `.gitkeep` and its like are nobody's writing.
    let is_chosen = |(number, file): &(usize, &File)| selection.has(*number) && !file.name().starts_with('.');
    let chosen = || snapshot.files().iter().enumerate().filter(is_chosen);
    let readable = || chosen().filter(|(_, file)| file.skip.is_none());
    let of = |scope| readable().map(|(_, file)| file).filter(move |file| file.scopes.has(scope));

    let listed = |holding, kind| match of(Scope::Memory).next().filter(|_| with_records) {
        Some(_) => records(snapshot, holding, kind, folder.clone(), cancel),
        None => Ok(None),
    };
    let holdings = [
        diary_days(of(Scope::Diary).collect()),
        by_file(
            HoldingKind::Conversations,
            Scope::Conversations,
            of(Scope::Conversations)
                .filter(|file| matches!(Format::of(file).family, Family::Json | Family::Table))
                .collect(),
        ),
        chapters(of(Scope::Chapters)),
        by_file(HoldingKind::Prompts, Scope::Prompts, of(Scope::Prompts).collect()),
        by_file(HoldingKind::SavedNotes, Scope::Saved, of(Scope::Saved).collect()),
        listed(HoldingKind::Memories, Kind::Memory)?,
        listed(HoldingKind::Claims, Kind::Claim)?,
    ];

    let gathers = folder.is_none() && !matches!(scope, Scope::Workspace | Scope::MemoryBench);
    let places = gathers.then(|| snapshot.scopes()).into_iter().flatten().filter(|found| found.scope == scope);
    let folders = places.flat_map(|found| found.folders).map(|path| {
        let files: Vec<_> = chosen().map(|(_, file)| file).filter(|file| is_within(&file.path, &path)).collect();
        Gathered { files: files.len(), dates: dates(&files), path }
    });

    let mut latest = BTreeSet::new();
    for (number, _) in readable() {
        // A file that is not loaded yet is asked for its time, which is slow on a network drive.
        cancel.check()?;
        latest.extend(snapshot.modified(number).map(|modified| Reverse((modified, number))));
        if latest.len() > CHANGES_SHOWN {
            latest.pop_last();
        }
    }
    let changed = |Reverse((modified, file)): Reverse<(_, usize)>| Changed {
        path: snapshot.files()[file].path.clone(),
        modified,
    };

    Ok(Overview {
        files: if gathers { chosen().count() } else { selection.fitting },
        holdings: holdings.into_iter().flatten().collect(),
        folders: folders.collect(),
        changed: latest.into_iter().map(changed).collect(),
    })
}

fn by_file(kind: HoldingKind, scope: Scope, files: Vec<&File>) -> Option<Holding> {
    let newest = files.iter().filter(|file| file.date.is_some()).max_by_key(|file| (file.date, file.name()));
    let path = newest.or(files.first())?.path.clone();
    Some(Holding { kind, count: files.len(), dates: dates(&files), scope, entrance: Entrance::File(path) })
}

/// A day counts once, however many folders have an entry for it.
fn diary_days(files: Vec<&File>) -> Option<Holding> {
    let days: BTreeSet<Date> = files.iter().filter_map(|file| file.date).collect();
    let holding = by_file(HoldingKind::DiaryDays, Scope::Diary, files).filter(|_| !days.is_empty())?;
    Some(Holding { count: days.len(), ..holding })
}

fn chapters<'a>(files: impl Iterator<Item = &'a File>) -> Option<Holding> {
    let mut chapters = BTreeMap::new();
    for (chapter, file) in files.filter_map(|file| Some((Group::chapter_of(file)?, file))) {
        // In path order `norm` comes before `raw`, and it is the one that reads as a chat.
        chapters.entry(chapter).or_insert(file);
    }
    let path = chapters.first_key_value()?.1.path.clone();
    Some(Holding {
        kind: HoldingKind::Chapters,
        count: chapters.len(),
        dates: None,
        scope: Scope::Chapters,
        entrance: Entrance::File(path),
    })
}

fn records(
    snapshot: &Arc<Snapshot>,
    holding: HoldingKind,
    kind: Kind,
    folder: Option<String>,
    cancel: &Cancel,
) -> Result<Option<Holding>> {
    let scope = Scope::Memory;
    let (count, entrance) = if folder.is_none() {
        let records = &Audit::of(snapshot, cancel)?.records;
        (if kind == Kind::Memory { records.memories.len() } else { records.claims.len() }, Entrance::Remembered(kind))
    } else {
        let request = SearchRequest { scope, folder, skip_copies: true, ..SearchRequest::of_kind(kind) };
        (Search::run(snapshot, &request, Reach::Scope, cancel)?.total() as usize, Entrance::List(request.into()))
    };
    Ok((count > 0).then_some(Holding { kind: holding, count, dates: None, scope, entrance }))
}

fn dates(files: &[&File]) -> Option<Period> {
    Period::around(files.iter().filter_map(|file| file.date))
}
