"""The files that students hand in, a filled paper or an answer file each, as pieces of work."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath, PurePosixPath

from quizgen.handin.placement import Placer
from quizgen.handin.uploaders import Uploaders
from quizgen.marking.entries import Work, token
from quizgen.model.errors import some
from quizgen.model.form import typed_answers
from quizgen.readers.bundles import Member
from quizgen.readers.filled_papers import FilledPaper
from quizgen.readers.uploads import Upload

_WRITTEN_ON = "The box is empty, but the file has ink or notes on it. Open the file and look."
_APART = 120
"""Files saved within so many seconds may just have been copied together, in any order."""


@dataclass(slots=True)
class StudentFile:
    member: Member
    upload: Upload | None
    work: Work
    is_paper: bool = True
    """False for a file that is none of ours, such as a student's working in Word."""
    is_empty: bool = False
    """Whether it is the paper with nothing typed in it."""
    by_file_name: bool = False
    """Whether the student is called after the file, for want of anything better."""


def student_file(
    member: Member,
    upload: Upload | None,
    filled: FilledPaper | str,
    content: bytes,
    placer: Placer,
    uploaders: Uploaders,
) -> StudentFile:
    """In place of what was read from the file, `filled` may say why it could not be opened."""
    reason = filled if isinstance(filled, str) else filled.reason
    filled = FilledPaper(fault="damaged") if isinstance(filled, str) else filled
    paper = placer.coded(filled.code) if filled.code else None
    owner = paper.student.id if paper and paper.student else ""
    work = Work(
        place=member.name,
        who=filled.student,
        name=filled.name,
        code=filled.code or None,
        by_student=True,
    )
    if upload:
        work = with_uploader(work, upload, owner, placer, uploaders)
    by_file_name = False
    if not (work.sender or work.who or owner):
        # The file's own name is the last resort, for a paper that says nothing of whose it is.
        stem = PurePosixPath(member.parts[-1]).stem
        who = placer.register.only(stem)
        if paper and not placer.has_class_list:
            who, by_file_name = who or work.name or stem, not work.name
        work = replace(work, who=who)
    elif not (work.sender or work.who):
        work = replace(work, who=owner)
    if filled.fault or not paper:
        reason = reason or f"it is paper {filled.code}, of another pack."
        whose = work.sender or work.who or (upload and upload.name)
        fault = f"the file of {whose} cannot be marked: {reason}" if whose else reason
        work = replace(work, fault=fault, digest=hashlib.sha256(content).hexdigest()[:16])
        is_paper, is_empty = filled.fault != "foreign", filled.fault == "empty"
        return StudentFile(member, upload, placer.place(work), is_paper, is_empty)
    answers = typed_answers(paper.load(), filled.boxes)
    doubts = {at: _WRITTEN_ON for at, text in answers.items() if filled.is_written_on and not text}
    work = placer.place(replace(work, answers=answers, doubts=doubts))
    return StudentFile(member, upload, work, by_file_name=by_file_name)


def with_uploader(
    work: Work, upload: Upload, owner: str, placer: Placer, uploaders: Uploaders
) -> Work:
    """`owner` is the student whom the file itself points to, if any."""
    work = replace(work, uploaded=True, late=upload.late, order=upload.order)
    fits = uploaders.candidates(upload)
    if owner in fits or len(fits) == 1:
        return replace(work, sender=owner if owner in fits else min(fits))
    if not placer.has_class_list:
        name = work.name or upload.name * (upload.system == "Moodle")
        canvas = {"Student": name or upload.name, "ID": upload.number}
        identity = canvas if upload.system == "Canvas" else {}
        who = uploaders.label(upload)
        return replace(work, who=who, alias=work.who, name=name, identity=identity)
    return work


def hold_namesakes(files: Sequence[StudentFile], folders: dict[str, str]) -> None:
    """Files of one name in two folders need not be one student's.

    `folders` says where the first file of each name lay, and gains those of these files.
    """
    for each in files:
        folder, work = str(PurePath(each.member.file).parent), each.work
        if each.by_file_name and folders.setdefault(work.student, folder) != folder:
            reason = "it does not say whose it is, and a file of this name came from elsewhere."
            each.work = replace(work, who="", student="", held=reason, digest=token(folder))


