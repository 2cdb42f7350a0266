#!/usr/bin/env bash
# Has pip compile rcg from a git URL. CMAKE_ARGS can make that quicker.
set -euo pipefail
# shellcheck source=tests/integration/dist/common.sh
source tests/integration/dist/common.sh

scripts/install-deps.sh
commit_checkout "$scratch/source"
/usr/bin/python3 -m venv "$scratch/pip"
"$scratch/pip/bin/pip" install --quiet "git+file://$scratch/source@v$version"
rm -rf "$scratch/source"
expect_native "$scratch/pip/bin/rcg"
[[ -f $scratch/pip/share/man/man1/rcg.1.gz ]]
echo "The git URL works."
