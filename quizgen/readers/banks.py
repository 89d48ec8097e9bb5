"""Reads a bank. It runs nothing, and opens only files that it names inside its own folder."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from quizgen.bundled import bundled
from quizgen.model.authored import OWN_TYPES
from quizgen.model.bank import Bank, Entry, Given, Pool
from quizgen.model.blocks import Blocks, Bullets, Text
from quizgen.model.errors import Place, QuizgenError, unknown
from quizgen.model.question import Rubric
from quizgen.model.scenario import Scenario
from quizgen.model.sections import Section
from quizgen.model.tolerance import Tolerance
from quizgen.readers.bank_form import (
    LONGEST_TEXT,
    MOST_QUESTIONS,
    OWN_KEYS,
    BankForm,
    QuestionForm,
    QuestionOrPoolForm,
    SectionForm,
)
from quizgen.readers.folder import BankFolder
from quizgen.readers.long_numbers import given_for_print, network_for_print
from quizgen.readers.numbers import exact_number
from quizgen.readers.scenarios import bundled_scenarios, read_scenario, scenario_from
from quizgen.readers.yaml_file import Step, Value, YamlFile, read_yaml
from quizgen.readers.yaml_forms import validate


def bundled_banks() -> dict[str, Path]:
    """The banks that ship with quizgen, by name."""
    return {path.stem: path for path in sorted(bundled("question_banks").glob("*.yaml"))}


def find_bank(bank: str | Path) -> Path:
    """The file of that name, with or without its ending, or else the bundled bank."""
    path, shipped = Path(bank), bundled_banks()
    for file in (path, Path(f"{path}.yaml"), Path(f"{path}.yml")):
        if file.is_file():
            return file
    if str(bank) in shipped:
        return shipped[str(bank)]
    nearby = [str(each) for each in sorted(path.parent.glob("*.y*ml"))[:20]]
    raise unknown("bank", str(bank), [*nearby, *shipped])


def read_bank(bank: str | Path) -> Bank:
    path = find_bank(bank)
    file = read_yaml(path)
    if isinstance(file.data, str) or "variables" in file.data:
        remedy = "Give a YAML file with 'title' and 'questions', as 'quizgen init' writes."
        raise QuizgenError(f"this is not a bank. {remedy}", Place(file.name))
    form = validate(file, BankForm)
    folder = BankFolder(path.parent)
    scenarios = _scenarios(form, file, folder)
    # A Mac spells an accented file name differently, and the draws must not change with that.
    name = unicodedata.normalize("NFC", path.stem)
    outline = _Outline(folder, scenarios)
    outline.read(form, file)
    return Bank(
        id=form.id or f"{name}/{form.title}",
        name=name,
        rubric=_rubric(form, file, folder, tuple(outline.sections)),
        entries=tuple(outline.entries),
        scenarios=tuple(scenarios.values()),
        pools=tuple(outline.pools),
        total=form.total,
        revision_notes=form.revision_notes,
        places=outline.places | {"total": file.place("total")},
    )


class _Outline:
    """Numbers the questions through their sections and pools."""

    def __init__(self, folder: BankFolder, scenarios: dict[str, Scenario]) -> None:
        self._folder, self._scenarios = folder, scenarios
        self._count = 0
        self.entries: list[Entry] = []
        self.pools: list[Pool] = []
        self.sections: list[Section] = []
        self.places: dict[str, Place] = {}

    def read(self, form: BankForm, file: YamlFile) -> None:
        if form.sections and (key := "questions" if form.questions else form.answer and "answer"):
            message = f"this bank has 'sections', so '{key}' belongs in one of them. Move it."
            raise QuizgenError(message, file.place(key))
        for index, section in enumerate(form.sections):
            at = file.at("sections", index)
            words = _instructions(at.at("instructions")) if section.instructions else ()
            title = _heading(section.title, at.place("title"))
            self._section(section, at, title or f"Section {chr(ord('A') + index)}", words)
        if form.questions:
            self._section(form, file, "", ())

    def _section(
        self, form: BankForm | SectionForm, file: YamlFile, title: str, instructions: Blocks
    ) -> None:
        first = len(self.entries) + 1
        for index, question in enumerate(form.questions):
            self._add(question, file.at("questions", index))
        numbers = tuple(range(first, len(self.entries) + 1))
        if (form.answer or 0) > len(numbers):
            message = (
                f"'answer' is {form.answer}, but there are only {len(numbers)} to choose from."
            )
            raise QuizgenError(f"{message} Lower it, or add questions.", file.place("answer"))
        answer = None if form.answer == len(numbers) else form.answer
        if title or answer:
            self.places[f"answer.{len(self.sections)}"] = file.place("answer")
            self.sections.append(
                Section(title=title, numbers=numbers, answer=answer, instructions=instructions)
            )

    def _add(self, form: QuestionOrPoolForm, file: YamlFile) -> None:
        if not form.pool:
            self.entries.append(self._entry(form, file))
            return
        entries = [
            self._entry(
                each if each.marks else each.model_copy(update={"marks": form.marks}),
                file.at("from", index),
            )
            for index, each in enumerate(form.pool)
        ]
        first = len(self.entries) + 1
        self.pools.append(Pool(tuple(range(first, first + form.pick)), tuple(entries)))
        self.entries += entries[: form.pick]

    def _entry(self, form: QuestionForm, file: YamlFile) -> Entry:
        self._count += 1
        if self._count > MOST_QUESTIONS:
            message = f"a bank has at most {MOST_QUESTIONS} questions in all. Split it."
            raise QuizgenError(message, file.place())
        return _entry(form, file, self._folder, self._scenarios, self._count)


def _rubric(
    form: BankForm, file: YamlFile, folder: BankFolder, sections: tuple[Section, ...]
) -> Rubric:
    exact = form.precision == "exact"
    templates = form.templates
    return Rubric(
        title=form.title,
        course=form.course,
        date=form.date,
        duration=form.duration,
        instructions=_instructions(file.at("instructions")) if form.instructions else (),
        notation=form.notation,
        tolerance=Tolerance(exact=True) if exact else Tolerance(int(form.precision)),
        follow_through=Fraction(1) if form.follow_through is None else form.follow_through,
        page=form.page,
        templates=folder.subfolder(templates, file.place("templates")) if templates else None,
        sections=sections,
        layout=form.layout,
        cover=form.cover,
        anonymous=form.anonymous,
        standard_instructions=form.standard_instructions,
        hand_in=form.hand_in,
        submit=_line(form.submit, file.place("submit")) if form.submit else (),
    )


def _line(source: str, place: Place) -> Text:
    from quizgen.readers.own.markup import read_line

    return read_line(source, place)


def _heading(source: str, place: Place) -> str:
    """A heading is plain text, so markup in it would reach students as it is typed."""
    if "$" in source:
        from quizgen.readers.own.commands import flattened

        source = flattened(source)
    if re.search(r"\{\{.*\}\}|\$[^$]*\\[A-Za-z][^$]*\$", source):
        message = "a title is plain text, with no value or formula. Put that under 'text'."
        raise QuizgenError(message, place)
    return source


def _instructions(file: YamlFile) -> Blocks:
    """Marked-up text, or a list of such, which is set with bullets."""
    from quizgen.readers.own.markup import read_line, read_text

    items = file.data if isinstance(file.data, list) else [file.data]
    lines = []
    for index, item in enumerate(items):
        if not isinstance(item, str):
            message = "an instruction must be text. If it holds a colon, put it in single quotes."
            raise QuizgenError(message, file.place(index))
        lines.append((item, file.place(index)))
    if sum(len(item) for item, _ in lines) > LONGEST_TEXT:
        message = f"the instructions pass {LONGEST_TEXT:,} characters. Shorten them."
        raise QuizgenError(message, file.place())
    if isinstance(file.data, str):
        return read_text(*lines[0])
    points = tuple(read_line(*line) for line in lines if line[0].strip())
    return (Bullets(points),) if points else ()


def _scenarios(form: BankForm, file: YamlFile, folder: BankFolder) -> dict[str, Scenario]:
    """By id. A tutor's scenario takes the place of a bundled one with the same id."""
    own: dict[str, Scenario] = {}
    for index, name in enumerate(form.scenarios):
        place = file.place("scenarios", index)
        scenario = network_for_print(read_scenario(folder.file(name, place)))
        if scenario.id in own:
            message = f"two scenarios have the id {scenario.id!r}. Rename or remove one."
            raise QuizgenError(message, place)
        own[scenario.id] = scenario
    return {scenario.id: scenario for scenario in bundled_scenarios()} | own


