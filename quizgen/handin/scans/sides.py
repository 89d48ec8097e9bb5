"""Splits a PDF or a picture file into sides of paper, each a grey picture."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pi_heif
import pypdfium2
from PIL import Image, ImageOps

from quizgen.handin.scans.cells import SCALE, Grey
from quizgen.handin.scans.files import HEAD, is_pdf

MOST_SIDES, MOST_PIXELS = 20_000, 120_000_000
_A4, _A3 = 842, 1191
"""Their longer sides, in points."""
_LONGEST_PICTURE = 2600
_BAD = (RuntimeError, OSError, ValueError, EOFError, SyntaxError, TypeError, LookupError)
"""What PDFium, Pillow and libheif raise for a damaged file."""

pi_heif.register_heif_opener()


class Unreadable(Exception):
    """The text says why, and what to do."""


class Sides(NamedTuple):
    count: int  # type: ignore[assignment]
    picture: Callable[[int, int], Grey]
    """From the side's position, and 1 for the usual detail or 2 for twice as much."""


@contextmanager
def opened(path: Path) -> Iterator[Sides]:
    with _explained(), path.open("rb") as file:
        opener = _pdf if is_pdf(file.read(HEAD)) else _pictures
    with _explained(), opener(path) as sides:
        if sides.count > MOST_SIDES:
            raise Unreadable(f"it has more than {MOST_SIDES:,} pages. Split it up.")
        yield sides


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, of size and of odd tags
            yield
    except Image.DecompressionBombError:
        raise _too_large() from None
    except _BAD as error:
        if "password" in str(error).lower():
            raise Unreadable("it needs a password. Save a copy without one.") from None
        raise Unreadable("it is damaged or incomplete. Scan it or copy it again.") from None


def _too_large() -> Unreadable:
    return Unreadable(
        f"it has more than {MOST_PIXELS // 10**6} million pixels. Scan it at 300 dpi."
    )


@contextmanager
def _pdf(path: Path) -> Iterator[Sides]:
    """A page is drawn whole, because a scanner may layer it and a stylus writes on top."""

    def picture(index: int, detail: int) -> Grey:
        with _explained(), closing(document[index]) as page:
            longest = max(page.get_size())
            scale = detail * SCALE * min(max(longest, _A4), _A3) / longest
            return np.array(page.render(scale, grayscale=True).to_pil())

    with closing(pypdfium2.PdfDocument(path)) as document:
        yield Sides(len(document), picture)


def printed_page(path: Path, number: int) -> Grey:
    """A page of one of our own papers, at a pixel to a point."""
    with (
        _explained(),
        closing(pypdfium2.PdfDocument(path)) as document,
        closing(document[number - 1]) as page,
    ):
        return np.array(page.render(grayscale=True).to_pil())


@contextmanager
def _pictures(path: Path) -> Iterator[Sides]:
    def picture(index: int, detail: int) -> Grey:
        with _explained(), Image.open(path) as image:
            image.seek(index)
            if image.width * image.height > MOST_PIXELS:
                raise _too_large()
            longest = detail * _LONGEST_PICTURE
            share = min(longest / max(image.size), 1)
            image.draft("L", (round(image.width * share), round(image.height * share)))
            grey = _grey(ImageOps.exif_transpose(image))
        if (share := longest / max(grey.shape)) < 1:
            high, wide = (max(round(side * share), 1) for side in grey.shape)
            return cv2.resize(grey, (wide, high), interpolation=cv2.INTER_AREA)
        return grey

    with Image.open(path) as first:
        # The further frames of a phone's photograph are its previews and depth maps.
        count = getattr(first, "n_frames", 1) if first.format == "TIFF" else 1
    yield Sides(count, picture)


def _grey(image: Image.Image) -> Grey:
    if image.mode.startswith("I;16"):
        return np.array(np.asarray(image) >> 8, np.uint8)
    if image.has_transparency_data:
        ink, paper = image.convert("LA"), Image.new("L", image.size, "white")
        paper.paste(ink, mask=ink)
        return np.asarray(paper)
    return np.asarray(image.getchannel("L") if image.mode == "LAB" else image.convert("L"))
