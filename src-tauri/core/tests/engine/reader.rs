//! A reader's steps through a file, and short descriptions of what it is shown.

use std::sync::Arc;

use labsearch_core::index::{Index, Snapshot};
use labsearch_core::query::{Mode, Part};
use labsearch_core::reading::{Body, Document, Field, Item, Page, PageRequest, Reading, Spot, View};
use labsearch_core::search::{Reach, Search, SearchRequest};
use labsearch_core::{Cancel, Result};

use crate::fixture::{Fixture, asking, terms};

pub struct Reader {
    pub snapshot: Arc<Snapshot>,
    pub search: Option<Search>,
}

pub fn around(at: Spot, view: Option<View>) -> PageRequest {
    PageRequest { view, around: at, height: 100, focus: Some(at.line), folded: Vec::new() }
}

impl Reader {
    /// An empty query searches for nothing.
    pub fn new(fixture: &Fixture, query: &str) -> Self {
        let request = (!query.is_empty()).then(|| asking(terms(query, Mode::Auto)));
        Self::of(&fixture.open(false, 0, Default::default()), request.as_ref())
    }

    pub fn of(index: &Index, request: Option<&SearchRequest>) -> Self {
        let snapshot = index.snapshot(&Cancel::default()).unwrap();
        let search =
            request.map(|request| Search::run(&snapshot, request, Reach::AllTabs, &Cancel::default()).unwrap());
        Self { snapshot, search }
    }

    pub fn with<T>(&self, path: &str, guess: Option<&str>, work: impl FnOnce(&Document) -> Result<T>) -> Result<T> {
        let reading = Reading { path: path.into(), guess: guess.map(String::from) };
        work(&Document::open(&self.snapshot, self.search.as_ref(), &reading, &Cancel::default())?)
    }

    pub fn page(&self, path: &str, request: &PageRequest) -> Page {
        self.with(path, None, |document| document.page(request)).unwrap()
    }

    pub fn top(&self, path: &str) -> Page {
        self.page(path, &around(Spot::start_of(1), None))
    }

    pub fn step(&self, path: &str, from: Spot, forward: bool) -> Option<Spot> {
        self.with(path, None, |document| document.step(from, forward)).unwrap()
    }

    /// Every item of a file, fetched as scrolling does.
    pub fn scroll_through(&self, path: &str, view: View) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        loop {
            let last = items.last().map(|item| item.at);
            let page = self.page(path, &around(last.unwrap_or(Spot::start_of(1)), Some(view)));
            items.extend(page.items.into_iter().filter(|item| Some(item.at) > last));
            if page.at_end {
                return items;
            }
            assert!(items.last().map(|item| item.at) > last, "scrolling is stuck at {last:?}");
        }
    }
}

/// With its matches in «».
pub fn shown(parts: &[Part]) -> String {
    parts.iter().map(|Part { text, term }| if term.is_some() { format!("«{text}»") } else { text.clone() }).collect()
}

/// All the text of an item, with `|` between its pieces.
pub fn described(item: &Item) -> String {
    let field = |field: &Field| format!("{}={}", shown(&field.name), shown(&field.value));
    let all = |texts: &[Vec<Part>]| texts.iter().map(|text| shown(text)).collect::<Vec<_>>();
    let mut pieces = match &item.body {
        Body::Source { text, broken } => vec![if *broken { "broken" } else { "" }.into(), shown(text)],
        Body::Message(message) => {
            let head = vec![shown(&message.name), message.time.clone().unwrap_or_default()];
            [head, all(&message.tags), vec![shown(&message.text)]].concat()
        }
        Body::Card(card) => {
            let head = [&card.subject, &card.predicate, &card.text].map(|text| shown(text)).to_vec();
            [head, all(&card.evidence), card.facts.iter().map(field).collect()].concat()
        }
        Body::Prose(prose) => {
            let cells = prose.cells.iter().map(|runs| runs.iter().map(|run| shown(&run.text)).collect());
            prose.bullet.iter().cloned().chain(cells).collect()
        }
        Body::Row { cells } => all(cells),
        Body::Node(node) => vec![shown(&node.key), shown(&node.value)],
    };
    pieces.extend(item.others.iter().map(field));
    pieces.retain(|piece| !piece.is_empty());
    pieces.join("|")
}

pub fn texts(items: &[Item]) -> Vec<String> {
    items.iter().map(described).collect()
}
