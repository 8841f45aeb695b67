//! Ranking by meaning. Sentence vectors and words choose the candidates, and the model then reads those again, to
//! compare them with the query token by token. Token vectors are 25 times the size, so they are never stored.

use foldhash::HashMap;
use labsearch_model::{Compact, Role};
use rayon::prelude::*;

use super::best::{CONTEXT, Contender, distinct};
use super::meaning::LoadedModel;
use super::scan::{Sense, Spread, scan};
use super::terms::without_tags;
use super::words::{Words, rarity};
use super::{Close, WEAK_COVERAGE};
use crate::search::Search;
use crate::{Cancel, Result};

/// Beside the token vectors', this is the share of the words' score.
const WORDS_SHARE: f32 = 0.2;
/// Most of the best matches of a query that has no answer have less.
const WEAK_COSINE: f32 = 0.55;
/// Candidates are read until they have so many tokens, which takes two cores under a fifth of a second.
const MOST_TOKENS: usize = 850;
const FEWEST_READ: usize = 10;
const MOST_READ: usize = 100;
/// How many sampled texts tell what a usual score is, and how many which tokens are rare.
const USUAL_TEXTS: usize = 24;
const COUNTED_TEXTS: usize = 1000;
/// Their beginnings will do.
const USUAL_BYTES: usize = 240;

/// The closest passages, and how many the model has yet to read.
pub(super) fn by_meaning(
    reader: &LoadedModel,
    search: &Search,
    text: &str,
    limit: usize,
    cancel: &Cancel,
) -> Result<(Vec<(Close, u64)>, u64)> {
    let model = &reader.model;
    let tokens = model.tokens(text, Role::Query);
    let query = reader.encode(std::slice::from_ref(&tokens), cancel)?.remove(0);
    let scanned = {
        let (sentence, vectors) = (Compact::bytes(&query.sentence), reader.vectors.read());
        let sense = Sense { query: Compact(&sentence), vectors: &vectors };
        scan(search, &Words::new(text), Some(sense), limit, cancel)?
    };
    // Where vectors are missing, words are all there is to go by.
    let turn = if scanned.unread > 0 { 1 } else { 3 };
    let candidates = distinct(&in_turns(&scanned.by_both, turn, &scanned.by_words), limit.max(MOST_READ));

    let (mut texts, mut spent) = (Vec::new(), 0);
    for candidate in candidates.iter().take(MOST_READ) {
        let tokens = model.tokens(without_tags(&candidate.text), Role::Passage);
        spent += tokens.len();
        if spent > MOST_TOKENS && texts.len() >= FEWEST_READ {
            break;
        }
        texts.push(tokens);
    }
    let read = texts.len();
    let sampled = scanned.sample.iter().take(COUNTED_TEXTS);
    let sampled = reader.tokens_of_sample(sampled.map(|text| &text[..text.floor_char_boundary(USUAL_BYTES)]).collect());
    texts.extend(sampled.iter().take(USUAL_TEXTS).cloned());
    let encodings = reader.encode(&texts, cancel)?;

    let weights = token_weights(&tokens, &sampled);
    let likeness = encodings.par_iter().enumerate().map(|(place, encoding)| {
        // A query that names someone asks for what she said, more than for what was said to her.
        let name = candidates[..read].get(place).map(|own| &own.name).filter(|name| !name.is_empty());
        let name = name.map_or_else(Vec::new, |name| model.tokens(name, Role::Passage));
        let cosines = query.tokens.closest_in(&encoding.tokens).into_iter().zip(&tokens);
        let cosines = cosines.map(|(cosine, token)| if name.contains(token) { 1.0 } else { cosine });
        cosines.zip(&weights).map(|(cosine, weight)| cosine * weight).sum()
    });
    let likeness: Vec<f32> = likeness.collect();
    let spread = Spread::of(&likeness[read..]);

    let close = |(place, candidate): (usize, &Contender)| {
        let (mut score, mut cosine) = (f32::MIN, 0.0);
        if place < read {
            let words = scanned.words_spread.standard(candidate.own.words);
            let own = (1.0 - WORDS_SHARE) * spread.standard(likeness[place]) + WORDS_SHARE * words;
            score = own + CONTEXT * candidate.near.both;
            cosine = query.sentence.iter().zip(&encodings[place].sentence).map(|(a, b)| a * b).sum();
        }
        let weak = cosine < WEAK_COSINE && scanned.weights.coverage(&candidate.counts) < WEAK_COVERAGE;
        (Close { address: candidate.address, score, weak }, candidate.wording)
    };
    let mut found: Vec<_> = candidates.iter().enumerate().map(close).collect();
    found.sort_by(|(a, _), (b, _)| b.score.total_cmp(&a.score));
    Ok((found, scanned.unread))
}

/// `turn` of the first list, one of the second, and so on.
fn in_turns<'a>(first: &[Contender<'a>], turn: usize, second: &[Contender<'a>]) -> Vec<Contender<'a>> {
    let (mut all, mut second) = (Vec::new(), second.iter());
    for some in first.chunks(turn) {
        all.extend(some.iter().chain(second.next()).cloned());
    }
    all
}

/// How much each of the query's tokens counts, by its rarity. Together they make 1.
fn token_weights(query: &[u32], sample: &[Vec<u32>]) -> Vec<f32> {
    let having = |token: &u32| sample.iter().filter(|text| text.contains(token)).count() as u64;
    let rarities: HashMap<u32, f32> =
        query.iter().map(|token| (*token, rarity(having(token), sample.len() as u64))).collect();
    let total: f32 = query.iter().map(|token| rarities[token]).sum();
    query.iter().map(|token| rarities[token] / total).collect()
}
