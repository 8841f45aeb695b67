//! The two passes of a ranked search over the passages that its filters keep. The first samples them, to learn what is
//! rare and what is usual. The second scores them, and keeps the best.

use labsearch_model::Compact;

use super::best::{Best, ChapterForm, Contender, Scores};
use super::sieve::RareTerms;
use super::terms::{beginning, without_tags, wording};
use super::vectors::{Vectors, key_of};
use super::words::{Frequencies, TermCount, TermCounter, Weights, Words};
use crate::index::Piece;
use crate::passage::{Kind, Passage};
use crate::search::copies::chapter_name;
use crate::search::{Address, Search};
use crate::{Cancel, Result};

/// So many more candidates are kept than are asked for, since some are twins and some will change places.
const SPARE: usize = 120;
/// About so many passages are sampled.
const SAMPLED: u64 = 6000;
/// Beside the sentence vector's, this is the share of the words' score.
const WORDS_SHARE: f32 = 0.3;
/// What lies between two neighbours is what the filters leave out: the other speaker, or what was recalled for a turn.
const WIDEST_GAP: usize = 4;
/// Fewer vectors do not tell what a usual cosine is.
const FEWEST_COSINES: usize = 2;

/// The query's sentence vector, and those of the passages that the model has read.
#[derive(Clone, Copy)]
pub(super) struct Sense<'a> {
    pub query: Compact<'a>,
    pub vectors: &'a Vectors,
}

impl Sense<'_> {
    fn cosine(&self, text: &str) -> Option<f32> {
        self.vectors.get(&key_of(without_tags(text))).map(|vector| self.query.cosine(Compact(vector)))
    }
}

/// Puts scores of different kinds on one scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    mean: f32,
    deviation: f32,
}

impl Spread {
    pub fn of(scores: &[f32]) -> Self {
        let count = scores.len().max(1) as f32;
        let mean = scores.iter().sum::<f32>() / count;
        let deviation = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f32>() / count).sqrt();
        Self { mean, deviation: if deviation > 1e-6 { deviation } else { 1.0 } }
    }

    #[inline]
    pub fn standard(self, score: f32) -> f32 {
        (score - self.mean) / self.deviation
    }
}

pub(super) struct Scanned<'a> {
    /// Best first.
    pub by_words: Vec<Contender<'a>>,
    /// Empty without a model.
    pub by_both: Vec<Contender<'a>>,
    pub weights: Weights,
    pub words_spread: Spread,
    /// With a model, the sampled texts in an order as good as random.
    pub sample: Vec<String>,
    /// How many passages have no vector yet.
    pub unread: u64,
}

#[derive(Default)]
struct Sample {
    counter: TermCounter,
    frequencies: Frequencies,
    /// With a model, each passage's lot, text, length and counts.
    drawn: Vec<(u64, String, usize, Vec<TermCount>)>,
    cosines: Vec<f32>,
}

/// A passage that waits for the score of the one after it.
#[derive(Default)]
struct Waiting {
    address: Option<Address>,
    kind: Kind,
    text: String,
    name: String,
    length: usize,
    counts: Vec<TermCount>,
    own: Scores,
    near: Scores,
}

#[derive(Default)]
struct Pass {
    counter: TermCounter,
    frequencies: Frequencies,
    last: Waiting,
    unread: u64,
}

/// As good as random, and the same for every query.
#[inline]
fn lot(address: Address) -> u64 {
    let mixed =
        ((address.file as u64) << 32 ^ address.number as u64).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

fn sample(search: &Search, words: &Words, sense: Option<Sense>, cancel: &Cancel) -> Result<Vec<Sample>> {
    let highest_lot = (u64::MAX / search.total().max(1)).saturating_mul(SAMPLED);
    let draw = |file: usize, piece: &Piece, rows: &mut Vec<usize>| {
        rows.extend((0..piece.len()).filter(|row| lot(Address { file, number: piece.first + row }) <= highest_lot));
        Ok(())
    };
    search.tally_some(cancel, draw, |sample: &mut Sample, address, passage| {
        let (counts, text) = (sample.counter.count(words, &passage), &passage.text);
        sample.frequencies.add(words, counts, text.len());
        if let Some(sense) = sense {
            sample.cosines.extend(sense.cosine(text));
            sample.drawn.push((lot(address), beginning(without_tags(text)).into(), text.len(), counts.into()));
        }
        Ok(())
    })
}

/// `search` has an empty query. Each list has the best `wanted`, and some to spare.
pub(super) fn scan<'a>(
    search: &'a Search,
    words: &Words,
    sense: Option<Sense>,
    wanted: usize,
    cancel: &Cancel,
) -> Result<Scanned<'a>> {
    let samples = sample(search, words, sense, cancel)?;
    let sampled = Frequencies::sum(words, samples.iter().map(|sample| &sample.frequencies));
    // A passage that shares no term may still be the closest in meaning.
    if sense.is_none()
        && let Some(sieve) = RareTerms::new(words, &sampled, search.total())?
    {
        let sifted = score(search, words, None, (&sampled, Vec::new()), Some(&sieve), wanted + SPARE, cancel)?;
        if sifted.by_words.len() >= wanted {
            return Ok(sifted);
        }
    }
    score(search, words, sense, (&sampled, samples), None, wanted + SPARE, cancel)
}

