//! What the archives of Word and Excel files have in common: the small parts that tie the others together.

pub(crate) const HEAD: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
pub(crate) const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";

/// The part `[Content_Types].xml`, from each other part's [`content_type`].
pub(crate) fn content_types(parts: &str) -> String {
    let links = r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#;
    let others = r#"<Default Extension="xml" ContentType="application/xml"/>"#;
    format!(r#"<Types xmlns="{PACKAGE}/content-types">{links}{others}{parts}</Types>"#)
}

pub(crate) fn content_type(part: &str, kind: &str) -> String {
    format!(r#"<Override PartName="/{part}" ContentType="application/vnd.openxmlformats-officedocument.{kind}+xml"/>"#)
}

/// A `.rels` part, from each [`link`].
pub(crate) fn relationships(links: &str) -> String {
    format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{links}</Relationships>"#)
}

pub(crate) fn link(id: &str, kind: &str, target: &str) -> String {
    format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#)
}
