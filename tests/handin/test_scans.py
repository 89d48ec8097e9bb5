"""Real printed pages, written on in tidy drawn figures, then scanned and marked."""

import io
import shutil
import zipfile
from functools import partial

import numpy as np
import pikepdf
import pytest
from PIL import ExifTags, Image
from pypdf import PdfReader

import quizgen
from benchmarks import scanner
from benchmarks.hands import Hand, drawn_signs
from quizgen.handin.scans import files
from quizgen.handin.scans.sides import Unreadable, opened
from quizgen.model.errors import QuizgenError
from quizgen.packs import scanning
from quizgen.packs.ledger import Ledger
from quizgen.storage.keys import Keys
from quizgen.storage.layouts import layouts_of
from quizgen.storage.pictures import read_picture
from quizgen.writers.pdf import typeset_blocks
from quizgen.writers.report.script import script_blocks
from tests.handin.test_ink import review
from tests.packs.small_pack import everyone, rows, save_review

BANK = """
title: Test
hand_in: paper
cover: true
questions:
  - type: custom
    values: {p: 0.25}
    text: The chance is {{p}} each day.
    parts:
      - {text: Find the chance that it fails., name: fails, answer: 1 - p, marks: 2}
      - {text: Find the chance that it fails twice., answer: fails^2, marks: 2}
      - {text: Explain., kind: written, answer: They multiply., marks: 1}
  - type: custom
    style: multiple-choice
    values: {q: 0.3}
    text: The chance is {{q}} each day. Find the chance for two days running.
    answer: q^2
    marks: 1
"""
RIGHT = {"1a": "0.75", "1b": "9/16", "2a": "key"}
MARKED = ["correct", "correct", "blank", "correct"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    (folder / "bank.yaml").write_text(BANK)
    (folder / "class.csv").write_text("id,name\nann,Ann Lee\nbob,Bob Ray\n")
    options = {"seed": "1", "formats": "pdf", "engine": "typst", "spares": 1}
    quizgen.build(folder / "bank.yaml", out=folder / "pack", roster=folder / "class.csv", **options)
    return folder / "pack"


@pytest.fixture
def pack(built, tmp_path):
    return shutil.copytree(built, tmp_path / "pack")


class Script:
    """One student's paper, and the marks that their pen has made on each page."""

    def __init__(self, pack, name, answers=RIGHT):
        kept = next(each for each in Keys(pack).latest.papers if each.name == name)
        self.pdf = next(
            p for p in pack.rglob(f"{name}.pdf") if p.parent.name in ("handout", "spares")
        )
        [self.layout], self.random = layouts_of(pack, kept.code), np.random.default_rng(3)
        self.hand = Hand({}, drawn_signs(self.random), self.random, spill=0.7)
        self.key = dict(kept.load().labelled_parts())["2a"].answer.model_answer()
        self.shapes = [[] for _ in self.layout.pages]
        self.wrote = {label: self.write(label, text) for label, text in answers.items()}

    def find(self, label, kind="", option="", correction=False):
        return next(
            (self.shapes[at], area)
            for at, page in enumerate(self.layout.pages)
            for area in page.areas
            if (area.part, area.option, area.correction) == (label, option, correction)
            and (area.kind == kind or (not kind and area.kind != "working"))
        )

    def write(self, label, text, correction=False):
        options = {"key": self.key, "other": "B" if self.key == "A" else "A"}
        shapes, area = self.find(label, option=options.get(text, ""), correction=correction)
        shapes += (made := self.hand.cross(area) if area.option else self.hand.number(text, area))
        return made

    def work(self, label, kind="working"):
        shapes, area = self.find(label, kind)
        shapes += self.hand.working(area)

    def pages(self, **pen):
        pairs = zip(scanner.printed(self.pdf), self.shapes, strict=True)
        return [scanner.written(page, shapes, **pen) for page, shapes in pairs]

    def scans(self, **options):
        return [scanner.scanned(page, self.random, **options) for page in self.pages()]


def pile(pack, sides, name="pile.pdf"):
    return scanner.save_pile(pack.parent / name, map(scanner.jpeg, sides))


def statuses(marking, student="ann"):
    [own] = [each for each in marking.everyone if each.student == student]
    return [part.status for part in own.parts]


def test_a_shuffled_pile_in_two_batches_loses_no_page(pack):
    ann = Script(pack, "ann")
    own, bob = ann.scans(dpi=150, skew=2), Script(pack, "bob").scans(dpi=300, upside_down=True)
    blank = scanner.scanned(np.full((3368, 2381), 255, np.uint8), ann.random)
    foreign = own[0][:-200]
    done = quizgen.mark(pack, pile(pack, [bob[0], *own[::-1], blank, foreign, ann.scans()[1]]))
    assert statuses(done) == MARKED
    assert statuses(done, "bob") == ["pending"] * 4
    assert done.unmarked == (
        f"{pack.parent / 'pile.pdf'}, page {len(own) + 3}: no code could be read on this page.",
    )
    assert "1 blank, 1 not placed" in done.notices[0]
    assert "more than once, and count once: ann (page 2)." in " ".join(done.notices)
    assert "bob (page" in " ".join(done.notices)
    assert statuses(quizgen.mark(pack, pile(pack, bob[1:], "more.pdf")), "bob") == MARKED
    page = (pack / "marking/feedback/bob.html").read_text("utf-8")
    assert page.count("data:image/webp") == len(bob) and "1b 2/2" in page


def test_what_is_wrong_crossed_out_corrected_or_prose_waits_for_a_person(pack):
    ann = Script(pack, "ann", RIGHT | {"1b": "0.5"})
    ann.find("1a")[0].extend(ann.hand.crossing_out(ann.wrote["1a"]))
    ann.write("2a", "other", correction=True)
    ann.work("1c", "written")
    bob = Script(pack, "bob", {"2a": "other"})
    bob.work("1a")
    done = quizgen.mark(pack, pile(pack, ann.scans() + bob.scans()))
    assert statuses(done) == ["pending"] * 4
    assert done.data()["students"][0]["parts"]["1b"]["reading"] == "0.5"
    assert statuses(done, "bob") == ["pending", "blank", "blank", "wrong"]


def test_a_one_on_a_border_an_answer_beside_its_box_or_a_ringed_option_is_no_blank(pack):
    ann = Script(pack, "ann", {})
    shapes, area = ann.find("1a")
    shapes.append(np.linspace((18, 5), (18, 21), 99) + area.rect[:2])
    bob = Script(pack, "bob", {})
    shapes, area = bob.find("2a", option="B")
    turn = np.linspace(0, 7, 900)
    shapes.append(np.c_[7 * np.cos(turn) + area.rect[2] + 11, 10 * np.sin(turn) + area.rect[1] + 6])
    shapes, area = bob.find("1b")
    shapes.append(bob.hand.sign("5", np.array([area.rect[0] - 70, area.rect[1] + 13])))
    done = quizgen.mark(pack, pile(pack, ann.scans() + bob.scans()))
    assert statuses(done)[0] == statuses(done, "bob")[1] == statuses(done, "bob")[3] == "pending"
    assert statuses(done)[1:] == ["blank"] * 3


def test_a_seven_by_itself_is_never_sure_because_its_bar_may_be_a_crossing_out(pack):
    ann = Script(pack, "ann", {"1a": "7", "1b": "3"})
    quizgen.mark(pack, pile(pack, ann.scans()))
    inks = Ledger(pack).standing.scripts["ann"].inks
    assert [(inks[at].reading, inks[at].sure) for at in ("1a", "1b")] == [("7", False), ("3", True)]


def jot(script, page, place):
    script.shapes[page].append(script.hand.sign("3", np.array(place)))


def test_an_empty_box_is_no_blank_if_there_is_writing_anywhere_on_its_page(pack):
    ann, bob = Script(pack, "ann", {"2a": "key"}), Script(pack, "bob", {"2a": "key"})
    jot(ann, 1, (400, 70))
    done = quizgen.mark(pack, pile(pack, ann.scans() + bob.scans()))
    assert statuses(done)[:2] == ["pending", "pending"]
    assert statuses(done, "bob") == ["blank", "blank", "blank", "correct"]


def test_with_no_handout_to_compare_an_empty_box_waits_for_a_person(pack):
    sides = Script(pack, "ann", {"1a": "0.75"}).scans()
    shutil.rmtree(pack / "handout")
    assert statuses(quizgen.mark(pack, pile(pack, sides)))[:2] == ["correct", "pending"]


def test_on_a_compact_sheet_the_answer_may_be_beside_its_question_on_another_page(tmp_path):
    (tmp_path / "bank.yaml").write_text(BANK.replace("cover: true", "cover: true\nlayout: compact"))
    (tmp_path / "class.csv").write_text("id\nann\nbob\n")
    pack, options = tmp_path / "pack", {"seed": "1", "formats": "pdf", "engine": "typst"}
    quizgen.build(tmp_path / "bank.yaml", out=pack, roster=tmp_path / "class.csv", **options)
    ann, bob = Script(pack, "ann", {"1a": "0.75"}), Script(pack, "bob", {"1a": "0.75"})
    assert ann.find("1b")[0] is not ann.shapes[0]
    jot(ann, 0, (300, 720))
    done = quizgen.mark(pack, pile(pack, ann.scans() + bob.scans()))
    assert statuses(done) == ["correct", "pending", "pending", "pending"]
    assert statuses(done, "bob") == ["correct", "blank", "blank", "blank"]


def test_photographs_of_pencil_in_a_zip(pack):
    ann = Script(pack, "ann")
    with zipfile.ZipFile(pack.parent / "photos.zip", "w") as archive:
        for at, page in enumerate(ann.pages(depth=0.45)):
            archive.writestr(f"{at}.jpg", scanner.jpeg(scanner.photographed(page, ann.random)))
    assert statuses(quizgen.mark(pack, pack.parent / "photos.zip")) == MARKED


def test_a_black_and_white_tiff_with_a_corner_torn_off(pack):
    sides = Script(pack, "ann").scans(bilevel=True)
    for side in sides:
        side[:170, :170] = 255
    first, *rest = (Image.fromarray(side).convert("1") for side in sides)
    first.save(pack.parent / "pile.tif", save_all=True, append_images=rest, compression="group4")
    assert statuses(quizgen.mark(pack, pack.parent / "pile.tif")) == MARKED


def test_a_pdf_written_on_with_a_stylus(pack):
    ann = Script(pack, "ann")
    with pikepdf.open(ann.pdf) as pdf:
        for page, shapes in zip(pdf.pages, ann.shapes, strict=True):
            box = [float(each) for each in page.mediabox]
            dots = (
                f"{x:.1f} {box[3] - y:.1f} 1 1 re f" for shape in shapes for x, y in shape - 0.5
            )
            look = pdf.make_stream(" ".join(dots).encode(), Subtype=pikepdf.Name.Form, BBox=box)
            ink = pikepdf.Dictionary(Subtype=pikepdf.Name.Ink, Rect=box, AP={"/N": look})
            page.Annots = [*page.get("/Annots", ()), pdf.make_indirect(ink)]
        pdf.save(pack.parent / "tablet.pdf")
    assert statuses(quizgen.mark(pack, pack.parent / "tablet.pdf")) == MARKED


def test_a_spare_paper_an_extra_sheet_and_a_page_with_no_code_are_placed_by_a_person(pack):
    extra = scanner.printed(pack / "tutor/extra-sheet.pdf")[0]
    *others, last = Script(pack, "bob").scans()
    last[-300:] = 255
    spare = Script(pack, "spare-001").scans()
    done = quizgen.mark(pack, pile(pack, [*spare, extra, *others, last]))
    assert len(done.unmarked) == 3 and "ann" in done.absent

    def place(text, why):
        [row] = [r for r in rows(pack / "marking/review.csv") if why in r["why"]]
        return review(pack, row["id"], mark=text)

    assert statuses(place("ann", "no student's name")) == MARKED
    assert statuses(place("ann", "an extra sheet"))[2] == "pending"
    with pytest.raises(QuizgenError, match="has no page 9"):
        place("bob page 9", "no code could")
    assert not place(f"bob page {len(others) + 1}", "no code could").unmarked
    assert "placed by hand" in rows(pack / "marking/review.csv")[-1]["why"]


def test_a_run_that_is_stopped_goes_on_from_where_it_was(pack, monkeypatch):
    sides = Script(pack, "ann").scans(dpi=150)
    path, heard = pile(pack, sides), []
    monkeypatch.setattr(scanning, "BATCH", 1)

    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        quizgen.mark(pack, path, progress=stop)
    assert statuses(quizgen.mark(pack, path, progress=lambda done, _: heard.append(done))) == MARKED
    assert heard == list(range(1, len(sides) + 1))


def test_a_damaged_file_is_held_and_named(pack):
    Image.effect_noise((900, 900), 50).save(content := io.BytesIO(), "JPEG")
    (pack.parent / "cut.jpg").write_bytes(content.getvalue()[:9000])
    (pack.parent / "cut.pdf").write_bytes(b"%PDF-1.7\nnothing more")
    held = quizgen.mark(pack, pack.parent / "cut.jpg", pack.parent / "cut.pdf").unmarked
    assert len(held) == 2 and all("damaged or incomplete" in each for each in held)
    Image.new("L", (1, 9000)).save(pack.parent / "line.png")
    assert "too small" in quizgen.mark(pack, pack.parent / "line.png").unmarked[-1]


@pytest.mark.parametrize("kind", ["TIFF", "JPEG", "PNG", "WEBP"])
def test_a_picture_with_bytes_changed_is_read_or_refused(tmp_path, kind):
    exif, random = Image.Exif(), np.random.default_rng(1)
    exif[ExifTags.Base.Orientation] = 6
    Image.effect_noise((12, 12), 50).save(content := io.BytesIO(), kind, exif=exif)
    refused = 0
    for _ in range(300):
        changed = np.frombuffer(content.getvalue(), np.uint8).copy()
        changed[random.integers(120, size=2)] = random.choice([0, 1, 200], 2)
        (tmp_path / "scan").write_bytes(changed.tobytes())
        try:
            with opened(tmp_path / "scan") as sides:
                assert sides.picture(0, 1).ndim == 2
        except Unreadable:
            refused += 1
    assert refused


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_ink_on_a_clear_ground_is_ink_on_white(tmp_path, mode):
    picture = Image.new("RGBA", (2, 1))
    picture.putpixel((0, 0), (0, 0, 0, 255))
    picture.convert(mode).save(tmp_path / "page.png")
    with opened(tmp_path / "page.png") as sides:
        assert sides.picture(0, 1).tolist() == [[0, 255]]


def test_without_the_extra_the_error_gives_the_command(pack, monkeypatch):
    monkeypatch.setattr(files, "find_spec", lambda name: None)
    Image.new("L", (9, 9)).save(pack.parent / "page.png")
    with pytest.raises(QuizgenError, match=r"pip install .*\[scan\]"):
        quizgen.mark(pack, pack.parent / "page.png")


def test_an_open_booklet_gives_two_pages_and_feedback_as_a_pdf_shows_them(pack):
    *_, left, right = Script(pack, "ann").scans(skew=0.3)
    Image.fromarray(np.hstack([left, right])).save(pack.parent / "open.png")
    assert statuses(quizgen.mark(pack, pack.parent / "open.png")) == MARKED
    save_review(
        pack, [{"id": "", "student": "ann", "part": "1a", "mark": "", "comment": "Neatly done."}]
    )
    quizgen.mark(pack)
    blocks = tuple(script_blocks(Ledger(pack).case("ann").marked(), partial(read_picture, pack)))
    pages = PdfReader(io.BytesIO(typeset_blocks("Feedback", blocks, "aima", "typst"))).pages
    assert sum(len(page.images) for page in pages) == 2
    assert "Neatly done." in "".join(page.extract_text() for page in pages)


def test_without_a_class_list_each_booklet_is_matched_by_itself(built, tmp_path):
    pack, options = tmp_path / "pack", {"seed": "1", "formats": "pdf", "engine": "typst"}
    quizgen.build(built.parent / "bank.yaml", out=pack, **options)
    one, two = Script(pack, "paper"), Script(pack, "paper", RIGHT | {"2a": "other"})
    assert (
        len(quizgen.mark(pack, pile(pack, one.scans(dpi=150) + two.scans(dpi=150))).unmarked) == 2
    )
    listed = rows(pack / "marking/review.csv")
    save_review(pack, [row | {"mark": who} for row, who in zip(listed, "xy", strict=True)])
    assert everyone(quizgen.mark(pack)) == {"x": 5, "y": 4}


@pytest.mark.parametrize(("engine", "large"), [("latex", "no"), ("latex", "yes"), ("typst", "yes")])
def test_either_engine_and_large_print(tmp_path, tool, engine, large):
    if engine == "latex":
        tool("pdflatex")
    (tmp_path / "bank.yaml").write_text(BANK)
    (tmp_path / "class.csv").write_text(f"id,large print\nann,{large}\n")
    pack, options = tmp_path / "pack", {"seed": "1", "formats": "pdf", "engine": engine}
    quizgen.build(tmp_path / "bank.yaml", out=pack, roster=tmp_path / "class.csv", **options)
    [ann] = quizgen.mark(pack, pile(pack, Script(pack, "ann").scans())).students
    assert [part.status for part in ann.parts] == MARKED
