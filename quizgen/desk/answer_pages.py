"""The screen on which one answer is marked."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from quizgen.desk import piles
from quizgen.desk.decisions import Answer, Draft, points_of
from quizgen.desk.names import called
from quizgen.desk.visit import answer_address, desk, go_to, last_word, marker, page, typed
from quizgen.marking.entries import token
from quizgen.marking.results import MarkedPart, MarkedScript
from quizgen.model.errors import QuizgenError, counted
from quizgen.writers.spreadsheets import number_text

pages = Blueprint("answers", __name__)


def _answer(label: str, who: str) -> Answer:
    marks = desk().marks
    try:
        return Answer(marks, marks.by_token[who], label)
    except KeyError:
        abort(404)


def _pile() -> str | None:
    """None for the usual one."""
    name = request.args.get("pile")
    return name if name in piles.PILES and name != piles.BY_HAND else None


def _back() -> str | None:
    return "script" if "back" in request.args else None


def _not_dealt() -> set[tuple[str, str]]:
    return {*desk().markers.taken(marker()), *marker().skipped}


def _go_on(student: str, label: str) -> Response:
    found = piles.next_waiting(desk().marks, label, student, _not_dealt())
    if found and found[1] != label:
        marker().message += f" On to {found[1]}."
    return go_to(answer_address(*found) if found else url_for("overview.home"))


def _draft(answer: Answer) -> Draft:
    ink, button = answer.marked.ink, typed("do")
    reading: str | None = None
    if ink and not answer.marked.part.answer.by_hand:
        # Where the machine has no guess, an empty field says nothing.
        reading = typed("reading") or (None if ink.reading is ink.confirmed is None else "")
    mark = {"full": number_text(answer.marked.part.marks), "none": "0"}.get(button, typed("mark"))
    if button == "blank":
        return Draft(reading="", comment=typed("comment"))
    if button == "full" and ink and answer.marked.unverified and reading == ink.reading:
        _, as_read, _ = answer.after(Draft(reading=reading))
        if as_read.marks < as_read.out_of:  # it may be misread, so nothing must follow from it
            reading = None
    ticks = request.form.getlist("tick")
    return Draft(reading=reading, mark=mark, comment=typed("comment"), ticks=ticks)


def _as_it_stands(answer: Answer) -> Draft:
    ink, decision = answer.marked.ink, answer.decision
    reading = None
    if ink and not answer.marked.part.answer.by_hand:
        reading = ink.reading if ink.confirmed is None else ink.confirmed
    mark = "" if decision.mark is None else number_text(decision.mark)
    return Draft(reading=reading, mark=mark, comment=decision.comment, ticks=decision.ticks)


def _outcome(answer: Answer, whole: MarkedScript, marked: MarkedPart) -> dict[str, Any]:
    """The part as it would be marked, and the later parts that would change with it."""
    changed = [
        after
        for before, after in zip(answer.whole.parts, whole.parts, strict=True)
        if after.label != answer.label
        and (before.marks, before.waiting) != (after.marks, after.waiting)
    ]
    return {"outcome": marked, "knock_on": changed}


@pages.get("/next")
def first() -> Response:
    marks, taken = desk().marks, desk().markers.taken(marker())
    marker().skipped.clear()
    if not (label := request.args.get("part", "")) and marks.standing.held:
        return go_to(url_for("held.first"))
    label = label if marks.answers(label) else ""
    found = piles.next_waiting(marks, label, "", taken) or piles.next_waiting(marks, label)
    return go_to(answer_address(*found) if found else url_for("overview.home"))


@pages.get("/part/<label>/<who>")
def show(label: str, who: str) -> str:
    answer, marks, name = _answer(label, who), desk().marks, _pile()
    student, draft = answer.student, _as_it_stands(answer)
    marker().look_at((student, label))
    members = piles.pile(marks, label, name or piles.BY_HAND)
    before, after = piles.neighbours(marks, label, members, student)
    whole, marked = answer.whole, answer.marked
    if marked.unverified and draft.reading is not None:
        whole, marked, _ = answer.after(draft)
    coming = piles.next_waiting(marks, label, student, {*_not_dealt(), (student, label)})
    following = answer_address(after[0], label, name) if after else ""
    if answer.marked.waiting and not name:
        following = url_for("answers.skip", label=label, who=who)
    question, last = answer.question.question, marks.last.get((student, label))
    if answer.script.papers:  # each part of an online quiz has its own numbers
        paper = marks.ledger.keys.paper(answer.decision.subject.paper).load()
        question = paper.questions[answer.whole.questions.index(answer.question)]
    return page(
        "answer.html",
        answer=answer,
        question=question,
        position=answer.question.parts.index(answer.marked),
        draft=draft,
        points=points_of(answer.marked.part),
        choices=_choices(answer.marked),
        uses=_uses(answer),
        like=[token(each) for each in piles.like_answers(marks, student, answer.marked)],
        together=not _back() and (not last or last.source == marker().source),
        pile=name,
        place=len(before) + 1,
        size=len(before) + len(after) + 1,
        waiting=sum(marks.waits(*each) for each in members),
        previous=answer_address(before[-1], label, name) if before else "",
        following=following,
        back=_back(),
        coming=(after[0], label) if name and after else coming,
        shared_with=desk().markers.taken(marker()).get((student, label)),
        last_word=last_word((student, label)),
        **_outcome(answer, whole, marked),
    )


@pages.get("/part/<label>/<who>/skip")
def skip(label: str, who: str) -> Response:
    student = _answer(label, who).student
    marker().skipped.add((student, label))
    marker().message = f"Left for later: {label} of {called(desk().marks, student)}."
    return _go_on(student, label)


@pages.get("/part/<label>/<who>/ready")
def get_ready(label: str, who: str) -> tuple[str, int]:
    """Marks the next script while the marker looks at this one."""
    _answer(label, who)
    return "", 204


def _choices(marked: MarkedPart) -> Sequence[str]:
    """The options, where the student was to tick one."""
    [first, *others] = marked.part.answer.boxes()
    if others or first.several or len(first.options) > 9:
        return ()
    return [each.name for each in first.options]


def _uses(answer: Answer) -> dict[str, int]:
    """How many students have each entry of the list."""
    uses = dict.fromkeys((each.id for each in answer.list), 0)
    for script in answer.marks.standing.scripts.values():
        if said := script.judgements.get(answer.label):
            for each in said.ticked:
                uses[each.id] = uses.get(each.id, 0) + 1
    return uses


@pages.post("/part/<label>/<who>/preview")
def preview(label: str, who: str) -> str:
    answer = _answer(label, who)
    whole, marked, _ = answer.after(_draft(answer))
    return render_template("desk/outcome.html", **_outcome(answer, whole, marked))


@pages.post("/part/<label>/<who>")
def decide(label: str, who: str) -> Response:
    answer, marks, name = _answer(label, who), desk().marks, _pile()
    student, draft = answer.student, _draft(answer)
    here = answer_address(student, label, name, _back())
    if typed("version") != answer.version:
        by = last_word((student, label))
        marker().message = (
            f"Not saved: this answer changed while you were looking{f' ({by})' * bool(by)}. "
            "Here it is now. Decide again if you disagree."
        )
        return go_to(here)
    # Only those who were counted on the screen, and who are still alike.
    shown = set(typed("like").split())
    alike = piles.like_answers(marks, student, answer.marked) if shown else []
    like = [each for each in alike if token(each) in shown]
    steps, mark = answer.steps(draft, like)
    words = f"{label} of {called(marks, student)}"
    words += f" and {counted(len(like), 'like answer')}" * bool(like)
    if mark is not None:
        words += f", {number_text(mark)} out of {number_text(answer.marked.out_of)}"
    marker().do(marks, steps, here, words)
    if mark is None:
        marker().message = "The reading is saved, but this answer still needs your decision."
        return go_to(here)
    if _back():
        return go_to(url_for("overview.script", who=who))
    if name:
        _, after = piles.neighbours(marks, label, piles.pile(marks, label, name), student)
        rest = (answer_address(each, label, name) for each in after if each not in like)
        return go_to(next(rest, url_for("overview.part", label=label, pile=name)))
    return _go_on(student, label)


@pages.post("/part/<label>/<who>/list")
def edit_list(label: str, who: str) -> Response:
    answer = _answer(label, who)
    step = answer.listed(typed("id"), typed("worth"), typed("text"), typed("do") == "remove")
    here = answer_address(answer.student, label, _pile(), _back())
    if typed("id") and typed("version") != token(repr(step.undo)):
        raise QuizgenError("Somebody has just changed that entry. Reload the page to see it.")
    uses = _uses(answer).get(typed("id"), 0)
    words = f"the list for {label}" + f", with {counted(uses, 'answer')} marked again" * bool(uses)
    marker().do(desk().marks, [step], here, words)
    return go_to(here)
