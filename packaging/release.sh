# shellcheck shell=bash
# Sourced by the scripts that make a release and by those that fetch one. macOS runs it with bash 3.2 and BSD's tools.
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n 's/^project(rcg VERSION \([0-9.]*\).*/\1/p' "$checkout/CMakeLists.txt")
if command -v sha256sum >/dev/null; then sha256=(sha256sum); else sha256=(shasum -a 256); fi

digest() { "${sha256[@]}" | cut -d ' ' -f 1; }

# The files that make the program, with their digests. Many commits share a version, and this tells them apart.
list_sources() {
  (cd "$checkout" && find CMakeLists.txt cmake data docs hooks include src -type f -print0 |
    LC_ALL=C sort -z | xargs -0 "${sha256[@]}")
}

this_platform() { uname -sm | sed 's/Linux /linux-/; s/Darwin /macos-/; s/arm64/aarch64/'; }

# Usage: download URL FILE
download() {
  curl --fail --silent --location --connect-timeout 10 --speed-limit 1000 --speed-time 30 --retry 2 --output "$2" "$1"
}

# Usage: listed_digest SUMS_FILE NAME
listed_digest() { awk -v name="$2" '$2 == name { print $1 }' "$1"; }

# Usage: expect_digest FILE DIGEST. Ends the script if they differ, since nothing may stand in for a tampered release.
expect_digest() {
  local found
  found=$(digest <"$1")
  [[ $found != "$2" ]] || return 0
  echo "rcg: error: ${1##*/} of release v$version has the SHA-256 digest $found, not $2" >&2
  exit 2
}

# Usage: unpack_release REPOSITORY_URL PIN SCRATCH. Leaves SCRATCH/rcg, or sets `obstacle`.
unpack_release() {
  local files=$1/releases/download/v$version name wanted
  name=rcg-$version-$(this_platform)
  obstacle="cannot download release v$version"
  download "$files/SHA256SUMS" "$3/SHA256SUMS" || return
  [[ -z $2 ]] || expect_digest "$3/SHA256SUMS" "$2"

  obstacle="release v$version was built from other sources"
  [[ $(listed_digest "$3/SHA256SUMS" "rcg-$version-sources.txt") == "$(list_sources | digest)" ]] || return

  obstacle="release v$version has no $name.tar.gz"
  wanted=$(listed_digest "$3/SHA256SUMS" "$name.tar.gz")
  [[ -n $wanted ]] && download "$files/$name.tar.gz" "$3/$name.tar.gz" || return
  expect_digest "$3/$name.tar.gz" "$wanted"

  obstacle="$name does not run on this system"
  tar -x -z -f "$3/$name.tar.gz" -C "$3" && mv "$3/$name" "$3/rcg" && "$3/rcg/bin/rcg" --version >/dev/null
}

# Usage: fetch_release REPOSITORY_URL PIN FOLDER
# Puts the release of this checkout in FOLDER, or says why not and fails. PIN is empty, or the digest of its SHA256SUMS,
# and then only that release will do.
fetch_release() {
  local obstacle="it does not come from a web address"
  mkdir -p "$(dirname "$3")"
  scratch=$(mktemp -d "$3.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  if [[ $1 == http*://* ]] && unpack_release "$1" "$2" "$scratch"; then
    [[ -e $3 ]] || mv "$scratch/rcg" "$3"
    rm -rf "$scratch"
    return
  fi
  rm -rf "$scratch"
  if [[ -n $2 ]]; then
    echo "rcg: error: sha256 asks for a prebuilt rcg, and there is none: $obstacle" >&2
    exit 2
  fi
  echo "rcg: note: no prebuilt rcg fits this checkout: $obstacle" >&2
  return 1
}

# Usage: compile FOLDER. Leaves FOLDER/bin/rcg.
compile() {
  cmake -S "$checkout" -B "$1.build" -DRCG_BUILD_TESTS=OFF -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 &&
    cmake --build "$1.build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target rcg &&
    cmake --install "$1.build" --prefix "$1" && rm -rf "$1.build"
}
