"""Measures an ODS workbook before it is opened.

A few bytes there can repeat a cell a million times, and calamine sets aside memory for every cell
up to the furthest value. It ends the whole process if there is not enough.
"""

import re

_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?/?>")
_REPEATED = re.compile(rb"number-(?:rows|columns)-repeated\s*=\s*[\"']\+?(\d{1,18})")


def spanned(content: bytes) -> int:
    """How many cells lie between A1 and the furthest values, in all the sheets of `content.xml`."""
    total = rows = columns = height = width = 0
    for tag in _TAG.finditer(content):
        kind, attributes = tag.groups(b"")
        times = int(found[1]) if (found := _REPEATED.search(attributes)) else 1
        if kind == b"table":
            total += height * width
            rows = height = width = 0
        elif kind == b"table-row":
            rows, columns = rows + times, 0
        else:
            columns += times
            if b"value" in attributes or b"formula" in attributes:
                height, width = rows, max(width, columns)
    return total + height * width
