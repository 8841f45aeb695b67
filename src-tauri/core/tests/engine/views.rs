//! The reader's views of a file.

use labsearch_core::Error;
use labsearch_core::reading::{Block, Body, Item, Link, PageRequest, Prose, Spot, Style, View};
use labsearch_core::workspace::SkipReason;

use crate::fixture::{Fixture, regex};
use crate::reader::{Reader, around, described, texts};

fn reading(path: &str, text: &str, query: &str) -> labsearch_core::reading::Page {
    Reader::new(&Fixture::new(&[(path, text)]), query).top(path)
}

fn prose(item: &Item) -> &Prose {
    let Body::Prose(prose) = &item.body else { panic!("{item:?} is not Markdown") };
    prose
}

#[test]
fn a_file_is_known_by_its_shape_and_always_has_plain_text() {
    let claim = r#"{"record_type":"claim","predicate":"LIKES"}"#;
    for (path, text, view) in [
        ("a.json", r#"[{"role":"user","content":"x"}]"#, View::Chat),
        ("a.jsonl", r#"{"role_type":"ui","content":"x"}"#, View::Chat),
        ("a.md", "# ch01\n[S] 你好\n[U] 你好", View::Chat),
        ("a.jsonl", claim, View::Cards),
        ("a.log", &format!("{claim}\n{claim}"), View::Cards),
        ("a.JSONL", r#"{"id":"1","payload":{"data":"x"}}"#, View::Cards),
        ("a.jsonl", r#"{"x":1}"#, View::Table),
        ("a.tsv", "a\tb", View::Table),
        ("a.json", r#"{"x":1}"#, View::Tree),
        ("a.md", "写法如下\n\n[S] 是角色\n\n就是这样", View::Markdown),
        ("a.py", "x = 1", View::Code),
        ("a.txt", "x", View::Plain),
    ] {
        let page = reading(path, text, "");
        assert_eq!((page.view, page.views.last()), (view, Some(&View::Plain)), "{path}: {text}");
    }
}

#[test]
fn markdown_keeps_its_structure_line_by_line() {
    let text = "# 标题\n\n- 好**焦**虑\n  1. [x] 二\n\n> 引\n\n```\nx *y*\n\n```\n\n| a | b |\n|---|---|\n|  | 焦虑 |\n\n<b>焦虑</b>";
    let page = reading("a.md", text, r"焦\W*虑");
    let filled: Vec<_> = page.items.iter().filter(|item| prose(item).block != Block::Gap).collect();
    let expected = [
        (Block::Heading, "标题"),
        (Block::Text, "•|好«焦»«虑»"),
        (Block::Text, "☑|二"),
        (Block::Text, "引"),
        (Block::Fence, ""),
        (Block::Code, "x *y*"),
        (Block::Code, ""),
        (Block::Fence, ""),
        (Block::HeadRow, "a|b"),
        (Block::HeadRule, ""),
        (Block::Row, "«焦虑»"),
        (Block::Text, "<b>«焦虑»</b>"),
    ];
    let found: Vec<_> = filled.iter().map(|item| (prose(item).block, described(item))).collect();
    assert_eq!(found, expected.map(|(block, text)| (block, text.to_owned())));
    assert_eq!(prose(filled[1]).cells[0][1].styles, [Style::Strong]);
    assert_eq!((prose(filled[2]).indent, prose(filled[3]).quoted, prose(filled[10]).cells.len()), (2, true, 2));
    assert_eq!(page.outline.iter().map(|heading| (heading.line, &*heading.text)).collect::<Vec<_>>(), [(1, "标题")]);
}

#[test]
fn a_link_is_a_page_of_the_workspace_or_only_an_address() {
    let page = reading("a.md", "[[life:夜跑]] [b](b.md#x) [c](javascript:alert(1))", "alert");
    let links: Vec<_> = prose(&page.items[0]).cells[0].iter().filter_map(|run| run.link.clone()).collect();
    let to = |name: &str, heading: &str| Link::Page { name: name.into(), heading: heading.into() };
    assert_eq!(links, [to("life", "夜跑"), to("b.md", "x"), Link::Address { address: "javascript:alert(1)".into() }]);
    assert!(described(&page.items[0]).contains("javascript:«alert»"), "a match in an address is shown");
}

#[test]
fn csv_cells_may_hold_commas_quotes_and_line_ends() {
    let page = reading("a.csv", "名,话\n甲,\"好,\"\"焦虑\"\"\n啊\"\n乙,\"没写完\n丙,\"好\",多\n", "焦虑");
    assert_eq!(page.columns, ["名", "话"]);
    assert_eq!(texts(&page.items), ["名|话", "甲|好,\"«焦虑»\"\n啊", "broken|乙,\"没写完", "丙|好|3=多"]);
    assert_eq!(page.fault, Some(4));
}

#[test]
fn records_of_any_shape_share_their_columns() {
    let page = reading("a.jsonl", "{\"a\":1,\"b\":[\"x\",\"焦虑\"]}\n\n{\"c\":{\"d\":null},\"a\":2}\n", "焦虑");
    assert_eq!(page.columns, ["a", "b", "c"]);
    assert_eq!(texts(&page.items), ["1|x · «焦虑»", "2|d: null"]);
}

#[test]
fn any_branch_of_a_tree_folds_and_tells_of_the_match_in_it() {
    for text in ["\n{\n \"a\": {\n  \"b\": [\"焦虑\"]\n },\n \"c\": 1\n}", r#"{"a":{"b":["焦虑"]},"c":1}"#] {
        let fixture = Fixture::new(&[("a.json", text)]);
        let reader = Reader::new(&fixture, "焦虑");
        let open = reader.top("a.json").items;
        assert_eq!(texts(&open), ["", "a", "b", "1|«焦虑»", "c|1"]);
        for (branch, left) in [(0, 1), (1, 3), (2, 4)] {
            let request = PageRequest { folded: vec![open[branch].at], ..around(Spot::start_of(1), None) };
            let items = reader.page("a.json", &request).items;
            assert_eq!((items.len(), items[branch].hit), (left, open[3].hit), "{text}");
        }
    }
}

#[test]
fn a_half_written_file_shows_what_it_has_and_where_it_broke() {
    let chat = reading("a.json", "[\n{\"role\":\"user\",\"content\":\"一\"},\n{\"role\":\"ai\",\n\"content\":\"二", "");
    assert_eq!(texts(&chat.items), ["一", "broken|{\"role\":\"ai\",", "broken|\"content\":\"二"]);
    let rows = reading("a.jsonl", "{\"a\":1}\n{\"a\":\n{\"a\":3}", "");
    assert_eq!(texts(&rows.items), ["1", "broken|{\"a\":", "3"]);
    let tree = reading("a.json", "{\n\"a\": 1,\n\"b\": oops,\n\"c\": 3}", "");
    assert_eq!(texts(&tree.items), ["", "a|1", "broken|\"b\": oops,", "broken|\"c\": 3}"]);
    assert_eq!([chat.fault, rows.fault, tree.fault], [Some(4), Some(2), Some(3)]);
}

#[test]
fn a_large_file_gives_only_the_items_around_a_place() {
    let text: String = (1..=60_000).map(|n| format!("{{\"n\":{n},\"text\":\"第 {n} 条\"}}\n")).collect();
    for index in Fixture::new(&[("a.jsonl", text + "{\"n\":")]).every_way() {
        let reader = Reader::of(&index, Some(&regex("第 (7|59999) 条")));
        let last = reader.step("a.jsonl", Spot::start_of(1), false).unwrap();
        let page = reader.page("a.jsonl", &around(last, None));
        assert_eq!((last.line, page.position, page.matches, page.fault), (59_999, Some(2), 2, Some(60_001)));
        assert!(page.items.len() < 40 && !page.at_start && page.at_end);
        assert!(texts(&page.items).contains(&"59999|«第 59999 条»".into()));
        assert_eq!(reader.step("a.jsonl", Spot::start_of(60_000), true).map(|spot| spot.line), Some(7));
    }
}

#[test]
fn a_line_of_a_million_characters_comes_in_slices_with_a_stop_at_each_match() {
    let line = format!("{0}焦虑{0}焦虑", "字".repeat(500_000));
    let fixture = Fixture::new(&[("a.md", &line)]);
    let reader = Reader::new(&fixture, "焦虑");
    let second = reader.step("a.md", Spot { line: 1, column: 1_500_001 }, true).unwrap();
    assert_eq!(second, Spot { line: 1, column: 3_000_006 });
    let shown = texts(&reader.page("a.md", &around(second, None)).items).concat();
    assert!(shown.ends_with("«焦虑»") && shown.len() < 100_000);
}

#[test]
fn the_slices_of_a_long_line_add_up_to_it() {
    let line = "a😀字".repeat(15_000);
    let fixture = Fixture::new(&[("a.md", &line)]);
    assert_eq!(texts(&Reader::new(&fixture, "").scroll_through("a.md", View::Markdown)).concat(), line);
}

#[test]
fn code_comes_with_the_text_before_it_for_its_colours() {
    let fixture = Fixture::new(&[("a.py", format!("'''\n{}'''", "words\n".repeat(400)))]);
    let page = Reader::new(&fixture, "").page("a.py", &around(Spot::start_of(300), None));
    let code = page.code.unwrap();
    assert_eq!((&*code.language, code.lead.lines().count() + 1), ("python", page.items[0].at.line));
}

#[test]
fn private_files_and_those_outside_never_reach_the_reader() {
    let fixture = Fixture::new(&[(".env", "KEY=1"), ("config/lab.toml", "KEY=1"), ("../beside.md", "KEY=1")]);
    for index in fixture.every_way() {
        let reader = Reader::of(&index, Some(&regex("KEY")));
        for path in [".env", "config/lab.toml"] {
            let refusal = Error::Skipped { path: path.into(), reason: SkipReason::Private };
            assert_eq!(reader.with(path, Some("KEY"), |_| Ok(())), Err(refusal.clone()));
            assert_eq!(labsearch_core::reading::line_text(&reader.snapshot, path, 1), Err(refusal));
        }
        assert!(matches!(reader.with("../beside.md", None, |_| Ok(())), Err(Error::NotFound { .. })));
    }
}
