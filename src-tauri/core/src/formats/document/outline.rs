//! Which paragraphs of a Word file are headings or a list's items, and the numbers that Word puts before them.

use foldhash::HashMap;
use roxmltree::Node;

use super::package::{all, attribute, child, value};
use crate::passage::{Block, Prose};

const LEVELS: usize = 9;
/// Styles may be based on each other in a ring.
const MOST_ANCESTORS: usize = 16;

#[derive(Default)]
pub(super) struct Outline {
    styles: HashMap<String, Place>,
    lists: HashMap<String, Vec<Level>>,
}

/// What a paragraph or a style says of its place in the outline.
#[derive(Clone, Default)]
struct Place {
    style: Option<String>,
    /// From 0. [`LEVELS`] is for ordinary text.
    heading: Option<usize>,
    list: Option<String>,
    depth: Option<usize>,
}

#[derive(Clone)]
struct Level {
    format: String,
    /// Such as `第%1章`.
    pattern: String,
    start: usize,
    items: usize,
}

fn number(node: Node, path: &[&str]) -> Option<usize> {
    value(node, path)?.parse::<u16>().ok().map(usize::from)
}

impl Place {
    fn of(properties: Node) -> Self {
        Self {
            style: value(properties, &["pStyle"]).map(Into::into),
            heading: number(properties, &["outlineLvl"]),
            list: value(properties, &["numPr", "numId"]).map(Into::into),
            depth: number(properties, &["numPr", "ilvl"]),
        }
    }
}

impl Outline {
    pub fn read_styles(&mut self, root: Node) {
        for style in all(root, "style") {
            let mut place = child(style, &["pPr"]).map(Place::of).unwrap_or_default();
            // The names of Word's own styles are English in the file, whatever its window shows.
            let name = value(style, &["name"]).unwrap_or_default().to_lowercase();
            let named = name.strip_prefix("heading ").and_then(|level| level.parse::<usize>().ok()?.checked_sub(1));
            place.heading = named.or((name == "title").then_some(0)).or(place.heading);
            place.style = value(style, &["basedOn"]).map(Into::into);
            self.styles.insert(attribute(style, "styleId").unwrap_or_default().into(), place);
        }
    }

    pub fn read_lists(&mut self, root: Node) {
        let level = |node: Node| Level {
            format: value(node, &["numFmt"]).unwrap_or_default().into(),
            pattern: value(node, &["lvlText"]).unwrap_or_default().into(),
            start: number(node, &["start"]).unwrap_or(1),
            items: 0,
        };
        let kinds: HashMap<_, Vec<_>> = all(root, "abstractNum")
            .map(|kind| (attribute(kind, "abstractNumId"), all(kind, "lvl").take(LEVELS).map(level).collect()))
            .collect();
        for list in all(root, "num") {
            let mut levels = kinds.get(&value(list, &["abstractNumId"])).cloned().unwrap_or_default();
            for change in all(list, "lvlOverride") {
                let changed = attribute(change, "ilvl").and_then(|depth| levels.get_mut(depth.parse::<usize>().ok()?));
                if let Some((level, start)) = changed.zip(number(change, &["startOverride"])) {
                    level.start = start;
                }
            }
            self.lists.insert(attribute(list, "numId").unwrap_or_default().into(), levels);
        }
    }

    /// Paragraphs must come in order, since they are counted.
    pub fn describe(&mut self, properties: Node, prose: &mut Prose) {
        let own = Place::of(properties);
        let inherited = std::iter::successors(Some(&own), |place| self.styles.get(place.style.as_ref()?));
        let places: Vec<_> = inherited.take(MOST_ANCESTORS).collect();
        let depth = places.iter().find_map(|place| place.depth).unwrap_or(0);
        let list = places.iter().find_map(|place| self.lists.get_key_value(place.list.as_ref()?).map(|_| place));
        let is_unlisted = own.list.as_deref() == Some("0");
        let levels = list.filter(|_| !is_unlisted).and_then(|place| self.lists.get_mut(place.list.as_ref()?));
        prose.bullet = levels.and_then(|levels| next_bullet(levels, depth));
        match places.iter().find_map(|place| place.heading).filter(|&level| level < LEVELS) {
            Some(level) => (prose.block, prose.level) = (Block::Heading, level.min(5) as u8 + 1),
            None if prose.bullet.is_some() => prose.indent = depth as u8 + 1,
            None => {}
        }
    }
}

fn next_bullet(levels: &mut [Level], depth: usize) -> Option<String> {
    levels.get_mut(depth)?.items += 1;
    levels[depth + 1..].iter_mut().for_each(|deeper| deeper.items = 0);
    if levels[depth].format == "bullet" {
        return Some("•".into());
    }
    let mut bullet = levels[depth].pattern.clone();
    for (at, level) in levels.iter().enumerate() {
        bullet = bullet.replace(&format!("%{}", at + 1), &spell(level.start + level.items.max(1) - 1, &level.format));
    }
    Some(bullet).filter(|bullet| !bullet.is_empty())
}

fn spell(number: usize, format: &str) -> String {
    let digit = |digit: usize| ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"][digit];
    match (format, number) {
        ("none", _) => String::new(),
        ("lowerLetter", 1..=26) => char::from(b'a' + number as u8 - 1).into(),
        ("upperLetter", 1..=26) => char::from(b'A' + number as u8 - 1).into(),
        (_, 1..=99) if format.contains("Counting") => match number / 10 {
            0 => digit(number).into(),
            1 => format!("十{}", digit(number % 10)),
            tens => format!("{}十{}", digit(tens), digit(number % 10)),
        },
        _ => number.to_string(),
    }
}
