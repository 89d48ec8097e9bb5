"""`quizgen progress`."""

from typing import Annotated

from typer import Option

from quizgen.cli.practice import Ascii


def command(
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False, ascii: Ascii = False
) -> None:
    """Show your mastery of each type, your commonest mistakes, and what to do next."""
    import json
    import time

    from quizgen.practice.history import history_path, open_history
    from quizgen.practice.progress import report, show_report
    from quizgen.writers.terminal import Screen

    with open_history(history_path(), create=False) as history:
        found = report(history, time.time())
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        show_report(Screen(ascii=ascii), found)
