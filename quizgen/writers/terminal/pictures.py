"""A figure in box-drawing characters. Its nodes stand as they do on paper."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise, product

from rich.cells import cell_len

from quizgen.model.blocks import Arrow, Figure, Node
from quizgen.model.expressions import Symbol
from quizgen.writers.layout import drawing
from quizgen.writers.terminal.lines import Line, Lines, Page, widest
from quizgen.writers.terminal.routing import DOWN, LEFT, RIGHT, UP, Board, Box, Cell, ahead, heading
from quizgen.writers.terminal.trellises import by_rail, rail_between, trellis_columns

MOST_NODES, MOST_ARROWS = 24, 48

_MARGIN = 4
_SPACINGS = ((5, 2, 0), (7, 3, 1), (3, 2, 0), (9, 5, 2))
"""Columns and rows between boxes, and how much wider a box is made to give it more doors."""
_OUTLINES = {"round": "╭╮││╰╯", "box": "┌┐││└┘", "diamond": "╱╲<>╲╱"}
_STROKES = {"plain": "─│╭╮╰╯", "bold": "━┃┏┓┗┛", "dashed": "┄┆╭╮╰╯"}
_TURNS = [{LEFT, RIGHT}, {UP, DOWN}, {DOWN, RIGHT}, {DOWN, LEFT}, {UP, RIGHT}, {UP, LEFT}]
_JUNCTIONS = {
    frozenset({UP, DOWN, LEFT, RIGHT} - {missing}): sign
    for missing, sign in ((UP, "┬"), (DOWN, "┴"), (LEFT, "├"), (RIGHT, "┤"), (None, "┼"))
}
_HEADS = {UP: "▲", DOWN: "▼", LEFT: "◄", RIGHT: "►"}
_DOORS = {UP: "┴", DOWN: "┬", LEFT: "┤", RIGHT: "├"}


@lru_cache(maxsize=32)
def picture(figure: Figure, page: Page) -> Sequence[Line]:
    """The clearest drawing that fits. If none does there are no lines, and the list must serve."""
    if not 0 < len(figure.nodes) <= MOST_NODES or len(figure.arrows) > MOST_ARROWS:
        return ()
    labelled = any(arrow.label for arrow in figure.arrows)
    # The labels of nodes come last in a drawing.
    centres = [each.middle for each in drawing(figure, page.notation).labels[-len(figure.nodes) :]]
    if labelled and not trellis_columns(figure) and (found := _best(figure, centres, page)):
        return found
    bare = tuple(replace(arrow, label=None) for arrow in figure.arrows)
    return _best(replace(figure, arrows=bare), centres, page)


def _best(figure: Figure, centres: list[complex], page: Page) -> Lines:
    """Early arrows take the best doors, so a tangle is tried again in the opposite order."""
    drawn: list[tuple[int, Lines]] = []
    for spacing, longest_first in product(_SPACINGS, (False, True)):
        sketch = _Sketch(figure, centres, spacing, page)
        if sketch.board.width - 2 * _MARGIN > page.width:
            continue
        if sketch.draw(longest_first) and widest(lines := sketch.lines()) <= page.width:
            drawn.append((sketch.board.cost + 3 * len(lines), lines))
            if len(drawn) == 4 or 2 * sketch.bends <= len(figure.arrows):
                break
    return min(drawn, key=lambda each: each[0])[1] if drawn else []


def _spread(places: Sequence[float], apart: Callable[[int, int], int]) -> list[int]:
    """Whole-number places in the same order, as close as `apart` allows. Near ones are merged."""
    order = sorted(range(len(places)), key=places.__getitem__)
    groups = [[order[0]]]
    for item in order[1:]:
        if places[item] - places[groups[-1][0]] > 6:
            groups.append([])
        groups[-1].append(item)
    placed: dict[int, int] = {}
    for group in groups:
        at = max((placed[a] + apart(a, b) for a in placed for b in group), default=0)
        placed |= dict.fromkeys(group, at)
    return [placed[item] for item in range(len(places))]


class _Sketch:
    def __init__(
        self, figure: Figure, centres: list[complex], spacing: tuple[int, int, int], page: Page
    ) -> None:
        self.figure, self.page, self.bends = figure, page, 0
        self.ink: dict[Cell, tuple[str, str]] = {}
        across, down, extra = spacing
        noted = max((cell_len(page.string(a.label)) for a in figure.arrows if a.label), default=0)
        across += noted + 3 * bool(noted) + (figure.flow == "right")
        down += bool(noted)
        degree = Counter(name for arrow in figure.arrows for name in (arrow.tail, arrow.head))
        self.names = [page.string(node.label or Symbol(node.name)) for node in figure.nodes]
        least = 7 if max(degree.values(), default=0) > 3 else 5
        widths = [
            max(cell_len(name) + 4, least, degree[node.name] + 2 * extra)
            for node, name in zip(figure.nodes, self.names, strict=True)
        ]
        if any(node.rank is not None for node in figure.nodes):
            widths = [max(widths)] * len(widths)
        rows = _spread([-centre.imag for centre in centres], lambda a, b: 3 + down)

        def apart(a: int, b: int) -> int:
            clear = (widths[a] + 1) // 2 + widths[b] // 2 + across
            if rows[a] == rows[b] or figure.flow == "right":
                return clear
            # Far enough for one bend to join them, unless they nearly line up on paper.
            return min(round((centres[b].real - centres[a].real) / 3.6), clear - across + 1)

        columns = _spread([centre.real for centre in centres], apart)
        shift = _MARGIN - min(x - width // 2 for x, width in zip(columns, widths, strict=True))
        self.boxes = {
            node.name: Box(x + shift - width // 2, y + _MARGIN, width)
            for node, x, y, width in zip(figure.nodes, columns, rows, widths, strict=True)
        }
        right = max(box.right for box in self.boxes.values())
        flow = DOWN if figure.flow == "down" else RIGHT
        self.board = Board(right + 1 + _MARGIN, max(rows) + 3 + 2 * _MARGIN, flow)

    def draw(self, longest_first: bool) -> bool:
        for node, name in zip(self.figure.nodes, self.names, strict=True):
            self._node(node, name)
        if columns := trellis_columns(self.figure):
            for tails, heads in pairwise(columns):
                self._rail(tails, heads)
            return True

        def turn(arrow: Arrow) -> tuple[bool, int, int]:
            tail, head = self.boxes[arrow.tail], self.boxes[arrow.head]
            wide, tall = abs(tail.middle - head.middle), abs(tail.top - head.top)
            along, aside = (tall, wide) if self.figure.flow == "down" else (wide, tall)
            if longest_first:
                return tail != head, bool(aside), -(wide + 2 * tall) if aside else along
            return tail != head, along, aside

        for arrow in sorted(self.figure.arrows, key=turn):
            tail, head = self.boxes[arrow.tail], self.boxes[arrow.head]
            path = self._loop(tail) if tail == head else self.board.join(tail, head)
            if not path:
                return False
            self._arrow(arrow, path)
            if arrow.label and not self._label(self.page.string(arrow.label), path, tail == head):
                return False
        return True

    def _node(self, node: Node, name: str) -> None:
        box, outline = self.boxes[node.name], self.page.signs(_OUTLINES[node.shape])
        if self.page.ascii and node.shape == "round":
            outline = f"{outline[:2]}(){outline[4:]}"
        fill = self.page.signs("░") if node.shaded else " "
        inside = (self.page.signs("─"), fill, self.page.signs("─"))
        for row in range(3):
            text = outline[2 * row] + inside[row] * (box.width - 2) + outline[2 * row + 1]
            self._write((box.left, box.top + row), text, "cyan")
        self._write((box.left + (box.width - cell_len(name)) // 2, box.top + 1), name, "bold")
        self.board.solid.update(box.cells())

    def _rail(self, tails: list[str], heads: list[str]) -> None:
        rail = rail_between(*([self.boxes[name] for name in side] for side in (tails, heads)))
        arrows = [arrow for arrow in self.figure.arrows if arrow.tail in tails]
        paths = [by_rail(self.boxes[a.tail], self.boxes[a.head], rail) for a in arrows]
        ways: dict[Cell, set[Cell]] = {}
        for arrow, path in zip(arrows, paths, strict=True):
            self._arrow(replace(arrow, style="plain"), path, shared=True)
            for before, cell, after in zip(path, path[1:], path[2:], strict=False):
                ways.setdefault(cell, set()).update((heading(cell, before), heading(cell, after)))
        for cell, found in ways.items():
            if junction := _JUNCTIONS.get(frozenset(found)):
                self._write(cell, self.page.signs(junction), "")
        # Two bold arrows on one rail could not be told apart.
        bold = [pair for pair in zip(arrows, paths, strict=True) if pair[0].style == "bold"]
        if len(bold) == 1:
            branches = {cell: self.ink[cell] for cell in ways if len(ways[cell]) > 2}
            self._arrow(*bold[0], shared=True)
            self.ink |= branches
        self.bends = 0

    def _loop(self, box: Box) -> list[Cell] | None:
        way, edge = (UP, box.top) if box.top == _MARGIN else (DOWN, box.top + 2)
        out = [ahead((box.middle - 1, edge), way, steps) for steps in range(3)]
        path = [*out, ahead(out[-1], RIGHT), *(ahead(cell, RIGHT, 2) for cell in out[::-1])]
        if not all(map(self.board.is_free, path[1:-1])):
            return None
        self.board.solid.update(path)
        return path

    def _arrow(self, arrow: Arrow, path: list[Cell], shared: bool = False) -> None:
        style = "bold" if arrow.style == "bold" else ""
        for before, cell, after in zip(path, path[1:-2], path[2:], strict=False):
            shape = _TURNS.index({heading(cell, before), heading(cell, after)})
            self.bends += shape > 1
            stroke = "┼" if cell in self.ink and not shared else _STROKES[arrow.style][shape]
            self._write(cell, self.page.signs(stroke), style)
        self._write(path[-2], self.page.signs(_HEADS[heading(*path[-2:])]), style)
        if self.ink[path[0]][0] in "─│":
            self._write(path[0], _DOORS[heading(*path[:2])], "cyan")

    def _label(self, text: str, path: list[Cell], is_loop: bool) -> bool:
        """Writes a label on its own line, where no other could be meant, or at a loop's far end."""
        size, board = cell_len(text), self.board
        own = {cell for cell in path[2:-2] if cell in board.straight}
        spots = sorted(own, key=lambda cell: abs(2 * path.index(cell) - len(path)))
        if is_loop:
            spots = [ahead(path[3], heading(*path[:2]))]
        for spot in spots:
            start = ahead(spot, LEFT, size // 2)
            cells = [ahead(start, RIGHT, steps) for steps in range(-1, size + 1)]
            if board.straight.get(spot):
                fits = own.issuperset(cells)
            else:
                fits = all(board.is_free(cell) for cell in cells if cell != spot or is_loop)
            if fits:
                self._write(cells[0], f" {text} ", "")
                board.solid.update(cells)
                return True
        return False

    def _write(self, start: Cell, text: str, style: str) -> None:
        """The text goes in the cell where each letter starts, as some take two cells or none."""
        x, y = start
        for letter in text:
            size = cell_len(letter)
            if not size:
                self.ink[x - 1, y] = (self.ink.get((x - 1, y), ("",))[0] + letter, style)
            for offset in range(size):
                self.ink[x + offset, y] = ("" if offset else letter, style)
            x += size

    def lines(self) -> Lines:
        columns, rows = ([cell[axis] for cell in self.ink] for axis in (0, 1))
        span = range(min(columns), max(columns) + 1)
        lines = []
        for y in range(min(rows), max(rows) + 1):
            runs = groupby((self.ink.get((x, y), (" ", "")) for x in span), lambda each: each[1])
            lines.append(Line.assemble(*(("".join(t for t, _ in run), s) for s, run in runs)))
        return lines
