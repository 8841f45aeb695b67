//! Messages, in the shapes that the lab and other programs write.

use std::borrow::Cow;

use super::context::{self, Aside};
use super::key::Key;
use super::record::RecordMaker;
use super::shape::is_other_role;
use super::tape::{Form, TapeScanner, Value};
use super::walk::Around;
use crate::formats::{Output, Stop, speech};
use crate::passage::{Context, Detail, Draft, Field, Kind, Message, Speaker};

const ENVELOPE: &str = "__upb_v1:";

struct Who<'a> {
    speaker: Option<Speaker>,
    name: &'a str,
    /// Where it is neither speaker's.
    role: &'a str,
}

impl RecordMaker<'_> {
    pub(super) fn message(
        &mut self,
        record: Value,
        who: Option<Value>,
        said: Option<Value>,
        around: &Around,
        output: &mut Output,
    ) -> Result<(), Stop> {
        let label = match who {
            Some(who) => who.take(),
            None if record.take_member(Key::IsSystem) == "true" => "system".into(),
            None => match &*record.take_member(Key::IsUser) {
                "true" => "user".into(),
                "false" => "assistant".into(),
                _ => "".into(),
            },
        };
        let named =
            record.string(Key::RoleName).or_else(|| record.get(Key::Author).unwrap_or(record).string(Key::Name));
        let (speaker, name) = (speech::speaker_of(&label), named.map(Value::take).unwrap_or_default());
        let who = match speaker {
            None if is_other_role(&label) => {
                Who { speaker, name: if name.eq_ignore_ascii_case(&label) { "" } else { &name }, role: &label }
            }
            None if name.is_empty() => Who { speaker, name: &label, role: "" },
            _ => Who { speaker, name: &name, role: "" },
        };
        self.begin(record, around, [Key::Time, Key::CreatedAt]);
        let (text, line) = said.map_or(("".into(), record.line()), words_of);
        self.say(record, &who, text, line, around, output)
    }

    pub(super) fn exchange(
        &mut self,
        record: Value,
        turns: [Value; 2],
        around: &Around,
        output: &mut Output,
    ) -> Result<(), Stop> {
        let user = Who { speaker: Some(Speaker::User), name: &around.user, role: "" };
        let character = Who { speaker: Some(Speaker::Character), name: "", role: "" };
        for (who, text, line) in
            [(user, turns[0].take(), turns[0].line()), (character, turns[1].take(), turns[1].line())]
        {
            self.begin(record, around, [Key::Time, Key::CreatedAt]);
            // The record's other text follows the response.
            self.say(
                if who.speaker == Some(Speaker::User) { turns[0] } else { record },
                &who,
                text,
                line,
                around,
                output,
            )?;
        }
        Ok(())
    }

    #[inline]
    fn say(
        &mut self,
        record: Value,
        who: &Who,
        mut text: Cow<str>,
        line: usize,
        around: &Around,
        output: &mut Output,
    ) -> Result<(), Stop> {
        if let Some(envelope) = text.strip_prefix(ENVELOPE) {
            let said = self.open_envelope(envelope, line);
            text = said.unwrap_or_else(|| super::escapes::with_words_unescaped(&text).into_owned()).into();
        }
        let turn = record.take_member(Key::TurnId).into_owned();
        context::gather(record, None, &text, &mut self.asides);
        if self.asides.is_empty() && text.trim_start().is_empty() {
            return Ok(());
        }
        let shared = (!self.asides.is_empty()).then(|| self.facts.clone());
        (self.facts.kind, self.facts.speaker) = (Kind::Message, who.speaker);
        self.facts.set_name(who.name.trim_ascii());
        for tag in record.get(Key::Tags).into_iter().flat_map(Value::items) {
            self.facts.add(Field::Tag, &tag.text());
        }
        let opens = self.opens(record, around);
        let (text, styles) = speech::words(&text, &mut self.facts, &mut self.text);
        let message = Message { role: who.role.to_ascii_lowercase(), turn, opens, styles, ..Message::default() };
        // A detail keeps a message without words, which its emotion or its context needs.
        let detail = if text.trim_start().is_empty() { Detail::Message(message) } else { message.into_detail() };
        output.add(Draft { minute: self.minute, detail: &detail, ..Draft::new(text, line, &self.facts) })?;
        shared.map_or(Ok(()), |mut facts| context::add(&mut self.asides, &mut facts, self.minute, output))
    }

    /// The title of the conversation that the message begins, if that follows another or has a title of its own.
    #[inline]
    fn opens(&mut self, record: Value, around: &Around) -> Option<String> {
        let chapter = record.take_member(Key::ConvId);
        if self.conversation.as_ref().is_some_and(|(list, known)| *list == around.conversation && *known == *chapter) {
            return None;
        }
        let title = if around.title.is_empty() { &*chapter } else { &around.title };
        let before = self.conversation.replace((around.conversation, chapter.to_string()));
        (before.is_some() || !around.title.is_empty()).then(|| title.into())
    }

    /// What the user said. The rest of the envelope is context, also where it was cut off.
    fn open_envelope(&mut self, envelope: &str, line: usize) -> Option<String> {
        let mut scanner =
            TapeScanner { bytes: envelope.as_bytes(), is_whole: true, opens_lists: false, at: 0, line: 0 };
        let is_whole = self.envelope.scan(&mut scanner).is_ok() && envelope[scanner.at..].trim().is_empty();
        let root = self.envelope.root(envelope).filter(|root| root.form() == Form::Object)?;
        let said = root.string(Key::UserText);
        if is_whole {
            let said = said.map(Value::take).unwrap_or_default();
            context::gather(root, None, "", &mut self.asides);
            self.asides.iter_mut().for_each(|aside| aside.line = line);
            return Some(said.into_owned());
        }
        let said = said?;
        let rest = super::escapes::unescaped(&envelope[said.end() + 1..]);
        self.asides.push(Aside { text: rest.into_owned(), line, context: Context::default() });
        Some(said.text().into_owned())
    }
}

/// The text of a string, or of parts one to a line, and the line of the file on which it begins.
#[inline]
fn words_of(said: Value<'_>) -> (Cow<'_, str>, usize) {
    if !said.is_container() {
        return (said.take(), said.line());
    }
    let parts = said.get(Key::Parts).unwrap_or(said).items().filter(|part| !is_reasoning(*part));
    let texts: Vec<Value> =
        parts.map(|part| part.get(Key::Text).unwrap_or(part)).filter(|text| !text.text().is_empty()).collect();
    let line = texts.first().unwrap_or(&said).line();
    (texts.into_iter().map(Value::take).collect::<Vec<_>>().join("\n").into(), line)
}

fn is_reasoning(part: Value) -> bool {
    let says_so = |member: Value| {
        matches!((&*member.name(), &*member.text()), ("type", "reasoning" | "thinking") | ("thought", "true"))
    };
    part.children().any(says_so)
}
