//! What a workspace holds, and what changed last.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use labsearch_core::Cancel;
use labsearch_core::overview::{self, Entrance, Holding, HoldingKind, Overview};
use labsearch_core::workspace::Scope;

use crate::fixture::Fixture;

fn lab() -> Fixture {
    let claim =
        |id: &str| format!("{{\"record_type\": \"claim\", \"claim_id\": \"{id}\", \"predicate\": \"LIKES\"}}\n");
    let memory = |id: &str| format!("{{\"id\": \"{id}\", \"payload\": {{\"data\": \"{id}\"}}}}\n");
    let entity = "{\"record_type\":\"entity\",\"entity_id\":\"claim\"}\n";
    Fixture::new(&[
        ("memory_bench/data/diary/2026-02-01.md", ""),
        ("memory_bench/data/diary/2026-03-04.md", ""),
        ("memory_bench/data/diary/README.md", ""),
        ("memory/diary/.gitkeep", ""),
        ("prompts/.gitkeep", ""),
        ("memory_bench/logs/replay_mem0/export_20260101_000000.jsonl", &(memory("a") + &memory("b"))),
        ("memory_bench/logs/replay_mem0/export_20260201_000000.jsonl", &(memory("b") + &memory("c"))),
        ("memory/diary/2026-03-04.md", ""),
        ("memory/diary/2026-03-09.md", ""),
        ("data/conversations/2026-03-04.json", "[]"),
        ("data/conversations/2026-03-04_02.json", "[]"),
        ("data/conversations/notes.txt", ""),
        ("memory_bench/data/source/raw/ch10_sky.md", ""),
        ("memory_bench/data/source/raw/ch9_new.md", ""),
        ("memory_bench/data/source/raw/notes.md", ""),
        ("memory_bench/data/source/norm/ch9_new.norm.md", ""),
        ("memory_bench/data/claims/by_conv/ch09.jsonl", &(entity.to_owned() + &claim("a"))),
        ("memory_bench/data/claims/compiled/claims.jsonl", &(claim("a") + &claim("b"))),
    ])
}

fn overview(fixture: &Fixture, scope: Scope, folder: Option<&str>) -> Overview {
    let cancel = Cancel::default();
    let mut answers: Vec<_> = (fixture.every_way().iter())
        .map(|index| {
            overview::overview(&index.snapshot(&cancel).unwrap(), scope, folder.map(Into::into), true, &cancel)
        })
        .collect();
    answers.dedup();
    assert_eq!(answers.len(), 1, "{answers:?}");
    answers.remove(0).unwrap()
}

fn holdings(overview: &Overview) -> Vec<(HoldingKind, usize, &str)> {
    fn file(holding: &Holding) -> &str {
        match &holding.entrance {
            Entrance::File(path) => path.rsplit('/').next().unwrap(),
            Entrance::List(_) | Entrance::Remembered(_) => "",
        }
    }
    overview.holdings.iter().map(|holding| (holding.kind, holding.count, file(holding))).collect()
}

#[test]
fn days_chapters_memories_and_claims_count_once_and_each_kind_leads_somewhere() {
    assert_eq!(
        holdings(&overview(&lab(), Scope::Workspace, None)),
        [
            (HoldingKind::DiaryDays, 3, "2026-03-09.md"),
            (HoldingKind::Conversations, 2, "2026-03-04_02.json"),
            (HoldingKind::Chapters, 2, "ch9_new.norm.md"),
            (HoldingKind::Memories, 2, ""),
            (HoldingKind::Claims, 2, ""),
        ]
    );
}

#[test]
fn a_tab_tells_only_of_its_own_files_and_of_each_folder_that_it_gathers() {
    let diary = overview(&lab(), Scope::Diary, None);
    assert_eq!((diary.files, diary.holdings.len()), (5, 1));
    let folders: Vec<_> =
        diary.folders.iter().map(|each| (&*each.path, each.files, each.dates.unwrap().from.to_string())).collect();
    assert_eq!(
        folders,
        [("memory/diary", 2, "2026-03-04".into()), ("memory_bench/data/diary", 3, "2026-02-01".into())]
    );

    let by_chapter = overview(&lab(), Scope::Workspace, Some("memory_bench/data/claims/by_conv"));
    assert_eq!(holdings(&by_chapter), [(HoldingKind::Claims, 1, "")]);
    let Entrance::List(request) = &by_chapter.holdings[0].entrance else { panic!("a list") };
    let fixture = lab();
    assert_eq!(crate::counts::run(&fixture.every_way()[0], request).total(), 1);
    assert_eq!(overview(&lab(), Scope::Prompts, None).files, 0);
    assert_eq!(overview(&lab(), Scope::Saved, None).files, 0);
}

#[test]
fn the_files_that_changed_last_come_first_and_private_ones_are_not_offered() {
    let fixture = Fixture::new(&[(".env", "")]);
    for number in 0..12 {
        let name = format!("{}.md", number * 5 % 12);
        fixture.write(&name, "");
        let file = File::options().write(true).open(fixture.root.join(name)).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(1_700_000_000 + number)).unwrap();
    }
    let changed = overview(&fixture, Scope::Workspace, None).changed;
    let paths: Vec<_> = changed.iter().map(|file| &*file.path).collect();
    assert_eq!(paths, ["7.md", "2.md", "9.md", "4.md", "11.md", "6.md", "1.md", "8.md"]);
    assert_eq!(changed[0].modified, 1_700_000_011_000);
}
