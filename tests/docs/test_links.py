"""What the manual points at exists."""

import re
from functools import cache

import pytest

from tests.docs.pages import PAGES, ROOT, Page

each_page = pytest.mark.parametrize("page", PAGES, ids=str)


def links(page):
    """The path and the anchor of each link within the repository."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", page.prose)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.path.parent / path).resolve() if path else page.path, anchor


@cache
def anchors(path):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", Page(path).prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in set(links(page)):
        assert path.exists()
        assert not anchor or anchor in anchors(path), path


def test_the_readme_lists_every_page():
    listed = {path for path, _ in links(Page(ROOT / "README.md"))}
    assert set(ROOT.glob("docs/*.md")) <= listed


def test_the_functions_named_are_declared():
    headers = [*ROOT.glob("include/pcrem/*.h"), ROOT / "examples/mpi/pcrem_mpi.h"]
    declared = {
        name for path in headers for name in re.findall(r"(\w+)\(", path.read_text("utf-8"))
    }
    for page in PAGES:
        assert set(re.findall(r"`(pcrem_\w+)\(\)`", page.prose)) <= declared, page.name
