"""The attempts in a download of a Moodle quiz's responses, as pieces of work."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice

from quizgen.handin.placement import Placer
from quizgen.handin.register import folded
from quizgen.marking.entries import Work
from quizgen.marking.results import MarkedScript, Script, mark_script, patchwork
from quizgen.model.answers import Answer, Choice, Numbers, Written
from quizgen.model.errors import Place, QuizgenError, some
from quizgen.model.question import Paper, part_letter, split_label
from quizgen.readers.moodle_responses import Attempt, Download, Response, boxes, without_responses
from quizgen.readers.roster_columns import EMAIL, NUMBER, USERNAME
from quizgen.writers.lines import prose

_NO_MISTAKE = ("correct", "unreadable")
"""In French, Moodle gives the right answer 9.091 as 9,091, which is left to a person."""
_UNCLEAR = "Moodle's download does not show clearly what was in this box. Look at the attempt."


def read_attempts(download: Download, placer: Placer) -> tuple[list[Work], list[str]]:
    """The work, placed, and notices. Of a student's attempts, the one that counts comes last."""
    quiz = _Quiz(download, placer)
    by_student: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in download.attempts:
        by_student[quiz.who(attempt)].append(attempt)
    works, repeated, unfinished = [], [], []
    for who, attempts in by_student.items():
        done = [(quiz.work(who, each), each) for each in attempts if each.finished]
        if not done:
            works.append(quiz.unfinished(who, attempts[-1]))
            continue
        if len(done) < len(attempts):
            unfinished.append(done[0][0].student or who)
        if done[1:]:
            done.sort(key=lambda pair: quiz.merit(pair[0]))
            repeated.append(done[-1][0].student or who)
        works += (work for work, _ in done)
    if download.may_be_right_answers and quiz.holds_only_right_answers(works):
        raise without_responses(download.file)
    notices = list(quiz.differences(works))
    if repeated:
        notices.append(
            f"These finished the quiz more than once, and their best attempt counts: "
            f"{some(repeated, 1000)}. To follow the quiz's own grading method, tick 'Show at most "
            "one finished attempt per user' in Moodle, and mark that download."
        )
    if unfinished:
        notices.append(
            f"These also have an unfinished attempt, which is left out: {some(unfinished, 1000)}."
        )
    return works, notices


