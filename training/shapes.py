"""Signs as a pen draws them, in the styles that MNIST lacks, and ways of crossing them out.

A shape is an array of the points that the pen passes through. A style lists its strokes, apart by
`|`. Each is a smooth curve through points `xy`, on a grid from 0 to 9 with y running down.
"""

from itertools import pairwise

import numpy as np

STYLES = {
    "0": [
        "50 12 06 39 77 93 60 31",
        "40 12 05 28 59 87 93 71 40",
        "61 30 04 18 49 87 93 61 22",
        "52 31 04 18 59 96 82 50 21 24",
        "31 04 18 59 96 82 60",
        "60 22 06 29 68 95 81 40 02",
        "41 13 07 39 77 93 60 21 34",
        "50 12 05 28 69 96 83",
        "33 06 29 68 84 61 20",
    ],
    "1": [
        "50 59",
        "60 49",
        "13 70|70 79",
        "06 43 80|80 89",
        "22 50|50 59|19 99",
        "31 60|60 59",
        "04 34 62 80|80 79",
        "06 36 63 70|70 75 89",
        "05 90|90 69",
        "04 42 90|90 84 79",
        "15 35 70|70 49",
        "04 60|60 59|19 98",
        "08 44 70|70 85 99",
        "07 50|50 69",
    ],
    "2": [
        "12 30 60 82 55 09|09 99",
        "11 40 81 74 38 09|09 48 99",
        "12 50 82 66 29 08 26 58 99",
        "01 70|70 09|09 99",
        "22 11 40 71 64 18 29 98",
        "43 22 40 71 74 48 19 07 37 69 98",
        "33 12 40 81 64 19|19 58 99",
        "30 61 44 18 39 98",
    ],
    "3": [
        "11 40 71 63 34|34 75 87 59 08",
        "10 80|80 34|34 74 97 59 08",
        "11 50 81 44|44 85 88 49 19",
    ],
    "4": [
        "60 06|06 96|60 69",
        "20 05|05 95|72 79",
        "50 06|06 96|64 69",
        "10 04 35 74|80 79",
        "40 14 06 46 95|73 59",
        "69 60|60 06|06 96",
        "60 23 06 36 85|85 69",
        "50 14 16 55 84|84 77 79",
        "50 06|06 76|75 89",
        "70 33 15 45 74|74 49",
        "40 13 16 46 95|64 69",
        "30 04 25 65|65 79",
    ],
    "5": [
        "20 14|14 53 86 68 39 08|20 90",
        "80 20|20 14|14 64 87 49 08",
        "20 13 44 76 68 29 08|31 90",
        "90 30 13 54 76 59 08",
        "90 50 21 24 64 86 68 19",
        "30 23|23 54 76 58 19|30 91",
    ],
    "6": [
        "70 32 06 29 69 86 54 16",
        "60 23 17 49 88 75 46 28",
        "81 50 13 07 49 87 65 26 06",
        "50 23 17 39 68 66 46 37",
        "60 24 18 49 77 55 16 07",
    ],
    "7": [
        "00 90|90 39",
        "00 80|80 39|25 95",
        "02 00|00 90|90 64 49",
        "01 40 80|80 75 59|35 94",
        "12 10|10 80|80 49|25 85",
        "11 70|70 49|05 94",
        "03 11 50 80|80 74 69",
        "00 31 70|70 55 49|15 95",
        "10 80|80 49|49 36 25|25 94",
        "21 42 70|70 59|14 93",
    ],
    "8": [
        "71 40 12 44 77 49 17 44 71",
        "50 22 54 82 50|54 17 49 87 54",
        "60 21 23 66 68 29 17 53 90",
        "30 71 44 17 49 77 44 11 40",
        "80 30 12 55 78 39 27 54 81",
    ],
    "9": [
        "81 40 02 34 73 81|81 85 68 39 08",
        "81 40 02 34 82|80 79",
        "70 21 03 44 81|81 59",
        "82 50 11 14 54 82|82 86 69 19",
        "70 31 23 44 72|72 85 78 39 08",
        "81 50 22 34 73|73 96 69 09",
        "60 30 12 33 63|63 86 68 29",
        "73 34 12 40 71 75 58 19",
        "70 30 13 34 62|62 65 69",
    ],
    "/": ["90 09", "90 54 09", "90 45 09"],
    "-": ["05 95", "05 44 95"],
    "%": ["80 19|20 01 23 41 20|76 58 79 98 76", "90 09|11 22 21|77 88 87"],
    "x": [
        "00 99|90 09",
        "00 55 99|90 44 09",
        "05 39|39 90",
        "04 28 39|39 54 90",
        "10 88|91 09",
        "00 99|72 09",
        "22 99|90 09",
        "00 34 99|90 65 09",
        "00 66 99|90 33 09",
        "01 98|80 19",
        "10 44 19|80 55 89",
        "00 25 95|80 44 39",
        "01 31 67 99|90 09",
        "10 68 99|90 53 08",
        "20 69|92 45 08",
    ],
    "?": [
        "04 94|07 97",
        "05 95|51 59",
        "70 24 26 79",
        "20 74 76 29",
        "19 10|10 70 82 64 14",
        "09 50|50 99|26 76",
        "90 10|10 19|19 99|15 75",
        "16 85 53 16 49 88",
        "03 32 64 93|07 36 68 97",
        "09 00|00 99|99 90",
        "10 19|90 99|15 95",
        "00 55|90 55|55 59",
        "90 10|10 19|15 75",
        "00 99|90 09",
    ],
}


