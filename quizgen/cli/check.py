"""`quizgen check`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from quizgen.cli.messages import inert, tell

if TYPE_CHECKING:
    from quizgen.packs.check import Checked


def command(
    bank: Annotated[str | None, Argument(help="By default, every type at every level.")] = None,
    variants: Annotated[int, Option(metavar="N", help="How many of each question to draw.")] = 100,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Draw many variants of each question and look for faults."""
    from quizgen.packs.check import check

    report = check(bank, variants)
    faulty = sum(bool(each.faults) for each in report)
    if as_json:
        print(json.dumps({"ok": not faulty, "questions": [each.as_json() for each in report]}))
    else:
        for each in report:
            print(inert("\n".join(_lines(each))))
    tell(f"{faulty} of {len(report)} questions have a fault." if faulty else "No fault found.")
    raise Exit(bool(faulty))


def _lines(each: Checked) -> list[str]:
    least, _, most = each.effort.values()
    figures = [
        f"{each.distinct} of {each.variants} distinct",
        *([f"{each.shapes} graph shapes"] if each.shapes else []),
        f"{each.as_json()['redraw_rate']:.0%} redrawn",
        f"effort {least}" + (f" to {most}" if most > least else ""),
        f"{each.failures} failed",
    ]
    lines = [
        f"{each.number}. {', '.join(each.types)}, level {each.level}",
        f"   {', '.join(figures)}",
    ]
    for part, counts in each.balance.items():
        if len(counts) <= 6:
            lines.append(f"   ({part}) {', '.join(f'{name} {n}' for name, n in counts.items())}")
    return lines + [f"   FAULT {fault}" for fault in each.faults]
