#!/usr/bin/env bash
# Installs the x86-64 wheel on a system whose only C library is glibc 2.28, and runs the main job and the providers there.
# The system is conda-forge's sysroot, with its git, Python and libcurl. Needs micromamba.
set -euo pipefail
system=$PWD/build-tools/old-glibc
scripts/install-deps.sh bubblewrap
[[ -x $system/bin/git ]] || CONDA_OVERRIDE_GLIBC=2.28 micromamba create --quiet --yes --prefix "$system" --channel conda-forge \
  sysroot_linux-64=2.28 bash coreutils git libcurl openssl pip python=3.12
ln -sf bash "$system/bin/sh"
glibc=$system/x86_64-conda-linux-gnu/sysroot/lib64

# shellcheck disable=SC2016
bwrap --ro-bind "$glibc" /lib64 --proc /proc --dev /dev --tmpfs /tmp --ro-bind "$PWD" "$PWD" --chdir "$PWD" \
  --ro-bind "$(realpath "$system")" "$system" --symlink "$system/bin" /bin --symlink "$system/bin" /usr/bin \
  --symlink "$system/lib" /usr/lib64 --ro-bind /etc/hosts /etc/hosts --clearenv --setenv HOME /tmp --setenv PATH /bin \
  bash -euo pipefail -c '
    [[ $(python -c "import os; print(os.confstr(\"CS_GNU_LIBC_VERSION\"))") == "glibc 2.28" ]]
    python -m venv /tmp/pip
    /tmp/pip/bin/pip install --quiet --no-index --find-links dist rcg-lint
    scripts/smoke-test.sh /tmp/pip/bin/rcg | tail -n 1
    export RCG_BINARY=/tmp/pip/bin/rcg PYTHONPATH=tests/providers
    python -B tests/providers/services_test.py
    python -B tests/review/judges_test.py'
echo "The wheel works on glibc 2.28."
