//! Finding where the secret values of a settings file begin and end.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::names::Secrecy;
use super::{Syntax, pattern};

const LONGEST_NAME: usize = 80;
const QUOTES: [char; 2] = ['"', '\''];
const SIGNS: [char; 3] = [':', '=', '：'];
const SPACES: [char; 2] = [' ', '\t'];
/// What may stand before a name on its line: indentation, the marks of comments, and a list's dash.
const MARGIN: [char; 6] = [' ', '\t', '#', ';', '/', '-'];

pub(super) struct Secret {
    pub range: Range<usize>,
    /// It is a number, and JSON must still be JSON.
    pub needs_quotes: bool,
}

/// In no order. Some may overlap.
pub(super) fn secrets(text: &str, syntax: Syntax) -> Vec<Secret> {
    let mut scan = Scan { text, syntax, secrets: Vec::new() };
    scan.named();
    scan.spaced();
    scan.unnamed();
    scan.secrets
}

struct Scan<'a> {
    text: &'a str,
    syntax: Syntax,
    secrets: Vec<Secret>,
}

/// Where a name stands, which decides where its value ends.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// It begins a line, this far in.
    Line { column: usize },
    /// It is in a table within a line, or in a comment after a value.
    Inline,
    /// It is a word of some text, such as an address or a command.
    Text,
}

