//! Whatever a file holds, the search and every view of the reader agree, in either unit. The input is made of the
//! fragments that each format cares about.

use labsearch_core::Cancel;
use labsearch_core::index::Sizes;
use labsearch_core::memory::trace;
use labsearch_core::passage::Unit;
use labsearch_core::reading::{Column, Link, Reading, Sorting, View, calendar, follow, outline};
use labsearch_core::search::SearchRequest;
use proptest::prelude::*;
use proptest::sample::select;

use crate::fixture::{Fixture, TINY, regex, seeded};
use crate::fuzz::made_of;
use crate::reader::{Reader, at, described, reading};

const JSON: &str = r#"[~]~{~}~,~:~
~
~ ~"~\~\n~\u0041~\ud83d~焦~😀~"焦":~"a\"焦"~1~null~{"role":"user","content":"焦\n虑"}~{"role":"ai",
"content":["焦"],
"timestamp":"2026-03-04T17:30:00Z"},~{"a":{"焦":[1,{}]},
"b":[]}~{"claim_id":"焦","predicate":"焦","object":{"entity_id":"x:焦"},"evidence":[{"text":"焦虑","point_id":"\\"},1]}~{"id":1,"payload":{"data":"焦","conv_id":"ch1"}}~{"entity_id":"焦","props":[]}"#;
const CSV: &str = ",~,~\t~\"~\"~\"\"~\n~\n~ ~焦~a~😀";
const MARKDOWN: &str = "\n~\n~\n\n~# ~- ~1. ~  ~\t~> ~```~`~*~**~_~|~| a | 焦 |\n|-|-|\n~---~===~[~]~[[~]]~(~)~:~![~[x] ~<~>~<b>~<!--~-->~&amp;~&#10;~\\~焦~😀~a~\r~[a]: 焦";
const CHAPTER: &str = "\n~\n[S] 焦~\n[U]~\n[PROBE]~[S|MONO]~[UI]~[~]~ ~\u{3000}~@character:~# ~```~焦~😀";

fn query() -> impl Strategy<Value = &'static str> {
    select(vec!["焦", "焦", "a", r"\W", ".+", "^", r"^\s*$", r#"[\]}"]"#])
}

fn check(path: &str, text: &str, query: &str) -> Result<(), TestCaseError> {
    // With a NUL it would not be text.
    let (fixture, cancel) = (Fixture::new(&[(path, text.replace('\0', ""))]), Cancel::default());
    for (unit, sizes) in
        [(Unit::Passage, Sizes::default()), (Unit::Passage, Sizes { piece: 8, ..TINY }), (Unit::Line, TINY)]
    {
        let reader = Reader::of(&fixture.open(false, 0, sizes), Some(&SearchRequest { unit, ..regex(query) }));
        let search = reader.search.as_ref().unwrap();
        let matching = search.numbers_in(0, 0..search.total(), &cancel).unwrap();
        for view in reader.top(path).views {
            let reading = reading(path, Some(view));
            let page = reader.page(&reading, &at(None));
            prop_assert!(page.items.iter().map(|listed| listed.item.number).eq(0..page.rows));
            let marked = page.items.iter().map(|listed| &listed.item).filter(|item| item.is_match);
            if view.unit() == unit {
                prop_assert!(marked.clone().map(|item| item.number).eq(matching.iter().copied()), "{view:?}");
                let hidden = marked.clone().find(|item| query == "焦" && !described(item).contains("«焦"));
                prop_assert_eq!(hidden, None, "{:?} hides a match", view);
            }

            let mut from = None;
            for (position, &number) in
                matching.iter().enumerate().chain(matching.first().map(|first| (0, first))).take(6)
            {
                from = reader.step(&reading, from.as_ref(), true);
                let page = reader.page(&reading, &at(from.clone()));
                let found = (from.as_ref().and_then(|anchor| anchor.number), page.position, page.matches);
                prop_assert!(page.rows == 0 || page.focus.is_some());
                prop_assert_eq!(found, (Some(number), Some(position as u64 + 1), search.total()));
            }

            if view == View::Table {
                let column = page.columns.first().copied().unwrap_or(Column::Cell(0));
                let sorted = Reading { sorting: Some(Sorting { column, descending: true }), ..reading };
                let mut items = reader.page(&sorted, &at(None)).items;
                items.sort_by_key(|listed| listed.item.number);
                prop_assert_eq!(items, page.items);
            } else if view == View::Cards {
                prop_assert!(
                    page.items.iter().all(|card| trace(&reader.snapshot, path, &card.item.id, &cancel).is_ok())
                );
            }
        }
        prop_assert!(calendar(&reader.snapshot, path, "2026-03-05", &cancel).is_ok());
        prop_assert!(outline(&reader.snapshot, path, &cancel).is_ok());
        for link in [Link::Page(text.into()), Link::Wiki(text.into())] {
            prop_assert!(
                follow(&reader.snapshot, path, &link, &cancel).unwrap().is_none_or(|target| target.path == path)
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn in_json(text in made_of(JSON, 16), opening in select(vec!["", "[", "{\"a\":", "[{\"role\":1},\n"]), query in query()) {
        check("a.json", &format!("{opening}{text}"), query)?;
    }

    #[test]
    fn in_json_lines(lines in prop::collection::vec(made_of(JSON, 3), 0..8), query in query()) {
        check("a.jsonl", &lines.join("\n"), query)?;
    }

    #[test]
    fn in_csv(text in made_of(CSV, 50), query in query()) {
        check("a.csv", &text, query)?;
    }

    #[test]
    fn in_markdown(text in made_of(MARKDOWN, 50), query in query()) {
        check("a.md", &text, query)?;
    }

    #[test]
    fn in_chapters(text in made_of(CHAPTER, 30), query in query()) {
        check("ch1.norm.md", &text, query)?;
    }
}
