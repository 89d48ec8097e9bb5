"""Opens a bank or a network file, if it is of a size that a person could have meant."""

from pathlib import Path

from quizgen.model.errors import Place, QuizgenError

MOST_BYTES = 4 * 2**20


def read_limited(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        message = f"cannot be read ({error.strerror}). Check the file's name and folder."
        raise QuizgenError(message, Place(str(path))) from None
    if len(content) > MOST_BYTES:
        message = f"the file is larger than {MOST_BYTES // 2**20} MB. Use a part of it."
        raise QuizgenError(message, Place(str(path)))
    return content
