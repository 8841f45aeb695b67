//! A message as it reads, whatever file it is in: who said it, and its words without emotion tags and marks.

use memchr::memchr3;

use super::markdown::line_break;
use crate::passage::{Facts, Field, Speaker, Style, Styled};

const EMOTIONS: [&str; 8] = ["平静", "开心", "害羞", "质疑", "担忧", "轻蔑", "居高临下", "呆滞"];
const LONGEST_TAG: usize = 80;

#[inline]
pub(super) fn speaker_of(role: &str) -> Option<Speaker> {
    let role = role.trim_ascii();
    let is_any = |names: &[&str]| names.iter().any(|name| role.eq_ignore_ascii_case(name));
    if is_any(&["user", "human"]) {
        Some(Speaker::User)
    } else {
        is_any(&["assistant", "ai", "gpt", "model"]).then_some(Speaker::Character)
    }
}

/// Beside a message, such a value is an id, a number or a setting, and no text.
#[inline]
pub(super) fn is_one_ascii_word(text: &str) -> bool {
    text.is_ascii() && !text.bytes().fold(false, |found, byte| found | (byte <= b' '))
}

/// What was said. Its emotion tags go to `facts`, whose speaker must be known. `buffer` holds it if it has changed.
#[inline]
pub(super) fn words<'a>(written: &'a str, facts: &mut Facts, buffer: &'a mut String) -> (&'a str, Vec<Styled>) {
    if memchr3(b'[', b'*', b'<', written.as_bytes()).is_none() {
        return (written, Vec::new());
    }
    buffer.clear();
    let styles = match facts.speaker {
        Some(Speaker::Character) if written.contains('[') => add_unmarked(&without_emotions(written, facts), buffer),
        _ => add_unmarked(written, buffer),
    };
    (buffer, styles)
}

fn without_emotions(written: &str, facts: &mut Facts) -> String {
    let (mut said, mut rest) = (String::new(), written);
    while let Some((before, opened)) = rest.split_once('[') {
        said.push_str(before);
        let tag = opened[..opened.floor_char_boundary(LONGEST_TAG)].split_once(']').map_or("", |(tag, _)| tag);
        let after = opened.get(tag.len() + 1..).unwrap_or_default();
        let after_bars = after.trim_start().strip_prefix("|||").filter(|_| said.trim_start().is_empty());
        let keyed = tag.split_once(':').filter(|(style, _)| matches!(*style, "tts" | "expression"));
        if tag.is_empty() || !(after_bars.is_some() || keyed.is_some() || EMOTIONS.contains(&tag)) {
            said.push('[');
            rest = opened;
            continue;
        }
        facts.add(Field::Emotion, keyed.map_or(tag, |(_, key)| key).trim());
        rest = after_bars.unwrap_or(after);
        // Between two English sentences, the space after a tag may be the only one.
        if !said.ends_with(|last: char| last.is_ascii_graphic()) {
            rest = if said.is_empty() { rest.trim_start() } else { rest.trim_start_matches(' ') };
        }
    }
    said + rest
}

/// A chat is not Markdown: only `**bold**` and `<br>` are drawn, so that `*sighs*`, lists and code stay as they were said.
fn add_unmarked(written: &str, text: &mut String) -> Vec<Styled> {
    let (mut styles, mut rest) = (Vec::new(), written);
    // Where the stars that may open bold words are in `text`, and how many they are.
    let mut opened: Option<(usize, usize)> = None;
    while let Some(at) = rest.find(['*', '<', '`', '\n']) {
        text.push_str(&rest[..at]);
        rest = &rest[at..];
        let first = rest.as_bytes()[0];
        let run = if first == b'<' { 1 } else { rest.bytes().take_while(|&byte| byte == first).count() };
        let (mut kept, mut after) = rest.split_at(run);
        let (last, next) = (text.chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or(' '));
        match first {
            b'\n' => opened = None,
            b'<' => (kept, after) = line_break(after).map_or((kept, after), |after| ("\n", after)),
            b'`' => (kept, after) = rest.split_at(after.find(kept).map_or(run, |length| length + 2 * run)),
            _ if !matches!(run, 2 | 3) => {}
            _ => match opened {
                Some((start, stars)) if stars == run && !last.is_whitespace() => {
                    text.drain(start..start + stars);
                    styles.push(Styled { range: start..text.len(), style: Style::Strong });
                    (kept, opened) = ("", None);
                }
                // As in `2**8`.
                _ if next.is_whitespace() || (last.is_ascii_alphanumeric() && next.is_ascii_digit()) => {}
                _ => opened = Some((text.len(), run)),
            },
        }
        text.push_str(kept);
        rest = after;
    }
    text.push_str(rest);
    styles
}
