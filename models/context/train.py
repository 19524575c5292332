"""Trains a context prior for a histogram model, on a CPU. See docs/training.md."""

import argparse
import math
import random
from collections import deque
from pathlib import Path

import cv2
import numpy as np
import torch
from dataset import BACKGROUND, BODY, HAND, HEAD, KINDS, Example, read_set
from network import THRESHOLD, ContextNetwork, clamped_ratios, skin_logits
from scenes import Scene, Scenes, photograph
from torch import Tensor
from torch.nn import functional

BATCH = 8
REPEATS = 2  # of a batch, the hardest new scenes come up once more, mirrored and in another light
REPEAT_AFTER_STEPS = 200
HELD_OUT_EVERY = 16
THUMBNAIL_PIXELS = 73728  # what the element shows the network
PARTS_WEIGHT = 0.15
# The last steps run as the element will, without the noise of a batch's statistics. Their weights are averaged.
SETTLING_SHARE = 0.6


class Muon:
    """Momentum with orthogonalised updates (Jordan et al., 2024): it needs far fewer steps than Adam."""

    def __init__(self, weights: list[Tensor]) -> None:
        self.momenta = {weight: torch.zeros_like(weight) for weight in weights}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in self.momenta.items():
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.08)
            update = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
            update = update / (update.norm() + 1e-9)
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weight.mul_(1 - 0.03 * rate).sub_(update.view(weight.shape), alpha=rate)


