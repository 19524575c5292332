#!/bin/sh
# Trains the default model's context prior, in about an hour on one core, and puts it into the model.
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

# train STREET FACES ARMS WEBCAMS TEXTURES OPTION...: how often to draw from those sets, and the trainer's options.
train() {
  street=$1 faces=$2 arms=$3 webcams=$4 textures=$5
  shift 5
  python3 "$here/context/train.py" --ratios "$scratch/ratios" "$@" \
    --set "$sets/street" full-length "$street" \
    --set "$sets/portraits" portrait 15 \
    --set "$sets/faces" face "$faces" \
    --set "$sets/london" traced-face 4 \
    --set "$sets/hands_asl" arm "$arms" \
    --set "$sets/hands_digits" hand 4 \
    --set "$sets/hands_selfie" people "$webcams" \
    --set "$sets/hands_webcam_a" people "$webcams" \
    --set "$sets/hands_webcam_b" people "$webcams" \
    --set "$sets/no_people_rooms" negative 13 \
    --set "$sets/no_people_scenes" negative 7 \
    --set "$sets/no_people_textures" negative "$textures" \
    --set "$sets/no_people_cardboard" negative 2 \
    --set "$sets/no_people_produce" negative 3
}

train 30 7 8 2 7 -o "$scratch/first.json"
# The first round takes large, smooth stretches of skin for furniture.
train 38 12 14 3 6 --start-from "$scratch/first.pt" --steps 5500 --rate 0.3 --close-ups 0.4 --seed 2 \
  -o "$scratch/context.json"
python3 "$here/context/record.py" "$scratch/context.pt" "$here/../tests/unit/forward_pass.json"
"$here/build-default.sh" "$1" "$scratch/context.json"
