//! The fast search against a naive one: a backtracking regex, written out by hand, tried on each line.

use labsearch_core::Cancel;
use labsearch_core::query::{Mode, Terms};
use labsearch_core::search::{Portion, Reach, Sort, fresh};
use proptest::prelude::*;
use proptest::sample::select;

use crate::fixture::{Fixture, asking, passages, seeded, utf16};

/// Characters, and all that each finds when forms are on.
const FORMS: &[(&str, &str)] = &[
    ("a", "[aａ]"),
    ("b", "[bｂ]"),
    ("K", "[KＫ]"),
    ("s", "[sｓ]"),
    ("1", "[1１]"),
    ("0", "[0０]"),
    (":", "[:：]"),
    ("，", "[,，]"),
    (" ", "[ \u{3000}]"),
    ("焦", "焦"),
    ("虑", "[虑慮]"),
    ("发", "[发發髮]"),
    ("髮", "[发髮]"),
    ("é", "(?:é|[eｅ]\u{301})"),
    ("\"", "(?:\\\\\"|[\"＂])"),
    ("я", "я"),
    ("𠮷", "𠮷"),
    ("😀", "😀"),
];
const OTHER_TEXT: &[&str] = &[
    "A", "ａ", "Ｂ", "k", "\u{212A}", "ſ", "１", "٣", "9", "f", "：", ",", "慮", "發", "e\u{301}", "É", "\\", "Я",
    "の", "_", "-",
];
const CLASSES: &[&str] = &[r"\d", r"\w", r"\s", ".", "[a-z]", "[0-9a-f]", "[^a]", r"[\u4e00-\u9fa5]", "[a焦]", r"\S"];
const LETTER: &str = r"[\w&&[^\p{Han}\p{Hiragana}]]";

/// A regex as the user types it, and as the naive search reads it without forms and with them.
#[derive(Clone, Debug)]
struct Spelt([String; 3]);

impl Spelt {
    fn same(regex: &str) -> Self {
        Self([regex; 3].map(String::from))
    }

    fn join(parts: &[Self], between: &str) -> Self {
        Self([0, 1, 2].map(|way| parts.iter().map(|part| part.0[way].as_str()).collect::<Vec<_>>().join(between)))
    }

    fn wrap(self, open: &str, close: &str) -> Self {
        Self(self.0.map(|inner| format!("{open}{inner}{close}")))
    }
}

/// Python's `\w` has no combining marks.
fn class(typed: &str) -> Spelt {
    let naive = if typed == r"\w" { r"[\p{L}\p{N}_]" } else { typed };
    Spelt([typed, naive, naive].map(String::from))
}

fn not_inside_a_word() -> String {
    format!("(?!(?<={LETTER}){LETTER})")
}

fn regexes() -> impl Strategy<Value = Spelt> {
    let boundary = format!(r"(?:{}(?:(?<=\w)|(?=\w)))", not_inside_a_word());
    let character = select(FORMS).prop_map(|(typed, forms)| Spelt([typed, typed, forms].map(String::from)));
    let atom = prop_oneof![4 => character.clone(), 2 => select(CLASSES).prop_map(class)];
    let repeats = select(&["?", "*", "+", "{2}", "{2,}", "{1,3}", "{4}"][..]);
    let step = prop_oneof![
        12 => atom.clone(),
        4 => (atom, repeats.clone()).prop_map(|(atom, repeat)| atom.wrap("", repeat)),
        1 => select(&["^", "$"][..]).prop_map(Spelt::same),
        1 => Just(Spelt([r"\b".into(), boundary.clone(), boundary])),
        1 => (character, select(&["(?=", "(?!", "(?<=", "(?<!"][..])).prop_map(|(inner, open)| inner.wrap(open, ")")),
    ];
    let sequence =
        |step: BoxedStrategy<Spelt>| prop::collection::vec(step, 1..4).prop_map(|steps| Spelt::join(&steps, ""));
    let choice = prop::collection::vec(sequence(step.clone().boxed()), 1..4).prop_map(|ways| Spelt::join(&ways, "|"));
    let group = (choice.clone(), select(&[")", ")", ")+", ")?", "){2}"][..]))
        .prop_map(|(inner, close)| inner.wrap("(?:", close));
    prop_oneof![3 => sequence(prop_oneof![6 => step, 1 => group].boxed()), 1 => choice]
}

fn texts() -> impl Strategy<Value = Vec<String>> {
    let characters: Vec<&str> = FORMS.iter().map(|(typed, _)| *typed).chain(OTHER_TEXT.iter().copied()).collect();
    // Few kinds of character in a file make repeats and matches likely, and leave other files for signatures to skip.
    prop::collection::vec(select(characters), 1..9).prop_flat_map(|alphabet| {
        let length = prop_oneof![8 => 0..12usize, 1 => 40..90usize];
        let line = length.prop_flat_map(move |length| prop::collection::vec(select(alphabet.clone()), length));
        prop::collection::vec(line.prop_map(|line| line.concat()), 0..14)
    })
}

