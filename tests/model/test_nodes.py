import copy
import gc
import json
import pickle
import weakref
from dataclasses import FrozenInstanceError, replace
from fractions import Fraction

import pytest

from quizgen.model.blocks import Paragraph
from quizgen.model.expressions import Event, Known, Num, Symbol, Word, prob
from quizgen.model.frozen import paper_codec


def a_term():
    return prob(Event("W", "sun"), given=[Symbol("R"), Num(Fraction(1, 2))])


def test_equal_labels_are_one_object_however_they_are_made():
    term, codec = a_term(), paper_codec()
    assert Event(state="sun", variable="W", boolean=False) is term.of[0]
    assert replace(Event("W", "rain"), state="sun") is term.of[0]
    assert pickle.loads(pickle.dumps(term)) is term
    assert copy.deepcopy(term) is term
    assert codec.loads(codec.dumps(term)) is term


def test_unequal_labels_differ():
    labels = [Symbol("W"), Word("W"), Event("W", "true"), Event("W", "true", True)]
    assert len(set(labels)) == len(labels)


def test_a_shared_label_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        Symbol("W").name = "X"


def test_a_label_lives_just_as_long_as_it_is_used():
    kept, dropped = Word("kept"), weakref.ref(Word("dropped"))
    for number in range(10_000):
        Word(str(number))
    gc.collect()
    assert Word("kept") is kept
    assert dropped() is None


def test_the_codec_spells_json_as_python_does():
    text = ('é "\\\n\ud800 😀', Known(a_term(), Fraction(-1, 3), "a", 2))
    value = {'"': [Paragraph(text), (), (None,), True, 1, 0.5, b"\xff"], "empty": {}}
    written = paper_codec().dumps(value)
    assert written == json.dumps(json.loads(written), separators=(",", ":"))
    assert json.loads(written)['"'][1:] == [[], [None], True, 1, 0.5, {"64": "/w=="}]
    assert paper_codec().loads(paper_codec().dumps(Paragraph(text))) == Paragraph(text)
