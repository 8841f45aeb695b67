//! Markdown as it reads: each line without its inline marks, and with what the reader needs to draw it.

mod marks;
mod tree;

use std::borrow::Cow;

pub(super) use marks::line_break;

use super::chapter::Chapter;
use super::dates::local_time;
use super::{Input, Output, Stop, facts_of_file};
use crate::passage::{Block, Detail, Prose};

/// A file is parsed in sections, which end at the first blank line outside code after this many bytes…
const SECTION_BYTES: usize = 64 << 10;
/// …or anywhere after this many. A line as long as this is left as it is written.
const MOST_SECTION_BYTES: usize = 512 << 10;
const FRONT_MATTER_BYTES: usize = 16 << 10;

/// Lines of Markdown as a file's passages have them.
pub fn without_marks(written: &str) -> Cow<'_, str> {
    if !marks::has_inline_marks(written) || written.len() >= MOST_SECTION_BYTES {
        return written.into();
    }
    let lines: Vec<&str> = written.trim().split(['\n', '\r']).collect();
    let read = tree::read(&lines).into_iter().map(|(text, _)| text).collect::<Vec<_>>().join("\n");
    if read == written.trim() { written.into() } else { read.into() }
}

pub(super) fn read(input: &mut Input, output: &mut Output) -> Result<(), Stop> {
    input.read_at_least(FRONT_MATTER_BYTES)?;
    let mut facts = facts_of_file(input.file);
    let front = front_matter(&input.text()[..input.text().floor_char_boundary(FRONT_MATTER_BYTES)]);
    let date = front
        .iter()
        .find_map(|line| local_time(line.strip_prefix("date:")?.trim_matches([' ', '"', '\'']), input.zone));
    facts.date = date.map(|time| time.date).or(facts.date);
    let (front_lines, mut section) = (front.len(), Section::new(Chapter::new(input.file, facts)));
    input.each_line(|line, number| {
        if number > front_lines {
            return line.split('\r').try_for_each(|line| section.add(line, number, output));
        }
        let block = if number == 1 || number == front_lines { Block::Fence } else { Block::Code };
        section.chapter.add(line, line, number, &Detail::Prose(Prose { block, ..Prose::default() }), output)
    })?;
    section.finish(output)
}

/// Its lines, with the `---` around them. A rule at the top of a page opens none, because no settings follow it.
fn front_matter(head: &str) -> Vec<&str> {
    let is_setting = |line: &str| {
        line.split_once(':').is_some_and(|(key, value)| {
            key.starts_with(char::is_alphabetic)
                && key.chars().all(|character| character.is_alphanumeric() || "_- ".contains(character))
                && (key.is_ascii() || value.is_empty() || value.starts_with(' '))
        })
    };
    let mut lines = Vec::new();
    for line in head.split('\n').map(str::trim_end) {
        let fits = match lines.len() {
            0 => line == "---",
            1 => is_setting(line),
            _ if line == "---" || line == "..." => return [lines, vec![line]].concat(),
            _ => line.is_empty() || line.starts_with([' ', '\t', '-', '#']) || is_setting(line),
        };
        if !fits {
            break;
        }
        lines.push(line);
    }
    Vec::new()
}

/// The lines that wait to be parsed together.
struct Section {
    chapter: Chapter,
    text: String,
    /// The number of each line in its file, or 0 for a fence that is repeated from the section before.
    numbers: Vec<usize>,
    /// The marks that opened the code in which the last line is.
    fence: Option<String>,
}

impl Section {
    fn new(chapter: Chapter) -> Self {
        Self { chapter, text: String::new(), numbers: Vec::new(), fence: None }
    }

    #[inline]
    fn add(&mut self, line: &str, number: usize, output: &mut Output) -> Result<(), Stop> {
        // Most diaries have no marks. Until one comes, a line cannot be in a list or in code, and needs no parser.
        if self.numbers.is_empty()
            && let Some(detail) = marks::simple_line(line)
        {
            return self.chapter.add(line, line.trim_end_matches([' ', '\t']), number, &detail, output);
        }
        if line.len() >= MOST_SECTION_BYTES {
            self.finish(output)?;
            return self.chapter.add(line, line, number, &Detail::None, output);
        }
        self.push(line, number);
        self.follow_fences(line.trim());
        let may_end = self.fence.is_none() && line.trim().is_empty();
        if self.text.len() >= if may_end { SECTION_BYTES } else { MOST_SECTION_BYTES } {
            self.finish(output)?;
        }
        Ok(())
    }

    fn push(&mut self, line: &str, number: usize) {
        self.text.extend([line, "\n"]);
        self.numbers.push(number);
    }

    fn follow_fences(&mut self, line: &str) {
        let Some(mark) = line.chars().next().filter(|mark| matches!(mark, '`' | '~')) else { return };
        let info = line.trim_start_matches(mark);
        let marks = &line[..line.len() - info.len()];
        match &self.fence {
            Some(opened) if info.is_empty() && marks.starts_with(opened.as_str()) => self.fence = None,
            None if (3..80).contains(&marks.len()) && !info.contains('`') => self.fence = Some(marks.into()),
            _ => {}
        }
    }

    fn finish(&mut self, output: &mut Output) -> Result<(), Stop> {
        if self.numbers.is_empty() {
            return Ok(());
        }
        let lines: Vec<&str> = self.text.split_terminator('\n').collect();
        for (((text, prose), written), &number) in tree::read(&lines).into_iter().zip(&lines).zip(&self.numbers) {
            let has_picture = !prose.styles.is_empty();
            if number > 0 && (has_picture || !text.trim().is_empty()) {
                let detail = if prose == Prose::default() { Detail::None } else { Detail::Prose(prose) };
                self.chapter.add(written, &text, number, &detail, output)?;
            }
        }
        self.text.clear();
        self.numbers.clear();
        if let Some(fence) = self.fence.clone() {
            self.push(&fence, 0);
        }
        Ok(())
    }
}
