"""The papers of the last build that would come out the same, and so need not be drawn again.

The note of them is only a cache. If it is missing or has been edited, every paper is drawn.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence

from quizgen.packs.folder import Folder
from quizgen.packs.stages.papers import DOCUMENTS, EXPORTS, Made, Plan, Sitting
from quizgen.questions import built_in
from quizgen.storage.keys import Keys

NOTE = ".quizgen/drawn.json"


class Earlier:
    def __init__(self, folder: Folder, plan: Plan, keys: Keys, laid_out: set[str]) -> None:
        self._folder, self._plan, self._laid_out = folder, plan, laid_out
        folder.check_all()
        self._inputs = hashlib.sha256(ascii((plan.bank, plan.seed, plan.house)).encode())
        self._inputs.update(plan.sources.encode())
        # An export needs each paper afresh, and a plug-in can change without our knowing.
        is_ours = all(
            entry.own or set(entry.types) <= built_in().keys()
            for _, entry in plan.bank.numbered_entries()
        )
        is_usable = is_ours and keys.all and plan.formats.isdisjoint(EXPORTS)
        is_intact = is_usable and folder.recipe(NOTE) is not None
        note = folder.take(NOTE)
        self._noted = json.loads(note) if is_intact else {}
        self._kept = {each.code: each for each in keys.latest.papers} if is_intact else {}

    def recipe(self, name: str) -> str | None:
        """What a document was made from. A PDF whose layout is lost must be made again."""
        found = self._folder.recipe(name)
        if found and name.endswith(".pdf") and self._plan.bank.rubric.hand_in == "paper":
            return found if found.split()[0].partition("+")[0] in self._laid_out else None
        return found

    def made(self, sitting: Sitting) -> Made | None:
        """Their paper, if nothing that decides it has changed and its documents are all there."""
        code, answers, doubts = self._noted.get(self._digest(sitting), ("", {}, []))
        if code in self._kept and all(
            self._plan.is_current(self.recipe(name), sitting.edition(code), kind)
            for kind in self._plan.formats.intersection(DOCUMENTS)
            for name in sitting.files(kind)
        ):
            return Made(sitting, self._kept[code], answers, doubts)
        return None

    def merged(
        self, sittings: Sequence[Sitting], known: dict[str, Made], fresh: Iterable[Made]
    ) -> Iterator[Made]:
        """Every paper in order. After the last, it stages the note for the next build."""
        others, noted = iter(fresh), {}
        for sitting in sittings:
            made = known.get(sitting.name) or next(others)
            noted[self._digest(sitting)] = made.kept.code, made.model_answers, made.doubts
            yield made
        self._folder.write(NOTE, json.dumps(noted, separators=(",", ":")).encode())

    def _digest(self, sitting: Sitting) -> str:
        whole = self._inputs.copy()
        whole.update(ascii(sitting).encode())
        return whole.hexdigest()[:24]
