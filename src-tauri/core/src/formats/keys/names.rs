//! What the name of a setting tells about its value.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Secrecy {
    /// `key_points` is prose, and `key_for_jina` is not.
    IfLikeAKey,
    /// `max_tokens` is an amount, and `tokens` may be a list of keys.
    UnlessANumber,
    Always,
}

/// Words for a secret that also end other words, as in `monkey`.
const WORDS: &[&str] = &["key", "keys", "pass", "pwd", "auth", "authorization", "cookie", "cookies", "sessdata"];
/// Words for a secret that may be run together with the word before them.
const ENDINGS: &[&str] = &["token", "tokens", "secret", "secrets", "credential", "credentials", "令牌"];
/// Those that mean a secret wherever they stand in a name.
const PLAIN: &[&str] = &[
    "apikey",
    "appkey",
    "accesskey",
    "authkey",
    "secretkey",
    "privatekey",
    "password",
    "passwd",
    "passphrase",
    "密钥",
    "秘钥",
    "密鑰",
    "金鑰",
    "密码",
    "密碼",
    "口令",
];
/// Last words that say which of several keys it is.
const WHICH: &[&str] = &["old", "new", "bak", "backup", "dev", "prod", "test", "value", "list"];
/// Last words that make the value a fact about a key.
const ABOUT: &[&str] = &["env", "var", "file", "path", "dir", "url", "name", "header", "type", "length", "hint"];

impl Secrecy {
    /// Each part of a dotted name holds the parts after it.
    pub fn of(name: &str) -> Option<Self> {
        // A large file has millions of names, and hardly any holds one of these words.
        static ANY: LazyLock<Regex> =
            LazyLock::new(|| pattern(&format!("(?i){}", [WORDS, ENDINGS, PLAIN].concat().join("|"))));
        if name.contains("\\u")
            && let Ok(unescaped) = serde_json::from_str::<String>(&format!("\"{name}\""))
        {
            return Self::of(&unescaped);
        } else if !ANY.is_match(name.as_bytes()) {
            // A name in another encoding may be any word.
            return name.contains(char::REPLACEMENT_CHARACTER).then_some(Self::IfLikeAKey);
        }
        name.split('.').map(Self::of_part).chain([Self::of_part(name)]).max().flatten()
    }

    fn of_part(name: &str) -> Option<Self> {
        let mut words = words(name);
        while words.last().is_some_and(|word| WHICH.contains(&word.as_str())) {
            words.pop();
        }
        let (last, joined) = (words.last()?, words.concat());
        let is_secret = |word: &String| WORDS.contains(&word.as_str()) || ENDINGS.iter().any(|end| word.ends_with(end));
        let is_plain = PLAIN.iter().any(|word| joined.contains(word));
        if ABOUT.contains(&last.as_str()) {
            None
        } else if is_plain {
            Some(Self::Always)
        } else if is_secret(last) && last != "auth" {
            let is_amount =
                last.ends_with("tokens") || ["max", "min", "num"].iter().any(|word| joined.starts_with(word));
            Some(if is_amount { Self::UnlessANumber } else { Self::Always })
        } else {
            words.iter().any(is_secret).then_some(Self::IfLikeAKey)
        }
    }

    pub fn hides(self, value: &str) -> bool {
        let is_any = |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
        match self {
            _ if is_any(&["", "true", "false", "null", "none", "~"]) => false,
            Self::IfLikeAKey => is_like_a_key(value),
            Self::UnlessANumber => value.replace('_', "").parse::<f64>().is_err(),
            Self::Always => true,
        }
    }
}

fn is_like_a_key(value: &str) -> bool {
    let has = |kind: fn(&u8) -> bool| value.as_bytes().iter().any(kind);
    let is_one_word = value.bytes().all(|byte| byte.is_ascii_graphic()) && !value.contains("://");
    is_one_word && has(u8::is_ascii_alphabetic) && value.len() >= if has(u8::is_ascii_digit) { 7 } else { 24 }
}

/// The words of `jina_api_key2`, `jinaAPIKey` or `Jina的Key`, in lower case and without numbers.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    let mut characters = name.chars().peekable();
    while let Some(character) = characters.next() {
        let ends_capitals = characters.peek().is_some_and(|next| next.is_lowercase() && *next != 's');
        let is_hump = character.is_uppercase() && (before.is_lowercase() || ends_capitals);
        if character.is_alphabetic() {
            match words.last_mut() {
                Some(word) if before.is_alphabetic() && before.is_ascii() == character.is_ascii() && !is_hump => {
                    word.push(character.to_ascii_lowercase());
                }
                _ => words.push(character.to_ascii_lowercase().into()),
            }
        }
        before = character;
    }
    words
}
