//! What a sentence-transformers folder says of its model.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Refusal, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pooling {
    Mean,
    Max,
    First,
}

#[derive(Deserialize)]
pub(crate) struct Shape {
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_attention_heads: usize,
    pub num_hidden_layers: usize,
    pub max_position_embeddings: usize,
    pub layer_norm_eps: Option<f32>,
}

#[derive(Deserialize)]
struct Module {
    path: String,
    #[serde(rename = "type")]
    class: String,
}

pub(crate) struct Folder {
    /// Where the transformer's own files are.
    pub transformer: PathBuf,
    pub shape: Shape,
    pub pooling: Pooling,
    pub most_tokens: usize,
    pub lower_case: bool,
    /// By [`crate::Role`].
    pub prompts: [String; 2],
}

pub(crate) fn unreadable(file: &str, error: &std::io::Error) -> Refusal {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Refusal::Missing { file: file.into() },
        _ => Refusal::damaged(file, error),
    }
}

pub(crate) fn text(folder: &Path, file: &str) -> Result<String> {
    std::fs::read_to_string(folder.join(file)).map_err(|error| unreadable(file, &error))
}

fn json<T: DeserializeOwned>(folder: &Path, file: &str) -> Result<T> {
    let text = text(folder, file)?;
    serde_json::from_str(text.trim_start_matches('\u{FEFF}')).map_err(|error| Refusal::damaged(file, error))
}

fn optional(folder: &Path, file: &str) -> Result<Value> {
    match json(folder, file) {
        Err(Refusal::Missing { .. }) => Ok(Value::Null),
        read => read,
    }
}

impl Folder {
    pub fn read(path: &Path) -> Result<Self> {
        let (mut transformer, mut pooling) = (path.to_owned(), None);
        for module in json::<Vec<Module>>(path, "modules.json")? {
            match module.class.rsplit('.').next() {
                Some("Transformer") => transformer = path.join(&module.path),
                Some("Pooling") => pooling = Some(pooling_of(&json(path, &format!("{}/config.json", module.path))?)?),
                // Every vector is given length 1.
                Some("Normalize") => {}
                _ => return Err(Refusal::unsupported(module.class)),
            }
        }
        let pooling = pooling.ok_or_else(|| Refusal::damaged("modules.json", "no Pooling"))?;
        let shape = shape_of(json(&transformer, "config.json")?)?;

        let limits = optional(&transformer, "sentence_bert_config.json")?;
        let most_tokens = limits["max_seq_length"].as_u64().map_or(usize::MAX, |most| most as usize);
        let prompts = &optional(path, "config_sentence_transformers.json")?["prompts"];
        let prompt = |names: &[&str]| {
            let mut given = names.iter().filter_map(|name| prompts[name].as_str());
            given.find(|prompt| !prompt.is_empty()).unwrap_or_default().to_owned()
        };
        Ok(Self {
            most_tokens: most_tokens.max(2).min(shape.max_position_embeddings),
            lower_case: limits["do_lower_case"] == true,
            prompts: [prompt(&["query"]), prompt(&["document", "passage"])],
            transformer,
            shape,
            pooling,
        })
    }
}

fn shape_of(config: Value) -> Result<Shape> {
    for (key, usual) in [("model_type", "bert"), ("hidden_act", "gelu"), ("position_embedding_type", "absolute")] {
        if let Some(other) = config[key].as_str().filter(|value| *value != usual) {
            return Err(Refusal::unsupported(format!("{key}: {other}")));
        }
    }
    let shape = Shape::deserialize(config).map_err(|error| Refusal::damaged("config.json", error))?;
    let has_room = shape.hidden_size > 0 && shape.intermediate_size > 0 && shape.max_position_embeddings > 1;
    if !has_room || !shape.hidden_size.is_multiple_of(shape.num_attention_heads) {
        return Err(Refusal::damaged("config.json", "impossible sizes"));
    }
    Ok(shape)
}

/// Older folders have a switch for each mode, and newer ones name it.
fn pooling_of(config: &Value) -> Result<Pooling> {
    let switches = config.as_object().into_iter().flatten().filter(|(_, on)| **on == true);
    let switched = switches.filter_map(|(key, _)| key.strip_prefix("pooling_mode_"));
    match switched.chain(config["pooling_mode"].as_str()).collect::<Vec<_>>()[..] {
        ["mean" | "mean_tokens" | "mean_sqrt_len_tokens"] => Ok(Pooling::Mean),
        ["max" | "max_tokens"] => Ok(Pooling::Max),
        ["cls" | "cls_token"] => Ok(Pooling::First),
        ref modes => Err(Refusal::unsupported(format!("pooling: {}", modes.join(" + ")))),
    }
}
