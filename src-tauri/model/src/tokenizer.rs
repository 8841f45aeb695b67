//! From text to tokens, as `tokenizer.json` describes it: Unigram or WordPiece.
//!
//! The `tokenizers` crate keeps a hash table for every prefix of every token, which for a multilingual model is more
//! memory than everything else together. Here a vocabulary is one table.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::{NoExpand, Regex};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use spm_precompiled::Precompiled;
use unicode_normalization::UnicodeNormalization;

use crate::folder::{self, Folder};
use crate::{Refusal, Result};

const FILE: &str = "tokenizer.json";
/// How much less likely than the rarest token SentencePiece takes an unknown character to be.
const UNKNOWN_PENALTY: f64 = 10.0;
/// WordPiece takes a longer word as unknown.
const LONGEST_WORD: usize = 100;
const HAN: &str = r"[\x{3400}-\x{4DBF}\x{4E00}-\x{9FFF}\x{F900}-\x{FAFF}\x{20000}-\x{2A6DF}\x{2A700}-\x{2B81F}\x{2B920}-\x{2CEAF}\x{2F800}-\x{2FA1F}]";

#[derive(Deserialize)]
struct Description<'a> {
    normalizer: Value,
    pre_tokenizer: Value,
    post_processor: Value,
    #[serde(borrow)]
    model: Pieces<'a>,
}

#[derive(Deserialize)]
struct Pieces<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(borrow)]
    vocab: &'a RawValue,
    unk_id: Option<u32>,
    unk_token: Option<String>,
    continuing_subword_prefix: Option<String>,
}

type Step = Box<dyn Fn(&str) -> String + Send + Sync>;

enum Splitting {
    /// With the bytes of the longest token, and the score of an unknown character.
    Unigram {
        longest: usize,
        unknown_score: f64,
    },
    WordPiece {
        prefix: String,
    },
}

pub(crate) struct Tokenizer {
    pub fingerprint: u64,
    steps: Vec<Step>,
    splitting: Splitting,
    /// Each token's number and score.
    vocabulary: HashMap<Box<str>, (u32, f32)>,
    unknown: u32,
    /// What opens and what closes a text.
    marks: [u32; 2],
}

fn damaged(detail: impl ToString) -> Refusal {
    Refusal::damaged(FILE, detail)
}

impl Tokenizer {
    pub fn read(folder: &Folder) -> Result<Self> {
        let json = folder::text(&folder.transformer, FILE)?;
        let Description { normalizer, pre_tokenizer, post_processor, model } =
            serde_json::from_str(json.trim_start_matches('\u{FEFF}')).map_err(damaged)?;
        let splitters =
            pre_tokenizer["pretokenizers"].as_array().map_or(std::slice::from_ref(&pre_tokenizer), |all| all);
        let splitters: Vec<_> = splitters.iter().filter_map(|splitter| splitter["type"].as_str()).collect();

        let (vocabulary, splitting, unknown): (HashMap<_, _>, _, _) = match (model.kind.as_deref(), &splitters[..]) {
            (Some("Unigram") | None, ["Metaspace"] | ["WhitespaceSplit", "Metaspace"]) => {
                let scored: Vec<(Box<str>, f32)> = serde_json::from_str(model.vocab.get()).map_err(damaged)?;
                let longest = scored.iter().map(|(token, _)| token.len()).max().unwrap_or_default();
                let rarest = scored.iter().map(|(_, score)| f64::from(*score)).fold(0.0, f64::min);
                let vocabulary = scored.into_iter().zip(0..).map(|((token, score), id)| (token, (id, score))).collect();
                (vocabulary, Splitting::Unigram { longest, unknown_score: rarest - UNKNOWN_PENALTY }, model.unk_id)
            }
            (Some("WordPiece") | None, ["BertPreTokenizer"]) => {
                let numbered: HashMap<Box<str>, u32> = serde_json::from_str(model.vocab.get()).map_err(damaged)?;
                let unknown = model.unk_token.and_then(|token| numbered.get(&token[..]).copied());
                let prefix = model.continuing_subword_prefix.unwrap_or_else(|| "##".into());
                let vocabulary = numbered.into_iter().map(|(token, id)| (token, (id, 0.0))).collect();
                (vocabulary, Splitting::WordPiece { prefix }, unknown)
            }
            (kind, _) => {
                return Err(Refusal::unsupported(format!("tokenizer: {} {}", kind.unwrap_or(""), splitters.join(" "))));
            }
        };
        Ok(Self {
            fingerprint: xxhash_rust::xxh3::xxh3_64(json.as_bytes()),
            steps: steps(&normalizer)?,
            unknown: unknown.ok_or_else(|| damaged("no unknown token"))?,
            marks: marks(&post_processor).ok_or_else(|| Refusal::unsupported("post_processor"))?,
            splitting,
            vocabulary,
        })
    }

