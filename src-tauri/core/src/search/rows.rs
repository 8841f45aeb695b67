//! The matches themselves, in order. Only the pieces that a page needs are read again.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use super::{FileHits, Hit, Search, Sort};
use crate::index::FileText;
use crate::records::Said;
use crate::text::{count_lines, line_around};
use crate::workspace::File;
use crate::{Cancel, Error, Result};

pub const MOST_CONTEXT: usize = 50;

/// Which matches to give, and with what.
#[derive(Clone, Debug)]
pub struct Rows {
    pub sort: Sort,
    /// Positions among all the matches, in that order.
    pub range: Range<u64>,
    pub context_lines: usize,
    /// Fills in [`Match::said`].
    pub with_said: bool,
}

impl Rows {
    pub fn check(&self) -> Result<()> {
        if self.context_lines > MOST_CONTEXT { Err(Error::TooMuchContext { limit: MOST_CONTEXT }) } else { Ok(()) }
    }
}

#[derive(Debug)]
pub struct Match<'a> {
    pub file: &'a File,
    /// From 1.
    pub line_number: usize,
    pub line: &'a str,
    /// The line and its neighbours, joined by LF.
    pub context: Cow<'a, str>,
    /// The number of the context's first line.
    pub context_from: usize,
    pub said: Said,
}

/// The matches of one file that fall on a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePage {
    /// Its position in the snapshot.
    pub file: usize,
    /// All its matches, on this page or not.
    pub count: u64,
    /// How many of them come before this page.
    pub before: u64,
    pub line_numbers: Vec<usize>,
}

impl Search {
    pub fn each_match(&self, rows: &Rows, cancel: &Cancel, mut each: impl FnMut(Match) -> Result<()>) -> Result<()> {
        rows.check()?;
        for (file, range) in self.files_within(rows.sort, rows.range.clone()) {
            self.each_in_file(file, &Rows { range, ..rows.clone() }, cancel, &mut each)?;
        }
        Ok(())
    }

    pub fn page(&self, sort: Sort, range: Range<u64>, cancel: &Cancel) -> Result<Vec<FilePage>> {
        self.files_within(sort, range).map(|(file, range)| self.file_page(file, range, cancel)).collect()
    }

    /// Some of the matches of the file at this position in the snapshot, by their positions among its matches.
    pub fn page_of_file(&self, file: usize, range: Range<u64>, cancel: &Cancel) -> Result<FilePage> {
        match self.hits_of(file) {
            Some(hits) => self.file_page(&hits, range, cancel),
            None => Ok(FilePage { file, count: 0, before: 0, line_numbers: Vec::new() }),
        }
    }

    /// How many of a file's matches come before this line.
    pub fn matches_before(&self, file: usize, line_number: usize, cancel: &Cancel) -> Result<u64> {
        let Some(hits) = self.hits_of(file) else { return Ok(0) };
        let piece = self.snapshot.text_of(file)?.piece_of(line_number.saturating_sub(1));
        let up_to =
            |end: usize| self.hits[hits.hits.clone()].iter().filter(|hit| hit.piece < end).map(|hit| hit.count).sum();
        let page = self.file_page(&hits, up_to(piece)..up_to(piece + 1), cancel)?;
        Ok(page.before + page.line_numbers.partition_point(|&number| number < line_number) as u64)
    }

    /// Any file that was read, also outside the request's scope.
    fn hits_of(&self, file: usize) -> Option<FileHits> {
        let hits = self.hits.partition_point(|hit| hit.file < file)..self.hits.partition_point(|hit| hit.file <= file);
        let count = self.hits[hits.clone()].iter().map(|hit| hit.count).sum();
        (count > 0).then_some(FileHits { file, count, hits })
    }

    fn file_page(&self, file: &FileHits, range: Range<u64>, cancel: &Cancel) -> Result<FilePage> {
        let mut page = FilePage { file: file.file, count: file.count, before: range.start, line_numbers: Vec::new() };
        let rows = Rows { sort: Sort::Path, range, context_lines: 0, with_said: false };
        self.each_in_file(file, &rows, cancel, &mut |found| {
            page.line_numbers.push(found.line_number);
            Ok(())
        })?;
        Ok(page)
    }

