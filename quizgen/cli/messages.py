"""Messages for people go to standard error, so that standard output can hold JSON alone."""

import sys


def inert(message: str) -> str:
    """The text with control characters spelt out, so that a user's file cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in message)


def tell(message: str) -> None:
    print(inert(message), file=sys.stderr)
