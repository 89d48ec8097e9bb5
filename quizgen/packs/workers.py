"""Runs a function over many jobs in other processes, and gives the results in order.

`multiprocessing` will not do: where it spawns, it runs the caller's script again in each worker,
and where it forks, a worker would inherit the folder's lock. These are plain child processes that
talk in pickles, and each ends when its parent does.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from quizgen.model.errors import QuizgenError

Job = TypeVar("Job")
Result = TypeVar("Result")

# Ctrl-C is the parent's to handle, from the first moment.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, lambda *_: None); "
    f"sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
)


def all_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def in_order(
    function: Callable[[Job], Result], jobs: Iterable[Job], processes: int
) -> Generator[Result, None, None]:
    """Only a few results wait at a time, so memory stays flat. Closing it stops the workers."""
    if processes < 2:
        yield from map(function, jobs)
        return
    workers: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def run(job: Job) -> Any:
        worker = idle.get()
        try:
            return worker.call(function, job)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(processes)
    waiting: deque[Future[Result]] = deque()
    try:
        for _ in range(processes):
            workers.append(_Worker())
            idle.put(workers[-1])
        for job in jobs:
            waiting.append(threads.submit(run, job))
            if len(waiting) > processes + 1:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for worker in workers:
            worker.process.terminate()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()


class _Worker:
    def __init__(self) -> None:
        # -P keeps the current folder, which may be a colleague's, off the path for imports.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        )

    def call(self, function: Callable[[Job], Any], job: Job) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((function, job), self.process.stdin)
            self.process.stdin.flush()
            result, error = pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            message = "a worker process stopped, perhaps for lack of memory. Try fewer --jobs."
            raise QuizgenError(message) from None
        if error:
            raise error
        return result

    def close(self) -> None:
        with suppress(OSError), self.process:
            pass


def serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not land among the replies
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            function, job = pickle.load(sys.stdin.buffer)
            reply: tuple[Any, Exception | None]
            # Leaving by an exception stops a running compiler and removes its scratch folder.
            signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
            try:
                reply = function(job), None
            except (QuizgenError, OSError) as error:
                reply = None, error
            except Exception:
                reply = None, RuntimeError(traceback.format_exc())
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            pickle.dump(reply, replies)
            replies.flush()
    os._exit(0)
