//! Regexes with look-around or back-references, which only `fancy-regex` can run.
//!
//! It takes nothing but a string, so the regex is parsed and written out again with our forms and word edges.

use fancy_regex::internal::{FLAG_CASEI, FLAG_UNICODE};
use fancy_regex::{Absent, Assertion, BacktrackingControlVerb, Expr, LookAround, ParseError};
use regex_syntax::hir::Hir;

use super::pattern::{Refusal, SIZE_LIMIT};
use super::words::UNSPACED;
use super::{Terms, syntax};

/// `regex` reads Python's possessive `a++` as a repetition of a repetition, which matches more.
pub(super) fn is_possessive(regex: &str) -> bool {
    ["++", "*+", "?+", "}+"].iter().any(|sign| regex.contains(sign))
        && Expr::parse_tree(regex)
            .is_ok_and(|tree| tree.expr.has_descendant_or_self(|expr| matches!(expr, Expr::AtomicGroup(_))))
}

/// The regex, and plain regexes that each of its lines matches. The first matches wherever it does.
pub(super) fn compile(regex: &str, terms: &Terms) -> Result<(fancy_regex::Regex, Vec<Hir>), Refusal> {
    let refusal = |error: fancy_regex::Error| match error {
        fancy_regex::Error::ParseError(_, ParseError::RecursionExceeded) => Refusal::limit(error),
        _ => Refusal::syntax(error),
    };
    let flags = FLAG_UNICODE | if terms.case_sensitive { 0 } else { FLAG_CASEI };
    let expr = Expr::parse_tree_with_flags(regex, flags).map_err(refusal)?.expr;

    let exact = Writer { forms: !terms.exact_forms, loosely: false }.write(&expr);
    let edge = if terms.whole_word { not_inside_a_word() } else { String::new() };
    let mut builder = fancy_regex::RegexBuilder::new(&format!("{edge}(?:{exact}){edge}"));
    let compiled = builder.delegate_size_limit(SIZE_LIMIT).build().map_err(refusal)?;

    let steps = if let Expr::Concat(steps) = &expr { &steps[..] } else { std::slice::from_ref(&expr) };
    let required = steps.iter().filter_map(|step| match step {
        Expr::LookAround(inner, LookAround::LookAhead | LookAround::LookBehind) => Some(&**inner),
        _ => None,
    });
    let loosely = Writer { forms: !terms.exact_forms, loosely: true };
    let as_written = Terms { case_sensitive: true, exact_forms: true, ..Terms::default() };
    let gates = [&expr].into_iter().chain(required).map(|expr| syntax::parse(&loosely.write(expr), &as_written));
    Ok((compiled, gates.collect::<Result<_, _>>()?))
}

fn not_inside_a_word() -> String {
    format!(r"(?!(?<=[\w&&[^{UNSPACED}]])(?<!\\[nrt])[\w&&[^{UNSPACED}]])")
}

struct Writer {
    forms: bool,
    /// Writes a plain regex that matches at least as much.
    loosely: bool,
}

