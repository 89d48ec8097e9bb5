"""The pages that look across the class: what is left, a part, a script, and the markers."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from quizgen.desk import piles
from quizgen.desk.held_pages import in_order
from quizgen.desk.visit import desk, go_to, marker, page, state_of_desk, typed
from quizgen.marking.ink import missing_pages
from quizgen.marking.summary import attending
from quizgen.model.question import label_order
from quizgen.packs.explain import history
from quizgen.writers.plain import plain

pages = Blueprint("overview", __name__)

PAGE_SIZE = 120


class Progress(NamedTuple):
    label: str
    prompt: str
    waiting: int
    by_hand: int
    accepted: int
    mean: Fraction | None
    out_of: Fraction


@pages.get("/")
def home() -> str:
    marks = desk().marks
    marker().look_at(None)
    results, by_label = marks.results(), defaultdict(list)
    for result in attending([*results.values()]):
        for question, own in result.by_question():
            for each in own:
                by_label[each.label].append((result.student, each, question.counts))
    progress = []
    for label in sorted(by_label, key=label_order):
        parts = [each for _, each, _ in by_label[label]]
        example = next(p for p in marks.marked(by_label[label][0][0]).parts if p.label == label)
        settled = [each.marks for _, each, counts in by_label[label] if counts and not each.waiting]
        read = piles.pile(marks, label, piles.ACCEPTED)
        progress.append(
            Progress(
                label,
                plain(example.part.prompt, marks.rubric.notation),
                sum(each.waiting for each in parts),
                len(piles.pile(marks, label, piles.BY_HAND)),
                len(read),
                sum(filter(None, settled), Fraction(0)) / len(settled) if settled else None,
                parts[0].out_of,
            )
        )
    unfinished = {each.student for each in results.values() if not each.is_finished}
    finished = len(results.keys() - unfinished - marks.standing.unsettled)
    scripts = marks.standing.scripts
    lacking = [who for who in results if who in unfinished and missing_pages(scripts[who].pages)]
    return page("home.html", progress=progress, held=in_order(), finished=finished, lacking=lacking)


@pages.get("/part/<label>")
def part(label: str) -> str:
    marks, name = desk().marks, request.args.get("pile", "all")
    marks.results()
    if name not in piles.PILES or not marks.answers(label):
        abort(404)
    found = {each: piles.pile(marks, label, each) for each in piles.PILES}
    start = max(request.args.get("from", 0, type=int), 0)
    return page(
        "part.html",
        label=label,
        labels=marks.labels(),
        pile=name,
        piles={each: (piles.PILES[each], len(own)) for each, own in found.items()},
        answers=found[name][start : start + PAGE_SIZE],
        earlier=max(start - PAGE_SIZE, 0) if start else None,
        later=start + PAGE_SIZE if start + PAGE_SIZE < len(found[name]) else None,
    )


@pages.get("/students")
def students() -> str:
    return page("students.html", results=desk().marks.results())


@pages.get("/students/<who>")
def script(who: str) -> str:
    marks = desk().marks
    student = marks.by_token.get(who) or abort(404)
    whole, by_part = history(marks.ledger, student)
    marked = marks.marked(student)
    return page(
        "script.html",
        marked=marked,
        student=student,
        history=whole,
        part_history=by_part,
        missing=missing_pages(marked.script.pages),
        who=who,
        everyone=dict.fromkeys([*marks.ledger.keys.class_list, *marks.students]),
        ruled=[each for each, ruling in marks.standing.ruled if ruling.student == student],
    )


@pages.route("/markers", methods=["GET", "POST"])
def markers() -> str | Response:
    everyone = desk().markers
    if marker() is not everyone.all[0]:
        abort(403, "Only the person who opened the desk can give out links.")
    if request.method == "GET":
        return page("markers.html", address=desk().address or request.host_url.rstrip("/"))
    if gone := next((each for each in everyone.all[1:] if each.name == typed("remove")), None):
        everyone.all.remove(gone)
        marker().message = f"The link for {gone.name} no longer works. Their decisions stand."
    else:
        everyone.add(typed("name"))
    return go_to(url_for("overview.markers"))


@pages.post("/undo")
def undo() -> Response:
    return go_to(marker().undo(desk().marks))


@pages.get("/state")
def state() -> str:
    """An open page asks for this now and then, which also keeps its claim on an answer."""
    marker().look_at(marker().looking_at)
    return state_of_desk()
