"""A Moodle zip of 300 filled papers, and sending their feedback back."""

import io
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pypdf

import quizgen
from benchmarks.harness import QUIZGEN, Row, timed_command
from quizgen.model.form import named_boxes
from quizgen.storage.keys import KeptPaper, Keys

STUDENTS = 300


def filled(pack: Path, paper: KeptPaper) -> bytes:
    """With two answers in three, so that the feedback has working to show."""
    values = {}
    for index, (label, part) in enumerate(paper.load().labelled_parts()):
        texts = part.answer.fill(part.answer.value)
        for (name, box), text in zip(named_boxes(label, part).items(), texts, strict=True):
            if index % 3:
                values[name] = f"/{text}" if box.options else text
    writer = pypdf.PdfWriter(clone_from=pack / "handout" / f"{paper.name}.pdf")
    writer.update_page_form_field_values(None, values)
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        roster, worksheet, pack = folder / "class.csv", folder / "worksheet.csv", folder / "pack"
        people = [f"Student {n},s{n}@example.org" for n in range(STUDENTS)]
        roster.write_text("id,name,email\n" + "".join(f"s{n},{p}\n" for n, p in enumerate(people)))
        worksheet.write_text(
            "Identifier,Full name,Email address,Status,Grade,Maximum grade\n"
            + "".join(f"Participant {n},{person},,,100.00\n" for n, person in enumerate(people))
        )
        quizgen.build("demo", roster=roster, out=pack, seed="benchmark", formats="pdf")
        with zipfile.ZipFile(folder / "submissions.zip", "w") as archive:
            for n, paper in enumerate(Keys(pack).latest.papers):
                archive.writestr(
                    f"Student {n}_{n}_assignsubmission_file/a.pdf", filled(pack, paper)
                )
        marking, peak = timed_command([*QUIZGEN, "mark", str(pack), str(archive.filename)])
        yield Row(f"mark a zip of {STUDENTS} filled PDFs", marking, "the goal", 10, 1, peak)
        send = [*QUIZGEN, "send", str(pack), "feedback", "--moodle", str(worksheet)]
        sending, peak = timed_command(send)
        yield Row("pack their feedback for Moodle", sending, "marking it", marking, peak_mb=peak)
