#!/usr/bin/env bash
# Builds the last commit into a package in build-deb/.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_packages "${build_packages[@]}" build-essential debhelper git
rm -rf build-deb
mkdir -p build-deb/source
git archive HEAD | tar -x -C build-deb/source
(cd build-deb/source && dpkg-buildpackage --build=binary --no-sign)
ls "$PWD"/build-deb/*.deb
