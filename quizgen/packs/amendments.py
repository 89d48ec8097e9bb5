"""Works a tutor's amendments out on the numbers of one frozen paper."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from quizgen.authoring.equations import derive
from quizgen.draw.redraw import Redraw, require
from quizgen.engine.errors import EngineError
from quizgen.marking.entries import Amendment
from quizgen.marking.following import Earlier, followed
from quizgen.marking.results import Alternative, Amended
from quizgen.marking.summary import question_kind
from quizgen.model.answers import Answer, Choice, Number, Option, Selection
from quizgen.model.authored import nodes_in, rewritten
from quizgen.model.blocks import Blocks, Equation
from quizgen.model.errors import Place, QuizgenError
from quizgen.model.expressions import Expr, Known, Relation, Term, Word, references
from quizgen.model.names import named_answers, named_values
from quizgen.model.question import Paper, Part, Question, part_letter
from quizgen.questions.own.answers import answer_to, bound, exact_value, setting_of
from quizgen.readers.own.formulas import Formulas
from quizgen.writers.plain import plain


class Unworkable(Exception):
    """An amendment cannot be worked out on this paper. The text says why."""


def amended_questions(paper: Paper, amendments: Sequence[Amendment]) -> dict[int, Amended]:
    """By the question's number. New keys come first, since what is accepted may build on them."""
    found: dict[int, Amended] = {}
    for amendment in sorted(amendments, key=lambda each: each.action != "answer"):
        if position := position_in(paper, amendment):
            number, index = position
            before = found.get(number) or Amended(paper.questions[number - 1])
            try:
                found[number] = applied(before, index, amendment)
            except Unworkable:  # `amend` has said so, for the papers that it knew
                if amendment.action == "answer":
                    found[number] = replace(before, unworkable=before.unworkable | {index})
    return found


def takes(paper: Paper, amendment: Amendment) -> bool:
    """Whether the amendment, by itself, can be worked out on this paper."""
    if not (position := position_in(paper, amendment)):
        return False
    try:
        applied(Amended(paper.questions[position[0] - 1]), position[1], amendment)
    except Unworkable:
        return False
    return True


def position_in(paper: Paper, amendment: Amendment) -> tuple[int, int] | None:
    """The question's number and the part's index, if this paper has the part."""
    for number, question in enumerate(paper.questions, 1):
        labels = [f"{number}{part_letter(index)}" for index in range(len(question.parts))]
        if amendment.part in labels and amendment.only in ("", question_kind(question)):
            return number, labels.index(amendment.part)
    return None


def applied(amended: Amended, index: int, amendment: Amendment) -> Amended:
    question = amended.question
    if amendment.action == "drop":
        return replace(amended, dropped=amended.dropped | {index})
    if amendment.action == "full-marks":
        return replace(amended, given_away=amended.given_away | {index})
    try:
        if amendment.action == "answer":
            question = _with_new_key(question, index, amendment.formula)
            return replace(amended, question=question, unworkable=amended.unworkable - {index})
        alternative = _alternative(question, index, amendment)
    except (Redraw, EngineError, QuizgenError) as error:
        raise Unworkable(getattr(error, "message", f"{error}.")) from None
    return replace(amended, alternatives=(*amended.alternatives, alternative))


def _with_new_key(question: Question, index: int, source: str) -> Question:
    part = question.parts[index]
    answer, formula = _worked_out(question, index, source)
    if isinstance(answer, Number):
        _require_possible(answer, "the formula")
    # The tutor's explanation may describe the old formula, so it goes with the old working.
    working = _working(part, formula, answer)
    mistakes = tuple(each for each in part.mistakes if each.value != answer.value)
    new = replace(part, answer=answer, formula=formula, working=working, mistakes=mistakes)
    return replace(question, parts=_followed_through(question.parts, index, new, strict=True))


def _alternative(question: Question, index: int, amendment: Amendment) -> Alternative:
    part = question.parts[index]
    known = [each for each in part.mistakes if each.id == amendment.formula]
    if known:
        other = replace(part, answer=replace(part.answer, value=known[0].value), formula=None)
    else:
        answer, formula = _worked_out(question, index, amendment.formula)
        if isinstance(answer, Number) and answer.scale == "probability" and answer.value > 1:
            answer = replace(answer, scale="ratio")
        other = replace(part, answer=answer, formula=formula)
    parts = _followed_through(question.parts, index, other, strict=False)
    return Alternative(index, parts, amendment.marks, amendment.formula if known else "")


