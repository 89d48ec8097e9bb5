"""What becomes of a paper's pools, sections and adjustments in Moodle and Canvas."""

from collections.abc import Iterator

from quizgen.model.bank import Bank
from quizgen.model.question import split_label
from quizgen.packs.exporting.exports import Exported


class PooledQuestions:
    """A quiz has the same parts for everyone, so from a pool it takes only questions that agree."""

    def __init__(self, bank: Bank) -> None:
        self._pools = {number: pool.numbers for pool in bank.pools for number in pool.numbers}
        self._first: dict[tuple[str, int], list[object]] = {}
        self._homes: dict[object, int] = {}
        self._thinned: dict[tuple[str, int], None] = {}

    def thin(self, paper: Exported) -> None:
        """Takes out each question whose parts are not those of the first paper.

        A quiz draws for each number alone, so a question that stood under two could come twice.
        """
        for system, variants in paper.variants.items():
            for number, pool in self._pools.items():
                own = [v for v in variants if split_label(v.pool.label)[0] == number]
                parts: list[object] = [each.pool for each in own]
                agrees = self._first.setdefault((system, number), parts) == parts
                question = system, pool, paper.kinds[number - 1]
                if not agrees:
                    self._thinned[system, number] = None
                if not agrees or self._homes.setdefault(question, number) != number:
                    variants[:] = [each for each in variants if each not in own]

    def notices(self) -> Iterator[str]:
        for system, number in self._thinned:
            yield (
                f"A quiz in {system.capitalize()} gives everyone the same parts, so its question"
                f" {number} uses only those of the pool's questions that match the first paper's."
            )


def lost_online(bank: Bank, systems: list[str], is_adjusted: bool) -> Iterator[str]:
    """What the bank asks of the paper as a whole, and a quiz's file cannot say."""
    rubric, where = bank.rubric, " or ".join(map(str.capitalize, systems))
    for section in rubric.sections:
        if section.answer:
            first, *_, last = section.numbers
            yield (
                f"A quiz in {where} cannot let students choose {section.answer} of questions"
                f" {first} to {last}: each one that it holds counts. Keep only {section.answer}"
                " of them in the quiz."
            )
    unset = {
        "the cover": rubric.cover,
        "the sections' titles and instructions": any(each.title for each in rubric.sections),
        "anonymous marking": rubric.anonymous,
        "extra time and large print": is_adjusted,
    }
    if lost := [name for name, is_used in unset.items() if is_used]:
        yield f"These are not carried into {where}, so set them there by hand: {'; '.join(lost)}."
