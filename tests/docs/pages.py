"""The manual's pages, split into prose and fenced blocks."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^ *```(.*)\n((?s:.*?))^ *```$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    """What follows a fence such as ```c, ```c solver.c or ```sh needs=apt."""

    language: str
    label: str
    line: int
    code: str

    @property
    def is_excused(self) -> bool:
        return self.label.startswith("needs=")

    @property
    def is_file(self) -> bool:
        return bool(self.label) and not self.is_excused


class Page:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path.relative_to(ROOT))
        text = path.read_text("utf-8")
        self.prose = FENCED.sub("", text)
        self.blocks = []
        for match in FENCED.finditer(text):
            language, _, label = match[1].partition(" ")
            line = text.count("\n", 0, match.start(2)) + 1
            self.blocks.append(Block(language, label, line, match[2]))

    def __str__(self) -> str:
        return self.name

    def snippets(self, language: str) -> list[Block]:
        """The blocks of a language that are neither files nor excused."""
        return [block for block in self.blocks if (block.language, block.label) == (language, "")]

    def script(self, language: str) -> str:
        """Those blocks as one program, whose line numbers are the page's."""
        script = ""
        for block in self.snippets(language):
            script += "\n" * (block.line - 1 - script.count("\n")) + block.code
        return script


PAGES = [
    Page(path)
    for pattern in ("*.md", "docs/*.md", "examples/**/*.md", "bindings/**/*.md")
    for path in sorted(ROOT.glob(pattern))
]
