//! The file of quotes, and the changes that are made to it. Each names quotes and lists by id, so that it holds for
//! whatever another running copy stored last.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::quote::{Mark, Quote, Seen};
use crate::store::Contents;
use crate::workspace::Workspace;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Collections {
    /// By the id that the settings have for each.
    workspaces: BTreeMap<String, Collection>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Collection {
    pub lists: Vec<NamedList>,
    last_used: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct NamedList {
    pub id: String,
    /// Empty for the list that the first star made, which the window names in its own language.
    pub name: String,
    pub quotes: Vec<Quote>,
}

/// What the user can do to quotes and lists, each of which is named by its id.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export)]
pub enum QuoteEdit {
    Note {
        quote: String,
        note: String,
    },
    Mark {
        quote: String,
        mark: Option<Mark>,
    },
    /// Without `before`, to the end.
    Move {
        quote: String,
        list: String,
        before: Option<String>,
    },
    NewList {
        name: String,
    },
    /// Makes it the one that a star keeps in.
    UseList {
        list: String,
    },
    RenameList {
        list: String,
        name: String,
    },
    MoveList {
        list: String,
        before: Option<String>,
    },
    /// A quote, or a list with its quotes. A list that has hidden ones stays, with only those.
    Delete {
        id: String,
    },
    Undelete {
        id: String,
    },
}

#[derive(Clone, Debug)]
pub(super) enum ShelfChange {
    /// One that holds as it is.
    Edit(QuoteEdit),
    /// `first_list` is the id of the list that is made if there is none.
    Keep {
        quote: Box<Quote>,
        first_list: String,
    },
    Seen(HashMap<String, Seen>),
    Add(NamedList),

    /// The list goes too, if that leaves it empty.
    Delete {
        quotes: Vec<String>,
        list: Option<String>,
    },
    /// The list is at `position`, and each of its quotes at its one of `positions`.
    Restore {
        list: NamedList,
        position: usize,
        positions: Vec<usize>,
    },
    Import(Vec<NamedList>),
}

impl Contents for Collections {
    const NAME: &'static str = "quotes";
    const VERSION: u64 = 1;
    type Change = (String, ShelfChange);

    fn read(_: u64, json: serde_json::Value) -> serde_json::Result<Self> {
        serde_json::from_value(json)
    }

    fn apply(&mut self, (workspace, change): Self::Change) {
        self.workspaces.entry(workspace).or_default().apply(change);
    }
}

impl Collections {
    pub fn take(&mut self, workspace: &str) -> Collection {
        self.workspaces.remove(workspace).unwrap_or_default()
    }
}

impl NamedList {
    pub fn named(id: String, name: &str) -> Self {
        Self { id, name: one_line(name), quotes: Vec::new() }
    }
}

fn one_line(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Collection {
    pub fn quotes(&self) -> impl Iterator<Item = &Quote> {
        self.lists.iter().flat_map(|list| &list.quotes)
    }

    /// The position of the list that a star keeps in.
    pub fn in_use(&self) -> usize {
        self.last_used.as_deref().and_then(|id| self.position(id)).unwrap_or(0)
    }

    /// What deletes the quote or list with this id, and what puts it back.
    pub fn deletion(&self, id: &str, workspace: &Workspace) -> Option<(ShelfChange, ShelfChange)> {
        let holds_it = |list: &NamedList| list.id == id || list.quotes.iter().any(|quote| quote.id == id);
        let position = self.lists.iter().position(holds_it)?;
        let list = &self.lists[position];
        let goes = |(_, quote): &(usize, Quote)| (list.id == id || quote.id == id) && !quote.is_hidden(workspace);
        let (positions, quotes): (_, Vec<_>) = list.quotes.iter().cloned().enumerate().filter(goes).unzip();
        let ids = quotes.iter().map(|quote| quote.id.clone()).collect();
        let deletion = ShelfChange::Delete { quotes: ids, list: (list.id == id).then(|| id.into()) };
        let list = NamedList { id: list.id.clone(), name: list.name.clone(), quotes };
        Some((deletion, ShelfChange::Restore { list, position, positions }))
    }

    fn apply(&mut self, change: ShelfChange) {
        match change {
            ShelfChange::Edit(edit) => self.edit(edit),
            ShelfChange::Keep { quote, first_list } => {
                if self.lists.is_empty() {
                    self.lists.push(NamedList::named(first_list, ""));
                }
                let position = self.in_use();
                let quotes = &mut self.lists[position].quotes;
                if !quotes.iter().any(|other| other.repeats(&quote)) {
                    quotes.push(*quote);
                }
            }
            ShelfChange::Seen(mut news) => {
                for quote in self.quotes_mut() {
                    if let Some(seen) = news.remove(&quote.id) {
                        quote.seen = seen;
                    }
                }
            }
            ShelfChange::Add(list) => {
                self.last_used = Some(list.id.clone());
                self.lists.push(list);
            }
            ShelfChange::Delete { quotes, list } => {
                let ids: foldhash::HashSet<String> = quotes.into_iter().collect();
                self.lists.iter_mut().for_each(|list| list.quotes.retain(|quote| !ids.contains(&quote.id)));
                self.lists.retain(|other| Some(&other.id) != list.as_ref() || !other.quotes.is_empty());
            }
            ShelfChange::Restore { list, position, positions } => {
                let known: foldhash::HashSet<String> = self.quotes().map(|quote| quote.id.clone()).collect();
                let position = self.list_like(&list, position);
                let quotes = &mut self.lists[position].quotes;
                for (at, quote) in positions.into_iter().zip(list.quotes) {
                    if !known.contains(&quote.id) {
                        quotes.insert(at.min(quotes.len()), quote);
                    }
                }
                self.last_used = Some(list.id);
            }
            ShelfChange::Import(lists) => lists.into_iter().for_each(|list| self.import(list)),
        }
    }

    fn edit(&mut self, edit: QuoteEdit) {
        match edit {
            QuoteEdit::Note { quote, note } => {
                if let Some(quote) = self.quotes_mut().find(|other| other.id == quote) {
                    quote.note = note.trim().into();
                }
            }
            QuoteEdit::Mark { quote, mark } => {
                if let Some(quote) = self.quotes_mut().find(|other| other.id == quote) {
                    quote.mark = mark;
                }
            }
            QuoteEdit::Move { quote, list, before } => {
                if let (Some(to), Some((from, at))) = (self.position(&list), self.place(&quote)) {
                    let quote = self.lists[from].quotes.remove(at);
                    let quotes = &mut self.lists[to].quotes;
                    let at = quotes.iter().position(|other| Some(&other.id) == before.as_ref());
                    quotes.insert(at.unwrap_or(quotes.len()), quote);
                    self.last_used = Some(list);
                }
            }
            QuoteEdit::UseList { list } => self.last_used = Some(list),
            QuoteEdit::RenameList { list, name } => {
                if let Some(position) = self.position(&list) {
                    self.lists[position].name = one_line(&name);
                }
            }
            QuoteEdit::MoveList { list, before } => {
                if let Some(list) = self.position(&list).map(|position| self.lists.remove(position)) {
                    let position = before.and_then(|id| self.position(&id)).unwrap_or(self.lists.len());
                    self.lists.insert(position, list);
                }
            }
            // These need a fresh id or an undoing, which the shelf puts in a change of their own.
            QuoteEdit::NewList { .. } | QuoteEdit::Delete { .. } | QuoteEdit::Undelete { .. } => {}
        }
    }

    /// A quote that is already here stays where it is, and gains only what it lacks.
    fn import(&mut self, mut list: NamedList) {
        let mut places = HashMap::new();
        for (position, own) in self.lists.iter().enumerate() {
            places.extend(own.quotes.iter().enumerate().map(|(at, quote)| (quote.id.clone(), (position, at))));
        }
        for quote in std::mem::take(&mut list.quotes) {
            if let Some(&(position, at)) = places.get(&quote.id) {
                let own = &mut self.lists[position].quotes[at];
                own.mark = own.mark.or(quote.mark);
                if quote.note.contains(&own.note) {
                    own.note = quote.note;
                } else if !own.note.contains(&quote.note) {
                    own.note = format!("{}\n{}", own.note, quote.note);
                }
            } else {
                let position = self.list_like(&list, usize::MAX);
                places.insert(quote.id.clone(), (position, self.lists[position].quotes.len()));
                self.lists[position].quotes.push(quote);
                self.last_used = Some(list.id.clone());
            }
        }
    }

    /// The position of the list with this one's id, which is made, empty, at `position` if there is none.
    fn list_like(&mut self, list: &NamedList, position: usize) -> usize {
        self.position(&list.id).unwrap_or_else(|| {
            let position = position.min(self.lists.len());
            self.lists.insert(position, NamedList::named(list.id.clone(), &list.name));
            position
        })
    }

    fn position(&self, list: &str) -> Option<usize> {
        self.lists.iter().position(|other| other.id == list)
    }

    fn place(&self, quote: &str) -> Option<(usize, usize)> {
        let within = |list: &NamedList| list.quotes.iter().position(|other| other.id == quote);
        self.lists.iter().enumerate().find_map(|(position, list)| Some((position, within(list)?)))
    }

    fn quotes_mut(&mut self) -> impl Iterator<Item = &mut Quote> {
        self.lists.iter_mut().flat_map(|list| &mut list.quotes)
    }
}
