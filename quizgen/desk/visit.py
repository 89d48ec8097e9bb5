"""What every page needs: the desk, who is asking, and the way to answer them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any, cast

from flask import current_app, g, redirect, render_template, request, url_for
from werkzeug import Response

from quizgen.desk.files import Files
from quizgen.desk.markers import Marker, Markers
from quizgen.desk.marks import Marks
from quizgen.handin.review_conflicts import AT_THE_DESK, Target
from quizgen.marking.entries import token


@dataclass(slots=True)
class Desk:
    marks: Marks
    markers: Markers
    files: Files
    address: str = ""
    """Where other markers reach it, if that is not this machine."""
    lock: Lock = field(default_factory=Lock)

    @classmethod
    def open(cls, root: Path, name: str, tell: Callable[[str], None], address: str = "") -> "Desk":
        marks = Marks(root)
        files = Files(root, bool(marks.standing.deliveries), tell)
        return cls(marks, Markers(name), files, address)


def desk() -> Desk:
    return cast(Desk, current_app.config["DESK"])


def marker() -> Marker:
    return cast(Marker, g.marker)


def typed(name: str) -> str:
    return request.form.get(name, "").replace("\r\n", "\n").strip()


def page(template: str, **values: Any) -> str:
    message, marker().message = marker().message, ""
    values |= {"desk": desk(), "marker": marker(), "message": message, "state": state_of_desk()}
    # A student's file may hold half a character.
    return render_template(f"desk/{template}", **values).encode(errors="replace").decode()


def state_of_desk() -> str:
    """Changes when an overview should be drawn again."""
    files = desk().files
    return token(len(desk().marks.ledger.record.entries), files.behind, files.fault, files.notices)


def go_to(address: str) -> Response:
    return redirect(address, 303)


def answer_address(
    student: str, label: str, pile: str | None = None, back: str | None = None
) -> str:
    """With `back`, a decision leads back to the student's script, and not on through the class."""
    return url_for("answers.show", label=label, who=token(student), pile=pile, back=back)


def last_word(target: Target) -> str:
    """Who last decided something, and when."""
    if not (entry := desk().marks.last.get(target)):
        return ""
    when = datetime.fromisoformat(entry.time).astimezone()
    return f"{entry.source.removesuffix(AT_THE_DESK)}, {when.day} {when:%b %H:%M}"
