"""Reads training sets, and guesses which part of the body each skin pixel belongs to.

A label is a set of bits, one for each class that the pixel may be. No set has labels for body
parts, so these come from a set's kind and a mask's shape, and leave open whatever is unsure.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Picture: TypeAlias = NDArray[np.uint8]

UNLABELLED, BACKGROUND, HEAD, HAND, BODY = 0, 1, 2, 4, 8
LIMB = HAND | BODY
SKIN = HEAD | LIMB

# What each kind of set shows.
KINDS = ("people", "full-length", "portrait", "face", "traced-face", "arm", "hand", "negative")


@dataclass
class Example:
    rgb: Picture
    labels: Picture
    kind: str
    skin_points: NDArray[np.intp]  # a few (y, x), for aiming crops
    skin_colour: tuple[float, ...]
    hand_centre: NDArray[np.float64]  # (y, x)
    hand_area: int
    difficulty: float = 1.0


def label_arm(skin: Picture) -> Picture:
    """One arm that enters from the picture's edge: its far end is the hand."""
    ys, xs = np.nonzero(skin)
    height, width = skin.shape
    on_edge = np.minimum(np.minimum(ys, height - 1 - ys), np.minimum(xs, width - 1 - xs)) < 8
    parts = np.zeros_like(skin)
    if not on_edge.any():
        return skin * np.uint8(LIMB)
    reach = np.hypot(ys - ys[on_edge].mean(), xs - xs[on_edge].mean())
    from_tip = reach.max() - reach
    palm_radius = cv2.distanceTransform(skin, cv2.DIST_L2, 3)[ys, xs][from_tip < 0.7 * reach.max()].max()
    # The wrist is where the arm is narrowest, between a fist's length and an open hand's.
    step = palm_radius / 4
    widths = np.bincount((from_tip / step).astype(int), minlength=32)
    last = min(26, int(reach.max() / step) - 2)
    wrist = np.inf
    if last > 12:
        widest = 4 + int(widths[4 : min(last, 20)].argmax())
        beyond = widths[widest : last + 1]
        if beyond.min() < 0.8 * widths[widest]:
            wrist = (widest + int(np.argmax(beyond <= 1.15 * beyond.min()))) * step
    if np.isinf(wrist):
        parts[ys, xs] = np.where(from_tip < 2.5 * palm_radius, HAND, LIMB)
    else:
        parts[ys, xs] = np.select([from_tip < wrist - step, from_tip > wrist + step], [HAND, BODY], LIMB)
    return parts


