//! PowerPoint files: each slide in the order of the show, then its notes and comments.

use super::body::{Body, paragraphs_as};
use super::package::{Package, all, parts, related, relation_id};
use super::word::drawings;
use super::{Document, Outcome, Paragraph};
use crate::passage::{Block, Location};
use crate::skip::SkipReason;

pub(super) fn parse(package: &mut Package, main: &str) -> Outcome {
    let relations = package.relations(main)?;
    let slides: Vec<_> = package
        .read(main, |root| all(root, "sldId").filter_map(relation_id).map(|id| related(&relations, id)).collect())?;
    let mut paragraphs = Vec::new();
    for (number, part) in slides.into_iter().enumerate() {
        for mut paragraph in slide(package, part.ok_or(SkipReason::Damaged)?)? {
            paragraph.prose.location = Some(Location::Slide(number + 1));
            paragraphs.push(paragraph);
        }
    }
    if paragraphs.is_empty() && package.has_pictures() { Err(SkipReason::Scan) } else { Ok(Document::of(paragraphs)) }
}

fn slide(package: &mut Package, part: &str) -> Result<Vec<Paragraph>, SkipReason> {
    let relations = package.relations(part)?;
    let mut paragraphs = package.read(part, |root| Body::default().read(root))?;
    paragraphs.extend(drawings(package, &relations)?);
    for notes in parts(&relations, "notesSlide").chain(parts(&relations, "comments")) {
        package.read(notes, |root| {
            paragraphs.extend(paragraphs_as(Block::Note, root));
            // Comments from before 2021 are bare text.
            paragraphs.extend(all(root, "text").filter_map(|text| Some(Paragraph::new(text.text()?, Block::Note))));
        })?;
    }
    Ok(paragraphs)
}
