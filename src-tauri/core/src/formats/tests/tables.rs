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
