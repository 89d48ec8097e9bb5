"""What several commands take."""

from pathlib import Path

import click

# Our own readers say what is wrong with a file, and what to do about it.
PATH = click.Path(readable=False, path_type=Path)

ascii_option = click.option("--ascii", is_flag=True, help="Use no Unicode signs or lines.")
