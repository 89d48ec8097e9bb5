"""`quizgen mark`."""

import json
from pathlib import Path
from typing import Any

import click

from quizgen.cli.arguments import PATH, json_option
from quizgen.cli.bars import progress_bar
from quizgen.cli.messages import inert, tell


@click.command("mark", short_help="Mark students' work, with feedback and a report.")
@click.argument("folder", type=PATH, metavar="DIR", help="The folder that `build` made.")
@click.argument(
    "files",
    type=PATH,
    nargs=-1,
    metavar="[FILE...]",
    help="Sheets, filled papers, answer files, scans, folders and zips.",
)
@click.option(
    "--marks", type=PATH, multiple=True, metavar="FILE", help="A sheet of marks given by hand."
)
@click.option("--forget", multiple=True, metavar="FILE|STUDENT", help="Stop counting this work.")
@click.option("--explain", metavar="STUDENT", help="Show how each of their marks came about.")
@click.option(
    "--working/--no-working",
    default=None,
    help="Whether feedback shows the working and the answers, from now on.",
)
@json_option(help="Print the marks as JSON.")
@click.option(
    "--key", metavar="FILE", help="The key in tutor/keys, if the work could fit several builds."
)
def command(
    folder: Path, files: tuple[Path, ...], explain: str | None, as_json: bool, **options: Any
) -> None:
    """Mark students' work, and write marks, feedback and a report."""
    from quizgen.packs.mark import mark
    from quizgen.writers.report.terminal import Unsettled, held_lines, summary

    if not explain or files or any(each not in (None, ()) for each in options.values()):
        with progress_bar("Reading", "pages") as progress:
            done = mark(folder, files, progress=progress, **options)
        for notice in done.notices:
            tell(f"note: {notice}")
        for line in held_lines(done.unmarked):
            tell(line)
        unsettled = Unsettled(len(done.unmarked), done.unsettled, done.absent)
        tell(summary(done.students, done.everyone, unsettled, done.folder, done.trial))
        if as_json:
            print(json.dumps(done.data()))
    if explain:
        from quizgen.packs.explain import explanation

        print(inert(explanation(folder, explain)))
