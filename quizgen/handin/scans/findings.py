"""What the stages find on one side of paper. It is plain data, which is kept between runs."""

from dataclasses import dataclass

from quizgen.model.page_layout import PageCode, Rect


@dataclass(frozen=True, slots=True)
class BoxReading:
    text: str | None
    """It is "" for an empty box, and None where there is no guess."""
    doubt: str = ""
    """Why the text is not sure, if it is not."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    side: int
    """Its position in the file, from 0."""
    picture: str = ""
    """The id of the stored picture. A blank side has none."""
    size: tuple[int, int] = (0, 0)
    code: PageCode | None = None
    is_aligned: bool = False
    boxes: tuple[tuple[str, BoxReading], ...] = ()
    """With the name of each one's field."""
    worked: tuple[str, ...] = ()
    """The parts that have writing in their room for working, or beside their empty boxes."""
    jottings: Rect | None = None
    """Where there is writing outside all the boxes and rooms, if that could hide an answer."""
    fault: str = ""
