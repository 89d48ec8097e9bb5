"""A mock exam: a bank against the clock, marked as a paper is, and then reviewed."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from quizgen.marking.reasons import read_with_reason
from quizgen.model.answers.reading.text import Unreadable
from quizgen.model.blocks import strong
from quizgen.model.errors import counted
from quizgen.model.question import Part, part_letter
from quizgen.model.sections import counted as counting
from quizgen.model.sections import total
from quizgen.practice import showing
from quizgen.practice.keyboard import Keyboard, TimeUp, clock, command_in
from quizgen.practice.learner import Learner
from quizgen.practice.review import review, review_in_turn
from quizgen.practice.scripts import Script, minutes_allowed
from quizgen.practice.session import in_turn
from quizgen.practice.showing import MARGIN
from quizgen.practice.tickets import Ticket
from quizgen.practice.walkthrough import read_as
from quizgen.writers import instructions, wording
from quizgen.writers.plain import marks_text

COMMANDS = {
    "skip": "go on to the next part, leaving this one as it is",
    "back": "return to the part before",
    "go 2b": "go to any part",
    "show": "print the question again",
    "time": "print the time left",
    "help": "print this list",
    "quit": "hand in now, and see your marks",
}
_WORDS = (*COMMANDS, "hint", "solution", "next")
_GO = re.compile(r"[:/]?go +\(?(\d{1,4}) ?\(?([a-z]{0,2})\)?", re.IGNORECASE)


class Exam:
    def __init__(
        self,
        keyboard: Keyboard,
        learner: Learner,
        tickets: Sequence[Ticket],
        seed: str,
        minutes: float | None,
    ) -> None:
        self.keyboard, self.screen, self._learner = keyboard, keyboard.screen, learner
        self.scripts: list[Script] = []
        self.places: list[tuple[int, int]] = []
        self._undrawn = islice(in_turn(tickets, seed), len(tickets))
        # If the bank gives the marks, the other questions are drawn while the first is being read.
        self.worths = [ticket.marks for ticket in tickets if ticket.marks is not None]
        if len(self.worths) == len(tickets):
            self._draw(1)
        else:
            self._draw()
            self.worths = [script.question.marks for script in self.scripts]
        bank, self.rubric = tickets[0].bank, tickets[0].rubric
        if not (bank and len(tickets) == len(bank.entries)):
            self.rubric = replace(self.rubric, sections=(), duration="")
        self.marks = total(self.rubric.sections, self.worths)
        self.minutes = minutes or minutes_allowed(self.rubric.duration, self.marks)
        self.deadline = time.monotonic() + 60 * self.minutes
        self.in_view: tuple[int, int] | None = None
        """The question on the screen, and the last part whose lead has been printed."""

    def _draw(self, count: int | None = None) -> None:
        """So many more questions, or all the rest."""
        for each in islice(self._undrawn, count):
            self.places += [(len(self.scripts), at) for at in range(len(each.question.parts))]
            self.scripts.append(Script(self._learner.sit(each.ticket, each.question)))

    def run(self) -> None:
        self.screen.say(strong(self.rubric.title))
        self.screen.say(
            f"{counted(len(self.worths), 'question')}, {marks_text(self.marks)}, "
            f"{self.minutes:g} minute{'s' * (self.minutes != 1)}. There are no hints, and marks "
            "come at the end. You can go back and change an answer. ",
            wording.notation_note(self.rubric.notation),
        )
        self.screen.blocks(self.rubric.instructions)
        if choice := instructions.choice_of_questions(self.rubric):
            self.screen.say(f"{choice} To pass over a question, type go and the next one's number.")
        sections = self.rubric.sections
        try:
            at: int | None = 0
            while at is not None:
                at = self._ask(at) if at < len(self.places) else self._last_look()
        except TimeUp:
            self.screen.gap()
            self.screen.say("Time is up.", style="bold")
        except EOFError:
            review(self.screen, self.scripts, sections)
            return
        except KeyboardInterrupt:
            review(self.screen, self.scripts, sections)
            raise
        if self.keyboard.is_live and len(self.scripts) > 1:
            review_in_turn(self.keyboard, self.scripts, sections)
        else:
            review(self.screen, self.scripts, sections)

    def _label(self, at: int) -> str:
        number, index = self.places[at]
        return f"{number + 1}{part_letter(index)}"

    def _show(self, at: int) -> Part:
        number, index = self.places[at]
        question = self.scripts[number].question
        if not self.in_view or self.in_view[0] != number:
            if section := instructions.sections_by_start(self.rubric).get(number + 1):
                self.screen.heading(section.title, marks_text(section.worth(self.worths)))
                self.screen.blocks(instructions.section_opening(section, self.rubric))
            heading = wording.heading(number + 1, question)
            self.screen.heading(heading, marks_text(question.marks))
            self.screen.blocks(question.statement)
            self.in_view = number, -1
        for earlier in question.parts[self.in_view[1] + 1 : index + 1]:
            self.screen.blocks(earlier.lead)
        self.in_view = number, max(index, self.in_view[1])
        part = question.parts[index]
        showing.show_part(self.screen, self._label(at), part)
        showing.show_form(self.screen, part.answer, self.rubric, ("skip", "back", "help", "quit"))
        if before := self.scripts[number].typed[index]:
            self.screen.say(f"Your answer stands unless you type another: {before}", mark=MARGIN)
        return part

    def _ask(self, at: int) -> int | None:
        """Where to go next, or None to hand in."""
        part = self._show(at)
        self._draw()
        while True:
            line = self.keyboard.ask(f"({self._label(at)}) ", self.deadline)
            match command_in(line, _WORDS, part.answer) if line else "skip":
                case "skip" | "next":
                    return at + 1
                case "back":
                    return max(at - 1, 0)
                case "quit":
                    return None
                case "show":
                    self.in_view = None
                    return at
                case "time":
                    self.screen.say(f"{clock(self.deadline - time.monotonic())} left.", mark=MARGIN)
                case "help":
                    showing.show_help(self.screen, COMMANDS, part.answer)
                case "hint" | "solution":
                    self.screen.say("Not in an exam. The working comes at the end.", mark=MARGIN)
                case _ if _GO.fullmatch(line):
                    if (target := self._target(line)) is not None:
                        return target
                case _:
                    if self._take(at, part, line):
                        return at + 1

    def _target(self, line: str) -> int | None:
        labels = [self._label(at) for at in range(len(self.places))]
        found = _GO.fullmatch(line)
        if found and (label := found[1] + (found[2].lower() or "a")) in labels:
            return labels.index(label)
        self.screen.say(f"The parts run from 1a to {labels[-1]}. Type, say, go 1a.", mark=MARGIN)
        return None

    def _take(self, at: int, part: Part, line: str) -> bool:
        """Keeps an answer that can be read. Nothing that is said here depends on the key."""
        if not part.answer.by_hand:
            try:
                value = read_with_reason(part.answer, line).value
            except Unreadable as error:
                showing.show_unread(self.screen, line, str(error), COMMANDS)
                return False
            self.screen.say(read_as(part.answer, value, self.rubric), mark=MARGIN)
        number, index = self.places[at]
        self.scripts[number].write(index, line)
        return True

    def _last_look(self) -> int | None:
        if not self.keyboard.is_live:
            return None
        typed = [script.typed for script in self.scripts]
        wanted = counting(self.rubric.sections, [sum(map(bool, row)) for row in typed])
        blank = [
            self._label(at)
            for at, (q, p) in enumerate(self.places)
            if q + 1 in wanted and not typed[q][p]
        ]
        self.screen.gap()
        self.screen.say(f"Not answered: {', '.join(blank)}." if blank else "All parts answered.")
        while True:
            self.screen.say("Type quit to hand in, or back, or go 1a.", style="dim")
            line = self.keyboard.ask("", self.deadline)
            if command := command_in(line, ("quit", "back"), None):
                return None if command == "quit" else len(self.places) - 1
            if _GO.fullmatch(line) and (target := self._target(line)) is not None:
                return target
