"""The answer of a tutor's part: a formula, a list of them, options, a set, arrows or a product."""

import re
from collections.abc import Collection
from dataclasses import replace
from string import ascii_lowercase
from typing import Literal

from quizgen.model.answers import Algebra, Answer, Edges, Expression, NameSet, Slot, SumProduct
from quizgen.model.answers.reading.algebra import LARGEST_POWER
from quizgen.model.answers.reading.products import Conditional
from quizgen.model.answers.reading.text import Unreadable
from quizgen.model.authored import Blank, OwnList, OwnOption, OwnOptions, Source, rewritten
from quizgen.model.blocks import Emphasis, Text
from quizgen.model.errors import Place, QuizgenError, unknown
from quizgen.model.expressions import Expr, Op, Run, Symbol, Word, expr, walk
from quizgen.readers.bank_form import OptionForm, PartForm
from quizgen.readers.own.commands import flattened
from quizgen.readers.own.formulas import Formulas, structural_kind
from quizgen.readers.own.markup import read_line
from quizgen.readers.yaml_file import YamlFile

STRUCTURES = ("set", "arrows", "expression", "algebra")
_POWERS = tuple(map(expr, range(LARGEST_POWER + 1)))
_PAIRS = (["yes", "no"], ["true", "false"])
_LAST = re.compile(r"(?i)(?:none|all|both|neither) of (?:the above|these|the others)\b")
_LETTERED = re.compile(r"(?i)\(?([a-j])[.)] (?=\S)")
_LETTER = r"\(?\b[a-j]\b\)?"
_BY_LETTERS = re.compile(
    rf"(?i)(?:(?:both|neither|either|only|options) )*{_LETTER}"
    rf"(?:(?:,? (?:and|n?or|&)|,) {_LETTER})+(?: only| are (?:both )?(?:true|correct))?\.?"
)


def read_answer(
    form: PartForm, file: YamlFile, formulas: Formulas, printable: Collection[str]
) -> Source:
    answer, place = form.answer, file.place("answer")
    if form.options:
        return _options(form, file, formulas, printable)
    if isinstance(answer, dict):
        if len(answer) < 2:
            raise QuizgenError("a list needs two or more entries. Give one as a formula.", place)
        places = [file.place("answer", key) for key in answer]
        labels = (
            read_label(read_line(key, at, printable), at) or Word("")
            for key, at in zip(answer, places, strict=True)
        )
        return OwnList(tuple(labels), tuple(map(formulas.formula, answer.values(), places)))
    if isinstance(answer, list) and form.kind not in ("set", "arrows"):
        remedy = "Add 'options' to choose from, or 'kind: set' or 'kind: arrows'."
        raise QuizgenError(f"this answer is a list. {remedy}", place)
    typed = answer if isinstance(answer, str) else ", ".join(answer) or "none"
    try:
        key = read_like(typed, form, formulas, place)
    except QuizgenError:
        if not form.kind:
            _check_not_words(typed, place)
        raise
    if not form.accept:
        return key
    others = [read_like(each, form, formulas, file.place("accept")) for each in form.accept]
    values = tuple(each.value for each in others if isinstance(each, Answer))
    if not isinstance(key, NameSet | Edges | Expression) or len(values) < len(others):
        message = "'accept' lists other sets, arrows or expressions, and all must be written out."
        raise QuizgenError(f"{message} Write them out, or remove it.", file.place("accept"))
    return replace(key, also=values)  # type: ignore[arg-type]


def _check_not_words(typed: str, place: Place) -> None:
    """Advice on how to write a formula would lead away from what words need."""
    for pair in _PAIRS:
        if typed.lower() in pair:
            remedy = f"Add 'options: [{', '.join(pair)}]'."
            raise QuizgenError(f"{typed!r} is no formula. {remedy}", place)
    if re.match(r"[A-Za-z]{2,},?(?: [A-Za-z']+,?){3}", typed) and "|" not in typed:
        raise QuizgenError("this answer is no formula. For prose, add 'kind: written'.", place)


def read_like(typed: str, form: PartForm, formulas: Formulas, place: Place) -> Source:
    """A formula or query, or else an answer of the part's kind, typed as a student would."""
    if form.kind not in STRUCTURES or structural_kind(typed) == form.kind:
        return formulas.answer(typed, place)
    if form.kind == "algebra":
        return _algebra(typed, form.among, formulas, place)
    variables = formulas.network.variables if formulas.network else ()
    states = {each.name: each.states for each in variables}
    names = tuple(form.among or states)
    if not names:
        message = "students need names to choose from. Add a 'network', or list them under 'among'."
        raise QuizgenError(message, place)
    slots = tuple(Slot(name, states[name]) if name in states else Slot(name) for name in names)
    empty: Answer = NameSet((), names) if form.kind == "set" else Edges((), names)
    if form.kind == "expression":
        # With no key to go by, the reader must be told that states and α may be meant.
        empty = Expression(SumProduct((Conditional(((names[0], "true"),)),), (), True), slots)
    try:
        return replace(empty, value=empty.read(formulas.with_variables(typed)))
    except Unreadable as error:
        raise QuizgenError(f"cannot read the answer {typed[:60]!r}. {error}", place) from None


def _algebra(typed: str, symbols: list[str], formulas: Formulas, place: Place) -> Algebra:
    if not symbols or not all(s.isidentifier() and s not in formulas.names for s in symbols):
        message = "algebra needs symbols that name no value. List them, as in 'among: [x, y]'."
        raise QuizgenError(message, place)
    tree = formulas.with_names(symbols).formula(typed, place)
    for node in (each for each in walk(tree) if isinstance(each, Op)):
        is_power = node.operator == "^" and node.operands[1] in _POWERS
        if node.operator not in ("+", "-", "*", "/") and not is_power:
            message = f"algebra has only + - * / and whole powers up to {LARGEST_POWER}."
            raise QuizgenError(f"{message} Work the rest out under 'values'.", place)
    named: dict[Expr, Expr] = {Blank(each): Symbol(each) for each in symbols}
    return Algebra(rewritten(tree, named.get), tuple(symbols))


