"""Finds a student by any of their ids, however a person or a spreadsheet has spelt it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping

from quizgen.storage.keys import KeptPaper

_IDENTIFYING = ("ID number", "Username", "Email address", "SIS User ID", "SIS Login ID")


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).lstrip("'#")


def _unpadded(text: str) -> str:
    """An id as a spreadsheet leaves it, if it takes it for a number."""
    number = re.fullmatch(r"(\d+)(?:[.,]0+)?", text)
    return (number[1].lstrip("0") or "0") if number else text


class Register:
    """The students that the keys and the earlier work know. `marked` gives any alias, by id."""

    def __init__(self, papers: Iterable[KeptPaper], marked: Mapping[str, str]) -> None:
        self._ids = set(marked)
        aliases = [(alias, student) for student, alias in marked.items() if alias]
        for paper in papers:
            if student := paper.student:
                self._ids.add(student.id)
                others = (student.name, *paper.aliases, *map(paper.identity.get, _IDENTIFYING))
                aliases += [(each, student.id) for each in set(others) if each]
        self._closest_first: list[dict[str, set[str]]] = []
        for pairs in ([(each, each) for each in self._ids], aliases):
            exact, loose = defaultdict(set), defaultdict(set)
            for text, student_id in pairs:
                exact[spelling := folded(text)].add(student_id)
                loose[_unpadded(spelling) if spelling[:1].isdigit() else spelling].add(student_id)
            self._closest_first += [exact, loose]

    def fits(self, typed: str) -> list[str]:
        """The ids that the text could stand for, under the closest kind of match that has any."""
        if typed in self._ids:
            return [typed]
        spelling = folded(typed)
        pairs = zip(self._closest_first, (spelling, _unpadded(spelling)) * 2, strict=True)
        return sorted(next((index[text] for index, text in pairs if text in index), ()))

    def only(self, typed: str) -> str:
        """The id of the one student who fits, or nothing."""
        fits = self.fits(typed) if typed else []
        return fits[0] if len(fits) == 1 else ""
