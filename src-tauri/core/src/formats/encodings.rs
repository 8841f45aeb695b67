//! Trying an encoding on files, before the user picks it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE};
use jiff::tz::TimeZone;
use serde::Serialize;
use ts_rs::TS;

use super::{Input, Stop};
use crate::workspace::{Buffer, Child, SkipReason, Source, TextStream, Workspace, encoding_named};
use crate::{Cancel, Error, Result};

const PREVIEW_CHARACTERS: usize = 2000;
/// How much of its line is shown before the first character that is not ASCII.
const LEAD_BYTES: usize = 60;
/// Enough text to tell one encoding from another.
const SAMPLE_BYTES: usize = 16 << 10;
const FEW_BYTES: usize = 24;

/// A file as one encoding reads it, from its first line that is not ASCII, since all encodings agree on the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Preview {
    pub text: String,
    /// Everything that was read decoded.
    pub clean: bool,
}

impl Workspace {
    pub fn preview(&self, path: &str, label: &str) -> Result<Preview> {
        let Child::File(file) = self.find(path)? else { return Err(Error::NotFound { path: path.into() }) };
        let source = Source::open(&file).map_err(|reason| file.error(reason))?;
        let (mut bytes, mut text, cancel) = Default::default();
        let stream = TextStream::new(&source, encoding_named(label)?, SAMPLE_BYTES, &mut bytes);
        match preview(&mut Input::new(&file, &TimeZone::UTC, &cancel, stream, &mut text)) {
            Ok(preview) => Ok(preview),
            Err(Stop::Skipped(SkipReason::Binary) | Stop::Enough) => Ok(Preview::default()),
            Err(Stop::Skipped(reason)) => Err(file.error(reason)),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// Those of the files that read well in this encoding.
    pub fn fitting(&self, paths: &[String], label: &str, cancel: &Cancel) -> Result<Vec<String>> {
        let (encoding, (catalog, _)) = (encoding_named(label)?, self.walk(false, &|_| {}, cancel)?);
        let mut fitting = Vec::new();
        for path in paths {
            cancel.check()?;
            let source = catalog.position(path).and_then(|file| Source::open(&catalog.files[file]).ok());
            let bytes =
                source.and_then(|source| TextStream::new(&source, encoding, 0, &mut Buffer::default()).bytes().ok());
            fitting.extend(bytes.is_some_and(|bytes| fits(encoding, &bytes)).then(|| path.clone()));
        }
        Ok(fitting)
    }
}

fn preview(input: &mut Input) -> Result<Preview, Stop> {
    let shown = |text: &str| text.chars().take(PREVIEW_CHARACTERS).collect();
    input.read_more()?;
    let start = shown(input.text());
    loop {
        let text = input.text();
        if let Some(at) = text.find(|character: char| !character.is_ascii()) {
            let line = text[..at].rfind('\n').map_or(0, |end| end + 1);
            input.consume(line.max(at.saturating_sub(LEAD_BYTES)));
            input.read_at_least(SAMPLE_BYTES)?;
            return Ok(Preview { text: shown(input.text()), clean: input.skip().is_none() });
        }
        input.consume(text.len().saturating_sub(LEAD_BYTES));
        if !input.read_more()? {
            return Ok(Preview { text: start, clean: input.skip().is_none() });
        }
    }
}

/// Decoding without an error proves little: GB18030 takes nearly any Big5, and much UTF-8.
fn fits(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count();
        invalid += chunk.invalid().len();
    }
    if encoding == UTF_8 || valid > 2 * invalid {
        return encoding == UTF_8 && valid >= invalid;
    }
    let (text, had_errors) = encoding.decode_without_bom_handling(bytes);
    // The file may be cut off within its last character.
    if Encoding::for_bom(bytes).is_some() || (had_errors && text.trim_end_matches('\u{FFFD}').contains('\u{FFFD}')) {
        return false;
    }
    if encoding == UTF_16LE || encoding == UTF_16BE {
        return text.contains(['\n', ' ']);
    }
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(LEAD_BYTES)..];
    let sample = &sample[..sample.len().min(SAMPLE_BYTES)];
    if valid + invalid < FEW_BYTES {
        // Too few for a detector. Simplified Chinese is told by its everyday characters, and the rest is up to the user.
        let is_everyday = |pair: &[u8]| matches!(pair, [0xA1 | 0xA3 | 0xB0..=0xD7, 0xA1..=0xFE]);
        return (encoding == GB18030) == bytes.split(u8::is_ascii).flat_map(|run| run.chunks(2)).all(is_everyday);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    guess == encoding || (guess == GBK && encoding == GB18030)
}
