import re
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from quizgen.packs.names import file_names, paper_code, variant_names

AWKWARD = ["ab", "AB", "a/b", "a_b", "a b", "..", "../x", "CON", "nul.x", "-rf", "a.new", "é", "é"]


def test_ordinary_ids_are_their_own_names():
    ids = ["0042", "ann.lee@example.org", "s-17", "Ødegård"]
    assert file_names(ids) == ids


@given(st.lists(st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=200), unique=True))
def test_names_are_safe_and_distinct_on_any_disk(ids):
    names = file_names(ids)
    assert len({unicodedata.normalize("NFD", name).lower() for name in names}) == len(ids)
    for name in names:
        assert not re.search(r'[<>:"/\\|?*\s\x00-\x1f]|^[.-]|\.$|\.new$', name)
        assert name.split(".")[0].upper() not in ("CON", "NUL", "")
        assert len(name.encode()) < 120


def test_a_late_student_renames_nobody():
    assert file_names(["ab", "c/d", "AB"])[:2] == file_names(["ab", "c/d"])
    assert variant_names(1000)[:2] == ["v001", "v002"]


def test_codes_are_distinct_unambiguous_and_keyed_by_the_seed():
    codes = {paper_code(seed, bytes([paper])) for seed in "abcd" for paper in range(256)}
    assert len(codes) == 1024
    assert all(re.fullmatch(r"[A-Z]\w{6}[A-Z]", code) for code in codes)
    assert not set("".join(codes)) & set("AEIOU01258BGLQSZ")
