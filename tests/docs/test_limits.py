"""Each figure of docs/limits.md is the value of the constant that its row names."""

import re

import pytest

from tests.docs.pages import ROOT, Page

ROW = re.compile(r"^\| .* \| (.*) \| `(\w+)/`, `(\w+)`( − 1)? \|$", re.MULTILINE)
PAGE = Page(ROOT / "docs" / "limits.md")


def stated(figure):
    number, _, unit = figure.replace(",", "").partition(" ")
    return int(number) << (20 if unit == "MiB" else 0)


def defined(folder, name):
    """The value of NAME = 8 << 20, #define NAME INT64_C(1000) and the like."""
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "lib" / folder).rglob("*.[ch]"))
    sources = sources.replace("INT32_MAX", str(2**31 - 1))
    definition = rf"(?:\b{name} =|#define {name}) \(?(?:INT64_C\()?(\d+)\)?(?: << (\d+))?"
    ((number, shift),) = re.findall(definition, sources)
    return int(number) << int(shift or 0)


@pytest.mark.parametrize(("figure", "folder", "name", "less_one"), ROW.findall(PAGE.prose))
def test_a_limit_is_the_codes(figure, folder, name, less_one):
    assert stated(figure) == defined(folder, name) - bool(less_one)


def test_every_row_names_its_constant():
    rows = re.findall(r"^\| .* \| \d.*", PAGE.prose, re.MULTILINE)
    assert rows and [row for row in rows if not ROW.match(row)] == []
