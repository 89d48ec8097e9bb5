"""Turns a bank into a pack: papers, solutions, a frozen key and the tutor's sheets."""

import hashlib
import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from pathlib import Path
from typing import cast, get_args

from quizgen.bundled import program_digest
from quizgen.model.bank import Bank
from quizgen.model.errors import Place, QuizgenError, unknown
from quizgen.packs.folder import Folder, open_folder
from quizgen.packs.names import file_names, spare_names, variant_names
from quizgen.packs.stages.assembly import Assembly
from quizgen.packs.stages.earlier import NOTE, Earlier
from quizgen.packs.stages.history import History
from quizgen.packs.stages.papers import DOCUMENTS, EXPORTS, Batch, Engine, Plan, Sitting, make
from quizgen.packs.workers import Workers, all_cores
from quizgen.readers.rosters import MOST_STUDENTS, read_roster
from quizgen.storage.keys import Keys
from quizgen.storage.layouts import papers_laid_out

FORMATS = (*DOCUMENTS, *EXPORTS)
SEED_FILE = "tutor/seed.txt"
# A compiler run or a worker takes as long to start as about ten papers take to make.
LARGEST_BATCH = 40
SMALLEST_SHARE = 8
# Typst has no run to start, and smaller batches let the workers finish together.
TYPST_BATCH = 20
MOST_SPARES = 999
_ONE_COPY = (
    "If the scripts are to be scanned, print each paper only once, since its code is what tells"
    " whose a page is. Use --roster, or give --variants the size of the class."
)
WORKER_MODULES = ("quizgen.packs.stages.papers", "quizgen.papers.paper", "quizgen.writers.pdf")


@dataclass(frozen=True, slots=True, kw_only=True)
class Pack:
    """What a build left in its folder."""

    folder: Path
    codes: dict[str, str]
    """Each paper's code, by the name of its files."""
    key: Path
    unchanged: int
    """How many papers kept the documents that they had."""
    engines: dict[str, int]
    """How many papers each engine typeset."""
    notices: tuple[str, ...]


