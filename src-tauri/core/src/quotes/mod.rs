//! The passages that the user has starred, in named lists, as `docs/quotes.md` describes them.

mod citation;
mod collection;
mod exchange;
mod export;
mod finder;
mod quote;
mod view;
mod word;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

pub use citation::QuoteWording;
pub use collection::QuoteEdit;
pub use exchange::Imported;
pub use export::QuoteFormat;
pub use quote::{Mark, QuotePlace, QuoteState, Starred};
pub use view::{Choice, Shown, Star, Stars};

use self::collection::{Collection, Collections, NamedList, ShelfChange};
use self::finder::Finder;
use self::quote::{Quote, fresh_id};
use crate::index::{Remembered, Snapshot};
use crate::report::ExportTarget;
use crate::store::{SafeFile, Settings};
use crate::workspace::Workspace;
use crate::{Cancel, Result};

/// The quotes of all workspaces.
pub struct Quotes {
    file: SafeFile<Collections>,
    /// What puts each deleted quote or list back, until the program ends.
    deleted: Mutex<HashMap<String, ShelfChange>>,
    /// The quotes that were last looked for.
    followed: Remembered<Vec<String>, ()>,
}

/// The quotes of one workspace. Those of its private files are kept, and given to nobody.
pub struct Shelf<'a> {
    quotes: &'a Quotes,
    id: String,
    workspace: &'a Workspace,
}

impl Quotes {
    pub fn new(folder: PathBuf) -> Self {
        Self { file: SafeFile::new(folder), deleted: Mutex::default(), followed: Remembered::new() }
    }

    pub fn of<'a>(&'a self, workspace: &'a Workspace, settings: &Settings) -> Shelf<'a> {
        Shelf { quotes: self, id: settings.id_of(&workspace.root().display().to_string()), workspace }
    }
}

impl Shelf<'_> {
    /// As they were last found. No file of the workspace is read.
    pub fn stars(&self) -> Stars {
        let (mut all, trouble) = self.quotes.file.read();
        Stars::of(&all.take(&self.id), self.workspace, trouble)
    }

    /// Keeps a passage in the list that was used last.
    pub fn keep(&self, snapshot: &Arc<Snapshot>, starred: &Starred, cancel: &Cancel) -> Result<Stars> {
        let quote = Box::new(Quote::of(snapshot, starred, cancel)?);
        Ok(self.change(ShelfChange::Keep { quote, first_list: fresh_id() }))
    }

    pub fn edit(&self, edit: QuoteEdit) -> Stars {
        let change = match edit {
            QuoteEdit::NewList { name } => Some(ShelfChange::Add(NamedList::named(fresh_id(), &name))),
            QuoteEdit::Delete { id } => self.read().deletion(&id, self.workspace).map(|(deletion, undoing)| {
                self.quotes.deleted.lock().insert(id, undoing);
                deletion
            }),
            QuoteEdit::Undelete { id } => self.quotes.deleted.lock().remove(&id),
            plain => Some(ShelfChange::Edit(plain)),
        };
        change.map_or_else(|| self.stars(), |change| self.change(change))
    }

    /// Looks for every quote's passage, and takes note of where it is now and whether it still says the same.
    pub fn follow(&self, snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<()> {
        let collection = self.read();
        let shown: Vec<&Quote> = collection.quotes().filter(|quote| !quote.is_hidden(self.workspace)).collect();
        self.quotes.followed.get(snapshot, shown.iter().map(|quote| quote.id.clone()).collect(), || {
            let (mut finder, mut news) = (Finder::new(snapshot, cancel), HashMap::new());
            for quote in shown {
                let seen = finder.find(quote)?;
                news.extend((seen != quote.seen).then(|| (quote.id.clone(), seen)));
            }
            if !news.is_empty() {
                self.change(ShelfChange::Seen(news));
            }
            Ok(())
        })?;
        Ok(())
    }

    pub fn find(&self, choice: &Choice, wording: &QuoteWording, cancel: &Cancel) -> Result<Vec<Shown>> {
        Shown::among(&self.read(), self.workspace, choice, wording, cancel)
    }

    /// The chosen quotes as they are pasted into a report.
    pub fn text(&self, choice: &Choice, wording: &QuoteWording, cancel: &Cancel) -> Result<String> {
        Ok(export::text(&choice.pick(&self.read(), self.workspace, wording, cancel)?, wording))
    }

    /// Returns how many quotes were written.
    pub fn export(
        &self,
        choice: &Choice,
        format: QuoteFormat,
        wording: &QuoteWording,
        target: &ExportTarget,
        cancel: &Cancel,
    ) -> Result<usize> {
        let lists = choice.pick(&self.read(), self.workspace, wording, cancel)?;
        format.write(&lists, wording, target, cancel)?;
        Ok(lists.iter().map(|list| list.quotes.len()).sum())
    }

    /// Adds what a colleague's file has and this shelf has not. A file that is wrong anywhere adds nothing.
    pub fn import(&self, path: &Path) -> Result<Imported> {
        let (lists, before) = (exchange::read(path)?, self.read().quotes().count());
        let in_file: usize = lists.iter().map(|list| list.quotes.len()).sum();
        let stars = self.change(ShelfChange::Import(lists));
        let added = stars.lists.iter().map(|list| list.quotes + list.hidden).sum::<usize>().saturating_sub(before);
        Ok(Imported { added, known: in_file.saturating_sub(added), stars })
    }

    fn read(&self) -> Collection {
        self.quotes.file.read().0.take(&self.id)
    }

    fn change(&self, change: ShelfChange) -> Stars {
        let (mut all, trouble) = self.quotes.file.change((self.id.clone(), change));
        Stars::of(&all.take(&self.id), self.workspace, trouble)
    }
}
