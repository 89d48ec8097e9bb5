"""Handwritten scripts, on simulated scans of real pages, from the scanner's file to the marks.

    python -m benchmarks.scans CROHME MNIST [--tuning] [--share 0.2] [TRIAL...]

CROHME is the folder of that competition's InkML files, and MNIST holds that data set's unpacked
files. The reader was trained on neither CROHME nor MNIST's test half. Its thresholds were chosen
on CROHME's training writers and 3,000 of MNIST's training digits, which --tuning takes. The test
takes CROHME's writers of 2014 and 2016, and MNIST's test half.
"""

import argparse
import json
import resource
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np
import pypdfium2

import quizgen
from benchmarks import scanner
from benchmarks.hands import Hand, crohme_writers, mnist_digits
from benchmarks.harness import QUIZGEN, timed_command
from quizgen.marking.judge import mark_parts
from quizgen.model.answers import Number, Numbers
from quizgen.model.form import named_boxes
from quizgen.model.numbers import rounded_text
from quizgen.packs.ledger import Ledger
from quizgen.packs.scanning import FOUND
from quizgen.storage.keys import Keys
from quizgen.storage.layouts import layouts_of

_NUMBERS = """
  - type: custom
    values: {p: 0.011..0.989, a: 1..40, b: 41..97}
    text: Take {{p}}, {{a}} and {{b}}.
    parts:
      - {text: Find the share., answer: a / b}
      - {text: Find the product., answer: p * a / b}
      - {text: Find the square., answer: p * p}
      - {text: Find the complement., answer: 1 - p * a / b}
"""
DRILL = "title: Drill\nhand_in: paper\nlayout: compact\nquestions:" + _NUMBERS * 15
"""Many boxes to a page, for the faults that are too rare to count on an exam."""
_COUNTS = """
  - type: custom
    values: {a: 2..9, b: 10..90}
    text: Take {{a}} and {{b}}.
    parts:
      - {text: Find the smaller., answer: a, kind: count}
      - {text: Find the sum., answer: a + b, kind: count}
"""
COUNTS = "title: Counts\nhand_in: paper\nlayout: compact\nquestions:" + _COUNTS * 30
"""Answers of one digit and of two, whose crossing-out is the hardest to see."""
TICKS = "title: Ticks\nhand_in: paper\nlayout: compact\nquestions:\n" + 10 * (
    "  - {type: d-separation, level: 1}\n"
)


def near_miss(text, part, random):
    """One digit changed, two swapped or one left out, so that it no longer earns the marks."""
    while True:
        signs, kind = list(text), random.random()
        at = random.choice([at for at, sign in enumerate(text) if sign.isdigit()])
        if kind < 0.8:
            signs[at] = str(random.integers(10))
        else:
            signs[at : at + 2] = signs[at : at + 2][::-1] if kind < 0.9 else signs[at + 1 : at + 2]
        if signs and mark_parts([part], ["".join(signs)])[0].status != "correct":
            return "".join(signs)


def spelt(value, random):
    exact = len(str(value)) <= 7 and (value.denominator == 1 or random.random() < 0.4)
    return str(value) if exact else rounded_text(Fraction(value), 3 + (random.random() < 0.3))


def answered(label, part, areas, hand, mix):
    """What kind of answer the student gives, and the shapes that they write for it."""
    random, answer = hand.random, part.answer
    kind = random.choice(list(mix), p=list(mix.values()))
    first = [each for each in areas if not each.correction and each.kind != "working"]
    if first[0].kind == "tick":
        keys = dict(zip(named_boxes(label, part), answer.fill(answer.value), strict=True))
        shapes = [hand.cross(a)[0] for a in first if a.option in keys[a.field].split(", ")]
        if kind == "crossed out" and shapes:
            return "crossed-out tick", shapes + hand.crossing_out(shapes[:1], is_tick=True)
        return ("clean tick" if shapes else ""), shapes
    if not (isinstance(answer, Number | Numbers) and first[0].cells):
        return "", []
    is_list = isinstance(answer, Numbers)
    texts = [spelt(each, random) for each in (answer.value if is_list else [answer.value])]
    if max(map(len, texts)) > first[0].cells:
        return "", []
    if kind == "near miss" and not is_list:
        return kind, hand.number(near_miss(texts[0], part, random), first[0])
    numbers = [hand.number(text, area) for text, area in zip(texts, first, strict=True)]
    shapes = [shape for number in numbers for shape in number]
    if kind == "crossed out":
        return "crossed-out number", shapes + hand.crossing_out(numbers[0])
    return (
        ("empty", []) if kind == "empty" else ("right list" if is_list else "right number", shapes)
    )


