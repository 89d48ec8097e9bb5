"""The zips that go back to Moodle and Canvas through their own bulk uploads."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from quizgen.handin.uploaders import Uploaders, students_in
from quizgen.marking.entries import Participants
from quizgen.model.errors import Place, QuizgenError, some
from quizgen.packs.folder import Folder
from quizgen.packs.ledger import Case, Ledger
from quizgen.packs.post.parcels import Parcel, Parcels
from quizgen.packs.workers import Workers, all_cores
from quizgen.readers.bundles import is_bundle, members
from quizgen.readers.moodle_worksheet import Worksheet, read_worksheet
from quizgen.readers.uploads import Upload, upload_of
from quizgen.storage.pictures import read_picture
from quizgen.writers.plain import plain_blocks
from quizgen.writers.report.feedback import feedback_blocks
from quizgen.writers.report.script import script_blocks
from quizgen.writers.spreadsheets import Cell, csv_bytes, number_text

SEND = "tutor/send"
_TEXT = (".txt", ".json", ".csv", ".tsv", ".md")
_BEST_FIRST = (".pdf", ".html", ".htm", *_TEXT)


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    """With no date, so that the same files make the same zip."""
    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def to_moodle(folder: Folder, ledger: Ledger, parcels: Parcels, what: str, path: Path) -> list[str]:
    """Stages the files, and returns their names. Whoever cannot be found is withheld."""
    worksheet = read_worksheet(path)
    students = students_in(worksheet, ledger.placer())
    if (known := ledger.standing.participants) and known.keys().isdisjoint(students):
        parcels.notices.append(
            f"{path} is from another assignment than the worksheet that this pack used before. "
            "Check that it is the right one before you upload anything."
        )
    if students.items() - ledger.standing.participants.items():
        ledger.add(Participants(students), str(path))
    remedy = (
        "Is it this class's worksheet? Its rows are matched by email address or by name, so the "
        "class list needs one of those. If it has neither, add them and build again."
    )
    _keep_only(parcels, {*students.values()}, f"no one row of {path} is certainly theirs", remedy)
    if others := [
        each.name or each.number for each in worksheet.participants if each.number not in students
    ]:
        parcels.notices.append(
            f"These are in {path}, but match no student here: {some(others, 50)}."
        )
    name = f"{SEND}/{what}-for-moodle.zip"
    with zipfile.ZipFile(folder.stage(name), "w") as archive:
        for each in worksheet.participants:
            if parcel := parcels.ready.get(students.get(each.number, "")):
                # Moodle finds the number between the first two underscores.
                who = re.sub(r"[^\w '-]|_", " ", each.name).strip() or "Participant"
                inside = f"{who}_{each.number}_assignsubmission_file"
                for file, source in parcel.files.items():
                    _add(archive, f"{inside}/{file}", source.read_bytes())
    if what == "papers":
        return [name]
    if worksheet.grade is None:
        parcels.notices.append(f"{path} has no column for a grade in points, so none is filled in.")
        return [name]
    grades = f"{SEND}/worksheet-for-moodle.csv"
    folder.write(grades, csv_bytes(_graded_rows(worksheet, students, parcels)))
    parcels.notices.append(
        "Moodle passes over a grade if the student's feedback has changed since the worksheet was "
        "downloaded. If it does, tick 'Allow updating records that have been modified more "
        "recently' when you upload the worksheet."
    )
    return [grades, name]  # in the order of uploading, since the zip itself is such a change


def _graded_rows(
    worksheet: Worksheet, students: dict[str, str], parcels: Parcels
) -> Iterator[list[Cell]]:
    """Only the rows that have a grade, so that Moodle leaves everyone else as they are."""
    header, scaled = worksheet.table.header, set()
    yield [*header.cells]
    for each in worksheet.participants:
        parcel = parcels.ready.get(students.get(each.number, ""))
        if parcel and (result := parcel.result) and result.out_of:
            scaled |= {result.out_of} - {worksheet.maximum}
            grade = number_text(result.total * worksheet.maximum / result.out_of, 5)
            grade = grade.replace(".", ",") if worksheet.decimal_comma else grade
            yield [
                grade if at == worksheet.grade else each.row[at] for at in range(len(header.cells))
            ]
    for out_of in sorted(scaled):
        parcels.notices.append(
            f"The paper is out of {number_text(out_of)} and the assignment is out of "
            f"{number_text(worksheet.maximum)}, so the grades in the worksheet are scaled."
        )


def _keep_only(parcels: Parcels, students: set[str], reason: str, remedy: str) -> None:
    if parcels.ready and students.isdisjoint(parcels.ready):
        raise QuizgenError(f"no student can be sent anything: {reason}. {remedy}")
    for student in [each for each in parcels.ready if each not in students]:
        del parcels.ready[student]
        parcels.withheld[student] = reason


def to_canvas(folder: Folder, ledger: Ledger, parcels: Parcels, what: str, path: Path) -> list[str]:
    """Canvas gives a returned file the name of the student's own, so it must be of that kind."""
    names = _canvas_names(ledger, path)
    reason = f"no file in {path} is certainly theirs, and Canvas needs one"
    _keep_only(parcels, {*names}, reason, "Is it this class's file?")
    name, working = f"{SEND}/{what}-for-canvas.zip", ledger.standing.working
    jobs = [
        (
            each,
            _ending(names[each.student]),
            ledger.case(each.student) if each.result else None,
            working,
            folder.root,
        )
        for each in parcels.ready.values()
    ]
    misnamed = []
    processes = min(all_cores(), len(jobs) // 10 + 1) if what == "feedback" else 1
    with zipfile.ZipFile(folder.stage(name), "w") as archive, Workers(processes) as workers:
        for job, (content, fits) in zip(jobs, workers.in_order(_as_kind, jobs), strict=True):
            _add(archive, names[job[0].student], content)
            misnamed += [job[0].student] * (not fits)
    if misnamed:
        parcels.notices.append(
            f"Canvas will give the files of {some(misnamed, 50)} the ending of what they uploaded. "
            "Tell them to rename the file to open it, or ask them to upload a PDF."
        )
    return [name]


def _ending(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _canvas_names(ledger: Ledger, path: Path) -> dict[str, str]:
    """For each student, the one of their files that is best to reply to."""
    if not is_bundle(path):
        message = "this is not the zip that Canvas makes for 'Download Submissions'."
        raise QuizgenError(message, Place(str(path)))
    placer = ledger.placer()
    uploaders = Uploaders(placer, {})
    uploads: dict[str, list[tuple[Upload, str]]] = defaultdict(list)
    for member in members(path):
        name = "".join(member.parts[len(path.parts) :][:1])
        if (upload := upload_of([name])) and upload.order:
            fits = (
                uploaders.candidates(upload) if placer.has_class_list else {uploaders.label(upload)}
            )
            if len(fits) == 1:
                uploads[fits.pop()].append((upload, name))

    def merit(each: tuple[Upload, str]) -> tuple[int, int]:
        ending = _ending(each[1])
        return -_BEST_FIRST.index(ending) if ending in _BEST_FIRST else -99, each[0].order

    return {
        student: max(own, key=merit)[1]
        for student, own in uploads.items()
        if len({upload.number for upload, _ in own}) == 1
    }


def _as_kind(job: tuple[Parcel, str, Case | None, bool, Path]) -> tuple[bytes, bool]:
    """The parcel as a file with this ending if that can be, and whether it could."""
    parcel, ending, case, working, root = job
    sources = list(parcel.files.values())
    if same := [path for path in sources if path.suffix in (ending, f"{ending}l")]:
        return same[0].read_bytes(), True
    if not case:
        return sources[0].read_bytes(), False
    marked = case.marked()
    title, notation = f"{marked.rubric.title}: feedback", marked.rubric.notation
    blocks = feedback_blocks(marked, case.paper.has_text, working)
    if ending not in _TEXT:
        from quizgen.writers.pdf import typeset_blocks

        blocks += tuple(script_blocks(marked, partial(read_picture, root)))
        try:
            return typeset_blocks(title, blocks, notation, "typst"), ending == ".pdf"
        except QuizgenError:  # no font has some character that the student typed
            return sources[0].read_bytes(), False
    return f"{title}\n\n{plain_blocks(blocks, notation)}\n".encode(errors="replace"), True
