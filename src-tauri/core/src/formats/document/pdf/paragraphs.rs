//! From a PDF's lines to paragraphs, headings and the rows of tables.
//!
//! A line runs on into the next if that one's first word would not have fitted. In doubt, lines are joined unless a
//! sentence ends there: two paragraphs in one passage lose nothing, but a sentence in two is not found.

use super::lines::{Line, is_wide_letter, median};
use super::wrapping::{CLOSERS, OPENERS, Wrapping};
use super::{Paragraph, on_page};
use crate::passage::Block;

// In units of the text's size.
const WIDEST_LINE_PITCH: f32 = 3.6;
const WIDEST_INDENT: f32 = 4.5;
/// Narrower lines outside a table are verse or a list, however evenly they end.
const NARROWEST_COLUMN: f32 = 10.0;

/// How many footnotes may lie between the two parts of a paragraph.
const MOST_FOOTNOTES: usize = 24;
/// How many lines before and after one tell where its margin is.
const NEARBY: usize = 24;
const MOST_HEADING_BYTES: usize = 200;

/// The room that a line was set in.
#[derive(Clone, Copy, Default)]
struct Room {
    right: f32,
    /// How many lines share it, if it has another beside it, as a cell or a column has.
    lines_beside: usize,
    /// The usual [`drop_between`] its lines.
    pitch: f32,
}

struct Layout<'a> {
    lines: &'a [Line],
    rooms: Vec<Room>,
}

pub(super) fn join(lines: &[Line], usual_size: f32) -> Vec<Paragraph> {
    let (layout, wrapping) = (Layout { lines, rooms: rooms(lines) }, Wrapping::new(lines));
    // Each paragraph is the numbers of its lines.
    let mut paragraphs: Vec<Vec<usize>> = Vec::new();
    for number in 0..lines.len() {
        match layout.continued_by(number, &paragraphs) {
            Some(paragraph) => paragraphs[paragraph].push(number),
            None => paragraphs.push(vec![number]),
        }
    }
    let text_of = |paragraph: &Vec<usize>| wrapping.unwrap(paragraph.iter().map(|&number| &lines[number]));
    let rows = paragraphs.chunk_by(|one, other| layout.are_side_by_side(one, other));
    rows.map(|row| {
        let (first, cells) = (&lines[row[0][0]], row.iter().map(text_of).collect::<Vec<_>>());
        let is_labelled = cells.len() == 2 && is_label(&cells[0]);
        let paragraph = if cells.len() == 1 || is_labelled {
            prose(cells.join(" "), first.size / usual_size)
        } else {
            Paragraph::row(cells.into_iter())
        };
        on_page(paragraph, first.page)
    })
    .collect()
}

fn prose(text: String, relative_size: f32) -> Paragraph {
    let is_heading = relative_size > 1.12 && text.len() <= MOST_HEADING_BYTES && !ends_sentence(&text);
    let mut paragraph = Paragraph::new(text, Block::Text);
    if is_heading {
        paragraph.prose.block = Block::Heading;
        paragraph.prose.level = 1 + u8::from(relative_size < 1.7) + u8::from(relative_size < 1.3);
    }
    paragraph
}

fn drop_between(above: &Line, below: &Line) -> f32 {
    (below.baseline - above.baseline) / above.size.max(below.size)
}

fn is_under(above: &Line, below: &Line) -> bool {
    let drop = drop_between(above, below);
    let overlaps = below.left < above.right && above.left < below.right + WIDEST_INDENT * above.size;
    (above.page, above.angle) == (below.page, below.angle) && (0.5..WIDEST_LINE_PITCH).contains(&drop) && overlaps
}

/// Whether `next` begins a cell or a column to the right of `last`.
fn is_beside(last: &Line, next: &Line) -> bool {
    (last.page, last.angle) == (next.page, next.angle)
        && next.left >= last.right
        && next.baseline < last.baseline + last.size
}

