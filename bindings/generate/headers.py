"""Reads the declarations of include/pcrem/*.h, which keep to a small and regular subset of C."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

_COMMENT = r"/\*\*(?!<)(?P<doc>(?:(?!\*/).)*)\*/"
_FILE_COMMENT = re.compile(_COMMENT, re.DOTALL)
_DECLARATION = re.compile(_COMMENT + r"\s*(?P<code>(?:[^;{]|\{[^}]*\})+);\s*", re.DOTALL)
_BODY = re.compile(r"^PCREM_BEGIN_DECLS\s*(.*)^PCREM_END_DECLS", re.DOTALL | re.MULTILINE)
_CONSTANT = re.compile(r"(\w+) = (\d+),? /\*\*< (.*?) \*/")


@dataclass(frozen=True)
class CType:
    """A type. `const char *const *` has base "char", is const, and has 2 pointers."""

    spelling: str
    base: str
    const: bool
    pointers: int


@dataclass(frozen=True)
class Parameter:
    name: str
    type: CType
    direction: str  # "in", "out", "in,out", or empty if it has no @param
    doc: str


@dataclass(frozen=True)
class Function:
    """A function or a callback type. Each text is on one line, with paragraphs apart."""

    name: str
    result: CType
    parameters: tuple[Parameter, ...]
    doc: str
    returns: str
    since: str


@dataclass(frozen=True)
class Handle:
    name: str
    doc: str


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    doc: str


@dataclass(frozen=True)
class Enum:
    name: str
    constants: tuple[Constant, ...]
    doc: str


@dataclass(frozen=True)
class Header:
    name: str
    doc: str
    handles: tuple[Handle, ...]
    enums: tuple[Enum, ...]
    callbacks: tuple[Function, ...]
    functions: tuple[Function, ...]


@dataclass(frozen=True)
class Api:
    """The headers in alphabetical order, and their declarations together."""

    headers: tuple[Header, ...]

    @property
    def handles(self) -> list[Handle]:
        return [handle for header in self.headers for handle in header.handles]

    @property
    def enums(self) -> list[Enum]:
        return [enum for header in self.headers for enum in header.enums]

    @property
    def callbacks(self) -> list[Function]:
        return [callback for header in self.headers for callback in header.callbacks]

    @property
    def functions(self) -> list[Function]:
        return [function for header in self.headers for function in header.functions]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _unwrap(comment: str) -> str:
    """A comment without its stars, each paragraph on one line."""
    text = re.sub(r"\n *\*", "\n", comment)
    return "\n\n".join(_one_line(paragraph) for paragraph in text.split("\n\n"))


def _type(spelling: str) -> CType:
    spelling = spelling.strip()
    (base,) = set(re.findall(r"\w+", spelling)) - {"const"}
    return CType(spelling, base, spelling.startswith("const "), spelling.count("*"))


def _function(result: str, name: str, arguments: str, comment: str) -> Function:
    doc, *tags = (part.strip() for part in re.split(r"@(?=param|return|since)", comment))
    described, notes = {}, {}
    for tag in tags:
        if param := re.fullmatch(r"param\[([a-z,]+)\] (\w+) (.*)", tag):
            described[param[2]] = (param[1], param[3])
        else:
            key, _, notes[key] = tag.partition(" ")
    parameters = tuple(
        Parameter(argument, _type(spelling), *described.pop(argument, ("", "")))
        for spelling, argument in re.findall(r"([^,]+[ *])(\w+)(?:,|$)", arguments.strip())
    )
    if described:
        raise ValueError(f"{name} describes {', '.join(described)}, which it does not take")
    returns, since = notes.get("return", ""), notes.get("since", "")
    return Function(name, _type(result), parameters, doc, returns, since)


def parse_header(name: str, text: str) -> Header:
    """Read one header. Anything but a documented declaration of a known kind is an error."""
    handles, enums, callbacks, functions = [], [], [], []
    rest = body[1] if (body := _BODY.search(text)) else ""
    while rest:
        declaration = _DECLARATION.match(rest)
        if not declaration:
            raise ValueError(f"{name}: no doc comment before {rest.splitlines()[0]!r}")
        rest = rest[declaration.end() :]
        doc, code = _unwrap(declaration["doc"]), _one_line(declaration["code"])
        if found := re.fullmatch(r"typedef struct (\w+) \1", code):
            handles.append(Handle(found[1], doc))
        elif found := re.fullmatch(r"typedef enum (\w+) \{(.*)\} \1", code):
            constants = tuple(Constant(n, int(v), d) for n, v, d in _CONSTANT.findall(found[2]))
            if _CONSTANT.sub("", found[2]).strip():
                raise ValueError(f"{name}: each constant of {found[1]} needs a value and a comment")
            enums.append(Enum(found[1], constants, doc))
        elif found := re.fullmatch(r"typedef (.+?)\(\*(\w+)\)\((.*)\)", code):
            callbacks.append(_function(found[1], found[2], found[3], doc))
        elif found := re.fullmatch(r"PCREM_API (.+?)(\w+)\((.*)\)", code):
            functions.append(_function(found[1], found[2], found[3], doc))
        else:
            raise ValueError(f"{name}: cannot read the declaration {code!r}")
    about = _FILE_COMMENT.match(text)
    doc = _unwrap(about["doc"]).removeprefix("@file ") if about else ""
    return Header(name, doc, tuple(handles), tuple(enums), tuple(callbacks), tuple(functions))


def parse(directory: Path = ROOT / "include" / "pcrem") -> Api:
    """Read every header in a directory."""
    paths = sorted(directory.glob("*.h"))
    return Api(tuple(parse_header(path.name, path.read_text("utf-8")) for path in paths))
