//! Where a format puts its passages. They are handed on a piece at a time, so a large file costs what a small one does.

use crate::Error;
use crate::passage::{Batch, Draft};
use crate::text::is_invisible;
use crate::workspace::{File, SkipReason};

/// Why a format stopped before the end of its file.
#[derive(Debug)]
pub(crate) enum Stop {
    /// The file cannot be read, and none of it counts.
    Skipped(SkipReason),
    /// Whoever asked has all that it wanted.
    Enough,
    Failed(Error),
}

impl From<SkipReason> for Stop {
    fn from(reason: SkipReason) -> Self {
        Self::Skipped(reason)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Stop {
    /// For a caller that wanted all of the file.
    pub fn error(self, file: &File) -> Error {
        match self {
            Self::Skipped(reason) => file.error(reason),
            Self::Enough => Error::Cancelled,
            Self::Failed(error) => error,
        }
    }
}

pub(crate) struct Output<'a> {
    batch: &'a mut Batch,
    piece_bytes: usize,
    take_piece: &'a mut dyn FnMut(&Batch) -> Result<(), Stop>,
    /// A format may leave out a record of whose source this says no.
    pub sieve: Option<&'a dyn Fn(&str) -> bool>,
}

impl<'a> Output<'a> {
    pub fn new(
        batch: &'a mut Batch,
        piece_bytes: usize,
        take_piece: &'a mut dyn FnMut(&Batch) -> Result<(), Stop>,
    ) -> Self {
        batch.clear();
        Self { batch, piece_bytes, take_piece, sieve: None }
    }

    /// A draft with nothing to read is left out, unless it is a record's or has a detail to draw.
    pub fn add(&mut self, draft: Draft) -> Result<(), Stop> {
        let is_blank = draft.text.chars().all(|character| character.is_whitespace() || is_invisible(character));
        if is_blank && draft.record_id.is_empty() && *draft.detail == Default::default() {
            return Ok(());
        }
        if self.batch.text.len() + self.batch.extras.len() >= self.piece_bytes {
            (self.take_piece)(self.batch)?;
            self.batch.clear();
        }
        self.batch.add(draft);
        Ok(())
    }

    /// Hands on the last piece, which is empty only if the file has no passage.
    pub fn finish(self) -> Result<(), Stop> {
        (self.take_piece)(self.batch)
    }
}
