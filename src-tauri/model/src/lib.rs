//! Runs a BERT-type sentence-transformers model from its own folder, on the processor, in 8 bits.
//!
//! It is a crate of its own so that it is optimised in every build. It knows nothing of workspaces.

mod bert;
mod folder;
mod tensors;
mod tokenizer;
mod vectors;

use std::path::Path;

use bert::Bert;
use folder::{Folder, Pooling};
use tokenizer::Tokenizer;
pub use vectors::{Compact, TokenVectors};

/// Why a folder cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Missing {
        file: String,
    },
    Damaged {
        file: String,
        detail: String,
    },
    /// `part` is named as the model's own files name it.
    Unsupported {
        part: String,
    },
}

type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    fn damaged(file: &str, detail: impl ToString) -> Self {
        Self::Damaged { file: file.into(), detail: detail.to_string() }
    }

    fn unsupported(part: impl Into<String>) -> Self {
        Self::Unsupported { part: part.into() }
    }
}

/// Some models are trained with different words before a query and before what it should find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Query,
    Passage,
}

/// What the model makes of one text.
#[derive(Clone, Debug)]
pub struct Encoding {
    /// Of length 1.
    pub sentence: Vec<f32>,
    pub tokens: TokenVectors,
}

pub struct Model {
    folder: Folder,
    tokenizer: Tokenizer,
    bert: Bert,
}

impl Model {
    pub fn open(path: &Path) -> Result<Self> {
        let folder = Folder::read(path)?;
        Ok(Self { tokenizer: Tokenizer::read(&folder)?, bert: Bert::read(&folder)?, folder })
    }

    /// How many numbers a vector has.
    pub fn width(&self) -> usize {
        self.folder.shape.hidden_size
    }

    /// The same for two folders only if their vectors can be compared.
    pub fn fingerprint(&self) -> u64 {
        let Folder { pooling, most_tokens, lower_case, prompts, .. } = &self.folder;
        let parts = (self.bert.fingerprint, self.tokenizer.fingerprint, pooling, most_tokens, lower_case, prompts);
        xxhash_rust::xxh3::xxh3_64(format!("{parts:?}").as_bytes())
    }

    /// As many of the text's first tokens as the model reads, between its two marks.
    pub fn tokens(&self, text: &str, role: Role) -> Vec<u32> {
        let Folder { most_tokens, lower_case, prompts, .. } = &self.folder;
        // Hardly any token is longer, so a text of megabytes costs what a page does.
        let text = &text[..text.floor_char_boundary(most_tokens * 32)];
        let text = format!("{}{}", prompts[role as usize], text.trim());
        self.tokenizer.tokens(&if *lower_case { text.to_lowercase() } else { text }, *most_tokens)
    }

    /// Texts are read side by side with no padding, so each one's vectors do not depend on the others.
    pub fn encode(&self, texts: &[Vec<u32>]) -> Result<Vec<Encoding>> {
        let (width, states) = (self.width(), self.bert.run(texts)?);
        let mut rest = &states[..];
        let encode = |tokens: &Vec<u32>| {
            let own;
            (own, rest) = rest.split_at(tokens.len() * width);
            let mut sentence = own[..width].to_vec();
            for token in own.chunks(width).skip(1) {
                let pairs = sentence.iter_mut().zip(token);
                match self.folder.pooling {
                    Pooling::Mean => pairs.for_each(|(sum, value)| *sum += value),
                    Pooling::Max => pairs.for_each(|(most, value)| *most = most.max(*value)),
                    Pooling::First => {}
                }
            }
            vectors::normalize(&mut sentence);
            Encoding { sentence, tokens: TokenVectors::new(own, width) }
        };
        Ok(texts.iter().map(encode).collect())
    }
}
