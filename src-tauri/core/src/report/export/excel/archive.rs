//! A workbook's archive: its sheets, and the small parts that name them and hold their styles.

use std::io::{self, Write};

use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{CompressionMethod, ZipWriter};

use super::sheet::{self, MAIN};
use crate::report::office::{HEAD, RELATIONSHIPS, content_type, content_types, link, relationships};

const LONGEST_NAME: usize = 24;

pub(super) struct Archive<'a> {
    zip: ZipWriter<StreamWriter<&'a mut (dyn Write + Send)>>,
    names: Vec<String>,
}

impl<'a> Archive<'a> {
    pub fn new(out: &'a mut (dyn Write + Send)) -> Self {
        Self { zip: ZipWriter::new_stream(out), names: Vec::new() }
    }

    pub fn sheets(&self) -> usize {
        self.names.len()
    }

    /// The name is made one that Excel accepts: short, unlike the others, and without the signs of a reference.
    pub fn begin_sheet(&mut self, wanted: &str) -> io::Result<()> {
        let plain = wanted.replace(|character: char| character.is_control() || r"[]:*?/\'".contains(character), " ");
        let short = plain.trim().chars().scan(0, |length, character| {
            *length += character.len_utf16();
            (*length <= LONGEST_NAME).then_some(character)
        });
        let short: String = short.collect();
        let is_free = |name: &String| {
            !name.is_empty() && self.names.iter().all(|other| other.to_lowercase() != name.to_lowercase())
        };
        let numbered = (2..).map(|number| format!("{short} {number}"));
        self.names.extend([short.clone()].into_iter().chain(numbered).find(is_free));
        self.begin(&format!("xl/worksheets/sheet{}.xml", self.sheets()))
    }

    pub fn write(&mut self, xml: &str) -> io::Result<()> {
        self.zip.write_all(xml.as_bytes())
    }

    pub fn finish(mut self) -> io::Result<()> {
        let (mut types, mut sheets, mut titles, mut links) = <(String, String, String, String)>::default();
        for (index, name) in self.names.iter().enumerate() {
            let (number, name) = (index + 1, sheet::escaped(name).replace('"', "&quot;"));
            let part = format!("worksheets/sheet{number}.xml");
            types += &content_type(&format!("xl/{part}"), "spreadsheetml.worksheet");
            sheets += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
            titles += &format!(
                r#"<definedName name="_xlnm.Print_Titles" localSheetId="{index}">'{name}'!$1:$1</definedName>"#
            );
            links += &link(&format!("rId{number}"), "worksheet", &part);
        }
        types += &content_type("xl/workbook.xml", "spreadsheetml.sheet.main");
        types += &content_type("xl/styles.xml", "spreadsheetml.styles");
        links += &link("rId0", "styles", "styles.xml");
        let workbook = [
            format!(r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONSHIPS}"><bookViews><workbookView/></bookViews>"#),
            format!("<sheets>{sheets}</sheets><definedNames>{titles}</definedNames></workbook>"),
        ];
        let parts = [
            ("[Content_Types].xml", content_types(&types)),
            ("_rels/.rels", relationships(&link("rId1", "officeDocument", "xl/workbook.xml"))),
            ("xl/workbook.xml", workbook.concat()),
            ("xl/_rels/workbook.xml.rels", relationships(&links)),
            ("xl/styles.xml", sheet::styles()),
        ];
        for (path, xml) in parts {
            self.begin(path)?;
            self.write(&xml)?;
        }
        self.zip.finish()?;
        Ok(())
    }

    fn begin(&mut self, path: &str) -> io::Result<()> {
        // The usual level takes four times as long.
        let fastest =
            SimpleFileOptions::default().compression_method(CompressionMethod::Deflated).compression_level(Some(1));
        self.zip.start_file(path, fastest)?;
        self.write(HEAD)
    }
}
