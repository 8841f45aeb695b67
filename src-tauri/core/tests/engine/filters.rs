//! Filters and counts against a naive search of the messages that the files were written from.

use std::collections::BTreeMap;

use labsearch_core::Cancel;
use labsearch_core::passage::Field;
use labsearch_core::search::{LeftOut, Portion, Reach, SearchRequest, Sort, fresh};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::fixture::{Fixture, passages, seeded};

#[derive(Clone, Debug)]
struct Said {
    role: &'static str,
    text: String,
    day: Option<u8>,
    is_happy: bool,
    recalled: Option<String>,
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(&["茶", "酒", "好", "茶好", "k"][..]), 1..6).prop_map(|words| words.concat())
}

fn said() -> impl Strategy<Value = Said> {
    let role = select(&["user", "assistant", "user", "assistant", "system"][..]);
    (role, text(), prop::option::weighted(0.8, 1..4u8), any::<bool>(), prop::option::weighted(0.2, text())).prop_map(
        |(role, text, day, is_happy, recalled)| Said {
            role,
            text,
            day,
            is_happy: is_happy && role == "assistant",
            recalled: recalled.filter(|_| role == "user"),
        },
    )
}

fn saved(chat: &[Said]) -> String {
    let message = |said: &Said| {
        let content = match &said.recalled {
            Some(full) => format!("__upb_v1:{}", json!({ "user_text": said.text, "memory_context": { "full": full } })),
            None => format!("{}{}", if said.is_happy { "[Happy] ||| " } else { "" }, said.text),
        };
        json!({ "role": said.role, "content": content, "timestamp": said.day.map(|day| format!("2026-03-0{day}T10:00:00")) })
    };
    format!("{:#}", json!(chat.iter().map(message).collect::<Vec<_>>()))
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn every_filter_agrees_with_a_naive_search(
        chats in prop::collection::vec(prop::collection::vec(said(), 0..25), 1..5),
        asked in prop::collection::vec((
            select(&["", "茶", "茶好", "k"][..]),
            prop::option::of(select(&[("user", "user"), ("character", "assistant")][..])),
            prop::option::of(1..4u8),
            prop::bool::weighted(0.2),
        ), 8),
    ) {
        let (fixture, cancel) = (Fixture::new::<&str>(&[]), Cancel::default());
        chats.iter().enumerate().for_each(|(number, chat)| fixture.write(&format!("{number}.json"), saved(chat)));
        let ways = fixture.every_way();
        for (query, speaker, from, only_happy) in asked {
            let (mut texts, mut mentions, mut left_out) = (Vec::new(), BTreeMap::new(), LeftOut::default());
            for said in chats.iter().flatten().filter(|said| said.day.zip(from).is_none_or(|(day, from)| day >= from)) {
                left_out.context += u64::from(!only_happy && said.recalled.as_ref().is_some_and(|text| text.contains(query)));
                match speaker {
                    _ if !said.text.contains(query) || (only_happy && !said.is_happy) => {}
                    Some(_) if said.role == "system" => left_out.no_speaker += 1,
                    Some((_, role)) if role != said.role => {}
                    _ if from.is_some() && said.day.is_none() => left_out.no_date += 1,
                    _ => {
                        texts.push(said.text.clone());
                        *mentions.entry(said.day).or_insert(0) += if query.is_empty() { 1 } else { said.text.matches(query).count() as u64 };
                    }
                }
            }
            let request = SearchRequest {
                speaker: speaker.map(|(word, _)| word.into()),
                date_from: from.map(|day| format!("2026-03-0{day}")),
                fields: only_happy.then(|| (Field::Emotion, "happy".into())).into_iter().collect(),
                ..passages(query)
            };
            for (way, index) in ways.iter().enumerate() {
                let search = fresh(index, &request, Reach::Scope, &cancel).unwrap();
                let (mut found, mut counted) = (Vec::new(), BTreeMap::new());
                search.each_match(&Portion { sort: Sort::Path, range: 0..u64::MAX, context: 1 }, &cancel, |row| {
                    found.push(row.passage.text.to_string());
                    Ok(())
                }).unwrap();
                for share in search.amounts(&cancel).unwrap() {
                    *counted.entry(share.facts.date.map(|date| date.day() as u8)).or_insert(0) += share.amount.mentions;
                }
                prop_assert_eq!((&found, &counted, search.left_out()), (&texts, &mentions, left_out), "way {} with {:?}", way, request);
                prop_assert_eq!(search.total(), texts.len() as u64);
            }
        }
    }
}
