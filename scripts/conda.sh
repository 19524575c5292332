#!/usr/bin/env bash
# Builds and tests against conda-forge's GStreamer 1.28 and its current OpenCV. Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_packages python3-imageio
prefix=$PWD/build-conda/prefix
[[ -d $prefix ]] || micromamba create -y -q -p "$prefix" -c conda-forge \
  gstreamer=1.28 gst-plugins-{base,good,bad,ugly} gst-libav libopencv libhwy cxx-compiler meson ninja pkg-config \
  cli11 nlohmann_json libexif libjpeg-turbo gtest gmock benchmark glib zlib expat pygobject

inside() {
  micromamba run -p "$prefix" env -u LD_LIBRARY_PATH GST_PLUGIN_SYSTEM_PATH="$prefix/lib/gstreamer-1.0" "$@"
}
[[ -f build-conda/meson/build.ninja ]] || inside meson setup -Dtests=enabled build-conda/meson
inside meson test -C build-conda/meson --print-errorlogs "$@"
