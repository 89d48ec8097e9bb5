import os
import subprocess
import sys

import pytest

from quizgen.model.errors import QuizgenError
from quizgen.packs.workers import Workers
from quizgen.readers.yaml_file import read_yaml


@pytest.fixture
def in_order():
    with Workers(2) as workers:
        yield workers.in_order


def test_results_keep_their_order_and_few_jobs_are_taken_ahead(in_order):
    jobs = iter(range(-50, 0))
    results = in_order(abs, jobs)
    assert next(results) == 50
    assert jobs.__length_hint__() > 40
    assert list(results) == list(range(49, 0, -1))


def test_an_error_keeps_its_place(in_order, tmp_path):
    with pytest.raises(QuizgenError) as caught:
        list(in_order(read_yaml, [tmp_path / "gone.yaml"]))
    assert caught.value.place.file.endswith("gone.yaml")


def test_a_worker_that_dies_is_reported(in_order):
    with pytest.raises(QuizgenError, match="worker process stopped"):
        list(in_order(os._exit, [1, 1, 1]))


def test_workers_run_neither_the_script_again_nor_files_in_the_current_folder(tmp_path):
    (tmp_path / "scripts").mkdir()
    (tmp_path / "signal.py").write_text("print('imported')")
    (tmp_path / "scripts/unguarded.py").write_text(
        "import multiprocessing; multiprocessing.set_start_method('spawn')\n"
        "from quizgen.packs.workers import Workers\n"
        "with Workers(2) as workers: print(list(workers.in_order(abs, [-1, -2])))"
    )
    command = [sys.executable, "scripts/unguarded.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("[1, 2]\n", "")
