#!/usr/bin/env bash
# Installs this machine's wheel with pip and with uv, and unpacks its archive.
set -euo pipefail
# shellcheck source=tests/integration/dist/common.sh
source tests/integration/dist/common.sh
tag=manylinux_2_28_$(uname -m)
wheel=$(echo "$PWD"/dist/*"$tag".whl)

(cd dist && sha256sum --check --quiet SHA256SUMS)
"$tools/bin/auditwheel" show "$wheel" | tr '\n' ' ' | grep -oE "platform tag: +\"manylinux_2_(1[0-9]|2[0-8])_[a-z0-9_]+\""

/usr/bin/python3 -m venv "$scratch/pip"
"$scratch/pip/bin/pip" install --quiet --no-index --find-links dist rcg-lint
expect_native "$scratch/pip/bin/rcg"
grep --quiet LGPL "$scratch"/pip/lib/python*/site-packages/rcg_lint-*.dist-info/licenses/third-party/libgit2
# What is under the LGPL comes from the shared libraries.
for function in git_patch_from_buffers nettle_sha256_init; do
  nm --dynamic --undefined-only "$scratch/pip/bin/rcg" | grep "$function"
done
if "$scratch/pip/bin/rcg" check --embedder local examples/healthy_corpus 2>"$scratch/errors"; then exit 1; fi
grep "built from source" "$scratch/errors"
"$scratch/pip/bin/pip" uninstall --quiet --yes rcg-lint
[[ -z $(find "$scratch/pip" -ipath "$scratch/pip/*rcg*" -type f) ]]

UV_TOOL_DIR=$scratch/uv UV_TOOL_BIN_DIR=$scratch/uv-bin UV_CACHE_DIR=$scratch/uv-cache \
  "$tools/bin/uv" tool install --quiet --offline --python /usr/bin/python3 "$wheel"
expect_native "$scratch/uv-bin/rcg"

name=rcg-$version-$(this_platform)
tar --extract --file "dist/$name.tar.gz" --directory "$scratch"
ln -s "$scratch/$name/bin/rcg" "$scratch/rcg"
expect_native "$scratch/rcg"
echo "The wheel and the archive work."
