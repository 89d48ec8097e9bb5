"""`quizgen practice`."""

import signal
import sys
from typing import Annotated

from typer import Argument, Exit, Option

Ascii = Annotated[bool, Option("--ascii", help="Use no Unicode signs or lines.")]


def command(
    sources: Annotated[
        list[str] | None,
        Argument(
            metavar="[TYPE... | BANK]",
            help="Types from `quizgen list`, or a bank. By default, what you need most.",
        ),
    ] = None,
    level: Annotated[
        int | None,
        Option(min=1, max=3, metavar="1|2|3", help="By default it rises as you succeed."),
    ] = None,
    count: Annotated[
        int | None, Option(min=1, max=10_000, metavar="N", help="Stop after so many questions.")
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="Set the same questions, whatever your history.")
    ] = None,
    question: Annotated[
        int | None, Option(metavar="N", help="Practise this question of the bank alone.")
    ] = None,
    exam: Annotated[
        bool, Option("--exam", help="Work against the clock, with no hints and marks at the end.")
    ] = False,
    minutes: Annotated[
        float | None,
        Option(max=1440, metavar="M", help="The exam's length. By default the bank's duration."),
    ] = None,
    ascii: Ascii = False,
) -> None:
    """Test yourself, with hints, worked solutions and questions that adapt to you."""
    from quizgen.practice.start import start

    # Leaving by an exception lets the line editor put the terminal back as it was.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        start(
            sources or (),
            level=level,
            count=count,
            seed=seed,
            question=question,
            exam=exam,
            minutes=minutes,
            ascii=ascii,
        )
    except KeyboardInterrupt:
        raise Exit(130) from None
