"""What a new build owes to those before it in the same folder."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from quizgen.model.bank import Bank
from quizgen.model.errors import Place, QuizgenError, some
from quizgen.packs.stages.papers import Sitting
from quizgen.storage.keys import KeptPaper, Keys

if TYPE_CHECKING:
    from quizgen.packs.ledger import Ledger


class History:
    """Stops a build that would put another bank here, or disturb papers that are in use."""

    def __init__(self, keys: Keys, bank: Bank, sittings: Sequence[Sitting]) -> None:
        self._root, self._keys, self._bank, self._sittings = keys.root, keys, bank, sittings
        self._key = keys.latest if keys.all else None
        papers = [each for each in self._key.papers if not each.online] if self._key else []
        self._before = {each.student.id if each.student else each.name: each for each in papers}
        self._redrawn: list[str] = []
        self._reworded = 0
        wanted = {each.id for each in sittings}
        self._removed = [each for each in self._before if each not in wanted]
        if self._key and self._key.bank not in (None, bank.id):
            raise self._another_bank(str(self._key.bank))
        if any(each.student for each in papers) and not sittings[0].student:
            raise self._error(
                f"this pack has papers for the {len(papers):,} students on a class list, which a "
                "build without the list would remove. Name the list with --roster, or build "
                "somewhere else with --out."
            )
        if self._removed and self._is_in_use:
            raise self._error(
                f"work here has been sent or marked, and this build would remove the papers of "
                f"{some(self._removed)}. Keep them in the build. For a resit or another class, "
                "give the bank a new `id:`, and build somewhere else with --out."
            )

    @cached_property
    def _ledger(self) -> "Ledger":
        from quizgen.packs.ledger import Ledger

        return Ledger(self._root, self._keys)

    @cached_property
    def _is_in_use(self) -> bool:
        return self._ledger.is_in_use

    def _error(self, message: str) -> QuizgenError:
        return QuizgenError(f"{message} Nothing has been changed.", Place(str(self._root)))

    def _another_bank(self, old: str) -> QuizgenError:
        quoted = json.dumps(old, ensure_ascii=False)
        return self._error(
            f"this pack belongs to the bank whose id is {quoted}, and a bank with another id gets "
            "other numbers. If you have only changed the bank's title or file name, keep the "
            f"numbers by adding the line `id: {quoted}` to it. If this is a different sheet, build "
            "it somewhere else with --out."
        )

    def shared_out(self, versions: Sequence[str]) -> list[Sitting]:
        """Students keep the version that they had, and each newcomer gets the least used."""
        had = {who: paper.variant for who, paper in self._before.items()}
        # With another number of versions, they are dealt afresh so that the shares are even.
        used = set(had.values())
        same = used == set(versions) or (used <= set(versions) and len(used) == len(had))
        kept = had if same else {}
        counts = Counter(kept[each.id] for each in self._sittings if each.id in kept)
        dealt = []
        for sitting in self._sittings:
            if not (version := kept.get(sitting.id)):
                version = min(versions, key=counts.__getitem__)
                counts[version] += 1
            dealt.append(replace(sitting, variant=version))
        return dealt

    def check(self, sitting: Sitting, paper: KeptPaper) -> None:
        """Hears of each new paper, before anything is published."""
        before = self._before.get(sitting.id)
        if not (before and self._key) or before.code == paper.code:
            return
        if before.numbers == paper.numbers:
            if self._changes_marks(before, paper) and self._is_in_use:
                raise self._error(
                    "work here has been sent or marked, and this build would change the marks or "
                    f"the rules of marking on the paper of {sitting.id}. The copies that are out "
                    "would keep the old ones. Build with the bank as it was. To drop a part or to "
                    "give its marks to everyone, use `quizgen amend`."
                )
            self._check_amendments(before, paper)
            self._reworded += 1
            return
        # A key of version 1 has no id, but by default the id followed from the title.
        name, title = self._bank.name, self._bank.rubric.title
        retitled = self._key.title != title and self._bank.id == f"{name}/{title}"
        if self._key.bank is None and retitled:
            raise self._another_bank(f"{name}/{self._key.title}")
        if self._is_in_use:
            upgraded = (
                " This pack was built by an earlier quizgen, which drew some questions differently."
                " If you have changed nothing, build a late student's paper in a folder of its own."
            )
            raise self._error(
                "work here has been sent or marked, and this build would change the numbers or "
                f"the answers on the paper of {sitting.id}. Build with the bank and the seed as "
                "they were, or somewhere else with --out. To put a wrong answer right, use "
                f"`quizgen amend`.{upgraded * (self._key.bank is None)}"
            )
        self._check_amendments(before, paper)
        self._redrawn.append(sitting.id)

    def _check_amendments(self, before: KeptPaper, paper: KeptPaper) -> None:
        """An amendment must go on meaning what it did when it was made."""
        if not (amendments := self._ledger.standing.amendments):
            return
        from quizgen.packs.amendments import takes

        old, new, is_redrawn = before.load(), paper.load(), before.numbers != paper.numbers
        for each in amendments:
            if takes(old, each) and (is_redrawn or not takes(new, each)):
                undo = f"`quizgen amend {self._root} {each.part} --undo`"
                what, remedy = (
                    ("the numbers or the answers", f"Take it back with {undo}, and build again.")
                    if is_redrawn
                    else ("the words that it names", "Build with those words as they were.")
                )
                raise self._error(
                    f"you have amended {each.part}, and this build would change {what}, so the "
                    f"amendment could mark the new papers wrongly. {remedy}"
                )

    @staticmethod
    def _changes_marks(before: KeptPaper, paper: KeptPaper) -> bool:
        if before.has_text:
            return before.marking != paper.marking
        # Version 1 shared a question's marks among its parts in another way.
        return sum(before.parts.values()) != sum(paper.parts.values())

    def notices(self) -> list[str]:
        notices = []
        if self._redrawn:
            notices.append(
                f"The questions or their numbers changed on {len(self._redrawn):,} of the papers "
                "already in this folder, and so did their codes. Copies already printed can still "
                "be marked, but only under the codes that are printed on them."
            )
        if self._reworded:
            notices.append(
                f"{self._reworded:,} of the papers already in this folder changed, and so did "
                "their codes. The numbers are the same, and copies already printed still count."
            )
        if self._removed:
            notices.append(
                "The last build had papers that this one has not, so these are removed: "
                f"{some(self._removed, 1000)}."
            )
            stayed = len(self._before) - len(self._removed)
            if self._sittings[0].student and stayed and len(self._removed) >= stayed:
                notices.append(
                    "The students who remain have the same numbers as before. For a resit, give "
                    "the bank a new `id:`, and build it somewhere else with --out."
                )
        return notices
