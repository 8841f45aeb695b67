//! Gathering pieces into a segment.

use memchr::memchr;

use super::counter::Counter;
use super::lane::Lane;
use super::origin::Origin;
use super::piece::Piece;
use super::segment::{Border, Segment, Slot, id_hash, id_length, wide};
use super::signature::Signature;
use crate::Result;
use crate::passage::{Batch, Extras, Unit};
use crate::text::count_lines;

#[derive(Default)]
pub(super) struct Builder {
    slots: Vec<Slot>,
    /// One for each slot.
    origins: Vec<Origin>,
    /// The pieces end to end. Their rows go on counting from their own starts.
    all: Batch,
    ids: Vec<[u32; 2]>,
    id_lengths: u64,
    counter: Counter,
}

impl Builder {
    pub fn add(&mut self, piece: &Piece, origin: Origin) -> Result<()> {
        let text = piece.text()?;
        let has_rows = piece.unit == Unit::Passage;
        let (rows, facts, extras) =
            if has_rows { (piece.rows()?, piece.facts()?, piece.extras()?) } else { Default::default() };
        let added = |before: usize, more: usize| before as u32..(before + more) as u32;
        let all = &mut self.all;
        let slot = Slot {
            piece: piece.number as u32,
            first: piece.first as u32,
            passages: piece.len() as u32,
            kinds: piece.kinds(),
            text: added(all.text.len(), text.len()),
            rows_start: self.slots.last().map_or(0, |last| last.rows_start + last.passages),
            facts: added(all.facts.len(), facts.len()),
            extras: added(all.extras.len(), extras.len()),
        };
        let mut start = 0;
        for (row, number) in rows.iter().zip(slot.rows_start..) {
            let id = Extras::record_id(&extras[wide(&(std::mem::replace(&mut start, row.extras_end)..row.extras_end))]);
            if !id.is_empty() {
                self.ids.push([id_hash(id), number]);
                self.id_lengths |= id_length(id);
            }
        }
        all.text.push_str(text);
        if !text.is_empty() && !text.ends_with('\n') {
            all.text.push('\n');
        }
        all.rows.extend_from_slice(rows);
        all.facts.extend_from_slice(facts);
        all.extras.extend_from_slice(extras);
        self.slots.push(slot);
        self.origins.push(origin);
        Ok(())
    }

    /// The origin of the piece that was added last.
    pub fn last_origin(&mut self) -> Option<&mut Origin> {
        self.origins.last_mut()
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn text_bytes(&self) -> usize {
        self.all.text.len()
    }

    /// Leaves the builder empty, with its buffers ready for the next segment.
    pub fn finish(&mut self, unit: Unit, block_bytes: usize) -> (Segment, Vec<Origin>) {
        let Batch { text, rows, facts, extras, .. } = &self.all;
        let (mut blocks, mut borders, mut border) = (Vec::new(), vec![Border::default()], Border::default());
        while let rest = &text[border.text as usize..]
            && !rest.is_empty()
        {
            let least = block_bytes.min(rest.len());
            let block = &rest[..memchr(b'\n', &rest.as_bytes()[least - 1..]).map_or(rest.len(), |at| least + at)];
            border = Border { text: border.text + block.len() as u32, row: border.row + count_lines(block) as u32 };
            blocks.push(block);
            borders.push(border);
        }
        self.ids.sort_unstable();
        let characters = self.counter.count(&self.all, &self.slots, blocks.len());
        let segment = Segment {
            unit,
            slots: self.slots.split_off(0),
            text: Lane::new(text),
            rows: Lane::new(rows),
            extras: Lane::new(extras),
            encoded_facts: Lane::new(&postcard::to_vec(facts).expect("a Vec has room")),
            facts: facts.clone().into(),
            ids: Lane::new(&self.ids),
            id_lengths: std::mem::take(&mut self.id_lengths),
            borders: Lane::new(&borders),
            signature: Signature::new(&blocks),
            characters,
            kept: None,
        };
        self.all.clear();
        self.ids.clear();
        (segment, std::mem::take(&mut self.origins))
    }
}
