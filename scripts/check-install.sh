#!/usr/bin/env bash
# Installs from a git URL in each way that the docs give, and checks the result. It adds and removes packages,
# so run it only in a throwaway system: see clean-root.sh.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
portrait=/usr/lib/python3/dist-packages/imageio/resources/images/astronaut.png
work=$(mktemp -d)
cd "$work"

answers() {
  gst-inspect-1.0 skindetect | grep "Filename.*$1"
}

works() {
  answers libgstskindetect.so
  for properties in "" superpixels=slico @preset=fastest; do
    rm -f out.mp4
    # shellcheck disable=SC2086
    G_DEBUG=fatal-warnings gst-launch-1.0 -q filesrc location=clip.mp4 ! decodebin \
      ! skindetect $properties output=overlay ! x264enc ! mp4mux ! filesink location=out.mp4
    test -s out.mp4
  done
  skindetect-model info default | grep -q bayes
}

git clone --quiet "$1" checkout
checkout/run demo
test -s checkout/demo/astronaut-overlay.png
gst-launch-1.0 -q filesrc location=$portrait ! pngdec ! imagefreeze num-buffers=3 ! videoconvert \
  ! video/x-raw,format=I420 ! x264enc ! mp4mux ! filesink location=clip.mp4

meson configure checkout/build --prefix "$work/prefix" --libdir lib
meson install -C checkout/build
checkout/scripts/deb.sh
cp checkout/build-deb/*.deb .

cp -r checkout/tests/subproject host
mkdir host/subprojects
printf '[wrap-git]\nurl = %s\nrevision = HEAD\n' "$1" >host/subprojects/gst-skindetect.wrap
rm -rf checkout

echo "== A static plugin, from a Meson subproject"
meson setup host/build host
meson test -C host/build --print-errorlogs

echo "== From a prefix"
apt-get purge -y gstreamer1.0-opencv
(
  export PATH=$work/prefix/bin:$PATH GST_PLUGIN_PATH=$work/prefix/lib/gstreamer-1.0
  export GST_PRESET_PATH=$work/prefix/share/gstreamer-1.0/presets
  works
  apt-get install -y --no-install-recommends gstreamer1.0-opencv
  works
  rm -r "$work/prefix" ~/.cache/gstreamer-1.0
  answers libgstopencv.so
)

echo "== From the package, after the stock plugin and before it"
apt-get install -y --no-install-recommends ./*.deb
works
apt-get purge -y gstreamer1.0-opencv
works
apt-get install -y --no-install-recommends gstreamer1.0-opencv
works
apt-get remove -y gstreamer1.0-skindetect
answers libgstopencv.so
echo "Every way of installing works."
