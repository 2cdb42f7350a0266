# shellcheck shell=bash
# Sourced by the tests of the ways to install. They run from the top of the repository, most of them after scripts/dist.sh.
# shellcheck source=packaging/release.sh
source packaging/release.sh
tools=$PWD/build-tools/dist

if [[ ! -x $tools/bin/pip ]]; then
  scripts/install-deps.sh ca-certificates python3-venv
  /usr/bin/python3 -m venv "$tools"
fi
"$tools/bin/pip" install --quiet --disable-pip-version-check --only-binary :all: auditwheel 'pre-commit==4.*' uv

scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT

# Usage: expect_native PROGRAM. It is no launcher, and does the main job outside the checkout.
expect_native() {
  file --dereference "$1" | grep ELF
  "$checkout/scripts/smoke-test.sh" "$1" | tail -n 1
}

# Usage: commit_checkout FOLDER. Makes a repository of the checkout's files as they are now, tagged with the version.
commit_checkout() {
  git init --quiet --initial-branch=main "$1"
  git ls-files -z --cached --others --exclude-standard | tar --create --null --files-from - | tar --extract --directory "$1"
  git -C "$1" add --all
  git -C "$1" -c user.name=Test -c user.email=test@example.invalid commit --quiet --message "Release"
  git -C "$1" tag "v$version"
}
