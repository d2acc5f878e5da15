"""Emits the reference of the C API."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from .headers import Api, CType, Enum, Function, Header
from .markdown import NOTICE, table

_UMBRELLA, _CONVENTIONS = "pcrem.h", "common.h"


def _prose(text: str, linked: set[str]) -> str:
    """A comment as Markdown, with the API's names as code and its functions as links."""

    def mark(found: re.Match[str]) -> str:
        if found["name"]:
            return (
                f"[`{found[0]}`](#{found['name']})" if found["name"] in linked else f"`{found[0]}`"
            )
        return found[0] if found[0].startswith("`") else "\\" + found[0]

    return re.sub(r"`[^`]*`|\b(?P<name>(?:pcrem|PCREM)_\w+)(?:\(\))?|[*<]", mark, text)


def _declarator(ctype: CType, name: str) -> str:
    # A no-break space keeps a type and its name on one line.
    return (ctype.spelling + ("" if ctype.pointers else " ") + name).replace(" ", "\xa0")


def _prototype(function: Function, is_callback: bool) -> str:
    parameters = ", ".join(_declarator(p.type, p.name) for p in function.parameters) or "void"
    head = _declarator(function.result, f"(*{function.name})" if is_callback else function.name)
    code = f"{'typedef ' * is_callback}{head}({parameters});"
    return (
        "```c\n" + textwrap.fill(code, 96, subsequent_indent="    ").replace("\xa0", " ") + "\n```"
    )


def _function(function: Function, linked: set[str], is_callback: bool) -> Iterator[str]:
    yield f"### {function.name}"
    yield _prototype(function, is_callback)
    yield _prose(function.doc, linked) + (function.since and f" Since {function.since}.")
    rows = [
        [f"`{p.name}`", p.direction, _prose(p.doc, linked)] for p in function.parameters if p.doc
    ]
    if rows:
        yield table(["Parameter", "Direction", "Meaning"], rows)
    if function.returns:
        yield f"Returns {_prose(function.returns, linked)}"


def _enum(enum: Enum, linked: set[str]) -> Iterator[str]:
    yield f"### {enum.name}"
    yield _prose(enum.doc, linked)
    rows = [[f"`{c.name}`", str(c.value), _prose(c.doc, linked)] for c in enum.constants]
    yield table(["Constant", "Value", "Meaning"], rows)


def _section(header: Header, linked: set[str]) -> Iterator[str]:
    yield f"## {header.name}"
    yield _prose(header.doc, linked)
    for handle in header.handles:
        yield f"### {handle.name}"
        yield _prose(handle.doc, linked)
    for enum in header.enums:
        yield from _enum(enum, linked)
    for function in header.callbacks + header.functions:
        yield from _function(function, linked, function in header.callbacks)


def files(api: Api) -> dict[Path, str]:
    headers = [header for header in api.headers if header.name != _UMBRELLA]
    headers.sort(key=lambda header: header.name != _CONVENTIONS)
    linked = {f.name for f in api.functions} | {e.name for e in api.enums}
    linked |= {handle.name for handle in api.handles}
    contents = [[f"[{h.name}](#{h.name.replace('.', '')})", h.doc.split("\n")[0]] for h in headers]
    blocks = [
        f"{NOTICE}\n# C API",
        f"Include `<pcrem/{_UMBRELLA}>`. The [options](options.md) have their own page.",
        table(["Header", "Subject"], contents),
        *(block for header in headers for block in _section(header, linked)),
    ]
    return {Path("docs/api.md"): "\n\n".join(blocks) + "\n"}
