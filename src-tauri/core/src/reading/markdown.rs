//! Markdown, line by line, so that each match has a line of its own to be shown in. HTML is kept as text.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};
use serde::Serialize;
use ts_rs::TS;

use super::marker::Marker;
use super::section::Section;
use super::{Block, Body, Link, Prose, Run, Style};

const MOST_HEADINGS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Heading {
    pub line: usize,
    pub level: usize,
    pub text: String,
}

fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_WIKILINKS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    Parser::new_ext(text, options).into_offset_iter()
}

pub(super) fn outline(section: &Section) -> Vec<Heading> {
    let (mut headings, mut open) = (Vec::new(), None);
    for (event, range) in events(&section.text) {
        match (event, &mut open) {
            (Event::Start(Tag::Heading { level, .. }), _) => {
                open = Some(Heading { line: section.line_at(range.start), level: level as usize, text: String::new() });
            }
            (Event::Text(text) | Event::Code(text), Some(heading)) => {
                heading.text.push_str(&text[..text.floor_char_boundary(400usize.saturating_sub(heading.text.len()))]);
            }
            (Event::End(TagEnd::Heading(_)), _) if headings.len() < MOST_HEADINGS => headings.extend(open.take()),
            _ => {}
        }
    }
    headings
}

/// Text of one style, before it is marked.
#[derive(Clone)]
struct Words {
    text: String,
    source: Range<usize>,
    styles: Vec<Style>,
    link: Option<Link>,
}

#[derive(Clone, Default)]
struct Line {
    block: Block,
    level: usize,
    indent: usize,
    quoted: bool,
    bullet: Option<String>,
    cells: Vec<Vec<Words>>,
}

/// Some lines of a section, as the whole section's Markdown has them.
pub(super) struct Lines<'a> {
    section: &'a Section<'a>,
    first: usize,
    lines: Vec<Line>,
    /// The open lists, each with the number of its next item.
    lists: Vec<Option<u64>>,
    styles: Vec<Style>,
    link: Option<Link>,
}

