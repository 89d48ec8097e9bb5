"""Wrong answers to a whole question, each as consistent from part to part as the right one."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from quizgen.draw.stream import Stream
from quizgen.model.answers import Answer, Choice, Number, Numeric
from quizgen.model.answers.wrong_numbers import WIDEST, clearly_apart, is_plausible, wrong_entries
from quizgen.model.numbers import decimal_places, exact_text, roundings
from quizgen.model.question import Mistake, Part
from quizgen.model.tolerance import Tolerance
from quizgen.papers.chains import ancestors, following, leading_to, repeats_earlier_key, slope

WRONG = 3
PATIENCE = 16
"""How many tries in a row may gain nothing. Some faults cannot be mended."""

# What each fault costs: an option that is missing, one that follows from no earlier option, a key
# that is a place away from its rank, and a key that stands out by its digits.
MISSING, STRAY, MISPLACED, CONSPICUOUS = 30, 6, 2, 1

Options = dict[str, list[Any]]
"""For each part, its value in each chain."""


class Attempt(NamedTuple):
    starts: Options
    values: Options
    faults: list[Part]
    """Each part, as many times as its faults cost."""
    known: int
    """How many of the options are a known mistake of their own part."""


class Chains:
    """A part that follows from no other starts the chains. Wherever one then becomes impossible,
    or runs into another, its start is drawn again. Last, chains are steered through known mistakes.
    """

    def __init__(self, parts: Sequence[Part], stream: Stream, tolerance: Tolerance) -> None:
        self._parts, self._stream, self._tolerance = parts, stream, tolerance
        self._ranks = _ranks(parts, stream)
        self._may_stand_out = {part.name for part in parts if not stream.below(WRONG + 1)}
        self._followed: dict[tuple[str, str], Any] = {}

    def best(self) -> Options:
        """A chain that has no option to offer in a part has None there."""
        best = self._carried({part.name: self._start(part, again=False) for part in self._parts})
        idle = 0
        while best.faults and idle < PATIENCE:
            tried = self._carried(self._redrawn(best, self._stream.choice(best.faults)))
            idle = 0 if len(tried.faults) < len(best.faults) else idle + 1
            if len(tried.faults) <= len(best.faults):
                best = tried
        for part in self._parts:
            for chain in range(WRONG):
                tries = map(self._carried, self._joined(best, part, chain))
                best = min((best, *tries), key=lambda each: len(each.faults))
            for mistake in self._stream.shuffled(part.mistakes):
                for tried in map(self._carried, self._steered(best, part, mistake)):
                    if len(tried.faults) <= len(best.faults) and tried.known > best.known:
                        best = tried
                        break
        return best.values

    def _start(self, part: Part, again: bool) -> list[Any]:
        """Later tries do without some known mistakes, and vary how far they stray from the key."""
        answer, stream = part.answer, self._stream
        if isinstance(answer, Choice):
            return []
        known = [each.value for each in part.mistakes if not again or not stream.below(3)]
        if not isinstance(answer, Numeric):
            return stream.shuffled(answer.wrong_options(known, WRONG, stream))
        widest = stream.choice((120, 150, WIDEST, 500, 900)) if again else WIDEST
        found = wrong_entries(answer, known, WRONG, stream, self._ranks[part.name], widest)
        return stream.shuffled(map(answer.value_from, found))

    def _roots(self, part: Part) -> list[Part]:
        """The parts at which the chains through this one start."""
        if not part.formula:
            return [part]
        return [each for each in ancestors(self._parts, part.name) if not each.formula]

    def _redrawn(self, attempt: Attempt, faulty: Part) -> Options:
        """New starts for every chain through the part, or a new start for just one of them."""
        starts, roots, stream = attempt.starts, self._roots(faulty), self._stream
        numeric = [each for each in roots if isinstance(each.answer, Numeric)]
        if numeric and stream.below(3):
            root, chain = stream.choice(numeric), stream.below(WRONG)
            for value in self._start(root, again=True):
                if moved := self._moved(starts, root, chain, value):
                    return moved
        # A later part's own draw only stands in for values that cannot be offered.
        spare = (None, *starts[faulty.name])
        if faulty.formula and any(each in spare for each in attempt.values[faulty.name]):
            roots.append(faulty)
        return starts | {part.name: self._start(part, again=True) for part in roots}

    def _moved(
        self, starts: Options, root: Part, chain: int, value: Any, may_crowd: bool = False
    ) -> Options | None:
        """With one start replaced, if the new one is a fair option on the same side of the key."""
        answer, values = root.answer, starts[root.name]
        if not isinstance(answer, Numeric) or value is None or chain >= len(values):
            return None
        entries, others = answer.entries(value), (*values[:chain], *values[chain + 1 :])
        kept = (answer.value, *others)
        fair = (
            _is_below(answer, value) == _is_below(answer, values[chain])
            and answer.can_follow(entries)
            and self._fits(root, value, kept)
            and (may_crowd or all(clearly_apart(answer, entries, answer.entries(k)) for k in kept))
        )
        return starts | {root.name: [*others[:chain], value, *others[chain:]]} if fair else None

    def _joined(self, attempt: Attempt, part: Part, chain: int) -> Iterator[Options]:
        """Starts that would lead to an option which so far follows from nothing."""
        option = attempt.values[part.name][chain]
        if option is None or not part.formula:
            return
        if option != self._following(part, attempt.values, chain):
            for root in self._roots(part):
                value = leading_to(self._parts, _chain(attempt.values, chain), root, part, option)
                if moved := self._moved(attempt.starts, root, chain, value, may_crowd=True):
                    yield moved

    def _steered(self, attempt: Attempt, part: Part, mistake: Mistake) -> Iterator[Options]:
        """Starts from which one chain would reach the mistake, and so offer it."""
        answer, wanted, offered = part.answer, mistake.value, attempt.values[part.name]
        if not isinstance(answer, Numeric) or wanted in (None, *offered):
            return
        for chain, now in enumerate(offered):
            if now is None or _is_below(answer, now) != _is_below(answer, wanted):
                continue
            values = _chain(attempt.values, chain)
            for root in self._roots(part):
                if any(_is_known(each, values.get(each.name)) for each in (root, part)):
                    continue
                value = leading_to(self._parts, values, root, part, wanted)
                if moved := self._moved(attempt.starts, root, chain, value):
                    yield moved

    def _following(self, part: Part, values: Options, chain: int) -> Any:
        """Most tries change one chain and leave the rest, so the results are kept."""
        earlier = _chain({name: values[name] for name in part.needs}, chain)
        if (key := (part.name, repr(earlier))) not in self._followed:
            self._followed[key] = following(part, self._parts, earlier)
        return self._followed[key]

    def _carried(self, starts: Options) -> Attempt:
        found: Options = {}
        faults: list[Part] = []
        known = 0
        for part in self._parts:
            answer, cost = part.answer, 0
            if part.formula:
                values = [self._following(part, found, chain) for chain in range(WRONG)]
            elif isinstance(answer, Choice):
                values = [(answer.value + step + 1) % len(answer.options) for step in range(WRONG)]
            else:
                values = [*starts[part.name], *[None] * WRONG][:WRONG]
            if not isinstance(answer, Choice):
                if part.formula:
                    cost = STRAY * self._mend(part, values, starts[part.name])
                cost += self._cost(part, [each for each in values if each is not None])
                known += sum(each.value in values for each in part.mistakes)
            elif part.formula:  # No more chains should lead to the right option than to another.
                fair = ceil((WRONG + 1) / len(answer.options))
                cost = MISPLACED * abs(values.count(answer.value) + 1 - fair)
            found[part.name] = values
            faults += [part] * cost
        return Attempt(starts, found, faults, known)

    def _cost(self, part: Part, wrong: Sequence[Any]) -> int:
        answer, cost = part.answer, MISSING * (WRONG - len(wrong))
        if part.formula and isinstance(answer, Numeric):
            # Sums and products draw towards the middle, which would make that a good guess.
            below = sum(_is_below(answer, each) for each in wrong)
            cost += MISPLACED * abs(below - self._ranks[part.name])
        if part.formula and part.name not in self._may_stand_out:
            cost += CONSPICUOUS * _stands_out(answer, wrong)
        return cost

    def _mend(self, part: Part, values: list[Any], spare: Sequence[Any]) -> int:
        """Replaces each value that cannot be an option, and says how many there were."""
        kept, faulty = [part.answer.value], []
        for at, value in enumerate(values):
            if value is not None and self._fits(part, value := _like_key(part.answer, value), kept):
                values[at] = value
                kept.append(value)
            else:
                faulty.append(at)
        for at in faulty:
            values[at] = next((each for each in spare if self._fits(part, each, kept)), None)
            kept += [] if values[at] is None else [values[at]]
        return len(faulty)

    def _fits(self, part: Part, value: Any, kept: Sequence[Any]) -> bool:
        answer = part.answer
        if answer.passes_for_key(value, self._tolerance):
            return False
        if repeats_earlier_key(self._parts, part, value):
            return False
        if not isinstance(answer, Numeric):
            return not any(answer.matches(each, value) for each in kept)
        # If only the key summed to 1, it would stand out.
        if answer.is_distribution() and sum(value) != 1 and not _is_known(part, value):
            return False
        apart = (_apart(answer, value, each) for each in kept)
        return is_plausible(answer, answer.entries(value)) and all(apart)


def _apart(answer: Numeric, value: Any, other: Any) -> bool:
    """Chains often draw together, so 2% will do here: rounding as asked costs much less."""
    pairs = zip(answer.entries(value), answer.entries(other), strict=True)
    least = 2 * (answer.margin or 0)
    return any(abs(a - b) > max(abs(a) / 50, abs(b) / 50, least) for a, b in pairs)


def _like_key(answer: Answer, value: Any) -> Any:
    """A utility is often a round number, and must not be the only round one on offer."""
    if isinstance(answer, Number) and answer.margin:
        places = decimal_places(answer.value)
        return value if places is None else round(value, places)
    return value


def _chain(options: Options, chain: int) -> dict[str, Any]:
    return {name: each[chain] for name, each in options.items() if each[chain] is not None}


def _is_known(part: Part, value: Any) -> bool:
    return any(value == each.value for each in part.mistakes)


def _is_below(answer: Numeric, value: Any) -> bool:
    return answer.entries(value) < answer.entries(answer.value)


def _ranks(parts: Sequence[Part], stream: Stream) -> dict[str, int]:
    """How many options are to lie below each key.

    It is drawn once, or the ranks that are easy to carry would win. A part keeps the rank of the
    one that it follows from, turned round if one falls as the other rises.
    """
    ranks: dict[str, int] = {}
    for part in parts:
        ranks[part.name] = stream.below(WRONG + 1)
        for source in parts:
            if source.name in part.needs and (rise := slope(parts, source, part)):
                ranks[part.name] = ranks[source.name] if rise > 0 else WRONG - ranks[source.name]
                break
    return ranks


def _stands_out(answer: Answer, wrong: Sequence[Any]) -> bool:
    """Whether the key has more digits than most of the others, and none has more."""
    if not isinstance(answer, Numeric):
        return False
    key, *others = (
        sum(len(exact_text(roundings(each, 3)[0])) for each in answer.entries(value))
        for value in (answer.value, *wrong)
    )
    return key >= max(others, default=0) and others.count(key) < 2
