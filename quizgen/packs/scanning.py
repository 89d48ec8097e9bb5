"""Reads a pile of scans on all cores. Findings are kept as they come, so a kill loses little."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from quizgen.bundled import program_digest
from quizgen.handin.intake import Intake
from quizgen.handin.scans import findings, stages
from quizgen.handin.scans.batches import Sorter
from quizgen.handin.scans.files import ScanFile
from quizgen.handin.scans.findings import Finding
from quizgen.handin.scans.sides import Unreadable, opened
from quizgen.handin.scans.stages import Batch, read_batch
from quizgen.model.errors import counted
from quizgen.model.frozen import Codec, dataclasses_in
from quizgen.model.page_layout import PageCode
from quizgen.packs.journal import PRIVATE
from quizgen.packs.workers import Workers, all_cores
from quizgen.storage.pictures import picture_path

FOUND = f"{PRIVATE}/scans"
BATCH = 8
"""A PDF is opened anew for so many sides, because its reader holds on to all that it has drawn."""
_CODEC = Codec([*dataclasses_in(findings.__name__), PageCode])


@dataclass(slots=True)
class _Reading:
    """One file, and how far it has been read."""

    file: ScanFile
    log: Path
    count: int
    found: dict[int, list[Finding]]

    @staticmethod
    def resumed(root: Path, file: ScanFile, program: str) -> "_Reading":
        with file.path.open("rb") as content:
            digest = hashlib.file_digest(content, "sha256")
        digest.update(program.encode())
        log = root / FOUND / f"{digest.hexdigest()[:32]}.jsonl"
        try:
            with opened(file.path) as sides:
                reading = _Reading(file, log, sides.count, {})
        except Unreadable as error:
            return _Reading(file, log, 1, {0: [Finding(side=0, fault=str(error))]})
        for line in log.read_text("ascii", "replace").splitlines() if log.exists() else ():
            with suppress(ValueError):  # a kill may have cut a line short
                side = _CODEC.loads(line)
                if all(_stands(root, each) for each in side):
                    reading.found[side[0].side] = side
        return reading

    def batches(self, root: Path, handouts: Mapping[str, str]) -> list[Batch]:
        left = [side for side in range(self.count) if side not in self.found]
        starts = range(0, len(left), BATCH)
        return [
            Batch(root, self.file.path, tuple(left[at : at + BATCH]), handouts) for at in starts
        ]

    def keep(self, batch: Batch, found: Sequence[Finding]) -> None:
        self.log.parent.mkdir(exist_ok=True)
        with self.log.open("a", encoding="ascii") as log:
            for side in batch.sides:
                self.found[side] = [each for each in found if each.side == side]
                log.write(f"\n{_CODEC.dumps(self.found[side])}")


def _stands(root: Path, found: Finding) -> bool:
    """A page whose layout was not here before may be readable now."""
    if found.fault or (found.code and not found.is_aligned):
        return False
    return not found.picture or picture_path(root, found.picture).exists()


def read_scans(intake: Intake, progress: Callable[[int, int], None]) -> None:
    """Adds a delivery for each file of scans, and a notice that accounts for every side."""
    root, sorter = intake.placer.keys.root, Sorter(intake.placer, intake.uploaders)
    program = program_digest()
    readings = [_Reading.resumed(root, file, program) for file in intake.scans]
    handouts = {code: f"handout/{p.name}.pdf" for code, p in intake.placer.keys.by_code.items()}
    jobs = [(reading, batch) for reading in readings for batch in reading.batches(root, handouts)]
    total = sum(each.count for each in readings)
    done = total - sum(len(batch.sides) for _, batch in jobs)
    progress(done, total)
    processes = max(min(all_cores(), (total - done) // (2 * BATCH)), 1)
    with Workers(processes, [stages.__name__]) as workers:
        results = workers.in_order(read_batch, (batch for _, batch in jobs))
        for (reading, batch), found in zip(jobs, results, strict=True):
            reading.keep(batch, found)
            for _ in batch.sides:
                progress(done := done + 1, total)
    deliveries, blank = [], 0
    for reading in readings:
        found = [each for side in sorted(reading.found) for each in reading.found[side]]
        blank += sum(not (each.picture or each.fault) for each in found)
        deliveries.append(sorter.delivery(reading.file, found))
    for file, delivery in reversed([*zip(intake.scans, deliveries, strict=True)]):
        intake.deliveries.insert(file.position, delivery)
    works = [work for each in deliveries for work in each.works]
    held = sum(bool(work.held) for work in works)
    fates = {"placed": len(works) - held, "blank": blank, "not placed by machine": held}
    account = ", ".join(f"{count:,} {fate}" for fate, count in fates.items() if count)
    intake.notices.append(f"Read {counted(len(works) + blank, 'scanned page')}: {account}.")
