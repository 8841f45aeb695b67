"""Writes `tiny`, a model of random weights, and `reference.json`: what sentence-transformers makes of a few texts.

    pip install sentence-transformers
    python reference.py FOLDER_OF_THE_DEFAULT_MODEL
"""

import json
import string
import sys
import tempfile
from pathlib import Path

import torch
from sentence_transformers import SentenceTransformer, models
from transformers import BertConfig, BertModel, BertTokenizerFast

HERE = Path(__file__).parent
TEXTS = [
    "那年暑假我关在阁楼上赶稿，两天忘了喝水。",
    "Her parents didn't want her to keep studying.",
    "ＡＢＣ　Café  naïve\t繁體字……😀𪚥𪚥 3.14",
    "雨伞 umbrellas " * 80,
]


def write_tiny(folder: Path) -> None:
    letters = string.ascii_lowercase + string.digits
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters), *"，。.'"]
    words += ["her", "parent", "study", "##ing", "umbrella", "cafe", *"那年暑假我关在阁楼上赶稿两天忘了喝水雨伞图书馆食堂"]
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = BertConfig(vocab_size=len(words), max_position_embeddings=48, initializer_range=0.15, **sizes)
    BertModel(config, add_pooling_layer=False).half().save_pretrained(folder)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "vocab.txt").write_text("\n".join(words), encoding="utf-8")
        BertTokenizerFast(str(Path(scratch, "vocab.txt"))).backend_tokenizer.save(str(folder / "tokenizer.json"), False)
    modules = [("", "Transformer"), ("1_Pooling", "Pooling")]
    (folder / "modules.json").write_text(json.dumps([{"path": p, "type": f"sentence_transformers.models.{t}"} for p, t in modules]))
    (folder / "1_Pooling").mkdir(exist_ok=True)
    (folder / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode_mean_tokens": True}))


def read(model: SentenceTransformer) -> list[dict]:
    vectors = model.float().encode(TEXTS, normalize_embeddings=True)
    tokens = [model.tokenize([text])["input_ids"][0].tolist() for text in TEXTS]
    return [{"tokens": own, "vector": [round(float(number), 3) for number in vector]} for own, vector in zip(tokens, vectors)]


write_tiny(HERE / "tiny")
reference = {"texts": TEXTS, "default": read(SentenceTransformer(sys.argv[1]))}
for pooling in ["mean", "max", "cls"]:
    reference[pooling] = read(SentenceTransformer(modules=[models.Transformer(str(HERE / "tiny")), models.Pooling(32, pooling)]))
(HERE / "reference.json").write_text(json.dumps(reference, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")
