"""What each student is to be sent: their own paper, or their own feedback once it is settled."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from quizgen.marking.summary import Result
from quizgen.model.errors import Place, QuizgenError
from quizgen.packs.folder import Folder
from quizgen.packs.ledger import Ledger
from quizgen.packs.results import Results, feedback_files


@dataclass(frozen=True, slots=True)
class Parcel:
    student: str
    files: dict[str, Path]
    """By the name that the student will see."""
    digest: str
    """Changes only when what the files say does, and not when they are merely made again."""
    result: Result | None = None


@dataclass(slots=True)
class Parcels:
    ready: dict[str, Parcel] = field(default_factory=dict)
    withheld: dict[str, str] = field(default_factory=dict)
    """Why a student gets nothing, as a clause."""
    notices: list[str] = field(default_factory=list)

    def add(
        self,
        folder: Folder,
        student: str,
        what: str,
        names: list[str],
        result: Result | None = None,
        working: bool = True,
    ) -> None:
        if edited := [name for name in names if folder.versions(name)[1:]]:
            reason = f"you edited {edited[0]}, and a newer version lies beside it; delete one"
            self.withheld[student] = reason
            return
        paths = [folder.root / name for name in names]
        files = {f"{what}-{path.name}": path for path in paths}
        # A paper's recipe starts with its code. A file with no recipe was edited by the tutor.
        recipe = folder.recipe(names[0])
        facts = what_feedback_says(result, working) if result else (recipe or "").partition(" ")[0]
        content = facts.encode(errors="replace") if recipe else paths[0].read_bytes()
        self.ready[student] = Parcel(
            student, files, hashlib.sha256(content).hexdigest()[:16], result
        )


def what_feedback_says(result: Result, working: bool) -> str:
    """The facts whose change is worth another email, as JSON.

    The record keeps a hash of this text, so any change to its form would email every student again.
    It is `[paper, working, [[part, status, marks, out of, comment], ...]]`, with marks as `"3/2"`.
    """
    parts = [
        [part.label, part.status, str(part.marks), str(part.out_of), part.comment or ""]
        for part in result.parts
    ]
    return json.dumps([result.paper, working, parts])


def papers(folder: Folder, ledger: Ledger) -> Parcels:
    if not ledger.keys.class_list:
        raise QuizgenError(
            "these papers are set for nobody in particular, so there is no one to send them to. "
            "Build the pack with --roster, or put the paper on the course's page.",
            Place(str(folder.root)),
        )
    parcels = Parcels()
    for student, paper in ledger.keys.class_list.items():
        names = [f"handout/{paper.name}.{kind}" for kind in ("pdf", "html")]
        if names := [name for name in names if (folder.root / name).is_file()]:
            parcels.add(folder, student, "paper", names)
        else:
            parcels.withheld[student] = "they have no PDF or web page in handout; build again"
    return parcels


def feedback(folder: Folder, ledger: Ledger) -> Parcels:
    """Marks again first, so that nothing typed in review.csv is left out of what is sent."""
    if not ledger.standing.deliveries or ledger.standing.trial:
        message = "no student's work has been marked here yet, so there is no feedback to send."
        raise QuizgenError(message, Place(str(folder.root)))
    results = Results(folder, ledger)
    parcels = Parcels(notices=results.read_review())
    marked, notices = results.publish()
    parcels.notices += notices
    standing, pages = ledger.standing, feedback_files(ledger)
    parcels.withheld = dict.fromkeys(standing.absent, "they have handed nothing in")
    parcels.withheld |= dict.fromkeys(sorted(standing.unsettled), "work that may be theirs is held")
    published = Folder(folder.root, "mark", folder.work)
    for student, result in marked.items():
        if result.waiting:
            parcels.withheld[student] = "an answer waits for your decision"
        elif result.untyped:
            parcels.withheld[student] = "some of their answers have yet to be typed in or marked"
        elif not (student in parcels.withheld or result.is_empty):
            parcels.add(published, student, "feedback", [pages[student]], result, standing.working)
    return parcels
