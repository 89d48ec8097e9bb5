"""Reads a `custom` or `written` question, or what a tutor adds to a built-in one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from quizgen.model.authored import (
    Authored,
    OwnList,
    OwnOptions,
    OwnPart,
    Reused,
    Steps,
    blanks_in,
    nodes_in,
)
from quizgen.model.blocks import Blocks
from quizgen.model.errors import Place, QuizgenError, unknown
from quizgen.model.expressions import Event, Expr, Num, P, Symbol, Term, Word
from quizgen.model.names import named_answers
from quizgen.model.question import Question
from quizgen.model.scenario import Scenario
from quizgen.readers.bank_form import PART_KEYS, PartForm, QuestionForm
from quizgen.readers.own.faults import Unread
from quizgen.readers.own.formulas import Formulas, is_number
from quizgen.readers.own.latex import BLANK
from quizgen.readers.own.markup import read_text
from quizgen.readers.own.parts import read_part, read_reused
from quizgen.readers.own.values import read_tied, read_value
from quizgen.readers.yaml_file import YamlFile

DEFAULT_MARKS = Fraction(2)
_PER_CENT = (Fraction(100), Fraction(1, 100))


def read_own(form: QuestionForm, file: YamlFile, network: Scenario | None) -> Authored:
    names: list[str] = []
    formulas = Formulas(names, network)
    own = _with_values(form, file, formulas, names)
    drawn = tuple(names)
    if isinstance(form.network, dict):
        # A table cannot wait for a value that is worked out from the tables.
        queried = [at for at, (_, source) in enumerate(own.values) if nodes_in(source, Term)]
        early = Formulas(drawn[: min(queried, default=None)], None)
        own = replace(own, tied=read_tied(file.at("network"), early))
    own = _with_hidden(own, form, file, network)
    if form.parts:
        own = _with_parts(own, form, file, formulas, names, drawn)
    elif form.text and (form.answer != "" or form.options):
        keys = {key: getattr(form, key) for key in form.model_fields_set & {"text", *PART_KEYS}}
        keys |= {"marks": form.marks} if form.marks else {}
        single = _of_its_kind(PartForm.model_construct(**keys), form)
        own = replace(own, parts=(read_part(single, file, "1", formulas, drawn, DEFAULT_MARKS),))
    else:
        message = f"a {form.type} question needs 'text' and 'answer', or else 'parts'."
        raise QuizgenError(f"{message} Add them.", file.place())
    _check_told(own, file, network)
    _check_percentages(own, form, file)
    return own


@dataclass(frozen=True)
class Adapting:
    """What a tutor wrote for a built-in question, to be read against each variant of it."""

    form: QuestionForm
    file: YamlFile = field(repr=False)
    illustrated: tuple[Blocks, ...]
    """The texts with pictures, so that a build notices when a picture's file changes."""

    def __call__(self, question: Question) -> Authored:
        form, file = self.form, self.file
        names = [name for name, _ in question.values]
        formulas = Formulas.on(question, names)
        answers = named_answers(question, question.parts)
        own = _with_values(form, file, formulas, names, (*answers, *formulas.roles))
        printable = (*names, *formulas.roles)
        names += answers
        offered = [part.name for part in question.parts]
        own = _with_parts(own, form, file, formulas, names, printable, offered)
        _check_told(own, file, None)
        _check_percentages(own, form, file)
        return own if own.parts else replace(own, parts=tuple(map(Reused, offered)))


def read_adaptation(form: QuestionForm, file: YamlFile) -> Adapting:
    if key := min(form.model_fields_set & {"hide", *PART_KEYS}, default=""):
        remedy = "Remove it." if key == "hide" else "Remove it, or add a part under 'parts'."
        message = f"'{key}' belongs to a question of type 'custom' or 'written'. {remedy}"
        raise QuizgenError(message, file.place(key))
    texts = [form.text, *(t for part in form.parts for t in (part.text, part.explain, part.answer))]
    pictured = (text for text in texts if isinstance(text, str) and "![" in text)
    return Adapting(form, file, tuple(read_text(text, file.place()) for text in pictured))


