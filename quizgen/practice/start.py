"""From what the student asked for to a session or an exam."""

import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle, groupby, islice
from pathlib import Path

from quizgen.model.errors import QuizgenError, unknown
from quizgen.papers.catalogue import in_teaching_order, type_ids
from quizgen.practice.course import course_of, forms_of
from quizgen.practice.history import history_path, open_history
from quizgen.practice.keyboard import Keyboard, Quit
from quizgen.practice.learner import Learner
from quizgen.practice.planner import nearest
from quizgen.practice.requests import term_asked_for
from quizgen.practice.session import adaptive, in_turn, practise
from quizgen.practice.teaching import define, give_lesson
from quizgen.practice.tickets import Ticket, fresh_seed
from quizgen.writers.terminal import Screen

_LONGEST_EXAM = 200
"""All of an exam's questions are drawn before the first is answered."""


def start(
    sources: Sequence[str] = (),
    *,
    level: int | None = None,
    form: str | None = None,
    count: int | None = None,
    seed: str | None = None,
    question: int | None = None,
    exam: bool = False,
    minutes: float | None = None,
    ascii: bool = False,
) -> None:
    if minutes is not None and not (exam and minutes > 0):
        raise QuizgenError("--minutes times an exam. Give --exam, and a time above 0.")
    names, tickets = _understood(sources, level, question)
    if form:
        _check_form(form, names, level)
    if exam and not sources:
        raise QuizgenError("an exam needs a bank or some types. Try: quizgen practice demo --exam")
    if exam and (count or 0) > _LONGEST_EXAM:
        raise QuizgenError(f"an exam has at most {_LONGEST_EXAM} questions. Give a lower --count.")
    keyboard = Keyboard(Screen(tickets[0].rubric.notation if tickets else "aima", ascii=ascii))
    with open_history(history_path()) as history:
        learner = Learner(history, apart=seed is not None)
        seed = fresh_seed() if seed is None else seed
        if exam:
            from quizgen.practice.exam import Exam

            tickets = tickets or [_exam_ticket(name, level, form) for name in names]
            paper = list(islice(cycle(tickets), count or len(tickets)))
            Exam(keyboard, learner, paper, seed, minutes).run()
        elif tickets:
            practise(keyboard, learner, in_turn(tickets, seed), count or len(tickets))
        else:
            practise(
                keyboard, learner, adaptive(course_of(names), learner, level, seed, form), count
            )


def learn(wanted: str, *, ascii: bool = False) -> None:
    """A type's lesson and then a question, or a term's meaning, or else the list of lessons."""
    keyboard = Keyboard(screen := Screen(ascii=ascii))
    name = "-".join(wanted.casefold().replace("_", " ").split())
    if not wanted:
        _list_lessons(screen)
    elif name in type_ids():
        with open_history(history_path()) as history, suppress(Quit, EOFError):
            give_lesson(keyboard, name)
            learner = Learner(history)
            questions = adaptive(course_of([name]), learner, None, fresh_seed())
            practise(keyboard, learner, questions, 1, taught=[name])
    elif not define(screen, term_asked_for(wanted) or wanted, mark=""):
        raise unknown("question type", wanted, type_ids())


def _list_lessons(screen: Screen) -> None:
    for topic, kinds in groupby(in_teaching_order(), lambda kind: kind.topic):
        screen.say(topic.capitalize(), style="bold")
        for kind in kinds:
            screen.say(kind.title, mark=f"  {kind.id:<24}")
    with open_history(history_path(), create=False) as history:
        first, *_ = course_of().plans(history.skills(), time.time())
    screen.gap()
    screen.say(f"For the lesson that you need next: quizgen learn {first.type}")


def _check_form(form: str, names: Sequence[str], level: int | None) -> None:
    if not names:
        raise QuizgenError("--form needs some types. Try: quizgen practice bayes --form flaw")
    for name in names:
        if form not in (forms := forms_of(name)):
            raise QuizgenError(f"'{name}' has no form '{form}'. It has {', '.join(forms)}.")
        if level and level not in forms[form]:
            raise QuizgenError(f"'{name}' has no form '{form}' at that level. Leave out --level.")


def _exam_ticket(name: str, level: int | None, form: str | None) -> Ticket:
    usual = nearest(2, forms_of(name)[form]) if form else 2
    return Ticket(name, level or usual, form=form or "steps")


def _understood(
    sources: Sequence[str], level: int | None, question: int | None
) -> tuple[list[str], list[Ticket]]:
    """The types that were named, or else a ticket for each question of the bank."""
    types = {name.casefold(): name for name in type_ids()} if sources else {}
    names: list[str] = []
    banks: list[str] = []
    for source in sources:
        folded = source.casefold().replace("_", "-").strip(",").split(",")
        if all(each in types for each in folded):
            names += (types[each] for each in folded)
        else:
            banks.append(source)
    if not banks:
        if question is not None:
            raise QuizgenError("--question picks a question of a bank. Name the bank too.")
        return names, []
    # Reading a bank loads pydantic, which practice by type can do without.
    from quizgen.readers.banks import bundled_banks, read_bank

    for source in banks:
        if not (Path(source).suffix or Path(source).is_file() or source in bundled_banks()):
            raise unknown("question type or bank", source, [*types.values(), *bundled_banks()])
    if len(sources) > 1:
        raise QuizgenError(f"'{banks[0]}' is a bank, which is practised alone. Name nothing else.")
    bank = read_bank(banks[0])
    numbers = range(1, len(bank.entries) + 1)
    if question is not None and question not in numbers:
        raise QuizgenError(f"there is no question {question}. Choose from 1 to {numbers[-1]}.")
    chosen = numbers if question is None else (question,)
    return [], [Ticket(banks[0], level, bank=bank, number=number) for number in chosen]
