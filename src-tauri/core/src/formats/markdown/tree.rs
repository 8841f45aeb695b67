//! From the parser's tree back to lines. A line in which the parser found no words stays as it is written, so that
//! nothing is lost.

use std::borrow::Cow;
use std::ops::Range;

use comrak::arena_tree::NodeEdge;
use comrak::nodes::{ListType, Node, NodeValue, Sourcepos};
use comrak::{Arena, Options, parse_document};

use super::marks::{add_hiding, add_revealing, has_inline_marks};
use crate::passage::{Block, Prose, Style, Styled};

/// Styles and blocks within more than this many others are not drawn, so that nesting costs no more than length.
const DEEPEST: usize = 16;

type ReadLine<'a> = (Cow<'a, str>, Prose);

fn options(has_tables: bool) -> Options<'static> {
    let mut options = Options::default();
    let extension = &mut options.extension;
    extension.cjk_friendly_emphasis = true;
    extension.footnotes = true;
    extension.strikethrough = true;
    extension.table = has_tables;
    extension.tasklist = true;
    extension.wikilinks_title_after_pipe = true;
    options.parse.leave_footnote_definitions = true;
    // In a diary, dashes under a paragraph are a rule, and do not make it a heading.
    options.parse.ignore_setext = true;
    options
}

/// Each line as it reads.
pub(super) fn read<'a>(written: &[&'a str]) -> Vec<ReadLine<'a>> {
    read_with(written, &options(true))
}

fn read_with<'a>(written: &[&'a str], options: &Options) -> Vec<ReadLine<'a>> {
    let mut source = String::new();
    for line in written {
        add_hiding(line, &mut source);
        source.push('\n');
    }
    let arena = Arena::new();
    let lines = written.iter().map(|&line| (line.into(), Prose::default())).collect();
    let mut page = Lines { written, lines, at: None, unread: 0, styles: Vec::new() };
    let (mut depth, mut in_row) = (0, false);
    for edge in parse_document(&arena, &source, options).traverse() {
        match edge {
            NodeEdge::Start(node) => {
                depth += 1;
                if !in_row {
                    in_row = matches!(node.data().value, NodeValue::TableRow(_));
                    page.open(node, depth <= DEEPEST);
                }
            }
            NodeEdge::End(node) => {
                in_row &= !matches!(node.data().value, NodeValue::TableRow(_));
                if !in_row {
                    page.close(node, depth <= DEEPEST);
                }
                depth -= 1;
            }
        }
    }
    page.lines
}

struct Lines<'a, 'w> {
    written: &'w [&'a str],
    lines: Vec<ReadLine<'a>>,
    /// The line to which words are being added.
    at: Option<usize>,
    /// The first line that has been given no words.
    unread: usize,
    /// The open styles, each with its start in that line.
    styles: Vec<(usize, Style)>,
}

impl Lines<'_, '_> {
    fn span(&self, place: Sourcepos) -> Range<usize> {
        let start = place.start.line.clamp(1, self.lines.len()) - 1;
        start..place.end.line.clamp(start + 1, self.lines.len())
    }

    fn open(&mut self, node: Node, is_drawn: bool) {
        let data = node.data();
        if data.value.block() {
            if is_drawn {
                self.open_block(node);
            }
            return;
        }
        let at = self.at.unwrap_or_else(|| self.begin_line(data.sourcepos));
        let text = self.lines[at].0.to_mut();
        let start = text.len();
        match &data.value {
            NodeValue::Text(words) => add_revealing(words, false, text),
            NodeValue::HtmlInline(html) => add_revealing(html, true, text),
            NodeValue::Code(code) => add_revealing(&code.literal, true, text),
            NodeValue::FootnoteReference(note) => add_revealing(&format!("[^{}]", note.name), true, text),
            NodeValue::SoftBreak | NodeValue::LineBreak => self.end_line(self.span(data.sourcepos).start + 1),
            _ => {}
        }
        self.styles.extend(style_of(&data.value).filter(|_| is_drawn).map(|style| (start, style)));
    }

    fn close(&mut self, node: Node, is_drawn: bool) {
        let data = node.data();
        if matches!(data.value, NodeValue::Paragraph | NodeValue::Heading(_)) {
            self.end_line(self.span(data.sourcepos).end);
        } else if is_drawn
            && style_of(&data.value).is_some()
            && let (Some((start, style)), Some(at)) = (self.styles.pop(), self.at)
        {
            let (text, prose) = &mut self.lines[at];
            prose.styles.push(Styled { range: start..text.len(), style });
        }
    }

    /// Keeps the marks before the first words of a line, which are at `place`.
    fn begin_line(&mut self, place: Sourcepos) -> usize {
        let at = self.span(place).start.max(self.unread).min(self.lines.len() - 1);
        let (written, (text, prose)) = (self.written[at], &mut self.lines[at]);
        if at >= self.unread {
            let before = &written[..written.floor_char_boundary(place.start.column.saturating_sub(1))];
            // A footnote's label is all that tells it from the others, so it is no mark.
            let marks = before.split("[^").next().unwrap_or_default();
            prose.lead = marks.bytes().take_while(|byte| b" \t>#-+*.)[]xX0123456789".contains(byte)).count();
            *text = if marks.len() < before.len() { before } else { &before[..prose.lead] }.into();
        }
        self.styles.iter_mut().for_each(|(start, _)| *start = text.len());
        *self.at.insert(at)
    }

