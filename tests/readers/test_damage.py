"""Damaged input is read or refused in words, and a refusal leaves the marks as they were."""

import io
import json
import random
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import pikepdf
import pytest
import xlsxwriter
import xlwt
from PIL import Image

import quizgen
from quizgen import QuizgenError
from quizgen.model.errors import Place
from quizgen.packs.post.mail import Server
from quizgen.practice.history import open_history
from quizgen.readers.bundles import Unopenable, members
from quizgen.readers.filled_papers import read_filled
from quizgen.readers.moodle_worksheet import read_worksheet
from quizgen.readers.own.faults import Unread
from quizgen.readers.own.pictures import read_picture
from quizgen.readers.rosters import read_roster
from quizgen.readers.tables import TableFile, read_tables
from tests.desk.sitting import Visitor, address
from tests.mutations import ODD, of_bytes, of_text, of_zipped_text, zipped
from tests.packs.course import Course
from tests.packs.small_pack import everyone

ROWS = [["student", "1a"], ["ann", 0.25]]
NUMBER = 'office:value-type="float" office:value="1"'


def chances(count):
    return map(random.Random, range(count))


def refusals(read, cases):
    """Any other error fails the test. Some cases must be read, or they would show little."""
    errors = []
    for case in (cases := list(cases)):
        try:
            read(case)
        except QuizgenError as error:
            errors.append(error)
    assert 0 < len(errors) < len(cases)
    return errors


def tables(content):
    return read_tables(TableFile("a", content), bool)


def ods(*rows):
    """Each row is how often it is repeated, and then how many empty and filled cells it has."""
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">'
        + f'<table:table-cell table:number-columns-repeated="{empty}"/>' * bool(empty)
        + f'<table:table-cell table:number-columns-repeated="{filled}" {NUMBER}/>' * bool(filled)
        + "</table:table-row>"
        for times, empty, filled in rows
    ).replace("/>", "></table:table-cell>")
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:body><table:table table:name="A">{body}</table:table>'
            "</office:body>",
        }
    )


def xlsx():
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
    return saved.getvalue()


def xls():
    sheet = (book := xlwt.Workbook()).add_sheet("A")
    for number, row in enumerate(ROWS):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_workbooks():
    excel, calc, old = xlsx(), ods((2, 1, 2)), xls()
    for cases in (
        (of_zipped_text(excel, each, "sheet1|workbook|shared") for each in chances(80)),
        (of_zipped_text(calc, each, "content") for each in chances(200)),
        (of_bytes(old, each) for each in chances(500)),
    ):
        assert {each.place.file for each in refusals(tables, cases)} == {"a"}


def test_an_xls_file_at_which_calamine_panics():
    content = xls()
    at = content.index(b"student") + 12
    with pytest.raises(QuizgenError, match="not a CSV"):
        tables(content[:at] + b"\x7f" * 4 + content[at + 4 :])


def test_a_small_workbook_cannot_ask_for_all_the_memory_or_time():
    assert len(tables(ods((3, 0, 2), (1_048_000, 16_384, 0)))[0].rows) == 2
    for rows in ([(400_000, 0, 200)], [(1, 0, 2), (90_000, 1, 0), (1, 1000, 1)]):
        with pytest.raises(QuizgenError, match="more than 10,000,000 cells"):
            tables(ods(*rows))
    with zipfile.ZipFile(io.BytesIO(xlsx())) as book:
        files = {name: book.read(name) for name in book.namelist()}
    far = {
        name: each.replace(b'<row r="2"', b'<row r="2000000000"') for name, each in files.items()
    }
    with pytest.raises(QuizgenError, match="500,000 rows"):
        tables(zipped(far))


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA])
def test_a_damaged_zip_gives_no_file_with_other_bytes(tmp_path, method):
    path, inner = tmp_path / "a.zip", zipped({"c": b"c" * 99})
    whole = zipped({"a/é.json": b"a" * 99, "b.zip": inner, "": b"a" * 99}, method)
    for chance in chances(300):
        path.write_bytes(of_bytes(whole, chance))
        for member in (each for each in members(path) if not each.path):
            with suppress(Unopenable):
                assert member.read() in (b"a" * 99, b"c" * 99, inner, b"")


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_roster, "id,name,extra time,large print\n1,Ann,25%,yes\n2,Bob,15 minutes,\n"),
        (
            read_worksheet,
            "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 4,Ann,-,,6.00\n",
        ),
    ],
)
def test_class_lists_and_worksheets(tmp_path, read, text):
    def saved(text):
        (tmp_path / "a.csv").write_text(text, "utf-8")
        return read(tmp_path / "a.csv")

    assert all(each.place for each in refusals(saved, (of_text(text, c) for c in chances(150))))


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.mark(course.row("ann"), course.row("bob", **{"2a": "?"}), {"student": "x", "1a": "1"})
    return course


