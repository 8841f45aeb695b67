//! Paragraphs and tables, which Word, PowerPoint and the drawings in any Office file write with the same names.

use foldhash::HashMap;
use roxmltree::Node;

use super::Paragraph;
use super::outline::Outline;
use super::package::{attribute, child, name};
use crate::passage::{Block, Style, Styled};

/// Footnotes, endnotes and comments, by the name of the element that refers to one and its id.
pub(super) type Notes = HashMap<(String, String), Vec<Paragraph>>;

#[derive(Default)]
pub(super) struct Body {
    pub outline: Outline,
    /// Each is taken out when it is referred to, and follows that paragraph.
    pub notes: Notes,
    /// The start of a paragraph whose end was deleted, so that it runs on into the next.
    unended: Paragraph,
    /// The notes and text boxes of the paragraph or row that is being read.
    asides: Vec<Paragraph>,
}

/// The paragraphs under `node`, all as one kind of block.
pub(super) fn paragraphs_as(block: Block, node: Node) -> Vec<Paragraph> {
    let mut paragraphs = Body::default().read(node);
    for paragraph in &mut paragraphs {
        paragraph.prose.block = block;
        paragraph.prose.cells.clear();
    }
    paragraphs
}

impl Body {
    pub fn read(&mut self, node: Node) -> Vec<Paragraph> {
        let mut paragraphs = Vec::new();
        self.blocks(node, &mut paragraphs);
        paragraphs.push(std::mem::take(&mut self.unended));
        paragraphs.append(&mut self.asides);
        paragraphs.retain(|paragraph| !paragraph.is_blank());
        paragraphs
    }

    fn blocks(&mut self, parent: Node, out: &mut Vec<Paragraph>) {
        for node in shown_children(parent) {
            match name(node) {
                "p" => self.paragraph(node, out),
                "tr" => self.row(node, out),
                "sp" => self.shape(node, out),
                _ => self.blocks(node, out),
            }
        }
    }

    fn paragraph(&mut self, node: Node, out: &mut Vec<Paragraph>) {
        let mut paragraph = std::mem::take(&mut self.unended);
        self.runs(node, &mut paragraph);
        if ["del", "moveFrom"].iter().any(|change| child(node, &["pPr", "rPr", change]).is_some()) {
            self.unended = paragraph;
            return;
        }
        if let Some(properties) = child(node, &["pPr"]) {
            self.outline.describe(properties, &mut paragraph.prose);
        }
        out.push(paragraph);
        out.append(&mut self.asides);
    }

    fn runs(&mut self, parent: Node, paragraph: &mut Paragraph) {
        for node in shown_children(parent) {
            let start = paragraph.text.len();
            match name(node) {
                "t" => paragraph.text.push_str(node.text().unwrap_or_default()),
                "tab" | "ptab" => paragraph.text.push('\t'),
                "br" | "cr" if attribute(node, "type").is_none_or(|kind| kind == "textWrapping") => {
                    paragraph.text.push('\n');
                }
                "noBreakHyphen" => paragraph.text.push('-'),
                // `rt` is the pinyin above a word, which would cut the sentence.
                "pPr" | "rPr" | "rt" => {}
                "txbxContent" | "txBody" => {
                    let mut boxed = std::mem::take(&mut self.asides);
                    self.blocks(node, &mut boxed);
                    self.asides = boxed;
                }
                kind @ ("footnoteReference" | "endnoteReference" | "commentReference") => {
                    let key = (kind.into(), attribute(node, "id").unwrap_or_default().into());
                    self.asides.extend(self.notes.remove(&key).unwrap_or_default());
                }
                "r" => {
                    self.runs(node, paragraph);
                    style_run(node, start, paragraph);
                }
                _ => self.runs(node, paragraph),
            }
        }
    }

    fn row(&mut self, node: Node, out: &mut Vec<Paragraph>) {
        let mut cells = Vec::new();
        self.cells(node, &mut cells);
        // A table of one column is a frame around ordinary text.
        if cells.len() == 1 {
            return out.append(&mut cells[0]);
        }
        let mut notes = Vec::new();
        let text_of = |mut cell: Vec<Paragraph>| {
            notes.extend(cell.extract_if(.., |paragraph| paragraph.prose.block == Block::Note));
            cell.into_iter().filter(|line| !line.is_blank()).map(|line| line.text).collect::<Vec<_>>().join("\n")
        };
        let mut row = Paragraph::row(cells.into_iter().map(text_of));
        if child(node, &["trPr", "tblHeader"]).is_some() {
            row.prose.block = Block::HeadRow;
        }
        out.push(row);
        out.append(&mut notes);
    }

    fn cells(&mut self, parent: Node, cells: &mut Vec<Vec<Paragraph>>) {
        for node in shown_children(parent) {
            if name(node) == "tc" {
                cells.push(self.read(node));
            } else {
                self.cells(node, cells);
            }
        }
    }

    /// A shape on a slide, which may stand in a place that the layout keeps for a title or a footer.
    fn shape(&mut self, node: Node, out: &mut Vec<Paragraph>) {
        match child(node, &["nvSpPr", "nvPr", "ph"]).and_then(|place| attribute(place, "type")) {
            Some("sldNum") => {}
            Some("ftr" | "hdr" | "dt") => out.extend(paragraphs_as(Block::Margin, node)),
            Some("title" | "ctrTitle") => {
                let mut titles = paragraphs_as(Block::Heading, node);
                titles.iter_mut().for_each(|title| title.prose.level = 2);
                out.append(&mut titles);
            }
            _ => self.blocks(node, out),
        }
    }
}

/// Leaves out tracked deletions, and all but the first of the forms in which a drawing is given.
fn shown_children<'a, 'b>(parent: Node<'a, 'b>) -> impl Iterator<Item = Node<'a, 'b>> {
    let most = if name(parent) == "AlternateContent" { 1 } else { usize::MAX };
    parent.children().filter(|&node| node.is_element() && !matches!(name(node), "del" | "moveFrom")).take(most)
}

/// Word sets a run's look in elements, and PowerPoint in attributes.
fn style_run(run: Node, start: usize, paragraph: &mut Paragraph) {
    let (end, styles) = (paragraph.text.len(), &mut paragraph.prose.styles);
    let Some(properties) = child(run, &["rPr"]).filter(|_| start < end) else { return };
    for (mark, style) in [("b", Style::Strong), ("i", Style::Emphasis), ("strike", Style::Struck)] {
        let element = child(properties, &[mark]).map(|element| attribute(element, "val").unwrap_or("1"));
        if matches!(element.or(attribute(properties, mark)), None | Some("0" | "false" | "off" | "noStrike")) {
            continue;
        }
        match styles.iter_mut().rev().take(3).find(|last| last.style == style && last.range.end == start) {
            Some(last) => last.range.end = end,
            None => styles.push(Styled { range: start..end, style }),
        }
    }
}
