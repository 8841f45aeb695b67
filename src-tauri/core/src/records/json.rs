//! JSON values with their places in the text, so that a match in a raw line can be shown in the value that holds it.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr2;
use serde::Serialize;
use serde::de::IgnoredAny;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ValueKind {
    Object,
    Array,
    String,
    /// A number, `true`, `false` or `null`.
    Literal,
}

struct Node {
    kind: ValueKind,
    depth: usize,
    /// Without its quotes.
    key: Option<Range<usize>>,
    /// Its position among its parent's children.
    position: usize,
    range: Range<usize>,
    children: usize,
    /// The node that follows all that this one holds.
    next: usize,
}

/// All the values that come before the text's first fault, in the order in which they begin.
pub struct Json<'a> {
    text: &'a str,
    nodes: Vec<Node>,
    pub broken_at: Option<usize>,
}

/// Where `text` stops being JSON.
pub fn fault_in(text: &str) -> Option<usize> {
    let error = serde_json::from_str::<IgnoredAny>(text).err()?;
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = if error.is_eof() { text.trim_end().len() } else { line_start + error.column().saturating_sub(1) };
    Some(text.floor_char_boundary(at))
}

impl<'a> Json<'a> {
    /// Reads the part of `text` at `range`. Places are those of the whole text.
    pub fn read(text: &'a str, range: Range<usize>) -> Self {
        let broken_at = fault_in(&text[range.clone()]).map(|at| range.start + at);
        // What comes before the fault is known to be well formed, so only its outline is left to find.
        let bytes = &text.as_bytes()[..broken_at.unwrap_or(range.end)];
        let (mut nodes, mut open, mut key, mut at) = (Vec::<Node>::new(), Vec::<usize>::new(), None, range.start);
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            let kind = match byte {
                b' ' | b'\t' | b'\r' | b'\n' | b',' | b':' => continue,
                b'}' | b']' => {
                    if let Some(closed) = open.pop() {
                        (nodes[closed].range.end, nodes[closed].next) = (at, nodes.len());
                    }
                    continue;
                }
                b'{' => ValueKind::Object,
                b'[' => ValueKind::Array,
                b'"' => {
                    let Some(end) = string_end(bytes, at) else { break };
                    at = end;
                    ValueKind::String
                }
                _ => {
                    at += bytes[at..].iter().take_while(|byte| !b" \t\r\n,]}".contains(byte)).count();
                    ValueKind::Literal
                }
            };
            let mut position = 0;
            if let Some(parent) = open.last().map(|&parent| &mut nodes[parent]) {
                if parent.kind == ValueKind::Object && kind == ValueKind::String && key.is_none() {
                    key = Some(start + 1..at - 1);
                    continue;
                }
                (position, parent.children) = (parent.children, parent.children + 1);
            }
            let (depth, next) = (open.len(), nodes.len() + 1);
            open.extend(matches!(kind, ValueKind::Object | ValueKind::Array).then_some(nodes.len()));
            nodes.push(Node { kind, depth, key: key.take(), position, range: start..at, children: 0, next });
        }
        for unclosed in open {
            (nodes[unclosed].range.end, nodes[unclosed].next) = (bytes.len(), nodes.len());
        }
        Self { text, nodes, broken_at }
    }

    /// The outermost value, if the text is whole.
    pub fn root(&self) -> Option<Value<'_>> {
        self.value(0).filter(|_| self.broken_at.is_none())
    }

    pub fn value(&self, number: usize) -> Option<Value<'_>> {
        (number < self.nodes.len()).then_some(Value { json: self, number })
    }
}

/// The position after the closing quote of the string whose text begins at `from`.
fn string_end(bytes: &[u8], mut from: usize) -> Option<usize> {
    loop {
        from += memchr2(b'"', b'\\', bytes.get(from..)?)?;
        if bytes[from] == b'"' {
            return Some(from + 1);
        }
        from += 2;
    }
}

/// The text that the inside of a JSON string stands for. An escape that stands for no character is left as it is.
pub fn unescaped(raw: &str) -> Cow<'_, str> {
    let decoded = raw.contains('\\').then(|| serde_json::from_str::<String>(&format!("\"{raw}\"")).ok());
    decoded.flatten().map_or(raw.into(), Cow::Owned)
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    json: &'a Json<'a>,
    number: usize,
}

impl<'a> Value<'a> {
    fn node(self) -> &'a Node {
        &self.json.nodes[self.number]
    }

    pub fn number(self) -> usize {
        self.number
    }

    /// The number of the first value that is not within this one.
    pub fn number_after(self) -> usize {
        self.node().next
    }

    pub fn kind(self) -> ValueKind {
        self.node().kind
    }

    pub fn is_leaf(self) -> bool {
        matches!(self.kind(), ValueKind::String | ValueKind::Literal)
    }

    pub fn depth(self) -> usize {
        self.node().depth
    }

    pub fn position(self) -> usize {
        self.node().position
    }

    pub fn child_count(self) -> usize {
        self.node().children
    }

    /// Its place, with its key and its quotes.
    pub fn range(self) -> Range<usize> {
        let Node { key, range, .. } = self.node();
        key.as_ref().map_or(range.start, |key| key.start - 1)..range.end
    }

    pub fn key_range(self) -> Option<Range<usize>> {
        self.node().key.clone()
    }

    /// The place of the value alone, without quotes.
    pub fn inside(self) -> Range<usize> {
        let quote = usize::from(self.kind() == ValueKind::String);
        self.node().range.start + quote..self.node().range.end - quote
    }

    pub fn key(self) -> Option<Cow<'a, str>> {
        self.key_range().map(|key| unescaped(&self.json.text[key]))
    }

    pub fn text(self) -> Cow<'a, str> {
        let raw = &self.json.text[self.inside()];
        if self.kind() == ValueKind::String { unescaped(raw) } else { raw.into() }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let first = self.json.value(self.number + 1);
        std::iter::successors(first, |child| child.json.value(child.number_after())).take(self.child_count())
    }

    /// The strings and literals within it, or itself if it is one.
    pub fn leaves(self) -> impl Iterator<Item = Self> {
        (self.number..self.number_after()).map(move |number| Self { number, ..self }).filter(|value| value.is_leaf())
    }

    /// The member of this name, unless it is `null`.
    pub fn get(self, name: &str) -> Option<Self> {
        let member = self.children().find(|child| child.key_range().is_some_and(|key| &self.json.text[key] == name));
        member.filter(|member| member.kind() != ValueKind::Literal || member.text() != "null")
    }

    pub fn text_of(self, name: &str) -> Option<Cow<'a, str>> {
        self.get(name).map(Self::text).filter(|text| !text.is_empty())
    }
}
