//! Lists of quotes as a Word document. It uses Word's own styles, so what is pasted from it takes on a report's look.

use std::io::{self, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::QuoteWording;
use super::collection::NamedList;
use crate::report::office::{HEAD, content_type, content_types, link, relationships};

const MAIN: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

const DEFAULTS: &str = r#"<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="DengXian"/><w:sz w:val="22"/><w:lang w:eastAsia="zh-CN"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="80" w:line="288" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults><w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>"#;

/// Each with its id, its name, and how its paragraph and its letters look.
const STYLES: [[&str; 4]; 3] = [
    [
        "Heading1",
        "heading 1",
        r#"<w:keepNext/><w:spacing w:before="240"/><w:outlineLvl w:val="0"/>"#,
        r#"<w:b/><w:sz w:val="32"/>"#,
    ],
    ["Quote", "Quote", r#"<w:keepNext/><w:spacing w:before="280" w:after="0"/><w:ind w:left="420"/>"#, ""],
    ["Source", "Quote Source", r#"<w:ind w:left="420"/>"#, r#"<w:color w:val="595959"/><w:sz w:val="20"/>"#],
];

pub(super) fn write(lists: &[NamedList], wording: &QuoteWording, out: &mut dyn Write) -> io::Result<()> {
    let mut body = String::new();
    for list in lists {
        body += &paragraph("Heading1", &list.name);
        for quote in &list.quotes {
            body += &paragraph("Quote", &format!("“{}”", quote.text));
            body += &paragraph("Source", &wording.attribution(quote));
            body.extend(wording.note(quote).map(|note| paragraph("Normal", &note)));
        }
    }
    let styles = STYLES.map(|[id, name, layout, letters]| {
        format!(
            r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>{layout}</w:pPr><w:rPr>{letters}</w:rPr></w:style>"#
        )
    });
    let types = content_type("word/document.xml", "wordprocessingml.document.main")
        + &content_type("word/styles.xml", "wordprocessingml.styles");
    let parts = [
        ("[Content_Types].xml", content_types(&types)),
        ("_rels/.rels", relationships(&link("rId1", "officeDocument", "word/document.xml"))),
        ("word/_rels/document.xml.rels", relationships(&link("rId1", "styles", "styles.xml"))),
        ("word/styles.xml", format!(r#"<w:styles xmlns:w="{MAIN}">{DEFAULTS}{}</w:styles>"#, styles.concat())),
        ("word/document.xml", format!(r#"<w:document xmlns:w="{MAIN}"><w:body>{body}</w:body></w:document>"#)),
    ];
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    for (path, xml) in parts {
        zip.start_file(path, SimpleFileOptions::default())?;
        write!(zip, "{HEAD}{xml}")?;
    }
    out.write_all(zip.finish()?.get_ref())
}

fn paragraph(style: &str, text: &str) -> String {
    const OPEN: &str = r#"<w:t xml:space="preserve">"#;
    let mut xml = format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r>{OPEN}"#);
    for character in text.chars() {
        match character {
            '&' => xml += "&amp;",
            '<' => xml += "&lt;",
            '>' => xml += "&gt;",
            '\n' => xml.extend(["</w:t><w:br/>", OPEN]),
            '\t' => xml.extend(["</w:t><w:tab/>", OPEN]),
            // XML cannot hold these, and Word would refuse the whole file.
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => {}
            _ => xml.push(character),
        }
    }
    xml + "</w:t></w:r></w:p>"
}
