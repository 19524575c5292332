"""Records what a trained network gives for a drawn picture, for the C++ forward pass to be tested against."""

import argparse
import json
import textwrap
from pathlib import Path

import torch
from network import COLOUR_SCALE, ContextNetwork
from torch.nn import functional

WIDTH, HEIGHT = 44, 36  # odd at the coarser levels, where padding and cropping can go wrong
FIXED_POINT_ONE = 256


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="the .pt file that train.py wrote")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()

    network = ContextNetwork().eval()
    network.load_state_dict(torch.load(args.checkpoint))
    torch.manual_seed(1)
    y, x = torch.meshgrid(torch.arange(HEIGHT), torch.arange(WIDTH), indexing="ij")
    oval = ((x - 20) / 10).square() + ((y - 17) / 14).square() < 1
    rgb = torch.where(oval[..., None], torch.tensor([200, 150, 125]), torch.tensor([70, 100, 130]))
    rgb += torch.randint(-12, 13, rgb.shape)
    ratios = 5.0 * oval - 3 + torch.randint(-4, 5, oval.shape) / 8
    with torch.no_grad():
        outputs = functional.pixel_unshuffle(network(rgb[None], ratios[None]), 2).permute(0, 2, 3, 1)
    inputs = torch.cat([(rgb - 128) / COLOUR_SCALE, ratios[..., None]], -1) * FIXED_POINT_ONE
    recording = {
        "width": WIDTH,
        "height": HEIGHT,
        "inputs": inputs.int().flatten().tolist(),
        "outputs": [round(value, 3) for value in outputs.flatten().tolist()],
    }
    args.output.write_text(textwrap.fill(json.dumps(recording), 110) + "\n")


if __name__ == "__main__":
    main()
