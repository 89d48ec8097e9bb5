"""Writes a question from top to bottom: its statement, and then each part in turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Required, TypedDict, Unpack, overload

from quizgen.authoring.exposure import Exposed, flattened
from quizgen.authoring.quantities import Quantities, Quantity, in_full
from quizgen.authoring.sentences import Filling, filled
from quizgen.authoring.setting import Setting
from quizgen.model.answers import Answer
from quizgen.model.blocks import Block, Blocks, Bullets, Paragraph, Phrase, Table, Text, para
from quizgen.model.expressions import Expr, Known, Symbol, references
from quizgen.model.question import Hint, Marks, Mistake, Part, Question


@dataclass(frozen=True, slots=True)
class Steps:
    """A list or table in the working that takes one step a line. Hints show its first lines."""

    block: Bullets | Table


Sentence = str | Text
"""A string has its places filled from `Builder.let`. Text is ready to print."""
Line = str | Block | Quantity | Quantities | Steps
"""A string is a paragraph, and a quantity stands for its working."""
_WORKED = Quantity | Quantities


class Details(TypedDict, total=False):
    """The rest of a part. `Part` says more about each."""

    marks: Required[Marks]
    idea: Required[Sentence]
    working: Sequence[Line]
    """The answer's own equation comes last, unless the quantity is among these lines."""
    mistakes: Iterable[Mistake]
    detail: Sequence[Line]
    hints: Iterable[Hint]
    formula: Expr
    """Follow-through for an answer that is no quantity, or that is worked another way."""
    needs: Iterable[str]
    """Earlier parts that it rests on, though it uses none of their numbers."""
    premise: Sentence
    supposition: Sentence
    alone: Sentence


class Builder:
    def __init__(self, topic: str, setting: Setting | None = None) -> None:
        """The title is that of the setting's story, or else the topic."""
        self.setting = setting
        self._title = setting.titled(topic) if setting else topic
        self._story = setting.story if setting else None
        self._places: dict[str, Filling] = {}
        self._exposed: dict[str, Fraction | str] = {}
        self._statement: Blocks = ()
        self._lead: Blocks = ()
        self._in_force: tuple[str, ...] = ()
        self._parts: dict[str, Part] = {}

    def let(self, **places: Filling) -> None:
        """Say what fills each `{name}` in the sentences from here on."""
        self._places |= places

    def expose(self, **named: Exposed) -> None:
        """Name printed numbers, or variables by their roles, for a tutor's own formulas."""
        for name, value in named.items():
            self._exposed |= flattened(name, value)

    def state(self, *lines: Line) -> None:
        """Add to the opening statement. Under `ask:`, the shared network is printed instead."""
        self._statement += self._blocks(lines)

    def lead(self, *lines: Line) -> None:
        """Print these before the next part. They hold for the later parts too."""
        self._lead += self._blocks(lines)

    def afresh(self) -> None:
        """The parts from here on rely on no earlier part's lead or premise."""
        self._in_force = ()

    @overload
    def ask(
        self, name: str, prompt: Sentence, answer: Quantity, **details: Unpack[Details]
    ) -> Known: ...

    @overload
    def ask(
        self, name: str, prompt: Sentence, answer: Quantities | Answer, **details: Unpack[Details]
    ) -> tuple[Known, ...]: ...

    def ask(
        self,
        name: str,
        prompt: Sentence,
        answer: Quantity | Quantities | Answer,
        **details: Unpack[Details],
    ) -> Known | tuple[Known, ...]:
        """Add a part, and return its answer. A later formula that uses this follows through."""
        if name in self._parts:
            raise ValueError(f"two parts are named {name!r}")
        for needed in (needs := tuple(details.get("needs", ()))):
            if needed not in self._parts:
                raise ValueError(f"{name!r} needs {needed!r}, which is not an earlier part")
        lines, formula = list(details.get("working", ())), details.get("formula")
        formula = formula and in_full(formula)
        if isinstance(answer, _WORKED):
            lines += [] if any(line is answer for line in lines) else [answer]
            key: Answer = answer.answer()
            formula = formula or answer.in_full()
        else:
            key = answer
        self._parts[name] = part = Part(
            name=name,
            lead=self._lead,
            prompt=self._text(prompt),
            detail=self._blocks(details.get("detail", ())),
            marks=details["marks"],
            answer=key,
            idea=self._text(details["idea"]),
            working=self._blocks(lines),
            steps=next((line.block for line in lines if isinstance(line, Steps)), None),
            hints=tuple(details.get("hints", ())),
            formula=formula if formula and references(formula) else None,
            mistakes=tuple(details.get("mistakes", ())),
            needs=needs,
            inherits=self._in_force,
            premise=self._text(details.get("premise", ())),
            supposition=self._text(details.get("supposition", ())),
            alone=self._text(details.get("alone", ())),
        )
        self._in_force += (name,) if part.lead or part.premise else ()
        self._lead = ()
        if isinstance(answer, Quantity):
            return part.known(answer.label)
        numbers = key.entries(key.value)
        labels = getattr(key, "labels", [Symbol(name)] * len(numbers))
        return tuple(Known(labels[at], number, name, at) for at, number in enumerate(numbers))

    def finish(self) -> Question:
        named = self._exposed.items()
        return Question(
            title=self._title,
            statement=self._statement,
            parts=tuple(self._parts.values()),
            story=self._story,
            values=tuple((name, each) for name, each in named if not isinstance(each, str)),
            roles=tuple((name, each) for name, each in named if isinstance(each, str)),
        )

    def opened_with(self, opening: Phrase, lines: Iterable[Line]) -> Blocks:
        """The lines, with these words in front of their first paragraph."""
        first, *rest = self._blocks(lines) or (para(),)
        if isinstance(first, Paragraph):
            return (para(opening, " ", first.text), *rest)
        return (para(opening), first, *rest)

    def _text(self, sentence: Sentence) -> Text:
        return filled(sentence, self._places) if isinstance(sentence, str) else sentence

    def _blocks(self, lines: Iterable[Line]) -> Blocks:
        blocks: list[Block] = []
        for line in lines:
            if isinstance(line, str):
                blocks += [Paragraph(self._text(line))] if line else []
            elif isinstance(line, _WORKED):
                blocks += line.working()
            else:
                blocks.append(line.block if isinstance(line, Steps) else line)
        return tuple(blocks)
