//! The project's own parsers, on input made of the fragments that they care about. `PROPTEST_CASES` makes a long run.

use labsearch_core::formats::dates::local_time;
use labsearch_core::index::Sizes;
use labsearch_core::passage::Unit;
use labsearch_core::query::{Mode, Query, Terms};
use labsearch_core::search::SearchRequest;
use labsearch_core::text::is_invisible;
use labsearch_core::{Cancel, Error};
use proptest::prelude::*;
use proptest::sample::select;

use crate::fixture::{Fixture, TINY, page, passages, regex, seeded, terms};

pub fn made_of(fragments: &'static str, most: usize) -> impl Strategy<Value = String> {
    let fragment = select(fragments.split('~').collect::<Vec<_>>()).prop_map(String::from);
    prop::collection::vec(prop_oneof![12 => fragment, 1 => any::<char>().prop_map(String::from)], 0..most)
        .prop_map(|parts| parts.concat())
}

const QUERY: &str = r#"(~)~[~]~{~}~{2}~{1,~\~\b~\B~\d~\w~\1~\K~\G~\Z~\R~\<~\p{Han}~\x{D7FF}~(?=~(?<!~(?>~(?i)~(?x)~(?-u)~(?m)~(?P<a>~(?(1)~|~*~+~?~.~^~$~a~发~é~ｶﾞ~"~ ~#~-~&&~…~...~“~**~⽇~(?#~\0"#;
const JSON: &str = "[~]~{~}~,~:~\n~\r\n~ ~\"~\\~\\u~\\u7126~\\ud83d~\\ude00~\"role\":~\"role_type\":~\"user\"~\"ai\"~\"timestamp\":~\"2026-03-04T17:30:00Z\"~1772645400~1e999~{\"role\":\"user\",\"content\":\"焦\"}~焦~[S]~[U]~}\n{~{\"a\":[1]}\n";

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_query_compiles_or_is_refused_and_in_auto_finds_itself(query in made_of(QUERY, 9), line in made_of(QUERY, 12), whole_word: bool) {
        for (mode, unit) in [Mode::Auto, Mode::Regex].into_iter().flat_map(|mode| Unit::ALL.map(|unit| (mode, unit))) {
            match Query::new(&Terms { whole_word, ..terms(&query, mode) }, unit) {
                Ok(compiled) => {
                    prop_assert_eq!(compiled.mark(&line, &Cancel::default()).unwrap().into_iter().map(|part| part.text).collect::<String>(), line.as_str());
                    prop_assert!(mode == Mode::Regex || compiled.is_empty() || query.lines().any(|own| compiled.is_match(own, &Cancel::default()) != Ok(false)) || query.contains(is_invisible));
                }
                Err(error) => prop_assert!(mode == Mode::Regex, "{}", error),
            }
        }
    }

    #[test]
    fn any_pattern_or_path_is_read_or_refused(typed in made_of(r"*~**~?~.~..~/~\~{~}~[~]~!~,~;~ ~md~日~：~C:", 8)) {
        let fixture = Fixture::new(&[("a.md", "x"), ("../secret.md", "x")]);
        match page(&fixture.open(false, 0, TINY), &SearchRequest { file_pattern: typed.clone(), ..regex("x") }) {
            Ok(results) => prop_assert!(results.total_matches <= 1),
            Err(error) => prop_assert!(matches!(error, Error::InvalidPattern { .. }), "{}", error),
        }
        let entries = fixture.workspace().list(&typed, true, &Cancel::default()).unwrap_or_default();
        prop_assert!(entries.iter().all(|entry| entry.path == "a.md"));
    }

    #[test]
    fn a_date_comes_only_from_digits(text in made_of("2026~03~4~9999~-~_~.~年~月~日~T~:~Z~+~e~ ", 12)) {
        let has_digits = text.contains(|character: char| character.is_ascii_digit());
        prop_assert!(local_time(&text, &jiff::tz::TimeZone::UTC).is_none() || has_digits);
    }

    #[test]
    fn writing_out_escapes_keeps_the_json(text in made_of("\\~u~\\u7126~\"~焦~😀~\u{2028}~\n~d83d", 10)) {
        let escape = |unit: u16| if unit < 128 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") };
        let line: String = serde_json::to_string(&text).unwrap().encode_utf16().map(escape).collect();
        let fixture = Fixture::new(&[("a.jsonl", line)]);
        let shown = page(&fixture.open(false, 0, TINY), &regex("^")).unwrap().results.remove(0).line_content;
        prop_assert_eq!(shown, serde_json::to_string(&text).unwrap());
    }

    #[test]
    fn broken_records_are_filtered_alike_in_memory_and_on_disk(text in made_of(JSON, 40)) {
        let fixture = Fixture::new(&[("a.json", format!("[{text}")), ("b.jsonl", text.clone()), ("c.md", text)]);
        let ways = [fixture.open(false, 0, Sizes::default()), fixture.open(false, 0, TINY), fixture.open(false, 1 << 20, TINY)];
        for request in [passages("焦"), SearchRequest { speaker: Some("user".into()), unit: Unit::Passage, ..regex("焦|r") }] {
            let [first, others @ ..] = ways.each_ref().map(|index| page(index, &request).unwrap());
            prop_assert_eq!(others, [first.clone(), first]);
        }
    }
}