def scene_losses(cells: Tensor, ratios: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Each scene's skin loss, and the batch's loss on body parts."""
    skin = labels > BACKGROUND
    weights = (labels >= BACKGROUND).float()
    errors = functional.binary_cross_entropy_with_logits(
        skin_logits(cells, ratios), skin.float(), weights, reduction="none"
    )
    # Without this, small faces and hands would count for nothing beside close-ups.
    emphasis = (skin.float().mean((1, 2)) + 0.04) ** -0.35 / 2
    sampled = labels[:, ::2, ::2]
    on_skin = sampled > BACKGROUND
    parts = functional.pad(cells[:, 2:].permute(0, 2, 3, 1)[on_skin], (0, 1))
    allowed = (sampled[on_skin][:, None] & torch.tensor([HEAD, HAND, BODY])) > 0
    surprise = parts.logsumexp(1) - parts.masked_fill(~allowed, -1e4).logsumexp(1)
    share = ((on_skin.sum((1, 2), keepdim=True) + 100.0) ** -0.6).expand_as(on_skin)[on_skin]
    return errors.mean((1, 2)) * emphasis, (surprise * share).sum() / (share.sum() + 1e-6)


def train(network: ContextNetwork, scenes: Scenes, table: Tensor, steps: int, rate: float, checkpoint: Path) -> None:
    muon = Muon(list(network.convolutions[:-1].parameters()))
    adam = torch.optim.Adam([*network.norms.parameters(), *network.convolutions[-1].parameters()], betas=(0.9, 0.98))
    mean = torch.optim.swa_utils.AveragedModel(network)
    recent = 0.0
    hard: deque[Scene] = deque()
    for step in range(steps):
        network.train(step < (1 - SETTLING_SHARE) * steps)
        repeats = [hard.popleft().mirrored() for _ in range(REPEATS * (step >= REPEAT_AFTER_STEPS))]
        fresh = [scenes.compose() for _ in range(BATCH - len(repeats))]
        rgb = torch.from_numpy(np.stack([photograph(scene.rgb) for scene in fresh + repeats]))
        labels = torch.from_numpy(np.stack([scene.labels for scene in fresh + repeats]))
        ratios = clamped_ratios(rgb, table)
        cells = network(rgb, ratios)
        losses, parts_loss = scene_losses(cells, ratios, labels)
        # A gain below zero is clamped and would stay there. A small one lets the element skip pixels.
        gain_loss = 0.05 * (-cells[:, 1]).relu().mean() + 0.002 * cells[:, 1].relu().mean()
        network.zero_grad()
        torch.autograd.backward(losses.mean() + PARTS_WEIGHT * parts_loss + gain_loss)
        pace = rate * min((step + 1) / 100, 1.0, (1 - step / steps) / 0.8 + 0.005)
        adam.param_groups[0]["lr"] = 0.006 * pace
        adam.step()
        muon.step(0.012 * pace)
        if not network.training and (steps - 1 - step) % 50 == 0:
            mean.update_parameters(network)
        fresh_losses = losses.detach()[: len(fresh)]
        hard.extend(fresh[index] for index in fresh_losses.topk(REPEATS).indices.tolist())
        for scene, loss in zip(fresh, fresh_losses.tolist(), strict=True):
            if scene.base.kind == "negative":
                scene.base.difficulty += 0.2 * (0.2 + min(20 * loss, 3) - scene.base.difficulty)
        recent += fresh_losses.mean().item() / 500
        if step % 500 == 499:
            print(f"step {step + 1} of {steps}: loss {recent:.4f}", flush=True)
            recent = 0.0
            torch.save(network.state_dict(), checkpoint)
    network.load_state_dict(mean.module.state_dict())


@torch.no_grad()
def picture_logits(network: ContextNetwork, table: Tensor, rgb: np.ndarray) -> Tensor:
    height, width = rgb.shape[:2]
    scale = min(1.0, math.sqrt(THUMBNAIL_PIXELS / (height * width)))
    size = [4 * max(1, round(side * scale / 4)) for side in (width, height)]
    thumbnail = torch.from_numpy(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA))[None]
    cells = network(thumbnail, clamped_ratios(thumbnail, table))
    return skin_logits(cells, clamped_ratios(torch.from_numpy(rgb)[None], table))[0]


def f1_score(network: ContextNetwork, table: Tensor, examples: list[Example]) -> float:
    """Pooled over the pictures, each with equal weight."""
    hits = mistakes = 0.0
    for example in examples:
        found = picture_logits(network, table, example.rgb).sigmoid().numpy() > THRESHOLD
        skin = example.labels > BACKGROUND
        hits += (found & skin).mean()
        mistakes += ((found != skin) & (example.labels >= BACKGROUND)).mean()
    return 2 * hits / (2 * hits + mistakes + 1e-9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ratios", type=Path, required=True, help="from `skindetect-model ratios`")
    parser.add_argument(
        "--set",
        nargs=3,
        action="append",
        required=True,
        metavar=("FOLDER", "KIND", "SHARE"),
        help=f"a data set, one of {', '.join(KINDS)}, and how often to draw from it",
    )
    parser.add_argument("--steps", type=int, default=20000)
    parser.add_argument("--rate", type=float, default=1.0, help="scales the learning rate")
    parser.add_argument("--start-from", type=Path, help="the .pt checkpoint of an earlier run")
    parser.add_argument("--close-ups", type=float, default=0.0, help="the share of bodies and limbs to show very large")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("-o", "--output", type=Path, required=True, help="JSON; a .pt checkpoint goes beside it")
    args = parser.parse_args()
    for _, kind, _ in args.set:
        if kind not in KINDS:
            parser.error(f"unknown kind of set: {kind}")

    random.seed(args.seed)
    np.random.seed(args.seed)
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(args.threads)

    table = read_ratios(args.ratios)
    sets = [read_set(Path(folder), kind) for folder, kind, _ in args.set]
    held_out = [example for examples in sets for example in examples[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]]
    for examples in sets:
        del examples[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]

    network = ContextNetwork()
    if args.start_from:
        network.load_state_dict(torch.load(args.start_from))
    for weight in network.convolutions.parameters():
        if weight.dim() == 4:
            weight.data = weight.data.contiguous(memory_format=torch.channels_last)
    checkpoint = args.output.with_suffix(".pt")
    scenes = Scenes(sets, [float(share) for _, _, share in args.set], args.close_ups)
    train(network, scenes, table, args.steps, args.rate, checkpoint)
    torch.save(network.state_dict(), checkpoint)
    network.eval()
    network.export(args.output)
    print(f"F1 {f1_score(network, table, held_out):.3f} on {len(held_out)} held-out pictures")


def read_ratios(path: Path) -> Tensor:
    ratios = torch.from_numpy(np.fromfile(path, "<f4"))
    bins = round(len(ratios) ** (1 / 3))
    return ratios.view(bins, bins, bins)


if __name__ == "__main__":
    main()
