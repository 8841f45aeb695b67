//! The lines of one file, fetched a piece at a time, so that the end of a large file is as near as its start.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use super::visit::{Turns, with_buffer};
use super::{Snapshot, Stretch};
use crate::text::grams::Needs;
use crate::text::{count_lines, lines};
use crate::workspace::{File, Format, SkipReason, Source};
use crate::{Cancel, Error, Result};

/// It may hold the file open, so it lasts no longer than a call.
pub struct FileText<'a> {
    snapshot: &'a Snapshot,
    number: usize,
    format: Format,
    source: OnceCell<Option<Source>>,
    /// The text of a loose file of one piece.
    whole: Option<String>,
    /// The index of each piece's first line, then the number of lines.
    first_lines: Vec<usize>,
    clean: bool,
}

impl Snapshot {
    /// Fails with the reason, if the file is private, binary or otherwise not read.
    pub fn text(&self, path: &str) -> Result<FileText<'_>> {
        self.text_of(self.position(path).ok_or_else(|| Error::NotFound { path: path.into() })?)
    }

    pub fn text_of(&self, number: usize) -> Result<FileText<'_>> {
        let file = &self.files()[number];
        let skipped = |reason| file.error(reason);
        let (source, mut whole) = (OnceCell::new(), None);
        let (format, clean, counts) = match &self.held[number] {
            Some(held) => {
                let counts = (0..held.pieces.len()).map(|piece| held.slot(piece).1.lines);
                (held.format.map_err(skipped)?, held.clean, counts.collect())
            }
            None => {
                let opened = Source::open(file).map_err(skipped)?;
                let (format, clean, text) = with_buffer(|buffer| {
                    let (format, piece) =
                        opened.first_piece(self.workspace().encoding_of(file), self.common.sizes.piece, buffer)?;
                    Ok((format, piece.clean, piece.text.into_owned()))
                })
                .map_err(skipped)?;
                let mut counts =
                    if format.pieces > 1 { self.lines_by_piece(number, &opened)? } else { vec![count_lines(&text)] };
                counts.resize(format.pieces, 0);
                whole = (format.pieces == 1).then_some(text);
                source.get_or_init(|| Some(opened));
                (format, clean, counts)
            }
        };
        let sums = counts.into_iter().scan(0, |sum, lines| Some(*sum + lines).inspect(|total| *sum = *total));
        Ok(FileText {
            snapshot: self,
            number,
            format,
            source,
            whole,
            first_lines: [0].into_iter().chain(sums).collect(),
            clean,
        })
    }

    fn lines_by_piece(&self, file: usize, source: &Source) -> Result<Vec<usize>> {
        if self.layouts.lock().get(&file).is_none_or(|layout| layout.stamp != source.stamp) {
            let only_it = self.select_only((0..self.files().len()).map(|other| other == file).collect());
            self.visit(&only_it, &Needs::NOTHING, &Cancel::default(), |(): &mut (), _| Ok(()))?;
        }
        self.layouts.lock().get(&file).map(|layout| layout.lines.clone()).ok_or_else(|| self.changed(file))
    }
}

impl<'a> FileText<'a> {
    pub fn file(&self) -> &'a File {
        &self.snapshot.files()[self.number]
    }

    /// [`SkipReason::Encoding`] if some of it is known not to decode.
    pub fn skip(&self) -> Option<SkipReason> {
        (!self.clean).then_some(SkipReason::Encoding)
    }

    pub fn line_count(&self) -> usize {
        self.first_lines[self.pieces()]
    }

    /// How many pieces it has. Each is about 128 KiB of whole lines, but a conversation is always one.
    pub fn pieces(&self) -> usize {
        self.first_lines.len() - 1
    }

    /// The index, from 0, of a piece's first line.
    pub fn first_line(&self, piece: usize) -> usize {
        self.first_lines[piece]
    }

    /// The piece that holds the line with this index.
    pub fn piece_of(&self, line: usize) -> usize {
        self.first_lines[1..self.pieces()].partition_point(|&first| first <= line)
    }

    /// Decoded text with LF line ends, exactly as it is searched.
    pub fn piece(&self, piece: usize) -> Result<Cow<'_, str>> {
        let changed = || self.snapshot.changed(self.number);
        if piece >= self.pieces() {
            return Err(changed());
        }
        let held = self.snapshot.held[self.number].as_ref().map(|held| held.slot(piece));
        let in_memory = held.and_then(|(segment, slot)| Some(&segment.text.as_ref()?[slot.range.clone()]));
        if let Some(text) = in_memory.or(self.whole.as_deref()) {
            return Ok(text.into());
        }
        let source = self
            .source
            .get_or_init(|| self.snapshot.reopen(self.number, &mut Default::default()).map(|(source, _)| source));
        let read =
            |buffer: &mut Vec<u8>| Some(source.as_ref()?.piece(&self.format, piece, buffer).ok()?.text.into_owned());
        with_buffer(read).map(Cow::Owned).ok_or_else(changed)
    }

    /// The lines with these indices, from 0, as far as the file has them.
    pub fn lines(&self, range: Range<usize>) -> Result<Vec<String>> {
        let mut found = Vec::new();
        for piece in (self.piece_of(range.start)..self.pieces()).take_while(|&piece| self.first_line(piece) < range.end)
        {
            let (text, first) = (self.piece(piece)?, self.first_line(piece));
            let wanted = lines(&text).take(range.end - first).skip(range.start.saturating_sub(first));
            found.extend(wanted.map(|line| text[line].to_owned()));
        }
        Ok(found)
    }

    /// `text` is what [`Self::piece`] gave.
    pub(crate) fn stretch<'t>(&'t self, piece: usize, text: &'t str) -> Stretch<'t> {
        let held = self.snapshot.held[self.number].as_ref().map(|held| held.slot(piece));
        let unread = Turns::Unread(text, self.format.shape, self.snapshot.zone());
        let turns = held.map_or(unread, |(segment, slot)| Turns::Known(segment.turns(slot)));
        Stretch { file: self.number, piece, start: 0, text, turns }
    }
}
