//! Masking the keys in settings files, before anything sees them.
//!
//! The files are scanned and not parsed, since a key in a comment or in a half-written file is still a key.

mod names;
#[cfg(test)]
mod tests;
mod values;

use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::Regex;

use crate::workspace::File;

/// The same for every key, so that not even its length is told.
const MASK: &str = "••••••";
/// JSON of more than this is data, whatever it holds, and is not to be held whole.
const LARGEST_SETTINGS: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Syntax {
    Toml,
    Yaml,
    /// A value is the rest of its line.
    Ini,
    /// The same, but a name ends at its first space, which may be all that parts it from its value.
    Properties,
    Json,
    /// JSON with messages or records. What they say is left alone, and only a field that is plainly a key is masked.
    Records,
}

/// Whether the file is read whole and given to [`mask`], as lines and as passages. `head` is its first few kilobytes.
pub(crate) fn may_hold_keys(file: &File, size: u64, head: &[u8]) -> bool {
    match syntax_of(file.name()) {
        // Without its zeros, the ASCII in UTF-16 is ASCII.
        Some(Syntax::Json) if head.iter().take(4).any(|&byte| byte == 0) => {
            json_may_hold_keys(size, &head.iter().copied().filter(|&byte| byte != 0).collect::<Vec<_>>())
        }
        Some(Syntax::Json) => json_may_hold_keys(size, head),
        other => other.is_some(),
    }
}

/// Replaces the values of keys in the whole text of such a file. Every line keeps its number.
pub(crate) fn mask(file: &File, text: &mut String) {
    if let Some(masked) = masked(file.name(), text) {
        *text = masked;
    }
}

/// `None` if the text has no key.
fn masked(name: &str, text: &str) -> Option<String> {
    let syntax = match syntax_of(name)? {
        Syntax::Json if holds_records(text.as_bytes()) => Syntax::Records,
        syntax => syntax,
    };
    let mut secrets = values::secrets(text, syntax);
    secrets.sort_unstable_by_key(|secret| secret.range.start);
    let (mut masked, mut copied) = (String::new(), 0);
    for values::Secret { range, needs_quotes } in secrets {
        if range.end <= copied {
            continue;
        }
        let quote = if needs_quotes { "\"" } else { "" };
        masked.push_str(&text[copied..range.start.max(copied)]);
        for line in text[range.start.max(copied)..range.end].split_inclusive('\n') {
            masked.push_str(&line[..line.len() - line.trim_start().len()]);
            if !line.trim().is_empty() {
                masked.extend([quote, MASK, quote, &line[line.trim_end().len()..]]);
            }
        }
        copied = range.end;
    }
    (copied > 0).then(|| masked + &text[copied..])
}

/// A backup keeps its ending somewhere in its name: `a.toml.bak`, `a.toml~`, `a.toml - 副本`.
fn syntax_of(name: &str) -> Option<Syntax> {
    let endings = name.rsplit('.').take(name.bytes().filter(|&byte| byte == b'.').count());
    for ending in endings {
        let ending = &ending.as_bytes()[..ending.bytes().take_while(u8::is_ascii_alphabetic).count()];
        let is_any = |known: &[&str]| known.iter().any(|known| ending.eq_ignore_ascii_case(known.as_bytes()));
        if is_any(&["md", "jsonl", "py", "js", "ts", "mjs", "cjs", "mts", "rs"]) {
            return None;
        } else if is_any(&["json", "jsonc"]) {
            return Some(Syntax::Json);
        } else if is_any(&["toml"]) {
            return Some(Syntax::Toml);
        } else if is_any(&["yaml", "yml"]) {
            return Some(Syntax::Yaml);
        } else if is_any(&["properties"]) {
            return Some(Syntax::Properties);
        } else if is_any(&["ini", "cfg", "cnf", "conf", "config", "env", "envrc", "npmrc", "pypirc"]) {
            return Some(Syntax::Ini);
        }
    }
    name.eq_ignore_ascii_case("credentials").then_some(Syntax::Ini)
}

fn json_may_hold_keys(size: u64, head: &[u8]) -> bool {
    static KEY_FIELD: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?i-u)(?:key|token|secret|password)s?"\s*:\s*["\[]"#));
    // Nearly every JSON file of a workspace is a list of messages, and its first line or two show that.
    let start = &head[..head.len().min(256)];
    let is_list = start.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'[');
    let is_chat = is_list && [&b"\"role\""[..], b"\"content\""].iter().all(|name| memmem::find(start, name).is_some());
    match (is_list, size <= LARGEST_SETTINGS) {
        (true, is_small) => is_small && !is_chat && !holds_records(head),
        // Settings may begin with examples of messages.
        (false, is_small) => is_small || KEY_FIELD.is_match(head),
    }
}

fn holds_records(json: &[u8]) -> bool {
    /// Both of a pair are found in messages or records of one shape.
    static SIGNS: LazyLock<[[Regex; 2]; 5]> = LazyLock::new(|| {
        [
            [r#""(?:role|role_type|speaker|sender|from)" ?:"#, r#""(?:content|text|parts|message)" ?:"#],
            [r#""(?:mes|record_type|conv_id|claim_id|entity_id|probe_query)" ?:"#, ""],
            [r#""from" ?:"#, r#""value" ?: ?""#],
            [r#""query" ?:"#, r#""response" ?:"#],
            [r#""payload" ?:"#, r#""data" ?: ?""#],
        ]
        .map(|pair| pair.map(pattern))
    });
    SIGNS.iter().any(|pair| pair.iter().all(|sign| sign.is_match(json)))
}

fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("the pattern is valid")
}
