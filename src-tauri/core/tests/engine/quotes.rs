//! Quotes: keeping them, finding their passages again, and taking them away.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use calamine::Reader;
use labsearch_core::index::Snapshot;
use labsearch_core::passage::Unit;
use labsearch_core::quotes::{
    Choice, Mark, QuoteEdit, QuoteFormat, QuoteState, QuoteWording, Quotes, Shelf, Shown, Starred,
};
use labsearch_core::reading::{Item, ItemMaker, Size};
use labsearch_core::report::ExportTarget;
use labsearch_core::store::{Settings, Store, Trouble};
use labsearch_core::workspace::List;
use labsearch_core::{Cancel, Error};
use serde_json::json;
use tempfile::TempDir;

use crate::fixture::{Fixture, TINY};

const CHAPTER: &str = "memory_bench/data/source/norm/ch05_tea.norm.md";
const RAW: &str = "memory_bench/data/source/raw/ch05_tea.md";
const NAMES: &str = "memory_bench/data/claims/compiled/entities.jsonl";
const DIARY: &str = "data/diary/2026-03-04.md";
const SAID: &str = "我最喜欢雨天的茉莉花茶。";

struct Desk {
    lab: Fixture,
    home: TempDir,
    quotes: Quotes,
}

fn wording() -> QuoteWording {
    let names = [("wrong", "错误"), ("gone", "找不到原文"), ("quote", "原话")];
    QuoteWording {
        names: names.map(|(name, word)| (name.into(), word.into())).into(),
        first_list: "我的摘录".into(),
        comma: "，".into(),
        title: "《#》".into(),
        note: "备注：#".into(),
        aside: "（#）".into(),
        ..QuoteWording::default()
    }
}

fn chapter(said: &str) -> String {
    format!(
        "# ch05 雨天\n\n```text\n@scene: room\n@character: xiaoman\n\n[U] 你喜欢喝什么？\n[S] {said}\n[U] 嗯。\n```\n"
    )
}

fn export(day: u8) -> String {
    format!("memory_bench/logs/replay_mem0/export_202603{day:02}_120000.jsonl")
}

fn memories(all: &[(&str, &str)]) -> String {
    let record =
        |(id, data): &(&str, &str)| json!({"id": id, "payload": {"agent_id": "xiaoman", "data": data, "hash": id}});
    all.iter().map(|memory| format!("{}\n", record(memory))).collect()
}

impl Desk {
    fn new(files: &[(&str, &str)]) -> Self {
        let home = TempDir::new().unwrap();
        Self { lab: Fixture::new(files), quotes: Quotes::new(home.path().into()), home }
    }

    fn with<T>(&self, work: impl FnOnce(&Shelf, &Arc<Snapshot>) -> T) -> T {
        let index = self.lab.open(false, 1 << 30, TINY);
        work(&self.quotes.of(index.workspace(), &Settings::default()), &index.snapshot(&Cancel::default()).unwrap())
    }

    /// The last one of the file that has these words.
    fn item(&self, path: &str, words: &str) -> Item {
        self.with(|_, snapshot| {
            let cancel = Cancel::default();
            let text = snapshot.text(path, Unit::Passage, &cancel).unwrap();
            let number = text.get(0..text.len()).unwrap().iter().rposition(|passage| passage.text.contains(words));
            let maker = ItemMaker::unmarked(snapshot, Size::Brief, &cancel);
            maker.items(&text, &[number.unwrap()], |_| false).unwrap().remove(0)
        })
    }

    /// Gives the id of the last quote.
    fn keep(&self, path: &str, words: &str) -> String {
        let starred = Starred { path: path.into(), unit: Unit::Passage, id: self.item(path, words).id };
        self.with(|shelf, snapshot| shelf.keep(snapshot, &starred, &Cancel::default()))
            .unwrap()
            .stars
            .pop()
            .unwrap()
            .quote
    }

    fn edit(&self, edit: QuoteEdit) {
        assert_eq!(self.with(|shelf, _| shelf.edit(edit)).trouble, None);
    }

    fn found(&self, choice: &Choice) -> Vec<Shown> {
        self.with(|shelf, snapshot| {
            shelf.follow(snapshot, &Cancel::default()).unwrap();
            shelf.find(choice, &wording(), &Cancel::default()).unwrap()
        })
    }

    fn texts(&self, query: &str) -> Vec<String> {
        let found = self.found(&Choice { query: query.into(), ..Choice::default() });
        found.iter().map(|quote| quote.text.iter().map(|part| part.text.as_str()).collect()).collect()
    }

    fn seen(&self) -> Vec<(String, usize, QuoteState)> {
        self.found(&Choice::default())
            .into_iter()
            .map(|quote| (quote.place.path, quote.place.line, quote.state))
            .collect()
    }

