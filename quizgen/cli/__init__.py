"""Arguments and messages. Each command imports what it needs when it runs, so help is instant."""

import pkgutil
import sys
from importlib import import_module

import typer

from quizgen.model.errors import QuizgenError

app = typer.Typer(
    help="Set and mark exam questions on reasoning under uncertainty.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _found in pkgutil.iter_modules(__path__):
    if _command := getattr(import_module(f"{__name__}.{_found.name}"), "command", None):
        app.command(_found.name)(_command)


@app.callback()
def _root() -> None:
    pass


def main() -> None:
    try:
        app()
    except (QuizgenError, OSError) as error:
        from quizgen.cli.messages import tell

        tell(f"error: {error}")
        sys.exit(1)
