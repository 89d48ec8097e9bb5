from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from quizgen.model.blocks import Arrow, Figure, Node
from quizgen.writers.layout import drawing
from quizgen.writers.plain import describe
from quizgen.writers.svg import svg
from tests.writers.samples import CHAIN, DECISION, TRELLIS


def along(points):
    for at in range(0, len(points) - 1, 3):
        a, b, c, d = points[at : at + 4]
        for t in (step / 20 for step in range(21)):
            yield (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d


@given(st.sets(st.sampled_from(list(combinations("ABCDEFGH", 2))), max_size=14), st.booleans())
def test_arrows_join_their_nodes_and_cross_no_other(edges, down):
    edges = sorted(edges)
    arrows = tuple(Arrow(*edge) for edge in edges)
    figure = Figure(tuple(map(Node, "ABCDEFGH")), arrows, "down" if down else "right")
    drawn = drawing(figure, "aima")
    centre = {label.row[0].text: label.middle for label in drawn.labels}
    shafts, heads = drawn.strokes[::2], drawn.strokes[1::2]
    for (tail, head), shaft, tip in zip(edges, shafts, heads, strict=False):
        assert abs(shaft.points[0] - centre[tail]) < 15
        assert abs(tip.points[0] - centre[head]) < 15
        for point in along(shaft.points):
            assert 0 <= point.real <= drawn.width
            assert 0 <= point.imag <= drawn.height
            assert all(
                abs(point - at) > 13 for name, at in centre.items() if name not in (tail, head)
            )


def test_a_trellis_has_level_rows_and_upright_columns():
    x1, e1, x2, e2, x3, e3 = (label.middle for label in drawing(TRELLIS, "aima").labels)
    assert x1.imag == x2.imag == x3.imag > e1.imag == e2.imag == e3.imag
    assert x1.real == e1.real < x2.real == e2.real < x3.real == e3.real


def test_a_sign_stands_under_its_own_state_when_the_first_state_has_none():
    nodes = (*(Node(f"X{i}", rank=0) for i in range(3)), Node("E1", rank=1), Node("E2", rank=1))
    edges = (("X0", "X1"), ("X1", "X2"), ("X1", "E1"), ("X2", "E2"))
    drawn = drawing(Figure(nodes, tuple(Arrow(*edge) for edge in edges)), "aima")
    x0, x1, x2, e1, e2 = (label.middle for label in drawn.labels)
    assert x0.real < x1.real == e1.real < x2.real == e2.real


def test_labels_on_arrows_do_not_overlap():
    labels = drawing(CHAIN, "aima").labels
    for first, second in combinations((label.middle for label in labels), 2):
        assert abs(first.real - second.real) > 18 or abs(first.imag - second.imag) > 9


def test_the_description_gives_every_arrow_and_role():
    assert describe(DECISION, "aima") == (
        "Decision network with 4 nodes: Weather, Forecast, Umbrella and U."
        " Decision (box): Umbrella. Utility (diamond): U. Arrows: Weather to Forecast (bold);"
        " Forecast to Umbrella (dashed); Umbrella to U; Weather to U."
    )
    assert "rainy to itself labelled 0.25" in describe(CHAIN, "aima")


def test_names_stay_text_in_svg():
    name = '<a href="x">&'
    root = ElementTree.fromstring(svg(Figure((Node(name), Node("B")), (Arrow(name, "B"),)), "aima"))
    assert name in "".join(root.itertext())
    assert f"{name} to B" in root.get("aria-label")
