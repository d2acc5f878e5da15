"""Emits the ctypes declarations of the Python package."""

from pathlib import Path

from .headers import Api, CType, Function

_PREAMBLE = '''\
"""The C API. Generated from include/pcrem by `python3 -m bindings.generate`; do not edit."""

import ctypes as c

from ._library import declare

'''
_SCALARS = {
    "void": "None",
    "int": "c.c_int",
    "int32_t": "c.c_int32",
    "int64_t": "c.c_int64",
    "double": "c.c_double",
}


def _ctype(ctype: CType, named: dict[str, str]) -> str:
    if ctype.pointers == 0:
        return named[ctype.base]
    return "c.c_char_p" if (ctype.base, ctype.pointers) == ("char", 1) else "c.c_void_p"


def _declaration(function: Function, opening: str, named: dict[str, str]) -> str:
    lines = [f"{function.name} = {opening}", f"    {_ctype(function.result, named)},"]
    lines += [f"    {_ctype(p.type, named)},  # {p.name}" for p in function.parameters]
    return "\n".join([*lines, ")\n"])


def files(api: Api) -> dict[Path, str]:
    named = _SCALARS | {enum.name: "c.c_int" for enum in api.enums}
    named |= {callback.name: callback.name for callback in api.callbacks}
    parts = ["".join(f"{c.name} = {c.value}\n" for c in enum.constants) for enum in api.enums]
    parts += [_declaration(f, "c.CFUNCTYPE(", named) for f in api.callbacks]
    parts += [_declaration(f, f'declare(\n    "{f.name}",', named) for f in api.functions]
    return {Path("bindings/python/pcrem/_raw.py"): _PREAMBLE + "\n".join(parts)}
