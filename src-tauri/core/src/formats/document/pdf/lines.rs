//! From a page's glyphs to lines, with spaces where there are gaps. A wide gap ends a line, as between a table's cells.
//!
//! Distances here are in units of the text's size.

use foldhash::HashMap;

use super::content::{Drawn, Glyph};

const WORD_GAP: f32 = 0.15;
const CELL_GAP: f32 = 1.8;
/// Justifying a line may stretch its few spaces a long way.
const CELL_GAP_AT_SPACE: f32 = 4.0;
/// Between two Chinese characters, beyond what the others in the line have.
const WIDE_CELL_GAP: f32 = 0.6;
const PAUSE_IN_WORD_GAPS: f32 = 5.0;
const HAIR: f32 = 0.1;
/// Gaps that differ by less were meant to be the same.
const ROUNDING: f32 = 0.03;
/// How many glyphs of a row are looked at to judge one, so that a long row costs no more for each.
const MOST_LOOKED_AT: usize = 256;

pub(super) struct Line {
    /// It ends with a space only if one was drawn there.
    pub text: String,
    pub page: usize,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// That of most of its glyphs.
    pub size: f32,
    pub angle: i16,
    /// How far down the page it is, from 0 to 1.
    pub depth: f32,
    /// The width of its start, up to where it could have been wrapped.
    pub first_word: f32,
}

/// How a page's program sets text.
#[derive(Clone, Copy)]
struct Setting {
    page: usize,
    height: f32,
    draws_spaces: bool,
    /// TeX leaves a gap between Chinese characters only for a typed space. Word processors leave one wherever a
    /// justified line changes its style, also inside a word.
    is_from_tex: bool,
}

impl Line {
    pub fn is_one_word(&self) -> bool {
        self.first_word >= self.right - self.left
    }

    pub fn width(&self) -> f32 {
        (self.right - self.left) / self.size
    }
}

/// Whether it is of a script that is written without spaces, or one of that script's marks.
pub(super) fn is_wide(character: char) -> bool {
    matches!(character, '\u{2E80}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{FE10}'..='\u{FE4F}' | '\u{FF00}'..='\u{FFEF}' | '\u{20000}'..='\u{3FFFF}')
}

pub(super) fn is_wide_letter(character: char) -> bool {
    is_wide(character) && character.is_alphabetic()
}

fn is_blank(glyph: &Glyph) -> bool {
    !glyph.text.is_empty() && glyph.text.trim().is_empty()
}

pub(super) fn gather(drawn: &Drawn, page: usize, is_from_tex: bool, lines: &mut Vec<Line>) {
    let draws_spaces = drawn.glyphs.iter().any(|glyph| &*glyph.text == " ");
    let setting = Setting { page, height: drawn.height, draws_spaces, is_from_tex };
    // From left to right. What comes from a second font may be drawn after the rest of its line, in gaps left for it.
    let mut row: Vec<&Glyph> = Vec::new();
    let mut end_row = |row: &mut Vec<&Glyph>| {
        let spacing = median(han_gaps(row).chain([0.0])).clamp(0.0, CELL_GAP).max(stretch(row));
        let cells = row.chunk_by(|before, after| !is_cell_gap(before, after, spacing) || is_pause(before, after, row));
        lines.extend(cells.filter_map(|cell| line(cell, setting)));
        row.clear();
    };
    for glyph in &drawn.glyphs {
        if !row.last().is_some_and(|last| is_level(last, glyph)) {
            end_row(&mut row);
        }
        let behind =
            row.iter().rev().take(MOST_LOOKED_AT).take_while(|drawn| drawn.left > glyph.left + HAIR * glyph.size);
        let place = row.len() - behind.count();
        let neighbours = &row[place.saturating_sub(2)..row.len().min(place + 1)];
        if neighbours.iter().any(|drawn| is_overprinted(glyph, drawn)) {
            continue;
        }
        if row.len() > place && neighbours.iter().any(|drawn| collides(glyph, drawn)) {
            end_row(&mut row);
        }
        row.insert(place.min(row.len()), glyph);
    }
    end_row(&mut row);
}

