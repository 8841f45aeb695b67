use super::{read, read_for_test, summaries, texts};
use crate::formats::markdown::without_marks;
use crate::passage::{Block, Detail, Passage, Prose, Style};

fn prose(passage: &Passage) -> Prose {
    if let Detail::Prose(prose) = passage.detail() { prose } else { Prose::default() }
}

#[test]
fn a_line_loses_its_inline_marks_and_so_does_a_pasted_one() {
    for (written, reads) in [
        ("**心情：**很好，读了**《三体》**之后", "心情：很好，读了《三体》之后"),
        ("## 去了[北京](x.md)站", "## 去了北京站"),
        ("> - [x] R&amp;D 的 `a_*b*<br>` ~~旧~~", "> - [x] R&D 的 a_*b*<br> 旧"),
        ("12. 见[[people:小林]]和![猫](cat.png)", "12. 见people:小林和猫"),
        ("一<br>二<BR />三", "一\n二\n三"),
        ("*斜*和\\*星\\*", "斜和*星*"),
    ] {
        assert_eq!(texts("a.md", written), [reads]);
        assert_eq!(without_marks(written), reads);
    }
}

#[test]
fn what_only_looks_like_marks_stays() {
    let lines = [
        "早上好 ~加油~ 哦~",
        "(*^▽^*)好(*´∀｀*)",
        "(^_^)好(^_^)(>_<)(>_<)",
        "3*4=12，5*6=30",
        "<think>嗯</think> a_b_c",
        "- [ ] 买菜",
        "[S] 好 [笑]",
        "　　空两格",
    ];
    for line in lines {
        assert_eq!(texts("a.md", line), [line]);
    }
}

#[test]
fn the_right_words_are_styled() {
    let passages = read("a.md", "**心情：**很好，**非常\n开心**[去](a_1.md)\n");
    let styled = |passage: &Passage| {
        prose(passage)
            .styles
            .into_iter()
            .map(|styled| (passage.text[styled.range].to_string(), styled.style))
            .collect::<Vec<_>>()
    };
    assert_eq!(styled(&passages[0]), [("心情：".into(), Style::Strong), ("非常".into(), Style::Strong)]);
    assert_eq!(styled(&passages[1]), [("开心".into(), Style::Strong), ("去".into(), Style::Link("a_1.md".into()))]);
}

#[test]
fn each_line_has_its_block() {
    let page = "# 题\n文[^注]\n---\n- 一\n  续\n  1. 二\n  2. 三\n\n> 引\n\n```py\n**码**\n```\n<!-- 注 -->\n\n| a | **b** |\n|---|---|\n| c |  | 多 |\n\n[^注]: 脚*注*\n\n[^闲]: 没用到\n\n[链]: 地址\n";
    let drawn = |passage: &Passage| {
        let Prose { block, lead, indent, bullet, cells, quoted, .. } = prose(passage);
        let cells: String = cells.into_iter().map(|cell| format!("<{}>", &passage.text[cell])).collect();
        let words = if cells.is_empty() { &passage.text[lead..] } else { &cells };
        format!(
            "{} {block:?}{}{} {}{words}",
            passage.line,
            "+".repeat(indent.into()),
            if quoted { ">" } else { "" },
            bullet.unwrap_or_default()
        )
    };
    let expected = "1 Heading 题|2 Text 文[^注]|3 Rule ---|4 Text+ •一|5 Text+ 续|6 Text++ 1.二|7 Text++ 2.三|9 Text> 引|11 Fence ```py|\
        12 Code **码**|13 Fence ```|14 Html <!-- 注 -->|16 HeadRow <a><b>|17 HeadRule |---|---||18 Row <c><><多>|20 Note [^注]: 脚注|\
        22 Note [^闲]: 没用到|24 Text [链]: 地址";
    assert_eq!(read("a.md", page).iter().map(drawn).collect::<Vec<_>>().join("|"), expected);
}

#[test]
fn front_matter_gives_a_date_and_a_rule_opens_none() {
    assert_eq!(summaries("2026-01-01.md", "---\ntitle: a\ndate: \"2026-03-05\"\n---\n茶")[4], "text 2026-03-05 | 茶");
    let ruled = read("a.md", "---\n**今天**：很好\n---\n");
    assert_eq!((prose(&ruled[0]).block, &*ruled[1].text), (Block::Rule, "今天：很好"));
}

#[test]
fn code_stays_code_across_the_sections_of_a_long_file() {
    let line = format!("**{}**\n", "茶".repeat(300));
    let passages = read_for_test("a.md", format!("```\n{}```\n**酒**\n", line.repeat(700)), 4096).unwrap();
    assert!(
        passages[1..=700].iter().all(|passage| passage.text == line.trim_end() && prose(passage).block == Block::Code)
    );
    assert_eq!((passages.len(), &*passages[702].text, passages[702].line), (703, "酒", 703));
}
