"""`amend`: changes how one part is marked, for everyone, after the papers were sat."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import NamedTuple

from quizgen.handin.review import part_label
from quizgen.handin.sheets import read_mark
from quizgen.marking.entries import Action, Amendment, Sent
from quizgen.marking.results import Amended
from quizgen.marking.summary import Result, question_kind
from quizgen.model.answers import Choice, Selection
from quizgen.model.errors import QuizgenError, some, unknown
from quizgen.model.question import label_order, split_label
from quizgen.packs.amendments import (
    Unworkable,
    amended_questions,
    applied,
    named_options,
    option_words,
    position_in,
    usable_names,
)
from quizgen.packs.folder import open_folder
from quizgen.packs.ledger import Ledger
from quizgen.packs.results import Results, in_batches
from quizgen.storage.keys import KeptPaper, require_pack
from quizgen.writers.report.wording import amendment_text
from quizgen.writers.spreadsheets import number_text


class Change(NamedTuple):
    student: str
    before: Result
    after: Result


@dataclass(frozen=True, slots=True)
class Amending:
    description: str
    changes: tuple[Change, ...]
    """The students whose marks changed."""
    notices: tuple[str, ...]
    anonymous: bool = False
    """Whether the markers are not to see names."""


def amend(
    dir: str | Path,
    part: str,
    *,
    drop: bool = False,
    full_marks: bool = False,
    answer: str | None = None,
    accept: str | None = None,
    marks: int | float | Fraction | str | None = None,
    undo: bool = False,
    like: str | None = None,
) -> Amending:
    """Give one of `drop`, `full_marks`, `answer`, `accept` and `undo`.

    `marks` is what an accepted answer earns, if not all. Where a pool gave students different
    questions under one number, `like` names a student who got the one that is meant.
    """
    flags: dict[Action, bool] = {"drop": drop, "full-marks": full_marks, "undo": undo}
    flags |= {"answer": answer is not None, "accept": accept is not None}
    actions = [action for action, asked in flags.items() if asked]
    if len(actions) != 1:
        raise QuizgenError("give one of --drop, --full-marks, --answer, --accept and --undo.")
    if marks is not None and accept is None:
        raise QuizgenError("--marks says what an accepted answer earns, so it needs --accept.")
    root, label = Path(dir), part_label(part)
    require_pack(root)
    with open_folder(root, "mark") as folder:
        ledger = Ledger(root)
        results = Results(folder, ledger)
        notices = ledger.notices + results.read_review()
        papers = _papers_with(label, ledger)
        has_letter = part.rstrip(").] ")[-1:].isalpha()
        if not has_letter and any(f"{label[:-1]}b" in each.parts for each in papers):
            raise QuizgenError(f"question {label[:-1]} has several parts. Name one, as in {label}.")
        only = _kind_sat_by(like, label, ledger) if like else ""
        if undo:
            amendment = Amendment(part=label, action="undo", only=only)
            if not (made := list(filter(amendment.undoes, ledger.standing.amendments))):
                raise QuizgenError(f"{label} has no amendment to undo.")
            description = f"This amendment is undone: {amendment_text(made[-1])}"
        else:
            out_of = max(each.parts[label] for each in papers)
            amendment = Amendment(
                part=label,
                action=actions[0],
                formula=(answer or accept or "").strip(),
                marks=None if marks is None else read_mark(_decimal(marks), out_of, label),
                only=only,
            )
            notices += _check(amendment, papers, ledger)
            description = amendment_text(amendment)
        before = results.marked()
        ledger.add(amendment, "amend")
        if ledger.standing.deliveries:
            after, said = results.publish()
        else:
            after, said = {}, []
            ledger.record.save()
    changes = [
        Change(student, before[student], result)
        for student, result in after.items()
        if [p.marks for p in result.parts] != [p.marks for p in before[student].parts]
    ]
    if actions[0] in ("answer", "accept"):
        notices += _standing_marks(label, amendment.only, after)
    if actions[0] == "answer":
        notices.append(
            "The bank, and the solutions and keys under tutor/, still have the old answer. "
            "Correct the bank before you use it for another paper."
        )
    notices += _out_of_date(before, after, ledger)
    anonymous = papers[0].load().rubric.anonymous
    return Amending(description, tuple(changes), tuple(notices + said), anonymous)


def _out_of_date(
    before: Mapping[str, Result], after: Mapping[str, Result], ledger: Ledger
) -> Iterator[str]:
    """What has left the pack and is now wrong. To drop a part changes even the grade of a student
    who had no marks for it."""
    old, new = ({each.out_of for each in results.values()} for results in (before, after))
    if old != new:
        yield (
            f"The paper is now out of {number_text(max(new))}. Give its item in the gradebook that "
            "maximum before you import the grades."
        )

    def marks(result: Result) -> list[tuple[Fraction, Fraction]]:
        return [(part.marks, part.out_of) for part in result.parts]

    facts = (entry.fact for entry in ledger.record.entries)
    told = {each.student for each in facts if isinstance(each, Sent) and each.what == "feedback"}
    if stale := [who for who in after if who in told and marks(after[who]) != marks(before[who])]:
        yield (
            f"The feedback that went to {some(stale)} is now out of date. Send it again, and "
            "import the grades again."
        )


def _standing_marks(label: str, kind: str, results: Mapping[str, Result]) -> list[str]:
    """A mark that a person gave was given by the old key, and only a person can change it."""
    students = [
        student
        for student, result in results.items()
        for question, parts in result.by_question()
        for part in parts
        if part.label == label and part.decided and kind in ("", question.kind)
    ]
    said = (
        f"The marks that you gave {some(students, 100)} for {label} stand as they are. Look at "
        "them again, and at any later part that uses this answer."
    )
    return [said] * bool(students)


def _decimal(marks: int | float | Fraction | str) -> str:
    return f"{float(marks):.4f}" if isinstance(marks, Fraction) else str(marks).strip()


def _papers_with(label: str, ledger: Ledger) -> list[KeptPaper]:
    """Of the last build's papers and those that were sat, one for each set of numbers."""
    scripts = ledger.standing.scripts.values()
    sat = (ledger.keys.paper(script.subject(label).paper) for script in scripts)
    papers = {each.marking: each for each in (*ledger.keys.latest.papers, *sat)}.values()
    if not (found := [each for each in papers if label in each.parts]):
        labels = sorted({label for each in papers for label in each.parts}, key=label_order)
        raise QuizgenError(f"the paper has no part {label!r}. Choose from: {', '.join(labels)}.")
    return found


