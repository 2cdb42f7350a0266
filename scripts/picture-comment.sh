#!/usr/bin/env bash
# Usage: scripts/picture-comment.sh [RCG]
# Draws docs/images/comment.png: rcg's comment on a small pull request, through GitHub's Markdown parser and Chromium.
set -euo pipefail
rcg=$(realpath "${1:-build/rcg}")
cd "$(dirname "$0")/.."
picture=$PWD/docs/images/comment.png
scripts/install-deps.sh chromium cmark-gfm fonts-liberation

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r examples/healthy_corpus "$work/repo"
cd "$work/repo"
export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME=Example,EMAIL=example@example.invalid,DATE=2026-01-01T00:00:00Z}
mkdir -p src
echo 'export const routes = [];' >src/routes.ts
# shellcheck disable=SC2016 # Markdown
echo '- The routes are in `src/routes.ts`.' >>CLAUDE.md
git init -qb main && git add . && git commit -qm "Add rules"
git switch -qc topic
git mv src/routes.ts src/router.ts
# shellcheck disable=SC2016 # Markdown
echo '- Run `npm install` after pulling.' >>CLAUDE.md
git commit -qam "Rename the routes, and add a step"
"$rcg" diff main...topic --policy-from base --format markdown >"$work/comment.md" || (($? == 1))

cat >"$work/page.html" <<PAGE
<!doctype html><meta charset="utf-8">
<style>
  html { background: white }
  body { margin: 8px; padding: 0 16px; border: 1px solid #d1d9e0; border-radius: 6px; color: #1f2328;
         font: 14px/1.5 "Liberation Sans" }
  h2 { border-bottom: 1px solid #d1d9e0; padding-bottom: 6px }
  hr { border: 0; height: 3px; background: #d1d9e0 }
  a { color: #0969da }
  code { font: 85% "Liberation Mono"; background: #eff1f3; padding: 2px 5px; border-radius: 6px }
  pre { background: #f6f8fa; padding: 12px; border-radius: 6px }
  pre code { background: none; padding: 0 }
  details { margin: 8px 0 }
</style>
<body onload="document.title = document.body.offsetHeight + 16">
$(cmark-gfm --unsafe --extension autolink "$work/comment.md")
PAGE
show() { chromium --headless --no-sandbox --hide-scrollbars --user-data-dir="$work/profile" "$@" "file://$work/page.html" 2>/dev/null; }
height=$(show --window-size=860,600 --dump-dom | sed -n 's/.*<title>\([0-9]*\).*/\1/p')
show --window-size="860,$height" --force-device-scale-factor=1.5 --screenshot="$picture"
