//! Grams: small facts about folded text, by which blocks that cannot match are skipped.
//!
//! Text has a gram for each character, each three ASCII characters, each two characters that are not both ASCII, and
//! the lengths of its runs of digits and of hexadecimal digits. Threes are also taken with every digit as `0`, and
//! twos only so, which gives regexes such as `\d{2}:\d{2}` something to look for.

use super::fold::TABLE;

/// A gram's hash. Its high bits are its row in a signature.
pub(crate) type Gram = u32;

/// The rows of a full-sized signature. With 1 KiB blocks, it is a quarter of the text's size.
pub(crate) const ROWS: u32 = 2048;
/// ASCII characters and runs share no row, since one of them is often all that a regex gives.
const OWN_ROWS: u32 = 128 + 2 * LONGEST_RUN;
const LONGEST_RUN: u32 = 32;

/// What a block must have to hold a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Needs {
    Gram(Gram),
    All(Vec<Needs>),
    Any(Vec<Needs>),
}

impl Needs {
    pub const NOTHING: Self = Self::All(Vec::new());
}

/// What is known of one character of a match, once folded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Exactly(char),
    Digit,
    HexDigit,
    Unknown,
}

#[inline(always)]
fn hash(kind: u64, value: u64) -> Gram {
    let mixed = (value | kind << 44).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    own_row(OWN_ROWS) + ((mixed * u64::from(ROWS - OWN_ROWS)) >> ROWS.ilog2()) as Gram
}

#[inline(always)]
fn own_row(row: u32) -> Gram {
    row << (32 - ROWS.ilog2())
}

/// Two rows, for the grams of Chinese prose, which fills a signature far more than code does.
#[inline(always)]
fn twice(gram: Gram) -> [Gram; 2] {
    [gram, hash(6, gram.into())]
}

#[inline(always)]
fn one(character: char) -> [Gram; 2] {
    if character.is_ascii() { [own_row(character.into()); 2] } else { twice(hash(1, character.into())) }
}

#[inline(always)]
fn two(a: char, b: char) -> [Gram; 2] {
    twice(hash(2, u64::from(blur(a)) << 21 | u64::from(blur(b))))
}

#[inline(always)]
fn three(bytes: u32) -> Gram {
    hash(3, (bytes & 0xFF_FFFF).into())
}

fn digit_run(length: u32) -> Gram {
    own_row(127 + length)
}

fn hex_run(length: u32) -> Gram {
    own_row(127 + LONGEST_RUN + length)
}

#[inline(always)]
fn blur(character: char) -> char {
    if character.is_ascii_digit() { '0' } else { character }
}

/// The length of the present run, and of the longest.
#[derive(Default)]
struct Streak(u32, u32);

impl Streak {
    #[inline(always)]
    fn step(&mut self, goes_on: bool) {
        self.0 = (self.0 + 1) * u32::from(goes_on);
        self.1 = self.1.max(self.0);
    }
}

/// Gives every gram of `text`, most of them more than once.
#[inline(always)]
pub(crate) fn of_text(text: &str, mut add: impl FnMut(Gram)) {
    let table = &*TABLE;
    let (mut previous, mut exact, mut blurred) = ('\n', 0, 0);
    let (mut digits, mut hex) = (Streak::default(), Streak::default());
    for character in text.chars().map(|character| table.fold(character)) {
        if !(character.is_ascii() && previous.is_ascii()) {
            two(previous, character).into_iter().for_each(&mut add);
        }
        if !character.is_ascii() {
            one(character).into_iter().for_each(&mut add);
        } else {
            add(own_row(character.into()));
            exact = exact << 8 | u32::from(character);
            blurred = blurred << 8 | u32::from(blur(character));
            add(three(exact));
            add(three(blurred));
        }
        digits.step(character.is_ascii_digit());
        hex.step(character.is_ascii_hexdigit());
        previous = character;
    }
    (1..=digits.1.min(LONGEST_RUN)).map(digit_run).chain((1..=hex.1.min(LONGEST_RUN)).map(hex_run)).for_each(add);
}

/// Grams that [`of_text`] gives for any text in which these symbols stand side by side, the most telling first.
pub(crate) fn of_symbols(symbols: &[Symbol]) -> Vec<Gram> {
    let exact = |symbol: &Symbol| if let Symbol::Exactly(character) = symbol { Some(*character) } else { None };
    let blurred = |symbol: &Symbol| exact(symbol).map(blur).or((*symbol == Symbol::Digit).then_some('0'));
    let mut grams = Vec::new();
    for pair in symbols.windows(2) {
        if let Some((a, b)) = blurred(&pair[0]).zip(blurred(&pair[1])).filter(|(a, b)| !(a.is_ascii() && b.is_ascii()))
        {
            grams.extend(two(a, b));
        }
    }
    for window in symbols.windows(3) {
        let pack =
            |bytes: u32, character: Option<char>| Some(bytes << 8 | u32::from(character.filter(char::is_ascii)?));
        grams.extend(window.iter().map(exact).try_fold(0, pack).map(three));
        grams.extend(window.iter().map(blurred).try_fold(0, pack).map(three));
    }
    let (mut digits, mut hex) = (Streak::default(), Streak::default());
    for symbol in symbols {
        digits.step(blurred(symbol) == Some('0'));
        hex.step(*symbol == Symbol::HexDigit || blurred(symbol).is_some_and(|character| character.is_ascii_hexdigit()));
    }
    grams.extend((digits.1 > 0).then(|| digit_run(digits.1.min(LONGEST_RUN))));
    grams.extend((hex.1 > 0).then(|| hex_run(hex.1.min(LONGEST_RUN))));
    grams.extend(symbols.iter().filter_map(exact).flat_map(one));
    let mut seen = std::collections::HashSet::new();
    grams.retain(|&gram| seen.insert(gram));
    grams
}