def label_full_length(skin: Picture) -> Picture:
    """One standing person: the head is on top, the legs are low, and small patches between are hands."""
    joined = cv2.morphologyEx(skin, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    _, components, boxes, _ = cv2.connectedComponentsWithStats(joined)
    height = skin.shape[0]
    head = height / 10
    parts = np.full_like(skin, SKIN)
    top = int(np.nonzero(skin)[0].min())
    if top > height / 4:
        return parts * skin
    rows = np.arange(height)[:, None]
    for index, (_, y, across, down, _) in enumerate(boxes[1:], 1):
        inside = components == index
        if y > 0.62 * height or y + down > 0.75 * height:
            parts[inside] = BODY
        elif y > top + 1.8 * head and max(across, down) < 0.85 * head:
            parts[inside] = HAND if min(across, down) > 0.25 * head else LIMB
        elif y > top + head:
            parts[inside] = LIMB
            if down > 1.4 * head and down > 2 * across and y + down > 0.45 * height:
                parts[inside & (rows < y + down - 0.9 * head)] = BODY
                parts[inside & (rows > y + down - 0.5 * head)] = HAND
        else:
            parts[inside & (rows > top + 0.8 * head)] = HEAD | BODY
            parts[inside & (rows > top + 1.4 * head)] = BODY
            parts[inside & (rows > top + 2.6 * head)] = LIMB
            if y < top + 0.5 * head:
                parts[inside & (rows <= top + 0.8 * head)] = HEAD
    return parts * skin


def label_parts(skin: Picture, kind: str) -> Picture:
    if skin.any() and kind == "arm":
        return label_arm(skin)
    if skin.any() and kind == "full-length":
        return label_full_length(skin)
    parts = skin * np.uint8({"portrait": HEAD, "face": HEAD, "traced-face": HEAD, "hand": HAND}.get(kind, SKIN))
    if kind == "hand":
        wrist = parts[int(0.88 * len(parts)) :]
        wrist[wrist > 0] = LIMB
    return parts


def surroundings_of_traced_face(skin: Picture) -> NDArray[np.bool_]:
    """Around a face outlined by landmarks: its eyes, brows and lips, and what is too far out to be ear or neck."""
    points = cv2.findNonZero(skin)
    _, top, width, height = cv2.boundingRect(points)
    outline = np.zeros_like(skin)
    cv2.fillConvexPoly(outline, cv2.convexHull(points), (1,))
    depth = cv2.distanceTransform(outline, cv2.DIST_L2, 3)
    distance = cv2.distanceTransform(1 - outline, cv2.DIST_L2, 3)
    rows = np.arange(len(skin))[:, None]
    features = (depth > 0.06 * width) & (cv2.dilate(skin, np.ones((5, 5), np.uint8)) == 0)
    hair = (distance > 0.16 * width) & (rows < top + 0.3 * height)
    beside = (distance > 0.25 * width) & (rows < top + height)
    return np.asarray(features | hair | beside)


def drop_facial_features(rgb: Picture, labels: Picture) -> None:
    """These sets count eyes, lips and stray hair as skin. They are darker, greyer or redder than the skin around."""
    head = (labels > BACKGROUND) & (labels & HEAD > 0) & (labels & HAND == 0)
    if head.sum() < 400:
        return
    left, top, width, height = cv2.boundingRect(head.astype(np.uint8))
    box = np.s_[top : top + height, left : left + width]
    lab = cv2.cvtColor(cv2.GaussianBlur(rgb[box], (0, 0), 0.7), cv2.COLOR_RGB2Lab)
    lab[~head[box]] = np.median(lab[head[box]], 0)
    around = cv2.medianBlur(lab, int(np.sqrt(head.sum()) / 7) * 2 + 3).astype(np.float32)
    lightness, redness, yellowness = np.moveaxis(lab - around, -1, 0)
    oddness = np.maximum.reduce(
        [-lightness / (0.36 * around[..., 0] + 4), (redness - 0.5 * yellowness) / 10, -(redness + yellowness) / 20]
    )
    labels[box][head[box] & (oddness > 0.7)] = UNLABELLED
    labels[box][head[box] & (oddness > 1)] = BACKGROUND


def read_picture(path: Path, flags: int) -> Picture:
    picture = cv2.imread(str(path), flags | cv2.IMREAD_IGNORE_ORIENTATION)
    if picture is None:
        raise SystemExit(f"{path}: missing, or not a picture")
    return np.asarray(picture, np.uint8)


def read_set(folder: Path, kind: str) -> list[Example]:
    """`folder` has images/ and, unless it is negative, masks/: 255 skin, 0 not, else unlabelled."""
    examples = []
    for path in sorted((folder / "images").iterdir()):
        rgb = np.ascontiguousarray(read_picture(path, cv2.IMREAD_COLOR)[..., ::-1])
        mask = np.zeros(rgb.shape[:2], np.uint8)
        if kind != "negative":
            mask = read_picture(folder / "masks" / f"{path.stem}.png", cv2.IMREAD_GRAYSCALE)
        if mask.shape != rgb.shape[:2]:
            raise SystemExit(f"{path}: its mask has another size")
        skin = (mask == 255).astype(np.uint8)
        labels = label_parts(skin, kind) + (mask == 0).astype(np.uint8)
        if kind == "traced-face" and skin.any():
            labels[surroundings_of_traced_face(skin)] = BACKGROUND
        if kind in ("portrait", "full-length"):
            drop_facial_features(rgb, labels)
        if kind in ("arm", "people"):  # deep shadow shows nothing of skin, and such masks take in sleeves too
            labels[(skin > 0) & (rgb[..., 0] < 0.35 * cv2.mean(rgb, skin)[0])] = UNLABELLED
        points = np.argwhere(skin)
        hand = np.argwhere(labels == HAND)
        hand_centre = hand.sum(0) / max(1, len(hand))
        some_points = points[:: len(points) // 64 + 1].copy()
        skin_colour = tuple(cv2.mean(rgb, skin)[:3])
        examples.append(Example(rgb, labels, kind, some_points, skin_colour, hand_centre, len(hand)))
    return examples