fn score<'a>(
    search: &'a Search,
    words: &Words,
    sense: Option<Sense>,
    (sampled, samples): (&Frequencies, Vec<Sample>),
    sieve: Option<&RareTerms>,
    most: usize,
    cancel: &Cancel,
) -> Result<Scanned<'a>> {
    let estimate = Weights::new(sampled);
    let cosines: Vec<f32> = samples.iter().flat_map(|sample| &sample.cosines).copied().collect();
    let cosine_spread = (cosines.len() >= FEWEST_COSINES).then(|| Spread::of(&cosines));
    let mut drawn: Vec<_> = samples.into_iter().flat_map(|sample| sample.drawn).collect();
    drawn.sort_unstable_by_key(|(lot, ..)| *lot);
    let scores: Vec<f32> = drawn.iter().map(|(.., length, counts)| estimate.score(counts, *length)).collect();
    let words_spread = Spread::of(&scores);

    let by_words = Best::new(|scores| scores.words, most, 0.0);
    let by_both = Best::new(|scores| scores.both, most, if sense.is_some() { f32::MIN } else { f32::INFINITY });
    let offer = |last: &Waiting| {
        let scores = last.own.with_context(last.near);
        let takers =
            [(&by_words, !last.counts.is_empty() && by_words.may_take(scores)), (&by_both, by_both.may_take(scores))];
        if let Some(address) = last.address.filter(|_| takers[0].1 || takers[1].1) {
            let candidate = last.candidate(search, address);
            takers.into_iter().filter(|(_, takes)| *takes).for_each(|(best, _)| best.offer(candidate.clone()));
        }
    };
    let choose = |_, piece: &Piece, rows: &mut Vec<usize>| {
        rows.extend(0..if sieve.is_none() { piece.len() } else { 0 });
        sieve.map_or(Ok(()), |sieve| sieve.rows(piece, rows, cancel))
    };
    let passes = search.tally_some(cancel, choose, |pass: &mut Pass, address, passage| {
        let (counts, length) = (pass.counter.count(words, &passage), passage.text.len());
        pass.frequencies.add(words, counts, length);
        let mut own = Scores { words: estimate.score(counts, length), both: 0.0 };
        if let Some(sense) = sense {
            let cosine = sense.cosine(&passage.text);
            pass.unread += u64::from(cosine.is_none() && passage.facts.kind != Kind::Context);
            let standard = cosine.zip(cosine_spread).map_or(0.0, |(cosine, spread)| spread.standard(cosine));
            own.both = (1.0 - WORDS_SHARE) * standard + WORDS_SHARE * words_spread.standard(own.words);
        }
        let (last, mut near) = (&mut pass.last, Scores::default());
        if last.is_before(address, &passage) {
            (near, last.near) = (near.max(last.own), last.near.max(own));
        }
        offer(last);
        (last.address, last.kind, last.length, last.own, last.near) =
            (Some(address), passage.facts.kind, length, own, near);
        last.counts.clear();
        if sense.is_some() || !counts.is_empty() {
            last.counts.extend_from_slice(counts);
            last.text.clear();
            last.text.push_str(beginning(&passage.text));
            last.name.clear();
            last.name.extend(sense.and_then(|_| passage.facts.name()));
        }
        Ok(())
    })?;
    passes.iter().for_each(|pass| offer(&pass.last));

    // The sample cannot tell the rarest terms apart, and the second pass has counted them.
    let mut counted = Frequencies::sum(words, passes.iter().map(|pass| &pass.frequencies));
    if let Some(sieve) = sieve {
        counted = sampled.with(&counted, &sieve.covers, search.total());
    }
    let weights = Weights::new(&counted);
    let [mut by_words, mut by_both] = [by_words.take(), by_both.take()];
    for candidate in by_words.iter_mut().chain(&mut by_both) {
        candidate.own.words = weights.score(&candidate.counts, candidate.length);
    }
    by_words.sort_by(|a, b| a.compare(b, |scores| scores.words));
    let (sample, unread) =
        (drawn.into_iter().map(|(_, text, ..)| text).collect(), passes.iter().map(|pass| pass.unread).sum());
    Ok(Scanned { by_words, by_both, weights, words_spread, sample, unread })
}

impl Waiting {
    /// Only what is said or written runs on: a memory has nothing to do with the next one in its file.
    #[inline]
    fn is_before(&self, next: Address, passage: &Passage) -> bool {
        let is_near = |own: Address| own.file == next.file && next.number.wrapping_sub(own.number) <= WIDEST_GAP;
        matches!(self.kind, Kind::Text | Kind::Message)
            && self.kind == passage.facts.kind
            && self.address.is_some_and(is_near)
    }

    fn candidate<'a>(&self, search: &'a Search, address: Address) -> Contender<'a> {
        let origin = match chapter_name(&search.snapshot().files()[address.file]) {
            Some(chapter) if self.kind == Kind::Message => ChapterForm::Normalised { chapter },
            Some(chapter) => ChapterForm::Raw { chapter },
            None => ChapterForm::Other,
        };
        let Self { text, name, length, counts, own, near, .. } = self;
        let (text, name, counts) = (text.clone(), name.clone(), counts.clone());
        Contender {
            address,
            origin,
            wording: wording(&text),
            text,
            name,
            length: *length,
            counts,
            own: *own,
            near: *near,
        }
    }
}
