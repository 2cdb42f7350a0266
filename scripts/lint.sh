#!/usr/bin/env bash
# Runs every linter on the files that git tracks or would add. scripts/install-linters.sh installs them.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/build-tools/python/bin:$PWD/build-tools/conda/bin:$PATH

# Usage: lint PATHSPEC... -- COMMAND...
lint() {
  local pathspecs=()
  while [[ $1 != -- ]]; do
    pathspecs+=("$1")
    shift
  done
  shift
  echo "== $*"
  git ls-files -z --cached --others --exclude-standard -- "${pathspecs[@]}" | xargs -0 --no-run-if-empty "$@"
}

lint '*.cpp' '*.hpp' '*.c' -- clang-format-14 --dry-run --Werror
lint '*.sh' .ci/run 'hooks/*' ':!*.md' -- shellcheck
lint '*.py' -- ruff check
lint '*.py' -- ruff format --check
lint '*.py' ':!tests/' -- mypy --strict
lint '.github/workflows/*.yml' 'examples/ci/*.yml' -- actionlint

# Headers are parsed once per module, not once per file. To clang-tidy, the sources in a unity file are headers.
echo "== clang-tidy"
cmake --preset ci >/dev/null
root=$(python3 -c 'import os, re; print(re.escape(os.environ["PWD"]))')
run-clang-tidy-14 -p build -quiet -j "$(nproc)" -extra-arg=-Qunused-arguments -extra-arg=-Wno-unknown-warning-option \
  -header-filter="^$root/(include|src|tests)/" \
  '/Unity/unity_' "^$root/(src|tests)/"
