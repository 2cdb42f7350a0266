#!/usr/bin/env bash
# Checks `rcg lsp` with pytest-lsp, and in Neovim and Helix as docs/reference/servers.md sets them up.
# It also makes that page's picture, as build-tools/editors/editor.png.
set -euo pipefail
tools=$PWD/build-tools/editors
python=$tools/python/bin/python

[[ -x $tools/conda/bin/hx ]] ||
  micromamba create --quiet --yes --prefix "$tools/conda" --channel conda-forge 'nvim=0.12' 'helix=25.07'
if [[ ! -x $python ]]; then
  scripts/install-deps.sh ca-certificates python3-venv
  /usr/bin/python3 -m venv "$tools/python"
fi
"$python" -m pip install --quiet --disable-pip-version-check --only-binary :all: \
  'pexpect==4.*' 'pillow>=11' 'pynvim==0.6.*' 'pyte==0.8.*' 'pytest==9.*' 'pytest-lsp==1.*'

export PATH=${RCG%/*}:$tools/conda/bin:$PATH PYTHONDONTWRITEBYTECODE=1
"$python" -m pytest --quiet -p no:cacheprovider -o asyncio_default_fixture_loop_scope=function \
  tests/integration/editors

scripts/install-deps.sh fonts-dejavu-core
"$python" tests/integration/editors/picture.py "$tools/editor.png"