fn is_level(last: &Glyph, glyph: &Glyph) -> bool {
    // A formula's tall brackets hang from well above the line.
    let is_bracket =
        |glyph: &Glyph| glyph.text.is_empty() || glyph.text.starts_with(['(', ')', '[', ']', '{', '}', '∑', '√']);
    let most = if (is_bracket(last) || is_bracket(glyph)) && gap(last, glyph).abs() < 0.5 { 1.5 } else { 0.6 };
    glyph.angle == last.angle && (glyph.baseline - last.baseline).abs() < most * glyph.size.max(last.size)
}

/// Chinese fonts often have no bold, so it is made by drawing the text again a hair to the side.
fn is_overprinted(glyph: &Glyph, drawn: &Glyph) -> bool {
    (drawn.left - glyph.left).abs() < (HAIR * glyph.size).min(0.3 * (glyph.right - glyph.left))
        && drawn.text == glyph.text
}

/// Whether two letters lie on each other, as when a cell's text runs over into the next.
fn collides(glyph: &Glyph, drawn: &Glyph) -> bool {
    let shared = glyph.right.min(drawn.right) - glyph.left.max(drawn.left);
    shared > 0.4 * (glyph.right - glyph.left).min(drawn.right - drawn.left)
        && [glyph, drawn].iter().all(|glyph| glyph.text.contains(char::is_alphanumeric))
}

fn are_wide_letters(before: &Glyph, after: &Glyph) -> bool {
    before.text.ends_with(is_wide_letter) && after.text.starts_with(is_wide_letter)
}

fn gap(before: &Glyph, after: &Glyph) -> f32 {
    (after.left - before.right) / before.size.max(after.size)
}

fn han_gaps(glyphs: &[&Glyph]) -> impl Iterator<Item = f32> {
    glyphs.windows(2).filter(|pair| are_wide_letters(pair[0], pair[1])).map(|pair| gap(pair[0], pair[1]))
}

/// What justifying has put on both sides of a space. In a narrow column it can be more than lies between cells.
fn stretch(row: &[&Glyph]) -> f32 {
    let spaces = row.windows(3).filter(|three| !is_blank(three[0]) && is_blank(three[1]) && !is_blank(three[2]));
    let sides = spaces.map(|three| (gap(three[0], three[1]), gap(three[1], three[2])));
    sides.filter(|(before, after)| (before - after).abs() < ROUNDING).map(|(before, _)| before).fold(0.0, f32::max)
}

/// The gap between Chinese characters, if nearly all of a line's have the same, so that a wider one is a typed space.
fn even_spacing(glyphs: &[&Glyph]) -> Option<f32> {
    let spacing = median(han_gaps(glyphs));
    let uneven = han_gaps(glyphs).filter(|gap| (gap - spacing).abs() >= ROUNDING).count();
    (4 * uneven <= han_gaps(glyphs).count()).then_some(spacing)
}

/// Whether it is only the room after a sentence, which justifying stretches several times as far as that after a word.
fn is_pause(before: &Glyph, after: &Glyph, row: &[&Glyph]) -> bool {
    let gaps = || row.windows(2).take(MOST_LOOKED_AT).map(|pair| gap(pair[0], pair[1])).filter(|&gap| gap > WORD_GAP);
    let words = || gaps().filter(|&gap| gap < CELL_GAP);
    before.text.ends_with(['.', ':', '?', '!'])
        && words().count() >= 4
        && gap(before, after) < PAUSE_IN_WORD_GAPS * median(words())
}

fn is_cell_gap(before: &Glyph, after: &Glyph, spacing: f32) -> bool {
    // Where Chinese meets Latin, each may get the spacing.
    let is_meeting = before.text.ends_with(is_wide) != after.text.starts_with(is_wide);
    let gap = gap(before, after);
    let gap = if is_meeting && (gap - 2.0 * spacing).abs() < HAIR { 0.0 } else { gap - spacing };
    if gap <= WIDE_CELL_GAP {
        false
    } else if is_blank(before) || is_blank(after) {
        gap > CELL_GAP_AT_SPACE
    } else {
        gap > CELL_GAP || are_wide_letters(before, after)
    }
}

