//! The other forms of a character: simplified and traditional, full and half width, composed and decomposed, and in
//! passages also the characters that only look different.

use std::sync::LazyLock;

use hanconv::RawDictionary;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// OpenCC's two character tables, and the one everyday pair that they lack. A line is a character and its forms.
const HAN_TABLES: [&str; 3] = [RawDictionary::STCharacters.text(), RawDictionary::TSCharacters.text(), "着\t著\n"];
/// A line is a traditional character and how Taiwan or Hong Kong writes it.
const REGIONAL_TABLES: [&str; 2] = [RawDictionary::TWVariants.text(), RawDictionary::HKVariants.text()];
/// Radicals that PDF files have for characters, and for which Unicode gives no decomposition.
const SIMPLIFIED_RADICALS: &str = "⺠民 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻓长 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻬齐 ⻮齿 ⻰龙 ⻳龟";
/// All white space but LF, which no line has.
pub(crate) const SPACES: &str = " \t\r\u{B}\u{C}\u{85}\u{A0}\u{1680}\u{2000}\u{2001}\u{2002}\u{2003}\u{2004}\u{2005}\
    \u{2006}\u{2007}\u{2008}\u{2009}\u{200A}\u{2028}\u{2029}\u{202F}\u{205F}\u{3000}";
/// In a passage, all of a family match each other.
const FAMILIES: [&str; 3] = [SPACES, "'‘’＇", "\"“”＂"];
/// Python takes Turkish İ and ı for cases of `i`, as Unicode's own folding does not.
pub(crate) const CASES_OF_I: &str = "iIİı";

/// Pairs of characters, which can be looked up from either side.
struct Pairs {
    forward: Vec<(char, char)>,
    backward: Vec<(char, char)>,
}

static HAN: LazyLock<Pairs> = LazyLock::new(|| Pairs::new(in_tables(&HAN_TABLES)));
static REGIONAL: LazyLock<Pairs> = LazyLock::new(|| Pairs::new(in_tables(&REGIONAL_TABLES)));
/// Each full- or half-width character, with the usual character that it stands for.
static WIDTHS: LazyLock<Pairs> =
    LazyLock::new(|| Pairs::new(decomposed(['\u{3000}'].into_iter().chain('\u{FF01}'..='\u{FFEE}'))));
/// Each radical and compatibility ideograph, with the character that it looks like.
static LOOK_ALIKES: LazyLock<Pairs> = LazyLock::new(|| {
    let blocks = ['\u{2E80}'..='\u{2FD5}', '\u{F900}'..='\u{FAD9}', '\u{2F800}'..='\u{2FA1D}'];
    Pairs::new(decomposed(blocks.into_iter().flatten()).chain(SIMPLIFIED_RADICALS.split(' ').flat_map(in_line)))
});

impl Pairs {
    fn new(pairs: impl Iterator<Item = (char, char)>) -> Self {
        let mut forward: Vec<_> = pairs.collect();
        let mut backward: Vec<_> = forward.iter().map(|&(a, b)| (b, a)).collect();
        // The tables are in long ordered stretches, which a stable sort only merges.
        forward.sort_by_key(|pair| pair.0);
        backward.sort_unstable_by_key(|pair| pair.0);
        Self { forward, backward }
    }

    fn after(&self, character: char) -> impl Iterator<Item = char> {
        paired_with(&self.forward, character)
    }

    fn before(&self, character: char) -> impl Iterator<Item = char> {
        paired_with(&self.backward, character)
    }

    fn beside(&self, character: char) -> impl Iterator<Item = char> {
        self.after(character).chain(self.before(character))
    }
}

fn paired_with(pairs: &[(char, char)], character: char) -> impl Iterator<Item = char> {
    let from = pairs.partition_point(|pair| pair.0 < character);
    pairs[from..].iter().take_while(move |pair| pair.0 == character).map(|pair| pair.1)
}

fn in_tables(tables: &[&'static str]) -> impl Iterator<Item = (char, char)> {
    tables.iter().flat_map(|table| table.lines()).flat_map(in_line)
}

fn in_line(line: &str) -> impl Iterator<Item = (char, char)> {
    let mut characters = line.chars();
    let key = characters.next().filter(|key| !key.is_ascii());
    characters.filter(|form| !form.is_ascii()).filter_map(move |form| Some((key?, form)))
}

fn decomposed(characters: impl Iterator<Item = char>) -> impl Iterator<Item = (char, char)> {
    characters.filter_map(|character| {
        let (mut usual, mut parts) = (character, 0);
        decompose_compatible(character, |part| (usual, parts) = (part, parts + 1));
        (parts == 1 && usual != character).then_some((character, usual))
    })
}

/// Enough pairs to join each character to all its forms.
pub(super) fn pairs() -> impl Iterator<Item = (char, char)> {
    let families = FAMILIES.into_iter().chain([CASES_OF_I]).flat_map(|all| all.chars().zip(all.chars().skip(1)));
    let others = [&WIDTHS, &LOOK_ALIKES].into_iter().flat_map(|pairs| pairs.forward.iter().copied());
    in_tables(&HAN_TABLES).chain(in_tables(&REGIONAL_TABLES)).chain(others).chain(families)
}

pub(crate) fn is_han(character: char) -> bool {
    matches!(character, '\u{2E80}'..='\u{2FD5}' | '〇' | '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}')
        || matches!(character, '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

/// Punctuation that is as wide as a Han character, and so brings its own room.
pub(crate) fn is_chinese_mark(character: char) -> bool {
    matches!(character, '\u{3001}'..='\u{301F}' | '\u{FF01}'..='\u{FF65}') && !character.is_alphanumeric()
}

/// A Latin letter or a digit, of either width.
pub(crate) fn is_latin(character: char) -> bool {
    let usual = usual_width(character);
    usual.is_ascii_digit() || usual < '\u{250}' && usual.is_alphabetic()
}

/// A character and the characters one step from it.
pub(crate) fn in_raw_lines(character: char) -> Vec<char> {
    let pairs = if is_han(character) { &HAN } else { &WIDTHS };
    pairs.beside(character).chain([character]).collect()
}

/// Those, with their regional variants and whatever looks like them. Some may come twice.
pub(crate) fn in_passages(character: char) -> Vec<char> {
    if !is_han(character) {
        let family = FAMILIES.into_iter().find(|family| family.contains(character));
        return family.map_or_else(|| in_raw_lines(character), |family| family.chars().collect());
    }
    let usual = LOOK_ALIKES.after(character).next().unwrap_or(character);
    let forms = REGIONAL.before(usual).chain([usual]).flat_map(in_raw_lines);
    let forms = forms.flat_map(|form| REGIONAL.after(form).chain([form]));
    forms.flat_map(|form| LOOK_ALIKES.before(form).chain([form])).collect()
}

fn usual_width(character: char) -> char {
    WIDTHS.after(character).next().unwrap_or(character)
}

/// Whether the character belongs to the one before it, as an accent does.
pub(crate) fn is_mark(character: char) -> bool {
    is_combining_mark(usual_width(character))
}

/// The ways to write a character with its marks: as given, composed and decomposed.
pub(crate) fn spellings(cluster: &str) -> Vec<String> {
    let mut spellings = vec![cluster.to_owned()];
    let usual = || cluster.chars().map(usual_width);
    let decomposed: String = usual().nfd().collect();
    if decomposed.chars().skip(1).any(is_mark) {
        spellings.extend([usual().nfc().collect(), decomposed]);
    }
    spellings
}
