#!/usr/bin/env python3
# mypy: disable-error-code="import-not-found"
"""Fine-tune a small entailment model on the rule pairs beside this script, and save it as a judge for rcg.

Needs `pip install torch transformers`. Use the result with `--judge local:/FOLDER`.
"""

import argparse
import itertools
import random
from collections.abc import Iterator
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, PreTrainedTokenizerFast

Decision = dict[str, list[str]]  # wordings, by their mark: +, - or =
Example = tuple[str, str, bool]

BATCH = 32
LEARNING_RATE = 4e-5
# Real rules come with emphasis and labels, which say nothing of a conflict.
DRESSES = ["{}"] * 8 + ["**{}**", "**Important**: {}", "**Note:** {}", "CRITICAL: {}", "Rule: {}"]


def read_decisions(folder: Path) -> list[Decision]:
    blocks = [block for path in sorted(folder.glob("*.txt")) for block in path.read_text("utf-8").split("\n\n")]
    return [
        {line[0]: line[2:].split(" | ") for line in block.splitlines()} for block in blocks if block.startswith("+")
    ]


def examples_of(decisions: list[Decision]) -> Iterator[Example]:
    for index, decision in enumerate(decisions):
        sides = decision["+"] + decision["-"]
        yield from ((a, b, True) for a, b in itertools.product(decision["+"], decision["-"]))
        yield from ((a, b, False) for a, b in random.sample(list(itertools.product(sides, decision["="])), 7))
        for mark in "+-=":
            a, b = random.sample(decision[mark], 2)
            yield a, b, False
        # Nearby decisions share a topic, as the neighbours that rcg asks about do.
        others = decisions[max(0, index - 4) : index] + decisions[index + 1 : index + 5]
        for _ in range(4):
            yield random.choice(sides), random.choice(random.choice(others)[random.choice("+-=")]), False


def dressed(example: Example) -> Example:
    a, b = (random.choice(DRESSES).format(text.rstrip(random.choice(["", "."]))) for text in example[:2])
    return (a, b, example[2]) if random.random() < 0.5 else (b, a, example[2])


def batches_of(decisions: list[Decision]) -> list[list[Example]]:
    # Batches of like length waste little on padding.
    examples = sorted(map(dressed, examples_of(decisions)), key=lambda e: len(e[0] + e[1]) + random.gauss(0, 10))
    batches = [examples[start : start + BATCH] for start in range(0, len(examples), BATCH)]
    random.shuffle(batches)
    return batches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to save the model")
    parser.add_argument("--base", default="cross-encoder/nli-deberta-v3-xsmall")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--bfloat16", action="store_true", help="quicker on a processor that has it")
    args = parser.parse_args()

    random.seed(0)
    torch.manual_seed(0)
    decisions = read_decisions(Path(__file__).parent)
    batches = [batch for _ in range(args.epochs) for batch in batches_of(decisions)]
    tokeniser = PreTrainedTokenizerFast.from_pretrained(args.base)
    model = AutoModelForSequenceClassification.from_pretrained(args.base).float().train()
    # So few words occur in the pairs that training their vectors would only part them from the rest.
    model.base_model.embeddings.requires_grad_(False)
    is_contradiction = torch.arange(model.config.num_labels) == model.config.label2id["contradiction"]

    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, LEARNING_RATE, fused=True)
    for step, batch in enumerate(batches, 1):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(step / 20, 1 - (step - 1) / len(batches))
        firsts, seconds, labels = map(list, zip(*batch, strict=True))
        tokens = tokeniser(firsts, seconds, padding=True, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16, enabled=args.bfloat16):
            logits = model(tokens["input_ids"], tokens["attention_mask"]).logits.float()
        log_odds = logits[:, is_contradiction][:, 0] - logits[:, ~is_contradiction].logsumexp(1)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(log_odds, torch.tensor(labels).float())
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        optimiser.zero_grad()
        if step % 20 == 0:
            print(f"step {step} of {len(batches)}: loss {loss.item():.3f}", flush=True)
    model.save_pretrained(args.folder)
    tokeniser.save_pretrained(args.folder)


if __name__ == "__main__":
    main()