impl Scan<'_> {
    fn named(&mut self) {
        let (text, mut at, mut table) = (self.text, 0, None);
        while let Some((offset, sign)) = text[at..].match_indices([':', '=', '：', '[']).next() {
            let start = at + offset;
            at = start + sign.len();
            if sign == "[" {
                table = self.heading(start).map_or(table, Secrecy::of);
                continue;
            }
            let (name, place) = self.name_before(start);
            let secrecy = Secrecy::of(name).max(table.filter(|_| place != Standing::Text));
            let is_plain = secrecy == Some(Secrecy::Always) && !["key", "token"].contains(&name);
            match (secrecy, place) {
                (None, _) => {}
                (_, Standing::Text) if self.syntax == Syntax::Records => {}
                _ if self.syntax == Syntax::Records && !is_plain => at = self.value(at, place, Secrecy::IfLikeAKey),
                (Some(secrecy), Standing::Text) => {
                    at = self.word(at, if sign == "=" { secrecy } else { Secrecy::IfLikeAKey });
                }
                (Some(secrecy), place) => at = self.value(at, place, secrecy),
            }
        }
    }

    /// Values that only white space parts from their names, as in `password abc`.
    fn spaced(&mut self) {
        if !self.is_ini() {
            return;
        }
        let (text, mut next) = (self.text, 0);
        while next < text.len() {
            let (start, mut end) = (next, self.line_end(next));
            let content = text[start..end].trim_start_matches(MARGIN).trim_start_matches(['!', ' ']);
            let margin = &text[start..end - content.len()];
            let (name, value) = content.split_once(SPACES).unwrap_or_default();
            let value = value.trim_start();
            // Elsewhere a name may have spaces, as in `token limit = 4096`.
            let has_sign = name.contains(SIGNS)
                || if self.syntax == Syntax::Properties { value.starts_with(SIGNS) } else { has_a_sign(value) };
            match Secrecy::of(name).filter(|_| !has_sign) {
                // `# Password for the database` is a remark.
                Some(_) if margin.contains(['#', ';', '!', '/']) => end = self.words_of_line(end - value.len()),
                Some(secrecy) => end = self.continued_line(end - value.len(), secrecy),
                None => {}
            }
            next = end + 1;
        }
    }

    /// Keys that their surroundings or their own shape give away.
    fn unnamed(&mut self) {
        static SHAPES: LazyLock<Regex> = LazyLock::new(|| {
            let shapes = [
                r#"://[^\s/:@"']*:([^\s/@"']+)@"#,
                r"\bBearer +([\w.~+/=-]{8,})",
                r"\b((?:sk-|sk_|jina_|hf_|ghp_|gsk_|github_pat_|AIza)[\w-]*[A-Za-z0-9]{20}[\w-]*)",
                r#"--[\w-]*(?:key|token|secret|password)(?:["'],\s*["']|\s+- +["']?| +)(\w[\w.~+/=-]*)"#,
                r#"name"?: *"?\w*(?:KEY|TOKEN|SECRET|PASSWORD)"?,?\s+"?value"?: *["']?([\w.~+/=-]+)"#,
                r#"name"?: *"?Authorization"?,?\s+"?value"?: *["']?(?:\w+ +)?([\w.~+/=-]+)"#,
            ];
            pattern(&format!("(?-u){}", shapes.join("|")))
        });
        for found in SHAPES.captures_iter(self.text.as_bytes()) {
            // Among messages, only what is a whole value and no part of a sentence.
            let before = self.text[..found.get_match().start()].trim_end_matches(|c: char| c.is_ascii_alphanumeric());
            let is_value = self.syntax != Syntax::Records || before.ends_with('"') && !before.ends_with("\\\"");
            let key = found.iter().skip(1).flatten().next().filter(|_| is_value);
            self.secrets.extend(key.map(|key| Secret { range: key.range(), needs_quotes: false }));
        }
    }

    /// The name of the table whose heading opens at `at`, such as `[api_keys]`.
    fn heading(&self, at: usize) -> Option<&str> {
        let before = self.text[..at].trim_end_matches(SPACES);
        if !(self.syntax == Syntax::Toml || self.is_ini()) || !(before.is_empty() || before.ends_with('\n')) {
            return None;
        }
        let (name, _) = self.text[at..self.line_end(at)].trim_start_matches('[').split_once(']')?;
        // `[plugins.secret_santa]` and `[auth]` hold ordinary settings too.
        let last = name.rsplit('.').next()?.trim_matches(QUOTES);
        Some(if last.ends_with(['s', 'S']) || !last.is_ascii() || name.to_lowercase().contains("key") {
            last
        } else {
            ""
        })
    }

    fn name_before(&self, sign: usize) -> (&str, Standing) {
        let before = self.text[..sign].trim_end_matches(SPACES);
        let unquoted = before.trim_end_matches(QUOTES).trim_end_matches('\\');
        let mut after = ' ';
        let is_of_a_name = |&character: &char| {
            let opens_an_escape = std::mem::replace(&mut after, character) == 'u' && character == '\\';
            character.is_alphanumeric() || "_-. \u{FFFD}".contains(character) || opens_an_escape
        };
        let length: usize =
            unquoted.chars().rev().take(LONGEST_NAME).take_while(is_of_a_name).map(char::len_utf8).sum();
        let name = unquoted[unquoted.len() - length..].trim_start_matches(MARGIN);
        let mut lead = &unquoted[..unquoted.len() - name.len()];
        let is_quoted = unquoted.len() < before.len();
        if is_quoted {
            lead = lead.strip_suffix(QUOTES).unwrap_or(lead);
        }
        let margin = lead.trim_end_matches(MARGIN);
        let is_inline = margin.ends_with(['{', ',', '[', '.']) || lead[margin.len()..].contains('#');
        let place = if name.matches(' ').count() > 2 && !is_quoted {
            Standing::Text
        } else if margin.is_empty() || margin.ends_with(['\n', '\r']) {
            Standing::Line { column: lead.len() - margin.len() }
        } else if is_inline && (is_quoted || !self.is_json()) {
            Standing::Inline
        } else {
            Standing::Text
        };
        (name, place)
    }

    /// Hides the value that follows `at`, and gives its end.
    fn value(&mut self, at: usize, place: Standing, secrecy: Secrecy) -> usize {
        let rest = &self.text[at..];
        let rest = if self.is_json() { rest.trim_start() } else { rest.trim_start_matches(SPACES) };
        let start = self.text.len() - rest.len();
        let end = match place {
            Standing::Line { .. } if self.syntax == Syntax::Properties => self.continued_line(start, secrecy),
            Standing::Line { .. } if self.is_ini() => self.rest_of_line(start, secrecy),
            _ if rest.starts_with(['[', '{']) => self.collection(start, secrecy),
            _ if rest.starts_with(QUOTES) => self.quoted(start, secrecy),
            Standing::Line { .. } if !self.is_json() => self.rest_of_line(start, secrecy),
            _ => self.bare(start, secrecy),
        };
        match place {
            Standing::Line { column } if !self.is_json() => {
                let end = self.words_of_line(end);
                let is_text = rest.starts_with(['|', '>', '"', '\'']) || self.is_ini();
                if self.syntax == Syntax::Toml { end } else { self.lines_below(at, end, column, is_text, secrecy) }
            }
            _ => end,
        }
    }

    /// Hides the lines after `end` that are indented under the name before `sign`.
    fn lines_below(&mut self, sign: usize, mut end: usize, column: usize, is_text: bool, secrecy: Secrecy) -> usize {
        let text = self.text;
        let is_comment = |line: &str| line.trim_start().starts_with(['#', ';']);
        let in_comment = is_comment(&text[text[..sign].rfind('\n').map_or(0, |at| at + 1)..sign]);
        while end < text.len() {
            let (start, line_end) = (end + 1, self.line_end(end + 1));
            let line = &text[start..line_end];
            let content = line.trim_start_matches(MARGIN);
            let is_remark = is_comment(line) && !in_comment;
            // A list's dash may stand right under the name, so it counts as indentation.
            let is_below = line.len() - content.len() > column && is_comment(line) == in_comment;
            if is_remark && !content.contains([':', '=']) {
                self.words_of_line(start);
            } else if is_remark || is_below {
                let member = content.split_once(": ").or_else(|| content.trim_end().strip_suffix(':').zip(Some("")));
                let value = member.filter(|_| !is_text).map_or(content, |(_, value)| value.trim_start());
                let own = member.and_then(|(name, _)| Secrecy::of(name));
                let value_start = line_end - value.len();
                match is_below {
                    true => self.rest_of_line(value_start, own.map_or(secrecy, |own| own.max(secrecy))),
                    false if own.is_some() || content.contains('=') => return end,
                    false => self.words_of_line(value_start),
                };
            } else if !line.trim().is_empty() {
                break;
            }
            end = line_end;
        }
        end
    }

    /// A comment may hold the key that was used before.
    fn words_of_line(&mut self, mut at: usize) -> usize {
        let end = self.line_end(at);
        while let Some(offset) = self.text[at..end].find(is_of_a_key) {
            at = self.word(at + offset, Secrecy::IfLikeAKey);
        }
        end
    }

    fn word(&mut self, at: usize, secrecy: Secrecy) -> usize {
        let rest = self.text[at..].trim_start_matches([' ', '\\', '"', '\'']);
        let start = self.text.len() - rest.len();
        self.hide(start..start + rest.find(|character| !is_of_a_key(character)).unwrap_or(rest.len()), secrecy)
    }

    /// Hides the rest of the line, and the lines that a backslash joins to it. Gives the end of the last.
    fn continued_line(&mut self, mut start: usize, secrecy: Secrecy) -> usize {
        loop {
            self.rest_of_line(start, secrecy);
            let end = self.line_end(start);
            let backslashes = self.text[start..end].bytes().rev().take_while(|&byte| byte == b'\\').count();
            if self.syntax != Syntax::Properties || backslashes % 2 == 0 || end == self.text.len() {
                return end;
            }
            start = end + 1;
        }
    }

    fn rest_of_line(&mut self, start: usize, secrecy: Secrecy) -> usize {
        let line = &self.text[start..self.line_end(start)];
        let is_all = self.is_ini() || line.starts_with(QUOTES);
        let value = if is_all { line } else { line.split(" #").next().unwrap_or(line) }.trim_end();
        let opens_a_block = value.starts_with(['|', '>']) && value.len() <= 3;
        if !self.is_ini() && (opens_a_block || value.starts_with('#')) {
            return start;
        }
        // An amount is one with a remark after it too.
        if secrecy == Secrecy::UnlessANumber && !secrecy.hides(value.split(' ').next().unwrap_or(value)) {
            return start;
        }
        let inner = value.strip_prefix(QUOTES).and_then(|inner| inner.strip_suffix(QUOTES));
        self.hide(inner.map_or(start..start + value.len(), |inner| start + 1..start + 1 + inner.len()), secrecy)
    }

    /// A string that is not closed ends with its line, or if it may have several, with the file.
    fn string_at(&self, start: usize) -> (Range<usize>, usize) {
        let rest = &self.text.as_bytes()[start..];
        let quotes = &rest[..if rest.starts_with(&[rest[0]; 3]) { 3 } else { 1 }];
        let mut at = quotes.len();
        while at < rest.len() && (quotes.len() == 3 || rest[at] != b'\n') {
            let is_escape = match rest[at..] {
                [b'\\', b'\\' | b'"', ..] => quotes[0] == b'"',
                [b'\'', b'\'', ..] => quotes == b"'",
                _ => false,
            };
            if !is_escape && rest[at..].starts_with(quotes) {
                return (start + quotes.len()..start + at, start + at + quotes.len());
            }
            at += 1 + usize::from(is_escape);
        }
        (start + quotes.len()..start + at, start + at)
    }

    fn quoted(&mut self, start: usize, secrecy: Secrecy) -> usize {
        let (inner, end) = self.string_at(start);
        self.hide(inner, secrecy);
        end
    }

    fn bare(&mut self, start: usize, secrecy: Secrecy) -> usize {
        let rest = &self.text[start..];
        let value = rest[..rest.find([',', ']', '}', '\n', '"']).unwrap_or(rest.len())].trim_end();
        if secrecy.hides(value) {
            self.secrets.push(Secret { range: start..start + value.len(), needs_quotes: self.is_json() });
        }
        start + value.len()
    }

    /// Hides the values of a list or table, and leaves their names.
    fn collection(&mut self, mut at: usize, secrecy: Secrecy) -> usize {
        let (text, mut depth, mut own) = (self.text, 0, None::<Secrecy>);
        while let Some(character) = text[at..].chars().next() {
            let is_quote = QUOTES.contains(&character);
            if !is_quote && (character.is_whitespace() || "[]{},:=#".contains(character)) {
                depth += i32::from("[{".contains(character)) - i32::from("]}".contains(character));
                at += character.len_utf8();
                if depth == 0 {
                    break;
                }
                continue;
            }
            let is_sign = |rest: &str| rest.starts_with(':') || (rest.starts_with('=') && self.syntax == Syntax::Toml);
            let (inner, end) = if is_quote {
                self.string_at(at)
            } else {
                let is_end = |character: char| character.is_whitespace() || "[]{},:=\"".contains(character);
                let end = text[at..].find(is_end).map_or(text.len(), |length| at + length);
                (at..end, end)
            };
            let strictest = own.map_or(secrecy, |own| own.max(secrecy));
            if is_sign(text[end..].trim_start_matches(SPACES)) {
                own = Secrecy::of(&text[inner]);
            } else if strictest.hides(&text[inner.clone()]) {
                self.secrets.push(Secret { range: inner, needs_quotes: !is_quote && self.is_json() });
            }
            at = end;
        }
        at
    }

    fn hide(&mut self, range: Range<usize>, secrecy: Secrecy) -> usize {
        if secrecy.hides(self.text[range.clone()].trim()) {
            self.secrets.push(Secret { range: range.clone(), needs_quotes: false });
        }
        range.end
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    fn is_ini(&self) -> bool {
        matches!(self.syntax, Syntax::Ini | Syntax::Properties)
    }

    fn is_json(&self) -> bool {
        matches!(self.syntax, Syntax::Json | Syntax::Records)
    }
}

fn is_of_a_key(character: char) -> bool {
    character.is_ascii_graphic() && !"\"'\\&,;:()[]{}".contains(character)
}

/// The `=` that may end a key in Base64 is none.
fn has_a_sign(text: &str) -> bool {
    text.starts_with(SIGNS) || text.trim_end().trim_end_matches('=').contains(SIGNS) || text.trim_end().ends_with(" =")
}
