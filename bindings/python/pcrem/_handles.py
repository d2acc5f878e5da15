"""Lifetimes of the library's handles."""

import ctypes
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from . import _raw as raw
from .errors import ArgumentError, check


class Reference(ctypes.c_void_p):
    """One counted reference to a pcrem_<kind>, dropped when Python collects it.

    A call holds its arguments, so no thread can free a handle that another is using.
    """

    def __init__(self, kind: str) -> None:
        super().__init__()
        self._destroy = getattr(raw, f"pcrem_{kind}_destroy")

    # The default outlives this module's globals when the interpreter exits.
    def __del__(self, addressof: Callable[[Any], int] = ctypes.addressof) -> None:
        self._destroy(addressof(self))


def create(kind: str, function: Callable[..., int], *arguments: object) -> Reference:
    """Call a function whose last parameter receives a new pcrem_<kind>."""
    made = Reference(kind)
    check(function(*arguments, ctypes.byref(made)))
    return made


class Handle:
    """An object of the library. Python frees it in time; close() or `with` frees it at once."""

    _reference: Reference | None = None

    def __init__(self, reference: Reference) -> None:
        if not isinstance(reference, Reference):
            name = type(self).__name__
            raise TypeError(f"a {name} is the result of other calls; see help(pcrem.{name})")
        self._reference = reference

    @property
    def _c(self) -> Reference:
        reference = self._reference
        if reference is None:
            raise ArgumentError(f"this {type(self).__name__} is closed")
        return reference

    def close(self) -> None:
        """Let go of the object. Calls under way, copies and objects made from it are unharmed."""
        self._reference = None
        for name in list(vars(self)):  # what was prepared from it holds it too
            if isinstance(getattr(type(self), name, None), cached_property):
                vars(self).pop(name, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # The library's objects are immutable, so a copy shares its original's.
    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, _: object) -> Self:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a pcrem.{type(self).__name__} cannot be pickled")

    def _outline(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        outline = "closed" if self._reference is None else self._outline()
        return f"<pcrem.{type(self).__name__}: {outline}>"


def pickle_as_file(
    load: Callable[[Path], Handle], save: Callable[[Path], None], name: str
) -> tuple[Any, ...]:
    """What __reduce__ returns for an object that the library writes only to a file."""
    with TemporaryDirectory() as directory:
        save(path := Path(directory, name))
        return _unpickle_file, (load, name, path.read_bytes())


def _unpickle_file(load: Callable[[Path], Handle], name: str, contents: bytes) -> Handle:
    with TemporaryDirectory() as directory:
        (path := Path(directory, name)).write_bytes(contents)
        return load(path)


def pointer_to(handle: object, expected: type[Handle]) -> Reference:
    """The reference behind an argument. C could not tell one kind of handle from another."""
    if not isinstance(handle, expected):
        raise TypeError(f"expected a pcrem.{expected.__name__}, not {type(handle).__name__}")
    return handle._c


def pointer_array(references: Sequence[Reference]) -> ctypes.Array[ctypes.c_void_p]:
    """A C array of handles, which keeps them alive."""
    array = (ctypes.c_void_p * len(references))(*references)
    vars(array)["references"] = references
    return array
