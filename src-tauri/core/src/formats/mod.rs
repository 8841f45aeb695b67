//! From a file to its passages. Nothing above this module parses a record or looks at a file's ending.

mod input;
pub(crate) mod keys;
mod lines;
mod output;

pub(crate) use input::Input;
pub(crate) use output::{Output, Stop};

use crate::workspace::File;

/// A way of writing files. Adding one takes a file in this folder and a row of [`FORMATS`].
#[derive(Debug)]
pub struct Format {
    pub name: &'static str,
    endings: &'static [&'static str],
    /// Gives the file's passages in order. It holds only as much of the file as it needs at once.
    pub(crate) read: fn(&mut Input, &mut Output) -> Result<(), Stop>,
    /// It is no text, and its passages take long to extract.
    pub is_document: bool,
}

const TEXT: Format = Format { name: "text", endings: &[], read: lines::read, is_document: false };

const FORMATS: &[Format] = &[];

impl Format {
    pub fn of(file: &File) -> &'static Self {
        FORMATS.iter().find(|format| format.endings.iter().any(|ending| file.has_ending(ending))).unwrap_or(&TEXT)
    }
}

/// The passages of a file with this path and these bytes, read `least_read` bytes at a time in China's time zone.
#[cfg(test)]
pub(crate) fn read_for_test(
    path: &str,
    bytes: impl AsRef<[u8]>,
    least_read: usize,
) -> Result<Vec<crate::passage::Passage<'static>>, Stop> {
    use crate::passage::{Batch, Passage};
    use crate::workspace::{Child, Source, TextStream, Workspace};

    let folder = tempfile::tempdir().unwrap();
    let disk = folder.path().join(path);
    std::fs::create_dir_all(disk.parent().unwrap()).and_then(|()| std::fs::write(disk, bytes)).unwrap();
    let workspace = Workspace::open(folder.path(), Default::default()).unwrap();
    let Child::File(file) = workspace.find(path).unwrap() else { unreachable!() };
    let (source, zone) = (Source::open(&file)?, jiff::tz::TimeZone::fixed(jiff::tz::offset(8)));
    let (mut bytes, mut text, mut batch, cancel, mut passages) = Default::default();
    let mut take = |batch: &Batch| {
        Vec::extend(&mut passages, batch.passages().map(Passage::into_owned));
        Ok(())
    };
    let stream = TextStream::new(&source, encoding_rs::UTF_8, least_read, &mut bytes);
    let mut output = Output::new(&mut batch, least_read, &mut take);
    (Format::of(&file).read)(&mut Input::new(&file, &zone, &cancel, stream, &mut text), &mut output)?;
    output.finish()?;
    Ok(passages)
}
