"""Arguments and messages. Each command imports what it needs when it runs, so help is instant."""

import sys
from typing import Annotated

import typer

from quizgen.cli import build, check, init, listing, mark, practice, progress, solve
from quizgen.cli.messages import tell
from quizgen.model.errors import QuizgenError

app = typer.Typer(
    help="Set and mark exam questions on reasoning under uncertainty. Try: quizgen build demo",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("build")(build.command)
app.command("mark")(mark.command)
app.command("practice", short_help="Test yourself, with hints and solutions.")(practice.command)
app.command("progress", short_help="Show your mastery, and what to do next.")(progress.command)
app.command("solve")(solve.command)
app.command("check")(check.command)
app.command("list")(listing.command)
app.command("init")(init.command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"quizgen {version('quizgen')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    """Options that come before any command."""


def main() -> None:
    try:
        app()
    except QuizgenError as error:
        tell(f"error: {error}")
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        tell(f"error: {place}{error.strerror or error}.")
        sys.exit(1)
