import csv
import errno
import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import pikepdf
import pytest

import quizgen
from quizgen.model.errors import QuizgenError
from quizgen.packs.folder import open_folder
from quizgen.storage.keys import read_key

BANK = "title: Sheet\nquestions:\n- type: bayes\n- type: d-separation\n"
CLASS = "id,name\ns1,Ann Lee\ns2,Bo Roy\n"
BUILD = [sys.executable, "-m", "quizgen", "build", "sheet.yaml"]
OUT = Path("out/sheet")


@pytest.fixture(autouse=True)
def _course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sheet.yaml").write_text(BANK)
    Path("class.csv").write_text(CLASS)


def build(bank="sheet.yaml", **options):
    return quizgen.build(bank, **{"formats": "tex", "engine": "typst", **options})


def files(root=OUT):
    paths = (path for path in Path(root).rglob("*") if ".quizgen" not in path.parts)
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def model_answers(root=OUT):
    text = Path(root, "tutor/model-answers.csv").read_text("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_a_class_pack():
    pack = quizgen.build("sheet.yaml", roster="class.csv", engine="typst")
    documents = [f"{name}.{kind}" for name in ("s1", "s2") for kind in ("pdf", "tex")]
    assert set(files()) == {
        *(f"{side}/{name}" for side in ("handout", "tutor/solutions") for name in documents),
        *(f"tutor/{name}" for name in ("model-answers.csv", "answer-sheet.xlsx", "print.pdf")),
        *(f"tutor/one-page-keys/{name}.pdf" for name in ("s1", "s2")),
        "tutor/mark-sheet.xlsx",
        "tutor/seed.txt",
        f"tutor/keys/{pack.key.name}",
    }
    answers = model_answers()
    assert {row["student"]: row["paper"] for row in answers} == pack.codes
    assert {each.name: each.code for each in read_key(pack.key).papers} == pack.codes

    header, *rows = openpyxl.load_workbook(OUT / "tutor/answer-sheet.xlsx").active.rows
    assert [cell.value for cell in header] == list(answers[0])
    assert [cell.value for cell in rows[1] if cell.value] == ["s2", pack.codes["s2"]]
    assert {cell.number_format for row in rows for cell in row} == {"@"}


@pytest.mark.parametrize("engine", ["latex", "typst"])
def test_the_print_file_reads_as_the_papers_do(engine, tool):
    def pages(path):
        done = subprocess.run([tool("pdftotext"), path, "-"], capture_output=True, check=True)
        assert not done.stderr
        return done.stdout.decode().split("\f")[:-1]

    if engine == "latex":
        tool("pdflatex")
    pack = build(roster="class.csv", formats="pdf", engine=engine)
    expected = []
    for name, code in pack.codes.items():
        own = pages(OUT / f"handout/{name}.pdf")
        assert all(code in page for page in own)
        expected += own + [""] * (len(own) % 2)
    assert pages(OUT / "tutor/print.pdf") == expected
    with pikepdf.open(OUT / "tutor/print.pdf", attempt_recovery=False) as pdf:
        assert len(pdf.pages) == len(expected)


def test_a_drawn_seed_is_kept_reused_and_shown_to_no_student():
    first = build(formats="tex,html")
    seed = (OUT / "tutor/seed.txt").read_bytes().strip()
    assert len(seed) >= 32
    assert [name for name, content in files().items() if seed in content] == ["tutor/seed.txt"]
    assert build(seed="other").codes != first.codes
    assert build().codes == first.codes
    assert build(out="elsewhere").codes != first.codes


def test_a_given_seed_is_stored_nowhere(monkeypatch):
    monkeypatch.setenv("QUIZGEN_SEED", "from-a-secret")
    assert build().codes == build(seed="from-a-secret", out="again").codes != build(seed=1).codes
    assert not any(b"from-a-secret" in p.read_bytes() for p in OUT.rglob("*.*") if p.is_file())


def test_two_banks_share_no_draws():
    Path("exam.yaml").write_text(BANK)
    build(seed=1, variants=3)
    build("exam.yaml", seed=1, variants=3)
    sheet, exam = ([[*row.values()][2:] for row in model_answers(d)] for d in (OUT, "out/exam"))
    assert not any(row in exam for row in sheet)


@pytest.mark.parametrize("engine", ["latex", "typst"])
def test_the_bytes_depend_on_neither_jobs_nor_hash_seed(engine, tool):
    if engine == "latex":
        tool("pdflatex")
    for jobs in "12":
        options = ["--seed", "1", "--variants", "16", "--engine", engine, "--jobs", jobs]
        environment = {**os.environ, "PYTHONHASHSEED": jobs, "SOURCE_DATE_EPOCH": "1700000000"}
        subprocess.run([*BUILD, *options, "--out", jobs], env=environment, check=True)
    one, two = files("1"), files("2")
    assert [name for name in one | two if one.get(name) != two.get(name)] == []


def test_a_late_student_changes_nothing_else_even_after_the_sheet_is_filled_in():
    first = build(roster="class.csv", formats="pdf,tex")
    book = openpyxl.load_workbook(OUT / "tutor/answer-sheet.xlsx")
    book.active["C2"] = "0.5"
    book.save(OUT / "tutor/answer-sheet.xlsx")
    before, written = files(), (OUT / "handout/s1.pdf").stat().st_mtime_ns

    Path("class.csv").write_text(CLASS.replace("s1", "s0,Cy Late\ns1"))
    second = build(roster="class.csv", formats="pdf,tex")
    after = files()
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"tutor/model-answers.csv", "tutor/mark-sheet.xlsx", "tutor/print.pdf"}
    assert (second.unchanged, second.engines) == (2, {"typst": 1})
    assert (OUT / "handout/s1.pdf").stat().st_mtime_ns == written
    assert first.key != second.key
    assert "answer-sheet.new.xlsx" in second.notices[0]
    assert openpyxl.load_workbook(OUT / "tutor/answer-sheet.new.xlsx").active["A2"].value == "s0"


