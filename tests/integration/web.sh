#!/usr/bin/env bash
# Checks `rcg serve` with an OpenAPI validator, `rcg mcp` with the official client, and `rcg report` in Chromium.
set -euo pipefail
python=$PWD/build-tools/web/bin/python

if [[ ! -x $python ]]; then
  scripts/install-deps.sh ca-certificates python3-venv
  /usr/bin/python3 -m venv build-tools/web
fi
"$python" -m pip install --quiet --disable-pip-version-check --only-binary :all: \
  'mcp==2.*' 'openapi-spec-validator==0.9.*' 'playwright==1.*' 'pytest==9.*'

# Ubuntu has Chromium only as a snap, and GitHub's runners have Chrome.
command -v chromium google-chrome >/dev/null || scripts/install-deps.sh chromium

"$python" -m pytest --quiet -p no:cacheprovider tests/integration/web
