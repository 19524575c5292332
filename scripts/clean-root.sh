#!/usr/bin/env bash
# Tries the last commit as a newcomer would, in a fresh Debian 12 made by debootstrap.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_packages debootstrap git
fresh=$PWD/build-root
[[ -d $fresh ]] || as_root debootstrap --variant=minbase --include=git bookworm "$fresh"
as_root rm -rf "$fresh/project.git"
as_root git clone --quiet --bare --no-hardlinks . "$fresh/project.git"
as_root cp scripts/check-install.sh "$fresh/"
as_root unshare --mount-proc="$fresh/proc" --pid --fork \
  chroot "$fresh" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin /check-install.sh file:///project.git
