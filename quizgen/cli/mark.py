"""`quizgen mark`."""

import json
from pathlib import Path

import click

from quizgen.cli.arguments import PATH, json_option
from quizgen.cli.messages import tell


@click.command("mark", short_help="Mark a sheet of answers, with feedback and a report.")
@click.argument("folder", type=PATH, metavar="DIR", help="The folder that `build` made.")
@click.argument(
    "answers",
    type=PATH,
    required=False,
    help="A CSV, TSV or XLSX sheet. Leave it out to apply review.csv alone.",
)
@json_option(help="Print the sheet's marks as JSON.")
@click.option(
    "--key", metavar="FILE", help="The key in tutor/keys, if the sheet could fit several."
)
def command(folder: Path, answers: Path | None, as_json: bool, key: str | None) -> None:
    """Mark a sheet of answers, and write marks, feedback and a report."""
    from quizgen.packs.mark import mark
    from quizgen.writers.report.wording import summary

    marking = mark(folder, answers, key=key)
    for notice in marking.notices:
        tell(f"note: {notice}")
    for row in marking.unmarked:
        tell(f"not marked: {row}")
    tell(summary(marking.students, marking.everyone, len(marking.unmarked), marking.folder))
    if as_json:
        print(json.dumps(marking.data()))
