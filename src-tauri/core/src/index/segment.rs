//! About 2 MiB of text, from many small files or part of a large one, with all that is known of it. It never changes.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::fs::File;
use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::cache::Kept;
use super::characters::CharacterCounts;
use super::lane::{AnyLane, Content, Lane};
use super::signature::Signature;
use crate::passage::{Facts, Kinds, Row, Unit};
use crate::text::grams::Needs;
use crate::workspace::Buffer;
use crate::{Error, Result};

/// One piece of one file: its places in the segment's lanes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Slot {
    pub piece: u32,
    /// The number of its first passage in its file.
    pub first: u32,
    pub passages: u32,
    pub kinds: Kinds,
    pub text: Range<u32>,
    /// How many passages the segment has before it.
    pub rows_start: u32,
    pub facts: Range<u32>,
    pub extras: Range<u32>,
}

/// Where a block begins: in the segment's text, and among its passages.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Border {
    pub text: u32,
    pub row: u32,
}

#[inline]
pub(super) fn wide(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

#[derive(Serialize, Deserialize)]
pub(super) struct Segment {
    pub unit: Unit,
    pub slots: Vec<Slot>,
    pub text: Lane<str>,
    /// Raw lines have no rows, facts, extras or ids.
    pub rows: Lane<[Row]>,
    pub extras: Lane<[u8]>,
    pub encoded_facts: Lane<[u8]>,
    #[serde(skip)]
    pub facts: OnceLock<Vec<Facts>>,
    /// For each record with an id, [`id_hash`] and its row, in order.
    pub ids: Lane<[[u32; 2]]>,
    /// A bit for the length of each id, which spares most queries a look at them.
    pub id_lengths: u64,
    /// Where each block begins, and where the last one ends.
    pub borders: Lane<[Border]>,
    pub signature: Signature,
    pub characters: CharacterCounts,
    #[serde(skip)]
    pub kept: Option<Kept>,
}

pub(super) fn id_hash(id: &str) -> u32 {
    xxh3_64(id.as_bytes()) as u32
}

pub(super) fn id_length(id: &str) -> u64 {
    1 << (id.len() % 64)
}

/// How much a lane saves a search by being in memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Worth {
    /// Every search reads some of it, to skip the rest.
    Guide,
    Text,
    /// Only pages read it.
    Pages,
    /// It is read once, or takes more room than it is worth to pages.
    Nothing,
}

/// Lists the lanes once, for both kinds of borrow.
macro_rules! lanes {
    ($segment:ident, $($borrow:tt)+) => {{
        // Those of records are about as large as their text.
        let extras = if $segment.extras.length <= $segment.text.length / 8 { Worth::Pages } else { Worth::Nothing };
        [
            (Worth::Guide, $($borrow)+ $segment.borders),
            (Worth::Guide, $($borrow)+ $segment.signature.bits),
            (Worth::Guide, $($borrow)+ $segment.characters.keys),
            (Worth::Guide, $($borrow)+ $segment.characters.written),
            (Worth::Guide, $($borrow)+ $segment.characters.entries),
            (Worth::Guide, $($borrow)+ $segment.ids),
            (Worth::Text, $($borrow)+ $segment.text),
            (Worth::Text, $($borrow)+ $segment.rows),
            (Worth::Nothing, $($borrow)+ $segment.encoded_facts),
            (extras, $($borrow)+ $segment.extras),
        ]
    }};
}

impl Segment {
    pub fn lanes(&self) -> [(Worth, &dyn AnyLane); 10] {
        lanes!(self, &)
    }

    pub fn lanes_mut(&mut self) -> [(Worth, &mut dyn AnyLane); 10] {
        lanes!(self, &mut)
    }

    pub fn blocks(&self) -> usize {
        self.borders.length - 1
    }

    pub fn memory(&self) -> usize {
        let lanes: usize = self.lanes().iter().filter_map(|(_, lane)| lane.resident()).map(<[u8]>::len).sum();
        let facts = self.slots.last().map_or(0, |last| last.facts.end as usize) * 2 * size_of::<Facts>();
        lanes + facts + size_of_val(&*self.slots)
    }

    /// The part of a slot of raw lines that lies in the blocks which have these of its rows.
    pub fn blocks_with(&self, slot: &Slot, rows: Range<usize>) -> Option<Slot> {
        let borders = self.borders.in_memory()?;
        let [first, end] = [rows.start, rows.end].map(|row| slot.rows_start + row as u32);
        let start = borders[borders.partition_point(|border| border.row <= first) - 1];
        let start = start.max(Border { text: slot.text.start, row: slot.rows_start });
        let end = *borders.get(borders.partition_point(|border| border.row < end))?;
        let end = end.min(Border { text: slot.text.end, row: slot.rows_start + slot.passages });
        let (first, passages) = (slot.first + start.row - slot.rows_start, end.row - start.row);
        Some(Slot { first, passages, text: start.text..end.text, rows_start: start.row, ..slot.clone() })
    }

