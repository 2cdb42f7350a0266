#!/usr/bin/env bash
# Usage: packaging/fetch-sources.sh FOLDER
# Unpacks each package of sources.txt as FOLDER/NAME, with Debian's patches, and its licence as FOLDER/licences/NAME.
set -euo pipefail
list=$(realpath "$(dirname "$0")/sources.txt")
folder=$(realpath --canonicalize-missing "$1")

cmp --silent "$list" "$folder/sources.txt" && exit 0
rm -rf "$folder"
mkdir -p "$folder"/{apt/lists/partial,downloads,licences}

# The system's mirrors serve, and its own package lists stay as they are. Other vendors have a suite bookworm too.
# shellcheck disable=SC2016
mirror() { apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' | sed -n "s/ $1\$//p" | grep -m1 .; }
if ! main=$(mirror bookworm-updates) || ! security=$(mirror bookworm-security); then
  echo "The portable build needs Debian 12. Run it in the container image debian:12." >&2
  exit 2
fi
printf '%s\n' {deb,deb-src}" $main bookworm main" "deb-src $security bookworm-security main" >"$folder/apt/sources.list"
apt_get=(apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=-
  -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt" -o APT::Sandbox::User=root)
"${apt_get[@]}" update

cd "$folder/downloads"
grep -v '^#' "$list" | while read -r pin; do
  name=${pin%%=*}
  if [[ $name == *-dev ]]; then
    "${apt_get[@]}" download "$pin"
    dpkg-deb --extract "$name"_*.deb "../$name"
    cp "../$name/usr/share/doc/$name/copyright" "../licences/$name"
  else
    "${apt_get[@]}" source --only-source --download-only "$pin" >/dev/null
    dpkg-source -q --no-check --no-copy --extract "$name"_*.dsc "../$name" >/dev/null
    cp "../$name/debian/copyright" "../licences/$name"
  fi
done

# These two generate their C, which is the same for every target.
cd "$folder"
(cd sqlite3 && CFLAGS=-O0 ./configure --quiet --disable-tcl && make --silent sqlite3.c >/dev/null)
find snowball/algorithms -name '*.sbl' -printf 'src_c/stem_UTF_8_%f\n' | sed 's/sbl$/c/' |
  xargs make --silent --directory snowball CFLAGS=-O0 libstemmer/libstemmer_utf8.c libstemmer/modules_utf8.h

rm -r apt
cp "$list" sources.txt
