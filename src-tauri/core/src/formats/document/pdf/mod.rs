//! PDF files, which hold no sentences, only glyphs at places. `content` finds the glyphs, `lines` makes lines of them,
//! `margins` sets headers and footers aside, and `paragraphs` joins what was wrapped.

mod content;
mod fonts;
mod lines;
mod margins;
mod paragraphs;
mod wrapping;

use hayro_syntax::object::dict::keys::{ANNOTS, CONTENTS, COUNT, PAGES, SUBTYPE, V};
use hayro_syntax::object::{self, Array, Dict, Name, Object};
use hayro_syntax::page::Page;
use hayro_syntax::{LoadPdfError, Pdf};

use self::fonts::Fonts;
use super::{Document, Outcome, Paragraph};
use crate::passage::{Block, Location};
use crate::skip::SkipReason;

const MOST_PAGES: usize = 20_000;
/// In a longer file, a picture on part of the first page is taken for an emblem on its cover.
const BOOKLET_PAGES: usize = 10;

pub(super) fn parse(bytes: Vec<u8>) -> Outcome {
    let is_cut_short = memchr::memmem::rfind(&bytes, b"%%EOF").is_none();
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => SkipReason::Password,
        LoadPdfError::Invalid => SkipReason::Damaged,
    })?;
    if pdf.pages().len() > MOST_PAGES {
        return Err(SkipReason::OverLimit);
    }
    let (mut fonts, mut lines, mut asides) = (Fonts::default(), Vec::new(), Vec::new());
    let mut is_damaged = is_cut_short || stated_pages(&pdf).is_none_or(|stated| stated > pdf.pages().len());
    let (mut has_scans, is_from_tex) = (false, is_from_tex(&pdf));
    for (page, number) in pdf.pages().iter().zip(1..) {
        let drawn = content::draw(page, &mut fonts);
        has_scans |= drawn.is_scan(number == 1 && pdf.pages().len() > BOOKLET_PAGES);
        is_damaged |= drawn.is_damaged;
        lines::gather(&drawn, number, is_from_tex, &mut lines);
        asides.extend(comments(page).map(|text| on_page(Paragraph::new(text, Block::Note), number)));
    }
    let usual_size = lines::usual_size(&lines);
    asides.extend(margins::take(&mut lines, usual_size));
    let mut paragraphs = paragraphs::join(&lines, usual_size);
    paragraphs.append(&mut asides);
    paragraphs.sort_by_key(|paragraph| match paragraph.prose.location {
        Some(Location::Page(number)) => number,
        _ => 0,
    });
    match (paragraphs.is_empty(), is_damaged, has_scans) {
        (true, true, _) => Err(SkipReason::Damaged),
        (true, _, true) => Err(SkipReason::Scan),
        (_, true, _) => Ok(Document { shortfall: Some(SkipReason::PartlyDamaged), ..Document::of(paragraphs) }),
        _ => Ok(Document { shortfall: has_scans.then_some(SkipReason::PartlyScanned), ..Document::of(paragraphs) }),
    }
}

fn is_from_tex(pdf: &Pdf) -> bool {
    let producer = encoding_rs::WINDOWS_1252.decode(pdf.metadata().producer.as_deref().unwrap_or_default()).0;
    producer.contains("TeX") || producer.contains("dvipdf")
}

/// The parser passes over the pages that it cannot find.
fn stated_pages(pdf: &Pdf) -> Option<usize> {
    pdf.xref().get::<Dict>(pdf.xref().root_id())?.get::<Dict>(PAGES)?.get(COUNT)
}

/// What readers have written on the page, and what was filled into its form.
fn comments<'a>(page: &Page<'a>) -> impl Iterator<Item = String> + 'a {
    let annotations = page
        .raw()
        .get::<Array>(ANNOTS)
        .into_iter()
        .flat_map(|list| list.iter::<Object>())
        .filter_map(Object::into_dict);
    annotations.filter_map(|annotation| {
        let key = match &*annotation.get::<Name>(SUBTYPE)? {
            b"Link" | b"Popup" => return None,
            b"Widget" => V,
            _ => CONTENTS,
        };
        Some(decode(&annotation.get(key)?)).filter(|text| !text.trim().is_empty())
    })
}

/// A string outside any font is Unicode after a byte order mark, and else nearly Windows-1252.
fn decode(string: &object::String) -> String {
    encoding_rs::WINDOWS_1252.decode(string.as_bytes()).0.into_owned()
}

fn on_page(mut paragraph: Paragraph, number: usize) -> Paragraph {
    paragraph.prose.location = Some(Location::Page(number));
    paragraph
}