def _options(
    form: PartForm, file: YamlFile, formulas: Formulas, printable: Collection[str]
) -> OwnOptions:
    words = [" ".join(each.text.split()) for each in form.options]
    if len(set(words)) < max(len(words), 2):
        message = "there must be two or more options, and no two the same. Change them."
        raise QuizgenError(message, file.place("options"))
    rule, tests = _tests(form, words, file, formulas)
    # Under shuffled letters, options such as A, B and C would be a trap.
    bare = [each.lower() for each in words] in _PAIRS and rule != "all"
    bare |= all(len(each) == 1 and each.isalpha() for each in words)
    unlettered = _without_letters(words)
    is_ordered = bare or not form.shuffle or unlettered != words or _names_letters(words)
    options = (
        OwnOption(
            read_line(text, file.place("options", at), printable),
            test,
            read_advice(option.feedback, file.place("options", at, "feedback"), printable),
            name=text if bare else "",
            stays=is_ordered or _stays(words, at),
        )
        for at, (option, text, test) in enumerate(zip(form.options, unlettered, tests, strict=True))
    )
    return OwnOptions(tuple(options), rule)


def _without_letters(words: list[str]) -> list[str]:
    """The paper letters the options, so a tutor's own (a), (b), (c) would be printed twice."""
    found = [match for each in words if (match := _LETTERED.match(each))]
    if "".join(each[1] for each in found).lower() != ascii_lowercase[: len(words)]:
        return words
    return [each.string[each.end() :] for each in found]


def _names_letters(words: list[str]) -> bool:
    """Whether an option such as "Both A and B" means two others, and no events of those names."""
    others = [each for each in words if not _BY_LETTERS.fullmatch(each)]
    mentioned = set(re.findall(r"\b\w\b", " ".join(others)))
    for at, each in enumerate(words):
        if _BY_LETTERS.fullmatch(each):
            letters = set(re.findall(r"\b\w\b", each))
            are_earlier = all(letter.lower() in ascii_lowercase[:at] for letter in letters)
            if others[1:] and are_earlier and not letters <= mentioned:
                return True
    return False


def _stays(words: list[str], at: int) -> bool:
    """An option about the others keeps its place, and none may rise past "All of the above"."""
    *earlier, this = (_LAST.match(re.sub("[*_]", "", each)) for each in words[: at + 1])
    return bool(this) or any(each and each[0].lower().endswith("above") for each in earlier)


def _tests(
    form: PartForm, words: list[str], file: YamlFile, formulas: Formulas
) -> tuple[Literal["one", "all", "largest", "smallest"], list[bool | Expr]]:
    """How the right options are told from the rest."""
    answer, place = form.answer, file.place("answer")
    several = isinstance(answer, list) or form.kind == "all-that-apply"

    def at(index: int, key: str) -> Place:
        return file.place("options", index, key)

    def condition(index: int, option: OptionForm) -> bool | Expr:
        return bool(option.when) and formulas.test(option.when, at(index, "when"))

    if any(each.value for each in form.options):
        if several or answer not in ("largest", "smallest"):
            message = "these options have values, so 'answer' must be 'largest' or 'smallest'."
            raise QuizgenError(message, place)
        for index, each in enumerate(form.options):
            if each.when or not each.value:
                message = "this option needs a 'value' as the others have, and no 'when'."
                raise QuizgenError(message, at(index, "when"))
        values = enumerate(each.value for each in form.options)
        tests: list[bool | Expr] = [formulas.formula(v, at(i, "value")) for i, v in values]
        return "largest" if answer == "largest" else "smallest", tests
    computed = any(each.when for each in form.options)
    if isinstance(answer, dict) or (answer == "" and not computed):
        raise QuizgenError("'answer' must repeat the right option, or list several. Add it.", place)
    named = answer if isinstance(answer, list) else [answer] * bool(answer)
    right = [" ".join(each.split()) for each in named]
    for word in right:
        if word not in words:
            raise _no_such_option(word, words, place)
    if computed and right and not several:
        message = "'when' decides which option is right. Remove 'answer', or make it a list."
        raise QuizgenError(message, place)
    tests = [words[i] in right or condition(i, each) for i, each in enumerate(form.options)]
    return "all" if several else "one", tests


def _no_such_option(word: str, words: list[str], place: Place) -> QuizgenError:
    if not re.search(r"[\d,]", word):
        return unknown("option", word, words, place)
    # The option that is spelt most like a number, or like a list, is seldom the one that is meant.
    remedy = f"Repeat one as it is written, or list several in [ ]: {'; '.join(words)}"
    return QuizgenError(f"unknown option {word[:60]!r}. {remedy}", place)


def read_advice(source: str, place: Place, drawn: Collection[str]) -> str:
    line = read_line(flattened(source), place, drawn)
    words = [
        word for each in line for word in (each.text if isinstance(each, Emphasis) else [each])
    ]
    if not all(isinstance(word, str) for word in words):
        message = "advice goes into reports and spreadsheets, so it is plain text."
        raise QuizgenError(f"{message} Write a/b for a fraction, and name no value.", place)
    return "".join(map(str, words))


def read_label(line: Text, place: Place) -> Expr | None:
    if any(isinstance(each, Emphasis) for each in line):
        raise QuizgenError("a label takes words and $...$, but no emphasis.", place)
    items = tuple(each if isinstance(each, Expr) else Word(str(each)) for each in line)
    return Run(items) if items else None