def _with_values(
    form: QuestionForm,
    file: YamlFile,
    formulas: Formulas,
    names: list[str],
    reserved: Sequence[str] = (),
) -> Authored:
    values = []
    for name, source in form.values.items():
        values.append((name, read_value(source, formulas, file.place("values", name))))
        _declare(name, names, file.place("values", name), reserved)
    conditions = [formulas.condition(s, file.place("where", i)) for i, s in enumerate(form.where)]
    return Authored(tuple(values), tuple(conditions), (), ())


def _with_parts(
    own: Authored,
    form: QuestionForm,
    file: YamlFile,
    formulas: Formulas,
    names: list[str],
    printable: Sequence[str],
    offered: Sequence[str] = (),
) -> Authored:
    """`offered` names the parts of a built-in question."""
    if key := min(form.model_fields_set & PART_KEYS, default=""):
        raise QuizgenError(f"each part has its own '{key}'. Move this one.", file.place(key))
    parts: list[OwnPart | Reused] = []
    for index, each in enumerate(form.parts):
        at = file.at("parts", index)
        if each.use:
            if not offered:
                message = "a question of your own has no parts to reuse. Give 'text' and 'answer'."
                raise QuizgenError(message, at.place())
            if any(part.name == each.use for part in parts):
                raise QuizgenError(f"the part {each.use!r} is listed twice. Keep one.", at.place())
            parts.append(read_reused(each, at, offered, printable))
            continue
        each = _of_its_kind(each, form)
        part = read_part(each, at, str(index + 1), formulas, printable, Fraction(1))
        parts.append(replace(part, is_fixed=True) if offered and each.marks else part)
        for name in _names_of(part, at.place("name")) if each.name else ():
            _declare(name, names, at.place("name"), (*offered, *printable))
        if each.name and (each.name in offered or [p.name for p in parts].count(each.name) > 1):
            raise _taken(each.name, at.place("name"))
    statement = read_text(form.text, file.place("text"), printable)
    return replace(own, statement=statement, parts=tuple(parts))


def _of_its_kind(part: PartForm, question: QuestionForm) -> PartForm:
    is_prose = question.type == "written" and not (part.kind or part.options)
    return part.model_copy(update={"kind": "written"}) if is_prose else part


def _names_of(part: OwnPart, place: Place) -> list[str]:
    if isinstance(part.answer, OwnList):
        return [f"{part.name}_{n}" for n in range(1, len(part.answer.labels) + 1)]
    if not is_number(part.answer):
        message = "only a part whose answer is one number, or a list of formulas, takes a 'name'."
        raise QuizgenError(f"{message} Remove it.", place)
    return [part.name]


def _declare(name: str, names: list[str], place: Place, reserved: Sequence[str]) -> None:
    if not name.isidentifier():
        raise QuizgenError(f"{name!r} cannot be a name. Use letters, digits and _.", place)
    if name in names or name in reserved:
        raise _taken(name, place)
    names.append(name)


def _taken(name: str, place: Place) -> QuizgenError:
    return QuizgenError(f"the name {name!r} is already taken. Choose another.", place)


def _with_hidden(
    own: Authored, form: QuestionForm, file: YamlFile, network: Scenario | None
) -> Authored:
    if not form.hide:
        return own
    if not network:
        raise QuizgenError("there is no 'network' to hide. Add one.", file.place("hide"))
    variables = [each.name for each in network.variables]
    for word in form.hide:
        if word not in (valid := ("graph", "tables", *variables)):
            raise unknown("thing to hide", word, valid, file.place("hide"))
    tables = tuple(name for name in variables if {name, "tables"} & {*form.hide})
    return replace(own, hides_graph="graph" in form.hide, hidden_tables=tables)


