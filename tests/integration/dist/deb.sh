#!/usr/bin/env bash
# Usage: deb.sh [PACKAGE]
# Has dpkg install the package of scripts/package.sh under a root of its own, and remove it again.
set -euo pipefail
# shellcheck source=tests/integration/dist/common.sh
source tests/integration/dist/common.sh
package=$(realpath "${1:-$(echo build/rcg_*.deb)}")

# With the system's list of packages, dpkg checks the dependencies.
mkdir -p "$scratch"/var/lib/dpkg/{info,updates}
cp /var/lib/dpkg/status "$scratch/var/lib/dpkg"
cp /var/lib/dpkg/info/format "$scratch/var/lib/dpkg/info"
dpkg=(dpkg --root "$scratch" --log /dev/null --force-not-root --force-bad-path --no-triggers)
"${dpkg[@]}" --install "$package" 2> >(grep -v 'files list file' >&2)
expect_native "$scratch/usr/bin/rcg"
"${dpkg[@]}" --purge rcg 2> >(grep -v 'files list file' >&2)
[[ ! -e $scratch/usr/bin/rcg ]]
echo "The package works."
