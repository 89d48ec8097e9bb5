"""Sessions at a real pseudo-terminal."""

import os
import re
import signal
import sys

import pytest

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

LEFT, UP = "\x1b[D", "\x1b[A"
READY = "\x1b[?2004h"
"""The line editor sends this when it starts to listen."""


@pytest.fixture
def terminal():
    children = []

    def start(*words, columns=80, **settings):
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
        child = pexpect.spawn(
            sys.executable,
            ["-m", "quizgen", "practice", *words],
            env=inherited | {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | settings,
            dimensions=(24, columns),
            encoding="utf-8",
            timeout=30,
        )
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def say(child, keys, reply):
    child.expect_exact(READY)
    child.send(keys)
    child.expect_exact(reply)


def ended(child):
    child.expect(pexpect.EOF)
    assert "Traceback" not in child.before
    child.close()
    return child.exitstatus


def test_line_editing_and_the_pause_between_questions(terminal, bank, tally):
    child = terminal(bank, "--count", "2")
    say(child, f"0.6{LEFT}2\r", "Read as 0.26.")
    say(child, "9/14\r", "Not right yet.")
    say(child, f"{UP}\x7f3\r", "Correct.")
    child.expect_exact("Press Enter")
    say(child, "solution\r", "Answer: ")
    say(child, "\r", "Question 2 of 2")
    say(child, "quit\r", "1 of 2 parts right first time, and 1 more on a later try.")
    assert ended(child) == 0
    assert tally() == (2, 1)


@pytest.mark.parametrize(
    ("leave", "status"),
    [
        (lambda child: child.sendintr(), 130),
        (lambda child: child.sendeof(), 0),
        (lambda child: child.kill(signal.SIGHUP), 129),
        (lambda child: child.kill(signal.SIGKILL), None),
    ],
)
def test_no_way_of_leaving_loses_an_answer(leave, status, terminal, bank, tally, progress):
    child = terminal(bank)
    say(child, "0.26\r", "Correct.")
    child.expect_exact(READY)
    leave(child)
    assert ended(child) == status
    assert tally() == (1, 1)
    skill = progress()["types"]["bayes"]
    assert skill["mastery"] > 0
    assert skill["due_in_days"] > 0


HANGS_UP_IN_A_CALLBACK = """
import signal, weakref
from prompt_toolkit import PromptSession
from quizgen.cli.practice import leave_cleanly_on_signals
leave_cleanly_on_signals()
PromptSession().prompt(pre_run=lambda: weakref.finalize(set(), signal.raise_signal, signal.SIGHUP))
"""


def test_a_hang_up_ends_the_editor_even_where_python_would_ignore_an_exit():
    child = pexpect.spawn(sys.executable, ["-c", HANGS_UP_IN_A_CALLBACK], encoding="utf-8")
    assert ended(child) == 129


def test_the_clock_ends_an_exam_while_the_student_is_typing(terminal, bank, tally):
    child = terminal(bank, "--exam", "--minutes", "0.1")
    say(child, "0.26\r", "Read as 0.26.")
    say(child, "0.69", "Time is up.")
    child.expect_exact("Total: 2 of ")
    assert ended(child) == 0
    assert tally() == (1, 1)


def test_an_exam_offers_a_last_look(terminal, bank):
    child = terminal(bank, "--exam")
    say(child, "go 1b\r", "(1b) ")
    say(child, "skip\r", "Not answered: 1a, 1b.")
    say(child, "go 1a\r", "(1a) ")
    say(child, "0.26\r", "Read as")
    say(child, "\x03", "Total: 2 of ")
    assert ended(child) == 130


def test_a_long_exam_is_reviewed_a_question_at_a_time(terminal, bank):
    child = terminal(bank, "--exam", "--count", "3")
    say(child, "0.26\r", "Read as")
    say(child, "quit\r", "Total: 2 of ")
    say(child, "skip\r", "review question 2")
    assert "Review of" not in child.before
    say(child, "\r", "Review of question 2")
    say(child, "quit\r", "")
    assert ended(child) == 0


def test_colour_and_unicode_by_default(terminal):
    child = terminal("d-separation", "--seed", "1")
    child.expect_exact(READY)
    assert "\x1b[36m" in child.before
    assert "▼" in child.before


def test_a_new_types_lesson_is_offered_and_comes_a_screenful_at_a_time(terminal):
    child = terminal("d-separation", "--count", "1")
    child.expect_exact("Press Enter for a short lesson")
    say(child, "\r", "Press Enter to read on")
    assert "Lesson: d-separation" in child.before and child.before.count("\n") < 24
    say(child, "what is a collider\r", "collider:")
    say(child, "skip\r", "Question 1")
    say(child, "i don't know\r", "Press Enter for a short lesson")
    say(child, "quit\r", "To start again")
    assert ended(child) == 0


def test_a_narrow_window_with_no_colour_and_no_unicode(terminal):
    child = terminal("enumeration", "--seed", "s", columns=40, NO_COLOR="1", LC_ALL="C")
    child.expect_exact(READY)
    assert child.before.isascii()
    assert not re.search(r"\x1b\[[\d;]*m", child.before)
    assert all(len(line) <= 40 or "Again:" in line for line in child.before.splitlines())


def test_a_dumb_terminal(terminal, bank):
    child = terminal(bank, TERM="dumb")
    child.expect_exact("(a) › ")
    child.send("0.26\r")
    child.expect_exact("Correct.")
    assert "\x1b" not in child.before
