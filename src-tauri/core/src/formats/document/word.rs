//! Word files: the headers, the text with each note after its paragraph, and the footers.

use foldhash::HashSet;

use super::body::{Body, paragraphs_as};
use super::package::{Package, Relation, all, attribute, parts};
use super::{Document, Outcome, Paragraph};
use crate::passage::{Block, Location};
use crate::skip::SkipReason;

/// A heading is repeated in each passage under it, and some people style whole paragraphs as headings.
const MOST_HEADING_CHARACTERS: usize = 60;

pub(super) fn parse(package: &mut Package, main: &str) -> Outcome {
    let (relations, mut body) = (package.relations(main)?, Body::default());
    for relation in &relations {
        match relation.kind.as_str() {
            "styles" => package.read(&relation.part, |root| body.outline.read_styles(root))?,
            "numbering" => package.read(&relation.part, |root| body.outline.read_lists(root))?,
            kind @ ("footnotes" | "endnotes" | "comments") => package.read(&relation.part, |root| {
                let reference = format!("{}Reference", kind.trim_end_matches('s'));
                for (note, id) in root.children().filter_map(|note| Some((note, attribute(note, "id")?))) {
                    body.notes.insert((reference.clone(), id.into()), paragraphs_as(Block::Note, note));
                }
            })?,
            _ => {}
        }
    }
    // An `altChunk` is a file in another format, which Word converts only when it opens the document.
    let (mut text, has_other_format) =
        package.read(main, |root| (body.read(root), all(root, "altChunk").count() > 0))?;
    place_under_headings(&mut text);

    let mut paragraphs = margins(package, &relations, "header")?;
    paragraphs.append(&mut text);
    paragraphs.extend(drawings(package, &relations)?);
    let mut other_notes: Vec<_> = body.notes.into_iter().collect();
    other_notes.sort_by(|(one, _), (other, _)| one.cmp(other));
    paragraphs.extend(other_notes.into_iter().flat_map(|(_, note)| note));
    paragraphs.extend(margins(package, &relations, "footer")?);
    match (paragraphs.is_empty(), has_other_format) {
        (_, true) => Err(SkipReason::OldFormat),
        (true, _) if package.has_pictures() => Err(SkipReason::Scan),
        _ => Ok(Document::of(paragraphs)),
    }
}

fn place_under_headings(paragraphs: &mut [Paragraph]) {
    let mut location = None;
    for paragraph in paragraphs {
        if paragraph.prose.block == Block::Heading {
            location = Some(Location::Heading(paragraph.text.trim().chars().take(MOST_HEADING_CHARACTERS).collect()));
        }
        paragraph.prose.location.clone_from(&location);
    }
}

/// Each text once, though every section has its own copy.
fn margins(package: &mut Package, relations: &[Relation], kind: &str) -> Result<Vec<Paragraph>, SkipReason> {
    let (mut margins, mut seen) = (Vec::new(), HashSet::default());
    for part in parts(relations, kind) {
        margins.extend(package.read(part, |root| paragraphs_as(Block::Margin, root))?);
    }
    margins.retain(|margin| seen.insert(margin.text.clone()));
    Ok(margins)
}

/// The words of SmartArt, of charts' titles and of a sheet's text boxes, which lie in parts of their own.
pub(super) fn drawings(package: &mut Package, relations: &[Relation]) -> Result<Vec<Paragraph>, SkipReason> {
    let mut paragraphs = Vec::new();
    for part in ["diagramData", "chart", "drawing"].into_iter().flat_map(|kind| parts(relations, kind)) {
        paragraphs.extend(package.read(part, |root| paragraphs_as(Block::Text, root))?);
    }
    Ok(paragraphs)
}
