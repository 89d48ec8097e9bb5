"""What `mark --forget` withdraws: a file, or a student's work so far."""

from pathlib import Path

from quizgen.handin.placement import Placer
from quizgen.marking.entries import Delivery, Withdrawal
from quizgen.marking.standing import Standing
from quizgen.model.errors import QuizgenError, some


def withdrawal(name: str, standing: Standing, placer: Placer) -> tuple[Withdrawal, str]:
    """The entry, and a sentence that says what it does."""
    path = Path(name).resolve()
    if inside := [each for each in standing.deliveries if path in Path(each.file).parents]:
        inside += _from_before_a_move(inside, path.name, standing)
        said = f"The files in {name} no longer count. They stay in the record."
        return Withdrawal(deliveries=tuple(each.id for each in inside)), said
    files = [each for each in standing.deliveries if each.file == str(path)]
    claimed = {work.student or work.who for held in standing.held for work in held.works}
    student = "" if files else name if name in claimed else placer.register.only(name)
    if student in standing.absent:
        said = f"{student} has no work, and is no longer named as absent."
        return Withdrawal(student=student, excused=True), said
    if student in standing.scripts or (student and student in claimed):
        return Withdrawal(student=student), f"The work of {student} so far no longer counts."
    # The file may have been moved since, or marked from another folder.
    files = files or [d for d in standing.deliveries if Path(d.file).name == Path(name).name]
    if len(paths := sorted({each.file for each in files})) > 1:
        raise QuizgenError(f"{name!r} could be {some(paths)}. Give the whole path.")
    if not files:
        known = some(list(dict.fromkeys(each.name for each in standing.deliveries)))
        listing = f" These files count: {known}." if known else ""
        raise QuizgenError(f"{name!r} is no file and no student whose work counts here.{listing}")
    # A name may be used again for another sheet, which is then no version of this one.
    versions = [each for each in files if _students(each) & _students(files[-1])] or files[-1:]
    said = f"{files[-1].name} no longer counts. It stays in the record."
    if len(versions) < len(files):
        said += " An earlier file of that name, with other students in it, still counts."
    versions += _from_before_a_move(versions, Path(files[-1].file).name, standing)
    return Withdrawal(deliveries=tuple(each.id for each in versions)), said


def _from_before_a_move(withdrawn: list[Delivery], name: str, standing: Standing) -> list[Delivery]:
    """The same files in every version, from when the file or folder of this name lay elsewhere."""

    def content(delivery: Delivery) -> tuple[str, ...]:
        return Path(delivery.file).name, *(work.id for work in delivery.works)

    contents, here = set(map(content, withdrawn)), {each.file for each in withdrawn}
    others = [d for d in standing.deliveries if d.file not in here and name in Path(d.file).parts]
    students = {each.file: _students(each) for each in others if content(each) in contents}
    return [each for each in others if _students(each) & students.get(each.file, set())]


def _students(delivery: Delivery) -> set[str]:
    return {work.student or work.who for work in delivery.works if not work.is_blank}