    fn copied(&self) -> String {
        self.with(|shelf, _| shelf.text(&Choice::default(), &wording(), &Cancel::default())).unwrap()
    }

    fn has_star(&self, path: &str, words: &str) -> bool {
        let item = self.item(path, words);
        self.with(|shelf, _| shelf.stars()).stars.iter().any(|star| {
            star.place.as_ref().is_some_and(|place| place.id == item.id && place.path == path)
                || item.print.as_ref().is_some_and(|print| star.prints.contains(print))
        })
    }

    fn export(&self, format: QuoteFormat) -> PathBuf {
        let path = self.home.path().join("out").with_extension(format.ending());
        let target = ExportTarget::named(&path, &self.lab.workspace()).unwrap();
        self.with(|shelf, _| shelf.export(&Choice::default(), format, &wording(), &target, &Cancel::default()))
            .unwrap();
        path
    }

    fn remove(&self, path: &str) {
        fs::remove_file(self.lab.root.join(path)).unwrap();
    }
}

fn changed(now: &str) -> QuoteState {
    QuoteState::Changed { now: now.into() }
}

#[test]
fn a_quote_is_copied_with_its_speaker_chapter_and_note_and_outlives_its_file() {
    let name = json!({"record_type": "entity", "entity_type": "Agent", "entity_id": "agent:xiaoman", "props": {"name": "小满"}});
    let desk = Desk::new(&[(CHAPTER, &chapter(SAID)), (NAMES, &format!("{name}\n"))]);
    let quote = desk.keep(CHAPTER, SAID);
    assert_eq!(desk.keep(CHAPTER, SAID), quote);
    assert_eq!(desk.copied(), format!("“{SAID}” — 小满，ch05《雨天》"));
    desk.edit(QuoteEdit::Note { quote: quote.clone(), note: "第二章说的是咖啡 ".into() });
    desk.edit(QuoteEdit::Mark { quote, mark: Some(Mark::Wrong) });
    desk.remove(CHAPTER);
    assert_eq!(desk.seen(), [(CHAPTER.into(), 8, QuoteState::Gone)]);
    assert_eq!(desk.copied(), format!("“{SAID}” — 小满，ch05《雨天》（错误，找不到原文）\n备注：第二章说的是咖啡"));
}

#[test]
fn a_quote_follows_its_passage_through_edits_and_moves() {
    let desk = Desk::new(&[(DIARY, &format!("早上下雨。\n{SAID}\n晚上看书。\n"))]);
    desk.keep(DIARY, SAID);
    desk.lab.write(DIARY, format!("# 周三\n\n早上下雨。\n{SAID}\n晚上看书。\n"));
    assert_eq!(desk.seen(), [(DIARY.into(), 4, QuoteState::Same)]);
    desk.lab.write(DIARY, "早上下雨。\n我最喜欢雨天的乌龙茶。\n晚上看书。\n");
    assert_eq!(desk.seen(), [(DIARY.into(), 2, changed("我最喜欢雨天的乌龙茶。"))]);
    desk.lab.write(DIARY, "早上下雨。\n晚上看书。\n");
    assert_eq!(desk.seen(), [(DIARY.into(), 2, QuoteState::Gone)]);
    desk.lab.write("notes/tea.md", format!("- {SAID}\n"));
    assert_eq!(desk.seen(), [("notes/tea.md".into(), 1, QuoteState::Same)]);
    assert_eq!(desk.texts(""), [SAID]);
}

#[test]
fn a_copy_has_the_star_and_does_not_hide_an_edit() {
    let desk = Desk::new(&[(CHAPTER, &chapter(SAID)), (RAW, &format!("{SAID}\n嗯。\n"))]);
    desk.keep(CHAPTER, SAID);
    desk.keep(CHAPTER, "嗯");
    assert_eq!(
        [(RAW, SAID), (CHAPTER, "嗯"), (RAW, "嗯")].map(|(path, words)| desk.has_star(path, words)),
        [true, true, false]
    );
    desk.lab.write(CHAPTER, chapter("我最喜欢晴天的茉莉花茶。"));
    assert_eq!(desk.seen()[0], (CHAPTER.into(), 8, changed("我最喜欢晴天的茉莉花茶。")));
}

#[test]
fn a_neighbour_that_is_alike_is_not_taken_for_a_deleted_passage() {
    let desk = Desk::new(&[
        ("a.md", "星期一去了图书馆。\n星期二去了图书馆。\n星期三去了图书馆。\n"),
        ("b.md", "嗯\n好\n嗯\n"),
    ]);
    desk.keep("a.md", "星期二");
    desk.keep("b.md", "嗯");
    desk.lab.write("a.md", "星期一去了图书馆。\n星期三去了图书馆。\n");
    desk.lab.write("b.md", "嗯\n好\n");
    assert_eq!(desk.seen(), [("a.md".into(), 2, QuoteState::Gone), ("b.md".into(), 3, QuoteState::Gone)]);
}

