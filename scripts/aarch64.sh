#!/usr/bin/env bash
# Cross-builds the library for aarch64, and runs its tests, the NEON kernels' among them, under qemu-user.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

install_packages g++-aarch64-linux-gnu meson mmdebstrap pkg-config python3-imageio qemu-user
work=$PWD/build-aarch64
sysroot=$work/sysroot
libraries=$sysroot/usr/lib/aarch64-linux-gnu
mkdir -p "$work"
if [[ ! -d $sysroot ]]; then
  # shellcheck disable=SC1091
  suite=$(source /etc/os-release && echo "$VERSION_CODENAME")
  wanted=$(printf '%s\n' "${build_packages[@]}" libgtest-dev libgmock-dev | grep -e -dev$ | paste -s -d ,)
  as_root mmdebstrap --variant=extract --architectures=arm64 --include="$wanted" "$suite" "$sysroot"
  # Absolute links would lead out of the sysroot.
  find "$libraries" -maxdepth 1 -lname '/*' -printf "$sysroot%l\\0%p\\0" | as_root xargs -0 -r -n 2 ln -sf
fi

# Nothing has run to set up Debian's alternatives, so BLAS and LAPACK are named outright.
search=$libraries:$libraries/blas:$libraries/lapack:$sysroot/lib/aarch64-linux-gnu
cat >"$work/cross.ini" <<END
[binaries]
cpp = ['aarch64-linux-gnu-g++', '--sysroot=$sysroot']
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-L', '$sysroot', '-E', 'LD_LIBRARY_PATH=$search']
[built-in options]
cpp_link_args = ['-Wl,-rpath-link,$search']
[properties]
sys_root = '$sysroot'
pkg_config_libdir = '$libraries/pkgconfig:$sysroot/usr/share/pkgconfig'
[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'armv8-a'
endian = 'little'
END
[[ -f $work/meson/build.ninja ]] || meson setup --cross-file "$work/cross.ini" -Dwerror=true "$work/meson"
ninja -C "$work/meson" gst/libgstskindetect.so src/skindetect-slico.module tests/unit/unit-tests
env -u SKINDETECT_DATA meson test -C "$work/meson" --no-rebuild --print-errorlogs --timeout-multiplier 10 unit
