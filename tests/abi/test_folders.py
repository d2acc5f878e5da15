"""The folders of lib/ have no cycles: each includes only those before it in meson.build."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_folders_include_only_earlier_ones():
    listed = re.search(r"^folders = \[(.*?)\]", (ROOT / "meson.build").read_text(), re.M | re.S)
    folders = re.findall(r"\w+", listed[1])
    assert set(folders) == {path.name for path in (ROOT / "lib").iterdir() if path.is_dir()}
    for place, folder in enumerate(folders):
        for path in (ROOT / "lib" / folder).rglob("*.[ch]"):
            used = set(re.findall(r'^#include "([^/"]+)/', path.read_text(), re.M))
            assert used <= {"pcrem", *folders[: place + 1]}, path
