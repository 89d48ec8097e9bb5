"""What a person may say of a page that is held, or of what is written in a box."""

import re

from quizgen.handin.placement import Placer
from quizgen.handin.scans.pages import unread_page
from quizgen.marking.entries import Page, Ruling, Transcript
from quizgen.marking.results import Script
from quizgen.marking.standing import Held, Standing
from quizgen.model.errors import Place, QuizgenError
from quizgen.storage.keys import KeptPaper
from quizgen.storage.layouts import layouts_of

_NUMBERED = re.compile(r"(.*?)[\s,;]+p(?:age|\.)?\s*(\d{1,3})", re.IGNORECASE)
_INSTEAD = re.compile(r"[\s,]+instead\b", re.IGNORECASE)


def page_choices(page: Page) -> str:
    if page.number:
        return "the id of the student who wrote it, or reject"
    return (
        "a student's id to attach it to their script, the id and then 'page 3' if it is that page "
        "of their paper, or reject"
    )


def read_placing(text: str, held: Held, placer: Placer, place: Place | None = None) -> Ruling:
    """From `ID`, `ID page 3`, `ID CODE page 3` or `ID instead`. One ruling places a whole spare."""
    work = held.works[0]
    assert work.page
    text, instead = _INSTEAD.subn("", text)
    numbered = None if work.page.number else _NUMBERED.fullmatch(text)
    who, number = (numbered[1], int(numbered[2])) if numbered else (text, 0)
    first, _, last = who.rpartition(" ")
    coded = placer.coded(last) if first else None
    who = first if coded else work.student if who.casefold() == "accept" else who
    student = placer.register.only(who) or ("" if placer.has_class_list else who)
    script = placer.scripts.get(student)
    sat = placer.coded(script.paper) if script and any(script.answers.values()) else None
    own = sat or placer.paper_of(student)
    paper = placer.coded(work.paper) if work.page.number else coded or own
    is_rival = sat and paper and sat.marking != paper.marking and (number or work.page.number)
    if not student:
        problem = f"Type {page_choices(work.page)}"
    elif is_rival and student != work.student and not instead:
        problem = (
            f"{student} already has a script, on another paper. If this one should count in its "
            f"place, type '{student} instead'"
        )
    elif number and not paper:
        problem = f"Give the paper's code too, as in '{student} CODE page {number}'"
    elif not (numbered and paper):
        code = paper.code if paper else ""
        return Ruling(work=held.id, outcome="accept", student=student, paper=code)
    elif page := _as_page(work.page, paper, number, placer):
        return Ruling(work=held.id, outcome="accept", student=student, paper=paper.code, page=page)
    else:
        problem = f"Paper {paper.code} has no page {number}"
    message = f"{text[:40]!r} does not place {held.place}. {problem}. Nothing has been changed."
    raise QuizgenError(message, place)


def _as_page(page: Page, paper: KeptPaper, number: int, placer: Placer) -> Page | None:
    layouts = layouts_of(placer.keys.root, paper.code)
    if not (layouts and 1 <= number <= len(layouts[-1].pages)):
        return None
    doubt = "This page was placed by hand, so it has not been read."
    return unread_page(page, layouts[-1], number, doubt)


def placing_text(ruling: Ruling) -> str:
    """What `read_placing` reads as this ruling."""
    if ruling.page:
        return f"{ruling.student} {ruling.paper} page {ruling.page.number}"
    return ruling.student


def transcript(script: Script, label: str, text: str | None) -> Transcript:
    """That a person has read `text` there: "" for no answer, or None to take that back."""
    boxes = script.inks[label].boxes
    return Transcript(script.student, label, script.paper, boxes[0].page.id if boxes else "", text)


def exchange(standing: Standing, one: str, other: str) -> list[Ruling]:
    """Gives each of two students the other's scanned pages, as when they sat in the wrong seats."""
    rulings = {}
    for old, new in ((one, other), (other, one)):
        for work in (each.work for each in standing.counted.get(old, ()) if each.work.page):
            by_hand = work.page if work.page and work.page.number and not work.code else None
            rulings[work.id] = Ruling(
                work=work.id, outcome="accept", student=new, paper=work.paper, page=by_hand
            )
    return [*rulings.values()]