def _check_told(own: Authored, file: YamlFile, network: Scenario | None) -> None:
    """Refuses a question whose key hangs on a drawn number that students are never told."""
    answers = [p.answer for p in own.parts if isinstance(p, OwnPart)]
    options = [o for each in answers if isinstance(each, OwnOptions) for o in each.options]
    words = (own.statement, *(part.prompt for part in own.parts), *(o.text for o in options))
    keys = tuple(each for each in answers if not isinstance(each, tuple))
    printed, needed = blanks_in(words), blanks_in(keys)
    derived = {name: source for name, source in own.values if isinstance(source, Expr)}
    for name, source in reversed(derived.items()):
        printed |= blanks_in(source) if name in printed else set()
        needed |= blanks_in(source) if name in needed else set()
    used = set(_tables_used((keys, *(derived[n] for n in derived.keys() & needed)), network))
    told = {e.variable for n in derived.keys() & printed for e in _subjects(derived[n])}
    tied = own.tied.variables if own.tied else ()
    for variable in network.variables if network else ():
        name, is_hidden = variable.name, variable.name in own.hidden_tables
        if own.tied and name in tied:
            in_table = blanks_in(own.tied.formulas_of(name))
            for value, source in reversed(derived.items()):
                in_table |= blanks_in(source) if value in in_table else set()
            printed |= set() if is_hidden else in_table
            needed |= in_table if name in used else set()
        elif is_hidden and name in used - told and not variable.is_pinned:
            message = f"an answer depends on the table of {name}, which is drawn but hidden."
            remedy = "Write its entries as values, and print those in the text."
            raise QuizgenError(f"{message} {remedy}", file.place("hide"))
    for name, drawn in reversed(own.values):
        varies = isinstance(drawn, Steps) or (isinstance(drawn, tuple) and len(drawn) > 1)
        if varies and name in needed - printed:
            message = f"an answer depends on {name!r}, which is drawn but never printed."
            remedy = f"Put {{{{{name}}}}} in the text."
            raise QuizgenError(f"{message} {remedy}", file.place("values", name))


def _check_percentages(own: Authored, form: QuestionForm, file: YamlFile) -> None:
    """Refuses {{p}}% if students would read 0.3% where the key works with 0.3."""
    answers = tuple(part.answer for part in own.parts if isinstance(part, OwnPart))
    keys = tuple(each for each in answers if not isinstance(each, tuple))
    formulas = (keys, own.values, own.tied.cells if own.tied else ())
    converts = any(each.value in _PER_CENT for each in nodes_in(formulas, Num))
    shares = {name for name, source in own.values if _is_below_one(source)}
    suspects = set() if converts else shares & blanks_in(formulas)
    texts = [(form.text, file.place("text"))]
    texts += [(part.text, file.place("parts", at, "text")) for at, part in enumerate(form.parts)]
    for text, place in texts:
        for found in re.finditer(rf"{BLANK}\$? ?(?:\\?%|per ?cent\b)", text):
            name, is_percentage = found.groups()
            if is_percentage or name in suspects:
                cause = "says per cent twice" if is_percentage else "would print 0.3 as 0.3%"
                remedy = f"Write {{{{{name}%}}}} alone, which prints 0.3 as 30%."
                raise Unread(f"{found[0]} {cause}. {remedy}", found[0]).placed(place)


def _is_below_one(source: Steps | tuple[Fraction, ...] | Expr) -> bool:
    if isinstance(source, Expr):
        return False
    return (source.high if isinstance(source, Steps) else max(source)) < 1


def _subjects(formula: Expr) -> list[Event]:
    return [event for term in nodes_in(formula, Term) for event in nodes_in(term.of, Event)]


def _tables_used(formulas: object, network: Scenario | None) -> Iterator[str]:
    """Those of the variables that are queried, and of their ancestors."""
    parents = {each.name: each.parents for each in network.variables} if network else {}
    for term in nodes_in(formulas, Term):
        if term.head not in (P, Word("table")):
            continue
        subject = {each.name for each in nodes_in(term.of, Symbol)}
        subject |= {each.variable for each in nodes_in(term.of, Event)}
        given = {each.variable for each in nodes_in(term.given, Event)}
        first = min(subject)
        is_entry = term.head != P or (len(subject) == 1 and given == {*parents.get(first, ())})
        wanted = subject if is_entry else subject | given
        for name in reversed(parents):
            if name in wanted:
                yield name
                wanted |= set() if is_entry else set(parents[name])
