"""The models and texts on which rcg is compared with the Python reference."""

from pathlib import Path

REFERENCE = Path(__file__).with_name("reference.jsonl")

# WordPiece with BERT, Unigram with BERT, and Unigram with DeBERTa-v3.
EMBEDDERS = ["sentence-transformers/all-MiniLM-L6-v2", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"]
CLASSIFIERS = ["cross-encoder/nli-deberta-v3-xsmall", "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"]
# An ONNX export must give what its original does.
EXPORTS = {"Xenova/all-MiniLM-L6-v2": EMBEDDERS[0]}

# An English embedder gives these tokens, and no vector.
OTHER_SCRIPTS = [
    "提交之前必须运行测试。テストを実行してください。커밋하기 전에",
    "Никогда не удаляйте ветку. لا تحذف الفرع. शाखा न हटाएँ",
]
TEXTS = [
    "Never commit the lockfile.",
    "Run `cargo test --all-features -- --nocapture` in src/**/*.rs; don't use $HOME/~x.",
    "**IMPORTANT**: ❌ parseHTTPResponse_v2() → ✅ parse_response() 🚀",
    "Évitez les accès directs à la base. Größe ≤ 80 Zeichen, İstanbul.",
    *OTHER_SCRIPTS,
    "\uff26\uff55\uff4c\uff4c width, the \ufb01le, cafe\u0301, no\u00a0break, zero\u200bwidth,  two spaces\tand a tab",
    "0123456789abcdef" * 7,
    # Long enough for truncation in an embedder, and for DeBERTa's logarithmic distances.
    " ".join(f"Check step {n} first." for n in range(54)),
]


def inputs_of(model):
    if model in CLASSIFIERS:
        return [[text, TEXTS[index - 1]] for index, text in enumerate(TEXTS)]
    return [[text] for text in TEXTS]
