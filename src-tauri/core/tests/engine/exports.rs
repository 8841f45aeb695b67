//! Exports, each read back by a reader that shares no code with its writer.

use std::fs;
use std::path::{Path, PathBuf};

use calamine::{Data, Reader, Xlsx, open_workbook};
use labsearch_core::index::Sizes;
use labsearch_core::report::{
    self, Cell, Export, ExportTarget, FiguresColumn, FiguresTable, Interval, Measure, Note, Question, Table,
    TableColumn,
};
use labsearch_core::search::{self, Reach, Search, SearchRequest, Sort};
use labsearch_core::{Cancel, Error, Result};
use pulldown_cmark::{Event, Options, Parser, Tag};
use regex::Regex;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::counts::{run, text};
use crate::fixture::Fixture;

const AWKWARD: [&str; 8] = [
    "=SUM(1,2) 焦虑",
    "+焦虑",
    "-焦虑 😀",
    "@焦虑",
    "＝焦虑",
    "他说\"焦虑\", <b>&amp;</b> _x0041_ \u{1}",
    "``` 焦虑 ```` ![](http://example.org/a.png) <script>",
    "焦虑",
];
const CHAT: &str = r#"[{"role": "assistant", "name": "小满", "content": "前"},
{"role": "user", "name": "阿青", "content": "好\"焦虑\"\n啊"}, {"role": "assistant", "content": "后"}]"#;
const SAID: [&str; 9] = [
    "said.json",
    "2",
    "",
    "user",
    "好\"焦虑\"\n啊",
    "小满: 前\n阿青: 好\"焦虑\"\n啊\ncharacter: 后",
    "阿青",
    "message",
    "",
];
const ENDINGS: [&str; 4] = ["xlsx", "csv", "md", "json"];

struct Exporting {
    fixture: Fixture,
    search: Search,
    out: TempDir,
}

impl Exporting {
    fn new<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Self {
        let fixture = Fixture::new(files);
        let index = fixture.open(false, 1 << 30, Sizes::default());
        let search = search::fresh(&index, &text("焦虑"), Reach::Scope, &Cancel::default()).unwrap();
        Self { fixture, search, out: TempDir::new().unwrap() }
    }

    fn awkward() -> Self {
        let (notes, said) = (AWKWARD.join("\n"), CHAT.to_owned());
        Self::new(&[("=a`b/2026-03-04.txt", notes), ("said.json", said), (".env", "KEY=焦虑secret".into())])
    }

    fn try_to(&self, target: &Path, context_lines: usize) -> Result<u64> {
        report::export(&self.search, target, Sort::Path, context_lines, |_| (), &Cancel::default())
    }

    fn to(&self, name: &str, context_lines: usize) -> PathBuf {
        let target = self.out.path().join(name);
        assert_eq!(self.try_to(&target, context_lines), Ok(self.search.total()));
        target
    }

    fn target(&self, name: &str) -> ExportTarget {
        ExportTarget::named(&self.out.path().join(name), self.search.snapshot().workspace()).unwrap()
    }

    fn files_left(&self) -> usize {
        fs::read_dir(&self.out).unwrap().count()
    }
}

fn sheets(path: &Path) -> Vec<Vec<Vec<Data>>> {
    let mut book: Xlsx<_> = open_workbook(path).unwrap();
    for name in book.sheet_names() {
        assert!(book.worksheet_formula(&name).unwrap().is_empty());
    }
    book.worksheets().iter().map(|(_, cells)| cells.rows().map(<[Data]>::to_vec).collect()).collect()
}

