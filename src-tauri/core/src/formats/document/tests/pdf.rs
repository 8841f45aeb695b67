use super::*;
use crate::formats::document::parse;
use crate::passage::Location;

const PICTURE: &str = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q ";

/// A page for each list of instructions. It has no table of its objects, which readers then make themselves.
fn pdf(pages: &[String]) -> String {
    let chinese = "<</Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Subtype/CIDFontType0\
                   /CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>";
    let fonts = format!("<</Font<</Han{chinese}/Latin<</Subtype/Type1/BaseFont/Courier>>>>>>");
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 3 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 595 842]/Resources{fonts}>>", pages.len()),
    ];
    for page in pages {
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2));
        objects.push(format!("<</Length {}>>\nstream\n{page}\nendstream", page.len()));
    }
    let body: String = objects.iter().zip(1..).map(|(object, id)| format!("{id} 0 obj\n{object}\nendobj\n")).collect();
    format!("%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n")
}

/// Lines of size 10, one under another from this place.
fn lines(x: f32, y: f32, lines: &[&str]) -> String {
    let show = |line: &&str| match line.is_ascii() {
        true => format!("/Latin 10 Tf ({line}) Tj T* "),
        false => {
            format!("/Han 10 Tf <{}> Tj T* ", String::from_iter(line.encode_utf16().map(|unit| format!("{unit:04X}"))))
        }
    };
    format!("BT 14 TL {x} {y} Td {} ET ", String::from_iter(lines.iter().map(show)))
}

fn read(pages: &[String]) -> Vec<String> {
    texts(&passages("a.pdf", pdf(pages)))
}

#[test]
fn wrapped_lines_are_joined_and_paragraphs_are_not() {
    let page = lines(
        72.0,
        700.0,
        &["她回到宿舍以后还是觉得非常焦", "虑，只好出门。", "夜色", "第二天一早她就去图书馆还书了。"],
    );
    assert_eq!(read(&[page]), ["她回到宿舍以后还是觉得非常焦虑，只好出门。", "夜色", "第二天一早她就去图书馆还书了。"]);
    let page = lines(
        72.0,
        700.0,
        &[
            "A well-known agent keeps informa-",
            "tion about its user, and the well-",
            "known ones keep it for a rather",
            "long time.",
        ],
    );
    let whole =
        "A well-known agent keeps information about its user, and the well-known ones keep it for a rather long time.";
    assert_eq!(read(&[page]), [whole]);
}

#[test]
fn a_sentence_runs_on_over_columns_and_pages_and_past_their_margins() {
    let full = "一二三四五六七八九十百千";
    let margins = |number: &str| lines(72.0, 800.0, &["内部草稿"]) + &lines(290.0, 40.0, &[number]);
    let first = lines(72.0, 700.0, &[full; 5]) + &lines(300.0, 700.0, &[full; 5]) + &margins("1");
    let second = margins("2") + &lines(72.0, 700.0, &["到此为止。", "另起一段。"]);
    let found = passages("a.pdf", pdf(&[first, second]));
    assert_eq!(texts(&found), [&(full.repeat(10) + "到此为止。"), "内部草稿", "1", "另起一段。", "2"]);
    assert_eq!(found[3].detail().location(), Some(&Location::Page(2)));
}

#[test]
fn the_cells_of_a_row_are_one_passage_and_each_is_whole() {
    let row = |y: f32, name: &str, fear: &[&str]| lines(72.0, y, &[name]) + &lines(150.0, y, fear);
    let page = row(700.0, "小满", &["最怕夜里打", "雷。"]) + &row(660.0, "小林", &["怕黑。"]);
    assert_eq!(read(&[page]), ["小满 | 最怕夜里打雷。", "小林 | 怕黑。"]);
}

#[test]
fn marks_from_a_second_font_fall_into_the_gaps_left_for_them() {
    let page = [(72.0, "他说"), (102.0, "好"), (92.0, "“"), (112.0, "”")].map(|(x, text)| lines(x, 700.0, &[text]));
    assert_eq!(read(&[page.concat()]), ["他说“好”"]);
}

#[test]
fn a_typed_space_stays_and_spread_characters_get_none() {
    assert_eq!(read(&[lines(72.0, 700.0, &["第十八章 雨夜"])]), ["第十八章 雨夜"]);
    assert_eq!(read(&["3 Tc ".to_owned() + &lines(72.0, 700.0, &["两端对齐的一行"])]), ["两端对齐的一行"]);
}

/// One line of size 10. Each text is followed by a gap, in units of that size.
fn spaced(y: f32, texts: &[(&str, f32)]) -> String {
    let mut x = 72.0;
    let mut show = |&(text, gap): &(&str, f32)| {
        let left = x;
        x += 10.0 * gap + text.chars().count() as f32 * if text.is_ascii() { 6.0 } else { 10.0 };
        lines(left, y, &[text])
    };
    texts.iter().map(&mut show).collect()
}

