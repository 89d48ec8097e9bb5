"""What the examples of both networks are made with: real digits, a pen and a scanner."""

from pathlib import Path

import cv2
import numpy as np

from quizgen.handin.scans.cells import SCALE
from training.shapes import traced

FINE = 4
"""Pixels to a point, before the scan."""


_MNIST = {
    "training": ("train", slice(-3000)),
    "tuning": ("train", slice(-3000, None)),
    "test": ("t10k", slice(None)),
}


def read_mnist(folder, use):
    name, share = _MNIST[use]
    pictures = np.fromfile(Path(folder, f"{name}-images-idx3-ubyte"), np.uint8, offset=16)
    labels = np.fromfile(Path(folder, f"{name}-labels-idx1-ubyte"), np.uint8, offset=8)
    return pictures.reshape(-1, 28, 28)[share], labels[share]


def read_pendigits(path):
    """Each digit's label and shape, from a file in the UNIPEN format."""
    for digit in Path(path).read_text().split(".SEGMENT")[1:]:
        strokes = (each.split(".PEN_UP")[0].split() for each in digit.split(".PEN_DOWN")[1:])
        points = [np.array(each, float).reshape(-1, 2) * (1, -1) for each in strokes if each]
        yield int(digit.split('"')[1]), traced(points)


def pixels_of(picture, level):
    """A digit as a shape whose strokes keep their width. `level` says how dark counts as ink."""
    large = cv2.resize(picture, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    return _centred(large > level * picture.max())


def path_of(picture):
    """The line down the middle of a digit's strokes, as a shape."""
    from skimage.morphology import skeletonize

    large = cv2.resize(picture, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    return _centred(skeletonize(large > 0.55 * picture.max()))


def _centred(is_ink):
    points = np.argwhere(is_ink)[:, ::-1].astype(np.float32)
    return (points - (points.min(0) + points.max(0)) / 2) / max(np.ptp(points, axis=0).max(), 1)


def inked(size, shapes, width, scale=FINE):
    """Where a pen of this width leaves ink. Sizes and shapes are in points."""
    sheet = np.zeros((round(size[1] * scale), round(size[0] * scale)), np.uint8)
    if shapes:
        x, y = np.round(np.vstack(shapes) * scale).astype(int).T
        on = (x >= 0) & (y >= 0) & (x < sheet.shape[1]) & (y < sheet.shape[0])
        sheet[y[on], x[on]] = 255
    side = max(round(width * scale), 2)
    return cv2.dilate(sheet, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))


def scanned(size, shapes, pen, rects, words, random):
    """The ink, at `SCALE`, of writing in printed frames. `words` are printed, each at its place."""
    depth = random.uniform(0.28, 1)
    pressure = random.uniform(1 - random.uniform(0, 0.5), 1, (8, round(size[0] / 6))) * depth * 255
    ink = inked(size, shapes, pen)
    ink &= cv2.resize(pressure.astype(np.uint8), ink.shape[::-1])
    print_ = np.zeros_like(ink)
    grey, thick = random.uniform(20, 255), int(random.integers(1, 4))
    for rect in np.round(np.array(rects) * FINE).astype(int).tolist():
        cv2.rectangle(print_, rect[:2], rect[2:], grey, thick)
    for word, (x, y) in words:
        place = round(x * FINE), round(y * FINE)
        cv2.putText(print_, word, place, cv2.FONT_HERSHEY_COMPLEX, 1.2, 255, 2)
    dark = ~cv2.multiply(~ink, ~print_, scale=1 / 255)
    scale = random.uniform(2, 3.5) / FINE
    dark = cv2.GaussianBlur(dark, (0, 0), random.uniform(0.4, 1.1) / scale)
    dark = cv2.resize(dark, None, fx=scale, fy=scale).astype(np.float32) / 255
    dark += (random.random(dark.shape, np.float32) - 0.5) * random.uniform(0, 0.1)
    for _ in range(random.poisson(0.15)):  # dust
        y, x = random.integers(dark.shape)
        dark[y : y + random.integers(1, 4), x : x + random.integers(1, 4)] = 0.6
    if depth > 0.55 and random.random() < 0.25:  # a scan in black and white
        dark = (dark > random.uniform(0.2, 0.45) * depth).astype(np.float32)
    dark = cv2.resize(dark, (round(size[0] * SCALE), round(size[1] * SCALE)))
    return (np.clip(dark - random.uniform(0, 0.05), 0, 1) * 255).astype(np.uint8)
