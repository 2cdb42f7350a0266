"""Rewrites reference.jsonl. Needs `pip install sentence-transformers sentencepiece protobuf`."""

import json

import torch
from samples import CLASSIFIERS, EMBEDDERS, REFERENCE, inputs_of
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSequenceClassification, PreTrainedTokenizerFast

# Every value of a vector depends on the whole network, so the first few stand for all.
KEPT_VALUES = 16


def results_of(name):
    tokeniser = PreTrainedTokenizerFast.from_pretrained(name)
    if name in CLASSIFIERS:
        model = AutoModelForSequenceClassification.from_pretrained(name).float()
    else:
        model = SentenceTransformer(name)
    for texts in inputs_of(name):
        tokens = tokeniser(*texts)["input_ids"]
        if name in CLASSIFIERS:
            values = model(torch.tensor([tokens])).logits[0]
        else:
            values = model.encode(texts[0], normalize_embeddings=True)[:KEPT_VALUES]
        yield {"model": name, "tokens": tokens, "values": [round(value, 5) for value in values.tolist()]}


if __name__ == "__main__":
    results = [result for name in EMBEDDERS + CLASSIFIERS for result in results_of(name)]
    REFERENCE.write_text("".join(json.dumps(result, separators=(",", ":")) + "\n" for result in results))
