"""A state for each of several variables, as in a sample or a Viterbi path."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from quizgen.model.answers.choice import Choice
from quizgen.model.answers.kind import (
    ALL,
    NONE,
    Answer,
    Entries,
    Option,
    Randomness,
    like,
)
from quizgen.model.answers.reading.aliases import Aliases
from quizgen.model.answers.reading.events import (
    BOOLEAN,
    Atom,
    Slot,
    Slots,
    read_atom,
    splittings,
    state_of,
)
from quizgen.model.answers.reading.names import (
    fold,
)
from quizgen.model.answers.reading.text import (
    Unreadable,
    clean,
    unbracketed,
    unlabelled,
    unnumbered,
)
from quizgen.model.blocks import Text, listed, text
from quizgen.model.expressions import (
    Event,
    Group,
    Notation,
    Symbol,
    symbols,
)
from quizgen.model.tolerance import Tolerance


@dataclass(frozen=True, slots=True)
class States(Answer):
    """The value holds the position of each state."""

    value: tuple[int, ...]
    slots: tuple[Slot, ...]

    is_calculated = True

    def read(self, typed: str) -> tuple[int, ...]:
        aliases = Aliases(self.slots)
        return _read(clean(aliases.text(typed)), aliases.slots)

    def contradicts(self, value: tuple[int, ...], reason: str, asked: str) -> bool:
        """A reason may give a variable another state, as `B is true` does."""
        if re.search(r"(?i)\border\b", reason) and _has_another_order(reason, self.slots):
            return True
        chosen = {slot.name: slot.states[at] for slot, at in zip(self.slots, value, strict=True)}
        pairs = re.findall(r"\b(\w+)(?: ?= ?| is | was | must be )(not )?([^\W\d]\w*)", reason)
        for name, denied, state in pairs:
            atom = read_atom(f"{name}={state}", self.slots)
            if atom and atom[1] and (atom[1] == chosen[atom[0]]) == bool(denied):
                return True
        return False

    def spell(self, value: tuple[int, ...], notation: Notation = "aima") -> str:
        return ", ".join(map(_state, self.slots, value))

    def show(self, value: tuple[int, ...], figures: int = 3) -> Text:
        pairs = zip(self.slots, value, strict=True)
        return (
            Group(tuple(Event(s.name, s.states[i], s.states == BOOLEAN) for s, i in pairs), ""),
        )

    def share(self, value: tuple[int, ...]) -> Fraction:
        shares = (
            ALL if given == key else Fraction(-1, len(slot.states) - 1)
            for slot, key, given in zip(self.slots, self.value, value, strict=True)
        )
        return max(NONE, sum(shares, NONE) / len(self.slots))

    def credit_rule(self) -> str:
        most = max(len(slot.states) for slot in self.slots)
        after_cheapest_error = len(self.slots) - 1 - Fraction(1, max(most - 1, 1))
        if after_cheapest_error <= 0:
            return ""
        rule = "Each right state earns an equal share, and each wrong one cancels a share"
        if all(len(slot.states) == 2 for slot in self.slots):
            return f"{rule}."
        return f"{rule} divided by the number of wrong states that its variable has."

    def entries(self, value: tuple[int, ...]) -> Entries:
        return tuple(map(Fraction, value))

    def with_entries(self, entries: Entries) -> States | None:
        pairs = zip(entries, self.slots, strict=True)
        possible = all(entry in range(len(slot.states)) for entry, slot in pairs)
        return replace(self, value=tuple(map(int, entries))) if possible else None

    def altered(self, value: tuple[int, ...], stream: Randomness) -> tuple[int, ...]:
        at = stream.below(len(value))
        return (*value[:at], stream.below(len(self.slots[at].states)), *value[at + 1 :])

    def example(self, notation: Notation = "aima") -> str:
        return ", ".join(_state(s, i % len(s.states)) for i, s in enumerate(self.slots))

    def instruction(self, notation: Notation = "aima") -> Text:
        order = Group(symbols(slot.name for slot in self.slots), "")
        boolean = any(slot.states == BOOLEAN for slot in self.slots)
        short = ", with T for true and F for false" * boolean
        return text("List one state for each of ", order, f", in that order{short}.")

    def practice_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        names = listed(Symbol(slot.name) for slot in self.slots)
        in_turn = " in turn" * bool(self.slots[1:])
        return text("Type a state for ", names, f"{in_turn}, {like(self.example())}")

    def advice(self, value: tuple[int, ...], tolerance: Tolerance) -> Text:
        # Naming them all would give a Boolean sample away.
        slots = zip(self.slots, self.value, value, strict=True)
        first = next(slot.name for slot, key, state in slots if key != state)
        return text("The first state that is wrong is that of ", Symbol(first), ".")

    def pieces(self) -> list[tuple[Text, Answer]]:
        return [
            (
                text(Symbol(slot.name), ": ", listed(slot.states, "or"), "?"),
                Choice(position, tuple(map(Option, slot.states))),
            )
            for slot, position in zip(self.slots, self.value, strict=True)
        ]

    def hint_of_start(self) -> Text:
        count = len(self.value) // 2
        first = States(self.value[:count], self.slots[:count])
        return text("starts with ", first.show(first.value)) if count else ()


def _state(slot: Slot, position: int) -> str:
    return "TF"[position] if slot.states == BOOLEAN else slot.states[position]


def _read(text: str, slots: Slots) -> tuple[int, ...]:
    text = unnumbered(re.sub(r"_\{(\w+)\}", r"_\1", text))
    text = re.sub(r"""(['"])(\w+)\1""", r"\2", text)
    if _has_another_order(text.removesuffix(unlabelled(text)), slots):
        raise Unreadable("Its label has the variables in another order than the question's.")
    for body in dict.fromkeys((text, unlabelled(text))):
        for words in splittings(unbracketed(body).rstrip(",; ")):
            if len(words) == len(slots) and (states := _states(words, slots)):
                return tuple(s.states.index(state) for s, state in zip(slots, states, strict=True))
    names = ", ".join(slot.name for slot in slots)
    raise Unreadable(f"It does not give one state for each of {names}.")


def _has_another_order(text: str, slots: Slots) -> bool:
    names = [slot.name for slot in slots]
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    found = re.findall(either, " ".join(re.findall(rf"\b(?:{either})+\b", text)))
    return sorted(found) == sorted(names) and found != names


def _states(words: list[str], slots: Slots) -> list[str] | None:
    """A list keeps to one style if it can. So beside `¬x`, `n` is N = true, and not "no"."""
    plain = [state_of(word, slot) for word, slot in zip(words, slots, strict=True)]
    in_order = _events_in_order(words, slots)
    as_states, as_events = _whole(plain), _whole(in_order) or _by_name(words, slots)
    if as_states and as_events and as_states != as_events:
        particles = _stems(slots) == {"p"}
        if set(words) <= {"T", "F"} or (particles and words[0] == "f"):
            return as_states
        if set(words) <= {"n", "y"} and all(in_order) and not particles:
            return as_events
        raise Unreadable(
            "Does it list states in order, or name events? Write true or false for each."
        )
    mixed = [
        None if state and event and state != event else state or event
        for state, event in zip(plain, in_order, strict=True)
    ]
    return as_states or as_events or _whole(mixed)


def _whole(states: list[str | None]) -> list[str] | None:
    return list(filter(None, states)) if all(states) else None


def _stems(slots: Slots) -> set[str]:
    return {fold(slot.name).rstrip("0123456789") for slot in slots}


def _event(word: str, slots: Slots) -> Atom | None:
    atom = read_atom(word, slots)
    if atom and atom[1] is None:
        boolean = any(slot.name == atom[0] and slot.states == BOOLEAN for slot in slots)
        return (atom[0], "true") if boolean else None
    return atom


def _events_in_order(words: list[str], slots: Slots) -> list[str | None]:
    # Along a chain R1, R2, R3, students drop the time: r, ¬r, r. For particles p1, p2, p3, they
    # name the one variable that all are samples of.
    stems = _stems(slots)
    typed = {re.sub(r"^(?:[+¬~!-]|not(?=.))", "", fold(word)) for word in words}
    if stems == {"p"} and len(typed) == 1 and re.fullmatch(r"[^\W\d]\d*", min(typed)):
        stems = typed
    states = []
    for word, slot in zip(words, slots, strict=True):
        timeless = Slot(min(stems) if len(stems) == 1 else slot.name, slot.states)
        event = _event(word, (slot,)) or _event(word, (timeless,))
        states.append(event[1] if event else None)
    return states


def _by_name(words: list[str], slots: Slots) -> list[str] | None:
    given = dict(filter(None, (_event(word, slots) for word in words)))
    return _whole([given.get(slot.name) for slot in slots])