#[test]
fn a_memory_is_followed_into_the_next_export_by_id_and_then_by_text() {
    let desk = Desk::new(&[(&export(1), &memories(&[("a", "喜欢喝茶"), ("b", "养了猫"), ("c", "怕打雷")]))]);
    for words in ["茶", "猫", "雷"] {
        desk.keep(&export(1), words);
    }
    desk.lab.write(&export(2), memories(&[("x", "养了猫"), ("y", "喜欢喝茶"), ("a", "改喝咖啡了")]));
    assert_eq!(
        desk.seen(),
        [
            (export(2), 3, changed("改喝咖啡了")),
            (export(2), 1, QuoteState::Same),
            (export(1), 3, QuoteState::Forgotten)
        ]
    );
}

#[test]
fn a_probes_hit_shares_its_star_with_the_memory_that_it_begins() {
    let (run, memory) = ("memory_bench/logs/replay_mem0/probe_20260301_110000.jsonl", "她记得那场雨。".repeat(30));
    let hits = [json!({"content": memory.chars().take(160).collect::<String>(), "score": 0.5})];
    let probe =
        json!({"conv_id": "ch9999", "turn_id": 1, "probe_query": "天气？", "hits_count": 1, "hits_preview": hits});
    let desk = Desk::new(&[(&export(1), &memories(&[("a", &memory)])), (run, &format!("{probe}\n"))]);
    desk.keep(run, "那场雨");
    assert_eq!(desk.texts(""), [memory]);
    assert!(desk.has_star(run, "那场雨") && desk.has_star(&export(1), "那场雨") && !desk.has_star(run, "天气"));
}

#[test]
fn lists_are_searched_and_reordered_and_deletions_undone() {
    let desk = Desk::new(&[("a.md", "喝茶\n看書\n跑步\n")]);
    let [tea, book, _] = ["茶", "書", "跑"].map(|words| desk.keep("a.md", words));
    let list = desk.with(|shelf, _| shelf.stars()).in_use.unwrap();
    desk.edit(QuoteEdit::Note { quote: tea.clone(), note: "第一行\n周报".into() });
    assert_eq!(
        [desk.texts("看书"), desk.texts("周报 茶"), desk.texts("周报 跑")],
        [vec!["看書"], vec!["喝茶"], vec![]]
    );
    desk.edit(QuoteEdit::Move { quote: tea, list: list.clone(), before: None });
    for (id, left) in [(book, 2), (list, 0)] {
        desk.edit(QuoteEdit::Delete { id: id.clone() });
        assert_eq!(desk.texts("").len(), left);
        desk.edit(QuoteEdit::Undelete { id });
        assert_eq!(desk.texts(""), ["看書", "跑步", "喝茶"]);
    }
    desk.edit(QuoteEdit::NewList { name: " 周报 ".into() });
    desk.keep("a.md", "跑");
    let lists = desk.with(|shelf, _| shelf.stars()).lists;
    assert_eq!(lists.iter().map(|list| (list.name.as_str(), list.quotes)).collect::<Vec<_>>(), [("", 3), ("周报", 1)]);
}

#[test]
fn a_quote_from_a_private_file_is_hidden_and_never_deleted() {
    let mut desk = Desk::new(&[(DIARY, SAID), ("a.md", "公开的话")]);
    desk.keep(DIARY, SAID);
    desk.keep("a.md", "公开");
    desk.lab.options.rules.set(List::Private, "data/diary/", true);
    desk.remove(DIARY);
    assert_eq!((desk.texts(""), desk.texts("茉莉")), (vec!["公开的话".to_owned()], vec![]));
    let exported = [QuoteFormat::Md, QuoteFormat::Json].map(|format| fs::read_to_string(desk.export(format)).unwrap());
    assert!([desk.copied()].iter().chain(&exported).all(|text| text.contains("公开") && !text.contains("茉莉")));
    let stars = desk.with(|shelf, _| shelf.stars());
    assert_eq!((stars.stars.len(), stars.lists[0].hidden), (1, 1));
    desk.edit(QuoteEdit::Delete { id: stars.lists[0].id.clone() });
    desk.lab.options.rules = Default::default();
    assert_eq!(desk.texts(""), [SAID]);
}