@pytest.mark.parametrize("kind", ["answers", "marks", "review", "formula"])
def test_what_a_tutor_types_is_taken_whole_or_not_at_all(course, tmp_path, kind):
    before = everyone(course.mark())
    sheet = "student,1a,1b,2a\nbob,2,1.5,0\ncat,1,,2\n"
    review = course.page("review.csv") + ",bob,1a,,,,1,Good\n"
    text = {"review": review, "formula": "1 - key"}.get(kind, sheet)

    def enter(chance):
        pack = shutil.copytree(course.pack, tmp_path / str(chance.random()))
        path = pack / ("marking/review.csv" if kind == "review" else "typed.csv")
        path.write_text(typed := of_text(text, chance), "utf-8")
        try:
            if kind == "formula":
                quizgen.amend(pack, "1a", accept=typed)
            else:
                quizgen.mark(pack, **{} if kind == "review" else {kind: path})
        except QuizgenError:
            path.unlink()
            assert everyone(quizgen.mark(pack)) == before
            raise

    assert refusals(enter, chances(25))


def test_the_desk_answers_any_form(course):
    visitor, answer = Visitor.at(course.pack), address("bob", "2a")
    held = f"held/{visitor.desk.marks.standing.held[0].id}"
    names = ("mark", "comment", "do", "text", "worth", "id", "student", "paper", "page", "name")
    statuses = set()
    for chance in chances(60):
        path = chance.choice((answer, f"{answer}/preview", f"{answer}/list", held, "markers"))
        version = visitor.open(path.removesuffix("/list")).values("version")[:1]
        fields = {name: chance.choice(ODD) for name in chance.sample(names, 4)}
        statuses.add(visitor.post(path, version=version, **fields).status)
        query = {"pile": chance.choice(ODD), "from": chance.choice(ODD)}
        statuses.add(visitor.client.get(f"{visitor.home}part/2a", query_string=query).status_code)
    assert {200, 422} <= statuses and max(statuses) < 500


def test_a_small_pdf_cannot_unpack_to_any_amount_of_text():
    pdf = pikepdf.new()
    pdf.add_blank_page()
    value = pdf.make_stream(b"1" * 40_000)
    fields = [pikepdf.Dictionary(T=f"1a_{n}", V=value) for n in range(5000)]
    pdf.Root.AcroForm = pikepdf.Dictionary(Fields=fields)
    pdf.save(saved := io.BytesIO())
    assert read_filled(saved.getvalue()).fault == "too large"


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_tutors_picture(tmp_path, kind):
    image = Image.radial_gradient("L").resize((40, 30))
    (tags := image.getexif())[0x0112] = 6
    image.save(saved := io.BytesIO(), kind, exif=tags)

    def read(content):
        (tmp_path / "picture").write_bytes(content)
        try:
            read_picture("picture", "A dot", None, Place(str(tmp_path / "bank.yaml")))
        except Unread as error:
            raise QuizgenError(str(error)) from None

    errors = refusals(read, (of_bytes(saved.getvalue(), each) for each in chances(150)))
    assert all("'picture'" in each.message for each in errors)


def test_only_a_possible_mail_server_is_accepted(monkeypatch):
    def read(text):
        monkeypatch.setenv("QUIZGEN_SMTP", text.replace("\0", ""))
        assert not re.search(r"\s|\.\.", Server.from_environment().host)

    cases = [of_text("smtp://me@mail.example.org:587", each) for each in chances(400)]
    assert all("QUIZGEN_SMTP" in each.message for each in refusals(read, cases))


def test_a_senders_name_may_start_with_a_full_stop(course):
    sending = quizgen.send(course.pack, "papers", email=True, sender=". T <t@example.org>")
    assert "Dear Name of ann" in sending.preview


@pytest.mark.parametrize(
    ("change", "value"),
    [("advice SET advice", b"\xff"), ("skills SET owed", "[" * 5000)],
    ids=["bytes", "nesting"],
)
def test_a_history_that_sqlite_finds_sound_may_still_be_damaged(tmp_path, change, value):
    kept = Path(__file__).parents[1] / "practice" / "history-v1" / "history.sqlite3"
    with closing(sqlite3.connect(path := shutil.copy(kept, tmp_path))) as database, database:
        database.execute(f"UPDATE {change} = ?", (value,))
    with pytest.raises(QuizgenError, match="damaged"), open_history(Path(path)) as history:
        json.dumps([history.habits(5), [*history.skills()]])
