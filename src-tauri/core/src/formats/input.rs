//! What a format reads from: a file's text, decoded as far as it has asked for, or a document's bytes.

use jiff::tz::TimeZone;
use memchr::{memchr, memchr_iter, memrchr};

use super::{Stop, keys};
use crate::Cancel;
use crate::workspace::{File, SkipReason, TextStream};

pub(crate) struct Input<'a> {
    pub file: &'a File,
    /// The zone in which passages are dated.
    pub zone: &'a TimeZone,
    pub cancel: &'a Cancel,
    /// Set by a format that gave only some of the file's words.
    pub shortfall: Option<SkipReason>,
    stream: TextStream<'a>,
    text: &'a mut String,
    consumed: usize,
    /// A CR that ended the last read, and may be half of a CRLF.
    holds_return: bool,
}

impl<'a> Input<'a> {
    /// `text` is a buffer to use again.
    pub fn new(
        file: &'a File,
        zone: &'a TimeZone,
        cancel: &'a Cancel,
        stream: TextStream<'a>,
        text: &'a mut String,
    ) -> Self {
        text.clear();
        Self { file, zone, cancel, shortfall: None, stream, text, consumed: 0, holds_return: false }
    }

    /// What has been read and not consumed. CRLF is LF here, and keys are masked. It is empty at first.
    pub fn text(&self) -> &str {
        &self.text[self.consumed..]
    }

    /// Drops the first `bytes` of [`Self::text`].
    pub fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }

    /// Whether [`Self::text`] reaches to the end of the file.
    pub fn is_at_end(&self) -> bool {
        self.stream.is_at_end()
    }

    /// Makes [`Self::text`] a piece longer, or twice as long if that is more, so that trying again from its start
    /// takes linear time. False if it had already reached the end. A read may end anywhere between two characters.
    pub fn read_more(&mut self) -> Result<bool, Stop> {
        self.cancel.check()?;
        if self.is_at_end() {
            return Ok(false);
        }
        self.text.drain(..std::mem::take(&mut self.consumed));
        let start = self.text.len();
        self.text.extend(std::mem::take(&mut self.holds_return).then_some('\r'));
        let size = self.size();
        let has_keys = self.stream.head()?.is_some_and(|head| keys::may_hold_keys(self.file, size, head));
        self.stream.read(if has_keys { usize::MAX } else { start }, self.text)?;
        if memchr(b'\r', &self.text.as_bytes()[start..]).is_some() {
            self.holds_return = !self.is_at_end() && self.text.ends_with('\r');
            let read = self.text[start..self.text.len() - usize::from(self.holds_return)].replace("\r\n", "\n");
            self.text.replace_range(start.., &read);
        }
        if has_keys {
            keys::mask(self.file, self.text);
        }
        Ok(true)
    }

    /// Reads until [`Self::text`] has this many bytes, or all that are left.
    pub fn read_at_least(&mut self, bytes: usize) -> Result<(), Stop> {
        while self.text().len() < bytes && self.read_more()? {}
        Ok(())
    }

    /// Consumes the rest of the file, giving each line without its LF, and its number from 1.
    pub fn each_line(&mut self, mut each: impl FnMut(&str, usize) -> Result<(), Stop>) -> Result<(), Stop> {
        let mut number = 0;
        loop {
            let (text, mut start) = (self.text(), 0);
            let unended = (self.is_at_end() && !text.is_empty() && !text.ends_with('\n')).then_some(text.len());
            for end in memchr_iter(b'\n', text.as_bytes()).chain(unended) {
                number += 1;
                each(&text[std::mem::replace(&mut start, end + 1)..end], number)?;
            }
            self.consume(unended.or_else(|| Some(memrchr(b'\n', text.as_bytes())? + 1)).unwrap_or(0));
            if !self.read_more()? {
                return Ok(());
            }
        }
    }

    /// The size of the file.
    pub fn size(&self) -> u64 {
        self.stream.size()
    }

    /// All of a document, undecoded.
    pub fn bytes(&mut self) -> Result<Vec<u8>, Stop> {
        Ok(self.stream.bytes()?)
    }

    /// Why what has been read is not all of the file's text.
    pub fn skip(&self) -> Option<SkipReason> {
        self.shortfall.or((!self.stream.is_clean()).then_some(SkipReason::Encoding))
    }
}