    /// Code or a link may run over several lines. They are read as part of the first, and end before line `end`.
    fn end_line(&mut self, end: usize) {
        let Some(at) = self.at.take() else { return };
        let (text, prose) = &mut self.lines[at];
        prose.styles.extend(
            self.styles.iter().map(|(start, style)| Styled { range: *start..text.len(), style: style.clone() }),
        );
        self.unread = end.max(at + 1);
        self.lines[at + 1..self.unread].fill(ReadLine::default());
    }

    fn open_block(&mut self, node: Node) {
        let data = node.data();
        let span = self.span(data.sourcepos);
        let (written, lines) = (&self.written[span.clone()], &mut self.lines[span]);
        let mut set = |block: Block| lines.iter_mut().for_each(|(_, prose)| prose.block = block);
        match &data.value {
            NodeValue::Heading(heading) => {
                let (text, prose) = &mut lines[0];
                (prose.block, prose.level, prose.lead) = (Block::Heading, heading.level, text.len());
            }
            NodeValue::ThematicBreak(_) => lines[0].1.block = Block::Rule,
            NodeValue::HtmlBlock(_) => set(Block::Html),
            NodeValue::FootnoteDefinition(_) => set(Block::Note),
            NodeValue::Table(_) => set(Block::HeadRule),
            NodeValue::TableRow(row) => {
                lines[0].1.block = if row.header { Block::HeadRow } else { Block::Row };
                read_row(written[0], &mut lines[0]);
            }
            NodeValue::CodeBlock(code) => {
                set(Block::Code);
                for (fence, is_there) in [(0, code.fenced), (lines.len() - 1, code.fenced && code.closed)] {
                    lines[fence].1.block = if is_there { Block::Fence } else { lines[fence].1.block };
                }
            }
            NodeValue::BlockQuote => {
                for ((_, prose), written) in lines.iter_mut().zip(written) {
                    let marks = written.bytes().take_while(|byte| b" \t>".contains(byte)).count();
                    let end = written[..marks].rfind('>').map_or(0, |last| marks.min(last + 2));
                    (prose.quoted, prose.lead) = (true, end);
                }
            }
            NodeValue::Item(_) | NodeValue::TaskItem(_) => {
                lines.iter_mut().for_each(|(_, prose)| prose.indent += 1);
                let (text, prose) = &mut lines[0];
                prose.bullet = Some(bullet_of(&data.value));
                prose.lead = if node.first_child().is_none() { text.len() } else { prose.lead };
            }
            _ => {}
        }
    }
}

fn style_of(value: &NodeValue) -> Option<Style> {
    let target = |url: &str| {
        let mut target = String::new();
        add_revealing(url, true, &mut target);
        target
    };
    Some(match value {
        NodeValue::Strong(_) => Style::Strong,
        NodeValue::Emph(_) => Style::Emphasis,
        NodeValue::Strikethrough(_) => Style::Struck,
        NodeValue::Code(_) => Style::Code,
        NodeValue::Link(link) => Style::Link(target(&link.url)),
        NodeValue::Image(link) => Style::Picture(target(&link.url)),
        NodeValue::WikiLink(link) if link.embed => Style::Picture(target(&link.url)),
        NodeValue::WikiLink(link) => Style::WikiLink(target(&link.url)),
        _ => return None,
    })
}

/// An item keeps the number that it was written with, which is the one that a search finds.
fn bullet_of(item: &NodeValue) -> String {
    match item {
        NodeValue::Item(list) if list.list_type == ListType::Ordered => format!("{}.", list.start),
        NodeValue::TaskItem(task) => if task.symbol.is_some() { "☑" } else { "☐" }.into(),
        _ => "•".into(),
    }
}

/// Reads each cell apart, because the parser drops those beyond the head's. The bars stay, so a pasted row finds itself.
fn read_row(written: &str, (line, prose): &mut ReadLine) {
    let mut text = String::from(&written[..prose.lead]);
    let bars = written.match_indices('|').map(|(at, _)| at).filter(|&at| !written[..at].ends_with('\\'));
    let mut start = prose.lead;
    for end in bars.filter(|&at| at >= prose.lead).chain([written.len()]) {
        let (padded, is_outside) = (&written[start..end], start == prose.lead || end == written.len());
        let cell = padded.trim();
        text.push_str(&padded[..padded.len() - padded.trim_start().len()]);
        let from = text.len();
        if has_inline_marks(cell) {
            let (read, Prose { styles, .. }) = read_with(&[cell], &options(false)).swap_remove(0);
            text.push_str(&read);
            let moved = |Styled { range, style }| Styled { range: from + range.start..from + range.end, style };
            prose.styles.extend(styles.into_iter().map(moved));
        } else {
            text.push_str(cell);
        }
        prose.cells.extend((!(is_outside && cell.is_empty())).then_some(from..text.len()));
        text.push_str(&padded.trim_start()[cell.len()..]);
        text.push_str(if end < written.len() { "|" } else { "" });
        start = end + 1;
    }
    *line = text.into();
}
