//! What the window is given of the quotes: their stars, and the ones that a search of the lists finds.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::QuoteWording;
use super::collection::{Collection, NamedList};
use super::quote::{Mark, Quote, QuotePlace, QuoteState};
use crate::passage::{Print, Unit};
use crate::query::{Mode, Part, Query, Terms, parts};
use crate::store::Trouble;
use crate::workspace::Workspace;
use crate::{Cancel, Result};

/// Enough to draw the star of any item without asking again.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Stars {
    pub lists: Vec<ListHead>,
    /// The list that a star keeps in.
    pub in_use: Option<String>,
    pub stars: Vec<Star>,
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, rename = "QuoteList")]
pub struct ListHead {
    pub id: String,
    pub name: String,
    pub quotes: usize,
    /// Besides those, from private files.
    pub hidden: usize,
}

/// It belongs to the item at its place, and to every item that has one of its prints.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Star {
    pub quote: String,
    pub list: String,
    /// None once its passage is gone.
    pub place: Option<QuotePlace>,
    pub prints: Vec<Print>,
    pub mark: Option<Mark>,
    pub note: String,
}

/// Which quotes to show, copy or export. All that is given must hold.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(export, rename = "QuoteChoice")]
pub struct Choice {
    pub list: Option<String>,
    pub quote: Option<String>,
    pub mark: Option<Mark>,
    /// Each of its words is in the text, the note or the source.
    pub query: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, rename = "ShownQuote")]
pub struct Shown {
    pub id: String,
    pub list: String,
    pub text: Vec<Part>,
    pub source: Vec<Part>,
    pub note: String,
    pub mark: Option<Mark>,
    pub place: QuotePlace,
    pub state: QuoteState,
    /// It is now in another file than it was kept from.
    pub moved: bool,
}

impl Stars {
    pub(super) fn of(collection: &Collection, workspace: &Workspace, trouble: Option<Trouble>) -> Self {
        let (mut lists, mut stars) = (Vec::new(), Vec::new());
        for list in &collection.lists {
            let before = stars.len();
            stars.extend(list.quotes.iter().filter(|quote| !quote.is_hidden(workspace)).map(|quote| Star {
                quote: quote.id.clone(),
                list: list.id.clone(),
                place: (quote.seen.state != QuoteState::Gone).then(|| quote.seen.place.clone()),
                prints: quote.prints(),
                mark: quote.mark,
                note: quote.note.clone(),
            }));
            let (id, name, quotes) = (list.id.clone(), list.name.clone(), stars.len() - before);
            lists.push(ListHead { id, name, quotes, hidden: list.quotes.len() - quotes });
        }
        let in_use = lists.get(collection.in_use()).map(|list| list.id.clone());
        Self { lists, in_use, stars, trouble }
    }
}

impl Choice {
    /// The lists that have any of the chosen quotes, with only those.
    pub(super) fn pick(
        &self,
        collection: &Collection,
        workspace: &Workspace,
        wording: &QuoteWording,
        cancel: &Cancel,
    ) -> Result<Vec<NamedList>> {
        let (query, mut lists) = (self.query(false)?, Vec::new());
        let allows = |wanted: &Option<String>, id: &str| wanted.as_ref().is_none_or(|wanted| wanted == id);
        let is_chosen = |quote: &&Quote| {
            allows(&self.quote, &quote.id)
                && (self.mark.is_none() || quote.mark == self.mark)
                && !quote.is_hidden(workspace)
        };
        for list in collection.lists.iter().filter(|list| allows(&self.list, &list.id)) {
            let mut picked = NamedList::named(list.id.clone(), wording.list(list));
            for quote in list.quotes.iter().filter(is_chosen) {
                let all = || one_line(&format!("{} {} {}", quote.text, quote.note, wording.source(&quote.source)));
                if query.is_empty() || query.is_match(&all(), cancel)? {
                    picked.quotes.push(quote.clone());
                }
            }
            lists.extend((!picked.quotes.is_empty()).then_some(picked));
        }
        Ok(lists)
    }

    /// With `any`, one of its words is enough, as it is for marking a part of a quote.
    fn query(&self, any: bool) -> Result<Query> {
        let mut words = self.query.split_whitespace().map(String::from);
        let mut terms = Terms { query: words.next().unwrap_or_default(), mode: Mode::Text, ..Terms::default() };
        *(if any { &mut terms.any_of } else { &mut terms.all_of }) = words.collect();
        Query::new(&terms, Unit::Passage)
    }
}

/// Of the same length, so that a place in it is one in `text`.
fn one_line(text: &str) -> String {
    text.replace('\n', " ")
}

impl Shown {
    pub(super) fn among(
        collection: &Collection,
        workspace: &Workspace,
        choice: &Choice,
        wording: &QuoteWording,
        cancel: &Cancel,
    ) -> Result<Vec<Self>> {
        let (query, mut quotes) = (choice.query(true)?, Vec::new());
        let marked = |text: &str| query.spans(&one_line(text), cancel).map(|spans| parts(text, &spans));
        for list in choice.pick(collection, workspace, wording, cancel)? {
            for Quote { id, text, note, mark, source, seen } in list.quotes {
                let (list, moved) = (list.id.clone(), seen.place.path != source.path);
                let (text, source) = (marked(&text)?, marked(&wording.source(&source))?);
                quotes.push(Self { id, list, text, source, note, mark, place: seen.place, state: seen.state, moved });
            }
        }
        Ok(quotes)
    }
}
