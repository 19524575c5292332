"""Composes training scenes: people at every scale and in every light, over skin-coloured things."""

import math
import random
from collections.abc import Container
from dataclasses import dataclass

import cv2
import numpy as np
from dataset import BACKGROUND, HAND, HEAD, UNLABELLED, Example, Picture

SIDE = 256  # about the size that the element shows the network, which would otherwise come to rely on its padding

# The longer side of each kind of picture once it is scaled, in the network's pixels.
SIZES = {
    "people": (140, 520),
    "full-length": (190, 1100),
    "portrait": (90, 560),
    "face": (70, 400),
    "traced-face": (120, 560),
    "arm": (90, 460),
    "hand": (50, 260),
    "negative": (220, 700),
}
CLOSE_UP_SIZES = {"people": (400, 1000), "full-length": (1100, 3600), "arm": (280, 760), "hand": (200, 420)}
PASTED_SIZES = {"portrait": (28, 240), "face": (22, 130), "arm": (70, 420), "hand": (34, 170), "negative": (90, 420)}
LUMA = np.array([0.3, 0.6, 0.1])
TURN_DEGREES = {"arm": 180, "hand": 180, "negative": 90}


def log_uniform(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def as_picture(array: object) -> Picture:
    return np.asarray(array, np.uint8)


def place(
    example: Example, size: float, mirrored_border: bool, hand_at: tuple[float, float] | None = None
) -> tuple[Picture, Picture, Picture]:
    """A random view of the example: colours, labels, and 255 where the picture itself lies."""
    rgb, labels = example.rgb, example.labels
    height, width = labels.shape
    scale = size / max(height, width)
    aim = np.array([random.uniform(0.15, 0.85) * height, random.uniform(0.15, 0.85) * width])
    if len(example.skin_points) and random.random() < 0.85:
        aim = random.choice(example.skin_points)
    target = np.random.uniform(0.15, 0.85, 2) * SIDE
    if hand_at is not None:
        aim, target = example.hand_centre, np.array(hand_at)
    limit = TURN_DEGREES.get(example.kind, 15 if random.random() < 0.85 else 60)
    degrees = random.uniform(-limit, limit) * (random.random() < 0.7)
    transform = np.asarray(cv2.getRotationMatrix2D((0, 0), degrees, scale), np.float64)
    transform[:, 0] *= random.choice((-1, 1)) * log_uniform(0.85, 1.18)
    transform[:, 2] = target - transform[:, :2] @ aim[::-1]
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


def blend_in_motion(under: Picture, over: Picture, where: Picture, length: float) -> Picture:
    half = min(int(length / 2) + 1, 5)
    angle = random.uniform(0, math.pi)
    reach = np.rint(half * np.array([math.cos(angle), math.sin(angle)])).astype(int)
    path = np.zeros((2 * half + 1, 2 * half + 1), np.float32)
    cv2.line(path, (half - reach).tolist(), (half + reach).tolist(), (1,))
    path /= path.sum()
    smeared = cv2.filter2D(cv2.copyTo(over, where), -1, path)
    uncovered = cv2.cvtColor(cv2.filter2D(as_picture(where == 0) * np.uint8(255), -1, path), cv2.COLOR_GRAY2RGB)
    return as_picture(cv2.add(smeared, cv2.multiply(under, uncovered, scale=1 / 255)))


def recolour(rgb: Picture, present: object, wanted: object) -> Picture:
    """Also evens out the hue, or the blue and green shadows of a few lamps would pass for skin."""
    before, after = np.array(present) + 1, np.array(wanted) + 1
    by_luma = np.outer(after, LUMA) / (LUMA @ before)
    evenness = random.uniform(0.3, 0.8)
    return as_picture(cv2.transform(rgb, evenness * by_luma + (1 - evenness) * np.diag(after / before)))


def relight(rgb: Picture, exposure: float, cast: float, gamma: float = 1.0, haze: float = 0.0) -> Picture:
    warmth, tint = random.gauss(0, cast), random.gauss(0, cast / 2.5)
    gains = exposure * np.exp([warmth, tint, -warmth])
    curves = haze + (1 - haze) * (np.arange(256)[:, None] / 255) ** gamma * gains
    return as_picture(cv2.LUT(rgb, (255 * curves.clip(0, 1) + 0.5).astype(np.uint8)[None]))


def saturate(rgb: Picture, amount: float) -> Picture:
    return as_picture(cv2.transform(rgb, amount * np.eye(3) + (1 - amount) * np.tile(LUMA, (3, 1))))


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


def dye(rgb: Picture) -> Picture:
    """The strong oranges, yellows and reds of clothes, with their folds kept."""
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY).astype(np.float32) + 12
    relief = (grey / cv2.blur(grey, (41, 41))) ** random.uniform(0.35, 1.0)
    folds = as_picture((relief * random.uniform(130, 230)).clip(0, 255))
    green = random.uniform(0.25, 0.75)
    tone = np.array([[1.0], [green], [green * random.uniform(0, 0.45)]])
    return as_picture(cv2.transform(folds, tone))


