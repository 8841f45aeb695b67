use super::{read, summaries, texts};

#[test]
fn a_chat_reads_the_same_however_its_table_was_saved() {
    let said = ["message 小林 2026-03-04 12:00 | 茶,\n\"好\"", "message user 2026-03-05 08:00 | 茶"];
    for table in [
        "\u{feff}时间,发送人,内容\r\n2026/3/4 12:00,小林,\"茶,\r\n\"\"好\"\"\"\r\n\r\n2026/3/5 8:00,user,茶\r\n",
        "聊天记录\n导出于;三月\n;;\nSender;Date;Time;Text\n小林;2026-03-04;12:00;\"茶,\n\"\"好\"\"\"\nuser;2026-03-05;8:00;茶",
        "内容\t 昵称 \t时间（北京）\r\"茶,\n\"\"好\"\"\"\t小林\t1772596800\r茶\tuser\t2026年3月5日 8:00\r",
        "sep=|\nrole|content|timestamp\n小林| \"茶,\n\"\"好\"\"\" |46085.5\nuser|茶|March 5, 2026 8:00am\n",
    ] {
        let messages: Vec<_> =
            summaries("a.csv", table).into_iter().filter(|line| line.starts_with("message")).collect();
        assert_eq!(messages, said, "{table}");
    }
}

#[test]
fn a_messages_other_words_are_its_context() {
    let rows = summaries("a.csv", "序号,发送人,类型,备注,内容\n1,小林,文本,第一次见,茶,没加引号\n");
    assert_eq!(rows[1..], ["message 小林 | 茶", "context | 第一次见", "context | 没加引号"]);
}

#[test]
fn other_rows_are_values_with_their_own_dates() {
    let rows = summaries("2026-01-01.csv", "品名,日期,数量\n绿茶,2026/3/4,3\n红茶,,\n白茶,改天,1\n");
    let expected = ["value 2026-03-04 | 绿茶 | 2026/3/4 | 3", "value 2026-01-01 | 红茶", "value | 白茶 | 改天 | 1"];
    assert_eq!(rows[1..], expected);
}

#[test]
fn a_stray_quote_costs_only_its_row() {
    let table = "a,b\n1,\"茶\n2,酒\n3,\"水\"\n4,5\" 盘\n";
    assert_eq!(texts("a.csv", table), ["a | b", "1,\"茶", "2 | 酒", "3 | 水", "4 | 5\" 盘"]);
    assert_eq!(read("a.csv", table)[4].line, 5);
}

#[test]
fn a_header_may_be_in_two_languages_or_two_rows_and_may_come_again() {
    for table in [
        "时间 Time,发送人/Sender,内容 Content\n2026/3/4 12:00,小林,茶\n",
        "时间,消息,\n,发送人,内容\n2026/3/4 12:00,小林,茶\n",
        "时间,发送人,内容\n时间,发送人,内容\n2026/3/4 12:00,小林,茶\n时间,发送人,内容\n",
    ] {
        let mut rows = summaries("a.csv", table);
        rows.retain(|row| !row.starts_with("value"));
        assert_eq!(rows, ["message 小林 2026-03-04 12:00 | 茶"], "{table}");
    }
    assert_eq!(summaries("a.csv", "发送人ID,内容\nu1,茶\n")[1], "value | u1 | 茶");
}

#[test]
fn a_tables_other_dates_settle_whether_the_day_comes_first() {
    let first =
        |others: &str| summaries("a.csv", &format!("time,sender,text\n3/4/2026 8:00,Lin,tea\n{others}")).remove(1);
    assert_eq!(first("3/15/2026 9:00,Lin,tea\n"), "message Lin 2026-03-04 08:00 | tea");
    assert_eq!(first("15/4/2026 9:00,Lin,tea\n"), "message Lin 2026-04-03 08:00 | tea");
    for others in ["", "3/15/2026,Lin,tea\n15/4/2026,Lin,tea\n"] {
        assert_eq!(first(others), "message Lin | tea");
    }
}