def usable_names(question: Question, index: int) -> dict[str, Known]:
    """What a formula may use: the drawn values, earlier answers, and the part's present key."""
    known = named_values(question) | named_answers(question, question.parts[:index])
    if isinstance(answer := question.parts[index].answer, Number):
        key = Known(Word("key"), answer.value)
        own = named_answers(question, [question.parts[index]])
        known = {"key": key} | known | dict.fromkeys(own, key)
    return known


def option_words(option: Option) -> str:
    return plain(option.shown, "aima") or option.name


def named_options(answer: Choice | Selection, source: str) -> list[Option]:
    """The options that the source lists, by their words or their letters, if it is such a list."""

    def folded(text: str) -> str:
        return " ".join(text.casefold().split()).strip(" .[]")

    options = {folded(each.name): each for each in answer.options}
    options |= {folded(option_words(each)): each for each in answer.options}
    for pieces in ([source], source.split(";"), source.split(",")):
        if (names := set(map(folded, pieces))) <= options.keys():
            return [each for each in answer.options if each in map(options.get, names)]
    return []


def _worked_out(question: Question, index: int, source: str) -> tuple[Answer, Expr | None]:
    """The answer that the formula gives here, and the formula with these numbers behind it."""
    old = question.parts[index].answer
    if isinstance(old, Choice | Selection) and (named := named_options(old, source)):
        if isinstance(old, Selection):  # the feedback on each option was written for the old key
            return replace(old, value=tuple(each.name for each in named), feedback=()), None
        require(len(named) == 1, "this part takes one option")
        return replace(old, value=old.options.index(named[0])), None
    known = usable_names(question, index)
    tree = Formulas.on(question, tuple(known)).answer(source, Place(""))
    is_query = isinstance(tree, Word | Relation) or nodes_in(tree, Term)
    setting = setting_of(question) if is_query else None  # it is slow to make
    answer = answer_to(tree, known, setting)
    same_size = len(answer.entries(answer.value)) == len(old.entries(old.value))
    require(
        type(answer) is type(old) and same_size,
        "the formula's answer is not of the kind that this part asks for",
    )
    formula = bound(tree, known, setting) if isinstance(answer, Number) else None
    return replace(old, value=answer.value), formula


def _followed_through(
    parts: Sequence[Part], index: int, new: Part, strict: bool
) -> tuple[Part, ...]:
    """The parts with one replaced, and every later key that depends on it worked out again."""
    done, changed = [*parts[:index], new], {new.name}
    for part in parts[index + 1 :]:
        used = {known.part for known in references(part.formula)} if part.formula else set()
        if used & changed:
            try:
                part = _recomputed(part, {each.name: each.answer for each in done})
                changed.add(part.name)
            except Redraw:
                if strict:
                    raise
        done.append(part)
    return tuple(done)


def _recomputed(part: Part, earlier: dict[str, Answer]) -> Part:
    def current(node: Expr) -> Expr | None:
        if isinstance(node, Known) and node.part:
            source = earlier[node.part]
            return replace(node, value=source.entries(source.value)[node.index])
        return None

    formula, answer = rewritten(part.formula, current), part.answer
    assert formula is not None
    if isinstance(answer, Number):
        answer = replace(answer, value=exact_value(formula))
        _require_possible(answer, "a later part that follows from it")
    else:
        keys = {name: Earlier(each, None) for name, each in earlier.items()}
        answer = followed(answer, formula, keys) or answer
    # Its known mistakes were worked out from the old key.
    working = _working(part, formula, answer)
    return replace(part, answer=answer, formula=formula, working=working, mistakes=())


def _require_possible(answer: Number, what: str) -> None:
    if answer.scale == "probability":
        require(0 <= answer.value <= 1, f"{what} gives {float(answer.value):.3g}, no probability")
    require(answer.scale != "count" or answer.value.denominator == 1, f"{what} gives no count")


def _label(part: Part) -> Expr:
    """What the working calls the answer."""
    equations = [block for block in part.working if isinstance(block, Equation)]
    return equations[-1].steps[0] if equations else Word("answer")


def _working(part: Part, formula: Expr | None, answer: Answer) -> Blocks:
    if formula is None or not isinstance(answer, Number):
        return ()
    return (derive(_label(part), formula, Fraction(answer.value)),)
