//! What the codes in a PDF's strings stand for, and how far each moves the pen.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use hayro_cmap::BfString;
use hayro_font::{CMapResolverFn, CharCode, Font, FontCache, FontGlyph, FontQuery, FontResolverFn, UNITS_PER_EM};
use hayro_syntax::object::Dict;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

/// The fonts of one document.
#[derive(Default)]
pub(super) struct Fonts<'a> {
    cache: FontCache<'a>,
    faces: Vec<Face<'a>>,
    /// By the text of each one's dictionary.
    numbers: HashMap<&'a [u8], Option<usize>>,
}

pub(super) struct Face<'a> {
    pub font: Font<'a>,
    letters: HashMap<CharCode, Letter>,
}

pub(super) struct Letter {
    /// `None` if the font does not say what its glyph means.
    pub text: Option<Rc<str>>,
    /// In units of the font's size, along the line.
    pub advance: f64,
}

impl<'a> Fonts<'a> {
    /// The font's number, for [`Self::face`].
    pub fn load(&mut self, dictionary: &Dict<'a>) -> Option<usize> {
        *self.numbers.entry(dictionary.data()).or_insert_with(|| {
            // A font that is not in the file needs some stand-in to load, though only its own tables are used.
            let stand_in: FontResolverFn = Arc::new(|query| match query {
                FontQuery::Standard(font) => Some(font.get_font_data()),
                FontQuery::Fallback(font) => Some(font.pick_standard_font().get_font_data()),
            });
            let tables: CMapResolverFn = Arc::new(hayro_cmap::load_embedded);
            let font = self.cache.font(dictionary, &stand_in, &tables)?;
            self.faces.push(Face { font, letters: HashMap::default() });
            Some(self.faces.len() - 1)
        })
    }

    pub fn face(&mut self, number: usize) -> &mut Face<'a> {
        &mut self.faces[number]
    }
}

impl Face<'_> {
    pub fn letter(&mut self, code: CharCode) -> &Letter {
        let font = &self.font;
        self.letters.entry(code).or_insert_with(|| {
            let meaning = match font.glyph(font.map_code(code), code) {
                FontGlyph::Outline(glyph) => glyph.as_unicode(),
                // The bitmap fonts of older TeX name no glyph, and keep to ASCII.
                FontGlyph::Type3(glyph) => {
                    glyph.as_unicode().or(char::from_u32(code.value).filter(char::is_ascii).map(BfString::Char))
                }
            };
            let text = meaning.and_then(|meaning| match meaning {
                BfString::Char(character) => plain(character.encode_utf8(&mut [0; 4])),
                BfString::String(text) => plain(&text),
            });
            let advance = font.code_advance(code);
            Letter {
                text,
                advance: if font.is_horizontal() { advance.x } else { -advance.y } / f64::from(UNITS_PER_EM),
            }
        })
    }
}

/// The one character for a letter with this accent, which is given as a character of its own.
pub(super) fn accented(letter: &str, accent: &str) -> Option<Rc<str>> {
    let mark = match accent {
        "`" => '\u{300}',
        "ˆ" => '\u{302}',
        "ˇ" => '\u{30C}',
        "´" | "¨" | "¯" | "˜" | "˘" | "˙" | "˚" | "˝" | "¸" => accent.nfkd().last()?,
        _ => return None,
    };
    let letter = letter.parse().ok().map(|letter| if letter == 'ı' { 'i' } else { letter })?;
    Some(compose(letter, mark)?.to_string().into())
}

/// As it was typed. Fonts give `ﬁ` for two letters, and the radical `⼀` for the character that shares its glyph.
pub(super) fn plain(text: &str) -> Option<Rc<str>> {
    let mut plain = String::new();
    for character in text.chars() {
        match character {
            '\u{FB00}'..='\u{FB06}' | '\u{2F00}'..='\u{2FDF}' | '\u{FE10}'..='\u{FE12}' => {
                plain.extend(character.nfkc())
            }
            // The bullets of Symbol and Wingdings.
            '\u{F0B7}' | '\u{F0A7}' | '\u{F06C}' | '\u{F06E}' | '\u{F0D8}' => plain.push('•'),
            '\u{E0100}'..='\u{E01EF}' => {}
            '\u{3000}' => plain.push(character),
            _ if character.is_whitespace() => plain.push(' '),
            '\u{FFFD}' | '\u{FFFF}' | '\u{E000}'..='\u{F8FF}' => return None,
            _ if character.is_control() => return None,
            _ => plain.push(character),
        }
    }
    Some(plain.into())
}
