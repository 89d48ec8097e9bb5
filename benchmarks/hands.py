"""People's handwriting, as shapes that can be written into a paper's boxes."""

import xml.etree.ElementTree as ElementTree
from collections import defaultdict
from pathlib import Path

import numpy as np

from quizgen.handin.scans.crops import cells_of
from training.examples import pixels_of, read_mnist
from training.shapes import STYLES, comma, dot, drawn, scribble, traced

_INKML = "{http://www.w3.org/2003/InkML}"
_CROHME = {sign: sign for sign in "0123456789./-,"} | {"\\times": "x"}


def crohme_writers(folders):
    """For each writer, their shapes of each sign, from CROHME's InkML files."""
    writers = defaultdict(lambda: defaultdict(list))
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*.inkml")):
        try:
            root = ElementTree.parse(path).getroot()
        except ElementTree.ParseError:
            continue
        who = root.findtext(f"{_INKML}annotation[@type='writer']") or path.stem
        traces = {trace.get("id"): trace.text for trace in root.iter(f"{_INKML}trace")}
        for group in root.iter(f"{_INKML}traceGroup"):
            sign = _CROHME.get(group.findtext(f"{_INKML}annotation"))
            texts = [
                traces.get(view.get("traceDataRef")) for view in group.findall(f"{_INKML}traceView")
            ]
            if sign and texts and all(texts):
                strokes = [np.array([p.split()[:2] for p in t.split(",")], float) for t in texts]
                writers[who][sign].append(traced(strokes))
    return list(writers.values())


def mnist_digits(folder, use):
    """Strokes keep their width. The writers of the test half wrote none of the training half."""
    digits = defaultdict(list)
    for picture, label in zip(*read_mnist(folder, use), strict=True):
        digits[str(label)].append(pixels_of(picture, 0.75))
    return digits


def drawn_signs(random):
    """Tidy shapes that need no data set."""
    shapes = {sign: [drawn(sign, random, 0.3) for _ in range(4)] for sign in STYLES}
    return shapes | {".": [dot(random)], ",": [comma(random) / 5]}


class Hand:
    """One student's writing. `spare` has the signs that their own samples lack.

    `spill` is how far, in points, a sign typically strays from the middle of its cell.
    """

    def __init__(self, own, spare, random, spill=2.0):
        self.shapes, self.random, self.spill = spare | own, random, spill
        self.height, self.uses_comma = random.uniform(12, 21), random.random() < 0.15

    def _pick(self, sign):
        return self.shapes[sign][self.random.integers(len(self.shapes[sign]))]

    def sign(self, sign, centre):
        random, height = self.random, self.height * self.random.uniform(0.9, 1.1)
        centre = centre + random.normal(0, 1, 2).clip(-2.5, 2.5) * (self.spill, self.spill * 0.6)
        if sign == ".":
            point = self._pick(",") * 5 if self.uses_comma else self._pick(".") * 1.3
            return point + centre + (0, 0.45 * self.height)
        shape = self._pick(sign) * (0.6 * height if sign == "-" else height)
        return shape * (min(19 / max(np.ptp(shape[:, 0]), 1), 1), 1) + centre

    def number(self, text, area):
        centres = [np.reshape(cell, (2, 2)).mean(0) for cell in cells_of(area)]
        return [self.sign(sign, at) for sign, at in zip(text, centres, strict=False) if sign != " "]

    def cross(self, area):
        centre = np.reshape(area.rect, (2, 2)).mean(0) + self.random.normal(0, self.spill / 2, 2)
        return [self._pick("x") * self.random.uniform(9, 16) + centre]

    def working(self, area):
        left, top, _, bottom = area.rect
        signs = self.random.choice([*"0123456789x"], self.random.integers(4, 20))
        y = self.random.uniform(top + 10, max(bottom - 10, top + 10))
        return [
            self.sign(sign, np.array([left + 20 + 13 * at, y])) for at, sign in enumerate(signs)
        ]

    def crossing_out(self, shapes, is_tick=False):
        """A stroke or two through them, a slanting stroke, a large cross, or a scribble."""
        random, points = self.random, np.vstack(shapes)
        (left, top), (right, bottom) = points.min(0) - (2, 0), points.max(0) + np.array([2, 0])
        kind = random.choice(["one", "two", "slant", "cross", "scribble"], p=[0.4] + [0.15] * 4)
        if kind == "scribble":
            return [scribble((left, top, right, bottom), random, int((right - left) / 5) + 4)]
        if is_tick and kind in ("slant", "cross"):
            # A stroke no longer than an arm of the cross is that cross again, to any reader.
            half = random.uniform(10, 13, 2)
            centre = np.array([left + right, top + bottom]) / 2 + (random.normal(0, 1), 0)
            (left, top), (right, bottom) = centre - half, centre + half
        lines = []
        for way in (1, -1)[: 1 + (kind in ("two", "cross"))]:
            # A real minus sign, drawn out, wavers as that writer's lines do.
            bar = self._pick("-")
            bar = bar[np.argsort(bar[:, 0])]
            along = np.linspace(-0.5, 0.5, 900)
            waver = np.interp(along, bar[:, 0], bar[:, 1]).clip(-0.15, 0.15) * 15
            rise = way * (bottom - top) * (random.normal(0, 0.2) if kind in ("one", "two") else 0.9)
            y = (top + bottom) / 2 + random.normal(0, 1.8) - along * rise + waver
            lines.append(np.c_[(left + right) / 2 + along * (right - left), y])
        return lines
