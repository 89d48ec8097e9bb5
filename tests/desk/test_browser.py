"""The real command, used by keyboard in Chromium."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import quizgen
from quizgen.packs.folder import in_background, open_folder
from tests.handin.test_ink import scan, script
from tests.packs.small_pack import graded, keep_key, mark

HOSTILE = "</div><img src=x onerror=alert(1)>{{ 7*7 }}"


@pytest.fixture
def desk(tmp_path):
    keep_key(tmp_path)
    typed = f"0429,AAK,{HOSTILE},,y\n0512,BBK,1 or 0,,y\nx,ZZK,1,,y\n"
    mark(tmp_path, f"student,paper,1a,1b,2a\n{typed}")
    scan(tmp_path, *script(tmp_path, a="0.12"))
    command = [sys.executable, "-m", "quizgen", "review", tmp_path, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.terminate()


def test_a_class_is_marked_by_keyboard_and_the_files_follow(tmp_path, desk, tool):
    from axe_playwright_python.sync_playwright import Axe
    from playwright.sync_api import expect, sync_playwright

    process, link = desk
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=tool("chromium")).new_page()
        page.set_viewport_size({"width": 360, "height": 700})
        errors = []
        page.on("pageerror", lambda error: errors.append(error))

        def keys(*pressed, then, check=False):
            for key in pressed:
                page.keyboard.press(key)
            expect(page.locator("main")).to_contain_text(then, use_inner_text=True, timeout=20_000)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            if check:
                assert not Axe().run(page).response["violations"]

        page.goto(link)
        keys(then="1 piece of held work", check=True)
        keys("Enter", then="Whose is it?")
        keys("x", then=HOSTILE, check=True)
        assert page.locator("main img").count() == 0
        keys("Enter", then="This answer needs a mark")
        keys("c", *"Hm", "Escape", "n", *"Method", "Tab", "1", "Enter", then="Marked by hand")
        keys("Enter", then="Saved: 1a of Name of 0429 (0429), 1 out of 2")
        keys("=", then="What is written")
        keys("u", then="Undone: 1a of Name of 0512")
        keys("a", "Enter", then="What is written")
        keys(*"0.72", then="Correct")
        keys("Enter", then="Everything is marked")
        keys("/", then="Finished")
        keys(*"0429", "Enter", then="Method Hm")
        assert not errors
        expected, deadline = {"0429": 2, "0512": 2, "zoe": 5}, time.monotonic() + 60
        while graded(tmp_path) != expected and time.monotonic() < deadline:
            time.sleep(0.1)
        assert graded(tmp_path) == expected
        page.get_by_role("link", name="1a").click()
        keys(then="Last changed by")
        keys("x", then="0 out of 2")
    process.terminate()
    assert process.wait() == 0
    assert graded(tmp_path)["0429"] == 1


def test_a_command_waits_while_the_desk_rewrites_the_files(tmp_path):
    keep_key(tmp_path)
    mark(tmp_path, "student,1a\nzoe,0.72\n")
    locked = Event()

    def rewrite():
        with in_background(tmp_path), open_folder(tmp_path, "mark"):
            locked.set()
            time.sleep(0.3)

    with ThreadPoolExecutor() as threads:
        threads.submit(rewrite)
        locked.wait(10)
        assert quizgen.mark(tmp_path).everyone[0].total == 2
