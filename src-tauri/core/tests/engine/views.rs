//! The reader's views of a file, and its place in them.

use labsearch_core::passage::{Block, Speaker, Unit};
use labsearch_core::reading::{
    Body, Column, ItemMaker, Link, Listed, Look, Page, PageRequest, Reading, Size, Sorting, View, outline, passage_text,
};
use labsearch_core::workspace::SkipReason;
use labsearch_core::{Cancel, Error};
use serde_json::json;

use crate::fixture::Fixture;
use crate::reader::{Reader, anchor_of, at, described, reading, searching, texts};

const CHAT: &str =
    "[\n{\n\"role\": \"user\",\n\"content\": \"焦虑\"\n},\n{\n\"role\": \"ai\",\n\"content\": \"别**焦虑**\"\n}\n]";
const ENTITIES: &str = "memory_bench/data/claims/compiled/entities.jsonl";

fn page_of(path: &str, text: &str, query: &str) -> Page {
    Reader::new(&Fixture::new(&[(path, text)]), query).top(path)
}

fn marked_lines(page: &Page) -> Vec<usize> {
    page.items.iter().filter(|listed| listed.item.is_match).map(|listed| listed.item.line).collect()
}

#[test]
fn a_file_is_known_by_its_passages_and_always_has_plain_text() {
    let claim = r#"{"record_type":"claim","claim_id":"c","predicate":"LIKES"}"#;
    for (path, text, view) in [
        ("a.json", r#"[{"role":"user","content":"x"}]"#, View::Chat),
        ("a.json", r#"[{"id":"1","conversations":[{"from":"human","value":"x"}]}]"#, View::Chat),
        ("a.jsonl", r#"{"role_type":"ui","content":"x"}"#, View::Chat),
        ("a.norm.md", "# ch01\n[S] 你好\n[U] 你好", View::Chat),
        ("a.csv", "发送人,内容\n甲,你好", View::Chat),
        ("a.jsonl", claim, View::Cards),
        ("a.log", &format!("{claim}\n{claim}"), View::Cards),
        ("a.JSONL", r#"{"id":"1","payload":{"data":"x"}}"#, View::Cards),
        ("a.tsv", "a\tb", View::Table),
        ("a.json", r#"{"x":1}"#, View::Tree),
        ("a.md", "写法如下\n\n[S] 是角色\n\n就是这样", View::Prose),
        ("a.py", "x = 1", View::Code),
        ("a.txt", "x", View::Plain),
    ] {
        let page = page_of(path, text, "");
        assert_eq!((page.view, page.views.last()), (view, Some(&View::Plain)), "{path}: {text}");
    }
}

#[test]
fn markdown_has_its_structure_and_styles_under_its_marks() {
    let fixture = Fixture::new(&[("a.md", "# 标题\n\n- 好**焦**虑\n\n| a | b |\n|---|---|\n|  | 焦虑 |")]);
    let reader = Reader::new(&fixture, "焦虑");
    let page = reader.top("a.md");
    assert_eq!(texts(&page.items)[..3], ["标题", "•|好«焦»«虑»", "a|b"]);
    let Body::Prose { cells, .. } = &page.items[1].item.body else { panic!() };
    assert_eq!(cells[0][1].looks, [Look::Strong]);
    let Body::Prose { block: Block::Row, cells, .. } = &page.items.last().unwrap().item.body else { panic!() };
    assert_eq!(cells.iter().map(Vec::len).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(outline(&reader.snapshot, "a.md", &Cancel::default()).unwrap()[0].text, "标题");
}

#[test]
fn a_mark_that_is_drawn_stays_text_while_it_holds_the_match() {
    assert_eq!(texts(&page_of("a.norm.md", "[PROBE][U] 你好", "").items), ["PROBE|你好"]);
    assert_eq!(texts(&page_of("a.norm.md", "[PROBE][U] 你好", "[PROBE]").items), ["«[PROBE]»[U] 你好"]);
    assert_eq!(texts(&page_of("a.md", "- [ ] 买菜", "- [ ]").items), ["«- [ ]» 买菜"]);
}

#[test]
fn only_links_and_pictures_within_the_workspace_can_be_opened() {
    let text = "[[life:夜跑]] [b](b.md#x) [c](javascript:alert(1)) ![d](d.png) ![e](https://example.com/e.png) ![f](//example.com/f.png)";
    let page = page_of("a.md", text, "");
    let Body::Prose { cells, pictures, .. } = &page.items[0].item.body else { panic!() };
    let links: Vec<_> = cells[0].iter().filter_map(|part| part.link.clone()).collect();
    let expected =
        [Link::Wiki("life:夜跑".into()), Link::Page("b.md#x".into()), Link::Address("javascript:alert(1)".into())];
    assert_eq!((links, &pictures[..]), (expected.to_vec(), &["d.png".to_owned()][..]));
}

#[test]
fn a_chat_has_what_was_said_with_her_name_her_emotion_and_what_she_recalled() {
    let envelope = json!({ "v": 1, "user_text": "晚饭吃什么？", "memory_context": { "full": "她喜欢咖喱" } });
    let chat = json!([
        { "role": "human", "content": format!("__upb_v1:{envelope}"), "timestamp": "2026-03-04T20:15:00" },
        { "role": "ai", "content": "[开心]**咖喱**吧" },
    ]);
    let entity = json!({ "entity_id": "agent:qinghe", "entity_type": "Agent", "props": { "display": "青禾" } });
    let path = "chat_history/qinghe/a.json";
    let fixture = Fixture::new(&[(path, chat.to_string()), (ENTITIES, entity.to_string())]);
    let reader = Reader::new(&fixture, "咖喱");
    let page = reader.top(path);
    assert_eq!(texts(&page.items), ["20:15|晚饭吃什么？", "Recalled|她喜欢咖喱", "青禾|开心|«咖喱»吧"]);
    let copied = passage_text(&reader.snapshot, path, Unit::Passage, &page.items[2].item.id, &Cancel::default());
    assert_eq!(copied.unwrap(), "咖喱吧");
}

#[test]
fn a_card_says_whose_it_is_and_keeps_its_ids_apart() {
    let records = [
        json!({ "entity_id": "agent:qinghe", "entity_type": "Agent", "props": { "display": "青禾" } }),
        json!({ "id": "p1", "payload": { "data": "爱喝茶", "agent_id": "qinghe", "owner_type": "Agent" } }),
        json!({ "claim_id": "c1", "predicate": "FAVORITE_WORK", "rank": 1, "evidence": [{ "text": "最爱它" }],
            "subject": { "entity_id": "agent:qinghe" }, "object": { "entity_id": "work:呼兰河传" } }),
    ];
    let page = page_of(ENTITIES, &records.map(|record| record.to_string()).join("\n"), "");
    let (Body::Card(memory), Body::Card(claim)) = (&page.items[1].item.body, &page.items[2].item.body) else {
        panic!()
    };
    assert_eq!((memory.owner, memory.companion.as_deref()), (Some(Speaker::Character), Some("青禾")));
    assert_eq!(memory.ids, [("id".to_owned(), "p1".to_owned())]);
    assert_eq!((claim.rank, &*described(&page.items[2].item)), (Some(1), "青禾|FAVORITE_WORK|呼兰河传|最爱它"));
}

#[test]
fn marks_and_steps_work_whatever_the_units_of_the_search_and_the_view() {
    let fixture = Fixture::new(&[("a.json", CHAT)]);
    for (unit, view) in Unit::ALL.into_iter().flat_map(|unit| [(unit, View::Chat), (unit, View::Plain)]) {
        let (reader, reading) =
            (Reader::asking(&fixture, Some(searching("焦虑", unit))), reading("a.json", Some(view)));
        let first = reader.step(&reading, None, true);
        let second = reader.step(&reading, first.as_ref(), true);
        let page = reader.page(&reading, &at(second.clone()));
        assert_eq!((marked_lines(&page), page.matches, page.position), (vec![4, 8], 2, Some(2)), "{unit:?} {view:?}");
        assert_eq!(page.items[page.focus.unwrap().1].item.line, 8);
        assert_eq!(reader.step(&reading, second.as_ref(), true), first);
    }
    assert_eq!(Reader::asking(&fixture, Some(searching("role", Unit::Line))).top("a.json").view, View::Plain);
}

#[test]
fn the_place_outlasts_edits_elsewhere_and_falls_back_to_its_line() {
    let fixture = Fixture::new(&[("a.md", "一\n\n焦虑\n\n三")]);
    let place = anchor_of(&Reader::new(&fixture, "").top("a.md").items[1].item, Unit::Passage);
    for (text, line) in [("焦虑的事\n\n一\n\n焦虑\n\n三", Some(5)), ("一\n\n很焦虑\n\n三", Some(3)), ("", None)]
    {
        fixture.write("a.md", text);
        let page = Reader::new(&fixture, "焦虑").page(&reading("a.md", None), &at(Some(place.clone())));
        assert_eq!(page.focus.map(|(found, _)| found.line), line, "{text}");
    }
}

#[test]
fn a_column_sorts_the_whole_file_under_its_head() {
    let rows: String = (0..1000).map(|n| format!("{},{}\n", ["张", "安", "李"][n % 3], (n * 7) % 1000)).collect();
    let fixture = Fixture::new(&[("a.csv", format!("姓,分\n王,\n{rows}"))]);
    let reader = Reader::new(&fixture, "^安.*99[0-9]$");
    let sorted =
        |column, descending| Reading { sorting: Some(Sorting { column, descending }), ..reading("a.csv", None) };
    let by_score = sorted(Column::Cell(1), true);
    let scores = |page: Page| texts(&page.items).iter().map(|row| row.replace(['«', '»'], "")).collect::<Vec<_>>();
    assert_eq!(scores(reader.page(&by_score, &at(None)))[..3], ["姓|分", "李|999", "张|998"]);
    let end = reader.page(&by_score, &PageRequest { row: Some(usize::MAX), ..at(None) });
    assert_eq!(end.head.as_ref().map(described).as_deref(), Some("姓|分"));
    assert!(scores(end).ends_with(&["张|0".into(), "王".into()]));
    assert_eq!(scores(reader.page(&sorted(Column::Cell(0), false), &at(None)))[1], "安|7");
    let first = reader.step(&by_score, None, true);
    assert_eq!(reader.page(&by_score, &at(first)).position, Some(1));
}

#[test]
fn a_probes_hits_stay_with_it_when_its_table_is_sorted() {
    let probe = |query, hits: usize| json!({ "probe_query": query, "hits_count": hits, "hits_preview": [{ "content": hits.to_string() }] });
    let fixture = Fixture::new(&[("a.jsonl", format!("{}\n{}", probe("甲", 10), probe("乙", 9)))]);
    let reader = Reader::new(&fixture, "");
    let sorting = Some(Sorting { column: Column::Hits, descending: false });
    let page = reader.page(&Reading { sorting, ..reading("a.jsonl", None) }, &at(None));
    assert_eq!(
        (page.columns[0], texts(&page.items)),
        (Column::Text, ["乙", "Hit|9", "甲", "Hit|10"].map(String::from).into())
    );
}

#[test]
fn a_half_written_file_shows_what_it_has_and_where_it_broke() {
    let chat = page_of("a.json", "[\n{\"role\":\"user\",\"content\":\"一\"},\n{\"role\":\"ai\",\"content\":\"二", "");
    assert_eq!(texts(&chat.items), ["一", "broken|{\"role\":\"ai\",\"content\":\"二"]);
    assert_eq!(chat.fault, Some(3));
}

#[test]
fn a_large_file_gives_only_the_items_around_a_place() {
    let text: String = (1..=20_000)
        .map(|n| if n % 5 == 0 { 0 } else { n })
        .map(|n| format!("{{\"role\":\"user\",\"content\":\"第 {n} 条\"}}\n"))
        .collect();
    for index in Fixture::new(&[("a.jsonl", text + "{\"n\":")]).every_way() {
        let (reader, reading) =
            (Reader::of(&index, Some(&searching("第 (?:7|19999) 条", Unit::Passage))), reading("a.jsonl", None));
        let last = reader.step(&reading, None, false);
        let page = reader.page(&reading, &at(last.clone()));
        assert_eq!((page.position, page.matches, page.fault), (Some(2), 2, Some(20_001)));
        assert!(page.items.len() < 20 && page.start + page.items.len() == page.rows);
        assert!(texts(&page.items).contains(&"«第 19999 条»".into()));
        let numbers: Vec<usize> = page.items.iter().map(|listed| listed.item.number).collect();
        let ids = reader.snapshot.text("a.jsonl", Unit::Passage, &Cancel::default()).unwrap().ids(&numbers).unwrap();
        assert!(page.items.iter().map(|listed| &listed.item.id).eq(&ids));
        assert_eq!(reader.step(&reading, last.as_ref(), true).map(|anchor| anchor.line), Some(7));
    }
}

#[test]
fn a_huge_passage_comes_in_stretches_that_add_up_to_it_and_reach_each_match() {
    let line = format!("{0}焦虑甲{0}焦虑乙", "a😀字".repeat(15_000));
    let fixture = Fixture::new(&[("a.md", &line)]);
    let (reader, reading) = (Reader::new(&fixture, "焦虑"), reading("a.md", None));
    let Listed { item, .. } = reader.top("a.md").items.remove(0);
    let read = |from, to_match| {
        reader.with(&reading, |file| file.read_on(&anchor_of(&item, Unit::Passage), from, to_match)).unwrap().unwrap()
    };
    assert!(described(&item).contains("«焦虑»甲") && described(&item).len() < 100_000);
    assert!(described(&read(item.cut.unwrap().end, true)).ends_with("«焦虑»乙"));
    let (mut whole, mut from) = (String::new(), 0);
    while from < line.len() {
        let stretch = read(from, false);
        whole += &described(&stretch).replace(['…', '«', '»'], "");
        from = stretch.cut.unwrap().end;
    }
    assert!(whole == line);
}

#[test]
fn a_brief_item_is_cut_around_its_first_match() {
    let fixture = Fixture::new(&[("a.txt", format!("  {0}焦虑{0}", "字".repeat(500)))]);
    let reader = Reader::new(&fixture, "焦虑");
    let (cancel, query) = (Cancel::default(), reader.search.as_ref().unwrap().query());
    let (spans, text) =
        (|text: &str| query.spans(text, &cancel), reader.snapshot.text("a.txt", Unit::Passage, &cancel));
    let items = ItemMaker::new(&reader.snapshot, Size::Brief, &spans, &cancel).items(&text.unwrap(), &[0], |_| true);
    assert_eq!(described(&items.unwrap()[0]), format!("…{}«焦虑»{}…", "字".repeat(40), "字".repeat(158)));
}

#[test]
fn code_comes_with_the_text_before_it_for_its_colours() {
    let fixture = Fixture::new(&[("a.py", format!("'''\n{}'''", "words\n".repeat(400)))]);
    let page = Reader::new(&fixture, "").page(&reading("a.py", None), &PageRequest { row: Some(250), ..at(None) });
    let code = page.code.unwrap();
    assert_eq!((&*code.language, code.lead.lines().count() + 1), ("python", page.items[0].item.line));
}

#[test]
fn private_files_and_those_outside_never_reach_the_reader() {
    let fixture = Fixture::new(&[(".env", "KEY=1"), ("config/lab.toml", "KEY=1"), ("../beside.md", "KEY=1")]);
    for index in fixture.every_way() {
        let reader = Reader::of(&index, Some(&searching("KEY", Unit::Line)));
        for path in [".env", "config/lab.toml"] {
            let refusal = Error::Skipped { path: path.into(), reason: SkipReason::Private };
            assert_eq!(reader.with(&reading(path, Some(View::Plain)), |_| Ok(())), Err(refusal.clone()));
            assert_eq!(outline(&reader.snapshot, path, &Cancel::default()), Err(refusal));
        }
        assert!(matches!(reader.with(&reading("../beside.md", None), |_| Ok(())), Err(Error::NotFound { .. })));
    }
}
