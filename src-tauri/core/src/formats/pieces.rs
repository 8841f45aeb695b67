//! A file as pieces of about 128 KiB of text, in either unit. This is all that the index asks of the formats.

use std::cell::Cell;
use std::ops::Range;

use encoding_rs::Encoding;
use jiff::tz::TimeZone;
use memchr::{memchr, memmem};

use super::{Family, Format, Input, Output, Stop, raw};
use crate::Cancel;
use crate::passage::{Batch, Unit};
use crate::workspace::{Buffer, File, SkipReason, Source, TextStream};

/// Buffers that have grown past this are not kept.
const LARGEST_SPARE: usize = 4 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Parsed<'a> {
    Passages(&'a Batch),
    /// With their number.
    Lines(&'a str, usize),
}

impl<'a> Parsed<'a> {
    #[inline]
    pub fn text(self) -> &'a str {
        match self {
            Self::Passages(batch) => &batch.text,
            Self::Lines(text, _) => text,
        }
    }
}

/// Spares a first search the parsing of what cannot match. A small file that it stops has no passages.
#[derive(Clone, Copy)]
pub(crate) struct Sieve<'a> {
    /// False only if no passage made from this source can match, unless through its escapes.
    pub may_match: &'a (dyn Fn(&str) -> bool + Sync),
    /// Single records may be passed over too. The others keep their texts and kinds, but not their numbers, and may lose
    /// names that those would have given them.
    pub by_record: bool,
}

impl Sieve<'static> {
    pub const NONE: Self = Self { may_match: &|_| true, by_record: false };
}

/// Is given each piece with its number.
pub(crate) type TakePiece<'a> = dyn FnMut(usize, Parsed) -> Result<(), Stop> + 'a;

pub(crate) struct Outcome {
    /// How many the file has.
    pub pieces: usize,
    /// Why they do not hold all of its text.
    pub skip: Option<SkipReason>,
}

pub(crate) struct Cutter<'a> {
    pub file: &'a File,
    pub source: &'a Source,
    /// A byte-order mark overrides it.
    pub encoding: &'static Encoding,
    pub zone: &'a TimeZone,
    pub piece_bytes: usize,
    pub cancel: &'a Cancel,
}

#[derive(Default)]
struct Buffers {
    bytes: Buffer,
    text: String,
    batch: Batch,
}

thread_local! {
    /// Filling fresh memory costs more than reading a file into it.
    static SPARE: Cell<Option<Box<Buffers>>> = const { Cell::new(None) };
}

impl Cutter<'_> {
    /// Gives the pieces with these numbers, in order.
    pub fn pieces(
        &self,
        unit: Unit,
        numbers: Range<usize>,
        sieve: Sieve,
        take: &mut TakePiece,
    ) -> Result<Outcome, Stop> {
        let mut buffers = SPARE.take().unwrap_or_default();
        let outcome = match unit {
            Unit::Line => raw::read(self, numbers, &mut buffers.bytes, take),
            Unit::Passage => self.passages(numbers, sieve, &mut buffers, take),
        };
        let largest = buffers.bytes.len().max(buffers.text.capacity()).max(buffers.batch.text.capacity());
        SPARE.set((largest <= LARGEST_SPARE).then_some(buffers));
        outcome
    }

    fn passages(
        &self,
        numbers: Range<usize>,
        sieve: Sieve,
        Buffers { bytes, text, batch }: &mut Buffers,
        take: &mut TakePiece,
    ) -> Result<Outcome, Stop> {
        let &Self { file, source, encoding, zone, piece_bytes, cancel } = self;
        let mut input = Input::new(file, zone, cancel, TextStream::new(source, encoding, piece_bytes, bytes), text);
        let (format, mut pieces) = (Format::of(file), 0);
        let may_match = |source: &str| (sieve.may_match)(source) || has_escapes(format, source);
        if !format.is_document && source.stamp.size <= piece_bytes as u64 {
            input.read_more()?;
            if input.is_at_end() && !may_match(input.text()) {
                return Ok(Outcome { pieces, skip: input.skip() });
            }
        }
        let mut take_piece = |batch: &Batch| {
            pieces += 1;
            if numbers.contains(&(pieces - 1)) { take(pieces - 1, Parsed::Passages(batch)) } else { Ok(()) }
        };
        let mut output = Output::new(batch, piece_bytes, &mut take_piece);
        output.sieve = sieve.by_record.then_some(&may_match);
        (format.read)(&mut input, &mut output)?;
        output.finish()?;
        Ok(Outcome { pieces, skip: input.skip() })
    }
}

/// Whether a passage may have a letter that the text does not: by JSON's `\u`, or by an entity in Markdown.
fn has_escapes(format: &Format, text: &str) -> bool {
    let bytes = text.as_bytes();
    match format.family {
        Family::Markdown => memchr(b'&', bytes).is_some(),
        _ => memchr(b'\\', bytes).is_some_and(|first| memmem::find(&bytes[first..], b"\\u").is_some()),
    }
}
