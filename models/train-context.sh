#!/bin/sh
# Trains the default model's context prior, in about two hours on one core, and puts it into the model.
set -eu

if [ $# -ne 1 ]; then
  echo "usage: $0 DATA" >&2
  echo "DATA holds train/. python3 needs torch, numpy and cv2." >&2
  echo "SKINDETECT_MODEL is the tool to run, if not the one in build/." >&2
  exit 2
fi

here=$(dirname "$0")
sets=$1/train
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

"${SKINDETECT_MODEL:-$here/../build/src/tool/skindetect-model}" ratios "$here/default.skinmodel" -o "$scratch/ratios"

python3 "$here/context/train.py" --ratios "$scratch/ratios" --steps 80000 --close-ups 0.35 -o "$scratch/context.json" \
  --set "$sets/street" full-length 34 \
  --set "$sets/portraits" portrait 15 \
  --set "$sets/faces" face 15 \
  --set "$sets/london" traced-face 4 \
  --set "$sets/hands_asl" arm 11 \
  --set "$sets/hands_digits" hand 4 \
  --set "$sets/hands_selfie" people 3 \
  --set "$sets/hands_webcam_a" people 3 \
  --set "$sets/hands_webcam_b" people 3 \
  --set "$sets/no_people_rooms" negative 15 \
  --set "$sets/no_people_scenes" negative 16 \
  --set "$sets/no_people_textures" negative 8 \
  --set "$sets/no_people_cardboard" negative 2 \
  --set "$sets/no_people_produce" negative 3
python3 "$here/context/record.py" "$scratch/context.pt" "$here/../tests/unit/forward_pass.json"
"$here/build-default.sh" "$1" "$scratch/context.json"
