import pytest

from quizgen.packs.build import build
from quizgen.papers import paper

BANK = "title: Test\nquestions: [{type: bayes, level: 1}]\n"


@pytest.fixture
def built(tmp_path, monkeypatch):
    """Gives the pack, and the ids whose papers were drawn."""
    drawn, draw = [], paper.draw_questions
    monkeypatch.setattr(paper, "draw_questions", lambda *of: drawn.append(of[-1]) or draw(*of))

    def run(rows="1,Ada\n3,Alan", bank=BANK, out="pack", seed=1, **more):
        drawn.clear()
        (tmp_path / "bank.yaml").write_text(bank)
        (tmp_path / "class.csv").write_text(f"id,name\n{rows}\n")
        options = {"roster": tmp_path / "class.csv", "formats": "html", "seed": seed}
        return build(tmp_path / "bank.yaml", out=tmp_path / out, **options, **more), [*drawn]

    return run


def test_only_a_late_students_paper_is_drawn_and_the_pack_is_as_if_built_afresh(built):
    built()
    late, drawn = built("1,Ada\n2,Grace\n3,Alan")
    fresh, _ = built("1,Ada\n2,Grace\n3,Alan", out="fresh")
    assert (drawn, late.unchanged) == (["2"], 2)
    assert late.key.read_bytes() == fresh.key.read_bytes()
    answers = "tutor/model-answers.csv"
    assert (late.folder / answers).read_bytes() == (fresh.folder / answers).read_bytes()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        ({"seed": 2}, ["1", "3"]),
        ({"bank": BANK + "course: Statistics\n"}, ["1", "3"]),
        ({"rows": "1,Ada King\n3,Alan"}, ["1"]),
    ],
)
def test_a_paper_is_drawn_again_when_anything_that_decides_it_changes(built, change, expected):
    built()
    assert built(**change)[1] == expected


def test_a_missing_document_or_a_damaged_note_costs_only_time(built):
    pack, _ = built()
    (pack.folder / "handout/3.html").unlink()
    assert built()[1] == ["3"]
    (pack.folder / ".quizgen/drawn.json").write_text("{")
    again, drawn = built()
    assert (drawn, again.codes, again.notices) == (["1", "3"], pack.codes, ())
    assert built()[1] == []


def test_students_who_share_a_version_share_one_draw(built):
    pack, drawn = built("1,Ada\n2,Grace\n3,Alan\n4,Edsger", variants=2)
    assert (len(drawn), len(set(pack.codes.values()))) == (2, 4)
