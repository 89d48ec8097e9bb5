"""`quizgen mark`."""

import gc
import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quizgen.cli.messages import tell


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder that `build` made.")],
    answers: Annotated[
        Path | None,
        Argument(help="A CSV, TSV or XLSX sheet. Leave it out to apply review.csv alone."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the sheet's marks as JSON.")] = False,
    key: Annotated[
        str | None,
        Option(metavar="FILE", help="The key in tutor/keys, if the sheet could fit several."),
    ] = None,
) -> None:
    """Mark a sheet of answers, and write marks, feedback and a report."""
    from quizgen.packs.mark import mark
    from quizgen.writers.report.wording import summary

    # A large class is millions of objects that all live to the end, so collecting only costs time.
    gc.set_threshold(200_000, 20, 20)
    marking = mark(folder, answers, key=key)
    for notice in marking.notices:
        tell(f"note: {notice}")
    for row in marking.unmarked:
        tell(f"not marked: {row}")
    tell(summary(marking.students, marking.everyone, len(marking.unmarked), marking.folder))
    if as_json:
        print(json.dumps(marking.data()))
