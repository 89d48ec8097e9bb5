"""`quizgen progress`."""

import json
import time

import click

from quizgen.cli.arguments import ascii_option, json_option


@click.command("progress", short_help="Show your mastery, and what to do next.")
@json_option(help="Print JSON.")
@ascii_option
def command(as_json: bool, ascii: bool) -> None:
    """Show your mastery of each type, your commonest mistakes, and what to do next."""
    from quizgen.practice.history import history_path, open_history
    from quizgen.practice.progress import report, show_report
    from quizgen.writers.terminal import Screen

    with open_history(history_path(), create=False) as history:
        found = report(history, time.time())
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        show_report(Screen(ascii=ascii), found)