    pub fn open(&self) -> Opened<'_> {
        Opened { segment: self, file: OnceCell::new(), buffer: RefCell::default() }
    }
}

/// A segment that is being read. Its file is opened when a lane is not in memory, and closed with this.
pub(super) struct Opened<'a> {
    pub segment: &'a Segment,
    file: OnceCell<Option<File>>,
    buffer: RefCell<Buffer>,
}

impl<'a> Opened<'a> {
    #[inline]
    pub fn read<C: Content + ?Sized>(&self, lane: &'a Lane<C>, range: Range<usize>) -> Result<Cow<'a, C>> {
        if let Some(content) = lane.in_memory() {
            return Ok(Cow::Borrowed(content.part(range)));
        }
        let buffer = &mut *self.buffer.borrow_mut();
        let place = self.fetch(lane, range.start * C::WIDTH..range.end * C::WIDTH, buffer)?;
        C::from_bytes(&buffer[place]).map(Cow::Owned).ok_or_else(|| self.kept().lost())
    }

    pub fn whole<C: Content + ?Sized>(&self, lane: &'a Lane<C>) -> Result<Cow<'a, C>> {
        self.read(lane, 0..lane.length)
    }

    pub fn bring_into_memory(&self, lane: &dyn AnyLane, buffer: &mut Buffer) -> Result<()> {
        let place = self.fetch(lane, 0..lane.size(), buffer)?;
        lane.fill(&buffer[place]).then_some(()).ok_or_else(|| self.kept().lost())
    }

    /// Reads some bytes of a lane from the cache, and gives their place in the buffer.
    pub fn fetch(&self, lane: &dyn AnyLane, range: Range<usize>, buffer: &mut Buffer) -> Result<Range<usize>> {
        if range.is_empty() {
            return Ok(0..0);
        }
        self.kept().read(&self.file, lane.page(), range, buffer).ok_or_else(|| self.kept().lost())
    }

    pub fn kept(&self) -> &Kept {
        self.segment.kept.as_ref().expect("a lane that is not in memory is in the cache")
    }

    pub fn facts(&self) -> Result<&'a [Facts]> {
        if let Some(facts) = self.segment.facts.get() {
            return Ok(facts);
        }
        let facts = postcard::from_bytes(&self.whole(&self.segment.encoded_facts)?);
        let facts = facts.map_err(|error| Error::Unexpected { detail: error.to_string() })?;
        Ok(self.segment.facts.get_or_init(|| facts))
    }

    /// The rows of the records that may have this id, in order.
    pub fn rows_with_id(&self, id: &str) -> Result<Vec<u32>> {
        if self.segment.id_lengths & id_length(id) == 0 {
            return Ok(Vec::new());
        }
        let (ids, hash) = (self.whole(&self.segment.ids)?, id_hash(id));
        let found = ids[ids.partition_point(|&[other, _]| other < hash)..].iter();
        Ok(found.take_while(|[other, _]| *other == hash).map(|&[_, row]| row).collect())
    }

    /// The stretches of whole lines that may meet the needs, among these blocks and in order.
    pub fn candidates(&self, needs: &Needs, blocks: Range<usize>) -> Result<Vec<Range<Border>>> {
        let below = |end: usize, first: usize| !u64::MAX.unbounded_shl(end.saturating_sub(first) as u32);
        let firsts = (0..self.segment.blocks()).step_by(64);
        let mut words: Vec<u64> = firsts.map(|first| below(blocks.end, first) & !below(blocks.start, first)).collect();
        self.segment.signature.narrow(self, needs, &mut words)?;
        let mut stretches: Vec<Range<Border>> = Vec::new();
        if words.iter().all(|&word| word == 0) {
            return Ok(stretches);
        }
        let borders = self.whole(&self.segment.borders)?;
        for (word, mut bits) in words.into_iter().enumerate() {
            while bits != 0 {
                let skipped = bits.trailing_zeros();
                let first = 64 * word + skipped as usize;
                let range = borders[first]..borders[first + (bits >> skipped).trailing_ones() as usize];
                match stretches.last_mut() {
                    Some(last) if last.end == range.start => last.end = range.end,
                    _ => stretches.push(range),
                }
                bits &= bits.wrapping_add(1 << skipped);
            }
        }
        Ok(stretches)
    }
}