def _entry(
    form: QuestionForm,
    file: YamlFile,
    folder: BankFolder,
    scenarios: dict[str, Scenario],
    number: int,
) -> Entry:
    if form.story and form.story not in scenarios:
        raise unknown("story", form.story, scenarios, file.place("story"))
    is_own, network, own, adaptation = form.type in OWN_TYPES, None, None, None
    if form.network is not None:
        network = _network(file.at("network"), folder, number, is_own and bool(form.values))
    if is_own:
        from quizgen.readers.own.questions import read_own

        own = read_own(form, file, network or scenarios.get(form.story or ""))
    elif form.model_fields_set & OWN_KEYS:
        from quizgen.readers.own.questions import read_adaptation

        adaptation = read_adaptation(form, file)
    return Entry(
        types=(form.type,) if form.type else tuple(form.ask or ()),
        level=int(form.level),
        form=form.form,
        marks=form.marks,
        style=form.style,
        title=_heading(form.title, file.place("title")),
        given=given_for_print({key: _given(value) for key, value in form.given.items()}),
        story=form.story,
        network=network,
        own=own,
        adaptation=adaptation,
        query=form.query,
        evidence=form.evidence,
        order=None if form.order is None else tuple(form.order),
        places={".".join(map(str, path)): file.place(*path) for path in _paths(file.data)},
    )


def _network(file: YamlFile, folder: BankFolder, number: int, has_values: bool) -> Scenario:
    if isinstance(file.data, str):
        return folder.network(file.data, file.place())
    if has_values:
        from quizgen.readers.own.values import tied_tables, with_tables

        # A table that holds formulas is read once their values are drawn.
        if tied := tied_tables(file):
            file = with_tables(file, dict.fromkeys(tied))
    return network_for_print(scenario_from(file, f"network-{number}"))


def _given(value: Value) -> Given:
    if isinstance(value, list):
        return tuple(map(_given, value))
    if isinstance(value, dict):
        return {key: _given(each) for key, each in value.items()}
    # Nobody writes ten as 010, so that is a name.
    number = None if re.fullmatch(r"0\d+", value) else exact_number(value)
    return value if number is None else number


def _paths(value: Value, path: tuple[Step, ...] = ()) -> Iterator[tuple[Step, ...]]:
    yield path
    if not isinstance(value, str) and path != ("network",):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _paths(inner, (*path, step))
