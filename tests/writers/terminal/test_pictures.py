"""Pictures are read back as a person would read them, by following each line with a finger."""

import random
import re
from fractions import Fraction
from itertools import combinations

import pytest

from quizgen.model.blocks import Arrow, Figure, Node
from quizgen.model.expressions import Num
from quizgen.writers.terminal.lines import Page
from quizgen.writers.terminal.pictures import picture

N, S, W, E = (0, -1), (0, 1), (-1, 0), (1, 0)
POINTS = {"▲": N, "▼": S, "◄": W, "►": E}
ARMS = {
    **dict.fromkeys("─━┄", (W, E)),
    **dict.fromkeys("│┃┆", (N, S)),
    **dict.fromkeys("╭┏", (S, E)),
    **dict.fromkeys("╮┓", (S, W)),
    **dict.fromkeys("╰┗", (N, E)),
    **dict.fromkeys("╯┛", (N, W)),
}


def drawn(figure, **page):
    return [line.plain for line in picture(figure, Page(**page))]


def read_back(rows):
    """Each arrow as (tail, head, label). Fails on a broken outline or a line that leads nowhere."""
    grid = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    owner = {}
    for y, row in enumerate(rows):
        for found in re.finditer(r"[│┤<][ ░]+([A-Z]\w*)[ ░]+[│├>]", row):
            left, right = found.span()
            assert re.fullmatch("[╭┌╱][─┴]+[╮┐╲]", rows[y - 1][left:right])
            assert re.fullmatch("[╰└╲][─┬]+[╯┘╱]", rows[y + 1][left:right])
            owner |= {(x, y + dy): found[1] for x in range(left, right) for dy in (-1, 0, 1)}
    arrows = []
    for (x, y), sign in grid.items():
        if sign not in POINTS:
            continue
        dx, dy = POINTS[sign]
        head, (dx, dy), label = owner[x + dx, y + dy], (-dx, -dy), ""
        while (x + dx, y + dy) not in owner:
            x, y = x + dx, y + dy
            if grid[x, y] in ARMS:
                ((dx, dy),) = set(ARMS[grid[x, y]]) - {(-dx, -dy)}
            elif grid[x, y] != "┼":
                notes = re.finditer(r" ?0\.\d+ ?", rows[y])
                label = next(each[0].strip() for each in notes if each.start() <= x < each.end())
        arrows.append((owner[x + dx, y + dy], head, label))
    return sorted(arrows)


@pytest.mark.parametrize("seed", range(80))
def test_every_edge_of_a_random_network_can_be_followed(seed):
    chance = random.Random(seed)
    names = [letter + "x" * chance.choice((0, 0, 4)) for letter in "ABCDEFGHI"[: 2 + seed % 8]]
    pairs = list(combinations(names, 2))
    edges = chance.sample(pairs, min(len(pairs), len(names) + chance.randint(-1, 3)))
    shapes = ("round", "round", "box", "diamond")
    nodes = [
        Node(name, shape=chance.choice(shapes), shaded=chance.random() < 0.3) for name in names
    ]
    arrows = [Arrow(*edge, style=chance.choice(("plain", "bold", "dashed"))) for edge in edges]
    rows = drawn(Figure(tuple(nodes), tuple(arrows)), width=100)
    assert read_back(rows) == sorted((*edge, "") for edge in edges)


@pytest.mark.parametrize("states", [("Sun", "Rain"), ("Sun", "Rain", "Fog")])
def test_a_state_diagram_has_each_label_on_its_own_arrow(states):
    moves = [(a, b) for a in states for b in states]
    arrows = [Arrow(*move, Num(Fraction(at + 1, 10))) for at, move in enumerate(moves)]
    rows = drawn(Figure(tuple(map(Node, states)), tuple(arrows), "right"))
    labels = ["" if a == b else f"0.{at + 1}" for at, (a, b) in enumerate(moves)]
    assert read_back(rows) == sorted((*move, at) for move, at in zip(moves, labels, strict=True))
    assert len(re.findall(r"0\.\d", "".join(rows))) == len(moves)


def test_a_trellis_shares_a_rail_and_shows_its_bold_path():
    nodes = tuple(
        Node(f"{state}{day}", rank=rank) for rank, day in enumerate("xy") for state in "AB"
    )
    arrows = tuple(
        Arrow(f"{a}x", f"{b}y", style="bold" if a + b == "AB" else "plain")
        for a in "AB"
        for b in "AB"
    )
    rows = drawn(Figure(nodes, arrows, "right"))
    assert re.search("Ax ├━+┬─+►│ Ay", rows[1])
    assert re.search("Bx ├─+┴━+►│ By", rows[-2])


def test_shapes_and_shading_show_without_colour_or_unicode():
    nodes = (Node("A", shaded=True), Node("D", shape="box"), Node("U", shape="diamond"))
    text = "\n".join(drawn(Figure(nodes, (Arrow("A", "U"), Arrow("D", "U"))), ascii=True))
    assert text.isascii()
    assert all(shape in text for shape in ("(#A#)", "| D |", "< U >"))


def test_a_picture_too_wide_for_the_window_is_left_out():
    nodes = tuple(Node(name) for name in "ABCDEFG")
    assert not drawn(Figure(nodes, tuple(Arrow("A", name) for name in "BCDEFG")), width=30)
