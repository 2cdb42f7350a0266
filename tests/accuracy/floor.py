"""Fail if rcg does worse on the self-contained cases than floor.json records."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent

regressions = []
for name, recorded in json.loads((HERE / "floor.json").read_text()).items():
    command = [sys.executable, HERE.parents[1] / "scripts/score.py", sys.argv[1], "--cases", HERE / name]
    with tempfile.TemporaryDirectory() as cache:
        output = subprocess.check_output(
            [*command, "--sets", "reported", "--json"], env=os.environ | {"XDG_CACHE_HOME": cache}
        )
    measured = json.loads(output)
    for metric, bound in recorded.items():
        hits = measured[f"reported.{metric}"][0]
        print(f"{name} {metric}: {hits} (recorded {bound})")
        if hits > bound if metric.startswith("false") else hits < bound:
            regressions.append(f"{name} {metric}")
sys.exit(f"regressed: {', '.join(regressions)}" if regressions else 0)
