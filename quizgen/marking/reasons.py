"""Parts an answer from the reason given for it, as in `yes, because A blocks it`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from quizgen.model.answers import Answer
from quizgen.model.answers.reading.text import Unreadable, clean, outside_brackets

MOST_CUTS = 8
"""Places at which one cell is tried, so that a cell of commas is not read a thousand times."""

_BECAUSE = (
    r"(?:because|becuase|bec|bc|b/c|cos|since|as(?! well)|due to|owing to|given that|by|from|using"
    r"|via|after|which|where|so|hence|i\.e\.|reason:)(?= )"
)
_PROSE = r"(?:they|it|its|the|there|these|this|that|all|both|each|every|we|see|my)\b"
_CUT = (
    rf"(?i:(?:[,;:.]| -+)? (?={_BECAUSE})|(?:[,;:.!]|(?<!\b1) -+|(?<=[a-z])--?) "
    rf"|(?<=[a-z])-(?={_PROSE})|(?:(?<=^yes)|(?<=^no))(?:,| (?={_PROSE})))"
)
_THEREFORE = r"(?i:[,;.]? (?:and )?(?:so|therefore|hence|thus|∴),? (?:the answer is |it is )?)"
_HEDGE = re.compile(
    r"\?|±|\b(?:maybe|perhaps|probably|possibly|presumably|hopefully|apparently|think|guess\w*|hope"
    r"|believe|suppose|reckon|(?:un)?sure|unclear|idk|dunno|no (?:idea|clue)|might|may|unless"
    r"|(?:could|can) (?:also )?be|(?:do not|don'?t|cannot|can'?t) (?:know|tell|say|remember)"
    r"|i(?: am|'?m) (?:not |un)certain|it depends(?! on \w+ only)|either way|otherwise|actually"
    r"|alternatively|sorry|oops|i mean|ignore|correction|wrong|incorrect|mistake|kidding|not really"
    r"|no,? wait|wait,? no|scratch that|second thoughts?|never ?mind|who knows"
    r"|(?:al)?though|however|or (?:not|so|more|less|fewer|else|something|the other|vice versa))\b",
    re.IGNORECASE,
)
_CONTINUATION = re.compile(
    r"(?:or|and|also|plus|minus|times|over|then|but|if|not(?! (?:all|every|block|observ))|except"
    r"|against|excluding|including|without|else|divided|multiplied|out of|give or take"
    r"|at (?:least|most)|(?:more|less|greater|fewer|smaller|larger) than|up to)\b",
    re.IGNORECASE,
)
"""What starts like this adds to the answer, or takes from it."""
_QUALIFIER = re.compile(
    r"(?:\b(?:in|the|a|an|its|of|is|it|as|per ?cent(?:age)?|negative|negated|loss|lost|against|more"
    r"|less|fewer|squared|cubed|doubled?|twice|halved|half|thirds?|quarters?|zero|one|two|three"
    r"|four|five|six|seven|eight|nine|ten|(?:hundred|thousand|million)(?:s|ths)?|complement|inverse"
    r"|inverted|opposite|reciprocal|reversed?|backwards?|order|swapped|other|way|a?round|log|odds"
    r"|min(?:imum)?|max(?:imum)?|upper|lower|bound|recurring|repeating|ish|likely|unlikely|no|yes"
    r"|nope|yeah|never|sometimes|partly|almost|nearly|mostly|uncertain|depends)\b[ -]?)+",
    re.IGNORECASE,
)
"""A remark made only of these words changes what the answer says."""
_RIVAL = re.compile(
    r"(?i)\b(?:or|so|therefore|hence|thus|answer(?: is|:)?|it is|it'?s|should be|must be|gives"
    r"|but) "
)


class Reading(NamedTuple):
    value: Any
    answer: str
    """The text that gave the value."""
    explanation: str = ""
    doubt: str = ""
    """Why the explanation keeps the answer from being marked, if it does."""


def read_with_reason(answer: Answer, typed: str, asked: str = "") -> Reading:
    """`asked` is the prompt. Raises `Unreadable` if no part of the text is an answer."""
    try:
        return Reading(answer.read(typed), typed)
    except Unreadable:
        for stated, reason in _cuts(answer, clean(typed)):
            with suppress(Unreadable):
                value = answer.read(stated)
                return Reading(value, stated, reason, _doubt(answer, value, reason, asked))
        raise


def conclusions(answer: Answer, explanation: str) -> Iterator[Reading]:
    """An explanation's last step and last number, either of which may be the answer meant."""
    steps = outside_brackets(f" {explanation}", rf"{_THEREFORE}|[,;.] | and ")
    last = f" {explanation}"[steps[-1].end() :] if steps else explanation
    for text in (last, *re.findall(r"-?\.?\d+(?:[./,]\d+)*%?", explanation)[-1:]):
        with suppress(Unreadable):
            yield Reading(answer.read(text), text)


def _cuts(answer: Answer, text: str) -> Iterator[tuple[str, str]]:
    """Each way to part the text into an answer and a reason, the longest answer first."""
    cuts = []
    for found in outside_brackets(text, _CUT)[: 5 * MOST_CUTS]:
        reason = text[found.end() :]
        if re.match(_BECAUSE, reason, re.IGNORECASE):
            cuts.append((text[: found.start()], reason))
            break
        # After a comma, `D are its parents` is the end of a list.
        in_list = (
            answer.is_list and found[0] != ". " and not re.match(_PROSE, reason, re.IGNORECASE)
        )
        in_number = found.start() and text[found.start() - 1].isdigit() and reason[:1].isdigit()
        if _has_words(reason) and not (in_list or in_number):
            cuts.append((text[: found.start()], reason))
    remark = re.fullmatch(r"(.+?) ?[(\[]((?:[^()\[\]]|\([^()]*\))+)[)\]]", text)
    if remark and _has_words(remark[2]):
        cuts.append((remark[1], remark[2].strip()))
    yield from sorted(cuts, key=lambda cut: -len(cut[0]))[:MOST_CUTS]
    if ends := outside_brackets(text, _THEREFORE):
        yield text[ends[-1].end() :], text[: ends[-1].start()]


def _has_words(text: str) -> bool:
    """Whether it holds a word, or a step of working. `0.3` and `D` are only more answers."""
    return bool(re.search(r"[^\W\d_]{3}|[\d)] ?(?:[=≠<>≤≥]|!=) ?[\dP]", text))


def _doubt(answer: Answer, value: Any, reason: str, asked: str) -> str:
    said = re.sub(rf"(?i)^{_BECAUSE} (?:of )?", "", reason)
    if _HEDGE.search(reason):
        return "It says that the answer is in doubt."
    if (said == reason and _CONTINUATION.match(said)) or _QUALIFIER.fullmatch(said):
        return "The words after the answer may change what it means."
    rivals = [said, *(said[found.end() :] for found in _RIVAL.finditer(said))]
    if any(_differs(answer, value, each) for each in rivals[-MOST_CUTS:]):
        return "Its reason seems to give a different answer."
    if answer.contradicts(value, said, asked):
        return "Its reason seems to contradict the answer."
    return ""


def _differs(answer: Answer, value: Any, text: str) -> bool:
    if re.match(r"[^=]*[^\W\d][^=]*=", text):  # `P(e) = 0.26` is a fact, and no second answer
        return False
    try:
        other = answer.read(text)
    except Unreadable:
        return False
    return not (answer.matches(value, other) or answer.matches(other, value))
