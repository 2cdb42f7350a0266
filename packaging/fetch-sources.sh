#!/usr/bin/env bash
# Usage: packaging/fetch-sources.sh FOLDER
# Unpacks each package of sources.txt as FOLDER/NAME, with Debian's patches, and its licence as FOLDER/licences/NAME.
# FOLDER/versions.txt says which revisions those are. Delete FOLDER to take Debian's later security updates.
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
printf '%s\n' {deb,deb-src}" "{"$main bookworm","$security bookworm-security"}" main" >"$folder/apt/sources.list"
apt_options=(-qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=-
  -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt" -o APT::Sandbox::User=root)
apt-get "${apt_options[@]}" update

# Usage: fetch_newest NAME INDEX COMMAND... A mirror may list an update before it has the files.
fetch_newest() {
  local revision
  for revision in $(apt-cache "${apt_options[@]}" madison "$1" | awk -v kind="$2" '$NF == kind { print $3 }' | sort -uVr); do
    if apt-get "${apt_options[@]}" "${@:3}" "$1=$revision" >/dev/null; then
      echo "$1=$revision" >>../versions.txt
      return
    fi
    echo "warning: cannot fetch $1 $revision, so an older revision is tried, which may lack security fixes" >&2
    rm -f "$1"_*
  done
  echo "Cannot fetch any revision of $1." >&2
  return 2
}

cd "$folder/downloads"
grep -v '^#' "$list" | while read -r name; do
  if [[ $name == *-dev ]]; then
    fetch_newest "$name" Packages download
    dpkg-deb --extract "$name"_*.deb "../$name"
    cp "../$name/usr/share/doc/$name/copyright" "../licences/$name"
  else
    fetch_newest "$name" Sources source --only-source --download-only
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
