//! Cutting a section into the stretches that become items. Cutting is cheap, so that only what is shown is built.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::marker::Marker;
use super::section::Section;
use super::{Body, Field, Item, Node};
use crate::records::array_items;

/// Bytes. Anything longer is shown as its source, in slices, since a page freezes on laying it out at once.
pub(super) const LONGEST_UNIT: usize = 64 << 10;
const MOST_RAW_FIELDS: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Unit<T> {
    /// What it is made from.
    pub content: Range<usize>,
    /// That, and the rest of its lines up to its neighbours. So a line is either wholly in units, or in none.
    pub cover: Range<usize>,
    pub what: T,
}

/// Makes units of contents that are in order.
pub(super) fn covering<T>(section: &Section, contents: impl IntoIterator<Item = (Range<usize>, T)>) -> Vec<Unit<T>> {
    let mut units: Vec<Unit<T>> = Vec::new();
    for (content, what) in contents {
        let mut start = section.line(section.line_at(content.start)).start;
        if let Some(last) = units.last_mut().filter(|last| last.cover.end > start) {
            last.cover.end = content.start.clamp(last.cover.start, last.cover.end);
            start = last.cover.end;
        }
        let end = section.line(section.line_at(content.end.saturating_sub(1).max(content.start))).end;
        units.push(Unit { content, cover: start..end.max(start), what });
    }
    units
}

/// The places of a conversation's messages, each with whether it is whole.
pub(super) fn messages(text: &str) -> impl Iterator<Item = (Range<usize>, bool)> {
    array_items::<IgnoredAny>(text).map(|(range, item)| (range, item.is_some()))
}

/// Widens the units' covers until they hold the whole section, so that every match is in some item.
pub(super) fn close_gaps<T>(section: &Section, units: &mut [Unit<T>]) {
    let mut next = section.text.len();
    for unit in units.iter_mut().rev() {
        let end = next - usize::from(section.text[..next].ends_with('\n'));
        (unit.cover.end, next) = (unit.cover.end.max(end), unit.cover.start);
    }
    if let Some(first) = units.first_mut() {
        first.cover.start = 0;
    }
}

/// The item of a unit. `build` gives its body, and any matches that the body leaves out are then added.
pub(super) fn item(marker: &Marker, cover: &Range<usize>, build: impl FnOnce() -> (Body, Vec<Field>)) -> Item {
    marker.begin_item();
    let (body, mut others) = build();
    if !matches!(body, Body::Node(Node { folded: true, .. })) {
        others.extend(std::iter::from_fn(|| marker.raw_field(cover)).take(MOST_RAW_FIELDS));
    }
    let section = marker.section;
    Item { at: section.spot(cover.start), last_line: section.line_at(cover.end), hit: marker.hit(cover), body, others }
}