    /// No more than `most`, with the marks.
    pub fn tokens(&self, text: &str, most: usize) -> Vec<u32> {
        static WORDS: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"[\p{P}[:punct:]]|[^\s\p{P}[:punct:]]+").expect("it is a valid regex"));
        let text = self.steps.iter().fold(text.to_owned(), |text, step| step(&text));
        let mut tokens = vec![self.marks[0]];
        match &self.splitting {
            &Splitting::Unigram { longest, unknown_score } => {
                for word in text.split(|character: char| character.is_whitespace() || character == '▁') {
                    if !word.is_empty() {
                        self.likeliest_pieces(&format!("▁{word}"), longest, unknown_score, &mut tokens);
                    }
                }
            }
            Splitting::WordPiece { prefix } => {
                for word in WORDS.find_iter(&text) {
                    tokens.extend(self.longest_pieces(word.as_str(), prefix).unwrap_or_else(|| vec![self.unknown]));
                }
            }
        }
        tokens.truncate(most - 1);
        tokens.push(self.marks[1]);
        tokens
    }

    fn likeliest_pieces(&self, word: &str, longest: usize, unknown_score: f64, tokens: &mut Vec<u32>) {
        // For each place, the score of the best way to it, and the start and the number of that way's last token.
        let mut best = vec![(f64::NEG_INFINITY, 0, 0); word.len() + 1];
        best[0].0 = 0.0;
        for (start, _) in word.char_indices() {
            let ends = word[start..].char_indices().map(|(at, character)| start + at + character.len_utf8());
            for (characters, end) in ends.take_while(|end| end - start <= longest.max(4)).enumerate() {
                let known = self.vocabulary.get(&word[start..end]).map(|&(id, score)| (id, f64::from(score)));
                if let Some((id, score)) = known.or((characters == 0).then_some((self.unknown, unknown_score)))
                    && best[start].0 + score > best[end].0
                {
                    best[end] = (best[start].0 + score, start, id);
                }
            }
        }
        let (mut backwards, mut end) = (Vec::new(), word.len());
        while end > 0 {
            backwards.push(best[end].2);
            end = best[end].1;
        }
        backwards.dedup_by(|a, b| (*a, *b) == (self.unknown, self.unknown));
        tokens.extend(backwards.into_iter().rev());
    }

    fn longest_pieces(&self, word: &str, prefix: &str) -> Option<Vec<u32>> {
        if word.chars().count() > LONGEST_WORD {
            return None;
        }
        let (mut pieces, mut start) = (Vec::new(), 0);
        while start < word.len() {
            let prefix = if start == 0 { "" } else { prefix };
            let mut ends = (start + 1..=word.len()).rev().filter(|&end| word.is_char_boundary(end));
            let known = |end: usize| Some((self.vocabulary.get(&format!("{prefix}{}", &word[start..end])[..])?.0, end));
            let (id, end) = ends.find_map(known)?;
            pieces.push(id);
            start = end;
        }
        Some(pieces)
    }
}

fn marks(processor: &Value) -> Option<[u32; 2]> {
    let number = |value: &Value| u32::try_from(value.as_u64()?).ok();
    let special = |place: usize| {
        number(&processor["special_tokens"][processor["single"][place]["SpecialToken"]["id"].as_str()?]["ids"][0])
    };
    Some([special(0).or_else(|| number(&processor["cls"][1]))?, special(2).or_else(|| number(&processor["sep"][1]))?])
}

fn replacing(pattern: &str, with: &'static str) -> Step {
    let pattern = Regex::new(pattern).expect("it is a valid regex");
    Box::new(move |text| pattern.replace_all(text, with).into_owned())
}

fn steps(normalizer: &Value) -> Result<Vec<Step>> {
    let lower: Step = Box::new(|text| text.chars().flat_map(char::to_lowercase).collect());
    let decompose: Step = Box::new(|text| text.nfd().collect());
    Ok(match normalizer["type"].as_str() {
        // Words are split at white space anyway.
        None | Some("Strip") => Vec::new(),
        Some("Sequence") => {
            let all = normalizer["normalizers"].as_array().into_iter().flatten().map(steps);
            all.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()
        }
        Some("Precompiled") => {
            let table = Precompiled::deserialize(normalizer).map_err(damaged)?;
            vec![Box::new(move |text| table.normalize_string(text))]
        }
        Some("Replace") => {
            let pattern = &normalizer["pattern"];
            let written = pattern["Regex"].as_str().map(String::from).or(pattern["String"].as_str().map(regex::escape));
            let pattern = Regex::new(&written.unwrap_or_default()).map_err(damaged)?;
            let with = normalizer["content"].as_str().unwrap_or_default().to_owned();
            vec![Box::new(move |text| pattern.replace_all(text, NoExpand(&with)).into_owned())]
        }
        Some("BertNormalizer") => {
            let on = |key: &str| normalizer[key] == true;
            let strips = normalizer["strip_accents"].as_bool().unwrap_or(on("lowercase"));
            let all = [
                (on("clean_text"), replacing(r"[\p{Cc}\p{Cf}\p{Co}\x{FFFD}--\t\n\r]", "")),
                (on("handle_chinese_chars"), replacing(HAN, " $0 ")),
                (strips, decompose),
                (strips, replacing(r"\p{Mn}", "")),
                (on("lowercase"), lower),
            ];
            all.into_iter().filter_map(|(on, step)| on.then_some(step)).collect()
        }
        Some("Lowercase") => vec![lower],
        Some("StripAccents") => vec![replacing(r"\p{M}", "")],
        Some("NFD") => vec![decompose],
        Some("NFC") => vec![Box::new(|text| text.nfc().collect())],
        Some("NFKC") => vec![Box::new(|text| text.nfkc().collect())],
        Some(other) => return Err(Refusal::unsupported(format!("normalizer: {other}"))),
    })
}