def varnish(rgb: Picture) -> Picture:
    """Deepens colours and adds a soft sheen, as on polished furniture."""
    deep = relight(rgb, log_uniform(0.55, 1.2), 0.1, gamma=log_uniform(1.2, 1.9))
    sheen = np.full_like(rgb, random.randint(4, 24))
    return as_picture(cv2.add(shade(deep, 0.4), relight(shade(sheen, 0.9), 1, 0.15)))


def shade(rgb: Picture, depth: float) -> Picture:
    """Uneven light, so that smooth shading is no sign of skin."""
    knots = random.randint(2, 6)
    light = np.exp(np.random.normal(-depth / 2, depth, (knots, knots, 1))).repeat(3, 2).astype(np.float32)
    gains = cv2.resize(light, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    return as_picture(cv2.multiply(rgb, gains, dtype=cv2.CV_8U))


def vary_tones(rgb: Picture, labels: Picture, kind: str) -> Picture:
    """Changes the skin and its surroundings apart from each other."""
    if kind == "negative":
        rgb = disguise(rgb) if random.random() < 0.22 else rgb
        if random.random() < 0.2:
            return varnish(rgb)
        rgb = shade(rgb, 0.3) if random.random() < 0.4 else rgb
        return darken(rgb) if random.random() < 0.3 else rgb
    if kind in ("face", "traced-face"):
        return rgb
    if random.random() < 0.15:
        outside = cv2.morphologyEx(as_picture(labels == BACKGROUND), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        rgb = blend(rgb, disguise(rgb), outside)
    elif random.random() < 0.25 and kind in ("portrait", "full-length"):
        clothes = labels == BACKGROUND
        if (head_rows := np.nonzero((labels == HEAD).any(1))[0]).size:
            clothes[: int(np.percentile(head_rows, 80))] = False
        rgb = blend(rgb, dye(rgb), clothes)
    elif random.random() < 0.25 and kind in ("portrait", "full-length"):  # dark hair turns auburn, brown or pink
        outside = cv2.morphologyEx(as_picture(labels == BACKGROUND), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        rgb = blend(rgb, disguise(relight(rgb, log_uniform(0.6, 1), 0.05, gamma=log_uniform(0.45, 0.9))), outside, 1.2)
    # The sets have few dark-skinned hands and bodies. Skin that is dim already would turn to mud.
    if random.random() < 0.25 and cv2.mean(rgb, as_picture(labels > BACKGROUND))[1] > 110:
        rgb = blend(rgb, darken(rgb), labels != BACKGROUND)
    elif random.random() < 0.15:
        rgb = blend(rgb, darken(rgb), labels == BACKGROUND)
    return rgb


def random_shape() -> Picture:
    """An outline like that of a head, a limb, a piece of furniture or a patch of light."""
    if random.random() < 0.3:
        knots = random.randint(4, 10)
        hills = np.random.normal(size=(knots, knots)).astype(np.float32)
        return as_picture(cv2.resize(hills, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC) > random.uniform(0.5, 1.2))
    shape = np.zeros((SIDE, SIDE), np.uint8)
    box = (
        tuple(np.random.uniform(0, SIDE, 2)),
        (log_uniform(10, 220), log_uniform(24, 320)),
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


@dataclass
class Scene:
    rgb: Picture
    labels: Picture
    base: Example  # what fills the background

    def mirrored(self) -> "Scene":
        return Scene(as_picture(cv2.flip(self.rgb, 1)), as_picture(cv2.flip(self.labels, 1)), self.base)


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

    def borrow_tone(self) -> tuple[float, ...] | None:
        """That of a face in fair light."""
        faces = filter(None, (self.pick(("face", "portrait")) for _ in range(4)))
        tones = (face.skin_colour for face in faces)
        return next((tone for tone in tones if tone[0] > max(80, 1.18 * tone[1], 1.2 * tone[2])), None)

    def vary(self, rgb: Picture, labels: Picture, example: Example) -> Picture:
        """The sets have the hands of a few people under a few lamps, so most borrow their tone from a face."""
        if example.kind in ("arm", "hand") and random.random() < 0.92 and (tone := self.borrow_tone()):
            return recolour(rgb, example.skin_colour, tone)
        # So do some things, or a borrowed tone would be a sign of a hand.
        if example.kind == "negative" and random.random() < 0.1 and (tone := self.borrow_tone()):
            return recolour(shade(rgb, 0.25), cv2.mean(rgb)[:3], tone)
        return vary_tones(rgb, labels, example.kind)

    def paste(self, rgb: Picture, labels: Picture, kinds: tuple[str, ...]) -> Picture:
        example = self.pick(kinds)
        if example is None:
            return rgb
        size = log_uniform(*PASTED_SIZES[example.kind])
        over, over_labels, extent = place(example, size, mirrored_border=False)
        where = cut_out(example, over, over_labels, extent, size)
        over = relight(self.vary(over, over_labels, example), log_uniform(0.8, 1.25), 0.03)
        np.copyto(labels, over_labels, where=where > 0)
        return blend(rgb, over, where, random.uniform(0.4, 0.9))

    def gesture(self, rgb: Picture, labels: Picture) -> Picture:
        """Gives the largest face a hand of its own size and tone, before the face or the chest."""
        count, faces, boxes, centres = cv2.connectedComponentsWithStats(as_picture(labels == HEAD))
        example = self.pick(("arm", "hand"))
        if count < 2 or example is None or example.hand_area == 0:
            return rgb
        face = 1 + int(boxes[1:, cv2.CC_STAT_AREA].argmax())
        reach = math.sqrt(boxes[face, cv2.CC_STAT_AREA])
        if not 9 < reach < 95:
            return rgb
        size = max(example.labels.shape) * reach / math.sqrt(example.hand_area) * log_uniform(0.55, 1.25)
        at_chin = (random.gauss(0, 0.3), random.uniform(0.6, 1.6))
        anywhere = (random.gauss(0, 1.0), random.uniform(-0.3, 2.8))
        x, y = centres[face] + reach * np.array(at_chin if random.random() < 0.35 else anywhere)
        face_colour = cv2.mean(rgb, as_picture(faces == face))[:3]
        if random.random() < 0.15 and (thing := self.pick(("negative",))):  # not all that is near a face is a hand
            texture = shade(place(thing, log_uniform(150, 600), mirrored_border=True)[0], 0.4)
            texture = recolour(texture, cv2.mean(texture)[:3], np.array(face_colour) * random.uniform(0.35, 0.9))
            where = np.zeros_like(labels)
            sides = (reach * random.uniform(0.3, 1.2), reach * random.uniform(0.8, 2.5))
            cv2.ellipse(where, ((x, y), sides, random.gauss(0, 35)), (1,), -1)
            where[labels != BACKGROUND] = 0
            return blend(rgb, texture, where, random.uniform(0.6, 2.5))
        over, over_labels, extent = place(example, size, mirrored_border=False, hand_at=(x, y))
        where = cut_out(example, over, over_labels, extent, size)
        if random.random() < 0.6:  # in a sleeve
            where[over_labels & HAND == 0] = 0
        over = relight(recolour(over, example.skin_colour, face_colour), log_uniform(0.8, 1.25), 0.03)
        np.copyto(labels, over_labels, where=where > 0)
        if random.random() < 0.4:
            return blend_in_motion(rgb, over, where, reach * random.uniform(0.1, 0.45))
        return blend(rgb, over, where, random.uniform(0.4, 1.1))

    def compose(self) -> Scene:
        base = self.pick(SIZES)
        assert base is not None
        size = log_uniform(*SIZES[base.kind])
        if self.close_ups and base.kind in CLOSE_UP_SIZES and random.random() < self.close_ups:
            size = log_uniform(*CLOSE_UP_SIZES[base.kind])
        rgb, labels, extent = place(base, size, mirrored_border=True)
        rgb = self.vary(rgb, labels, base)
        if size > SIZES[base.kind][1] and random.random() < 0.3:  # what is near is often out of focus
            rgb = as_picture(cv2.GaussianBlur(rgb, (0, 0), random.uniform(1, 3)))
        backdrop = self.pick(("negative", "full-length")) if base.kind != "negative" else None
        if backdrop is not None and random.random() < max(0.4, 1.15 - cv2.mean(extent)[0] / 255):
            where = cut_out(base, rgb, labels, extent, size) if base.kind in PASTED_SIZES else extent // 255
            under, under_labels, _ = place(backdrop, log_uniform(256, 1500), mirrored_border=True)
            rgb = blend(self.vary(under, under_labels, backdrop), rgb, where)
            labels = np.where(where > 0, labels, under_labels)
        elif base.kind != "negative":  # a mirrored body is no guide to its parts
            labels[(extent == 0) & (labels > BACKGROUND)] = UNLABELLED
        if base.kind == "negative" and random.random() < 0.35:  # furniture in a dim room, and things on it
            rgb = relight(rgb, log_uniform(0.2, 1), 0.05)
            for _ in range(random.randint(1, 3)):
                rgb = self.paste(rgb, labels, ("negative",))
        for chance, kinds in (
            (0.35, ("negative",)),
            (0.3, ("portrait", "face")),
            (0.2, ("portrait",)),
            (0.3, ("arm", "hand")),
        ):
            if random.random() < chance:
                rgb = self.paste(rgb, labels, kinds)
        if base.kind != "face" and random.random() < 0.65:
            for _ in range(random.randint(1, 2)):
                rgb = self.gesture(rgb, labels)
        return Scene(rgb, labels, base)


def photograph(rgb: Picture) -> Picture:
    """What light and cameras do to a scene."""
    harsh = random.random() < 0.09
    rgb = saturate(rgb, log_uniform(0.45, 1.4) if harsh else log_uniform(0.72, 1.18))
    exposure = log_uniform(0.35, 1.6) if harsh else log_uniform(0.75, 1.3)
    rgb = relight(rgb, exposure, 0.16 if harsh else 0.04, log_uniform(0.8, 1.2), random.uniform(0, 0.4) ** 2 * harsh)
    if random.random() < 0.2:
        rgb = as_picture(cv2.GaussianBlur(rgb, (0, 0), random.uniform(0.4, 1.3)))
    if random.random() < 0.3:  # video keeps colour at half size or less
        luma = cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb)
        smeared = cv2.blur(luma, (3, 3))
        smeared[..., 0] = luma[..., 0]
        rgb = as_picture(cv2.cvtColor(smeared, cv2.COLOR_YCrCb2RGB))
    if random.random() < 0.3:
        noise = np.random.randint(-128, 128, rgb.shape, np.int8)
        rgb = as_picture(cv2.addWeighted(rgb, 1, noise, random.uniform(0.01, 0.05), 0, dtype=cv2.CV_8U))
    return rgb
