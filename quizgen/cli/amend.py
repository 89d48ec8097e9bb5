"""`quizgen amend`."""

from pathlib import Path
from typing import Any

import click

from quizgen.cli.arguments import PATH
from quizgen.cli.messages import tell


@click.command("amend", short_help="Change how one part is marked, after the exam.")
@click.argument("folder", type=PATH, metavar="DIR", help="The folder that `build` made.")
@click.argument("part", help="Such as 2b.")
@click.option("--drop", is_flag=True, help="Take the part out of the total.")
@click.option("--full-marks", is_flag=True, help="Give everyone the part's marks.")
@click.option("--answer", metavar="FORMULA", help="Replace a wrong formula.")
@click.option("--accept", metavar="FORMULA|MISTAKE", help="Accept another answer as well.")
@click.option("--marks", metavar="N", help="What the accepted answer earns. By default, all.")
@click.option("--undo", is_flag=True, help="Take back the part's last amendment.")
@click.option(
    "--like", metavar="STUDENT", help="In a pool, amend the question that this student got."
)
def command(folder: Path, part: str, **options: Any) -> None:
    """Change how one part is marked, on the numbers that each student was given."""
    from quizgen.packs.amend import amend
    from quizgen.writers.report.terminal import changed_marks

    done = amend(folder, part, **options)
    tell(done.description)
    tell(changed_marks([(change.before, change.after) for change in done.changes], done.anonymous))
    for notice in done.notices:  # last, where a long list cannot push them off the screen
        tell(f"note: {notice}")
