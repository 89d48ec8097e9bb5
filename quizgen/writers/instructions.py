"""What a paper tells its candidates. On any matter that the tutor has spoken of, we say nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from quizgen.model.answers import Answer, Choice
from quizgen.model.blocks import (
    Blocks,
    Bullets,
    Paragraph,
    Text,
    expressions,
    listed,
    para,
    strong,
    text,
)
from quizgen.model.durations import extended
from quizgen.model.expressions import Num, walk
from quizgen.model.question import Paper, Question, Rubric
from quizgen.model.sections import Section
from quizgen.writers import wording
from quizgen.writers.plain import marks_text, plain_blocks
from quizgen.writers.scheme import parted

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(?:\d+|{'|'.join(_NUMBERS[1:])})"
_ANSWER = r"\b(?:answer|attempt|choose|complete|do|solve|select|submit)"
_CHOICE = re.compile(
    rf"{_ANSWER} (?:(?:any|only|exactly|just|at least|at most|up to) )*{_COUNT} (?:\(\d+\) )?"
    r"(?:(?:other|further|more) )?(?:questions?|problems?|(?:out )?of (?:the|these|\d)|from)\b"
    r"(?![\w ]{0,20} (?:options|answers|letters|choices)\b)"
    rf"|{_ANSWER} (?:any {_COUNT}|either)\b|\bbest {_COUNT}\b"
    rf"|\b(?:any|and) {_COUNT} (?:other|further|(?:questions? )?(?:from|of the))"
)
_WHICH = re.compile(rf"{_ANSWER} (?:all|both|every|each|the|questions?|as many)\b|\bcompulsory")
_ALL = re.compile(rf"{_ANSWER} (?:all|every) (?:the |{_COUNT} )?questions?(?:\.|$)")
_PRECISION = re.compile(
    r"decimal places?|significant (?:figure|digit)|sig\.? ?fig|\d ?(?:d\.?p|s\.?f)\b"
    r"|\bas (?:an? )?(?:\w+ )?(?:fraction|percentage)|nearest"
)
_FIGURES = re.compile(rf"({_COUNT}) ?(?:sig|s\.?f\b)")
_WHERE = re.compile(
    r"answer ?(?:book|sheet)|\b(?:pen|pencil|ink|separate sheets?|own paper)\b"
    r"|\b(?:write|type|enter|put|record) (?:all )?(?:your|each|the) (?:final )?answers?"
)
_OPTIONS = re.compile(r"\boptions?\b|multiple.choice|\b(?:tick|circle)\b")
_FOLLOW_THROUGH = re.compile(r"follow.?through|carried forward|\bno (?:partial|method) ")
_WAIT = re.compile(r"(?:not|n.t) (?:turn|open|start|begin)\b|\buntil (?:you are )?(?:told|instruc)")


def _tutors(rubric: Rubric) -> str:
    blocks = (*rubric.instructions, Paragraph(rubric.submit))
    return " ".join(plain_blocks(blocks, rubric.notation).lower().split())


def has_front_page(rubric: Rubric) -> bool:
    """Whether the first question must start a new page, as it must under "Do not turn over"."""
    return rubric.cover or bool(rubric.instructions and _WAIT.search(_tutors(rubric)))


def all_instructions(paper: Paper, on_screen: bool = False) -> Blocks:
    """The student's extra time, the tutor's instructions, and then ours, for a PDF or a page."""
    blocks = [*paper.rubric.instructions]
    lines = instructions(paper, on_screen)
    if lines and paper.rubric.layout == "compact" and not paper.rubric.cover:
        blocks.append(Paragraph(parted(lines, " ")))
    elif lines:
        last = blocks[-1] if blocks else None
        if isinstance(last, Bullets) and not last.numbered:
            lines = last.items + lines
            blocks.pop()
        blocks.append(Bullets(lines))
    if blocks and paper.rubric.cover:
        blocks.insert(0, para(strong("Instructions")))
    return (*_extra_time(paper), *blocks)


def _extra_time(paper: Paper) -> Iterator[Paragraph]:
    if paper.student and (extra := paper.student.extra_time):
        usual = paper.rubric.duration
        whole = extended(usual, extra)
        total = f" You have {whole} in all, in place of {usual.rstrip('.')}." if whole else ""
        yield para(strong(f"Extra time: {extra}."), total)


def instructions(paper: Paper, on_screen: bool = False) -> tuple[Text, ...]:
    rubric = paper.rubric
    lines = [*map(text, _standard(paper, on_screen))] if rubric.standard_instructions else []
    if not rubric.standard_instructions and (choice := choice_of_questions(rubric)):
        lines.append(text(choice))
    return (*lines, rubric.submit) if rubric.submit else tuple(lines)


def _standard(paper: Paper, on_screen: bool) -> Iterator[str | Text]:
    rubric, said = paper.rubric, _tutors(paper.rubric)
    answers = [part.answer for _, part in paper.labelled_parts()]
    yield f"{_which(paper, said)} The marks for each part are shown in square brackets.".strip()
    if any(map(wording.by_figures, answers)) and not _PRECISION.search(said):
        yield f"Unless a part says otherwise, give each number {rubric.tolerance.in_words()}."
    listing = [each for each in answers if each.printed_options()]
    if listing and not _OPTIONS.search(said):
        yield from _on_options(listing)
    if rubric.hand_in != "none":
        if not _WHERE.search(said):
            yield _where(rubric, on_screen)
        if rubric.anonymous and not re.search(r"\bnames?\b", said):
            yield "Marking is anonymous. Give your student ID, and do not write your name."
        follows = any(wording.sources(part) for _, part in paper.labelled_parts())
        if follows and rubric.follow_through and not _FOLLOW_THROUGH.search(said):
            yield "If an earlier answer is wrong, using it correctly still earns marks."
    note = wording.notation_note(rubric.notation)
    if note and any(map(wording.has_events, paper.questions)):
        yield note


def _on_options(answers: Sequence[Answer]) -> Iterator[str]:
    if all(isinstance(each, Choice) for each in answers):
        shown = (option.shown for each in answers for option in each.printed_options())
        nodes = (node for line in shown for each in expressions(line) for node in walk(each))
        rounded = " Numbers in the options may be rounded." * any(type(n) is Num for n in nodes)
        yield f"Where a part lists options, choose one.{rounded}"


def _where(rubric: Rubric, on_screen: bool) -> str:
    if on_screen and rubric.hand_in == "paper":
        return "Write each final answer in the space provided, in dark ink. Cross out any mistake."
    if on_screen:
        return (
            "Type each final answer in its box. Then choose “Save answers” at the foot of this"
            " page, and hand in the file that it saves."
        )
    where = "at the end of the sheet" if rubric.layout == "compact" else "in the space provided"
    if rubric.hand_in == "typed":
        return (
            f"Give each final answer {where}. To hand in a file, type into this PDF and save it."
            " Do not use “Print to PDF”."
        )
    return f"Write each final answer {where}, in dark ink. Leave the corners clear."


def last_words(rubric: Rubric) -> str:
    """For the foot of the cover of a paper that is sat in a hall."""
    sat = rubric.cover and rubric.hand_in == "paper" and rubric.duration
    if sat and rubric.standard_instructions and not _WAIT.search(_tutors(rubric)):
        return "Do not turn over until you are told to do so."
    return ""


def _which(paper: Paper, said: str) -> str:
    if choice := choice_of_questions(paper.rubric):
        return choice
    if _CHOICE.search(said) or _WHICH.search(said) or _offers_choice(paper.rubric):
        return ""
    return f"Answer {_all_of(len(paper.questions))}."


def choice_of_questions(rubric: Rubric) -> str:
    """Which questions to answer and which count, if there is a choice."""
    if not any(section.answer for section in rubric.sections):
        return ""
    rule = "If you answer more, your best answers count."
    if _CHOICE.search(said := _tutors(rubric)):
        return "" if re.search(r"\b(?:best|first|more than|extra)\b", said) else rule
    if not rubric.sections[0].title:
        return f"Answer {_some_of(rubric.sections[0])}. {rule}"
    clauses = listed(f"{_some_of(each)} in {_short_title(each)}" for each in rubric.sections)
    return f"Answer {''.join(map(str, clauses))}. {rule}"


def _short_title(section: Section) -> str:
    found = re.match(r"(?i)(?:section|part) \w+\b", section.title)
    return found[0] if found else f"“{section.title}”"


def _in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _all_of(count: int) -> str:
    return {1: "the question", 2: "both questions"}.get(count, f"all {count} questions")


def _some_of(section: Section) -> str:
    count = len(section.numbers)
    if not section.answer:
        return _all_of(count) if count < 3 else f"all {_in_words(count)} questions"
    which = "any " * (section.answer > 1) + _in_words(section.answer)
    return f"{which} of the {_in_words(count)} questions"


def _offers_choice(rubric: Rubric) -> bool:
    """Whether the tutor's words at the head of a section do."""
    return any(_CHOICE.search(_said_in(section, rubric)) for section in rubric.sections)


