#!/bin/sh
# Rebuilds default.skinmodel, the same byte for byte, from the training sets in README.md.
set -eu

if [ $# -lt 1 ] || [ $# -gt 2 ]; then
  echo "usage: $0 DATA [CONTEXT.json]" >&2
  echo "DATA holds train/. Without CONTEXT.json, the model keeps its context prior." >&2
  echo "SKINDETECT_MODEL is the tool to run, if not the one in build/." >&2
  exit 2
fi

here=$(dirname "$0")
tool=${SKINDETECT_MODEL:-$here/../build/src/tool/skindetect-model}
model=$here/default.skinmodel
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

"$tool" train --set "$1"/train/*/ --mask-style white --exif ignore \
  --note "name=gst-skindetect default model" \
  --note "data=see models/README.md in gst-skindetect for the sets, their authors and licences" \
  -o "$scratch/colours.skinmodel"
"$tool" attach "$scratch/colours.skinmodel" --context "${2:-$model}" -o "$model"
