//! Making a segment's [`CharacterCounts`]: one pass finds what is common in it, and a second counts that.

use foldhash::HashMap;

use super::characters::{BySpeaker, CharacterCounts, Counted, key_of_pair, speaker_number, write_entry};
use super::lane::Lane;
use super::segment::{Slot, wide};
use crate::passage::Batch;
use crate::text::{FOLDS, lines};

/// What comes less often than once in this many blocks is left to the signatures.
const RARE_CHARACTER: usize = 64;
const RARE_PAIR: usize = 20;
/// Characters of the basic plane, and pairs by their hashes, have a place each in tables of this size.
const PLACES: usize = 1 << 16;

#[inline]
fn place_of_pair(key: u32) -> usize {
    (key.wrapping_mul(0x9E37_79B1) >> 16) as usize
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// The last passage of the piece under way that had it.
    last: u32,
    counted: BySpeaker<Counted>,
}

/// What the segment has of one character or pair.
#[derive(Default)]
struct List {
    key: u32,
    total: u32,
    last_group: u32,
    entries: Vec<u8>,
}

pub(super) struct Counter {
    /// How often each character has come as it is written, and how often the pairs of each hash have.
    written: Box<[u32]>,
    pairs: Box<[u32]>,
    /// For each folded character, the number of its list and 1, or 0 if it has none.
    numbers: Box<[u32]>,
    numbers_of_pairs: HashMap<u32, u32>,
    lists: Vec<List>,
    tallies: Vec<Tally>,
    in_piece: Vec<u32>,
}

impl Default for Counter {
    fn default() -> Self {
        let [written, pairs, numbers] = [(); 3].map(|()| vec![0; PLACES].into());
        let (numbers_of_pairs, lists, tallies, in_piece) = Default::default();
        Self { written, pairs, numbers, numbers_of_pairs, lists, tallies, in_piece }
    }
}

impl Counter {
    /// `all` is the segment's pieces end to end. It leaves the counter ready for the next segment.
    pub fn count(&mut self, all: &Batch, slots: &[Slot], blocks: usize) -> CharacterCounts {
        let mut written = self.find_common(&all.text, (blocks / RARE_CHARACTER) as u32);
        let least_pairs = (blocks / RARE_PAIR) as u32;
        for (number, slot) in slots.iter().enumerate() {
            let (text, facts) = (&all.text[wide(&slot.text)], &all.facts[wide(&slot.facts)]);
            let mut rows = all.rows.iter().skip(slot.rows_start as usize);
            for (line, range) in (1..).zip(lines(text)) {
                let speaker = rows.next().map_or(0, |row| speaker_number(&facts[row.facts()]));
                self.add_line(&text[range], line, speaker, least_pairs);
            }
            self.end_piece(number as u32);
        }

        self.lists.sort_unstable_by_key(|list| list.key);
        let (mut keys, mut entries) = (Vec::new(), Vec::new());
        for list in self.lists.drain(..) {
            self.numbers.get_mut(list.key as usize).into_iter().for_each(|number| *number = 0);
            // A rare pair may have shared its hash with a common one.
            if (list.key as usize) < PLACES || list.total > least_pairs {
                entries.extend(list.entries);
                keys.push([list.key, entries.len() as u32]);
            }
        }
        written.sort_unstable();
        self.pairs.fill(0);
        self.numbers_of_pairs.clear();
        self.tallies.clear();
        CharacterCounts { keys: Lane::new(&keys), written: Lane::new(&written), entries: Lane::new(&entries) }
    }

    /// Gives a list to each folded character that comes more than `least` times, and returns how those are written.
    fn find_common(&mut self, text: &str, least: u32) -> Vec<[u32; 2]> {
        let (folds, mut previous, mut seen, mut others) = (&*FOLDS, 0, Vec::new(), HashMap::default());
        for character in text.chars() {
            let times =
                self.written.get_mut(character as usize).unwrap_or_else(|| others.entry(character).or_insert(0));
            seen.extend((*times == 0).then_some(character));
            *times += 1;
            let folded = if character.is_ascii() { 0 } else { folds.fold(character).into() };
            if let Some(key) = key_of_pair(std::mem::replace(&mut previous, folded), folded) {
                self.pairs[place_of_pair(key)] += 1;
            }
        }
        let mut totals = HashMap::<u32, u32>::default();
        for &character in &seen {
            let times = self.written.get_mut(character as usize).map_or_else(|| others[&character], std::mem::take);
            *totals.entry(folds.fold(character).into()).or_default() += times;
        }
        for (folded, _) in totals.into_iter().filter(|&(folded, total)| (folded as usize) < PLACES && total > least) {
            self.numbers[folded as usize] = self.new_list(folded) + 1;
        }
        let written = seen.into_iter().map(|character| [folds.fold(character).into(), character.into()]);
        written.filter(|&[folded, _]| self.numbers.get(folded as usize).is_some_and(|&number| number > 0)).collect()
    }

    fn new_list(&mut self, key: u32) -> u32 {
        self.lists.push(List { key, ..List::default() });
        self.tallies.push(Tally::default());
        self.lists.len() as u32 - 1
    }

    fn add_line(&mut self, text: &str, line: u32, speaker: usize, least_pairs: u32) {
        let (folds, mut previous) = (&*FOLDS, 0);
        for folded in text.chars().map(|character| u32::from(folds.fold(character))) {
            let first = std::mem::take(&mut previous);
            let Some(number) = self.numbers.get(folded as usize).and_then(|number| number.checked_sub(1)) else {
                continue;
            };
            self.mention(number, line, speaker);
            previous = folded;
            // Both characters of a counted pair are counted too, so the ways in which they are written are known.
            if let Some(key) = key_of_pair(first, folded).filter(|&key| self.pairs[place_of_pair(key)] > least_pairs) {
                let number = self.numbers_of_pairs.get(&key).copied().unwrap_or_else(|| {
                    let number = self.new_list(key);
                    *self.numbers_of_pairs.entry(key).or_insert(number)
                });
                self.mention(number, line, speaker);
            }
        }
    }

    #[inline]
    fn mention(&mut self, number: u32, line: u32, speaker: usize) {
        let Tally { last, counted } = &mut self.tallies[number as usize];
        if *last == 0 {
            self.in_piece.push(number);
        }
        counted[speaker].passages += u32::from(std::mem::replace(last, line) != line);
        counted[speaker].mentions += 1;
    }

    fn end_piece(&mut self, slot: u32) {
        for number in self.in_piece.drain(..) {
            let (tally, list) = (std::mem::take(&mut self.tallies[number as usize]), &mut self.lists[number as usize]);
            for (group, counted) in (3 * slot..).zip(tally.counted).filter(|(_, counted)| counted.passages > 0) {
                list.total += counted.mentions;
                write_entry(&mut list.entries, group - std::mem::replace(&mut list.last_group, group), counted);
            }
        }
    }
}
