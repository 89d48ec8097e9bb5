"""One file as a delivery for the record, with whatever is in doubt held."""

import re
from dataclasses import replace
from pathlib import Path

from quizgen.handin.doubts import better_fit, sheet_doubt
from quizgen.handin.placement import AmbiguousBuild, Placer
from quizgen.handin.quiz_attempts import read_attempts
from quizgen.handin.sheets import read_sheet
from quizgen.marking.entries import Delivery, Ruling, Work, token
from quizgen.marking.standing import Standing
from quizgen.model.errors import Place, QuizgenError, some
from quizgen.readers.bundles import Member
from quizgen.readers.moodle_responses import read_download
from quizgen.readers.tables import TableFile


def is_trial(path: Path, root: Path) -> bool:
    """Whether it is the pack's own file of model answers."""
    named = re.fullmatch(r"model-answers(\.new\d*)?\.csv", path.resolve().name)
    return bool(named) and path.resolve().parent == (root / "tutor").resolve()


def sheet_delivery(
    file: TableFile, where: str, placer: Placer, of_marks: bool = False
) -> tuple[Delivery, list[str]]:
    """The delivery, and notices. `where` is the way to the file from the root of the disk."""
    download = None if of_marks else read_download(file)
    if download:
        works, notices = read_attempts(download, placer)
    else:
        works, notices = read_sheet(file, placer, of_marks)
    trial = is_trial(Path(where), placer.keys.root)
    notices += (f"{w.place}: this row has no answers, and {w.held}" for w in works if _is_noise(w))
    kept = [work for work in works if not _is_noise(work)]
    if not any(work.paper for work in kept):
        _refuse(file.name, works)
    if not trial:
        kept = [w if w.held else replace(w, held=better_fit(w, placer)) for w in kept]
    if respelt := [f"{w.who} as {w.student}" for w in kept if _is_respelt(w)]:
        notices.append(f"Matched to the only student who fits: {some(respelt, 20)}.")
    delivery = Delivery(
        id=token(where, of_marks, [work.id for work in kept]),
        name=file.name,
        file=where,
        works=tuple(kept),
        held="" if trial else sheet_doubt(kept, placer),
        trial=trial,
    )
    return delivery, notices + _repeats(kept)


def file_delivery(member: Member, work: Work, placer: Placer) -> Delivery:
    """One student's own file."""
    if not work.held and (reason := better_fit(work, placer)):
        work = replace(work, held=reason)
    return Delivery(
        id=token(member.file, work.id), name=member.name, file=member.file, works=(work,)
    )


def _is_noise(work: Work) -> bool:
    """A row that holds nothing needs no ruling, whoever's it is."""
    return bool(work.held) and work.is_blank and not work.fault


def _is_respelt(work: Work) -> bool:
    return bool(work.paper) and not work.held and work.who not in ("", work.student)


def _refuse(name: str, works: list[Work]) -> None:
    if not works:
        raise QuizgenError("there is no student's work in this file.", Place(name))
    others = f" The other {len(works) - 1} rows cannot be marked either." * (len(works) > 1)
    raise QuizgenError(f"{works[0].place}: {works[0].held}{others}")


def _repeats(works: list[Work]) -> list[str]:
    """Names a student who answers a part twice in one file. Two tabs of one workbook do not."""
    seen: dict[str, Work] = {}
    notices = []
    for work in (each for each in works if not (each.held or each.papers)):
        earlier = seen.setdefault(work.student, work)
        if earlier is not work and earlier.given.keys() & work.given.keys():
            notices.append(
                f"{work.place}: student {work.student} is repeated, after {earlier.place}. "
                "Where both have an answer, the later one is marked."
            )
    return notices


def now_placed(standing: Standing, placer: Placer) -> list[Ruling]:
    """Work that could not be placed when it came but now can, as after a late student's build."""
    rulings = []
    for held in standing.held:
        work = held.works[0]
        if not (held.whole_file or work.paper or work.fault or work.page):
            try:
                work = placer.place(work)
            except AmbiguousBuild:
                continue
            if not (work.held or better_fit(work, placer)) and work.student in placer.owned:
                rulings.append(
                    Ruling(work=held.id, outcome="accept", student=work.student, paper=work.paper)
                )
    return rulings
