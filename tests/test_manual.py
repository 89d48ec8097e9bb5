"""The manual's banks can be set, its links lead somewhere, and its catalogue is current."""

import re
import runpy
from pathlib import Path

import pytest

from quizgen.packs.check import check

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BANKS = [
    pytest.param(source, id=f"{page.name}-{number}")
    for page in PAGES
    for number, source in enumerate(re.findall(r"```yaml\n(.*?)```", page.read_text("utf-8"), re.S))
    if source.startswith("title:")
    and "questions:" in source
    and not re.search(r"\.(yaml|bif)\b|templates:", source)
]


@pytest.mark.parametrize("source", BANKS)
def test_each_bank_can_be_set(source, tmp_path):
    (tmp_path / "bank.yaml").write_text(source, "utf-8")
    assert not any(each.failures for each in check(tmp_path / "bank.yaml", 3))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert not [target for target in targets if not (page.parent / target).exists()]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert not [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme]


def test_the_catalogue_is_current():
    catalogue = runpy.run_path(str(ROOT / "docs" / "catalogue.py"))
    assert catalogue["PAGE"].read_text("utf-8") == catalogue["page"](), "run docs/catalogue.py"
