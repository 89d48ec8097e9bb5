"""What several commands take."""

from functools import partial
from pathlib import Path

import click

# Our own readers say what is wrong with a file, and what to do about it.
PATH = click.Path(readable=False, path_type=Path)

json_option = partial(click.option, "--json", "as_json", is_flag=True)
ascii_option = click.option("--ascii", is_flag=True, help="Use no Unicode signs or lines.")