class _Quiz:
    def __init__(self, download: Download, placer: Placer) -> None:
        self._download, self._placer = download, placer
        self._paper = cache(lambda code: placer.keys.paper(code).load())
        self._namesakes: dict[str, set[str]] = defaultdict(set)
        for attempt in download.attempts:
            self._namesakes[attempt.name].add(str(attempt.identity))

    def who(self, attempt: Attempt) -> str:
        """An id from the class list if there is one, and otherwise what Moodle knows them by."""
        register, cells = self._placer.register, [*attempt.identity.values()]
        if len(known := {register.only(each) for each in cells} - {""}) == 1:
            return known.pop()
        if not known and len(self._namesakes[attempt.name]) == 1 and register.only(attempt.name):
            return attempt.name
        if known:  # its cells point to different students, so it must fit none of them
            return f"{attempt.name} ({', '.join(cells)})"
        return _address(attempt) or next(iter(cells), attempt.name)

    def unfinished(self, who: str, attempt: Attempt) -> Work:
        fault = (
            f"{who} has not submitted the quiz (Moodle says {attempt.status!r}), so the download "
            "does not hold their answers. Once it is submitted, download the responses again."
        )
        papers = {each.label: each.code for each in attempt.responses}
        work = Work(place=str(attempt.place), who=who, papers=papers, fault=fault)
        return self._placer.place(work)

    def work(self, who: str, attempt: Attempt) -> Work:
        answers, papers, doubts = {}, {}, {}
        # The story of a question is taken from its first paper, which should not be an essay's.
        for response in sorted(attempt.responses, key=lambda each: not each.label.isdigit()):
            for label, text, certain in self._parts(response):
                if label in papers:
                    message = f"the quiz asks part {label} twice, so only Moodle can mark it."
                    raise QuizgenError(message, response.place)
                answers[label], papers[label] = text, response.code
                if not certain:
                    doubts[label] = _UNCLEAR
        work = Work(
            place=str(attempt.place),
            who=who,
            name=attempt.name,
            code=next(iter(papers.values())),
            answers=answers,
            papers=papers,
            doubts=doubts,
            identity={} if self._placer.register.only(who) in self._placer.owned else _ids(attempt),
        )
        return self._placer.place(work)

    def _parts(self, response: Response) -> Iterator[tuple[str, str, bool]]:
        """Each part's label, its answer as a student would type it, and whether that is certain."""
        number = split_label(response.label)[0]
        paper = self._asked(response.code, response.place)
        questions = paper.questions[number - 1 : number]
        answers = {
            f"{number}{part_letter(index)}": part.answer
            for question in questions
            for index, part in enumerate(question.parts)
        }
        if response.label in answers:
            yield response.label, response.text, True
            return
        asked = {label: each for label, each in answers.items() if not isinstance(each, Written)}
        if not (asked and response.label.isdigit()):
            message = f"paper {response.code} has no question {response.label}. Has it been edited?"
            raise QuizgenError(message, response.place)
        filled = iter(boxes(response.text, sum(map(_box_count, asked.values()))))
        for label, answer in asked.items():
            own = list(islice(filled, _box_count(answer)))
            text = _typed(answer, [box.text for box in own])
            yield label, text, all(box.certain for box in own)

    def _asked(self, code: str, place: Place) -> Paper:
        if code not in self._placer.keys.by_code:
            raise QuizgenError(
                f"this pack has no variant {code}. Name the folder whose moodle.xml was imported. "
                "If the quiz draws on several, only Moodle can mark it.",
                place,
            )
        return self._paper(code)

    def _marked(self, work: Work) -> MarkedScript:
        papers = {label: self._paper(code) for label, code in work.papers.items()}
        script = Script(student=work.student, paper=work.paper, answers=work.answers)
        return mark_script(script, patchwork(papers, next(iter(papers.values()))))

    def merit(self, work: Work) -> tuple[Fraction, int]:
        """Essays have no marks yet, so they only settle a tie."""
        return self._marked(work).total, len(work.given)

    def holds_only_right_answers(self, works: list[Work]) -> bool:
        """Whether nobody made a mistake, although Moodle did not give everybody full marks."""
        finished = [each for each in self._download.attempts if each.finished]
        return not all(each.has_full_marks for each in finished) and all(
            not part.typed if isinstance(part.part.answer, Written) else part.status in _NO_MISTAKE
            for work in works
            if not work.fault
            for part in self._marked(work).parts
            if part.label in work.papers
        )

    def differences(self, works: list[Work]) -> Iterator[str]:
        """Where the quiz is not the bank."""
        if others := self._download.other_questions:
            yield f"These name no variant of this pack, so they are not marked: {some(others)}."
        first = next((each for each in works if not each.fault), None)
        parts = self._marked(first).parts if first else []
        if missing := [each.label for each in parts if first and each.label not in first.papers]:
            yield (
                f"The quiz did not ask {some(missing, 1000)}, which count as blank. To take a "
                "part out of the total, use `quizgen amend` with --drop."
            )


def _box_count(answer: Answer) -> int:
    """Quizzes that are in Moodle already depend on this, so it must never change."""
    return len(answer.value) if isinstance(answer, Numbers) else 1


def _typed(answer: Answer, texts: list[str]) -> str:
    """A choice comes as its text, in which Moodle has flattened any mathematics."""
    if isinstance(answer, Choice):
        for option in answer.options:
            if option.shown and texts[0].startswith(f"{option.name}."):
                return option.name
        names = [each.name for each in answer.options]
        alike = [name for name in names if folded(prose(name)) == folded(texts[0])]
        return alike[0] if len(alike) == 1 else texts[0]
    return answer.join(texts) if texts[1:] else texts[0]


def _address(attempt: Attempt) -> str:
    """A user name may be an address too, but it stands before the address itself."""
    return next((each for each in reversed(attempt.identity.values()) if "@" in each), "")


def _ids(attempt: Attempt) -> dict[str, str]:
    """As Moodle's own class list would give them, for the gradebook."""
    ids = {key: attempt.identity[key] for key in (NUMBER, USERNAME) if key in attempt.identity}
    names = {"First name": attempt.first_name, "Last name": attempt.last_name}
    return {**names, EMAIL: _address(attempt), **ids}
