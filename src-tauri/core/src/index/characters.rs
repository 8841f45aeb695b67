//! For each common character, how many passages of each of a segment's pieces have it, by speaker.
//!
//! Every search begins as one character, and a common one is in every block, where no signature helps.

use foldhash::HashMap;
use regex_syntax::hir::ClassUnicode;
use serde::{Deserialize, Serialize};

use super::lane::Lane;
use super::segment::{Opened, wide};
use crate::Result;
use crate::passage::{Facts, Row};
use crate::text::{fold, has, lines};

/// A character that is in fewer passages than this share of the blocks is rare enough for signatures.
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
    /// The last passage of the piece under way that had the character.
    last: u32,
    passages: BySpeaker<u32>,
}

/// What the segment has of one folded character.
struct List {
    folded: u32,
    total: u32,
    last_group: u32,
    pairs: Vec<u8>,
}

/// A segment has a few thousand different characters, so they are numbered as they come, and their tallies stay in the
/// processor's cache.
pub(super) struct CharacterCounter {
    /// For each character of the basic plane as it is written, the number of its list and 1, or 0 if it has not come.
    numbers: Box<[u32]>,
    /// The same for the other characters as written, and for all folded ones.
    others: HashMap<char, u32>,
    of_folded: HashMap<char, u32>,
    written: Vec<char>,
    lists: Vec<List>,
    tallies: Vec<Tally>,
    in_piece: Vec<u32>,
}

impl Default for CharacterCounter {
    fn default() -> Self {
        let (others, of_folded, written, lists, tallies, in_piece) = Default::default();
        Self { numbers: vec![0; 0x1_0000].into(), others, of_folded, written, lists, tallies, in_piece }
    }
}

impl CharacterCounter {
    pub fn add(&mut self, slot: usize, text: &str, rows: &[Row], facts: &[Facts]) {
        for (line, range) in (1..).zip(lines(text)) {
            let speaker = rows.get(line as usize - 1).map_or(0, |row| speaker_number(&facts[row.facts()]));
            for character in text[range].chars() {
                let number = match self.numbers.get(character as usize) {
                    Some(&known @ 1..) => known - 1,
                    _ => self.number_of(character),
                };
                let Tally { last, passages } = &mut self.tallies[number as usize];
                if *last == 0 {
                    self.in_piece.push(number);
                }
                passages[speaker] += u32::from(std::mem::replace(last, line) != line);
            }
        }
        for number in self.in_piece.drain(..) {
            let (tally, list) = (std::mem::take(&mut self.tallies[number as usize]), &mut self.lists[number as usize]);
            for (group, passages) in (3 * slot as u32..).zip(tally.passages).filter(|&(_, passages)| passages > 0) {
                list.total += passages;
                for mut number in [group - std::mem::replace(&mut list.last_group, group), passages] {
                    while number >= 0x80 {
                        list.pairs.push(number as u8 | 0x80);
                        number >>= 7;
                    }
                    list.pairs.push(number as u8);
                }
            }
        }
    }

    #[cold]
    fn number_of(&mut self, character: char) -> u32 {
        if let Some(&known) = self.others.get(&character) {
            return known - 1;
        }
        let folded = fold(character);
        let known = *self.of_folded.entry(folded).or_insert_with(|| {
            self.lists.push(List { folded: folded.into(), total: 0, last_group: 0, pairs: Vec::new() });
            self.tallies.push(Tally::default());
            self.lists.len() as u32
        });
        match self.numbers.get_mut(character as usize) {
            Some(number) => *number = known,
            None => drop(self.others.insert(character, known)),
        }
        self.written.push(character);
        known - 1
    }

    /// Leaves the counter ready for the next segment.
    pub fn finish(&mut self, blocks: usize) -> CharacterCounts {
        self.lists.retain(|list| list.total as usize > blocks / RARE);
        self.lists.sort_unstable_by_key(|list| list.folded);
        let (mut folded, mut pairs, mut written) = (Vec::new(), Vec::new(), Vec::new());
        for list in self.lists.drain(..) {
            pairs.extend(list.pairs);
            folded.push([list.folded, pairs.len() as u32]);
        }
        for character in self.written.drain(..) {
            self.numbers.get_mut(character as usize).into_iter().for_each(|number| *number = 0);
            let own = u32::from(fold(character));
            written.extend(folded.binary_search_by_key(&own, |&[folded, _]| folded).map(|_| [own, character.into()]));
        }
        written.sort_unstable();
        self.others.clear();
        self.of_folded.clear();
        self.tallies.clear();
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
