#!/usr/bin/env bash
# Validates the plugin with Claude Code, and runs Claude Code and Codex against a scripted model, to see what reaches it.
set -euo pipefail
python=$PWD/build-tools/agents/bin/python

if [[ ! -x $python ]]; then
  scripts/install-deps.sh ca-certificates python3-venv
  /usr/bin/python3 -m venv build-tools/agents
fi
command -v ip >/dev/null || scripts/install-deps.sh iproute2
# Only the programs inside these are used.
"$python" -m pip install --quiet --disable-pip-version-check --only-binary :all: --no-deps \
  'claude-agent-sdk==0.2.205' 'openai-codex-cli-bin==0.173.0'

# In a network of their own they can reach nothing but the scripted model.
# shellcheck disable=SC2016
unshare --map-root-user --net sh -c 'ip link set lo up && exec "$0" tests/integration/agents/agents_test.py "$@"' \
  "$python" "$@"
