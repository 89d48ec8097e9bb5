"""Each command of a term, from the marking to the sending, for a class of 300 and of 3,000."""

import json
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from statistics import median
from unittest.mock import patch
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import psutil
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink

import quizgen
from benchmarks.harness import QUIZGEN, Row, timed_command
from benchmarks.marking import attempt
from benchmarks.submissions import filled
from quizgen.model.form import named_boxes
from quizgen.storage.keys import Keys
from quizgen.writers.spreadsheets import csv_bytes

USUAL = 300
VERSIONS = 10
BANK = """
title: Homework
questions:
  - {type: bayes}
  - {type: odds, level: 1}
  - {type: d-separation, level: 1}
"""
FUNCTIONS = {
    "mark a sheet": "mark('scripted', 'answers.csv')",
    "amend --accept": "amend('scripted', '1b', accept='1 - key')",
    "send feedback to Moodle": "send('scripted', 'feedback', moodle='worksheet.csv')",
}
"""The call that does the same as a command."""
Timing = tuple[str, tuple[float, float]]
"""A job, with its seconds and peak megabytes."""


def _command(*words: object) -> tuple[float, float]:
    return timed_command([*QUIZGEN, *map(str, words)])


def _function(call: str) -> tuple[float, float]:
    return timed_command([sys.executable, "-c", f"import quizgen; quizgen.{call}"])


def _zip(name: str, files: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(name, "w") as archive:
        for inside, content in files:
            archive.writestr(inside, content)


def _moodle_name(number: int, file: str) -> str:
    return f"Student {number}_{number}_assignsubmission_file/{file}"


def set_class(size: int) -> None:
    """Writes a pack, and what its students and the LMS would send, in the current folder."""
    people = [(f"s{n}", f"Student {n}", f"s{n}@example.org") for n in range(size)]
    listed = [(name, n, id, address, "A") for n, (id, name, address) in enumerate(people)]
    canvas = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
    Path("class.csv").write_bytes(csv_bytes([canvas, *listed]))
    rows = [(f"Participant {n}", *each[1:], "", "", "100") for n, each in enumerate(people)]
    moodle = ("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade")
    Path("worksheet.csv").write_bytes(csv_bytes([moodle, *rows]))
    Path("bank.yaml").write_text(BANK)
    quizgen.build("bank.yaml", roster="class.csv", out="pack", seed="term", formats="html")
    quizgen.build("bank.yaml", variants=VERSIONS, out="pdfs", seed="term", formats="pdf")

    chance, answers, files = random.Random(size), [], []
    for number, paper in enumerate(Keys(Path("pack")).latest.papers):
        parts = dict(paper.load().labelled_parts())
        typed = {label: attempt(part, chance) for label, part in parts.items()}
        answers.append([f"s{number}", paper.code, *typed.values()])
        boxes = {next(iter(named_boxes(at, parts[at]))): text for at, text in typed.items()}
        saved = {"format": "quizgen answers", "version": 1, "paper": paper.code, "boxes": boxes}
        files.append((_moodle_name(number, "answers.json"), json.dumps(saved).encode()))
    Path("answers.csv").write_bytes(csv_bytes([["student", "paper", *parts], *answers]))
    marks = [(id, 1) for id, _, _ in people]
    Path("marks.csv").write_bytes(csv_bytes([("student", "1a"), *marks]))
    _zip("answers.zip", files)
    pdfs = [filled(Path("pdfs"), paper) for paper in Keys(Path("pdfs")).latest.papers]
    _zip("pdfs.zip", ((_moodle_name(n, "a.pdf"), pdfs[n % VERSIONS]) for n in range(size)))
    for kind in ("json", "pdf"):
        _zip(f"canvas-{kind}.zip", ((f"student_{n}_{n}_a.{kind}", b"") for n in range(size)))
    for copy in ("zipped", "scripted"):
        shutil.copytree("pack", copy, ignore=shutil.ignore_patterns("*.html"))


@contextmanager
def _mail_server() -> Iterator[None]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Sink(), hostname="127.0.0.1", port=port)
    server.start()
    try:
        with patch.dict(os.environ, QUIZGEN_SMTP=f"smtp://127.0.0.1:{port}"):
            yield
    finally:
        server.stop()


def _commands() -> Iterator[Timing]:
    yield "send the papers to Moodle", _command("send", "pack", "papers", "--moodle=worksheet.csv")
    yield "mark a sheet", _command("mark", "pack", "answers.csv")
    yield "mark a zip of answer files", _command("mark", "zipped", "answers.zip")
    yield "mark that zip again", _command("mark", "zipped", "answers.zip")
    yield "mark a zip of filled PDFs", _command("mark", "pdfs", "pdfs.zip")
    yield "mark --marks", _command("mark", "zipped", "--marks", "marks.csv")
    yield "mark --explain", _command("mark", "pack", "--explain", "s7")
    yield "mark --forget", _command("mark", "pack", "--forget", "s7")
    yield "amend --accept", _command("amend", "pack", "1b", "--accept", "1 - key")
    send = ("send", "pack", "feedback")
    yield "send feedback to Moodle", _command(*send, "--moodle=worksheet.csv")
    yield "send feedback to Canvas, as text", _command(*send, "--canvas=canvas-json.zip")
    yield "send feedback to Canvas, as PDFs", _command(*send, "--canvas=canvas-pdf.zip")
    with _mail_server():
        yield "email the feedback", _command(*send, "--email", "--from=me@example.org", "--yes")


def _desk() -> Iterator[Timing]:
    """Each screen as the desk serves it. `benchmarks.desk` adds the browser's share."""
    command, opener = [*QUIZGEN, "review", "pack", "--no-browser"], build_opener(ProxyHandler({}))
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as desk:

        def visit(address: str, **fields: str) -> tuple[float, str, str]:
            before = time.perf_counter()
            with opener.open(address, urlencode(fields).encode() or None) as reply:
                return time.perf_counter() - before, reply.url, reply.read().decode()

        def size() -> float:
            return psutil.Process(desk.pid).memory_info().rss / 2**20

        try:
            visit(home := desk.stdout.readline().decode().strip())
            yield "review, to the first screen", (time.perf_counter() - start, size())
            _, address, page = visit(f"{home}next")
            screens = {"the overview": home, "the list of students": f"{home}students"}
            screens |= {"a part": f"{home}part/1a", "an answer": address}
            screens["a script"] = f"{home}students/{address.rpartition('/')[2]}"
            for name, each in screens.items():
                yield f"the desk: {name}", (median(visit(each)[0] for _ in range(5)), size())
            waits = []
            for _ in range(5):
                version = re.search(r'name="version" value="(\w+)"', page)[1]
                wait, address, page = visit(address, version=version, do="none")
                assert "Saved:" in page
                waits.append(wait)
            yield "the desk: a decision", (median(waits), size())
        finally:
            desk.terminate()


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        set_class(USUAL)
        usual = dict([*_commands(), *_desk()])
        for job, call in FUNCTIONS.items():
            seconds, peak = _function(call)
            yield Row(f"{job}, from Python", seconds, "the command", usual[job][0], None, peak)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        set_class(10 * USUAL)
        for job, (seconds, peak) in [*_commands(), *_desk()]:
            yield Row.tenfold(f"{job}, {10 * USUAL:,} students", seconds, usual[job][0], peak)
