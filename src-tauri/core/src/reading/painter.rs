//! Stretches of a passage's text, cut to size and split at its matches and styles.

use std::ops::Range;

use super::{Cut, Link, Look, Size, StyledPart};
use crate::passage::{Passage, Style, Styled};
use crate::query::{Part, Span, around};

/// Characters of one passage. More would take the window seconds to lay out.
pub(super) const LONGEST_SHOWN: usize = 20_000;
/// Characters of each text of a brief item.
const LONGEST_BRIEF: usize = 200;
const ELLIPSIS: &str = "…";

pub(super) struct Painter<'a> {
    passage: &'a Passage<'a>,
    /// In order, and without overlaps.
    spans: Vec<Span>,
    /// Nothing outside it is shown.
    window: Range<usize>,
    is_brief: bool,
}

impl<'a> Painter<'a> {
    pub fn new(passage: &'a Passage<'a>, spans: Vec<Span>, size: Size) -> Self {
        let text = &passage.text;
        let window = match size {
            Size::From(start) => {
                let start = text.floor_char_boundary(start);
                around(text, start..text.len(), start, (LONGEST_BRIEF, LONGEST_SHOWN))
            }
            _ => around(
                text,
                0..text.len(),
                spans.first().map_or(0, |span| span.range.start),
                (LONGEST_BRIEF, LONGEST_SHOWN),
            ),
        };
        Self { passage, spans, window, is_brief: size == Size::Brief }
    }

    pub fn cut(&self) -> Option<Cut> {
        let (Range { start, end }, length) = (self.window.clone(), self.passage.text.len());
        (end - start < length).then_some(Cut { start, end, length })
    }

    pub fn is_marked(&self, range: &Range<usize>) -> bool {
        !self.within(range).is_empty()
    }

    /// The spans that reach into `range`.
    fn within(&self, range: &Range<usize>) -> &[Span] {
        let later = &self.spans[self.spans.partition_point(|span| span.range.end <= range.start)..];
        if range.is_empty() { &[] } else { &later[..later.partition_point(|span| span.range.start < range.end)] }
    }

    pub fn parts(&self, range: Range<usize>) -> Vec<Part> {
        self.styled(range, &[]).into_iter().map(|StyledPart { text, term, .. }| Part { text, term }).collect()
    }

    pub fn styled(&self, range: Range<usize>, styles: &[Styled]) -> Vec<StyledPart> {
        let shown = self.shown_of(&range);
        let styles: Vec<&Styled> =
            styles.iter().filter(|styled| styled.range.start < shown.end && shown.start < styled.range.end).collect();
        let ranges = self.within(&shown).iter().map(|span| &span.range).chain(styles.iter().map(|each| &each.range));
        let inner = ranges.flat_map(|range| [range.start, range.end]).filter(|edge| shown.contains(edge));
        let mut edges: Vec<usize> = inner.chain([shown.start, shown.end]).collect();
        edges.sort_unstable();
        edges.dedup();

        let ellipsis = || StyledPart { text: ELLIPSIS.into(), term: None, looks: Vec::new(), link: None };
        let mut parts = Vec::from_iter((range.start < shown.start && !shown.is_empty()).then(ellipsis));
        parts.extend(edges.windows(2).map(|pair| self.part(pair[0]..pair[1], &styles)));
        parts.extend((shown.end < range.end || (shown.is_empty() && !range.is_empty())).then(ellipsis));
        parts
    }

    fn shown_of(&self, range: &Range<usize>) -> Range<usize> {
        let clamped = |at: usize| at.clamp(self.window.start, self.window.end);
        let shown = clamped(range.start)..clamped(range.end);
        if !self.is_brief {
            return shown;
        }
        let focus = self.within(&shown).first().map_or(shown.start, |span| span.range.start.max(shown.start));
        around(&self.passage.text, shown, focus, (LONGEST_BRIEF / 5, LONGEST_BRIEF))
    }

    /// No span or style begins or ends inside `range`.
    fn part(&self, range: Range<usize>, styles: &[&Styled]) -> StyledPart {
        let (mut looks, mut link) = (Vec::new(), None);
        for styled in styles.iter().filter(|styled| styled.range.contains(&range.start)) {
            match &styled.style {
                Style::Strong => looks.push(Look::Strong),
                Style::Emphasis => looks.push(Look::Emphasis),
                Style::Struck => looks.push(Look::Struck),
                Style::Code => looks.push(Look::Code),
                Style::Picture(_) => looks.push(Look::Picture),
                Style::Link(target) if is_address(target) => link = Some(Link::Address(target.clone())),
                Style::Link(target) => link = Some(Link::Page(target.clone())),
                Style::WikiLink(target) => link = Some(Link::Wiki(target.clone())),
            }
        }
        let term = self.within(&range).first().map(|span| span.term);
        StyledPart { text: self.passage.show(range).into_owned(), term, looks, link }
    }
}

/// Whether a link's target names a scheme, a drive or another computer, and so nothing in the workspace.
pub(super) fn is_address(target: &str) -> bool {
    let scheme = target.split_once(':').map(|(scheme, _)| scheme).unwrap_or_default();
    let is_scheme =
        !scheme.is_empty() && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
    is_scheme || target.starts_with("//") || target.starts_with(r"\\")
}