def sat(pack, kept, hand, mix):
    """The pages of one script, and each part's kind of answer."""
    [layout], random = layouts_of(pack, kept.code), hand.random
    shapes, kinds = [[] for _ in layout.pages], {}
    for label, part in kept.load().labelled_parts():
        found = [
            (at, a) for at, page in enumerate(layout.pages) for a in page.areas if a.part == label
        ]
        boxes = {at for at, area in found if area.kind != "working"}
        if len(boxes) == 1:
            kinds[label], ink = answered(label, part, [area for _, area in found], hand, mix)
            shapes[boxes.pop()] += ink
            for at, area in found:
                if ink and area.kind == "working" and area.rect[3] - area.rect[1] > 30:
                    shapes[at] += hand.working(area)
    is_pencil = random.random() < 0.2
    pen = random.uniform(0.7, 1.4), random.uniform(*((0.3, 0.5) if is_pencil else (0.6, 0.95)))
    blank = scanner.printed(pack / "handout" / f"{kept.name}.pdf")
    pages = [scanner.written(page, ink, *pen) for page, ink in zip(blank, shapes, strict=True)]
    return pages, kinds, is_pencil


def office(page, random, is_pencil):
    """Nobody scans pencil in black and white twice."""
    dpi = int(random.choice([150, 200, 300, 600], p=[0.2, 0.45, 0.3, 0.05]))
    bilevel = not is_pencil and dpi > 150 and random.random() < 0.15
    return scanner.scanned(page, random, dpi, 1.0, random.random() < 0.2, bilevel)


def plain(page, random, is_pencil):
    return scanner.scanned(page, random, 200, 1.0, random.random() < 0.2)


def telephone(page, random, is_pencil):
    return scanner.photographed(page, random)


USUAL = {"right": 0.85, "empty": 0.05, "near miss": 0.05, "crossed out": 0.05}
TRIALS = {
    "exam": ("mock-exam", 30, USUAL, plain),
    "numbers": (DRILL, 200, {"right": 0.15, "near miss": 0.55, "crossed out": 0.3}, office),
    "counts": (COUNTS, 80, {"right": 0.25, "near miss": 0.25, "crossed out": 0.5}, office),
    "ticks": (TICKS, 200, {"right": 0.7, "crossed out": 0.3}, office),
    "photographed-ticks": (TICKS, 50, {"right": 0.7, "crossed out": 0.3}, telephone),
    "photographs": ("mock-exam", 16, USUAL, telephone),
}


def built(folder, bank, students):
    if "\n" in bank:
        (folder / "bank.yaml").write_text(bank)
        bank = folder / "bank.yaml"
    (folder / "class.csv").write_text("id\n" + "".join(f"s{n}\n" for n in range(students)))
    options = {"seed": "scans", "formats": "pdf", "engine": "typst", "jobs": 1}
    quizgen.build(bank, out=folder / "pack", roster=folder / "class.csv", **options)
    return folder / "pack"


def scanned_pile(folder, name, hands, share, random):
    """Builds, sits and scans a trial. Its truth is each page's owner and each answer's kind."""
    bank, students, mix, scan = TRIALS[name]
    pack = built(folder, bank, max(round(students * share), 2))
    sides, kinds = [], {}
    for student, kept in Keys(pack).class_list.items():
        pages, kinds[student], is_pencil = sat(pack, kept, next(hands), mix)
        for number, page in enumerate(pages, 1):
            sides.append((scanner.jpeg(scan(page, random, is_pencil)), (student, number)))
    pictures, owners = zip(*(sides[at] for at in random.permutation(len(sides))), strict=True)
    if scan is telephone:
        (pile := folder / "pile").mkdir()
        places = [pile / f"{at}.jpg" for at in range(len(sides))]
        for path, picture in zip(places, pictures, strict=True):
            path.write_bytes(picture)
    else:
        pile = scanner.save_pile(folder / "pile.pdf", pictures)
        places = [f"{pile}, page {at + 1}" for at in range(len(sides))]
    truth = str(pile), dict(zip(map(str, places), owners, strict=True)), kinds
    (folder / "truth.json").write_text(json.dumps(truth))


