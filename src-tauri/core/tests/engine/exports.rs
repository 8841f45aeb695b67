//! Exports, each read back by a reader that shares no code with its writer.

use std::fs;
use std::path::{Path, PathBuf};

use calamine::{Data, Reader, Xlsx, open_workbook};
use labsearch_core::index::Sizes;
use labsearch_core::query::Mode;
use labsearch_core::report::{self, Breakdown, Column, Export, Format, Measure, Overwrite, Question, Table};
use labsearch_core::search::{self, Reach, Search, Sort};
use labsearch_core::{Cancel, Error, Result};
use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::fixture::{Fixture, asking, terms};

const AWKWARD: [&str; 8] = [
    "=SUM(1,2) 焦虑",
    "+焦虑",
    "-焦虑 😀",
    "@焦虑",
    "＝焦虑",
    "他说\"焦虑\", <b>&amp;</b> _x0041_",
    "``` 焦虑 ```` ![](http://example.org/a.png) <script>",
    "焦虑",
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
        let search =
            search::fresh(&index, &asking(terms("焦虑", Mode::Auto)), Reach::Scope, &Cancel::default()).unwrap();
        Self { fixture, search, out: TempDir::new().unwrap() }
    }

    fn awkward() -> Self {
        let (notes, said) = (AWKWARD.join("\n"), "前\n[U] 焦虑\n后".to_owned());
        Self::new(&[("=a`b/2026-03-04.md", notes), ("said.md", said), (".env", "KEY=焦虑secret".into())])
    }

    fn try_to(&self, target: &Path, context_lines: usize) -> Result<u64> {
        report::export(&self.search, target, Sort::Path, context_lines, |_| (), &Cancel::default())
    }

    fn to(&self, name: &str, context_lines: usize) -> PathBuf {
        let target = self.out.path().join(name);
        assert_eq!(self.try_to(&target, context_lines), Ok(self.search.total()));
        target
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
    let [matches, skipped] = &sheets(&Exporting::awkward().to("out.XLSX", 1))[..] else { panic!("two sheets") };
    assert_eq!(matches[0], ["path", "line", "date", "speaker", "text", "context"]);
    assert_eq!(matches[1..9].iter().map(|row| row[4].clone()).collect::<Vec<_>>(), AWKWARD);
    assert!(matches!(matches[1][2], Data::DateTime(date) if date.as_f64() == 46085.0));
    assert_eq!(
        matches[9].iter().map(Data::to_string).collect::<Vec<_>>(),
        ["said.md", "2", "", "user", "[U] 焦虑", "前\n[U] 焦虑\n后"]
    );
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
        let target = exporting.out.path().join(name);
        let exported = Export::default().write(
            &exporting.search,
            &target,
            Overwrite::Outside(exporting.search.snapshot().workspace()),
            |_| (),
            &Cancel::default(),
        );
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
fn a_workbook_shows_what_a_record_says_unless_the_match_lies_elsewhere_in_it() {
    let records = [
        r#"{"content": "好\"焦虑\""}"#,
        r#"{"payload": {"data": "她焦虑"}}"#,
        r#"{"content": "好", "tags": ["焦虑"]}"#,
    ];
    let files = [
        ("a.json", "[{\n  \"content\": \"焦虑\\n了\",\n  \"role\": \"user\"\n}]".into()),
        ("b.jsonl", records.join("\n")),
    ];
    let rows = sheets(&Exporting::new(&files).to("out.xlsx", 0)).remove(0);
    assert_eq!(
        rows[1..].iter().map(|row| row[4].clone()).collect::<Vec<_>>(),
        ["焦虑\n了", "好\"焦虑\"", "她焦虑", records[2]]
    );
    assert_eq!(rows[2][5], records[0]);
}

#[test]
fn no_csv_cell_begins_a_formula() {
    let records = records(&Exporting::awkward().to("out.csv", 1));
    let guarded = AWKWARD.iter().enumerate().map(|(at, line)| if at < 5 { format!("'{line}") } else { (*line).into() });
    assert!(records[1..9].iter().map(|record| record[4].clone()).eq(guarded));
    assert_eq!(records[1][..3], ["'=a`b/2026-03-04.md", "1", "2026-03-04"]);
    assert_eq!(records[9], ["said.md", "2", "", "user", "[U] 焦虑", "前\n[U] 焦虑\n后"]);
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
    assert_eq!(codes, ["焦虑", ".env", "=a`b/2026-03-04.md", "said.md"]);
}

#[test]
fn json_has_the_request_every_match_and_no_private_text() {
    let text = fs::read_to_string(Exporting::awkward().to("out.json", 1)).unwrap();
    let read: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((&read["request"]["terms"]["query"], &read["total_matches"]), (&json!("焦虑"), &json!(9)));
    assert_eq!(read["skipped"], json!([{"path": ".env", "reason": "private"}]));
    let last = json!({"path": "said.md", "line": 2, "date": null, "speaker": "user", "text": "[U] 焦虑", "context": "前\n[U] 焦虑\n后"});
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
    let own = exporting.fixture.root.join("=a`b/../said.md");
    assert!(matches!(exporting.try_to(&own, 0), Err(Error::WorkspaceFile { .. })));
    assert!(matches!(report::write_file(&own, Overwrite::Never, b"new"), Err(Error::AlreadyExists { .. })));
    assert_eq!(fs::read_to_string(&own).unwrap(), "前\n[U] 焦虑\n后");

    fs::write(exporting.out.path().join("said.md"), "earlier").unwrap();
    assert!(fs::read_to_string(exporting.to("said.md", 0)).unwrap().starts_with("# "));

    let (workspace, excluded) = (exporting.fixture.workspace(), exporting.fixture.root.join("build/a.md"));
    exporting.fixture.write("build/a.md", "old");
    let refused = report::write_file(&excluded, Overwrite::Outside(&workspace), b"new");
    assert!(matches!(refused, Err(Error::WorkspaceFile { .. })));
    assert_eq!(fs::read_to_string(&excluded).unwrap(), "old");
}

#[test]
fn a_table_has_the_numbers_of_its_analysis() {
    let (exporting, cancel) = (Exporting::new(&[("a.md", "[U] 焦虑焦虑啊\n焦虑")]), Cancel::default());
    let request = exporting.search.request().clone();
    let question = Question { request, by: Breakdown::Speaker, measure: Measure::Rate, ..Question::default() };
    let analysis = question.answer(exporting.search.snapshot(), &cancel).unwrap();
    let column = |heading: &str, measure| Column { heading: heading.into(), term: 0, measure };
    let table = Table {
        heading: "说话人".into(),
        columns: vec![column("=行", Measure::Lines), column("每万字", Measure::Rate)],
        characters: "字数".into(),
        rest: "无".into(),
        names: [("user".into(), "用户".into())].into(),
    };
    let [csv, xlsx] = [Format::Csv, Format::Xlsx].map(|format| {
        let target = exporting.out.path().join("table").with_extension(format.ending());
        table.write(&analysis, &target, Overwrite::Never, &cancel).map(|()| target).unwrap()
    });
    assert_eq!(
        records(&csv),
        [["说话人", "'=行", "每万字", "字数"], ["用户", "1", "2500", "8"], ["无", "1", "5000", "2"]]
    );
    assert_eq!(
        sheets(&xlsx)[0][1],
        [Data::String("用户".into()), Data::Float(1.0), Data::Float(2500.0), Data::Float(8.0)]
    );
}

#[test]
fn a_suggested_name_holds_no_folder_or_forbidden_character() {
    assert_eq!(report::suggested_name(r"../\b焦虑\b|a:*?", "csv"), "Lab Search b焦虑 b a.csv");
    assert_eq!(report::suggested_name("***", "md"), "Lab Search.md");
    assert!(report::suggested_name(&"𠮷".repeat(500), "xlsx").len() < 255);
}
