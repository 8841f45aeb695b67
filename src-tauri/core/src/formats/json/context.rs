//! The free text of a message or a record that is not its own: what was recalled, seen or reasoned.

use super::escapes::with_words_unescaped;
use super::key::Key;
use super::tape::{Form, Value};
use crate::formats::speech::is_one_ascii_word;
use crate::formats::{Output, Stop};
use crate::passage::{Context, ContextSource, Detail, Draft, Facts, Kind};

/// Keys that end in one of these words hold no text, whatever their values look like.
const BOOKKEEPING: &str = "id ids uuid role name names avatar hash time timestamp date at started finished tag tags score \
    type url path model emotion emotions expression status";

pub(super) struct Aside {
    pub text: String,
    pub line: usize,
    pub context: Context,
}

/// Adds the free text within `value` that has not been taken. `own` is the passage's text, which is not repeated.
#[inline]
pub(super) fn gather(value: Value, source: Option<ContextSource>, own: &str, asides: &mut Vec<Aside>) {
    let has_full = value.string(Key::Full).is_some_and(|full| !full.text().trim().is_empty());
    for child in value.children() {
        if child.is_taken()
            || matches!(child.form(), Form::Literal | Form::Null)
            || (has_full && child.key() == Key::Brief)
        {
            continue;
        }
        let source = match child.key() {
            Key::Tags => continue,
            Key::Recalled => Some(ContextSource::Recalled),
            Key::Seen => Some(ContextSource::Seen),
            Key::Reasoning => Some(ContextSource::Reasoning),
            Key::Remark | Key::Content | Key::Text | Key::Title => source.or(Some(ContextSource::Other)),
            _ => source,
        };
        if child.is_container() {
            if child.form() == Form::Object || !is_bookkeeping(child) {
                gather(child, source, own, asides);
            }
            continue;
        }
        let text = child.text();
        let is_free = source.is_some() || !is_one_ascii_word(&text);
        if is_free && text != own && !text.trim().is_empty() && !text.starts_with("data:") && !is_bookkeeping(child) {
            let context = Context { source: source.unwrap_or_default(), ..Context::default() };
            // A tool's arguments are JSON within a string.
            let text =
                if text.starts_with(['{', '[']) { with_words_unescaped(&text).into_owned() } else { text.into() };
            asides.push(Aside { text, line: child.line(), context });
        }
    }
}

fn is_bookkeeping(member: Value) -> bool {
    let name = member.name();
    let last_word = name.rsplit(['_', '-']).next().unwrap_or_default();
    // As in `displayName`.
    let last_word = &last_word[last_word.rfind(|letter: char| letter.is_ascii_uppercase()).unwrap_or(0)..];
    BOOKKEEPING.split(' ').any(|word| word.eq_ignore_ascii_case(last_word))
}

/// `facts` are those of the passage that they follow, without its speaker.
pub(super) fn add(
    asides: &mut Vec<Aside>,
    facts: &mut Facts,
    minute: Option<u16>,
    output: &mut Output,
) -> Result<(), Stop> {
    facts.kind = Kind::Context;
    asides.drain(..).try_for_each(|Aside { text, line, context }| {
        output.add(Draft { minute, detail: &Detail::Context(context), ..Draft::new(&text, line, facts) })
    })
}