def _said_in(section: Section, rubric: Rubric) -> str:
    words = f"{section.title} {plain_blocks(section.instructions, rubric.notation)}"
    return " ".join(words.lower().split())


def section_marks(section: Section, paper: Paper) -> str:
    return marks_text(section.worth([question.marks for question in paper.questions]))


def section_opening(section: Section, rubric: Rubric, solutions: bool = False) -> Blocks:
    """What stands under a section's title."""
    if solutions:
        best = f"best {_in_words(section.answer or 0)} answers count"
        rule = f"The {best if section.answer != 1 else 'best answer counts'}."
        return (para(rule),) if section.answer else ()
    said = _said_in(section, rubric)
    if _CHOICE.search(said) or _WHICH.search(said):
        return section.instructions
    if section.answer or (rubric.standard_instructions and any(s.answer for s in rubric.sections)):
        return (para(f"Answer {_some_of(section)} in this section."), *section.instructions)
    return section.instructions


def sections_by_start(rubric: Rubric) -> dict[int, Section]:
    """Those that have a heading, by the number of the question that it stands over."""
    return {section.numbers[0]: section for section in rubric.sections if section.title}


def has_no_blanks(rubric: Rubric) -> bool:
    return rubric.layout == "compact" and rubric.hand_in == "none"