fn rooms(lines: &[Line]) -> Vec<Room> {
    let mut rooms = Vec::with_capacity(lines.len());
    for stack in lines.chunk_by(is_under) {
        // A stack may begin in the last cell of one row, and end in the first of another.
        let before = lines[..rooms.len()].last().filter(|before| is_beside(before, &stack[0]));
        let after = lines.get(rooms.len() + stack.len()).filter(|after| is_beside(&stack[stack.len() - 1], after));
        let head = before.map_or(0, |before| stack.iter().take_while(|line| line.left >= before.right).count());
        let (head, rest) = stack.split_at(head);
        let tail = after.map_or(0, |after| rest.iter().rev().take_while(|line| line.right <= after.left).count());
        let (middle, tail) = rest.split_at(rest.len() - tail);
        for (part, lines_beside) in [(head, head.len()), (middle, 0), (tail, tail.len())] {
            let right = part.iter().map(|line| line.right).fold(f32::MIN, f32::max);
            let pitches = part.windows(2).filter(|pair| !ends_sentence(&pair[0].text));
            let pitch = median(pitches.map(|pair| drop_between(&pair[0], &pair[1])));
            rooms.extend(std::iter::repeat_n(Room { right, lines_beside, pitch }, part.len()));
        }
    }
    rooms
}

impl Layout<'_> {
    /// The paragraph that this line goes on with.
    fn continued_by(&self, number: usize, paragraphs: &[Vec<usize>]) -> Option<usize> {
        let (previous, next) = (&self.lines[number.checked_sub(1)?], &self.lines[number]);
        if is_under(previous, next) {
            let paragraph = paragraphs.iter().rposition(|paragraph| paragraph.last() == Some(&(number - 1)))?;
            return self.wraps(number - 1, paragraphs[paragraph].len() == 1).then_some(paragraph);
        }
        let is_new_column =
            is_beside(previous, next) && previous.baseline - next.baseline > WIDEST_LINE_PITCH * next.size;
        if previous.page == next.page && !is_new_column {
            return None;
        }
        let ends =
            paragraphs.iter().enumerate().rev().take(MOST_FOOTNOTES).map(|(at, lines)| (at, lines[lines.len() - 1]));
        let (paragraph, end) = ends.into_iter().find(|&(_, end)| self.lines[end].size > 0.93 * next.size)?;
        let last = &self.lines[end];
        let is_cell = (1..4).contains(&self.rooms[end].lines_beside);
        let runs_on =
            !is_cell && last.page + 1 >= next.page && last.width() >= NARROWEST_COLUMN && !ends_sentence(&last.text);
        (runs_on && self.may_run_on(end, number)).then_some(paragraph)
    }

    /// Whether this line runs on into the one under it.
    fn wraps(&self, number: usize, is_first: bool) -> bool {
        let (last, next, room) = (&self.lines[number], &self.lines[number + 1], self.rooms[number]);
        let (drop, indent) = (drop_between(last, next), (next.left - last.left) / last.size);
        let is_centred = ((last.left + last.right) - (next.left + next.right)).abs() < last.size;
        let is_in_step = if ends_sentence(&last.text) {
            let is_aligned = indent.abs() < 0.7 || (is_first && (indent < 0.0 || starts_item(&last.text)));
            is_aligned && drop < 1.1 * room.pitch && !starts_item(&next.text)
        } else {
            drop < 1.6 * room.pitch || room.pitch == 0.0
        };
        is_in_step && (indent > -WIDEST_INDENT || is_centred) && self.may_run_on(number, number + 1)
    }

    fn may_run_on(&self, number: usize, into: usize) -> bool {
        let (last, room) = (&self.lines[number], self.rooms[number]);
        let (next, after) = (&self.lines[into], self.lines.get(into + 1));
        // Code among prose is a little smaller, but so is prose under a heading.
        let tolerance = if last.width() >= 2.0 * NARROWEST_COLUMN && !ends_sentence(&last.text) { 0.22 } else { 0.1 };
        let is_alike = last.angle == next.angle && (last.size / next.size).ln().abs() < tolerance;
        if !is_alike || next.text.starts_with(BULLETS) || last.text.contains(". . . .") || last.text.contains(".....") {
            return false;
        }
        if is_cut(last, next) {
            return true;
        }
        // A mark may not begin a line, so it takes the character before it along.
        let slack = if ends_sentence(&last.text) { 0.5 } else { 2.2 };
        let rest_of_word = after.filter(|after| next.is_one_word() && is_under(next, after) && is_cut(next, after));
        let first_word = next.first_word + rest_of_word.map_or(0.0, |after| after.first_word);
        let reaches = |right: f32| last.right + first_word + slack * last.size > right;
        if last.width() < NARROWEST_COLUMN {
            let is_in_column = room.lines_beside > 0 || (room.right - last.left) / last.size >= NARROWEST_COLUMN;
            return is_in_column && reaches(room.right);
        }
        // A quotation is narrower than the text around it, and a long address may stick out of that.
        let is_even_with = |other: &Line| (other.right - last.right).abs() < 1.1 * last.size;
        let around = self.lines[number.saturating_sub(NEARBY)..].iter().take(2 * NEARBY);
        let is_in_block = is_even_with(next)
            || self.lines[..number].last().is_some_and(is_even_with)
            || around.filter(|other| (other.right - last.right).abs() < 0.1 * last.size).count() > 2;
        let text = last.text.trim_end();
        let is_mid_sentence = text.ends_with(['，', '、'])
            || text.rsplit(' ').next().is_some_and(|word| NEVER_LAST.split(' ').any(|never| never == word))
            || (text.ends_with(is_wide_letter) && last.width() >= 3.0 * NARROWEST_COLUMN)
            || (text.ends_with(|last: char| last.is_lowercase() || last == ',' || last == '-')
                && next.text.starts_with(char::is_lowercase)
                && last.width() >= 2.0 * NARROWEST_COLUMN);
        reaches(room.right) || (!ends_sentence(text) && !starts_item(&next.text) && (is_in_block || is_mid_sentence))
    }

    fn are_side_by_side(&self, one: &[usize], other: &[usize]) -> bool {
        let span = |lines: &[usize]| (&self.lines[lines[0]], &self.lines[lines[lines.len() - 1]]);
        let ((top, bottom), (other_top, other_bottom)) = (span(one), span(other));
        top.page == other_bottom.page && is_beside(bottom, other_top) && other_bottom.baseline > top.baseline - top.size
    }
}