def _kind_sat_by(student: str, label: str, ledger: Ledger) -> str:
    placer = ledger.placer()
    who = placer.register.only(student)
    script = ledger.standing.scripts.get(who)
    paper = ledger.keys.paper(script.subject(label).paper) if script else placer.paper_of(who)
    if not (who and paper):
        raise unknown("student", student, ledger.standing.scripts)
    return question_kind(paper.load().questions[split_label(label)[0] - 1])


def _check(amendment: Amendment, papers: list[KeptPaper], ledger: Ledger) -> list[str]:
    """Refuses an amendment that is unfair or unclear, or that some paper cannot take."""
    label, earlier = amendment.part, ledger.standing.amendments
    if amendment in earlier and amendment.action != "answer":
        raise QuizgenError(f"{label} has this amendment already.")
    if Amendment(part=label, action="drop") in earlier:
        raise QuizgenError(f"{label} is dropped. To bring it back, use --undo.")
    trials = [each for each in in_batches(partial(_trial, amendment, earlier), papers) if each]
    tried = len(trials)
    if amendment.action == "drop" and any(amendment.only or each.is_optional for each in trials):
        raise QuizgenError(
            f"not every student answers {label}, so dropping it would leave them with different "
            "totals. Use --full-marks."
        )
    kinds, meant = {each.kind for each in trials}, {each.options for each in trials}
    mistakes = {id for each in trials for id in each.mistakes}
    failures = {each.paper: each.failure for each in trials if each.failure}
    if not tried:
        raise QuizgenError(f"that student's paper has no part {label}.")
    if len(kinds) > 1:
        raise QuizgenError(
            f"students got different questions as {label} ({'; '.join(sorted(kinds))}). With "
            "--like, name a student who got the one that you mean."
        )
    if len(meant - {frozenset()}) > 1:
        raise QuizgenError(
            f"{amendment.formula!r} is not the same option on every paper. Give its words instead."
        )
    # A known mistake is left off a paper on which it gives the right answer, or none.
    if not failures or (amendment.action == "accept" and amendment.formula in mistakes):
        return []
    name, reason = next(iter(failures.items()))
    if amendment.action == "accept" and mistakes:
        reason += f" The known mistakes in {label} are {', '.join(sorted(mistakes))}."
    if amendment.action == "accept" and len(failures) < tried:
        return [f"Nothing more is accepted on the papers of {some([*failures])}: {reason}"]
    where = f"on the paper of {name}, " * (len(failures) < tried)
    raise QuizgenError(f"{amendment.formula!r} cannot be used for {label}: {where}{reason}")


class _Trial(NamedTuple):
    """What an amendment comes to on one paper."""

    paper: str
    kind: str
    is_optional: bool
    mistakes: list[str]
    options: frozenset[str]
    """The words of the options that the amendment names, if the part is a choice."""
    failure: str


def _trial(amendment: Amendment, earlier: Sequence[Amendment], kept: KeptPaper) -> _Trial | None:
    paper = kept.load()
    if not (position := position_in(paper, amendment)):
        return None
    number, index = position
    question = paper.questions[number - 1]
    part, failure = question.parts[index], ""
    choice = part.answer if isinstance(part.answer, Choice | Selection) else None
    try:
        before = amended_questions(paper, earlier).get(number) or Amended(question)
        applied(before, index, amendment)
    except Unworkable as error:
        failure, names = str(error), ", ".join(usable_names(question, index))
        if choice:
            words = "; ".join(map(option_words, choice.options))
            failure = f"it is not an answer to this part. Give the words of an option: {words}."
        elif names not in failure:
            failure += f" A formula here may use {names}."
    named = named_options(choice, amendment.formula) if choice else ()
    return _Trial(
        kept.name,
        question_kind(question),
        any(each.answer and number in each.numbers for each in paper.rubric.sections),
        [each.id for each in part.mistakes],
        frozenset(map(option_words, named)),
        failure,
    )
