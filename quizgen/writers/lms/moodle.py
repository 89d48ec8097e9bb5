"""Moodle XML: a Cloze question for each variant, and an essay for each written part."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import BinaryIO

from quizgen.model import answers as kinds
from quizgen.model.evaluation import Ratio
from quizgen.model.numbers import decimal_text, exact_text, roundings
from quizgen.model.question import Part, Rubric, part_letter
from quizgen.model.tolerance import STANDARD, Measure, Tolerance
from quizgen.writers import wording
from quizgen.writers.lines import prose
from quizgen.writers.lms import items
from quizgen.writers.lms.bands import Band, bands, spelt, to_enter
from quizgen.writers.lms.items import QUIET, Pool, Posed, Variant
from quizgen.writers.lms.markup import Markup, literal, xml_text
from quizgen.writers.plain import marks_text

_FOLDER = "@@PLUGINFILE@@"
# A box is as wide as the longest number listed for it, which would give away a key of 0 or 1.
_WIDENER = "%0%-9999999999"
_LONGEST_NAME = 200


def variants(posed: Posed) -> Iterator[Variant]:
    """A Cloze question cannot hold an essay, so each written part stands alone."""
    written = [isinstance(part.answer, kinds.Written) for part in posed.parts]
    if asked := [index for index, essay in enumerate(written) if not essay]:
        yield _cloze(posed, asked)
    yield from (_essay(posed, index) for index, essay in enumerate(written) if essay)


def write(file: BinaryIO, rubric: Rubric, pools: Mapping[Pool, Iterable[bytes]]) -> None:
    # Moodle strips tags from a name, and a single slash would start a subcategory.
    # The spaces, which it trims, keep a slash at either end of the title from joining the next.
    title = " ".join(rubric.title.split())[:_LONGEST_NAME].replace("<", "‹").replace(">", "›")
    # With no `$course$` before it, the path stays in the question bank that it is imported into.
    top = f"top/ {title.replace('/', '//')} "
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
    if rubric.instructions:
        markup = Markup(rubric.notation, _FOLDER)
        text = _field("questiontext", markup.blocks(rubric.instructions), markup)
        file.write(_category(top) + _question("description", "Instructions", text))
    for pool, questions in pools.items():
        file.write(_category(f"{top}/{pool.name}"))
        file.writelines(questions)
    file.write(b"</quiz>\n")


def _category(path: str) -> bytes:
    name = f"<category><text>{xml_text(path)}</text></category>"
    return f'<question type="category">{name}</question>\n'.encode()


def _question(kind: str, name: str, body: str) -> bytes:
    return f'<question type="{kind}"><name><text>{name}</text></name>\n{body}</question>\n'.encode()


def _field(tag: str, html: str, markup: Markup) -> str:
    """Some HTML, with the figures rendered since the last field."""
    files = "".join(
        f'<file name="{name}" path="/" encoding="base64">{b64encode(content).decode()}</file>'
        for name, content in markup.figures.items()
    )
    markup.figures.clear()
    return f'<{tag} format="html"><text><![CDATA[{_unfiltered(html)}]]></text>{files}</{tag}>\n'


def _unfiltered(html: str) -> str:
    """Otherwise the label (h) becomes a heart, and terms link to the course's glossary."""
    return f'<span class="nolink">{html}</span>'


def _variant_line(posed: Posed, label: str) -> str:
    """Only visible text reaches a download of responses, and the end of a long one is cut off."""
    return f"<p {QUIET}><small>Variant {posed.asked_code}/{label}</small></p>"


def _cloze(posed: Posed, asked: list[int]) -> Variant:
    markup = Markup(posed.rubric.notation, _FOLDER)
    shares = {index: _share(posed.parts[index]) for index in asked}
    # Weights are whole numbers, and only their proportions count.
    scale = lcm(*(share.denominator for share in shares.values()))
    pieces = [_variant_line(posed, str(posed.number)), items.opening(posed, markup)]
    for index, part in enumerate(posed.parts[: asked[-1] + 1]):
        if index not in shares:
            pieces.append(items.unasked(part, index, markup))
            continue
        marks = f" <span {QUIET}>[{marks_text(part.marks).replace(' ', '&nbsp;')}]</span>"
        gaps = _gaps(part, int(shares[index] * scale), posed.rubric.tolerance, markup)
        pieces += (markup.blocks(part.lead), items.prompt(part, index, markup, marks))
        pieces.append(f'<div style="margin:0 0 1.2em 1.5em">{gaps}</div>')
    if scale > 1:
        note = f"In the feedback on each answer, every mark is counted {scale} times."
        pieces.append(f"<p {QUIET}><small>{note}</small></p>")
    body = _field("questiontext", "".join(pieces) + items.closing(posed, markup), markup)
    solutions = "".join(_solution(posed, index, markup) for index in asked)
    body += _field("generalfeedback", solutions, markup)
    pool = Pool(str(posed.number), Fraction(sum(posed.parts[index].marks for index in asked)))
    return Variant(pool, _question("cloze", f"Question {pool.label}, paper {posed.code}", body))


