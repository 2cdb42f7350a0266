#!/usr/bin/env bash
# Checks the Rego and Cedar fixtures, and rcg's reading of them, with opa and with Cedar's own library.
set -euo pipefail
tools=$PWD/build-tools/policies

opa=$(command -v opa || echo "$tools/opa/bin/opa")
[[ -x $opa ]] || micromamba create --quiet --yes --prefix "$tools/opa" --channel conda-forge 'opa=1'

if [[ ! -x $tools/python/bin/pip ]]; then
  scripts/install-deps.sh ca-certificates python3-venv
  /usr/bin/python3 -m venv "$tools/python"
fi
"$tools/python/bin/pip" install --quiet --disable-pip-version-check --only-binary :all: 'cedarpy==4.*'

PYTHONPATH=scripts "$tools/python/bin/python" tests/integration/policies/compare.py "$RCG" "$opa"
