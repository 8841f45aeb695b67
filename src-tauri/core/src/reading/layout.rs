//! A file in one view: how a section of it is cut into units, and what each unit then becomes.

use std::cell::LazyCell;
use std::ops::Range;

use jiff::tz::TimeZone;

use super::markdown::Lines;
use super::marker::{Marker, unmarked};
use super::record::Records;
use super::section::Section;
use super::unit::{LONGEST_UNIT, Unit, close_gaps, covering, item, messages};
use super::view::Format;
use super::{Body, Item, Node, Spot, View, table};
use crate::Result;
use crate::index::FileText;
use crate::records::{Json, Value, csv, fault_in};

/// Bytes of a long line that are laid out together.
const SLICE: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum What {
    Source,
    /// Source that should have been a record.
    Broken,
    /// Whatever the view makes of a line, a record or a row.
    Read,
    /// A value of a tree, by its number.
    Node {
        number: usize,
        folded: bool,
    },
}

pub(super) struct Layout<'a> {
    pub text: &'a FileText<'a>,
    pub format: Format,
    pub view: View,
    pub zone: &'a TimeZone,
    /// Of a table.
    pub columns: Vec<String>,
    /// Of a tree.
    pub folded: &'a [Spot],
}

/// A section with its units, which cover all of it.
pub(super) struct Cut<'a> {
    pub section: &'a Section<'a>,
    pub units: Vec<Unit<What>>,
    tree: Option<Json<'a>>,
}