def settle(
    files: Sequence[StudentFile], uploaders: Uploaders
) -> tuple[list[StudentFile], list[str]]:
    """For the files of one folder or zip: those to enter, in the order that counts, and notices."""
    _hold_strangers(files, uploaders)
    by_student: dict[object, list[StudentFile]] = defaultdict(list)
    for each in files:
        by_student[each.work.student or (each.upload and each.upload.number) or id(each)].append(
            each
        )
    kept, beside, twice = [], [], []
    for own in by_student.values():
        own.sort(key=lambda each: (each.upload.order if each.upload else 0, each.member.saved))
        good = [each for each in own if not each.work.held]
        # An unreadable file goes last, so that a good one beside it is not taken to put it right.
        for each in sorted(own, key=lambda each: bool(each.work.fault)):
            unclaimed = not (each.upload or each.work.student)
            superseded = bool(each.work.fault) and any(
                _is_before(each, other) or (each.is_empty and not _is_before(other, each))
                for other in good
            )
            if superseded or (not each.is_paper and (good or unclaimed)):
                beside.append(each.member.name)
            else:
                kept.append(each)
        if good[1:]:
            twice += _order_or_hold(good)
    notices = []
    if beside:
        notices.append(
            f"These files hold no answers that can be read, and are left out: {some(beside, 50)}."
        )
    if twice:
        notices.append(
            f"There is more than one file from {some(twice, 1000)}. Where their answers differ, "
            "the later file counts."
        )
    if late := [*dict.fromkeys(e.work.student for e in kept if e.work.late and e.work.student)]:
        notices.append(f"These handed in late, and lose no marks for it: {some(late, 1000)}.")
    return kept, notices


def _hold_strangers(files: Sequence[StudentFile], uploaders: Uploaders) -> None:
    """Where the class list cannot say who an uploader is, the paper is taken at its word, unless
    the LMS has a different name for them or someone else has handed in the same paper."""
    claims: dict[str, set[str]] = defaultdict(set)
    namesakes: dict[str, set[str]] = defaultdict(set)
    for each in files:
        if each.upload:
            claims[each.work.student].add(each.upload.number)
            namesakes[each.upload.name].add(each.upload.number)
    verified = {each.work.sender for each in files if not each.work.held}
    for each in files:
        upload, work = each.upload, each.work
        if not upload or work.held or work.who == uploaders.label(upload):
            continue
        certain = len(uploaders.candidates(upload)) == 1 and bool(work.sender)
        anonymous = upload.name == "Participant" or len(namesakes[upload.name]) > 2
        stranger = not (work.sender or anonymous or uploaders.resembles(upload, work.student))
        if stranger or (len(claims[work.student]) > 1 and not certain):
            reason = (
                f"{upload.system} says that {upload.name} ({upload.number}) handed this in, and "
                f"it is the paper of {work.student}."
            )
            also = " Someone else has handed that paper in too." * (not stranger)
            # If the owner is known to have handed in their own, this is no work of theirs.
            whose = (
                uploaders.label(upload)
                if not work.sender and work.student in verified
                else work.student
            )
            each.work = replace(work, student=whose, held=reason + also)


def _is_before(first: StudentFile, second: StudentFile) -> bool:
    if first.upload and second.upload and first.upload.order != second.upload.order:
        return first.upload.order < second.upload.order
    return first.member.saved + _APART < second.member.saved


def _order_or_hold(files: list[StudentFile]) -> list[str]:
    """The student, if it is clear which of their files counts. Otherwise the files are held."""
    last = files[-1]
    if len(ids := {each.work.alias for each in files} - {""}) > 1:
        reason = f"the files of {last.work.student} give different ids: {some(sorted(ids))}."
        for each in files:
            each.work = replace(each.work, held=reason)
        return []
    rivals = [
        each
        for each in files[:-1]
        if not _is_before(each, last)
        and any(last.work.given.get(at, text) != text for at, text in each.work.given.items())
    ]
    for each in [*rivals, last] if rivals else ():
        reason = (
            f"{each.work.student} has handed in more than one file, with different answers, and "
            "nothing shows which is the later."
        )
        each.work = replace(each.work, held=reason)
    return [] if rivals else [last.work.student]
