#!/usr/bin/env bash
# Writes the four steps from a colour picture and its depth, a 16-bit PNG in millimetres, to a hand mask.
#
#   GST_PLUGIN_PATH=../build/gst ./four_steps.sh color.png depth.png steps context=false
set -euo pipefail

if (($# < 3)); then
  echo "usage: $0 COLOR DEPTH DIRECTORY [SKINDETECT-PROPERTY=VALUE...]" >&2
  exit 2
fi
color=$1 depth=$2 directory=$3
skin=(skinsegment "${@:4}")
png=(videoconvert ! pngenc ! filesink)
mkdir -p "$directory"

# alphacombine wants YUV, and the same colorimetry on its two inputs. In 1.28 it drops a picture whose
# alpha stream has ended, hence imagefreeze.
gst-launch-1.0 -q \
  filesrc location="$color" ! decodebin ! videoconvert ! video/x-raw,format=RGB ! tee name=picture \
  filesrc location="$depth" ! pngdec ! handextract.depth \
  picture. ! queue ! "${skin[@]}" ! video/x-raw,format=GRAY8,colorimetry=bt601 ! handextract.mask \
  handextract name=handextract ! tee name=hand \
  picture. ! queue ! videoconvert ! video/x-raw,format=I420,colorimetry=bt601 ! alphacombine name=cutout \
  hand. ! queue ! imagefreeze ! cutout.alpha \
  picture. ! queue ! "${png[@]}" location="$directory/1-picture.png" \
  picture. ! queue ! "${skin[@]}" output=overlay overlay-color=0xffff0000 \
  ! "${png[@]}" location="$directory/2-skin.png" \
  cutout. ! "${png[@]}" location="$directory/3-hand.png" \
  hand. ! queue ! pngenc ! filesink location="$directory/4-mask.png"
ls "$directory"/[1-4]-*.png
