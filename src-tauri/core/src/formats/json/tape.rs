//! One JSON value as a flat list of the places of its parts. Unlike `serde_json` it allocates nothing, keeps lines,
//! shows what came before a fault, and lets pass what programs really write: trailing commas, `NaN`, stray escapes.

use std::borrow::Cow;
use std::cell::Cell;

use super::escapes::unescaped;
use super::key::{Key, Keys};

/// A value past one of these limits is opened, and its children are scanned one by one.
const DEEPEST: usize = 48;
const MOST_NODES: usize = 100_000;
/// This one holds only for a value of many parts, so that a message of any length stays whole.
const MOST_BYTES: usize = 4 << 20;
const MANY_NODES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Object,
    List,
    String,
    /// A number, `true` or `false`.
    Literal,
    Null,
}

/// Why no whole value was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// More of the file must be read.
    Cut,
    /// It is an object or a list that is not to be held whole.
    Large,
    Fault,
}

struct TapeEntry {
    /// Of an object: those of its members that are not `null`.
    members: Keys,
    /// The places of its key and of itself, without quotes. Of an object or a list, only the opening bracket's.
    name: (u32, u32),
    place: (u32, u32),
    /// The node that follows all that this one holds.
    next: u32,
    line: u32,
    key: Key,
    form: Form,
    has_escapes: bool,
    /// It has become the text of a passage.
    is_taken: Cell<bool>,
}

#[derive(Default)]
pub(super) struct Tape {
    nodes: Vec<TapeEntry>,
    open: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct TapeScanner<'a> {
    pub bytes: &'a [u8],
    /// The bytes reach to the end of the file.
    pub is_whole: bool,
    /// A list of objects or of lists is `Large` at once, which saves scanning the start of a long one twice.
    pub opens_lists: bool,
    pub at: usize,
    pub line: u32,
}

impl Tape {
    /// Scans one value, or one key and its value. After a halt, the tape holds what came before it.
    pub fn scan(&mut self, scanner: &mut TapeScanner) -> Result<(), Halt> {
        self.nodes.clear();
        self.open.clear();
        // A copy can stay in registers.
        let mut own = *scanner;
        let scanned = self.scan_nodes(&mut own);
        *scanner = own;
        for &unclosed in &self.open {
            self.nodes[unclosed as usize].next = self.nodes.len() as u32;
        }
        scanned.map_err(|halt| if halt == Halt::Cut && scanner.is_whole { Halt::Fault } else { halt })
    }

    #[inline(always)]
    fn scan_nodes(&mut self, scanner: &mut TapeScanner) -> Result<(), Halt> {
        let (start, mut is_member) = (scanner.at, scanner.is_at_key()?);
        loop {
            let node = scanner.node(is_member, self.nodes.len() as u32 + 1)?;
            let is_container = matches!(node.form, Form::Object | Form::List);
            if let Some(&parent) = self.open.last().filter(|_| node.form != Form::Null) {
                self.nodes[parent as usize].members.add(node.key);
            } else if self.open.is_empty() && !is_container {
                scanner.expect_end_of_value()?;
            }
            self.open.extend(is_container.then_some(self.nodes.len() as u32));
            let is_long_list = self.nodes.is_empty() && node.form == Form::List && scanner.opens_lists;
            self.nodes.push(node);
            if (is_long_list && matches!(scanner.peek()?, b'{' | b'['))
                || self.open.len() > DEEPEST
                || (self.nodes.len() > MANY_NODES && (scanner.at - start > MOST_BYTES || self.nodes.len() > MOST_NODES))
            {
                return Err(Halt::Large);
            }
            let mut may_follow = is_container;
            loop {
                let Some(&parent) = self.open.last() else { return Ok(()) };
                is_member = self.nodes[parent as usize].form == Form::Object;
                match scanner.peek()? {
                    b',' => may_follow = true,
                    byte if byte == if is_member { b'}' } else { b']' } => {
                        self.nodes[parent as usize].next = self.nodes.len() as u32;
                        self.open.pop();
                        may_follow = false;
                    }
                    _ if may_follow => break,
                    _ => return Err(Halt::Fault),
                }
                scanner.at += 1;
            }
        }
    }

