"""Lifetimes of the library's handles, and strings on their way in and out."""

import ctypes
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Self, TypeAlias

from . import _raw as raw
from .errors import ArgumentError, check

FilePath: TypeAlias = str | os.PathLike[str]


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

    def __reduce__(self) -> Any:
        raise TypeError("only models, bases, tables and estimators can be pickled or deep-copied")


def create(kind: str, function: Callable[..., int], *arguments: object) -> Reference:
    """Call a function whose last parameter receives a new pcrem_<kind>."""
    made = Reference(kind)
    check(function(*arguments, ctypes.byref(made)))
    return made


class Handle:
    """An object of the library. Python frees it in time; close() or `with` frees it at once."""

    def __init__(self, reference: Reference) -> None:
        self._reference: Reference | None = reference

    @property
    def _c(self) -> Reference:
        reference = self._reference
        if reference is None:
            raise ArgumentError(f"this {type(self).__name__} is closed")
        return reference

    def close(self) -> None:
        """Let go of the object. Calls under way, and objects made from it, are unharmed."""
        self._reference = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Pool:
    """Handles that serve one thread each: as many as there have been calls at once."""

    def __init__(self, kind: str, function: Callable[..., int], *arguments: object) -> None:
        self._create = partial(create, kind, function, *arguments)
        self._idle = [self._create()]

    @contextmanager
    def borrow(self) -> Iterator[Reference]:
        try:
            handle = self._idle.pop()
        except IndexError:
            handle = self._create()
        try:
            yield handle
        finally:
            self._idle.append(handle)

    def close(self) -> None:
        def refuse() -> Reference:
            raise ArgumentError("this object is closed")

        self._create, self._idle = partial(refuse), []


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


def encode(text: FilePath) -> bytes:
    """A name or a path as a C string."""
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ArgumentError(f"{text!r} holds a null character")
    return encoded


def string_array(texts: Sequence[FilePath]) -> ctypes.Array[ctypes.c_char_p]:
    return (ctypes.c_char_p * len(texts))(*map(encode, texts))


def read_names(
    reference: Reference, count: Callable[..., int], name: Callable[..., bytes]
) -> tuple[str, ...]:
    return tuple(os.fsdecode(name(reference, i)) for i in range(count(reference)))


def read_buffer(buffer: Reference) -> bytes:
    return ctypes.string_at(raw.pcrem_buffer_data(buffer), raw.pcrem_buffer_size(buffer))
