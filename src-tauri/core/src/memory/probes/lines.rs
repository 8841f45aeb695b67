//! What is said in a chapter, the event that each line became, and the line that a memory most likely came from.

use std::sync::Arc;

use foldhash::HashMap;

use crate::formats::chapter::chapter_id;
use crate::index::Snapshot;
use crate::memory::likeness::wording;
use crate::memory::partners::Partners;
use crate::passage::{Block, Detail, Field, Kind, Message, Passage, Unit};
use crate::query::Terms;
use crate::recall::{self, Close};
use crate::search::{Address, Reach, Search, SearchRequest};
use crate::{Cancel, Result};

/// No more of a chapter's memories are traced, and no more of its passages read.
const MOST_TRACED: usize = 1000;
const MOST_LINES: usize = 20_000;
/// A model is slow, so it is asked only about so many of the memories whose words fit no line.
const MOST_BY_MEANING: usize = 10;
const CANDIDATES: usize = 5;
/// An event that is at least so like a line is taken for it, as a guess.
const LEAST_LIKENESS: f32 = 0.6;

pub(super) struct Event {
    pub address: Address,
    turn: String,
    words: String,
    pub is_filler: bool,
}

pub(super) struct ScriptLine {
    pub number: usize,
    pub words: String,
    pub is_probe: bool,
    /// Its place in [`Script::events`].
    event: Option<usize>,
    /// Its event has other words, and is only like it.
    pub is_reworded: bool,
}

/// One file of a chapter.
pub(super) struct Script {
    file: usize,
    pub lines: Vec<ScriptLine>,
    pub events: Vec<Event>,
    is_whole: bool,
}

#[derive(Clone, Copy)]
pub(super) struct SourceLine {
    /// The line's number.
    pub number: usize,
    /// The memory itself names the line's turn.
    pub by_turn: bool,
}

pub(super) struct Traced {
    /// One for each memory that was traced, from the first on.
    pub sources: Vec<Option<SourceLine>>,
    /// No memory and no line was left out, so a line that is no source left none.
    pub is_whole: bool,
}

impl ScriptLine {
    /// `None` for what nobody says: a heading, a header, or a speaker's name on a line of its own.
    pub fn of(number: usize, passage: &Passage) -> Option<Self> {
        let lead = match passage.detail() {
            Detail::Message(message) => message.lead,
            Detail::Prose(prose) if matches!(prose.block, Block::Text | Block::Code) => prose.lead,
            Detail::None => 0,
            _ => return None,
        };
        let (tags, words) = (&passage.text[..lead], passage.text[lead..].trim());
        let is_label = words.starts_with('@') || (words.ends_with([':', '：']) && words.chars().count() <= 12);
        let is_said = passage.facts.kind == Kind::Message || !is_label;
        let is_probe = tags.contains("[PROBE]");
        (is_said && !words.is_empty()).then(|| Self {
            number,
            words: words.into(),
            is_probe,
            event: None,
            is_reworded: false,
        })
    }

    /// A single character, such as 的, is shared by chance.
    fn shares_a_word(&self, memory: &str) -> bool {
        let shared = recall::shared_spans(memory, &self.words);
        shared.into_iter().any(|span| self.words[span.range].chars().count() > 1)
    }
}

impl Script {
    pub fn read(snapshot: &Arc<Snapshot>, file: usize, id: &str, cancel: &Cancel) -> Result<Self> {
        let (text, mut lines) = (snapshot.text_of(file, Unit::Passage, cancel)?, Vec::new());
        let is_tagged = text.has_kind(Kind::Message);
        text.each(0..MOST_LINES, |number, passage| {
            lines
                .extend(ScriptLine::of(number, &passage).filter(|_| !is_tagged || passage.facts.kind == Kind::Message));
            Ok(())
        })?;
        let mut script =
            Self { file, lines, events: events_of(snapshot, id, cancel)?, is_whole: text.len() <= MOST_LINES };
        script.join(cancel)?;
        Ok(script)
    }

    pub fn line(&self, number: usize) -> Option<&ScriptLine> {
        self.lines.binary_search_by_key(&number, |line| line.number).ok().map(|at| &self.lines[at])
    }

    pub fn event(&self, line: &ScriptLine) -> Option<&Event> {
        line.event.map(|at| &self.events[at])
    }

    pub fn is_filler(&self, line: &ScriptLine) -> bool {
        self.event(line).is_some_and(|event| event.is_filler)
    }

