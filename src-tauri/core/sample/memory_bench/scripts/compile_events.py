"""把各章的事件合并成 compiled/all.jsonl。"""

import json
from pathlib import Path

EVENTS = Path(__file__).resolve().parent.parent / "data" / "events"


def read_events(path: Path) -> list[dict]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def main() -> None:
    chapters = sorted((EVENTS / "by_chapter").glob("*.jsonl"))
    events = [event for chapter in chapters for event in read_events(chapter)]
    with (EVENTS / "compiled" / "all.jsonl").open("w", encoding="utf-8") as out:
        for event in events:
            out.write(json.dumps(event, ensure_ascii=False, separators=(",", ":")) + "\n")
    print(f"{len(chapters)} 章，共 {len(events)} 条事件")


if __name__ == "__main__":
    main()