    /// The outermost value of the `text` that was scanned, if it was begun.
    pub fn root<'a>(&'a self, text: &'a str) -> Option<Value<'a>> {
        (!self.nodes.is_empty()).then_some(Value { nodes: &self.nodes, text })
    }
}

impl TapeScanner<'_> {
    /// Passes over white space, and gives the byte after it.
    #[inline(always)]
    fn peek(&mut self) -> Result<u8, Halt> {
        loop {
            match *self.bytes.get(self.at).ok_or(Halt::Cut)? {
                byte if byte > b' ' => return Ok(byte),
                byte => (self.at, self.line) = (self.at + 1, self.line + u32::from(byte == b'\n')),
            }
        }
    }

    fn is_at_key(self) -> Result<bool, Halt> {
        let mut ahead = self;
        if ahead.peek()? != b'"' {
            return Ok(false);
        }
        ahead.string()?;
        ahead.peek().map(|next| next == b':').or_else(|halt| if self.is_whole { Ok(false) } else { Err(halt) })
    }

    /// Outside an object, only this tells a value from a line of words that begins with a number or a quotation.
    fn expect_end_of_value(self) -> Result<(), Halt> {
        match self.bytes[self.at..].iter().find(|byte| !matches!(byte, b' ' | b'\t')) {
            Some(b',' | b']' | b'}' | b'\n' | b'\r') => Ok(()),
            Some(_) => Err(Halt::Fault),
            None => self.is_whole.then_some(()).ok_or(Halt::Cut),
        }
    }

    #[inline(always)]
    fn node(&mut self, is_member: bool, next: u32) -> Result<TapeEntry, Halt> {
        let (mut name, mut key) = ((0, 0), Key::Other);
        if is_member {
            self.expect(b'"')?;
            (name, _) = self.string()?;
            key = Key::named(&self.bytes[name.0 as usize..name.1 as usize]);
            self.expect(b':')?;
            self.at += 1;
        }
        let (form, (place, has_escapes)) = match self.peek()? {
            b'"' => (Form::String, self.string()?),
            bracket @ (b'{' | b'[') => {
                self.at += 1;
                (if bracket == b'{' { Form::Object } else { Form::List }, ((self.at as u32 - 1, self.at as u32), false))
            }
            first => (if first == b'n' { Form::Null } else { Form::Literal }, (self.literal()?, false)),
        };
        let (members, is_taken) = Default::default();
        Ok(TapeEntry { members, name, place, next, line: self.line, key, form, has_escapes, is_taken })
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Result<(), Halt> {
        if self.peek()? == byte { Ok(()) } else { Err(Halt::Fault) }
    }

    /// The place of the string whose quote is next, and whether it has escapes. One that runs past its line was cut off.
    #[inline(always)]
    fn string(&mut self) -> Result<((u32, u32), bool), Halt> {
        let (start, mut has_escapes) = (self.at + 1, false);
        let mut at = start;
        loop {
            at = string_mark(self.bytes, at).ok_or(Halt::Cut)?;
            match self.bytes[at] {
                b'"' => break,
                b'\\' if self.bytes.get(at + 1) != Some(&b'\n') => (at, has_escapes) = (at + 2, true),
                _ => return Err(Halt::Fault),
            }
        }
        self.at = at + 1;
        Ok(((start as u32, at as u32), has_escapes))
    }

    #[inline(always)]
    fn literal(&mut self) -> Result<(u32, u32), Halt> {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().position(|byte| !(byte.is_ascii_alphanumeric() || b"+-.".contains(byte)));
        let word = &rest[..length.or(self.is_whole.then_some(rest.len())).ok_or(Halt::Cut)?];
        let is_known = match word.strip_prefix(b"-").unwrap_or(word) {
            [b'0'..=b'9', more @ ..] => more.iter().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)),
            other => matches!(other, b"true" | b"false" | b"null" | b"NaN" | b"Infinity"),
        };
        let start = self.at as u32;
        self.at += word.len();
        if is_known { Ok((start, self.at as u32)) } else { Err(Halt::Fault) }
    }
}

