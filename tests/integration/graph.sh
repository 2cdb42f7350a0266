#!/usr/bin/env bash
# Gives rcg's graphs to Graphviz, to Mermaid and to FalkorDB, an openCypher engine.
set -euo pipefail
tools=$PWD/build-tools/graph

command -v dot >/dev/null || scripts/install-deps.sh graphviz
if [[ ! -x $tools/python/bin/pip ]]; then
  scripts/install-deps.sh ca-certificates python3-venv
  /usr/bin/python3 -m venv "$tools/python"
fi
pip=("$tools/python/bin/python" -m pip install --quiet --disable-pip-version-check --only-binary :all:)
"${pip[@]}" 'falkordb==1.*' 'mermaidx==0.10.*' 'pytest==9.*'

# Only the server in this wheel is used, so the version of Python does not matter.
export FALKORDB=$tools/falkordblite/redislite/bin
[[ -x $FALKORDB/redis-server ]] ||
  "${pip[@]}" --no-deps --ignore-requires-python --python-version 3.12 --platform "manylinux_2_38_$(uname -m)" \
    --target "$tools/falkordblite" 'falkordblite==0.11.*'

# It needs glibc 2.38, which Debian 12 lacks.
if ! "$FALKORDB/redis-server" --version >/dev/null 2>&1; then
  export NEWER_GLIBC=$tools/glibc/x86_64-conda-linux-gnu/sysroot/lib64
  [[ -d $NEWER_GLIBC ]] ||
    micromamba create --quiet --yes --prefix "$tools/glibc" --channel conda-forge sysroot_linux-64=2.39
fi

"$tools/python/bin/python" -m pytest --quiet -p no:cacheprovider tests/integration/graph
