mod forms;
mod lines;
mod python;

use super::*;

fn terms(query: &str, mode: Mode) -> Terms {
    Terms { query: query.into(), mode, ..Terms::default() }
}

/// `expected` is a line with «» around each mention. All the ways of asking must agree with it.
#[track_caller]
fn assert_marks(terms: &Terms, unit: Unit, expected: &str) {
    let (query, cancel) = (Query::new(terms, unit).unwrap(), Cancel::default());
    let (line, mentions) = (expected.replace(['«', '»'], ""), expected.matches('«').count() as u64);
    let parts = query.mark(&line, &cancel).unwrap().into_iter();
    let marked: String =
        parts.map(|part| if part.term.is_some() { format!("«{}»", part.text) } else { part.text }).collect();
    assert_eq!(marked, expected, "{}", terms.query);
    assert_eq!(query.count(&line, &cancel), Ok(mentions.min(1)), "{}", terms.query);
    assert_eq!(mentions_by_line(&query, &line).iter().sum::<u64>(), mentions, "{}", terms.query);
    if mentions > 0 {
        let mut grams = Vec::new();
        crate::text::grams::of_text(&line, |gram| grams.push(gram));
        assert!(query.may_be_made_from(&line) && are_met(query.needs(), &grams), "{}", terms.query);
    }
}

fn are_met(needs: &Needs, grams: &[u32]) -> bool {
    match needs {
        Needs::Gram(gram) => grams.contains(gram),
        Needs::All(parts) => parts.iter().all(|part| are_met(part, grams)),
        Needs::Any(parts) => parts.iter().any(|part| are_met(part, grams)),
    }
}

fn mentions_by_line(query: &Query, text: &str) -> Vec<u64> {
    let mut all = Vec::new();
    let add = |_, mentions| {
        all.push(mentions);
        Ok(())
    };
    query.each_line_end_with_mentions(text, &Cancel::default(), add).unwrap();
    all
}
