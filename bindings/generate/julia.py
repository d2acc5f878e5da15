"""Writes the Julia package's raw declarations."""

from pathlib import Path

from .headers import Api, CType, Function

_SCALARS = {
    "void": "Cvoid",
    "int": "Cint",
    "int32_t": "Int32",
    "int64_t": "Int64",
    "double": "Cdouble",
}

_OPENING = """\
# Generated from include/pcrem by `python3 -m bindings.generate`. Do not edit.

"The C interface as it is, under its own names. Nothing here guards a pointer."
module Raw

"The path or name of the library, set when the package loads."
library::String = ""
"""


def _type(ctype: CType) -> str:
    name, pointers = _SCALARS.get(ctype.base, ctype.base), ctype.pointers
    if ctype.base == "char":
        name, pointers = "Cstring", pointers - 1
    return "Ptr{" * pointers + name + "}" * pointers


def _function(function: Function) -> str:
    names = ", ".join(parameter.name for parameter in function.parameters)
    arguments = "".join(f"\n        {p.name}::{_type(p.type)}," for p in function.parameters)
    # A call that returns a status may be long, and must not hold up other threads' collections.
    macro = "@ccall gc_safe=true" if function.result.base == "pcrem_status" else "@ccall"
    closing = "\n    )" if arguments else ")"
    return (
        f"{function.name}({names}) =\n"
        f"    {macro} library.{function.name}({arguments}{closing}::{_type(function.result)}\n"
    )


def files(api: Api) -> dict[Path, str]:
    blocks = [
        _OPENING,
        "".join(f"abstract type {handle.name} end\n" for handle in api.handles),
        "".join(f"const {callback.name} = Ptr{{Cvoid}}\n" for callback in api.callbacks),
    ]
    for enum in api.enums:
        constants = "".join(f"const {c.name} = Cint({c.value})\n" for c in enum.constants)
        blocks.append(f"const {enum.name} = Cint\n{constants}")
    blocks += map(_function, api.functions)
    return {Path("bindings/julia/src/Raw.jl"): "\n".join([*blocks, "end\n"])}