#[test]
fn a_gap_between_chinese_characters_is_a_space_only_if_tex_left_it() {
    let from_tex = |page: String| {
        let file =
            pdf(&[page]).replace("trailer\n<<", "9 0 obj\n<</Producer(xdvipdfmx)>>\nendobj\ntrailer\n<</Info 9 0 R");
        texts(&passages("a.pdf", file))
    };
    let typed = spaced(700.0, &[("请先读完", 0.25), ("使用说明再动手", 0.0)]);
    assert_eq!(from_tex(typed.clone()), ["请先读完 使用说明再动手"]);
    assert_eq!(read(&[typed]), ["请先读完使用说明再动手"]);
    let uneven = spaced(700.0, &[("请先", 0.1), ("读", 0.3), ("完", 0.05), ("说明", 0.0)]);
    assert_eq!(from_tex(uneven), ["请先读完说明"]);
    let marks = spaced(700.0, &[("见", 0.3), ("“", 0.0), ("x", 0.0), ("”", 0.3), ("中", 0.3), ("。", 0.0)]);
    assert_eq!(read(&[marks]), ["见“x”中。"]);
}

#[test]
fn a_line_that_was_stretched_to_its_margin_is_no_table() {
    let line = spaced(700.0, &[("（", 9.0), ("shell", 4.5), (" ", 4.5), ("中", 4.5), ("的", 0.0)]);
    assert_eq!(read(&[line]), ["（shell 中的"]);
    let line = spaced(700.0, &[("It", 0.6), ("is", 0.6), ("a", 0.6), ("bug.", 2.7), ("The", 0.6), ("rest", 0.0)]);
    assert_eq!(read(&[line]), ["It is a bug. The rest"]);
}

#[test]
fn a_wrap_inside_brackets_an_address_or_capitals_leaves_no_trace() {
    let page = lines(72.0, 700.0, &["她回到宿舍以后还是觉得非常焦", "虑（", "三月的日记", "）。"]);
    assert_eq!(read(&[page]), ["她回到宿舍以后还是觉得非常焦虑（三月的日记）。"]);
    let page = lines(72.0, 700.0, &["See https://example.org/find?", "Q=1, WHERE ALL OF IT IS DIS-", "CLAIMED."]);
    assert_eq!(read(&[page]), ["See https://example.org/find?Q=1, WHERE ALL OF IT IS DISCLAIMED."]);
}

#[test]
fn an_accent_that_is_drawn_over_a_letter_is_part_of_it() {
    let page = r"BT /Latin 10 Tf 72 700 Td [(M\310) 600 (uller)] TJ ET".to_owned();
    assert_eq!(read(&[page]), ["Müller"]);
}

#[test]
fn overprinted_and_turned_text_reads_once_and_in_order() {
    assert_eq!(read(&[lines(72.0, 700.0, &["天天向上"]) + &lines(72.3, 700.0, &["天天向上"])]), ["天天向上"]);
    let turned = "0 1 -1 0 595 0 cm ".to_owned() + &lines(72.0, 500.0, &["她回到宿舍以后还是觉得非常焦", "虑。"]);
    assert_eq!(read(&[turned]), ["她回到宿舍以后还是觉得非常焦虑。"]);
}

#[test]
fn only_a_password_to_open_keeps_a_file_from_being_read() {
    let whole = ["陪伴与记忆", "受访者说，临近截止日期的时候最容易感到焦虑，也最想找人说话。"];
    assert_eq!(texts(&passages("a.pdf", saved("paper.pdf"))), whole);
    assert_eq!(texts(&passages("a.pdf", saved("no-copying.pdf"))), whole);
    assert_eq!(reason("a.pdf", saved("locked.pdf")), SkipReason::Password);
}

#[test]
fn pages_that_cannot_be_read_are_never_passed_over_in_silence() {
    let (text, stamped) = (lines(72.0, 700.0, &["正文"]), PICTURE.to_owned() + &lines(72.0, 20.0, &["扫描件"]));
    let shortfall = |file: String| parse(file.into_bytes()).unwrap().shortfall;
    assert_eq!(reason("a.pdf", pdf(&[PICTURE.into()])), SkipReason::Scan);
    assert_eq!(reason("a.pdf", "%PDF-1.4\n\0\0"), SkipReason::Damaged);
    assert_eq!(shortfall(pdf(&[text.clone(), String::new()])), None);
    assert_eq!(shortfall(pdf(&[text.clone(), stamped])), Some(SkipReason::PartlyScanned));
    assert_eq!(shortfall(pdf(&[text.clone(), text.replace("/Han", "/Gone")])), Some(SkipReason::PartlyScanned));
    assert_eq!(shortfall(pdf(&[text.clone(), text]).replace("6 0 obj", "9 0 obj")), Some(SkipReason::PartlyDamaged));
}
