"""Finds each arrow a way of its own between boxes on a grid of characters.

No two arrows share a cell, except to cross at right angles, so every line can be followed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple

Cell = tuple[int, int]
"""A column and a row, or a step from one cell to the next."""
UP, DOWN, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)

# A character is about twice as tall as it is wide.
_ACROSS, _ALONG, _BEND, _CROSSING, _CROWDING, _BACKWARDS = 1, 2, 7, 20, 6, 12


class Box(NamedTuple):
    """The outline of a node, which is three rows tall."""

    left: int
    top: int
    width: int

    @property
    def right(self) -> int:
        return self.left + self.width - 1

    @property
    def middle(self) -> int:
        return self.left + self.width // 2

    def cells(self) -> Iterator[Cell]:
        return ((self.left + x, self.top + y) for x in range(self.width) for y in range(3))

    def doors(self) -> Iterator[tuple[Cell, Cell, int]]:
        """Each cell just outside where a line may start or end, the way out, and its cost."""
        yield (self.left - 1, self.top + 1), LEFT, 1
        yield (self.right + 1, self.top + 1), RIGHT, 1
        for x in range(self.left + 1, self.right):
            # Even places leave a space between two arrowheads.
            off = abs(x - self.middle)
            cost = off + 3 * (off % 2)
            yield (x, self.top - 1), UP, cost
            yield (x, self.top + 3), DOWN, cost


def ahead(cell: Cell, way: Cell, steps: int = 1) -> Cell:
    return cell[0] + steps * way[0], cell[1] + steps * way[1]


def heading(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]


@dataclass(slots=True)
class Board:
    """`solid` cells are closed. A `straight` one may be crossed; it says if its line is level."""

    width: int
    height: int
    flow: Cell
    solid: set[Cell] = field(default_factory=set)
    straight: dict[Cell, bool] = field(default_factory=dict)
    cost: int = 0

    def join(self, tail: Box, head: Box) -> list[Cell] | None:
        """Claims the cheapest free way, from a cell of one outline to a cell of the other."""
        path = self._search(tail, head)
        if path:
            self.claim(path)
        return path

    def claim(self, path: list[Cell]) -> None:
        for before, cell, after in zip(path, path[1:], path[2:], strict=False):
            crossed = cell in self.straight
            if crossed or heading(before, cell) != heading(cell, after) or after == path[-1]:
                self.straight.pop(cell, None)
                self.solid.add(cell)
            else:
                self.straight[cell] = before[1] == cell[1]

    def is_free(self, cell: Cell) -> bool:
        return cell not in self.solid and cell not in self.straight

    def _search(self, tail: Box, head: Box) -> list[Cell] | None:
        """A*, over a cell and the way that it was entered."""
        onwards = head.top > tail.top if self.flow == DOWN else head.left > tail.right
        ends = {
            (cell, (-x, -y)): cost + _BACKWARDS * ((x, y) == self.flow and onwards)
            for cell, (x, y), cost in head.doors()
            if self.is_free(cell)
        }
        left, right, top, bottom = head.left - 1, head.right + 1, head.top - 1, head.top + 3
        solid, straight = self.solid, self.straight
        State = tuple[Cell, Cell]
        queue: list[tuple[int, int, Cell, Cell, State | None, bool]] = []
        came: dict[State, State | None] = {}

        def offer(cost: int, cell: Cell, way: Cell, previous: State | None) -> None:
            x, y = cell
            level = not way[1]
            if cell in solid or straight.get(cell) == level or (cell, way) in came:
                return
            if not (0 <= x < self.width and 0 <= y < self.height):
                return
            cost += (_ACROSS if level else _ALONG) + _CROSSING * (cell in straight)
            for side in ((x, y - 1), (x, y + 1)) if level else ((x - 1, y), (x + 1, y)):
                if side in solid or straight.get(side) == level:
                    cost += 1 if level else _CROWDING
            rest = max(left - x, x - right, 0) * _ACROSS + max(top - y, y - bottom, 0) * _ALONG
            heappush(queue, (cost + rest, -cost, cell, way, previous, False))
            if previous and (cell, way) in ends:
                heappush(queue, (cost + ends[cell, way], -cost, cell, way, previous, True))

        for cell, way, cost in tail.doors():
            offer(
                cost + _BACKWARDS * (onwards and ahead(way, self.flow) == (0, 0)), cell, way, None
            )
        while queue:
            _, spent, cell, way, previous, arrived = heappop(queue)
            if arrived:
                self.cost -= spent
                path = [ahead(cell, way), cell]
                while previous:
                    (cell, way), previous = previous, came[previous]
                    path.append(cell)
                path.append(ahead(cell, way, -1))
                return path[::-1] if len(set(path)) == len(path) else None
            if (cell, way) in came:
                continue
            came[cell, way] = previous
            offer(-spent, ahead(cell, way), way, (cell, way))
            if cell not in straight:
                for turn in (UP, DOWN) if way[0] else (LEFT, RIGHT):
                    offer(_BEND - spent, ahead(cell, turn), turn, (cell, way))
        return None
