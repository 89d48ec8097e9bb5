"""`quizgen check`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from quizgen.cli.arguments import json_option
from quizgen.cli.messages import inert, tell
from quizgen.model.errors import counted

if TYPE_CHECKING:
    from quizgen.packs.check import Checked


@click.command("check")
@click.argument("bank", required=False, help="By default, every type, form and level.")
@click.option(
    "--variants", default=100, metavar="N", help="Draws of each question. By default 100."
)
@json_option(help="Print the report as JSON.")
def command(bank: str | None, variants: int, as_json: bool) -> None:
    """Draw many variants of each question and look for faults."""
    from quizgen.packs.check import check

    report = check(bank, variants)
    faulty = sum(bool(each.faults) for each in report)
    if as_json:
        print(json.dumps({"ok": not faulty, "questions": [each.as_json() for each in report]}))
    else:
        for each in report:
            print(inert("\n".join(_lines(each))))
    has = "has" if faulty == 1 else "have"
    tell(f"{counted(faulty, 'question')} {has} a fault." if faulty else "No fault found.")
    sys.exit(1 if faulty else 0)


def _lines(each: Checked) -> list[str]:
    asked = [word for word in (each.form, each.style) if word not in ("steps", "typed")]
    heading = f"{each.number}. " + ", ".join([*each.types, f"level {each.level}", *asked])
    return [heading, *(f"   {line}" for line in _findings(each))]


def _findings(each: Checked) -> Iterator[str]:
    shapes = f", on {counted(each.shapes, 'shape')} of graph" if each.shapes else ""
    if each.distinct == 1:
        yield "Every variant is the same."
    else:
        yield f"Of {counted(each.variants, 'variant')}, {each.distinct:,} are different{shapes}."
    if each.failures:
        yield f"{each.failures:,} could not be set."
    if each.redraws:
        yield f"{counted(each.redraws, 'draw')} had to be made again."
    least, _, most = each.effort.values()
    if most:
        fewest = f"from {least} to " * (least < most)
        yield f"A solution takes {fewest}{counted(most, 'step')} of arithmetic."
    for part, counts in each.balance.items():
        if len(counts) <= 6:
            times = ", ".join(f"{name} in {n}" for name, n in counts.items())
            yield f"The answer to ({part}) is {times}."
    if blind := each.blind:
        yield f"The best guess is made by {blind.strategy}."
        yield f"That earns {blind.score:.0%} of the marks, and pure chance {blind.chance:.0%}."
        if blind.beats_chance and not each.faults:
            yield "That is not counted as a fault, because your own choices narrow the answers."
    yield from (f"FAULT {fault}" for fault in each.faults)
