#!/usr/bin/env python3
"""Compare rcg's estimate of tokens with real tokenizers, on the given files, by the script that each is written in.

The tokenizers are those that their makers put in these packages, so nothing else is downloaded:
    pip install tiktoken 'tokenizers<0.23' && pip install --no-deps llama-models mistral-common anthropic==0.34.2
"""

import argparse
import base64
import json
import re
import statistics
import subprocess
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from importlib import import_module, metadata
from pathlib import Path

SMALLEST_FILE = 500


def packaged(package: str, path: str) -> str:
    return Path(str(metadata.distribution(package).locate_file(path))).read_text(encoding="utf-8")


def counter_of(pattern: str, pieces: list[str]) -> Callable[[str], int]:
    ranks = {base64.b64decode(piece): rank for rank, piece in enumerate(pieces)}
    encoding = import_module("tiktoken").Encoding("", pat_str=pattern, mergeable_ranks=ranks, special_tokens={})
    return lambda text: len(encoding.encode(text))


def tokenizers() -> dict[str, Callable[[str], int]]:
    llama = packaged("llama-models", "llama_models/llama4/tokenizer.model")
    (llama_pattern,) = re.findall(
        'O200K_PATTERN = r"""(.*?)"""', packaged("llama-models", "llama_models/llama4/tokenizer.py")
    )
    tekken = json.loads(packaged("mistral-common", "mistral_common/data/tekken_240911.json"))
    in_use = tekken["config"]["default_vocab_size"] - tekken["config"]["default_num_special_tokens"]
    claude = import_module("tokenizers").Tokenizer.from_str(packaged("anthropic", "anthropic/tokenizer.json"))
    return {
        "Llama 4": counter_of(llama_pattern, llama.split()[::2]),
        "Mistral Tekken": counter_of(
            tekken["config"]["pattern"], [each["token_bytes"] for each in tekken["vocab"][:in_use]]
        ),
        "Claude 2": lambda text: len(claude.encode(text).ids),
    }


def script_of(text: str) -> str:
    """The commonest among the letters beyond ASCII, if those are a twentieth of the text."""
    names = [unicodedata.name(letter, "?").split()[0] for letter in text if letter.isalpha() and not letter.isascii()]
    return Counter(names).most_common(1)[0][0] if len(names) * 20 > len(text) else "LATIN"


def estimates(rcg: Path, texts: list[str]) -> list[int]:
    """What `rcg agents` says of each text as a rule file of an agent that neither cuts nor drops any of it."""
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, ".amazonq", "rules")
        rules.mkdir(parents=True)
        for number, text in enumerate(texts):
            (rules / f"{number}.md").write_text(text, encoding="utf-8")
        answer = subprocess.check_output([rcg, "agents", folder, "--no-cache", "--format=json"])
    tokens = {Path(file["file"]).stem: file["tokens"] for file in json.loads(answer)["agents"][0]["files"]}
    return [tokens[str(number)] for number in range(len(texts))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--rcg", type=Path, default=Path("build/rcg"))
    options = parser.parse_args()
    texts = [file.read_text(encoding="utf-8", errors="replace") for file in options.files]
    texts = [text for text in texts if len(text) >= SMALLEST_FILE]
    by_script = defaultdict(list)
    for text, estimate in zip(texts, estimates(options.rcg.resolve(), texts), strict=True):
        by_script[script_of(text)].append((text, estimate))
    counters = tokenizers()
    print("script", "files", *counters, sep=" | ")
    for script, files in by_script.items():
        cells = []
        for count in counters.values():
            ratios = sorted(estimate / count(text) for text, estimate in files)
            tail = len(ratios) // 20
            cells.append(f"{statistics.median(ratios):.2f} ({ratios[tail]:.2f} to {ratios[-1 - tail]:.2f})")
        print(script, len(files), *cells, sep=" | ")


if __name__ == "__main__":
    main()
