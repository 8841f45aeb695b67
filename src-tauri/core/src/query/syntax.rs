//! Parsing a regex so that its literal characters match their other forms, and nothing matches across lines.

use regex_syntax::ast::{self, Ast};
use regex_syntax::hir::{self, Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look};

use super::Terms;
use super::pattern::Refusal;
use crate::text::forms;

pub(super) fn parse(regex: &str, terms: &Terms) -> Result<Hir, Refusal> {
    let mut ast = parse_ast(regex)?;
    if !terms.exact_forms {
        add_forms(&mut ast)?;
    }
    let mut translator = hir::translate::TranslatorBuilder::new().case_insensitive(!terms.case_sensitive).build();
    let hir = translator.translate(regex, &ast).map_err(|error| Refusal::syntax(error.kind()))?;
    Ok(within_a_line(&hir, &|look| {
        Some(match look {
            Look::Start | Look::StartCRLF => Look::StartLF,
            Look::End | Look::EndCRLF => Look::EndLF,
            other => other,
        })
    }))
}

/// A regex that matches wherever `hir` does. The libraries' idea of a word is not ours, so they are given none.
pub(super) fn without_word_edges(hir: &Hir) -> Hir {
    within_a_line(hir, &|look| matches!(look, Look::StartLF | Look::EndLF).then_some(look))
}

/// A regex for `text` in all its forms.
pub(super) fn in_all_forms(text: &str) -> String {
    let mut regex = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after_marks = rest[first.len_utf8()..].trim_start_matches(forms::is_mark);
        let class = |character| {
            let members =
                forms::of_character(character).into_iter().map(|form| format!("\\x{{{:X}}}", u32::from(form)));
            format!("[{}]", members.collect::<String>())
        };
        let spellings = forms::spellings(&rest[..rest.len() - after_marks.len()]);
        let choices: Vec<String> = spellings.iter().map(|spelling| spelling.chars().map(class).collect()).collect();
        regex += &format!("(?u:{})", choices.join("|"));
        rest = after_marks;
    }
    regex
}

fn parse_ast(regex: &str) -> Result<Ast, Refusal> {
    ast::parse::Parser::new().parse(regex).map_err(|error| match error.kind() {
        kind @ (ast::ErrorKind::NestLimitExceeded(_) | ast::ErrorKind::DecimalInvalid) => Refusal::limit(kind),
        kind => Refusal::syntax(kind),
    })
}

fn add_forms(ast: &mut Ast) -> Result<(), Refusal> {
    let character = |ast: &Ast| if let Ast::Literal(literal) = ast { Some(literal.c) } else { None };
    match ast {
        Ast::Literal(literal) => *ast = parse_ast(&in_all_forms(&literal.c.to_string()))?,
        Ast::Repetition(repetition) => add_forms(&mut repetition.ast)?,
        Ast::Group(group) => add_forms(&mut group.ast)?,
        Ast::Alternation(alternation) => alternation.asts.iter_mut().try_for_each(add_forms)?,
        Ast::Concat(concat) => {
            // Neighbouring characters are taken together, since an accent may follow its letter.
            let mut items = std::mem::take(&mut concat.asts).into_iter().peekable();
            while let Some(mut item) = items.next() {
                match character(&item) {
                    Some(first) => {
                        let rest = std::iter::from_fn(|| character(&items.next_if(|next| character(next).is_some())?));
                        item = parse_ast(&in_all_forms(&[first].into_iter().chain(rest).collect::<String>()))?;
                    }
                    None => add_forms(&mut item)?,
                }
                concat.asts.push(item);
            }
        }
        _ => {}
    }
    Ok(())
}

/// Rebuilds `hir` without LF and captures, and with the assertions that `look` gives.
fn within_a_line(hir: &Hir, look: &dyn Fn(Look) -> Option<Look>) -> Hir {
    let each = |parts: &[Hir]| parts.iter().map(|part| within_a_line(part, look)).collect();
    match hir.kind() {
        HirKind::Literal(literal) if literal.0.contains(&b'\n') => Hir::fail(),
        HirKind::Empty | HirKind::Literal(_) => hir.clone(),
        HirKind::Class(class) => {
            let mut class = characters(class);
            class.difference(&ClassUnicode::new([ClassUnicodeRange::new('\n', '\n')]));
            Hir::class(Class::Unicode(class))
        }
        HirKind::Look(old) => look(*old).map_or_else(Hir::empty, Hir::look),
        HirKind::Repetition(repetition) => Hir::repetition(repetition.with(within_a_line(&repetition.sub, look))),
        HirKind::Capture(capture) => within_a_line(&capture.sub, look),
        HirKind::Concat(parts) => Hir::concat(each(parts)),
        HirKind::Alternation(parts) => Hir::alternation(each(parts)),
    }
}

/// The parser lets a class of bytes hold only ASCII.
pub(super) fn characters(class: &Class) -> ClassUnicode {
    match class {
        Class::Unicode(class) => class.clone(),
        Class::Bytes(class) => class.to_unicode_class().unwrap_or_else(ClassUnicode::empty),
    }
}
