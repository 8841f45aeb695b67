//! A quote's source in words, as in `聪音，ch05《我的最爱》`.

use std::collections::BTreeMap;

use serde::Deserialize;
use ts_rs::TS;

use super::collection::NamedList;
use super::quote::{Mark, Quote, QuoteSource, QuoteState};
use crate::passage::Kind;
use crate::workspace::name_of;

/// The window's words, in its language. A `#` stands for what is put in.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct QuoteWording {
    /// For speakers, kinds of records, marks, states and the headings of columns, by their names in the file.
    pub names: BTreeMap<String, String>,
    pub first_list: String,
    /// Between the parts of a source.
    pub comma: String,
    pub title: String,
    pub memory_of: String,
    pub page: String,
    pub slide: String,
    pub row: String,
    pub note: String,
    pub aside: String,
}

impl QuoteWording {
    pub(super) fn name<'a>(&'a self, name: &'a str) -> &'a str {
        self.names.get(name).map_or(name, String::as_str)
    }

    pub(super) fn list<'a>(&'a self, list: &'a NamedList) -> &'a str {
        if list.name.is_empty() { &self.first_list } else { &list.name }
    }

    pub(super) fn who(&self, source: &QuoteSource) -> Option<String> {
        match (source.kind, &source.name) {
            (Kind::Memory, Some(name)) => Some(self.memory_of.replace('#', name)),
            (kind, _) if kind.is_record() => Some(self.name(kind.name()).into()),
            (_, Some(name)) => Some(name.clone()),
            _ => source.speaker.map(|speaker| self.name(speaker.name()).into()),
        }
    }

    pub(super) fn source(&self, source: &QuoteSource) -> String {
        let title = source.title.as_ref().map(|title| self.title.replace('#', title)).unwrap_or_default();
        let chapter = source.chapter.as_ref().map(|id| format!("{id}{title}"));
        let who = self.who(source);
        // What nobody said, or was said at no known time, is known by its file.
        let is_told = chapter.is_some() || (who.is_some() && source.date.is_some());
        let file = (!is_told).then(|| name_of(&source.path).to_owned());
        let date = source.date.map(|date| date.to_string());
        let day = date.filter(|date| chapter.is_none() && file.as_ref().is_none_or(|name| !name.contains(date)));
        let moment = day.map(|day| source.time.iter().fold(day, |day, time| format!("{day} {time}")));
        let location =
            source.location.as_ref().map(|location| location.in_words([&self.page, &self.slide, &self.row], " "));
        [who, chapter, file, moment, location].into_iter().flatten().collect::<Vec<_>>().join(self.comma.as_str())
    }

    pub(super) fn mark(&self, quote: &Quote) -> Option<&str> {
        Some(self.name(match quote.mark? {
            Mark::Right => "right",
            Mark::Wrong => "wrong",
            Mark::Unsure => "unsure",
        }))
    }

    /// What has become of its source, if a reader should know.
    pub(super) fn state(&self, quote: &Quote) -> Option<&str> {
        match quote.seen.state {
            QuoteState::Same | QuoteState::Unreadable => None,
            QuoteState::Changed { .. } => Some(self.name("changed")),
            QuoteState::Forgotten => Some(self.name("forgotten")),
            QuoteState::Gone => Some(self.name("gone")),
        }
    }

    /// What follows the words: their source, then the mark and the state.
    pub(super) fn attribution(&self, quote: &Quote) -> String {
        let asides: Vec<_> = self.mark(quote).into_iter().chain(self.state(quote)).collect();
        let aside =
            if asides.is_empty() { String::new() } else { self.aside.replace('#', &asides.join(self.comma.as_str())) };
        format!("— {}{aside}", self.source(&quote.source))
    }

    pub(super) fn note(&self, quote: &Quote) -> Option<String> {
        (!quote.note.is_empty()).then(|| self.note.replace('#', &quote.note))
    }
}
