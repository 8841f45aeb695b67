//! For each character, how many lines of each of a segment's pieces have it.
//!
//! Every search begins as one character, and a common one is in every block, where no signature helps.

use std::collections::BTreeSet;

use regex_syntax::hir::ClassUnicode;

use crate::text::{FOLDS, fold, has};

/// Characters that fold to one past this are rare enough for signatures.
const COUNTED: usize = 0x1_0000;

#[derive(Debug)]
pub(super) struct CharacterCounts {
    /// Each folded character of the segment, in order, and where its pairs end.
    folded: Box<[(u16, u32)]>,
    /// Pairs of a step in slots and a number of lines, seven bits to a byte.
    pairs: Box<[u8]>,
    /// The characters as they are written, each after its folded one, in order.
    written: Box<[(u16, char)]>,
}

pub(super) struct CharacterCounter {
    /// For each folded character, the last line that had it, and how many of this piece's lines do.
    tallies: Box<[(u32, u32)]>,
    in_piece: Vec<u16>,
    /// Folded character, slot and lines.
    counts: Vec<(u16, u32, u32)>,
    written: Box<[bool]>,
    written_past_counted: BTreeSet<char>,
}

impl Default for CharacterCounter {
    fn default() -> Self {
        let (tallies, written) = (vec![(0, 0); COUNTED].into(), vec![false; COUNTED].into());
        Self { tallies, in_piece: Vec::new(), counts: Vec::new(), written, written_past_counted: BTreeSet::new() }
    }
}

impl CharacterCounter {
    pub fn add(&mut self, slot: usize, text: &str) {
        let (folds, mut line) = (&*FOLDS, 1);
        for character in text.chars() {
            match self.written.get_mut(character as usize) {
                Some(written) => *written = true,
                None => drop(self.written_past_counted.insert(character)),
            }
            let folded = folds.fold(character);
            if let Some((last, lines)) = self.tallies.get_mut(folded as usize) {
                self.in_piece.extend((*lines == 0).then_some(folded as u16));
                *lines += u32::from(std::mem::replace(last, line) != line);
            }
            line += u32::from(character == '\n');
        }
        let taken = |folded: u16| (folded, slot as u32, std::mem::take(&mut self.tallies[usize::from(folded)]).1);
        self.counts.extend(self.in_piece.drain(..).map(taken));
    }

    /// Leaves the counter ready for the next segment.
    pub fn finish(&mut self) -> CharacterCounts {
        self.counts.sort_unstable_by_key(|&(folded, slot, _)| u64::from(folded) << 32 | u64::from(slot));
        let (mut folded, mut pairs) = (Vec::new(), Vec::new());
        for counts in self.counts.chunk_by(|a, b| a.0 == b.0) {
            let mut previous = 0;
            for mut number in
                counts.iter().flat_map(|&(_, slot, lines)| [slot - std::mem::replace(&mut previous, slot), lines])
            {
                while number >= 0x80 {
                    pairs.push(number as u8 | 0x80);
                    number >>= 7;
                }
                pairs.push(number as u8);
            }
            folded.push((counts[0].0, pairs.len() as u32));
        }
        self.counts.clear();

        let seen = (0..)
            .zip(&mut self.written)
            .filter_map(|(code, seen)| char::from_u32(code).filter(|_| std::mem::take(seen)));
        let seen = seen.chain(std::mem::take(&mut self.written_past_counted));
        let mut written: Vec<_> =
            seen.filter_map(|character| Some((u16::try_from(fold(character)).ok()?, character))).collect();
        written.sort_unstable();
        CharacterCounts { folded: folded.into(), pairs: pairs.into(), written: written.into() }
    }
}

impl CharacterCounts {
    pub fn memory(&self) -> usize {
        size_of_val(&*self.folded) + self.pairs.len() + size_of_val(&*self.written)
    }

    /// The slots that have a member of `class`, all of which fold alike, and on how many lines. `None` if the segment
    /// has a character that folds the same way and is no member, as 髮 is none of 發, since its lines were counted too.
    pub fn lines_with(&self, class: &ClassUnicode) -> Option<impl Iterator<Item = (usize, u64)> + use<'_>> {
        let wanted = u16::try_from(fold(class.ranges().first()?.start())).ok()?;
        let family = &self.written[self.written.partition_point(|&(folded, _)| folded < wanted)..];
        if !family.iter().take_while(|&&(folded, _)| folded == wanted).all(|&(_, written)| has(class, written)) {
            return None;
        }
        let end_of_first = |count: usize| count.checked_sub(1).map_or(0, |last| self.folded[last].1 as usize);
        let before = self.folded.partition_point(|&(folded, _)| folded < wanted);
        let found = self.folded.get(before).is_some_and(|&(folded, _)| folded == wanted);
        let mut bytes = self.pairs[end_of_first(before)..end_of_first(before + usize::from(found))].iter();
        let mut number = move || {
            let (mut number, mut shift) = (0, 0);
            loop {
                let byte = bytes.next()?;
                number |= u64::from(byte & 0x7F) << shift;
                shift += 7;
                if byte & 0x80 == 0 {
                    break Some(number);
                }
            }
        };
        let mut slot = 0;
        Some(std::iter::from_fn(move || {
            slot += number()? as usize;
            Some((slot, number()?))
        }))
    }
}
