"""Writes the Fortran module of raw interfaces."""

import textwrap
from pathlib import Path

from .headers import Api, CType, Enum, Function

_SCALARS = {"int64_t": "integer(c_int64_t)", "double": "real(c_double)"}

_OPENING = """\
! Generated from include/pcrem by `python3 -m bindings.generate`. Do not edit.

!> The C interface as it is, under its own names. Strings end in c_null_char, and an absent one is
!> null. Interfaces need no symbol until they are called, so this serves libpcrem_rt too.
module pcrem_raw
  use, intrinsic :: iso_c_binding
  implicit none
"""


def _value_type(ctype: CType, api: Api) -> str:
    if ctype.pointers:
        return "type(c_ptr)"
    if any(ctype.base == callback.name for callback in api.callbacks):
        return "type(c_funptr)"
    if ctype.base == "int" or any(ctype.base == enum.name for enum in api.enums):
        return "integer(c_int)"
    return _SCALARS[ctype.base]


def _dummy(name: str, ctype: CType, api: Api) -> str:
    if ctype.pointers == 2 and ctype.const:
        intent = "in" if "*const" in ctype.spelling else "out"
        return f"type(c_ptr), intent({intent}) :: {name}(*)"
    if ctype.pointers == 2:
        return f"type(c_ptr), intent(inout) :: {name}"
    if ctype.base == "char":
        return f"character(kind=c_char), intent(in), optional :: {name}(*)"
    return f"{_value_type(ctype, api)}, value :: {name}"


def _procedure(function: Function, api: Api) -> str:
    has_result = function.result.spelling != "void"
    kind = "function" if has_result else "subroutine"
    # Pure, so that a name's length can size the function that returns it.
    is_inquiry = has_result and function.result.base != "pcrem_status" and function in api.functions
    names = ", ".join(parameter.name for parameter in function.parameters)
    statement = f"{'pure ' * is_inquiry}{kind} {function.name}({names}) bind(c)"
    body = ["import", *(_dummy(p.name, p.type, api) for p in function.parameters)]
    if has_result:
        body.append(f"{_value_type(function.result, api)} :: {function.name}")
    opening = textwrap.wrap(statement, 98, initial_indent=" " * 4, subsequent_indent=" " * 8)
    lines = [" &\n".join(opening), *(f"      {line}" for line in body), f"    end {kind}"]
    return "\n".join(lines) + "\n"


def _interfaces(opening: str, functions: list[Function], api: Api) -> str:
    procedures = "\n".join(_procedure(function, api) for function in functions)
    return f"  {opening}\n{procedures}  end interface\n"


def _enum(enum: Enum) -> str:
    constants = "".join(f"    enumerator :: {c.name} = {c.value}\n" for c in enum.constants)
    return f"  enum, bind(c) ! {enum.name}\n{constants}  end enum\n"


def files(api: Api) -> dict[Path, str]:
    blocks = [
        _OPENING,
        *map(_enum, api.enums),
        _interfaces("abstract interface", api.callbacks, api),
        _interfaces("interface", api.functions, api) + "end module\n",
    ]
    return {Path("bindings/fortran/runtime/1_raw.f90"): "\n".join(blocks)}
