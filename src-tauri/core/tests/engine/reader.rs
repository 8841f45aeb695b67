//! A reader's steps through a file, and short descriptions of what it is shown.

use std::sync::Arc;

use labsearch_core::index::{Index, Snapshot};
use labsearch_core::passage::Unit;
use labsearch_core::query::{Mode, Part};
use labsearch_core::reading::{Anchor, Body, Item, Listed, OpenFile, Page, PageRequest, Reading, StyledPart, View};
use labsearch_core::search::{Reach, Search, SearchRequest};
use labsearch_core::{Cancel, Result};

use crate::fixture::{Fixture, terms};

pub struct Reader {
    pub snapshot: Arc<Snapshot>,
    pub search: Option<Search>,
}

pub fn reading(path: &str, view: Option<View>) -> Reading {
    Reading { path: path.into(), view, ..Reading::default() }
}

pub fn at(focus: Option<Anchor>) -> PageRequest {
    PageRequest { focus, reach: 200, ..PageRequest::default() }
}

pub fn anchor_of(item: &Item, unit: Unit) -> Anchor {
    Anchor { id: Some(item.id.clone()), unit, line: item.line, number: Some(item.number), path: None }
}

pub fn searching(query: &str, unit: Unit) -> SearchRequest {
    SearchRequest { terms: terms(query, Mode::Auto), unit, ..SearchRequest::default() }
}

impl Reader {
    /// An empty query searches for nothing.
    pub fn new(fixture: &Fixture, query: &str) -> Self {
        Self::asking(fixture, (!query.is_empty()).then(|| searching(query, Unit::Passage)))
    }

    pub fn asking(fixture: &Fixture, request: Option<SearchRequest>) -> Self {
        Self::of(&fixture.open(false, 0, Default::default()), request.as_ref())
    }

    pub fn of(index: &Index, request: Option<&SearchRequest>) -> Self {
        let snapshot = index.snapshot(&Cancel::default()).unwrap();
        let search =
            request.map(|request| Search::run(&snapshot, request, Reach::AllTabs, &Cancel::default()).unwrap());
        Self { snapshot, search }
    }

    pub fn with<T>(&self, reading: &Reading, work: impl FnOnce(&OpenFile) -> Result<T>) -> Result<T> {
        work(&OpenFile::new(&self.snapshot, self.search.as_ref(), reading, &Cancel::default())?)
    }

    pub fn page(&self, reading: &Reading, request: &PageRequest) -> Page {
        self.with(reading, |file| file.page(request)).unwrap()
    }

    pub fn top(&self, path: &str) -> Page {
        self.page(&reading(path, None), &at(None))
    }

    pub fn step(&self, reading: &Reading, from: Option<&Anchor>, forward: bool) -> Option<Anchor> {
        self.with(reading, |file| file.step(from, forward, false)).unwrap()
    }
}

/// With its matches in «».
pub fn shown(parts: &[Part]) -> String {
    parts.iter().map(|Part { text, term }| if term.is_some() { format!("«{text}»") } else { text.clone() }).collect()
}

fn unstyled(parts: &[StyledPart]) -> String {
    parts.iter().map(|part| shown(&[Part { text: part.text.clone(), term: part.term }])).collect()
}

/// All the text of an item, with `|` between its pieces.
pub fn described(item: &Item) -> String {
    let all = |texts: &[Vec<Part>]| texts.iter().map(|text| shown(text)).collect::<Vec<_>>();
    let mut pieces = match &item.body {
        Body::Source { text, broken } => vec![if *broken { "broken" } else { "" }.into(), shown(text)],
        Body::Prose { bullet, cells, .. } => {
            bullet.iter().cloned().chain(cells.iter().map(|cell| unstyled(cell))).collect()
        }
        Body::Message { name, emotions, tags, text, .. } => {
            name.iter().chain(&item.time).chain(emotions).chain(tags).cloned().chain([unstyled(text)]).collect()
        }
        Body::Context { source, text, .. } => vec![format!("{source:?}"), shown(text)],
        Body::Card(card) => {
            let head = [&card.subject, &card.predicate, &card.text].map(|text| shown(text)).to_vec();
            [head, all(&card.aliases), all(&card.evidence)].concat()
        }
        Body::Row { cells, .. } => all(cells),
        Body::Value { key, value, .. } => vec![shown(key), shown(value)],
    };
    pieces.retain(|piece| !piece.is_empty());
    pieces.join("|")
}

pub fn texts(items: &[Listed]) -> Vec<String> {
    items.iter().map(|listed| described(&listed.item)).collect()
}
