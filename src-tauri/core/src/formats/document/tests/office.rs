use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Note, Workbook};

use super::*;
use crate::passage::{Block, Detail, Kind, Location, Prose};

const NAMESPACES: &str = r#"xmlns="urn:main" xmlns:r="urn:relations""#;

/// Each part is its name and what is inside its root. The first is the main one.
fn package(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let main = relation("officeDocument", parts[0].0);
    for (name, inside) in parts.iter().chain(&[("_rels/.rels", main.as_str())]) {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        let root = if name.ends_with(".rels") { "Relationships" } else { "root" };
        write!(archive, "<{root} {NAMESPACES}>{inside}</{root}>").unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn relation(kind: &str, target: &str) -> String {
    format!(r#"<Relationship Id="{target}" Type="urn:types/relationships/{kind}" Target="{target}"/>"#)
}

fn run(text: &str) -> String {
    format!("<r><t>{text}</t></r>")
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", run(text))
}

fn prose(passage: &Passage) -> Prose {
    let Detail::Prose(prose) = passage.detail() else { panic!("{passage:?} is no prose") };
    prose
}

#[test]
fn word_reads_as_it_does_with_its_changes_accepted() {
    let boxed = format!("<txbxContent>{}</txbxContent>", paragraph("框里的话"));
    let body = format!(
        "<p>{}<r><rPr><b/></rPr><t>虑</t></r><del><r><delText>咖喱</delText></r></del><moveFrom>{}</moveFrom>\
         <r><instrText>PAGE</instrText><AlternateContent><Choice>{boxed}</Choice><Fallback>{boxed}</Fallback>\
         </AlternateContent></r><ins>{}</ins></p>\
         <p><pPr><rPr><del/></rPr></pPr>{}</p><p><ruby><rt>{}</rt><rubyBase>{}</rubyBase></ruby><r><br/></r>{}</p><p/>",
        run("她有点焦"),
        run("搬走的"),
        run("。"),
        run("想吃"),
        run("dùn"),
        run("炖菜"),
        run("A &amp; B"),
    );
    let found = passages("a.docx", package(&[("word/document.xml", &body)]));
    assert_eq!(texts(&found), ["她有点焦虑。", "框里的话", "想吃炖菜\nA & B"]);
    assert_eq!(&found[0].text[prose(&found[0]).styles[0].range.clone()], "虑");
}

#[test]
fn word_has_headings_tables_notes_and_margins() {
    let body = format!(
        r#"<p><pPr><pStyle val="章"/></pPr>{}</p><p>{}<r><footnoteReference id="2"/></r></p>
           <tbl><tr><tc>{}</tc><tc><p/></tc><tc>{}<p><r><commentReference id="2"/></r></p></tc></tr></tbl>"#,
        run("雨夜"),
        run("正文"),
        paragraph("小满"),
        paragraph("怕打雷"),
    );
    let kinds = ["styles", "numbering", "footnotes", "comments", "header", "footer"];
    let relations = kinds.map(|kind| relation(kind, &format!("{kind}.xml"))).concat();
    let styles = r#"<style styleId="1"><name val="heading 2"/></style>
        <style styleId="章"><basedOn val="1"/><pPr><numPr><numId val="7"/></numPr></pPr></style>"#;
    let lists = r#"<abstractNum abstractNumId="0"><lvl><start val="18"/><numFmt val="chineseCounting"/>
        <lvlText val="第%1章"/></lvl></abstractNum><num numId="7"><abstractNumId val="0"/></num>"#;
    let file = package(&[
        ("word/document.xml", &body),
        ("word/_rels/document.xml.rels", &relations),
        ("word/styles.xml", styles),
        ("word/numbering.xml", lists),
        ("word/footnotes.xml", &format!(r#"<footnote id="2">{}</footnote>"#, paragraph("脚注"))),
        ("word/comments.xml", &format!(r#"<comment id="2">{}</comment>"#, paragraph("批注"))),
        ("word/header.xml", &paragraph("页眉")),
        ("word/Footer.xml", &paragraph("页脚")),
    ]);
    let found = passages("a.docx", file);
    assert_eq!(texts(&found), ["页眉", "雨夜", "正文", "脚注", "小满 | 怕打雷", "批注", "页脚"]);
    let (proses, blocks): (Vec<_>, Vec<_>) = found.iter().map(|passage| (prose(passage), prose(passage).block)).unzip();
    assert_eq!(
        blocks,
        [Block::Margin, Block::Heading, Block::Text, Block::Note, Block::Row, Block::Note, Block::Margin]
    );
    assert_eq!((proses[1].level, proses[1].bullet.as_deref()), (2, Some("第十八章")));
    assert_eq!((proses[4].cells.len(), &proses[4].location), (3, &Some(Location::Heading("雨夜".into()))));
}

#[test]
fn slides_come_in_the_order_of_the_show_with_their_notes() {
    let shape = |place: &str, text: &str| {
        format!(r#"<sp><nvSpPr><nvPr><ph type="{place}"/></nvPr></nvSpPr><txBody>{}</txBody></sp>"#, paragraph(text))
    };
    let file = package(&[
        ("ppt/presentation.xml", r#"<sldId id="256" r:id="slides/b.xml"/><sldId id="257" r:id="slides/a.xml"/>"#),
        ("ppt/_rels/presentation.xml.rels", &(relation("slide", "slides/a.xml") + &relation("slide", "slides/b.xml"))),
        ("ppt/slides/a.xml", &shape("body", "结论")),
        ("ppt/slides/b.xml", &(shape("title", "开场") + &shape("sldNum", "1"))),
        ("ppt/slides/_rels/b.xml.rels", &relation("notesSlide", "../notes.xml")),
        ("ppt/notes.xml", &shape("body", "慢点讲")),
    ]);
    let found = passages("a.pptx", file);
    assert_eq!(texts(&found), ["开场", "慢点讲", "结论"]);
    let places: Vec<_> = found.iter().map(prose).map(|prose| (prose.block, prose.location.unwrap())).collect();
    let slide = Location::Slide;
    assert_eq!(places, [(Block::Heading, slide(1)), (Block::Note, slide(1)), (Block::Text, slide(2))]);
}

#[test]
fn a_sheet_of_messages_is_a_chat_however_it_is_laid_out() {
    let (mut book, plain, dated) = (Workbook::new(), Format::new(), Format::new().set_num_format("yyyy年m月d日 h:mm"));
    let sheet = book.add_worksheet().set_name("三月").unwrap();
    sheet.merge_range(0, 1, 0, 3, "聊天记录", &plain).unwrap().write_row(2, 1, ["时间", "发送人", "内容"]).unwrap();
    for (row, time) in [(3, "2026-03-04 12:10"), (4, "2026-03-05")] {
        sheet.write_with_format(row, 1, ExcelDateTime::parse_from_str(time).unwrap(), &dated).unwrap();
    }
    sheet.merge_range(3, 2, 4, 2, "小林", &plain).unwrap().write(3, 3, "喝茶吗").unwrap();
    sheet.write(4, 3, Formula::new(r#"="绿"&"茶""#).set_result("绿茶")).unwrap();
    sheet.insert_note(4, 3, &Note::new("待核对").add_author_prefix(false)).unwrap();
    let found = passages("a.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(texts(&found), ["聊天记录", "时间 | 发送人 | 内容", "喝茶吗", "绿茶", "待核对"]);
    for (message, day, row) in [(&found[2], "2026-03-04", 4), (&found[3], "2026-03-05", 5)] {
        assert_eq!((message.facts.kind, message.facts.name()), (Kind::Message, Some("小林")));
        assert_eq!(message.facts.date.unwrap().to_string(), day);
        assert_eq!(message.detail().location(), Some(&Location::Sheet { name: "三月".into(), row }));
    }
    assert_eq!(found[2].minute, Some(12 * 60 + 10));
}

#[test]
fn cells_read_as_excel_shows_them_and_a_far_one_costs_nothing() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, [0.1 + 0.2, 13_800_138_000.0]).unwrap().write(0, 2, true).unwrap();
    sheet.write_with_format(0, 3, 0.5, &Format::new().set_num_format("h:mm")).unwrap();
    sheet.write(1_048_575, 16_383, "角落").unwrap();
    // Under the ending of the old format, too.
    assert_eq!(texts(&passages("a.xls", book.save_to_buffer().unwrap())), ["0.3 | 13800138000 | TRUE | 12:00", "角落"]);
}

/// The rows of a workbook with one sheet. Its style 1 is a date, and 2 is `General` in Chinese.
fn sheet(settings: &str, modules: &str, strings: &str, rows: &str) -> Vec<Passage<'static>> {
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="176" formatCode="G/通用格式"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="31"/><xf numFmtId="176"/></cellXfs></styleSheet>"#;
    let book = format!(r#"<workbook>{settings}<sheets><sheet name="a" r:id="a.xml"/>{modules}</sheets></workbook>"#);
    let file = package(&[
        ("xl/workbook.xml", &book),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "a.xml")),
        ("xl/styles.xml", styles),
        ("xl/sharedStrings.xml", &format!("<sst>{strings}</sst>")),
        ("xl/a.xml", &format!(r#"<worksheet><dimension ref="A1"/><sheetData>{rows}</sheetData></worksheet>"#)),
    ]);
    passages("a.xlsx", file)
}

fn inline(text: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
}

#[test]
fn a_cell_reads_the_same_however_it_was_written() {
    let strings = r#"<si/><si><r><t>焦</t></r><r><t>虑</t></r><rPh sb="0" eb="1"><t>jiāo</t></rPh></si>"#;
    let module = r#"<sheet name="Module1" state="veryHidden" r:id=""/>"#;
    for (cell, text) in [
        (r#"<c t="s"><v>1</v></c>"#, "焦虑"),
        (r#"<c s="1"><v>46084.99999999</v></c>"#, "2026-03-04"),
        (r#"<c s="1"><v>1772597400</v></c>"#, "1772597400"),
        (r#"<c s="2"><v>85</v></c>"#, "85"),
        (r#"<c t="d"><v>2026-03-04T12:09:59.99999979045242400</v></c>"#, "2026-03-04 12:10"),
        (r#"<c t="d"><v>2026-03-04</v></c>"#, "2026-03-04"),
        (r#"<c t="d"><v>12:10:00.000</v></c>"#, "12:10"),
    ] {
        for modules in ["", module] {
            assert_eq!(texts(&sheet("", modules, strings, &format!(r#"<row r="9">{cell}</row>"#))), [text]);
        }
    }
}

#[test]
fn a_row_is_dated_by_its_own_workbooks_calendar() {
    let times = [r#"<c s="1"><v>44623.5</v></c>"#, "<c><v>44623.5</v></c>", &inline("04/03/2026 12:00")];
    let rows = [&inline("时间"), times[0], times[1], times[2], &inline("15/03/2026")];
    let rows = rows.map(|time| format!("<row>{time}{}</row>", inline("茶"))).concat();
    for row in &sheet(r#"<workbookPr date1904="1"/>"#, "", "", &rows)[1..4] {
        assert_eq!(row.time(), "2026-03-04T12:00".parse().ok(), "{row:?}");
    }
}

#[test]
fn what_libreoffice_saves_is_read() {
    let draft = texts(&passages("a.docx", saved("draft.docx")));
    assert_eq!(draft[..2], ["第十八章 雨夜", "雨下了一整夜。她有点焦虑，论文的第三节还没有写完。"]);
    assert_eq!(draft[2..], ["人物", "名字 | 害怕的事", "小满 | 打雷", "小林 | 停电", "先烧一壶水", "再关好窗"]);
    let chat = passages("a.xls", saved("chat.xls"));
    assert_eq!(texts(&chat), ["聊天记录", "时间 | 发送人 | 内容", "今天还焦虑吗", "喝茶吗"]);
    assert_eq!((chat[3].facts.name(), chat[3].time()), (Some("小林"), "2026-03-05T09:00".parse().ok()));
}

#[test]
fn what_cannot_be_read_is_named_by_its_cause() {
    let compound = |stream: &str| {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream(stream).unwrap().write_all(b"?").unwrap();
        file.into_inner().into_inner()
    };
    let word = package(&[("word/document.xml", &paragraph("茶"))]);
    assert_eq!(reason("a.docx", compound("EncryptedPackage")), SkipReason::Password);
    assert_eq!(reason("a.doc", compound("WordDocument")), SkipReason::OldFormat);
    assert_eq!(reason("a.ppt", compound("PowerPoint Document")), SkipReason::OldFormat);
    assert_eq!(reason("a.xls", "<html><table><tr><td>茶"), SkipReason::OldFormat);
    assert_eq!(reason("a.xls", compound("Workbook")), SkipReason::Damaged);
    assert_eq!(reason("a.docx", &word[..100]), SkipReason::Damaged);
    assert_eq!(reason("a.docx", package(&[("word/document.xml", "<p>")])), SkipReason::Damaged);
    assert_eq!(reason("a.docx", package(&[("word/document.xml", "<p/>"), ("word/media/a.png", "")])), SkipReason::Scan);
    assert_eq!(texts(&passages("a.doc", &word)), ["茶"]);
    assert!(passages("新建文档.docx", "").is_empty());

    let mut bomb = word;
    let size = memchr::memmem::find(&bomb, b"PK\x01\x02").unwrap() + 24;
    bomb[size..size + 4].copy_from_slice(&(3u32 << 30).to_le_bytes());
    assert_eq!(reason("a.docx", bomb), SkipReason::OverLimit);
}
