"""Finds the student behind the name and the number by which an LMS knows them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping

from quizgen.handin.placement import Placer
from quizgen.readers.moodle_worksheet import Worksheet
from quizgen.readers.uploads import Upload


def _words(name: str) -> list[str]:
    """Without accents or signs, which an LMS drops from the name of a file."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.sub(r"[^\w\s,]|_", "", plain.casefold()).replace(",", " ").split()


class Uploaders:
    """`participants` ties Moodle's numbers to students, as far as a worksheet has shown."""

    def __init__(self, placer: Placer, participants: Mapping[str, str]) -> None:
        self._placer, self._participants = placer, participants
        self._canvas: dict[str, str] = {}
        self._named: dict[str, set[str]] = defaultdict(set)
        for student, paper in placer.keys.students.items():
            if number := paper.identity.get("ID"):
                self._canvas[number] = student
            words = _words(paper.student.name if paper.student else "")
            for start in range(len(words)):  # the last name may come first
                self._named["".join(words[start:] + words[:start])].add(student)
        self._numbered = {"Canvas": {*self._canvas.values()}, "Moodle": {*participants.values()}}

    def candidates(self, upload: Upload) -> set[str]:
        """Several if students share a name, and none if the class list does not have it."""
        numbers = self._canvas if upload.system == "Canvas" else self._participants
        if upload.number in numbers:
            return {numbers[upload.number]}
        # A student whose number is known, and is another, is not this one.
        return self._named.get("".join(_words(upload.name)), set()) - self._numbered[upload.system]

    def resembles(self, upload: Upload, student: str) -> bool:
        """Whether the LMS's name could be theirs. So it could, if we know no name for them."""
        paper = self._placer.keys.students.get(student)
        if not (paper and paper.student):
            return True
        if upload.system == "Canvas" and paper.identity.get("ID"):
            return paper.identity["ID"] == upload.number
        spelt, words = "".join(_words(upload.name)), _words(paper.student.name)
        return not words or any(word in spelt for word in words if len(word) > 1)

    def label(self, upload: Upload) -> str:
        """What to call someone who is on no class list. Two people may share a name."""
        if upload.system == "Moodle" and upload.number in self._participants:
            return self._participants[upload.number]
        return f"{upload.name} ({upload.number})"


def students_in(worksheet: Worksheet, placer: Placer) -> dict[str, str]:
    """Each student by their participant number, where that is certain."""
    uploaders, found = Uploaders(placer, {}), {}
    names = Counter(each.name for each in worksheet.participants)
    for each in worksheet.participants:
        address = next((cell for cell in each.details if "@" in cell), "")
        upload = Upload("Moodle", each.name, each.number)
        if not placer.has_class_list:
            known = (
                placer.register.only(text) for text in (*each.details, uploaders.label(upload))
            )
            found[each.number] = next(filter(None, known), address or uploaders.label(upload))
            continue
        fits = {placer.register.only(cell) for cell in each.details if cell} - {""}
        if not fits and names[each.name] == 1:
            # A name is enough only if the class list has no address to say otherwise.
            listed = placer.keys.students
            fits = uploaders.candidates(upload)
            fits -= {who for who in fits if address and listed[who].identity.get("Email address")}
        if len(fits) == 1:
            found[each.number] = fits.pop()
    rows = Counter(found.values())
    return {number: student for number, student in found.items() if rows[student] == 1}
