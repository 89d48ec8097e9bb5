"""`quizgen solve`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quizgen.cli.messages import tell


def command(
    network: Annotated[Path, Argument(help="A YAML, BIF, XMLBIF or Hugin NET file.")],
    query: Annotated[
        str,
        Argument(
            help="In quotes: 'P(A=yes | B=no)', 'P(A | B=no)', 'A _|_ B | C', 'blanket(A)' "
            "or 'parameters'."
        ),
    ],
    as_json: Annotated[bool, Option("--json", help="Print the answer alone, as JSON.")] = False,
    method: Annotated[
        str, Option(metavar="elimination|enumeration", help="How to work a probability.")
    ] = "elimination",
    order: Annotated[
        str, Option(metavar="A,B,...", help="Eliminate these first. By default, a cheap order.")
    ] = "",
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Save the working as a .pdf or .html file.")
    ] = None,
    notation: Annotated[
        str, Option(metavar="explicit|aima|berkeley", help="A = true, or a, or +a.")
    ] = "explicit",
) -> None:
    """Answer a query on a network exactly, with a worked solution."""
    from quizgen.packs.solve import notation_named, solve

    style = notation_named(notation)
    solution = solve(network, query, method=method, order=order)
    for note in solution.notes:
        tell(f"note: {note}")
    if out:
        solution.write(out, style)
        tell(f"Wrote {out}.")
    if as_json:
        print(json.dumps(solution.as_json()))
    elif not out:
        from quizgen.writers.terminal import Screen

        Screen(style).blocks(solution.working(style))
