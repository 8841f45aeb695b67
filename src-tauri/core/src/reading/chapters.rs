//! A workspace's chapters: their files, their order and their titles.

use crate::formats::chapter::{chapter_id, chapter_number};
use crate::formats::{Family, Format};
use crate::index::Snapshot;
use crate::passage::{Detail, Unit};
use crate::workspace::{File, Scope};
use crate::{Cancel, Error, Result};

const LONGEST_TITLE: usize = 200;

/// The id of the chapter whose text this file is.
pub(super) fn id_of(file: &File) -> Option<&str> {
    chapter_id(file.name()).filter(|_| matches!(Format::of(file).family, Family::Markdown | Family::Text))
}

fn is_normalised(file: &File) -> bool {
    file.path.rsplit('/').nth(1).is_some_and(|folder| folder.eq_ignore_ascii_case("norm"))
}

fn rank(id: &str) -> (Option<u32>, String) {
    (chapter_number(id), id.to_lowercase())
}

pub struct Chapters<'a> {
    snapshot: &'a Snapshot,
    /// In their order, each as its id and its file. Of a chapter's two forms, the normalised one is taken.
    pub files: Vec<(&'a str, usize)>,
}

impl<'a> Chapters<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        let all = snapshot.files();
        let find = |wanted: fn(&File) -> bool| -> Vec<(&str, usize)> {
            let files = all.iter().enumerate().filter(|(_, file)| wanted(file) && file.skip.is_none());
            files.filter_map(|(number, file)| Some((id_of(file)?, number))).collect()
        };
        let mut files = find(|file| file.scopes.has(Scope::Chapters));
        if files.is_empty() {
            files = find(|file| file.date.is_none());
        }
        files.sort_by_cached_key(|&(id, number)| (rank(id), !is_normalised(&all[number])));
        files.dedup_by(|a, b| a.0.eq_ignore_ascii_case(b.0));
        Self { snapshot, files }
    }

    pub fn file(&self, id: &str) -> Option<usize> {
        self.files.iter().find(|(other, _)| other.eq_ignore_ascii_case(id)).map(|&(_, number)| number)
    }

    pub fn title(&self, id: &str, cancel: &Cancel) -> Result<Option<String>> {
        self.file(id).map_or(Ok(None), |file| self.heading(file, cancel))
    }

    /// The title of the chapter that a file is, or holds the events or claims of.
    pub fn title_of(&self, file: usize, cancel: &Cancel) -> Result<Option<String>> {
        let named = &self.snapshot.files()[file];
        match (id_of(named), chapter_id(named.name())) {
            (None, Some(id)) => self.title(id, cancel),
            (None, None) if !named.scopes.has(Scope::Chapters) => Ok(None),
            _ => self.heading(file, cancel),
        }
    }

    /// The heading that a file opens with.
    fn heading(&self, file: usize, cancel: &Cancel) -> Result<Option<String>> {
        let text = match self.snapshot.text_of(file, Unit::Passage, cancel) {
            Err(Error::Skipped { .. } | Error::NotFound { .. }) => return Ok(None),
            text => text?,
        };
        let mut title = None;
        text.each(0..1, |_, passage| {
            let lead = match passage.detail() {
                Detail::Prose(prose) => (prose.level == 1).then_some(prose.lead),
                _ => passage.text.starts_with("# ").then_some(2),
            };
            title = lead.map(|lead| {
                passage.show(lead..passage.text.floor_char_boundary(lead + LONGEST_TITLE)).trim().to_owned()
            });
            Ok(())
        })?;
        Ok(title)
    }
}

/// The paths of the chapters before and after a file's, in the same folder and format: a raw chapter leads to raw
/// chapters, and a chapter's events to events.
pub(super) fn neighbours(snapshot: &Snapshot, open: &File) -> Option<(Option<String>, Option<String>)> {
    let own = rank(chapter_id(open.name())?);
    let folder = &open.path[..open.path.len() - open.name().len()];
    let is_alike = |file: &&File| {
        file.path.strip_prefix(folder) == Some(file.name()) && Format::of(file).name == Format::of(open).name
    };
    let others: Vec<_> = snapshot
        .files()
        .iter()
        .filter(is_alike)
        .filter_map(|file| Some((rank(chapter_id(file.name())?), &file.path)))
        .collect();
    let before = others.iter().filter(|(other, _)| *other < own).max();
    let after = others.iter().filter(|(other, _)| *other > own).min();
    Some((before.map(|(_, path)| path.to_string()), after.map(|(_, path)| path.to_string())))
}
