//! For each common character and each common pair of Han characters: how many passages of each of a segment's pieces
//! have it, and how often, by speaker.
//!
//! Every search begins as one character, and most Chinese words are two. A common one is in every block, where no
//! signature helps.

use std::borrow::Cow;

use regex_syntax::hir::ClassUnicode;
use serde::{Deserialize, Serialize};

use super::lane::Lane;
use super::segment::{Opened, wide};
use crate::Result;
use crate::passage::Facts;
use crate::text::{fold, has};

/// For what has no speaker, the character's and the user's.
pub(crate) type BySpeaker<T> = [T; 3];

pub(crate) fn speaker_number(facts: &Facts) -> usize {
    facts.speaker.map_or(0, |speaker| speaker as usize + 1)
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counted {
    pub passages: u32,
    pub mentions: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CharacterCounts {
    /// The key of each folded character or pair that is counted, in order, and where its entries end.
    pub keys: Lane<[[u32; 2]]>,
    /// Each folded character that is counted and a way in which it is written, in order.
    pub written: Lane<[[u32; 2]]>,
    /// See [`write_entry`].
    pub entries: Lane<[u8]>,
}

/// A pair is counted if it is of two different Han characters, since those cannot overlap. A character is its own key.
#[inline]
pub(super) fn key_of_pair(first: u32, second: u32) -> Option<u32> {
    let is_han = |folded: u32| (0x3400..0xA000).contains(&folded);
    (is_han(first) && is_han(second) && first != second).then_some(first << 16 | second)
}

/// An entry is a step in groups, each a slot and a speaker; then the passages, and whether there are more mentions;
/// then how many more. Each is seven bits to a byte.
pub(super) fn write_entry(entries: &mut Vec<u8>, step: u32, Counted { passages, mentions }: Counted) {
    let more = Some(mentions - passages).filter(|&more| more > 0);
    for mut number in [step, passages << 1 | u32::from(more.is_some())].into_iter().chain(more) {
        while number >= 0x80 {
            entries.push(number as u8 | 0x80);
            number >>= 7;
        }
        entries.push(number as u8);
    }
}

#[inline]
fn read_number(bytes: &mut std::slice::Iter<u8>) -> Option<u32> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = bytes.next()?;
        number |= u32::from(byte & 0x7F) << shift;
        if byte & 0x80 == 0 {
            return Some(number);
        }
        shift += 7;
    }
}

/// The entries of one character or pair. It gives each slot's number, and what was counted in it.
pub(super) struct InSlots<'a> {
    bytes: Cow<'a, [u8]>,
    passed: usize,
    group: usize,
}

impl Iterator for InSlots<'_> {
    type Item = (usize, BySpeaker<Counted>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (mut bytes, mut slot, mut counted) = (self.bytes[self.passed..].iter(), None, BySpeaker::default());
        while let Some(group) = read_number(&mut bytes).map(|step| self.group + step as usize)
            && *slot.get_or_insert(group / 3) == group / 3
        {
            let flagged = read_number(&mut bytes)?;
            let more = if flagged & 1 == 0 { 0 } else { read_number(&mut bytes)? };
            counted[group % 3] = Counted { passages: flagged >> 1, mentions: (flagged >> 1) + more };
            (self.group, self.passed) = (group, self.bytes.len() - bytes.len());
        }
        Some((slot?, counted))
    }
}

impl CharacterCounts {
    /// The slots that have a member of each class side by side, where all of a class's members fold alike. `None` if
    /// that is not counted, or if the segment has a character that folds the same way and is no member, as 髮 is none
    /// of 發.
    pub fn of<'a>(&'a self, opened: &Opened<'a>, classes: &[ClassUnicode]) -> Result<Option<InSlots<'a>>> {
        let folded = |class: &ClassUnicode| class.ranges().first().map_or(0, |range| u32::from(fold(range.start())));
        let key = match classes {
            [only] => Some(folded(only)),
            [first, second] => key_of_pair(folded(first), folded(second)),
            _ => None,
        };
        let Some(key) = key else { return Ok(None) };
        let keys = opened.whole(&self.keys)?;
        let Ok(place) = keys.binary_search_by_key(&key, |&[key, _]| key) else { return Ok(None) };
        let written = opened.whole(&self.written)?;
        for (class, wanted) in classes.iter().map(|class| (class, folded(class))) {
            let family = written[written.partition_point(|&[folded, _]| folded < wanted)..].iter();
            let is_member =
                |&[_, written]: &[u32; 2]| char::from_u32(written).is_some_and(|written| has(class, written));
            if !family.take_while(|&&[folded, _]| folded == wanted).all(is_member) {
                return Ok(None);
            }
        }

        let start = place.checked_sub(1).map_or(0, |before| keys[before][1]);
        let bytes = opened.read(&self.entries, wide(&(start..keys[place][1])))?;
        Ok(Some(InSlots { bytes, passed: 0, group: 0 }))
    }
}