#[test]
fn exports_hold_the_words_as_text() {
    let desk = Desk::new(&[("a.txt", "=1+1 <b> & *星*\n")]);
    let quote = desk.keep("a.txt", "星");
    desk.edit(QuoteEdit::Note { quote, note: "一\u{1}\n- 二".into() });
    assert_eq!(
        fs::read_to_string(desk.export(QuoteFormat::Md)).unwrap(),
        "# 我的摘录\n\n> “=1+1 \\<b\\> \\& \\*星\\*”\n>\n> — a.txt\n\n备注：一\u{1}  \n\\- 二\n"
    );
    let mut workbook = calamine::open_workbook_auto(desk.export(QuoteFormat::Xlsx)).unwrap();
    let sheet = workbook.worksheet_range("我的摘录").unwrap();
    assert_eq!([sheet[(0, 0)].to_string(), sheet[(1, 0)].to_string()], ["原话", "=1+1 <b> & *星*"]);

    desk.lab.write("report.docx", fs::read(desk.export(QuoteFormat::Docx)).unwrap());
    let paragraphs: Vec<String> = desk.with(|_, snapshot| {
        let text = snapshot.text("report.docx", Unit::Passage, &Cancel::default()).unwrap();
        text.get(0..9).unwrap().iter().map(|passage| passage.shown().into()).collect()
    });
    assert_eq!(paragraphs, ["我的摘录", "“=1+1 <b> & *星*”", "— a.txt", "备注：一\n- 二"]);
}

#[test]
fn a_colleague_imports_a_list_once_and_a_bad_file_changes_nothing() {
    let (mine, theirs) = (Desk::new(&[(DIARY, SAID)]), Desk::new(&[("diary/2026-03-04.md", &format!("早。\n{SAID}"))]));
    let quote = mine.keep(DIARY, SAID);
    mine.edit(QuoteEdit::Note { quote: quote.clone(), note: "我的".into() });
    let file = mine.export(QuoteFormat::Json);
    let import =
        |desk: &Desk, file: &PathBuf| desk.with(|shelf, _| shelf.import(file)).map(|done| (done.added, done.known));
    assert_eq!([import(&theirs, &file), import(&theirs, &file)], [Ok((1, 0)), Ok((0, 1))]);
    assert_eq!(theirs.seen(), [("diary/2026-03-04.md".into(), 2, QuoteState::Same)]);
    theirs.edit(QuoteEdit::Note { quote, note: "同事的".into() });
    for _ in 0..2 {
        assert_eq!(import(&mine, &theirs.export(QuoteFormat::Json)), Ok((0, 1)));
        assert_eq!(mine.found(&Choice::default())[0].note, "我的\n同事的");
    }

    let (whole, before) = (fs::read_to_string(&file).unwrap(), theirs.copied());
    let saved_as = |text: &str| {
        fs::write(&file, text).unwrap();
        import(&theirs, &file)
    };
    assert!(matches!(saved_as("[1, 2]"), Err(Error::NotQuotes { .. })));
    assert!(matches!(saved_as(&whole[..80]), Err(Error::QuotesDamaged { .. })));
    assert!(matches!(saved_as(&whole.replace("\"text\"", "\"txet\"")), Err(Error::QuotesDamaged { .. })));
    assert!(matches!(saved_as(&whole.replace("\"version\": 1", "\"version\": 2")), Err(Error::QuotesNewer { .. })));
    assert_eq!(theirs.copied(), before);
    assert_eq!(saved_as(&format!("\u{FEFF}{}", whole.replace('\n', "\r\n"))), Ok((0, 1)));
}

#[test]
fn two_running_copies_and_a_disk_that_refuses_lose_nothing() {
    let mut desk = Desk::new(&[("a.md", "一\n二\n三\n四\n")]);
    let mut other = Quotes::new(desk.home.path().into());
    for words in ["一", "二", "三"] {
        desk.keep("a.md", words);
        std::mem::swap(&mut desk.quotes, &mut other);
    }
    let draft = desk.home.path().join("quotes.draft");
    fs::create_dir(&draft).unwrap();
    desk.keep("a.md", "四");
    assert!(matches!(desk.with(|shelf, _| shelf.stars()).trouble, Some(Trouble::NotSaved { .. })));
    fs::remove_dir(&draft).unwrap();
    assert_eq!(desk.with(|shelf, _| shelf.stars()).trouble, None);
    desk.quotes = other;
    assert_eq!(desk.texts(""), ["一", "二", "三", "四"]);
}

#[test]
fn quotes_stay_with_a_workspace_that_is_renamed() {
    let desk = Desk::new(&[(DIARY, SAID)]);
    let store = Store::new(desk.home.path().into(), None);
    store.open(&desk.lab.root).unwrap();
    desk.keep(DIARY, SAID);
    let renamed = desk.lab.root.with_file_name("实验室");
    fs::rename(&desk.lab.root, &renamed).unwrap();
    let other = Fixture::new(&[("a.md", "别的")]);
    let counts = [&renamed, &other.root].map(|root| {
        let workspace = store.open(root).unwrap();
        desk.quotes.of(&workspace, &store.read().settings).stars().stars.len()
    });
    assert_eq!(counts, [1, 0]);
}