    /// The files that have matches in `range`, each with the range among its own matches.
    fn files_within(&self, sort: Sort, range: Range<u64>) -> impl Iterator<Item = (&FileHits, Range<u64>)> {
        let mut files: Vec<&FileHits> = self.files.iter().collect();
        let date = |file: &FileHits| self.snapshot.files()[file.file].date;
        match sort {
            Sort::Path => {}
            Sort::Newest => files.sort_by_cached_key(|file| Reverse(date(file).map(|date| (date, file.file)))),
            Sort::Oldest => files.sort_by_cached_key(|file| (date(file).is_none(), date(file))),
            Sort::MostMatches => files.sort_by_key(|file| Reverse(file.count)),
        }
        overlapping(files, |file| file.count, range)
    }

    fn each_in_file(
        &self,
        file: &FileHits,
        rows: &Rows,
        cancel: &Cancel,
        each: &mut impl FnMut(Match) -> Result<()>,
    ) -> Result<()> {
        // It could be read when its matches were counted.
        let changed = || Error::FileChanged { path: self.snapshot.files()[file.file].path.clone() };
        let text = self.snapshot.text_of(file.file).map_err(|_| changed())?;
        for (hit, range) in overlapping(&self.hits[file.hits.clone()], |hit: &&Hit| hit.count, rows.range.clone()) {
            cancel.check()?;
            let piece = text.piece(hit.piece)?;
            piece.get(hit.span.clone()).ok_or_else(changed)?;
            let stretch = text.stretch(hit.piece, &piece).part(hit.span.clone());
            let (mut position, mut counted_to, mut line_number) = (0, 0, text.first_line(hit.piece) + 1);
            self.matcher.each(&stretch, text.file(), rows.with_said, cancel, |line, said| {
                position += 1;
                if !range.contains(&(position - 1)) {
                    return Ok(());
                }
                let line = hit.span.start + line.start..hit.span.start + line.end;
                line_number += count_lines(&piece[std::mem::replace(&mut counted_to, line.start)..line.start]);
                let (context, context_from) = context(&text, &piece, line.clone(), line_number, rows.context_lines)?;
                each(Match { file: text.file(), line_number, line: &piece[line], context, context_from, said })
            })?;
            if position < range.end {
                return Err(changed());
            }
        }
        Ok(())
    }
}

/// The items whose things fall in `range`, each with the range among its own things.
fn overlapping<T>(
    items: impl IntoIterator<Item = T>,
    size: impl Fn(&T) -> u64,
    range: Range<u64>,
) -> impl Iterator<Item = (T, Range<u64>)> {
    let mut before = 0;
    let placed = items.into_iter().map_while(move |item| {
        let own = range.start.saturating_sub(before)..range.end.checked_sub(before)?.min(size(&item));
        before += size(&item);
        Some((item, own))
    });
    placed.filter(|(_, own)| !own.is_empty())
}

/// The line at `line` in `piece` with up to `reach` lines on each side, and the number of the first.
fn context<'a>(
    text: &FileText,
    piece: &'a str,
    mut line: Range<usize>,
    line_number: usize,
    reach: usize,
) -> Result<(Cow<'a, str>, usize)> {
    let (first, last) = (line_number.saturating_sub(reach).max(1), (line_number + reach).min(text.line_count()));
    let (mut from, mut to) = (line_number, line_number);
    while from > first && line.start > 0 {
        (line.start, from) = (line_around(piece, line.start - 1).start, from - 1);
    }
    while to < last && line.end + 1 < piece.len() {
        (line.end, to) = (line_around(piece, line.end + 1).end, to + 1);
    }
    if from == first && to >= last {
        return Ok((piece[line].into(), first));
    }
    let lines = [text.lines(first - 1..from - 1)?, vec![piece[line].to_owned()], text.lines(to..last.max(to))?];
    Ok((lines.concat().join("\n").into(), first))
}
