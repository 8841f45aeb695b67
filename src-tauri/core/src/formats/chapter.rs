//! Chapters: the ids in their names, and the tagged lines of their normalised form.

use super::{Output, Stop};
use crate::passage::{Detail, Draft, Facts, Field, Kind, Message, Speaker};
use crate::workspace::File;

/// The `ch04` of `ch04_anxious.norm.md`, `ch04心事重重.md` or `ch04.jsonl`.
pub fn chapter_id(name: &str) -> Option<&str> {
    let id = name.split(|character: char| !character.is_ascii_alphanumeric()).next()?;
    let (letters, number) = id.split_at_checked(2)?;
    (letters.eq_ignore_ascii_case("ch") && number.starts_with(|first: char| first.is_ascii_digit())).then_some(id)
}

/// The 4 of the same names, by which `ch9` comes before `ch10`.
pub fn chapter_number(name: &str) -> Option<u32> {
    let digits = chapter_id(name)?["ch".len()..].split(|character: char| !character.is_ascii_digit()).next()?;
    Some(digits.parse().unwrap_or(u32::MAX))
}

/// Takes the lines of a text in order, and makes messages of those that a normalised chapter tags.
pub(super) struct Chapter {
    facts: Facts,
    said: Facts,
    is_named_normalised: bool,
    /// The facts from before the `@scene:` header that the lines are under. It holds to the end of its code fence.
    before_scene: Option<Facts>,
}

impl Chapter {
    pub fn new(file: &File, facts: Facts) -> Self {
        Self { facts, said: Facts::default(), is_named_normalised: file.has_ending(".norm.md"), before_scene: None }
    }

    /// Adds the line as it is `written` if somebody says it, or else as it `reads`.
    #[inline]
    pub fn add(
        &mut self,
        written: &str,
        reads: &str,
        line: usize,
        detail: &Detail,
        output: &mut Output,
    ) -> Result<(), Stop> {
        let trimmed = written.trim_start();
        if trimmed.starts_with("@scene:") && self.before_scene.is_none() {
            self.before_scene = Some(self.facts.clone());
        }
        if self.is_named_normalised || self.before_scene.is_some() {
            if let Some((speaker, lead)) = tags_of(written) {
                self.said.clone_from(&self.facts);
                (self.said.kind, self.said.speaker) = (Kind::Message, speaker);
                let role = if speaker.is_none() { "ui".into() } else { String::new() };
                let detail = Detail::Message(Message { role, lead, ..Message::default() });
                return output.add(Draft { detail: &detail, ..Draft::new(written, line, &self.said) });
            } else if let Some(companion) = trimmed.strip_prefix("@character:") {
                self.facts.set(Field::Companion, companion.trim());
            } else if trimmed.starts_with("```") && !self.is_named_normalised {
                self.facts = self.before_scene.take().unwrap_or_default();
            }
        }
        output.add(Draft { detail, ..Draft::new(reads, line, &self.facts) })
    }
}

/// Who says a line such as `[PROBE][S|MONO] 我是谁？`, and where its words begin.
fn tags_of(line: &str) -> Option<(Option<Speaker>, usize)> {
    let mut rest = line;
    loop {
        let (tag, after) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
        rest = after.trim_start();
        let speaker = match tag.split('|').next()? {
            "S" => Some(Speaker::Character),
            "U" => Some(Speaker::User),
            "UI" => None,
            "PROBE" | "INJECT" => continue,
            _ => return None,
        };
        return Some((speaker, line.len() - rest.len()));
    }
}
