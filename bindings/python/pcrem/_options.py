"""Keywords as the library's options."""

import os
from collections.abc import Iterable, Mapping

import numpy as np

from . import _raw as raw
from ._handles import Reference, create, encode
from .errors import check


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def spell(value: object) -> str:
    """A value as the library reads it. Semicolons separate the lists of a list."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ",".join(f"{key}={spell(item)}" for key, item in value.items())
    if isinstance(value, Iterable):
        items = list(value)
        return (";" if any(map(_is_list, items)) else ",").join(map(spell, items))
    return str(value)


def make_options(keywords: Mapping[str, object]) -> Reference:
    """A pcrem_options, which uses every core unless the keywords say otherwise."""
    options = create("options", raw.pcrem_options_create)
    settings = dict(keywords)
    if settings.get("threads") is None:
        settings["threads"] = 0
    for key, value in settings.items():
        text = None if value is None else encode(spell(value))
        check(raw.pcrem_options_set(options, encode(key), text))
    return options
