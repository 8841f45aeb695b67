"""计算探针的命中率：score_probes.py PROBE_LOG"""

import json
import sys
from pathlib import Path

THRESHOLD = 0.8  # 最高分达到这个值，才算想起来了


def best_score(probe: dict) -> float:
    return max((hit["score"] for hit in probe["hits_preview"]), default=0.0)


def main() -> None:
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    scores = [best_score(json.loads(line)) for line in lines]
    print(f"命中 {sum(score >= THRESHOLD for score in scores)} / {len(scores)}")


if __name__ == "__main__":
    main()