def test_a_question_added_at_the_end_changes_the_code_and_no_earlier_answer():
    first, (before,) = build(), model_answers()
    Path("sheet.yaml").write_text(BANK + "- type: odds\n")
    second, (after,) = build(), model_answers()
    assert before.pop("paper") != after.pop("paper")
    assert before.items() < after.items()
    assert first.key.exists() and second.key.exists()
    assert "1 of the papers" in second.notices[0]


@pytest.mark.parametrize("line", ["date: May", "page: letter", "follow_through: 0", "precision: 4"])
def test_the_code_changes_with_the_print_or_the_key(line):
    first = build()
    Path("sheet.yaml").write_text(f"# only a comment\n{BANK}")
    assert build().unchanged == 1
    Path("sheet.yaml").write_text(f"{line}\n{BANK}")
    assert build().codes != first.codes


def test_stale_files_go_but_other_formats_of_the_same_paper_stay():
    build(variants=3, formats="tex,html")
    (OUT / "handout/formulae.txt").write_text("mine")
    (OUT / "handout/v001.tex").unlink()
    build(variants=2)
    assert set(files(OUT / "handout")) == {
        "formulae.txt",
        *(f"v00{number}.{kind}" for number in (1, 2) for kind in ("tex", "html")),
    }
    build(seed="other", variants=1)
    assert set(files(OUT / "handout")) == {"formulae.txt", "v001.tex"}
    assert len(files(OUT / "tutor/keys")) == 3


def test_exports_hold_every_paper_and_go_when_the_papers_change():
    pack = build(variants=16, formats="moodle,canvas", jobs=2)
    moodle = (OUT / "tutor/moodle.xml").read_text("utf-8")
    assert all(code in moodle for code in pack.codes.values())
    assert any("Follow-through is lost" in notice for notice in pack.notices)
    exports = {"tutor/moodle.xml", "tutor/canvas.zip"}
    build(variants=16)
    assert exports <= set(files())
    build(variants=15)
    assert exports.isdisjoint(files())


def test_numbers_on_which_a_mistake_earns_marks_get_a_notice():
    given = "{prior: 0.5, sensitivity: 0.9, false_positive: 0.1}"
    Path("sheet.yaml").write_text(f"{BANK}- type: bayes\n  given: {given}\n")
    notices = build(variants=2).notices
    assert notices and all("line 5" in each and "mistake" in each for each in notices)


