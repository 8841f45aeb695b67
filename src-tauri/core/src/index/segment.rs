//! About 2 MiB of text, from many small files or part of a large one, with all that is known of it. It never changes.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::fs::File;
use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::cache::Kept;
use super::characters::CharacterCounts;
use super::lane::{AnyLane, Content, Lane};
use super::signature::Signature;
use crate::passage::{Facts, Kinds, Row, Unit};
use crate::text::grams::Needs;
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
    pub rows_start: u32,
    pub facts: Range<u32>,
    pub extras: Range<u32>,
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
    pub borders: Lane<[u32]>,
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
    Little,
}

/// Lists the lanes once, for both kinds of borrow.
macro_rules! lanes {
    ($segment:ident, $($borrow:tt)+) => {
        [
            (Worth::Guide, $($borrow)+ $segment.borders),
            (Worth::Guide, $($borrow)+ $segment.signature.bits),
            (Worth::Guide, $($borrow)+ $segment.characters.keys),
            (Worth::Guide, $($borrow)+ $segment.characters.written),
            (Worth::Guide, $($borrow)+ $segment.characters.entries),
            (Worth::Guide, $($borrow)+ $segment.ids),
            (Worth::Text, $($borrow)+ $segment.text),
            (Worth::Text, $($borrow)+ $segment.rows),
            (Worth::Little, $($borrow)+ $segment.encoded_facts),
            (Worth::Little, $($borrow)+ $segment.extras),
        ]
    };
}

impl Segment {
    pub fn lanes(&self) -> [(Worth, &dyn AnyLane); 10] {
        lanes!(self, &)
    }

    pub fn lanes_mut(&mut self) -> [(Worth, &mut dyn AnyLane); 10] {
        lanes!(self, &mut)
    }

    pub fn memory(&self) -> usize {
        let lanes: usize = self.lanes().iter().filter_map(|(_, lane)| lane.resident()).map(<[u8]>::len).sum();
        let facts = self.slots.last().map_or(0, |last| last.facts.end as usize) * 2 * size_of::<Facts>();
        lanes + facts + size_of_val(&*self.slots)
    }

    pub fn open(&self) -> Opened<'_> {
        Opened { segment: self, file: OnceCell::new(), buffer: RefCell::default() }
    }
}

/// A segment that is being read. Its file is opened when a lane is not in memory, and closed with this.
pub(super) struct Opened<'a> {
    pub segment: &'a Segment,
    file: OnceCell<Option<File>>,
    buffer: RefCell<Vec<u8>>,
}

impl<'a> Opened<'a> {
    #[inline]
    pub fn read<C: Content + ?Sized>(&self, lane: &'a Lane<C>, range: Range<usize>) -> Result<Cow<'a, C>> {
        match lane.in_memory() {
            Some(content) => Ok(Cow::Borrowed(content.part(range))),
            None => self.with_bytes(lane, range.start * C::WIDTH..range.end * C::WIDTH, C::from_bytes).map(Cow::Owned),
        }
    }

    pub fn whole<C: Content + ?Sized>(&self, lane: &'a Lane<C>) -> Result<Cow<'a, C>> {
        self.read(lane, 0..lane.length)
    }

    pub fn bring_into_memory(&self, lane: &dyn AnyLane) -> Result<()> {
        self.with_bytes(lane, 0..lane.size(), |bytes| lane.fill(bytes).then_some(()))
    }

    fn with_bytes<T>(&self, lane: &dyn AnyLane, range: Range<usize>, take: impl Fn(&[u8]) -> Option<T>) -> Result<T> {
        let kept = self.segment.kept.as_ref().expect("a lane that is not in memory is in the cache");
        let buffer = &mut *self.buffer.borrow_mut();
        let bytes = if range.is_empty() { Some(&[][..]) } else { kept.read(&self.file, lane.page(), range, buffer) };
        bytes.and_then(take).ok_or_else(|| kept.lost())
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

    /// The stretches of whole lines that may meet the needs, in order.
    pub fn candidates(&self, needs: &Needs) -> Result<Vec<Range<usize>>> {
        let blocks = self.segment.borders.length - 1;
        let mut words: Vec<u64> =
            (0..blocks).step_by(64).map(|first| u64::MAX >> (64 - (blocks - first).min(64))).collect();
        self.segment.signature.narrow(self, needs, &mut words)?;
        let mut stretches: Vec<Range<usize>> = Vec::new();
        if words.iter().all(|&word| word == 0) {
            return Ok(stretches);
        }
        let borders = self.whole(&self.segment.borders)?;
        for (word, mut bits) in words.into_iter().enumerate() {
            while bits != 0 {
                let skipped = bits.trailing_zeros();
                let first = 64 * word + skipped as usize;
                let range = wide(&(borders[first]..borders[first + (bits >> skipped).trailing_ones() as usize]));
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