impl<'a> Lines<'a> {
    pub fn read(section: &'a Section, shown: Range<usize>) -> Self {
        let first = section.line_at(shown.start);
        let lines = vec![Line::default(); section.line_at(shown.end) + 1 - first];
        let mut read = Self { section, first, lines, lists: Vec::new(), styles: Vec::new(), link: None };
        for (event, range) in events(&section.text) {
            match event {
                Event::Start(tag) => read.open(tag, range),
                Event::End(TagEnd::List(_)) => drop(read.lists.pop()),
                Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough | TagEnd::Image) => {
                    read.styles.pop();
                }
                Event::End(TagEnd::Link) => read.link = None,
                Event::Text(text) => read.add(&text, range, None),
                Event::Code(text) => read.add(&text, range, Some(Style::Code)),
                Event::Html(_) | Event::InlineHtml(_) => read.add(&section.text[range.clone()], range, None),
                Event::Rule => read.each(&range, |line| line.block = Block::Rule),
                Event::TaskListMarker(done) => {
                    read.at(range.start, |line| line.bullet = Some(if done { "☑" } else { "☐" }.into()));
                }
                _ => {}
            }
        }
        read
    }

    /// Changes those of the lines at `range` that are shown.
    fn each(&mut self, range: &Range<usize>, change: impl FnMut(&mut Line)) {
        let (from, to) = (range.start, range.end.saturating_sub(1).max(range.start));
        let start = self.section.line_at(from).saturating_sub(self.first);
        let end = (self.section.line_at(to) + 1).saturating_sub(self.first).min(self.lines.len());
        self.lines.get_mut(start..end).into_iter().flatten().for_each(change);
    }

    fn at(&mut self, position: usize, change: impl FnMut(&mut Line)) {
        self.each(&(position..position), change);
    }

    fn open(&mut self, tag: Tag, range: Range<usize>) {
        // A block within a list may take in the indent of the line after it.
        let range = range.start..range.start + self.section.text[range].trim_end().len();
        match tag {
            Tag::Heading { level, .. } => self.each(&range, |line| line.level = level as usize),
            Tag::BlockQuote(_) => self.each(&range, |line| line.quoted = true),
            Tag::CodeBlock(CodeBlockKind::Indented) => self.each(&range, |line| line.block = Block::Code),
            Tag::CodeBlock(_) | Tag::MetadataBlock(_) => self.each(&range, |line| line.block = Block::Fence),
            Tag::HtmlBlock => self.each(&range, |line| line.block = Block::Html),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                let indent = self.lists.len();
                let number = self.lists.last_mut().and_then(Option::as_mut);
                let bullet =
                    number.map_or("•".into(), |number| format!("{}.", std::mem::replace(number, *number + 1)));
                let start = range.end - self.section.text[range.clone()].trim_start().len();
                self.each(&(start..range.end), |line| line.indent = indent);
                self.at(start, |line| (line.block, line.bullet) = (Block::Text, Some(bullet.clone())));
            }
            Tag::Table(_) => self.each(&range, |line| line.block = Block::HeadRule),
            Tag::TableHead => self.at(range.start, |line| line.block = Block::HeadRow),
            Tag::TableRow => self.at(range.start, |line| line.block = Block::Row),
            Tag::TableCell => {
                self.at(range.start.saturating_sub(usize::from(range.is_empty())), |line| line.cells.push(Vec::new()))
            }
            Tag::Strong => self.styles.push(Style::Strong),
            Tag::Emphasis => self.styles.push(Style::Emphasis),
            Tag::Strikethrough => self.styles.push(Style::Struck),
            Tag::Image { dest_url, .. } => {
                self.styles.push(Style::Picture);
                if self.section.text[range.clone()].starts_with("![]") {
                    self.add(&dest_url, range, None);
                }
            }
            Tag::Link { link_type, dest_url, .. } => self.link = Some(link(link_type, dest_url)),
            _ => {}
        }
    }

    /// Adds `text`, which the source at `range` stands for, to the lines that it comes from.
    fn add(&mut self, text: &str, range: Range<usize>, style: Option<Style>) {
        let (section, styles, link) = (self.section, [&self.styles[..], style.as_slice()].concat(), self.link.clone());
        for (text, number) in text.split_terminator('\n').zip(section.line_at(range.start)..) {
            let line = section.line(number);
            let source = range.start.clamp(line.start, line.end)..range.end.clamp(line.start, line.end);
            self.at(line.start, |line| {
                line.block = match line.block {
                    Block::Gap | Block::Text if line.level > 0 => Block::Heading,
                    Block::Gap => Block::Text,
                    Block::Fence => Block::Code,
                    block => block,
                };
                let words =
                    Words { text: text.into(), source: source.clone(), styles: styles.clone(), link: link.clone() };
                match line.cells.last_mut() {
                    Some(cell) => cell.push(words),
                    None => line.cells.push(vec![words]),
                }
            });
        }
    }

    /// The line that begins at this position.
    pub fn body(&self, marker: &Marker, position: usize) -> Body {
        let Line { block, level, indent, quoted, bullet, cells } =
            self.lines[self.section.line_at(position) - self.first].clone();
        let runs = |cell: Vec<Words>| {
            let mut runs: Vec<Run> = Vec::new();
            for Words { text, source, styles, link } in cell {
                let mut run = runs.pop_if(|last| last.styles == styles && last.link == link).unwrap_or(Run {
                    text: Vec::new(),
                    styles,
                    link,
                });
                marker.push_rendered(&mut run.text, &text, source);
                runs.push(run);
            }
            runs
        };
        Body::Prose(Prose { block, level, indent, quoted, bullet, cells: cells.into_iter().map(runs).collect() })
    }
}

fn link(kind: LinkType, target: CowStr) -> Link {
    let page = |mark: &[char]| {
        let (name, heading) = target.split_once(mark).unwrap_or((&target, ""));
        Link::Page { name: name.trim().into(), heading: heading.trim().into() }
    };
    match kind {
        LinkType::WikiLink { .. } => page(&[':', '：', '#']),
        _ if kind == LinkType::Email || target.contains(':') || target.starts_with("//") => {
            Link::Address { address: target.into_string() }
        }
        _ => page(&['#']),
    }
}
