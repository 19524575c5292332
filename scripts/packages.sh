# shellcheck shell=bash disable=SC2034
# The Debian packages that the scripts need. Sourced.

build_packages=(
  g++ meson ninja-build pkg-config libcli11-dev libgstreamer1.0-dev libgstreamer-plugins-base1.0-dev
  libexif-dev libhwy-dev libturbojpeg0-dev libopencv-dev libopencv-contrib-dev nlohmann-json3-dev
)
media_packages=(
  file gstreamer1.0-tools gstreamer1.0-libav gstreamer1.0-plugins-{base,good,bad,ugly} python3-imageio
)
test_packages=(
  gir1.2-gst-plugins-base-1.0 gstreamer1.0-opencv libbenchmark-dev libgmock-dev libgstrtspserver-1.0-dev
  libgtest-dev python3-gi
)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  as_root apt-get update
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}
