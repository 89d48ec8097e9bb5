"""The paper as a whole: which questions a pool gives a student, and whether the marks add up."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from quizgen.draw.stream import Stream
from quizgen.model.bank import Bank, Entry
from quizgen.model.errors import QuizgenError
from quizgen.model.numbers import exact_text
from quizgen.model.question import Marks
from quizgen.model.sections import counted


def chosen_entries(bank: Bank, seed: str, student: str) -> list[Entry]:
    """One for each question. What a pool gives stays in the bank's order."""
    entries = list(bank.entries)
    for pool in bank.pools:
        stream = Stream(seed, bank.id, student, f"pool {pool.numbers[0]}")
        picked = sorted(stream.sample(range(len(pool.entries)), len(pool.numbers)))
        for number, index in zip(pool.numbers, picked, strict=True):
            entries[number - 1] = pool.entries[index]
    return entries


def place_in_pool(bank: Bank, entry: Entry) -> int:
    """From 1, if its types and its own title would not tell it from the rest. Otherwise 0."""

    def name(each: Entry) -> object:
        return each.types, each.own and each.title

    for pool in bank.pools:
        for place, each in enumerate(pool.entries, 1):
            if each is entry and [*map(name, pool.entries)].count(name(entry)) > 1:
                return place
    return 0


def check_marks(bank: Bank, marks_of: Callable[[Entry], Marks]) -> None:
    """Refuses a total that is not the tutor's, or that would hang on luck or a student's choice."""
    for pool in bank.pools:
        marks = [marks_of(entry) for entry in pool.entries]
        if odd := [e for e, each in zip(pool.entries, marks, strict=True) if each != marks[0]]:
            raise QuizgenError(
                f"the questions of a pool must be worth the same, but these have {_each(marks)}"
                " marks. Give them equal 'marks'.",
                odd[0].place("marks"),
            )
    sections = bank.rubric.sections
    for index, section in enumerate(sections):
        if section.answer:
            marks = [marks_of(bank.entries[number - 1]) for number in section.numbers]
            if len(set(marks)) > 1:
                raise QuizgenError(
                    "questions that students choose between must be worth the same, but these"
                    f" have {_each(marks)} marks. Give them equal 'marks'.",
                    bank.places.get(f"answer.{index}"),
                )
    if bank.total is not None:
        marks = [marks_of(entry) for entry in bank.entries]
        terms = [marks[number - 1] for number in sorted(counted(sections, marks))]
        if sum(terms) != bank.total:
            added = f"{_each(terms, ' + ')} = " * (len(terms) > 1) + _each([sum(terms)])
            which = " that count" * (len(terms) < len(marks))
            raise QuizgenError(
                f"'total' is {exact_text(bank.total)}, but the questions{which} come to {added}."
                " Change the total, or a question's 'marks'.",
                bank.places.get("total"),
            )


def _each(marks: Iterable[Marks], between: str = ", ") -> str:
    return between.join(exact_text(Fraction(each)) for each in marks)
