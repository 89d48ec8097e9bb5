"""Tick boxes among their neighbours, marked and then scanned, with what each holds."""

import numpy as np

from quizgen.handin.scans.cells import CHOSEN, EMPTY, MARKS, OTHER, TICK, tick_picture
from training.examples import scanned
from training.shapes import bent, dot, drawn, line, scribble

SIDE, APART = 32, TICK + 5
_BOX = np.array([-1, -1, 1, 1]) * TICK / 2
_NAMES = ["yes", "no", "A", "B", "C", "D", "true", "false", "Rain", "T", "W", "0", "x"]


class Ticks:
    def __init__(self, data, random):
        self.random = random

    def example(self):
        """Shapes are drawn about the centre of the box."""
        random = self.random
        mark = random.choice([EMPTY, CHOSEN, OTHER], p=[0.06, 0.46, 0.48])
        shapes = [] if mark == EMPTY else [self._cross()] if mark == CHOSEN else self._spoilt()
        boxes = [_BOX]
        for way in (-1, 1):
            if random.random() < 0.5:
                boxes.append(_BOX + np.array([0, 1, 0, 1]) * way * APART)
                if (luck := random.random()) < 0.5:
                    others = [self._cross()] if luck < 0.3 else self._spoilt()
                    shapes += (each + np.array([0, way * APART]) for each in others)
        middle = SIDE / 2
        words = [(random.choice(_NAMES), (middle + TICK / 2 + random.uniform(3, 5), middle + 3))]
        if random.random() < 0.4:
            words.append((random.choice([*":=)?"]), (random.uniform(-2, 3), middle + 3)))
        shapes, boxes = [each + middle for each in shapes], np.array(boxes) + middle
        ink = scanned((SIDE, SIDE), shapes, random.triangular(0.5, 1, 2.2), boxes, words, random)
        box = boxes[0] + np.tile(random.normal(0, 0.5, 2), 2)
        return tick_picture(ink, box), [MARKS.index(mark)]

    def _cross(self):
        random = self.random
        shape = drawn(CHOSEN, random, random.uniform(1, 2.6))
        shape = shape @ (np.eye(2) + random.normal(0, 0.16, (2, 2)))
        size = random.triangular(6, 13, 19) / np.ptp(shape, axis=0).max()
        return (shape - (shape.min(0) + shape.max(0)) / 2) * size + random.normal(0, 1.3, 2)

    def _spoilt(self):
        random, kind = self.random, self.random.random()
        if kind < 0.03:
            return [dot(random) + random.normal(0, 2, 2)]
        if kind < 0.06:
            return [drawn("0", random) * random.uniform(8, 20) + random.normal(0, 2, 2)]
        if kind < 0.09:
            return [self._stroke(np.zeros(2), random.uniform(0, np.pi), random.uniform(4, 14))]
        if kind < 0.13:
            return [scribble(_BOX, random, random.integers(5, 40))]
        cross = self._cross()
        low, high = cross.min(0), cross.max(0)
        centre, (across, down) = (low + high) / 2, (high - low) / 2
        if kind < 0.27:
            over = *(low - random.uniform(0, 3, 2)), *(high + random.uniform(0, 3, 2))
            return [cross, scribble(over, random, int(4 + random.exponential(6)))]
        if kind < 0.7:
            angles = random.normal(0, 0.2, 1 + (kind < 0.32))
            reach = across + random.uniform(1, 5)
        else:  # a slanting stroke may follow an arm of the cross, so it must be longer than one
            angles = random.uniform(0.3, 1.4, 2) * random.permutation([1, -1])
            angles = angles[: 1 + (kind < 0.76)]
            reach = max(np.hypot(across, down) + 2, 12) + random.uniform(0, 5)
        return [cross, *(self._stroke(centre, angle, reach) for angle in angles)]

    def _stroke(self, centre, angle, reach):
        random = self.random
        along = np.array([np.cos(angle), np.sin(angle)]) * reach
        stroke = bent(line(-along, along, random) / 20, random, random.uniform(0, 0.03)) * 20
        return stroke + centre + random.normal(0, (0.8, 2))
