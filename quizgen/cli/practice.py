"""`quizgen practice`."""

import signal
import sys

import click

from quizgen.cli.arguments import ascii_option


@click.command("practice", short_help="Test yourself, with hints and solutions.")
@click.argument(
    "sources",
    nargs=-1,
    metavar="[TYPE... | BANK]",
    help="Types from `quizgen list`, or a bank. By default, what you need most.",
)
@click.option(
    "--level",
    type=click.IntRange(1, 3),
    metavar="1|2|3",
    help="By default it rises as you succeed.",
)
@click.option(
    "--form",
    metavar="FORM",
    help="Keep to one way of asking, such as flaw. By default it varies as you succeed.",
)
@click.option(
    "--count", type=click.IntRange(1, 10_000), metavar="N", help="Stop after so many questions."
)
@click.option("--seed", metavar="S", help="Set the same questions, whatever your history.")
@click.option("--question", type=int, metavar="N", help="Practise this question of the bank alone.")
@click.option(
    "--exam", is_flag=True, help="Work against the clock, with no hints and marks at the end."
)
@click.option(
    "--minutes",
    type=click.FloatRange(max=1440),
    metavar="M",
    help="The exam's length. By default the bank's duration.",
)
@ascii_option
def command(
    sources: tuple[str, ...],
    level: int | None,
    form: str | None,
    count: int | None,
    seed: str | None,
    question: int | None,
    exam: bool,
    minutes: float | None,
    ascii: bool,
) -> None:
    """Test yourself, with hints, worked solutions and questions that adapt to you."""
    from quizgen.practice.start import start

    leave_cleanly_on_signals()
    start(
        sources,
        level=level,
        form=form and form.casefold(),
        count=count,
        seed=seed,
        question=question,
        exam=exam,
        minutes=minutes,
        ascii=ascii,
    )


def leave_cleanly_on_signals() -> None:
    """Leaving by an exception lets the line editor put the terminal back as it was."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _leave)


def _leave(number: int, _: object) -> None:
    """An exit from inside one of the editor's tasks or finalisers would only be reported."""
    try:
        loop = sys.modules["asyncio"].get_running_loop()
    except (KeyError, AttributeError, RuntimeError):  # the editor is not loaded, or not running
        sys.exit(128 + number)
    loop.call_soon_threadsafe(sys.exit, 128 + number)
