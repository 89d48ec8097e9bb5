"""Combs, written in and then scanned, with what each cell holds."""

import numpy as np

from quizgen.handin.scans.cells import CELL, EMPTY, OTHER, SIGNS, comb_picture
from training.examples import path_of, pixels_of, read_mnist, read_pendigits, scanned
from training.shapes import bent, comma, dot, drawn, hurried, line, scribble

EDGE, CELLS, UNCOUNTED = (12, 5), 9, -100
_SIGNS = [*SIGNS, "crowded"]
_OFTEN = np.array([10, 11, 8, 8, 9, 9, 8, 9, 8, 9, 7, 5, 1.5, 0.7, 0.7, 5, 1, 1.6])
"""Each cell's sign is drawn by itself, so the network cannot learn which numbers are common."""


class Combs:
    def __init__(self, data, random):
        self.random = random
        self.pictures, self.paths, self.penned = ([[] for _ in range(10)] for _ in range(3))
        for picture, label in zip(*read_mnist(data, "training"), strict=True):
            self.pictures[label].append(picture)
            self.paths[label].append(path_of(picture))
        for ending in ("tra", "tes"):
            for label, shape in read_pendigits(data / f"pendigits-orig.{ending}"):
                self.penned[label].append(shape)

    def example(self):
        random, (wide, high), (left, top) = self.random, CELL, EDGE
        self.height, self.slant = random.uniform(10, 23), random.normal(-0.06, 0.12)
        self.is_felt_tip = random.random() < 0.2
        middle, spill = top + high / 2 + random.normal(0.3, 1.2), random.uniform(1, 2.8)
        signs = list(random.choice(_SIGNS, CELLS, p=_OFTEN / _OFTEN.sum()))
        if random.random() < 0.25:
            used = random.integers(1, CELLS)
            signs[used:] = EMPTY * (CELLS - used)
        shapes = []
        for at, sign in enumerate(signs):
            off = np.clip(random.normal(0, spill), -5.5, 5.5), random.normal(0, 1.2)
            centre = np.array([left + (at + 0.5) * wide, middle]) + off
            shapes += (shape + centre for shape in self._cell(sign))
        signs = [OTHER if sign == "crowded" else sign for sign in signs]
        if random.random() < 0.22:
            first = random.integers(CELLS)
            last = min(first + random.choice([1, 1, 2, 3, 4, 5]), CELLS)
            shapes += self._strike(left + first * wide, left + last * wide, middle)
            # A short line alone in a cell is a minus sign, or the bar of a 7.
            lone = last == first + 1 and signs[first] in f"{EMPTY}-.:7"
            signs[first:last] = [None if lone else OTHER] * (last - first)
        rects = [(left + n * wide, top, left + (n + 1) * wide, top + high) for n in range(CELLS)]
        size = 2 * left + CELLS * wide, 2 * top + high
        label = [(random.choice([*":=)"]), (random.uniform(0, 5), top + 16))] * random.integers(2)
        pen = random.uniform(0.4, 1.4) if self.is_felt_tip else random.triangular(0.5, 1, 2.3)
        ink = scanned(size, shapes, pen, rects, label, random)
        picture = comb_picture(ink, rects + np.tile(random.normal(0, 0.5, 2), 2))
        return picture, [SIGNS.index(sign) if sign else UNCOUNTED for sign in signs]

    def _cell(self, sign):
        random, height = self.random, min(self.height * self.random.uniform(0.85, 1.15), 26)
        if sign == EMPTY:
            return []
        if sign == ".":
            low = random.uniform(0, 0.55) if random.random() < 0.25 else random.uniform(0.35, 0.55)
            point = dot(random) if random.random() < 0.65 or low < 0.3 else comma(random)
            return [point + np.array([0, low * height])]
        if sign == ":":
            return [dot(random) + np.array([0, way * height / 4]) for way in (-1, 1)]
        if sign == "crowded":
            return self._two_in_one()
        shape = self._digit(sign) if sign.isdigit() else drawn(sign, random)
        slant = self.slant + random.normal(0, 0.07)
        if sign == "/":
            slant, height = min(slant, 0) / 2, min(height * random.uniform(0.95, 1.35), 28)
        shape = shape @ np.array([[1, random.normal(0, 0.08)], [slant, 1]]) * height
        return [shape * (min(random.uniform(14, 21) / max(np.ptp(shape[:, 0]), 1), 1), 1)]

    def _digit(self, sign):
        random, luck = self.random, self.random.random()

        def one_of(sets):
            return sets[int(sign)][random.integers(len(sets[int(sign)]))]

        if self.is_felt_tip and luck < 0.85:
            shape = pixels_of(one_of(self.pictures), random.uniform(0.5, 0.85))
        elif luck < 0.3:
            shape = one_of(self.paths)
        elif luck < 0.62:
            shape = hurried([one_of(self.penned)], random)
        else:
            return drawn(sign, random, random.uniform(1, 1.6))
        return bent(shape, random, 0.022) * (random.uniform(0.7, 1.3), 1)

    def _two_in_one(self):
        random = self.random
        one, two = random.choice([*"0123456789"], 2)
        kind = random.random()
        if kind < 0.2:  # one digit written over another
            one, two = random.choice([*"0234567"], 2, replace=False)
            return self._cell(one) + self._cell(two)
        second = self._cell("." if kind < 0.6 else two)
        first = [each * (0.65, 1) - (3.5, 0) for each in self._cell(one)]
        return first + [each * (0.65, 1) + (4.5, 0) for each in second]

    def _strike(self, left, right, middle):
        random, half = self.random, self.height / 2
        left, right = left + random.uniform(-2, 3), right + random.uniform(-3, 2)
        kind = random.random()
        if kind < 0.55:
            heights = middle + random.uniform(-0.6, 0.6, (1 + (kind < 0.12), 2)) * half
            return [line((left, a), (right, b), random) for a, b in heights]
        if kind < 0.8:
            ways = (1, -1) if kind < 0.68 else (random.choice([1, -1]),)
            return [
                line((left, middle + w * half), (right, middle - w * half), random) for w in ways
            ]
        turns = int((right - left) / random.uniform(2, 7)) + 3
        return [scribble((left, middle - half, right, middle + half), random, turns)]
