//! Whatever a file holds, the count, the result list and every view of the reader agree. This also fuzzes the readers
//! of JSON, CSV, Markdown and chapters, on input made of the fragments that each cares about.

use std::collections::BTreeSet;

use labsearch_core::Cancel;
use labsearch_core::index::Sizes;
use labsearch_core::reading::{Body, Item, Spot, View, calendar, follow, result_groups, trace};
use labsearch_core::search::Sort;
use proptest::prelude::*;
use proptest::sample::select;

use crate::fixture::{Fixture, TINY, regex, seeded};
use crate::fuzz::made_of;
use crate::reader::{Reader, around, described, shown};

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

fn covers(item: &Item, line: usize) -> bool {
    (item.at.line..=item.last_line).contains(&line)
}

fn check(path: &str, text: &str, query: &str) -> Result<(), TestCaseError> {
    // With a NUL it would not be text.
    let (fixture, cancel) = (Fixture::new(&[(path, text.replace('\0', ""))]), Cancel::default());
    for sizes in [Sizes::default(), Sizes { piece: 8, ..TINY }] {
        let reader = Reader::of(&fixture.open(false, 0, sizes), Some(&regex(query)));
        let search = reader.search.as_ref().unwrap();
        let matching = search.page_of_file(0, 0..u64::MAX, &cancel).unwrap().line_numbers;
        let file = reader.snapshot.text(path).unwrap();
        let lines = file.lines(0..file.line_count()).unwrap();
        let has_mark = |line: usize| !search.query().spans(&lines[line - 1], &cancel).unwrap().is_empty();

        let listed = result_groups(search, Sort::Path, 0..1000, 1, &cancel).unwrap().pop();
        let mut shown_as = vec![(None, listed.map(|group| group.items).unwrap_or_default())];
        shown_as.extend(reader.top(path).views.into_iter().map(|view| (Some(view), reader.scroll_through(path, view))));
        for (view, items) in &shown_as {
            prop_assert!(items.is_sorted_by(|a, b| a.at < b.at), "{view:?}: {items:?}");
            let hits: BTreeSet<usize> = items.iter().filter_map(|item| Some(item.hit?.line)).collect();
            prop_assert!(hits.iter().all(|line| matching.contains(line)), "{view:?} has a match of its own");
            for &line in &matching {
                let mut holders = items.iter().filter(|item| covers(item, line) && item.hit.is_some());
                let is_shown = holders.any(|item| !has_mark(line) || described(item).contains('«'));
                prop_assert!(is_shown, "{view:?} hides the match on line {line}: {items:?}");
            }
            if *view == Some(View::Plain) {
                let source =
                    |item: &Item| if let Body::Source { text, .. } = &item.body { shown(text) } else { String::new() };
                let marked: Vec<String> = lines.iter().map(|line| shown(&search.query().mark(line, &cancel).unwrap())).collect();
                let joined = |line: &String| line.replace("»«", "");
                prop_assert!(items.iter().map(source).map(|line| joined(&line)).eq(marked.iter().map(joined)));
            }
        }

        let mut from = Spot::start_of(1);
        for (number, &line) in matching.iter().enumerate().chain(matching.first().map(|first| (0, first))) {
            let to = reader.step(path, from, true).unwrap();
            let page = reader.page(path, &around(to, None));
            prop_assert_eq!((to.line, page.position, page.matches), (line, Some(number as u64 + 1), search.total()));
            prop_assert_eq!(reader.step(path, Spot::start_of(line + 1), false).map(|back| back.line), Some(line));
            prop_assert!(trace(&reader.snapshot, path, line, &cancel).is_ok());
            from = Spot::start_of(line + 1);
        }
        prop_assert!(calendar(&reader.snapshot, path, "2026-03-05").is_ok());
        prop_assert!(follow(&reader.snapshot, path, text, text).is_none_or(|target| target.path == path));
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(60))]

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
        check("ch1.md", &text, query)?;
    }
}
