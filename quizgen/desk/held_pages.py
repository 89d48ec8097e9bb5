"""The screen on which a page is placed, or held work is settled."""

from flask import Blueprint, abort, url_for
from werkzeug import Response

from quizgen.desk.decisions import Step, ruling_on
from quizgen.desk.names import called
from quizgen.desk.visit import desk, go_to, last_word, marker, page, typed
from quizgen.handin.rulings import read_ruling
from quizgen.handin.scans.placings import exchange
from quizgen.marking.entries import Ruling, token
from quizgen.marking.ink import missing_pages
from quizgen.marking.standing import Held
from quizgen.model.errors import QuizgenError

pages = Blueprint("held", __name__)


def in_order() -> list[Held]:
    """Pages come first, since a script that lacks one cannot be marked."""
    return sorted(desk().marks.standing.held, key=lambda held: not held.works[0].page)


def _held(id: str) -> Held:
    standing = desk().marks.standing
    everything = (*standing.held, *(held for held, _ in standing.ruled))
    return next((each for each in everything if each.id == id), None) or abort(404)


def _first_free(held: list[Held]) -> str:
    taken = desk().markers.taken(marker())
    free = next((each for each in held if ("held", each.id) not in taken), None)
    return url_for("held.show", id=free.id) if free else ""


@pages.get("/held")
def first() -> Response:
    return go_to(_first_free(in_order()) or url_for("answers.first", part="any"))


@pages.get("/held/<id>")
def show(id: str) -> str:
    marks, held, order = desk().marks, _held(id), [each.id for each in in_order()]
    marker().look_at(("held", id))
    work, ruling = held.works[0], ruling_on(marks, id)
    at = order.index(id) if id in order else -1
    paper = marks.ledger.keys.paper(work.paper) if work.paper else None
    scripts, answers = marks.standing.scripts, url_for("answers.first", part="any")
    lacking = {who: missing_pages(scripts[who].pages) for who in marks.students if work.page}
    return page(
        "held.html",
        held=held,
        work=work,
        ruling=ruling,
        version=token(repr(ruling)),
        owner=paper.student.id if paper and paper.student else "",
        lacking={who: numbers for who, numbers in lacking.items() if numbers},
        everyone=dict.fromkeys([*marks.ledger.keys.class_list, *marks.students]),
        place=at + 1,
        size=len(order),
        previous=url_for("held.show", id=order[at - 1]) if at > 0 else "",
        following=url_for("held.show", id=order[at + 1]) if order[at + 1 :] else answers,
        last_word=last_word(id),
    )


def _chosen() -> str:
    marks = desk().marks
    if not typed("student"):
        raise QuizgenError("Choose the student whose work this is.")
    everyone = (*marks.ledger.keys.students, *marks.students)
    return next((s for s in everyone if called(marks, s) == typed("student")), typed("student"))


def _said(held: Held) -> Ruling:
    """The form's fields are put in the words that review.csv takes."""
    marks, button = desk().marks, typed("do")
    if button == "hold":
        return Ruling(work=held.id, outcome="undo")
    if button not in ("accept", "reject"):
        number = f"page {typed('page')}" * bool(typed("page"))
        button = " ".join(filter(None, [_chosen(), typed("paper"), number]))
    return read_ruling(button, held, marks.ledger.placer())


@pages.post("/held/<id>")
def rule(id: str) -> Response:
    marks, held, here = desk().marks, _held(id), url_for("held.show", id=id)
    if typed("version") != token(repr(before := ruling_on(marks, id))):
        marker().message = f"Not saved: this was settled while you were looking ({last_word(id)})."
        return go_to(here)
    ruling, order = _said(held), in_order()
    outcome = {"accept": "accepted", "reject": "rejected", "undo": "held again"}[ruling.outcome]
    whose = f" for {called(marks, ruling.student)}" if ruling.student else ""
    what = "the file" if held.whole_file else "the page" if held.works[0].page else "the work"
    steps = [Step(ruling, before)] * (ruling != before)
    marker().do(marks, steps, here, f"{what} is {outcome}{whose}")
    if ruling.outcome == "undo":
        return go_to(here)
    passed = {each.id for each in order[: order.index(held)]} if held in order else set()
    rest = [each for each in in_order() if each.id not in passed]
    return go_to(_first_free(rest) or url_for("answers.first", part="any"))


@pages.post("/students/<who>/exchange")
def exchanged(who: str) -> Response:
    marks = desk().marks
    one = marks.by_token.get(who) or abort(404)
    if (other := marks.ledger.placer().register.only(_chosen())) in ("", one):
        raise QuizgenError("Choose another student of this class.")
    steps = [
        Step(each, ruling_on(marks, each.work)) for each in exchange(marks.standing, one, other)
    ]
    words = f"{called(marks, one)} and {called(marks, other)} have exchanged their pages"
    marker().do(marks, steps, url_for("overview.script", who=who), words)
    return go_to(url_for("overview.script", who=token(other)))
