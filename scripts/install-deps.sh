#!/usr/bin/env bash
# Installs whichever Debian or Ubuntu packages the build and tests need and the machine lacks, plus any named as arguments.
set -euo pipefail

packages=(
  cmake dpkg-dev file g++ git ninja-build
  libcereal-dev libcli11-dev libcmark-gfm-dev libcmark-gfm-extensions-dev libfmt-dev libgit2-dev libsqlite3-dev
  libsqlitecpp-dev libstemmer-dev libutf8proc-dev libxxhash-dev libyaml-cpp-dev nettle-dev nlohmann-json3-dev
  libcpp-httplib-dev libcurl4-openssl-dev libpcre2-dev libpugixml-dev libtomlplusplus-dev pkg-config
  curl jq libgmock-dev libgtest-dev python3
  "$@"
)

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. The build needs your system's equivalents of: ${packages[*]}" >&2
  exit 0
fi

missing=()
for package in "${packages[@]}"; do
  [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) == installed* ]] ||
    missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

apt_get=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 --quiet)
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    exit 2
  fi
  apt_get=(sudo "${apt_get[@]}")
fi

echo "Installing ${missing[*]}" >&2
"${apt_get[@]}" update || echo "Some package sources could not be updated; trying with the others." >&2
"${apt_get[@]}" install --yes --no-install-recommends "${missing[@]}"