/// Whether the gap between two glyphs stands for a space. Beside Chinese marks it never does, as they are set with all
/// sorts of room, and a query's space may be missing there.
fn is_space_gap(before: &Glyph, after: &Glyph, setting: Setting, han_spacing: Option<f32>) -> bool {
    let (gap, texts) = (gap(before, after), [&before.text, &after.text]);
    if are_wide_letters(before, after) {
        return han_spacing.is_some_and(|spacing| gap > spacing.max(0.0) + WORD_GAP);
    }
    let is_by_wide = before.text.ends_with(is_wide) || after.text.starts_with(is_wide);
    // Where spaces are drawn, a little room between Chinese and Latin is the typesetter's, and nobody typed it.
    let least = if is_by_wide && setting.draws_spaces { CELL_GAP / 2.0 } else { WORD_GAP };
    let is_mark = |mark: char| (is_wide(mark) && !is_wide_letter(mark)) || (is_by_wide && "“”‘’·…—".contains(mark));
    let is_in_quotes = before.text.ends_with('“') || after.text.starts_with('”');
    let clings_to_quote = is_in_quotes || (before.text.ends_with('”') && after.text.starts_with(['.', ',', ')']));
    gap > least && !clings_to_quote && !texts.iter().any(|text| text.starts_with(is_mark))
}

fn line(glyphs: &[&Glyph], setting: Setting) -> Option<Line> {
    let glyphs = &glyphs[glyphs.iter().position(|glyph| !is_blank(glyph))?..];
    let (first, last) = (glyphs[0], glyphs.iter().rfind(|glyph| !is_blank(glyph))?);
    let (mut text, mut first_word_end) = (first.text.to_string(), None);
    let han_spacing = setting.is_from_tex.then(|| even_spacing(glyphs)).flatten();
    for pair in glyphs.windows(2) {
        let (before, after) = (pair[0], pair[1]);
        let is_by_wide = before.text.ends_with(is_wide) || after.text.starts_with(is_wide);
        let is_space = &*after.text == " ";
        let has_gap = is_space || is_space_gap(before, after, setting, han_spacing);
        if has_gap && !text.ends_with(' ') {
            text.push(' ');
        }
        // LibreOffice keeps a mark with the Latin word after it.
        let is_free = before.text.starts_with(char::is_alphanumeric)
            || (before.text.starts_with(['，', '。', '、', '；']) && after.text.starts_with(is_wide_letter));
        if has_gap || (is_by_wide && is_free && after.text.starts_with(char::is_alphanumeric)) {
            first_word_end.get_or_insert(before.right);
        }
        text.push_str(if is_space { "" } else { &after.text });
    }
    let size = median(glyphs.iter().map(|glyph| glyph.size)).max(f32::EPSILON);
    let baseline = median(glyphs.iter().map(|glyph| glyph.baseline));
    (!text.trim().is_empty()).then(|| Line {
        text,
        page: setting.page,
        left: first.left,
        right: last.right,
        baseline,
        size,
        angle: first.angle,
        depth: baseline / setting.height,
        first_word: first_word_end.unwrap_or(last.right) - first.left,
    })
}

/// The lower one of two in the middle, and 0 of none.
pub(super) fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by(last / 2, f32::total_cmp).1
}

/// The size that most of the text has.
pub(super) fn usual_size(lines: &[Line]) -> f32 {
    let mut amounts = HashMap::<u32, usize>::default();
    for line in lines {
        *amounts.entry((line.size * 10.0).round() as u32).or_default() += line.text.len();
    }
    amounts.into_iter().max_by_key(|&(tenths, amount)| (amount, tenths)).map_or(0.0, |(tenths, _)| tenths as f32 / 10.0)
}
