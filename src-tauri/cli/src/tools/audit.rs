//! `AUDIT`.

use std::collections::BTreeMap;

use clap::Args;
use labsearch_core::index::Index;
use labsearch_core::memory::{self, Caveat, FindingKind};
use labsearch_core::search::{PAGE, on_fresh};
use labsearch_core::{Cancel, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tool;
use super::selection::Within;
use crate::print::{Text, inert};
use crate::wording;

#[derive(Args, Default, Deserialize, JsonSchema)]
pub struct Audit {
    #[command(flatten)]
    #[serde(flatten)]
    within: Within,
    /// How many findings to pass over, to reach the next 100
    #[arg(long, value_name = "N")]
    offset: Option<usize>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Report {
    /// The current ones: for each companion, those of the newest whole export that holds her
    memories: usize,
    claims: usize,
    entities: usize,
    findings: Vec<Finding>,
    findings_total: usize,
    findings_by_kind: BTreeMap<FindingKind, usize>,
    /// The exports that the current memories are from
    exports: Vec<String>,
    /// What was not checked, and why
    notes: Vec<Caveat>,
}

#[derive(Serialize, JsonSchema)]
struct Finding {
    kind: FindingKind,
    ids: Vec<String>,
    /// What each of them says. For evidence, what the claim quotes, and then what the memory says now
    texts: Vec<String>,
}

impl Tool for Audit {
    const NAME: &str = "AUDIT";
    const COMMAND: &str = "audit";
    const ABOUT: &str = "Check what the companions remember now. It finds conflicting claims, duplicate memories, \
        evidence that has changed or is missing, memories without a source, chapters that left no memory, and probes \
        that recalled nothing. A finding is listed if the scope and filters keep one of its items.";

    type Output = Report;

    fn run(&self, index: &Index, cancel: &Cancel) -> Result<Report> {
        let request = self.within.request()?;
        on_fresh(index, cancel, |snapshot| {
            let audit = memory::Audit::of(snapshot, cancel)?;
            let (kept, records) = (audit.within(snapshot, &request, cancel)?, &audit.records);
            let listed = |finding: &&memory::Finding| {
                let now = finding.memory.map(|memory| records.memories[memory].passage.shown().into_owned());
                let texts = finding.words.iter().cloned().chain(now).collect();
                Finding { kind: finding.kind, ids: finding.ids.clone(), texts }
            };
            let mut exports: Vec<String> = records.logs.current().values().map(|log| log.path.clone()).collect();
            exports.sort();
            exports.dedup();
            let kinds = kept.findings.chunk_by(|a, b| a.kind == b.kind);
            Ok(Report {
                memories: kept.memories,
                claims: kept.claims,
                entities: kept.entities,
                findings: kept.findings.iter().skip(self.offset.unwrap_or(0)).take(PAGE).map(listed).collect(),
                findings_total: kept.findings.len(),
                findings_by_kind: kinds.map(|same| (same[0].kind, same.len())).collect(),
                exports,
                notes: records.caveats.clone(),
            })
        })
    }

    fn has_found(report: &Report) -> bool {
        report.findings_total > 0
    }

    fn text(&self, report: &Report, _: bool) -> Text {
        let row = |Finding { kind, ids, texts }: &Finding| {
            let texts = texts.join(" ｜ ").replace('\n', " ");
            format!("{}\t{}\t{}\n", name_of(*kind), inert(&ids.join(" ")), inert(&texts))
        };
        let Report { memories, claims, entities, findings, findings_total, .. } = report;
        let more = wording::more(self.offset, *findings_total);
        Text {
            rows: findings.iter().map(row).collect(),
            notes: format!(
                "{memories} 条记忆、{claims} 条论断、{entities} 个实体；发现 {findings_total} 个问题{more}\n"
            ),
        }
    }

    fn hint(report: &Report) -> Option<String> {
        let none = "没有完整的记忆导出（memory_bench/logs/replay_mem0/export_*.jsonl），所以没有检查记忆、证据和章节";
        let notes = report.notes.iter().map(Caveat::to_string);
        wording::joined(report.exports.is_empty().then(|| none.into()).into_iter().chain(notes))
    }

    fn failed(&self, error: &labsearch_core::Error) -> (Report, String) {
        (Report::default(), format!("检查失败：{error}"))
    }
}

fn name_of(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Conflict => "论断矛盾",
        FindingKind::Duplicate => "记忆重复",
        FindingKind::EvidenceChanged => "证据已改",
        FindingKind::EvidenceMissing => "证据不在了",
        FindingKind::SourceMissing => "找不到出处",
        FindingKind::Unremembered => "章节没留下记忆",
        FindingKind::EmptyProbe => "探针没想起任何事",
        FindingKind::Similar => "记忆相似",
    }
}