    /// Gives each line the event with its words, or else one that is like it.
    fn join(&mut self, cancel: &Cancel) -> Result<()> {
        let (lines, events) = (&self.lines, &self.events);
        let mut partners = Partners::new(lines.len(), events.len());
        let forms = |at: usize| {
            // A raw chapter's line may begin with its speaker, or with the likes of （心想）.
            let after = |signs: [char; 2]| lines[at].words.split_once(signs).map(|(_, rest)| rest);
            [Some(&*lines[at].words), after([':', '：']), after([')', '）'])].into_iter().flatten().map(wording)
        };
        partners.join_by_any(forms, |at| Some(wording(&events[at].words)));
        let known = partners.of_first.clone();
        partners.join_alike(|at| (0, &lines[at].words), |at| (0, &events[at].words), LEAST_LIKENESS, cancel)?;
        for ((line, event), known) in self.lines.iter_mut().zip(partners.of_first).zip(known) {
            (line.event, line.is_reworded) = (event, event != known);
        }
        Ok(())
    }

    /// Each memory is its words and its `owner_turn_id`.
    ///
    /// Turns are numbered anew when a chapter is annotated again, so a turn counts only where the words allow it.
    pub fn trace(&self, snapshot: &Arc<Snapshot>, memories: &[(&str, &str)], cancel: &Cancel) -> Result<Traced> {
        let request =
            SearchRequest { files: vec![snapshot.files()[self.file].path.clone()], ..SearchRequest::default() };
        let chapter = Search::run(snapshot, &request, Reach::Scope, cancel)?;
        let may_be_source = |line: &&ScriptLine| !line.is_probe && !self.is_filler(line);
        let with_turn = |line: &ScriptLine| Some((self.event(line)?.turn.as_str(), line.number));
        let turns: HashMap<&str, usize> = self.lines.iter().filter(may_be_source).filter_map(with_turn).collect();
        let fitting = |found: Vec<Close>| -> Vec<usize> {
            let lines = found.iter().filter(|close| !close.weak).filter_map(|close| self.line(close.address.number));
            lines.filter(may_be_source).map(|line| line.number).collect()
        };

        let (mut sources, mut by_meaning) = (Vec::new(), 0);
        for &(words, turn) in memories.iter().take(MOST_TRACED) {
            let found = recall::by_words(&chapter, words, CANDIDATES, cancel)?;
            let mut close = fitting(found.into_iter().map(|(close, _)| close).collect());
            close.retain(|&number| self.line(number).is_some_and(|line| line.shares_a_word(words)));
            let named = turns.get(turn).copied().filter(|number| close.is_empty() || close.contains(number));
            if named.is_none() && close.is_empty() && by_meaning < MOST_BY_MEANING && !words.trim().is_empty() {
                by_meaning += 1;
                let terms = Terms { query: words.into(), ..Terms::default() };
                let ranking = recall::rank(snapshot, &SearchRequest { terms, ..request.clone() }, CANDIDATES, cancel)?;
                if ranking.model.is_some() {
                    close = fitting(ranking.found);
                }
            }
            sources
                .push(named.or(close.first().copied()).map(|number| SourceLine { number, by_turn: named.is_some() }));
        }
        Ok(Traced { sources, is_whole: self.is_whole && memories.len() <= MOST_TRACED })
    }
}

/// From the chapter's own file of events, or else from the first that repeats them.
fn events_of(snapshot: &Arc<Snapshot>, id: &str, cancel: &Cancel) -> Result<Vec<Event>> {
    let request = SearchRequest::of_kind(Kind::Message).with(Field::Chapter, id);
    let mut events = Search::run(snapshot, &request, Reach::Scope, cancel)?.gather(cancel, |address, passage| {
        let Detail::Message(Message { turn, .. }) = passage.detail() else { return None };
        let is_filler = passage.facts.values(Field::Tag).any(|tag| tag.eq_ignore_ascii_case("filler"));
        (!turn.is_empty()).then(|| Event { address, turn, words: passage.text.into_owned(), is_filler })
    })?;
    let is_own =
        |file: usize| chapter_id(snapshot.files()[file].name()).is_some_and(|own| own.eq_ignore_ascii_case(id));
    let file = events.iter().map(|event| event.address.file).min_by_key(|&file| (!is_own(file), file));
    events.retain(|event| Some(event.address.file) == file);
    events.sort_by_key(|event| event.address);
    Ok(events)
}
