"""The question types, by topic, and the worked solutions that they share.

Each type is a module or a package in a topic's folder. Naming them imports none of them.
"""

import pkgutil
from functools import cache
from pathlib import Path

TOPICS = ("probability", "networks", "inference", "sampling", "decisions", "temporal", "learning")


@cache
def built_in() -> dict[str, str]:
    """Modules by id. One whose name starts with `_` is shared by a topic's types."""
    return {
        module.name.replace("_", "-"): f"{__package__}.{topic}.{module.name}"
        for topic in TOPICS
        for module in pkgutil.iter_modules([str(Path(__file__).parent / topic)])
        if not module.name.startswith("_")
    }