def unmarked_pack(folder):
    for made in ("marking", FOUND):
        shutil.rmtree(folder / "pack" / made, ignore_errors=True)
    return folder / "pack"


def report(folder):
    pack, (pile, owners, kinds) = (
        unmarked_pack(folder),
        json.loads((folder / "truth.json").read_text()),
    )
    before, pages = _processor_time(), len(owners)
    done = subprocess.run([*QUIZGEN, "mark", pack, pile, "--json"], capture_output=True, check=True)
    seconds = (_processor_time() - before) / pages
    works = [work for each in Ledger(pack).standing.deliveries for work in each.works]
    placed = [owners[w.place] == [w.student, w.page.number] for w in works if not w.held]
    size = sum(path.stat().st_size for path in pack.rglob("*.webp")) / pages
    print(f"{folder.name}: {pages} pages, {sum(placed)} placed, {placed.count(False)} misplaced")
    print(f"  {seconds:.3f} processor seconds and {size / 1000:.0f} kB a page, for all of `mark`")
    statuses = defaultdict(Counter)
    for result in json.loads(done.stdout)["students"]:
        for label, kind in kinds[result["student"]].items():
            statuses[kind][result["parts"][label]["status"]] += 1
    statuses.pop("", None)
    for kind, counts in sorted(statuses.items()):
        shares = (f"{n} {status} ({n / counts.total():.2%})" for status, n in counts.most_common())
        print(f"  {kind}, {counts.total()}: {', '.join(shares)}", flush=True)


def _processor_time():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def report_large(folder, count):
    """The exam's pile over and over in one file, for the memory that a long run takes."""
    pile, whole = pypdfium2.PdfDocument(folder / "pile.pdf"), pypdfium2.PdfDocument.new()
    while len(whole) < count:
        whole.import_pages(pile, list(range(min(len(pile), count - len(whole)))))
    whole.save(path := folder / "large.pdf")
    _, peak = timed_command([*QUIZGEN, "mark", str(unmarked_pack(folder)), str(path)])
    print(f"large: {count} pages in a file of {path.stat().st_size >> 20} MB peak at {peak:.0f} MB")


def students(given, random):
    """Two in three write as one of CROHME's writers does, and the rest as MNIST's do."""
    tests = ("TestEM2014GT", "TEST2016_INKML_GT")
    folders = ("TrainINKML",) if given.tuning else tests
    writers = crohme_writers(given.crohme / each for each in folders)
    everyone = defaultdict(list)
    for writer in writers:
        for sign, shapes in writer.items():
            everyone[sign] += shapes
    digits = mnist_digits(given.mnist, "tuning" if given.tuning else "test")
    while True:
        own = digits if random.random() < 1 / 3 else random.choice(writers)
        yield Hand(own, everyone, random)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crohme", type=Path)
    parser.add_argument("mnist", type=Path)
    parser.add_argument("trials", nargs="*", default=[*TRIALS, "large"])
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--share", type=float, default=1, help="of each trial's usual size")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep and reuse the scans")
    given = parser.parse_intermixed_args()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as scratch:
        for name in given.trials:
            source = "exam" if name == "large" else name
            folder = (given.keep or Path(scratch)).resolve() / (source + "-tuning" * given.tuning)
            if not (folder / "truth.json").exists():
                folder.mkdir(parents=True, exist_ok=True)
                random = np.random.default_rng([int(given.tuning), *source.encode()])
                scanned_pile(folder, source, students(given, random), given.share, random)
            if name == "large":
                report_large(folder, round(4000 * given.share))
            else:
                report(folder)


if __name__ == "__main__":
    main()