def form_of_answer(question: Question, index: int, rubric: Rubric) -> Text:
    """A part's hint on form. A sheet with no blanks adds what their labels would say."""
    hint, answer = wording.new_hint(question, index, rubric), question.parts[index].answer
    first, *rest = answer.boxes()
    if first.options and not first.several and rubric.hand_in != "none" and not rest:
        return ()  # The options stand beside their ticks.
    if has_no_blanks(rubric) and rest:
        labels = listed(label for label, _ in answer.pieces())
        return text("Give the values for ", labels, ", in that order. ", hint) if labels else hint
    if has_no_blanks(rubric) and not hint:
        names = [option.name for option in first.options if not option.shown]
        if names and names != ["yes", "no"]:
            return text("Answer ", listed(names, "or"), ".")
    return hint


def disagreements(rubric: Rubric) -> Iterator[str]:
    """Where the tutor's instructions promise something that marking will not do."""
    said, chooses = _tutors(rubric), any(section.answer for section in rubric.sections)
    if not chooses and (_CHOICE.search(said) or _offers_choice(rubric)):
        yield (
            "The instructions seem to offer a choice of questions, but every question counts in"
            " the total. Add a line such as 'answer: 2' to the bank, or to the section."
        )
    if chooses and _ALL.search(said) and not _CHOICE.search(said):
        yield "The instructions ask for every question, but 'answer' offers a choice. Change one."
    if found := _PRECISION.search(said):
        figures = _FIGURES.search(said)
        asked = figures and (
            int(figures[1]) if figures[1].isdigit() else _NUMBERS.index(figures[1])
        )
        enough = asked and asked >= rubric.tolerance.figures and not rubric.tolerance.exact
        if not enough and "fraction" not in found[0]:
            yield (
                f"The instructions say how to round ('{found[0]}'), but marking wants each number"
                f" {rubric.tolerance.in_words()}. Change the instructions, or set 'precision'."
            )
