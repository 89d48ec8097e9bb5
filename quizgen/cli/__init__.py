"""Arguments and messages. Each command imports what it needs when it runs, so help is instant."""

import gc
import os
import sys

import click

from quizgen.cli import (
    amend,
    build,
    check,
    init,
    learn,
    listing,
    mark,
    practice,
    progress,
    review,
    send,
    site,
    solve,
)
from quizgen.cli.messages import tell
from quizgen.model.errors import QuizgenError
from quizgen.packs import RARE_COLLECTION


class _Commands(click.Group):
    """Left alone, click would sort the commands by name, and exit with 1 on Ctrl-C."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(130)


@click.group(
    cls=_Commands,
    commands=[
        each.command
        for each in (
            build,
            mark,
            review,
            amend,
            send,
            learn,
            practice,
            progress,
            site,
            solve,
            check,
            listing,
            init,
        )
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="quizgen", message="quizgen %(version)s")
def app() -> None:
    """Set and mark exam questions on reasoning under uncertainty.

    Try: quizgen build demo
    """


def main() -> None:
    gc.set_threshold(RARE_COLLECTION, 20, 20)
    # Our arrays are small, so numpy's threads would only spin while the workers need the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # On Windows, click would otherwise expand a `*` or `%` in a seed or a query.
        app(prog_name="quizgen", windows_expand_args=False)
    except QuizgenError as error:
        tell(f"error: {error}")
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        tell(f"error: {place}{error.strerror or error}.")
        sys.exit(1)
    finally:
        gc.freeze()  # Python would search every object for cycles on its way out.