impl Writer {
    fn write(&self, expr: &Expr) -> String {
        let cased = |inner: String, ignore_case: bool| if ignore_case { format!("(?i:{inner})") } else { inner };
        match expr {
            Expr::Literal { val, casei } if self.forms => {
                cased(syntax::in_all_forms(val).replace("(?u:", "(?:"), *casei)
            }
            Expr::Concat(steps) => {
                let same_text = |a: &Expr, b: &Expr| matches!((a, b), (Expr::Literal { casei: a, .. }, Expr::Literal { casei: b, .. }) if a == b);
                steps.chunk_by(same_text).map(|run| self.write(&joined(run))).collect()
            }
            Expr::Alt(choices) => {
                format!("(?:{})", choices.iter().map(|choice| self.write(choice)).collect::<Vec<_>>().join("|"))
            }
            Expr::Group(inner) => format!("({})", self.write(inner)),
            Expr::Repeat { child, lo, hi, greedy } => {
                let most = if *hi == usize::MAX { String::new() } else { hi.to_string() };
                format!("(?:{}){{{lo},{most}}}{}", self.write(child), if *greedy { "" } else { "?" })
            }
            Expr::Empty | Expr::Any { .. } | Expr::Literal { .. } | Expr::Delegate { .. } => {
                let mut written = String::new();
                expr.to_str(&mut written, 2);
                written
            }
            Expr::Assertion(assertion) => self.assertion(*assertion),
            Expr::AtomicGroup(inner) if self.loosely => self.write(inner),
            Expr::LookAround(..) if self.loosely => String::new(),
            _ if self.loosely => ".*".into(),

            Expr::LookAround(inner, kind) => {
                let sign = match kind {
                    LookAround::LookAhead => "=",
                    LookAround::LookAheadNeg => "!",
                    LookAround::LookBehind => "<=",
                    LookAround::LookBehindNeg => "<!",
                };
                format!("(?{sign}{})", self.write(inner))
            }
            Expr::AtomicGroup(inner) => format!("(?>{})", self.write(inner)),
            Expr::Backref { group, casei } => cased(format!(r"\k<{group}>"), *casei),
            Expr::BackrefWithRelativeRecursionLevel { group, relative_level, casei } => {
                cased(format!(r"\k<{group}{relative_level:+}>"), *casei)
            }
            Expr::BackrefExistsCondition { group, .. } => format!("(?({group}))"),
            Expr::Conditional { condition, true_branch, false_branch } => {
                let condition = match &**condition {
                    Expr::BackrefExistsCondition { group, .. } => group.to_string(),
                    other => self.write(other),
                };
                format!("(?({condition}){}|{})", self.write(true_branch), self.write(false_branch))
            }
            Expr::SubroutineCall(group) => format!(r"\g<{group}>"),
            Expr::DefineGroup { definitions } => format!("(?(DEFINE){})", self.write(definitions)),
            Expr::Absent(Absent::Repeater(inner)) => format!("(?~{})", self.write(inner)),
            Expr::BacktrackingControlVerb(BacktrackingControlVerb::Fail) => "(*FAIL)".into(),
            Expr::GeneralNewline { .. } => r"\R".into(),
            Expr::KeepOut => r"\K".into(),
            Expr::ContinueFromPreviousMatchEnd => r"\G".into(),
            // `fancy-regex` parses the rest and refuses to compile it, as it does this.
            _ => "(*ACCEPT)".into(),
        }
    }

    fn assertion(&self, assertion: Assertion) -> String {
        let edge = |condition: &str| format!("(?:{}{condition})", not_inside_a_word());
        let boundary = || edge(r"(?:(?<=\w)|(?=\w))");
        match assertion {
            Assertion::StartText | Assertion::StartLine { .. } | Assertion::StartLineOniguruma { .. } => "^".into(),
            Assertion::EndText | Assertion::EndTextIgnoreTrailingNewlines { .. } | Assertion::EndLine { .. } => {
                "$".into()
            }
            _ if self.loosely => String::new(),
            Assertion::WordBoundary => boundary(),
            Assertion::NotWordBoundary => format!("(?!{})", boundary()),
            Assertion::LeftWordBoundary => edge(r"(?=\w)"),
            Assertion::RightWordBoundary => edge(r"(?<=\w)"),
            Assertion::LeftWordHalfBoundary => edge(r"(?:(?<!\w)|(?=\w))"),
            Assertion::RightWordHalfBoundary => edge(r"(?:(?<=\w)|(?!\w))"),
        }
    }
}

/// Neighbouring characters as one literal, since an accent may follow its letter.
fn joined(run: &[Expr]) -> Expr {
    let mut first = run[0].clone();
    for next in &run[1..] {
        if let (Expr::Literal { val, .. }, Expr::Literal { val: more, .. }) = (&mut first, next) {
            val.push_str(more);
        }
    }
    first
}
