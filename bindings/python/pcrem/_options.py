"""Keywords as the library's options."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import numpy as np

from . import _raw as raw
from ._collective import make_collective, raise_failure
from ._handles import Reference, create
from ._strings import encode
from .errors import DataError, check


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def spell(value: object, separator: str = "=") -> str:
    """A value as the library reads it. Semicolons separate the lists of a list."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ",".join(f"{key}{separator}{spell(item)}" for key, item in value.items())
    if isinstance(value, Iterable):
        items = list(value)
        return (";" if any(map(_is_list, items)) else ",").join(map(spell, items))
    return str(value)


def make_options(keywords: Mapping[str, object]) -> Reference:
    """A pcrem_options, which by default uses every core, or one in each of many processes."""
    options = create("options", raw.pcrem_options_create)
    settings = {key: value for key, value in keywords.items() if key != "progress"}
    if (communicator := settings.pop("communicator", None)) is not None:
        make_collective(options, communicator)
    if settings.get("threads") is None:
        settings["threads"] = 0 if communicator is None else 1
    for key, value in settings.items():
        separator = ":" if key in ("fuel", "oxidizer") else "="
        text = None if value is None else encode(spell(value, separator))
        check(raw.pcrem_options_set(options, encode(key), text))
    return options


@contextmanager
def together(keywords: Mapping[str, object]) -> Iterator[None]:
    """Local work that fails on every rank if it fails on one, so that none is left waiting."""
    communicator = keywords.get("communicator")
    if communicator is None:
        yield
        return
    options = make_options({"communicator": communicator})
    try:
        yield
    except Exception:
        raw.pcrem_collective_agree(options, raw.PCREM_ERR_DATA)
        raise
    if raw.pcrem_collective_agree(options, raw.PCREM_OK) != raw.PCREM_OK:
        raise_failure(options)
        raise DataError("another rank could not open its data, and has raised the reason")
