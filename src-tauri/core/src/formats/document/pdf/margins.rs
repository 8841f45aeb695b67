//! Finds the headers, footers and page numbers of a PDF, which would cut a sentence that runs on to the next page.

use foldhash::{HashMap, HashSet};

use super::lines::Line;
use super::{Paragraph, on_page};
use crate::passage::Block;

/// The share of a page's height, at its top and at its bottom, in which they may be.
const MARGIN: f32 = 0.15;

/// Takes them out of `lines`. Words that are repeated from page to page are given once, as they are for a Word file.
pub(super) fn take(lines: &mut Vec<Line>, usual_size: f32) -> Vec<Paragraph> {
    let mut outermost = Vec::new();
    for page in lines.chunk_by(|one, other| one.page == other.page) {
        let upright = || page.iter().filter(|line| line.angle == 0).map(|line| line.baseline);
        let (top, bottom) = (upright().fold(f32::MAX, f32::min), upright().fold(f32::MIN, f32::max));
        outermost.extend(page.iter().map(|line| {
            let is_top = line.depth < MARGIN && line.baseline < top + line.size / 2.0;
            let is_bottom = line.depth > 1.0 - MARGIN && line.baseline > bottom - line.size / 2.0;
            line.angle == 0 && line.size < 1.25 * usual_size && (is_top || is_bottom)
        }));
    }
    // For each height, the outermost lines there: the pages on which each wording is, whatever its numbers.
    let height = |line: &Line| line.baseline.round() as i32;
    let mut heights = HashMap::<i32, HashMap<String, HashSet<usize>>>::default();
    for (line, _) in lines.iter().zip(&outermost).filter(|(_, is_outermost)| **is_outermost) {
        let wording = line.text.chars().filter(|character| character.is_alphabetic()).collect();
        heights.entry(height(line)).or_default().entry(wording).or_default().insert(line.page);
    }
    // The first line of the text is at one height on most pages too, but seldom says the same twice.
    heights.retain(|_, wordings| {
        let repeated = wordings.iter().filter(|(wording, pages)| wording.is_empty() || pages.len() > 1);
        2 * repeated.map(|(_, pages)| pages.len()).sum::<usize>() >= wordings.values().map(HashSet::len).sum()
    });
    let (mut outermost, mut seen) = (outermost.into_iter(), HashSet::default());
    lines
        .extract_if(.., |line| outermost.next() == Some(true) && heights.contains_key(&height(line)))
        .filter(|line| !line.text.contains(char::is_alphabetic) || seen.insert(line.text.clone()))
        .map(|line| on_page(Paragraph::new(line.text.trim_end(), Block::Margin), line.page))
        .collect()
}