fn saved(lines: &[String], way: usize) -> Vec<u8> {
    let end = if way.is_multiple_of(2) { "\n" } else { "\r\n" };
    let mut text: String = lines.iter().flat_map(|line| [line, end]).collect();
    if way.is_multiple_of(3) && lines.last().is_some_and(|last| !last.is_empty()) {
        text.truncate(text.len() - end.len());
    }
    match way / 2 {
        0 => utf16(&text, u16::to_le_bytes),
        1 => utf16(&text, u16::to_be_bytes),
        2 => format!("\u{FEFF}{text}").into(),
        _ => text.into(),
    }
}

/// The naive reading of a query of passages: its characters, and between them the spaces that may be there.
fn with_optional_spaces(query: &[(char, bool)]) -> String {
    let (han, latin, marks) = ("焦发", "a)", "。");
    let mut regex = String::new();
    for (at, &(character, is_spaced)) in query.iter().enumerate() {
        if let Some(&(before, _)) = query[..at].last() {
            let has = |kind: &str| kind.contains(before) || kind.contains(character);
            let is_optional = (has(han) && has(latin)) || (is_spaced && has(marks));
            regex.push_str(if is_optional { " ?" } else { &" "[..usize::from(is_spaced)] });
        }
        regex.push_str(&format!("[{character}]"));
    }
    regex
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn no_signature_hides_a_match_that_differs_by_a_space(
        lines in prop::collection::vec("[焦发a)。]( ?[焦发a)。]){0,5}", 1..40),
        queries in prop::collection::vec(prop::collection::vec((select(&['焦', '发', 'a', ')', '。'][..]), any::<bool>()), 2..5), 8),
    ) {
        let fixture = Fixture::new::<&str>(&[]);
        fixture.write("a.txt", lines.join("\n"));
        let ways = fixture.every_way();
        for query in queries {
            let typed: String = query.iter().flat_map(|&(one, is_spaced)| is_spaced.then_some(' ').into_iter().chain([one])).collect();
            let naive = fancy_regex::Regex::new(&with_optional_spaces(&query)).unwrap();
            let expected = lines.iter().filter(|line| naive.is_match(line).unwrap()).count();
            for index in &ways {
                let search = fresh(index, &passages(&typed), Reach::Scope, &Cancel::default()).unwrap();
                prop_assert_eq!(search.total(), expected as u64, "{:?}", typed);
            }
        }
    }

    #[test]
    fn every_way_of_holding_text_agrees_with_a_naive_search(
        files in prop::collection::vec((texts(), 0..14usize), 1..7),
        asked in prop::collection::vec((regexes(), prop::option::weighted(0.3, (regexes(), 0..3usize)), [prop::bool::weighted(0.2); 3]), 6),
    ) {
        let fixture = Fixture::new::<&str>(&[]);
        files.iter().enumerate().for_each(|(number, (lines, way))| fixture.write(&format!("{number}.log"), saved(lines, *way)));
        let ways = fixture.every_way();
        for (query, condition, [case_sensitive, whole_word, exact_forms]) in asked {
            let naive = |spelt: &Spelt| {
                let edge = if whole_word { not_inside_a_word() } else { String::new() };
                let regex = format!("{edge}(?:{}){edge}", spelt.0[if exact_forms { 1 } else { 2 }]);
                fancy_regex::RegexBuilder::new(&regex).case_insensitive(!case_sensitive).build()
            };
            let mut terms = Terms { query: query.0[0].clone(), mode: Mode::Regex, case_sensitive, whole_word, exact_forms, ..Terms::default() };
            let (Ok(first), Ok(second)) = (naive(&query), naive(condition.as_ref().map_or(&query, |(term, _)| term))) else { continue };
            if let Some((term, list)) = &condition {
                [&mut terms.any_of, &mut terms.all_of, &mut terms.none_of][*list].push(term.0[0].clone());
            }
            let mut expected = Vec::new();
            for (file, (lines, _)) in files.iter().enumerate() {
                for (at, line) in lines.iter().enumerate() {
                    let (Ok(a), Ok(b)) = (first.is_match(line), second.is_match(line)) else { return Ok(()) };
                    if [a || b, a && b, a && !b][condition.as_ref().map_or(0, |(_, list)| *list)] {
                        let context = lines[at.saturating_sub(2)..lines.len().min(at + 3)].join("\n");
                        expected.push((format!("{file}.log"), at + 1, line.clone(), context));
                    }
                }
            }
            for (way, index) in ways.iter().enumerate() {
                let search = fresh(index, &asking(terms.clone()), Reach::Scope, &Cancel::default()).unwrap();
                let (rows, mut found) = (Portion { sort: Sort::Path, range: 0..u64::MAX, context: 2 }, Vec::new());
                search.each_match(&rows, &Cancel::default(), |row| {
                    let context: Vec<&str> = row.before.iter().chain([row.passage]).chain(row.after).map(|line| &*line.text).collect();
                    found.push((row.file.path.clone(), row.passage.line, row.passage.text.to_string(), context.join("\n")));
                    Ok(())
                }).unwrap();
                prop_assert_eq!(&found, &expected, "way {} with {:?}", way, terms);
                prop_assert_eq!(search.total(), expected.len() as u64);
            }
        }
    }
}