def build(
    bank: str | Path,
    *,
    seed: str | int | None = None,
    out: str | Path | None = None,
    roster: str | Path | None = None,
    id_column: str | None = None,
    name_columns: str | Sequence[str] | None = None,
    variants: int | None = None,
    spares: int | None = None,
    formats: str | Iterable[str] = ("pdf", "tex"),
    engine: str = "auto",
    jobs: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Pack:
    """Builds the pack, or raises `QuizgenError` and leaves the folder as it was.

    `bank` is a YAML file or the name of a bundled bank. `progress` hears of each paper done.
    `spares` are papers with no name. If their number is not given, the pack keeps those it has.
    """
    wanted = _formats(formats)
    if engine not in get_args(Engine):
        raise unknown("engine", engine, get_args(Engine))
    if jobs is not None and jobs < 1:
        raise QuizgenError("--jobs must be 1 or more. Leave it out to use every core.")
    if spares is not None and not 0 <= spares <= MOST_SPARES:
        raise QuizgenError(f"--spares must be from 0 to {MOST_SPARES:,}, not {spares}.")
    sittings, notices = _sittings(roster, variants, id_column, name_columns)
    root = Path("out", Path(bank).stem) if out is None else Path(out)
    with ExitStack() as stack:

        def start(papers: int) -> Workers:
            processes = min(jobs or all_cores(), max(papers // SMALLEST_SHARE, 1))
            return stack.enter_context(Workers(processes, WORKER_MODULES))

        # A rebuild may have too little to do to need them.
        workers = None if (root / NOTE).exists() else start(len(sittings))
        from quizgen.readers.banks import read_bank  # slow to import, so the workers start first

        read = read_bank(bank)
        root = Path("out", read.name) if out is None else Path(out)
        with open_folder(root, "build") as folder:
            keys = Keys(root)
            sittings += _spares(spares, sittings, keys)
            history = History(keys, read, sittings)
            if roster is not None and variants:
                sittings = history.shared_out(variant_names(variants))
            plan = _plan(read, _seed(seed, folder), wanted, cast(Engine, engine))
            progress(0, len(sittings))
            earlier = Earlier(folder, plan, keys, papers_laid_out(root))
            known = {each.name: made for each in sittings if (made := earlier.made(each))}
            wanting = [each for each in sittings if each.name not in known]
            workers = workers or start(len(wanting))
            assembly = Assembly(
                folder, plan, history, workers, lambda done: progress(done, len(sittings))
            )
            results = workers.in_order(make, _batches(plan, wanting, workers.processes, earlier))
            key = assembly.gather(earlier.merged(sittings, known, chain.from_iterable(results)))
            if read.rubric.hand_in == "paper" and roster is None and "pdf" in wanted:
                notices.append(_ONE_COPY)
            notices += _notes(read) + assembly.notices + folder.publish()
    return Pack(
        folder=root,
        codes=assembly.codes,
        key=root / key,
        unchanged=assembly.unchanged,
        engines=dict(assembly.engines),
        notices=tuple(dict.fromkeys(notices)),
    )


def _formats(formats: str | Iterable[str]) -> frozenset[str]:
    listed = formats if isinstance(formats, str) else ",".join(formats)
    names = listed.lower().replace(",", " ").split()
    for name in names or [""]:
        if name not in FORMATS:
            raise unknown("format", name, FORMATS)
    return frozenset(names)


def _sittings(
    roster: str | Path | None,
    variants: int | None,
    id_column: str | None,
    name_columns: str | Sequence[str] | None,
) -> tuple[list[Sitting], list[str]]:
    if variants is not None and not 1 <= variants <= MOST_STUDENTS:
        raise QuizgenError(f"--variants must be from 1 to {MOST_STUDENTS:,}, not {variants}.")
    if roster is not None:
        read = read_roster(Path(roster), id_column, name_columns)
        names = file_names([each.student.id for each in read.enrolments])
        pairs = zip(names, read.enrolments, strict=True)
        sittings = [Sitting(name, e.student, e.identity, e.aliases) for name, e in pairs]
        return sittings, [*read.notes]
    if variants is not None:
        return [Sitting(name, variant=name) for name in variant_names(variants)], []
    return [Sitting("paper")], []


def _spares(count: int | None, sittings: list[Sitting], keys: Keys) -> list[Sitting]:
    if count is None:
        papers = keys.latest.papers if keys.all else ()
        count = sum(
            Sitting(each.name, each.student).is_spare and not each.online for each in papers
        )
    names = spare_names(count)
    if taken := {*names} & {each.name.casefold() for each in sittings}:
        raise QuizgenError(f"the id {min(taken)} is also the name of a spare paper. Change the id.")
    return [Sitting(name) for name in names]


def _notes(bank: Bank) -> list[str]:
    networks = (
        *bank.scenarios,
        *(entry.network for _, entry in bank.numbered_entries() if entry.network),
    )
    return [note for network in networks for note in network.notes]


def _seed(given: str | int | None, folder: Folder) -> str:
    """A seed that is given is never stored: it may be a secret that other papers share."""
    if given is None:
        given = os.environ.get("QUIZGEN_SEED") or None
    if given is not None:
        if not str(given).strip():
            raise QuizgenError("the seed is empty. Give one, or leave it out to have one drawn.")
        return str(given).strip()
    path = folder.root / SEED_FILE
    if not path.exists():
        seed = secrets.token_hex(16)
        folder.write_lasting(SEED_FILE, f"{seed}\n".encode())
    elif not (seed := path.read_text("utf-8-sig", errors="replace").strip()):
        message = "the seed is gone from this file. Put it back, or delete the file for new papers."
        raise QuizgenError(message, Place(str(path)))
    return seed


def _plan(bank: Bank, seed: str, formats: frozenset[str], engine: Engine) -> Plan:
    from quizgen.writers.house import house_files
    from quizgen.writers.pdf import choose_engine

    usual = choose_engine(bank.rubric, engine) if "pdf" in formats else ""
    house = _digest(sorted(house_files(bank.rubric.templates).items()))
    entries = [replace(entry, places={}) for _, entry in bank.numbered_entries()]
    return Plan(
        bank=bank,
        seed=seed,
        formats=formats,
        engine=engine,
        usual_engine=usual,
        house=house,
        sources=_digest((program_digest(), entries)),
        typesetter=_digest((engine, usual, os.environ.get("SOURCE_DATE_EPOCH"))),
    )


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _batches(
    plan: Plan, sittings: list[Sitting], processes: int, earlier: Earlier
) -> Iterator[Batch]:
    """Batches of equal size, the same number for each process."""
    if not sittings:
        return
    largest = TYPST_BATCH if plan.usual_engine == "typst" else LARGEST_BATCH
    count = min(processes * -(-len(sittings) // (processes * largest)), len(sittings))
    for start, end in pairwise(len(sittings) * index // count for index in range(count + 1)):
        some = sittings[start:end]
        names = (name for each in some for kind in DOCUMENTS for name in each.files(kind))
        yield Batch(plan, some, {name: earlier.recipe(name) for name in names})
