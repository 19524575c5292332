"""Composes training scenes: people at every scale and in every light, over skin-coloured things."""

import math
import random
from collections.abc import Container

import cv2
import numpy as np
from dataset import BACKGROUND, UNLABELLED, Example, Picture

SIDE = 160

# The longer side of each kind of picture once it is scaled, in the network's pixels.
SIZES = {
    "people": (110, 480),
    "full-length": (190, 1100),
    "portrait": (70, 520),
    "face": (50, 300),
    "traced-face": (120, 560),
    "arm": (90, 460),
    "hand": (50, 260),
    "negative": (160, 560),
}
CLOSE_UP_SIZES = {"people": (400, 1000), "full-length": (1100, 3600), "arm": (280, 760), "hand": (200, 420)}
PASTED_SIZES = {"portrait": (28, 240), "face": (18, 130), "arm": (50, 300), "hand": (22, 170), "negative": (90, 420)}
TURN_DEGREES = {"arm": 180, "hand": 180, "negative": 30}


def log_uniform(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def as_picture(array: object) -> Picture:
    return np.asarray(array, np.uint8)


def place(example: Example, size: float, mirrored_border: bool) -> tuple[Picture, Picture, Picture]:
    """A random view of the example: colours, labels, and 255 where the picture itself lies."""
    rgb, labels = example.rgb, example.labels
    height, width = labels.shape
    scale = size / max(height, width)
    aim = np.array([random.uniform(0.15, 0.85) * height, random.uniform(0.15, 0.85) * width])
    if len(example.skin_points) and random.random() < 0.85:
        aim = random.choice(example.skin_points)
    limit = TURN_DEGREES.get(example.kind, 15 if random.random() < 0.85 else 60)
    transform = cv2.getRotationMatrix2D((0, 0), random.uniform(-limit, limit) * (random.random() < 0.7), scale)
    transform[:, 0] *= random.choice((-1, 1)) * log_uniform(0.85, 1.18)
    transform[:, 2] = np.random.uniform(0.15, 0.85, 2) * SIDE - transform[:, :2] @ aim[::-1]
    border = cv2.BORDER_REFLECT if mirrored_border else cv2.BORDER_CONSTANT
    square = (SIDE, SIDE)
    placed_labels = cv2.warpAffine(labels, transform, square, flags=cv2.INTER_NEAREST, borderMode=border)
    extent = cv2.warpAffine(np.full_like(labels, 255), transform, square, flags=cv2.INTER_NEAREST)
    while scale < 0.55:
        rgb = as_picture(cv2.resize(rgb, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        transform[:, 2] += transform[:, :2] @ (0.5, 0.5)
        transform[:, :2] *= 2
        scale *= 2
    placed = cv2.warpAffine(rgb, transform, square, borderMode=cv2.BORDER_REFLECT)
    return as_picture(placed), as_picture(placed_labels), as_picture(extent)


def blend(under: Picture, over: Picture, where: object, softness: float = 0.7) -> Picture:
    weight = cv2.GaussianBlur(np.asarray(where, np.float32), (0, 0), softness)
    return as_picture(cv2.blendLinear(over, under, weight, 1 - weight))


def relight(rgb: Picture, exposure: float, cast: float, gamma: float = 1.0, haze: float = 0.0) -> Picture:
    warmth, tint = random.gauss(0, cast), random.gauss(0, cast / 2.5)
    gains = exposure * np.exp([warmth, tint, -warmth])
    curves = haze + (1 - haze) * (np.arange(256)[:, None] / 255) ** gamma * gains
    return as_picture(cv2.LUT(rgb, (255 * curves.clip(0, 1) + 0.5).astype(np.uint8)[None]))


def saturate(rgb: Picture, amount: float) -> Picture:
    return as_picture(cv2.transform(rgb, amount * np.eye(3) + (1 - amount) * np.array([[0.3, 0.6, 0.1]] * 3)))


def disguise(rgb: Picture) -> Picture:
    """Gives things the hues of skin, wood and sand, or any others."""
    if random.random() < 0.3:
        return as_picture(cv2.transform(rgb, np.eye(3)[np.random.permutation(3)]))
    warmth = random.uniform(0.05, 0.42)
    tone = np.array([1, 1 - warmth * random.uniform(0.5, 1.1), 1 - warmth * random.uniform(1.1, 2.0)])
    if random.random() < 0.3:  # the pinks and reds of clothes
        tone = np.array([1, 1 - warmth * 1.7, 1 - warmth * random.uniform(0.8, 1.9)])
    muted = saturate(rgb, random.uniform(0, 0.6))
    return as_picture(cv2.transform(muted, np.diag(tone * log_uniform(0.8, 1.6))))


def darken(rgb: Picture) -> Picture:
    """Towards the deep browns of dark skin, and of dark wood."""
    return relight(rgb, log_uniform(0.45, 1.05), 0.04, gamma=log_uniform(1.0, 1.5))


def shade(rgb: Picture, depth: float) -> Picture:
    """Uneven light, so that smooth shading is no sign of skin."""
    knots = random.randint(2, 6)
    light = np.exp(np.random.normal(-depth / 2, depth, (knots, knots, 1))).repeat(3, 2).astype(np.float32)
    gains = cv2.resize(light, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    return as_picture(cv2.multiply(rgb, gains, dtype=cv2.CV_8U))


def vary_tones(rgb: Picture, labels: Picture, kind: str) -> Picture:
    """Changes the skin and its surroundings apart from each other."""
    if kind == "negative":
        rgb = disguise(rgb) if random.random() < 0.3 else rgb
        rgb = shade(rgb, 0.3) if random.random() < 0.4 else rgb
        return darken(rgb) if random.random() < 0.3 else rgb
    if kind in ("face", "traced-face"):
        return rgb
    if random.random() < 0.3:
        outside = cv2.morphologyEx(as_picture(labels == BACKGROUND), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        rgb = blend(rgb, disguise(rgb), outside)
    # The sets have few dark-skinned hands and bodies. Skin that is dim already would turn to mud.
    if random.random() < 0.35 and cv2.mean(rgb, as_picture(labels > BACKGROUND))[1] > 95:
        rgb = blend(rgb, darken(rgb), labels != BACKGROUND)
    elif random.random() < 0.15:
        rgb = blend(rgb, darken(rgb), labels == BACKGROUND)
    return rgb


def random_shape() -> Picture:
    """An outline like that of a head, a limb or a piece of furniture."""
    shape = np.zeros((SIDE, SIDE), np.uint8)
    box = (
        tuple(np.random.uniform(0, SIDE, 2)),
        (log_uniform(10, 180), log_uniform(24, 260)),
        random.choice((0, 90, random.uniform(0, 180))),
    )
    if random.random() < 0.4:
        cv2.ellipse(shape, box, (1,), -1)
    else:
        cv2.fillConvexPoly(shape, cv2.boxPoints(box).astype(np.int32), (1,))
    return shape


def cut_out(example: Example, rgb: Picture, labels: Picture, extent: Picture, size: float) -> Picture:
    """The part of a placed example to paste."""
    if example.kind == "negative":
        return random_shape() & extent
    if example.kind in ("arm", "hand"):
        return as_picture(cv2.erode(as_picture((labels != BACKGROUND) & (extent > 0)), np.ones((2, 2), np.uint8)))
    if example.kind == "portrait":  # drop the studio backdrop, keep hair and clothes
        backdrop = np.median(example.rgb[: len(example.rgb) // 3 : 8, :24:8].reshape(-1, 3), 0)
        like_backdrop = cv2.inRange(rgb, backdrop - 38, backdrop + 38) > 0
        return as_picture(cv2.medianBlur(as_picture((~like_backdrop | (labels > BACKGROUND)) & (extent > 0)), 3))
    depth = cv2.distanceTransform(extent, cv2.DIST_L2, 3)
    return as_picture(cv2.GaussianBlur(depth, (0, 0), min(6.0, size / 12)) > size * random.uniform(0.05, 0.14))


class Scenes:
    def __init__(self, sets: list[list[Example]], shares: list[float], close_ups: float) -> None:
        self.sets, self.shares, self.close_ups = sets, shares, close_ups

    def pick(self, kinds: Container[str]) -> Example | None:
        """An example of one of these kinds; those that the network gets wrong come up more often."""
        shares = [share * (examples[0].kind in kinds) for examples, share in zip(self.sets, self.shares, strict=True)]
        if not any(shares):
            return None
        candidates = random.choices(random.choices(self.sets, shares)[0], k=4)
        return random.choices(candidates, [example.difficulty for example in candidates])[0]

    def paste(self, rgb: Picture, labels: Picture, kinds: tuple[str, ...]) -> Picture:
        example = self.pick(kinds)
        if example is None:
            return rgb
        size = log_uniform(*PASTED_SIZES[example.kind])
        over, over_labels, extent = place(example, size, mirrored_border=False)
        where = cut_out(example, over, over_labels, extent, size)
        over = relight(vary_tones(over, over_labels, example.kind), log_uniform(0.8, 1.25), 0.03)
        np.copyto(labels, over_labels, where=where > 0)
        return blend(rgb, over, where, random.uniform(0.4, 0.9))

    def compose(self) -> tuple[Picture, Picture, Example]:
        """A scene, its labels, and the example that fills its background."""
        base = self.pick(SIZES)
        assert base is not None
        size = log_uniform(*SIZES[base.kind])
        if self.close_ups and base.kind in CLOSE_UP_SIZES and random.random() < self.close_ups:
            size = log_uniform(*CLOSE_UP_SIZES[base.kind])
        rgb, labels, extent = place(base, size, mirrored_border=True)
        rgb = vary_tones(rgb, labels, base.kind)
        backdrop = self.pick(("negative", "full-length")) if base.kind != "negative" else None
        if backdrop is not None and random.random() < (0.6 if base.kind in PASTED_SIZES else 0.3):
            where = cut_out(base, rgb, labels, extent, size) if base.kind in PASTED_SIZES else extent // 255
            under, under_labels, _ = place(backdrop, log_uniform(200, 1500), mirrored_border=True)
            rgb = blend(vary_tones(under, under_labels, backdrop.kind), rgb, where)
            labels = np.where(where > 0, labels, under_labels)
        elif base.kind != "negative":  # a mirrored body is no guide to its parts
            labels[(extent == 0) & (labels > BACKGROUND)] = UNLABELLED
        if base.kind == "negative" and random.random() < 0.35:  # furniture in a dim room, and things on it
            rgb = relight(rgb, log_uniform(0.1, 1), 0.05)
            for _ in range(random.randint(1, 3)):
                rgb = self.paste(rgb, labels, ("negative",))
        for chance, kinds in (
            (0.25, ("negative",)),
            (0.25, ("portrait", "face")),
            (0.1, ("portrait",)),
            (0.3, ("arm", "hand")),
        ):
            if random.random() < chance:
                rgb = self.paste(rgb, labels, kinds)
        return photograph(rgb), labels, base


def photograph(rgb: Picture) -> Picture:
    """What light and cameras do to a scene."""
    harsh = random.random() < 0.15
    rgb = saturate(rgb, log_uniform(0.45, 1.6) if harsh else log_uniform(0.75, 1.3))
    exposure = log_uniform(0.35, 1.6) if harsh else log_uniform(0.75, 1.3)
    rgb = relight(rgb, exposure, 0.16 if harsh else 0.05, log_uniform(0.75, 1.3), random.uniform(0, 0.4) ** 2 * harsh)
    if random.random() < 0.2:
        rgb = as_picture(cv2.GaussianBlur(rgb, (0, 0), random.uniform(0.4, 1.3)))
    if random.random() < 0.3:
        noise = np.random.randint(-128, 128, rgb.shape, np.int8)
        rgb = as_picture(cv2.addWeighted(rgb, 1, noise, random.uniform(0.01, 0.05), 0, dtype=cv2.CV_8U))
    return rgb
