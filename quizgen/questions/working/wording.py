"""Sentences that have mathematics or a story's clauses in them."""

from quizgen.engine.factor import Assignment
from quizgen.model.blocks import Paragraph, Piece, Text, listed, text
from quizgen.questions.setting import Setting


def say(sentence: str, *pieces: Piece | int) -> Text:
    """The sentence with a piece in place of each `{}`. A tutor's words belong in the pieces."""
    first, *rest = sentence.split("{}")
    parts: list[Piece] = [first]
    for piece, words in zip(pieces, rest, strict=True):
        parts += (str(piece) if isinstance(piece, int) else piece, words)
    return text(*[part for part in parts if part != ""])


def tell(sentence: str, *pieces: Piece | int) -> Paragraph:
    return Paragraph(say(sentence, *pieces))


def you_learn(setting: Setting, evidence: Assignment) -> Text:
    """The evidence as a sentence and a space, or nothing if there is none."""
    facts = listed(text("that ", setting.clause(*each)) for each in evidence.items())
    return say("You learn {}. ", facts) if evidence else ()
