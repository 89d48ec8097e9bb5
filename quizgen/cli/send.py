"""`quizgen send`."""

import sys
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from quizgen.cli.arguments import PATH
from quizgen.cli.messages import inert, tell
from quizgen.model.errors import some

_UPLOADS = {
    "moodle.zip": "'Upload multiple feedback files in a zip'",
    "moodle.csv": "'Upload grading worksheet'",
    "canvas.zip": "'Re-Upload Submissions'",
}
_LARGE = 20
"""In MB. A site may well refuse a larger upload."""


@click.command("send", short_help="Give each student their own paper or feedback.")
@click.argument("folder", type=PATH, metavar="DIR", help="The folder that `build` made.")
@click.argument("what", metavar="papers|feedback")
@click.option(
    "--moodle", type=PATH, metavar="WORKSHEET", help="The assignment's grading worksheet."
)
@click.option(
    "--canvas", type=PATH, metavar="SUBMISSIONS", help="The assignment's submissions.zip."
)
@click.option("--email", is_flag=True, help="Use the mail server in QUIZGEN_SMTP.")
@click.option("--from", "sender", metavar="ADDRESS", help="Your email address.")
@click.option("--yes", is_flag=True, help="Send the emails. Without it, they are only shown.")
@click.option("--again", multiple=True, metavar="STUDENT", help="Email this student once more.")
def command(folder: Path, what: str, **options: Any) -> None:
    """Give each student their own paper or feedback, through Moodle, Canvas or email."""
    from quizgen.model.errors import counted
    from quizgen.packs.send import send

    done = send(folder, what, **options)
    for notice in done.notices:
        tell(f"note: {notice}")
    if done.preview:
        lines = [f"{who}: {', '.join(files)} to {address}" for who, address, files in done.messages]
        print(inert("\n".join([*lines, "", done.preview, ""])))
    _by_reason("Nothing goes to {}, because {}.", done.withheld)
    _by_reason("The email to {} did not go: {}.", done.failed)
    if done.already:
        tell(f"This has gone to {counted(len(done.already), 'student')} already.")
    if not options["email"]:
        tell(f"Packed the {what} of {counted(len(done.students), 'student')}.")
        for path in done.files if done.students else ():
            system = "moodle" if options["moodle"] else "canvas"
            tell(f"In the assignment, choose {_UPLOADS[system + path.suffix]} and upload {path}")
            if (size := path.stat().st_size / 10**6) > _LARGE:
                tell(f"It has {size:,.0f} MB. If that is refused, split it into several zips.")
    elif done.preview:
        tell(f"Nothing has been sent. Add --yes to send {counted(len(done.students), 'email')}.")
    elif done.students or options["yes"]:
        tell(f"Sent {counted(len(done.students), 'email')}.")
    else:
        tell("There is nothing to send.")
    if done.failed:
        tell("Run the same command again later. It sends only what has not gone.")
        sys.exit(1)


def _by_reason(sentence: str, reasons: Mapping[str, str]) -> None:
    students = defaultdict(list)
    for student, reason in reasons.items():
        students[reason].append(student)
    for reason, named in students.items():
        tell(sentence.format(some(named, 100), reason))