def _essay(posed: Posed, index: int) -> Variant:
    markup = Markup(posed.rubric.notation, _FOLDER)
    pool = Pool(f"{posed.number}{part_letter(index)}", Fraction(posed.parts[index].marks))
    text = items.alone(posed, index, markup) + items.closing(posed, markup)
    text = _variant_line(posed, pool.label) + text
    body = _field("questiontext", text, markup)
    for tag in ("generalfeedback", "graderinfo"):
        solution = items.earlier_answers(posed, index, markup) + _solution(posed, index, markup)
        body += _field(tag, solution, markup)
    body += f"<defaultgrade>{exact_text(pool.marks)}</defaultgrade>"
    return Variant(pool, _question("essay", f"Question {pool.label}, paper {posed.code}", body))


def _solution(posed: Posed, index: int, markup: Markup) -> str:
    return items.solution(posed.question.parts[index], index, posed.rubric, markup)


def _share(part: Part) -> Fraction:
    """The marks for each of a part's gaps."""
    top, bottom = part.marks.as_integer_ratio()
    return Fraction(top, bottom * len(part.answer.entries(part.answer.value)))


def _gaps(part: Part, weight: int, tolerance: Tolerance, markup: Markup) -> str:
    answer = part.answer
    if isinstance(answer, kinds.Choice):
        advice = items.advice(part, markup)
        shown = any(option.shown for option in answer.options)
        options = (
            ("=" if index == answer.value else "%0%")
            + _quoted(_unfiltered(markup.text(items.option_text(option))))
            + (f"#{_quoted(_unfiltered(advice[index]))}" if index in advice else "")
            for index, option in enumerate(answer.options)
        )
        return f"{{{weight}:MULTICHOICE{'_V' * shown}:{'~'.join(options)}}}"
    assert isinstance(answer, kinds.Numeric), "every other kind has been recast"
    gaps = []
    mistaken = [answer.entries(each.value) for each in part.mistakes]
    for index, key in enumerate(answer.entries(answer.value)):
        slips = [(m.advice, each[index]) for m, each in zip(part.mistakes, mistaken, strict=True)]
        entry = kinds.Number(key, answer.scale, answer.margin)
        gaps.append(f"{{{weight}:NUMERICAL:{'~'.join(_numbers(entry, slips, tolerance))}}}")
    hint = f"<small {QUIET}>{items.how_to_answer(answer, tolerance)}</small>"
    if isinstance(answer, kinds.Number):
        return f"{gaps[0]} {hint}"
    labels = map(markup.text, wording.blank_labels(answer))
    rows = (
        f'<tr><td align="right">{label}</td><td>{gap}</td></tr>'
        for label, gap in zip(labels, gaps, strict=True)
    )
    return f'<table cellpadding="3" role="presentation">{"".join(rows)}</table>{hint}'


def _numbers(
    answer: kinds.Number, mistakes: list[tuple[str, Fraction]], tolerance: Tolerance
) -> list[str]:
    """Moodle takes the first that matches, and shows the very first as the right answer.

    Each mistake is its advice and its value.
    """
    key, measure = answer.value.as_integer_ratio(), Measure(answer.scale, answer.margin)
    mistakes = [each for each in mistakes if each[1].as_integer_ratio() != key]
    right, coarse = _right(key, measure, tolerance)
    numbers = [*right]
    for each in coarse:
        if answer.nearest([value for _, value in mistakes], each) is None:
            numbers.append(f"%50%{decimal_text(each)}#{_IMPRECISE}")
    for advice, value in mistakes:
        near = _usually_right(value.as_integer_ratio(), measure)
        numbers += [f"%0%{band}#{_feedback(advice)}" for band in near]
    if tolerance.figures > STANDARD.figures and answer.margin is None:
        numbers += [f"%50%{band}#{_IMPRECISE}" for band in _usually_right(key, measure)]
    return [*numbers, _WIDENER]


@lru_cache(maxsize=4096)
def _right(
    ratio: Ratio, measure: Measure, tolerance: Tolerance
) -> tuple[list[str], list[Fraction]]:
    """What earns all the marks, and the roundings of the key that would earn half."""
    answer = kinds.Number(key := Fraction(*ratio), *measure)
    right = bands(answer, key, tolerance)
    coarse = [
        each for each in roundings(key, 1) if answer.grade(key, each, tolerance) == "imprecise"
    ]
    return [f"={to_enter(right[0], key)}", *(f"={_within(band)}" for band in right)], coarse


@lru_cache(maxsize=4096)
def _usually_right(ratio: Ratio, measure: Measure) -> list[str]:
    """What the standard rule takes for this number."""
    return [_within(band) for band in bands(measure, Fraction(*ratio), STANDARD)]


@lru_cache(maxsize=1024)
def _feedback(advice: str) -> str:
    return _quoted(_unfiltered(literal(prose(advice))))


_IMPRECISE = "This is close, but less precise than was asked."


def _within(band: Band) -> str:
    low, high, places = band
    return f"{spelt(5 * (low + high), places + 1)}:{spelt(5 * (high - low), places + 1)}"


def _quoted(html: str) -> str:
    """Moodle reads the entities in a gap once on import, and the browser reads them again."""
    return html.replace("&", "&amp;")