/// The next quote, backslash or LF. Most strings are too short to repay a call of `memchr`, so this tests eight bytes at
/// a time. A borrow can set a false bit only above a true one, and only the lowest is used.
#[inline(always)]
fn string_mark(bytes: &[u8], mut at: usize) -> Option<usize> {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    while let Some(chunk) = bytes.get(at..)?.first_chunk::<8>() {
        let word = u64::from_le_bytes(*chunk);
        let equal = |byte: u8| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES);
        let found = (equal(b'"') | equal(b'\\') | equal(b'\n')) & !word & (ONES << 7);
        if found != 0 {
            return Some(at + found.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    Some(at + bytes[at..].iter().position(|byte| matches!(byte, b'"' | b'\\' | b'\n'))?)
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// Its own node, and all that it holds.
    nodes: &'a [TapeEntry],
    text: &'a str,
}

impl<'a> Value<'a> {
    #[inline]
    pub fn form(self) -> Form {
        self.nodes[0].form
    }

    #[inline]
    pub fn is_container(self) -> bool {
        matches!(self.form(), Form::Object | Form::List)
    }

    #[inline]
    pub fn key(self) -> Key {
        self.nodes[0].key
    }

    /// Its key as it was written, or nothing in a list.
    pub fn name(self) -> Cow<'a, str> {
        let (start, end) = self.nodes[0].name;
        unescaped(&self.text[start as usize..end as usize])
    }

    #[inline]
    pub fn line(self) -> usize {
        self.nodes[0].line as usize
    }

    /// Where the text of a string or a literal ends, or the children of an object or a list begin.
    pub fn end(self) -> usize {
        self.nodes[0].place.1 as usize
    }

    /// Of a string or a literal. Anything else has none.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        let TapeEntry { place: (start, end), has_escapes, form, .. } = self.nodes[0];
        let written =
            if matches!(form, Form::String | Form::Literal) { &self.text[start as usize..end as usize] } else { "" };
        if has_escapes { unescaped(written) } else { written.into() }
    }

    /// Its text, which is then no part of the record's other text.
    #[inline]
    pub fn take(self) -> Cow<'a, str> {
        self.nodes[0].is_taken.set(!self.is_container());
        self.text()
    }

    #[inline]
    pub fn is_taken(self) -> bool {
        self.nodes[0].is_taken.get()
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> {
        // Each `next` counts from the start of the tape, so only their differences mean anything here.
        let (mut rest, end) = (&self.nodes[1..], self.nodes[0].next as usize);
        std::iter::from_fn(move || {
            let (nodes, after) = rest.split_at(rest.len() - (end - rest.first()?.next as usize));
            rest = after;
            Some(Self { nodes, text: self.text })
        })
    }

    #[inline]
    pub fn has_any<const N: usize>(self, keys: [Key; N]) -> bool {
        self.nodes[0].members.has_any(keys)
    }

    /// The member with this key, unless it is `null`.
    #[inline]
    pub fn get(self, key: Key) -> Option<Self> {
        if self.has_any([key]) {
            self.children().find(|child| child.key() == key && child.form() != Form::Null)
        } else {
            None
        }
    }

    #[inline]
    pub fn string(self, key: Key) -> Option<Self> {
        self.get(key).filter(|member| member.form() == Form::String)
    }

    /// The text of a member, or nothing.
    #[inline(always)]
    pub fn take_member(self, key: Key) -> Cow<'a, str> {
        self.get(key).map(Self::take).unwrap_or_default()
    }

    pub fn number<T: std::str::FromStr>(self, key: Key) -> Option<T> {
        self.take_member(key).parse().ok()
    }

    /// The items of a list, or else itself.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let is_list = self.form() == Form::List;
        self.children().filter(move |_| is_list).chain((!is_list).then_some(self))
    }

    /// Whether it, or anything within it, passes the test.
    pub fn holds(self, test: fn(Self) -> bool) -> bool {
        test(self) || self.children().any(|child| child.holds(test))
    }
}