/// Words that end no sentence and no heading.
const NEVER_LAST: &str = "the an and or of to in for with by from than that between is are";
const BULLETS: [char; 8] = ['•', '◦', '▪', '●', '○', '■', '◆', '‣'];

fn ends_sentence(text: &str) -> bool {
    text.trim_end()
        .trim_end_matches(['”', '’', '」', '』', '）', ')', '"'])
        .ends_with(['。', '！', '？', '.', '!', '?'])
}

/// Whether no paragraph could end between them, however much room is left.
fn is_cut(last: &Line, next: &Line) -> bool {
    last.text.trim_end().ends_with(OPENERS) || next.text.starts_with(CLOSERS)
}

/// Such as `•`, `3.`, `2.1` or `（一）`.
fn is_label(text: &str) -> bool {
    let is_number = |character: char| character.is_ascii_digit() || "一二三四五六七八九十".contains(character);
    let is_mark = |character: char| BULLETS.contains(&character) || ".、()（）[]-–*".contains(character);
    text.len() <= 12
        && text.contains(is_mark)
        && text.chars().all(|character| is_number(character) || is_mark(character))
}

fn starts_item(text: &str) -> bool {
    text.starts_with(BULLETS)
        || text.split_inclusive([' ', '、', '）']).next().is_some_and(|word| is_label(word.trim_end()))
}