def curve(points):
    """A Catmull-Rom spline through the points."""
    padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    a, b, c, d = (padded[at : at + len(points) - 1, None] for at in range(4))
    t = np.linspace(0, 1, max(240 // len(points), 30))[:, None]
    along = 2 * b + (c - a) * t + (2 * a - 5 * b + 4 * c - d) * t**2 + (3 * (b - c) + d - a) * t**3
    return along.reshape(-1, 2) / 2


def bent(shape, random, by):
    """Moved by a smooth field, so that strokes which met still meet."""
    waves, phases = random.normal(0, 3, (2, 4)), random.uniform(0, 7, 4)
    return shape + np.sin(shape @ waves + phases) @ random.normal(0, by, (4, 2))


def hurried(strokes, random):
    """As a quick pen leaves them: begun late or ended early, with hooks, or not lifted between."""
    changed = []
    for stroke in strokes:
        for _ in range(2):
            stroke, luck = stroke[::-1], random.random()
            if luck < 0.12:
                stroke = stroke[int(len(stroke) * random.uniform(0, 0.14)) :]
            elif luck < 0.22:
                hook = np.linspace(stroke[0] + random.normal(0, 0.08, 2), stroke[0], 20)
                stroke = np.vstack([hook, stroke])
        changed.append(stroke)
    if random.random() < 0.06:
        changed += [np.linspace(one[-1], next_[0], 80) for one, next_ in pairwise(changed)]
    return np.vstack(changed)


def drawn(sign, random, unsteady=1.0):
    """One way of writing the sign, one unit high and centred on the origin."""
    strokes = STYLES[sign][random.integers(len(STYLES[sign]))].split("|")
    grids = [np.array([[int(x), int(y)] for x, y in s.split()]) / 9 - 0.5 for s in strokes]
    curves = [curve(g + random.normal(0, 0.03 * unsteady, g.shape)) for g in grids]
    shape = hurried(curves, random) if unsteady >= 1 else np.vstack(curves)
    narrow = {"/": (0.08, 0.7), "x": (0.6, 1.4), "1": (0.3, 0.8)}.get(sign, (0.35, 1.1))
    return bent(shape, random, 0.025 * unsteady) * (random.uniform(*narrow), 1)


def traced(strokes):
    """A real pen's samples as a shape, with the gaps between them filled in."""
    points = np.vstack(strokes)
    centre, size = (points.min(0) + points.max(0)) / 2, max(np.ptp(points, axis=0).max(), 1e-9)
    steps = [pair for each in strokes for pair in pairwise([each[0], *each])]
    filled = [np.linspace(a, b, int(np.abs(b - a).max() / size * 120) + 2) for a, b in steps]
    return ((np.vstack(filled) - centre) / size).astype(np.float32)


def dot(random):
    """In points."""
    turns = np.linspace(0, 7, 20)
    return np.c_[np.cos(turns), np.sin(turns)] * random.uniform(0.1, 1.0, 2)


def comma(random):
    length = random.uniform(2.5, 7)
    return curve(np.array([[0.1, -0.3], [0.1, 0.2], [random.uniform(-0.5, 0.1), 0.7]])) * length


def line(start, end, random):
    """A straight stroke, as straight as a hand makes it."""
    points = np.linspace(start, end, 6) + random.normal(0, 0.5, (6, 2))
    return curve(curve(points)[::12])


def scribble(rect, random, turns):
    """To and fro over a rectangle, across it or down it."""
    left, top, right, bottom = rect
    along, swing = np.linspace(0, 1, turns), np.arange(turns) % 2
    x, y = (along, swing) if random.random() < 0.6 else (swing, along)
    points = np.c_[left + x * (right - left), top + y * (bottom - top)]
    points += random.normal(0, 1.2, points.shape)
    pieces = np.linspace(points[:-1], points[1:], int(3 * max(right - left, bottom - top)))
    return pieces.reshape(-1, 2)
