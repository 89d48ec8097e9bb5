"""From the key that saves an answer to the next answer on the screen, in a class of 1,000."""

import io
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median, quantiles

import psutil
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

import quizgen
from benchmarks.harness import QUIZGEN, Row
from benchmarks.marking import demo_papers, write_class
from quizgen.marking.entries import Delivery, Ink, Page, Space, Work
from quizgen.packs.ledger import Ledger
from quizgen.readers.tables import TableFile, read_table
from quizgen.storage.pictures import keep_picture

STUDENTS, DECISIONS, LIMIT = 1000, 100, 0.1
LOOK = 0.3
"""The seconds for which the marker looks at each answer, which is quicker than any person."""

_TIMED_PRESS = """(key) => new Promise((end) => {
  const start = performance.now();
  const drawn = () => requestAnimationFrame(() => setTimeout(() => end(performance.now() - start)));
  new MutationObserver(drawn).observe(document.documentElement, { childList: true });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  setTimeout(() => end(null), 10000);
})"""


def _picture(root: Path, chance: random.Random) -> str:
    """A page of scribbles, of the size that scans are kept at."""
    picture = Image.new("L", (1190, 1684), 255)
    for _ in range(400):
        x, y = chance.randrange(1160), chance.randrange(1650)
        stroke = [(x + chance.randrange(25), y + chance.randrange(25)) for _ in range(4)]
        ImageDraw.Draw(picture).line(stroke, chance.randrange(100), 2)
    picture.save(content := io.BytesIO(), "WEBP", quality=40, method=0)
    return keep_picture(root, content.getvalue())


def _scan(root: Path, sheet: Path) -> None:
    """The sheet's answers as ten pages a student, read as if by the machine."""
    chance, table = (
        random.Random(1),
        read_table(TableFile.at(sheet), lambda cell: cell == "student"),
    )
    pictures = [_picture(root, chance) for _ in range(211)]  # more than any cache holds
    works = []
    for row in table.rows:
        student, paper, *texts = row.cells
        answers = [*zip(table.header.cells[2:], texts, strict=False)]
        for number in range(10):
            inks, spaces = [], []
            for at, (label, text) in enumerate(answers[3 * number : 3 * number + 3]):
                top = 60 + 240 * at
                inks.append(Ink(label, (100, top + 170, 480, top + 200), text, sure=True))
                spaces.append(Space(label, (70, top, 525, top + 160), written=True))
            facts = {"number": number + 1, "count": 10, "inks": (*inks,), "spaces": (*spaces,)}
            page = Page(id=pictures[len(works) % len(pictures)], size=(595, 842), **facts)
            works.append(Work(place="pile.pdf", student=student, paper=paper, page=page))
    pile = Delivery(id=sheet.name, name="pile.pdf", file="pile.pdf", works=(*works,))
    Ledger(root).record.append([pile], pile.name)


def _processor_time(processes: list[psutil.Process]) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in processes if each.is_running())


def _waits(root: Path) -> tuple[list[float], list[float]]:
    """Each wait by the clock, and in the processor time of the desk and the browser together."""
    command = [*QUIZGEN, "review", str(root), "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as desk, sync_playwright() as playwright:
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(desk.stdout.readline().strip() + "next")
            browser = [p for p in psutil.Process().children(True) if "chrom" in p.name()]
            waits, used, processes = [], [], [psutil.Process(desk.pid), *browser]
            for _ in range(DECISIONS):
                time.sleep(LOOK)
                before = _processor_time(processes)
                waits.append(page.evaluate(_TIMED_PRESS, "x") / 1000)
                used.append(_processor_time(processes) - before)
                assert page.inner_text("#message").startswith("Saved")
            return waits, used
        finally:
            desk.terminate()


def run() -> Iterator[Row]:
    papers = demo_papers()
    for kind in ("typed", "handwritten"):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            sheet = write_class(root, papers, STUDENTS)
            if kind == "typed":
                quizgen.mark(root, sheet, root / "late.csv")
            else:
                _scan(root, sheet)
                _scan(root, root / "late.csv")
                quizgen.mark(root)
            waits, used = _waits(root)
        job = f"the next {kind} answer, in a class of {STUDENTS:,}"
        yield Row(f"{job}: median", median(waits), "the limit", LIMIT, 1)
        yield Row(f"{job}: 19 in 20", quantiles(waits, n=20)[-1], "the limit", LIMIT, 1)
        yield Row(f"{job}: processor time", mean(used), "the limit", LIMIT, 1)