impl<'a> Layout<'a> {
    pub fn section(&self, line: usize) -> Result<Section<'a>> {
        if self.view == View::Tree { Section::whole(self.text) } else { Section::holding(self.text, line) }
    }

    pub fn cut<'s>(&self, section: &'s Section) -> Cut<'s> {
        let text = &*section.text;
        let tree = (self.view == View::Tree).then(|| Json::read(text, 0..text.len()));
        let lines = |what| section.lines().map(move |line| (line, what));
        let filled = || lines(What::Read).filter(|(line, _)| !text[line.clone()].trim().is_empty());
        let read_if = |(range, whole)| (range, if whole { What::Read } else { What::Broken });
        let mut contents: Vec<(Range<usize>, What)> = match (&tree, self.view, &self.format) {
            (Some(tree), ..) => self.nodes(section, tree),
            (_, View::Plain | View::Code, _) => Vec::new(),
            (_, View::Markdown, _) => lines(What::Read).collect(),
            (.., Format::Conversation) => messages(text).map(read_if).collect(),
            (.., Format::Csv(delimiter)) => csv::rows(text, *delimiter).map(read_if).collect(),
            (.., Format::Tagged(_)) => filled().filter(|(line, _)| !text[line.clone()].starts_with("```")).collect(),
            _ => filled().collect(),
        };
        if contents.is_empty() {
            contents.extend(lines(What::Source));
        }
        let mut units = covering(section, contents.into_iter().flat_map(|(range, what)| sliced(text, range, what)));
        close_gaps(section, &mut units);
        Cut { section, units, tree }
    }

    /// The values that no folded branch hides, then whatever follows a fault.
    fn nodes(&self, section: &Section, tree: &Json) -> Vec<(Range<usize>, What)> {
        let (mut contents, mut next) = (Vec::new(), 0);
        while let Some(value) = tree.value(next) {
            let range = value.range();
            let head = if value.is_leaf() { range } else { range.start..value.inside().start + 1 };
            // An item begins at its line's start, unless it shares that line with the one before it.
            let spot = section.spot(head.start);
            let shares =
                contents.last().is_some_and(|(last, _): &(Range<usize>, _)| section.line_at(last.end) == spot.line);
            let at = if next == 0 {
                Spot::start_of(1)
            } else if shares {
                spot
            } else {
                Spot::start_of(spot.line)
            };
            let folded = !value.is_leaf() && self.folded.contains(&at);
            contents.push((head, What::Node { number: next, folded }));
            next = if folded { value.number_after() } else { next + 1 };
        }
        if let Some(fault) = tree.broken_at {
            let read = contents.last().map_or(0, |(last, _)| last.end);
            let start = section.line(section.line_at(fault)).start.max(read);
            contents.extend((start < section.text.len()).then_some((start..section.text.len(), What::Broken)));
        }
        contents
    }

    pub fn items(&self, cut: &Cut, units: &[Unit<What>], marker: &Marker) -> Vec<Item> {
        let (Some(first), Some(last)) = (units.first(), units.last()) else { return Vec::new() };
        let shown = first.cover.start..last.cover.end;
        let prose = LazyCell::new(|| Lines::read(cut.section, shown));
        let records = Records { marker, zone: self.zone, brief: false };
        let body = |Unit { content, what, .. }: &Unit<What>| {
            let source = |broken| (Body::Source { text: marker.source(content.clone()), broken }, Vec::new());
            let alone = |body| (body, Vec::new());
            let read = match (*what, &self.format) {
                (What::Source | What::Broken, _) => return source(*what == What::Broken),
                (What::Node { number, folded }, _) => cut
                    .tree
                    .as_ref()
                    .and_then(|tree| tree.value(number))
                    .map(|value| alone(node(marker, value, folded))),
                (_, Format::Markdown) => Some(alone(prose.body(marker, content.start))),
                (_, Format::Tagged(character)) => {
                    return records.tagged(content.clone(), character).map_or_else(|| source(false), alone);
                }
                (_, Format::Csv(delimiter)) => Some(table::csv_row(marker, content.clone(), *delimiter, &self.columns)),
                _ if self.view == View::Table => table::record_row(marker, content.clone(), &self.columns),
                _ => records.record(content.clone()),
            };
            read.unwrap_or_else(|| source(true))
        };
        units.iter().map(|unit| item(marker, &unit.cover, || body(unit))).collect()
    }

    /// The first line that is not as its format demands. Of a large file of rows, only the two ends are looked at.
    pub fn fault(&self) -> Result<Option<usize>> {
        let within = |section: Section| {
            let text = &*section.text;
            let fault = match self.format {
                Format::Conversation | Format::Json => fault_in(text),
                Format::Csv(delimiter) => {
                    csv::rows(text, delimiter).find(|(_, whole)| !whole).map(|(row, _)| row.start)
                }
                _ => {
                    let is_broken = |line: &str| !line.trim().is_empty() && fault_in(line).is_some();
                    section.lines().find(|line| is_broken(&text[line.clone()])).map(|line| line.start)
                }
            };
            (fault.map(|fault| section.line_at(fault)), section.line_numbers().end)
        };
        match self.format {
            Format::Conversation | Format::Json if self.view != View::Plain => Ok(within(Section::whole(self.text)?).0),
            Format::JsonLines | Format::Csv(_) if self.view != View::Plain => match within(self.section(1)?) {
                (None, end) if end <= self.text.line_count() => Ok(within(self.section(self.text.line_count())?).0),
                (fault, _) => Ok(fault),
            },
            _ => Ok(None),
        }
    }
}

/// Source is cut into its lines, and long lines into slices. So is anything else that is too long to lay out.
fn sliced(text: &str, range: Range<usize>, what: What) -> impl Iterator<Item = (Range<usize>, What)> {
    let is_source = matches!(what, What::Source | What::Broken);
    let stays_whole = !is_source && range.len() <= LONGEST_UNIT;
    let mut next = Some((range.start, if is_source || stays_whole { what } else { What::Source }));
    std::iter::from_fn(move || {
        let (start, what) = next.take()?;
        if stays_whole {
            return Some((range.clone(), what));
        }
        let limit = text.ceil_char_boundary(start + SLICE).min(range.end);
        let end = text[start..limit].find('\n').map_or(limit, |at| start + at);
        let following = end + usize::from(text[end..].starts_with('\n'));
        next = (following < range.end).then_some((following, what));
        Some((start..end, what))
    })
}

fn node(marker: &Marker, value: Value, folded: bool) -> Body {
    let number = || unmarked(&if value.depth() > 0 { (value.position() + 1).to_string() } else { String::new() });
    Body::Node(Node {
        kind: value.kind(),
        depth: value.depth(),
        key: value.key_range().map_or_else(number, |key| marker.string(key)),
        value: if value.is_leaf() { marker.value(value) } else { Vec::new() },
        size: value.child_count(),
        folded,
    })
}
