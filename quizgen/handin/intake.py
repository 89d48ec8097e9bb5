"""Takes in whatever a tutor names: sheets, students' files, and folders and zips of them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from quizgen.handin.deliveries import file_delivery, sheet_delivery
from quizgen.handin.edited_marks import edits_only, table_of_results
from quizgen.handin.placement import AmbiguousBuild, Placer
from quizgen.handin.scans.files import HEAD, ScanFile, is_scan, require_extra
from quizgen.handin.student_files import (
    StudentFile,
    hold_namesakes,
    settle,
    student_file,
    with_uploader,
)
from quizgen.handin.uploaders import Uploaders
from quizgen.marking.entries import Delivery
from quizgen.marking.summary import Result
from quizgen.model.errors import Place, QuizgenError, some
from quizgen.readers.bundles import LARGEST_MEMBER, Member, Unopenable, is_bundle, members
from quizgen.readers.filled_papers import FilledPaper, read_filled
from quizgen.readers.tables import TableFile
from quizgen.readers.uploads import Upload, upload_of
from quizgen.storage.layouts import LAYOUTS

_SHEET = re.compile(r".*\.(csv|tsv|xlsx|xlsm|xls|ods)", re.IGNORECASE | re.DOTALL)
_NO_SHEET = re.compile(r".*\.(pdf|json|html?|docx?|odt|pages|png|jpe?g|heic)", re.IGNORECASE)
_OURS = ("tutor", "marking")


@dataclass(slots=True)
class Intake:
    placer: Placer
    uploaders: Uploaders
    scratch: Path
    """A folder in the pack, for a scan that must be taken out of a zip to be read."""
    deliveries: list[Delivery] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    scans: list[ScanFile] = field(default_factory=list)
    """These are left to be read together, on all cores."""
    _folders: dict[str, str] = field(default_factory=dict)
    _saved: dict[int, float] = field(default_factory=dict)
    """When each sheet was saved, by its position, unless the tutor has put it in order."""

    def take_marks(self, path: Path, results: Callable[[], Mapping[str, Result]]) -> None:
        file = TableFile.at(path)
        delivery, notices = sheet_delivery(file, str(path.resolve()), self.placer, of_marks=True)
        if table := table_of_results(file):
            delivery = edits_only(delivery, table, results())
            edits = [f"{at} of {w.student or w.who}" for w in delivery.works for at in w.marks]
            notices.append(
                f"{path} is a table of results, so only the marks that differ from the present "
                f"ones are entered: {some(edits, 100) or 'there are none'}."
            )
        self.deliveries.append(delivery)
        self.notices += notices

    def take(self, path: Path) -> None:
        if not path.exists():
            raise QuizgenError(
                "there is no such file. Check its name and folder.", Place(str(path))
            )
        if path.suffix.lower() == ".zip" and not is_bundle(path):
            raise QuizgenError("this zip is damaged. Download it again.", Place(str(path)))
        ours = {(self.placer.keys.root / name).resolve() for name in _OURS}
        files, count, alone = [], 0, not is_bundle(path)
        for member in members(path, skip=lambda each: each.resolve() in ours):
            count += 1
            # The folders above the one that the tutor named say nothing of who uploaded a file.
            upload = upload_of(member.parts[max(len(path.parts) - 2, 0) :])
            files += self._member(member, upload, alone)
        if not count:
            raise QuizgenError("there are no files in this.", Place(str(path)))
        self._settle(files, alone)

    def put_sheets_in_order(self) -> None:
        """By name, `responses (1).csv` would come before the `responses.csv` that it outdates."""
        by_time = [self.deliveries[at] for at in sorted(self._saved, key=self._saved.__getitem__)]
        for at, delivery in zip(self._saved, by_time, strict=True):
            self.deliveries[at] = delivery

    def _member(self, member: Member, upload: Upload | None, alone: bool) -> list[StudentFile]:
        """A tutor's sheet is entered at once. Students' files wait to be seen side by side."""
        filled: FilledPaper | str
        try:
            if member.path and member.path.stat().st_size > LARGEST_MEMBER:
                with member.path.open("rb") as file:
                    if self._scan(member, upload, file.read(HEAD), FilledPaper(fault="too large")):
                        return []
                raise Unopenable(f"it is larger than {LARGEST_MEMBER >> 20} MB")
            filled = read_filled(content := member.read())
            if self._scan(member, upload, content, filled):
                return []
        except Unopenable as error:
            filled, content = f"{error}. Ask for it again.", b""
        # A file that the tutor names is taken for a sheet, whatever its name ends in.
        named_sheet = alone and not (upload or _NO_SHEET.fullmatch(member.name))
        is_sheet = (named_sheet or _SHEET.fullmatch(member.name)) and b"%PDF" not in content[:1024]
        if is_sheet and (member.path if isinstance(filled, str) else not filled.code):
            try:
                return self._sheet(member, upload, content, alone)
            except QuizgenError as error:
                if (alone and not upload) or isinstance(error, AmbiguousBuild):
                    raise
                filled = error.message
        return [student_file(member, upload, filled, content, self.placer, self.uploaders)]

    def _scan(
        self, member: Member, upload: Upload | None, content: bytes, filled: FilledPaper
    ) -> bool:
        """Sets the file aside if it is a scan, and this pack has papers to be scanned."""
        if not ((self.placer.keys.root / LAYOUTS).is_dir() and is_scan(content, filled)):
            return False
        require_extra(member.name)
        path = member.path or self.scratch / f"scan-{len(self.scans)}"
        if not member.path:
            path.write_bytes(content)
        self.scans.append(ScanFile(member, upload, path, len(self.deliveries)))
        return True

    def _sheet(
        self, member: Member, upload: Upload | None, content: bytes, alone: bool
    ) -> list[StudentFile]:
        # A file on disk that is too large has not been read, and is refused as a sheet.
        file = TableFile.at(member.path) if member.path else TableFile(member.name, content)
        delivery, notices = sheet_delivery(file, member.file, self.placer)
        self.notices += notices
        if not upload:
            if not alone or any(work.papers for work in delivery.works):
                self._saved[len(self.deliveries)] = member.saved
            self.deliveries.append(delivery)
            return []
        # A student's own sheet speaks for that student alone.
        works = delivery.works
        own = [with_uploader(w, upload, w.student, self.placer, self.uploaders) for w in works]
        placed = (self.placer.place(work) for work in own if not work.is_blank)
        return [StudentFile(member, upload, work) for work in placed]

    def _settle(self, files: Sequence[StudentFile], alone: bool) -> None:
        for each in files if alone else ():
            each.is_paper = True  # the tutor meant this very file, so it is not passed over
        hold_namesakes(files, self._folders)
        kept, notices = settle(files, self.uploaders)
        self.notices += notices
        self.deliveries += (file_delivery(each.member, each.work, self.placer) for each in kept)
