"""`quizgen build`."""

import signal
import sys
from pathlib import Path

import click

from quizgen.cli.arguments import PATH
from quizgen.cli.bars import progress_bar
from quizgen.cli.messages import tell
from quizgen.model.errors import counted

_ENGINES = {"latex": "pdflatex", "typst": "the embedded engine (Typst)"}


@click.command("build")
@click.argument("bank", help="A YAML file, or a bundled bank such as demo.")
@click.option(
    "--seed", metavar="S", help="By default QUIZGEN_SEED, or a secret one kept in the pack."
)
@click.option("--out", type=PATH, metavar="DIR", help="By default out/<bank name>.")
@click.option(
    "--roster", type=PATH, metavar="FILE", help="A class list: set a paper for each student."
)
@click.option("--id-column", metavar="HEADING", help="The class list's column of ids.")
@click.option("--name-columns", metavar="LIST", help="Its columns of names, in the order to print.")
@click.option(
    "--variants", type=int, metavar="N", help="Set so many versions. With --roster, share them out."
)
@click.option("--spares", type=int, metavar="N", help="Add so many papers with no name on them.")
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="LIST",
    help="Of pdf, tex, html, moodle, canvas. By default pdf,tex.",
)
@click.option(
    "--engine",
    default="auto",
    metavar="auto|latex|typst",
    help="What makes the PDFs. By default, latex if you have TeX.",
)
@click.option("--jobs", type=int, metavar="N", help="Processes to use. By default, one a core.")
def command(
    bank: str,
    seed: str | None,
    out: Path | None,
    roster: Path | None,
    id_column: str | None,
    name_columns: str | None,
    variants: int | None,
    spares: int | None,
    formats: tuple[str, ...],
    engine: str,
    jobs: int | None,
) -> None:
    """Set papers from a bank, with worked solutions and a key."""
    from quizgen.packs.build import build

    # Leaving by an exception stops the workers and clears away unfinished files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with progress_bar("Setting", "papers") as progress:
            pack = build(
                bank,
                seed=seed,
                out=out,
                roster=roster,
                id_column=id_column,
                name_columns=name_columns,
                variants=variants,
                spares=spares,
                formats=formats or ("pdf", "tex"),
                engine=engine,
                jobs=jobs,
                progress=progress,
            )
    except KeyboardInterrupt:
        tell("Stopped. Nothing is half-written.")
        raise
    for notice in pack.notices:
        tell(f"note: {notice}")
    count = len(pack.codes)
    same = pack.unchanged
    tell(
        f"Built {counted(count, 'paper')} in {pack.folder}"
        + (f" ({same} unchanged)." if same else ".")
    )
    if pack.engines:
        used = (
            f"{counted(number, 'paper')} with {_ENGINES[name]}"
            for name, number in pack.engines.items()
        )
        why = " Typst took those with a letter that pdflatex lacks." * (len(pack.engines) > 1)
        tell(f"Typeset {' and '.join(used)}.{why}")
    _say_where(pack.folder, is_shared=count == 1 and not roster, has_class_list=bool(roster))


def _say_where(folder: Path, is_shared: bool, has_class_list: bool) -> None:
    """Where to find what the tutor needs next."""
    handout, tutor = folder / "handout", folder / "tutor"
    is_sat_on_paper = (tutor / "extra-sheet.pdf").exists()
    places = {
        "for the class:" if is_shared else "one for each student:": handout,
        "for you alone:": tutor,
        "to import in Moodle:": tutor / "moodle.xml",
        "to import in Canvas:": tutor / "canvas.zip",
    }
    if is_sat_on_paper:
        places["to print:"] = tutor / "print.pdf"
    for purpose, path in places.items():
        if path.exists():
            tell(f"  {purpose:22}{path}")
    if has_class_list and handout.is_dir() and not is_sat_on_paper:
        tell("To give each student their own paper, and nobody else's, use `quizgen send`.")
