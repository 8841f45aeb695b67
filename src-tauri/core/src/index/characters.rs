//! For each common character, how many passages of each of a segment's pieces have it, by speaker.
//!
//! Every search begins as one character, and a common one is in every block, where no signature helps.

use std::collections::BTreeSet;

use regex_syntax::hir::ClassUnicode;
use serde::{Deserialize, Serialize};

use super::lane::Lane;
use super::segment::{Opened, wide};
use crate::Result;
use crate::passage::{Facts, Row};
use crate::text::{FOLDS, fold, has};

/// Characters that fold to one past this are rare enough for signatures.
const COUNTED: usize = 0x1_0000;
/// So is one that is in fewer passages than this share of the blocks.
const RARE: usize = 32;

/// For what has no speaker, the character's and the user's.
pub(crate) type BySpeaker<T> = [T; 3];

pub(crate) fn speaker_number(facts: &Facts) -> usize {
    facts.speaker.map_or(0, |speaker| speaker as usize + 1)
}

#[derive(Serialize, Deserialize)]
pub(super) struct CharacterCounts {
    /// Each folded character that is counted, in order, and where its pairs end.
    pub folded: Lane<[[u32; 2]]>,
    /// Each of those and a way in which it is written, in order.
    pub written: Lane<[[u32; 2]]>,
    /// Pairs of a step in groups and a number of passages, seven bits to a byte. A group is a slot and a speaker.
    pub pairs: Lane<[u8]>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// The last passage that had the character.
    last: u32,
    passages: BySpeaker<u32>,
}

pub(super) struct CharacterCounter {
    /// For each folded character, in the piece under way.
    tallies: Box<[Tally]>,
    in_piece: Vec<u16>,
    /// For each folded character, in the segment.
    totals: Box<[u32]>,
    /// Folded character, group and passages.
    counts: Vec<(u16, u32, u32)>,
    written: Box<[bool]>,
    written_past_counted: BTreeSet<char>,
}

impl Default for CharacterCounter {
    fn default() -> Self {
        Self {
            tallies: vec![Tally::default(); COUNTED].into(),
            in_piece: Vec::new(),
            totals: vec![0; COUNTED].into(),
            counts: Vec::new(),
            written: vec![false; COUNTED].into(),
            written_past_counted: BTreeSet::new(),
        }
    }
}

impl CharacterCounter {
    pub fn add(&mut self, slot: usize, text: &str, rows: &[Row], facts: &[Facts]) {
        let speaker_of = |line: u32| rows.get(line as usize - 1).map_or(0, |row| speaker_number(&facts[row.facts()]));
        let (folds, mut line, mut speaker) = (&*FOLDS, 1, speaker_of(1));
        for character in text.chars() {
            match self.written.get_mut(character as usize) {
                Some(written) => *written = true,
                None => drop(self.written_past_counted.insert(character)),
            }
            let folded = folds.fold(character);
            if let Some(Tally { last, passages }) = self.tallies.get_mut(folded as usize) {
                self.in_piece.extend((*last == 0).then_some(folded as u16));
                passages[speaker] += u32::from(std::mem::replace(last, line) != line);
            }
            if character == '\n' {
                line += 1;
                speaker = speaker_of(line);
            }
        }
        for folded in self.in_piece.drain(..) {
            let Tally { passages, .. } = std::mem::take(&mut self.tallies[usize::from(folded)]);
            self.totals[usize::from(folded)] += passages.iter().sum::<u32>();
            let groups = (3 * slot as u32..).zip(passages).filter(|&(_, passages)| passages > 0);
            self.counts.extend(groups.map(|(group, passages)| (folded, group, passages)));
        }
    }

    /// Leaves the counter ready for the next segment.
    pub fn finish(&mut self, blocks: usize) -> CharacterCounts {
        let is_common = |folded: usize| self.totals.get(folded).is_some_and(|&total| total as usize > blocks / RARE);
        // For each common character, its last group and its pairs. The groups arrive in order.
        let mut lists: Vec<(u32, Vec<u8>)> = Vec::new();
        let mut places = vec![0u16; COUNTED];
        let common: Vec<usize> = (0..COUNTED).filter(|&folded| is_common(folded)).collect();
        lists.resize(common.len(), Default::default());
        common.iter().zip(0..).for_each(|(&folded, place)| places[folded] = place);
        for (folded, group, passages) in self.counts.drain(..).filter(|&(folded, ..)| is_common(folded.into())) {
            let (previous, pairs) = &mut lists[usize::from(places[usize::from(folded)])];
            for mut number in [group - std::mem::replace(previous, group), passages] {
                while number >= 0x80 {
                    pairs.push(number as u8 | 0x80);
                    number >>= 7;
                }
                pairs.push(number as u8);
            }
        }
        let (mut folded, mut pairs) = (Vec::new(), Vec::new());
        for (character, (_, own)) in common.into_iter().zip(lists) {
            pairs.extend(own);
            folded.push([character as u32, pairs.len() as u32]);
        }

        let seen = (0..)
            .zip(&mut self.written)
            .filter_map(|(code, seen)| char::from_u32(code).filter(|_| std::mem::take(seen)));
        let seen = seen.chain(std::mem::take(&mut self.written_past_counted));
        let mut written: Vec<[u32; 2]> = seen.map(|character| [fold(character).into(), character.into()]).collect();
        written.retain(|&[folded, _]| is_common(folded as usize));
        written.sort_unstable();
        self.totals.fill(0);
        CharacterCounts { folded: Lane::new(&folded), written: Lane::new(&written), pairs: Lane::new(&pairs) }
    }
}

impl CharacterCounts {
    /// The slots that have a member of `class`, all of which fold alike, and in how many passages. `None` if it is not
    /// counted, or if the segment has a character that folds the same way and is no member, as 髮 is none of 發.
    pub fn passages_with<'a>(
        &'a self,
        opened: &Opened<'a>,
        class: &ClassUnicode,
    ) -> Result<Option<Vec<(usize, BySpeaker<u32>)>>> {
        let Some(wanted) = class.ranges().first().map(|range| u32::from(fold(range.start()))) else { return Ok(None) };
        let folded = opened.whole(&self.folded)?;
        let Ok(place) = folded.binary_search_by_key(&wanted, |&[character, _]| character) else { return Ok(None) };
        let written = opened.whole(&self.written)?;
        let family = written[written.partition_point(|&[folded, _]| folded < wanted)..].iter();
        let is_member = |&[_, written]: &[u32; 2]| char::from_u32(written).is_some_and(|written| has(class, written));
        if !family.take_while(|&&[folded, _]| folded == wanted).all(is_member) {
            return Ok(None);
        }

        let start = place.checked_sub(1).map_or(0, |before| folded[before][1]);
        let pairs = opened.read(&self.pairs, wide(&(start..folded[place][1])))?;
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, byte| number << 7 | u32::from(byte & 0x7F));
        let mut numbers = pairs.split_inclusive(|byte| byte & 0x80 == 0).map(number);
        let (mut slots, mut group): (Vec<(usize, BySpeaker<u32>)>, _) = (Vec::with_capacity(pairs.len() / 2), 0);
        while let Some((step, passages)) = numbers.next().zip(numbers.next()) {
            group += step as usize;
            let mut counts = slots.pop_if(|(slot, _)| *slot == group / 3).map(|(_, counts)| counts).unwrap_or_default();
            counts[group % 3] = passages;
            slots.push((group / 3, counts));
        }
        Ok(Some(slots))
    }
}
