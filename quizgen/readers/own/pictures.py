"""Reads a picture that a tutor's text names, and makes it one that every format can show."""

import io
import json
import tempfile
import warnings
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from quizgen.model.blocks import Picture
from quizgen.model.errors import Place, QuizgenError
from quizgen.readers.files import MOST_BYTES, read_limited
from quizgen.readers.folder import BankFolder
from quizgen.readers.own.faults import Unread

MOST_PIXELS = 25_000_000
_KEPT_BYTES, _KEPT_SIDE = 300_000, 1600
"""Every paper carries its own copy, so a picture that passes either of these is made smaller."""
_WIDEST, _TALLEST = 440, 400
"""In points, on paper."""
_DRAWN = (".svg", ".pdf")
_UPRIGHT_TAG = 0x0112


def read_picture(name: str, description: str, percent: int | None, place: Place) -> Picture:
    """From the folder of the bank that `place` is in. `percent` is of the width of the text."""
    if "://" in name or name.startswith(("data:", "//")):
        raise Unread("a picture is never fetched. Save it in the bank's folder.", name)
    if not description:
        remedy = f"Write ![what it shows]({name})."
        raise Unread(f"a picture needs a description, for those who cannot see it. {remedy}", name)
    try:
        path = BankFolder(Path(place.file).parent).file(name, place)
        if path.stat().st_size > MOST_BYTES:
            raise Unread(f"{name!r} is larger than {MOST_BYTES // 2**20} MB. Shrink it.", name)
        content, kind, width, height = _prepared(read_limited(path), path.suffix.lower())
    except QuizgenError as error:
        raise Unread(error.message, name) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        message = f"{name!r} has more than {MOST_PIXELS:,} pixels. Shrink it."
        raise Unread(message, name) from None
    except (OSError, ValueError, SyntaxError, RuntimeError, IndexError):
        message = f"{name!r} cannot be read as a picture. Save it as PNG, JPEG, SVG or PDF."
        raise Unread(message, name) from None
    wanted = _WIDEST * percent / 100 if percent else width
    scale = min(wanted / width, _WIDEST / width, _TALLEST / height)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return Picture(content, "png" if kind == "PNG" else "jpeg", *size, description)


@lru_cache(maxsize=32)
def _prepared(content: bytes, suffix: str) -> tuple[bytes, str, float, float]:
    """Its bytes and their format, and its own size in points."""
    points = None
    if suffix in _DRAWN:
        content, points = _rendered(content, suffix)
    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        image: Image.Image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP"))
    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    image.load()
    kind, turned = image.format, image.getexif().get(_UPRIGHT_TAG, 1) != 1
    dots = max(96, float(image.info.get("dpi", (0,))[0]))
    image = ImageOps.exif_transpose(image) if turned else image
    width, height = points or (image.width * 72 / dots, image.height * 72 / dots)
    usual = kind in ("PNG", "JPEG") and image.mode in ("RGB", "RGBA", "L", "LA", "P", "1")
    if usual and not turned and len(content) <= _KEPT_BYTES and max(image.size) <= _KEPT_SIDE:
        return content, str(kind), width, height
    return *_smaller(image, ("JPEG",) if kind == "JPEG" else ("PNG", "JPEG")), width, height


def _smaller(image: Image.Image, formats: tuple[str, ...]) -> tuple[bytes, str]:
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 256).convert("L")
    image = image.convert("RGBA")
    side = _KEPT_SIDE
    while True:
        image.thumbnail((side, side))
        flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
        for kind in formats:
            flat.save(saved := io.BytesIO(), kind, quality=85)
            if saved.tell() <= _KEPT_BYTES:
                return saved.getvalue(), kind
        side = side * 3 // 4


def _rendered(content: bytes, suffix: str) -> tuple[bytes, tuple[float, float]]:
    """A drawing as pixels, which hold no script or link and which LaTeX can set, and its size."""
    import typst

    source = f"""
        #set page(width: auto, height: auto, margin: 0pt, fill: white)
        #let drawing = image("drawing{suffix}")
        #context {{
          let (width, height) = measure(drawing)
          [#metadata((width.pt(), height.pt()))<size>]
          scale({_KEPT_SIDE - 1}pt / calc.max(width, height) * 100%, reflow: true, drawing)
        }}"""
    # Alone in a folder, a drawing can name no other file.
    with tempfile.TemporaryDirectory(prefix="quizgen-") as name:
        Path(name, f"drawing{suffix}").write_bytes(content)
        Path(name, "main.typ").write_text(source, encoding="utf-8")
        compiler = typst.Compiler(Path(name, "main.typ"), root=Path(name), ignore_system_fonts=True)
        pixels = compiler.compile(format="png", ppi=72)
        width, height = json.loads(compiler.query("<size>", field="value", one=True))
    if not isinstance(pixels, bytes):
        raise ValueError("more than one page")
    return pixels, (width, height)