def test_awkward_ids_and_names_stop_nobody(tool):
    rows = ["ab,Nguyễn Thảo", "AB,Ελένη Иванова", "../x,50% & $_#{}~^\\", "=1+1,\U00013000"]
    Path("class.csv").write_text("\n".join(["id,name", *rows]), encoding="utf-8")
    pack = build(roster="class.csv", formats="pdf", engine="auto")
    assert len(files(OUT / "handout")) == 4
    for name, row in zip(pack.codes, rows[:3], strict=False):
        text = subprocess.check_output([tool("pdftotext"), OUT / f"handout/{name}.pdf", "-"])
        assert row.split(",")[1][:5] in text.decode()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"formats": "pdf,htlm"}, "Did you mean 'html'"),
        ({"engine": "tpyst"}, "Did you mean 'typst'"),
        ({"variants": 0}, "from 1 to"),
        ({"jobs": 0}, "1 or more"),
        ({"seed": " "}, "seed is empty"),
        ({"out": "class.csv"}, "cannot be written"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(QuizgenError, match=words):
        build(**options)


def test_a_typo_found_by_a_worker_is_one_message_and_changes_nothing():
    build()
    before = files()
    Path("sheet.yaml").write_text(BANK + "- type: bayse\n")
    done = subprocess.run([*BUILD, "--variants", "40", "--jobs", "2"], capture_output=True)
    (message,) = done.stderr.decode().splitlines()
    assert "sheet.yaml, line 5" in message and "'bayes'" in message
    assert (done.returncode, done.stdout, files()) == (1, b"", before)


def test_a_full_disk_or_a_second_build_leaves_the_pack_whole(monkeypatch):
    build(variants=2)
    before, write = files(), Path.write_bytes

    def filling(path, content):
        if path.name.startswith("v003"):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(path, content)

    with open_folder(OUT, "build"), pytest.raises(QuizgenError, match="another quizgen"):
        build(seed=2)
    monkeypatch.setattr(Path, "write_bytes", filling)
    with pytest.raises(QuizgenError, match="No space left"):
        build(seed=2, variants=3)
    assert files() == before


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_stopped_build_leaves_the_pack_whole(name, status):
    build(variants=2)
    before = files()
    options = ["--seed", "2", "--variants", "5000", "--format", "tex", "--jobs", "2"]
    with subprocess.Popen([*BUILD, *options], stderr=subprocess.PIPE, process_group=0) as process:
        while process.poll() is None and not any(OUT.glob(".quizgen/work-*/new/handout/*")):
            time.sleep(0.01)
        # A terminal sends Ctrl-C to the workers too; a kill reaches the parent alone.
        (os.killpg if name == "SIGINT" else os.kill)(process.pid, getattr(signal, name))
        # The pipe closes only when the workers have gone as well.
        _, messages = process.communicate(timeout=60)
    assert (process.returncode, files()) == (status, before)
    assert b"Traceback" not in messages
    assert build(variants=2).unchanged == 2
    assert not any(OUT.glob(".quizgen/work-*"))


OWN = """\
title: Sheet
templates: style
questions:
- type: custom
  network: {title: Weather, variables: {R: {table: 0.2}, W: {table: 0.4}}}
  parts:
  - text: Find this.
    answer: 0.25 * 0.3
    hint: Multiply.
    explain: Because.
    mistakes: [{id: slip, answer: 0.6, advice: Look.}]
  - {text: Decide., answer: R _|_ W}
  - {text: Discuss., kind: written, answer: It depends.}
"""


def rebuilt(old, new):
    """The files before and after an edit, with the paper's code taken out, and whether it moved."""
    Path("style").mkdir()
    sources = {"sheet.yaml": OWN, "style/paper.html": "<% block logo %>Crest<% endblock %>"}
    packs = []
    for change in ((old, old), (old, new)):
        for name, text in sources.items():
            Path(name).write_text(text.replace(*change))
        code = build(formats="tex,html").codes["paper"].encode()
        packs.append((code, {name: each.replace(code, b"") for name, each in files().items()}))
    (first, before), (second, after) = packs
    return {name for name in before if before[name] != after[name]}, first != second


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0.25 * 0.3", "0.7 * 0.9"),
        ("answer: 0.6", "answer: 0.5"),
        ("It depends.", "It never does."),
        ("Because.", "For this reason."),
    ],
)
def test_what_only_the_tutor_may_know_changes_the_solutions_and_not_the_handout(old, new):
    changed, recoded = rebuilt(old, new)
    assert {"tutor/solutions/paper.tex", "tutor/solutions/paper.html"} <= changed
    assert not [name for name in changed if name.startswith("handout/")]
    assert recoded


@pytest.mark.parametrize(
    ("old", "new"), [("Crest", "Shield"), ("Weather", "Climate"), ("table: 0.4", "table: 0.3")]
)
def test_whatever_changes_the_page_changes_the_code(old, new):
    changed, recoded = rebuilt(old, new)
    assert "handout/paper.html" in changed and recoded


def test_another_engine_typesets_again(tool):
    tool("pdflatex")
    assert build(formats="pdf", engine="latex").engines == {"latex": 1}
    assert build(formats="pdf", engine="typst").engines == {"typst": 1}


def test_the_command_says_what_to_print_or_import_and_warns_of_thirds_of_a_mark():
    Path("sheet.yaml").write_text(
        "title: T\nhand_in: paper\nquestions:\n- {type: d-separation, level: 1, marks: 4}\n"
    )
    options = ["--roster", "class.csv", "--format", "pdf,moodle", "--engine", "typst"]
    said = subprocess.run([*BUILD, *options], capture_output=True, text=True, check=True).stderr
    assert str(OUT / "tutor/print.pdf") in said and str(OUT / "tutor/moodle.xml") in said
    assert "1a, 1b, 1c are fractions such as 4/3" in said
    assert "quizgen send" not in said and "Canvas:" not in said
