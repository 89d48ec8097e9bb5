"""Says whose each row of a sheet is, and which paper they sat. It never guesses."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from quizgen.marking.key import Key, KeyPaper
from quizgen.marking.results import Script
from quizgen.model.errors import QuizgenError
from quizgen.readers.answer_sheets import SheetRow

_NO_STUDENT = ("total", "totals", "mean", "average", "points possible", "out of", "marks")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")
_IDENTIFYING = ("ID number", "Username", "Email address", "SIS User ID", "SIS Login ID")


class Unplaced(Exception):
    """A row that cannot be marked. The rest of the class can."""


def some(items: Sequence[str], most: int = 8) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _unpadded(text: str) -> str:
    """An id as a spreadsheet leaves it, if it takes it for a number."""
    return re.sub(r"^0*(\d+?)(?:[.,]0+)?$", r"\1", _folded(text))


def _code(text: str) -> str:
    return re.sub(r"[\W_]", "", _folded(text))


class Register:
    """The students that the keys and the earlier sheets know, under all their spellings."""

    def __init__(self, papers: Iterable[KeyPaper], marked: Iterable[str]) -> None:
        self._ids = set(marked)
        self.aliases: dict[str, set[str]] = defaultdict(set)
        for paper in papers:
            if paper.student:
                self._ids.add(paper.student.id)
                for alias in (paper.student.name, *map(paper.identity.get, _IDENTIFYING)):
                    if alias:
                        self.aliases[_folded(alias)].add(paper.student.id)
        self._folded: dict[str, set[str]] = defaultdict(set)
        self._unpadded: dict[str, set[str]] = defaultdict(set)
        for each in self._ids:
            self._folded[_folded(each)].add(each)
            self._unpadded[_unpadded(each)].add(each)

    def spellings(self) -> set[str]:
        return {*self._folded, *self.aliases}

    def fits(self, typed: str) -> list[str]:
        """The ids that the text could stand for, under the closest kind of match that has any."""
        if typed in self._ids:
            return [typed]
        folded = _folded(typed)
        found = self._folded.get(folded) or self._unpadded.get(_unpadded(typed))
        return sorted(found or self.aliases.get(folded) or ())


class Papers:
    """Every kept paper. Several keys may hold the same one, as after a student is added."""

    def __init__(self, keys: Sequence[Key], marked: Iterable[str]) -> None:
        papers = [paper for key in keys for paper in key.papers]
        self.register = Register(papers, marked)
        self._coded: dict[str, list[KeyPaper]] = defaultdict(list)
        self._named: dict[str, list[KeyPaper]] = defaultdict(list)
        self._owned: dict[str, list[KeyPaper]] = defaultdict(list)
        for paper in papers:
            # Identical papers share a code, and one from each key stands for them all.
            same = self._coded[_code(paper.code)]
            if not same or same[-1].key is not paper.key:
                same.append(paper)
            if paper.student:
                self._owned[paper.student.id].append(paper)
            else:
                self._named[_code(paper.name)].append(paper)
        self._distinct = [paper for same in self._coded.values() for paper in same]
        self._unowned = [paper for paper in self._distinct if not paper.student]
        self._hints_left = 20  # each takes a search of all the codes

    def scripts(self, rows: Sequence[SheetRow]) -> tuple[dict[str, Script], list[str], list[str]]:
        """The scripts by student, notices, and a message for each row that cannot be marked."""
        scripts: dict[str, Script] = {}
        origins: dict[str, SheetRow] = {}
        notices, unmarked, respelt = [], [], []
        present = {row.student for row in rows}
        for row in rows:
            try:
                script, notice = self._script(row, present)
            except Unplaced as error:
                unmarked.append(f"{row.place}: {error}")
                continue
            if notice:
                notices.append(f"{row.place}: {notice}")
            if row.student and row.student != script.student:
                respelt.append(f"{row.student} as {script.student}")
            if earlier := origins.get(script.student):
                keep_earlier = not any(row.answers.values())
                notices.append(
                    f"{row.place}: student {script.student} is repeated, after line "
                    f"{earlier.place.line}. The {'earlier' if keep_earlier else 'later'} row is "
                    "marked. To have the other marked, remove this one and mark again."
                    if keep_earlier or row.answers != earlier.answers
                    else f"{row.place}: student {script.student} is repeated, with the answers of "
                    f"line {earlier.place.line}."
                )
                if keep_earlier:
                    continue
            scripts[script.student], origins[script.student] = script, row
        if respelt:
            notices.append(f"Matched to the only student who fits: {some(respelt, 20)}.")
        return scripts, notices, unmarked

    def _script(self, row: SheetRow, present: set[str]) -> tuple[Script, str]:
        if row.overflows:
            raise Unplaced(
                f"the row of {row.student!r} has more cells than there are headings. Put quotation "
                "marks around any answer that holds a comma or semicolon."
            )
        fits = self.register.fits(row.student) if row.student else []
        if not fits and _ROUNDED.fullmatch(row.student):  # several ids may have become this one
            raise Unplaced(
                f"a spreadsheet has rounded the id to {row.student}. Format the column as text and "
                "enter the ids again, or remove it and let the 'paper' column decide."
            )
        if fits != [row.student] and fits and fits[0] not in self._owned:
            fits = [each for each in fits if each not in present]  # 7 and 007 are two people
        if not fits and _folded(row.student) in _NO_STUDENT:
            raise Unplaced(f"the row {row.student!r} is no student's. Remove it from the sheet.")
        paper = self._paper(row, fits)
        owner = paper.student.id if paper.student else None
        if len(fits) > 1 and owner not in fits:
            raise Unplaced(f"{row.student!r} could be {some(fits)}. Type the id in full.")
        student = owner if owner in fits else fits[0] if fits else row.student or owner
        if not student and len(self._coded) == 1 and len(present) > 1:
            raise Unplaced("the row does not say whose answers these are. Fill in the student.")
        student = student or paper.name
        own = self._owned.get(student)
        name = own[0].student.name if own and own[0].student else row.name
        notice = ""
        if owner and owner != student:
            unknown = "" if own else " is unknown in the class list, and"
            notice = (
                f"student {student}{unknown} gives the code {paper.code}, of the paper set for "
                f"{owner}. That paper is marked, under {student}. Check the id and the code."
            )
        return Script(student, name, paper, row.answers), notice

    def _paper(self, row: SheetRow, fits: list[str]) -> KeyPaper:
        own = [paper for each in fits for paper in self._owned.get(each, ())]
        if row.code:
            found = self._coded.get(_code(row.code)) or self._named.get(_code(row.code))
            if not found:
                raise Unplaced(self._unknown_code(row, own))
            return _only([paper for paper in own if paper.code == found[0].code] or found, row)
        if len(fits) > 1:
            raise Unplaced(f"{row.student!r} could be {some(fits)}. Type the id in full.")
        if found := own or self._named.get(_code(row.student)):
            return _only(found, row)
        if not self._unowned:
            raise Unplaced(
                f"unknown student {row.student!r}: the class list has no such id. "
                "Correct it, or give the paper's code in a 'paper' column."
            )
        if row.code is not None and len(self._coded) > 1:
            raise Unplaced(
                f"the row of {row.student!r} has no paper code. Copy it from their paper."
            )
        return _only(self._distinct if len(self._coded) > 1 else self._unowned, row)

    def _unknown_code(self, row: SheetRow, own: list[KeyPaper]) -> str:
        near = [paper.code for paper in own]
        if not near and self._hints_left:
            self._hints_left -= 1
            spelt = get_close_matches(_code(row.code or "")[:20], self._coded, n=1, cutoff=0.75)
            near = [self._coded[code][0].code for code in spelt]
        guess = f" Did you mean {' or '.join(dict.fromkeys(near))}?" if near else ""
        return (
            f"unknown paper code {row.code!r} for {row.student!r}.{guess} "
            "Check it against their paper."
        )


def _only(papers: Sequence[KeyPaper], row: SheetRow) -> KeyPaper:
    """The one paper that all of these are. If they differ, nobody is marked."""
    first = papers[0]
    if any(paper.code != first.code for paper in papers):
        codes = list(dict.fromkeys(paper.code for paper in papers))
        remedy = "Put the code printed on each student's paper in a 'paper' column"
    elif any(_marking(paper) != _marking(first) for paper in papers if paper.key is not first.key):
        codes, remedy = [], ""
    else:
        return first
    files = list(dict.fromkeys(Path(paper.key.file).name for paper in papers))
    if files[1:]:
        by_key = f"name the build with --key and one of {some(files)}"
        remedy = f"{remedy}, or {by_key}" if remedy else by_key.capitalize()
    cause = (
        f"{row.student!r} could have sat any of the papers {some(codes)}"
        if codes
        else f"kept builds mark the paper {first.code} in different ways"
    )
    raise QuizgenError(f"{cause}. {remedy}.", row.place)


def _marking(paper: KeyPaper) -> object:
    parts = [(part.label, part.marks, part.answer) for part in paper.parts()]
    return paper.key.tolerance, paper.key.follow_through, parts
