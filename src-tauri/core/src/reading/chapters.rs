//! Finding a workspace's chapters by their ids.

use super::view::Format;
use crate::index::Snapshot;
use crate::records::chapter::{self, chapter_id};
use crate::workspace::{File, Scope};

/// The id of the chapter whose text this file is.
pub(super) fn id_of(file: &File) -> Option<&str> {
    chapter_id(file.name()).filter(|_| file.has_ending(".md") || file.has_ending(".txt"))
}

/// A workspace's chapters in their order, each as its id and its file. Of its two forms, the normalised one is taken.
pub(super) struct Chapters<'a> {
    snapshot: &'a Snapshot,
    pub files: Vec<(&'a str, usize)>,
}

impl<'a> Chapters<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        let all = snapshot.files();
        let find = |wanted: fn(&File) -> bool| -> Vec<(&str, usize)> {
            let files = all.iter().enumerate().filter(|(_, file)| wanted(file));
            files.filter_map(|(number, file)| Some((id_of(file)?, number))).collect()
        };
        let mut files = find(|file| file.scopes.has(Scope::Chapters));
        if files.is_empty() {
            files = find(|file| file.date.is_none());
        }
        files.sort_by_key(|&(id, number)| (id.len(), id, !all[number].has_ending(".norm.md")));
        files.dedup_by_key(|(id, _)| *id);
        Self { snapshot, files }
    }

    pub fn file(&self, id: &str) -> Option<usize> {
        self.files.iter().find(|(other, _)| other.eq_ignore_ascii_case(id)).map(|&(_, number)| number)
    }

    pub fn title(&self, id: &str) -> Option<String> {
        heading(self.snapshot, self.file(id)?)
    }
}

fn heading(snapshot: &Snapshot, file: usize) -> Option<String> {
    chapter::title(&snapshot.text_of(file).ok()?.piece(0).ok()?).map(str::to_owned)
}

/// The title of the chapter that a file is, or holds the events or claims of.
pub(super) fn title_of<'a>(
    snapshot: &Snapshot,
    file: usize,
    chapters: impl FnOnce() -> &'a Chapters<'a>,
) -> Option<String> {
    let named = &snapshot.files()[file];
    match (id_of(named), chapter_id(named.name())) {
        (None, Some(id)) => chapters().title(id),
        (None, None) if !named.scopes.has(Scope::Chapters) => None,
        _ => heading(snapshot, file),
    }
}

/// The `conv_id` of what is said in a file: its chapter, or for live chat the date in its name.
pub(super) fn source_id(file: &File, format: &Format) -> Option<String> {
    let date = file.date.filter(|_| *format == Format::Conversation);
    id_of(file).map(str::to_owned).or_else(|| date.map(|date| date.to_string()))
}
