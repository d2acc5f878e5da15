"""Names, paths and bytes on their way into and out of the library."""

import ctypes
import os
from collections.abc import Callable, Iterable
from typing import TypeAlias

from . import _raw as raw
from .errors import ArgumentError

FilePath: TypeAlias = str | os.PathLike[str]


def encode(text: FilePath) -> bytes:
    """A name or a path as a C string."""
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ArgumentError(f"{text!r} holds a null character")
    return encoded


def as_list(names: str | Iterable[str]) -> list[str]:
    """A lone name is a list of one, not of its letters."""
    return [names] if isinstance(names, str) else list(names)


def string_array(texts: Iterable[FilePath | None]) -> ctypes.Array[ctypes.c_char_p]:
    encoded = [None if text is None else encode(text) for text in texts]
    return (ctypes.c_char_p * len(encoded))(*encoded)


def read_names(
    owner: ctypes.c_void_p, count: Callable[..., int], name: Callable[..., bytes]
) -> tuple[str, ...]:
    return tuple(os.fsdecode(name(owner, i)) for i in range(count(owner)))


def read_buffer(buffer: ctypes.c_void_p) -> bytes:
    return ctypes.string_at(raw.pcrem_buffer_data(buffer), raw.pcrem_buffer_size(buffer))
