//! A file's text from its start, decoded a little at a time.

use encoding_rs::{Decoder, Encoding};

use super::source::{HEAD_BYTES, Source, encoding_of_head};
use super::{Buffer, SkipReason};

pub(crate) struct TextStream<'a> {
    source: &'a Source,
    encoding: &'static Encoding,
    least_read: usize,
    buffer: &'a mut Buffer,
    /// How much of the buffer is read and not yet decoded.
    waiting: usize,
    /// How much of the file is read.
    position: usize,
    decoder: Option<Decoder>,
    at_end: bool,
    clean: bool,
}

impl<'a> TextStream<'a> {
    /// A byte-order mark overrides `encoding`.
    pub fn new(source: &'a Source, encoding: &'static Encoding, least_read: usize, buffer: &'a mut Buffer) -> Self {
        Self {
            source,
            encoding,
            least_read,
            buffer,
            waiting: 0,
            position: 0,
            decoder: None,
            at_end: false,
            clean: true,
        }
    }

    /// The file's first bytes, unless they have been decoded. It fails if they are not text.
    pub fn head(&mut self) -> Result<Option<&[u8]>, SkipReason> {
        if self.decoder.is_some() {
            return Ok(None);
        }
        self.fill(self.least_read.max(HEAD_BYTES))?;
        let head = &self.buffer[..self.waiting.min(HEAD_BYTES)];
        encoding_of_head(head, self.encoding)?;
        self.decoder = Some(self.encoding.new_decoder());
        Ok(Some(head))
    }

    /// Adds the text of at least `bytes` more to `text`, or of all that are left.
    pub fn read(&mut self, bytes: usize, text: &mut String) -> Result<(), SkipReason> {
        self.head()?;
        self.source.make_room(bytes.min(self.size() as usize));
        let mut left = bytes.max(self.least_read);
        while left > 0 && !self.at_end {
            if self.waiting == 0 {
                self.fill(left.min(self.least_read.max(HEAD_BYTES)))?;
            }
            let taken = self.waiting.min(left);
            self.at_end = self.waiting == 0 || (taken == self.waiting && self.position as u64 >= self.size());
            let decoder = self.decoder.as_mut().expect("the head has been read");
            text.reserve(decoder.max_utf8_buffer_length(taken).ok_or(SkipReason::TooLarge)?);
            let (_, _, had_errors) = decoder.decode_to_string(&self.buffer[..taken], text, self.at_end);
            self.buffer.copy_within(taken..self.waiting, 0);
            (self.waiting, left, self.clean) = (self.waiting - taken, left - taken, self.clean && !had_errors);
        }
        Ok(())
    }

    fn fill(&mut self, bytes: usize) -> Result<(), SkipReason> {
        self.waiting = self.source.fill(self.buffer, self.position, 0, bytes)?;
        self.position += self.waiting;
        Ok(())
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>, SkipReason> {
        let mut bytes = Buffer::default();
        let length = self.source.fill(&mut bytes, 0, 0, usize::MAX)?;
        Ok(bytes.into_vec(length))
    }

    pub fn size(&self) -> u64 {
        self.source.stamp.size
    }

    pub fn is_at_end(&self) -> bool {
        self.at_end
    }

    pub fn is_clean(&self) -> bool {
        self.clean
    }
}
