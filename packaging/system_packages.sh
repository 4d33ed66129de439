#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing. Only tests need any: building Raystage takes none.
set -euo pipefail

missing=()
for package in "$@"; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
        missing+=("$package")
done
((${#missing[@]})) || exit 0

if ((EUID != 0)) || ! command -v apt-get >/dev/null; then
    echo "these tests need Debian packages: sudo apt-get install ${missing[*]}" >&2
    exit 1
fi
# Tests run side by side, and apt does not wait for its list of packages.
exec 9</var/lib/apt/lists
flock 9
export DEBIAN_FRONTEND=noninteractive
apt-get update --quiet=2
apt-get install --quiet=2 --no-install-recommends "${missing[@]}" >/dev/null
