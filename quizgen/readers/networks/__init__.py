"""Network files: our own YAML form, BIF, XMLBIF and Hugin NET."""

from importlib import import_module
from pathlib import Path

from quizgen.model.errors import Place, QuizgenError
from quizgen.model.scenario import Scenario
from quizgen.readers.networks.draft import with_booleans

# Each is imported on first use, because the parsers are slow to load.
_READERS = {
    ".yaml": "quizgen.readers.scenarios",
    ".yml": "quizgen.readers.scenarios",
    ".bif": "quizgen.readers.networks.bif",
    ".xml": "quizgen.readers.networks.xmlbif",
    ".xmlbif": "quizgen.readers.networks.xmlbif",
    ".bifxml": "quizgen.readers.networks.xmlbif",
    ".net": "quizgen.readers.networks.hugin",
}


def read_network(path: Path) -> Scenario:
    """The network in a file, with every true/false variable in the model's Boolean form."""
    return with_booleans(read_as_written(path))


def read_as_written(path: Path) -> Scenario:
    """The network with its states spelt and ordered as in the file."""
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        message = f"a network file's name must end in one of {', '.join(_READERS)}. Rename it."
        raise QuizgenError(message, Place(str(path)))
    network: Scenario = import_module(reader).read(path)
    return network