/// RFC 4180, after the byte-order mark that tells Excel it is UTF-8.
fn records(path: &Path) -> Vec<Vec<String>> {
    let (text, mut records) = (fs::read_to_string(path).unwrap(), vec![Vec::new()]);
    let cell = Regex::new(r#"(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)"#).unwrap();
    for (_, [content, end]) in cell.captures_iter(text.strip_prefix('\u{FEFF}').unwrap()).map(|found| found.extract()) {
        records.last_mut().unwrap().push(content.replace("\"\"", "\""));
        records.extend((end != ",").then(Vec::new));
    }
    assert_eq!(records.pop(), Some(Vec::new()));
    records
}

#[test]
fn a_workbook_has_every_match_as_text_and_names_what_was_skipped() {
    let [matches, search, skipped] = &sheets(&Exporting::awkward().to("out.XLSX", 1))[..] else {
        panic!("three sheets")
    };
    assert_eq!(matches[0], ["path", "line", "date", "speaker", "text", "context", "name", "kind", "location"]);
    assert_eq!(search[1], ["query: 焦虑"]);
    assert_eq!(matches[1..9].iter().map(|row| row[4].clone()).collect::<Vec<_>>(), AWKWARD);
    assert!(matches!(matches[1][2], Data::DateTime(date) if date.as_f64() == 46085.0));
    assert_eq!(matches[9].iter().map(Data::to_string).collect::<Vec<_>>(), SAID);
    assert_eq!(skipped[1], [".env"]);
}

#[test]
fn a_line_too_long_for_a_cell_goes_on_in_the_next_rows() {
    // The first cell ends in the middle of a match, and the second before a character of two units.
    let line = format!("{}焦虑{}", "😀".repeat(16_383), "𠮷".repeat(20_000)) + "焦虑";
    let exporting = Exporting::new(&[("long.txt", &line)]);
    let rows = sheets(&exporting.to("out.xlsx", 0)).remove(0);
    assert_eq!(
        rows[1..].iter().map(|row| row[1].to_string()).collect::<Vec<_>>(),
        ["1", "1 (continued)", "1 (continued)"]
    );
    for column in [4, 5] {
        assert!(rows[1..].iter().map(|row| row[column].to_string()).collect::<String>() == line);
    }
    for (name, beyond_excel) in [("out.xlsx", true), ("out.csv", true), ("out.json", false)] {
        let exported = Export::default().write(&exporting.search, &exporting.target(name), |_| (), &Cancel::default());
        assert_eq!(exported.unwrap().beyond_excel, beyond_excel);
    }
}

#[test]
fn a_line_with_a_great_many_matches_or_escapes_stays_whole_in_one_cell() {
    let lines = ["好焦虑".repeat(5000), "&<".repeat(10_000) + "焦虑"];
    let rows = sheets(&Exporting::new(&[("a.txt", lines.join("\n"))]).to("out.xlsx", 0)).remove(0);
    assert!(rows[1..].iter().map(|row| row[4].to_string()).eq(lines));
}

#[test]
fn a_memory_is_exported_as_its_words_without_its_unrelated_neighbours() {
    let memory = |id: u32, data: &str| json!({"id": id.to_string(), "payload": {"data": data}}).to_string();
    let exporting = Exporting::new(&[("export.jsonl", [memory(1, "别的"), memory(2, "她很焦虑")].join("\n"))]);
    assert_eq!(records(&exporting.to("out.csv", 2))[1][4..8], ["她很焦虑", "她很焦虑", "", "memory"]);
}

#[test]
fn a_companion_is_exported_under_the_name_that_her_entity_gives() {
    let entity = json!({"entity_id": "agent:xiaoman", "entity_type": "Agent", "props": {"display": "小满"}});
    let exporting = Exporting::new(&[
        ("chat_history/xiaoman/a.json", json!([{"role": "ai", "content": "别焦虑"}]).to_string()),
        ("memory_bench/data/claims/compiled/entities.jsonl", entity.to_string()),
    ]);
    assert_eq!(records(&exporting.to("out.csv", 1))[1][3..7], ["character", "别焦虑", "小满: 别焦虑", "小满"]);
}

#[test]
fn highlights_stay_on_their_words_past_invisible_characters() {
    let exporting = Exporting::new(&[("a.txt", "  ❤\u{FE0F}好焦\u{200B}虑啊，焦虑")]);
    let mut archive = zip::ZipArchive::new(fs::File::open(exporting.to("out.xlsx", 0)).unwrap()).unwrap();
    let sheet = std::io::read_to_string(archive.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap();
    let bold = Regex::new("<b/>.*?<t [^>]*>([^<]*)").unwrap();
    assert_eq!(bold.captures_iter(&sheet).map(|run| run[1].to_owned()).collect::<Vec<_>>(), ["焦\u{200B}虑", "焦虑"]);
}

#[test]
fn every_format_records_the_filters_and_holds_the_neighbouring_messages() {
    let mut exporting = Exporting::awkward();
    let request = SearchRequest { speaker: Some("阿青".into()), ..exporting.search.request().clone() };
    exporting.search = Search::run(exporting.search.snapshot(), &request, Reach::Scope, &Cancel::default()).unwrap();
    assert_eq!(sheets(&exporting.to("out.xlsx", 1))[1][2], ["speaker: 阿青"]);
    assert_eq!(records(&exporting.to("out.csv", 1))[1][9], "query: 焦虑\nspeaker: 阿青");
    let [document, json] = ["out.md", "out.json"].map(|name| fs::read_to_string(exporting.to(name, 1)).unwrap());
    assert!(document.contains("- `speaker: 阿青`") && json.contains(r#""speaker":"阿青""#));
    assert!(document.contains("  小满: 前\n> 阿青: 好\"焦虑\"\n> 啊\n  character: 后\n"), "{document}");
}

#[test]
fn any_headed_rows_are_written_in_every_format() {
    let exporting = Exporting::awkward();
    let notes = vec![Note { heading: "from".into(), lines: vec!["a test".into()] }];
    let columns = vec![TableColumn::new("words", 20.0), TableColumn::new("change", 8.0)];
    let table = Table { title: "Findings".into(), columns, notes, ..Table::default() };
    let [xlsx, csv, md, json] = ENDINGS.map(|ending| {
        let target = exporting.target(&format!("rows.{ending}"));
        let rows = |out: &mut report::TableWriter| {
            AWKWARD.iter().try_for_each(|words| out.add(&[Cell::Text(words), Cell::Number(-2.0)]))
        };
        assert_eq!(table.write(&target, &Cancel::default(), rows).unwrap().rows, 8);
        target.path().to_owned()
    });
    assert_eq!(sheets(&xlsx)[0][1], [Data::String(AWKWARD[0].into()), Data::Float(-2.0)]);
    assert_eq!(records(&csv)[1..3], [["'=SUM(1,2) 焦虑", "-2", "a test"], ["'+焦虑", "-2", ""]]);
    let read: Value = serde_json::from_slice(&fs::read(json).unwrap()).unwrap();
    assert_eq!(
        (&read["rows"][5], &read["notes"]),
        (&json!({"words": AWKWARD[5], "change": -2}), &json!({"from": ["a test"]}))
    );
    let document = fs::read_to_string(md).unwrap();
    let texts =
        Parser::new_ext(&document, Options::all() - Options::ENABLE_SMART_PUNCTUATION).map(|event| match event {
            Event::Text(text) => text.to_string(),
            _ => "\n".into(),
        });
    let texts: String = texts.collect();
    assert!(AWKWARD.iter().all(|words| texts.lines().any(|line| line.trim_end() == *words)), "{texts}");
}

#[test]
fn no_csv_cell_begins_a_formula() {
    let records = records(&Exporting::awkward().to("out.csv", 1));
    let guarded = AWKWARD.iter().enumerate().map(|(at, line)| if at < 5 { format!("'{line}") } else { (*line).into() });
    assert!(records[1..9].iter().map(|record| record[4].clone()).eq(guarded));
    assert_eq!(records[1][..3], ["'=a`b/2026-03-04.txt", "1", "2026-03-04"]);
    assert_eq!(records[9][..9], SAID);
}

#[test]
fn workspace_text_stays_text_in_markdown() {
    let document = fs::read_to_string(Exporting::awkward().to("out.md", 0)).unwrap();
    let (mut texts, mut codes) = (String::new(), Vec::new());
    for event in Parser::new(&document) {
        match event {
            Event::Text(text) => texts += &text,
            Event::Code(code) => codes.push(code.to_string()),
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. } | Tag::Link { .. }) => {
                panic!("{event:?}")
            }
            _ => {}
        }
    }
    assert!(AWKWARD.iter().all(|line| texts.contains(&format!("> {line}\n"))), "{texts}");
    assert_eq!(codes, ["焦虑", "query: 焦虑", ".env", "=a`b/2026-03-04.txt", "said.json"]);
}

#[test]
fn json_has_the_request_every_match_and_no_private_text() {
    let text = fs::read_to_string(Exporting::awkward().to("out.json", 1)).unwrap();
    let read: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((&read["request"]["terms"]["query"], &read["total_matches"]), (&json!("焦虑"), &json!(9)));
    assert_eq!(read["skipped"], json!([{"path": ".env", "reason": "private"}]));
    let last = json!({
        "path": "said.json", "line": 2, "date": null, "speaker": "user", "text": SAID[4], "context": SAID[5],
        "name": "阿青", "kind": "message", "location": null,
    });
    assert_eq!(read["matches"][8], last);
    assert!(!text.contains("secret"));
}

#[test]
fn no_matches_make_a_valid_file_in_every_format() {
    let exporting = Exporting::new(&[("a.md", "开心")]);
    assert_eq!(sheets(&exporting.to("out.xlsx", 0))[0].len(), 1);
    assert_eq!(records(&exporting.to("out.csv", 0)).len(), 1);
    let read: Value = serde_json::from_slice(&fs::read(exporting.to("out.json", 0)).unwrap()).unwrap();
    assert_eq!(read["matches"], json!([]));
}

#[test]
fn an_export_goes_past_the_first_page_in_the_order_asked_and_tells_its_progress() {
    let exporting = Exporting::new(&[("2026-01-01.md", "焦虑\n".repeat(2500)), ("2026-02-01.md", "焦虑".into())]);
    let (target, mut told) = (exporting.out.path().join("out.csv"), Vec::new());
    report::export(&exporting.search, &target, Sort::Newest, 0, |written| told.push(written), &Cancel::default())
        .unwrap();
    let records = records(&target);
    assert_eq!((records.len(), &*records[1][0], &*records[2501][1]), (2502, "2026-02-01.md", "2500"));
    assert_eq!(told, [1024, 2048, 2501]);
}

#[test]
fn an_export_that_is_stopped_while_writing_or_saving_leaves_the_earlier_file_whole() {
    let exporting = Exporting::new(&[("a.md", "焦虑\n".repeat(1500))]);
    for (ending, stop_at) in ENDINGS.into_iter().flat_map(|ending| [(ending, 1024), (ending, 1500)]) {
        let (target, cancel) = (exporting.out.path().join("out").with_extension(ending), Cancel::default());
        fs::write(&target, "earlier").unwrap();
        let stop = |written| {
            if written == stop_at {
                cancel.cancel();
            }
        };
        assert_eq!(report::export(&exporting.search, &target, Sort::Path, 2, stop, &cancel), Err(Error::Cancelled));
        assert_eq!((fs::read_to_string(&target).unwrap().as_str(), exporting.files_left()), ("earlier", 1));
        fs::remove_file(target).unwrap();
    }
}

#[test]
fn a_target_that_cannot_be_written_is_an_error_that_leaves_nothing() {
    let exporting = Exporting::awkward();
    let to = |name: &str| exporting.try_to(&exporting.out.path().join(name), 0);
    assert!(matches!(to("out.txt"), Err(Error::UnknownFormat { .. })));
    assert!(matches!(to("missing/out.csv"), Err(Error::CannotWrite { .. })));
    assert_eq!(exporting.files_left(), 0);
    fs::create_dir(exporting.out.path().join("folder.csv")).unwrap();
    assert!(matches!(to("folder.csv"), Err(Error::AlreadyExists { .. })));

    let locked = exporting.out.path().join("locked.csv");
    fs::write(&locked, "earlier").unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    assert!(matches!(to("locked.csv"), Err(Error::CannotWrite { .. })));
    assert_eq!(fs::read_to_string(locked).unwrap(), "earlier");
}

#[test]
fn no_file_in_the_workspace_is_replaced() {
    let exporting = Exporting::awkward();
    let own = exporting.fixture.root.join("=a`b/../said.json");
    assert!(matches!(exporting.try_to(&own, 0), Err(Error::WorkspaceFile { .. })));
    let picked = ExportTarget::picked(&own, "json", &exporting.fixture.workspace());
    assert!(matches!(picked, Err(Error::WorkspaceFile { .. })));
    assert_eq!(fs::read_to_string(&own).unwrap(), CHAT);

    fs::write(exporting.out.path().join("said.md"), "earlier").unwrap();
    assert!(fs::read_to_string(exporting.to("said.md", 0)).unwrap().starts_with("# "));

    exporting.fixture.write("build/a.md", "old");
    assert!(matches!(
        exporting.try_to(&exporting.fixture.root.join("build/a.md"), 0),
        Err(Error::WorkspaceFile { .. })
    ));
}

#[test]
fn an_export_in_the_workspace_has_a_name_that_later_searches_skip_or_is_refused() {
    let exporting = Exporting::awkward();
    let Exporting { fixture, search, .. } = &exporting;
    let refused = exporting.try_to(&fixture.root.join("结果.csv"), 0);
    assert!(matches!(refused, Err(Error::ExportWouldBeSearched { name, .. }) if name == "Lab Search 结果.csv"));
    for ending in ENDINGS {
        let target = ExportTarget::picked(&fixture.root.join("结果"), ending, &fixture.workspace()).unwrap();
        assert_eq!(target.name(), format!("Lab Search 结果.{ending}"));
        Export::default().write(search, &target, |_| (), &Cancel::default()).unwrap();
    }
    assert_eq!(exporting.try_to(&fixture.root.join("Lab Search.md"), 0), Ok(9));
    assert_eq!(run(&fixture.every_way()[0], search.request()).total(), 9);
}

#[test]
fn a_table_has_the_numbers_of_its_analysis_with_readable_weeks_and_digits() {
    let files = [("2026-03-04.md", "焦虑焦虑啊\n好的".into()), ("a.md", format!("焦虑{}", "字".repeat(29_998)))];
    let (exporting, cancel) = (Exporting::new(&files), Cancel::default());
    let request = exporting.search.request().clone();
    let question = Question { request, interval: Some(Interval::Week), measure: Measure::Rate, ..Question::default() };
    let analysis = question.answer(exporting.search.snapshot(), &cancel).unwrap();
    let column = |heading: &str, measure| FiguresColumn { heading: heading.into(), term: 0, measure };
    let table = FiguresTable {
        heading: "周".into(),
        columns: vec![column("=条", Measure::Lines), column("每万字", Measure::Rate)],
        characters: "字数".into(),
        rest: "无".into(),
        search: "条件".into(),
        about: vec!["焦虑".into()],
        ..FiguresTable::default()
    };
    let [csv, xlsx] = ["table.csv", "table.xlsx"].map(|name| exporting.target(name));
    [&csv, &xlsx].into_iter().for_each(|target| table.write(&analysis, target, &cancel).unwrap());
    let week = ["2026-03-02 – 2026-03-08", "1", "2857.1", "7", "焦虑"];
    assert_eq!(records(csv.path()), [["周", "'=条", "每万字", "字数", "条件"], week, ["无", "1", "0.33", "30000", ""]]);
    assert_eq!(sheets(xlsx.path())[0][1][1..], [1.0, 2857.1, 7.0].map(Data::Float));
}

#[test]
fn a_suggested_name_holds_no_folder_or_forbidden_character() {
    assert_eq!(report::suggested_name(r"../\b焦虑\b|a:*?", "csv"), "Lab Search b焦虑 b a.csv");
    assert_eq!(report::suggested_name("***", "md"), "Lab Search.md");
    assert!(report::suggested_name(&"𠮷".repeat(500), "xlsx").len() < 255);
}
