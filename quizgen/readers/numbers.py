"""Numbers as a bank or a network file spells them."""

import re
from fractions import Fraction

_NUMBER = re.compile(
    r"(?P<top>[-+]?(\d{1,40}(\.\d{0,40})?|\.\d{1,40})([eE][-+]?\d{1,2})?)"
    r"( ?/ ?(?P<bottom>\d{1,40}))?(?P<percent> ?%)?",
    re.ASCII,
)


def exact_number(text: str) -> Fraction | None:
    """The value of `0.10`, `1/3`, `5%` or `1e-3`, or None. Digits are limited, so it is quick."""
    match = _NUMBER.fullmatch(text.strip().replace("−", "-"))
    if not match or not (bottom := int(match["bottom"] or 1)):
        return None
    value = Fraction(match["top"])
    return value / (bottom * 100) if match["percent"] else value / bottom if bottom > 1 else value
